//! BibTeX and BibLaTeX, in UTF-8.

use core::cell::OnceCell;

use super::text::{self, iso_date, joined, may_be_control, on_one_line, push_escaped, push_number};
use super::{Key, key};
use crate::language::KIND_LOWER_DEGREE;
use crate::record::{Date, Kind, Name, Names, Record, range_ends};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Bibtex,
    Biblatex,
}

impl Dialect {
    fn pick(self, bibtex: &'static str, biblatex: &'static str) -> &'static str {
        if self == Self::Bibtex { bibtex } else { biblatex }
    }
}

/// The fields that we write and that BibLaTeX's data model denies each type. Their values go into the note.
#[rustfmt::skip]
const LACKING: [(&str, &[&str]); 11] = [
    ("article", &["eventtitle", "pagetotal", "publisher", "institution", "location", "edition", "type", "isbn"]),
    ("inproceedings", &["translator", "pagetotal", "institution", "edition", "type", "issn", "version"]),
    ("book", &["booktitle", "eventtitle", "institution", "type", "issn", "version"]),
    ("incollection", &["eventtitle", "pagetotal", "institution", "type", "issn", "version"]),
    ("thesis", &["editor", "translator", "howpublished", "eventtitle", "series", "volume", "number", "publisher", "edition", "isbn", "issn", "version"]),
    ("report", &["editor", "translator", "howpublished", "eventtitle", "series", "volume", "publisher", "edition", "isbn", "issn"]),
    ("patent", &["editor", "translator", "howpublished", "eventtitle", "series", "volume", "pages", "pagetotal", "publisher", "institution", "edition", "isbn", "issn"]),
    ("online", &["translator", "eventtitle", "series", "volume", "number", "pages", "pagetotal", "publisher", "institution", "location", "edition", "type", "isbn", "issn"]),
    ("misc", LACKING_IN_MISC),
    ("software", LACKING_IN_MISC),
    ("dataset", &["translator", "howpublished", "eventtitle", "volume", "pages", "pagetotal", "institution", "isbn", "issn"]),
];
const LACKING_IN_MISC: &[&str] = &[
    "translator",
    "eventtitle",
    "series",
    "volume",
    "number",
    "pages",
    "pagetotal",
    "publisher",
    "institution",
    "edition",
    "isbn",
    "issn",
];

pub fn write(record: &Record<'_>, dialect: Dialect, out: &mut String) -> Key {
    let entry_type = entry_type(record, dialect);
    out.extend(["@", entry_type, "{"]);
    let key = key::write(record, out);
    out.push_str(",\n");
    let lacking = LACKING.iter().find(|(name, _)| dialect == Dialect::Biblatex && *name == entry_type);
    let mut fields = Fields { out, lacking: lacking.map_or(&[], |lacking| lacking.1), note: String::new() };
    fields.names("author", &record.authors);
    fields.names("editor", &record.editors);
    fields.names("translator", &record.translators);
    fields.title("title", &record.title);
    fields.text("titleaddon", &record.other_title);
    match record.kind {
        Kind::Article | Kind::NewspaperArticle => {
            fields.text(dialect.pick("journal", "journaltitle"), &record.container)
        }
        Kind::ConferencePaper | Kind::Chapter | Kind::Book => fields.title("booktitle", &record.container),
        Kind::WebPage | Kind::Preprint => fields.text(dialect.pick("howpublished", "organization"), &record.container),
        _ => fields.text("howpublished", &record.container),
    }
    fields.text("eventtitle", &record.event);
    fields.text("series", &record.series);
    fields.text("volume", &record.volume);
    let (number, spare_number) =
        if record.issue.is_empty() { (&*record.number, "") } else { (&*record.issue, &*record.number) };
    fields.text("number", number);
    fields.text("pages", &page_ranges(&record.pages));
    fields.text("pagetotal", &record.page_count);
    match dialect {
        Dialect::Bibtex => fields.year_and_month(record),
        Dialect::Biblatex => fields.date("date", record.issued, record.issued_end),
    }
    fields.date("origdate", record.original_date, None);
    add_makers(&mut fields, record, dialect);
    fields.text("edition", &record.edition);
    fields.text("type", &record.genre);
    add_identifiers(&mut fields, record, dialect);
    fields.text("version", &record.version);
    fields.text("library", &joined([&*record.archive, &record.archive_location], ", "));
    fields.text("abstract", &record.summary);
    fields.text("keywords", &record.keywords.replace("; ", ", "));
    fields.note(&joined([&*record.court, &record.section, spare_number, &text::notes(record)], "; "));
    fields.text(dialect.pick("annote", "annotation"), record.original.trim());
    out.push_str("}\n");
    Key::at(key, out)
}

fn entry_type(record: &Record<'_>, dialect: Dialect) -> &'static str {
    match record.kind {
        Kind::Article | Kind::NewspaperArticle => "article",
        Kind::ConferencePaper => "inproceedings",
        Kind::Book => "book",
        Kind::Chapter => "incollection",
        Kind::Thesis if is_below_doctorate(&record.genre) => dialect.pick("mastersthesis", "thesis"),
        Kind::Thesis => dialect.pick("phdthesis", "thesis"),
        Kind::Report => dialect.pick("techreport", "report"),
        Kind::Patent => dialect.pick("misc", "patent"),
        Kind::WebPage | Kind::Preprint => dialect.pick("misc", "online"),
        Kind::Case => dialect.pick("misc", "jurisdiction"),
        Kind::Legislation => dialect.pick("misc", "legislation"),
        Kind::Standard => dialect.pick("techreport", "report"),
        Kind::Software => dialect.pick("misc", "software"),
        Kind::Dataset => dialect.pick("misc", "dataset"),
        Kind::Manuscript | Kind::Other => "misc",
    }
}

fn is_below_doctorate(genre: &str) -> bool {
    let genre = genre.to_lowercase().replace('.', "");
    KIND_LOWER_DEGREE.is_in(&genre)
        || genre.split(' ').any(|word| ["ms", "msc", "ma", "mphil", "meng", "bsc", "ba"].contains(&word))
}

fn add_makers(fields: &mut Fields<'_>, record: &Record<'_>, dialect: Dialect) {
    // Styles print only the institution of a thesis or report, and only the publisher of the rest.
    let (publisher, institution) = match (record.kind, &*record.publisher, &*record.institution) {
        (Kind::Thesis | Kind::Report | Kind::Standard, publisher, "") => ("", publisher),
        (Kind::Book | Kind::Chapter | Kind::ConferencePaper, "", institution) => (institution, ""),
        (_, publisher, institution) => (publisher, institution),
    };
    let institution_field =
        if record.kind == Kind::Thesis { dialect.pick("school", "institution") } else { "institution" };
    let mut add = |name, value| match dialect {
        Dialect::Bibtex => fields.text(name, value),
        Dialect::Biblatex => fields.list(name, value),
    };
    add("publisher", publisher);
    add(institution_field, institution);
    add(dialect.pick("address", "location"), &record.location);
}

fn add_identifiers(fields: &mut Fields<'_>, record: &Record<'_>, dialect: Dialect) {
    fields.verbatim("doi", &record.doi);
    fields.verbatim("url", &record.url);
    fields.date("urldate", record.accessed, None);
    if !record.arxiv.is_empty() {
        fields.verbatim("eprint", &record.arxiv);
        fields.text(dialect.pick("archiveprefix", "eprinttype"), dialect.pick("arXiv", "arxiv"));
    }
    for (name, value) in [("pmid", &record.pmid), ("pmcid", &record.pmcid)] {
        match dialect {
            Dialect::Bibtex => fields.text(name, value),
            Dialect::Biblatex => fields.aside(name, value.is_empty(), |out| push_latex(out, value)),
        }
    }
    fields.text("isbn", &record.isbn);
    fields.text("issn", &record.issn);
}

/// Doubles the hyphen that parts each range's two pages.
fn page_ranges(pages: &str) -> String {
    let mut ranges = String::new();
    for range in pages.split_inclusive(',') {
        match range_ends(range) {
            (first, "") => ranges.push_str(first),
            (first, last) => ranges.extend([first, "--", last]),
        }
    }
    ranges
}

/// The fields of one entry. An empty value adds none.
struct Fields<'a> {
    out: &'a mut String,
    lacking: &'static [&'static str],
    /// The values that have no field, in LaTeX.
    note: String,
}

impl Fields<'_> {
    fn braced(&mut self, name: &str, is_empty: bool, write: impl FnOnce(&mut String)) {
        if !is_empty && !self.lacking.contains(&name) {
            self.out.extend(["  ", name, " = {"]);
            write(self.out);
            self.out.push_str("},\n");
        } else {
            self.aside(name, is_empty, write);
        }
    }

    fn aside(&mut self, name: &str, is_empty: bool, write: impl FnOnce(&mut String)) {
        if !is_empty {
            self.note.extend(["; ", name, ": "]);
            write(&mut self.note);
        }
    }

    fn note(&mut self, text: &str) {
        let asides = std::mem::take(&mut self.note);
        self.braced("note", text.is_empty() && asides.is_empty(), |out| {
            push_latex(out, text);
            out.push_str(if text.is_empty() { asides.trim_start_matches("; ") } else { &asides });
        });
    }

    fn text(&mut self, name: &str, value: &str) {
        self.braced(name, value.is_empty(), |out| push_latex(out, value));
    }

    /// Only the printed capitals tell which words are names, so styles must not lower them.
    fn title(&mut self, name: &str, value: &str) {
        let has_capitals = value.chars().skip(1).any(char::is_uppercase);
        self.braced(name, value.is_empty(), |out| push_group_if(has_capitals, out, value));
    }

    /// BibLaTeX splits these fields at `and`.
    fn list(&mut self, name: &str, value: &str) {
        self.braced(name, value.is_empty(), |out| {
            for (index, item) in value.split("; ").enumerate() {
                out.push_str(if index > 0 { " and " } else { "" });
                push_group_if(has_keyword(item), out, item);
            }
        });
    }

    /// Styles set these with `\url`, which takes no escapes: what would end the field is percent-encoded.
    fn verbatim(&mut self, name: &str, value: &str) {
        let is_special = |byte| matches!(byte, 0..=b' ' | b'{' | b'}' | b'\\' | b'^');
        let encode = |out: &mut String, letter| out.push_str(&format!("%{:02X}", letter as u32));
        self.braced(name, value.is_empty(), |out| push_escaped(out, value, is_special, encode));
    }

    fn names(&mut self, role: &str, names: &Names<'_>) {
        self.braced(role, names.list.is_empty(), |out| {
            for (index, name) in names.list.iter().enumerate() {
                out.push_str(if index > 0 { " and " } else { "" });
                push_name(out, name);
            }
            out.push_str(if names.et_al { " and others" } else { "" });
        });
    }

    fn date(&mut self, name: &str, start: Option<Date>, end: Option<Date>) {
        self.braced(name, start.is_none(), |out| {
            for (index, date) in start.into_iter().chain(end).enumerate() {
                out.push_str(if index > 0 { "/" } else { "" });
                // ISO 8601-2 writes the seasons as the months 21 to 24.
                let month = if date.season > 0 { date.season.saturating_add(20) } else { date.month };
                out.push_str(&iso_date(Date { month, ..date }));
            }
        });
    }

    fn year_and_month(&mut self, record: &Record<'_>) {
        const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
        let Some(date) = record.issued else { return };
        self.braced("year", false, |out| {
            push_number(out, date.year);
            if let Some(end) = record.issued_end.filter(|end| end.year != date.year) {
                out.push_str("--");
                push_number(out, end.year);
            }
        });
        match MONTHS.get(usize::from(date.month).wrapping_sub(1)) {
            Some(month) => self.out.extend(["  month = ", month, ",\n"]),
            None => self.text("month", text::season_name(date)),
        }
        self.braced("day", date.day == 0, |out| push_number(out, date.day));
    }
}

/// `von Last, Jr, First`, or a body in braces.
fn push_name(out: &mut String, name: &Name<'_>) {
    let surname = text::surname(name);
    if name.family.is_empty() || name.given.is_empty() {
        return push_group_if(true, out, &joined([&*name.literal, &surname, &name.given, &name.suffix], " "));
    }
    let given = spaced_initials(name);
    for (index, part) in [&*surname, &name.suffix, &given].into_iter().filter(|part| !part.is_empty()).enumerate() {
        out.push_str(if index > 0 { ", " } else { "" });
        push_group_if(part.contains([',', '=']) || has_keyword(part), out, part);
    }
}

/// BibTeX takes `JM` and `J.M.` for one name, and would shorten each to `J.`.
fn spaced_initials(name: &Name<'_>) -> String {
    let length = name.given.chars().count();
    let is_undotted = name.given.chars().all(char::is_uppercase)
        && (length <= 2 || (length <= 4 && name.family.chars().any(char::is_lowercase)));
    let mut given = String::new();
    for letter in name.given.chars() {
        given.extend((given.ends_with('.') && letter.is_uppercase()).then_some(' '));
        given.push(letter);
        given.extend(is_undotted.then_some('.'));
    }
    given
}

fn has_keyword(text: &str) -> bool {
    text.split(|letter: char| letter.is_whitespace() || letter.is_control())
        .any(|word| word.eq_ignore_ascii_case("and") || word == "others")
}

fn push_group_if(is_grouped: bool, out: &mut String, text: &str) {
    if !is_grouped {
        return push_latex(out, text);
    }
    // BibTeX takes a group that opens with a backslash for one accented letter, and changes its case.
    out.push_str(if text.bytes().next().is_some_and(is_tex_special) { "{{}" } else { "{" });
    push_latex(out, text);
    out.push('}');
}

fn is_tex_special(byte: u8) -> bool {
    matches!(byte, b'#' | b'$' | b'%' | b'&' | b'_' | b'{' | b'}' | b'\\' | b'~' | b'^' | b'<' | b'>')
}

fn push_latex(out: &mut String, text: &str) {
    let is_special = |byte| is_tex_special(byte) | may_be_control(byte);
    let paired = OnceCell::new();
    let has_paired_braces = || *paired.get_or_init(|| are_braces_paired(text));
    push_escaped(out, text, is_special, |out, letter| match letter {
        '#' | '$' | '%' | '&' | '_' => out.extend(['\\', letter]),
        '{' | '}' if has_paired_braces() => out.extend(['\\', letter]),
        // BibTeX counts even escaped braces, so a lone one gets a partner that TeX does not print.
        '{' => out.push_str(r"\{\vphantom{\}}"),
        '}' => out.push_str(r"\vphantom{\{}\}"),
        '\\' => out.push_str(r"\textbackslash{}"),
        '~' => out.push_str(r"\textasciitilde{}"),
        '^' => out.push_str(r"\textasciicircum{}"),
        '<' => out.push_str(r"\textless{}"),
        '>' => out.push_str(r"\textgreater{}"),
        _ => out.push(on_one_line(letter)),
    });
}

fn are_braces_paired(text: &str) -> bool {
    let step = |depth: usize, byte| (depth + usize::from(byte == b'{')).checked_sub(usize::from(byte == b'}'));
    text.bytes().try_fold(0, step) == Some(0)
}
