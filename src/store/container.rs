//! Reading the container: a cheap open, and a separate full check.

use core::marker::PhantomData;

use zerocopy::{FromBytes, Immutable, Unaligned};

use super::{Bytes, END_MAGIC, Entry, Format, Header, MAGIC, Tag, Trailer};
use crate::{Error, Result};

/// An open file whose header and table of sections have been checked.
pub struct Container {
    bytes: Bytes,
    format: Format,
    checksum: u64,
    table: Section<Entry>,
}

/// The place of a checked section of `T`s. It borrows nothing, so it can be kept beside its container.
pub struct Section<T> {
    start: usize,
    end: usize,
    items: PhantomData<fn() -> T>,
}

impl<T> Clone for Section<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Section<T> {}

impl Container {
    /// Checks the kind, the version and the table, without reading the sections.
    pub fn open(bytes: Bytes, format: Format) -> Result<Self> {
        let truncated = || Error::Truncated(format.name);
        if !bytes.iter().zip(&MAGIC).all(|(found, wanted)| found == wanted) {
            return Err(Error::Foreign(format.name));
        }
        let (header, rest) = Header::read_from_prefix(&bytes).map_err(|_| truncated())?;
        if header.tag != format.tag {
            return Err(Error::Foreign(format.name));
        }
        let version = header.version.get();
        if version > format.version {
            return Err(Error::Newer { kind: format.name, found: version, supported: format.version });
        }
        let (_, trailer) = Trailer::read_from_suffix(rest).map_err(|_| truncated())?;
        if trailer.magic != END_MAGIC {
            return Err(truncated());
        }
        let end = bytes.len() - size_of::<Trailer>();
        let start = (trailer.sections.get() as usize)
            .checked_mul(size_of::<Entry>())
            .and_then(|length| end.checked_sub(length))
            .ok_or_else(|| format.damaged("its table of sections does not fit"))?;
        let table = Section { start, end, items: PhantomData };
        let file = Self { bytes, format, checksum: trailer.checksum.get(), table };
        let fits = |entry: &Entry| {
            let end = entry.offset.get().checked_add(entry.length.get());
            entry.offset.get() >= size_of::<Header>() as u64 && end.is_some_and(|end| end <= start as u64)
        };
        if file.get(table).is_empty() || !file.get(table).iter().all(fits) {
            return Err(format.damaged("a section lies outside it"));
        }
        Ok(file)
    }

    /// Reads the whole file and compares it with its checksum.
    pub fn verify(&self) -> Result<()> {
        if xxhash_rust::xxh3::xxh3_64(&self.bytes[..self.table.end]) == self.checksum {
            Ok(())
        } else {
            Err(self.format.damaged("its checksum does not match"))
        }
    }

    /// The stored checksum, which also identifies the file's contents.
    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// Whether the file has this section.
    pub fn has(&self, tag: Tag) -> bool {
        self.entry(tag).is_some()
    }

    /// Finds a section, and checks that it holds a whole number of `T`s.
    pub fn section<T: FromBytes + Immutable + Unaligned>(&self, tag: Tag) -> Result<Section<T>> {
        let entry = self.entry(tag).ok_or_else(|| self.format.damaged("a section is missing"))?;
        let (start, length) = (entry.offset.get() as usize, entry.length.get() as usize);
        if length.checked_rem(size_of::<T>()) != Some(0) {
            return Err(self.format.damaged("a section has the wrong length"));
        }
        Ok(Section { start, end: start + length, items: PhantomData })
    }

    /// The items of a section of this container.
    #[inline]
    pub fn get<T: FromBytes + Immutable + Unaligned>(&self, section: Section<T>) -> &[T] {
        let bytes = self.bytes.get(section.start..section.end).unwrap_or_default();
        <[T]>::ref_from_bytes(bytes).unwrap_or_default()
    }

    /// The value of a section that holds exactly one `T`.
    pub fn single<T: FromBytes + Immutable + Unaligned>(&self, tag: Tag) -> Result<&T> {
        match self.get(self.section(tag)?) {
            [value] => Ok(value),
            _ => Err(self.format.damaged("a section has the wrong length")),
        }
    }

    fn entry(&self, tag: Tag) -> Option<&Entry> {
        self.get(self.table).iter().find(|entry| entry.tag == tag)
    }
}
