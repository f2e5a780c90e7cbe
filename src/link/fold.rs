//! Text reduced to what survives a change of style or a scan: words without case, accents, width or punctuation.
//!
//! Each letter becomes one byte, its symbol, and the symbols of all words lie end to end, so that a lost or added
//! space does not hinder a search. Letters that OCR confuses share a symbol: `o` with `0`, and `i` and `l` with `1`.
//! Stored keys are made from these words, so a change here needs a new version of the index format.

use std::ops::Range;

use crate::text::numerals::LIKELY_YEARS;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// What a word is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Letters,
    Digits,
    /// One character of a script that does not part its words: kanji, kana or Thai.
    Character,
}

/// As much of a script as folding keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Latin,
    OtherAlphabet,
    Unspaced,
}

/// The strongest mark between a word and the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    Dash,
    Colon,
    Stop,
}

#[derive(Clone, Copy, Debug)]
pub struct Word {
    /// The first eight symbols, as [`pack`] gives them, or the code point of a [`Class::Character`].
    pub head: u64,
    /// The value of a run of digits; it saturates.
    pub number: u32,
    /// Where the word starts in the text that it came from.
    pub source: u32,
    start: u32,
    end: u32,
    pub class: Class,
    pub gap: Gap,
}

impl Word {
    /// The word's place among the symbols.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(&self) -> usize {
        (self.end - self.start) as usize
    }

    /// How much the word says, in letters.
    pub fn weight(&self) -> f32 {
        if self.class == Class::Character { 2.5 } else { self.len() as f32 }
    }

    /// Whether it is a word that styles drop and citing authors change.
    pub fn is_filler(&self) -> bool {
        self.class == Class::Letters && (self.len() == 1 || FILLERS.contains(&self.head))
    }

    /// Whether it could be a year of publication.
    pub fn is_year(&self) -> bool {
        self.len() == 4 && LIKELY_YEARS.contains(&self.number)
    }
}

/// These make no keys, so they belong to the index format and not to the languages.
const FILLERS: [u64; 14] =
    pack_all(["the", "of", "and", "in", "for", "on", "to", "an", "with", "et", "al", "de", "der", "und"]);

/// The `head` of each word of a list of the lexicon, which must be written without accents.
macro_rules! heads {
    ($list:path) => {{
        static HEADS: [u64; $list.all.len()] = {
            let (mut heads, mut at) = ([0; $list.all.len()], 0);
            while at < heads.len() {
                heads[at] = $crate::link::fold::pack($list.all[at].0);
                at += 1;
            }
            heads
        };
        &HEADS
    }};
}
pub(super) use heads;

/// The `head` of each word, given as [`pack`] wants it.
pub const fn pack_all<const N: usize>(words: [&str; N]) -> [u64; N] {
    let mut heads = [0; N];
    let mut at = 0;
    while at < N {
        heads[at] = pack(words[at]);
        at += 1;
    }
    heads
}

/// The `head` of a word in lower case, without accents.
pub const fn pack(word: &str) -> u64 {
    let (bytes, mut head, mut at, mut count) = (word.as_bytes(), 0, 0, 0);
    while at < bytes.len() && count < 8 {
        at += 1;
        if word.is_char_boundary(at) {
            // Beyond ASCII, the last two bytes of a letter hold the seven bits that its symbol keeps.
            let last = bytes[at - 1];
            let letter = if last.is_ascii() { last } else { last | (bytes[at - 2] & 1) << 6 };
            head |= (symbol(letter as char) as u64) << (8 * count);
            count += 1;
        }
    }
    head
}

/// Never 0. Other scripts share the upper half of the byte, where a chance collision costs only a little precision.
const fn symbol(letter: char) -> u8 {
    match letter {
        'o' => b'0',
        'i' | 'l' => b'1',
        'a'..='z' | '0'..='9' => letter as u8,
        _ => 0x80 | letter as u8,
    }
}

/// The symbol of each ASCII letter, and 0 for other bytes.
const ASCII_SYMBOLS: [u8; 256] = {
    let (mut symbols, mut letter) = ([0; 256], b'a');
    while letter <= b'z' {
        symbols[letter as usize] = symbol(letter as char);
        symbols[letter.to_ascii_uppercase() as usize] = symbol(letter as char);
        letter += 1;
    }
    symbols
};

/// Katakana and the kanji that look the same, and small kana, each brought to one form.
fn unify(character: char) -> char {
    match character {
        '一' => 'ー',
        '力' => 'カ',
        '工' => 'エ',
        '口' => 'ロ',
        '二' => 'ニ',
        '卜' => 'ト',
        '夕' => 'タ',
        'ヘ' => 'へ',
        'ァ' | 'ィ' | 'ゥ' | 'ェ' | 'ォ' | 'ッ' | 'ャ' | 'ュ' | 'ョ' | 'っ' | 'ゃ' | 'ゅ' | 'ょ' => {
            char::from_u32(character as u32 + 1).unwrap_or(character)
        }
        _ => character,
    }
}

/// Folded text. It keeps its buffers from one use to the next.
#[derive(Clone, Debug)]
pub struct Folded {
    pub symbols: Vec<u8>,
    pub words: Vec<Word>,
    gap: Gap,
}

impl Default for Folded {
    fn default() -> Self {
        Self { symbols: Vec::new(), words: Vec::new(), gap: Gap::Stop }
    }
}

impl Folded {
    /// Replaces the contents with those of `text`.
    pub fn set(&mut self, text: &str) -> &mut Self {
        self.symbols.clear();
        self.words.clear();
        self.push(text)
    }

    /// Adds the words of `text`.
    pub fn push(&mut self, text: &str) -> &mut Self {
        self.gap = Gap::Stop;
        let mut next = 0;
        while let Some(character) = text[next..].chars().next() {
            let at = next;
            next += character.len_utf8();
            match character {
                'a'..='z' | 'A'..='Z' => next = self.add_ascii_letters(text.as_bytes(), at),
                ' ' => self.gap = self.gap.max(Gap::Space),
                '-' if self.gap == Gap::None && is_line_end_hyphen(text.as_bytes(), at) => next += 1,
                '\0'..='\x7f' => self.add_plain(character, at),
                '一'..='鿿' => self.add(unify(character), Class::Character, at),
                _ => decompose_compatible(character, |part| part.to_lowercase().for_each(|c| self.add_plain(c, at))),
            }
        }
        self
    }

    /// The symbols of one of its words.
    pub fn spelling(&self, word: &Word) -> &[u8] {
        &self.symbols[word.range()]
    }

    /// The script that most of it is in, if it has letters.
    pub fn script(&self) -> Option<Script> {
        let mut weights = [0; 3];
        for word in self.words.iter().filter(|word| word.class != Class::Digits) {
            let script = if word.class == Class::Character { 2 } else { word.head as usize >> 7 & 1 };
            weights[script] += word.weight() as u32;
        }
        let scripts = [Script::Latin, Script::OtherAlphabet, Script::Unspaced].into_iter().zip(weights);
        scripts.filter(|script| script.1 > 0).max_by_key(|script| script.1).map(|script| script.0)
    }

    /// The value of its first run of digits.
    pub fn first_number(&self) -> Option<u32> {
        self.words.iter().find(|word| word.class == Class::Digits).map(|word| word.number)
    }

    /// Adds the run of ASCII letters that starts at `at`, and tells where it ends. Most text goes this way.
    fn add_ascii_letters(&mut self, text: &[u8], at: usize) -> usize {
        self.add(text[at].to_ascii_lowercase().into(), Class::Letters, at);
        let mut end = at + 1;
        let Some(word) = self.words.last_mut() else { return end };
        let (mut head, mut length) = (word.head, word.end - word.start);
        while let Some(symbol @ 1..) = text.get(end).map(|&byte| ASCII_SYMBOLS[byte as usize]) {
            self.symbols.push(symbol);
            head |= u64::from(symbol).unbounded_shl(length.saturating_mul(8));
            (length, end) = (length + 1, end + 1);
        }
        (word.head, word.end) = (head, word.start + length);
        end
    }

    /// Adds a character that is decomposed and in lower case.
    fn add_plain(&mut self, character: char, at: usize) {
        let mut spell = |letters: &str| letters.chars().for_each(|letter| self.add(letter, Class::Letters, at));
        match character {
            'ß' => spell("ss"),
            'æ' => spell("ae"),
            'œ' => spell("oe"),
            'ø' => spell("o"),
            'ł' => spell("l"),
            'đ' => spell("d"),
            'ı' => spell("i"),
            'a'..='z' => self.add(character, Class::Letters, at),
            '0'..='9' => self.add(character, Class::Digits, at),
            ' ' | '\t' | '\n' | '\r' | '\'' | '’' | '&' | '/' => self.gap = self.gap.max(Gap::Space),
            '-' | '‐'..='―' | '−' | '~' | '〜' => self.gap = self.gap.max(Gap::Dash),
            ':' => self.gap = self.gap.max(Gap::Colon),
            '\0'..='\x7f' => self.gap = Gap::Stop,
            '\u{ad}' | '\u{200b}' | '\u{fffd}' => {}
            _ if is_combining_mark(character) => {}
            _ if !character.is_alphanumeric() => self.gap = Gap::Stop,
            '\u{e00}'..='\u{eff}' | '\u{2e80}'..='\u{9fff}' | '\u{20000}'.. => {
                self.add(unify(character), Class::Character, at);
            }
            _ => self.add(character, Class::Letters, at),
        }
    }

    #[inline]
    fn add(&mut self, letter: char, class: Class, at: usize) {
        let symbol = symbol(letter);
        let start = self.symbols.len() as u32;
        let digit = if class == Class::Digits { letter as u32 - '0' as u32 } else { 0 };
        self.symbols.push(symbol);
        match self.words.last_mut() {
            Some(word) if self.gap == Gap::None && word.class == class && class != Class::Character => {
                word.head |= u64::from(symbol).unbounded_shl((word.end - word.start).saturating_mul(8));
                word.number = word.number.saturating_mul(10).saturating_add(digit);
                word.end += 1;
            }
            _ => {
                let head = if class == Class::Character { letter as u64 } else { symbol.into() };
                let gap = std::mem::replace(&mut self.gap, Gap::None);
                self.words.push(Word { head, number: digit, source: at as u32, start, end: start + 1, class, gap });
            }
        }
    }
}

/// Whether the hyphen at `at` only breaks a word, as in `trans- lation`.
fn is_line_end_hyphen(text: &[u8], at: usize) -> bool {
    let around = text.get(at.wrapping_sub(1)..at + 3);
    matches!(around, Some([before, _, b' ' | b'\n', b'a'..=b'z']) if before.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heads(text: &str) -> Vec<u64> {
        Folded::default().set(text).words.iter().map(|word| word.head).collect()
    }

    #[test]
    fn style_and_scanning_fold_away() {
        assert_eq!(heads("Größe, ﬁne Ｗｉｄｔｈ"), pack_all(["grosse", "fine", "width"]));
        assert_eq!(heads("Часть вторая, β"), pack_all(["часть", "вторая", "β"]));
        assert_eq!(heads("trans- lation of semi-Markov"), pack_all(["translation", "of", "semi", "markov"]));
        assert_eq!(heads("ｺﾝﾋﾟｭｰﾀ"), heads("コンビユ一夕"));
    }

    #[test]
    fn digits_part_from_letters() {
        let mut folded = Folded::default();
        let numbers: Vec<_> = folded.set("2011a, e012").words.iter().map(|word| (word.class, word.number)).collect();
        assert_eq!(numbers, [(Class::Digits, 2011), (Class::Letters, 0), (Class::Letters, 0), (Class::Digits, 12)]);
    }
}
