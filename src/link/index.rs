//! The index file, read in place.
//!
//! ```text
//! RECS  the records, end to end (see `entry`)
//! ENDS  for each record, where it ends in RECS (u64)
//! KEYS  256 shards, each: for each bucket and one more, its first posting (u32); then the postings
//! SHRD  for each shard: its offset in KEYS (u64), its count of buckets (u32) and of postings (u32)
//! ```
//!
//! The top 8 bits of a key choose the shard, the next 32 the bucket, and the next 16 are kept in the posting beside the
//! record's number. So a look-up reads two places, whatever the size of the file. Opening checks only the table of
//! sections; every later read is bounded, and a damaged part gives no candidates.

use std::path::Path;
use std::sync::Arc;

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::store::{Container, Format, Section, Tag, le};
use crate::{Bytes, Result};

pub const FORMAT: Format = Format { tag: *b"INDX", name: "index", version: 2 };
pub const RECORDS: Tag = *b"RECS";
pub const ENDS: Tag = *b"ENDS";
pub const KEYS: Tag = *b"KEYS";
pub const SHARDS: Tag = *b"SHRD";
pub const SHARD_COUNT: usize = 256;

/// A key of more records than this tells too little, and is not stored.
pub const MOST_POSTINGS: usize = 1000;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Shard {
    pub offset: le::U64,
    pub buckets: le::U32,
    pub postings: le::U32,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Posting {
    pub fingerprint: le::U16,
    pub record: le::U32,
}

pub fn shard_of(key: u64) -> usize {
    (key >> 56) as usize
}

pub fn bucket_of(key: u64, buckets: u32) -> usize {
    ((u64::from((key >> 24) as u32) * u64::from(buckets)) >> 32) as usize
}

pub fn fingerprint_of(key: u64) -> u16 {
    (key >> 8) as u16
}

/// An indexed catalogue. It is immutable, and clones share it.
#[derive(Clone)]
pub struct Index {
    file: Arc<Container>,
    records: Section<u8>,
    ends: Section<le::U64>,
    keys: Section<u8>,
    shards: Section<Shard>,
}

impl Index {
    /// Maps an index file, in the same time whatever its size. See [`Bytes::map`] for what must not happen to the file.
    pub fn open(path: &Path) -> Result<Self> {
        Self::from_bytes(Bytes::map(path)?).map_err(|error| error.in_file(path))
    }

    /// Copies an index file into memory, and checks all of it.
    pub fn read(path: &Path) -> Result<Self> {
        let index = Self::from_bytes(Bytes::read(path)?);
        index.and_then(|index| index.verify().map(|()| index)).map_err(|error| error.in_file(path))
    }

    /// Opens an index from memory.
    pub fn from_bytes(bytes: Bytes) -> Result<Self> {
        let file = Container::open(bytes, FORMAT)?;
        let (records, ends) = (file.section(RECORDS)?, file.section::<le::U64>(ENDS)?);
        let (keys, shards) = (file.section(KEYS)?, file.section(SHARDS)?);
        let end = file.get(ends).last().map_or(0, |end| end.get());
        if file.get(shards).len() != SHARD_COUNT || end != file.get(records).len() as u64 {
            return Err(FORMAT.damaged("its sections do not agree"));
        }
        Ok(Self { file: Arc::new(file), records, ends, keys, shards })
    }

    /// Reads the whole index and compares it with its checksum.
    pub fn verify(&self) -> Result<()> {
        self.file.verify()
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.file.get(self.ends).len()
    }

    /// Whether it has no records.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The stored form of a record.
    pub(super) fn entry(&self, record: u32) -> Result<&str> {
        let text = self.bytes(record).and_then(|bytes| str::from_utf8(bytes).ok());
        text.ok_or_else(|| FORMAT.damaged("a record cannot be read"))
    }

    /// Reads a little of each record, so that their cache misses overlap.
    pub(super) fn prefetch(&self, records: impl Iterator<Item = u32>) {
        let touched =
            records.filter_map(|record| self.bytes(record)).flat_map(|bytes| bytes.iter().step_by(64).take(6));
        std::hint::black_box(touched.fold(0, |sum, byte| sum ^ byte));
    }

    fn bytes(&self, record: u32) -> Option<&[u8]> {
        let ends = self.file.get(self.ends);
        let end = |record: u32| usize::try_from(ends.get(record as usize)?.get()).ok();
        self.file.get(self.records).get(record.checked_sub(1).map_or(Some(0), end)?..end(record)?)
    }

    /// The bucket of a key. Finding all buckets before reading any lets their cache misses overlap.
    #[inline]
    pub(super) fn bucket(&self, key: u64) -> &[Posting] {
        let find = || {
            let shard = self.file.get(self.shards).get(shard_of(key))?;
            let bytes = self.file.get(self.keys).get(usize::try_from(shard.offset.get()).ok()?..)?;
            let count = (shard.buckets.get() as usize).checked_add(1)?;
            let (starts, bytes) = <[le::U32]>::ref_from_prefix_with_elems(bytes, count).ok()?;
            let (postings, _) = <[Posting]>::ref_from_prefix_with_elems(bytes, shard.postings.get() as usize).ok()?;
            let bucket = bucket_of(key, shard.buckets.get());
            postings.get(starts.get(bucket)?.get() as usize..starts.get(bucket + 1)?.get() as usize)
        };
        find().unwrap_or_default()
    }
}

/// The postings of a key in its bucket, which is sorted by fingerprint.
#[inline]
pub fn postings_of(key: u64, bucket: &[Posting]) -> &[Posting] {
    let wanted = fingerprint_of(key);
    let is_before = |posting: &Posting| posting.fingerprint.get() < wanted;
    let before = if bucket.len() <= 32 {
        bucket.iter().filter(|posting| is_before(posting)).count()
    } else {
        bucket.partition_point(is_before)
    };
    let rest = &bucket[before..];
    match rest.first() {
        Some(first) if first.fingerprint == wanted => {
            &rest[..rest.partition_point(|posting| posting.fingerprint == wanted).min(MOST_POSTINGS)]
        }
        _ => &[],
    }
}
