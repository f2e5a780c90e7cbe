//! From a reference to its candidates, and from their scores to one answer.

use std::cmp::Reverse;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::differences::Fields;
use super::evidence::{COMPARED_NAMES, Comparer, is_same_work};
use super::index::{Index, MOST_POSTINGS, postings_of};
use super::query::{self, Query};
use super::signals::Signals;
use super::{Match, entry, keys};
use crate::record::Record;
use crate::{DEFAULT_LIMIT, Error, Result, Span};

/// The least score of a match, unless a linker is given another.
pub const DEFAULT_THRESHOLD: f32 = 0.5;

/// Keys are counted from the rarest on, until they have led to this many records.
const POSTINGS_BUDGET: usize = 1500;
/// The most records that are compared with a reference.
const MOST_CANDIDATES: usize = 8;
/// Once a candidate has these log-odds, those with far fewer votes are not compared.
const CONVINCING: f32 = 4.0;

/// A record that was compared with a reference.
#[derive(Clone, Debug)]
pub struct Candidate<'a> {
    /// The record's id in the catalogue.
    pub id: &'a str,
    /// The log-odds that the reference cites it, before other candidates are considered.
    pub log_odds: f32,
    signals: Signals,
    pub(super) number: u32,
}

impl Candidate<'_> {
    /// What spoke for and against it, by name. The names may change from one release to the next.
    pub fn signals(&self) -> impl Iterator<Item = (&'static str, f32)> {
        self.signals.named()
    }
}

/// Links one reference at a time. Use one for each thread.
pub struct Linker {
    index: Index,
    threshold: f32,
    search: Search,
}

impl Linker {
    /// A linker with the [`DEFAULT_THRESHOLD`]. It keeps the index alive.
    pub fn new(index: &Index) -> Self {
        Self { index: index.clone(), threshold: DEFAULT_THRESHOLD, search: Search::default() }
    }

    /// Sets the least score of a match, from 0 to 1.
    pub fn set_threshold(&mut self, threshold: f32) {
        self.threshold = threshold;
    }

    /// The record that a reference cites, if the catalogue has it.
    ///
    /// `spans` and `printed` are what the parser and [`Record::new`] made of `text`; neither needs confidence.
    /// It fails only on a text over [`DEFAULT_LIMIT`] bytes or a damaged index.
    pub fn link(&mut self, text: &str, spans: &[Span], printed: Option<&Record<'_>>) -> Result<Option<Match<'_>>> {
        let best = match by_doi(&self.index, text, printed)? {
            Some(number) => Some((number, 1.0)),
            None => {
                let candidates = self.search.compare(&self.index, text, spans, printed, (MOST_CANDIDATES, None))?;
                choose(&self.index, &candidates, &mut self.search.comparer)?
            }
        };
        let Some((number, score)) = best.filter(|&(_, score)| score >= self.threshold) else { return Ok(None) };
        let (id, record) = entry::decode(self.index.entry(number)?, usize::MAX);
        let differences = printed.map(|printed| Fields::differing(printed, &record)).unwrap_or_default();
        Ok(Some(Match { id, score, record, differences }))
    }

    /// The records that [`Linker::link`] chooses among where no DOI decides, the best first.
    pub fn candidates(
        &mut self,
        text: &str,
        spans: &[Span],
        printed: Option<&Record<'_>>,
    ) -> Result<Vec<Candidate<'_>>> {
        self.search.compare(&self.index, text, spans, printed, (MOST_CANDIDATES, None))
    }
}

/// The record whose DOI is in the reference.
fn by_doi(index: &Index, text: &str, printed: Option<&Record<'_>>) -> Result<Option<u32>> {
    if text.len() > DEFAULT_LIMIT {
        return Err(Error::Limit { what: "the reference", limit: DEFAULT_LIMIT, unit: "bytes" });
    }
    // The parsed DOI comes first, since it is whole where a line break cut the printed one.
    let parsed = printed.map(|record| &*record.doi).filter(|doi| !doi.is_empty());
    for doi in parsed.into_iter().chain(query::dois(text)) {
        let key = keys::of_doi(doi);
        for posting in postings_of(key, index.bucket(key)) {
            if entry::decode(index.entry(posting.record.get())?, 0).1.doi.eq_ignore_ascii_case(doi) {
                return Ok(Some(posting.record.get()));
            }
        }
    }
    Ok(None)
}

/// The best candidate and its share of the odds, beside its rivals and the chance that the work is absent.
/// A catalogue's second entry for the same work is no rival.
fn choose(index: &Index, candidates: &[Candidate<'_>], comparer: &mut Comparer) -> Result<Option<(u32, f32)>> {
    let Some((best, others)) = candidates.split_first() else { return Ok(None) };
    let record = |candidate: &Candidate<'_>| index.entry(candidate.number).map(|stored| entry::decode(stored, 1).1);
    let (mut right, mut wrong) = (1.0, (-best.log_odds).exp());
    for other in others {
        let odds = (other.log_odds - best.log_odds).exp();
        if odds > 0.01 && is_same_work(&record(best)?, &record(other)?, comparer) {
            right += odds;
        } else {
            wrong += odds;
        }
    }
    Ok(Some((best.number, right / (right + wrong))))
}

/// The buffers of a search.
#[derive(Default)]
pub(super) struct Search {
    query: Query,
    keys: Vec<u64>,
    votes: HashMap<u32, u32>,
    ranked: Vec<(Reverse<u32>, u32)>,
    comparer: Comparer,
}

impl Search {
    #[cfg(feature = "tools")]
    pub(super) fn with(comparer: Comparer) -> Self {
        Self { comparer, ..Self::default() }
    }

    /// Compares the reference with the `most` records that share the rarest keys with it, `except` its own.
    pub(super) fn compare<'a>(
        &mut self,
        index: &'a Index,
        text: &str,
        spans: &[Span],
        printed: Option<&Record<'_>>,
        (most, except): (usize, Option<u32>),
    ) -> Result<Vec<Candidate<'a>>> {
        self.query.set(text, spans, printed);
        self.keys.clear();
        keys::of_query(&self.query, printed, &mut self.keys);
        self.rank(index, most, except);
        let mut candidates = Vec::with_capacity(self.ranked.len());
        let (mut best, most_votes) = (f32::MIN, self.ranked.first().map_or(0, |first| first.0.0));
        for &(Reverse(votes), number) in &self.ranked {
            if best > CONVINCING && votes < most_votes / 2 {
                break;
            }
            let (id, record) = entry::decode(index.entry(number)?, COMPARED_NAMES);
            let signals = self.comparer.compare(&self.query, printed, &record);
            let log_odds = signals.log_odds();
            best = best.max(log_odds);
            candidates.push(Candidate { id, log_odds, signals, number });
        }
        candidates.sort_by(|a, b| b.log_odds.total_cmp(&a.log_odds));
        Ok(candidates)
    }

    /// Lets each key vote for its records, the more strongly the fewer they are.
    fn rank(&mut self, index: &Index, most: usize, except: Option<u32>) {
        let buckets: SmallVec<[_; 512]> = self.keys.iter().map(|&key| index.bucket(key)).collect();
        // Reading one byte of each bucket first lets those misses overlap too.
        std::hint::black_box(
            buckets.iter().filter_map(|bucket| bucket.first()).fold(0, |sum, first| sum ^ first.fingerprint.get()),
        );
        let lists = self.keys.iter().zip(buckets).map(|(&key, bucket)| postings_of(key, bucket));
        let mut lists: SmallVec<[_; 128]> = lists.filter(|postings| !postings.is_empty()).collect();
        lists.sort_unstable_by_key(|postings| (postings.len(), postings.as_ptr()));
        lists.dedup_by_key(|postings| postings.as_ptr());
        let mut counted = 0;
        for postings in lists {
            counted += postings.len();
            if counted > POSTINGS_BUDGET {
                break;
            }
            let vote = (4 * MOST_POSTINGS / postings.len()).ilog2();
            for posting in postings {
                *self.votes.entry(posting.record.get()).or_default() += vote;
            }
        }
        except.and_then(|own| self.votes.remove(&own));
        let least = self.votes.values().max().map_or(0, |best| best / 8);
        self.ranked.clear();
        self.ranked.extend(self.votes.drain().filter(|&(_, votes)| votes >= least).map(|(at, n)| (Reverse(n), at)));
        if self.ranked.len() > most {
            self.ranked.select_nth_unstable(most);
            self.ranked.truncate(most);
        }
        self.ranked.sort_unstable();
    }
}
