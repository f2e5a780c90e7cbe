//! The choice of instruction set.

use fearless_simd::Level;

/// The best instruction set that this processor has or, without `std`, that the target guarantees.
pub fn level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// [`level`], but no wider than `SHOSHI_MAX_SIMD` in the environment names. An unknown name caps nothing.
pub fn capped_level() -> Level {
    let best = level();
    let capped = match cap().as_deref() {
        #[cfg(target_arch = "x86_64")]
        Some("avx2" | "avx-vnni") => best.as_avx2().map(Level::Avx2),
        #[cfg(target_arch = "x86_64")]
        Some("sse4.2") => best.as_sse4_2().map(Level::Sse4_2),
        Some("sse2" | "neon") => Some(Level::baseline()),
        _ => None,
    };
    capped.unwrap_or(best)
}

/// Proof that the processor has the 8-bit dot products that came after AVX2 or NEON.
#[derive(Clone, Copy, Debug)]
pub struct DotProducts(());

impl DotProducts {
    /// The proof, unless `SHOSHI_MAX_SIMD` names an instruction set without them.
    pub fn detect() -> Option<Self> {
        let is_present = match () {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            () => std::arch::is_x86_feature_detected!("avxvnni"),
            #[cfg(all(feature = "std", target_arch = "aarch64"))]
            () => std::arch::is_aarch64_feature_detected!("dotprod"),
            #[cfg(not(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64"))))]
            () => false,
        };
        (is_present && !matches!(cap().as_deref(), Some("avx2" | "sse4.2" | "sse2" | "neon"))).then_some(Self(()))
    }
}

fn cap() -> Option<alloc::string::String> {
    #[cfg(feature = "std")]
    return std::env::var("SHOSHI_MAX_SIMD").ok().map(|name| name.trim().to_ascii_lowercase());
    #[cfg(not(feature = "std"))]
    None
}

/// Every instruction set that this processor has, so that tests cover the narrower ones too.
#[cfg(test)]
pub fn levels() -> Vec<Level> {
    let mut levels = vec![Level::baseline(), level()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(level().as_avx2().map(Level::Avx2).into_iter().chain(level().as_sse4_2().map(Level::Sse4_2)));
    levels
}
