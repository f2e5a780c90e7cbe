//! All that is known of one reference.

use std::borrow::Cow;

use crate::link::{self, Candidate, Linker, Match};
use crate::lists::{Place, Reference};
use crate::read::Line;
use crate::record::{Record, Text};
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
    /// The references that it was merged from, after [`Bibliography::merge`](crate::Bibliography::merge).
    pub members: Vec<Origin>,
    /// The first reference of each cluster that may be the same work, and was too close to call.
    pub doubtful: Vec<Origin>,
    /// The JSON object that it was given as.
    pub object: Option<Cow<'a, str>>,
    /// Whether JSONL repeats the members of that object, as it does after linking and de-duplication.
    pub keeps_members: bool,
}

/// Where a reference came from.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Origin {
    /// Its [`Entry::file`].
    pub file: String,
    /// Its [`Entry::line`].
    pub line: u64,
    /// Its [`Entry::page`].
    pub page: Option<u32>,
    /// Its [`Entry::id`].
    pub id: Option<serde_json::Value>,
    /// Its [`Entry::cluster`].
    pub cluster: Option<usize>,
}

impl std::fmt::Display for Origin {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (&*self.file, self.page, self.line) {
            ("", Some(page), _) => write!(out, "page {}", page + 1),
            ("", None, line) => write!(out, "line {line}"),
            (file, Some(page), _) => write!(out, "{file} page {}", page + 1),
            (file, None, 0) => write!(out, "{file}"),
            (file, None, line) => write!(out, "{file}:{line}"),
        }
    }
}

/// What a catalogue says of a reference.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Link<'a> {
    /// The cited work, if the catalogue has it.
    pub found: Option<Match<'a>>,
    /// The records that were compared, after [`Entry::link_and_explain`].
    pub candidates: Option<Vec<Candidate<'a>>>,
    /// The id of a record that has the reference's DOI, but that the rest of the reference contradicts.
    pub doi_conflict: Option<Text<'a>>,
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

    /// Where it came from.
    pub fn origin(&self) -> Origin {
        let given = self.object.as_deref().filter(|_| self.keeps_members).map(Line::given).unwrap_or_default();
        // The line of a list of many files' references is no line of any of them.
        let line = if given.file.is_some() { 0 } else { self.line };
        Origin {
            file: self.file.to_string(),
            line,
            page: self.page().or(given.page()),
            id: self.id.clone(),
            cluster: self.cluster,
        }
    }

    /// Takes the `file` and the `csl` of the object that it was given as, and keeps the other members for JSONL.
    pub(crate) fn adopt_object(&mut self) {
        let Some(object) = self.object.as_deref().filter(|_| !self.keeps_members) else { return };
        let given = Line::given(object);
        if let Some(record) = given.record() {
            let parsed = self.record.take().unwrap_or_default();
            // The text and its spans help in comparing, unless someone has corrected the record.
            if record.as_ref().is_none_or(|record| !says_the_same(record, &parsed)) {
                self.spans.clear();
            }
            let (original, back_reference) = (self.text.clone(), parsed.back_reference);
            self.record = record.map(|record| Record { original, back_reference, ..record });
            self.error = self.error.take().filter(|_| self.record.is_none());
        }
        if let Some(file) = given.file {
            self.file = file.into();
        }
        self.keeps_members = true;
    }

    /// Looks for the cited work in a catalogue. It fails only on a damaged index.
    pub fn link(&mut self, linker: &'a mut Linker) -> Result<()> {
        self.link = Some(Box::default());
        self.link = Some(Box::new(self.find(linker)?));
        Ok(())
    }

    /// [`Entry::link`], keeping every candidate.
    pub fn link_and_explain(&mut self, linker: &'a mut Linker) -> Result<()> {
        self.link = Some(Box::default());
        self.adopt_object();
        let link::Reference { text, spans, record } = self.for_linking();
        let candidates = linker.candidates(text, spans, record)?.into_iter().map(Candidate::into_owned).collect();
        self.link = Some(Box::new(Link { candidates: Some(candidates), ..self.find(linker)? }));
        Ok(())
    }

    pub(crate) fn find<'b>(&mut self, linker: &'b mut Linker) -> Result<Link<'b>> {
        self.adopt_object();
        let link::Reference { text, spans, record } = self.for_linking();
        linker.answer(text, spans, record)
    }

    /// What is compared. Without a text, that is the record alone.
    pub(crate) fn for_linking(&self) -> link::Reference<'_> {
        let is_record_alone = self.record.is_some() && (self.spans.is_empty() || self.locator.is_some());
        match self.error.is_some() || is_record_alone {
            true => link::Reference { text: "", spans: &[], record: self.record.as_ref() },
            false => link::Reference { text: &self.text, spans: &self.spans, record: self.record.as_ref() },
        }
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
            members: self.members,
            doubtful: self.doubtful,
            object: self.object.map(|object| object.into_owned().into()),
            keeps_members: self.keeps_members,
        }
    }
}

fn says_the_same(a: &Record<'_>, b: &Record<'_>) -> bool {
    let texts = |one: &'_ Record<'_>| {
        [&one.title, &one.container, &one.volume, &one.issue, &one.pages, &one.doi].map(|text| text.to_string())
    };
    a.authors == b.authors && a.issued == b.issued && texts(a) == texts(b)
}

impl Link<'_> {
    pub(crate) fn into_owned(self) -> Link<'static> {
        let candidates = self.candidates.map(|all| all.into_iter().map(Candidate::into_owned).collect());
        let doi_conflict = self.doi_conflict.map(|id| id.into_owned().into());
        Link { found: self.found.map(Match::into_owned), candidates, doi_conflict }
    }
}
