//! One object of CSL-JSON or of Crossref's works JSON, which differs from it in little but arrays around the titles.

use serde::Deserialize;
use serde_json::Value;

use super::values;
use crate::record::{Date, Name, Record, Text};
use crate::{Error, Result};

/// Each member is a [`Value`], since catalogues put numbers for strings and strings for arrays.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Work {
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
}

pub fn read(json: &str) -> Result<(String, Record<'static>)> {
    let work: Work = serde_json::from_str(json).map_err(|error| {
        Error::Invalid(format!("bad JSON: {error} of the record").replace(" at line 1 column", " at column"))
    })?;
    let either = |a, b| Some(text(a)).filter(|a| !a.is_empty()).unwrap_or_else(|| text(b));
    let url = verbatim(&work.url);
    let (doi, resolved) = (values::doi(&verbatim(&work.doi)), values::doi_in_url(&url));
    let page = Some(either(&work.page, &work.page_first)).filter(|page| !page.is_empty());
    // Crossref lists a chapter's series before its book.
    let containers = work.container_title.as_array().filter(|titles| titles.len() > 1 && work.r#type == "book-chapter");
    let (series, container) =
        containers.map_or((&Value::Null, &work.container_title), |titles| (&titles[0], &titles[1]));
    let record = Record {
        kind: values::kind(work.r#type.as_str().unwrap_or_default()),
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
    };
    Ok((verbatim(&work.id), record))
}

/// A string, a number, or the first of an array of them.
fn verbatim(value: &Value) -> String {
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

fn names(value: &Value) -> crate::record::Names<'static> {
    let name = |person: &Value| {
        let part = |name: &str| text(&person[name]);
        let either = |a, b| Some(part(a)).filter(|a| !a.is_empty()).unwrap_or_else(|| part(b));
        match person {
            Value::String(whole) => values::name(whole),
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
    let people = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let list = people.iter().map(name).filter(|name| *name != Name::default()).collect();
    crate::record::Names { list, et_al: false }
}

fn date(value: &Value) -> Option<Date> {
    match value["date-parts"][0].as_array() {
        Some(parts) => values::date(&parts.iter().map(verbatim).collect::<Vec<_>>().join("-")),
        None => [value, &value["raw"], &value["literal"]].into_iter().find_map(|one| values::date(&verbatim(one))),
    }
}
