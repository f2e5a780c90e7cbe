//! A stored hash table from 32-bit hashes to 16-bit values, for dictionaries and feature vocabularies.
//!
//! A key picks a bucket of 16 entries, one cache line, which one vector comparison searches. Only 16 more bits of the key are kept,
//! so about one absent key in 6,000 finds another's value. An entry whose bucket is full goes to the next one.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u16x16};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::le;

const SLOTS: usize = 16;
/// A search gives up after this many full buckets, whatever a damaged file holds.
const LONGEST_PROBE: usize = 64;

/// Sixteen entries. Free slots come last, and are zero.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Bucket {
    checks: [le::U16; SLOTS],
    values: [le::U16; SLOTS],
}

/// A view of a table.
#[derive(Clone, Copy)]
pub struct Table<'a>(pub &'a [Bucket]);

/// A key's high bits pick its bucket, and its low bits are its check, which is never zero.
#[inline(always)]
fn check(key: u32) -> u16 {
    (key as u16).max(1)
}

#[cold]
fn next_bucket(index: usize, buckets: usize) -> usize {
    if index + 1 < buckets { index + 1 } else { 0 }
}

impl Table<'_> {
    /// The key's value, or 0.
    #[inline(always)]
    pub fn get<S: Simd>(self, simd: S, key: u32) -> u16 {
        let Some((index, hits, _)) = self.find(simd, key) else { return 0 };
        // Without a hit the slot is 32, and the shift clears the value. Compilers turn a plain choice back into a branch.
        let slot = hits.trailing_zeros();
        (u64::from(self.0[index].values[slot as usize % SLOTS].get()) >> (slot & 32)) as u16
    }

    /// The first bucket that has the key or room for it, with the slots that have the key and those that are free.
    #[inline(always)]
    fn find<S: Simd>(self, simd: S, key: u32) -> Option<(usize, u32, u32)> {
        let (mut index, mut probes) = (((u64::from(key) * self.0.len() as u64) >> 32) as usize, 0);
        loop {
            let checks: u16x16<S> = u8x32::from_slice(simd, self.0.get(index)?.checks.as_bytes()).bitcast();
            let (hits, free) = (checks.simd_eq(check(key).to_le()).to_bitmask(), checks.simd_eq(0).to_bitmask());
            // One test that nearly always passes, where a branch on the hit itself would be unpredictable.
            if hits | free != 0 {
                return Some((index, hits as u32, free as u32));
            }
            if probes == LONGEST_PROBE {
                return None;
            }
            (index, probes) = (next_bucket(index, self.0.len()), probes + 1);
        }
    }
}

/// A table being filled.
pub struct TableBuilder(Vec<Bucket>);

impl TableBuilder {
    /// An empty table for `entries` entries, at `load` of them to a bucket of 16.
    pub fn new(entries: usize, load: usize) -> Self {
        Self(alloc::vec![Bucket::new_zeroed(); entries / load + 2])
    }

    /// A copy of a table, to add to.
    pub fn copy(table: Table<'_>) -> Self {
        Self(table.0.to_vec())
    }

    /// The value of a key, which is added with the value 0 if need be; `None` if there is no room for it.
    pub fn entry(&mut self, key: u32) -> Option<&mut le::U16> {
        let (index, hits, free) = dispatch!(Level::baseline(), simd => self.table().find(simd, key))?;
        let slot = (hits | free).trailing_zeros() as usize;
        self.0[index].checks[slot] = check(key).into();
        Some(&mut self.0[index].values[slot])
    }

    /// The table so far.
    pub fn table(&self) -> Table<'_> {
        Table(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lattice::kernel::level;
    use crate::text::mix;

    #[test]
    fn entries_are_found_and_strangers_seldom() {
        let mut builder = TableBuilder::new(20_000, 12);
        for value in 1..=20_000 {
            *builder.entry(mix(7, value.into())).unwrap() = le::U16::new(value);
        }
        let get = |number: u16| dispatch!(level(), simd => builder.table().get(simd, mix(7, number.into())));
        assert!((1..=20_000).filter(|&value| get(value) != value).count() < 8);
        assert!((30_000..60_000).filter(|&value| get(value) != 0).count() < 15);
        assert_eq!(dispatch!(level(), simd => Table(&[]).get(simd, 1)), 0);
    }
}
