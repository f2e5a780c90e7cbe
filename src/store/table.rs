//! A stored hash table from 32-bit keys to 16-bit values, for dictionaries and feature vocabularies.
//!
//! A key picks a bucket of eight entries, which one vector comparison searches. Only 16 more bits of the key are kept,
//! so about one absent key in 10,000 finds another's value. An entry whose bucket is full goes to the next one.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::u16x8;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::le;

const SLOTS: usize = 8;
/// A search gives up after this many full buckets, whatever a damaged file holds.
const LONGEST_PROBE: usize = 64;

/// Eight entries. Free slots come last, and are zero.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Bucket {
    checks: [le::U16; SLOTS],
    values: [le::U16; SLOTS],
}

/// A view of a table.
#[derive(Clone, Copy)]
pub struct Table<'a>(pub &'a [Bucket]);

/// The first bucket to search, and the key's check, which is never zero.
#[inline(always)]
fn locate(key: u32, buckets: usize) -> (usize, u16) {
    let hash = u64::from(key).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((((hash >> 32) * buckets as u64) >> 32) as usize, ((hash >> 16) as u16).max(1))
}

impl Table<'_> {
    /// The key's value, or 0.
    #[inline(always)]
    pub fn get<S: Simd>(self, simd: S, key: u32) -> u16 {
        let (mut index, check) = locate(key, self.0.len());
        for _ in 0..LONGEST_PROBE {
            let Some(bucket) = self.0.get(index) else { break };
            let checks = u16x8::load_array(simd, bucket.checks.map(le::U16::get));
            let hits = checks.simd_eq(check).to_bitmask() as u32;
            // One test that nearly always passes, where a branch on the hit itself would be unpredictable.
            if hits | u32::from(bucket.checks[SLOTS - 1] == 0) != 0 {
                return bucket.values[hits.trailing_zeros() as usize % SLOTS].get() * u16::from(hits != 0);
            }
            index = if index + 1 == self.0.len() { 0 } else { index + 1 };
        }
        0
    }
}

/// A table being filled.
pub struct TableBuilder(Vec<Bucket>);

impl TableBuilder {
    /// An empty table for `entries` entries, at `load` of them to a bucket of eight.
    pub fn new(entries: usize, load: usize) -> Self {
        Self(alloc::vec![Bucket::new_zeroed(); entries / load + 2])
    }

    /// A copy of a table, to add to.
    pub fn copy(table: Table<'_>) -> Self {
        Self(table.0.to_vec())
    }

    /// The value of a key, which is added with the value 0 if need be; `None` if there is no room for it.
    pub fn entry(&mut self, key: u32) -> Option<&mut le::U16> {
        let (first, check) = locate(key, self.0.len());
        let buckets = self.0.len();
        let (index, slot) = (first..first + LONGEST_PROBE).find_map(|index| {
            let slot =
                self.0[index.checked_rem(buckets)?].checks.iter().position(|&found| found == check || found == 0)?;
            Some((index % buckets, slot))
        })?;
        self.0[index].checks[slot] = check.into();
        Some(&mut self.0[index].values[slot])
    }

    /// The table so far.
    pub fn table(&self) -> Table<'_> {
        Table(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::lattice::kernel::level;
    use crate::text::mix;

    #[test]
    fn entries_are_found_and_strangers_seldom() {
        let mut builder = TableBuilder::new(20_000, 6);
        for value in 1..=20_000 {
            *builder.entry(mix(7, value.into())).unwrap() = le::U16::new(value);
        }
        let get = |number: u16| dispatch!(level(), simd => builder.table().get(simd, mix(7, number.into())));
        assert!((1..=20_000).filter(|&value| get(value) != value).count() < 5);
        assert!((30_000..60_000).filter(|&value| get(value) != 0).count() < 15);
        assert_eq!(dispatch!(level(), simd => Table(&[]).get(simd, 1)), 0);
    }
}
