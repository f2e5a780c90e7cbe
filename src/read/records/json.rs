//! Cutting JSON into its records without parsing them, so that one broken record does not end the file.
//!
//! The records are the outermost objects, whether in an array or one after another. Crossref's envelope has them under
//! `message` and `items`, OpenAlex's under `results`, and DataCite's under `data`.

use std::io::{self, BufRead};
use std::sync::Arc;

use super::works::Dialects;
use super::{Body, Item, LONGEST_RECORD};

pub struct Objects<R> {
    source: R,
    scanner: Scanner,
}

impl<R: BufRead> Objects<R> {
    pub fn new(source: R) -> Self {
        Self { source, scanner: Scanner { line: 1, ..Scanner::default() } }
    }
}

impl<R: BufRead> Iterator for Objects<R> {
    type Item = io::Result<Item>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let bytes = match self.source.fill_buf() {
                Ok([]) => return self.scanner.abandon().map(Ok),
                Ok(bytes) => bytes,
                Err(error) => return Some(Err(error)),
            };
            let (used, item) = self.scanner.scan(bytes);
            self.source.consume(used);
            if let Some(item) = item {
                return Some(Ok(item));
            }
        }
    }
}

#[derive(Default)]
struct Scanner {
    dialects: Arc<Dialects>,
    line: u64,
    /// The record so far, and the line on which it starts.
    record: Vec<u8>,
    first_line: u64,
    /// How many braces of the record are open; 0 between records.
    depth: usize,
    /// How many envelopes are open.
    envelopes: usize,
    in_string: bool,
    is_escaped: bool,
    /// The last byte outside a string, other than white space.
    last: u8,
    /// Whether the open object is a member of an envelope, not a record.
    is_member: bool,
    /// The last line that was reported as no record.
    reported: u64,
}

impl Scanner {
    /// Reads up to the end of the next item, and tells how many bytes that took.
    fn scan(&mut self, bytes: &[u8]) -> (usize, Option<Item>) {
        let mut at = 0;
        while at < bytes.len() {
            if self.in_string && !self.is_escaped {
                let plain = memchr::memchr3(b'"', b'\\', b'\n', &bytes[at..]).unwrap_or(bytes.len() - at);
                self.keep(&bytes[at..at + plain]);
                at += plain;
            }
            let Some(&byte) = bytes.get(at) else { break };
            // An object at the start of the line after an unfinished one-line record is the next record.
            if byte == b'{' && self.depth > 0 && self.line == self.first_line + 1 && self.record.ends_with(b"\n") {
                return (at, self.abandon());
            }
            at += 1;
            if let Some(item) = self.step(byte) {
                return (at, Some(item));
            }
        }
        (at, None)
    }

    fn step(&mut self, byte: u8) -> Option<Item> {
        self.keep(&[byte]);
        self.line += u64::from(byte == b'\n');
        if self.in_string {
            match byte {
                b'\n' => return self.abandon(),
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' => self.is_escaped = true,
                _ => self.in_string = false,
            }
            return None;
        }
        if byte.is_ascii_whitespace() {
            return None;
        }
        let before = std::mem::replace(&mut self.last, byte);
        match (byte, self.depth) {
            (b'{', 0) => self.start(self.envelopes > 0 && before == b':'),
            (b'{', 1) if self.is_value_of(br#""message""#) || self.is_value_of(br#""data""#) => {
                self.envelopes += 1;
                self.start(false);
            }
            (b'[', 1)
                if [r#""items""#, r#""results""#, r#""data""#].iter().any(|name| self.is_value_of(name.as_bytes())) =>
            {
                (self.envelopes, self.depth) = (self.envelopes + 1, 0)
            }
            (b'{', _) => self.depth += 1,
            (b'}', 0) if self.envelopes > 0 => self.envelopes -= 1,
            (b'}', 1) => {
                self.depth = 0;
                return (!self.is_member).then(|| match self.record.len() {
                    ..=LONGEST_RECORD => {
                        Item { line: self.first_line, body: Body::Json(self.record.clone(), self.dialects.clone()) }
                    }
                    _ => Item::too_long(self.first_line),
                });
            }
            (b'}', 2..) => self.depth -= 1,
            (b'"', depth) if depth + self.envelopes > 0 => self.in_string = true,
            (b'[' | b']' | b',', _) | (_, 1..) => {}
            _ if self.envelopes > 0 || self.reported == self.line => {}
            _ => {
                self.reported = self.line;
                return Some(Item::fault(self.line, "not a JSON object"));
            }
        }
        None
    }

    fn start(&mut self, is_member: bool) {
        self.record.clear();
        self.record.push(b'{');
        (self.depth, self.first_line, self.is_member) = (1, self.line, is_member);
    }

    fn keep(&mut self, bytes: &[u8]) {
        if self.depth > 0 && self.record.len() <= LONGEST_RECORD {
            self.record.extend_from_slice(bytes);
        }
    }

    /// Whether the bracket that was just read opens the value of this name.
    fn is_value_of(&self, name: &[u8]) -> bool {
        let before = self.record[..self.record.len() - 1].trim_ascii_end().strip_suffix(b":");
        !self.is_member && before.is_some_and(|before| before.trim_ascii_end().ends_with(name))
    }

    /// Gives up the open record.
    fn abandon(&mut self) -> Option<Item> {
        (self.in_string, self.is_escaped, self.last) = (false, false, 0);
        (std::mem::take(&mut self.depth) > 0).then(|| Item::fault(self.first_line, "the record is cut short"))
    }
}
