//! How two titles differ: by a misreading, a subtitle, a word or a number.

use std::ops::Range;

use rapidfuzz::distance::osa;
use smallvec::SmallVec;

use super::fold::{Class, Folded, Gap, Word, heads, pack, pack_all};
use crate::language::{
    LINK_CONTRAST, LINK_CONTRAST_CHARACTER, LINK_COUNT, LINK_PART, LINK_PART_LEAD, LINK_PART_LEAD_CHARACTER,
};

/// The most words of a title that are compared.
const MOST_WORDS: usize = 96;

const ROMAN: [u64; 20] = pack_all([
    "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv", "xvi", "xvii",
    "xviii", "xix", "xx",
]);

/// Letters that one database prints and another spells out, each before its name.
const GREEK: [u64; 12] = pack_all(["α", "alpha", "β", "beta", "γ", "gamma", "δ", "delta", "κ", "kappa", "ω", "omega"]);

/// The gravest difference between two titles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wording {
    /// One is missing, or they are in different scripts.
    #[default]
    Unknown,
    /// They are the same but for style, spelling and misreadings.
    Same,
    /// One has more at its start or its end, such as a subtitle.
    Longer,
    /// One has a word more in its middle, or goes on with the other: `Study guide to …`.
    Inserted,
    /// One has the number of a part, and the other has none.
    Numbered,
    /// A word stands in place of another.
    OtherWord,
    /// They have little in common.
    Unrelated,
    /// A number, or the mark of a part, stands in place of another.
    OtherNumber,
}

/// A title, and the other words of its reference. A parser may have put some of the title among those.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub title: &'a Folded,
    pub rest: &'a Folded,
}

/// Where two titles part and meet again.
struct Hunk<'a> {
    words: [&'a [Word]; 2],
    symbols: [&'a [u8]; 2],
    is_inner: bool,
    /// Whether the word before it announces a number, as `part` does.
    is_announced: bool,
    is_after_year: bool,
    is_first: bool,
}

impl Wording {
    pub fn between(a: Side<'_>, b: Side<'_>) -> Self {
        let titles = [a.title, b.title];
        let words = titles.map(|title| &title.words[..title.words.len().min(MOST_WORDS)]);
        if a.title.script().is_none() || a.title.script() != b.title.script() {
            return Self::Unknown;
        }
        if a.title.symbols == b.title.symbols && characters(&a.title.words).eq(characters(&b.title.words)) {
            return Self::Same;
        }
        let hunks = unmatched(words, |x, y| {
            words[0][x].head == words[1][y].head
                && words[0][x].len() == words[1][y].len()
                && a.title.spelling(&words[0][x]) == b.title.spelling(&words[1][y])
        });
        let hunks = hunks.into_iter().map(|ranges| {
            let parts = [0, 1].map(|side| &words[side][ranges[side].clone()]);
            let symbols = [0, 1].map(|side| match parts[side] {
                [] => &[][..],
                part => &titles[side].symbols[part[0].range().start..part[part.len() - 1].range().end],
            });
            let before = ranges[0].start.checked_sub(1).map(|at| &words[0][at]);
            let is_joined = |side: usize| {
                parts[side]
                    .last()
                    .is_none_or(|last| last.is_filler() && words[side][ranges[side].end].gap <= Gap::Space)
            };
            let is_followed = [0, 1].iter().all(|&side| ranges[side].end < words[side].len());
            let is_inner = is_followed && (before.is_some() || is_joined(0) && is_joined(1));
            Hunk {
                words: parts,
                symbols,
                is_inner,
                is_announced: before.is_some_and(is_part_lead),
                is_after_year: before.is_some_and(Word::is_year),
                is_first: before.is_none(),
            }
        });
        let hunks: SmallVec<[_; 8]> = hunks.collect();
        let (mut gravest, mut unshared) = (Self::Same, [0; 2]);
        let misread = hunks.iter().filter(|hunk| hunk.is_misread()).count();
        for hunk in &hunks {
            let wording = hunk.wording([a.rest, b.rest], misread == usize::from(hunk.is_misread()));
            if wording > Self::Same {
                unshared = [0, 1].map(|side| unshared[side] + hunk.symbols[side].len());
            }
            gravest = gravest.max(wording);
        }
        let is_mostly_unshared = [0, 1].iter().all(|&side| 5 * unshared[side] > 3 * titles[side].symbols.len());
        if is_mostly_unshared && gravest >= Self::OtherWord { Self::Unrelated } else { gravest }
    }
}

/// The stretches of two lists that are outside a longest common subsequence.
fn unmatched(words: [&[Word]; 2], same: impl Fn(usize, usize) -> bool) -> SmallVec<[[Range<usize>; 2]; 8]> {
    let [n, m] = words.map(<[Word]>::len);
    let start = (0..n.min(m)).take_while(|&at| same(at, at)).count();
    let mut longest = SmallVec::<[u8; 1024]>::from_elem(0, (n - start + 1) * (m - start + 1));
    let cell = |x: usize, y: usize| (x - start) * (m - start + 1) + y - start;
    for (x, y) in (start..n).rev().flat_map(|x| (start..m).rev().map(move |y| (x, y))) {
        longest[cell(x, y)] = if same(x, y) {
            longest[cell(x + 1, y + 1)] + 1
        } else {
            longest[cell(x + 1, y)].max(longest[cell(x, y + 1)])
        };
    }
    let (mut hunks, mut from, mut x, mut y) = (SmallVec::new(), (start, start), start, start);
    while x < n && y < m {
        if same(x, y) {
            hunks.extend((from != (x, y)).then_some([from.0..x, from.1..y]));
            (x, y) = (x + 1, y + 1);
            from = (x, y);
        } else if longest[cell(x + 1, y)] >= longest[cell(x, y + 1)] {
            x += 1;
        } else {
            y += 1;
        }
    }
    hunks.extend((from != (n, m)).then_some([from.0..n, from.1..m]));
    hunks
}

impl Hunk<'_> {
    fn is_unspaced(&self) -> bool {
        self.words.iter().flat_map(|words| words.iter()).any(|word| word.class == Class::Character)
    }

    /// Whether a bad scan could have made one side of the other.
    fn is_misread(&self) -> bool {
        let [a, b] = self.symbols;
        match self.is_unspaced() {
            true => a != b && a.len().max(b.len()) <= 2,
            false => a != b && !a.is_empty() && !b.is_empty() && is_respelt(a, b, false),
        }
    }

    /// Whether the sides are two words that a letter parts, and no scanner: `micro` and `macro`, `男` and `女`.
    fn is_contrast(&self) -> bool {
        let [[a], [b]] = self.words else { return false };
        if let Some((x, y)) = character(a).zip(character(b)) {
            return LINK_CONTRAST_CHARACTER.has_initial(x) && LINK_CONTRAST_CHARACTER.has_initial(y);
        }
        let start = |word: &Word| {
            let is_start =
                |start: &u64| (word.head ^ start).trailing_zeros() >= (64 - start.leading_zeros()).next_multiple_of(8);
            heads!(LINK_CONTRAST).iter().position(is_start)
        };
        let [x, y] = self.symbols;
        let is_denied = |word: &[u8], by: &[u8]| word.len() >= 6 && by.strip_prefix(b"a") == Some(word);
        is_denied(x, y) || is_denied(y, x) || start(a).zip(start(b)).is_some_and(|(a, b)| a != b)
    }

    fn is_one_greek_letter(&self) -> bool {
        let letter =
            |words: &[Word]| Some(GREEK.iter().position(|&head| matches!(words, [only] if only.head == head))? / 2);
        letter(self.words[0]).is_some_and(|one| Some(one) == letter(self.words[1]))
    }

    /// Whether one side is some of the other's words, so that the rest were only added.
    fn is_inside(&self, is_clean: bool) -> bool {
        let long = usize::from(self.symbols[1].len() > self.symbols[0].len());
        let (words, short) = (self.words[long], self.symbols[1 - long]);
        let is_short = |from: usize, to: usize| {
            let start = words[0].range().start;
            let part = &self.symbols[long][words[from].range().start - start..words[to].range().end - start];
            part.len().abs_diff(short.len()) <= 3 && is_respelt(part, short, is_clean)
        };
        short.len() >= 4 && (0..words.len()).any(|at| is_short(0, at) || is_short(at, words.len() - 1))
    }

    /// `is_clean` says that nothing else in the titles is misread, so that a scanner is not likely to be at fault.
    fn wording(&self, rests: [&Folded; 2], is_clean: bool) -> Wording {
        let [a, b] = self.symbols;
        if a == b && characters(self.words[0]).eq(characters(self.words[1])) || self.is_one_greek_letter() {
            return Wording::Same;
        }
        let numbers = self.words.map(|words| self.numbers(words));
        // `2017/18` is `2017-2018`.
        let is_one = |a: u64, b: u64| {
            a == b || (1800..2100).contains(&a.max(b)) && a.max(b) % 100 == a.min(b) && self.is_after_year
        };
        let is_part_of = |short: &[u64], long: &[u64]| short.iter().all(|&a| long.iter().any(|&b| is_one(a, b)));
        if !is_part_of(&numbers[0], &numbers[1]) && !is_part_of(&numbers[1], &numbers[0]) {
            return Wording::OtherNumber;
        }
        let telling = |side: usize| {
            let is_elsewhere = |word: &Word| rests[1 - side].words.iter().any(|other| other.head == word.head);
            let is_telling = |word: &&Word| !word.is_filler() && !is_part_lead(word) && number(word).is_none();
            let words = || self.words[side].iter().filter(is_telling);
            if 2 * words().filter(|word| is_elsewhere(word)).count() > words().count() { 0 } else { words().count() }
        };
        let counts = [telling(0), telling(1)];
        let is_unspaced = self.is_unspaced();
        // A scanner misreads single characters, and in a bad scan several in a row.
        let least = [[1, 1], [4, 2]][usize::from(is_unspaced)][usize::from(is_clean)];
        let is_misread = !a.is_empty() && !b.is_empty() && !is_unspaced && is_respelt(a, b, is_clean);
        let opens_with_number = |side: usize| {
            let is_lone = numbers[1 - side].is_empty() && !numbers[side].is_empty();
            // Before a title stand initials and markers that a parser has missed.
            let is_stray = self.is_first && !is_unspaced && !self.words[side].iter().any(is_part_lead);
            is_lone
                && !is_stray
                && self.words[side].iter().take(3).any(|word| number(word).is_some() && !word.is_year())
        };
        // `資料編` and `改訂版` name a part, as a number does.
        let names_part = |side: usize| {
            is_unspaced && !self.is_inner && counts[side] > 0 && self.words[side].last().is_some_and(is_part_lead)
        };
        match counts {
            _ if is_clean && self.is_contrast() => Wording::OtherWord,
            _ if is_misread => Wording::Same,
            [x, y] if x.min(y) >= least && (is_unspaced || !self.is_inside(is_clean)) => Wording::OtherWord,
            _ if opens_with_number(0) && b.is_empty() || opens_with_number(1) && a.is_empty() => Wording::Numbered,
            _ if names_part(0) && b.is_empty() || names_part(1) && a.is_empty() => Wording::Numbered,
            [x, y] if x.max(y) < least || is_unspaced && x.min(y) > 0 => Wording::Same,
            _ if self.is_inner => Wording::Inserted,
            _ => Wording::Longer,
        }
    }

    /// The numbers and marks of parts that stand as words of their own.
    fn numbers(&self, words: &[Word]) -> SmallVec<[u64; 4]> {
        let is_short = self.words.iter().all(|words| words.len() <= 2);
        let mark = |(at, word): (usize, &Word)| {
            let before = at.checked_sub(1).map(|at| &words[at]);
            let is_announced = before.map_or(self.is_announced, is_part_lead);
            let next = words.get(at + 1);
            let is_set_off = word.gap >= Gap::Space && next.is_none_or(|next| next.gap >= Gap::Space);
            match word.class {
                // A digit inside a word is a misread letter, unless the other title has one there too: `H5N1`, `CD4`.
                Class::Digits
                    if word.gap == Gap::None
                        && before.is_some_and(|before| before.class == Class::Letters)
                        && !is_short =>
                {
                    None
                }
                Class::Digits => number(word),
                Class::Letters if word.len() == 1 && number(word).is_none() => {
                    // `Hepatitis B` and `vitamin D`, but not the article.
                    let is_alone = self.words.iter().all(|words| matches!(words, [only] if only.len() == 1));
                    (is_announced || is_alone && is_set_off).then_some(1 << 32 | word.head)
                }
                Class::Letters => number(word).filter(|_| word.gap > Gap::None || at == 0),
                Class::Character => number(word)
                    .filter(|_| is_announced || at == 0 && (is_short || word.gap > Gap::Space) || is_set_off),
            }
        };
        words.iter().enumerate().filter_map(mark).collect()
    }
}

fn character(word: &Word) -> Option<char> {
    char::from_u32(word.head as u32).filter(|_| word.class == Class::Character)
}

/// Many characters share a symbol, so equal symbols leave these to compare.
fn characters(words: &[Word]) -> impl Iterator<Item = char> {
    words.iter().filter_map(character)
}

fn is_part_lead(word: &Word) -> bool {
    match character(word) {
        Some(one) => LINK_PART_LEAD_CHARACTER.has_initial(one),
        None => heads!(LINK_PART_LEAD).contains(&word.head),
    }
}

/// The value of a number in any notation. A mark of a part that is no number, such as `上`, stands for itself.
pub fn number(word: &Word) -> Option<u64> {
    match word.class {
        Class::Digits => Some(word.number.into()),
        Class::Letters => {
            let spelt =
                || heads!(LINK_COUNT).iter().position(|&head| head == word.head).map(|at| LINK_COUNT.all[at].1.into());
            // French numbers its centuries as in `XVIIe`.
            let last = 8 * (word.len().clamp(1, 8) - 1);
            let is_century = word.head as u8 == b'x' && word.head >> last == pack("e");
            let numeral = if is_century { word.head & !(0xff << last) } else { word.head };
            ROMAN.iter().position(|&head| head == numeral).map(|at| at as u64 + 1).or_else(spelt)
        }
        Class::Character => {
            // Folding has made katakana of the two that look like it.
            let one = character(word)
                .map(|one| [('ー', '一'), ('ニ', '二')].iter().find(|pair| pair.0 == one).map_or(one, |pair| pair.1))?;
            let value =
                crate::text::numerals::leading_number(one.encode_utf8(&mut [0; 4])).map(|(value, _)| value.into());
            value.or_else(|| LINK_PART.has_initial(one).then_some(1 << 32 | word.head))
        }
    }
}

/// Whether two stretches are one, misread, spelt another way or given another ending. Two edits in a clean title make
/// another word: `hypotension` of `hypertension`, and `women` of `men`.
pub fn is_respelt(a: &[u8], b: &[u8], is_clean: bool) -> bool {
    let [a, b] = [a, b].map(|symbols| {
        let mut shapes = SmallVec::<[u8; 64]>::new();
        for &symbol in &symbols[..symbols.len().min(256)] {
            match (shapes.last_mut(), symbol) {
                (Some(last @ b'r'), b'n') => *last = b'm',
                (Some(last @ b'c'), b'1') => *last = b'd',
                (Some(last @ b'r'), b'1') if !is_clean => *last = b'n',
                // Text from a PDF may lack its ligatures.
                (Some(b'f'), b'f' | b'1') => {}
                _ => shapes.push(symbol),
            }
        }
        shapes
    });
    let (length, shared) = (a.len().max(b.len()), a.iter().zip(&b).take_while(|(a, b)| a == b).count());
    let most = if is_clean { 1 + length / 14 } else { 1 + length / 3 };
    shared >= 4 && length - shared <= (shared - 2).min(4)
        || osa::distance(a.iter().copied(), b.iter().copied()) <= most.min(length - 1)
        || length >= 4
            && osa::distance(outline(&a).iter().copied(), outline(&b).iter().copied()) <= most.min(length / 6)
}

/// Symbols with one for all those that a scanner confuses, so that such a misreading costs no edit.
fn outline(symbols: &[u8]) -> SmallVec<[u8; 64]> {
    let mut outline = SmallVec::new();
    for &symbol in symbols {
        match (outline.last_mut(), symbol) {
            (Some(last @ b't'), b'1') => *last = b'n',
            (_, b'c') => outline.push(b'e'),
            (_, b'f' | b'r') => outline.push(b't'),
            (_, b'u') => outline.push(b'n'),
            (_, b'b') => outline.push(b'h'),
            (_, b'5') => outline.push(b's'),
            _ => outline.push(symbol),
        }
    }
    outline
}
