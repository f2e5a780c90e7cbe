//! Corrects the parser's slips where the text leaves no doubt.

use core::ops::Range;

use super::dates::leading_year;
use super::fields::Fields;
use super::numbers::{ISSUE_CUES, PAGE_CUES, VOLUME_CUES, is_range_gap};
use super::numerals::leading_number;
use super::tidy::closer;
use super::words::{after_cue, before_cue, is_number, is_range_mark, narrow, offset, skip_marks, split_run};
use crate::Label;

pub fn repair(fields: &mut Fields<'_>) {
    split_glued_numbers(fields);
    let mut index = 0;
    while index < fields.list.len() {
        match fields.list[index].label {
            Label::Volume | Label::Issue | Label::Pages | Label::Year => relabel_number(fields, index),
            Label::Author => relabel_people(fields, index),
            _ => {}
        }
        index += 1;
    }
    index = 0;
    while index < fields.list.len() {
        if is_cut_in_two(fields, index) {
            fields.join(index);
        } else {
            close_field(fields, index);
            index += 1;
        }
    }
}

fn is_numeric(label: Label) -> bool {
    matches!(label, Label::Volume | Label::Issue | Label::Pages | Label::Year)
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
            let start = offset(fields.text, issue);
            fields.claim(Label::Issue, start..start + issue.len());
            continue;
        }
        if !value.contains([';', ':', '(', '；', '：', '（', '巻']) {
            continue;
        }
        // The closing bracket may lie just outside the span.
        let value = fields.slice(field.start..field.end + usize::from(fields.slice(field.end..field.end + 1) == ")"));
        for (label, part) in glued_parts(value, field.label).into_iter().flatten().flatten() {
            let start = offset(fields.text, part);
            fields.claim(label, start..start + part.len());
        }
    }
}

/// The issue in a volume such as `7, no. 2`, with its cue.
fn issue_after_comma(volume: &str) -> Option<&str> {
    let issue = volume.split_once([',', '，'])?.1.trim_start();
    after_cue(issue, ISSUE_CUES).map(|_| issue)
}

/// The year, volume, issue and pages in glued numbers.
fn glued_parts(value: &str, label: Label) -> Option<[Option<(Label, &str)>; 4]> {
    let cut = |text, mark: char| str::split_once(text, |c| narrow(c) == mark);
    let (year, rest) = match cut(value, ';') {
        Some((year, rest)) => (Some(year).filter(|year| leading_year(year).is_some())?, rest),
        None => ("", value),
    };
    let (numbers, pages) = cut(rest, ':').unwrap_or((rest, ""));
    let (volume, issue) = cut(numbers, '(').or_else(|| numbers.split_once('巻')).unwrap_or((numbers, ""));
    let issue = cut(issue, ')').map_or(issue, |(issue, _)| issue);
    // `4(86)` is an issue with its running number, and `12:1-12:20` the pages of one article.
    let is_one_value = year.is_empty()
        && match label {
            Label::Issue => pages.is_empty(),
            Label::Pages => {
                issue.is_empty() && (pages.is_empty() || pages.contains(':')) || volume.contains(is_range_mark)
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
    let has_digit = |part: &str| part.contains(|c: char| c.is_ascii_digit());
    (!is_one_value && volume.contains(char::is_alphanumeric) && (pages.is_empty() || has_digit(pages)))
        .then(|| parts.map(|(label, part)| Some((label, part.trim())).filter(|_| !part.trim().is_empty())))
}

/// Gives a number the label that its cue word demands.
fn relabel_number(fields: &mut Fields<'_>, index: usize) {
    let label = fields.list[index].label;
    let before = fields.gap_before(index).trim_end_matches([' ', '.', '．']);
    let after = fields.gap_after(index).trim_start();
    if !before.ends_with(|c: char| c.is_ascii_alphabetic()) && after.is_ascii() {
        return;
    }
    let is_pages =
        after.starts_with('頁') || before_cue(before, PAGE_CUES).is_some_and(|rest| !rest.is_empty() && rest != " ");
    let demanded = match () {
        () if is_pages => Label::Pages,
        () if after.starts_with('巻') || before_cue(before, &VOLUME_CUES[..4]).is_some() => Label::Volume,
        () if label == Label::Volume
            && fields.list[..index].iter().any(|field| field.label == Label::Volume)
            && (after.starts_with('号') || before_cue(before, ISSUE_CUES).is_some()) =>
        {
            Label::Issue
        }
        () => label,
    };
    // `Vol. 2005` may be the only year that the reference gives.
    let is_only_year =
        label == Label::Year && fields.list.iter().filter(|field| field.label == Label::Year).count() == 1;
    if !is_only_year {
        fields.list[index].label = demanded;
    }
}

/// Makes editors or translators of the authors before `(Eds.)`, `編` or `訳`.
fn relabel_people(fields: &mut Fields<'_>, last: usize) {
    let gap = fields.gap_after(last);
    if gap.len() < 3 {
        return;
    }
    let cue = skip_marks(gap);
    let cue = after_cue(cue, &["et al", "ほか", "他"]).map_or(cue, skip_marks);
    let is_bracketed = gap[..offset(gap, cue)].ends_with(['(', '[']);
    let edits = after_cue(cue, &["編", "監修", "共編", "editors"]).is_some()
        || (is_bracketed
            && after_cue(cue, &["eds", "ed", "hrsg", "hg", "éd", "dir"])
                .is_some_and(|rest| skip_marks(rest).is_empty() && rest.contains([')', ']'])));
    let label = match after_cue(cue, &["訳", "監訳", "共訳"]) {
        Some(_) => Label::Translator,
        None if edits => Label::Editor,
        None => return,
    };
    for index in (0..=last).rev() {
        fields.list[index].label = label;
        let link = fields.gap_before(index).trim_matches([' ', '.']);
        let is_same_list = link == "・"
            || (label == Label::Editor
                && matches!(link, "," | "，" | "、" | ";" | "/" | "&" | ", &" | "and" | ", and"));
        if index == 0 || fields.label(index - 1) != Some(Label::Author) || !is_same_list {
            break;
        }
    }
}

/// Whether a field and the next are one.
fn is_cut_in_two(fields: &Fields<'_>, index: usize) -> bool {
    let (label, Some(next)) = (fields.list[index].label, fields.label(index + 1)) else { return false };
    let gap = || fields.gap_after(index);
    match label {
        Label::Pages if next == label => is_range_gap(gap()) || gap().is_empty(),
        Label::Pages if is_numeric(next) => is_range_gap(gap()) && leading_number(fields.value(index + 1)).is_some(),
        Label::Title | Label::Journal | Label::Conference | Label::Booktitle | Label::Series if next == label => !gap()
            .contains(|c: char| {
                c.is_alphabetic() || (closer(c).is_some() && c != '(' && c != '（') || matches!(c, '”' | '」' | '』')
            }),
        Label::Publisher | Label::Institution | Label::Genre | Label::Edition | Label::Identifier if next == label => {
            matches!(gap().trim(), "" | "," | "&" | "and" | "-" | "/")
        }
        Label::Location if next == label => matches!(gap().trim(), "" | "," | ".,"),
        _ => false,
    }
}

/// Takes in the closing mark that belongs to a field: its question mark, its bracket or the dot of its abbreviation.
fn close_field(fields: &mut Fields<'_>, index: usize) {
    let label = fields.list[index].label;
    if label.is_person() || is_numeric(label) {
        return;
    }
    let (value, gap) = (fields.value(index), fields.gap_after(index));
    let Some(mark) = gap.chars().next() else { return };
    let is_open = |open: char| value.rfind(open).is_some_and(|at| at > 0 && !value[at..].contains(mark));
    let belongs = match mark {
        '?' | '!' | '？' | '！' => matches!(label, Label::Title | Label::Booktitle),
        ')' => is_open('('),
        ']' => is_open('['),
        '）' => is_open('（'),
        '”' => is_open('“'),
        '」' => is_open('「'),
        '』' => is_open('『'),
        '.' if label == Label::Journal => gap.starts_with(".,") || ends_abbreviated(value),
        '.' => value.as_bytes().iter().rev().nth(1) == Some(&b'.') && value.ends_with(char::is_alphabetic),
        _ => false,
    };
    if belongs {
        fields.list[index].end += mark.len_utf8();
    }
}

/// Whether a name such as `Phys. Rev. Lett` wants its last dot. `Phys. Rev. B` and `J. Neuroscience` do not.
fn ends_abbreviated(name: &str) -> bool {
    name.rsplit_once(". ").is_some_and(|(_, last)| (2..=7).contains(&last.len()) && last.ends_with(char::is_lowercase))
}

/// The pages in `text` if it is nothing but a locator: `, p. 45`, `S. 12f.`, `at 45`, `45頁`.
pub fn locator(text: &str) -> Option<Range<usize>> {
    let start = skip_marks(text);
    let start =
        after_cue(start, PAGE_CUES).or_else(|| after_cue(start, &["p", "s", "at", "с", "С"])).map_or(start, skip_marks);
    leading_number(start)?;
    let in_pages = |c: char| {
        leading_number(c.encode_utf8(&mut [0; 4])).is_some() || is_range_mark(c) || matches!(c, ' ' | ',' | 'f')
    };
    let (pages, rest) = split_run(start, in_pages);
    let rest = after_cue(rest, &["頁以下", "頁", "ページ"]).unwrap_or(rest);
    let at = offset(text, start);
    skip_marks(rest).is_empty().then(|| at..at + pages.trim_end_matches([' ', ',']).len())
}
