//! A stored hash table from 32-bit hashes to 16-bit values, for dictionaries and feature vocabularies.
//!
//! A key picks a bucket of 16 entries, one cache line, which one vector comparison searches. Only 16 more bits of the key are kept,
//! so about one absent key in 6,000 finds another's value. An entry whose bucket is full goes to the next one.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u16x16, u32x8};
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

impl Bucket {
    /// The value in the first of these slots, or 0.
    #[inline(always)]
    fn value(&self, slots: u32) -> u16 {
        // Without a slot the count is 32, and the shift clears the value. Compilers turn a plain choice into a branch.
        let slot = slots.trailing_zeros();
        (u64::from(self.values[slot as usize % SLOTS].get()) >> (slot & 32)) as u16
    }
}

/// A view of a table.
#[derive(Clone, Copy)]
pub struct Table<'a>(pub &'a [Bucket]);

/// A key's high bits pick its bucket, and its low bits are its check, which is never zero.
#[inline(always)]
fn check(key: u32) -> u16 {
    (key as u16).max(1)
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, slots: &[le::U16; SLOTS]) -> u16x16<S> {
    u8x32::from_slice(simd, slots.as_bytes()).bitcast()
}

/// The value in one bucket for a doubled check, or 0. No two slots have the same check, so the greatest is the only one.
#[inline(always)]
fn glance<S: Simd>(simd: S, bucket: &Bucket, checks: u32) -> u16 {
    let hits = lanes(simd, &bucket.checks).simd_eq(u32x8::splat(simd, checks).bitcast::<u16x16<S>>());
    u16::from_le(hits.select(lanes(simd, &bucket.values), u16x16::splat(simd, 0)).reduce_max())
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
        self.0[index].value(hits)
    }

    /// Gives `found` the values of each of the first `count` columns of keys. It is about twice as fast as [`Table::get`].
    #[inline(always)]
    pub fn get_columns<S: Simd, const ROWS: usize>(
        self,
        simd: S,
        keys: &[[u32; 16]; ROWS],
        count: usize,
        mut found: impl FnMut(usize, &[u16]),
    ) {
        // Without vectors there is nothing to gain, and firmware has no stack to spare.
        if self.0.is_empty() || simd.level().is_fallback() {
            for column in 0..count.min(16) {
                found(column, &keys.each_ref().map(|row| self.get(simd, row[column])));
            }
            return;
        }
        // Each step is a loop of its own, so that no look-up waits for another's cache miss or mispredicted branch.
        let (mut homes, mut checks) = ([[0; 16]; ROWS], [[0; 16]; ROWS]);
        let (mut glances, mut last_checks) = ([[0; 16]; 16], [[0; 16]; 16]);
        for at in 0..16 * ROWS {
            let key = keys.as_flattened()[at];
            homes.as_flattened_mut()[at] = self.home(key) as u32;
            checks.as_flattened_mut()[at] = u32::from(check(key).to_le()) * 0x1_0001;
        }
        for column in 0..count.min(16) {
            for row in 0..ROWS {
                let bucket = &self.0[homes[row][column] as usize];
                glances[column][row] = glance(simd, bucket, checks[row][column]);
                last_checks[column][row] = bucket.checks[SLOTS - 1].get();
            }
        }
        for column in 0..count.min(16) {
            let values = &mut glances[column];
            let has_room = u16x16::load_array(simd, last_checks[column]).simd_eq(0);
            let mut spilt = (u16x16::load_array(simd, *values).simd_eq(0) & !has_room).to_bitmask();
            while spilt != 0 {
                let row = spilt.trailing_zeros() as usize % ROWS;
                values[row] = self.get(simd, keys[row][column]);
                spilt &= spilt - 1;
            }
            found(column, &values[..ROWS]);
        }
    }

    /// Starts to fetch the bucket that [`Table::get`] will need.
    #[inline(always)]
    pub fn prefetch(self, key: u32) {
        super::prefetch(self.0, self.home(key));
    }

    /// The first bucket to search for a key.
    #[inline(always)]
    fn home(self, key: u32) -> usize {
        ((u64::from(key) * u64::from(self.0.len() as u32)) >> 32) as usize
    }

    /// The first bucket that has the key or room for it, with the slots that have the key and those that are free.
    #[inline(always)]
    fn find<S: Simd>(self, simd: S, key: u32) -> Option<(usize, u32, u32)> {
        let (mut index, mut probes) = (self.home(key), 0);
        loop {
            let checks = lanes(simd, &self.0.get(index)?.checks);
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
    use crate::simd::{level, levels};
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

    #[test]
    fn columns_have_the_values_of_their_keys_even_in_a_crowded_table() {
        let mut builder = TableBuilder::new(600, 15);
        for value in 1..=600 {
            *builder.entry(mix(7, value.into())).unwrap() = le::U16::new(value);
        }
        let mut random = fastrand::Rng::with_seed(1);
        for (level, count) in levels().into_iter().flat_map(|level| (0..=16).map(move |count| (level, count))) {
            let keys: [[u32; 16]; 5] = core::array::from_fn(|_| core::array::from_fn(|_| mix(7, random.u32(..900))));
            for table in [builder.table(), Table(&[])] {
                let mut columns = Vec::new();
                dispatch!(level, simd => table.get_columns(simd, &keys, count, |_, found| columns.push(found.to_vec())));
                let one_by_one = |column: usize| keys.map(|row| dispatch!(level, simd => table.get(simd, row[column])));
                assert_eq!(columns, (0..count).map(one_by_one).collect::<Vec<_>>(), "{level:?}");
            }
        }
    }
}
