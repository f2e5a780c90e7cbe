//! A labelled stretch of the caller's text.

use core::ops::Range;

use crate::Label;

/// One field of a reference. Its layout is that of `shoshi_span` in C.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Span {
    /// The kind of field.
    pub label: Label,
    /// The offset of its first byte in the caller's text.
    pub start: u32,
    /// The offset just past its last byte.
    pub end: u32,
    /// The probability that the field is right, or 0 where confidence was not asked for.
    pub confidence: f32,
}

impl Span {
    /// The span's bytes in the text that was parsed.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The span's words in `reference`, the text that was parsed; empty if it does not fit that text.
    pub fn text<'a>(&self, reference: &'a str) -> &'a str {
        reference.get(self.range()).unwrap_or_default()
    }
}
