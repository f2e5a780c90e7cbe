//! Files cut into batches of whole lines.

use std::io::{self, BufRead, IsTerminal};
use std::ops::Range;
use std::path::Path;

use shoshi::{Error, Result};

use super::options::{InputArgs, LineKind};

/// The longest line that is held in memory. A JSON line may carry much besides its reference.
pub const LONGEST_LINE: usize = 1 << 20;
/// How much of a longer line is kept, to show which it was.
const EXCERPT: usize = 200;
/// Small enough to share a short list among threads, and large enough to hide the cost of sharing.
const BATCH_BYTES: usize = 1 << 14;
const BATCH_LINES: usize = 256;

pub struct Batch<'a> {
    pub path: &'a Path,
    /// The number of the first line in its file, from 1.
    pub first_line: u64,
    bytes: Vec<u8>,
    /// Each line, and whether it is only the excerpt of one over [`LONGEST_LINE`].
    lines: Vec<(Range<usize>, bool)>,
}

impl Batch<'_> {
    /// The lines without their endings, each with whether it was cut short.
    pub fn lines(&self) -> impl Iterator<Item = (&[u8], bool)> {
        self.lines.iter().map(|(range, is_cut)| {
            let line = &self.bytes[range.clone()];
            // Joined files have a byte-order mark in the middle.
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            (line.strip_suffix(b"\r").unwrap_or(line), *is_cut)
        })
    }
}

/// The batches of each file in turn. A file that cannot be read gives one error.
pub fn batches(input: &InputArgs) -> impl Iterator<Item = Result<Batch<'_>>> + Send {
    input.files.iter().flat_map(|path| {
        let mut source = Some(Source::open(path, input.input));
        std::iter::from_fn(move || {
            let next = source.take()?.and_then(|mut open| {
                let batch = open.next_batch().map_err(|error| Error::from(error).in_file(path))?;
                source = Some(Ok(open));
                Ok(batch)
            });
            next.transpose()
        })
    })
}

struct Source<'a> {
    path: &'a Path,
    reader: Box<dyn BufRead + Send>,
    line_end: u8,
    lines_read: u64,
    at_end: bool,
}

impl<'a> Source<'a> {
    fn open(path: &'a Path, kind: Option<LineKind>) -> Result<Self> {
        if path == Path::new("-") && io::stdin().is_terminal() {
            super::warn("type or paste one reference a line, and end with Ctrl+D");
        }
        if path.to_string_lossy().split(' ').count() > 6 && !path.exists() {
            let advice = "no such file. To parse the text itself, send it in: echo 'TEXT' | shoshi parse";
            return Err(Error::Invalid(advice.into()).in_file(path));
        }
        let mut reader = shoshi::input::open(path)?;
        let start = reader.fill_buf().map_err(|error| Error::from(error).in_file(path))?;
        if let Some(advice) = advice(start, kind) {
            return Err(Error::Invalid(advice.into()).in_file(path));
        }
        let is_old_mac = !start.contains(&b'\n') && start.trim_ascii_end().contains(&b'\r');
        let (line_end, at_end) = (if is_old_mac { b'\r' } else { b'\n' }, start.is_empty());
        Ok(Self { path, reader, line_end, lines_read: 0, at_end })
    }

    /// Waits for one line, and adds only those that have arrived with it.
    fn next_batch(&mut self) -> io::Result<Option<Batch<'a>>> {
        let bytes = Vec::with_capacity(BATCH_BYTES * 5 / 4);
        let mut batch = Batch { path: self.path, first_line: self.lines_read + 1, bytes, lines: Vec::new() };
        let (mut start, mut is_cut) = (0, false);
        while !self.at_end && (batch.lines.is_empty() || start < BATCH_BYTES && batch.lines.len() < BATCH_LINES) {
            let arrived = self.reader.fill_buf()?;
            let end = memchr::memchr(self.line_end, arrived);
            if end.is_none() && !batch.lines.is_empty() {
                break;
            }
            self.at_end = arrived.is_empty();
            if !is_cut {
                batch.bytes.extend_from_slice(&arrived[..end.unwrap_or(arrived.len())]);
                is_cut = batch.bytes.len() - start > LONGEST_LINE;
            }
            if is_cut {
                batch.bytes.truncate(start + EXCERPT);
            }
            let used = end.map_or(arrived.len(), |end| end + 1);
            let is_drained = used == arrived.len();
            self.reader.consume(used);
            if end.is_some() || self.at_end && batch.bytes.len() > start {
                batch.lines.push((start..batch.bytes.len(), is_cut));
                (start, is_cut) = (batch.bytes.len(), false);
                if is_drained {
                    break;
                }
            }
        }
        self.lines_read += batch.lines.len() as u64;
        Ok((!batch.lines.is_empty()).then_some(batch))
    }
}

/// What to do with a file that, by its start, is no list of lines.
fn advice(start: &[u8], kind: Option<LineKind>) -> Option<&'static str> {
    const DOCUMENTS: [&[u8]; 3] = [b"PK\x03\x04", b"{\\rtf", b"\xD0\xCF\x11\xE0"];
    let signs = start.iter().filter(|byte| !byte.is_ascii_whitespace()).take(3);
    if start.starts_with(b"%PDF-") {
        Some("this is a PDF: find its references with `pdftotext -layout FILE - | shoshi extract`")
    } else if DOCUMENTS.iter().any(|magic| start.starts_with(magic)) {
        Some("this is a word processor's file, a spreadsheet or an archive: save the references as plain text")
    } else if kind.is_none() && signs.eq(b"[{\"") {
        Some("this is a JSON array: put one object on each line, as with `jq -c '.[]' FILE`")
    } else {
        None
    }
}
