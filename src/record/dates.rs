//! Reading dates, and the date of publication from its fields.

use smallvec::SmallVec;

use super::fields::Fields;
use super::tidy::{tidy, trim};
use super::{Date, Record};
use crate::Label;
use crate::language::{
    DATE_DAY_UNIT, DATE_ERA, DATE_FILLER, DATE_FIRST_YEAR, DATE_MONTH_UNIT, DATE_ORIGINAL, DATE_YEAR_UNIT, months,
};
use crate::text::letters::{is_range_mark, is_unspaced};
use crate::text::numerals::{POSSIBLE_YEARS, is_kanji_numeral, leading_number, lookalike, roman};
use crate::text::slices::{drop_marks, skip_marks, split_run};

/// The year that starts `text`, and the text after it.
pub fn leading_year(text: &str) -> Option<(u16, &str)> {
    let is_year = |&(year, _): &(u32, &str)| POSSIBLE_YEARS.contains(&year);
    let misread = || {
        let (head, rest) = text.split_at_checked(4)?;
        let year = head.chars().try_fold(0, |year, c| Some(year * 10 + lookalike(c)?.to_digit(10)?))?;
        (head.contains(|c: char| c.is_ascii_digit()) && !rest.starts_with(|c: char| c.is_ascii_digit()))
            .then_some((year, rest))
    };
    let plain = leading_number(text).filter(is_year).or_else(|| misread().filter(is_year));
    plain.map(|(year, rest)| (year as u16, rest)).or_else(|| era_year(text))
}

fn era_year(text: &str) -> Option<(u16, &str)> {
    let (base, rest) = DATE_ERA.prefix(text)?;
    year_of_era(base, rest.trim_start_matches([' ', '.']))
}

/// The year that starts `text`, in the era that follows the year `base`.
fn year_of_era(base: u16, text: &str) -> Option<(u16, &str)> {
    let (year, rest) = DATE_FIRST_YEAR.after(text).map(|rest| (1, rest)).or_else(|| leading_number(text))?;
    (1..200).contains(&year).then(|| (base + year as u16, rest))
}

/// A date that [`read`] found.
pub struct Reading {
    pub date: Date,
    /// The length of its text.
    pub length: usize,
    /// Whether day and month could be either way round, as in `03/04/2020`, and were left out.
    pub ambiguous: bool,
}

/// Reads the date that starts `text`, in any order of its parts. `day_first` settles `03/04/2020`.
pub fn read(text: &str, day_first: bool) -> Option<Reading> {
    let mut date = Date::default();
    let mut loose = SmallVec::<[u8; 2]>::new();
    let (mut rest, mut length, mut year_first) = (text, 0, false);
    while date.year == 0 || loose.len() + usize::from(date.month > 0) + usize::from(date.day > 0) < 2 {
        let (marks, token) = split_run(rest, |c| !c.is_alphanumeric());
        if length > 0 && marks.contains(['(', ')', '[', ']', '（', '）', ';', ':']) {
            break;
        }
        if let Some((year, tail)) = leading_year(token).filter(|_| date.year == 0) {
            year_first = loose.is_empty();
            date.year = year;
            rest = DATE_YEAR_UNIT.after(tail.trim_start()).unwrap_or(tail);
        } else if let Some((number, tail)) = leading_number(token) {
            if !(1..=31).contains(&number) || loose.len() == 2 {
                break;
            }
            rest = tail;
            if let Some(tail) = DATE_MONTH_UNIT.after(tail.trim_start()) {
                (date.month, rest) = (number as u8, tail);
            } else if let Some(tail) = DATE_DAY_UNIT.after(tail.trim_start()) {
                (date.day, rest) = (number as u8, tail);
            } else {
                loose.push(number as u8);
            }
        } else {
            let (word, tail) = split_run(token, |c| c.is_alphabetic() && !is_unspaced(c));
            rest = tail;
            if DATE_FILLER.has(word) {
                continue;
            }
            match months::month(word).or_else(|| roman_month(word).filter(|_| !loose.is_empty())) {
                Some(month) if date.month == 0 => date.month = month,
                _ => break,
            }
        }
        length = text.len() - rest.len();
    }
    let mut ambiguous = false;
    match loose[..] {
        [day, ..] if date.month > 0 => date.day = day,
        [month] => date.month = month,
        [a, b] if year_first || b > 12 => (date.month, date.day) = (a, b),
        [a, b] if a > 12 || a == b || day_first || text[..length].contains('.') => (date.month, date.day) = (b, a),
        [_, _] => ambiguous = true,
        _ => {}
    }
    (date.year > 0).then(|| Reading { date: valid(date), length, ambiguous })
}

/// The date without the parts that no calendar has.
fn valid(mut date: Date) -> Date {
    let leap = date.year.is_multiple_of(4) && (!date.year.is_multiple_of(100) || date.year.is_multiple_of(400));
    let days = match date.month {
        2 => 28 + u8::from(leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    date.month = if days == 0 { 0 } else { date.month };
    date.day = if date.day > days { 0 } else { date.day };
    date.season = if date.month > 0 { 0 } else { date.season };
    date
}

/// The two ends of the date of publication, as its fields fill them in.
#[derive(Default)]
struct Issued {
    start: Date,
    end: Date,
}

/// Sets the record's date of publication. A field that cannot be read becomes a note.
pub fn fill<'a>(record: &mut Record<'a>, fields: &Fields<'a>) {
    let mut issued = Issued::default();
    let has_year = fields.has(Label::Year);
    for (index, field) in fields.list.iter().enumerate() {
        let was_read = match field.label {
            Label::Year => issued.add_year(record, fields, index),
            Label::Month | Label::Day => has_year && issued.add_parts(&tidy(fields.value(index)), field.label),
            _ => true,
        };
        if !was_read {
            record.note(tidy(trim(fields.value(index))));
        }
    }
    let Issued { start, end } = issued;
    if start.year > 0 {
        record.issued = Some(valid(start));
        if end != Date::default() {
            let month = if end.month == 0 && end.day > 0 { start.month } else { end.month };
            let end = valid(Date { year: end.year.max(start.year), month, ..end });
            record.issued_end = Some(end).filter(|&end| end > valid(start));
        }
    }
}

impl Issued {
    fn add_year(&mut self, record: &mut Record<'_>, fields: &Fields<'_>, index: usize) -> bool {
        let mut value = tidy(fields.value(index));
        if value.len() > 4 && value.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit()) {
            value = value.replace(' ', "").into();
        }
        let value = skip_marks(&value);
        let gap = fields.gap_before(index).trim_end();
        let Some((year, rest)) = leading_year(value).or_else(|| year_after_era(gap, value)) else {
            return self.start.year == 0 && self.add_whole_date(value);
        };
        if self.start.year > 0 {
            return self.add_second_year(record, year, gap, fields.gap_after(index));
        }
        self.start.year = year;
        // The letter may lie just outside the span.
        let rest = if rest.is_empty() { split_run(fields.gap_after(index), char::is_alphabetic).0 } else { rest };
        let (marks, tail) = split_run(DATE_YEAR_UNIT.after(rest).unwrap_or(rest), |c| !c.is_alphanumeric());
        let mut letters = tail.chars();
        match (letters.next(), letters.next()) {
            (None, _) => {}
            (Some(letter @ 'a'..='z'), next) if !next.is_some_and(char::is_alphabetic) => {
                record.year_suffix = Some(letter);
            }
            _ => match second_year(year, marks, tail) {
                Some((other, closing)) => return self.add_second_year(record, other, marks, closing),
                None => self.start = read(value, false).map_or(self.start, |reading| reading.date),
            },
        }
        true
    }

    /// Reads a year field that starts with something else: `4 March 2011`, `Sept-Oct 1993`, `Spring 1995`, `MDCIX`.
    fn add_whole_date(&mut self, value: &str) -> bool {
        if let Some(reading) = read(value, false) {
            self.start = reading.date;
        } else if let Some((at, year)) = value.char_indices().find_map(|(at, c)| {
            let starts_number = c.is_ascii_digit() && !value[..at].ends_with(|c: char| c.is_ascii_digit());
            Some((at, leading_year(&value[at..]).filter(|_| starts_number)?.0))
        }) {
            self.start.year = year;
            self.add_parts(&value[..at], Label::Day);
        } else if let Some(year) = roman(drop_marks(value)).filter(|&year| POSSIBLE_YEARS.contains(&year.into())) {
            self.start.year = year;
        }
        self.start.year > 0
    }

    /// Places another year by the marks around it: `1996–1997`, `1867/1976`, `1867→1976`, `[1867] 1976`, `1976 [1867]`.
    fn add_second_year(&mut self, record: &mut Record<'_>, year: u16, gap: &str, closing: &str) -> bool {
        let first = self.start.year;
        let gap = gap.trim();
        if year == first {
            return true;
        }
        if year > first && (gap.starts_with(is_range_mark) || (gap == "/" && year == first + 1) || self.end.month > 0) {
            self.end.year = year;
        } else if year > first && (matches!(gap, "/" | "=" | "→") || gap.starts_with([']', '］'])) {
            record.original_date = Some(Date { year: first, ..Date::default() });
            self.start.year = year;
        } else if year < first && (first - year > 2 || closing.starts_with(']')) && record.original_date.is_none() {
            record.original_date = Some(Date { year, ..Date::default() });
        } else {
            return false;
        }
        true
    }

    /// Reads a month or day field, which may be a range or hold both.
    fn add_parts(&mut self, value: &str, mut label: Label) -> bool {
        let mut was_read = false;
        let mut put = |start: &mut u8, end: &mut u8, number: u8| {
            *(if *start == 0 { start } else { end }) = number;
            was_read = true;
        };
        let names_month = || value.split(|c: char| !c.is_alphabetic()).any(|word| months::month(word).is_some());
        let mut rest = skip_marks(value);
        while !rest.is_empty() {
            if let Some((number, tail)) = leading_number(rest) {
                if label == Label::Month && number <= 12 && !DATE_DAY_UNIT.starts(tail) && !names_month() {
                    put(&mut self.start.month, &mut self.end.month, number as u8);
                    label = if DATE_MONTH_UNIT.after(tail).unwrap_or(tail).starts_with(is_range_mark) {
                        label
                    } else {
                        Label::Day
                    };
                } else if number <= 31 {
                    put(&mut self.start.day, &mut self.end.day, number as u8);
                }
                rest = tail;
            } else {
                let first = rest.chars().next().map_or(0, char::len_utf8);
                let (word, _) = split_run(rest, |c| c.is_alphabetic() && !is_unspaced(c) && !is_kanji_numeral(c));
                let (word, tail) = rest.split_at(word.len().max(first));
                if let Some(month) = months::month(word).or_else(|| roman_month(word)) {
                    put(&mut self.start.month, &mut self.end.month, month);
                } else if let Some(season) = months::season(word) {
                    put(&mut self.start.season, &mut self.end.season, season);
                }
                rest = tail;
            }
            rest = skip_marks(rest);
        }
        was_read
    }
}

/// The date in a note that says no more than `Original work published 1923`.
pub fn first_publication(note: &str) -> Option<Date> {
    let (year, rest) = leading_year(skip_marks(DATE_ORIGINAL.after(skip_marks(note))?))?;
    skip_marks(DATE_YEAR_UNIT.after(rest).unwrap_or(rest)).is_empty().then(|| Date { year, ..Date::default() })
}

/// The year of a span that left out its era.
fn year_after_era<'a>(gap: &str, value: &'a str) -> Option<(u16, &'a str)> {
    let &(_, base) = DATE_ERA.all.iter().find(|(era, _)| !era.is_ascii() && gap.ends_with(era))?;
    year_of_era(base, value)
}

/// A year after `first`, in full or cut short as in `1996/97`.
fn second_year<'a>(first: u16, marks: &str, text: &'a str) -> Option<(u16, &'a str)> {
    leading_year(text).or_else(|| {
        let (short, rest) = leading_number(text)?;
        let year = u32::from(first) / 100 * 100 + short % 100;
        let year = if short == 0 { year + 100 } else { year } as u16;
        // `2003-04` is more often a month than a range.
        let is_range =
            year > first && short < 100 && (short > 12 || marks == "–" || (marks == "/" && year == first + 1));
        (is_range && skip_marks(rest).is_empty() && !marks.is_empty()).then_some((year, rest))
    })
}

fn roman_month(word: &str) -> Option<u8> {
    roman(word).filter(|&month| month <= 12).map(|month| month as u8)
}
