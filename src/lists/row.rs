//! A row: the text of one column on one printed line.

use smallvec::SmallVec;

use super::features::size_step;
use super::layout::furniture::Furniture;
use super::layout::{Shape, Space};
use super::lexicon::{Class, Heading};
use super::scan::{Marker, Profile};
use super::section::Section;
use super::{Place, Rect};
use crate::read::Face;
use crate::text::letters::is_unspaced;

/// A word or line as the caller gave it, or part of one.
#[derive(Clone, Copy)]
pub struct Part {
    /// Its offset in the row's text.
    pub at: usize,
    pub place: Place,
    pub face: Face,
}

impl Part {
    pub fn end(&self) -> usize {
        self.at + (self.place.end - self.place.start) as usize
    }
}

#[derive(Default)]
pub struct Row {
    pub text: String,
    pub parts: SmallVec<[Part; 1]>,
    /// Where the row lies, in widths of a Latin character. A line of plain text is 2 high.
    pub frame: Rect,
    pub shape: Shape,
    pub furniture: Furniture,
    pub profile: Profile,
    pub section: Section,
}

impl Row {
    pub fn push(&mut self, text: &str, place: Place, face: Face) {
        if !self.text.is_empty() && !face.is_attached {
            self.text.push(' ');
        }
        self.parts.push(Part { at: self.text.len(), place, face });
        self.text.push_str(text);
    }

    /// Makes room for a usual line, which would otherwise grow five times on its way.
    pub fn reserve_words(&mut self) {
        self.text.reserve(112);
        self.parts.reserve(16);
    }

    pub fn append(&mut self, other: &Self) {
        for part in &other.parts {
            self.push(&other.text[part.at..part.end()], part.place, part.face);
        }
        self.frame = self.frame.union(other.frame);
    }

    /// The row's bytes from `start` to `end` as a row of their own.
    pub fn slice(&self, start: usize, end: usize, frame: Rect) -> Self {
        let mut row = Self { frame, ..Self::default() };
        for part in self.parts.iter().filter(|part| part.at < end && start < part.end()) {
            let (from, to) = (start.max(part.at), end.min(part.end()));
            row.push(&self.text[from..to], self.place(part, from, to), part.face);
        }
        row
    }

    /// The place of the row's bytes from `from` to `to`, which lie within `part`.
    pub fn place(&self, part: &Part, from: usize, to: usize) -> Place {
        let (place, inner) = (part.place, from - part.at..to - part.at);
        Place {
            start: place.start + inner.start as u32,
            end: place.start + inner.end as u32,
            rect: place.rect.map(|rect| rect.share(&self.text[part.at..part.end()], inner)),
            ..place
        }
    }

    /// The size of the type that most of the row is set in, or 0 if it is not known.
    pub fn size(&self) -> f32 {
        // A majority vote, in which each part counts by its length.
        let (mut size, mut lead) = (0.0, 0);
        for part in &self.parts {
            let length = part.end() - part.at;
            (size, lead) = match part.face.size == size {
                true => (size, lead + length),
                false if length > lead => (part.face.size, length - lead),
                false => (size, lead - length),
            };
        }
        size
    }

    /// Whether its first words could be a name. One in kanji may be a single word.
    pub fn opens_with_name(&self) -> bool {
        self.profile.names > usize::from(!self.text.starts_with(is_unspaced))
    }

    /// Whether it is set apart in larger type than its page, as a heading is.
    pub fn is_large(&self) -> bool {
        self.shape.look.size > 1.15 * self.shape.look.page_size && self.shape.above > Space::None
    }

    /// Whether the boxes show that it goes on from the line above, in one paragraph.
    pub fn is_wrapped_from(&self, upper: &Self) -> bool {
        let (shape, profile, shift) = (self.shape, &self.profile, self.frame.left - upper.frame.left);
        let is_just_below = shape.above == Space::None
            && shape.column == upper.shape.column
            && self.frame.top - upper.frame.bottom < 4.5
            && shift.abs() < 14.0;
        let is_alike = matches!(size_step(shape.look.size, upper.shape.look.size), 2..=4 | 9);
        let is_plain = matches!(profile.marker, Marker::None | Marker::Bare) && profile.heading == Heading::None;
        let is_full = upper.shape.room < profile.first_width as f32 + 1.0;
        let is_last_line = shift.abs() < 0.7 && shape.room > 0.3 * shape.measure && profile.prose == 0;
        let hangs = shape.indent > 0.7 && shift > -0.7;
        let is_unfinished = upper.profile.tail(0) != Class::Stop && shift > -0.7;
        shape.is_boxed && is_just_below && is_alike && is_plain && is_full && (hangs || is_unfinished || is_last_line)
    }

    /// Whether the boxes show that a hanging paragraph has ended above it, and that it starts another.
    pub fn starts_afresh_after(&self, upper: &Self) -> bool {
        let (shape, above) = (self.shape, upper.shape);
        let has_ended = upper.profile.tail(0) == Class::Stop && above.indent > 0.7 && above.room > 0.4 * above.measure;
        let is_full = shape.indent < 0.7 && shape.room < 0.1 * shape.measure && self.profile.width >= 40;
        shape.is_boxed && shape.above >= Space::Line && has_ended && is_full && self.profile.cues == 0
    }

    /// The box around the parts that have one.
    pub fn rect(&self) -> Option<Rect> {
        self.parts.iter().filter_map(|part| part.place.rect).reduce(Rect::union)
    }
}
