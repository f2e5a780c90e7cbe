//! A word as it is read: its hashes and its shape.

use core::hint::select_unpredictable;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::fold::Script;
use super::{MIXER, Shape, Token, mix};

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

/// The numbers that have [`Shape::Year`].
pub const YEARS: Range<u32> = 1500..2100;

/// The letters in a word's head.
const HEAD: u32 = 4;
/// The bits of a tail: room for three letters.
const TAIL: u32 = (1 << 30) - 1;

/// Shifts a letter into a word's tail.
#[inline(always)]
fn extend_tail(tail: u32, letter: u32) -> u32 {
    (tail << 10 ^ letter) & TAIL
}

/// The keys, heads and tails that [`Word::push`] gives 16 words of folded ASCII. A number may have up to nine digits.
#[inline(always)]
pub fn hash_lanes<S: Simd>(simd: S, letters: [[u8; 16]; 16], lengths: [u32; 16]) -> [[u32; 16]; 3] {
    // Each word goes to a lane: one vector has the first four letters of every word, one the next four, and so on.
    let fours: [[u32; 16]; 4] = zerocopy::transmute!(letters);
    let (even, odd) = u32x16::load_array(simd, fours[0]).deinterleave(u32x16::load_array(simd, fours[1]));
    let (later_even, later_odd) = u32x16::load_array(simd, fours[2]).deinterleave(u32x16::load_array(simd, fours[3]));
    let ((first, third), (second, fourth)) = (even.deinterleave(later_even), odd.deinterleave(later_odd));
    let (quarters, lengths) = ([first, second, third, fourth], u32x16::load_array(simd, lengths));

    let (zero, one) = (u32x16::splat(simd, 0), u32x16::splat(simd, 1));
    let (mut key, mut head, mut tail, mut value) = (one, one, zero, zero);
    for at in 0..16 {
        let (letter, is_within) = (quarters[at as usize / 4] >> (8 * (at % 4)) & 0xff, lengths.simd_gt(at));
        key = is_within.select(((key << 13 | key >> 19) ^ letter) * MIXER, key);
        tail = is_within.select(tail << 10 ^ letter, tail);
        if at < HEAD {
            head = key;
        }
        if at < 9 {
            value = is_within.select(value * 10 + (letter & 15), value);
        }
    }
    let is_number = (first & 0xff).simd_lt(u32::from(b'a'));
    [key.to_array(), head.to_array(), is_number.select(value, tail & TAIL).to_array()]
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

    /// A word of `length` ASCII letters or digits, still without its hashes. `capitals` and `small` have a bit a letter.
    #[inline(always)]
    pub fn unhashed(script: Script, start: usize, length: u32, capitals: u32, small: u32) -> Self {
        let token = Token { start: start as u32, end: start as u32 + length, ..Token::default() };
        let (first_is_capital, has_lower) = (capitals & 1 != 0, small != 0);
        Self { token, script, letters: length, capitals: capitals.count_ones(), first_is_capital, has_lower }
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

    /// Whether the capital that starts `rest` begins another word, as where a space was lost: `mutilationClinical`.
    /// The three small letters keep `McKay` and `arXiv` whole; `In` is split off all the same.
    pub fn is_glued_to(&self, rest: &[u8]) -> bool {
        const IN: u32 = mix(mix(1, b'i' as u32), b'n' as u32);
        (self.letters >= 3 + self.capitals && self.capitals <= 1 || self.token.key == IN && self.has_lower)
            && rest.get(1).is_some_and(|&next| next.is_ascii_lowercase() || next == b'.')
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        const NUMERALS: [char; 12] = ['〇', '一', '二', '三', '四', '五', '六', '七', '八', '九', '十', '百'];
        match self.script {
            Script::Letters | Script::Digits => self.ascii_shape(),
            Script::Kanji if NUMERALS.map(u32::from).contains(&self.token.tail) => Shape::KanjiNumeral,
            Script::Kanji => Shape::Kanji,
            Script::Hiragana => Shape::Hiragana,
            Script::Katakana => Shape::Katakana,
        }
    }

    /// The shape of a word of letters or digits. It is counted, not branched on, since it is unpredictable.
    #[inline(always)]
    pub fn ascii_shape(&self) -> Shape {
        use Shape::*;
        const BY_LENGTH: [[Shape; 5]; 7] = [
            [Caseless; 5],
            [Letter, ShortLower, ShortLower, Lower, Lower],
            [Initial, TwoCapitals, ThreeCapitals, Capitals, Capitals],
            [MixedCase; 5],
            [ShortCapitalised, ShortCapitalised, ShortCapitalised, Capitalised, Capitalised],
            [OneDigit, TwoDigits, ThreeDigits, FourDigits, ManyDigits],
            [Year, Year, Year, Year, ManyDigits],
        ];
        let is_capitalised = self.has_lower & self.first_is_capital & (self.capitals == 1);
        let case = usize::from(self.has_lower) + 2 * usize::from(self.capitals > 0) + usize::from(is_capitalised);
        let number = 5 + usize::from(YEARS.contains(&self.token.tail));
        let kind = select_unpredictable(self.script == Script::Digits, number, case);
        BY_LENGTH[kind][self.letters.clamp(1, 5) as usize - 1]
    }
}
