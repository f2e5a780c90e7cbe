//! The date of access, which is known by its cue words.

use core::ops::Range;

use super::{Record, dates};
use crate::language::{
    ACCESS_DAY_FIRST, ACCESS_EITHER_SIDE, ACCESS_FILLER, ACCESS_MONTH_FIRST, DATE_ERA, DATE_FIRST_YEAR,
    DATE_MONTH_UNIT, DATE_YEAR_UNIT,
};
use crate::text::letters::{is_letter, is_unspaced, narrow};
use crate::text::numerals::is_kanji_numeral;
use crate::text::slices::skip_marks;

/// A date of access in a text.
pub struct Accessed {
    /// Where its cue word starts.
    pub cue: usize,
    /// The date with its cue and their fillers.
    pub range: Range<usize>,
    pub reading: dates::Reading,
}

/// Each cue in `text` that has a date.
pub fn dates(text: &str) -> impl Iterator<Item = Accessed> {
    let mut is_in_word = false;
    text.char_indices().filter_map(move |(cue, c)| {
        let is_letter = is_letter(c);
        let starts_word = is_letter && (!is_in_word || is_unspaced(c));
        is_in_word = is_letter && !is_unspaced(c);
        let (range, reading) = starts_word.then(|| dated_cue(text, cue)).flatten()?;
        let lead = ACCESS_FILLER.before(text[..range.start].trim_end()).map_or(range.start, str::len);
        Some(Accessed { cue, range: lead..range.end, reading })
    })
}

/// Takes the date of access from a note, if that is all that the note says.
pub fn fill(record: &mut Record<'_>, note: &str) -> bool {
    let Some(found) = dates(note).next().filter(|found| found.range == (0..note.len())) else { return false };
    record.accessed = Some(found.reading.date);
    // The printed order of day and month is kept for a person to judge.
    !found.reading.ambiguous
}

/// The cue at `at` with its date.
fn dated_cue(text: &str, at: usize) -> Option<(Range<usize>, dates::Reading)> {
    let from = &text[at..];
    let month_first = ACCESS_MONTH_FIRST.after(from);
    let mut rest = month_first.or_else(|| ACCESS_DAY_FIRST.after(from)).or_else(|| ACCESS_EITHER_SIDE.after(from))?;
    let cue_end = text.len() - rest.len();
    for _ in 0..2 {
        rest = ACCESS_FILLER.after(skip_marks(rest)).unwrap_or(rest);
    }
    let before = from.starts_with(is_unspaced).then(|| date_before(text, at)).flatten();
    let adjoins = |(start, reading): &(usize, dates::Reading)| {
        reading.date.month > 0 && !text[start + reading.length..at].contains(['(', '（', ')', '）', '，', ',', '、'])
    };
    match (before, dates::read(rest, month_first.is_none())) {
        (Some(found), following) if following.is_none() || adjoins(&found) => Some((found.0..cue_end, found.1)),
        (_, following) => following.map(|reading| (at..text.len() - rest.len() + reading.length, reading)),
    }
}

/// The date that ends just before `at`, as in `2022年8月1日閲覧`.
fn date_before(text: &str, at: usize) -> Option<(usize, dates::Reading)> {
    let in_date = |c: char| {
        matches!(narrow(c), '0'..='9' | '.' | '/' | '-' | ' ' | ',')
            || is_kanji_numeral(c)
            || [&DATE_YEAR_UNIT, &DATE_MONTH_UNIT, &DATE_FIRST_YEAR, &DATE_ERA, &ACCESS_FILLER]
                .iter()
                .any(|words| !c.is_ascii() && words.iter().any(|word| word.contains(c)))
    };
    let mut run = text[..at].char_indices().rev().take(32).take_while(|&(_, c)| in_date(c));
    run.find_map(|(start, _)| {
        let date = &text[start..at];
        dates::leading_year(date).and_then(|_| Some((start, dates::read(date, false)?)))
    })
}
