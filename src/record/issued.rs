//! The date of publication, from its fields.

use core::ops::Range;

use super::dates::{leading_year, read, roman_month, valid, year_of_era};
use super::fields::Fields;
use super::tidy::{tidy, trim};
use super::{Date, Kind, Record};
use crate::Label;
use crate::language::{DATE_DAY_UNIT, DATE_ERA, DATE_MONTH_UNIT, DATE_ORIGINAL, DATE_SAME_ERA, DATE_YEAR_UNIT, months};
use crate::text::letters::{is_dash, is_range_mark, is_unspaced, narrow};
use crate::text::numerals::{LIKELY_YEARS, POSSIBLE_YEARS, is_kanji_numeral, leading_number, roman};
use crate::text::slices::{drop_marks, skip_marks, split_run};

/// The two ends of the date of publication, as its fields fill them in.
#[derive(Default)]
struct Issued {
    start: Date,
    end: Date,
}

pub fn is_date(label: Label) -> bool {
    matches!(label, Label::Year | Label::Month | Label::Day)
}

/// The fields of each printed date. No value is put together from two of these that have different years.
pub fn printed<'f>(fields: &'f Fields<'_>) -> impl Iterator<Item = Range<usize>> + 'f {
    let mut past = 0;
    core::iter::from_fn(move || {
        let first = past + fields.list[past..].iter().position(|field| is_date(field.label))?;
        let (mut part, mut has_year) = (first, fields.list[first].label == Label::Year);
        past = first + 1;
        while let Some(label) = fields.label(past).filter(|&label| is_date(label)) {
            let gap = fields.gap_before(past);
            // `2018. 10 June 2022`
            let leads_to_year = || {
                let mut labels = fields.list[past..].iter().take(4).map(|field| field.label);
                labels.by_ref().take_while(|&label| is_date(label)).any(|label| label == Label::Year)
                    && !matches!(labels.next(), Some(Label::Month | Label::Day))
            };
            if gap.contains(|c| matches!(narrow(c), '(' | ')' | '[' | ']' | ';')) {
                break;
            } else if gap.contains(is_range_mark)
                && (gap.len() > 1 || fields.list[part..past].iter().any(|field| field.label == label))
            {
                (part, has_year) = (past, false);
            } else if has_year && (label == Label::Year || past == first + 1 && gap.contains(' ') && leads_to_year()) {
                break;
            }
            has_year |= label == Label::Year;
            past += 1;
        }
        Some(first..past)
    })
}

/// The year that a field gives, and the text after it.
fn year_in<'v>(fields: &Fields<'_>, index: usize, value: &'v str) -> Option<(u16, &'v str)> {
    let head = || fields.slice(0..fields.list[index].start);
    leading_year(value).or_else(|| year_after_era(head().trim_end(), value))
}

/// The printed date that belongs to a meeting whose proceedings came out in a later year.
fn of_meeting(fields: &Fields<'_>) -> Option<usize> {
    let mut years = (1..fields.list.len()).filter(|&index| fields.list[index].label == Label::Year);
    let (first, last) = (years.next()?, years.next_back()?);
    let year = |index| leading_year(fields.value(index)).map(|(year, _)| year);
    let is_later = matches!(year(last)?.checked_sub(year(first)?)?, 1..=3);
    let is_imprint = matches!(fields.list[last - 1].label, Label::Publisher | Label::Location);
    (is_later && is_imprint && fields.position(Label::Conference)? < first).then_some(first)
}

/// Sets the record's date of publication. A date that cannot be read, or is another, becomes a note.
pub fn fill<'a>(record: &mut Record<'a>, fields: &Fields<'a>) {
    let (mut issued, meeting) = (Issued::default(), of_meeting(fields));
    let has_year = fields.has(Label::Year);
    for date in printed(fields) {
        let year = date.clone().find(|&index| fields.list[index].label == Label::Year);
        if !has_year && issued.start.year == 0 {
            issued.start.year = same_year(fields.slice(0..fields.list[date.start].start)).unwrap_or(0);
        }
        let is_other_year = |index| {
            let value = skip_marks(fields.value(index));
            issued.start.year > 0 && year_in(fields, index, value).is_none_or(|(year, _)| year != issued.start.year)
        };
        let is_other = year.is_some_and(is_other_year);
        let takes_parts = !is_other && issued.start.day == 0 && (has_year || issued.start.year > 0);
        let mut parts = Issued::default();
        let mut was_read = year.is_none() || year != meeting;
        for index in date.clone().filter(|_| year.is_none() || year != meeting) {
            was_read &= match fields.list[index].label {
                Label::Year => issued.add_year(record, fields, index, parts.end.month > 0),
                label => {
                    takes_parts && parts.add_parts(&tidy(fields.value(index)), label) || year.is_some() && !is_other
                }
            };
        }
        was_read &= !takes_parts || issued.take(parts);
        if !was_read {
            record.note(tidy(trim(fields.slice(fields.list[date.start].start..fields.list[date.end - 1].end))));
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

/// Gives an undated act the year that ends its name, and a standard that of its number: `ISO 19901-7:2013`.
pub fn fill_from_name(record: &mut Record<'_>) {
    let year = |(_, last): (&str, &str)| last.parse::<u16>().ok().filter(|&year| LIKELY_YEARS.contains(&year.into()));
    let year = match record.kind {
        _ if record.issued.is_some() => return,
        // Brackets may stand within the name, or after it: `Ports (Dues) Act 1987 (NSW)`.
        Kind::Legislation => record.title.split(" (").find_map(|part| year(part.rsplit_once(' ')?)),
        Kind::Standard => record.number.rsplit_once(|c| c == ':' || is_dash(c)).and_then(year),
        _ => return,
    };
    record.issued = year.map(|year| Date { year, ..Date::default() });
}

impl Issued {
    /// Takes the month and day of one printed date, unless another has given a different month.
    fn take(&mut self, Self { start, end }: Self) -> bool {
        let agrees = self.start.month == 0 || start.month == 0 || start.month == self.start.month;
        if agrees && start != Date::default() {
            let month = start.month.max(self.start.month);
            self.start = Date { year: self.start.year, month, ..start };
            self.end = Date { year: self.end.year, ..end };
        }
        agrees
    }

    /// `ends_range` says that a month has come before as the end of a range.
    fn add_year(&mut self, record: &mut Record<'_>, fields: &Fields<'_>, index: usize, ends_range: bool) -> bool {
        let mut value = tidy(fields.value(index));
        if value.len() > 4 && value.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit()) {
            value = value.replace(' ', "").into();
        }
        let value = skip_marks(&value);
        let gap = fields.gap_before(index).trim_end();
        let Some((year, rest)) = year_in(fields, index, value) else {
            return self.start.year == 0 && self.add_whole_date(value);
        };
        if self.start.year > 0 && ends_range && year > self.start.year {
            self.end.year = year;
            return true;
        } else if self.start.year > 0 {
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
        if year > first && (gap.starts_with(is_range_mark) || (gap == "/" && year == first + 1)) {
            self.end.year = year;
        } else if year > first && (matches!(gap, "/" | "=" | "→") || gap.starts_with([']', '］'])) {
            record.original_date = Some(valid(self.start));
            self.start = Date { year, ..Date::default() };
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

/// The year of a span that left out its era, which ends `head` or is the same as the last there: `同39年`.
fn year_after_era<'a>(head: &str, value: &'a str) -> Option<(u16, &'a str)> {
    let own = DATE_SAME_ERA.after(value);
    if own.is_some() || DATE_SAME_ERA.ends(head) {
        return year_of_era(last_era(head)?.0, own.unwrap_or(value));
    }
    let head = head.trim_end_matches('.');
    let eras = DATE_ERA.all.iter().filter(|(era, _)| !era.is_ascii() && head.ends_with(era));
    year_of_era(eras.max_by_key(|(era, _)| era.len())?.1, value)
}

/// The base and the year of the last year of an era in `text`.
fn last_era(text: &str) -> Option<(u16, u16)> {
    text.char_indices().rev().take(64).filter(|(_, c)| !c.is_ascii()).find_map(|(at, _)| {
        let (base, rest) = DATE_ERA.prefix(&text[at..])?;
        Some((base, year_of_era(base, rest)?.0))
    })
}

/// The year that `同年` at the end of `head` stands for.
fn same_year(head: &str) -> Option<u16> {
    last_era(DATE_SAME_ERA.before(DATE_YEAR_UNIT.before(head)?)?).map(|(_, year)| year)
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
