//! Bytes to text, and the plain files that training reads whole.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::str::Utf8Error;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Result};

/// What is said of input that is not UTF-8.
pub const NOT_UTF8: &str = "not UTF-8: name its encoding, as with --encoding shift_jis or --encoding windows-1252";
const BUFFER: usize = 1 << 16;

/// Opens a file, or standard input for `-`, as [`decode`] reads it.
pub fn open(path: &Path) -> Result<Box<dyn BufRead + Send>> {
    let opened = if path == Path::new("-") { decode(io::stdin()) } else { File::open(path).and_then(decode) };
    opened.map_err(|error| Error::from(error).in_file(path))
}

/// Unpacks gzip, follows a byte-order mark, and passes other bytes through unchanged.
pub fn decode<'a>(source: impl Read + Send + 'a) -> io::Result<Box<dyn BufRead + Send + 'a>> {
    let mut source = BufReader::with_capacity(BUFFER, source);
    Ok(match source.fill_buf()? {
        [0x1f, 0x8b, ..] => transcode(flate2::bufread::MultiGzDecoder::new(source), None),
        [0xef | 0xfe | 0xff, ..] => transcode(source, None),
        // The decoder waits for three bytes, which a program that sends a line at a time may not have sent.
        _ => Box::new(source),
    })
}

/// The bytes in UTF-8, if they are in `encoding` or have a byte-order mark.
pub(super) fn transcode<'a>(
    bytes: impl Read + Send + 'a,
    encoding: Option<&'static Encoding>,
) -> Box<dyn BufRead + Send + 'a> {
    let text = DecodeReaderBytesBuilder::new().encoding(encoding).utf8_passthru(true).strip_bom(true).build(bytes);
    Box::new(BufReader::with_capacity(BUFFER, text))
}

/// All of a stream. `what` names it, should it be over `limit` bytes.
pub fn read_whole(source: impl Read, what: &'static str, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(Error::Limit { what, limit: limit >> 20, unit: "MiB" });
    }
    Ok(bytes)
}

/// The whole text of a file that [`open`] reads, within the limit of [`read_whole`].
pub fn read_text(path: &Path, what: &'static str, limit: usize) -> Result<String> {
    let bytes = read_whole(open(path)?, what, limit).map_err(|error| error.in_file(path))?;
    String::from_utf8(bytes).map_err(|error| {
        fault_at(error.as_bytes(), error.utf8_error(), "not UTF-8: convert the file, as with iconv").in_file(path)
    })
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
    fault_at(bytes, error, NOT_UTF8)
}

fn fault_at(bytes: &[u8], error: Utf8Error, cause: &str) -> Error {
    fault_on(memchr::memchr_iter(b'\n', &bytes[..error.valid_up_to()]).count() + 1, cause)
}

/// The message for a line that is not the JSON that it should be, without serde's count of lines.
pub fn json_fault(error: &serde_json::Error) -> String {
    error.to_string().replace(" at line 1 ", " at ")
}
