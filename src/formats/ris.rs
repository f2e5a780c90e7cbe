//! RIS, with the tags as EndNote and Zotero read them.

use super::text::{self, iso_date, may_be_control, on_one_line, push_escaped, push_padded};
use super::{Key, key};
use crate::record::{Date, Kind, Record};

pub fn write(record: &Record<'_>, out: &mut String) -> Key {
    tag(out, "TY", reference_type(record.kind));
    out.push_str("ID  - ");
    let key = key::write(record, out);
    out.push_str("\r\n");
    // A book's secondary author and title are those of its series.
    let is_whole = matches!(record.kind, Kind::Book | Kind::Report) && record.container.is_empty();
    let editor = if record.kind == Kind::Book { "A3" } else { "A2" };
    for (role, names) in [("AU", &record.authors), (editor, &record.editors), ("A4", &record.translators)] {
        for name in &names.list {
            tag(out, role, &text::inverted_name(name));
        }
    }
    tag(out, "TI", &record.title);
    tag(out, "T2", &record.container);
    tag(out, if is_whole { "T2" } else { "T3" }, &record.series);
    tag(out, "VL", &record.volume);
    tag(out, "IS", &record.issue);
    let (first, last) = if record.pages.contains(',') { (&*record.pages, "") } else { record.page_range() };
    tag(out, "SP", if first.is_empty() && is_whole { &record.page_count } else { first });
    tag(out, "EP", last);
    if let Some(date) = record.issued {
        tag(out, "PY", &iso_date(Date { year: date.year, ..Date::default() }));
    }
    tag_date(out, "DA", record.issued.filter(|date| date.month > 0 || date.season > 0));
    tag(out, "PB", record.publisher_or_institution());
    tag(out, "CY", &record.location);
    tag(out, "ET", &record.edition);
    tag(out, "M3", &record.genre);
    tag(out, if matches!(record.kind, Kind::Report | Kind::Patent) { "SN" } else { "M1" }, &record.number);
    tag(out, "SN", &record.isbn);
    tag(out, "SN", &record.issn);
    tag(out, "DO", &record.doi);
    tag(out, "UR", &record.url);
    tag_date(out, "Y2", record.accessed);
    tag(out, "AN", &record.pmid);
    tag(out, "C2", &record.pmcid);
    tag(out, "LB", &record.marker);
    tag_notes(out, record);
    out.push_str("ER  - \r\n");
    Key::at(key, out)
}

fn reference_type(kind: Kind) -> &'static str {
    match kind {
        Kind::Article => "JOUR",
        Kind::ConferencePaper => "CPAPER",
        Kind::Book => "BOOK",
        Kind::Chapter => "CHAP",
        Kind::Thesis => "THES",
        Kind::Report => "RPRT",
        Kind::Patent => "PAT",
        Kind::WebPage => "ELEC",
        Kind::Preprint => "UNPB",
        Kind::NewspaperArticle => "NEWS",
        Kind::Case => "CASE",
        Kind::Legislation => "STAT",
        Kind::Standard => "STAND",
        Kind::Software => "COMP",
        Kind::Dataset => "DATA",
        Kind::Manuscript => "MANSCPT",
        Kind::Other => "GEN",
    }
}

/// The notes, then the values that have no tag, then the printed reference.
fn tag_notes(out: &mut String, record: &Record<'_>) {
    tag(out, "N1", &text::notes(record));
    let institution = if record.publisher.is_empty() { "" } else { &*record.institution };
    let original_date = record.original_date.map(iso_date).unwrap_or_default();
    for (name, value) in [
        ("arXiv", &*record.arxiv),
        ("Event", &record.event),
        ("Institution", institution),
        ("Original date", &original_date),
        ("Cited as", record.original.trim()),
    ] {
        if !value.is_empty() {
            tag(out, "N1", &format!("{name}: {value}"));
        }
    }
}

/// `YYYY/MM/DD/other`, where any part may be empty.
fn tag_date(out: &mut String, name: &str, date: Option<Date>) {
    let Some(date) = date else { return };
    let mut value = String::new();
    for (part, width) in [(date.year, 4), (date.month.into(), 2), (date.day.into(), 2)] {
        if part > 0 {
            push_padded(&mut value, part, width);
        }
        value.push('/');
    }
    value.push_str(text::season_name(date));
    tag(out, name, &value);
}

fn tag(out: &mut String, name: &str, value: &str) {
    if !value.is_empty() {
        out.extend([name, "  - "]);
        push_escaped(out, value, may_be_control, |out, letter| out.push(on_one_line(letter)));
        out.push_str("\r\n");
    }
}
