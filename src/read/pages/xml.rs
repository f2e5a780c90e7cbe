//! What the formats in markup share: the declared encoding, and the choice among them by the first element.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::{BytesStart, Event};

use super::{abbyy, alto, hocr, html, ndl, prima};
use crate::read::xml::{Reader, Visitor};
pub use crate::read::xml::{attributes, unescape};
use crate::read::{LONGEST_LINE, PageSink};
use crate::{Error, Result};

/// How far into HTML the classes of hOCR are looked for.
const HEAD: u64 = 1 << 16;
/// The elements with which a page of HTML, or a part of one, may start.
const HTML: &str =
    "html head body meta title style link div section article main p ol ul li dl table span h1 h2 h3 h4 h5 h6";

/// What a format makes of the elements. `depth` counts the element's ancestors.
pub trait Dialect {
    fn start(&mut self, element: &BytesStart<'_>, depth: usize, sink: &mut dyn PageSink) -> Result<()>;
    fn end(&mut self, name: &str, depth: usize, sink: &mut dyn PageSink);
    fn text(&mut self, _text: &str) {}
    /// Passes on what it still holds, at the document's end or at a fault.
    fn finish(&mut self, _sink: &mut dyn PageSink) {}
}

/// The name of the first element, without its prefix and in lower case.
fn root(sample: &[u8]) -> Option<String> {
    let mut reader = quick_xml::Reader::from_reader(sample);
    loop {
        match reader.read_event().ok()? {
            Event::Start(element) | Event::Empty(element) => {
                return Some(element.local_name().into_inner().to_lowercase());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn dialect(root: &str) -> Option<Box<dyn Dialect>> {
    Some(match root {
        "alto" => Box::new(alto::Alto::default()),
        "pcgts" => Box::new(prima::Prima::default()),
        "ocrdataset" => Box::new(ndl::Ndl::default()),
        _ => return None,
    })
}

fn is_html(root: &str) -> bool {
    HTML.split(' ').any(|name| name == root)
}

/// Whether a file is markup. A text may start with `<i>` or with an address in angle brackets.
pub fn is_markup(sample: &[u8]) -> bool {
    let start = String::from_utf8_lossy(sample.trim_ascii_start()).to_ascii_lowercase();
    let Some(tag) = start.strip_prefix('<') else { return false };
    let name = tag.split([' ', '>', '\n', '\r', '\t']).next().unwrap_or_default();
    let has_namespace = tag.split('>').next().is_some_and(|tag| tag.contains("xmlns"));
    let local = name.rsplit(':').next().unwrap_or_default();
    name.starts_with("!--")
        || ["?xml", "!doctype"].contains(&name)
        || has_namespace
        || is_html(name)
        || dialect(local).is_some()
}

pub fn read(source: &mut dyn BufRead, sample: &[u8], sink: &mut dyn PageSink) -> Result<()> {
    let mut decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(declared_encoding(sample)).build(source);
    let mut head = Vec::new();
    decoded.by_ref().take(HEAD).read_to_end(&mut head)?;
    let has = |words: &[&str]| words.iter().any(|word| memchr::memmem::find(&head, word.as_bytes()).is_some());
    let source = BufReader::with_capacity(1 << 16, head.chain(decoded));
    // Without a first element, the reader names the fault.
    let root = root(&head).unwrap_or_else(|| if has(&["<html", "<HTML"]) { "html" } else { "alto" }.into());
    let mut dialect = match dialect(&root) {
        Some(dialect) => dialect,
        None if root == "document" && has(&["abbyy.com/"]) => Box::new(abbyy::Abbyy::default()),
        None if has(&["ocr_page", "ocr_line", "ocrx_line", "ocrx_word"]) => Box::new(hocr::Hocr::default()),
        None if is_html(&root) => return html::read(source, sink),
        None => {
            let known = "hOCR, ALTO, PAGE, ABBYY's, NDLOCR's or HTML";
            return Err(Error::Invalid(format!("this XML, which starts with <{root:.40}>, is not {known}")));
        }
    };
    walk(source, &mut *dialect, is_html(&root), sink)
}

/// Takes a dialect through a document in UTF-8.
pub fn walk(source: impl BufRead, dialect: &mut dyn Dialect, is_html: bool, sink: &mut dyn PageSink) -> Result<()> {
    let (mut reader, mut pages) = (Reader::new(source), Pages { sink, dialect, is_html });
    let outcome = (|| {
        while reader.step(&mut pages)? {
            pages.sink.flush()?;
        }
        Ok(())
    })();
    pages.dialect.finish(pages.sink);
    outcome
}

/// The encoding other than UTF-8 that the XML declaration names. A document that can be read this far is not in UTF-16.
pub fn declared_encoding(sample: &[u8]) -> Option<&'static Encoding> {
    let mut reader = quick_xml::Reader::from_reader(sample);
    let Ok(Event::Decl(declaration)) = reader.read_event() else { return None };
    let encoding = Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())?.output_encoding();
    Some(encoding).filter(|&encoding| encoding != UTF_8)
}

/// The value of the attribute with this name, whatever its prefix; empty if there is none.
pub fn attribute(element: &BytesStart<'_>, wanted: &str) -> Result<String> {
    let mut found = String::new();
    attributes(element, |name, value| {
        if name.rsplit(':').next() == Some(wanted) {
            found = unescape(value)?.into();
        }
        Ok(())
    })?;
    Ok(found)
}

/// The values of four attributes, if each is a number.
pub fn numbers(element: &BytesStart<'_>, names: [&str; 4]) -> Result<Option<[f32; 4]>> {
    let mut values = [f32::NAN; 4];
    attributes(element, |name, value| {
        if let Some(at) = names.iter().position(|&wanted| wanted == name) {
            values[at] = value.trim().parse().unwrap_or(f32::NAN);
        }
        Ok(())
    })?;
    Ok(Some(values).filter(|values| values.iter().all(|value| value.is_finite())))
}

/// Appends to a line. What is too long for one already will be refused, and need not grow.
pub fn push_bounded(line: &mut String, text: &str) {
    if line.len() <= 2 * LONGEST_LINE {
        line.push_str(text);
    }
}

struct Pages<'a> {
    sink: &'a mut dyn PageSink,
    dialect: &'a mut dyn Dialect,
    is_html: bool,
}

impl Visitor for Pages<'_> {
    fn start(&mut self, element: &BytesStart<'_>, depth: usize, _: usize) -> Result<()> {
        self.dialect.start(element, depth, self.sink)
    }

    fn end(&mut self, name: &str, depth: usize) {
        self.dialect.end(name, depth, self.sink);
    }

    fn text(&mut self, text: &str) {
        self.dialect.text(text);
    }

    fn needs_entities(&self) -> bool {
        true
    }

    fn is_html(&self) -> bool {
        self.is_html
    }
}
