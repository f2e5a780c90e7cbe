//! Year, volume, issue, pages, edition and identifiers.

use crate::link::claims::Claims;
use crate::link::conflicts::is_whole;
use crate::link::fold::{Class, Folded, Gap};
use crate::link::keys::identifier_digits;
use crate::link::query::Role;
use crate::link::signals::{Signal, Signals};
use crate::link::values::{is_misread_number, is_spoilt};
use crate::record::{Kind, Record};

pub fn compare(
    claims: &mut Claims<'_>,
    field: &mut Folded,
    printed: Option<&Record<'_>>,
    record: &Record<'_>,
    signals: &mut Signals,
) {
    let year = record.issued.map(|date| u32::from(date.year));
    let printed_year = printed.and_then(|printed| printed.issued).map(|date| u32::from(date.year));
    let has_year = year.is_some_and(|year| {
        let digits = [1000, 100, 10, 1].map(|unit| b'0' + (year / unit % 10) as u8);
        claims.claim_number(&digits, Role::Year).is_some() || printed_year == Some(year)
    });
    let (first_page, last_page) = record.page_range();
    // The parsed value counts too: it may have been printed in kanji or Roman numerals.
    let mut find = |claims: &mut Claims<'_>, value: &str, parsed: Option<&str>, role| {
        let found = digits(field.set(value)).and_then(|digits| claims.claim_number(digits, role));
        (!value.is_empty()).then(|| (found.is_some() || parsed == Some(value), found))
    };
    let page = find(claims, first_page, printed.map(|printed| printed.page_range().0), Role::Pages);
    let volume = find(claims, &record.volume, printed.map(|printed| &*printed.volume), Role::Volume);
    let issue = find(claims, &record.issue, printed.map(|printed| &*printed.issue), Role::Issue);
    let has_last_page =
        page.and_then(|page| page.1).is_some_and(|at| claim_last_page(claims, at, field.set(last_page)));

    let query = claims.query;
    // Pages in a book are a place in it, and a spreadsheet makes dates of ranges.
    let is_harmless = |role| match (role, printed) {
        (Role::Pages, Some(printed)) => {
            is_whole(printed) && is_whole(record) || is_spoilt(&printed.pages) || is_spoilt(&record.pages)
        }
        (Role::Issue, Some(printed)) => is_spoilt(&printed.issue) || is_spoilt(&record.issue),
        _ => false,
    };
    let has_other = |role| claims.free().any(|(at, _)| query.is_number_for(at, role)) && !is_harmless(role);
    for (found, role, same, other) in [
        (page, Role::Pages, Signal::FirstPage, Signal::OtherPages),
        (volume, Role::Volume, Signal::Volume, Signal::OtherVolume),
        (issue, Role::Issue, Signal::Issue, Signal::OtherIssue),
    ] {
        let Some((agrees, at)) = found else { continue };
        // A small number found under another label is as likely to be chance.
        let is_doubtful = at.is_some_and(|at| query.roles[at] != role && query.text.words[at].number < 20);
        let conflicts = has_other(role) && (!agrees || is_doubtful);
        signals[same] = if !agrees || conflicts {
            0.0
        } else if is_doubtful {
            0.5
        } else {
            1.0
        };
        signals.flag(other, conflicts);
    }
    signals.flag(
        Signal::UnlistedPlace,
        page.is_none() && volume.is_none() && (has_other(Role::Volume) || has_other(Role::Pages)),
    );
    signals.flag(Signal::LastPage, has_last_page);
    signals.flag(Signal::Year, has_year);
    if let Some(year) = year.filter(|_| !has_year) {
        let years =
            claims.free().filter(|&(at, word)| word.is_year() && !matches!(query.roles[at], Role::Pages | Role::Title));
        let distance = years
            .map(|(_, word)| word.number)
            .chain(printed_year)
            .filter(|&other| other.abs_diff(year) < 10 || !is_misread_number(other, year))
            .map(|other| other.abs_diff(year))
            .min();
        signals.flag(Signal::NextYear, distance == Some(1));
        signals.flag(Signal::OtherYear, distance > Some(1));
    }
    if let Some(printed) = printed {
        compare_editions(field, printed, record, signals);
        compare_identifiers(printed, record, signals);
    }
}

/// The first run of digits, or else the first word, such as `xv`.
fn digits(value: &Folded) -> Option<&[u8]> {
    value.words.iter().find(|word| word.class == Class::Digits).or(value.words.first()).map(|word| value.spelling(word))
}

/// Claims the number after the first page if it is the last page, in full or shortened as in `1051-66`.
fn claim_last_page(claims: &mut Claims<'_>, first: usize, last_page: &Folded) -> bool {
    let text = &claims.query.text;
    let next = text.words.iter().skip(first + 1).take(2).find(|word| word.class == Class::Digits);
    let (Some(next), Some(last)) = (next, digits(last_page)) else { return false };
    let printed = text.spelling(next);
    let agrees = last == printed || next.gap == Gap::Dash && (last.ends_with(printed) || printed.ends_with(last));
    if agrees {
        claims.claim(next.range());
    }
    agrees
}

fn compare_editions(field: &mut Folded, printed: &Record<'_>, record: &Record<'_>, signals: &mut Signals) {
    let has_other_year = signals[Signal::OtherYear] + signals[Signal::NextYear] > 0.0;
    let differs = match [printed, record].map(|one| field.set(&one.edition).first_number()) {
        [Some(printed), Some(listed)] => printed != listed,
        [Some(printed), None] if printed > 1 => signals[Signal::Year] == 0.0 && record.issued.is_some(),
        // A book of another year is another edition, though a year either way may be its copyright date.
        [None, Some(_)] => has_other_year,
        [None, None] if printed.edition.is_empty() != record.edition.is_empty() && is_whole(record) => has_other_year,
        _ => record.kind == Kind::Book && signals[Signal::OtherYear] > 0.0,
    };
    signals.flag(Signal::OtherEdition, differs);
}

fn compare_identifiers(printed: &Record<'_>, record: &Record<'_>, signals: &mut Signals) {
    let both = |(a, b): &(&str, &str)| !a.is_empty() && !b.is_empty();
    let same = |(a, b): (&str, &str)| identifier_digits(a).eq(identifier_digits(b));
    let numbers = [(&*printed.pmid, &*record.pmid), (&printed.arxiv, &record.arxiv)];
    // Chapters share their book's ISBN, and one book has several.
    let isbn = (record.kind == Kind::Book).then_some((&*printed.isbn, &*record.isbn));
    signals.flag(Signal::Identifier, numbers.into_iter().chain(isbn).filter(both).any(same));
}
