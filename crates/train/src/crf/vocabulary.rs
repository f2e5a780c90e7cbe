//! Choosing the features that get rows.

use fearless_simd::dispatch;
use foldhash::HashMap;
use rayon::prelude::*;

use super::lessons::Lesson;
use shoshi::dictionary::Dictionary;
use shoshi::features::{Features, Keys, Vocabulary};
use shoshi::simd::level;
use shoshi::store::TableBuilder;
use shoshi::text::mix;

/// Features to a bucket of 16: few, since a search that passes a full bucket costs a mispredicted branch.
pub const LOAD: usize = 10;

/// Counts the references that have each feature, by their weights.
#[derive(Default)]
struct Counter {
    /// For each key, its count in sixteenths, and the last reference that had it.
    counts: HashMap<u32, (u32, u32)>,
    reference: u32,
    weight: u32,
}

impl Vocabulary for Counter {
    #[inline(always)]
    fn rows<const N: usize>(&mut self, keys: &Keys<N>, lanes: usize, _: impl FnMut(usize, &[u16])) {
        for &key in keys.iter().flat_map(|template| &template[..lanes]) {
            let (count, last) = self.counts.entry(key).or_default();
            *count = count.saturating_add(if *last == self.reference { 0 } else { self.weight });
            *last = self.reference;
        }
    }
}

/// The keys of up to `most` features, the most frequent first.
pub fn frequent_keys(lessons: &[Lesson], dictionary: Dictionary<'_>, most: usize) -> Vec<u32> {
    let count = |lessons: &[Lesson]| {
        let (mut counter, mut features) = (Counter::default(), Features::default());
        for lesson in lessons {
            (counter.reference, counter.weight) = (counter.reference + 1, (16.0 * lesson.weight).ceil() as u32);
            dispatch!(level(), simd => lesson.view(simd, dictionary, mix(1, counter.reference), &mut counter, &mut features));
        }
        counter.counts
    };
    let (first, second) = lessons.split_at(lessons.len() / 2);
    let (mut counts, more) = rayon::join(|| count(first), || count(second));
    for (key, (count, _)) in more {
        let total = &mut counts.entry(key).or_default().0;
        *total = total.saturating_add(count);
    }
    let mut keys: Vec<_> = counts.into_iter().map(|(key, (count, _))| (std::cmp::Reverse(count), key)).collect();
    keys.par_sort_unstable();
    keys.into_iter().take(most).map(|(_, key)| key).collect()
}

/// Gives each key that the table lacks the next row, from `rows` on and below `most`. Returns the new number of rows.
pub fn add_rows(table: &mut TableBuilder, keys: &[u32], mut rows: usize, most: usize) -> usize {
    for &key in keys {
        if rows < most
            && let Some(row) = table.entry(key).filter(|row| row.get() == 0)
        {
            row.set(rows as u16);
            rows += 1;
        }
    }
    rows
}
