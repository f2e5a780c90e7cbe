//! Volume, issue, pages and edition.

use alloc::borrow::Cow;
use alloc::string::{String, ToString};

use unicode_normalization::UnicodeNormalization;

use super::fields::Fields;
use super::tidy::{tidy, trim};
use super::{Kind, Record, Text};
use crate::Label;
use crate::language::{
    NUMBER_COUNT_LEAD, NUMBER_COUNT_UNIT, NUMBER_EDITION, NUMBER_ISSUE, NUMBER_ISSUE_UNIT, NUMBER_LEAD, NUMBER_ORDINAL,
    NUMBER_ORDINAL_ENDING, NUMBER_PAGE, NUMBER_PAGE_LETTER, NUMBER_PAGE_UNIT, NUMBER_RANGE, NUMBER_VOLUME,
    NUMBER_VOLUME_UNIT,
};
use crate::text::letters::{is_dash, is_letter, is_range_dash, is_range_mark, is_unspaced, narrow};
use crate::text::numerals::{is_kanji_numeral, is_roman, leading_number, roman, with_digits};
use crate::text::slices::{drop_marks, is_number, skip_marks, split_run};

/// A number without the words around it: `23` from `Vol. 23`, `23. Jg.` or `第23巻`.
fn without_cues(value: &str) -> &str {
    if is_number(value) {
        return value;
    }
    let mut value = trim(value);
    for cues in [&NUMBER_VOLUME, &NUMBER_ISSUE, &NUMBER_PAGE, &NUMBER_LEAD] {
        value = cues.after(value).map(skip_marks).filter(|rest| !rest.is_empty()).unwrap_or(value);
    }
    for cues in [&NUMBER_VOLUME, &NUMBER_VOLUME_UNIT, &NUMBER_ISSUE_UNIT, &NUMBER_PAGE_UNIT] {
        value = cues.before(drop_marks(value)).map(drop_marks).filter(|rest| !rest.is_empty()).unwrap_or(value);
    }
    value.trim_end_matches('.')
}

/// A volume or an issue.
pub fn designation(value: &str) -> Text<'_> {
    if is_number(value) {
        return Cow::Borrowed(value);
    }
    let bare = without_cues(value);
    // `47e année`
    let (number, ending) = split_run(bare, |c| c.is_ascii_digit());
    if NUMBER_ORDINAL_ENDING.has_as_written(ending) && is_number(number) && !value.trim_end_matches('.').ends_with(bare)
    {
        return Cow::Borrowed(number);
    }
    let mut value = with_digits(&tidy(bare), false);
    if value.chars().all(|c| c.is_ascii_digit() || c == ' ' || c == 'I') && !is_roman(&value) && !value.is_empty() {
        value = with_digits(&value.replace(' ', ""), true);
    }
    let mut out = String::with_capacity(value.len());
    for c in value.chars().map(narrow) {
        if is_range_mark(c) && (c != 'ー' || !out.ends_with(is_unspaced)) {
            out.truncate(out.trim_end_matches([' ', '-']).len());
            out.push('-');
        } else if c != ' ' || !out.ends_with('-') {
            out.push(c);
        }
    }
    Cow::Owned(out)
}

/// Writes a Roman volume and issue in digits. In the law they name a part, as in `BGBl. I`, and stay.
pub fn write_in_digits(record: &mut Record<'_>) {
    let is_law = matches!(record.kind, Kind::Case | Kind::Legislation);
    for value in [&mut record.volume, &mut record.issue] {
        // A lone `C` or `L` is a journal's section.
        if is_roman(value)
            && !is_law
            && !matches!(&**value, "C" | "L" | "c" | "l")
            && let Some(number) = roman(&value.to_ascii_uppercase())
        {
            *value = number.to_string().into();
        }
    }
}

/// A docket or a section, with digits for its numerals in kanji: `昭和45年（あ）第23号`.
pub fn with_plain_digits(value: Text<'_>) -> Text<'_> {
    if value.is_ascii() || !value.contains(is_kanji_numeral) || value.contains(|c: char| c.is_ascii_alphanumeric()) {
        return value;
    }
    with_digits(&value, false).into()
}

/// Moves the place cited out of the pages: `583, 590` in a reporter or a law review, and `12-30, 17` anywhere.
pub fn part_locator(record: &mut Record<'_>, fields: &Fields<'_>) {
    let Some((own, cited)) = record.pages.split_once(',') else { return };
    let number = |text| leading_number(text).map(|(number, _)| number);
    let (first, last) = record.page_range();
    let Some((first, page)) = number(first).zip(number(cited.trim_start())) else { return };
    let has_first_page_alone = matches!(record.kind, Kind::Case | Kind::Legislation)
        || fields.position(Label::Journal).is_some_and(|at| fields.label(at.wrapping_sub(1)) == Some(Label::Volume));
    if page >= first && number(last).map_or(has_first_page_alone, |last| page <= last) {
        (record.pages, record.locator) = (String::from(own).into(), String::from(cited.trim_start()).into());
    }
}

/// The number of pages, if that is what a pages field gives. `before` and `after` are the text around it.
pub fn page_count<'a>(before: &str, value: &'a str, after: &str) -> Option<Text<'a>> {
    if value.ends_with(|c: char| c.is_ascii_digit())
        && !NUMBER_COUNT_LEAD.ends(before)
        && !NUMBER_COUNT_LEAD.starts(value)
        && !after.trim_start().starts_with(is_letter)
        && !after.starts_with(", [")
    {
        return None;
    }
    let inside = NUMBER_COUNT_UNIT.before(drop_marks(value)).filter(|rest| !rest.ends_with(['-', '–']));
    let number = inside.map_or(value, drop_marks);
    let unit = if inside.is_some() { &value[number.len()..] } else { after }.trim_start();
    // Catalogues add the pages that have no number: `334, [1] с.`
    let unnumbered =
        unit.strip_prefix(", [").and_then(|rest| rest.split_once("] ")).filter(|(count, _)| is_number(count));
    let unit = unnumbered.map_or(unit, |(_, unit)| unit);
    let cued = NUMBER_PAGE
        .before(drop_marks(before))
        .or_else(|| NUMBER_PAGE_LETTER.before(before.trim_end().strip_suffix('.')?))
        .is_some();
    // `45f.` is a page and the next, and `123S` a page of a supplement.
    let is_glued = !value[number.len()..].starts_with([' ', '\n']) && !after.starts_with([' ', '\n', ',']);
    let is_unit = NUMBER_COUNT_UNIT.after(unit).is_some()
        && !(unit.starts_with('f') || (is_glued && unit.starts_with(['s', 'S'])));
    let is_count = (is_unit && !cued) || NUMBER_COUNT_LEAD.ends(before) || NUMBER_COUNT_LEAD.starts(value);
    let mut parts = without_cues(number)
        .split([',', '+', ' ', '\n'])
        .filter(|part| !part.is_empty() && !is_roman(part) && !part.starts_with('['));
    let count = parts.next().filter(|_| is_count && parts.next().is_none())?;
    Some(designation(count)).filter(|count| is_number(count))
}

/// The count in a whole book's `XII-340`, whose Roman numeral counts the front matter.
pub fn count_after_front_matter(value: &str) -> Option<Text<'_>> {
    let (front, body) = value.split_once(is_dash)?;
    (is_roman(front) && front.starts_with(char::is_uppercase) && is_number(body)).then(|| body.into())
}

/// The count in a whole book's `『書名』268頁、出版社`. A page that is cited follows the publisher, or leads to a bracket.
pub fn count_before_publisher<'a>(fields: &Fields<'a>, index: usize) -> Option<Text<'a>> {
    let is_between =
        fields.label(index + 1)? == Label::Publisher && fields.label(index.checked_sub(1)?)? == Label::Title;
    let rest = NUMBER_PAGE_UNIT.after(fields.gap_after(index))?;
    (is_between && is_number(fields.value(index)) && !rest.contains(['(', '（'])).then(|| fields.value(index).into())
}

/// The ends of a range that is printed with commas in its thousands, as `12,345–12,360`, each in its two parts.
fn range_in_thousands(value: &str) -> Option<[(&str, &str); 2]> {
    let (first, last) = value.split_once(is_dash)?;
    let ends = [first.split_once(',')?, last.split_once(',')?];
    let thousands = |(high, low): (&str, &str)| high.parse::<u8>().ok().filter(|_| low.len() == 3 && is_number(low));
    matches!(thousands(ends[1])?.checked_sub(thousands(ends[0])?)?, 0 | 1).then_some(ends)
}

/// Pages, with each range complete.
pub fn pages(value: &str) -> Text<'_> {
    match value.split_once(['-', '–']) {
        // Pages hardly reach five digits, so this `l` starts an article number and is no misread 1.
        None if value.len() == 5 && value.strip_prefix('l').is_some_and(is_number) => return Cow::Borrowed(value),
        None if is_number(value) => return Cow::Borrowed(value),
        Some((first, last)) if is_number(first) && is_number(last) => {
            if last.len() >= first.len() && value.is_ascii() {
                return Cow::Borrowed(value);
            }
            let mut out = String::with_capacity(2 * first.len() + 2);
            push_range(&mut out, first, last);
            return Cow::Owned(out);
        }
        _ => {}
    }
    let value = without_cues(value);
    if let Some([first, last]) = range_in_thousands(value) {
        return Cow::Owned([first.0, first.1, "-", last.0, last.1].concat());
    }
    let mut joined = String::with_capacity(value.len());
    let mut rest = value;
    while let Some(c) = rest.chars().next() {
        let starts_word = !joined.ends_with(|c: char| c.is_ascii_alphabetic());
        if let Some(tail) = NUMBER_RANGE.after(rest).filter(|_| starts_word) {
            joined.push('-');
            rest = tail;
        } else {
            let unit = NUMBER_PAGE_UNIT.after(rest);
            joined.extend(unit.is_none().then(|| narrow(c)));
            rest = unit.unwrap_or(&rest[c.len_utf8()..]);
        }
    }
    let mut out = String::with_capacity(joined.len() + 4);
    for part in joined.split([',', ';', '、', '+']).map(str::trim).filter(|part| !part.is_empty()) {
        if !out.is_empty() {
            out.push_str(", ");
        }
        push_part(&mut out, part);
    }
    if out == value { Cow::Borrowed(value) } else { Cow::Owned(out) }
}

/// Adds one page or range.
fn push_part(out: &mut String, part: &str) {
    // A dash that lost its encoding is `?`, U+FFFD or a bare space, and `e` in text that is copied from Elsevier's PDFs.
    let is_mark = |c: char| is_range_mark(c) || matches!(c, '?' | '\u{FFFD}');
    let lost_dash = part.split_once([' ', '\n']).filter(|(first, last)| {
        is_number(first) && is_number(last) && first.len() > 1 && (first.len(), first) < (last.len(), last)
    });
    let lost_dash =
        lost_dash.or_else(|| part.split_once('e').filter(|(first, last)| is_number(first) && is_number(last)));
    let all_ends = || part.split(is_mark).map(str::trim).filter(|end| !end.is_empty());
    let mut ends = all_ends();
    let squeezed = |end: &str, mend_i| {
        let is_spaced_number = end
            .split_whitespace()
            .zip(0..)
            .all(|(word, place)| (place == 0 && word.len() == 1) || leading_number(word).is_some());
        let end: Text<'_> = if is_spaced_number { end.split_whitespace().collect() } else { tidy(end) };
        with_digits(without_cues(&end), mend_i)
    };
    match (lost_dash, ends.next(), ends.next(), ends.next()) {
        (Some((first, last)), ..) => push_range(out, first, last),
        (_, Some(first), Some(last), None) => {
            // `I12-I15` lies in section I, but `I05-122` is misread.
            let mend_i = !(first.starts_with('I') && last.starts_with('I')) && first.len() <= last.len();
            push_range(out, &squeezed(first, mend_i), &squeezed(last, mend_i));
        }
        _ => {
            for (index, end) in all_ends().enumerate() {
                out.push_str(if index > 0 { "-" } else { "" });
                out.push_str(&squeezed(end, false));
            }
        }
    }
}

/// Adds a range, with the digits and the letter that its end leaves out: `1198-204`, `S88-96`.
fn push_range(out: &mut String, first: &str, last: &str) {
    let (letters, rest) = split_run(first, |c| c.is_ascii_alphabetic());
    let (start, suffix) = split_run(rest, |c| c.is_ascii_digit());
    let (end, end_suffix) = split_run(last.strip_prefix(letters).unwrap_or(last), |c| c.is_ascii_digit());
    out.extend([first, "-"]);
    let shared = start.len().saturating_sub(end.len());
    // A leading zero marks an article number such as `e00648-15`.
    let is_range = is_number(end)
        && is_number(start)
        && !start.starts_with('0')
        && suffix.len() <= 1
        && (letters.len() <= 1 || !letters.contains(char::is_lowercase))
        && (end.len() > start.len() || end > &start[shared..]);
    if is_range {
        out.extend([letters, &start[..shared], end, end_suffix]);
    } else {
        out.push_str(last);
    }
}

/// An edition: its number if the words say no more than that.
pub fn edition(value: &str) -> Text<'_> {
    let value = trim(value);
    let start = NUMBER_LEAD.after(value).unwrap_or(value).trim_start();
    let named = || NUMBER_ORDINAL.value_and_rest(start).map(|(number, rest)| (number.into(), rest));
    let says_no_more = |(_, rest): &(u32, &str)| {
        rest.split(|c: char| !c.is_alphanumeric())
            .all(|word| word.is_empty() || NUMBER_EDITION.has(word) || NUMBER_ORDINAL_ENDING.has(word))
    };
    let raised = || value.nfkc().collect::<String>().parse().ok().map(|number| (number, ""));
    match leading_number(start).or_else(named).or_else(raised).filter(says_no_more) {
        Some((number, _)) => Cow::Owned(alloc::format!("{number}")),
        None => tidy(value),
    }
}

/// Whether `gap` is nothing but the dash of a range.
pub fn is_range_gap(gap: &str) -> bool {
    let gap = gap.trim();
    !gap.is_empty() && gap.len() <= 6 && (gap.chars().all(is_range_dash) || NUMBER_RANGE.has(gap))
}
