//! Bytes to text, and the plain files that training reads whole.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::str::Utf8Error;

use crate::{Error, Result};

/// Opens a file, or standard input for `-`, as [`decode`] reads it.
pub fn open(path: &Path) -> Result<Box<dyn BufRead + Send>> {
    let opened = if path == Path::new("-") { decode(io::stdin()) } else { File::open(path).and_then(decode) };
    opened.map_err(|error| Error::from(error).in_file(path))
}

/// Unpacks gzip, follows a byte-order mark, and passes other bytes through unchanged.
pub fn decode<'a>(source: impl Read + Send + 'a) -> io::Result<Box<dyn BufRead + Send + 'a>> {
    const BUFFER: usize = 1 << 16;
    let mut source = BufReader::with_capacity(BUFFER, source);
    let bytes: Box<dyn Read + Send> = match source.fill_buf()? {
        [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(source)),
        [0xef | 0xfe | 0xff, ..] => Box::new(source),
        // The decoder waits for three bytes, which a program that sends a line at a time may not have sent.
        _ => return Ok(Box::new(source)),
    };
    let text = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    Ok(Box::new(BufReader::with_capacity(BUFFER, text)))
}

/// The whole text of a file that [`open`] reads. `what` names it, should it be over `limit` bytes when unpacked.
pub fn read_text(path: &Path, what: &'static str, limit: usize) -> Result<String> {
    let mut bytes = Vec::new();
    let read = open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes);
    let text = read.map_err(Error::from).and_then(|length| {
        if length > limit {
            return Err(Error::Limit { what, limit: limit >> 20, unit: "MiB" });
        }
        String::from_utf8(bytes).map_err(|error| not_utf8(error.as_bytes(), error.utf8_error()))
    });
    text.map_err(|error| error.in_file(path))
}

/// The lines that are not blank, trimmed, each after its number. They may end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Joined files have a byte-order mark in the middle.
    let lines = text.lines().flat_map(|line| line.split('\r')).map(|line| line.trim_start_matches('\u{feff}').trim());
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// The error for a fault on a line.
pub fn fault_on(line: usize, cause: impl Display) -> Error {
    Error::Invalid(format!("line {line}: {cause}"))
}

/// The error for bytes that `error` found not to be UTF-8.
pub fn not_utf8(bytes: &[u8], error: Utf8Error) -> Error {
    let breaks = memchr::memchr_iter(b'\n', bytes).take_while(|&at| at < error.valid_up_to());
    fault_on(breaks.count() + 1, "not UTF-8: convert the file, as with iconv")
}

/// The message for a line that is not the JSON that it should be, without serde's count of lines.
pub fn json_fault(error: &serde_json::Error) -> String {
    error.to_string().replace(" at line 1 ", " at ")
}
