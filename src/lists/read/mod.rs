//! Readers that feed a finder: plain text, hOCR, ALTO and Tesseract's TSV.

mod alto;
mod hocr;
mod lines;
mod table;
mod xml;

use std::io::{BufRead, Read};

use self::table::is_table;
use super::Finder;
use crate::{Error, Result};

/// Takes the references that are ready, so that they do not pile up while a book is read.
type Drain<'a> = &'a mut dyn FnMut(&mut Finder) -> Result<()>;

/// How much of a document is read to know its format.
const SAMPLE: u64 = 1024;

/// Files that hold pages but no text that can be read here, by their first bytes.
const FOREIGN: [(&[&[u8]], &str); 3] = [
    (&[b"%PDF-"], "this is a PDF: turn it into text with `pdftotext -layout FILE - | shoshi extract`"),
    (
        &[
            b"\x89PNG",
            b"\xFF\xD8\xFF",
            b"II*\0",
            b"MM\0*",
            b"GIF87a",
            b"GIF89a",
            b"RIFF",
            b"\0\0\0\x0CjP",
            b"P4\n",
            b"P5\n",
            b"P6\n",
        ],
        "this is an image: read it with `tesseract FILE - hocr | shoshi extract` (add `-l jpn+eng` for Japanese)",
    ),
    (
        &[b"PK\x03\x04", b"{\\rtf", b"\xD0\xCF\x11\xE0"],
        "this is a word processor's file or an archive: save it as text, as with `pandoc FILE -t plain | shoshi extract`",
    ),
];

pub fn read(mut source: impl BufRead, finder: &mut Finder, drain: Drain<'_>) -> Result<()> {
    let mut sample = Vec::new();
    source.by_ref().take(SAMPLE).read_to_end(&mut sample)?;
    if let Some((_, advice)) = FOREIGN.iter().find(|(starts, _)| starts.iter().any(|start| sample.starts_with(start))) {
        return Err(Error::Invalid((*advice).into()));
    }
    let sample = sample.strip_prefix("\u{FEFF}".as_bytes()).filter(|rest| !is_text(rest)).unwrap_or(&sample);
    let source = &mut sample.chain(source);
    if is_markup(sample) {
        xml::read(source, sample, finder, drain)
    } else if is_table(sample) {
        table::read(source, sample, finder, drain)
    } else {
        lines::read_text(source, sample, finder, drain)
    }
}

/// A side or size of a box. Most are whole pixels, which are quicker to read than fractions.
fn number(text: &str) -> Option<f32> {
    text.parse::<i16>().map(f32::from).or_else(|_| text.parse()).ok()
}

/// Plain text keeps its byte-order mark, so that offsets in its first line stay true.
fn is_text(sample: &[u8]) -> bool {
    !is_markup(sample) && !is_table(sample)
}

fn is_markup(sample: &[u8]) -> bool {
    let start = String::from_utf8_lossy(sample.trim_ascii_start()).to_ascii_lowercase();
    let name = start.split([' ', '>', '\n', '\r', '\t']).next().unwrap_or_default();
    name.starts_with("<!--")
        || name.starts_with('<') && name.ends_with(":alto")
        || ["<?xml", "<!doctype", "<html", "<head", "<body", "<div", "<alto"].contains(&name)
}
