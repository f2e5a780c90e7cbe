//! The formats that come line by line: plain text, and Tesseract's table of words.

use std::io::{BufRead, Read};

use super::Drain;
use crate::lists::{Finder, LONGEST_LINE, Rect};
use crate::{Error, Result};

/// Gives `take` each line. Bytes that are not UTF-8 are replaced, and the error that names them waits for the end.
fn for_each_line(source: &mut dyn BufRead, end: u8, mut take: impl FnMut(&str, u64) -> Result<()>) -> Result<()> {
    let (mut line, mut first_fault) = (Vec::new(), None);
    for number in 1.. {
        line.clear();
        if source.take(LONGEST_LINE as u64 + 1).read_until(end, &mut line)? == 0 {
            break;
        }
        let line = line.strip_suffix(&[end]).unwrap_or(&line);
        if line.len() > LONGEST_LINE {
            return Err(Error::Invalid(format!("line {number} is over the limit of {LONGEST_LINE} bytes")));
        }
        match str::from_utf8(line) {
            Ok(text) => take(text, number)?,
            Err(_) => {
                first_fault.get_or_insert(number);
                take(&String::from_utf8_lossy(line), number)?;
            }
        }
    }
    match first_fault {
        Some(number) => Err(Error::Invalid(format!("line {number} is not UTF-8: convert the text, as with iconv"))),
        None => Ok(()),
    }
}

pub fn read_text(source: &mut dyn BufRead, sample: &[u8], finder: &mut Finder, drain: Drain<'_>) -> Result<()> {
    let end = if sample.trim_ascii_end().contains(&b'\r') && !sample.contains(&b'\n') { b'\r' } else { b'\n' };
    for_each_line(source, end, |line, _| {
        finder.line(line, None)?;
        drain(finder)
    })
}

/// Each row is: level, page, block, paragraph, line, word, left, top, width, height, confidence, text. Nothing is quoted.
pub fn read_table(source: &mut dyn BufRead, finder: &mut Finder, drain: Drain<'_>) -> Result<()> {
    const PAGE: f32 = 1.0;
    const WORD: f32 = 5.0;
    let (mut has_page, mut open_line) = (false, None);
    for_each_line(source, b'\n', |row, number| {
        let row = row.trim_start_matches(['\u{FEFF}', ' ']).trim_end_matches('\r');
        if row.trim().is_empty() || row.starts_with(['l', 'L']) {
            return Ok(());
        }
        let (mut cells, mut values) = (row.splitn(12, '\t'), [0.0f32; 10]);
        for value in &mut values {
            let fault =
                || Error::Invalid(format!("line {number} is not a row of Tesseract's TSV: it needs ten numbers"));
            *value = cells.next().and_then(|cell| cell.trim().parse().ok()).ok_or_else(fault)?;
        }
        let [level, page, block, paragraph, line, _, left, top, width, height] = values;
        let line = (level == WORD).then_some([page, block, paragraph, line]);
        if std::mem::replace(&mut open_line, line).is_some_and(|open| Some(open) != line) {
            finder.end_line();
            drain(finder)?;
        }
        if level == PAGE && std::mem::replace(&mut has_page, true) {
            finder.end_page();
        }
        match cells.nth(1) {
            Some(word) if level == WORD => finder.word(word, Some(Rect::sized(left, top, width, height))),
            _ => Ok(()),
        }
    })
}
