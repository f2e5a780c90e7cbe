//! Opening the text files that people bring.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::{Error, Result};

/// Opens a file, or standard input for `-`, as [`decode`] reads it.
pub fn open(path: &Path) -> Result<Box<dyn BufRead + Send>> {
    let opened = if path == Path::new("-") { decode(io::stdin()) } else { File::open(path).and_then(decode) };
    opened.map_err(|error| Error::from(error).in_file(path))
}

/// Unpacks gzip, follows a byte-order mark, and passes other bytes through unchanged.
pub fn decode(source: impl Read + Send + 'static) -> io::Result<Box<dyn BufRead + Send>> {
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
