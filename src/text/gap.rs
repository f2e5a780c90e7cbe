//! A separator as it is read.

use super::{Marks, Separator, mix};

/// The separator being read.
#[derive(Clone, Copy)]
pub struct Gap {
    pub separator: Separator,
    /// Its last folded character. Repeats count once, so `--` is a dash and ` `` ` a quote.
    last: char,
}

impl Gap {
    pub const EMPTY: Self = Self { separator: Separator { key: 0, marks: Marks::NONE }, last: '\0' };
    pub const START: Self = Self { separator: Separator { key: 1, marks: Marks::EDGE }, last: '\0' };

    /// The gap of these folded characters.
    pub const fn of_ascii(folded: &[u8]) -> Self {
        let [before @ .., last] = folded else { return Self::EMPTY };
        let mut gap = Self::of_ascii(before);
        gap.push(*last as char);
        gap
    }

    #[inline(always)]
    pub const fn push(&mut self, folded: char) {
        if folded != self.last {
            self.separator.key = (mix(self.separator.key as u32, folded as u32) >> 16) as u16;
            self.separator.marks.0 |= Marks::of(folded).0;
            self.last = folded;
        }
    }
}
