//! The second look's one costly step: 7-bit inputs times a matrix of 8-bit weights.
//!
//! The sums are exact integers, and the arithmetic after them is never fused, so every processor gets the same result.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i8x32, i16x32, i32x16};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::store::le;

/// The outputs of a block: as many as AVX2 can keep in registers.
pub const OUTPUTS: usize = 96;
/// The vectors that hold a block's outputs.
pub const VECTORS: usize = OUTPUTS / 16;
/// An input from -1 to 1 is stored as `ZERO + ONE × input`. Seven bits keep AVX2's pairwise sums from saturating.
pub const ZERO: f32 = 64.0;
/// See [`ZERO`].
pub const ONE: f32 = 63.0;

/// For one group of four inputs, each output's four weights.
pub type Group = [i8; 4 * OUTPUTS];

/// The weights from `4 × GROUPS` inputs to [`OUTPUTS`] outputs.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Block<const GROUPS: usize> {
    pub weights: [Group; GROUPS],
    pub scale: [le::F32; OUTPUTS],
    pub bias: [le::F32; OUTPUTS],
}

impl<const GROUPS: usize> Block<GROUPS> {
    /// The block's outputs for these inputs.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, inputs: &[u8]) -> [f32x16<S>; VECTORS] {
        let sums = dot(simd, &self.weights, &inputs.as_chunks().0[..GROUPS]);
        let (scale, bias) = (self.scale.as_chunks::<16>().0, self.bias.as_chunks::<16>().0);
        let mut outputs = [f32x16::splat(simd, 0.0); VECTORS];
        for at in 0..VECTORS {
            let sum: f32x16<S> = i32x16::load_array(simd, sums[at]).to_float();
            outputs[at] = sum * f32x16::load_array(simd, scale[at].map(le::F32::get))
                + f32x16::load_array(simd, bias[at].map(le::F32::get));
        }
        outputs
    }
}

type Sums = [[i32; 16]; VECTORS];

#[inline(always)]
fn dot<S: Simd>(simd: S, weights: &[Group], inputs: &[[u8; 4]]) -> Sums {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        return dot_avx512(avx512, weights, inputs);
    } else if let Some(avx2) = simd.level().as_avx2() {
        return dot_avx2(avx2, weights, inputs);
    }
    let mut sums = [[0; 16]; VECTORS];
    for (at, sums) in sums.as_flattened_mut().chunks_exact_mut(8).enumerate() {
        let mut halves = i32x16::splat(simd, 0);
        for (group, inputs) in weights.iter().zip(inputs) {
            let (low, high) = i8x32::from_slice(simd, &group[32 * at..][..32]).widen();
            let inputs = i16x32::from_fn(simd, |lane| inputs[lane % 4].into());
            halves += low.combine(high).pairwise_dot_product(inputs);
        }
        sums.iter_mut().zip(halves.as_slice().chunks_exact(2)).for_each(|(sum, halves)| *sum = halves[0] + halves[1]);
    }
    sums
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn dot_avx512(simd: Avx512, weights: &[Group], inputs: &[[u8; 4]]) -> Sums {
        use core::arch::x86_64::*;
        let mut sums = [_mm512_setzero_si512(); VECTORS];
        for (group, inputs) in weights.iter().zip(inputs) {
            let inputs = _mm512_set1_epi32(i32::from_le_bytes(*inputs));
            for (sum, weights) in sums.iter_mut().zip(group.chunks_exact(64)) {
                *sum = _mm512_dpbusd_epi32(*sum, inputs, fearless_simd::i8x64::from_slice(simd, weights).into());
            }
        }
        sums.map(|sum| i32x16::simd_from(simd, sum).to_array())
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn dot_avx2(simd: Avx2, weights: &[Group], inputs: &[[u8; 4]]) -> Sums {
        use core::arch::x86_64::*;
        let mut sums = [_mm256_setzero_si256(); 2 * VECTORS];
        for (group, inputs) in weights.iter().zip(inputs) {
            let inputs = _mm256_set1_epi32(i32::from_le_bytes(*inputs));
            for (sum, weights) in sums.iter_mut().zip(group.chunks_exact(32)) {
                let pairs = _mm256_maddubs_epi16(inputs, i8x32::from_slice(simd, weights).into());
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
            }
        }
        zerocopy::transmute!(sums.map(|sum| fearless_simd::i32x8::simd_from(simd, sum).to_array()))
    }
);

/// Stores values from -1 to 1 as the next layer's inputs.
#[inline(always)]
pub fn store_inputs<S: Simd>(first: f32x16<S>, second: f32x16<S>, inputs: &mut [u8]) {
    let (low, high) = round_pair(first * ONE + ZERO, second * ONE + ZERO, 0.0, 127.0).split();
    low.relaxed_narrow(high).cast_unsigned().store_slice(inputs);
}

/// Rounds two vectors into one of integers, between bounds that also catch a damaged model's NaN.
#[inline(always)]
pub fn round_pair<S: Simd>(first: f32x16<S>, second: f32x16<S>, least: f32, most: f32) -> i16x32<S> {
    let first: i32x16<S> = first.max(least).min(most).round_ties_even().to_int();
    first.saturating_narrow(second.max(least).min(most).round_ties_even().to_int())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_the_exact_sums() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut weights: Vec<Group> = (0..9).map(|_| core::array::from_fn(|_| random.i8(..))).collect();
        let mut inputs: Vec<[u8; 4]> = (0..9).map(|_| core::array::from_fn(|_| random.u8(..128))).collect();
        (weights[0], inputs[0]) = ([i8::MIN; 4 * OUTPUTS], [127; 4]);
        let plain = |output: usize| -> i32 {
            (0..36).map(|at| i32::from(weights[at / 4][4 * output + at % 4]) * i32::from(inputs[at / 4][at % 4])).sum()
        };
        for level in crate::lattice::kernel::levels() {
            let sums = fearless_simd::dispatch!(level, simd => dot(simd, &weights, &inputs));
            assert_eq!(sums.as_flattened(), (0..OUTPUTS).map(plain).collect::<Vec<_>>(), "{level:?}");
        }
    }
}
