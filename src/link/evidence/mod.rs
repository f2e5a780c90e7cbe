//! Comparing a reference with one record.
//!
//! Each field of the record is looked for in the raw string, so agreement needs no parser. The parser's labels say what
//! the leftover words are, which tells a field that was not printed from one that differs.

mod names;
mod notices;
mod numbers;
mod title;
mod venue;

use super::claims::{Claims, Unclaimed};
use super::conflicts::{Judge, Verdict, is_whole};
use super::differences::differ;
use super::fold::Folded;
use super::query::Query;
use super::signals::{Signal, Signals};
use super::wording::Wording;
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
            let mut comparison = self.judge.compare(printed, record);
            if has_doi || query.has_wrong_doi {
                comparison.identifier = has_doi.then_some(true);
            }
            // The parser's fields count only where the record's values are not in the text after all.
            let stands = |signal| signals[signal] >= 1.0;
            for (field, is_found) in [
                (&mut comparison.author, signals[Signal::OtherAuthors] == 0.0),
                (&mut comparison.pages, stands(Signal::FirstPage)),
                (&mut comparison.volume, stands(Signal::Volume) && !is_whole(record)),
                (&mut comparison.year, stands(Signal::Year)),
            ] {
                *field = field.filter(|&same| same || !is_found);
            }
            // A style without titles leaves the venue to be taken for one.
            let is_only_venue =
                printed.container.is_empty() && signals[Signal::Venue] > 0.65 && signals[Signal::OtherTitle] < 0.35;
            let is_explained = signals[Signal::Title] == 0.0
                && (signals[Signal::OtherTitle] == 0.0 && signals[Signal::Venue] > 0.0 || is_only_venue);
            // The reference names both the part and its book.
            comparison.is_part_and_whole &=
                record.container.is_empty() || !stands(Signal::Title) || !stands(Signal::Venue);
            if comparison.title == Wording::Unrelated && stands(Signal::Title) || is_explained {
                comparison.title = Wording::Unknown;
            }
            // The same words in another order, or cut up otherwise by the parser.
            let has_all_words = stands(Signal::Title)
                && [Signal::TitleGaps, Signal::TitleCut, Signal::TitleSurplus, Signal::TitleRunsOn]
                    .iter()
                    .all(|&one| signals[one] == 0.0);
            let is_shuffled = has_all_words && signals[Signal::TitleInOrder] < 0.7;
            if is_shuffled && (Wording::Inserted..=Wording::OtherNumber).contains(&comparison.title) {
                comparison.title = Wording::Longer;
            }
            let is_inexact = signals[Signal::Title] > 0.0
                && comparison.title == Wording::Same
                && differ(&printed.title, &record.title)
                && record.other_title.is_empty();
            let is_reworded = comparison.title == Wording::OtherWord;
            let is_placed = comparison.is_one_place() && comparison.has_one_range;
            // A paper at a meeting is often cited by the title that it had before it was printed.
            let is_loose = [printed.kind, record.kind].contains(&Kind::ConferencePaper);
            signals.flag(Signal::OtherWord, is_reworded);
            signals.flag(Signal::OtherWordUnplaced, is_reworded && !is_placed && !is_loose);
            signals.flag(
                Signal::OtherLength,
                comparison.title == Wording::Inserted && !comparison.is_one_place() && !is_loose,
            );
            signals.flag(Signal::OtherPart, comparison.title == Wording::Numbered && !comparison.is_one_place());
            let has_other_range = comparison.has_other_range && comparison.pages == Some(false) && !is_loose;
            signals.flag(Signal::OtherRange, has_other_range);
            signals.flag(Signal::OtherRangeAndTitle, has_other_range && is_inexact);
            let is_other_date =
                [comparison.year, comparison.issue].contains(&Some(false)) && !comparison.is_one_place();
            signals.flag(Signal::OtherDate, is_other_date && record.kind == Kind::Article && record.volume.is_empty());
            // The abstracts of a supplement share a page and a DOI.
            let is_next_abstract = comparison.has_supplement
                && !comparison.has_one_range
                && (is_reworded || comparison.author == Some(false));
            signals.flag(Signal::OtherWork, is_next_abstract || comparison.verdict() == Verdict::Distinct);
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
