//! Bringing catalogues' values to the form that a parsed record has.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::language::NUMBER_ORDINAL;
use crate::record::{Date, Kind, Name, Text};
use crate::text::address::dois;
use crate::text::letters::is_range_dash;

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

/// Pages with one ASCII hyphen in each range.
pub fn pages(value: &str) -> Text<'static> {
    let parts = value.split(is_range_dash).map(str::trim).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("-").into()
}

/// A DOI from its `10.` on.
pub fn doi(value: &str) -> Text<'static> {
    dois(value).next().unwrap_or_default().trim().to_owned().into()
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

/// The first year in a date, with its month and day only where the year comes first: `01/02/2024` could be either.
pub fn date(value: &str) -> Option<Date> {
    let at = numbers(value).position(|digits| digits.len() == 4)?;
    let mut parts = numbers(value).skip(at).map(|digits| digits.parse::<u16>().ok());
    let year = parts.next()??;
    let mut next = |most| parts.next().flatten().filter(|&part| at == 0 && part <= most).unwrap_or(0) as u8;
    let (month, day) = (next(12), next(31));
    Some(Date { year, month, day: if month > 0 { day } else { 0 }, season: 0 })
}

/// A name as `Family, Given, Suffix`; without a comma, it stays whole.
pub fn name(value: &str) -> Name<'static> {
    let mut parts = value.splitn(3, ',').map(text);
    match (parts.next().unwrap_or_default(), parts.next()) {
        (family, Some(given)) => Name { family, given, suffix: parts.next().unwrap_or_default(), ..Name::default() },
        (literal, None) => Name { literal, ..Name::default() },
    }
}

/// The kind with this name in CSL, Crossref, BibTeX or RIS. Only `article` differs between them: see the callers.
pub fn kind(name: &str) -> Kind {
    match &*name.to_ascii_lowercase() {
        "article-journal" | "article-magazine" | "article-newspaper" | "journal-article" | "jour" | "ejour"
        | "mgzn" | "news" => Kind::Article,
        "paper-conference" | "proceedings-article" | "inproceedings" | "conference" | "conf" | "cpaper" => {
            Kind::ConferencePaper
        }
        "book" | "monograph" | "edited-book" | "reference-book" | "proceedings" | "collection" | "mvbook" | "ebook"
        | "edbook" => Kind::Book,
        "chapter" | "book-chapter" | "book-section" | "book-part" | "incollection" | "inbook" | "chap" | "echap" => {
            Kind::Chapter
        }
        "thesis" | "dissertation" | "phdthesis" | "mastersthesis" | "thes" => Kind::Thesis,
        "report" | "standard" | "techreport" | "rprt" | "stand" => Kind::Report,
        "patent" | "pat" => Kind::Patent,
        "webpage" | "post-weblog" | "online" | "elec" | "web" => Kind::WebPage,
        "article" | "posted-content" => Kind::Preprint,
        _ => Kind::Other,
    }
}
