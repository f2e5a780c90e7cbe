//! The one container that holds every file that Shoshi stores: models, dictionaries, indexes and phrase books.
//!
//! All numbers are little-endian. The table comes last, so that a large file is written in one pass.
//!
//! ```text
//! header    "SHOSHI\r\n", the kind's tag (4 bytes), the format's version (u32)
//! sections  each starts at a multiple of 64 bytes
//! table     for each section: tag (4 bytes), offset (u64), length (u64)
//! trailer   section count (u32), XXH3-64 of all bytes before the trailer (u64), "SHOSHEND"
//! ```
//!
//! Sections are read in place as slices of types without alignment (see [`le`]), so the bytes may lie at any address.

mod bytes;
mod container;
mod table;
#[cfg(feature = "std")]
mod writer;

pub use bytes::{Bytes, prefetch};
pub use container::{Container, Section};
pub use table::{Bucket, Table, TableBuilder};
#[cfg(feature = "std")]
pub use writer::{Writer, write_atomically};
pub use zerocopy::little_endian as le;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

/// The [`Bytes`] of a file in `models/`, compiled into the library at the start of a cache line.
#[cfg(feature = "embedded")]
macro_rules! embed {
    ($name:literal) => {{
        #[repr(C, align(64))]
        struct Aligned<T: ?Sized>(T);
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/models/", $name)));
        $crate::Bytes::from(&FILE.0)
    }};
}
#[cfg(feature = "embedded")]
pub(crate) use embed;

/// Names a kind of file or a section.
pub type Tag = [u8; 4];

/// A kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Tells this kind from the others.
    pub tag: Tag,
    /// What messages call it, such as "model".
    pub name: &'static str,
    /// The version that is written, and the latest that is read.
    pub version: u32,
}

impl Format {
    /// The error for a file of this kind whose contents are inconsistent.
    pub fn damaged(&self, fault: &'static str) -> crate::Error {
        crate::Error::Damaged { kind: self.name, fault }
    }
}

/// The line ending shows up a transfer that changed line endings.
const MAGIC: [u8; 8] = *b"SHOSHI\r\n";
const END_MAGIC: [u8; 8] = *b"SHOSHEND";

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    tag: Tag,
    version: le::U32,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Entry {
    tag: Tag,
    offset: le::U64,
    length: le::U64,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Trailer {
    sections: le::U32,
    checksum: le::U64,
    magic: [u8; 8],
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    const FORMAT: Format = Format { tag: *b"TEST", name: "test", version: 2 };

    fn sample(format: Format) -> Vec<u8> {
        let mut writer = Writer::new(Vec::new(), format).unwrap();
        writer.section(*b"NUMS", &[le::U32::new(7), le::U32::new(9)][..]).unwrap();
        writer.section(*b"TEXT", "abc".as_bytes()).unwrap();
        writer.finish().unwrap()
    }

    #[test]
    fn sections_read_back() {
        let file = Container::open(sample(FORMAT).into(), FORMAT).unwrap();
        file.verify().unwrap();
        assert_eq!(file.get(file.section::<le::U32>(*b"NUMS").unwrap()), [7, 9]);
        assert_eq!(file.get(file.section::<u8>(*b"TEXT").unwrap()), b"abc");
        assert!(file.section::<le::U32>(*b"TEXT").is_err());
        assert!(file.section::<u8>(*b"NONE").is_err());
    }

    #[test]
    fn each_cause_has_its_own_error() {
        let open = |bytes: Vec<u8>| Container::open(bytes.into(), FORMAT).map(drop).unwrap_err();
        assert!(matches!(open(b"%PDF-1.7 and so on".to_vec()), Error::Foreign(_)));
        assert!(matches!(open(sample(Format { tag: *b"ELSE", ..FORMAT })), Error::Foreign(_)));
        assert!(matches!(open(sample(Format { version: 3, ..FORMAT })), Error::Newer { found: 3, .. }));
        let whole = sample(FORMAT);
        for length in 0..whole.len() {
            assert!(matches!(open(whole[..length].to_vec()), Error::Truncated(_)), "{length}");
        }
    }

    #[test]
    fn any_changed_byte_is_noticed() {
        for at in 0..sample(FORMAT).len() {
            let mut bytes = sample(FORMAT);
            bytes[at] ^= 1;
            assert!(Container::open(bytes.into(), FORMAT).and_then(|file| file.verify()).is_err(), "{at}");
        }
    }

    #[test]
    fn a_failed_write_leaves_the_earlier_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write_atomically(&path, |out| Ok(out.write_all(b"first")?)).unwrap();
        let failed: crate::Result<()> = write_atomically(&path, |out| {
            out.write_all(b"second")?;
            Err(Error::Invalid("stopped".into()))
        });
        assert!(failed.is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"first");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
