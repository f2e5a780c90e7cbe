//! Whether two years, pages, numbers or identifiers are the same, but for the differences that do no harm.

use crate::language::{LINK_SUPPLEMENT, months};
use crate::record::{Kind, Record, range_ends};
use crate::text::numerals::{POSSIBLE_YEARS, is_roman};

use super::keys::identifier_digits;

/// Whether a field is the same in two records, but for harmless differences; `None` where that cannot be told.
pub type Same = Option<bool>;

fn runs(value: &str) -> impl Iterator<Item = &str> {
    value.split(|one: char| !one.is_ascii_digit()).filter(|run| !run.is_empty()).take(16)
}

/// Numbers of patents and the like, by their digits. One may have more around them: `US5333622A1`.
pub fn numbers(a: &str, b: &str) -> Same {
    let [x, y] = [a, b].map(|one| runs(one).collect::<String>());
    let is_within = |short: &str, long: &str| {
        let long: Vec<_> = runs(long).collect();
        let spells = |from: usize| {
            (from..long.len())
                .any(|to| long[from..=to].concat().trim_start_matches('0') == short.trim_start_matches('0'))
        };
        short.len() >= 3 && (0..long.len()).any(spells)
    };
    (!x.is_empty() && !y.is_empty()).then(|| x == y || is_within(&x, b) || is_within(&y, a))
}

/// Versions of a program, as far as both go.
pub fn versions(a: &str, b: &str) -> Same {
    runs(a).zip(runs(b)).map(|(a, b)| a == b).min()
}

/// Addresses, without their scheme. One may be cut short.
pub fn addresses(a: &str, b: &str) -> Same {
    fn letters(url: &str) -> impl Iterator<Item = u8> {
        let bare = url.split_once("://").map_or(url, |parts| parts.1).trim_start_matches("www.");
        bare.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).zip(letters(b)).map(|(a, b)| a == b).min()
}

/// Whether a spreadsheet has made a date of a range: `01-Apr`, `01. Apr`, `1/4/2023`, `1月4日`.
pub fn is_spoilt(value: &str) -> bool {
    let is_month = |part: &str| part.chars().count() == 3 && months::month(part).is_some();
    let is_whole_date = |mark: char| {
        let parts = || value.split(' ').next().unwrap_or_default().split(mark);
        let is_year = |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
        parts().count() == 3
            && parts().filter(|part| is_year(part)).count() == 1
            && parts().filter(|part| part.len() <= 2).count() == 2
    };
    let mut words = value.split(|one: char| !one.is_alphabetic());
    runs(value).next().is_some() && (words.any(is_month) || value.contains('月'))
        || ['/', '.', '-'].into_iter().any(is_whole_date)
}

fn is_worded(value: &str) -> bool {
    value.split(|one: char| !one.is_alphabetic()).any(|word| word.len() >= 2 || word == "S") && !is_roman(value)
}

/// Whether a record says that it is in a supplement, where a meeting's abstracts are.
pub fn is_in_supplement(record: &Record<'_>) -> bool {
    let starts = |word: &str, start: &str| word.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    let mut words =
        [&record.volume, &record.issue].into_iter().flat_map(|value| value.split(|one: char| !one.is_alphabetic()));
    words.any(|word| LINK_SUPPLEMENT.iter().any(|start| starts(word, start)))
}

/// Databases file a supplement under its volume, its own number, or the two exchanged.
pub fn is_supplement(a: &Record<'_>, b: &Record<'_>) -> bool {
    [&a.volume, &b.volume].into_iter().any(|volume| is_worded(volume))
        || is_worded(&a.issue) != is_worded(&b.issue) && a.volume == b.volume
        || a.volume == b.issue
        || b.volume == a.issue
}

pub fn years(a: &Record<'_>, b: &Record<'_>, is_dated_alike: bool) -> Same {
    let [x, y] = [a.issued?, b.issued?].map(|date| u32::from(date.year));
    let is_reprint =
        [(a, y), (b, x)].iter().any(|(one, year)| one.original_date.is_some_and(|date| u32::from(date.year) == *year));
    // An article is online before it has a volume and pages.
    let is_early = |one: &Record<'_>| one.volume.is_empty() || one.pages.is_empty();
    // A table may give no type.
    let is_untyped = |one: &Record<'_>| one.kind == Kind::Other && !one.container.is_empty() && is_early(one);
    let are_articles =
        [(a, b), (b, a)].iter().any(|&(x, y)| x.kind == Kind::Article && (y.kind == Kind::Article || is_untyped(y)));
    let is_online_first = x.abs_diff(y) <= 2 && (is_dated_alike || are_articles && is_early(a) != is_early(b));
    // A paper is reported or read in one year and printed in the next. A book or report of the next year is the next one.
    let is_printed_later = x.abs_diff(y) == 1
        && ((a.kind == Kind::Report) != (b.kind == Kind::Report) || numbers(&a.number, &b.number) == Some(true));
    let is_misread = x.abs_diff(y) >= 10 && is_misread_number(x, y) || !POSSIBLE_YEARS.contains(&x.min(y));
    (!is_misread).then_some(x == y || is_reprint || is_online_first || is_printed_later)
}

/// Whether two numbers differ only in one digit, as OCR would misread it: 1932 for 1982.
pub fn is_misread_number(a: u32, b: u32) -> bool {
    const ALIKE: [(u32, u32); 6] = [(3, 8), (5, 8), (6, 8), (0, 6), (0, 8), (1, 7)];
    [1, 10, 100, 1000].into_iter().any(|unit| {
        let (x, y) = (a / unit % 10, b / unit % 10);
        a - x * unit == b - y * unit && ALIKE.contains(&(x.min(y), x.max(y)))
    })
}

/// The numbers of the first and the last page.
pub fn range(record: &Record<'_>) -> Option<(u64, Option<u64>)> {
    fn digits(page: &str) -> Option<&str> {
        page.split(|one: char| !one.is_ascii_digit()).find(|digits| !digits.is_empty())
    }
    let (first, last) = range_ends(record.pages.split([',', ';']).next().filter(|pages| !is_spoilt(pages))?);
    // The section in `3-12-3-15` or `A4-2` is part of the page.
    let whole = || first.split('.').next()?.replace(|one: char| !one.is_ascii_digit(), "").parse().ok();
    let first = whole().or_else(|| digits(first)?.parse().ok())?;
    Some((first, digits(last).and_then(|last| last.parse().ok()).filter(|&last| last > first)))
}

pub fn pages(a: &Record<'_>, b: &Record<'_>) -> Same {
    let (x, y) = (range(a)?, range(b)?);
    let is_one_volume = a.volume == b.volume || a.volume.is_empty() || b.volume.is_empty();
    let compare = |(first, last): (u64, Option<u64>), (other, other_last): (u64, Option<u64>)| match (last, other_last)
    {
        _ if first == other => Some(true),
        // Two works of one volume share a page at most, so one of these numbers is a slip.
        (Some(last), Some(other_last))
            if is_one_volume
                && 2 * last.min(other_last).saturating_sub(first.max(other))
                    > (last - first).max(other_last - other) =>
        {
            Some(true)
        }
        // An article that is online first counts its pages from 1.
        (Some(last), Some(other_last))
            if first == 1 && last > 4 && (last - first).abs_diff(other_last - other) <= 1 =>
        {
            None
        }
        // The range has lost its dash.
        (Some(last), None) if other > last && format!("{first}{last}") == other.to_string() => Some(true),
        // The page that is cited, or an article's number beside its own pages from 1.
        (Some(last), None) if (first..last).contains(&other) && is_one_volume || first == 1 => None,
        _ => Some(false),
    };
    compare(x, y).zip(compare(y, x)).map(|(one, other)| one || other)
}

/// A DOI that was cut short or has a misread letter says nothing. Those of siblings differ in a digit.
pub fn dois(a: &str, b: &str) -> Same {
    if a.is_empty() || b.is_empty() || a.eq_ignore_ascii_case(b) {
        return (!a.is_empty() && !b.is_empty()).then_some(true);
    }
    let [a, b] = [a, b].map(|doi| {
        doi.bytes()
            .filter(u8::is_ascii_alphanumeric)
            .take(256)
            .map(|byte| byte.to_ascii_lowercase())
            .collect::<Vec<_>>()
    });
    let mut unequal = a.iter().zip(&b).filter(|(x, y)| x != y);
    let is_misread = a.len() == b.len()
        && unequal.clone().count() <= 2
        && unequal.clone().all(|(x, y)| x.is_ascii_digit() != y.is_ascii_digit());
    (unequal.next().is_some() && !is_misread).then_some(false)
}

pub fn digits(a: &str, b: &str) -> Same {
    (!a.is_empty() && !b.is_empty()).then(|| identifier_digits(a).eq(identifier_digits(b)))
}
