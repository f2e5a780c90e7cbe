//! All the printed lines of a document, and the way from a reference's text to them.

use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use shoshi::Result;
use shoshi::lists::pages::Pages;
use shoshi::lists::{Place, Rect, Reference};
use shoshi::read::{Document, Face, PageSink};
use similar::{Algorithm, DiffOp, capture_diff_slices};

/// A page of more rows than this, as plain text may have, is shown in parts.
const LONGEST_LEAF: usize = 300;
/// Aligning unlike texts takes quadratic time, so no more characters than this are aligned.
const LONGEST_ALIGNED: usize = 4096;

/// The text of one column on one printed line.
#[derive(Default)]
pub struct Row {
    pub text: String,
    pub page: u32,
    /// Each word as the document gave it, with its bytes in `text`.
    pub words: Vec<(Range<usize>, Place)>,
    /// Its distance from the margin, in widths of a Latin character.
    pub indent: f32,
}

impl Row {
    pub fn rect(&self) -> Option<Rect> {
        self.words.iter().filter_map(|(_, place)| place.rect).reduce(Rect::union)
    }
}

/// Some bytes of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stretch {
    pub row: usize,
    pub start: usize,
    pub end: usize,
}

/// A document's rows in reading order.
#[derive(Default)]
pub struct Sheet {
    pub rows: Vec<Row>,
    /// The rows that are drawn together: a page, or a part of a long one.
    pub leaves: Vec<Range<usize>>,
    /// The rows that hold words of each page and line. Columns part a line.
    by_line: HashMap<(u32, u32), Vec<usize>>,
}

impl Sheet {
    /// Lays a document out as the list finder does. A broken one gives its rows up to the fault.
    pub fn read(document: Document<'_>) -> Self {
        let mut sink = Sink::default();
        // Whoever looks for its references meets the same error, and reports it.
        _ = document.read(&mut sink);
        sink.end_page();
        let rows = sink.0.rows.into_iter().map(|row| Row {
            page: row.parts.first().map_or(0, |part| part.place.page),
            words: row.parts.iter().map(|part| (part.at..part.end(), part.place)).collect(),
            indent: row.shape.indent,
            text: row.text,
        });
        Self::new(rows.collect())
    }

    /// Only the lines of these references, where their document cannot be read again.
    pub fn of<'a>(references: impl Iterator<Item = &'a Reference>) -> Self {
        let mut rows: Vec<Row> = Vec::new();
        for reference in references {
            let mut at = 0;
            for word in reference.text.split(' ') {
                for (place, text) in reference.stretches(at..at + word.len()) {
                    let last = rows.last().and_then(|row| row.words.last());
                    if last.is_none_or(|(_, last)| (last.page, last.line) != (place.page, place.line)) {
                        rows.push(Row { page: place.page, ..Row::default() });
                    }
                    let Some(row) = rows.last_mut() else { continue };
                    row.words.push((row.text.len()..row.text.len() + text.len(), place));
                    row.text.extend([text, " "]);
                }
                at += word.len() + 1;
            }
        }
        Self::new(rows)
    }

    fn new(rows: Vec<Row>) -> Self {
        let mut sheet = Self::default();
        for (index, row) in rows.iter().enumerate() {
            match sheet.leaves.last_mut() {
                Some(leaf) if rows[leaf.start].page == row.page && leaf.len() < LONGEST_LEAF => leaf.end += 1,
                _ => sheet.leaves.push(index..index + 1),
            }
            for (_, place) in &row.words {
                let holders = sheet.by_line.entry((place.page, place.line)).or_default();
                holders.extend((holders.last() != Some(&index)).then_some(index));
            }
        }
        Self { rows, ..sheet }
    }

    /// The leaf that holds a row.
    pub fn leaf_of(&self, row: usize) -> usize {
        self.leaves.partition_point(|leaf| leaf.end <= row)
    }

    /// Where the finder took a reference from.
    pub fn stretches(&self, reference: &Reference) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for place in reference.places(0..reference.text.len()) {
            for &row in self.by_line.get(&(place.page, place.line)).into_iter().flatten() {
                let Row { words, text, .. } = &self.rows[row];
                let touched = words.iter().filter(|(_, word)| word.line == place.line && word.start < place.end);
                for (bytes, word) in touched.filter(|(_, word)| place.start < word.end) {
                    let at = |offset: u32| bytes.end.min(bytes.start + offset.saturating_sub(word.start) as usize);
                    // The hyphen that joining took out is the reference's too.
                    let is_broken = matches!(text.get(at(place.end)..), Some("-" | "‐" | "\u{AD}" | "¬"));
                    let end = if is_broken { text.len() } else { at(place.end) };
                    extend(&mut stretches, Stretch { row, start: at(place.start), end });
                }
            }
        }
        stretches
    }

    /// Each character of `text` that stands in these stretches: its offset in `text`, and its own bytes of a row.
    ///
    /// The two are compared, so that a text which was joined, cut or retyped still leads to the page.
    pub fn align(&self, text: &str, stretches: &[Stretch]) -> Vec<(usize, Stretch)> {
        let printed = stretches.iter().flat_map(|&Stretch { row, start, end }| {
            let text = self.rows.get(row).and_then(|row| row.text.get(start..end)).unwrap_or_default();
            let stretch = move |at: usize, length: usize| Stretch { row, start: start + at, end: start + at + length };
            inked(text).map(move |(at, letter)| (stretch(at, letter.len_utf8()), letter))
        });
        let (places, printed): (Vec<_>, Vec<_>) = printed.take(LONGEST_ALIGNED).unzip();
        let (offsets, typed): (Vec<_>, Vec<_>) = inked(text).take(LONGEST_ALIGNED).unzip();
        let pairs = capture_diff_slices(Algorithm::Myers, &typed, &printed).into_iter().flat_map(|step| match step {
            DiffOp::Equal { old_index, new_index, len } => (old_index..old_index + len).zip(new_index..),
            _ => (0..0).zip(0..),
        });
        pairs.map(|(typed, printed)| (offsets[typed], places[printed])).collect()
    }

    /// Shares stretches out among the texts that were made of them.
    pub fn share(&self, texts: &[&str], stretches: &[Stretch]) -> Vec<Vec<Stretch>> {
        let (mut shares, mut index, mut start) = (vec![Vec::new(); texts.len()], 0, 0);
        for (at, stretch) in self.align(&texts.concat(), stretches) {
            while at >= start + texts[index].len() {
                (start, index) = (start + texts[index].len(), index + 1);
            }
            extend(&mut shares[index], stretch);
        }
        shares
    }
}

fn inked(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().filter(|(_, letter)| !letter.is_whitespace())
}

/// Adds a stretch, as part of the last if that is of the same row.
fn extend(stretches: &mut Vec<Stretch>, next: Stretch) {
    match stretches.last_mut() {
        Some(last) if last.row == next.row => {
            (last.start, last.end) = (last.start.min(next.start), last.end.max(next.end))
        }
        _ => stretches.push(next),
    }
}

#[derive(Default)]
struct Sink(Pages);

impl PageSink for Sink {
    fn line(&mut self, text: &str, rect: Option<Rect>) {
        _ = self.0.line(text, rect);
    }

    fn word(&mut self, text: &str, rect: Option<Rect>) {
        _ = self.0.word(text, rect);
    }

    fn set_word(&mut self, text: &str, rect: Option<Rect>, face: Face) {
        _ = self.0.set_word(text, rect, face);
    }

    fn end_line(&mut self) {
        self.0.end_line();
    }

    fn end_page(&mut self) {
        self.0.end_open_line();
        self.0.break_page();
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}
