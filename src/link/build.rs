//! Writing an index in one pass, in memory that does not grow with the catalogue.
//!
//! Records go straight to the output. Their keys wait in a temporary file, and are then sorted one shard at a time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::fold::Folded;
use super::index::{self, MOST_POSTINGS, Posting, SHARD_COUNT, Shard};
use super::{entry, keys};
use crate::record::Record;
use crate::store::{Writer, le};
use crate::threads::map_in_order;
use crate::{Error, Result};

/// The mean number of keys in a bucket: about one cache line of postings.
const BUCKET_KEYS: usize = 6;
/// How much of each queue stays in memory.
const CHUNK_BYTES: usize = 12 << 14;
/// The queue of the records' ends comes after those of the shards.
const ENDS_QUEUE: usize = SHARD_COUNT;

/// Records in their stored form, with their keys. This is the costly step, and any thread can take it.
#[derive(Default)]
pub struct Prepared {
    entries: String,
    keys: Vec<u64>,
    /// For each record, where it ends in `entries` and in `keys`.
    ends: Vec<(usize, usize)>,
    scratch: Folded,
}

impl Prepared {
    /// Adds a record under the id that links to it will give.
    pub fn push(&mut self, id: &str, record: &Record<'_>) {
        entry::encode(id, record, &mut self.entries);
        keys::of_record(record, &mut self.scratch, &mut self.keys);
        self.ends.push((self.entries.len(), self.keys.len()));
    }
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Filing {
    key: le::U64,
    record: le::U32,
}

/// Builds an index. The same records in the same order give the same bytes.
pub struct Builder<W: Write> {
    out: Writer<W>,
    queues: Queues,
    records: u32,
    written: u64,
    /// How many records a key keeps if it has more than [`MOST_POSTINGS`].
    pub(super) common_postings: usize,
    /// The threads on which [`Builder::finish`] sorts; 1 at first.
    pub threads: usize,
}

impl<W: Write> Builder<W> {
    /// Starts an index. A large one needs a temporary file in the folder `scratch`, of about 250 bytes a record.
    pub fn new(out: W, scratch: &Path) -> Result<Self> {
        let mut out = Writer::new(out, index::FORMAT)?;
        out.begin(index::RECORDS)?;
        let queues = Queues { folder: scratch.into(), file: None, queues: vec![Queue::default(); SHARD_COUNT + 1] };
        Ok(Self { out, queues, records: 0, written: 0, common_postings: 0, threads: 1 })
    }

    /// The number of records so far.
    pub fn records(&self) -> usize {
        self.records as usize
    }

    /// Adds records.
    pub fn add(&mut self, prepared: &Prepared) -> Result<()> {
        let mut first_key = 0;
        for &(entry_end, keys_end) in &prepared.ends {
            for &key in &prepared.keys[first_key..keys_end] {
                let filing = Filing { key: key.into(), record: self.records.into() };
                self.queues.push(index::shard_of(key), filing.as_bytes())?;
            }
            first_key = keys_end;
            self.queues.push(ENDS_QUEUE, &(self.written + entry_end as u64).to_le_bytes())?;
            let full = || Error::Limit { what: "the catalogue", limit: u32::MAX as usize, unit: "records" };
            self.records = self.records.checked_add(1).ok_or_else(full)?;
        }
        self.written += prepared.entries.len() as u64;
        Ok(self.out.write_all(prepared.entries.as_bytes())?)
    }

    /// Sorts and writes the keys, telling `progress` what share is done, and gives the output back.
    pub fn finish(mut self, mut progress: impl FnMut(f32)) -> Result<W> {
        self.out.begin(index::ENDS)?;
        self.queues.drain(ENDS_QUEUE, &mut self.out)?;
        self.out.begin(index::KEYS)?;
        let (mut shards, mut offset) = (Vec::new(), 0);
        let queues = (0..SHARD_COUNT).map(|shard| {
            let mut bytes = Vec::new();
            self.queues.drain(shard, &mut bytes).map(|()| bytes)
        });
        let sort = |queue: io::Result<Vec<u8>>| {
            queue.map(|mut bytes| {
                arrange(<[Filing]>::mut_from_bytes(&mut bytes).unwrap_or_default(), self.common_postings)
            })
        };
        map_in_order(
            queues,
            self.threads,
            || sort,
            |sorted| {
                let (starts, postings) = sorted?;
                let (buckets, count) = (starts.len() as u32 - 1, postings.len() as u32);
                shards.push(Shard { offset: offset.into(), buckets: buckets.into(), postings: count.into() });
                for part in [starts.as_bytes(), postings.as_bytes()] {
                    self.out.write_all(part)?;
                    offset += part.len() as u64;
                }
                progress(shards.len() as f32 / SHARD_COUNT as f32);
                Ok::<_, Error>(())
            },
        )?;
        self.out.section(index::SHARDS, &shards[..])?;
        Ok(self.out.finish()?)
    }
}

/// The bucket starts and the postings of one shard.
fn arrange(filings: &mut [Filing], common_postings: usize) -> (Vec<le::U32>, Vec<Posting>) {
    filings.sort_unstable_by_key(|filing| (filing.key.get(), filing.record.get()));
    let kept = || {
        let keys = filings.chunk_by(|a, b| a.key == b.key);
        keys.map(|same| if same.len() <= MOST_POSTINGS { same } else { &same[..common_postings] })
    };
    let buckets = (kept().count() / BUCKET_KEYS + 1) as u32;
    let (mut starts, mut postings) = (Vec::new(), Vec::new());
    let mut filings = kept().flatten().peekable();
    let mut bucket = Vec::new();
    for number in 0..buckets as usize {
        starts.push(le::U32::new(postings.len() as u32));
        while let Some(filing) = filings.next_if(|filing| index::bucket_of(filing.key.get(), buckets) == number) {
            bucket.push((index::fingerprint_of(filing.key.get()), filing.record.get()));
        }
        bucket.sort_unstable();
        bucket.dedup();
        let sorted = bucket.drain(..);
        postings.extend(sorted.map(|(print, record)| Posting { fingerprint: print.into(), record: record.into() }));
    }
    starts.push(le::U32::new(postings.len() as u32));
    (starts, postings)
}

/// Queues of bytes that overflow into one temporary file.
struct Queues {
    folder: PathBuf,
    file: Option<File>,
    queues: Vec<Queue>,
}

#[derive(Clone, Default)]
struct Queue {
    /// Where its full chunks lie in the file.
    chunks: Vec<u64>,
    tail: Vec<u8>,
}

impl Queues {
    /// `item`'s length must divide [`CHUNK_BYTES`].
    #[inline]
    fn push(&mut self, queue: usize, item: &[u8]) -> io::Result<()> {
        let queue = &mut self.queues[queue];
        queue.tail.extend_from_slice(item);
        if queue.tail.len() == CHUNK_BYTES {
            let file = match &mut self.file {
                Some(file) => file,
                none => none.insert(tempfile::tempfile_in(&self.folder)?),
            };
            queue.chunks.push(file.seek(SeekFrom::End(0))?);
            file.write_all(&queue.tail)?;
            queue.tail.clear();
        }
        Ok(())
    }

    fn drain(&mut self, queue: usize, out: &mut impl Write) -> io::Result<()> {
        let queue = std::mem::take(&mut self.queues[queue]);
        if let Some(file) = &mut self.file {
            let mut chunk = vec![0; CHUNK_BYTES];
            for start in queue.chunks {
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut chunk)?;
                out.write_all(&chunk)?;
            }
        }
        out.write_all(&queue.tail)
    }
}
