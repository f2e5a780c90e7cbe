//! Reads a short citation: the words that name its work, the note that it points to, and the place that it cites.

use super::mark::number;
use crate::language::{
    BACK_SAME_NAMES, NOTE_EARLIER, NOTE_FILLER, NOTE_NUMBER, NOTE_OWN_WORK, NOTE_PLACE, NOTE_PLACE_UNIT,
    NOTE_SAME_WORK, NUMBER_PAGE, NUMBER_PAGE_LETTER,
};
use crate::text::letters::{is_dash, is_range_mark, is_unspaced, narrow};
use crate::text::numerals::{LIKELY_YEARS, is_kanji_numeral, is_roman, with_digits};
use crate::text::slices::{offset, skip_marks, split_run};
use crate::text::{Marks, Shape, Token, tokens};

/// A longer text, in bytes, is no short citation.
const LONGEST: usize = 400;

#[derive(Debug, Default, PartialEq)]
pub struct Pointer {
    /// It opens with `ibid.` or `idem`.
    pub is_same: bool,
    /// It has `op. cit.`, or the like.
    pub is_earlier: bool,
    /// It is no more than a place, such as `para 12, 14`.
    pub is_bare: bool,
    /// The number of the note that has the work.
    pub note: Option<u32>,
    /// The keys of its names and title, word by word. A run of kanji and kana is one word.
    pub words: Vec<Vec<u32>>,
    /// The keys of those words that may be a slip or an abbreviation. A long word or a numeral is none.
    pub slight: Vec<u32>,
    pub year: Option<(u16, Option<char>)>,
    pub locator: Option<String>,
}

impl Pointer {
    pub fn of(text: &str) -> Self {
        let mut pointer = Self::default();
        if text.len() > LONGEST {
            return pointer;
        }
        let tokens = tokens(text);
        let onwards = |token: &Token| &text[token.start as usize..];
        // Numbers before `op. cit.` belong to the title.
        let cue = tokens.iter().position(|token| token.quote == 0 && opens_cue(text, token)).unwrap_or(0);
        let (mut read, mut is_joined) = (0, false);
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.shape != Shape::Dashes) {
            if (token.start as usize) < read {
                continue;
            }
            let rest = match token.quote {
                0 => pointer.read_cue(onwards(token), token, index == 0),
                _ => None,
            };
            if let Some(rest) = rest {
                (read, is_joined) = (offset(text, rest), false);
            } else if index == 0 && token.shape.is_number() && token.after.marks == Marks::SPACE && tokens.len() > 2 {
                // A volume may stand before the name.
            } else if index >= cue && token.quote == 0 && opens_place(text, token, index > 0) {
                match pointer.read_year(text, token) {
                    Some(rest) => read = offset(text, rest),
                    None => {
                        let signs = text[..token.start as usize].trim_end().trim_end_matches(['§', '¶']).len();
                        pointer.locator = locator(text[signs..].trim_start());
                        // A title may have a number too, and then what follows must fit as well.
                        let is_worded = |token: &&Token| {
                            token.shape == Shape::Capitalised && NOTE_PLACE.after(onwards(token)).is_none()
                        };
                        let later: Vec<_> = tokens[index..].iter().filter(is_worded).collect();
                        if later.len() > 1 && !pointer.has_cue() {
                            pointer.words.extend(later.iter().map(|token| vec![token.key]));
                            pointer.locator = None;
                        }
                        break;
                    }
                }
            } else if !matches!(token.shape, Shape::Initial | Shape::Letter) {
                match pointer.words.last_mut().filter(|_| is_joined && token.shape.is_japanese()) {
                    Some(word) => word.push(token.key),
                    None => pointer.words.push(vec![token.key]),
                }
                let word = &text[token.range()];
                if (word.len() <= 4 || token.after.marks.has(Marks::STOP))
                    && !token.shape.is_number()
                    && !is_roman(word)
                {
                    pointer.slight.push(token.key);
                }
                is_joined = token.shape.is_japanese() && token.after.marks == Marks::NONE;
            }
        }
        pointer.is_bare = pointer.words.is_empty() && pointer.locator.is_some() && NOTE_PLACE.after(text).is_some();
        pointer.is_bare &= !pointer.has_cue();
        pointer
    }

    /// Whether a word says that it points to another citation. `idem` may only stand for the authors.
    pub fn has_cue(&self) -> bool {
        self.is_earlier || self.note.is_some() || self.is_same && self.words.is_empty()
    }

    /// Takes a word that is no part of a name or a title, and gives the text after it.
    fn read_cue<'a>(&mut self, text: &'a str, token: &Token, is_first: bool) -> Option<&'a str> {
        if token.shape == Shape::Initial && !text.starts_with("A.a") && !text.starts_with("A. a") {
            return None;
        }
        let same = NOTE_SAME_WORK.after(text).or_else(|| BACK_SAME_NAMES.after(text).filter(|_| is_first));
        let stands_alone = |rest: &&str| !rest.starts_with(|next| is_unspaced(next) && !is_kanji_numeral(next));
        if let Some(rest) = NOTE_EARLIER.after(text) {
            self.is_earlier = true;
            // `前掲(3)`
            let bracketed = note_number(rest).filter(|_| token.shape.is_japanese());
            let bracketed = bracketed.filter(|(_, rest)| rest.starts_with([')', '）']));
            self.note = bracketed.map(|note| note.0).or(self.note);
            Some(bracketed.map_or(rest, |note| note.1))
        } else if let Some(rest) = same.filter(stands_alone) {
            // `Harlan, ibid.` is `Harlan, op. cit.`
            *if self.words.is_empty() { &mut self.is_same } else { &mut self.is_earlier } = true;
            Some(rest)
        } else if let Some((note, rest)) = NOTE_NUMBER.after(text).and_then(note_number) {
            self.note = Some(note);
            Some(rest)
        } else {
            let is_lone_kanji = |rest: &&str| token.shape == Shape::Kanji && text.len() - rest.len() == 3;
            let ends_word = |rest: &&str| !is_lone_kanji(rest) || stands_alone(rest) || NOTE_EARLIER.starts(rest);
            NOTE_OWN_WORK.after(text).or_else(|| NOTE_FILLER.after(text).filter(ends_word))
        }
    }

    fn read_year<'a>(&mut self, text: &'a str, token: &Token) -> Option<&'a str> {
        let (year, rest) = number(&text[token.start as usize..]).filter(|(year, _)| LIKELY_YEARS.contains(year))?;
        let is_place = self.year.is_some() || self.note.is_some() || self.words.is_empty() || rest.starts_with(is_dash);
        if is_place || NOTE_PLACE_UNIT.starts(rest) {
            return None;
        }
        let (letters, rest) = split_run(rest, char::is_alphabetic);
        self.year = Some((year as u16, letters.chars().next().filter(|_| letters.len() == 1)));
        // `1968/1986`
        Some(rest.strip_prefix('/').and_then(number).map_or(rest, |(_, rest)| rest))
    }
}

fn note_number(text: &str) -> Option<(u32, &str)> {
    // `n. 82/2005` is the number of an act.
    number(skip_marks(text)).filter(|(note, rest)| !LIKELY_YEARS.contains(note) && !rest.starts_with('/'))
}

fn opens_cue(text: &str, token: &Token) -> bool {
    let (before, onwards) = text.split_at(token.start as usize);
    token.shape != Shape::Initial && NOTE_EARLIER.after(onwards).is_some()
        || before.ends_with('(') && NOTE_NUMBER.after(onwards).and_then(note_number).is_some()
}

/// Whether a year or the place cited starts at a word.
fn opens_place(text: &str, token: &Token, may_be_roman: bool) -> bool {
    let onwards = &text[token.start as usize..];
    let is_numeral = |text: &str| {
        let word = split_run(text, char::is_alphanumeric).0;
        word.starts_with(char::is_numeric) || is_roman(word) && !text[word.len()..].starts_with('.')
    };
    if token.shape.is_japanese() {
        // A name may have a numeral too.
        let (numerals, rest) = split_run(onwards, |c| is_kanji_numeral(c) || is_range_mark(c) || "、・".contains(c));
        let is_bracketed = token.bracket > 0 && numerals.len() >= 12;
        return token.shape == Shape::KanjiNumeral && (NOTE_PLACE_UNIT.starts(rest) || is_bracketed)
            || crate::language::NUMBER_LEAD.after(onwards).and_then(number).is_some();
    }
    token.shape.is_number()
        || NOTE_PLACE.after(onwards).map(skip_marks).is_some_and(is_numeral)
        || may_be_roman
            && text[..token.start as usize].ends_with(", ")
            && token.shape != Shape::Initial
            && is_numeral(onwards)
}

/// A place as printed, in ASCII digits and without the word for pages.
fn locator(mut place: &str) -> Option<String> {
    while let Some(rest) = NUMBER_PAGE.after(place).or_else(|| NUMBER_PAGE_LETTER.after(place)) {
        place = rest.trim_start_matches(['.', ' ']);
    }
    let mut place = place.trim_end_matches(['.', ' ']);
    if !place.contains(['(', '（', '[', '［']) {
        place = place.trim_end_matches([')', '）', ']', '］']);
    }
    let place = NOTE_PLACE_UNIT.before(place).unwrap_or(place).trim_end();
    let place: String = place.chars().map(|c| if is_range_mark(c) && c != 'ー' { '-' } else { narrow(c) }).collect();
    (!place.is_empty()).then(|| if place.is_ascii() { place } else { with_digits(&place, false) })
}
