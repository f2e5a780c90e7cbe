//! Corrects the labels of years, volumes, issues and pages.

use core::ops::Range;

use super::is_numeric;
use crate::Label;
use crate::record::dates::leading_year;
use crate::record::fields::Fields;
use crate::record::numbers::{ISSUE_CUES, PAGE_CUES, VOLUME_CUES, range_in_thousands};
use crate::record::numerals::{leading_number, lookalike};
use crate::record::words::{
    after_cue, before_cue, drop_marks, is_dash, is_number, is_range_mark, narrow, offset, skip_marks, split_run,
};

pub fn repair(fields: &mut Fields<'_>) {
    let count = |label| fields.list.iter().filter(|field| field.label == label).count();
    if [Label::Year, Label::Volume, Label::Pages].map(count) != [1; 3] {
        reread_after_journal(fields);
    }
    for index in 0..fields.list.len() {
        // The parser may stop at a letter that was a digit: `3` of `3Ol`.
        if matches!(fields.list[index].label, Label::Volume | Label::Issue | Label::Pages) {
            let (letters, _) = split_run(fields.gap_after(index), |c| c.is_ascii_alphanumeric());
            if letters.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b'O' | b'l' | b'I')) {
                fields.list[index].end += letters.len();
            }
        }
    }
    claim_article_number(fields);
    claim_range_in_thousands(fields);
    split_glued_numbers(fields);
    let mut index = 0;
    while index < fields.list.len() {
        match fields.list[index].label {
            Label::Month if !fields.has(Label::Day) => index += claim_day(fields, index),
            Label::Year if before_cue(drop_marks(fields.gap_before(index)), &["epub"]).is_some() => {
                set_epub_date_aside(fields, index)
            }
            Label::Volume if is_first_page(fields, index) => fields.list[index].label = Label::Pages,
            // The parser took the start of `通巻` for a number.
            Label::Volume if fields.value(index) == "通" => {
                fields.list.remove(index);
                continue;
            }
            label if is_numeric(label) => relabel_number(fields, index),
            _ => {}
        }
        index += 1;
    }
}

/// The number that starts `text` after any spaces, even if OCR misread its digits, and the text after it.
fn number(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = split_run(text.trim_start(), |c| c.is_ascii_alphanumeric() || c == '|');
    let is_number =
        word.chars().all(|c| lookalike(c).is_some()) && word.contains(|c: char| c.is_ascii_digit() || c == 'l');
    is_number.then_some((word, rest))
}

/// `text` after any spaces and one of `marks`, in either width.
fn after_mark<'a>(text: &'a str, marks: &[char]) -> Option<&'a str> {
    text.trim_start().strip_prefix(|c| marks.contains(&narrow(c)))
}

/// Reads the two commonest forms after a journal by rule: `1994;33(2):211-8`, and `33(2), 211–218` after a year.
fn reread_after_journal(fields: &mut Fields<'_>) -> Option<()> {
    let journal = fields.list.iter().rposition(|field| field.label == Label::Journal)?;
    let (first, rest) = number(skip_marks(&fields.text[fields.list[journal].end..]))?;
    let (year, (volume, rest)) = match after_mark(rest, &[';']) {
        Some(rest) => (Some(leading_year(first).map(|_| first)?), number(rest)?),
        None => (None, fields.list[..journal].iter().any(|field| field.label == Label::Year).then_some((first, rest))?),
    };
    let issue =
        after_mark(rest, &['(']).and_then(number).and_then(|(issue, rest)| Some((issue, after_mark(rest, &[')'])?)));
    let is_year = |number: &str| number.len() == 4 && leading_year(number).is_some();
    let (start, rest) = number(after_mark(issue.map_or(rest, |(_, rest)| rest), &[':', ','])?)?;
    let (end, _) = number(rest.trim_start().strip_prefix(is_dash)?.trim_start_matches(is_dash))?;
    if is_year(volume) || issue.is_some_and(|(issue, _)| is_year(issue)) {
        return None;
    }
    let pages = fields.slice(offset(fields.text, start)..offset(fields.text, end) + end.len());
    for (label, part) in [
        (Label::Year, year),
        (Label::Volume, Some(volume)),
        (Label::Issue, issue.map(|(issue, _)| issue)),
        (Label::Pages, Some(pages)),
    ] {
        if let Some(part) = part {
            fields.claim_part(label, part);
        }
    }
    Some(())
}

/// Gives the pages the article's number that stands before both their ends: the first `12` of `12:1–12:40`.
fn claim_article_number(fields: &mut Fields<'_>) -> Option<()> {
    let index = fields.position(Label::Pages)?;
    let pages = fields.list[index];
    let head = fields.text[..pages.start].strip_suffix(':')?;
    let article = fields.value(index).split_once(':')?.0.rsplit_once(is_dash)?.1;
    fields.claim(Label::Pages, head.strip_suffix(article)?.len()..pages.end);
    Some(())
}

/// Gives the pages all of `12,345–12,360`, which the parser cuts at its commas.
fn claim_range_in_thousands(fields: &mut Fields<'_>) -> Option<()> {
    let pages = fields.list[fields.position(Label::Pages)?];
    let in_range = |c: char| c.is_ascii_digit() || c == ',' || is_dash(c);
    let start = fields.text[..pages.start].trim_end_matches(in_range).len();
    let range = split_run(&fields.text[start..], in_range).0.trim_matches(',');
    range_in_thousands(range).map(|_| fields.claim_part(Label::Pages, range))
}

/// Labels a day that the parser left beside a month: `5 de enero`, `十一月三日`. Returns how far the month moved.
fn claim_day(fields: &mut Fields<'_>, month: usize) -> usize {
    let following = fields.gap_after(month).trim_start().strip_prefix('月').map(str::trim_start).and_then(|rest| {
        let (_, unit) = leading_number(rest).filter(|(_, unit)| unit.trim_start().starts_with('日'))?;
        Some(&rest[..rest.len() - unit.len()])
    });
    let preceding = fields
        .gap_before(month)
        .strip_suffix(" de ")
        .and_then(|rest| rest.rsplit([' ', '(']).next())
        .filter(|day| is_number(day));
    if let Some(day) = following.or(preceding) {
        fields.claim_part(Label::Day, day);
    }
    usize::from(following.is_none() && preceding.is_some())
}

/// Whether the number follows a journal that has its volume before it, as in law: `112 Harv. L. Rev. 1021`.
fn is_first_page(fields: &Fields<'_>, index: usize) -> bool {
    index >= 2
        && [fields.list[index - 2].label, fields.list[index - 1].label] == [Label::Volume, Label::Journal]
        && fields.gap_before(index - 1).trim().is_empty()
}

/// Makes a note of `Epub 2019 Dec 3`, where the reference has another year.
fn set_epub_date_aside(fields: &mut Fields<'_>, year: usize) {
    if fields.position(Label::Year) != Some(year) {
        while matches!(fields.label(year + 1), Some(Label::Month | Label::Day)) {
            fields.join(year);
        }
        let cue = fields.gap_before(year);
        fields.list[year].start -= cue.len() - drop_marks(cue).len() + "epub".len();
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
        if !value.contains([';', ':', '(', '；', '：', '（', '巻']) {
            continue;
        }
        // The closing bracket may lie just outside the span.
        let value = fields.slice(field.start..field.end + usize::from(fields.slice(field.end..field.end + 1) == ")"));
        for (label, part) in glued_parts(value, field.label).into_iter().flatten().flatten() {
            fields.claim_part(label, part);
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
        && after_cue(after, &["pp", "pages"]).is_some_and(|rest| skip_marks(rest).is_empty())
        && !fields.has(Label::Pages);
    if !is_count && !before.ends_with(|c: char| c.is_ascii_alphabetic()) && after.is_ascii() {
        return;
    }
    let is_pages = is_count
        || after.starts_with('頁')
        || before_cue(before, PAGE_CUES).is_some_and(|rest| !rest.is_empty() && rest != " ");
    let demanded = match () {
        () if is_pages => Label::Pages,
        () if after.starts_with('巻') || before_cue(before, &VOLUME_CUES[..4]).is_some() => Label::Volume,
        () if label == Label::Volume
            && fields.list[..index].iter().any(|field| field.label == Label::Volume)
            && (after.starts_with('号') || before_cue(before, ISSUE_CUES).is_some()) =>
        {
            Label::Issue
        }
        () if label == Label::Year && after.starts_with('号') => Label::Issue,
        () => label,
    };
    // `Vol. 2005` may be the only year that the reference gives.
    let is_only_year =
        label == Label::Year && fields.list.iter().filter(|field| field.label == Label::Year).count() == 1;
    if !is_only_year {
        fields.list[index].label = demanded;
    }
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
