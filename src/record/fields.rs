//! A reference with its spans, in a form that `repair` can correct.

use alloc::vec::Vec;
use core::ops::Range;

use smallvec::SmallVec;

use super::clean::Clean;
use super::{Kind, Tagged};
use crate::text::slices::{drop_marks, offset, skip_marks};
use crate::{Label, Span};

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub label: Label,
    pub start: usize,
    pub end: usize,
    pub confidence: f32,
}

/// Fields that are in order, do not overlap and lie on character boundaries of the text.
#[derive(Clone)]
pub struct Fields<'a> {
    pub text: &'a str,
    pub list: SmallVec<[Field; 20]>,
    /// The kind of work, if the model or a printed code has told it.
    pub kind: Option<Kind>,
}

impl<'a> Fields<'a> {
    /// Leaves out any span that does not fit the text or overlaps the one before.
    pub fn new<'s>(text: &'a str, tagged: impl Into<Tagged<'s>>) -> Self {
        let Tagged { spans, kind } = tagged.into();
        let mut list = SmallVec::new();
        let mut reached = 0;
        for span in spans {
            let Range { start, end } = span.range();
            if start >= reached && !span.text(text).is_empty() {
                list.push(Field { label: span.label, start, end, confidence: span.confidence });
                reached = end;
            }
        }
        Self { text, list, kind }
    }

    #[inline]
    pub fn slice(&self, range: Range<usize>) -> &'a str {
        self.text.get(range).unwrap_or_default()
    }

    pub fn label(&self, index: usize) -> Option<Label> {
        self.list.get(index).map(|field| field.label)
    }

    pub fn value(&self, index: usize) -> &'a str {
        self.slice(self.list[index].start..self.list[index].end)
    }

    /// The unlabelled text before a field.
    pub fn gap_before(&self, index: usize) -> &'a str {
        self.slice(index.checked_sub(1).map_or(0, |previous| self.list[previous].end)..self.list[index].start)
    }

    /// The unlabelled text after a field.
    pub fn gap_after(&self, index: usize) -> &'a str {
        self.slice(self.list[index].end..self.list.get(index + 1).map_or(self.text.len(), |next| next.start))
    }

    pub fn position(&self, label: Label) -> Option<usize> {
        self.list.iter().position(|field| field.label == label)
    }

    pub fn has(&self, label: Label) -> bool {
        self.position(label).is_some()
    }

    /// The field that holds a byte.
    pub fn at(&self, byte: usize) -> Option<Field> {
        let index = self.list.partition_point(|field| field.end <= byte);
        self.list.get(index).copied().filter(|field| field.start <= byte)
    }

    /// Joins a field and the next, with the text between them.
    pub fn join(&mut self, index: usize) {
        let (next, field) = (self.list.remove(index + 1), &mut self.list[index]);
        (field.end, field.confidence) = (next.end, field.confidence.min(next.confidence));
    }

    /// Takes a stretch of text out of the fields that hold it. Returns the index at which it now lies.
    pub fn clear(&mut self, range: Range<usize>) -> usize {
        let first = self.list.partition_point(|field| field.end <= range.start);
        let past = self.list.partition_point(|field| field.start < range.end);
        if first >= past {
            return first;
        }
        let (head, tail) = (self.list[first], self.list[past - 1]);
        let kept_head = drop_marks(self.slice(head.start..range.start)).len();
        let kept_tail = skip_marks(self.slice(range.end..tail.end)).len();
        self.list.drain(first..past);
        if kept_tail > 0 {
            self.list.insert(first, Field { start: tail.end - kept_tail, ..tail });
        }
        if kept_head > 0 {
            self.list.insert(first, Field { end: head.start + kept_head, ..head });
        }
        first + usize::from(kept_head > 0)
    }

    /// Where a slice of the text lies.
    pub fn range_of(&self, part: &str) -> Range<usize> {
        let start = offset(self.text, part);
        start..start + part.len()
    }

    /// The least confidence of the fields that a stretch of text touches, or else of all.
    pub fn confidence(&self, range: Range<usize>) -> f32 {
        let touched = self.list.iter().filter(|field| field.start < range.end && range.start < field.end);
        let of_all = || self.list.iter().map(|field| field.confidence).reduce(f32::min);
        touched.map(|field| field.confidence).reduce(f32::min).or_else(of_all).unwrap_or(0.0)
    }

    /// Gives a slice of the text a label, whatever it had.
    pub fn claim_part(&mut self, label: Label, part: &str) {
        self.claim(label, self.range_of(part));
    }

    /// Gives a stretch of text a label, whatever it had.
    pub fn claim(&mut self, label: Label, range: Range<usize>) {
        self.claim_as(label, range.clone(), self.confidence(range));
    }

    pub fn claim_as(&mut self, label: Label, range: Range<usize>, confidence: f32) {
        if !self.slice(range.clone()).is_empty() {
            let index = self.clear(range.clone());
            self.list.insert(index, Field { label, start: range.start, end: range.end, confidence });
        }
    }

    /// The same fields in the clean form of their text.
    pub fn moved_to<'b>(mut self, clean: &'b Clean) -> Fields<'b> {
        for field in &mut self.list {
            (field.start, field.end) = (clean.offset_of(field.start), clean.offset_of(field.end));
        }
        self.list.retain(|field| field.start < field.end);
        Fields { text: &clean.text, list: self.list, kind: self.kind }
    }

    /// The fields as spans of the caller's text, of which theirs may be the `clean` form.
    pub fn spans(&self, clean: Option<&Clean>) -> Vec<Span> {
        let (mut spans, mut reached) = (Vec::with_capacity(self.list.len()), 0);
        for &Field { label, start, end, confidence } in &self.list {
            let range = clean.map_or(start..end, |clean| clean.origin(start..end));
            let start = range.start.max(reached);
            if start < range.end {
                spans.push(Span { label, start: start as u32, end: range.end as u32, confidence });
                reached = range.end;
            }
        }
        spans
    }
}
