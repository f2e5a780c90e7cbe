//! The one XML reader: a stream of elements and text, with limits, and errors that give their position.
//!
//! No DTD is read, so only character references and HTML's named entities are expanded, and nothing is fetched.
//! What people type by hand passes: a bare `&`, an attribute without quotes, and an end tag in another case.

use std::borrow::Cow;
use std::io::{self, BufRead, Read, Take};

use quick_xml::escape::{resolve_html5_entity, unescape_with};
use quick_xml::events::{BytesStart, Event};

use crate::{Error, Result};

const DEEPEST_NESTING: usize = 256;
/// The longest tag, comment or text, which is held whole. A page's image may be embedded in one.
const LONGEST_EVENT: u64 = 64 << 20;
/// HTML's elements that have no end tag.
const VOID: [&str; 8] = ["meta", "link", "br", "hr", "img", "base", "wbr", "input"];

/// A format's view of a document. Every `start` gets its `end`, and `depth` counts the element's ancestors.
pub trait Visitor {
    fn start(&mut self, element: &BytesStart<'_>, depth: usize, line: usize) -> Result<()>;
    fn end(&mut self, name: &str, depth: usize);
    /// Takes a piece of text. An entity is a piece of its own.
    fn text(&mut self, text: &str);
    /// Whether to refuse an entity here that only a DTD defines, or to leave it out.
    fn needs_entities(&self) -> bool;
    /// Whether the end tags that HTML leaves out may be missing.
    fn is_html(&self) -> bool {
        false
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

/// A document in UTF-8.
pub struct Reader<R> {
    events: quick_xml::Reader<Position<Take<R>>>,
    buffer: Vec<u8>,
    open: Open,
}

impl<R: BufRead> Reader<R> {
    pub fn new(source: R) -> Self {
        let source = Position { source: source.take(0), line: 1, column: 1, counted: 0 };
        let mut events = quick_xml::Reader::from_reader(source);
        let config = events.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
        Self { events, buffer: Vec::new(), open: Open::default() }
    }

    /// Passes on the next tag or text, and says whether there was one. The caller can so take its results as they come.
    pub fn step(&mut self, visitor: &mut impl Visitor) -> Result<bool> {
        self.pass_on(visitor).map_err(|error| match (error, self.events.get_ref()) {
            (error @ Error::Io(_), _) => error,
            (error, Position { line, column, .. }) => Error::Invalid(format!("line {line}, column {column}: {error}")),
        })
    }

    fn pass_on(&mut self, visitor: &mut impl Visitor) -> Result<bool> {
        self.buffer.clear();
        self.events.get_mut().source.set_limit(LONGEST_EVENT);
        let event = self.events.read_event_into(&mut self.buffer);
        let position = self.events.get_ref();
        if position.source.limit() == 0 {
            return Err(Error::Limit { what: "a tag or text", limit: (LONGEST_EVENT >> 20) as usize, unit: "MiB" });
        }
        match event {
            Ok(Event::Start(element)) => self.open.start(&element, false, position.line, visitor)?,
            Ok(Event::Empty(element)) => self.open.start(&element, true, position.line, visitor)?,
            Ok(Event::End(element)) => self.open.end(element.local_name().into_inner(), visitor)?,
            Ok(Event::Text(text)) => visitor.text(&text),
            Ok(Event::CData(text)) => visitor.text(&text),
            Ok(Event::GeneralRef(name)) => match unescape(&format!("&{};", &*name)) {
                Ok(text) => visitor.text(&text),
                Err(error) if visitor.needs_entities() => return Err(error),
                Err(_) => {}
            },
            Ok(Event::Eof) => return self.open.finish().map(|()| false),
            Ok(_) => {}
            Err(quick_xml::Error::Io(error)) => return Err(io::Error::new(error.kind(), error).into()),
            Err(error) => return Err(Error::Invalid(format!("broken XML: {error}"))),
        }
        Ok(true)
    }
}

/// The open elements: their names end to end, and where each starts.
#[derive(Default)]
struct Open {
    names: String,
    starts: Vec<usize>,
    has_root: bool,
}

impl Open {
    fn innermost(&self) -> Option<&str> {
        self.starts.last().map(|&start| &self.names[start..])
    }

    fn start(&mut self, tag: &BytesStart<'_>, is_empty: bool, line: usize, visitor: &mut impl Visitor) -> Result<()> {
        let (name, depth) = (tag.local_name().into_inner(), self.starts.len());
        if depth >= DEEPEST_NESTING {
            return Err(Error::Limit { what: "the nesting", limit: DEEPEST_NESTING, unit: "elements" });
        }
        self.has_root = true;
        visitor.start(tag, depth, line)?;
        if is_empty || visitor.is_html() && is_void(name) {
            visitor.end(name, depth);
        } else {
            self.starts.push(self.names.len());
            self.names.push_str(name);
        }
        Ok(())
    }

    fn end(&mut self, name: &str, visitor: &mut impl Visitor) -> Result<()> {
        if visitor.is_html() && is_void(name) {
            return Ok(());
        }
        while let Some(start) = self.starts.pop() {
            let open = &self.names[start..];
            let is_match = open.eq_ignore_ascii_case(name);
            // HTML lets a paragraph end with its parent.
            if !(is_match || visitor.is_html() && open.eq_ignore_ascii_case("p")) {
                return Err(Error::Invalid(format!("</{name:.40}> does not close <{open:.40}>")));
            }
            visitor.end(open, self.starts.len());
            self.names.truncate(start);
            if is_match {
                return Ok(());
            }
        }
        Err(Error::Invalid(format!("</{name:.40}> closes nothing")))
    }

    fn finish(&self) -> Result<()> {
        match self.innermost() {
            Some(name) => Err(Error::Invalid(format!("the document is cut off inside <{name:.40}>"))),
            None if !self.has_root => Err(Error::Invalid("the document is cut off before its first element".into())),
            None => Ok(()),
        }
    }
}

fn is_void(name: &str) -> bool {
    name != "span" && VOID.iter().any(|void| void.eq_ignore_ascii_case(name))
}

/// Counts the lines and the bytes of the last line that have been consumed.
struct Position<R> {
    source: R,
    line: usize,
    column: usize,
    /// How many bytes ahead are known to hold no line break. Tags are short, and a search for each would cost more.
    counted: usize,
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
        self.column += amount;
        // The bytes are in the buffer already, so asking for them again reads nothing.
        if amount > self.counted
            && let Some(bytes) = self.source.fill_buf().ok().filter(|bytes| bytes.len() >= amount)
        {
            let start = std::mem::replace(&mut self.counted, bytes.len());
            for at in memchr::memchr_iter(b'\n', &bytes[start..]).map(|at| start + at) {
                if at >= amount {
                    self.counted = at;
                    break;
                }
                (self.line, self.column) = (self.line + 1, amount - at);
            }
        }
        self.counted = self.counted.saturating_sub(amount);
        self.source.consume(amount);
    }
}
