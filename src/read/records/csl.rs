//! One object of CSL-JSON or of Crossref's works JSON, which differs from it in little but arrays around the titles.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::mapping::Mapping;
use super::{people, values};
use crate::record::{Date, Kind, Name, Names, Record, Text};

/// Each member is a [`Value`], since catalogues put numbers for strings and strings for arrays.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Work {
    id: Value,
    r#type: Value,
    title: Value,
    subtitle: Value,
    original_title: Value,
    container_title: Value,
    container_title_short: Value,
    collection_title: Value,
    event: Value,
    event_title: Value,
    author: Value,
    editor: Value,
    translator: Value,
    issued: Value,
    published_print: Value,
    published: Value,
    volume: Value,
    issue: Value,
    page: Value,
    page_first: Value,
    article_number: Value,
    number_of_pages: Value,
    number: Value,
    edition: Value,
    edition_number: Value,
    genre: Value,
    publisher: Value,
    publisher_place: Value,
    publisher_location: Value,
    #[serde(rename = "DOI", alias = "doi")]
    doi: Value,
    #[serde(rename = "URL", alias = "url")]
    url: Value,
    #[serde(rename = "PMID")]
    pmid: Value,
    #[serde(rename = "PMCID")]
    pmcid: Value,
    #[serde(rename = "ISBN")]
    isbn: Value,
    #[serde(rename = "ISSN")]
    issn: Value,
    authority: Value,
    section: Value,
    version: Value,
    archive: Value,
    #[serde(rename = "archive_location")]
    archive_location: Value,
    language: Value,
    r#abstract: Value,
    keyword: Value,
    note: Value,
    accessed: Value,
    original_date: Value,
    year_suffix: Value,
    citation_number: Value,
    citation_label: Value,
    custom: Value,
    // Members by which other kinds of JSON are known.
    authors: Option<IgnoredAny>,
    authorships: Option<IgnoredAny>,
    attributes: Option<IgnoredAny>,
    creators: Option<IgnoredAny>,
    csl: Option<IgnoredAny>,
    year: Option<IgnoredAny>,
}

impl Work {
    /// Whether its names or its date are where CSL has none.
    pub fn is_foreign(&self) -> bool {
        let has_other_names =
            [self.authors, self.authorships, self.attributes, self.creators, self.csl].iter().any(Option::is_some);
        has_other_names && self.author.is_null() || self.year.is_some() && self.issued.is_null()
    }

    /// The record with its id.
    pub fn read(&self, mapping: &Mapping) -> (String, Record<'static>) {
        let mut record = Record {
            court: text(&self.authority),
            section: text(&self.section),
            version: text(&self.version),
            archive: text(&self.archive),
            archive_location: text(&self.archive_location),
            language: values::language(&verbatim(&self.language), mapping),
            summary: text(&self.r#abstract),
            keywords: text(&self.keyword),
            notes: Some(text(&self.note)).into_iter().filter(|note| !note.is_empty()).collect(),
            accessed: date(&self.accessed),
            original_date: date(&self.original_date),
            issued_end: date_of_parts(&self.issued["date-parts"][1]),
            year_suffix: text(&self.year_suffix).chars().next(),
            marker: either(&self.citation_number, &self.citation_label),
            institution: text(&self.custom["institution"]),
            original: verbatim(&self.custom["original"]).into(),
            ..main_fields(self, mapping)
        };
        let others = [&self.custom["other-title"], &self.original_title, &self.title[1]].map(text);
        record.other_title = others.into_iter().find(|other| !record.title.starts_with(&**other)).unwrap_or_default();
        if record.archive == "arXiv" {
            (record.arxiv, record.archive) = (std::mem::take(&mut record.archive_location), Text::default());
            if record.kind == Kind::Preprint && record.number.strip_prefix("arXiv:") == Some(&record.arxiv) {
                record.number = Text::default();
            }
        }
        let roles =
            [("author", &mut record.authors), ("editor", &mut record.editors), ("translator", &mut record.translators)];
        for (role, names) in roles {
            names.et_al |= self.custom["et-al"].as_array().is_some_and(|roles| roles.iter().any(|one| one == role));
        }
        (verbatim(&self.id), record)
    }
}

/// The record of the `csl` of a JSON line, unless that is no item.
pub fn record_of_item(json: &str) -> Option<Record<'static>> {
    let work: Work = serde_json::from_str(json).ok().filter(|_| json.starts_with('{'))?;
    Some(work.read(&Mapping::of_own_items()).1)
}

fn either(a: &Value, b: &Value) -> Text<'static> {
    Some(text(a)).filter(|a| !a.is_empty()).unwrap_or_else(|| text(b))
}

fn main_fields(work: &Work, mapping: &Mapping) -> Record<'static> {
    let names = |value| names(value, mapping);
    let url = verbatim(&work.url);
    let (doi, resolved) = (values::doi(&verbatim(&work.doi)), values::doi_in_url(&url));
    let page = Some(either(&work.page, &work.page_first)).filter(|page| !page.is_empty());
    // Crossref lists a chapter's series before its book.
    let containers = work.container_title.as_array().filter(|titles| titles.len() > 1 && work.r#type == "book-chapter");
    let (series, container) =
        containers.map_or((&Value::Null, &work.container_title), |titles| (&titles[0], &titles[1]));
    Record {
        kind: work.r#type.as_str().and_then(|name| mapping.kind(name)).unwrap_or_default(),
        title: values::title(either(&work.title, &work.original_title), &text(&work.subtitle)),
        container: either(container, &work.container_title_short),
        series: either(&work.collection_title, series),
        event: either(&work.event_title, work.event.get("name").unwrap_or(&work.event)),
        authors: names(&work.author),
        editors: names(&work.editor),
        translators: names(&work.translator),
        // References give the year of the printed issue, where Crossref's `issued` is that of the first appearance.
        issued: [&work.published_print, &work.issued, &work.published].into_iter().find_map(date),
        volume: text(&work.volume),
        issue: text(&work.issue),
        pages: values::pages(&page.unwrap_or_else(|| text(&work.article_number))),
        page_count: text(&work.number_of_pages),
        number: text(&work.number),
        edition: values::edition(
            Some(&*either(&work.edition, &work.edition_number)).filter(|one| *one != "0").unwrap_or(""),
        ),
        genre: text(&work.genre),
        publisher: text(&work.publisher),
        location: either(&work.publisher_place, &work.publisher_location),
        url: if resolved.is_empty() { url.into() } else { Text::default() },
        doi: if doi.is_empty() { resolved } else { doi },
        pmid: text(&work.pmid),
        pmcid: text(&work.pmcid),
        isbn: text(&work.isbn),
        issn: text(&work.issn),
        ..Record::default()
    }
}

/// A string, a number, or the first of an array of them.
pub fn verbatim(value: &Value) -> String {
    match value {
        Value::String(string) => string.clone(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        Value::Array(items) => items.first().map(verbatim).unwrap_or_default(),
        _ => String::new(),
    }
}

fn text(value: &Value) -> Text<'static> {
    match value {
        Value::Null => Text::default(),
        Value::String(string) => values::text(string),
        _ => values::text(&verbatim(value)),
    }
}

fn names(value: &Value, mapping: &Mapping) -> Names<'static> {
    let name = |person: &Value| {
        let part = |name: &str| text(&person[name]);
        let either = |a, b| Some(part(a)).filter(|a| !a.is_empty()).unwrap_or_else(|| part(b));
        match person {
            _ if person["family"].as_str().is_none_or(|family| family.trim().is_empty()) => {
                let literal = Some(either("literal", "name")).filter(|literal| !literal.is_empty());
                Name { literal: literal.unwrap_or_else(|| part("given")), ..Name::default() }
            }
            _ => Name {
                family: part("family"),
                given: part("given"),
                particle: either("non-dropping-particle", "dropping-particle"),
                suffix: part("suffix"),
                literal: Text::default(),
            },
        }
    };
    let mut names = Names::default();
    for person in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
        match person {
            Value::Null => {}
            Value::String(whole) => whole.split(" and ").for_each(|one| people::add(&mut names, one, mapping)),
            _ => names.list.extend(Some(name(person)).filter(|name| *name != Name::default())),
        }
    }
    names
}

fn date(value: &Value) -> Option<Date> {
    let written = || [value, &value["raw"], &value["literal"]].into_iter().find_map(|one| values::date(&verbatim(one)));
    let date = date_of_parts(&value["date-parts"][0]).or_else(written)?;
    let season = value["season"].as_u64().filter(|&season| season <= 4 && date.month == 0).unwrap_or(0) as u8;
    Some(Date { season, ..date })
}

fn date_of_parts(parts: &Value) -> Option<Date> {
    values::date(&parts.as_array()?.iter().map(verbatim).collect::<Vec<_>>().join("-"))
}
