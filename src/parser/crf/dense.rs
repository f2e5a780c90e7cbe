//! The network's one costly step: 7-bit inputs times a matrix of 8-bit weights.
//!
//! The sums are exact integers, and the arithmetic after them is never fused, so every processor gets the same result.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i8x32, i16x32, i32x16};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::lattice::kernel::ROUNDER;
use crate::simd::DotProducts;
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

/// AVX2 adds up the products of so many groups in 16 bits, where an output has one sum for each half of a group.
pub const RUN: usize = 4;
/// For that, the positive weights in such a sum may add up to no more than this, nor the negative ones.
pub const HEADROOM: i16 = i16::MAX / (ZERO + ONE) as i16;

/// How products are taken.
#[derive(Clone, Copy)]
pub struct Products<S> {
    pub simd: S,
    /// The dot products that the processor may have besides.
    pub fast: Option<DotProducts>,
    /// Whether the weights keep to [`HEADROOM`], as they do from feature set 2 on.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub has_headroom: bool,
}

/// The weights from `4 × GROUPS` inputs to [`OUTPUTS`] outputs.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Block<const GROUPS: usize> {
    pub weights: [Group; GROUPS],
    pub scale: [le::F32; OUTPUTS],
    pub bias: [le::F32; OUTPUTS],
}

impl<const GROUPS: usize> Block<GROUPS> {
    /// The block's outputs for each of `N` sets of inputs. Two at once take little longer than one.
    #[inline(always)]
    pub fn apply<S: Simd, const N: usize>(
        &self,
        products @ Products { simd, .. }: Products<S>,
        inputs: [&[u8]; N],
    ) -> [[f32x16<S>; VECTORS]; N] {
        let mut groups: [&[[u8; 4]]; N] = [&[]; N];
        for set in 0..N {
            groups[set] = &inputs[set].as_chunks().0[..GROUPS];
        }
        let sums = dot(products, &self.weights, groups);
        let (scale, bias) = (self.scale.as_chunks::<16>().0, self.bias.as_chunks::<16>().0);
        let mut outputs = [[f32x16::splat(simd, 0.0); VECTORS]; N];
        for set in 0..N {
            for at in 0..VECTORS {
                let sum: f32x16<S> = i32x16::load_array(simd, sums[set][at]).to_float();
                outputs[set][at] = sum * load_stored(simd, &scale[at]) + load_stored(simd, &bias[at]);
            }
        }
        outputs
    }
}

#[inline(always)]
fn load_stored<S: Simd>(simd: S, stored: &[le::F32; 16]) -> f32x16<S> {
    let mut values = [0.0; 16];
    for lane in 0..16 {
        values[lane] = stored[lane].get();
    }
    f32x16::load_array(simd, values)
}

pub type Sums = [[i32; 16]; VECTORS];

#[inline(always)]
fn dot<S: Simd, const N: usize>(products: Products<S>, weights: &[Group], inputs: [&[[u8; 4]]; N]) -> [Sums; N] {
    let mut sums = [[[0; 16]; VECTORS]; N];
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = products.simd.level().as_avx512() {
        dot_avx512(avx512, weights, &inputs, &mut sums);
        return sums;
    }
    for set in 0..N {
        sums[set] = match products.fast {
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            Some(proof) => super::dot::dot(proof, weights, inputs[set]),
            _ => dot_one(products, weights, inputs[set]),
        };
    }
    sums
}

#[inline(always)]
fn dot_one<S: Simd>(products: Products<S>, weights: &[Group], inputs: &[[u8; 4]]) -> Sums {
    let simd = products.simd;
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return dot_avx2(avx2, weights, inputs, products.has_headroom);
    }
    let mut sums = [[0; 16]; VECTORS];
    for part in 0..2 * VECTORS {
        let mut halves = i32x16::splat(simd, 0);
        for group in 0..weights.len() {
            let (low, high) = i8x32::from_slice(simd, &weights[group][32 * part..][..32]).widen();
            let inputs: i8x32<S> = fearless_simd::u32x8::splat(simd, u32::from_ne_bytes(inputs[group])).bitcast();
            let inputs = inputs.widen().0;
            halves += low.combine(high).pairwise_dot_product(inputs.combine(inputs));
        }
        for lane in 0..8 {
            sums[part / 2][8 * (part % 2) + lane] = halves[2 * lane] + halves[2 * lane + 1];
        }
    }
    sums
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn dot_avx512(simd: Avx512, weights: &[Group], inputs: &[&[[u8; 4]]], sums: &mut [Sums]) {
        use core::arch::x86_64::*;
        for group in 0..weights.len() {
            for set in 0..inputs.len() {
                let inputs = _mm512_set1_epi32(i32::from_le_bytes(inputs[set][group]));
                for part in 0..VECTORS {
                    let weights = fearless_simd::i8x64::from_slice(simd, &weights[group][64 * part..][..64]);
                    let sum = _mm512_dpbusd_epi32(zerocopy::transmute!(sums[set][part]), inputs, weights.into());
                    sums[set][part] = zerocopy::transmute!(sum);
                }
            }
        }
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn dot_avx2(simd: Avx2, weights: &[Group], inputs: &[[u8; 4]], has_headroom: bool) -> Sums {
        if has_headroom { dot_in_runs::<RUN>(weights, inputs) } else { dot_in_runs::<1>(weights, inputs) }
    }
);

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn dot_in_runs<const GROUPS: usize>(weights: &[Group], inputs: &[[u8; 4]]) -> Sums {
    use core::arch::x86_64::*;
    let mut sums = [_mm256_setzero_si256(); 2 * VECTORS];
    for (weights, inputs) in weights.as_chunks::<GROUPS>().0.iter().zip(inputs.as_chunks::<GROUPS>().0) {
        for part in 0..2 * VECTORS {
            let mut pairs = _mm256_setzero_si256();
            for group in 0..GROUPS {
                let inputs = _mm256_set1_epi32(i32::from_le_bytes(inputs[group]));
                let weights = zerocopy::transmute!(weights[group].as_chunks::<32>().0[part]);
                pairs = _mm256_add_epi16(pairs, _mm256_maddubs_epi16(inputs, weights));
            }
            sums[part] = _mm256_add_epi32(sums[part], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    zerocopy::transmute!(sums)
}

/// Stores values from -1 to 1 as the `index`th 32 inputs of the next layer.
#[inline(always)]
pub fn store_inputs<S: Simd>(first: f32x16<S>, second: f32x16<S>, inputs: &mut [u8], index: usize) {
    let (low, high) = round_pair(first * ONE + ZERO, second * ONE + ZERO).split();
    low.narrow(high).cast_unsigned().store_slice(&mut inputs[32 * index..][..32]);
}

/// Rounds two vectors into one of integers, which they must fit.
#[inline(always)]
pub fn round_pair<S: Simd>(first: f32x16<S>, second: f32x16<S>) -> i16x32<S> {
    let first: i32x16<S> = (first + ROUNDER).bitcast();
    first.narrow((second + ROUNDER).bitcast())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_the_exact_sums() {
        for (most, has_headroom) in [(i8::MAX, false), ((HEADROOM / (2 * RUN) as i16) as i8, true)] {
            let mut random = fastrand::Rng::with_seed(1);
            let mut weights: Vec<Group> = (0..12).map(|_| core::array::from_fn(|_| random.i8(-most..=most))).collect();
            let mut inputs: Vec<[u8; 4]> = (0..12).map(|_| core::array::from_fn(|_| random.u8(..128))).collect();
            weights[..RUN].fill([if has_headroom { -most } else { i8::MIN }; 4 * OUTPUTS]);
            inputs[..RUN].fill([127; 4]);
            let product = |output: usize, at: usize| {
                i32::from(weights[at / 4][4 * output + at % 4]) * i32::from(inputs[at / 4][at % 4])
            };
            let plain: Vec<i32> = (0..OUTPUTS).map(|output| (0..48).map(|at| product(output, at)).sum()).collect();
            for (level, fast) in
                crate::simd::levels().into_iter().flat_map(|level| [(level, None), (level, DotProducts::detect())])
            {
                let [_, sums] = fearless_simd::dispatch!(level, simd => {
                    dot(Products { simd, fast, has_headroom }, &weights, [&[[1; 4]; 12], &inputs])
                });
                assert_eq!(sums.as_flattened(), plain, "{level:?}");
            }
        }
    }
}
