//! A word as it is read: its hashes and its shape.

use super::fold::{Script, fold_ascii_letter};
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

/// The letters in a word's head.
const HEAD: u32 = 4;

/// Shifts a letter into a word's tail, which has room for three.
#[inline(always)]
fn extend_tail(tail: u32, letter: u32) -> u32 {
    (tail << 10 ^ letter) & ((1 << 30) - 1)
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
        token.head = if self.letters < HEAD { token.key } else { token.head };
        token.tail = match self.script {
            Script::Digits => token.tail.saturating_mul(10).saturating_add(letter & 15),
            _ => extend_tail(token.tail, letter),
        };
        self.first_is_capital |= upper && self.letters == 0;
        self.capitals += u32::from(upper);
        self.has_lower |= lower;
        self.letters += 1;
    }

    /// Adds the small ASCII letters at the start of `text`, which are most of any reference, and returns their number.
    #[inline(always)]
    pub fn push_small_letters(&mut self, text: &[u8]) -> usize {
        let (Token { mut key, mut head, mut tail, .. }, mut count) = (self.token, 0);
        while let Some(&letter) = text.get(count).filter(|letter| letter.is_ascii_lowercase()) {
            let letter = fold_ascii_letter(letter).into();
            key = mix(key, letter);
            head = if self.letters + (count as u32) < HEAD { key } else { head };
            tail = extend_tail(tail, letter);
            count += 1;
        }
        self.token = Token { key, head, tail, ..self.token };
        self.has_lower |= count > 0;
        self.letters += count as u32;
        count
    }

    /// Whether the capital that starts `rest` begins another word, as where a space was lost: `mutilationClinical`.
    /// The three small letters keep `McKay` and `arXiv` whole; `In` is split off all the same.
    pub fn is_glued_to(&self, rest: &[u8]) -> bool {
        const IN: u32 = mix(mix(1, b'i' as u32), b'n' as u32);
        (self.letters >= 3 + self.capitals && self.capitals <= 1 || self.token.key == IN && self.has_lower)
            && rest.get(1).is_some_and(|&next| next.is_ascii_lowercase() || next == b'.')
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        let length = self.letters.clamp(1, 4) as usize - 1;
        let by_length = |shapes: [Shape; 4]| shapes[length];
        match self.script {
            Script::Letters => {
                use Shape::*;
                const BY_CASE: [[Shape; 4]; 5] = [
                    [Caseless; 4],
                    [Letter, ShortLower, ShortLower, Lower],
                    [Initial, TwoCapitals, ThreeCapitals, Capitals],
                    [MixedCase; 4],
                    [ShortCapitalised, ShortCapitalised, ShortCapitalised, Capitalised],
                ];
                // Counted, not branched on: the case of the next word is unpredictable.
                let is_capitalised = self.has_lower & self.first_is_capital & (self.capitals == 1);
                BY_CASE[usize::from(self.has_lower) + 2 * usize::from(self.capitals > 0) + usize::from(is_capitalised)]
                    [length]
            }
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
