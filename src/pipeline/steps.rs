//! One thread's way from a line, a found reference or an export's record to its entry.

use std::borrow::Cow;

use super::Pipeline;
use super::given::exported;
use crate::lists::scan::{Marker, Profile};
use crate::lists::{Finder, Reference};
use crate::notes::{Citations, InNote, Works, first_work};
use crate::read::Content;
use crate::record::{History, Record, Tagged};
use crate::{DEFAULT_LIMIT, Entry, Label, Parse, Parser, Result, Span};

/// Notes are compared with so many bytes of a document's lists.
const MOST_LISTED: usize = 1 << 20;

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
    pub(super) citations: Citations,
    /// The document's entries, a line each and a blank line between lists, until a note needs their works.
    listed: String,
    works: Option<Works>,
}

impl Steps {
    /// Allocates the buffers.
    pub fn new(pipeline: &Pipeline) -> Result<Self> {
        let parser = Parser::with_limit(&pipeline.model, DEFAULT_LIMIT)?;
        let (pipeline, history, citations) = (pipeline.clone(), History::new(), Citations::default());
        Ok(Self { pipeline, parser, history, finder: None, list: None, citations, listed: String::new(), works: None })
    }

    /// Starts another list or document, into which no `ibid.` reaches.
    pub fn start_list(&mut self) {
        self.history.clear();
        self.listed.clear();
        (self.list, self.works) = (None, None);
    }

    /// The entry of the next reference that was found on pages.
    pub fn found<'a>(&mut self, reference: &'a Reference) -> Entry<'a> {
        let entry = match &reference.note {
            Some(note) => self.cited(&reference.text, note),
            None => {
                // Notes end a document.
                if self.works.is_some() {
                    self.start_list();
                }
                if self.list.replace(reference.list) != Some(reference.list) {
                    self.history.clear();
                    self.listed.push('\n');
                }
                if self.listed.len() + reference.text.len() < MOST_LISTED {
                    self.listed.extend([&reference.text, "\n"]);
                }
                self.entry_of_list(&reference.text)
            }
        };
        Entry { confidence: entry.confidence * reference.confidence, source: Some(Cow::Borrowed(reference)), ..entry }
    }

    fn entry_of_list<'a>(&mut self, text: &'a str) -> Entry<'a> {
        let work = first_work(text, &mut self.citations);
        let mut entry = Entry { text: Cow::Borrowed(text), ..Entry::default() };
        if let Some(spans) = entry.parse(work, &mut self.parser, self.pipeline.with_confidence) {
            entry.set_record(self.history.record_with_spans(work, spans, self.pipeline.model.dictionary()));
        }
        if let Some(spans) = bare_name(text).filter(|_| entry.record.is_none() && entry.error.is_none()) {
            entry.set_record(self.history.record_with_spans(text, &spans, self.pipeline.model.dictionary()));
            entry.confidence = entry.confidence.min(spans[1].confidence);
        }
        entry
    }

    fn cited<'a>(&mut self, text: &'a str, note: &InNote) -> Entry<'a> {
        let mut works = self.works.take().unwrap_or_else(|| self.listed_works());
        let mut entry = Entry { text: Cow::Borrowed(text), ..Entry::default() };
        if let Some(spans) = entry.parse(text, &mut self.parser, self.pipeline.with_confidence) {
            entry.set_record(Record::with_spans(text, spans, self.pipeline.model.dictionary()));
        }
        works.cite(&mut entry, note);
        self.works = Some(works);
        entry
    }

    /// Parses the lists again, so that a document without notes need not keep their records.
    fn listed_works(&mut self) -> Works {
        let mut works = Works::default();
        for text in std::mem::take(&mut self.listed).lines() {
            match text {
                "" => self.history.clear(),
                _ => works.add(self.entry_of_list(text)),
            }
        }
        works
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

/// The spans of an entry such as `7. Stemmer toolkit`. Alone it is no reference, but its list has counted it as one.
fn bare_name(text: &str) -> Option<[Span; 2]> {
    const LONGEST: usize = 60;
    let (marker, name) = text.split_once(' ').filter(|_| text.len() <= LONGEST)?;
    let profile = Profile::of(text);
    let span = |label, start: usize, end: usize| Span { label, start: start as u32, end: end as u32, confidence: 0.5 };
    let end = marker.len() + 1 + name.trim_end_matches('.').len();
    let is_name = profile.prose == 0 && marker.contains(|sign: char| sign.is_ascii_digit()) && end > marker.len() + 1;
    (is_name && matches!(profile.marker, Marker::Square | Marker::Dotted | Marker::Round))
        .then(|| [span(Label::Marker, 0, marker.len()), span(Label::Title, marker.len() + 1, end)])
}

impl<'a> Entry<'a> {
    /// Parses `work`, which is the text or its start.
    pub(super) fn parse<'p>(
        &mut self,
        work: &str,
        parser: &'p mut Parser,
        with_confidence: bool,
    ) -> Option<Tagged<'p>> {
        let parse = match with_confidence {
            true => parser.parse_with_confidence(work),
            false => parser.parse(work).map(|spans| Parse { spans, confidence: 0.0 }),
        };
        let parse = parse.inspect_err(|error| self.error = Some(error.to_string())).ok()?;
        self.confidence = parse.confidence;
        Some(Tagged::new(parser.spans(), parser.kind()))
    }

    pub(super) fn set_record(&mut self, read: Option<(Record<'a>, Vec<Span>)>) {
        if let Some((mut record, spans)) = read {
            if record.original.len() != self.text.len() {
                record.original = self.text.clone();
            }
            (self.record, self.spans) = (Some(record), spans);
        }
    }
}
