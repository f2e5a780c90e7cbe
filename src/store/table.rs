//! A stored hash table from 32-bit hashes to 16-bit values, for dictionaries and feature vocabularies.
//!
//! A key picks a bucket of 16 entries, one cache line, which one vector comparison searches. Only 16 more bits of the key are kept,
//! so about one absent key in 6,000 finds another's value. An entry whose bucket is full goes to the next one.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};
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

/// The first bucket to search, from the key's high bits, and its check, which is never zero, from the low ones.
#[inline(always)]
fn locate(key: u32, buckets: usize) -> (usize, u16) {
    (((u64::from(key) * buckets as u64) >> 32) as usize, (key as u16).max(1))
}

impl Table<'_> {
    /// The key's value, or 0.
    #[inline(always)]
    pub fn get<S: Simd>(self, simd: S, key: u32) -> u16 {
        let (index, check) = locate(key, self.0.len());
        let Some(bucket) = self.0.get(index) else { return 0 };
        let checks: u16x16<S> = u8x32::from_slice(simd, bucket.checks.as_bytes()).bitcast();
        let hits = checks.simd_eq(check.to_le()).to_bitmask() as u32;
        // One test that nearly always fails, where a branch on the hit itself would be unpredictable.
        let free = checks.simd_eq(0).to_bitmask() as u32;
if hits | free == 0 {
            return self.get_overflowed(index, check);
        }
        // Without a hit the slot is 32, and the shift clears the value. Compilers turn a plain choice back into a branch.
        let slot = hits.trailing_zeros();
        (u64::from(bucket.values[slot as usize % SLOTS].get()) >> (slot & 32)) as u16
    }

    #[cold]
    fn get_overflowed(self, full: usize, check: u16) -> u16 {
        self.find(full + 1, check).map_or(0, |(index, slot)| self.0[index].values[slot].get())
    }

    /// From bucket `first` on, the slot that has `check` or else the first free one.
    fn find(self, first: usize, check: u16) -> Option<(usize, usize)> {
        (first..first + LONGEST_PROBE).find_map(|index| {
            let index = if index < self.0.len() { index } else { index.checked_rem(self.0.len())? };
            let stops = self.0[index]
                .checks
                .iter()
                .rev()
                .fold(0_u32, |stops, &found| stops << 1 | u32::from((found == check) | (found == 0)));
            (stops != 0).then(|| (index, stops.trailing_zeros() as usize))
        })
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
        let (first, check) = locate(key, self.0.len());
        let (index, slot) = self.table().find(first, check)?;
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
