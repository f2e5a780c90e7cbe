//! A reference that was found, and the way back from its text to the page.

use std::ops::Range;

use crate::read::Rect;
use crate::text::letters::width;

/// Where a stretch of a reference stands in the caller's input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// The page, from 0.
    pub page: u32,
    /// The line, from 0 at the start of the document.
    pub line: u32,
    /// The offset of the first byte in that line. Words that came one by one count as joined by one space.
    pub start: u32,
    /// The offset just past the last byte.
    pub end: u32,
    /// Its box, if the input had boxes. Where the stretch is part of a word or line that had one box, it is estimated.
    pub rect: Option<Rect>,
}

/// One reference of a list, or one citation in a note.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reference {
    /// The reference on one line, with its marker. Words and addresses that were broken at a line's end are whole.
    pub text: String,
    /// The list that it belongs to, from 0 in each document. Its notes count as one more, the last.
    pub list: u32,
    /// The probability that it starts and ends at the right lines, given that the list was found.
    pub confidence: f32,
    /// Stretches of `text` that were copied from the input, each with its offset there, in order.
    pub(crate) pieces: Vec<(usize, Place)>,
    pub(crate) note: Option<crate::notes::InNote>,
}

impl Reference {
    /// The places of some bytes of [`Reference::text`], such as a span's: one for each line that they touch.
    pub fn places(&self, bytes: Range<usize>) -> impl Iterator<Item = Place> + '_ {
        self.stretches(bytes).map(|(place, _)| place)
    }

    /// The same places, each with the text that stands there.
    pub fn stretches(&self, bytes: Range<usize>) -> impl Iterator<Item = (Place, &str)> {
        let length = |place: &Place| (place.end - place.start) as usize;
        let first = self.pieces.partition_point(|(at, place)| at + length(place) <= bytes.start);
        let touched = self.pieces[first..].iter().take_while(move |(at, _)| (*at).max(bytes.start) < bytes.end);
        let cut = move |&(at, place): &(usize, Place)| {
            let text = self.text.get(at..at + length(&place)).unwrap_or_default();
            let mut part = bytes.start.saturating_sub(at)..text.len().min(bytes.end - at);
            // A piece may hold single spaces, and no place starts or ends with one.
            part.start += usize::from(text.as_bytes().get(part.start) == Some(&b' '));
            part.end -= usize::from(text.as_bytes()[..part.end].ends_with(b" "));
            let (start, end) = (place.start + part.start as u32, place.start + part.end as u32);
            let rect = place.rect.map(|rect| rect.share(text, part.clone()));
            (!part.is_empty()).then(|| (Place { start, end, rect, ..place }, at + part.start..at + part.end))
        };
        let mut places = touched.filter_map(cut).peekable();
        std::iter::from_fn(move || {
            let (mut place, mut bytes) = places.next()?;
            while let Some((next, more)) = places
                .next_if(|(next, _)| (next.page, next.line) == (place.page, place.line) && next.start >= place.end)
            {
                (place.end, bytes.end) = (next.end, more.end);
                place.rect = place.rect.into_iter().chain(next.rect).reduce(Rect::union);
            }
            Some((place, self.text.get(bytes).unwrap_or_default()))
        })
    }
}

impl Rect {
    /// The share of the box that the bytes `part` of its text take, judged by the widths of the characters.
    pub(super) fn share(self, text: &str, part: Range<usize>) -> Self {
        // No printed line is this long, and measuring it again for each word would take quadratic time.
        const LONGEST: usize = 4096;
        if part == (0..text.len()) || text.len() > LONGEST {
            return self;
        }
        let whole = width(text).max(1) as f32;
        let [from, to] = [part.start, part.end].map(|end| width(text.get(..end).unwrap_or(text)) as f32 / whole);
        if whole >= 4.0 && self.height() > 1.5 * self.width() {
            Self { top: self.top + from * self.height(), bottom: self.top + to * self.height(), ..self }
        } else {
            Self { left: self.left + from * self.width(), right: self.left + to * self.width(), ..self }
        }
    }
}
