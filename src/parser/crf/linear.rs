//! The linear model: a token's scores are the sum of its features' rows of 8-bit weights.
//!
//! Features are numbered by falling frequency. Each has a narrow row, for the label that the token is inside. The
//! frequent ones also have a wide row, so one look-up serves three positions:
//!
//! ```text
//! narrow  inside (30 labels, gap, 1 unused)
//! wide    opens here (24) | closes here (24) | opens at the next token (24) | closes at the one before (24)
//! ```
//!
//! The six later labels open and close as their [basic](Label::basic) labels do, which keeps a wide row at three vectors.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x32};

use crate::Label;
use crate::features::{FIRST_SHARED, Rows};
use crate::lattice::spans::{LANES, Scores};

/// The weights in a wide row.
pub const WIDE: usize = 4 * Label::BASIC_COUNT;

/// Adds up each token's rows. A feature without a row adds nothing.
#[inline(always)]
pub fn score<S: Simd>(
    simd: S,
    narrow: &[[i8; LANES]],
    wide: &[[i8; WIDE]],
    features: &[Rows],
    scores: &mut Vec<Scores>,
) {
    scores.clear();
    let (mut insides, mut edges) = (RowSums::<S, LANES, 1>::new(simd, narrow), RowSums::<S, WIDE, 3>::new(simd, wide));
    let (mut opens_next, mut closes) = (i16x32::splat(simd, 0), i16x32::splat(simd, 0));
    for at in 0..features.len() {
        let is_new_group = starts_group(features, at);
        let [inside] = insides.sum(&features[at], is_new_group);
        let [first, second, third] = edges.sum(&features[at], is_new_group);
        if let Some(previous) = scores.last_mut() {
            lend_edges(closes + third.slide::<8>(third)).store_array(&mut previous.close);
        }
        closes = first.slide::<24>(second);
        scores.push(Scores {
            inside: inside.to_array(),
            open: lend_edges(first + opens_next).to_array(),
            close: lend_edges(closes).to_array(),
        });
        opens_next = second.slide::<16>(third);
    }
}

/// Gives the later labels the scores of their basic ones.
#[inline(always)]
fn lend_edges<S: Simd>(scores: i16x32<S>) -> i16x32<S> {
    /// The first of the eight lanes that hold all those basic labels.
    const FROM: usize = 16;
    const BYTES: [u8; 16] = {
        let (mut bytes, mut byte) = ([0; 16], 0);
        while byte < 2 * (Label::COUNT - Label::BASIC_COUNT) {
            bytes[byte] = (2 * (Label::ALL[Label::BASIC_COUNT + byte / 2].basic() as usize - FROM) + byte % 2) as u8;
            byte += 1;
        }
        bytes
    };
    let (low, high) = scores.split();
    let basic = high.split().0;
    low.combine(basic.combine(basic.swizzle_dyn(fearless_simd::u8x16::load_array(scores.simd, BYTES))))
}

/// Whether a token's shared features differ from those of the token before.
#[inline(always)]
pub fn starts_group(features: &[Rows], at: usize) -> bool {
    at == 0 || features[at][FIRST_SHARED..] != features[at - 1][FIRST_SHARED..]
}

/// Adds up rows of a table as `VECTORS` vectors, token by token. The rows that a group shares are added up once.
pub struct RowSums<'a, S: Simd, const WIDTH: usize, const VECTORS: usize> {
    simd: S,
    table: &'a [[i8; WIDTH]],
    shared: [i16x32<S>; VECTORS],
}

impl<'a, S: Simd, const WIDTH: usize, const VECTORS: usize> RowSums<'a, S, WIDTH, VECTORS> {
    #[inline(always)]
    pub fn new(simd: S, table: &'a [[i8; WIDTH]]) -> Self {
        Self { simd, table, shared: [i16x32::splat(simd, 0); VECTORS] }
    }

    /// The sum of the next token's rows.
    #[inline(always)]
    pub fn sum(&mut self, rows: &Rows, is_new_group: bool) -> [i16x32<S>; VECTORS] {
        if is_new_group {
            self.shared = self.add([i16x32::splat(self.simd, 0); VECTORS], &rows[FIRST_SHARED..]);
        }
        self.add(self.shared, &rows[..FIRST_SHARED])
    }

    /// Numbers past the table's end mean row 0.
    #[inline(always)]
    fn add(&self, mut sums: [i16x32<S>; VECTORS], rows: &[u16]) -> [i16x32<S>; VECTORS] {
        if self.table.is_empty() {
            return sums;
        }
        for &row in rows {
            let weights = if WIDTH == LANES {
                // Every feature has a narrow row, unless the model is damaged.
                let Some(weights) = self.table.get(usize::from(row)) else { break };
                weights
            } else {
                &self.table[core::hint::select_unpredictable(usize::from(row) < self.table.len(), row.into(), 0)]
            };
            for part in 0..VECTORS {
                let (low, high) = i8x32::from_slice(self.simd, &weights[part * LANES..][..LANES]).widen();
                sums[part] += low.combine(high);
            }
        }
        sums
    }
}
