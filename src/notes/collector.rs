//! Gathers a document's notes for the finder, and holds their citations until its lists are known.

use std::ops::Range;

use super::mark::{self, Mark};
use super::series::{Part, Series};
use super::{Citation, Citations, entries};
use crate::language::NOTE_ALIAS;
use crate::lists::Reference;
use crate::lists::join::join_whole;
use crate::lists::passes::LineKind;
use crate::lists::row::Row;
use crate::lists::vocabulary::Vocabulary;
use crate::text::letters::narrow;
use crate::text::slices::offset;
use crate::{Error, Result};

/// The most notes in one document, and the most citations in them.
pub const MOST_NOTES: usize = 30_000;

/// The most bytes in one note. A longer one is left out.
pub const LONGEST_NOTE: usize = 1 << 16;

/// A citation whose edges are less likely than this is left out.
const LEAST_CONFIDENCE: f32 = 0.08;

/// Until a document has a few citations this likely, it may have no notes at all, but affiliations or a table.
const SURE: f32 = 0.7;
const FEW: usize = 3;

/// Where a citation stands among the notes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InNote {
    /// The note's number as printed, and its value.
    pub number: String,
    pub value: Option<u32>,
    /// How many notes come before it.
    pub index: usize,
    pub is_short: bool,
    /// Only punctuation parts it from the citation before.
    pub is_adjacent: bool,
    /// The name by which later notes will cite its work, if it gives one.
    pub alias: String,
}

#[derive(Default)]
pub struct Collector {
    pub citations: Citations,
    series: Series,
    /// The latest note and its rows so far, since it may run on to the next page.
    open: Option<(InNote, Vec<Row>)>,
    /// The bytes in those rows, and in any that were dropped for its length.
    open_length: usize,
    /// Whether a note was left out for its length.
    has_overlong: bool,
    notes: usize,
    held: Vec<Reference>,
}

impl Collector {
    /// Finds the notes among the rows at hand, and keeps them out of lists.
    pub fn claim(&mut self, rows: &[&Row], kinds: &mut [LineKind]) {
        self.series.assign(rows, kinds, self.open.as_ref().and_then(|(_, rows)| rows.last()));
        for (kind, _) in kinds.iter_mut().zip(self.series.parts()).filter(|(_, part)| **part != Part::Outside) {
            if kind.is_reference() {
                *kind = LineKind::Note;
            }
        }
    }

    /// Takes the first of the rows at hand, which are settled.
    pub fn take(&mut self, rows: impl ExactSizeIterator<Item = Row>, words: &Vocabulary) {
        let parts: Vec<_> = self.series.take(rows.len()).collect();
        for (row, part) in rows.zip(parts) {
            let mut rest = match part {
                Part::First(mark) => self.open_note(&mark, &row, words),
                Part::Rest => Some(row),
                Part::Outside => None,
            };
            while let (Some(row), Some((note, rows))) = (rest.take(), &mut self.open) {
                self.open_length += row.text.len();
                if self.open_length > LONGEST_NOTE {
                    rows.clear();
                }
                match note.value.and_then(|number| Mark::run_in(&row, number.checked_add(1)?)) {
                    Some(next) => {
                        rows.push(row.slice(0, next.printed.start, row.frame));
                        rest = self.open_note(&next, &row, words);
                    }
                    None => rows.push(row),
                }
            }
        }
    }

    /// Starts a note, and gives what its row has after its number.
    fn open_note(&mut self, mark: &Mark, row: &Row, words: &Vocabulary) -> Option<Row> {
        self.close(words);
        let note =
            InNote { number: row.text[mark.printed.clone()].into(), value: Some(mark.number), ..InNote::default() };
        (self.open, self.open_length) = (Some((note, Vec::new())), 0);
        (mark.end < row.text.len()).then(|| row.slice(mark.end, row.text.len(), row.frame))
    }

    /// Takes a note that the document itself sets apart.
    pub fn note(&mut self, number: &str, text: &str) {
        let value = mark::number(number).map(|(value, _)| value);
        self.has_overlong |= text.len() > LONGEST_NOTE;
        let text = Reference { text: if text.len() > LONGEST_NOTE { "" } else { text }.into(), ..Reference::default() };
        self.add(InNote { number: number.into(), value, ..InNote::default() }, &text);
    }

    fn close(&mut self, words: &Vocabulary) {
        if let Some((note, rows)) = self.open.take() {
            self.has_overlong |= self.open_length > LONGEST_NOTE;
            let text = (self.open_length <= LONGEST_NOTE).then(|| join_whole(&Vec::from_iter(&rows), words));
            self.add(note, &text.flatten().unwrap_or_default());
        }
    }

    fn add(&mut self, note: InNote, text: &Reference) {
        let index = self.notes;
        self.notes += 1;
        if self.check().is_err() {
            return;
        }
        let is_likely = |citation: &Citation| citation.confidence >= LEAST_CONFIDENCE;
        let (room, mut last_end) = (MOST_NOTES + 1 - self.held.len(), None);
        self.held.extend(self.citations.find(&text.text).into_iter().filter(is_likely).take(room).map(|citation| {
            let gap = last_end.replace(citation.bytes.end).map(|end| &text.text[end..citation.bytes.start]);
            Reference {
                confidence: citation.confidence,
                note: Some(InNote {
                    index,
                    is_short: citation.is_short,
                    is_adjacent: gap.is_some_and(|gap| !gap.contains(char::is_alphanumeric)),
                    alias: alias(&text.text, &citation).into(),
                    ..note.clone()
                }),
                ..text.part(citation.bytes)
            }
        }));
    }

    /// Fails once the document is over the limit.
    pub fn check(&self) -> Result<()> {
        match self.notes.max(self.held.len()) > MOST_NOTES {
            true => Err(Error::Limit { what: "a document", limit: MOST_NOTES, unit: "notes or citations in notes" }),
            false => Ok(()),
        }
    }

    /// Ends the document, gives its citations, and says whether those are all.
    pub fn finish(&mut self, list: u32, words: &Vocabulary, found: &mut impl Extend<Reference>) -> Result<()> {
        self.close(words);
        let outcome = match std::mem::take(&mut self.has_overlong) {
            true => Err(Error::Limit { what: "a note", limit: LONGEST_NOTE, unit: "bytes" }),
            false => self.check(),
        };
        let is_sure = |citation: &Reference| citation.confidence >= SURE;
        if self.held.iter().filter(|citation| is_sure(citation)).count() < FEW {
            self.held.retain(is_sure);
        }
        found.extend(self.held.drain(..).take(MOST_NOTES).map(|citation| Reference { list, ..citation }));
        (self.series, self.notes) = (Series::default(), 0);
        outcome
    }

    /// A list's entry as one reference for each work that it names.
    pub fn works_of(&mut self, entry: Reference) -> impl Iterator<Item = Reference> + use<> {
        let starts = entries::later_works(&entry.text, &mut self.citations);
        let mut parts = Vec::new();
        if !starts.is_empty() {
            let ends = starts.iter().map(|start| start.0).chain([entry.text.len()]);
            let starts = [0].into_iter().chain(starts.iter().map(|start| start.1));
            parts.extend(starts.zip(ends).map(|(start, end)| entry.part(start..end)));
        }
        parts.is_empty().then_some(entry).into_iter().chain(parts)
    }
}

/// `GDPR`, where a citation has `(hereinafter GDPR)` within it or just after it.
fn alias<'a>(note: &'a str, citation: &Citation) -> &'a str {
    const LONGEST: usize = 80;
    let (Range { start, end }, is_opening) = (citation.bytes.clone(), |mark| matches!(narrow(mark), '(' | '['));
    let near = note[start..].char_indices().take_while(|(at, _)| start + at <= end + 2);
    let openings = near.filter(|&(_, mark)| is_opening(mark));
    let mut names = openings.filter_map(|(at, mark)| NOTE_ALIAS.after(&note[start + at + mark.len_utf8()..]));
    let close = |name: &'a str| name.char_indices().take(LONGEST).find(|&(_, mark)| matches!(narrow(mark), ')' | ']'));
    names.find_map(|name| Some(&name[..close(name)?.0])).unwrap_or_default()
}

impl Reference {
    /// The number of the note that it stands in, as printed, unless it is the entry of a list.
    pub fn note_number(&self) -> Option<&str> {
        self.note.as_ref().map(|note| &*note.number)
    }

    /// Some of its bytes as a reference of their own.
    fn part(&self, bytes: Range<usize>) -> Self {
        let first = self.pieces.partition_point(|(at, _)| *at <= bytes.start).saturating_sub(1);
        let touched = self.pieces[first..].iter().take_while(|(at, _)| *at < bytes.end);
        let pieces = touched.filter_map(|&(at, place)| {
            let within = at.max(bytes.start)..bytes.end.min(at + (place.end - place.start) as usize);
            let (place, text) = self.stretches(within).next()?;
            Some((offset(&self.text, text) - bytes.start, place))
        });
        let (pieces, text) = (pieces.collect(), self.text[bytes.clone()].into());
        Self { text, pieces, list: self.list, confidence: self.confidence, note: None }
    }
}
