//! A word as it is read: its hashes and its shape.

use super::fold::Script;
use super::{Shape, Token, mix};

/// The length of the number at the start of `text`, with the letters that OCR reads for digits: `l998`, `2Ol8`.
#[inline(always)]
pub fn number_length(text: &[u8]) -> usize {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if !matches!(text[digits..], [b'l' | b'I' | b'O', ..]) || text[0] == b'O' {
        return digits;
    }
    let run = text.iter().take(8).take_while(|byte| matches!(byte, b'0'..=b'9' | b'l' | b'I' | b'O')).count();
    let is_number = text[..run].iter().any(u8::is_ascii_digit) && !text.get(run).is_some_and(u8::is_ascii_alphanumeric);
    if is_number { run } else { digits }
}

/// The word being read.
#[derive(Clone, Copy)]
pub struct Word {
    pub token: Token,
    pub script: Script,
    pub letters: u32,
    capitals: u32,
    first_is_capital: bool,
    pub has_lower: bool,
}

impl Word {
    pub fn new(script: Script, start: usize) -> Self {
        let token = Token { start: start as u32, key: 1, ..Token::default() };
        Self { token, script, letters: 0, capitals: 0, first_is_capital: false, has_lower: false }
    }

    #[inline(always)]
    pub fn push(&mut self, letter: u32, upper: bool, lower: bool) {
        let token = &mut self.token;
        token.key = mix(token.key, letter);
        token.head = if self.letters < 4 { token.key } else { token.head };
        token.tail = match self.script {
            Script::Digits => token.tail.saturating_mul(10).saturating_add(letter & 15),
            _ => (token.tail << 10 ^ letter) & ((1 << 30) - 1),
        };
        self.first_is_capital |= upper && self.letters == 0;
        self.capitals += u32::from(upper);
        self.has_lower |= lower;
        self.letters += 1;
    }

    /// Whether the capital that starts `rest` begins another word, as where a space was lost: `mutilationClinical`.
    /// The three small letters keep `McKay` and `arXiv` whole; `In` is split off all the same.
    pub fn is_glued_to(&self, rest: &[u8]) -> bool {
        const IN: u32 = mix(mix(1, b'i' as u32), b'n' as u32);
        (self.letters >= 3 + self.capitals && self.capitals <= 1 || self.token.key == IN && self.has_lower)
            && rest.get(1).is_some_and(|&next| next.is_ascii_lowercase() || next == b'.')
    }

    pub fn shape(&self) -> Shape {
        let by_length = |shapes: [Shape; 4]| shapes[self.letters.clamp(1, 4) as usize - 1];
        match self.script {
            Script::Letters if self.capitals == 0 && !self.has_lower => Shape::Caseless,
            Script::Letters if self.capitals == 0 => {
                by_length([Shape::Letter, Shape::ShortLower, Shape::ShortLower, Shape::Lower])
            }
            Script::Letters if !self.has_lower => {
                by_length([Shape::Initial, Shape::TwoCapitals, Shape::ThreeCapitals, Shape::Capitals])
            }
            Script::Letters if self.capitals > 1 || !self.first_is_capital => Shape::MixedCase,
            Script::Letters if self.letters < 4 => Shape::ShortCapitalised,
            Script::Letters => Shape::Capitalised,
            Script::Digits if self.letters > 4 => Shape::ManyDigits,
            Script::Digits if (1500..2100).contains(&self.token.tail) => Shape::Year,
            Script::Digits => by_length([Shape::OneDigit, Shape::TwoDigits, Shape::ThreeDigits, Shape::FourDigits]),
            Script::Kanji => match char::from_u32(self.token.tail) {
                Some('〇' | '一' | '二' | '三' | '四' | '五' | '六' | '七' | '八' | '九' | '十' | '百') => {
                    Shape::KanjiNumeral
                }
                _ => Shape::Kanji,
            },
            Script::Hiragana => Shape::Hiragana,
            Script::Katakana => Shape::Katakana,
        }
    }
}
