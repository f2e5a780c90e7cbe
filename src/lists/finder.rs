//! The finder: it takes lines, holds a window of rows, and gives references as their lists end.

use std::collections::VecDeque;
use std::io::BufRead;

use super::features::Section;
use super::join::join;
use super::layout::{Edges, arrange, furniture};
use super::passes::{List, Passes, Zone, lists};
use super::row::Row;
use super::{ListModel, Place, Rect, Reference};
use crate::{Error, Result};

/// The longest line, in bytes, that a finder takes.
pub const LONGEST_LINE: usize = 1 << 20;
/// Text without page breaks is laid out in runs of this many lines.
const LONGEST_PAGE: usize = 512;
/// The rows that are gathered before they are tagged.
const WINDOW: usize = 1024;
/// The last rows of a window wait for the next, since what follows may change their tags.
const LOOKAHEAD: usize = 96;
/// A longer list is settled in parts.
const LONGEST_WINDOW: usize = 8 * WINDOW;

/// Turns lines and words into rows in reading order.
#[derive(Default)]
pub(super) struct Pages {
    pub rows: Vec<Row>,
    page_rows: Vec<Row>,
    /// The line whose words are coming in.
    open: Row,
    open_length: usize,
    page: u32,
    line: u32,
    /// The lines on this page so far, blank ones too, and whether some of them are in `rows` already.
    page_lines: u32,
    is_mid_page: bool,
    column: u32,
    section: Section,
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, '\u{FEFF}' | '\u{200B}')
}

impl Pages {
    pub fn word(&mut self, text: &str, rect: Option<Rect>) -> Result<()> {
        let offset = self.open_length;
        if offset + text.len() > LONGEST_LINE {
            return Err(Error::Limit { what: "a line", limit: LONGEST_LINE, unit: "bytes" });
        }
        self.open_length += text.len() + 1;
        let spaces = text.bytes().take_while(|&byte| byte == b' ').count();
        let (indent, inked) = text.split_at(text.len() - text[spaces..].trim_start_matches(is_blank).len());
        let inked = inked.trim_end_matches(is_blank);
        if inked.is_empty() {
            return Ok(());
        }
        if self.open.parts.is_empty() {
            let width = |blank| match blank {
                '\t' => 4,
                '\u{3000}' => 2,
                _ => usize::from(!blank.is_control() && blank.is_whitespace()),
            };
            self.open.frame.left = (spaces + indent[spaces..].chars().map(width).sum::<usize>()) as f32;
        }
        let start = (offset + indent.len()) as u32;
        let (end, rect) = (start + inked.len() as u32, rect.filter(Rect::is_sound));
        self.open.push(inked, Place { page: self.page, line: self.line, start, end, rect });
        Ok(())
    }

    pub fn end_line(&mut self) {
        self.close_row();
        self.open_length = 0;
        (self.line, self.page_lines) = (self.line.saturating_add(1), self.page_lines.saturating_add(1));
        if self.page_rows.len() >= LONGEST_PAGE {
            self.lay_out(false);
        }
    }

    pub fn end_open_line(&mut self) {
        if self.open_length > 0 {
            self.end_line();
        }
    }

    /// Ends the page, even in the middle of a line.
    pub fn break_page(&mut self) {
        self.close_row();
        self.lay_out(true);
        self.page = self.page.saturating_add(1);
    }

    /// A line of plain text, in which a form feed ends the page.
    pub fn line(&mut self, text: &str, rect: Option<Rect>) -> Result<()> {
        self.end_open_line();
        let outcome = text.split('\u{C}').enumerate().try_for_each(|(index, part)| {
            if index > 0 {
                self.break_page();
            }
            self.word(part, rect)
        });
        self.end_line();
        outcome
    }

    fn close_row(&mut self) {
        if !self.open.parts.is_empty() {
            let mut row = std::mem::take(&mut self.open);
            row.frame = Rect::sized(row.frame.left, 2.0 * self.page_lines as f32, row.text.chars().count() as f32, 2.0);
            self.page_rows.push(row);
        }
    }

    fn lay_out(&mut self, ends_page: bool) {
        let edges = Edges { top: !self.is_mid_page, bottom: ends_page };
        (self.is_mid_page, self.page_lines) = (!ends_page, 0);
        let start = self.rows.len();
        let room = Vec::with_capacity(self.page_rows.len());
        self.rows.append(&mut arrange(std::mem::replace(&mut self.page_rows, room), edges, &mut self.column));
        let (earlier, page) = self.rows.split_at_mut(start);
        furniture::compare(earlier, page);
        for row in page {
            row.section = self.section;
            self.section = self.section.after(row);
        }
    }
}

/// Finds the references in documents, one document at a time. Use one for each thread.
///
/// It holds the pages of the list that it is in, or about twenty other pages, and never the whole document.
pub struct Finder {
    model: ListModel,
    passes: Passes,
    pages: Pages,
    /// The zone of the first row that is held, if rows before it were settled.
    known: Option<Zone>,
    /// How many rows must be held before they are tagged again.
    threshold: usize,
    list: u32,
    found: VecDeque<Reference>,
    /// The first page on which a reader met a line that is too long.
    overlong: Option<u32>,
}

impl Finder {
    /// A finder at the start of a document. It keeps the model alive.
    pub fn new(model: &ListModel) -> Self {
        let (model, passes, pages) = (model.clone(), Passes::new(), Pages::default());
        Self { model, passes, pages, known: None, threshold: WINDOW, list: 0, found: VecDeque::new(), overlong: None }
    }

    /// Adds a line. Leading spaces and blank lines count as layout, and a form feed ends the page.
    ///
    /// A line of over [`LONGEST_LINE`] bytes is refused, and counts as blank.
    pub fn line(&mut self, text: &str, rect: Option<Rect>) -> Result<()> {
        let outcome = self.pages.line(text, rect);
        self.settle_if_full();
        outcome
    }

    /// Adds a word to the line that [`Finder::end_line`] ends.
    pub fn word(&mut self, text: &str, rect: Option<Rect>) -> Result<()> {
        self.pages.word(text, rect)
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
        self.end_page();
        self.settle(true);
        (self.pages, self.known, self.threshold, self.list) = (Pages::default(), None, WINDOW, 0);
    }

    /// Drops the document, and the references that were not taken.
    pub fn reset(&mut self) {
        *self = Self::new(&self.model);
    }

    /// The next reference that is settled. References come some pages after their list ends, or at [`Finder::finish`].
    pub fn next_reference(&mut self) -> Option<Reference> {
        self.found.pop_front()
    }

    /// Reads and finishes a whole document: UTF-8 text, hOCR, ALTO or Tesseract's TSV, known by its content.
    ///
    /// `found` gets each reference. If the document is broken, it gets those before the fault, and then the error
    /// says where that is. A line that is too long or not UTF-8 loses no other: its error waits for the end.
    pub fn read(&mut self, source: impl BufRead, mut found: impl FnMut(Reference) -> Result<()>) -> Result<()> {
        let mut is_wanted = true;
        let mut drain = |finder: &mut Self| {
            let outcome = finder.found.drain(..).filter(|_| is_wanted).try_for_each(&mut found);
            is_wanted &= outcome.is_ok();
            outcome
        };
        let outcome = super::read::read(source, self, &mut drain);
        self.finish();
        let overlong = self.overlong.take().map(|page| {
            Error::Invalid(format!("a line on page {} is over the limit of {LONGEST_LINE} bytes", u64::from(page) + 1))
        });
        outcome.and(drain(self)).and(overlong.map_or(Ok(()), Err))
    }

    /// [`Finder::line`] for the readers, which go on after a refusal.
    pub(super) fn read_line(&mut self, text: &str) {
        if self.line(text, None).is_err() {
            self.overlong.get_or_insert(self.pages.page);
        }
    }

    /// [`Finder::word`] for the readers, which go on after a refusal.
    pub(super) fn read_word(&mut self, text: &str, rect: Option<Rect>) {
        if self.word(text, rect).is_err() {
            self.overlong.get_or_insert(self.pages.page);
        }
    }

    fn settle_if_full(&mut self) {
        if self.pages.rows.len() >= self.threshold {
            self.settle(false);
        }
    }

    /// Tags the rows that are held, takes the references from those that are settled, and lets go of them.
    fn settle(&mut self, is_end: bool) {
        let (model, rows) = (&*self.model.0, self.pages.rows.iter().collect::<Vec<_>>());
        let zones = self.passes.zones((&model.zones, &model.file), &rows, self.known);
        let lists = lists(&zones);
        let mut cut = if is_end { rows.len() } else { rows.len().saturating_sub(LOOKAHEAD) };
        if let Some(open) = lists.iter().find(|list| !is_end && list.start <= cut && cut < list.end) {
            let last_first = (open.start + 1..cut).rev().take(WINDOW).find(|&index| zones[index] == Zone::First);
            cut = if rows.len() < LONGEST_WINDOW { open.start } else { last_first.unwrap_or(cut) };
        }
        for list in lists.iter().filter(|list| list.start < cut) {
            let members = List::new(&rows, &zones, list.start..list.end.min(cut));
            let before = self.found.len();
            self.passes.references((&model.roles, &model.file), &members, |rows, confidence| {
                self.found.extend(join(rows).into_iter().map(|joined| Reference {
                    list: self.list,
                    confidence,
                    ..joined
                }));
            });
            self.list += u32::from(self.found.len() > before && list.end <= cut);
        }
        self.known = zones.get(cut).copied();
        self.pages.rows.drain(..cut);
        // Doubling keeps the work linear while a long list is held.
        self.threshold = (2 * self.pages.rows.len()).clamp(WINDOW, LONGEST_WINDOW);
    }
}
