//! The templates that look at a token's segment, its clause and the whole reference.
//!
//! All tokens of a group share these features, so each is looked up once.

use core::ops::Range;

use super::word::{self, class, ends_sentence};
use super::{Reference, Rows, Vocabulary, key, magnitude, pack};
use crate::dictionary::{Cue, Kinds};
use crate::text::{Marks, Shape, Token, mix};

const SEGMENT_TEMPLATES: usize = 5;
const CLAUSE_TEMPLATES: usize = 3;
pub const TEMPLATES: usize = SEGMENT_TEMPLATES + CLAUSE_TEMPLATES;

#[inline(always)]
pub fn extract(reference: &Reference<'_>, vocabulary: &mut impl Vocabulary, rows: &mut [Rows]) {
    let count = reference.tokens.len();
    let mut start = 0;
    while start < count {
        let end = (start..count)
            .find(|&at| ends_segment(&reference.tokens[at], reference.near(at, 1)))
            .map_or(count, |at| at + 1);
        share(word::TEMPLATES, segment(reference, start..end), vocabulary, &mut rows[start..end]);
        start = end;
    }

    // Clauses go from last to first, so that each knows what lies ahead of it.
    let is_end = |at: usize| ends_clause(&reference.tokens[at], reference.near(at, 1));
    let mut behind = (0..count.saturating_sub(1)).filter(|&at| is_end(at)).count();
    let first_year = reference.tokens.iter().position(|token| token.shape == Shape::Year).unwrap_or(count);
    let (mut ahead, mut clauses_ahead) = (Summary::default(), 0);
    let mut end = count;
    while end > 0 {
        let start = (0..end - 1).rfind(|&at| is_end(at)).map_or(0, |at| at + 1);
        let clause = Summary::of(reference, start..end);
        let japanese = reference.tokens[start].shape.is_japanese();
        let order = pack!(behind.min(4) => 3, first_year < start => 1);
        let values = [
            [(clause.cues & !Cue::People.bit()).into(), japanese.into()],
            [
                order,
                pack!(magnitude(end - start) => 3, clause.lower_share(end - start) => 2, clauses_ahead.min(3) => 2, japanese => 1),
            ],
            [order.min(6), ahead.outlook()],
        ];
        share(word::TEMPLATES + SEGMENT_TEMPLATES, values, vocabulary, &mut rows[start..end]);
        ahead.join(&clause);
        (end, behind, clauses_ahead) = (start, behind.saturating_sub(1), clauses_ahead + 1);
    }
}

/// Gives every token of a group the same features, from template `first` on.
#[inline(always)]
fn share<const N: usize>(first: usize, values: [[u32; 2]; N], vocabulary: &mut impl Vocabulary, rows: &mut [Rows]) {
    let mut shared = [0; N];
    for template in 0..N {
        shared[template] = vocabulary.row(key(first + template, values[template]));
    }
    for rows in rows {
        rows[first..first + N].copy_from_slice(&shared);
    }
}

#[inline(always)]
fn ends_segment(token: &Token, next: &Token) -> bool {
    let marks = token.after.marks;
    marks.has(Marks::COMMA | Marks::COLON | Marks::SEMICOLON | Marks::OPEN | Marks::CLOSE)
        || ends_sentence(token)
        || token.shape.is_japanese() && marks.has(Marks::SPACE | Marks::JOINER) && next.shape.is_japanese()
}

#[inline(always)]
fn ends_clause(token: &Token, next: &Token) -> bool {
    let marks = token.after.marks;
    if token.quote != 0 && token.quote == next.quote && !marks.has(Marks::QUOTE) {
        return false;
    }
    ends_sentence(token)
        || token.shape == Shape::Year && marks.has(Marks::CLOSE | Marks::COLON)
        || marks.has(Marks::COMMA | Marks::COLON) && (token.shape.is_japanese() || token.shape == Shape::Lower)
        || marks.has(Marks::STOP) && next.shape.has_capital() && next.after.marks == Marks::SPACE
}

#[inline(always)]
fn segment(reference: &Reference<'_>, range: Range<usize>) -> [[u32; 2]; SEGMENT_TEMPLATES] {
    let (first, last) = (range.start, range.end - 1);
    let summary = Summary::of(reference, range.clone());
    // One kanji says little, so a Japanese segment is known by two.
    let edge_word = |at: usize, inward: isize| match reference.near(at, 0) {
        token if token.shape.is_number() => token.shape as u32,
        token if token.shape == Shape::Kanji && first < last => mix(token.key, reference.near(at, inward).key),
        token => token.key,
    };
    let (opening, closing) = (reference.near(first, -1).after.marks, reference.near(last, 0).after.marks);
    let (opening, closing) = (opening.without(Marks::SPACE).0, closing.without(Marks::SPACE).0);
    let (previous, next) = (reference.matches_near(first, -1), reference.matches_near(last, 1));
    let following = reference.near(last, 1);
    [
        [edge_word(first, 1), (first == last).into()],
        [edge_word(last, -1), (first == last).into()],
        [
            pack!(magnitude(range.len()) => 3, summary.classes => 8),
            pack!(summary.lower_share(range.len()) => 2, summary.name_share(range.len()) => 2),
        ],
        [
            pack!(opening => 13, closing => 13),
            pack!(class(following.shape) => 3, next.cue => 4, following.after.marks.has(Marks::COLON) => 1),
        ],
        [
            pack!(coarse(previous.whole) => 3, coarse(next.whole) => 3, previous.cue => 4),
            pack!(coarse(summary.whole) => 3, class(reference.near(first, 0).shape) => 3),
        ],
    ]
}

/// The most telling of a set of lists.
#[inline(always)]
fn coarse(lists: u8) -> u32 {
    8 - (lists & !Kinds::MONTH.lists()).leading_zeros()
}

/// What a run of tokens holds.
#[derive(Default)]
struct Summary {
    classes: u8,
    cues: u16,
    whole: u8,
    lower: usize,
    names: usize,
    has_range: bool,
}

impl Summary {
    #[inline(always)]
    fn of(reference: &Reference<'_>, range: Range<usize>) -> Self {
        const NAME: u8 = Kinds::FAMILY.lists() | Kinds::GIVEN.lists();
        let mut summary = Self::default();
        for at in range {
            let (token, matches) = (&reference.tokens[at], &reference.matches[at]);
            let is_lower = token.shape.is_lower() || token.shape == Shape::Hiragana;
            let is_name = if token.shape.is_japanese() {
                (matches.covering() | matches.whole) & NAME != 0
            } else {
                token.shape == Shape::Initial
                    || !is_lower && !matches.word.has(Kinds::COMMON) && matches.word.lists() & NAME != 0
            };
            let in_title = matches.cue == Cue::Within && is_lower && token.after.marks == Marks::SPACE;
            summary.classes |= 1 << class(token.shape);
            summary.cues |= if in_title { 0 } else { matches.cue.bit() };
            summary.whole |= matches.whole;
            summary.lower += usize::from(is_lower);
            summary.names += usize::from(is_name);
            summary.has_range |= token.shape.is_number() && token.after.marks.has(Marks::DASH);
        }
        summary
    }

    #[inline(always)]
    fn join(&mut self, other: &Self) {
        self.cues |= other.cues;
        self.whole |= other.whole;
        self.has_range |= other.has_range;
    }

    #[inline(always)]
    fn lower_share(&self, length: usize) -> u32 {
        share_of(self.lower, length)
    }

    #[inline(always)]
    fn name_share(&self, length: usize) -> u32 {
        share_of(self.names, length)
    }

    /// The signs of what kind of work is cited: an article, a part of a book or of proceedings, or a whole book.
    #[inline(always)]
    fn outlook(&self) -> u32 {
        let cue = |cues: u16| self.cues & cues != 0;
        let list = |kinds: Kinds| self.whole & kinds.lists() != 0;
        pack!(cue(Cue::Editor.bit() | Cue::Within.bit()) => 1, cue(Cue::Meeting.bit()) => 1,
            cue(Cue::Periodical.bit()) || list(Kinds::JOURNAL) => 1, cue(Cue::Volume.bit() | Cue::Issue.bit()) => 1,
            cue(Cue::Press.bit()) || list(Kinds::PUBLISHER) => 1, cue(Cue::Genre.bit()) => 1, list(Kinds::PLACE) => 1,
            cue(Cue::Pages.bit()) || self.has_range => 1)
    }
}

/// None, under half, most or all.
#[inline(always)]
fn share_of(part: usize, whole: usize) -> u32 {
    u32::from(part > 0) + u32::from(2 * part >= whole) + u32::from(part == whole)
}
