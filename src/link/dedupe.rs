//! Grouping references to one work.
//!
//! The references are indexed as a catalogue of their own, and each is linked to its nearest others. Two groups join
//! only if samples of both agree on average, so one vague reference cannot bridge two works. Each further round indexes
//! one reference from each group and asks again for the groups that grew, whose members may have had only each other as
//! neighbours.

use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use super::evidence::Comparer;
use super::fold::Folded;
use super::query::Query;
use super::votes::{Ballot, Cut};
use super::{Builder, Index, Prepared};
use crate::record::Record;
use crate::threads::map_in_order;
use crate::{Error, Result, Span};

/// A reference's own record leads, so one that is like no other is compared with few.
const NEIGHBOURS: Cut = Cut { records: 16, lead: 12 };
/// A pair with more than these log-odds has its groups compared.
const PLAUSIBLE: f32 = -4.0;
/// How many references stand for a group.
const SAMPLE: usize = 4;
const MOST_ROUNDS: usize = 12;
/// The references to a much-cited work share every key, so a common key keeps some of them.
const COMMON_POSTINGS: usize = 200;

/// A reference, as the parser and [`Record::new`] read it.
#[derive(Clone, Copy, Debug)]
pub struct Reference<'a> {
    /// What was printed.
    pub text: &'a str,
    /// Its fields.
    pub spans: &'a [Span],
    /// Its record. Without one, it is a group of its own.
    pub record: Option<&'a Record<'a>>,
}

/// Gives each reference the number of its group. Groups are numbered from 0, in the order of their first references.
///
/// The result does not depend on the number of threads.
pub fn dedupe(references: &[Reference<'_>], threads: usize) -> Result<Vec<usize>> {
    let mut groups = Groups::new(references);
    groups.join_equal();
    let mut asking = groups.representatives();
    for _ in 0..MOST_ROUNDS {
        if asking.is_empty() {
            break;
        }
        let pairs = likely_pairs(references, &groups.representatives(), &asking, threads)?;
        let joined: Vec<_> = pairs.into_iter().filter(|&(a, b)| groups.join_if_alike(a, b)).collect();
        asking = joined.into_iter().map(|(a, _)| groups.root(a)).collect();
        asking.sort_unstable();
        asking.dedup();
    }
    let mut numbers = HashMap::default();
    let number = |at| {
        let next = numbers.len();
        *numbers.entry(groups.root(at)).or_insert(next)
    };
    Ok((0..references.len()).map(number).collect())
}

/// Pairs that may cite one work, the likeliest first. Each has one of `asking` and one of `chosen`.
fn likely_pairs(
    references: &[Reference<'_>],
    chosen: &[usize],
    asking: &[usize],
    threads: usize,
) -> Result<Vec<(usize, usize)>> {
    let mut builder = Builder::new(Vec::new(), &std::env::temp_dir())?;
    (builder.common_postings, builder.threads) = (COMMON_POSTINGS, threads);
    for batch in chosen.chunks(1024) {
        let mut prepared = Prepared::default();
        batch.iter().flat_map(|&at| references[at].record).for_each(|record| prepared.push("", record));
        builder.add(&prepared)?;
    }
    let index = Index::from_bytes(builder.finish(|_| ())?.into())?;
    let new_worker = || {
        let (mut query, mut ballot, mut comparer) = (Query::default(), Ballot::default(), Comparer::for_duplicates());
        let index = &index;
        move |batch: &[usize]| {
            let mut pairs = Vec::new();
            for &at in batch {
                let Reference { text, spans, record: printed } = references[at];
                query.set(text, spans, printed);
                let leaders = ballot.leaders(index, &query, printed, NEIGHBOURS);
                let others = leaders.iter().map(|tally| chosen[tally.record as usize]).filter(|&other| other != at);
                pairs.extend(others.filter_map(|other| {
                    let log_odds = comparer.compare(&query, printed, references[other].record?).log_odds();
                    (log_odds > PLAUSIBLE).then_some((log_odds, at, other))
                }));
            }
            pairs
        }
    };
    let mut pairs = Vec::new();
    map_in_order(asking.chunks(128), threads, new_worker, |more| {
        pairs.extend(more);
        Ok::<_, Error>(())
    })?;
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(pairs.into_iter().map(|(_, a, b)| (a, b)).collect())
}

/// Disjoint sets, each with a sample of its members.
struct Groups<'a> {
    references: &'a [Reference<'a>],
    parents: Vec<usize>,
    sizes: Vec<usize>,
    samples: Vec<SmallVec<[usize; SAMPLE]>>,
    /// Groups that were found to differ, with the sum of their sizes at the time.
    refused: HashSet<(usize, usize, usize)>,
    query: Query,
    comparer: Comparer,
}

impl<'a> Groups<'a> {
    fn new(references: &'a [Reference<'a>]) -> Self {
        let all = 0..references.len();
        Self {
            references,
            parents: all.clone().collect(),
            sizes: vec![1; references.len()],
            samples: all.map(|at| smallvec![at]).collect(),
            refused: HashSet::default(),
            query: Query::default(),
            comparer: Comparer::for_duplicates(),
        }
    }

    fn root(&mut self, mut at: usize) -> usize {
        while self.parents[at] != at {
            self.parents[at] = self.parents[self.parents[at]];
            at = self.parents[at];
        }
        at
    }

    /// One reference of each group that has a record.
    fn representatives(&self) -> Vec<usize> {
        let roots = (0..self.parents.len()).filter(|&at| self.parents[at] == at);
        roots.filter(|&at| self.references[at].record.is_some()).collect()
    }

    /// Joins references with the same DOI, or with the same words after their markers.
    fn join_equal(&mut self) {
        let (mut first_with, mut folded) = (HashMap::default(), Folded::default());
        for (at, reference) in self.references.iter().enumerate() {
            let Some(record) = &reference.record else { continue };
            let marker = reference.spans.first().filter(|span| span.label == crate::Label::Marker);
            let text = reference.text.get(marker.map_or(0, |span| span.end as usize)..).unwrap_or_default();
            let words = folded.set(text).words.iter().map(|word| word.head as u16).collect::<Vec<_>>();
            let spelling = [&folded.symbols, zerocopy::IntoBytes::as_bytes(&words[..])].concat();
            // `Ibid.` is a different work each time.
            let keys = [
                record.back_reference.is_none().then_some(spelling),
                (!record.doi.is_empty()).then(|| record.doi.to_ascii_lowercase().into_bytes()),
            ];
            for key in keys.into_iter().flatten() {
                let first = *first_with.entry(xxhash_rust::xxh3::xxh3_128(&key)).or_insert(at);
                self.join(first, at);
            }
        }
    }

    fn join_if_alike(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        if a == b || !self.refused.insert((a.min(b), a.max(b), self.sizes[a] + self.sizes[b])) {
            return false;
        }
        let is_alike = (self.mean_log_odds(a, b) + self.mean_log_odds(b, a)) / 2.0 > 0.0;
        if is_alike {
            self.join(a, b);
        }
        is_alike
    }

    /// How well the records of one group's sample fit the strings of the other's.
    fn mean_log_odds(&mut self, strings: usize, records: usize) -> f32 {
        let mut sum = 0.0;
        for &at in &self.samples[strings] {
            let Reference { text, spans, record: printed } = self.references[at];
            self.query.set(text, spans, printed);
            for record in self.samples[records].iter().flat_map(|&at| self.references[at].record) {
                sum += self.comparer.compare(&self.query, printed, record).log_odds();
            }
        }
        sum / (self.samples[strings].len() * self.samples[records].len()) as f32
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        if a == b {
            return;
        }
        let (large, small) = if self.sizes[a] >= self.sizes[b] { (a, b) } else { (b, a) };
        self.parents[small] = large;
        self.sizes[large] += self.sizes[small];
        // The members with the least hashes are a fair sample of the union.
        let mut sample: SmallVec<[usize; 2 * SAMPLE]> =
            self.samples[a].iter().chain(&self.samples[b]).copied().collect();
        sample.sort_by_key(|&at| xxhash_rust::xxh3::xxh3_64(&(at as u64).to_le_bytes()));
        self.samples[large] = sample.into_iter().take(SAMPLE).collect();
    }
}
