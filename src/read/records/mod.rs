//! Exports and catalogues, as a stream, known by their content.
//!
//! One thread cuts the stream into [`Item`]s, and any thread can then read them. A bad record spoils only its own item.

mod bibtex;
mod csl;
mod json;
mod mapping;
mod markup;
mod named;
mod people;
mod sniff;
pub(super) mod table;
mod tagged;
pub(super) mod tex;
mod values;
mod works;

use std::io::{self, BufRead, Cursor, Read};
use std::sync::Arc;

pub(super) use bibtex::resolved_tex;
pub(super) use csl::record_of_item;
use mapping::Mapping;
use sniff::Export;

use crate::record::Record;
use crate::{Error, Result};

/// The longest record, in bytes. Crossref's largest, with thousands of authors and references, have a few million.
pub const LONGEST_RECORD: usize = 64 << 20;
/// How far into a file its first record is looked for.
const PREFACE: u64 = 1 << 20;

const NO_EXPORT: &str = "not CSL-JSON, BibTeX, RIS, a table of records or another known export. \
                         For printed references, index what `shoshi parse` makes of them";

/// The records of one file.
pub struct Records<'a>(Box<dyn Iterator<Item = io::Result<Item>> + Send + 'a>);

impl<'a> Records<'a> {
    /// Finds out the format from the first line that starts a record.
    pub fn new(mut source: impl BufRead + Send + 'a) -> Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(PREFACE).read_to_end(&mut start)?;
        let export = Export::of(start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start), true);
        let is_blank = start.trim_ascii().is_empty();
        let source = Cursor::new(start).chain(source);
        Ok(Self(match export {
            Some(Export::Json) => Box::new(json::Objects::new(source)),
            Some(Export::Bibtex) => Box::new(bibtex::Entries::new(Lines::new(source))),
            Some(Export::Tagged(syntax)) => Box::new(tagged::References::new(Lines::new(source), syntax)),
            Some(Export::Xml(format)) => Box::new(markup::items(source, format)),
            Some(Export::Table(layout, format)) => Box::new(table::Rows::new(source, layout).items(format)),
            Some(Export::Unknown(message)) => return Err(Error::Invalid(message)),
            None if is_blank => Box::new(std::iter::empty()),
            None => return Err(Error::Invalid(NO_EXPORT.into())),
        }))
    }

    /// The items in batches that are worth handing to another thread.
    pub fn batches(mut self) -> impl Iterator<Item = io::Result<Vec<Item>>> + Send + 'a {
        const BATCH_BYTES: usize = 256 << 10;
        let mut fault = None;
        std::iter::from_fn(move || {
            let (mut items, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH_BYTES && fault.is_none() {
                match self.next() {
                    Some(Ok(item)) => {
                        bytes += item.size();
                        items.push(item);
                    }
                    Some(Err(error)) => fault = Some(error),
                    None => break,
                }
            }
            if items.is_empty() { fault.take().map(Err) } else { Some(Ok(items)) }
        })
    }
}

/// Whether a file starts as an export does, and not as a list or a page. JSON and tables that no reader knows count
/// too, so that [`Records::new`] refuses them.
pub(super) fn starts_export(sample: &[u8]) -> bool {
    match Export::of(sample, false) {
        Some(Export::Unknown(_)) => super::pages::Format::of(sample).is_none(),
        other => other.is_some(),
    }
}

impl Iterator for Records<'_> {
    type Item = io::Result<Item>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

/// One record, cut out of its file but not yet read.
pub struct Item {
    /// The line on which it starts, from 1.
    pub line: u64,
    body: Body,
}

enum Body {
    Json(Vec<u8>, Arc<works::Dialects>),
    Bibtex(bibtex::Entry, Arc<Mapping>),
    Tagged(Vec<u8>, tagged::Syntax, Arc<Mapping>),
    Named(named::Pairs, Arc<Mapping>),
    Fault(String),
}

impl Item {
    fn fault(line: u64, fault: impl Into<String>) -> Self {
        Self { line, body: Body::Fault(fault.into()) }
    }

    fn too_long(line: u64) -> Self {
        Self::fault(line, Error::Limit { what: "the record", limit: LONGEST_RECORD, unit: "bytes" }.to_string())
    }

    /// About how much memory it takes.
    fn size(&self) -> usize {
        match &self.body {
            Body::Json(bytes, _) | Body::Tagged(bytes, ..) => bytes.len(),
            Body::Bibtex(entry, _) => entry.size(),
            Body::Named(pairs, _) => pairs.iter().map(|(_, value)| value.len() + 64).sum::<usize>() + 64,
            Body::Fault(fault) => fault.len(),
        }
    }

    /// The record with its id: the one in the file, or else its DOI, or else nothing.
    pub fn read(&self) -> Result<(String, Record<'static>)> {
        let (id, record) = match &self.body {
            Body::Json(bytes, dialects) => dialects.read(utf8(bytes)?)?,
            Body::Bibtex(entry, mapping) => entry.read(mapping)?,
            Body::Tagged(bytes, syntax, mapping) => tagged::read(utf8(bytes)?, *syntax, mapping),
            Body::Named(pairs, mapping) => named::Named::new(mapping, pairs).record(),
            Body::Fault(fault) => return Err(Error::Invalid(fault.clone())),
        };
        if [&record.title, &record.container, &record.doi].iter().all(|value| value.is_empty())
            && (record.authors.list.is_empty() || record.issued.is_none())
        {
            return Err(Error::Invalid("the record has no title, container, DOI or dated author".into()));
        }
        Ok((if id.is_empty() { record.doi.to_string() } else { id }, record))
    }
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes)
        .map_err(|_| Error::Invalid("the record is not UTF-8: name its encoding with --encoding".into()))
}

/// Numbered lines, of which one can be put back.
struct Lines<R> {
    source: R,
    text: Vec<u8>,
    number: u64,
    is_put_back: bool,
}

impl<R: BufRead> Lines<R> {
    fn new(source: R) -> Self {
        Self { source, text: Vec::new(), number: 0, is_put_back: false }
    }

    /// Moves to the next line, and tells whether there is one. A line is cut once it is too long for a record.
    fn advance(&mut self) -> io::Result<bool> {
        if !std::mem::take(&mut self.is_put_back) {
            self.text.clear();
            self.number += 1;
            self.read_line()?;
        }
        Ok(!self.text.is_empty())
    }

    /// Reads up to LF, CRLF or CR, and keeps LF for each.
    fn read_line(&mut self) -> io::Result<()> {
        loop {
            let bytes = self.source.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let (length, ending) = (end.unwrap_or(bytes.len()), end.map(|at| bytes[at]));
            if self.text.len() <= LONGEST_RECORD {
                self.text.extend_from_slice(&bytes[..length]);
            }
            self.source.consume(length + usize::from(ending.is_some()));
            if ending == Some(b'\r') && self.source.fill_buf()?.starts_with(b"\n") {
                self.source.consume(1);
            }
            if ending.is_some() || length == 0 {
                self.text.extend(ending.map(|_| b'\n'));
                return Ok(());
            }
        }
    }
}
