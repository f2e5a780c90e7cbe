//! Where segments and clauses begin, and what each token adds to them.

use core::hint::select_unpredictable as select;

use zerocopy::{FromBytes, Immutable, IntoBytes, transmute};

use super::window::{Facts, Setting, class};
use super::{Rows, pack, shared_mut};
use crate::dictionary::{Cue, Kinds};
use crate::text::{Marks, Shape};

/// What a token brings to its groups. It waits in the place of the token's shared rows, which spares firmware a buffer.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Traits {
    /// Its class of shape (8 bits), the lists of its whole entries (8), its cue (15), and whether a range begins (1).
    pub sets: u32,
    /// Flags, such as [`Traits::LOWER`].
    pub flags: u32,
}

impl Traits {
    pub const LOWER: u32 = 1;
    pub const NAME: u32 = 1 << 1;
    pub const STARTS_SEGMENT: u32 = 1 << 2;
    pub const STARTS_CLAUSE: u32 = 1 << 3;
    pub const YEAR: u32 = 1 << 4;

    /// A token's traits. [`super::columns`] says why this does not branch.
    #[inline(always)]
    pub fn of(previous: Facts, token: Facts, setting: Setting) -> Self {
        const NAME: u8 = Kinds::FAMILY.lists() | Kinds::GIVEN.lists();
        let Facts { shape, marks, .. } = token;
        let is_lower = shape.is_lower() | (shape == Shape::Hiragana);
        let is_name = select(
            shape.is_japanese(),
            (setting.from_before | setting.to_after | setting.whole) & NAME != 0,
            (shape == Shape::Initial)
                | !is_lower & !setting.word.has(Kinds::COMMON) & (setting.word.lists() & NAME != 0),
        );
        let in_title = (setting.cue == Cue::Within) & is_lower & (marks == Marks::SPACE);
        let cues = select(in_title, 0, setting.cue.bit()) | u16::from(shape.is_number() & marks.has(Marks::DASH));
        let is_first = previous.shape == Shape::Edge;
        Self {
            sets: pack!(1_u32 << class(shape) => 8, setting.whole => 8, cues => 16),
            flags: pack!(shape == Shape::Year => 1, is_first | ends_clause(previous, token) => 1,
                is_first | ends_segment(previous, token) => 1, is_name => 1, is_lower => 1),
        }
    }

    #[inline(always)]
    pub fn keep_in(self, rows: &mut Rows) {
        *shared_mut(rows) = transmute!([self, Self::default()]);
    }

    #[inline(always)]
    pub fn kept_in(rows: &mut Rows) -> Self {
        let [traits, _]: [Self; 2] = transmute!(*shared_mut(rows));
        traits
    }

    #[inline(always)]
    pub fn has(self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}

#[inline(always)]
fn ends_segment(token: Facts, next: Facts) -> bool {
    token.marks.has(Marks::COMMA | Marks::COLON | Marks::SEMICOLON | Marks::OPEN | Marks::CLOSE)
        | token.ends_sentence()
        | token.shape.is_japanese() & token.marks.has(Marks::SPACE | Marks::JOINER) & next.shape.is_japanese()
}

#[inline(always)]
fn ends_clause(token: Facts, next: Facts) -> bool {
    let Facts { marks, shape, .. } = token;
    let is_quoted = (token.quote != 0) & (token.quote == next.quote) & !marks.has(Marks::QUOTE);
    !is_quoted
        & (token.ends_sentence()
            | (shape == Shape::Year) & marks.has(Marks::CLOSE | Marks::COLON)
            | marks.has(Marks::COMMA | Marks::COLON) & (shape.is_japanese() | (shape == Shape::Lower))
            | marks.has(Marks::STOP) & next.shape.has_capital() & (next.marks == Marks::SPACE))
}
