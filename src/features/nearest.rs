//! The nearest cue word on one side of a token, and what lies between.

use core::hint::select_unpredictable as select;

use super::window::Facts;
use super::{Rows, magnitude, pack};
use crate::dictionary::Cue;
use crate::text::{Marks, Shape};

/// A byte each: the last cue, and the lower-case words, sentences and words since. The counts stop at 127.
#[derive(Clone, Copy, Default)]
pub struct Nearest(u32);

/// What passing a token adds to a [`Nearest`]. If it has a cue, the counts start again.
#[derive(Clone, Copy, Default)]
pub struct Step(u32);

const CUE: u32 = 0xff << 24;
const SENTENCES: u32 = 0xff << 8;

impl Step {
    #[inline(always)]
    pub fn over(token: Facts, cue: Cue) -> Self {
        const LOWER_CASE: u32 = 1 << Shape::Lower as u32 | 1 << Shape::Hiragana as u32 | 1 << Shape::Year as u32;
        // `and` stands anywhere, and `in` in most titles.
        let is_plain = (token.marks == Marks::SPACE) & token.shape.is_lower();
        let weak = 1 << Cue::People as u32 | u32::from(is_plain) << Cue::Within as u32;
        let cue = select(weak >> cue as u32 & 1 != 0, 0, cue as u32);
        Self(pack!(cue => 8, LOWER_CASE >> token.shape as u32 & 1 => 8, token.ends_sentence() => 8, 1 => 8))
    }
}

impl Nearest {
    #[inline(always)]
    pub fn forward(self, Step(step): Step) -> Self {
        let sum = self.0.wrapping_add(step);
        Self(select(step & CUE != 0, step & CUE, sum - (sum >> 7 & 0x01_0101)))
    }

    /// What a token sees ahead, which includes its own full stop, and what the token before it starts from.
    #[inline(always)]
    pub fn backward(self, step: Step) -> (Self, Self) {
        (Self(self.0 + (step.0 & SENTENCES)), self.forward(step))
    }

    /// Leaves this in a token's rows until they are found, which spares firmware a buffer.
    #[inline(always)]
    pub fn keep_in(self, rows: &mut Rows) {
        [rows[0], rows[1]] = zerocopy::transmute!(self.0);
    }

    #[inline(always)]
    pub fn kept_in(rows: &Rows) -> Self {
        Self(zerocopy::transmute!([rows[0], rows[1]]))
    }

    #[inline(always)]
    pub fn value(self) -> u32 {
        let byte = |at: u32| self.0 >> (8 * at) & 0xff;
        pack!(byte(3) => 4, magnitude(byte(0)).div_ceil(2) => 3, byte(1).min(2) => 2, byte(2) > 0 => 1)
    }
}
