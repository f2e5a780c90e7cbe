//! All that is known of one reference.

use std::borrow::Cow;

use crate::link::{self, Candidate, Linker, Match};
use crate::lists::{Place, Reference};
use crate::record::Record;
use crate::{Result, Span};

/// One reference, or one line that turned out to be none.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The text that was parsed. It is empty for a record of an export.
    pub text: Cow<'a, str>,
    /// The fields from which the record was read.
    pub spans: Vec<Span>,
    /// The probability that every field is right, and that it was cut out of its pages at the right lines.
    pub confidence: f32,
    /// The record, unless the text is no reference.
    pub record: Option<Record<'a>>,
    /// Why the text was refused.
    pub error: Option<String>,
    /// The caller's own identifier.
    pub id: Option<serde_json::Value>,
    /// The file that it came from; empty if there is none.
    pub file: Cow<'a, str>,
    /// Its line in a list or an export, from 1; else 0.
    pub line: u64,
    /// Where it was found, if that was on pages.
    pub source: Option<Cow<'a, Reference>>,
    /// The number or mark of the note that cites it, as printed.
    pub note_number: Option<String>,
    /// The place that it cites, such as a page. This is no part of the work: records, linking and exports ignore it.
    pub locator: Option<String>,
    /// Whether it is an `ibid.` or a short citation of a work already listed. Only JSONL and CSV write such an entry.
    pub is_further_citation: bool,
    /// What linking gave.
    pub link: Option<Box<Link<'a>>>,
    /// The number, from 0, that the references to one work share after de-duplication.
    pub cluster: Option<usize>,
}

/// What a catalogue says of a reference.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Link<'a> {
    /// The cited work, if the catalogue has it.
    pub found: Option<Match<'a>>,
    /// The records that were compared, after [`Entry::link_and_explain`].
    pub candidates: Option<Vec<Candidate<'a>>>,
}

impl<'a> Entry<'a> {
    /// The entry of a record alone.
    pub fn of(record: Record<'a>) -> Self {
        Self { text: record.original.clone(), record: Some(record), ..Self::default() }
    }

    /// The catalogue's record, if linking found one.
    pub fn found(&self) -> Option<&Match<'a>> {
        self.link.as_ref()?.found.as_ref()
    }

    /// The page on which it starts, from 0.
    pub fn page(&self) -> Option<u32> {
        self.places(0..1).next().map(|place| place.page)
    }

    /// Where some bytes of the text, such as a span's, stand in the document: one place for each line that they touch.
    pub fn places(&self, bytes: std::ops::Range<usize>) -> impl Iterator<Item = Place> {
        self.source.iter().flat_map(move |source| source.places(bytes.clone()))
    }

    /// Looks for the cited work in a catalogue. It fails only on a damaged index.
    pub fn link(&mut self, linker: &'a mut Linker) -> Result<()> {
        self.link = Some(Box::default());
        self.link = Some(Box::new(Link { found: self.find(linker)?, candidates: None }));
        Ok(())
    }

    /// [`Entry::link`], keeping every candidate.
    pub fn link_and_explain(&mut self, linker: &'a mut Linker) -> Result<()> {
        self.link = Some(Box::default());
        let link::Reference { text, spans, record } = self.for_linking();
        let candidates = linker.candidates(text, spans, record)?.into_iter().map(Candidate::into_owned).collect();
        self.link = Some(Box::new(Link { found: self.find(linker)?, candidates: Some(candidates) }));
        Ok(())
    }

    pub(crate) fn find<'b>(&self, linker: &'b mut Linker) -> Result<Option<Match<'b>>> {
        let link::Reference { text, spans, record } = self.for_linking();
        linker.link(text, spans, record)
    }

    pub(crate) fn for_linking(&self) -> link::Reference<'_> {
        let text = if self.error.is_some() { "" } else { &self.text };
        link::Reference { text, spans: &self.spans, record: self.record.as_ref() }
    }

    /// The same entry, free of the input's lifetime.
    pub fn into_owned(self) -> Entry<'static> {
        Entry {
            text: self.text.into_owned().into(),
            record: self.record.map(Record::into_owned),
            file: self.file.into_owned().into(),
            source: self.source.map(|source| Cow::Owned(source.into_owned())),
            link: self.link.map(|link| Box::new(link.into_owned())),
            spans: self.spans,
            confidence: self.confidence,
            error: self.error,
            id: self.id,
            line: self.line,
            note_number: self.note_number,
            locator: self.locator,
            is_further_citation: self.is_further_citation,
            cluster: self.cluster,
        }
    }
}

impl Link<'_> {
    fn into_owned(self) -> Link<'static> {
        let candidates = self.candidates.map(|all| all.into_iter().map(Candidate::into_owned).collect());
        Link { found: self.found.map(Match::into_owned), candidates }
    }
}
