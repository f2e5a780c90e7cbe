//! Grouping references to one work.
//!
//! The references are indexed as a catalogue of their own, and each is linked to its nearest others. Two groups join
//! only if samples of both agree on average and no field tells them apart. A sample has a member for each field that
//! any member has, so a vague reference cannot bridge two works. Each further round indexes one reference from each group
//! and asks again for the groups that grew, whose members may have had only each other as neighbours.

use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use super::conflicts::{Comparison, Judge, Verdict};
use super::evidence::Comparer;
use super::fold::Folded;
use super::query::Query;
use super::signals::{Signal, Signals};
use super::votes::{Ballot, Cut};
use super::{Builder, Index, Prepared};
use crate::record::Record;
use crate::threads::map_in_order;
use crate::{Error, Result, Span};

/// A reference's own record leads, so one that is like no other is compared with few.
const NEIGHBOURS: Cut = Cut { records: 16, lead: 12 };
/// A pair with more than these log-odds has its groups compared.
const PLAUSIBLE: f32 = -4.0;
/// Groups that stay apart with more than these log-odds are too close to call.
const CLOSE: f32 = -2.0;
/// What it adds to the log-odds that two groups have one title and one first author, as parsed.
const ONE_HEADING: f32 = 1.5;
/// The most doubts that are kept for one group.
const MOST_DOUBTS: usize = 3;
/// How many references stand for a group, unless its fields need more.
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

/// The groups of a list of references.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Clusters {
    /// For each reference the number of its group, from 0 in the order of their first references.
    pub numbers: Vec<usize>,
    /// Pairs of groups that were too close to call and stay apart, each with the lower number first.
    pub doubtful: Vec<(usize, usize)>,
}

/// The [`Clusters::numbers`] of [`cluster`].
pub fn dedupe(references: &[Reference<'_>], threads: usize) -> Result<Vec<usize>> {
    Ok(cluster(references, threads)?.numbers)
}

/// Groups the references to one work. The result does not depend on the number of threads.
pub fn cluster(references: &[Reference<'_>], threads: usize) -> Result<Clusters> {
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
    let numbers: Vec<_> = (0..references.len()).map(number).collect();
    let (mut doubtful, mut seen, mut counts) = (Vec::new(), HashSet::default(), HashMap::<_, usize>::default());
    for (a, b) in groups.doubts.iter().map(|&(a, b)| (numbers[a].min(numbers[b]), numbers[a].max(numbers[b]))) {
        if a != b
            && seen.insert((a, b))
            && [a, b].iter().any(|one| counts.get(one).is_none_or(|&count| count < MOST_DOUBTS))
        {
            [a, b].into_iter().for_each(|one| *counts.entry(one).or_default() += 1);
            doubtful.push((a, b));
        }
    }
    doubtful.sort_unstable();
    Ok(Clusters { numbers, doubtful })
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
                    let log_odds = signals(&mut comparer, &query, printed, references[other].record?).log_odds();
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

/// How well a record fits a reference. A shared DOI speaks for one work, and the fields then decide.
fn signals(comparer: &mut Comparer, query: &Query, printed: Option<&Record<'_>>, record: &Record<'_>) -> Signals {
    let mut signals = comparer.likeness(query, printed, record);
    signals.flag(
        Signal::Doi,
        !record.doi.is_empty() && printed.is_some_and(|printed| printed.doi.eq_ignore_ascii_case(&record.doi)),
    );
    signals
}

/// The means of two signals over pairs of references.
#[derive(Default)]
struct Fit {
    log_odds: f32,
    other_venue: f32,
}

/// A bit for each field of a record that can tell works apart.
fn telling_fields(record: &Record<'_>) -> u32 {
    let texts =
        [&record.title, &record.volume, &record.issue, &record.pages, &record.doi, &record.number, &record.edition];
    let others = [record.issued.is_some(), !record.authors.list.is_empty()];
    texts.iter().map(|text| !text.is_empty()).chain(others).fold(0, |bits, has| bits << 1 | u32::from(has))
}

/// Whether a record says enough to be known again. `Ibid.` with no work before it does not.
fn is_identified(record: &Record<'_>) -> bool {
    [
        &record.title,
        &record.container,
        &record.doi,
        &record.url,
        &record.number,
        &record.isbn,
        &record.arxiv,
        &record.pmid,
    ]
    .iter()
    .any(|text| !text.is_empty())
}

/// Disjoint sets, each with a sample of its members.
struct Groups<'a> {
    references: &'a [Reference<'a>],
    parents: Vec<usize>,
    sizes: Vec<usize>,
    samples: Vec<SmallVec<[usize; SAMPLE]>>,
    /// Groups that were found to differ, with the sum of their sizes at the time.
    refused: HashSet<(usize, usize, usize)>,
    /// References whose groups were too close to call.
    doubts: Vec<(usize, usize)>,
    query: Query,
    comparer: Comparer,
    judge: Judge,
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
            doubts: Vec::new(),
            judge: Judge::default(),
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
        roots.filter(|&at| self.references[at].record.is_some_and(is_identified)).collect()
    }

    /// Joins references that are the same but for their markers and their style, and compares those that share a DOI.
    fn join_equal(&mut self) {
        let (mut first_with, mut sharing) = (HashMap::default(), Vec::new());
        for (at, reference) in self.references.iter().enumerate() {
            let Some(record) = reference.record.filter(|record| is_identified(record)) else { continue };
            let marker = reference.spans.first().filter(|span| span.label == crate::Label::Marker);
            let text = reference.text.get(marker.map_or(0, |span| span.end as usize)..).unwrap_or_default();
            self.query.set(text, &[], Some(record));
            let Folded { symbols, words, .. } = &self.query.text;
            let mut spelling = symbols.clone();
            spelling.extend(words.iter().flat_map(|word| (word.head as u16).to_le_bytes()));
            for value in [&record.doi, &record.number, &record.edition, &record.version, &record.pmid, &record.url] {
                spelling.extend(value.bytes().chain([0]));
            }
            let mut first = |key: &[u8]| *first_with.entry(xxhash_rust::xxh3::xxh3_128(key)).or_insert(at);
            // A bare title such as "Editorial" is not known again by its words.
            if !text.is_empty() || telling_fields(record).count_ones() > 2 {
                self.join(first(&spelling), at);
            }
            sharing.extend((!record.doi.is_empty()).then(|| (first(record.doi.to_ascii_lowercase().as_bytes()), at)));
        }
        sharing.into_iter().for_each(|(first, at)| _ = self.join_if_alike(first, at));
    }

    fn join_if_alike(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        if a == b || !self.refused.insert((a.min(b), a.max(b), self.sizes[a] + self.sizes[b])) {
            return false;
        }
        let comparison = self.compare(a, b);
        let mut verdict = comparison.verdict();
        if verdict == Verdict::Distinct {
            return false;
        }
        let fits = [self.mean_fit(a, b), self.mean_fit(b, a)];
        let log_odds =
            (fits[0].log_odds + fits[1].log_odds) / 2.0 + if comparison.has_one_heading() { ONE_HEADING } else { 0.0 };
        // One text, at two meetings or in two journals.
        if fits.iter().all(|fit| fit.other_venue > 0.75)
            && !comparison.is_one_place()
            && comparison.identifier != Some(true)
        {
            verdict = Verdict::Doubtful;
        }
        let is_alike = log_odds > 0.0 && verdict == Verdict::Consistent;
        if is_alike {
            self.join(a, b);
        } else if log_odds > CLOSE {
            self.doubts.push((a, b));
        }
        is_alike
    }

    /// How two groups compare. For each field, most pairs of members that both have it decide.
    fn compare(&mut self, a: usize, b: usize) -> Comparison {
        let records = |group: usize| self.samples[group].iter().flat_map(|&at| self.references[at].record);
        let pairs = records(a).flat_map(|x| records(b).map(move |y| (x, y)));
        let comparisons: SmallVec<[_; SAMPLE * SAMPLE]> = pairs.map(|(x, y)| self.judge.compare(x, y)).collect();
        Comparison::of_most(&comparisons)
    }

    /// How well the records of one group's sample fit the strings of the other's.
    fn mean_fit(&mut self, strings: usize, records: usize) -> Fit {
        let (mut fit, pairs) = (Fit::default(), (self.samples[strings].len() * self.samples[records].len()) as f32);
        for &at in &self.samples[strings] {
            let Reference { text, spans, record: printed } = self.references[at];
            self.query.set(text, spans, printed);
            for record in self.samples[records].iter().flat_map(|&at| self.references[at].record) {
                let signals = signals(&mut self.comparer, &self.query, printed, record);
                fit.log_odds += signals.log_odds() / pairs;
                fit.other_venue += signals[Signal::OtherVenue] / pairs;
            }
        }
        fit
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
        let title_length = |at: usize| self.references[at].record.map_or(0, |record| record.title.len());
        let longest = sample.iter().copied().max_by_key(|&at| title_length(at));
        let (mut kept, mut covered) = (SmallVec::new(), 0);
        for at in sample {
            let fields = self.references[at].record.map_or(0, telling_fields);
            if kept.len() < SAMPLE || fields & !covered != 0 || Some(at) == longest {
                kept.push(at);
                covered |= fields;
            }
        }
        self.samples[large] = kept;
    }
}
