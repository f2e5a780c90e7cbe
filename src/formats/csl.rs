//! CSL-JSON 1.0.2. What CSL has no variable for goes under `custom`.

use core::ops::Range;

use super::json::{Object, push_array, push_string};
use super::text::{date_parts, notes, push_number};
use super::{Key, key};
use crate::record::{Date, Kind, Names, Record};

/// Whether the item holds the printed reference. A JSONL object has it already.
#[derive(Clone, Copy, PartialEq)]
pub enum Original {
    Kept,
    Omitted,
}

pub fn write(record: &Record<'_>, out: &mut String) -> Key {
    Key::at(push_item(record, Original::Kept, out), out)
}

/// Returns the place of the item's key in `out`.
pub fn push_item(record: &Record<'_>, original: Original, out: &mut String) -> Range<usize> {
    Object::push(out, |item| {
        let id = item.member("id");
        id.push('"');
        let key = key::write(record, id);
        id.push('"');
        item.text("type", record.kind.csl());
        let is_number = record.marker.bytes().all(|byte| byte.is_ascii_digit());
        item.text(if is_number { "citation-number" } else { "citation-label" }, &record.marker);
        for (role, names) in roles(record) {
            add_names(item, role, names);
        }
        item.text("title", &record.title);
        item.text("container-title", &record.container);
        item.text("event-title", &record.event);
        item.text("collection-title", &record.series);
        item.text("volume", &record.volume);
        item.text("issue", &record.issue);
        item.text("page", &record.pages);
        item.text("number-of-pages", &record.page_count);
        add_date(item, "issued", record.issued, record.issued_end);
        if let Some(letter) = record.year_suffix {
            item.text("year-suffix", letter.encode_utf8(&mut [0; 4]));
        }
        add_date(item, "original-date", record.original_date, None);
        add_date(item, "accessed", record.accessed, None);
        item.text("publisher", record.publisher_or_institution());
        item.text("publisher-place", &record.location);
        item.text("edition", &record.edition);
        item.text("genre", &record.genre);
        item.text("authority", &record.court);
        item.text("section", &record.section);
        item.text("version", &record.version);
        item.text("language", &record.language);
        item.text("abstract", &record.summary);
        item.text("keyword", &record.keywords);
        add_identifiers(item, record);
        item.text("note", &notes(record));
        add_custom(item, record, original);
        key
    })
}

fn roles<'a>(record: &'a Record<'a>) -> [(&'static str, &'a Names<'a>); 3] {
    [("author", &record.authors), ("editor", &record.editors), ("translator", &record.translators)]
}

fn add_names(item: &mut Object<'_>, role: &str, names: &Names<'_>) {
    if names.list.is_empty() {
        return;
    }
    push_array(item.member(role), &names.list, |out, name| {
        Object::push(out, |parts| {
            parts.text("family", &name.family);
            parts.text("given", &name.given);
            parts.text("non-dropping-particle", &name.particle);
            parts.text("suffix", &name.suffix);
            parts.text("literal", &name.literal);
        });
    });
}

fn add_date(item: &mut Object<'_>, name: &str, start: Option<Date>, end: Option<Date>) {
    let Some(start) = start else { return };
    Object::push(item.member(name), |date| {
        // citeproc-js refuses a range whose ends have different numbers of parts.
        let shared = end.map_or(3, |end| date_parts(start).count().min(date_parts(end).count()));
        let end = end.filter(|&end| date_parts(start).take(shared).ne(date_parts(end).take(shared)));
        let parts = if end.is_some() { shared } else { 3 };
        push_array(date.member("date-parts"), [start].into_iter().chain(end), |out, date| {
            push_array(out, date_parts(date).take(parts), push_number)
        });
        if start.season > 0 {
            date.number("season", start.season.into());
        }
    });
}

fn add_identifiers(item: &mut Object<'_>, record: &Record<'_>) {
    item.text("number", &record.number);
    if record.arxiv.is_empty() {
        item.text("archive", &record.archive);
        item.text("archive_location", &record.archive_location);
    } else {
        // Styles print a preprint's number, and seldom its archive.
        if record.kind == Kind::Preprint && record.number.is_empty() {
            item.text("number", &["arXiv:", &record.arxiv].concat());
        }
        item.text("archive", "arXiv");
        item.text("archive_location", &record.arxiv);
    }
    item.text("DOI", &record.doi);
    item.text("URL", &record.url);
    item.text("PMID", &record.pmid);
    item.text("PMCID", &record.pmcid);
    item.text("ISBN", &record.isbn);
    item.text("ISSN", &record.issn);
}

fn add_custom(item: &mut Object<'_>, record: &Record<'_>, original: Original) {
    let original = if original == Original::Kept { &*record.original } else { "" };
    let institution = if record.publisher.is_empty() { "" } else { &*record.institution };
    let shortened = roles(record).into_iter().filter(|(_, names)| names.et_al).map(|(role, _)| role);
    let has_et_al = shortened.clone().next().is_some();
    if has_et_al || !original.is_empty() || !institution.is_empty() || !record.other_title.is_empty() {
        Object::push(item.member("custom"), |custom| {
            if has_et_al {
                push_array(custom.member("et-al"), shortened, push_string);
            }
            custom.text("institution", institution);
            custom.text("other-title", &record.other_title);
            custom.text("original", original);
        });
    }
}
