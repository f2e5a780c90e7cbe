//! The first look: a token's scores are the sum of its features' rows of 8-bit weights.
//!
//! Features are numbered by falling frequency. Each has a narrow row, for the label that the token is inside. The
//! frequent ones also have a wide row, so one look-up serves three positions:
//!
//! ```text
//! narrow  inside (24 labels, gap, 7 unused)
//! wide    opens here (24) | closes here (24) | opens at the next token (24) | closes at the one before (24)
//! ```

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x32};

use crate::features::{Rows, TEMPLATES};
use crate::lattice::spans::{LANES, OUTSIDE, Position};

/// The weights in a wide row.
pub const WIDE: usize = 4 * OUTSIDE;

/// Adds up each token's rows. A feature without a row adds nothing.
#[inline(always)]
pub fn score<S: Simd>(
    simd: S,
    narrow: &[[i8; LANES]],
    wide: &[[i8; WIDE]],
    features: &[Rows],
    scores: &mut Vec<Position<i16>>,
) {
    scores.clear();
    let mut opens_next = i16x32::splat(simd, 0);
    for rows in features {
        let [inside] = sum_rows(simd, narrow, rows);
        // The spare lanes let each run of 24 be loaded as a whole vector.
        let mut edges = [0; WIDE + LANES];
        let sums = sum_rows::<_, WIDE, 3>(simd, wide, rows);
        for part in 0..3 {
            sums[part].store_slice(&mut edges[part * LANES..][..LANES]);
        }
        let run = |index: usize| &edges[index * OUTSIDE..][..LANES];
        if let Some(previous) = scores.last_mut() {
            (i16x32::load_array(simd, previous.close) + i16x32::from_slice(simd, run(3)))
                .store_array(&mut previous.close);
        }
        let open = i16x32::from_slice(simd, run(0)) + opens_next;
        scores.push(Position {
            inside: inside.to_array(),
            open: open.to_array(),
            close: i16x32::from_slice(simd, run(1)).to_array(),
        });
        opens_next = i16x32::from_slice(simd, run(2));
    }
}

/// The sum of a token's rows of a table, as `VECTORS` vectors. Numbers past the table's end mean row 0.
#[inline(always)]
pub fn sum_rows<S: Simd, const WIDTH: usize, const VECTORS: usize>(
    simd: S,
    table: &[[i8; WIDTH]],
    rows: &Rows,
) -> [i16x32<S>; VECTORS] {
    let mut sums = [i16x32::splat(simd, 0); VECTORS];
    if table.is_empty() {
        return sums;
    }
    for template in 0..TEMPLATES {
        let row = usize::from(rows[template]);
        let weights = &table[core::hint::select_unpredictable(row < table.len(), row, 0)];
        for part in 0..VECTORS {
            let (low, high) = i8x32::from_slice(simd, &weights[part * LANES..][..LANES]).widen();
            sums[part] += low.combine(high);
        }
    }
    sums
}
