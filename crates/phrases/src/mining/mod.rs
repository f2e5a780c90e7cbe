//! From a corpus to a book's entries.

mod describe;
mod evidence;
mod grammar;
mod idioms;
mod merge;
mod sakai;
mod sequences;
mod standard;
mod terms;
mod wording;

use rayon::prelude::*;

use self::describe::Describer;
use self::sequences::Sequence;
use self::wording::{Frame, without_frame};
use super::book::{Kind, Phrase};
use super::corpus::Corpus;
use shoshi::{Error, Result};

/// With fewer papers, a field's phrases cannot be told from a few authors' habits.
pub const FEWEST_PAPERS: usize = 10;

/// How phrases are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Variants are merged, and a phrase must be whole and hold together.
    #[default]
    Standard,
    /// As Sakai et al. (2010) describe: left and right scores, and removal rules.
    Paper,
}

/// A sequence that goes into the book.
struct Found {
    sequence: Sequence,
    kind: Kind,
    score: f64,
    frame: Frame,
    /// Whether the sequence stands for several spellings.
    merged: bool,
    /// Phrases that the book lists as variants of this one.
    relatives: Vec<(Sequence, Frame)>,
}

impl Found {
    fn new(sequence: Sequence, kind: Kind, score: f64) -> Self {
        Self { sequence, kind, score, frame: Frame::default(), merged: false, relatives: Vec::new() }
    }
}

impl Corpus {
    /// The phrases that at least `fewest_papers` use, best first. The default is 1% of the papers, and at least 3.
    pub fn mine(&self, method: Method, fewest_papers: Option<usize>) -> Result<Vec<Phrase>> {
        let fewest_papers = self.frequency_limit(fewest_papers)?;
        let found = match method {
            Method::Standard => standard::mine(self, fewest_papers),
            Method::Paper => sakai::mine(self, fewest_papers),
        };
        let describer = Describer::new(self);
        let mut phrases: Vec<_> = found.par_iter().map(|found| describer.describe(found)).collect();
        // The tagger's slips can give one phrase twice. The commoner reading is the right one.
        if method == Method::Standard {
            let mut seen = foldhash::HashSet::default();
            phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.count));
            phrases.retain(|phrase| seen.insert(without_frame(&phrase.phrase).to_lowercase()));
        }
        phrases.sort_by(|one, other| other.score.total_cmp(&one.score).then_with(|| one.phrase.cmp(&other.phrase)));
        Ok(phrases)
    }

    /// Every sequence that passes the frequency and length limits. Samples for measuring are drawn from these.
    pub fn candidates(&self) -> Result<Vec<String>> {
        Ok(sakai::candidates(self, self.frequency_limit(None)?))
    }

    fn frequency_limit(&self, asked: Option<usize>) -> Result<usize> {
        let papers = self.paper_count();
        let limit = asked.unwrap_or(papers.div_ceil(100).max(3)).max(2);
        let needed = FEWEST_PAPERS.max(limit);
        if papers < needed {
            let cause =
                format!("a phrase book needs at least {needed} English papers, and only {papers} could be read");
            return Err(Error::Invalid(cause));
        }
        Ok(limit)
    }
}

fn without_determiner(text: &str) -> &str {
    text.split_once(' ').filter(|(first, _)| matches!(*first, "the" | "a" | "an")).map_or(text, |(_, rest)| rest)
}
