//! Exports and catalogues, as a stream: CSL-JSON, Crossref's works JSON, BibTeX and RIS, known by their content.
//!
//! One thread cuts the stream into [`Item`]s, and any thread can then read them. A bad record spoils only its own item.

mod bibtex;
mod csl;
mod json;
mod ris;
mod tex;
mod values;

use std::io::{self, BufRead, Cursor, Read};

use crate::record::Record;
use crate::{Error, Result};

/// The longest record, in bytes. Crossref's largest, with thousands of authors and references, have a few million.
pub const LONGEST_RECORD: usize = 64 << 20;
/// How far into a file its first record is looked for.
const PREFACE: u64 = 1 << 20;

/// The records of one file.
pub struct Records<'a>(Box<dyn Iterator<Item = io::Result<Item>> + Send + 'a>);

impl<'a> Records<'a> {
    /// Finds out the format from the first line that starts a record.
    pub fn new(mut source: impl BufRead + Send + 'a) -> Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(PREFACE).read_to_end(&mut start)?;
        let mut lines = start.split(|&byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
        // Braces also start lines of the comments above a BibTeX file's entries.
        let is_json = |line: &[u8]| line.iter().find(|byte| !b"[]{ \t".contains(byte)).is_none_or(|&byte| byte == b'"');
        let first = lines.find_map(|line| match line {
            [b'{' | b'[', ..] if is_json(line) => Some(b'{'),
            [b'@', ..] => Some(b'@'),
            _ => ris::tagged(line).filter(|(tag, _)| tag == b"TY").map(|_| b'T'),
        });
        let is_blank = start.trim_ascii().is_empty();
        let source = Cursor::new(start).chain(source);
        Ok(Self(match first {
            Some(b'{') => Box::new(json::Objects::new(source)),
            Some(b'@') => Box::new(bibtex::Entries::new(Lines::new(source))),
            Some(_) => Box::new(ris::References::new(Lines::new(source))),
            None if is_blank => Box::new(std::iter::empty()),
            None => return Err(Error::Invalid("not CSL-JSON, Crossref's JSON, BibTeX or RIS".into())),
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

/// Whether a file's first line starts a record, and not a reference or a page.
pub(super) fn starts_export(sample: &[u8]) -> bool {
    let start = sample.trim_ascii_start();
    let mut signs = start.iter().filter(|byte| !byte.is_ascii_whitespace());
    match signs.next() {
        Some(b'[') => signs.take(2).eq(b"{\""),
        Some(b'@') => signs.find(|byte| !byte.is_ascii_alphabetic()) == Some(&b'{'),
        _ => ris::tagged(start).is_some_and(|(tag, _)| &tag == b"TY"),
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
    Json(Vec<u8>),
    Bibtex(bibtex::Entry),
    Ris(Vec<u8>),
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
            Body::Json(bytes) | Body::Ris(bytes) => bytes.len(),
            Body::Bibtex(entry) => entry.size(),
            Body::Fault(fault) => fault.len(),
        }
    }

    /// The record with its id: the one in the file, or else its DOI, or else nothing.
    pub fn read(&self) -> Result<(String, Record<'static>)> {
        let (id, record) = match &self.body {
            Body::Json(bytes) => csl::read(utf8(bytes)?)?,
            Body::Bibtex(entry) => entry.read()?,
            Body::Ris(bytes) => ris::read(utf8(bytes)?),
            Body::Fault(fault) => return Err(Error::Invalid(fault.clone())),
        };
        if [&record.title, &record.container, &record.doi].iter().all(|value| value.is_empty())
            && record.authors.list.is_empty()
        {
            return Err(Error::Invalid("the record has no title, author, container or DOI".into()));
        }
        Ok((if id.is_empty() { record.doi.to_string() } else { id }, record))
    }
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| Error::Invalid("the record is not UTF-8: convert the file, as with iconv".into()))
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
