//! The number with which a row may open a note: `12`, `¹²`, `12.`, `(12)`, `注12)`, `⑫`, `（一二）`, `xii`.

use std::ops::Range;

use crate::language::NOTE_NUMBER;
use crate::lists::row::{Part, Row};
use crate::text::letters::{is_unspaced, narrow};
use crate::text::numerals::{is_roman, leading_number, roman};
use crate::text::slices::{offset, split_run};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Numeral {
    Digits,
    Circled,
    Kanji,
    Roman,
}

/// What the numbers of one series share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    has_lead: bool,
    numeral: Numeral,
    close: Option<char>,
}

impl Style {
    /// Whether a number alone could as well be a word.
    pub fn is_wordlike(self) -> bool {
        self.numeral == Numeral::Roman && self.close.is_none()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub style: Style,
    pub number: u32,
    /// The numeral's bytes in the row.
    pub printed: Range<usize>,
    /// Where the note's text starts.
    pub end: usize,
    pub is_raised: bool,
}

fn raised_digit(letter: char) -> Option<u32> {
    "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip(0..).find(|pair| pair.0 == letter).map(|pair| pair.1)
}

fn digit(letter: char) -> Option<u32> {
    narrow(letter).to_digit(10).or_else(|| (!letter.is_ascii()).then(|| raised_digit(letter))?)
}

fn circled(letter: char) -> Option<u32> {
    let series = [('①'..='⑳', 1), ('⑴'..='⒇', 1), ('㉑'..='㉟', 21), ('㊱'..='㊿', 36)];
    series.iter().find(|(all, _)| all.contains(&letter)).map(|(all, first)| letter as u32 - *all.start() as u32 + first)
}

/// The number that starts a text, in any of the numerals that notes have, and the text after it.
pub fn number(text: &str) -> Option<(u32, &str)> {
    numeral(text).map(|(_, value, rest)| (value, rest))
}

fn numeral(text: &str) -> Option<(Numeral, u32, &str)> {
    let first = text.chars().next()?;
    if digit(first).is_some() {
        let is_raised = raised_digit(first).is_some();
        let (digits, rest) = split_run(text, |c| digit(c).is_some() && raised_digit(c).is_some() == is_raised);
        let value =
            digits.chars().filter_map(digit).try_fold(0u32, |all, digit| all.checked_mul(10)?.checked_add(digit));
        return Some((Numeral::Digits, value?, rest));
    }
    if first.is_ascii() {
        let (word, rest) = split_run(text, char::is_alphabetic);
        let is_numeral = word.len() < 9 && first.is_lowercase() && is_roman(word);
        return Some((Numeral::Roman, is_numeral.then(|| roman(&word.to_uppercase()))??.into(), rest));
    }
    let kanji = || leading_number(text).map(|(value, rest)| (Numeral::Kanji, value, rest));
    circled(first).map(|value| (Numeral::Circled, value, &text[first.len_utf8()..])).or_else(kanji)
}

impl Mark {
    /// This number, where it stands raised after a sentence within a row, as it does when notes run on in one paragraph.
    pub fn run_in(row: &Row, wanted: u32) -> Option<Self> {
        let is_wanted = |part: &&Part| {
            part.face.is_raised
                && row.text[..part.at].ends_with(". ")
                && number(&row.text[part.at..part.end()]) == Some((wanted, ""))
        };
        // No printed line has more words, and each note that is found copies the rest of its row.
        let part = row.parts.iter().find(is_wanted).filter(|_| row.parts.len() < 256)?;
        let style = Style { has_lead: false, numeral: Numeral::Digits, close: None };
        let end = offset(&row.text, row.text[part.end()..].trim_start());
        Some(Self { style, number: wanted, printed: part.at..part.end(), end, is_raised: true })
    }

    pub fn of(row: &Row) -> Option<Self> {
        let (text, first) = (&*row.text, row.parts.first()?);
        if text.starts_with(|first: char| first.is_ascii_alphabetic() && !"ivxl".contains(first)) {
            return None;
        }
        let is_lead = |sign| matches!(narrow(sign), '(' | '[' | '〔' | '【' | '〈' | '*' | '†' | '※' | ' ');
        let rest = text.trim_start_matches(is_lead);
        let rest = NOTE_NUMBER.after(rest).filter(|_| rest.starts_with(is_unspaced)).unwrap_or(rest);
        let start = offset(text, rest.trim_start_matches(is_lead));
        // A raised number may touch a number of the text.
        let limit = if first.face.is_raised && start < first.end() { first.end() } else { text.len() };
        let (numeral, number, rest) =
            numeral(&text[start..limit]).filter(|&(_, number, _)| number > 0 && start < 12)?;
        let printed = start..limit - rest.len();
        let is_raised = first.face.is_raised || text[start..].starts_with(|first| raised_digit(first).is_some());
        let rest = &text[printed.end..];
        let mut after = rest.trim_start().chars();
        let close = match after.next().map(narrow) {
            Some(')') => Some(')'),
            Some(']' | '〕' | '】' | '〉') => Some(']'),
            Some('.') if !after.as_str().starts_with(char::is_numeric) => Some('.'),
            _ => None,
        };
        let is_apart = rest.chars().next().is_none_or(|next| match numeral {
            Numeral::Digits => next.is_whitespace() || next.is_uppercase() || "‘“„«「『".contains(next),
            Numeral::Circled => true,
            Numeral::Kanji | Numeral::Roman => next.is_whitespace(),
        });
        let is_unclosed = text[..start].contains(['(', '（', '[']) && close.is_none();
        let end = offset(text, if close.is_some() { after.as_str() } else { rest }.trim_start());
        let style = Style { has_lead: start > 0, numeral, close };
        ((close.is_some() || is_raised || is_apart) && !is_unclosed).then_some(Self {
            style,
            number,
            printed,
            end,
            is_raised,
        })
    }
}
