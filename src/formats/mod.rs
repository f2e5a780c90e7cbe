//! Writers for records: JSON lines, CSL-JSON, BibTeX, BibLaTeX, RIS, TEI, JATS and CSV.
//!
//! A [`Writer`] makes a document of any number of references, and keeps their keys unique:
//!
//! ```
//! use shoshi::formats::{Entry, Format, Writer};
//! use shoshi::record::{Kind, Record};
//!
//! let record = Record { kind: Kind::Book, title: "Salt & silver".into(), ..Record::default() };
//! let mut document = String::new();
//! let mut writer = Writer::new(Format::Bibtex);
//! writer.write(&Entry::of(&record), &mut document);
//! writer.finish(&mut document);
//! assert!(document.starts_with("@book{salt-") && document.contains(r"Salt \& silver"));
//! ```
//!
//! Threads each call [`Format::render`], and hand the results in order to [`Writer::append`].

mod bibtex;
mod csl;
mod csv;
mod jats;
pub mod json;
mod jsonl;
mod key;
mod ris;
mod tei;
mod text;
mod xml;

use alloc::string::String;
use alloc::vec::Vec;

use crate::Span;
use crate::record::Record;
use bibtex::Dialect;
#[cfg(feature = "phrases")]
pub(crate) use csv::push_cell as push_csv_cell;
pub use key::Key;
use key::Keys;

/// An output format. The numbers are part of the C ABI, and never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Format {
    /// A JSON object a line, with the text, its spans and the CSL item.
    Jsonl = 0,
    /// An array of CSL-JSON items.
    Csl = 1,
    /// BibTeX.
    Bibtex = 2,
    /// BibLaTeX.
    Biblatex = 3,
    /// RIS.
    Ris = 4,
    /// TEI, with a `biblStruct` for each reference as GROBID writes it.
    Tei = 5,
    /// A JATS `ref-list`.
    Jats = 6,
    /// A table with a header row.
    Csv = 7,
}

impl Format {
    /// Every format, in the order of its number.
    pub const ALL: [Self; 8] =
        [Self::Jsonl, Self::Csl, Self::Bibtex, Self::Biblatex, Self::Ris, Self::Tei, Self::Jats, Self::Csv];

    /// The format's name, as `--format` takes it.
    pub const fn name(self) -> &'static str {
        ["jsonl", "csl", "bibtex", "biblatex", "ris", "tei", "jats", "csv"][self as usize]
    }

    /// The format with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// Whether an entry without a record is written too.
    pub const fn keeps_every_entry(self) -> bool {
        matches!(self, Self::Jsonl | Self::Csv)
    }

    /// Appends one entry alone, with no document around it. Returns its key, if it has a record.
    pub fn render(self, entry: &Entry<'_>, out: &mut String) -> Option<Key> {
        match self {
            Self::Jsonl => jsonl::write(entry, out),
            Self::Csl => Some(csl::write(entry.record?, out)),
            Self::Bibtex => Some(bibtex::write(entry.record?, Dialect::Bibtex, out)),
            Self::Biblatex => Some(bibtex::write(entry.record?, Dialect::Biblatex, out)),
            Self::Ris => Some(ris::write(entry.record?, out)),
            Self::Tei => Some(tei::write(entry.record?, out)),
            Self::Jats => Some(jats::write(entry.record?, out)),
            Self::Csv => csv::write(entry, out),
        }
    }

    /// A whole document that holds one entry.
    pub fn document(self, entry: &Entry<'_>) -> String {
        let mut out = String::new();
        let mut writer = Writer::new(self);
        writer.write(entry, &mut out);
        writer.finish(&mut out);
        out
    }

    /// The text before, between and after the entries.
    const fn frame(self) -> [&'static str; 3] {
        match self {
            Self::Jsonl | Self::Csv => ["", "", ""],
            Self::Csl => ["[\n", ",\n", "\n]\n"],
            Self::Bibtex | Self::Biblatex => ["", "\n", ""],
            Self::Ris => ["", "\r\n", ""],
            Self::Tei => [tei::HEAD, "", tei::FOOT],
            Self::Jats => [jats::HEAD, "", jats::FOOT],
        }
    }
}

/// One reference, or one line that turned out to be none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry<'a> {
    /// The text that was parsed.
    pub text: &'a str,
    /// Its fields.
    pub spans: &'a [Span],
    /// The probability that every field is right.
    pub confidence: f32,
    /// The record, unless the text is no reference.
    pub record: Option<&'a Record<'a>>,
    /// Why the text was refused.
    pub error: Option<&'a str>,
    /// The caller's own identifier, as a JSON value. It becomes the `id` of the JSONL object.
    pub id: Option<&'a str>,
    /// More members for the JSONL object, as JSON without the braces: `"cluster":7,"size":2`.
    pub members: &'a str,
    /// More members for the JSONL object of each span, in the same form.
    pub span_members: &'a [String],
    /// The values of the columns given to [`Writer::with_columns`].
    pub cells: &'a [&'a str],
}

impl<'a> Entry<'a> {
    /// The entry of a record alone.
    pub fn of(record: &'a Record<'a>) -> Self {
        Self { text: &record.original, record: Some(record), ..Self::default() }
    }
}

/// Joins entries into one document. Each call appends to `out`, which the caller may drain between calls.
#[derive(Debug)]
pub struct Writer {
    format: Format,
    columns: Vec<String>,
    started: bool,
    keys: Keys,
    scratch: String,
}

impl Writer {
    /// A writer at the start of a document.
    pub fn new(format: Format) -> Self {
        Self::with_columns(format, &[])
    }

    /// A writer whose CSV has more columns, which [`Entry::cells`] fills.
    pub fn with_columns(format: Format, columns: &[&str]) -> Self {
        let columns = columns.iter().map(|&name| name.into()).collect();
        Self { format, columns, started: false, keys: Keys::default(), scratch: String::new() }
    }

    /// Adds an entry.
    pub fn write(&mut self, entry: &Entry<'_>, out: &mut String) {
        let mut rendered = core::mem::take(&mut self.scratch);
        rendered.clear();
        let key = self.format.render(entry, &mut rendered);
        self.append(&rendered, key, out);
        self.scratch = rendered;
    }

    /// Adds an entry from the text that [`Format::render`] appended and the key that it returned.
    pub fn append(&mut self, rendered: &str, key: Option<Key>, out: &mut String) {
        if rendered.is_empty() {
            return;
        }
        if self.started {
            out.push_str(self.format.frame()[1]);
        } else {
            self.start(out);
        }
        match key {
            Some(key) => self.keys.append_unique(rendered, key, out),
            None => out.push_str(rendered),
        }
    }

    /// Ends the document.
    pub fn finish(mut self, out: &mut String) {
        if !self.started {
            self.start(out);
        }
        out.push_str(self.format.frame()[2]);
    }

    fn start(&mut self, out: &mut String) {
        self.started = true;
        out.push_str(self.format.frame()[0]);
        if self.format == Format::Csv {
            csv::write_header(&self.columns, out);
        }
    }
}
