//! One thread's way from a line, a found reference or an export's record to its entry.

use std::borrow::Cow;

use super::Pipeline;
use super::given::exported;
use crate::lists::{Finder, Reference};
use crate::read::Content;
use crate::record::{History, Record, Tagged};
use crate::{DEFAULT_LIMIT, Entry, Parse, Parser, Result, Span};

/// Makes entries one at a time. It knows the list so far, from which `ibid.` takes its values.
pub struct Steps {
    /// The settings. The models are those that it started with.
    pub pipeline: Pipeline,
    pub(super) parser: Parser,
    pub(super) history: History,
    /// Made for the first document, since lines need none.
    finder: Option<Finder>,
    /// Which of its document's lists the latest reference was in.
    list: Option<u32>,
}

impl Steps {
    /// Allocates the buffers.
    pub fn new(pipeline: &Pipeline) -> Result<Self> {
        let parser = Parser::with_limit(&pipeline.model, DEFAULT_LIMIT)?;
        Ok(Self { pipeline: pipeline.clone(), parser, history: History::new(), finder: None, list: None })
    }

    /// Starts another list or document, into which no `ibid.` reaches.
    pub fn start_list(&mut self) {
        self.history.clear();
        self.list = None;
    }

    /// The entry of the next reference that was found on pages.
    pub fn found<'a>(&mut self, reference: &'a Reference) -> Entry<'a> {
        if self.list.replace(reference.list) != Some(reference.list) {
            self.history.clear();
        }
        let mut entry = Entry { text: Cow::Borrowed(&reference.text), ..Entry::default() };
        if let Some(spans) = entry.parse(&mut self.parser, self.pipeline.with_confidence) {
            entry.set_record(self.history.record_with_spans(&reference.text, spans, self.pipeline.model.dictionary()));
        }
        Entry { confidence: entry.confidence * reference.confidence, source: Some(Cow::Borrowed(reference)), ..entry }
    }

    /// Gives `take` each entry of a file. After an error it has had those before the fault.
    pub fn read(&mut self, content: Content<'_>, mut take: impl FnMut(Entry<'_>) -> Result<()>) -> Result<()> {
        self.start_list();
        match content {
            Content::Pages(document) => {
                self.with_finder(|steps, finder| finder.find(document, |reference| take(steps.found(&reference))))
            }
            Content::Records(mut records) => records.try_for_each(|item| take(exported(&item?))),
            Content::Lines(mut batches) => {
                batches.try_for_each(|batch| batch?.lines().try_for_each(|line| take(self.line(&line))))
            }
        }
    }

    pub(super) fn with_finder(&mut self, work: impl FnOnce(&mut Self, &mut Finder) -> Result<()>) -> Result<()> {
        let mut finder = match self.finder.take() {
            Some(finder) => finder,
            None => self.pipeline.finder()?,
        };
        let outcome = work(self, &mut finder);
        self.finder = Some(finder);
        outcome
    }
}

impl<'a> Entry<'a> {
    pub(super) fn parse<'p>(&mut self, parser: &'p mut Parser, with_confidence: bool) -> Option<Tagged<'p>> {
        let parse = match with_confidence {
            true => parser.parse_with_confidence(&self.text),
            false => parser.parse(&self.text).map(|spans| Parse { spans, confidence: 0.0 }),
        };
        let parse = parse.inspect_err(|error| self.error = Some(error.to_string())).ok()?;
        self.confidence = parse.confidence;
        Some(Tagged::new(parser.spans(), parser.kind()))
    }

    pub(super) fn set_record(&mut self, read: Option<(Record<'a>, Vec<Span>)>) {
        if let Some((record, spans)) = read {
            (self.record, self.spans) = (Some(record), spans);
        }
    }
}
