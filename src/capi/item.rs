//! One reference of a bibliography, as Rust holds it.

use super::arena::Arena;
use super::boundary::{Outcome, utf8};
use super::parser::parse;
use super::reference::shoshi_reference;
use crate::formats::json::Object;
use crate::formats::{Entry, Format, Writer};
use crate::link::{self, Fields, Linker, Match};
use crate::lists::{self, Exporter};
use crate::record::{History, Record};
use crate::{Parse, Parser, Span};

#[derive(Default)]
pub struct Item {
    pub text: String,
    pub spans: Vec<Span>,
    confidence: f32,
    pub record: Option<Record<'static>>,
    pub error: Option<String>,
    pub source: Option<lists::Reference>,
    /// `None` until it is linked.
    pub found: Option<Option<Found>>,
    view: Option<(*const shoshi_reference, Arena)>,
}

pub struct Found {
    pub id: String,
    pub score: f32,
    pub record: Record<'static>,
    pub differences: Fields,
}

impl Item {
    /// The next reference of a list, and whether it was refused.
    pub fn parse(bytes: &[u8], flags: u32, parser: &mut Parser, history: &mut History) -> (Self, Outcome) {
        let mut item = Self { text: String::from_utf8_lossy(bytes).into_owned(), ..Self::default() };
        let outcome = utf8(bytes).and_then(|text| {
            let found = parse(parser, text, flags)?;
            (item.spans, item.confidence) = (found.spans.to_vec(), found.confidence);
            Ok(())
        });
        item.error = outcome.as_ref().err().map(ToString::to_string);
        let text = if outcome.is_ok() { &*item.text } else { "" };
        item.record = history.record(text, &item.spans, parser.model().dictionary()).map(Record::into_owned);
        if item.record.is_none() {
            item.spans.clear();
        }
        (item, outcome)
    }

    pub fn link(&mut self, linker: &mut Linker) -> Outcome {
        let found = match self.error {
            Some(_) => None,
            None => linker.link(&self.text, &self.spans, self.record.as_ref())?,
        };
        self.view = None;
        self.found = Some(found.map(|found| Found {
            id: found.id.into(),
            score: found.score,
            record: found.record.into_owned(),
            differences: found.differences,
        }));
        Ok(())
    }

    /// It lasts until the item is linked or dropped, wherever the item moves.
    pub fn view(&mut self) -> *const shoshi_reference {
        if let Some((view, _)) = self.view {
            return view;
        }
        let mut arena = Arena::default();
        let view = super::reference::view(self, &mut arena);
        self.view = Some((view, arena));
        view
    }

    /// The probability that the fields are right, and also the bounds if an extractor chose them.
    pub fn confidence(&self) -> f32 {
        self.entry().confidence
    }

    pub fn write(&self, format: Format, corrected: bool, writer: &mut Writer, out: &mut String) {
        let found = self.found.as_ref().and_then(Option::as_ref);
        let found = found.filter(|_| corrected || format == Format::Jsonl).map(Found::to_match);
        let corrected =
            found.as_ref().filter(|_| corrected).map(|found| found.corrected(&self.text, self.record.as_ref()));
        let mut exporter = Exporter::default();
        let entry = match &self.source {
            Some(source) if format == Format::Jsonl => exporter.entry("", source, self.fields(), None),
            _ => self.entry(),
        };
        let mut members = String::new();
        let mut object = Object::without_braces(&mut members);
        object.raw(entry.members);
        if self.found.is_some() && format == Format::Jsonl {
            link::push_member(found.as_ref(), &mut object);
        }
        let record = corrected.as_ref().or(self.record.as_ref());
        writer.write(&Entry { record, error: self.error.as_deref(), members: &members, ..entry }, out);
    }

    fn fields(&self) -> Parse<'_> {
        Parse { spans: &self.spans, confidence: self.confidence }
    }

    fn entry(&self) -> Entry<'_> {
        match &self.source {
            Some(source) => source.entry(self.fields(), None),
            None => Entry { text: &self.text, spans: &self.spans, confidence: self.confidence, ..Entry::default() },
        }
    }
}

impl Found {
    fn to_match(&self) -> Match<'_> {
        Match { id: &self.id, score: self.score, record: self.record.clone(), differences: self.differences }
    }
}
