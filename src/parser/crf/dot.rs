//! The network's product with AVX-VNNI or ARM's `sdot`, for which `fearless_simd` has no level.

#![allow(unsafe_code)]

use super::dense::{Group, Sums};
use crate::simd::DotProducts;

pub fn dot(_: DotProducts, weights: &[Group], inputs: &[[u8; 4]]) -> Sums {
    // SAFETY: a `DotProducts` exists only where the processor has the features that `sums` is compiled with.
    unsafe { sums(weights, inputs) }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,avxvnni")]
fn sums(weights: &[Group], inputs: &[[u8; 4]]) -> Sums {
    use core::arch::x86_64::*;
    let mut sums = [_mm256_setzero_si256(); 12];
    for (group, &inputs) in weights.iter().zip(inputs) {
        let inputs = _mm256_set1_epi32(i32::from_le_bytes(inputs));
        for (sum, &weights) in sums.iter_mut().zip(group.as_chunks::<32>().0) {
            *sum = _mm256_dpbusd_avx_epi32(*sum, inputs, zerocopy::transmute!(weights));
        }
    }
    zerocopy::transmute!(sums)
}

/// Inputs have seven bits, so they are the same as signed bytes.
#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "dotprod")]
fn sums(weights: &[Group], inputs: &[[u8; 4]]) -> Sums {
    use core::arch::aarch64::*;
    let mut sums = [vdupq_n_s32(0); 24];
    for (group, &inputs) in weights.iter().zip(inputs) {
        let inputs = vdupq_n_s32(i32::from_le_bytes(inputs));
        for (sum, &weights) in sums.iter_mut().zip(group.as_chunks::<16>().0) {
            let weights: int8x16_t = zerocopy::transmute!(weights);
            // SAFETY: it touches only these registers. The intrinsic is not stable yet.
            unsafe {
                core::arch::asm!("sdot {:v}.4s, {:v}.16b, {:v}.16b", inout(vreg) *sum, in(vreg) weights, in(vreg) inputs, options(pure, nomem, nostack));
            }
        }
    }
    zerocopy::transmute!(sums)
}
