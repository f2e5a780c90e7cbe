//! The vector kernels: one step through a transition matrix, for the best path and for the sum of all paths.
//!
//! Callers pick the instruction set once per sequence, with `fearless_simd::dispatch!` on [`level`](crate::simd::level).

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32, u32x16};

/// The `index`th 16 of some numbers.
#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32], index: usize) -> f32x16<S> {
    f32x16::from_slice(simd, &values[16 * index..][..16])
}

/// Sets the `index`th 16 of some numbers.
#[inline(always)]
pub fn store<S: Simd>(vector: f32x16<S>, values: &mut [f32], index: usize) {
    vector.store_slice(&mut values[16 * index..][..16]);
}

/// The score of what cannot happen. Sums saturate, so it stays far below every possible score.
pub const IMPOSSIBLE: i16 = i16::MIN;

/// Adding 1.5 × 2²³ to a small number rounds it to an integer, and leaves that in the low bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// For 32 target states, the best of `from[source] + rows[source][target]`.
#[inline(always)]
pub fn max_plus<S: Simd>(simd: S, from: &[i16], rows: &[[i16; 32]]) -> i16x32<S> {
    // Four running maxima shorten the chain of dependent instructions.
    let mut best = [i16x32::splat(simd, IMPOSSIBLE); 4];
    let rows = &rows[..from.len().min(rows.len())];
    for group in 0..rows.len().div_ceil(4) {
        for part in 0..4 {
            let source = (4 * group + part).min(rows.len() - 1);
            best[part] = best[part].max(i16x32::load_array_ref(simd, &rows[source]).saturating_add(from[source]));
        }
    }
    best[0].max(best[1]).max(best[2].max(best[3]))
}

/// For `BLOCKS` times 16 target states, the sum of `from[source] * rows[source][target]`.
#[inline(always)]
pub fn sum_product<S: Simd, const BLOCKS: usize>(
    simd: S,
    from: &[f32],
    rows: &[[[f32; 16]; BLOCKS]],
) -> [f32x16<S>; BLOCKS] {
    // Three running sums shorten the chain of dependent instructions, and still fit AVX2's registers.
    let mut sums = [[f32x16::splat(simd, 0.0); BLOCKS]; 3];
    // A number is spread over a vector for nothing when it is loaded, but the compiler would rather shuffle registers.
    let (sources, from) = (from.len().min(rows.len()), core::hint::black_box(from));
    let from = &from[..sources];
    for group in 0..sources.div_ceil(3) {
        for part in 0..3 {
            let source = 3 * group + part;
            for block in 0..if source < sources { BLOCKS } else { 0 } {
                sums[part][block] =
                    f32x16::load_array_ref(simd, &rows[source][block]).mul_add(from[source], sums[part][block]);
            }
        }
    }
    for block in 0..BLOCKS {
        sums[0][block] += sums[1][block] + sums[2][block];
    }
    sums[0]
}

/// e to the power of each lane, within 1e-4 of its value. Lanes are held to ±30, so that products stay normal numbers.
#[inline(always)]
pub fn exp<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    let power = x.max(-30.0).min(30.0) * core::f32::consts::LOG2_E;
    let rounded = power + ROUNDER;
    let rest = power - (rounded - ROUNDER);
    let fraction = rest.mul_add(0.055_171_67, 0.242_611_12).mul_add(rest, 0.693_261).mul_add(rest, 0.999_928_07);
    (fraction.bitcast::<u32x16<S>>() + (rounded.bitcast::<u32x16<S>>() << 23)).bitcast()
}
