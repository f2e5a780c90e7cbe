//! Bytes that are borrowed, owned or mapped.

use alloc::vec::Vec;
use core::ops::Deref;

/// The contents of a stored file, used in place. They need no alignment.
pub struct Bytes(Source);

enum Source {
    Borrowed(&'static [u8]),
    /// The bytes from this offset on.
    Owned(Vec<u8>, usize),
    #[cfg(feature = "std")]
    Mapped(memmap2::Mmap),
}

#[cfg(feature = "std")]
impl Bytes {
    /// Maps a file into memory, where processes share it.
    ///
    /// The file must not be changed in place while it is mapped. Shoshi replaces files by renaming, which is safe;
    /// where another program may overwrite the file, use [`Bytes::read`].
    #[allow(unsafe_code)]
    pub fn map(path: &std::path::Path) -> crate::Result<Self> {
        let map = || {
            // Checked before opening, since opening a pipe can block.
            if !std::fs::metadata(path)?.is_file() {
                return Err(std::io::Error::other("not a regular file"));
            }
            // SAFETY: the map is read-only, and the documented contract is that nobody rewrites the file in place.
            unsafe { memmap2::Mmap::map(&std::fs::File::open(path)?) }
        };
        map().map(|map| Self(Source::Mapped(map))).map_err(|error| crate::Error::from(error).in_file(path))
    }

    /// Copies a file into memory, so that nothing done to the file later can matter.
    pub fn read(path: &std::path::Path) -> crate::Result<Self> {
        std::fs::read(path).map(Self::from).map_err(|error| crate::Error::from(error).in_file(path))
    }
}

impl From<&'static [u8]> for Bytes {
    fn from(bytes: &'static [u8]) -> Self {
        Self(Source::Borrowed(bytes))
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(mut bytes: Vec<u8>) -> Self {
        // Weights that straddle cache lines are slow, so the bytes move up to the start of one if there is room.
        let offset = bytes.try_reserve_exact(63).map_or(0, |()| bytes.as_ptr().addr().wrapping_neg() % 64);
        let length = bytes.len();
        bytes.resize(offset + length, 0);
        bytes.copy_within(..length, offset);
        Self(Source::Owned(bytes, offset))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Source::Borrowed(bytes) => bytes,
            Source::Owned(bytes, offset) => &bytes[*offset..],
            #[cfg(feature = "std")]
            Source::Mapped(map) => map,
        }
    }
}

/// Asks the processor to bring an item's first cache line in, without waiting for it. The item need not exist.
#[inline(always)]
#[allow(unsafe_code, unused_unsafe, unused_variables, reason = "the intrinsic is x86's, and safe in later Rust")]
pub fn prefetch<T>(items: &[T], index: usize) {
    // SAFETY: x86-64 always has SSE, and a prefetch never faults, whatever its address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
}
