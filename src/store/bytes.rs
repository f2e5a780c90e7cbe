//! Bytes that are borrowed, owned or mapped.

use alloc::vec::Vec;
use core::ops::Deref;

/// The contents of a stored file, used in place. They need no alignment.
pub struct Bytes(Source);

enum Source {
    Borrowed(&'static [u8]),
    Owned(Vec<u8>),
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
    fn from(bytes: Vec<u8>) -> Self {
        Self(Source::Owned(bytes))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Source::Borrowed(bytes) => bytes,
            Source::Owned(bytes) => bytes,
            #[cfg(feature = "std")]
            Source::Mapped(map) => map,
        }
    }
}
