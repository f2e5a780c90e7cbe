//! The choice of instruction set.

use fearless_simd::Level;

/// The best instruction set that this processor has or, without `std`, that the target guarantees.
pub fn level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// Every instruction set that this processor has, so that tests cover the narrower ones too.
#[cfg(test)]
pub fn levels() -> Vec<Level> {
    let mut levels = vec![Level::baseline(), level()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(level().as_avx2().map(Level::Avx2).into_iter().chain(level().as_sse4_2().map(Level::Sse4_2)));
    levels
}
