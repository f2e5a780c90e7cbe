//! Lists with a reference a line, cut into batches that any thread can read.

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use serde_json::Value;
use serde_json::value::RawValue;

use super::records::table::{Holds, Layout, Row, Rows};
use super::text::json_fault;
use super::{LONGEST_LINE, Plain, Source, line_end};
use crate::record::Record;

/// How much of a line over [`LONGEST_LINE`] is kept, to show which it was.
const EXCERPT: usize = 200;
/// Small enough to share a short list among threads, and large enough to hide the cost of sharing.
const BATCH_BYTES: usize = 1 << 14;
const BATCH_LINES: usize = 256;

/// The batches of one file.
pub struct Lines<'a> {
    cutter: Cutter<'a>,
    /// The last line so far, if it is an object, whose `file` the next is compared with.
    last: Vec<u8>,
}

enum Cutter<'a> {
    Text(Text<'a>),
    /// A table, with its headings and the column of its references.
    Table(Box<Rows<Source<'a>>>, Vec<String>, usize),
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: Source<'a>, sample: &[u8], plain: Plain) -> Self {
        let may_be_table = plain == Plain::Lines && !sample.trim_ascii_start().starts_with(b"{");
        let cutter = match may_be_table.then(|| Layout::of(sample)).flatten() {
            Some(layout @ Layout { holds: Holds::References(column), .. }) => {
                let headings = layout.headings.clone();
                Cutter::Table(Box::new(Rows::new(source, layout)), headings, column)
            }
            _ => Cutter::Text(Text {
                source,
                plain,
                line_end: line_end(sample),
                lines_read: 0,
                at_end: sample.is_empty(),
            }),
        };
        Self { cutter, last: Vec::new() }
    }
}

/// Some rows of a table, each as an object with its reference as `text` and its other cells under their headings.
fn next_rows(rows: &mut Rows<Source<'_>>, headings: &[String], column: usize) -> io::Result<Option<Batch>> {
    let mut batch = Batch { plain: Plain::OnlyJson, before: Vec::new(), bytes: Vec::new(), lines: Vec::new() };
    while batch.bytes.len() < BATCH_BYTES && batch.lines.len() < BATCH_LINES {
        let Some(Row { line, cells }) = rows.next().transpose()? else { break };
        let start = batch.bytes.len();
        if let Ok(cells) = &cells {
            let name =
                |heading: &String| if heading.eq_ignore_ascii_case("id") { "id".into() } else { heading.clone() };
            let others = headings
                .iter()
                .zip(cells)
                .enumerate()
                .filter(|(at, (heading, _))| *at != column && !matches!(&***heading, "" | "csl"));
            let mut object: serde_json::Map<_, _> =
                others.map(|(_, (heading, cell))| (name(heading), cell.clone().into())).collect();
            object.insert("text".into(), cells.get(column).cloned().unwrap_or_default().into());
            serde_json::to_writer(&mut batch.bytes, &object)?;
        }
        batch.lines.push((start..batch.bytes.len(), line, cells.err()));
    }
    Ok((!batch.lines.is_empty()).then_some(batch))
}

struct Text<'a> {
    source: Source<'a>,
    plain: Plain,
    line_end: u8,
    lines_read: u64,
    at_end: bool,
}

impl Text<'_> {
    /// Waits for one line, and adds only those that have arrived with it.
    fn next_batch(&mut self) -> io::Result<Option<Batch>> {
        let bytes = Vec::with_capacity(BATCH_BYTES * 5 / 4);
        let mut batch = Batch { plain: self.plain, before: Vec::new(), bytes, lines: Vec::new() };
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
                self.lines_read += 1;
                let fault = is_cut.then(|| format!("the line is over the limit of {LONGEST_LINE} bytes"));
                batch.lines.push((start..batch.bytes.len(), self.lines_read, fault));
                (start, is_cut) = (batch.bytes.len(), false);
                if is_drained {
                    break;
                }
            }
        }
        Ok((!batch.lines.is_empty()).then_some(batch))
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut batch = match &mut self.cutter {
            Cutter::Text(text) => text.next_batch(),
            Cutter::Table(rows, headings, column) => next_rows(rows, headings, *column),
        };
        if let Ok(Some(Batch { before, bytes, lines, .. })) = &mut batch {
            let last = lines.last().map(|line| &bytes[line.0.clone()]).filter(|line| line.starts_with(b"{"));
            *before = std::mem::replace(&mut self.last, last.unwrap_or_default().into());
        }
        batch.transpose()
    }
}

/// Neighbouring lines.
pub struct Batch {
    plain: Plain,
    /// The line before the first, if it is an object.
    before: Vec<u8>,
    bytes: Vec<u8>,
    /// Each line with its number, and why it cannot be read.
    lines: Vec<(Range<usize>, u64, Option<String>)>,
}

impl Batch {
    /// What each line asks to have parsed.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let mut last_file = Line::new(&self.before, self.plain).file;
        self.lines.iter().map(move |(range, number, fault)| {
            let line = &self.bytes[range.clone()];
            // Joined files have a byte-order mark in the middle.
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            let read = match fault {
                Some(fault) => Line::refused(line, fault.clone()),
                None => Line::new(line, self.plain),
            };
            let starts_list = read.file != last_file;
            last_file = read.file;
            Line { number: *number, starts_list, ..read }
        })
    }
}

/// The members of an object that linking and de-duplication take as they stand.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct Given<'a> {
    #[serde(deserialize_with = "string")]
    pub file: Option<String>,
    #[serde(borrow, deserialize_with = "present")]
    csl: Option<&'a RawValue>,
    #[serde(borrow)]
    places: Option<&'a RawValue>,
}

fn string<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    serde::Deserialize::deserialize(value).map(|value: Value| value.as_str().map(String::from))
}

/// Tells `null` from a member that is missing.
fn present<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<&'de RawValue>, D::Error> {
    serde::Deserialize::deserialize(value).map(Some)
}

impl Given<'_> {
    /// The record in `csl`, if there is that member.
    pub fn record(&self) -> Option<Option<Record<'static>>> {
        self.csl.map(|item| super::records::record_of_item(item.get()))
    }

    /// The page of the first of its `places`.
    pub fn page(&self) -> Option<u32> {
        serde_json::from_str::<Value>(self.places?.get()).ok()?[0]["page"].as_u64()?.try_into().ok()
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
    pub id: Option<Value>,
    /// Its `note_number`.
    pub note_number: Option<String>,
    /// Its `locator`.
    pub locator: Option<String>,
    /// Its `further_citation`.
    pub is_further_citation: bool,
    /// The whole JSON line.
    pub object: Option<&'a str>,
    /// Whether its `file` is another than that of the line before, so that no `ibid.` reaches back from it.
    pub starts_list: bool,
    file: Option<&'a str>,
    /// Why it cannot be parsed.
    pub fault: Option<String>,
}

impl<'a> Line<'a> {
    /// Reads a line without its ending.
    pub fn new(bytes: &'a [u8], plain: Plain) -> Self {
        #[derive(serde::Deserialize)]
        struct Object<'a> {
            #[serde(borrow)]
            #[serde(default = "missing")]
            text: Cow<'a, str>,
            #[serde(borrow)]
            file: Option<&'a RawValue>,
            csl: Option<serde::de::IgnoredAny>,
            id: Option<Value>,
            note_number: Option<Value>,
            locator: Option<Value>,
            further_citation: Option<Value>,
        }
        const MISSING: &str = "\0";
        fn missing<'a>() -> Cow<'a, str> {
            MISSING.into()
        }
        let printed = |value: Option<Value>| match value? {
            Value::String(text) => Some(text),
            other => other.as_number().map(ToString::to_string),
        };

        let is_json =
            plain == Plain::OnlyJson || plain == Plain::Lines && matches!(bytes.trim_ascii(), [b'{', b'"', .., b'}']);
        let fault = match str::from_utf8(bytes) {
            Err(error) => format!("byte {} is not UTF-8: name the encoding with --encoding", error.valid_up_to() + 1),
            Ok(text) if !is_json || text.trim().is_empty() => return text.into(),
            Ok(json) => match serde_json::from_str(json) {
                Ok(Object { text, csl: None, .. }) if text == MISSING => {
                    "not a JSON object with \"text\": missing field `text`".into()
                }
                Ok(Object { text, file, id, note_number, locator, further_citation, .. }) => {
                    let (text, file, object) =
                        (if text == MISSING { Cow::default() } else { text }, file.map(RawValue::get), Some(json));
                    let (note_number, locator) = (printed(note_number), printed(locator));
                    let is_further_citation = further_citation.is_some_and(|value| value == true);
                    return Self {
                        text,
                        file,
                        object,
                        id,
                        note_number,
                        locator,
                        is_further_citation,
                        ..Self::default()
                    };
                }
                Err(error) => format!("not a JSON object with \"text\": {}", json_fault(&error)),
            },
        };
        Self::refused(bytes, fault)
    }

    pub(crate) fn given(object: &str) -> Given<'_> {
        serde_json::from_str(object).unwrap_or_default()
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
