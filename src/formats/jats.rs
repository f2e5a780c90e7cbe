//! A JATS `ref-list`. Each `ref` has the fields as an `element-citation`, and the printed text as a `mixed-citation`.

use super::Key;
use super::text::{self, date_parts, iso_date};
use super::xml::Xml;
use crate::record::{Kind, Names, Record};

pub const HEAD: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<ref-list>\n";
pub const FOOT: &str = "</ref-list>\n";

pub fn write(record: &Record<'_>, out: &mut String) -> Key {
    let key = Xml::entry(out, ("ref", "id"), record, |xml| {
        xml.text("label", &[], &record.marker);
        xml.parent("element-citation", &[("publication-type", publication_type(record.kind))], |xml| {
            add_names(xml, "author", &record.authors);
            add_names(xml, "editor", &record.editors);
            add_names(xml, "translator", &record.translators);
            add_titles(xml, record);
            xml.text("edition", &[], &record.edition);
            xml.text("publisher-loc", &[], &record.location);
            xml.text("publisher-name", &[], &record.publisher);
            xml.text("institution", &[], &record.institution);
            add_dates(xml, record);
            add_numbers(xml, record);
            add_identifiers(xml, record);
            xml.text("version", &[], &record.version);
            for (kind, value) in [
                ("genre", &record.genre),
                ("court", &record.court),
                ("section", &record.section),
                ("archive", &record.archive),
                ("archive-location", &record.archive_location),
                ("language", &record.language),
                ("abstract", &record.summary),
                ("keywords", &record.keywords),
            ] {
                xml.text("comment", &[("content-type", kind)], value);
            }
            xml.text("comment", &[], &text::notes(record));
        });
        xml.text("mixed-citation", &[], &record.original);
    });
    Key::at(key, out)
}

fn publication_type(kind: Kind) -> &'static str {
    match kind {
        Kind::Article => "journal",
        Kind::ConferencePaper => "confproc",
        Kind::Book | Kind::Chapter => "book",
        Kind::Thesis => "thesis",
        Kind::Report => "report",
        Kind::Patent => "patent",
        Kind::WebPage => "webpage",
        Kind::Preprint => "preprint",
        Kind::NewspaperArticle => "newspaper",
        Kind::Case => "legal-case",
        Kind::Legislation => "legislation",
        Kind::Standard => "standard",
        Kind::Software => "software",
        Kind::Dataset => "data",
        Kind::Manuscript => "manuscript",
        Kind::Other => "other",
    }
}

fn add_names(xml: &mut Xml<'_>, role: &str, names: &Names<'_>) {
    if names.list.is_empty() {
        return;
    }
    xml.parent("person-group", &[("person-group-type", role)], |xml| {
        for name in &names.list {
            xml.text("collab", &[], &name.literal);
            if !name.family.is_empty() {
                let is_eastern = name.family.starts_with(|letter| letter >= '\u{3000}');
                xml.parent("name", &[("name-style", if is_eastern { "eastern" } else { "" })], |xml| {
                    xml.text("surname", &[], &text::surname(name));
                    xml.text("given-names", &[], &name.given);
                    xml.text("suffix", &[], &name.suffix);
                });
            }
        }
        if names.et_al {
            xml.empty("etal", &[]);
        }
    });
}

fn add_titles(xml: &mut Xml<'_>, record: &Record<'_>) {
    let element = match record.kind {
        Kind::Book | Kind::Thesis | Kind::Report if record.container.is_empty() => "source",
        Kind::Book | Kind::Chapter => "chapter-title",
        Kind::Dataset | Kind::Software => "data-title",
        _ => "article-title",
    };
    xml.text(element, &[], &record.title);
    xml.text("trans-title", &[], &record.other_title);
    xml.text("source", &[], &record.container);
    xml.text("conf-name", &[], &record.event);
    xml.text("series", &[], &record.series);
}

fn add_dates(xml: &mut Xml<'_>, record: &Record<'_>) {
    if let Some(date) = record.issued {
        xml.text("year", &[("iso-8601-date", &iso_date(date))], &text::printed_year(record));
        for (element, part) in ["month", "day"].into_iter().zip(date_parts(date).skip(1)) {
            xml.text(element, &[], &part.to_string());
        }
        xml.text("season", &[], text::season_name(date));
    }
    for (kind, date) in
        [("end-date", record.issued_end), ("original-date", record.original_date), ("access-date", record.accessed)]
    {
        let date = date.map(iso_date).unwrap_or_default();
        xml.text("date-in-citation", &[("content-type", kind), ("iso-8601-date", &date)], &date);
    }
}

fn add_numbers(xml: &mut Xml<'_>, record: &Record<'_>) {
    xml.text("volume", &[], &record.volume);
    xml.text("issue", &[], &record.issue);
    let (first, last) = record.page_range();
    let is_article_number = last.is_empty() && first.starts_with('e');
    xml.text(if is_article_number { "elocation-id" } else { "fpage" }, &[], first);
    xml.text("lpage", &[], last);
    if record.pages.contains(',') {
        xml.text("page-range", &[], &record.pages);
    }
    xml.text("size", &[("units", "pages")], &record.page_count);
}

fn add_identifiers(xml: &mut Xml<'_>, record: &Record<'_>) {
    let (patent, number) = if record.kind == Kind::Patent { (&*record.number, "") } else { ("", &*record.number) };
    xml.text("patent", &[], patent);
    for (kind, value) in [
        ("doi", &*record.doi),
        ("arxiv", &record.arxiv),
        ("pmid", &record.pmid),
        ("pmcid", &record.pmcid),
        ("other", number),
    ] {
        xml.text("pub-id", &[("pub-id-type", kind)], value);
    }
    xml.text("isbn", &[], &record.isbn);
    xml.text("issn", &[], &record.issn);
    xml.text("uri", &[], &record.url);
}
