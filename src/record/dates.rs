//! Reading years and dates in a text.

use smallvec::SmallVec;

use super::Date;
use crate::language::{DATE_DAY_UNIT, DATE_ERA, DATE_FILLER, DATE_FIRST_YEAR, DATE_MONTH_UNIT, DATE_YEAR_UNIT, months};
use crate::text::letters::is_unspaced;
use crate::text::numerals::{POSSIBLE_YEARS, leading_number, lookalike, roman};
use crate::text::slices::split_run;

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
pub fn year_of_era(base: u16, text: &str) -> Option<(u16, &str)> {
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

/// Reads `17.03.19`, with its day first, as a date of this century.
pub fn read_short(text: &str) -> Option<Reading> {
    let mut parts = text.split('.').map(|part| part.trim().parse::<u8>().ok().filter(|&number| number < 100));
    let [day, month, year] = [parts.next()??, parts.next()??, parts.next()??];
    let date = valid(Date { year: 2000 + u16::from(year), month, day, season: 0 });
    (date.day > 0 && year < 50).then_some(Reading { date, length: text.len(), ambiguous: false })
}

/// The date without the parts that no calendar has.
pub fn valid(mut date: Date) -> Date {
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

pub fn roman_month(word: &str) -> Option<u8> {
    roman(word).filter(|&month| month <= 12).map(|month| month as u8)
}
