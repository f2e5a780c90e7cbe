//! What hOCR and ALTO share: the declared encoding, and the choice between the two by the first element.

use std::io::{BufRead, BufReader};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::{BytesStart, Event};

use super::alto::Alto;
use super::hocr::Hocr;
use crate::Result;
use crate::read::PageSink;
use crate::read::xml::{Reader, Visitor};
pub use crate::read::xml::{attributes, unescape};

/// What a format makes of the elements. `depth` counts the element's ancestors.
pub trait Dialect {
    fn start(&mut self, element: &BytesStart<'_>, depth: usize, sink: &mut dyn PageSink) -> Result<()>;
    fn end(&mut self, name: &str, depth: usize, sink: &mut dyn PageSink);
    fn text(&mut self, _text: &str) {}
    /// Checks the whole, once it has been read.
    fn finish(&self) -> Result<()> {
        Ok(())
    }
}

pub fn is_markup(sample: &[u8]) -> bool {
    let start = String::from_utf8_lossy(sample.trim_ascii_start()).to_ascii_lowercase();
    let name = start.split([' ', '>', '\n', '\r', '\t']).next().unwrap_or_default();
    name.starts_with("<!--")
        || name.starts_with('<') && name.ends_with(":alto")
        || ["<?xml", "<!doctype", "<html", "<head", "<body", "<div", "<alto"].contains(&name)
}

pub fn read(source: &mut dyn BufRead, sample: &[u8], sink: &mut dyn PageSink) -> Result<()> {
    let encoding = declared_encoding(sample).filter(|&encoding| encoding != UTF_8);
    let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(encoding).build(source);
    let mut reader = Reader::new(BufReader::with_capacity(1 << 16, decoded));
    let mut pages = Pages { sink, dialect: None, is_html: false };
    while reader.step(&mut pages)? {
        pages.sink.flush()?;
    }
    pages.dialect.map_or(Ok(()), |dialect| dialect.finish())
}

/// The encoding that the XML declaration names. A document that can be read this far is not in UTF-16 any more.
fn declared_encoding(sample: &[u8]) -> Option<&'static Encoding> {
    let mut reader = quick_xml::Reader::from_reader(sample);
    let Ok(Event::Decl(declaration)) = reader.read_event() else { return None };
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

struct Pages<'a> {
    sink: &'a mut dyn PageSink,
    dialect: Option<Box<dyn Dialect>>,
    is_html: bool,
}

impl Visitor for Pages<'_> {
    fn start(&mut self, element: &BytesStart<'_>, depth: usize, _: usize) -> Result<()> {
        let dialect = self.dialect.get_or_insert_with(|| {
            self.is_html = !element.local_name().into_inner().eq_ignore_ascii_case("alto");
            if self.is_html { Box::new(Hocr::default()) } else { Box::new(Alto::default()) }
        });
        dialect.start(element, depth, self.sink)
    }

    fn end(&mut self, name: &str, depth: usize) {
        if let Some(dialect) = &mut self.dialect {
            dialect.end(name, depth, self.sink);
        }
    }

    fn text(&mut self, text: &str) {
        if let Some(dialect) = &mut self.dialect {
            dialect.text(text);
        }
    }

    fn needs_entities(&self) -> bool {
        true
    }

    fn is_html(&self) -> bool {
        self.is_html
    }
}
