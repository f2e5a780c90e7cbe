//! Running heads and page numbers, known by their return at the edges of other pages.

use super::EDGE_LINES;
use crate::lists::row::Row;

/// How many rows back a running head is looked for: over four pages.
const REACH: usize = 400;

/// What a row at the edge of a page shares with those of other pages.
#[derive(Clone, Copy, Default)]
pub struct Furniture {
    /// Hashes of its letters and of its digits, or 0.
    letters: u32,
    digits: u32,
    /// Its first and last numbers, each less the page's index.
    numbers: [Option<u32>; 2],
    /// How many other pages have the same letters at the same edge.
    pub repeats: u8,
    /// It has a number that rises with the pages.
    pub has_folio: bool,
    /// Up to 2. After so many, a running head would have been seen before.
    pub pages_before: u8,
}

impl Furniture {
    fn of(row: &Row) -> Self {
        let hash = |is_kept: fn(&char) -> bool| {
            row.text
                .chars()
                .take(400)
                .filter(is_kept)
                .fold(0, |hash: u32, kept| (hash ^ kept as u32).wrapping_mul(0x0100_0193))
        };
        let mut numbers =
            row.text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse::<u32>().ok());
        let (first, page) = (numbers.next(), row.parts[0].place.page);
        Self {
            letters: hash(|letter| letter.is_alphabetic()),
            digits: hash(char::is_ascii_digit),
            pages_before: page.min(2) as u8,
            numbers: [first, numbers.next_back().or(first)].map(|number| Some(number?.wrapping_sub(page))),
            ..Self::default()
        }
    }
}

/// Whether the evidence leaves no doubt that the row is no part of a reference.
pub fn is_certain(row: &Row) -> bool {
    let Furniture { repeats, has_folio, .. } = row.furniture;
    let is_outermost = row.shape.is_boxed && row.shape.from_top.min(row.shape.from_bottom) == 0;
    row.shape.is_apart && repeats + u8::from(has_folio) >= 2 || is_outermost && repeats > 0 && row.profile.width >= 24
}

/// Compares the edges of a new page with those of the pages before it, and marks both.
pub fn compare(earlier: &mut [Row], page: &mut [Row]) {
    let is_at_edge = |row: &&mut Row| row.shape.from_top.min(row.shape.from_bottom) < EDGE_LINES;
    let is_at_top = |row: &Row| row.shape.from_top < EDGE_LINES;
    let mut others: Vec<_> = earlier.iter_mut().rev().take(REACH).filter(is_at_edge).collect();
    for row in page.iter_mut().filter(is_at_edge) {
        row.furniture = Furniture::of(row);
        let side = is_at_top(row);
        for other in others.iter_mut().filter(|other| is_at_top(other) == side) {
            let (own, other) = (&mut row.furniture, &mut other.furniture);
            let has_folio = own.numbers.iter().any(|number| number.is_some() && other.numbers.contains(number));
            // Two references to one journal end in the same letters, but not in the same numbers.
            if own.letters != 0 && own.letters == other.letters && (has_folio || own.digits == other.digits) {
                (own.repeats, other.repeats) = ((own.repeats + 1).min(2), (other.repeats + 1).min(2));
            }
            if has_folio {
                (own.has_folio, other.has_folio) = (true, true);
            }
        }
    }
}
