//! The finder: it takes lines, holds a window of rows, and gives references as their lists end.

use std::collections::VecDeque;
use std::io::Read;

use super::join::join;
use super::pages::Pages;
use super::passes::{LineKind, List, Passes, lists};
use super::sieve::{Ending, Judge, Signs, sift};
use super::{LONGEST_LINE, ListModel, Rect, Reference};
use crate::notes::{Citations, Collector, NoteModel};
use crate::read::{Content, Document, Face, PageSink, Plain};
use crate::{Error, Result};

/// The rows that are gathered before they are tagged.
const WINDOW: usize = 1024;
/// The last rows of a window wait for the next, since what follows may change their tags.
const LOOKAHEAD: usize = 96;
/// A longer list is settled in parts.
const LONGEST_WINDOW: usize = 8 * WINDOW;

/// Finds the references in documents, one document at a time. Use one for each thread.
///
/// It holds the pages of the list that it is in, or about twenty other pages, and never the whole document. The
/// citations in notes wait for the end of the document, and come after its lists.
pub struct Finder {
    model: ListModel,
    passes: Passes,
    pages: Pages,
    /// The kind of the first row that is held, if rows before it were settled.
    known: Option<LineKind>,
    /// How many rows must be held before they are tagged again.
    threshold: usize,
    list: u32,
    ending: Ending,
    found: VecDeque<Reference>,
    judge: Option<Judge>,
    notes: Collector,
}

impl Finder {
    /// A finder at the start of a document. It keeps the model alive.
    ///
    /// It goes by the page alone. One from [`Pipeline::finder`](crate::Pipeline::finder) asks a parser too.
    pub fn new(model: &ListModel) -> Self {
        let (model, passes, pages) = (model.clone(), Passes::new(), Pages::default());
        let (found, notes) = (VecDeque::new(), Collector::default());
        Self {
            model,
            passes,
            pages,
            known: None,
            threshold: WINDOW,
            list: 0,
            ending: Ending::default(),
            found,
            judge: None,
            notes,
        }
    }

    /// Finds the citations in notes with this model, in place of the default one.
    pub fn set_note_model(&mut self, model: &NoteModel) {
        self.notes.citations = Citations::new(model);
    }

    pub(crate) fn with_judge(self, judge: Judge) -> Self {
        Self { judge: Some(judge), ..self }
    }

    /// Adds a line. Leading spaces and blank lines count as layout, and a form feed ends the page.
    ///
    /// A line of over [`LONGEST_LINE`] bytes is refused, and counts as blank.
    pub fn line(&mut self, text: &str, rect: Option<Rect>) -> Result<()> {
        let outcome = self.pages.line(text, rect);
        self.settle_if_full();
        outcome.and(self.notes.check())
    }

    /// Adds a word to the line that [`Finder::end_line`] ends.
    pub fn word(&mut self, text: &str, rect: Option<Rect>) -> Result<()> {
        self.pages.word(text, rect).and(self.notes.check())
    }

    /// Ends a line of words.
    pub fn end_line(&mut self) {
        self.pages.end_line();
        self.settle_if_full();
    }

    /// Ends a page, and any line of words.
    pub fn end_page(&mut self) {
        self.pages.end_open_line();
        self.pages.break_page();
        self.settle_if_full();
    }

    /// Ends the document, so that all its references can be taken. What is added next starts another.
    pub fn finish(&mut self) {
        _ = self.try_finish();
    }

    fn try_finish(&mut self) -> Result<()> {
        self.end_page();
        self.settle(true);
        let outcome = self.notes.finish(self.list, &self.pages.words, &mut self.found);
        (self.pages, self.known, self.threshold, self.list) = (Pages::default(), None, WINDOW, 0);
        self.ending = Ending::default();
        outcome
    }

    /// Drops the document, and the references that were not taken.
    pub fn reset(&mut self) {
        let citations = std::mem::take(&mut self.notes.citations);
        *self = Self { judge: self.judge.take(), ..Self::new(&self.model) };
        self.notes.citations = citations;
    }

    /// The next reference that is settled. References come some pages after their list ends, or at [`Finder::finish`].
    pub fn next_reference(&mut self) -> Option<Reference> {
        self.found.pop_front()
    }

    /// Reads and finishes a whole document, known by its content, as [`Finder::find`] does.
    pub fn read(&mut self, source: impl Read + Send, found: impl FnMut(Reference) -> Result<()>) -> Result<()> {
        match Content::new(source, Plain::Pages.into())? {
            Content::Pages(document) => self.find(document, found),
            _ => Err(Error::Invalid("this is an export of records, and has no pages".into())),
        }
    }

    /// Gives `found` each reference of a document, and finishes it.
    ///
    /// If the document is broken, it gets those before the fault, and then the error says where that is.
    pub fn find(&mut self, document: Document<'_>, mut found: impl FnMut(Reference) -> Result<()>) -> Result<()> {
        let mut reading = Reading { finder: self, found: &mut found, is_wanted: true, overlong: None };
        let outcome = document.read(&mut reading);
        let outcome = outcome.and(reading.finder.try_finish());
        let overlong = reading.overlong.map(|page| {
            Error::Invalid(format!("a line on page {} is over the limit of {LONGEST_LINE} bytes", u64::from(page) + 1))
        });
        outcome.and(reading.flush()).and(overlong.map_or(Ok(()), Err))
    }

    fn settle_if_full(&mut self) {
        if self.pages.rows.len() >= self.threshold {
            self.settle(false);
        }
    }

    /// Tags the rows that are held, takes the references from those that are settled, and lets go of them.
    fn settle(&mut self, is_end: bool) {
        let (model, rows) = (&*self.model.0, self.pages.rows.iter().collect::<Vec<_>>());
        let mut kinds = self.passes.kinds((&model.kinds, &model.file), &rows, self.known);
        self.notes.claim(&rows, &mut kinds);
        let lists = lists(&rows, &kinds);
        let mut cut = if is_end { rows.len() } else { rows.len().saturating_sub(LOOKAHEAD) };
        if let Some(open) = lists.iter().find(|list| !is_end && list.start <= cut && cut < list.end) {
            let last_first = (open.start + 1..cut).rev().take(WINDOW).find(|&index| kinds[index] == LineKind::First);
            cut = if rows.len() < LONGEST_WINDOW { open.start } else { last_first.unwrap_or(cut) };
        }
        for list in lists.iter().filter(|list| list.start < cut) {
            let mut members = List::new(&rows, &kinds, list.start..list.end.min(cut));
            members.goes_on = self.ending.is_counted_on_by(&members);
            if self.ending.leaves_out(&members) {
                continue;
            }
            let mut entries = Vec::new();
            self.passes.references((&model.roles, &model.file), &members, |rows, confidence| {
                let entry = |joined| (Reference { list: self.list, confidence, ..joined }, Signs::of(rows));
                let repeats_author = rows.first().is_some_and(|row| members.omits_author_of(row));
                entries.extend(join(rows, repeats_author, &self.pages.words).into_iter().map(entry));
            });
            if let Some(judge) = &mut self.judge {
                sift(&mut entries, &members, judge);
            }
            if !entries.is_empty() {
                self.ending = self.ending.after(&members);
            }
            self.list += u32::from(!entries.is_empty() && list.end <= cut);
            self.found.extend(entries.into_iter().flat_map(|(entry, _)| self.notes.works_of(entry)));
        }
        self.known = kinds.get(cut).copied();
        self.notes.take(self.pages.rows.drain(..cut), &self.pages.words);
        // Doubling keeps the work linear while a long list is held.
        self.threshold = (2 * self.pages.rows.len()).clamp(WINDOW, LONGEST_WINDOW);
    }
}

/// A finder that a reader feeds. It goes on after a line that is too long.
struct Reading<'a> {
    finder: &'a mut Finder,
    found: &'a mut dyn FnMut(Reference) -> Result<()>,
    is_wanted: bool,
    /// The first page with such a line.
    overlong: Option<u32>,
}

impl PageSink for Reading<'_> {
    fn line(&mut self, text: &str, rect: Option<Rect>) {
        if self.finder.line(text, rect).is_err() && self.finder.notes.check().is_ok() {
            self.overlong.get_or_insert(self.finder.pages.page);
        }
    }

    fn word(&mut self, text: &str, rect: Option<Rect>) {
        self.set_word(text, rect, Face::default());
    }

    fn set_word(&mut self, text: &str, rect: Option<Rect>, face: Face) {
        if self.finder.pages.set_word(text, rect, face).is_err() {
            self.overlong.get_or_insert(self.finder.pages.page);
        }
    }

    fn end_line(&mut self) {
        self.finder.end_line();
    }

    fn end_page(&mut self) {
        self.finder.end_page();
    }

    fn note(&mut self, number: &str, text: &str) {
        self.finder.notes.note(number, text);
    }

    fn flush(&mut self) -> Result<()> {
        let outcome = self.finder.found.drain(..).filter(|_| self.is_wanted).try_for_each(&mut self.found);
        self.is_wanted &= outcome.is_ok();
        outcome.and(self.finder.notes.check())
    }
}
