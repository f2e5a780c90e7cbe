//! A table as in RFC 4180, with a row for every entry.

use std::borrow::Cow;

use super::text::{self, iso_date, joined, may_be_control, on_one_line, push_escaped, push_probability};
use super::{Key, key};
use crate::Entry;
use crate::record::{Names, Record, Text};

type Column = (&'static str, for<'a> fn(&'a Record<'a>) -> Text<'a>);

const COLUMNS: [Column; 32] = [
    ("type", |record| record.kind.csl().into()),
    ("marker", |record| Cow::Borrowed(&record.marker)),
    ("author", |record| names(&record.authors)),
    ("editor", |record| names(&record.editors)),
    ("translator", |record| names(&record.translators)),
    ("title", |record| Cow::Borrowed(&record.title)),
    ("container", |record| Cow::Borrowed(&record.container)),
    ("event", |record| Cow::Borrowed(&record.event)),
    ("series", |record| Cow::Borrowed(&record.series)),
    ("volume", |record| Cow::Borrowed(&record.volume)),
    ("issue", |record| Cow::Borrowed(&record.issue)),
    ("pages", |record| Cow::Borrowed(&record.pages)),
    ("page_count", |record| Cow::Borrowed(&record.page_count)),
    ("year", |record| record.issued.map(|date| date.year.to_string()).unwrap_or_default().into()),
    ("date", |record| record.issued.map(iso_date).unwrap_or_default().into()),
    ("end_date", |record| record.issued_end.map(iso_date).unwrap_or_default().into()),
    ("original_date", |record| record.original_date.map(iso_date).unwrap_or_default().into()),
    ("accessed", |record| record.accessed.map(iso_date).unwrap_or_default().into()),
    ("publisher", |record| Cow::Borrowed(&record.publisher)),
    ("institution", |record| Cow::Borrowed(&record.institution)),
    ("location", |record| Cow::Borrowed(&record.location)),
    ("edition", |record| Cow::Borrowed(&record.edition)),
    ("genre", |record| Cow::Borrowed(&record.genre)),
    ("number", |record| Cow::Borrowed(&record.number)),
    ("doi", |record| Cow::Borrowed(&record.doi)),
    ("url", |record| Cow::Borrowed(&record.url)),
    ("arxiv", |record| Cow::Borrowed(&record.arxiv)),
    ("pmid", |record| Cow::Borrowed(&record.pmid)),
    ("pmcid", |record| Cow::Borrowed(&record.pmcid)),
    ("isbn", |record| Cow::Borrowed(&record.isbn)),
    ("issn", |record| Cow::Borrowed(&record.issn)),
    ("note", |record| text::notes(record).into()),
];

/// These follow all others, so that no column of an earlier release moves.
const LAST_COLUMNS: [Column; 9] = [
    ("court", |record| Cow::Borrowed(&record.court)),
    ("section", |record| Cow::Borrowed(&record.section)),
    ("version", |record| Cow::Borrowed(&record.version)),
    ("archive", |record| Cow::Borrowed(&record.archive)),
    ("archive_location", |record| Cow::Borrowed(&record.archive_location)),
    ("language", |record| Cow::Borrowed(&record.language)),
    ("other_title", |record| Cow::Borrowed(&record.other_title)),
    ("abstract", |record| Cow::Borrowed(&record.summary)),
    ("keywords", |record| Cow::Borrowed(&record.keywords)),
];

pub fn write_header(more: &[(&str, String)], out: &mut String) {
    out.push_str("key");
    let names = COLUMNS.iter().map(|column| column.0).chain(["confidence", "text", "error"]);
    names
        .chain(more.iter().map(|cell| cell.0))
        .chain(LAST_COLUMNS.map(|column| column.0))
        .chain(["note_number", "locator"])
        .for_each(|name| push_cell(out, name));
    out.push_str("\r\n");
}

pub fn write(entry: &Entry<'_>, record: Option<&Record<'_>>, more: &[(&str, String)], out: &mut String) -> Option<Key> {
    let key = record.map(|record| key::write(record, out));
    for (_, value) in &COLUMNS {
        push_cell(out, &record.map(value).unwrap_or_default());
    }
    out.push(',');
    push_probability(out, entry.confidence);
    for cell in
        [&entry.text, entry.error.as_deref().unwrap_or_default()].into_iter().chain(more.iter().map(|cell| &*cell.1))
    {
        push_cell(out, cell);
    }
    LAST_COLUMNS.iter().for_each(|(_, value)| push_cell(out, &record.map(value).unwrap_or_default()));
    [&entry.note_number, &entry.locator]
        .into_iter()
        .for_each(|cell| push_cell(out, cell.as_deref().unwrap_or_default()));
    out.push_str("\r\n");
    key.map(|place| Key::at(place, out))
}

fn names(names: &Names<'_>) -> Text<'static> {
    let list: Vec<String> = names.list.iter().map(text::inverted_name).collect();
    joined(list.iter().map(String::as_str).chain(names.et_al.then_some("et al.")), "; ").into()
}

/// Appends a cell after the first.
pub fn push_cell(out: &mut String, value: &str) {
    out.push(',');
    if value.is_empty() {
        return;
    }
    out.push('"');
    // A spreadsheet would run the cell as a formula.
    let visible = value.trim_start_matches(|letter: char| letter.is_whitespace() || letter.is_control());
    if visible.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        out.push('\'');
    }
    let is_special = |byte| (byte == b'"') | may_be_control(byte);
    push_escaped(out, value, is_special, |out, letter| match letter {
        '"' => out.push_str("\"\""),
        _ => out.push(on_one_line(letter)),
    });
    out.push('"');
}
