//! One reference of a bibliography, as Rust holds it.

use super::boundary::{Outcome, check_room, utf8};
use super::parser::parse;
use super::reference::shoshi_reference;
use crate::formats::{Entry, Format, Writer};
use crate::link::{self, Fields, Linker, Match};
use crate::lists;
use crate::record::{History, Record};
use crate::{DEFAULT_LIMIT, Error, Model, Parse, Parser, Span};

#[derive(Default)]
pub struct Item {
    pub text: String,
    pub spans: Vec<Span>,
    confidence: f32,
    pub record: Option<Record<'static>>,
    pub error: Option<String>,
    pub source: Option<lists::Reference>,
    /// `None` until it is linked.
    pub found: Option<Option<Box<Found>>>,
    /// What C was given, in the bibliography's arena.
    pub view: Option<*const shoshi_reference>,
}

/// A [`Match`] that outlives its index.
pub struct Found {
    pub id: String,
    pub score: f32,
    pub record: Record<'static>,
    pub differences: Fields,
}

/// About the most that it takes to make, link, show or write the record of a text of this many bytes.
pub fn working_bytes(length: usize) -> usize {
    ((64 << 10) + 128 * length.min(DEFAULT_LIMIT)).saturating_add(length.saturating_mul(8))
}

/// The references of a list so far, and what it takes to add the next.
pub struct List {
    pub items: Vec<Item>,
    pub history: History,
    parser: Parser,
}

impl List {
    pub fn new(model: &Model) -> crate::Result<Self> {
        Ok(Self { items: Vec::new(), history: History::new(), parser: Parser::with_limit(model, DEFAULT_LIMIT)? })
    }

    /// Appends a reference unless memory is short, and tells whether its text was refused.
    pub fn push(&mut self, bytes: &[u8], flags: u32) -> crate::Result<(&mut Item, Outcome)> {
        self.items.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
        check_room(working_bytes(bytes.len()))?;
        let mut item = Item { text: String::from_utf8_lossy(bytes).into_owned(), ..Item::default() };
        let outcome = utf8(bytes).and_then(|text| {
            let found = parse(&mut self.parser, text, flags)?;
            (item.spans, item.confidence) = (found.spans.to_vec(), found.confidence);
            Ok(())
        });
        item.error = outcome.as_ref().err().map(ToString::to_string);
        let text = if outcome.is_ok() { &*item.text } else { "" };
        item.record = self.history.record(text, &item.spans, self.parser.model().dictionary()).map(Record::into_owned);
        if item.record.is_none() {
            item.spans.clear();
        }
        let at = self.items.len();
        self.items.push(item);
        Ok((&mut self.items[at], outcome))
    }
}

impl Item {
    pub fn link(&mut self, linker: &mut Linker) -> Outcome {
        check_room(working_bytes(self.text.len()))?;
        let found = match self.error {
            Some(_) => None,
            None => linker.link(&self.text, &self.spans, self.record.as_ref())?,
        };
        self.found = Some(found.map(|Match { id, score, record, differences }| {
            Box::new(Found { id: id.into(), score, record: record.into_owned(), differences })
        }));
        Ok(())
    }

    pub fn entry(&self) -> Entry<'_> {
        let (record, error) = (self.record.as_ref(), self.error.as_deref());
        let Parse { spans, confidence } = self.fields();
        match &self.source {
            Some(source) => Entry { error, ..source.entry(self.fields(), record) },
            None => Entry { text: &self.text, spans, confidence, record, error, ..Entry::default() },
        }
    }

    /// `matches` is given once any reference of the document is linked, since a table then has their columns.
    pub fn write(&self, format: Format, matches: Option<&mut link::Exporter>, writer: &mut Writer, out: &mut String) {
        let mut places = lists::Exporter::default();
        let entry = match &self.source {
            Some(source) if format == Format::Jsonl => {
                Entry { error: self.error.as_deref(), ..places.entry("", source, self.fields(), self.record.as_ref()) }
            }
            _ => self.entry(),
        };
        match matches.filter(|_| self.found.is_some() || format == Format::Csv) {
            Some(matches) => {
                let found = self.found.as_ref().and_then(Option::as_deref).map(Found::to_match);
                matches.export(&entry, found.as_ref(), |entry| writer.write(entry, out));
            }
            None => writer.write(&entry, out),
        }
    }

    fn fields(&self) -> Parse<'_> {
        Parse { spans: &self.spans, confidence: self.confidence }
    }
}

impl Found {
    fn to_match(&self) -> Match<'_> {
        Match { id: &self.id, score: self.score, record: self.record.clone(), differences: self.differences }
    }
}
