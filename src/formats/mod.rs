//! Writers for records: JSON lines, CSL-JSON, BibTeX, BibLaTeX, RIS, TEI, JATS and CSV.
//!
//! A [`Writer`] makes a document of any number of references, and keeps their keys unique:
//!
//! ```
//! use shoshi::Entry;
//! use shoshi::formats::{Format, Writer};
//! use shoshi::record::{Kind, Record};
//!
//! let mut record = Record::default();
//! (record.kind, record.title) = (Kind::Book, "Salt & silver".into());
//! let mut document = String::new();
//! let mut writer = Writer::new(Format::Bibtex);
//! writer.write(&Entry::of(record), &mut document);
//! writer.finish(&mut document);
//! assert!(document.starts_with("@book{salt-") && document.contains(r"Salt \& silver"));
//! ```
//!
//! Threads each call [`Export::render`], and hand the results in order to [`Writer::append`].

mod bibtex;
mod csl;
mod csv;
mod export;
mod jats;
mod json;
mod jsonl;
mod key;
mod ris;
mod tei;
mod text;
mod xml;

use crate::Entry;
#[doc(hidden)]
pub use csv::push_cell as push_csv_cell;
pub use export::Export;
pub use key::Key;
use key::Keys;

/// An output format. The numbers are part of the C ABI, and never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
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

/// Joins entries into one document. Each call appends to `out`, which the caller may drain between calls.
#[derive(Debug)]
pub struct Writer {
    export: Export,
    started: bool,
    keys: Keys,
    scratch: String,
}

impl Writer {
    /// A writer at the start of a document.
    pub fn new(export: impl Into<Export>) -> Self {
        Self { export: export.into(), started: false, keys: Keys::default(), scratch: String::new() }
    }

    /// Adds an entry.
    pub fn write(&mut self, entry: &Entry<'_>, out: &mut String) {
        let mut rendered = core::mem::take(&mut self.scratch);
        rendered.clear();
        let key = self.export.render(entry, &mut rendered);
        self.append(&rendered, key, out);
        self.scratch = rendered;
    }

    /// Adds an entry from the text that [`Export::render`] appended and the key that it returned.
    pub fn append(&mut self, rendered: &str, key: Option<Key>, out: &mut String) {
        if rendered.is_empty() {
            return;
        }
        if self.started {
            out.push_str(self.export.format.frame()[1]);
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
        out.push_str(self.export.format.frame()[2]);
    }

    fn start(&mut self, out: &mut String) {
        self.started = true;
        out.push_str(self.export.format.frame()[0]);
        if self.export.format == Format::Csv {
            csv::write_header(&self.export.cells(&Entry::default()), out);
        }
    }
}
