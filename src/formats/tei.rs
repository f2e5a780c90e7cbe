//! TEI P5, with each `biblStruct` laid out as GROBID lays it out.

use super::Key;
use super::text::{self, iso_date};
use super::xml::Xml;
use crate::record::{Kind, Name, Names, Record};

pub const HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc>
  <titleStmt><title>References</title></titleStmt>
  <publicationStmt><p/></publicationStmt>
  <sourceDesc><p>Parsed by Shoshi</p></sourceDesc>
</fileDesc></teiHeader>
<text><body><div type="references"><listBibl>
"#;
pub const FOOT: &str = "</listBibl></div></body></text>\n</TEI>\n";

pub fn write(record: &Record<'_>, out: &mut String) -> Key {
    let is_part =
        !record.container.is_empty() || matches!(record.kind, Kind::Article | Kind::ConferencePaper | Kind::Chapter);
    let key = Xml::entry(out, ("biblStruct", "xml:id"), record, |xml| {
        if is_part {
            xml.parent("analytic", &[], |xml| {
                add_title(xml, record, "a");
                add_names(xml, "author", "", &record.authors);
                add_identifiers(xml, record);
            });
        }
        xml.parent("monogr", &[], |xml| {
            let level = if matches!(record.kind, Kind::Article | Kind::NewspaperArticle) { "j" } else { "m" };
            // A monogr must open with a title.
            if (if is_part { &record.container } else { &record.title }).is_empty() {
                xml.empty("title", &[]);
            }
            if is_part {
                xml.text("title", &[("level", level)], &record.container);
            } else {
                add_title(xml, record, level);
                add_identifiers(xml, record);
            }
            add_monograph(xml, record, is_part);
        });
        if !record.series.is_empty() {
            xml.parent("series", &[], |xml| xml.text("title", &[("level", "s")], &record.series));
        }
        xml.text("note", &[("type", "report_type")], &record.genre);
        for (kind, value) in
            [("language", &record.language), ("abstract", &record.summary), ("keywords", &record.keywords)]
        {
            xml.text("note", &[("type", kind)], value);
        }
        xml.text("note", &[], &text::notes(record));
        xml.text("note", &[("type", "raw_reference")], &record.original);
    });
    Key::at(key, out)
}

fn add_title(xml: &mut Xml<'_>, record: &Record<'_>, level: &str) {
    xml.text("title", &[("level", level), ("type", "main")], &record.title);
    xml.text("title", &[("level", level), ("type", "alt")], &record.other_title);
}

fn add_identifiers(xml: &mut Xml<'_>, record: &Record<'_>) {
    for (kind, value) in [
        ("DOI", &record.doi),
        ("arXiv", &record.arxiv),
        ("PMID", &record.pmid),
        ("PMCID", &record.pmcid),
        ("shelfmark", &record.archive_location),
        ("", &record.number),
    ] {
        xml.text("idno", &[("type", kind)], value);
    }
    if !record.url.is_empty() {
        xml.empty("ptr", &[("target", &record.url)]);
    }
}

/// The publication. TEI wants its people after all its titles and identifiers.
fn add_monograph(xml: &mut Xml<'_>, record: &Record<'_>, is_part: bool) {
    xml.text("idno", &[("type", "ISBN")], &record.isbn);
    xml.text("idno", &[("type", "ISSN")], &record.issn);
    if !is_part {
        add_names(xml, "author", "", &record.authors);
    }
    add_names(xml, "editor", "", &record.editors);
    add_names(xml, "editor", "translator", &record.translators);
    xml.text("meeting", &[], &record.event);
    for (role, body) in [("", &record.institution), ("court", &record.court), ("archive", &record.archive)] {
        if !body.is_empty() {
            xml.parent("respStmt", &[], |xml| {
                xml.empty("resp", &[("key", role)]);
                xml.text("orgName", &[], body);
            });
        }
    }
    xml.text("edition", &[], &text::joined([&*record.edition, &record.version], ", "));
    xml.parent("imprint", &[], |xml| add_imprint(xml, record));
    if !record.page_count.is_empty() {
        xml.parent("extent", &[], |xml| xml.text("measure", &[("unit", "pages")], &record.page_count));
    }
}

fn add_imprint(xml: &mut Xml<'_>, record: &Record<'_>) {
    xml.text("publisher", &[], &record.publisher);
    xml.text("pubPlace", &[], &record.location);
    xml.text("biblScope", &[("unit", "volume")], &record.volume);
    xml.text("biblScope", &[("unit", "issue")], &record.issue);
    xml.text("biblScope", &[("unit", "section")], &record.section);
    match record.page_range() {
        (from, to) if !to.is_empty() && !record.pages.contains(',') => {
            xml.empty("biblScope", &[("unit", "page"), ("from", from), ("to", to)]);
        }
        _ => xml.text("biblScope", &[("unit", "page")], &record.pages),
    }
    match record.issued {
        Some(date) => {
            let (when, end) = (iso_date(date), record.issued_end.map(iso_date).unwrap_or_default());
            let printed = text::joined([text::season_name(date), &text::joined([&*when, &end], "/")], " ");
            xml.text("date", &[("type", "published"), ("when", &when)], &printed);
        }
        // An imprint cannot be empty.
        None => xml.empty("date", &[]),
    }
    for (kind, date) in [("original", record.original_date), ("accessed", record.accessed)] {
        let when = date.map(iso_date).unwrap_or_default();
        xml.text("date", &[("type", kind), ("when", &when)], &when);
    }
}

fn add_names(xml: &mut Xml<'_>, element: &str, role: &str, names: &Names<'_>) {
    for name in &names.list {
        xml.parent(element, &[("role", role)], |xml| add_name(xml, name));
    }
    if names.et_al {
        xml.empty(element, &[("role", "et-al")]);
    }
}

fn add_name(xml: &mut Xml<'_>, name: &Name<'_>) {
    xml.text("orgName", &[], &name.literal);
    if !name.family.is_empty() {
        xml.parent("persName", &[], |xml| {
            let (first, middle) = name.given.split_once(' ').unwrap_or((&name.given, ""));
            xml.text("forename", &[("type", "first")], first);
            xml.text("forename", &[("type", "middle")], middle);
            xml.text("surname", &[], &text::surname(name));
            xml.text("genName", &[], &name.suffix);
        });
    }
}
