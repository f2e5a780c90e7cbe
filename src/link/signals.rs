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
    /// …but a number in it differs: another part, or another year's report.
    TitleNumber,
    /// The reference has a title, and it is not the record's.
    OtherTitle,
    /// One is an erratum, a reply or a review, and the other is not.
    Notice,
    FirstAuthor,
    /// The share of the record's further authors that are named.
    CoAuthors,
    /// The reference names authors, and none is the record's.
    OtherAuthors,
    /// The reference names authors, and not the record's first.
    OtherFirstAuthor,
    /// The reference lacks some of the record's authors, or has more, and does not say "et al.".
    OtherCoAuthors,
    Year,
    NextYear,
    OtherYear,
    Volume,
    OtherVolume,
    Issue,
    OtherIssue,
    FirstPage,
    LastPage,
    OtherPages,
    Venue,
    OtherVenue,
    /// The venue differs, and so does its kind: a journal, a meeting, a thesis.
    OtherKind,
    /// The venue differs, and so does the year or the page: the same text, published again.
    Republished,
    /// Volume or year, first page and venue all agree.
    Place,
    /// Title and authors agree, and nothing that was printed contradicts the record.
    Uncontradicted,
    OtherEdition,
    /// A PMID, an arXiv identifier or an ISBN agrees.
    Identifier,
    OtherIdentifier,
}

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
        WEIGHTS.iter().map(|&(signal, weight)| self[signal] * weight).sum()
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
