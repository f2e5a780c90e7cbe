//! From a reference to its candidates, and from their scores to one answer.

use super::differences::Fields;
use super::evidence::{COMPARED_NAMES, Comparer, is_same_work};
use super::index::{Index, postings_of};
use super::query::{self, Query};
use super::signals::{Signal, Signals};
use super::votes::{Ballot, Cut};
use super::{Match, entry, keys};
use crate::record::{Record, Text};
use crate::{DEFAULT_LIMIT, Error, Link, Result, Span};

/// The least score of a match, unless a linker is given another.
pub const DEFAULT_THRESHOLD: f32 = 0.5;

const CANDIDATES: Cut = Cut { records: 8, lead: 8 };
/// Once a candidate has these log-odds, those with far fewer votes are not compared.
const CONVINCING: f32 = 4.0;

/// A record that was compared with a reference.
#[derive(Clone, Debug)]
pub struct Candidate<'a> {
    /// The record's id in the catalogue.
    pub id: Text<'a>,
    /// The log-odds that the reference cites it, before other candidates are considered.
    pub log_odds: f32,
    signals: Signals,
    number: u32,
}

impl Candidate<'_> {
    /// The same candidate, free of the index's lifetime.
    pub fn into_owned(self) -> Candidate<'static> {
        Candidate {
            id: self.id.into_owned().into(),
            log_odds: self.log_odds,
            signals: self.signals,
            number: self.number,
        }
    }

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
        Ok(self.answer(text, spans, printed)?.found)
    }

    /// [`Linker::link`], with what else there is to say.
    pub(crate) fn answer(&mut self, text: &str, spans: &[Span], printed: Option<&Record<'_>>) -> Result<Link<'_>> {
        check_length(text)?;
        let (candidates, contradicted) = self.search.compare(&self.index, text, spans, printed)?;
        let mut link = Link { doi_conflict: contradicted.map(Text::from), ..Link::default() };
        let best = choose(&self.index, &candidates, printed, &mut self.search.comparer)?;
        if let Some((number, score)) = best.filter(|&(_, score)| score >= self.threshold) {
            let (id, record) = entry::decode(self.index.entry(number)?, usize::MAX);
            let differences = printed.map(|printed| Fields::differing(printed, &record)).unwrap_or_default();
            link.found = Some(Match { id: id.into(), score, record, differences });
        }
        Ok(link)
    }

    /// The records that [`Linker::link`] chooses among, the best first.
    pub fn candidates(
        &mut self,
        text: &str,
        spans: &[Span],
        printed: Option<&Record<'_>>,
    ) -> Result<Vec<Candidate<'_>>> {
        check_length(text)?;
        Ok(self.search.compare(&self.index, text, spans, printed)?.0)
    }
}

fn check_length(text: &str) -> Result<()> {
    if text.len() > DEFAULT_LIMIT {
        return Err(Error::Limit { what: "the reference", limit: DEFAULT_LIMIT, unit: "bytes" });
    }
    Ok(())
}

/// The records whose DOI is in the reference. A supplement's abstracts share one, and so may a book's chapters.
fn by_doi(index: &Index, text: &str, printed: Option<&Record<'_>>) -> Result<Vec<u32>> {
    // The parsed DOI comes first, since it is whole where a line break cut the printed one.
    let parsed = printed.map(|record| &*record.doi).filter(|doi| !doi.is_empty());
    let mut records = Vec::new();
    for doi in parsed.into_iter().chain(query::dois(text)) {
        let key = keys::of_doi(doi);
        for posting in postings_of(key, index.bucket(key)).iter().take(CANDIDATES.records) {
            if entry::decode(index.entry(posting.record.get())?, 0).1.doi.eq_ignore_ascii_case(doi) {
                records.push(posting.record.get());
            }
        }
        if !records.is_empty() {
            break;
        }
    }
    Ok(records)
}

/// The best candidate and its share of the odds, beside its rivals and the chance that the work is absent.
/// A catalogue's second entry for the same work is no rival, and is taken if it is spelt more as the reference is.
fn choose(
    index: &Index,
    candidates: &[Candidate<'_>],
    printed: Option<&Record<'_>>,
    comparer: &mut Comparer,
) -> Result<Option<(u32, f32)>> {
    let Some((best, others)) = candidates.split_first() else { return Ok(None) };
    let record = |candidate: &Candidate<'_>| index.entry(candidate.number).map(|stored| entry::decode(stored, 1).1);
    let (mut right, mut wrong) = (1.0, (-best.log_odds).exp());
    let verbatim = |record: &Record<'_>| {
        let equal = |own: &Record<'_>| {
            [
                own.title == record.title,
                own.pages == record.pages,
                own.container == record.container,
                own.issue == record.issue,
            ]
        };
        printed.map_or(0, |printed| equal(printed).into_iter().filter(|&same| same).count())
    };
    let mut chosen = best;
    for other in others {
        let odds = (other.log_odds - best.log_odds).exp();
        if odds > 0.01 && is_same_work(&record(best)?, &record(other)?, comparer) {
            right += odds;
            if odds > 0.15 && verbatim(&record(other)?) > verbatim(&record(chosen)?) {
                chosen = other;
            }
        } else {
            wrong += odds;
        }
    }
    Ok(Some((chosen.number, right / (right + wrong))))
}

/// The buffers of a search.
#[derive(Default)]
struct Search {
    query: Query,
    ballot: Ballot,
    comparer: Comparer,
}

impl Search {
    /// Compares the reference with the records that have its DOI, and unless that settles it, with those that share the
    /// rarest keys with it. Also gives the id of a record that has its DOI and is another work.
    fn compare<'a>(
        &mut self,
        index: &'a Index,
        text: &str,
        spans: &[Span],
        printed: Option<&Record<'_>>,
    ) -> Result<(Vec<Candidate<'a>>, Option<&'a str>)> {
        let Self { query, ballot, comparer } = self;
        query.set(text, spans, printed);
        let mut candidate = |query: &Query, number, has_doi: bool| {
            let (id, record) = entry::decode(index.entry(number)?, COMPARED_NAMES);
            let shares_doi =
                printed.is_some_and(|printed| !record.doi.is_empty() && printed.doi.eq_ignore_ascii_case(&record.doi));
            let signals = comparer.compare(query, printed, &record, has_doi || shares_doi);
            Ok::<_, Error>((id, Candidate { id: id.into(), log_odds: signals.log_odds(), signals, number }))
        };
        let (mut candidates, mut contradicted) = (Vec::new(), None);
        for number in by_doi(index, text, printed)? {
            let (id, found) = candidate(query, number, true)?;
            contradicted = contradicted.or(Some(id));
            candidates.push(found);
        }
        let is_settled = |candidates: &[Candidate<'_>]| {
            candidates.iter().any(|one| one.signals[Signal::Doi] > 0.0 && one.log_odds > 0.0)
        };
        if !is_settled(&candidates) || candidates.len() == CANDIDATES.records {
            query.has_wrong_doi = contradicted.is_some();
            let leaders = ballot.leaders(index, query, printed, CANDIDATES);
            index.prefetch(leaders.iter().map(|tally| tally.record));
            let (known, mut best) = (candidates.len(), f32::MIN);
            for tally in leaders {
                if best > CONVINCING && tally.votes < leaders[0].votes / 2 {
                    break;
                }
                if candidates[..known].iter().all(|one| one.number != tally.record) {
                    let (_, found) = candidate(query, tally.record, false)?;
                    best = best.max(found.log_odds);
                    candidates.push(found);
                }
            }
        }
        candidates.sort_by(|a, b| b.log_odds.total_cmp(&a.log_odds));
        candidates.truncate(CANDIDATES.records);
        let contradicted = contradicted.filter(|_| !is_settled(&candidates));
        Ok((candidates, contradicted))
    }
}
