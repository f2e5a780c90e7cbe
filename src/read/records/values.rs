//! Bringing catalogues' values to the form that a parsed record has.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::mapping::Mapping;
use crate::language::{NUMBER_ORDINAL, months};
use crate::record::{Date, Name, Record, Text};
use crate::text::address::dois;
use crate::text::letters::{is_range_dash, narrow};

/// Tags that CSL and Crossref allow inside a value. Any other `<` is text, as in `x<y`.
const TAGS: [&str; 14] =
    ["i", "b", "u", "em", "strong", "sub", "sup", "sc", "scp", "span", "tt", "italic", "bold", "inf"];

/// A value without markup, with single spaces.
pub fn text(value: &str) -> Text<'static> {
    let mut value = Cow::from(value);
    if value.contains('&') {
        value = quick_xml::escape::unescape(&value).map_or(value.to_string(), Cow::into_owned).into();
    }
    if value.contains('<') {
        value = without_tags(&value).into();
    }
    if !value.is_ascii() {
        value = value.nfc().map(|character| if character == '\u{a0}' { ' ' } else { character }).collect();
    }
    let is_tidy = !value.contains("  ") && !value.bytes().any(|byte| byte < b' ');
    if is_tidy { value.trim().to_owned() } else { value.split_ascii_whitespace().collect::<Vec<_>>().join(" ") }.into()
}

fn without_tags(value: &str) -> String {
    let mut parts = value.split('<');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_tag = |tag: &str| {
            let name = tag.trim_matches('/').split(' ').next().unwrap_or_default();
            name.starts_with("mml:")
                || name.starts_with("jats:")
                || TAGS.iter().any(|one| one.eq_ignore_ascii_case(name))
        };
        match part.split_once('>') {
            // An abstract's paragraphs and headings.
            Some(("/jats:p" | "/jats:title" | "/p" | "p", after)) => plain.extend([" ", after]),
            Some((tag, after)) if is_tag(tag) => plain.push_str(after),
            _ => plain.extend(["<", part]),
        }
    }
    plain
}

/// A title and its subtitle as one, unless the title has it already.
pub fn title(main: Text<'static>, subtitle: &str) -> Text<'static> {
    if main.contains(subtitle) {
        main
    } else {
        format!("{main}: {subtitle}").trim_start_matches(": ").to_owned().into()
    }
}

/// A title without the labels that a database adds, and the original that Scopus gives after it as `; [Original]`.
pub fn titles<'a>(value: &'a str, mapping: &Mapping) -> (&'a str, Option<&'a str>) {
    let mut title = value;
    while let Some((before, inner)) =
        title.trim_end_matches('.').strip_suffix(']').and_then(|rest| rest.rsplit_once(" ["))
    {
        match before.strip_suffix(';') {
            Some(main) => return (main, Some(inner)),
            None if mapping.is_label(inner) => title = before,
            None => break,
        }
    }
    (title, None)
}

/// A volume or an issue, without the `.0` of a data frame. Ovid may put an author's address there.
pub fn count(value: &str) -> Text<'static> {
    let is_address = value.starts_with('(') && value.len() > 32;
    text(&narrowed(if is_address { "" } else { without_decimals(value) }))
}

/// Japanese catalogues may have their numbers in full width.
fn narrowed(value: &str) -> Cow<'_, str> {
    if value.is_ascii() { value.into() } else { value.chars().map(narrow).collect() }
}

fn without_decimals(value: &str) -> &str {
    value.strip_suffix(".0").filter(|whole| whole.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or(value)
}

/// A title without the full stop that databases add, or the brackets in which they put a translation.
pub fn heading(value: &str) -> Text<'static> {
    let title = text(value);
    let is_whole_word = |rest: &&str| {
        rest.rsplit(' ').next().is_some_and(|last| last.len() > 3 && !last.contains('.') || last.ends_with([')', ']']))
    };
    let bare = title.strip_suffix('.').filter(is_whole_word).unwrap_or(&title);
    let inner = bare.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).filter(|inner| !inner.contains('['));
    inner.map_or(bare, |inner| inner.trim_end_matches(" (author's transl)")).to_owned().into()
}

/// Pages with one ASCII hyphen in each range, and the last page in full.
pub fn pages(value: &str) -> Text<'static> {
    let value = narrowed(value);
    let parts: Vec<_> =
        value.split(is_range_dash).map(|part| without_decimals(part.trim())).filter(|part| !part.is_empty()).collect();
    let is_number = |page: &str| page.bytes().all(|byte| byte.is_ascii_digit());
    match parts[..] {
        [first, last] if first == last => first.to_owned(),
        [first, last] if is_number(first) && is_number(last) && last.len() < first.len() => {
            let (shared, changed) = first.split_at(first.len() - last.len());
            format!("{first}-{}{last}", if last > changed { shared } else { "" })
        }
        _ => parts.join("-"),
    }
    .into()
}

/// The volume, issue and pages of PubMed's `Plant Soil. 2007 Mar;45(2):773-82. doi: …`, where the record lacks them.
pub fn fill_from_locus(record: &mut Record<'static>, citation: &str) {
    let Some((_, locus)) = citation.split_once(';').filter(|_| record.volume.is_empty() && record.pages.is_empty())
    else {
        return;
    };
    let locus = locus.split(". ").next().unwrap_or_default().trim_end_matches('.');
    let (numbers, range) = locus.split_once(':').unwrap_or((locus, ""));
    let (volume, issue) = numbers.trim_end_matches(')').split_once('(').unwrap_or((numbers, ""));
    if locus.starts_with(|first: char| first.is_ascii_digit() || first == '(') {
        (record.volume, record.issue, record.pages) = (text(volume), text(issue), pages(range));
    }
}

/// A DOI from its `10.` on.
pub fn doi(value: &str) -> Text<'static> {
    let doi = dois(value).next().and_then(|rest| rest.split_whitespace().next()).unwrap_or_default();
    let escapes = [("%2F", "/"), ("%2f", "/"), ("%28", "("), ("%29", ")"), ("%3C", "<"), ("%3E", ">"), ("%3B", ";")];
    let escapes = escapes.iter().filter(|_| doi.contains('%'));
    escapes.fold(doi.trim_end_matches('.').to_owned(), |doi, (escape, mark)| doi.replace(escape, mark)).into()
}

/// The number in `123`, `PUBMED 123` or an address that ends in it.
pub fn pmid(value: &str) -> Text<'static> {
    let last = value.trim_start_matches("PUBMED ").trim_end_matches(".0").rsplit('/').next().unwrap_or_default();
    if last.bytes().all(|byte| byte.is_ascii_digit()) { last.to_owned().into() } else { Text::default() }
}

/// An identifier of PubMed Central, alone or at the end of an address.
pub fn pmcid(value: &str) -> Text<'static> {
    let digits = value.contains("PMC") || value.contains("/pmc/");
    numbers(value).next().filter(|_| digits).map(|number| format!("PMC{number}")).unwrap_or_default().into()
}

/// The first number in a list of ISBNs and ISSNs that has one of these counts of digits.
fn standard_number<'a>(value: &'a str, lengths: &[usize]) -> Option<&'a str> {
    let mut runs = value.split(|one: char| !one.is_ascii_digit() && !matches!(one, '-' | 'X' | 'x'));
    runs.find(|run| lengths.contains(&run.bytes().filter(|&byte| byte != b'-').count()))
}

pub fn isbn(value: &str) -> Text<'static> {
    standard_number(value, &[10, 13]).unwrap_or_default().to_owned().into()
}

pub fn issn(value: &str) -> Text<'static> {
    let digits = standard_number(value, &[8]).map(|issn| issn.replace('-', "").to_ascii_uppercase());
    digits.map(|digits| format!("{}-{}", &digits[..4], &digits[4..])).unwrap_or_default().into()
}

/// The BCP 47 tag of the first language that is named, or the tag that is given.
pub fn language(value: &str, mapping: &Mapping) -> Text<'static> {
    let name = value.split([';', ',', '\n']).next().unwrap_or_default().trim();
    let is_tag = name
        .split('-')
        .next()
        .is_some_and(|first| (2..=3).contains(&first.len()) && first.bytes().all(|byte| byte.is_ascii_lowercase()));
    mapping.language(name).map(Text::from).or_else(|| is_tag.then(|| text(name))).unwrap_or_default()
}

/// The DOI that an address resolves.
pub fn doi_in_url(url: &str) -> Text<'static> {
    url.split_once("doi.org/").map_or_else(Text::default, |(_, rest)| doi(rest))
}

/// An edition as a bare number, where it has one.
pub fn edition(value: &str) -> Text<'static> {
    let spelt = || NUMBER_ORDINAL.value_and_rest(value).map(|(number, _)| number.to_string());
    numbers(value).next().map(str::to_owned).or_else(spelt).map_or_else(|| text(value), Text::from)
}

fn numbers(value: &str) -> impl Iterator<Item = &str> {
    value.split(|character: char| !character.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

/// The first year in a date, with its month and day only where the month is a word or the year comes first:
/// `01/02/2024` could be either.
pub fn date(value: &str) -> Option<Date> {
    let value = &*narrowed(value);
    // RIS has free text after the day, where EBSCO repeats the date.
    let day_end = value.match_indices('/').nth(2).map(|(at, _)| at).filter(|&at| numbers(&value[..at]).count() > 1);
    let value = &value[..day_end.unwrap_or(value.len())];
    let at = numbers(value).position(|digits| digits.len() == 4)?;
    let year = numbers(value).nth(at)?.parse().ok()?;
    let mut parts = numbers(value).filter(|digits| digits.len() != 4).map(|digits| digits.parse::<u8>().unwrap_or(0));
    let named = value.split(|one: char| !one.is_alphabetic()).find_map(months::month);
    let month = named.or_else(|| parts.next().filter(|&month| at == 0 && month <= 12)).unwrap_or(0);
    let day = parts.next().filter(|&day| month > 0 && day <= 31).unwrap_or(0);
    Some(Date { year, month, day, season: 0 })
}

/// A name as `Family, Given, Suffix`; without a comma, it stays whole.
pub fn name(value: &str) -> Name<'static> {
    let mut parts = value.splitn(3, ',').map(text);
    match (parts.next().unwrap_or_default(), parts.next()) {
        (family, Some(given)) => Name { family, given, suffix: parts.next().unwrap_or_default(), ..Name::default() },
        (literal, None) => Name { literal, ..Name::default() },
    }
}
