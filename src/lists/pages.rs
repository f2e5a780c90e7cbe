//! Turns the caller's lines and words into rows in reading order, a page at a time.

use super::layout::{Edges, arrange, furniture};
use super::numbering::Count;
use super::row::Row;
use super::section::Section;
use super::vocabulary::Vocabulary;
use super::{LONGEST_LINE, Place, Rect};
use crate::read::Face;
use crate::{Error, Result};

/// Text without page breaks is laid out in runs of this many lines.
const LONGEST_PAGE: usize = 512;

#[derive(Default)]
pub struct Pages {
    pub rows: Vec<Row>,
    page_rows: Vec<Row>,
    /// The line whose words are coming in.
    open: Row,
    open_length: usize,
    pub page: u32,
    line: u32,
    /// The lines on this page so far, blank ones too, and whether some of them are in `rows` already.
    page_lines: u32,
    is_mid_page: bool,
    column: u32,
    section: Section,
    count: Count,
    pub words: Vocabulary,
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, '\u{FEFF}' | '\u{200B}')
}

impl Pages {
    pub fn word(&mut self, text: &str, rect: Option<Rect>) -> Result<()> {
        self.set_word(text, rect, Face::default())
    }

    pub fn set_word(&mut self, text: &str, rect: Option<Rect>, mut face: Face) -> Result<()> {
        face.is_attached &= !self.open.parts.is_empty();
        let offset = self.open_length - usize::from(face.is_attached);
        if offset + text.len() > LONGEST_LINE {
            return Err(Error::Limit { what: "a line", limit: LONGEST_LINE, unit: "bytes" });
        }
        self.open_length = offset + text.len() + 1;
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
            if rect.is_some() && !inked.contains(' ') {
                self.open.reserve_words();
            }
            self.open.frame.left = (spaces + indent[spaces..].chars().map(width).sum::<usize>()) as f32;
        }
        let start = (offset + indent.len()) as u32;
        let (end, rect) = (start + inked.len() as u32, rect.filter(Rect::is_sound));
        self.open.push(inked, Place { page: self.page, line: self.line, start, end, rect }, face);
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
        let rows = std::mem::replace(&mut self.page_rows, room);
        self.rows.append(&mut arrange(rows, edges, &mut self.column, &mut self.words));
        let (earlier, page) = self.rows.split_at_mut(start);
        self.count.follow(page);
        furniture::compare(earlier, page);
        for row in page {
            row.section = self.section;
            self.section = self.section.after(row);
        }
    }
}
