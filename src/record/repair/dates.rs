//! Marks the date of access, words that say there is no date, and an edition that is raised beside its year.

use alloc::string::String;

use unicode_normalization::UnicodeNormalization;

use crate::Label;
use crate::language::DATE_UNKNOWN;
use crate::record::fields::Fields;
use crate::record::{access, dates, issued};
use crate::text::letters::{is_letter, narrow};
use crate::text::numerals::LIKELY_YEARS;
use crate::text::slices::skip_marks;

pub fn claim(fields: &mut Fields<'_>) {
    let count = |label| fields.list.iter().filter(|field| field.label == label).count();
    let (years, has_url) = (count(Label::Year), fields.has(Label::Url));
    if !fields.has(Label::Accessed) && (years > 1 || has_url || fields.has(Label::Note)) {
        _ = claim_cued(fields) || has_url && (claim_bracketed(fields) || claim_after_address(fields));
    }
    if years == 0 || !fields.text.is_ascii() {
        claim_unknown(fields);
    }
    claim_raised_edition(fields);
}

/// `⁶2004` or `2004²`, or `62004` where the text does not show what is raised.
fn claim_raised_edition(fields: &mut Fields<'_>) -> Option<()> {
    let value = fields.value(fields.position(Label::Year)?);
    let is_year = |digits: &str| digits.len() == 4 && digits.parse().is_ok_and(|year| LIKELY_YEARS.contains(&year));
    let (first, rest) = value.split_at_checked(value.len().checked_sub(4)?).unwrap_or_default();
    let edition = match value.split_at_checked(4) {
        Some((year, last)) if is_year(year) => Some(last).filter(|last| !last.is_ascii()),
        _ => Some(first).filter(|_| is_year(rest)),
    }?;
    let is_edition = matches!(edition.nfkc().collect::<String>().parse(), Ok(2..30u8));
    (is_edition && !fields.has(Label::Edition)).then(|| fields.claim_part(Label::Edition, edition))
}

/// `Accessed 4 March 2021`, whatever the parser took it for.
fn claim_cued(fields: &mut Fields<'_>) -> bool {
    // Inside another field, a cue needs a whole date: `Works Cited 1990` is a title.
    let found = access::dates(fields.text).find(|found| match fields.at(found.cue).map(|field| field.label) {
        None | Some(Label::Note) => true,
        Some(label) => label != Label::Url && found.has_day,
    });
    let Some(found) = found else { return false };
    let confidence = fields.confidence(found.range.clone());
    fields.clear(found.range);
    fields.claim_as(Label::Accessed, found.date, confidence);
    true
}

/// `[2013-03-25]`, as GB/T 7714 prints it.
fn claim_bracketed(fields: &mut Fields<'_>) -> bool {
    let mut dates = fields.text.split(['[', '［']).skip(1).filter_map(|rest| rest.split_once([']', '］']));
    let is_whole = |date: &str| {
        date.split('-').map(str::len).next() == Some(4)
            && dates::read(date, false).is_some_and(|reading| reading.date.day > 0 && reading.length == date.len())
    };
    dates.find(|(date, _)| is_whole(date)).map(|(date, _)| fields.claim_part(Label::Accessed, date)).is_some()
}

/// A whole date straight after the address, where the work has a year already: `2018年（https://…、2022年6月10日）`.
fn claim_after_address(fields: &mut Fields<'_>) -> bool {
    let Some(url) =
        fields.position(Label::Url).filter(|&url| fields.position(Label::Year).is_some_and(|year| year < url))
    else {
        return false;
    };
    let rest = skip_marks(fields.slice(fields.list[url].end..fields.text.len()));
    let start = fields.range_of(rest).start;
    let is_free = fields.at(start).is_none_or(|field| field.label == Label::Note || issued::is_date(field.label));
    let reading = dates::read(rest, false).filter(|reading| is_free && reading.date.day > 0);
    reading.map(|reading| fields.claim(Label::Accessed, start..start + reading.length)).is_some()
}

/// `（発行年不明）` or `(n.d.)`, which stands where the year would and is easily taken for a name or a title.
fn claim_unknown(fields: &mut Fields<'_>) {
    let text = fields.text;
    // The last of these bytes ends `（`.
    let brackets = memchr::memchr3_iter(b'(', b'[', 0x88, text.as_bytes()).filter_map(|at| text.get(at + 1..));
    let found = brackets.filter_map(|start| Some((start, DATE_UNKNOWN.after(start)?))).find(|(_, rest)| {
        !rest.starts_with(is_letter) && rest.trim_start_matches('.').starts_with(|c| matches!(narrow(c), ')' | ']'))
    });
    if let Some((start, rest)) = found {
        let words = &start[..start.len() - rest.trim_start_matches('.').len()];
        fields.claim_part(Label::Note, words);
    }
}
