//! What is kept of a word and of the punctuation after it.

use core::ops::Range;

use super::Marks;

/// A word's script, case and length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Shape {
    /// Before the first word, or after the last.
    #[default]
    Edge,
    /// `a`
    Letter,
    /// `of`, `the`
    ShortLower,
    /// `parsing`
    Lower,
    /// `J`
    Initial,
    /// `JM`
    TwoCapitals,
    /// `PAR`
    ThreeCapitals,
    /// `IEEE`
    Capitals,
    /// `In`, `Rev`
    ShortCapitalised,
    /// `Smith`
    Capitalised,
    /// `McKay`, `arXiv`
    MixedCase,
    /// A word in a script without case, such as Hangul.
    Caseless,
    /// `7`
    OneDigit,
    /// `42`
    TwoDigits,
    /// `123`
    ThreeDigits,
    /// From 1500 to 2099.
    Year,
    /// Any other four digits.
    FourDigits,
    /// Five digits or more.
    ManyDigits,
    /// One kanji.
    Kanji,
    /// One kanji that is a numeral.
    KanjiNumeral,
    /// A run of hiragana.
    Hiragana,
    /// A run of katakana.
    Katakana,
    /// The dashes that stand for a repeated author.
    Dashes,
    /// A web address, up to the first space.
    Url,
    /// A DOI, up to the first space.
    Doi,
    /// One syllable of Hangul. Only [`refine`](crate::features::refine) gives this shape and the next two.
    Syllable,
    /// Three, as most Korean names have.
    ThreeSyllables,
    /// Four or more.
    ManySyllables,
}

impl Shape {
    /// Whether the word is made of digits.
    pub fn is_number(self) -> bool {
        (Self::OneDigit..=Self::ManyDigits).contains(&self)
    }

    /// Whether the word is kanji or kana.
    pub fn is_japanese(self) -> bool {
        (Self::Kanji..=Self::Katakana).contains(&self)
    }

    /// Whether the word is in lower case.
    pub fn is_lower(self) -> bool {
        (Self::Letter..=Self::Lower).contains(&self)
    }

    /// Whether the word has a capital.
    pub fn has_capital(self) -> bool {
        (Self::Initial..=Self::MixedCase).contains(&self)
    }
}

/// The spaces and punctuation between two words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Separator {
    /// A hash of its folded characters, in order.
    pub key: u16,
    /// The kinds of character in it.
    pub marks: Marks,
}

/// A word, with the separator that follows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Token {
    /// The offset of the word's first byte in the caller's text.
    pub start: u32,
    /// The offset just past its last byte.
    pub end: u32,
    /// A hash of its folded letters.
    pub key: u32,
    /// A hash of its first four letters.
    pub head: u32,
    /// A hash of its last three letters; for a number, its value.
    pub tail: u32,
    /// What follows the word.
    pub after: Separator,
    /// The word's script, case and length.
    pub shape: Shape,
    /// The outermost pair of quotes around the word, from 1 on, or 0.
    pub quote: u8,
    /// The outermost pair of brackets around the word, from 1 on, or 0.
    pub bracket: u8,
}

impl Token {
    /// The word's bytes in the caller's text.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
