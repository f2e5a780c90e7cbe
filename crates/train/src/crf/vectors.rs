//! Vector arithmetic that both learners use. Lengths are multiples of 16.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use shoshi::features::Rows;
use shoshi::lattice::kernel::{load, store};

/// A gradient smaller than this teaches nothing. Most tokens' gradients soon are.
const SETTLED: f32 = 0.004;

/// Adds `factor` times `values` to `sums`.
#[inline(always)]
pub fn add_scaled<S: Simd>(simd: S, sums: &mut [f32], values: &[f32], factor: f32) {
    for at in 0..values.len() / 16 {
        store(load(simd, values, at).mul_add(factor, load(simd, sums, at)), sums, at);
    }
}

/// The sum of a token's rows of a table. Row 0, and numbers past the table's end, add nothing.
#[inline(always)]
pub fn sum_rows<S: Simd, const WIDTH: usize>(simd: S, table: &[f32], rows: &Rows) -> [f32; WIDTH] {
    let table = table.as_chunks::<WIDTH>().0;
    let mut sums = [0.0; WIDTH];
    for &row in rows {
        add_scaled(
            simd,
            &mut sums,
            &table[core::hint::select_unpredictable(usize::from(row) < table.len(), row.into(), 0)],
            1.0,
        );
    }
    sums
}

/// Whether a gradient is too small to be worth a step.
#[inline(always)]
pub fn is_settled<S: Simd>(simd: S, gradient: &[f32]) -> bool {
    let mut largest = f32x16::splat(simd, 0.0);
    for at in 0..gradient.len() / 16 {
        largest = largest.max(load(simd, gradient, at).abs());
    }
    largest.simd_lt(SETTLED).all_true()
}
