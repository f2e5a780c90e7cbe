//! The feature template of the paper's table 3, which both stages use, and our additions to it.

use alloc::vec::Vec;

use super::pieces::Stretch;
use crate::Result;
use crate::dictionary::{Cue, Kinds};
use crate::error::reserved;
use crate::parser::published::{Part, Reading};
use crate::tagger::{combine, feature, hash};
use crate::text::{Marks, Shape, mix};

/// How many neighbours on each side the template sees.
const WINDOW: isize = 4;
/// Of a longer token, only the first and the last words are features.
const MOST_WORDS: usize = 24;
/// No stretch has more features than this.
const MOST_FEATURES: usize = 160 + 2 * MOST_WORDS;

/// The kinds of feature. The numbers are part of the stored features.
#[derive(Clone, Copy)]
enum Kind {
    Place,
    Tenth,
    Length,
    Share,
    Front,
    Back,
    Editor,
    LastCharacter,
    LowerCase,
    Printed,
    Capital,
    Digit,
    Dictionary,
    Terms,
    Term,
    Outline,
    Outlines,
    WordAndOutline,
    Enclosure,
    Passed,
    Phrase,
    Word,
    Ends,
    Contents,
}

/// What the template knows of a stretch when that is a neighbour.
#[derive(Clone, Copy, Default)]
struct Traits {
    printed: u32,
    lower_case: u32,
    /// The separator itself, or the shapes of the words.
    outline: u32,
    last: char,
    terms: u16,
    lists: u8,
    has_capital: bool,
    has_digit: bool,
    /// The years, full stops and quotes that lie before it, each counted up to 2.
    passed: [u8; 3],
}

/// The buffers for the features of one sequence of pieces or tokens.
pub struct Template {
    traits: Vec<Traits>,
    has_editor: bool,
    features: Features,
}

struct Features(Vec<u64>);

impl Features {
    #[inline]
    fn add(&mut self, kind: Kind, offset: isize, value: impl Into<u64>) {
        self.0.push(feature((kind as u32) << 8 | u32::from(offset as u8), value.into()));
    }
}

impl Template {
    pub fn new(stretches: usize) -> Result<Self> {
        Ok(Self { traits: reserved(stretches)?, has_editor: false, features: Features(reserved(MOST_FEATURES)?) })
    }

    /// Starts on a sequence.
    pub fn describe(&mut self, reading: &Reading<'_>, stretches: &[Stretch]) {
        self.has_editor = reading.matches.iter().any(|matches| matches.cue == Cue::Editor);
        self.traits.clear();
        let mut passed = [0; 3];
        for stretch in stretches {
            self.traits.push(Traits { passed, ..Traits::of(reading, stretch) });
            for word in &reading.words[stretch.words.clone()] {
                let ends_sentence = word.after.marks.has(Marks::STOP) && word.range().len() > 4;
                let events =
                    [word.shape == Shape::Year, ends_sentence, word.quote != 0 && word.after.marks.has(Marks::QUOTE)];
                passed = core::array::from_fn(|event| (passed[event] + u8::from(events[event])).min(2));
            }
        }
    }

    /// The features of the stretch at a place in the sequence.
    pub fn features(&mut self, reading: &Reading<'_>, stretch: &Stretch, at: usize) -> &[u64] {
        self.features.0.clear();
        self.add_own(reading, stretch, at);
        self.add_window(at);
        if reading.parts.has(Part::Additions) {
            self.add_outlines(at);
            self.add_contents(reading, stretch, at);
        }
        &self.features.0
    }

    fn add_own(&mut self, reading: &Reading<'_>, stretch: &Stretch, at: usize) {
        let features = &mut self.features;
        features.add(Kind::Place, 0, at.min(60) as u64);
        features.add(Kind::Tenth, 0, (10 * at / self.traits.len()) as u64);
        features.add(Kind::Editor, 0, self.has_editor);
        let characters = || text(reading, stretch).chars().filter(|character| !character.is_whitespace());
        let mut counts = [0; SCRIPTS];
        characters().for_each(|character| counts[script(character)] += 1);
        let length: u64 = counts.iter().sum();
        features.add(Kind::Length, 0, if length < 20 { length } else { 18 + length.min(100) / 10 });
        for (script, count) in (0..).zip(counts).filter(|&(_, count)| count > 0) {
            features.add(Kind::Share, script, 10 * count / length);
        }
        let (mut front, mut back) = (0, 0);
        for (first, last) in characters().zip(characters().rev()).take(4) {
            (front, back) = (combine(front, first.into()), combine(back, last.into()));
            features.add(Kind::Front, 0, front);
            features.add(Kind::Back, 0, back);
        }
        for term in (0..16_u8).filter(|term| self.traits[at].terms >> term & 1 == 1) {
            features.add(Kind::Term, 0, term);
        }
    }

    /// A feature that says "no" or repeats another is left out, which halves the work and loses nothing.
    fn add_window(&mut self, at: usize) {
        for offset in -WINDOW..=WINDOW {
            let near = self.near(at, offset);
            self.features.add(Kind::LastCharacter, offset, near.last);
            self.features.add(Kind::LowerCase, offset, near.lower_case);
            for (kind, value) in [
                (Kind::Printed, near.printed),
                (Kind::Capital, near.has_capital.into()),
                (Kind::Digit, near.has_digit.into()),
                (Kind::Dictionary, near.lists.into()),
                (Kind::Terms, near.terms.into()),
            ] {
                if value != 0 {
                    self.features.add(kind, offset, value);
                }
            }
        }
    }

    fn near(&self, at: usize, offset: isize) -> Traits {
        self.traits.get(at.wrapping_add_signed(offset)).copied().unwrap_or_default()
    }

    /// Our additions: the outlines of the neighbours, alone and in runs.
    fn add_outlines(&mut self, at: usize) {
        const RUNS: [(isize, isize); 9] =
            [(-1, 0), (0, 1), (-1, 1), (-2, 0), (0, 2), (-2, 2), (-3, 1), (-1, 3), (-3, 3)];
        let outlines: [u32; 7] = core::array::from_fn(|index| self.near(at, index as isize - 3).outline);
        let outline = |offset: isize| outlines[(offset + 3) as usize];
        for offset in -3..=3 {
            self.features.add(Kind::Outline, offset, outline(offset));
        }
        for (run, (first, last)) in (0..).zip(RUNS) {
            self.features.add(Kind::Outlines, run, (first..=last).map(outline).fold(1, mix));
        }
        for offset in [-1, 1] {
            self.features.add(Kind::WordAndOutline, offset, mix(self.near(at, offset).lower_case, outline(0)));
        }
        let passed = self.traits[at].passed.into_iter().map(u32::from).fold(1, mix);
        self.features.add(Kind::Passed, 0, mix(passed, outline(0)));
    }

    /// Our additions: a stretch's own words, and the quotes, brackets and dictionary phrases that it lies in.
    fn add_contents(&mut self, reading: &Reading<'_>, stretch: &Stretch, at: usize) {
        let (features, outline, range) = (&mut self.features, self.traits[at].outline, stretch.words.clone());
        let around = [range.start.wrapping_sub(1), range.start];
        let [previous, first] = around.map(|at| reading.words.get(at).copied().unwrap_or_default());
        let enclosure = [previous.quote, previous.bracket, first.quote, first.bracket, range.is_empty().into()];
        features.add(Kind::Enclosure, 0, hash(&enclosure));
        let [behind, ahead] = around.map(|at| reading.matches.get(at).copied().unwrap_or_default());
        for (offset, lists) in (0..).zip([
            behind.covering() & !behind.ending(),
            behind.ending() | behind.whole,
            ahead.starting() | ahead.whole,
        ]) {
            if lists != 0 {
                features.add(Kind::Phrase, offset, mix(outline, lists.into()));
            }
        }
        let (words, matches) = (&reading.words[range.clone()], &reading.matches[range.clone()]);
        let [first, .., last] = words else { return };
        features.add(Kind::Ends, 0, first.key);
        features.add(Kind::Ends, 1, last.key);
        features.add(Kind::Contents, 0, reading.marks(range).0);
        let kinds = [Kinds(Kinds::FAMILY.0 | Kinds::GIVEN.0), Kinds::COMMON, Kinds::JOURNAL_WORD, Kinds::BODY_WORD];
        let counts = kinds.map(|kinds| matches.iter().filter(|matches| matches.word.has(kinds)).count());
        let lower = words.iter().filter(|word| word.shape.is_lower()).count();
        for (offset, count) in (1..).zip(counts.into_iter().chain([lower])) {
            features.add(Kind::Contents, offset, ((3 * count).div_ceil(words.len()) * 8 + words.len().min(6)) as u64);
        }
        for index in (0..words.len()).filter(|index| index.min(&(words.len() - 1 - index)) < &(MOST_WORDS / 2)) {
            let word = words[index];
            match words.get(index + 1) {
                Some(next) if word.shape.is_japanese() => features.add(Kind::Word, 1, mix(word.key, next.key)),
                _ if word.shape.is_number() => features.add(Kind::Word, 2, word.shape as u8),
                _ => features.add(Kind::Word, 0, word.key),
            }
        }
    }
}

impl Traits {
    fn of(reading: &Reading<'_>, stretch: &Stretch) -> Self {
        let (text, words) = (text(reading, stretch), &reading.words[stretch.words.clone()]);
        let printed = hash(text.as_bytes()) as u32;
        let last = text.trim_end().chars().next_back().unwrap_or(' ');
        let (Some(first), Some(end)) = (words.first(), words.last()) else {
            let key = mix(1, reading.before(stretch.words.start).key.into());
            return Self {
                printed: if text.is_ascii() { 0 } else { printed },
                lower_case: key,
                outline: key,
                last,
                ..Self::default()
            };
        };
        let has_capital = words.iter().any(|word| word.shape.has_capital());
        let size = [0, 1, 2, 3, 3, 4, 4, 4, 4].get(words.len()).map_or(5, |&size| size);
        Self {
            printed: if has_capital { printed } else { 0 },
            lower_case: words.iter().fold(2, |key, word| mix(key, word.key)),
            outline: [first.shape as u32, end.shape as u32, size].into_iter().fold(2, mix),
            last,
            terms: reading.terms(stretch.words.clone()),
            lists: reading.lists(stretch.words.clone()),
            has_capital,
            has_digit: words.iter().any(|word| word.shape.is_number()),
            passed: [0; 3],
        }
    }
}

fn text<'a>(reading: &Reading<'a>, stretch: &Stretch) -> &'a str {
    reading.text.get(stretch.bytes.clone()).unwrap_or_default()
}

const SCRIPTS: usize = 8;

/// Kanji, hiragana, katakana, wide letters, wide digits, other letters, other digits, or symbols.
fn script(character: char) -> usize {
    match character {
        'A'..='Z' | 'a'..='z' => 5,
        '0'..='9' => 6,
        '々'..='〇' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}' => 0,
        'ぁ'..='ゟ' => 1,
        'ァ'..='ヺ' | 'ー' | 'ｦ'..='ﾟ' => 2,
        'Ａ'..='Ｚ' | 'ａ'..='ｚ' => 3,
        '０'..='９' => 4,
        _ if character.is_alphabetic() => 5,
        _ => 7,
    }
}
