//! Which records to compare with a reference: each of its keys votes for the records filed under it, the more strongly
//! the fewer they are.

use std::cmp::Reverse;
use std::hint::black_box;

use smallvec::SmallVec;

use super::index::{Index, MOST_POSTINGS, postings_of};
use super::keys;
use super::query::Query;
use crate::record::Record;

/// Keys are counted from the rarest on, until they have led to this many records.
const POSTINGS_BUDGET: usize = 1500;
const SLOTS: usize = (4 * POSTINGS_BUDGET).next_power_of_two();

/// Which records go on to be compared.
#[derive(Clone, Copy)]
pub struct Cut {
    /// How many at most.
    pub records: usize,
    /// How many times its own votes the first may have.
    pub lead: u32,
}

#[derive(Clone, Copy)]
pub struct Tally {
    pub record: u32,
    pub votes: u32,
}

/// The buffers of a count.
#[derive(Default)]
pub struct Ballot {
    keys: Vec<u64>,
    tallies: Vec<Tally>,
    /// A hash table of places in `tallies`, from 1. The budget keeps it sparse, so it beats a general map.
    slots: Vec<u16>,
}

impl Ballot {
    /// The records that make the cut, the likeliest first.
    pub fn leaders(&mut self, index: &Index, query: &Query, printed: Option<&Record<'_>>, cut: Cut) -> &[Tally] {
        self.keys.clear();
        keys::of_query(query, printed, &mut self.keys);
        self.count(index);
        let most = self.tallies.iter().map(|tally| tally.votes).max().unwrap_or(0);
        self.tallies.retain(|tally| tally.votes >= most / cut.lead);
        let rank = |tally: &Tally| (Reverse(tally.votes), tally.record);
        if self.tallies.len() > cut.records {
            self.tallies.select_nth_unstable_by_key(cut.records, rank);
            self.tallies.truncate(cut.records);
        }
        self.tallies.sort_unstable_by_key(rank);
        &self.tallies
    }

    fn count(&mut self, index: &Index) {
        let buckets: SmallVec<[_; 512]> = self.keys.iter().map(|&key| index.bucket(key)).collect();
        // Reading the ends of all buckets first lets those cache misses overlap too.
        let ends = buckets.iter().filter_map(|bucket| Some(bucket.first()?.fingerprint ^ bucket.last()?.fingerprint));
        black_box(ends.fold(0, |sum, end| sum ^ end.get()));
        let lists = self.keys.iter().zip(buckets).map(|(&key, bucket)| postings_of(key, bucket));
        let mut lists: SmallVec<[_; 128]> = lists.filter(|postings| !postings.is_empty()).collect();
        lists.sort_unstable_by_key(|postings| (postings.len(), postings.as_ptr()));
        lists.dedup_by_key(|postings| postings.as_ptr());

        self.tallies.clear();
        self.slots.clear();
        self.slots.resize(SLOTS, 0);
        let mut counted = 0;
        for postings in lists {
            counted += postings.len();
            if counted > POSTINGS_BUDGET {
                break;
            }
            let votes = (4 * MOST_POSTINGS / postings.len()).ilog2();
            postings.iter().for_each(|posting| self.add(posting.record.get(), votes));
        }
    }

    #[inline]
    fn add(&mut self, record: u32, votes: u32) {
        let mut slot = (record.wrapping_mul(0x9e37_79b1) >> (32 - SLOTS.ilog2())) as usize;
        while let Some(at) = self.slots[slot].checked_sub(1) {
            let tally = &mut self.tallies[at as usize];
            if tally.record == record {
                tally.votes += votes;
                return;
            }
            slot = (slot + 1) % SLOTS;
        }
        self.tallies.push(Tally { record, votes });
        self.slots[slot] = self.tallies.len() as u16;
    }
}
