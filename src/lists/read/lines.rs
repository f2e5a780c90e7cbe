//! The formats that come line by line: plain text, and Tesseract's table of words.

use std::io::{BufRead, Read};

use smallvec::SmallVec;

use super::{Drain, number};
use crate::lists::{Finder, LONGEST_LINE, Rect};
use crate::{Error, Result};

/// Gives `take` each line. One that is too long is blank, bytes that are not UTF-8 are replaced, and the error that
/// names the first such line waits for the end.
fn for_each_line(source: &mut dyn BufRead, end: u8, mut take: impl FnMut(&str, u64) -> Result<()>) -> Result<()> {
    let (mut line, mut first_fault) = (Vec::new(), None);
    for line_number in 1.. {
        line.clear();
        if source.take(LONGEST_LINE as u64 + 1).read_until(end, &mut line)? == 0 {
            break;
        }
        let line = line.strip_suffix(&[end]).unwrap_or(&line);
        match str::from_utf8(line) {
            _ if line.len() > LONGEST_LINE => {
                first_fault
                    .get_or_insert_with(|| format!("line {line_number} is over the limit of {LONGEST_LINE} bytes"));
                source.skip_until(end)?;
                take("", line_number)?;
            }
            Ok(text) => take(text, line_number)?,
            Err(_) => {
                first_fault
                    .get_or_insert_with(|| format!("line {line_number} is not UTF-8: convert the text, as with iconv"));
                take(&String::from_utf8_lossy(line), line_number)?;
            }
        }
    }
    first_fault.map_or(Ok(()), |fault| Err(Error::Invalid(fault)))
}

fn line_end(sample: &[u8]) -> u8 {
    if sample.trim_ascii_end().contains(&b'\r') && !sample.contains(&b'\n') { b'\r' } else { b'\n' }
}

pub fn read_text(source: &mut dyn BufRead, sample: &[u8], finder: &mut Finder, drain: Drain<'_>) -> Result<()> {
    for_each_line(source, line_end(sample), |line, _| {
        finder.read_line(line);
        drain(finder)
    })
}

/// The columns that are read, and where Tesseract puts each. The last is text, and the others are numbers.
const COLUMNS: [&str; 10] =
    ["level", "page_num", "block_num", "par_num", "line_num", "left", "top", "width", "height", "text"];
const USUAL_PLACES: [usize; 10] = [0, 1, 2, 3, 4, 6, 7, 8, 9, 11];

fn plain_name(name: &str) -> String {
    name.trim_matches(['\u{FEFF}', ' ', '\r']).to_ascii_lowercase().replace(' ', "_")
}

fn is_header(row: &str) -> bool {
    let starts_with_level = matches!(row.as_bytes(), [b'1'..=b'5', b'\t', ..]);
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

fn places(header: &str) -> Result<[usize; 10], String> {
    let mut places = USUAL_PLACES;
    for (place, column) in places.iter_mut().zip(COLUMNS) {
        let found = header.split('\t').position(|name| plain_name(name) == column);
        *place = found.ok_or_else(|| format!("it has no column {column} between tabs and without quotes"))?;
    }
    Ok(places)
}

/// A row for each page, block, paragraph, line and word, as its `level` says. Nothing is quoted.
///
/// A bad row is left out, and the error that names it waits for the end.
pub fn read_table(source: &mut dyn BufRead, sample: &[u8], finder: &mut Finder, drain: Drain<'_>) -> Result<()> {
    const PAGE: f32 = 1.0;
    const WORD: f32 = 5.0;
    let (mut layout, mut has_page, mut open_line) = (lacks_header(sample).then_some(USUAL_PLACES), false, None);
    let mut bad_row = None;
    for_each_line(source, line_end(sample), |row, line_number| {
        let fault = |cause| Error::Invalid(format!("line {line_number} is not a row of Tesseract's TSV: {cause}"));
        if is_header(row) {
            layout = Some(places(row).map_err(fault)?);
            return Ok(());
        }
        let Some(places) = layout.filter(|_| !row.trim().is_empty()) else { return Ok(()) };
        let cells: SmallVec<[&str; 12]> = row.split(['\t']).collect();
        let cell = |column: usize| cells.get(places[column]).map_or("", |cell| cell.trim());
        let mut values = [0.0f32; 9];
        for (column, value) in values.iter_mut().enumerate() {
            let Some(parsed) = number(cell(column)) else {
                bad_row.get_or_insert_with(|| fault(format!("its {} is no number", COLUMNS[column])));
                return Ok(());
            };
            *value = parsed;
        }
        let [level, page, block, paragraph, line, left, top, width, height] = values;
        let line = (level == WORD).then_some([page, block, paragraph, line]);
        if std::mem::replace(&mut open_line, line).is_some_and(|open| Some(open) != line) {
            finder.end_line();
            drain(finder)?;
        }
        if level == PAGE && std::mem::replace(&mut has_page, true) {
            finder.end_page();
        }
        if level == WORD {
            finder.read_word(cell(9), Some(Rect::sized(left, top, width, height)));
        }
        Ok(())
    })?;
    bad_row.map_or(Ok(()), Err)
}
