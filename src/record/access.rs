//! The date of access, and the cue words by which it is known.

use core::ops::Range;

use super::fields::Fields;
use super::tidy::{tidy, trim};
use super::{Record, dates};
use crate::language::{
    ACCESS_DAY_FIRST, ACCESS_EITHER_SIDE, ACCESS_FILLER, ACCESS_MONTH_FIRST, DATE_ERA, DATE_FIRST_YEAR,
    DATE_MONTH_UNIT, DATE_YEAR_UNIT, Sieve,
};
use crate::text::letters::{is_hangul, is_letter, is_unspaced, narrow};
use crate::text::numerals::is_kanji_numeral;
use crate::text::slices::{drop_marks, skip_marks};

/// A date of access in a text.
pub struct Accessed {
    /// Where its cue word starts.
    pub cue: usize,
    /// The date with its cue and their fillers.
    pub range: Range<usize>,
    /// The date alone.
    pub date: Range<usize>,
    pub has_day: bool,
}

/// Each cue in `text` that has a date.
pub fn dates(text: &str) -> impl Iterator<Item = Accessed> {
    static CUES: Sieve = Sieve::new(&[&ACCESS_MONTH_FIRST, &ACCESS_DAY_FIRST, &ACCESS_EITHER_SIDE]);
    CUES.starts(text).filter_map(move |from| {
        let cue = text.len() - from.len();
        let starts_word = from.starts_with(is_unspaced)
            || !text[..cue].ends_with(|c| is_letter(c) && !is_unspaced(c) && !is_hangul(c));
        let (range, start, reading) = starts_word.then(|| dated_cue(text, cue)).flatten()?;
        let lead = ACCESS_FILLER.before(text[..range.start].trim_end()).map_or(range.start, str::len);
        Some(Accessed {
            cue,
            range: lead..range.end,
            date: start..start + reading.length,
            has_day: reading.date.day > 0,
        })
    })
}

/// Sets the date of access from its field.
pub fn fill<'a>(record: &mut Record<'a>, fields: &Fields<'a>, index: usize) {
    let (value, gap) = (fields.value(index), drop_marks(fields.gap_before(index)));
    let cue = (0..2).fold(gap, |cue, _| ACCESS_FILLER.before(cue).map_or(cue, drop_marks));
    let day_first = ACCESS_DAY_FIRST.before(cue).is_some() || ACCESS_EITHER_SIDE.before(cue).is_some();
    let reading = dates::read(value, day_first)
        .or_else(|| dates::read_short(value).filter(|_| ACCESS_DAY_FIRST.before(cue).is_some()))
        .filter(|_| record.accessed.is_none());
    record.accessed = record.accessed.or(reading.as_ref().map(|reading| reading.date));
    // The printed order of day and month is kept for a person to judge.
    if reading.is_none_or(|reading| reading.ambiguous) {
        let start = ACCESS_MONTH_FIRST.before(cue).map_or(fields.list[index].start, |rest| fields.range_of(rest).end);
        record.note(tidy(trim(fields.slice(start..fields.list[index].end))));
    }
}

/// The cue at `at` with its date, where the date starts, and what it says.
fn dated_cue(text: &str, at: usize) -> Option<(Range<usize>, usize, dates::Reading)> {
    let from = &text[at..];
    let month_first = ACCESS_MONTH_FIRST.after(from);
    let mut rest = month_first.or_else(|| ACCESS_DAY_FIRST.after(from)).or_else(|| ACCESS_EITHER_SIDE.after(from))?;
    let cue_end = text.len() - rest.len();
    for _ in 0..2 {
        rest = ACCESS_FILLER.after(skip_marks(rest)).unwrap_or(rest);
    }
    rest = skip_marks(rest);
    let before = from.starts_with(|c| is_unspaced(c) || is_hangul(c)).then(|| date_before(text, at)).flatten();
    let adjoins = |(start, reading): &(usize, dates::Reading)| {
        reading.date.month > 0 && !text[start + reading.length..at].contains(['(', '（', ')', '）', '，', ',', '、'])
    };
    match (before, dates::read(rest, month_first.is_none())) {
        (Some(found), following) if following.is_none() || adjoins(&found) => {
            Some((found.0..cue_end, found.0, found.1))
        }
        (_, following) => {
            let start = text.len() - rest.len();
            following.map(|reading| (at..start + reading.length, start, reading))
        }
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
