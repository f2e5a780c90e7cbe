//! Tesseract's table of words, as Tesseract writes it or as a spreadsheet saves it again.

use std::borrow::Cow;
use std::io::BufRead;

use smallvec::SmallVec;

use super::text::for_each_line;
use crate::read::{PageSink, Rect};
use crate::{Error, Result};

/// The columns that are read, and where Tesseract puts each. The last is text, and the others are numbers.
const COLUMNS: [&str; 10] =
    ["level", "page_num", "block_num", "par_num", "line_num", "left", "top", "width", "height", "text"];

fn plain_name(name: &str) -> String {
    name.trim_matches(['\u{FEFF}', ' ', '\r', '"']).to_ascii_lowercase().replace(' ', "_")
}

fn is_header(row: &str) -> bool {
    let starts_with_level = matches!(row.as_bytes(), [b'1'..=b'5', b'\t' | b',' | b';', ..]);
    !starts_with_level && ["page_num", "block_num", "line_num"].iter().all(|name| plain_name(row).contains(name))
}

/// Tesseract's API gives the rows without their header, starting with the page's own.
fn lacks_header(sample: &[u8]) -> bool {
    let first_row = sample.trim_ascii_start().split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    first_row.starts_with(b"1\t") && first_row.trim_ascii_end().ends_with(b"\t-1")
}

pub fn is_table(sample: &[u8]) -> bool {
    lacks_header(sample) || String::from_utf8_lossy(sample).split(['\r', '\n']).any(is_header)
}

/// How a table is written.
#[derive(Clone, Copy)]
struct Layout {
    places: [usize; 10],
    separator: char,
    /// Whether a cell in quotes may be the page's own word in quotes, since the writer leaves commas bare.
    is_unquoted: bool,
}

impl Layout {
    const USUAL: Self = Self { places: [0, 1, 2, 3, 4, 6, 7, 8, 9, 11], separator: '\t', is_unquoted: true };

    fn of(header: &str) -> Result<Self, String> {
        let separator = ['\t', ';', ','].into_iter().find(|&separator| header.contains(separator)).unwrap_or('\t');
        let mut layout = Self { separator, is_unquoted: false, ..Self::USUAL };
        for (place, column) in layout.places.iter_mut().zip(COLUMNS) {
            let found = header.split(separator).position(|name| plain_name(name) == column);
            *place = found.ok_or_else(|| format!("it has no column {column}"))?;
        }
        Ok(layout)
    }

    fn cells<'a>(&self, row: &'a str) -> SmallVec<[&'a str; 12]> {
        let mut is_in_quotes = false;
        let parts = |letter| {
            // Tesseract leaves a word's quotes unpaired, but no word holds a tab.
            is_in_quotes ^= letter == '"' && self.separator != '\t';
            letter == self.separator && !is_in_quotes
        };
        row.split(parts).collect()
    }

    /// Tesseract quotes nothing. A spreadsheet quotes the cells with a comma or a quote, and doubles the latter.
    fn word<'a>(&mut self, cell: &'a str) -> Cow<'a, str> {
        let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        match inner {
            Some(inner) if inner.contains("\"\"") => inner.replace("\"\"", "\"").into(),
            Some(inner) if !self.is_unquoted => inner.into(),
            _ => {
                self.is_unquoted |= self.separator == '\t' && cell.contains([',', '"']);
                cell.into()
            }
        }
    }
}

/// A row for each page, block, paragraph, line and word, as its `level` says.
///
/// A bad row is left out, and the error that names it waits for the end.
pub fn read(source: &mut dyn BufRead, sample: &[u8], sink: &mut dyn PageSink) -> Result<()> {
    const PAGE: f32 = 1.0;
    const WORD: f32 = 5.0;
    let (mut layout, mut has_page, mut open_line) = (lacks_header(sample).then_some(Layout::USUAL), false, None);
    let mut bad_row = None;
    for_each_line(source, sample, |row, line_number| {
        let fault = |cause| Error::Invalid(format!("line {line_number} is not a row of Tesseract's TSV: {cause}"));
        if is_header(row) {
            layout = Some(Layout::of(row).map_err(fault)?);
            return Ok(());
        }
        let is_blank = row.trim_start_matches([' ', '\t', '\r', ',', ';', '"']).is_empty();
        let Some(layout) = layout.as_mut().filter(|_| !is_blank) else { return Ok(()) };
        let (cells, places) = (layout.cells(row), layout.places);
        let cell = |column: usize| cells.get(places[column]).map_or("", |cell| cell.trim());
        let mut values = [0.0f32; 9];
        for (column, value) in values.iter_mut().enumerate() {
            let Some(parsed) = number(cell(column).trim_matches('"')) else {
                bad_row.get_or_insert_with(|| fault(format!("its {} is no number", COLUMNS[column])));
                return Ok(());
            };
            *value = parsed;
        }
        let [level, page, block, paragraph, line, left, top, width, height] = values;
        let line = (level == WORD).then_some([page, block, paragraph, line]);
        if std::mem::replace(&mut open_line, line).is_some_and(|open| Some(open) != line) {
            sink.end_line();
            sink.flush()?;
        }
        if level == PAGE && std::mem::replace(&mut has_page, true) {
            sink.end_page();
        }
        if level == WORD {
            sink.word(&layout.word(cell(9)), Some(Rect::sized(left, top, width, height)));
        }
        Ok(())
    })?;
    bad_row.map_or(Ok(()), Err)
}

/// A side or size of a box. Most are whole pixels, which are quicker to read than fractions.
fn number(text: &str) -> Option<f32> {
    // A spreadsheet may have written 1201 as 1.201.
    let fraction = || text.parse().ok().filter(|_| text.split_once('.').is_none_or(|(_, places)| places.len() != 3));
    text.parse::<i16>().map(f32::from).ok().or_else(fraction)
}
