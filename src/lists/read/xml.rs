//! What hOCR and ALTO share: a stream of elements and text, with limits, and errors that give their position.
//!
//! No DTD is read, so only character references and HTML's named entities are expanded, and nothing is fetched.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::escape::{resolve_html5_entity, unescape_with};
use quick_xml::events::{BytesStart, Event};

use super::Drain;
use super::alto::Alto;
use super::hocr::Hocr;
use crate::lists::Finder;
use crate::{Error, Result};

const DEEPEST_NESTING: usize = 256;
/// The longest tag, comment or text, which is held whole. A page's image may be embedded in one.
const LONGEST_EVENT: u64 = 64 << 20;
/// HTML's elements that have no end tag.
const VOID: [&str; 8] = ["meta", "link", "br", "hr", "img", "base", "wbr", "input"];

/// A format's view of the stream. `depth` counts the element's ancestors.
pub trait Dialect {
    fn start(&mut self, element: &BytesStart<'_>, depth: usize, finder: &mut Finder) -> Result<()>;
    fn end(&mut self, name: &str, depth: usize, finder: &mut Finder);
    fn text(&mut self, _text: &str) {}
    /// Checks the whole, once it has been read.
    fn finish(&self) -> Result<()> {
        Ok(())
    }
}

/// Gives `take` the name and the raw value of each attribute.
pub fn attributes(element: &BytesStart<'_>, mut take: impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
    for attribute in element.html_attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| Error::Invalid(error.to_string()))?;
        take(attribute.key.into_inner(), &attribute.value)?;
    }
    Ok(())
}

pub fn unescape(raw: &str) -> Result<Cow<'_, str>> {
    unescape_with(raw, resolve_html5_entity).map_err(|_| Error::Invalid(format!("unknown entity in {raw:.40}")))
}

/// Counts the lines and the bytes of the last line that have been consumed.
struct Position<R> {
    source: R,
    line: usize,
    column: usize,
}

impl<R: BufRead> Read for Position<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(out)?;
        self.consume(length);
        Ok(length)
    }
}

impl<R: BufRead> BufRead for Position<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.source.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        // The bytes are in the buffer already, so asking for them again reads nothing.
        if amount > 0
            && let Some(bytes) = self.source.fill_buf().ok().and_then(|bytes| bytes.get(..amount))
        {
            self.column += amount;
            for at in memchr::memchr_iter(b'\n', bytes) {
                (self.line, self.column) = (self.line + 1, amount - at);
            }
        }
        self.source.consume(amount);
    }
}

/// The encoding that the XML declaration names. A document that can be read this far is not in UTF-16 any more.
fn declared_encoding(sample: &[u8]) -> Option<&'static Encoding> {
    let mut reader = quick_xml::Reader::from_reader(sample);
    let Ok(Event::Decl(declaration)) = reader.read_event() else { return None };
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

pub fn read(source: &mut dyn BufRead, sample: &[u8], finder: &mut Finder, drain: Drain<'_>) -> Result<()> {
    let encoding = declared_encoding(sample).filter(|&encoding| encoding != UTF_8);
    let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(encoding).build(source);
    let source = Position { source: BufReader::with_capacity(1 << 16, decoded).take(0), line: 1, column: 1 };
    let mut reader = quick_xml::Reader::from_reader(source);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
    let (mut document, mut buffer) = (Document::default(), Vec::new());
    loop {
        buffer.clear();
        reader.get_mut().source.set_limit(LONGEST_EVENT);
        let event = match reader.read_event_into(&mut buffer) {
            _ if reader.get_ref().source.limit() == 0 => {
                Err(Error::Limit { what: "a tag or text", limit: (LONGEST_EVENT >> 20) as usize, unit: "MiB" })
            }
            Ok(event) => Ok(event),
            Err(quick_xml::Error::Io(error)) => Err(io::Error::new(error.kind(), error).into()),
            Err(error) => Err(Error::Invalid(format!("broken XML: {error}"))),
        };
        let is_end = matches!(event, Ok(Event::Eof));
        if let Err(error) = event.and_then(|event| document.take(event, finder)) {
            let Position { line, column, .. } = reader.get_ref();
            return Err(match error {
                Error::Io(_) => error,
                _ => Error::Invalid(format!("line {line}, column {column}: {error}")),
            });
        }
        drain(finder)?;
        if is_end {
            return document.dialect.map_or(Ok(()), |dialect| dialect.finish());
        }
    }
}

#[derive(Default)]
struct Document {
    dialect: Option<Box<dyn Dialect>>,
    is_html: bool,
    /// The names of the open elements, end to end, and where each starts.
    names: String,
    starts: Vec<usize>,
}

impl Document {
    fn take(&mut self, event: Event<'_>, finder: &mut Finder) -> Result<()> {
        let text = match &event {
            Event::Start(element) => return self.start(element, false, finder),
            Event::Empty(element) => return self.start(element, true, finder),
            Event::End(element) => return self.end(element.local_name().into_inner(), finder),
            Event::Eof => {
                return match self.innermost() {
                    Some(name) => Err(Error::Invalid(format!("the document is cut off inside <{name:.40}>"))),
                    None if self.dialect.is_none() => {
                        Err(Error::Invalid("the document is cut off before its first element".into()))
                    }
                    None => Ok(()),
                };
            }
            Event::Text(text) => Cow::Borrowed(&**text),
            Event::CData(text) => Cow::Borrowed(&**text),
            Event::GeneralRef(name) => unescape(&format!("&{};", &**name))?.into_owned().into(),
            _ => return Ok(()),
        };
        self.dialect.iter_mut().for_each(|dialect| dialect.text(&text));
        Ok(())
    }

    fn innermost(&self) -> Option<&str> {
        self.starts.last().map(|&start| &self.names[start..])
    }

    fn is_void(&self, name: &str) -> bool {
        self.is_html && VOID.iter().any(|void| void.eq_ignore_ascii_case(name))
    }

    fn start(&mut self, element: &BytesStart<'_>, is_empty: bool, finder: &mut Finder) -> Result<()> {
        let (name, depth) = (element.local_name().into_inner(), self.starts.len());
        if depth >= DEEPEST_NESTING {
            return Err(Error::Limit { what: "the nesting", limit: DEEPEST_NESTING, unit: "elements" });
        }
        if self.dialect.is_none() {
            self.is_html = !name.eq_ignore_ascii_case("alto");
        }
        let is_closed = is_empty || self.is_void(name);
        let dialect = self.dialect.get_or_insert_with(|| match self.is_html {
            true => Box::new(Hocr::default()),
            false => Box::new(Alto::default()),
        });
        dialect.start(element, depth, finder)?;
        if is_closed {
            dialect.end(name, depth, finder);
            return Ok(());
        }
        self.starts.push(self.names.len());
        self.names.push_str(name);
        Ok(())
    }

    fn end(&mut self, name: &str, finder: &mut Finder) -> Result<()> {
        if self.is_void(name) {
            return Ok(());
        }
        loop {
            let Some(open) = self.innermost() else {
                return Err(Error::Invalid(format!("</{name:.40}> closes nothing")));
            };
            let is_match = open.eq_ignore_ascii_case(name);
            // HTML lets a paragraph end with its parent.
            if !(is_match || self.is_html && open.eq_ignore_ascii_case("p")) {
                return Err(Error::Invalid(format!("</{name:.40}> does not close <{open:.40}>")));
            }
            let start = self.starts.pop().unwrap_or_default();
            if let Some(dialect) = &mut self.dialect {
                dialect.end(&self.names[start..], self.starts.len(), finder);
            }
            self.names.truncate(start);
            if is_match {
                return Ok(());
            }
        }
    }
}
