//! Tables as CSV or TSV: a record in each row, or a printed reference in one column among others.

use std::io::{self, BufRead, Read, Take};
use std::sync::Arc;

use csv::{ByteRecord, ReaderBuilder};

use super::mapping::{Mapping, Slot};
use super::{Body, Item, LONGEST_RECORD, utf8};
use crate::text::numerals::LIKELY_YEARS;

/// How many rows are looked at: a title and a search may stand above the header.
const FIRST_ROWS: usize = 12;
const LONGEST_HEADING: usize = 64;

/// What a table holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    /// Records, under the headings of this format.
    Records(&'static str),
    /// Printed references, in this column.
    References(usize),
    Unknown,
}

/// How a table is written.
#[derive(Clone)]
pub struct Layout {
    pub holds: Holds,
    pub headings: Vec<String>,
    separator: u8,
    /// How many rows come before the first that has values.
    preface: usize,
    ends_in_lf: bool,
}

fn reader<R: Read>(source: R, separator: u8, holds: Holds) -> csv::Reader<R> {
    // Web of Science quotes nothing, and some of its titles start with a quotation mark.
    let is_quoted = holds != Holds::Records("web-of-science");
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).quoting(is_quoted).from_reader(source)
}

fn has_year(text: &str) -> bool {
    text.split(|one: char| !one.is_ascii_digit()).any(|run| run.parse().is_ok_and(|year| LIKELY_YEARS.contains(&year)))
}

impl Layout {
    /// The layout of a file that starts like this, if it is a table with a header.
    pub fn of(sample: &[u8]) -> Option<Self> {
        let mut all: Vec<_> = b"\t,;".iter().filter_map(|&separator| Self::with(sample, separator)).collect();
        all.sort_by_key(|layout| (layout.holds == Holds::Unknown, usize::MAX - layout.headings.len()));
        all.into_iter().next()
    }

    fn with(sample: &[u8], separator: u8) -> Option<Self> {
        let cells = |row: ByteRecord| row.iter().map(|cell| String::from_utf8_lossy(cell).into_owned()).collect();
        let rows = reader(sample, separator, Holds::Unknown).into_byte_records().map_while(Result::ok);
        let rows: Vec<Vec<String>> = rows.take(2 * FIRST_ROWS).map(cells).collect();
        let filled = |row: &[String]| row.iter().filter(|cell| !cell.trim().is_empty()).count();
        let is_heading = |cell: &String| cell.chars().count() <= LONGEST_HEADING && !has_year(cell);
        let layouts = (0..rows.len().min(FIRST_ROWS)).filter_map(|at| {
            let header = &rows[at];
            if filled(header) == 0 || !header.iter().all(is_heading) {
                return None;
            }
            let below: Vec<_> = rows[at + 1..].iter().filter(|row| filled(row) > 0).collect();
            // The sample may end inside its last row.
            let is_even = below.iter().rev().skip(usize::from(below.len() > 2)).all(|row| row.len() == header.len());
            let is_first = rows[..at].iter().all(|row| filled(row) <= 1 || 2 * filled(row) < header.len());
            let holds = match header.len() {
                1 if is_even && is_first && has_quoted_line(sample) => Holds::References(0),
                1 => return None,
                _ => match records_format(header) {
                    Some(format) => Holds::Records(format),
                    // Prose has spaces after its commas.
                    None if header.iter().any(|cell| cell.starts_with(' '))
                        && separator != b'\t'
                        && !names_references(header) =>
                    {
                        return None;
                    }
                    None if !is_even || !is_first || below.is_empty() || 2 * filled(header) <= header.len() => {
                        return None;
                    }
                    // A numbered list with tabs is no table.
                    None if header[0].contains(|one: char| one.is_ascii_digit())
                        || header[0].trim().len() == 1 && header[0] != "#" =>
                    {
                        return None;
                    }
                    None => reference_column(header, &below).map_or(Holds::Unknown, Holds::References),
                },
            };
            let headings = header.iter().map(|cell| cell.trim().to_owned()).collect();
            Some(Self { holds, headings, separator, preface: at + 1, ends_in_lf: !sample.contains(&b'\r') })
        });
        layouts.min_by_key(|layout| !matches!(layout.holds, Holds::Records(_)))
    }
}

/// Whether a spreadsheet has quoted a whole line for the commas in it.
fn has_quoted_line(sample: &[u8]) -> bool {
    let mut lines = sample.split(|byte| b"\r\n".contains(byte)).take(4 * FIRST_ROWS);
    lines.any(|line| match line {
        [b'"', inner @ .., b'"'] => {
            inner.contains(&b',') && inner.split(|&byte| byte == b'"').skip(1).step_by(2).all(<[u8]>::is_empty)
        }
        _ => false,
    })
}

/// The format whose headings these are: a title, and at least one more field that tells works apart.
fn records_format(header: &[String]) -> Option<&'static str> {
    let format = if header.iter().any(|cell| cell == "TI") { "web-of-science" } else { "table" };
    let mapping = Mapping::new(format);
    let has = |slot| header.iter().any(|cell| mapping.fills(cell, slot));
    let is_told = [Slot::Author, Slot::Year, Slot::Container, Slot::Doi, Slot::Abstract].into_iter().any(has);
    // A title beside a column of references, with no author, is that of the citing paper.
    (has(Slot::Title) && is_told && (has(Slot::Author) || !has(Slot::Reference))).then_some(format)
}

fn names_references(header: &[String]) -> bool {
    let mapping = Mapping::new("table");
    header.iter().any(|cell| mapping.fills(cell, Slot::Reference))
}

/// The column with a known heading, or else the only one whose cells mostly look like references.
fn reference_column(header: &[String], rows: &[&Vec<String>]) -> Option<usize> {
    let mapping = Mapping::new("table");
    let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
    let is_named = |&column: &usize| {
        mapping.fills(&header[column], Slot::Reference) && cells(column).any(|cell| cell.contains(char::is_alphabetic))
    };
    let is_reference =
        |cell: &&String| cell.len() >= 40 && has_year(cell) && cell.matches([' ', '．', '，', '）']).count() > 2;
    let mut likely = (0..header.len()).filter(|&column| 2 * cells(column).filter(is_reference).count() > rows.len());
    (0..header.len()).find(is_named).or_else(|| likely.next().filter(|_| likely.next().is_none()))
}

/// A row that is not blank.
pub struct Row {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its cells, or why they cannot be trusted.
    pub cells: Result<Vec<String>, String>,
}

/// The rows under the header.
pub struct Rows<R> {
    reader: csv::Reader<Take<R>>,
    layout: Layout,
    last_line: u64,
}

impl<R: BufRead> Rows<R> {
    pub fn new(source: R, layout: Layout) -> Self {
        Self { reader: reader(source.take(0), layout.separator, layout.holds), layout, last_line: 0 }
    }

    fn read(&mut self) -> io::Result<Option<Row>> {
        let mut row = ByteRecord::new();
        loop {
            self.reader.get_mut().set_limit(LONGEST_RECORD as u64);
            if !self.reader.read_byte_record(&mut row)? {
                return Ok(None);
            }
            if self.reader.get_ref().limit() == 0 {
                return Err(io::Error::other(format!("a row is over the limit of {LONGEST_RECORD} bytes")));
            }
            let breaks = memchr::memchr_iter(b'\n', row.as_slice()).count() as u64;
            let line = self.reader.position().line().saturating_sub(breaks + u64::from(self.layout.ends_in_lf));
            self.last_line = line.max(self.last_line + 1);
            let Layout { preface, headings, .. } = &mut self.layout;
            // Joined exports repeat their header.
            let unmarked = row.iter().map(|cell| cell.strip_prefix("\u{feff}".as_bytes()).unwrap_or(cell));
            let is_header = unmarked
                .map(|cell| {
                    cell.trim_ascii()
                        .strip_prefix(b"\"")
                        .and_then(|rest| rest.strip_suffix(b"\""))
                        .unwrap_or(cell.trim_ascii())
                })
                .eq(headings.iter().map(String::as_bytes));
            if *preface > 0 {
                *preface -= 1;
            } else if !row.as_slice().trim_ascii().is_empty() && !is_header {
                let is_long = row.iter().skip(headings.len()).any(|cell| !cell.trim_ascii().is_empty());
                let cells = match is_long || breaks > 0 && row.len() < headings.len() {
                    true => Err(format!(
                        "the row has {} cells under {} headings: check its quotes",
                        row.len(),
                        headings.len()
                    )),
                    false => row.iter().map(cell).collect::<crate::Result<_>>().map_err(|error| error.to_string()),
                };
                return Ok(Some(Row { line: self.last_line, cells }));
            }
        }
    }

    /// The rows as records.
    pub fn items(self, format: &'static str) -> impl Iterator<Item = io::Result<Item>> {
        let (mapping, headings) = (Arc::new(Mapping::new(format)), self.layout.headings.clone());
        self.map(move |row| {
            row.map(|Row { line, cells }| match cells {
                Ok(cells) => {
                    let filled = headings.iter().zip(cells).filter(|(_, cell)| !cell.is_empty());
                    let pairs = filled.map(|(name, cell)| (name.clone(), cell)).collect();
                    Item { line, body: Body::Named(pairs, mapping.clone()) }
                }
                Err(fault) => Item::fault(line, fault),
            })
        })
    }
}

/// A cell without the apostrophe that keeps a spreadsheet from running it.
fn cell(bytes: &[u8]) -> crate::Result<String> {
    let text = utf8(bytes)?;
    Ok(text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text).trim().into())
}

impl<R: BufRead> Iterator for Rows<R> {
    type Item = io::Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
