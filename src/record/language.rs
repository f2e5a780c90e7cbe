//! The language of a work, where its letters or its small words leave no doubt.

use super::fields::Fields;
use crate::Label;
use crate::language::{CODES, SIGN_ENDING, SIGN_LETTER, SIGN_SCRIPT, SIGN_WORD};
use crate::text::letters::{Writing, is_hangul, is_hiragana, is_katakana, is_letter};

/// A language, by its place among the files of `languages/`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Language(pub u16);

impl Language {
    /// The language of a reference's title. One outside the Latin script may show it only in the other fields.
    pub fn of(fields: &Fields<'_>) -> Option<Self> {
        let title = fields.position(Label::Title).map(|index| fields.value(index));
        let mut votes = Votes::default();
        match title.map(|title| (title, Writing::of(title))) {
            Some((title, Writing::Latin)) => votes.count_words(title),
            Some((title, _)) => {
                votes.count_letters(title);
                if votes.all == 0 {
                    votes.count_letters(fields.text);
                }
                if votes.all == 0 {
                    let words = fields.text.split([' ', '\n', ',', '.', ':']);
                    words.filter_map(|word| SIGN_ENDING.value_of_ending(word)).for_each(|sign| votes.add(sign, SURE));
                }
            }
            None => votes.count_letters(fields.text),
        }
        votes.winner().filter(|language| language.code() != UNDETERMINED)
    }

    /// The tag in BCP 47.
    pub fn code(self) -> &'static str {
        CODES[usize::from(self.0)]
    }
}

/// The file with the signs that speak against all the others.
const UNDETERMINED: &str = "und";
/// The signs that it takes to be sure. A letter counts as this many, and a word as one.
const SURE: u32 = 2;
/// A lead at which counting stops.
const PLENTY: u32 = 2 * SURE;

/// A running vote, which finds a majority without a count for each language.
#[derive(Default)]
struct Votes {
    leader: u16,
    lead: u32,
    all: u32,
}

impl Votes {
    fn add(&mut self, language: u16, weight: u32) {
        self.all += weight;
        (self.leader, self.lead) = match self.lead.checked_sub(weight) {
            _ if language == self.leader => (language, self.lead + weight),
            Some(lead) => (self.leader, lead),
            None => (language, weight - self.lead),
        };
    }

    fn count_words(&mut self, title: &str) {
        for word in title.split_ascii_whitespace().filter(|word| word.len() <= 6) {
            if let Some(language) = SIGN_WORD.value(word) {
                self.add(language, 1);
                if self.all == 1 && Language(language).code() == UNDETERMINED {
                    return;
                }
            }
        }
    }

    fn count_letters(&mut self, text: &str) {
        if text.is_ascii() {
            return;
        }
        for (at, c) in text.char_indices().filter(|&(_, c)| c >= '\u{400}') {
            let sign = match c {
                _ if is_hangul(c) => SIGN_SCRIPT.value("hangul"),
                // Other languages borrow the mark for a long vowel as a dash.
                _ if is_hiragana(c) || is_katakana(c) && c != 'ー' => SIGN_SCRIPT.value("kana"),
                // A mark counts only where nothing else has.
                _ if may_be_sign(c) && (self.all == 0 || is_letter(c)) => {
                    SIGN_LETTER.prefix(&text[at..]).map(|sign| sign.0)
                }
                _ => None,
            };
            if let Some(language) = sign {
                self.add(language, SURE);
                if self.lead >= PLENTY {
                    return;
                }
            }
        }
    }

    /// The language with at least three quarters of the votes.
    fn winner(&self) -> Option<Language> {
        (self.lead >= SURE && 2 * self.lead >= self.all).then_some(Language(self.leader))
    }
}

/// A quick test that nearly every letter fails, by the low bits of its code.
fn may_be_sign(c: char) -> bool {
    static BITS: [u64; 128] = {
        let (mut bits, mut signs) = ([0; 128], SIGN_LETTER.all);
        while let [(sign, _), rest @ ..] = signs {
            let code = match *sign.as_bytes() {
                [a, b] => (a as usize & 0x1F) << 6 | b as usize & 0x3F,
                [a, b, c] => (a as usize) << 12 | (b as usize & 0x3F) << 6 | c as usize & 0x3F,
                _ => panic!("a `sign.letter` is one character of two or three bytes"),
            };
            bits[code / 64 % 128] |= 1 << (code % 64);
            signs = rest;
        }
        bits
    };
    BITS[c as usize / 64 % 128] >> (c as usize % 64) & 1 != 0
}
