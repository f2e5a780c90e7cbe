//! Corrects the labels of years, volumes, issues and pages.

use super::slips::is_numeric;
use crate::Label;
use crate::language::{
    DATE_ONLINE_FIRST, NUMBER_ISSUE, NUMBER_ISSUE_UNIT, NUMBER_PAGE, NUMBER_PAGE_UNIT, NUMBER_VOLUME,
    NUMBER_VOLUME_UNIT,
};
use crate::record::dates::leading_year;
use crate::record::fields::Fields;
use crate::text::letters::{is_range_mark, narrow};
use crate::text::slices::{drop_marks, is_number, skip_marks};

pub fn repair(fields: &mut Fields<'_>) {
    split_glued_numbers(fields);
    let mut index = 0;
    while let Some(label) = fields.label(index) {
        if label == Label::Year && DATE_ONLINE_FIRST.before(drop_marks(fields.gap_before(index))).is_some() {
            set_epub_date_aside(fields, index);
        } else if is_numeric(label) {
            relabel_number(fields, index);
        }
        index += 1;
    }
}

/// Makes a note of `Epub 2019 Dec 3`, where the reference has another year.
fn set_epub_date_aside(fields: &mut Fields<'_>, year: usize) {
    if fields.position(Label::Year) != Some(year) {
        while matches!(fields.label(year + 1), Some(Label::Month | Label::Day)) {
            fields.join(year);
        }
        let cue = fields.gap_before(year);
        fields.list[year].start -= cue.len() - DATE_ONLINE_FIRST.before(drop_marks(cue)).unwrap_or(cue).len();
        fields.list[year].label = Label::Note;
    }
}

/// Parts the numbers of a field such as `1994;33(2):211-8` or `23巻4号`.
fn split_glued_numbers(fields: &mut Fields<'_>) {
    let mut index = 0;
    while let Some(&field) = fields.list.get(index) {
        let value = fields.value(index);
        index += 1;
        if !is_numeric(field.label) || is_number(value) {
            continue;
        }
        if field.label == Label::Volume
            && let Some(issue) = issue_after_comma(value)
        {
            fields.claim_part(Label::Issue, issue);
            continue;
        }
        if !value.contains(|c| matches!(narrow(c), ';' | ':' | '(') || is_volume_unit(c)) {
            continue;
        }
        // The closing bracket may lie just outside the span.
        let value = fields.slice(field.start..field.end + usize::from(fields.slice(field.end..field.end + 1) == ")"));
        for (label, part) in glued_parts(value, field.label).into_iter().flatten().flatten() {
            fields.claim_part(label, part);
        }
    }
}

fn is_volume_unit(c: char) -> bool {
    !c.is_ascii() && NUMBER_VOLUME_UNIT.has_initial(c)
}

/// The issue in a volume such as `7, no. 2`, with its cue.
fn issue_after_comma(volume: &str) -> Option<&str> {
    let issue = volume.split_once([',', '，'])?.1.trim_start();
    NUMBER_ISSUE.after(issue).map(|_| issue)
}

/// The year, volume, issue and pages in glued numbers.
fn glued_parts(value: &str, label: Label) -> Option<[Option<(Label, &str)>; 4]> {
    let cut = |text, mark: char| str::split_once(text, |c| narrow(c) == mark);
    let (year, rest) = match cut(value, ';') {
        Some((year, rest)) => (Some(year).filter(|year| leading_year(year).is_some())?, rest),
        None => ("", value),
    };
    let (numbers, pages) = cut(rest, ':').unwrap_or((rest, ""));
    let (volume, issue) = cut(numbers, '(').or_else(|| numbers.split_once(is_volume_unit)).unwrap_or((numbers, ""));
    let issue = cut(issue, ')').map_or(issue, |(issue, _)| issue);
    let has_digit = |part: &str| part.contains(|c: char| c.is_ascii_digit() || c == 'l');
    // `4(86)` is an issue with its running number, and `12:1-12:20` the pages of one article.
    let is_one_value = year.is_empty()
        && match label {
            Label::Issue => pages.is_empty(),
            Label::Pages => {
                !has_digit(issue) && (pages.is_empty() || pages.contains(':')) || volume.contains(is_range_mark)
            }
            Label::Year => pages.is_empty(),
            _ => false,
        };
    let first = if label == Label::Year && year.is_empty() { Label::Year } else { Label::Volume };
    let second = if issue.len() == 4 && leading_year(issue).is_some() && first != Label::Year {
        Label::Year
    } else {
        Label::Issue
    };
    let parts = [(Label::Year, year), (first, volume), (second, issue), (Label::Pages, pages)];

    (!is_one_value && volume.contains(char::is_alphanumeric) && (pages.is_empty() || has_digit(pages)))
        .then(|| parts.map(|(label, part)| Some((label, part.trim())).filter(|_| !part.trim().is_empty())))
}

/// Gives a number the label that its cue word demands.
fn relabel_number(fields: &mut Fields<'_>, index: usize) {
    let label = fields.list[index].label;
    let before = fields.gap_before(index).trim_end_matches([' ', '.', '．']);
    let after = fields.gap_after(index).trim_start();
    let is_count = label == Label::Volume
        && NUMBER_PAGE.after(after).is_some_and(|rest| skip_marks(rest).is_empty())
        && !fields.has(Label::Pages);
    if !is_count && !before.ends_with(|c: char| c.is_ascii_alphabetic()) && after.is_ascii() {
        return;
    }
    let is_pages = is_count
        || NUMBER_PAGE_UNIT.starts(after)
        || NUMBER_PAGE.before(before).is_some_and(|rest| !rest.is_empty() && rest != " ");
    let demanded = match () {
        () if is_pages => Label::Pages,
        () if NUMBER_VOLUME_UNIT.starts(after) || NUMBER_VOLUME.before(before).is_some() => Label::Volume,
        () if label == Label::Volume
            && fields.list[..index].iter().any(|field| field.label == Label::Volume)
            && (NUMBER_ISSUE_UNIT.starts(after) || NUMBER_ISSUE.before(before).is_some()) =>
        {
            Label::Issue
        }
        () if label == Label::Year && NUMBER_ISSUE_UNIT.starts(after) => Label::Issue,
        () => label,
    };
    // `Vol. 2005` may be the only year that the reference gives.
    let is_only_year =
        label == Label::Year && fields.list.iter().filter(|field| field.label == Label::Year).count() == 1;
    if !is_only_year {
        fields.list[index].label = demanded;
    }
}
