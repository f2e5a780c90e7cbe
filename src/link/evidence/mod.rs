//! Comparing a reference with one record.
//!
//! Each field of the record is looked for in the raw string, so agreement needs no parser. The parser's labels say what
//! the leftover words are, which tells a field that was not printed from one that differs.

mod names;
mod notices;
mod numbers;
mod title;
mod venue;
mod verdicts;

use super::claims::{Claims, Unclaimed};
use super::conflicts::Judge;
use super::fold::Folded;
use super::query::Query;
use super::signals::{Signal, Signals};
use crate::record::{Kind, Name, Record};

/// How many of a record's authors are looked for.
pub const COMPARED_NAMES: usize = 8;

/// Under these log-odds a record is no match, whatever else differs.
const WORTH_JUDGING: f32 = -5.0;

/// The buffers of a comparison.
#[derive(Default)]
pub struct Comparer {
    rest: Unclaimed,
    field: Folded,
    other_field: Folded,
    judge: Judge,
    joins_early_copies: bool,
}

impl Comparer {
    /// Takes a report for the same work as a paper with its title and authors, at most a year apart.
    pub fn for_duplicates() -> Self {
        Self { joins_early_copies: true, ..Self::default() }
    }

    /// All that speaks for and against a record. `has_doi` says that the reference's DOI is the record's.
    pub fn compare(
        &mut self,
        query: &Query,
        printed: Option<&Record<'_>>,
        record: &Record<'_>,
        has_doi: bool,
    ) -> Signals {
        let mut signals = self.likeness(query, printed, record);
        signals.flag(Signal::Doi, has_doi);
        if let Some(printed) = printed.filter(|_| has_doi || signals.log_odds() > WORTH_JUDGING) {
            let comparison = self.judge.compare(printed, record);
            verdicts::add(comparison, query, printed, record, &mut signals);
        }
        signals
    }

    /// How much of a record is in the reference, under the better of its titles.
    pub fn likeness(&mut self, query: &Query, printed: Option<&Record<'_>>, record: &Record<'_>) -> Signals {
        let signals = self.under_title(query, printed, record, &record.title);
        let other =
            (!record.other_title.is_empty()).then(|| self.under_title(query, printed, record, &record.other_title));
        other.filter(|other| other[Signal::Title] > signals[Signal::Title]).unwrap_or(signals)
    }

    fn under_title(
        &mut self,
        query: &Query,
        printed: Option<&Record<'_>>,
        record: &Record<'_>,
        title: &str,
    ) -> Signals {
        let (claims, field) = (&mut Claims::new(query, &mut self.rest), &mut self.field);
        let mut signals = Signals::new();
        // The longest fields claim first, since a short one is easily found in the wrong place.
        let title = title::claim(claims, field.set(title), &mut signals);
        names::compare(claims, field, printed, record, &mut signals);
        numbers::compare(claims, field, printed, record, &mut signals);
        venue::compare(claims, field, printed, record, &mut signals);
        title::compare_rest(claims, title, &mut signals);
        let is_early = |record: &Record<'_>| record.kind == Kind::Report;
        if self.joins_early_copies
            && signals[Signal::OtherYear] == 0.0
            && printed.is_some_and(|printed| is_early(printed) != is_early(record))
        {
            for signal in [Signal::OtherKind, Signal::OtherVenue, Signal::UnlistedPlace] {
                signals[signal] = 0.0;
            }
        }
        combine(&mut signals);
        signals
    }
}

/// Sets the signals that join others.
fn combine(signals: &mut Signals) {
    use Signal::*;
    let strongest = |signals: &Signals, among: &[Signal]| among.iter().map(|&one| signals[one]).fold(0.0, f32::max);
    signals[TitleOtherNumber] = signals[TitleNumber] * signals[TitleFurtherNumber];
    signals[Untitled] = 1.0 - strongest(signals, &[Title, FirstPage]);
    signals[TitleAsVenue] *= 1.0 - signals[FirstAuthor];

    signals[TitleReworded] = strongest(signals, &[TitleGaps, TitleCut]) * signals[TitleRunsOn];
    signals[AnyAuthor] = strongest(signals, &[FirstAuthor, CoAuthors]);
    signals[YearAgainstNumbers] = strongest(signals, &[NextYear, OtherYear])
        * strongest(signals, &[Volume, OtherVolume, FirstPage, OtherPages, UnlistedPlace]);
    signals[Place] = strongest(signals, &[Volume, Year]) * signals[FirstPage] * signals[Venue];
    signals[Republished] = signals[OtherVenue] * strongest(signals, &[NextYear, OtherYear, OtherPages, OtherVolume]);
}

/// Who a reference names first: the authors, or else the editors.
pub fn creators<'a>(record: &'a Record<'_>) -> &'a [Name<'a>] {
    if record.authors.list.is_empty() { &record.editors.list } else { &record.authors.list }
}

/// Whether two records of a catalogue are entries for one work: they agree in title, year and first author, and differ
/// in no number that both have.
pub fn is_same_work(a: &Record<'_>, b: &Record<'_>, comparer: &mut Comparer) -> bool {
    let mut same = |a: &str, b: &str| comparer.field.set(a).symbols == comparer.other_field.set(b).symbols;
    let [first_a, first_b] = [a, b].map(|record| creators(record).first().map_or("", family_or_literal));
    let numbers = [(&*a.volume, &*b.volume), (&a.issue, &b.issue), (&a.edition, &b.edition)];
    let pages = (a.page_range().0, b.page_range().0);
    !a.title.is_empty()
        && a.issued.map(|date| date.year) == b.issued.map(|date| date.year)
        && same(&a.title, &b.title)
        && same(first_a, first_b)
        && numbers.into_iter().chain([pages]).all(|(a, b)| a.is_empty() || b.is_empty() || same(a, b))
}

pub fn family_or_literal<'a>(name: &'a Name<'_>) -> &'a str {
    if name.family.is_empty() { &name.literal } else { &name.family }
}

/// 0 up to `low`, 1 from `high` on, and a straight line between.
fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}

/// `part / whole`, and 0 for nothing.
fn share(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}
