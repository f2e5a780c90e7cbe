//! What can speak for or against a candidate. Each signal runs from 0 to 1, and is 0 where either side is silent.

use std::ops::{Index, IndexMut};

use super::weights::WEIGHTS;

macro_rules! signals {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Signal {
            $($(#[$doc])* $name,)*
        }

        const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

signals! {
    /// Always 1.
    Prior,
    /// The record's title is in the reference.
    Title,
    /// …and is long enough to be one of a kind.
    LongTitle,
    /// …and has its words in the same order.
    TitleInOrder,
    /// …but lacks words before its end.
    TitleGaps,
    /// …but stops early, or lacks the subtitle.
    TitleCut,
    /// …but has further words within the same clause.
    TitleRunsOn,
    /// …but the printed title has words that the record lacks.
    TitleSurplus,
    /// …but has other words in place of those that it lacks.
    TitleReworded,
    /// …but lacks a number, as of a part.
    TitleNumber,
    /// …but the printed title has a number that the record lacks.
    TitleFurtherNumber,
    /// …but both: it is another part.
    TitleOtherNumber,
    /// …but as the name of the book or proceedings that holds the cited work.
    TitleAsVenue,
    /// The reference has a title, and it is not the record's.
    OtherTitle,
    /// The record's title is not in the reference, which has words that the record does not explain.
    Unexplained,
    /// The record's title is not in the reference, and no page makes up for that.
    Untitled,
    /// One is an erratum, a reply or a review, and the other is not.
    Notice,
    /// Another reference ends before the title: two were run together.
    Late,
    FirstAuthor,
    /// The share of the record's further authors that are named.
    CoAuthors,
    /// One of its authors or more is named.
    AnyAuthor,
    /// The reference names authors, and none is the record's.
    OtherAuthors,
    /// The reference lacks some of the record's authors, or has more, and does not say "et al.".
    OtherCoAuthors,
    Year,
    NextYear,
    OtherYear,
    /// The year differs, where the reference is exact enough to give a volume or page.
    YearAgainstNumbers,
    Volume,
    OtherVolume,
    Issue,
    OtherIssue,
    FirstPage,
    LastPage,
    OtherPages,
    /// The reference has a volume or pages, and the record has neither.
    UnlistedPlace,
    Venue,
    OtherVenue,
    /// The venue differs, and so does its kind: a journal, a meeting, a thesis.
    OtherKind,
    /// The venue differs, and so does the year or the page: the same text, published again.
    Republished,
    /// Volume or year, first page and venue all agree.
    Place,
    /// The record explains nearly every word.
    Explained,
    OtherEdition,
    /// A PMID, an arXiv identifier or an ISBN agrees.
    Identifier,
    /// The record has the reference's DOI.
    Doi,
    /// Compared as records, the titles have different words at one place.
    OtherWord,
    /// …and no page shows that one was only cited loosely.
    OtherWordUnplaced,
    /// One title has a word more in its middle, and no page shows that one was only cited loosely.
    OtherLength,
    /// One title has the number of a part and the other has none, and no page shows that they are one.
    OtherPart,
    /// The ranges of pages share neither end, outside proceedings, which are often printed twice.
    OtherRange,
    /// …and the titles are not quite the same.
    OtherRangeAndTitle,
    /// The year or the issue differs, in a periodical that has no volumes.
    OtherDate,
    /// Compared as records, they are two works.
    OtherWork,
}

/// The log-odds of an answer that a rule gives.
const RULED: f32 = 6.0;

pub const COUNT: usize = NAMES.len();

/// The value of each signal for one candidate.
#[derive(Clone, Debug)]
pub struct Signals([f32; COUNT]);

impl Signals {
    pub fn new() -> Self {
        let mut signals = Self([0.0; COUNT]);
        signals[Signal::Prior] = 1.0;
        signals
    }

    pub fn flag(&mut self, signal: Signal, present: bool) {
        self[signal] = present.into();
    }

    pub fn log_odds(&self) -> f32 {
        let sum: f32 = WEIGHTS.iter().map(|&(signal, weight)| self[signal] * weight).sum();
        // No amount of agreement makes one work of two, and a DOI needs none.
        match [Signal::OtherWork, Signal::Doi].map(|rule| self[rule] > 0.0) {
            [true, _] => sum.min(-RULED),
            [_, true] if self[Signal::Notice] == 0.0 => sum.max(RULED),
            _ => sum,
        }
    }

    pub fn named(&self) -> impl Iterator<Item = (&'static str, f32)> {
        NAMES.iter().copied().zip(self.0).filter(|&(_, value)| value != 0.0)
    }
}

impl Index<Signal> for Signals {
    type Output = f32;

    fn index(&self, signal: Signal) -> &f32 {
        &self.0[signal as usize]
    }
}

impl IndexMut<Signal> for Signals {
    fn index_mut(&mut self, signal: Signal) -> &mut f32 {
        &mut self.0[signal as usize]
    }
}
