//! What the parsed record says against a candidate, where the raw string bears it out.

use crate::link::conflicts::{Comparison, Verdict, is_whole};
use crate::link::differences::differ;
use crate::link::query::Query;
use crate::link::signals::{Signal, Signals};
use crate::link::values::is_misread_number;
use crate::link::wording::Wording;
use crate::record::{Kind, Record};

/// Sets the signals that come from comparing the two as records.
pub fn add(comparison: Comparison, query: &Query, printed: &Record<'_>, record: &Record<'_>, signals: &mut Signals) {
    let comparison = borne_out(comparison, query, printed, record, signals);
    // The number that the record's title has is the reference's volume.
    let is_volume = is_whole(printed) && !printed.volume.is_empty() && record.volume.is_empty();
    if is_volume && (Wording::Same..=Wording::Longer).contains(&comparison.title) {
        (signals[Signal::TitleNumber], signals[Signal::UnlistedPlace]) = (0.0, 0.0);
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
    signals.flag(Signal::OtherLength, comparison.title == Wording::Inserted && !comparison.is_one_place() && !is_loose);
    signals.flag(Signal::OtherPart, comparison.title == Wording::Numbered && !comparison.is_one_place());
    let has_other_range = comparison.has_other_range && comparison.pages == Some(false) && !is_loose;
    signals.flag(Signal::OtherRange, has_other_range);
    signals.flag(Signal::OtherRangeAndTitle, has_other_range && is_inexact);
    let is_misread = printed.issue.parse().is_ok_and(|a| record.issue.parse().is_ok_and(|b| is_misread_number(a, b)));
    let is_other_issue = comparison.issue == Some(false) && !is_misread;
    let is_update =
        comparison.year == Some(false) && signals[Signal::OtherYear] > 0.0 && signals[Signal::FirstPage] >= 1.0;
    let is_other_date = (is_other_issue || is_update) && !comparison.is_one_place();
    signals.flag(Signal::OtherDate, is_other_date && record.kind == Kind::Article && record.volume.is_empty());
    // The abstracts of a supplement share a page and a DOI.
    let is_next_abstract =
        comparison.has_supplement && !comparison.has_one_range && (is_reworded || comparison.author == Some(false));
    signals.flag(Signal::OtherWork, is_next_abstract || comparison.verdict() == Verdict::Distinct);
}

/// A comparison without the differences that are only the parser's.
fn borne_out(
    mut comparison: Comparison,
    query: &Query,
    printed: &Record<'_>,
    record: &Record<'_>,
    signals: &Signals,
) -> Comparison {
    let has_doi = signals[Signal::Doi] > 0.0;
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
        (&mut comparison.kind, signals[Signal::Venue] > 0.65),
    ] {
        *field = field.filter(|&same| same || !is_found);
    }
    // A style without titles leaves the venue to be taken for one.
    let is_only_venue =
        printed.container.is_empty() && signals[Signal::Venue] > 0.65 && signals[Signal::OtherTitle] < 0.35;
    let is_explained = signals[Signal::Title] == 0.0
        && (signals[Signal::OtherTitle] == 0.0 && signals[Signal::Venue] > 0.0 || is_only_venue);
    // The reference names both the part and its book.
    comparison.is_part_and_whole &= record.container.is_empty() || !stands(Signal::Title) || !stands(Signal::Venue);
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
    if has_all_words
        && stands(Signal::TitleInOrder)
        && signals[Signal::TitleFurtherNumber] == 0.0
        && comparison.title <= Wording::Numbered
    {
        comparison.title = comparison.title.min(Wording::Longer);
    }
    comparison
}
