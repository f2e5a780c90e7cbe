//! Lists with a reference a line, cut into batches that any thread can read.

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use super::text::json_fault;
use super::{LONGEST_LINE, Plain, Source, line_end};

/// How much of a line over [`LONGEST_LINE`] is kept, to show which it was.
const EXCERPT: usize = 200;
/// Small enough to share a short list among threads, and large enough to hide the cost of sharing.
const BATCH_BYTES: usize = 1 << 14;
const BATCH_LINES: usize = 256;

/// The batches of one file.
pub struct Lines<'a> {
    source: Source<'a>,
    plain: Plain,
    line_end: u8,
    lines_read: u64,
    at_end: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: Source<'a>, sample: &[u8], plain: Plain) -> Self {
        Self { source, plain, line_end: line_end(sample), lines_read: 0, at_end: sample.is_empty() }
    }

    /// Waits for one line, and adds only those that have arrived with it.
    fn next_batch(&mut self) -> io::Result<Option<Batch>> {
        let bytes = Vec::with_capacity(BATCH_BYTES * 5 / 4);
        let mut batch = Batch { plain: self.plain, first_line: self.lines_read + 1, bytes, lines: Vec::new() };
        let (mut start, mut is_cut) = (0, false);
        while !self.at_end && (batch.lines.is_empty() || start < BATCH_BYTES && batch.lines.len() < BATCH_LINES) {
            let arrived = self.source.fill_buf().inspect_err(|_| self.at_end = true)?;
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
            self.source.consume(used);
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

impl Iterator for Lines<'_> {
    type Item = io::Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_batch().transpose()
    }
}

/// Neighbouring lines.
pub struct Batch {
    plain: Plain,
    first_line: u64,
    bytes: Vec<u8>,
    /// Each line, and whether it is only an excerpt.
    lines: Vec<(Range<usize>, bool)>,
}

impl Batch {
    /// What each line asks to have parsed.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines.iter().zip(self.first_line..).map(|((range, is_cut), number)| {
            let line = &self.bytes[range.clone()];
            // Joined files have a byte-order mark in the middle.
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            let read = match is_cut {
                true => Line::refused(line, format!("the line is over the limit of {LONGEST_LINE} bytes")),
                false => Line::new(line, self.plain),
            };
            Line { number, ..read }
        })
    }
}

/// One line of a list.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Its number in its file, from 1.
    pub number: u64,
    /// The reference.
    pub text: Cow<'a, str>,
    /// The `id` of a JSON line.
    pub id: Option<serde_json::Value>,
    /// Its `note_number`.
    pub note_number: Option<String>,
    /// Its `locator`.
    pub locator: Option<String>,
    /// Its `further_citation`.
    pub is_further_citation: bool,
    /// Why it cannot be parsed.
    pub fault: Option<String>,
}

impl<'a> Line<'a> {
    /// Reads a line without its ending.
    pub fn new(bytes: &'a [u8], plain: Plain) -> Self {
        #[derive(serde::Deserialize)]
        struct Object<'a> {
            #[serde(borrow)]
            text: Cow<'a, str>,
            id: Option<serde_json::Value>,
            note_number: Option<serde_json::Value>,
            locator: Option<serde_json::Value>,
            further_citation: Option<serde_json::Value>,
        }
        let printed = |value: Option<serde_json::Value>| match value? {
            serde_json::Value::String(text) => Some(text),
            other => other.as_number().map(ToString::to_string),
        };

        let is_json =
            plain == Plain::OnlyJson || plain == Plain::Lines && matches!(bytes.trim_ascii(), [b'{', b'"', .., b'}']);
        let fault = match str::from_utf8(bytes) {
            Err(error) => format!("byte {} is not UTF-8: convert the input, as with iconv", error.valid_up_to() + 1),
            Ok(text) if !is_json || text.trim().is_empty() => return text.into(),
            Ok(json) => match serde_json::from_str(json) {
                Ok(Object { text, id, note_number, locator, further_citation }) => {
                    let (note_number, locator) = (printed(note_number), printed(locator));
                    let is_further_citation = further_citation.is_some_and(|value| value == true);
                    return Self { text, id, note_number, locator, is_further_citation, ..Self::default() };
                }
                Err(error) => format!("not a JSON object with \"text\": {}", json_fault(&error)),
            },
        };
        Self::refused(bytes, fault)
    }

    /// A line that is not to be parsed.
    pub fn refused(bytes: &'a [u8], fault: String) -> Self {
        Self { text: String::from_utf8_lossy(bytes), fault: Some(fault), ..Self::default() }
    }
}

impl<'a> From<&'a str> for Line<'a> {
    fn from(text: &'a str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}
