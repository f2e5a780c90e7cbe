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
    let editor = if matches!(record.kind, Kind::Book | Kind::Case) { "A3" } else { "A2" };
    for (role, names) in [("AU", &record.authors), (editor, &record.editors), ("A4", &record.translators)] {
        for name in &names.list {
            // Zotero cuts any name at its first comma.
            let body = Some(&name.literal)
                .filter(|body| body.contains(','))
                .map(|body| body.replace(", ", " ").replace(',', " "));
            tag(out, role, &body.unwrap_or_else(|| text::inverted_name(name)));
        }
    }
    tag(out, "TI", &record.title);
    tag(out, "TT", &record.other_title);
    match record.kind {
        Kind::ConferencePaper => {
            tag(out, "C3", &record.container);
            tag(out, "T2", &record.event);
        }
        Kind::Case => tag(out, "A2", &record.container),
        _ => tag(out, "T2", &record.container),
    }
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
    let has_court = record.kind == Kind::Case && !record.court.is_empty();
    tag(out, "PB", if has_court { &record.court } else { record.publisher_or_institution() });
    tag(out, "CY", &record.location);
    tag(out, "ET", if record.edition.is_empty() { &record.version } else { &record.edition });
    tag(out, "SE", &record.section);
    tag(out, "M3", &record.genre);
    let number = match record.kind {
        Kind::Report | Kind::Patent | Kind::Standard => "SN",
        Kind::Case => "SV",
        _ => "M1",
    };
    tag(out, number, &record.number);
    tag(out, "SN", &record.isbn);
    tag(out, "SN", &record.issn);
    tag(out, "DO", &record.doi);
    tag(out, "UR", &record.url);
    tag_date(out, "Y2", record.accessed);
    tag(out, "DB", &record.archive);
    tag(out, "AN", if record.archive_location.is_empty() { &record.pmid } else { &record.archive_location });
    // Of other types, this tag is a person or a date.
    tag(out, "C2", if record.kind == Kind::Article { &record.pmcid } else { "" });
    tag(out, "LA", &record.language);
    tag(out, "AB", &record.summary);
    record.keywords.split("; ").for_each(|keyword| tag(out, "KW", keyword));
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
        Kind::NewspaperArticle => "NEWS",
        Kind::Case => "CASE",
        Kind::Legislation => "STAT",
        Kind::Standard => "STAND",
        Kind::Software => "COMP",
        Kind::Dataset => "DATA",
        // Zotero would take `UNPB` for a journal article.
        Kind::Manuscript | Kind::Preprint => "MANSCPT",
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
        ("PMCID", if record.kind == Kind::Article { "" } else { &record.pmcid }),
        ("PMID", if record.archive_location.is_empty() { "" } else { &record.pmid }),
        ("Event", if record.kind == Kind::ConferencePaper { "" } else { &record.event }),
        ("Authority", if record.kind == Kind::Case { "" } else { &record.court }),
        (
            "Publisher",
            if record.kind == Kind::Case && !record.court.is_empty() { record.publisher_or_institution() } else { "" },
        ),
        ("Version", if record.edition.is_empty() { "" } else { &record.version }),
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
