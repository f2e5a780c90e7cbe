//! The training references, ready for either method.

use std::ops::Range;

use rayon::prelude::*;

use crate::Corpus;
use crate::conventions::Conventions;
use shoshi::Label;
use shoshi::dictionary::{Dictionary, Kinds, Matches};
use shoshi::lattice::span_marginals::Allowed;
use shoshi::lattice::spans::OUTSIDE;
use shoshi::parser::published::{CLOSED_LISTS, Part, Parts, Reading, look_up};
use shoshi::simd::level;
use shoshi::text::{Separator, Token, mix, tokenize};

/// In a set of the methods' classes, the bit for words outside all fields.
pub const GAP: u32 = 1 << Label::BASIC_COUNT;

/// A tenth of the entries is hidden from each reference, since the dictionary has more gaps for new ones.
const HIDDEN: u32 = u32::MAX / 10;

/// A reference, with the labels that each word may have.
pub struct Lesson<'a> {
    parts: Parts,
    text: &'a str,
    lead: Separator,
    words: Vec<Token>,
    matches: Vec<Matches>,
    pub allowed: Vec<Allowed>,
    pub weight: f32,
}

/// The lessons of all corpora, less those with no words.
pub fn prepare<'a>(corpora: &[Corpus<'a>], dictionary: Dictionary<'_>, parts: Parts, seed: u32) -> Vec<Lesson<'a>> {
    let conventions: Vec<_> = corpora.iter().map(|corpus| Conventions::of(corpus.examples)).collect();
    let known = conventions.iter().fold(0, |known, conventions| known | conventions.used);
    let mut lessons = Vec::new();
    for (corpus, conventions) in corpora.iter().zip(conventions) {
        lessons.par_extend(corpus.examples.par_iter().enumerate().map(|(number, example)| {
            let (mut words, mut matches) = (Vec::new(), Vec::new());
            let lead = tokenize(&example.text, usize::MAX, &mut words);
            look_up(level(), dictionary, |_| u16::MAX, &words, &mut matches);
            let mut allowed = conventions.allowed(example, &words, &matches, known);
            allowed.iter_mut().for_each(|word| *word = Allowed { stay: classes(word.stay), open: classes(word.open) });
            let sight = |key| match parts.has(Part::Dictionaries) {
                false => CLOSED_LISTS,
                true if mix(mix(seed, number as u32), key) < HIDDEN => {
                    CLOSED_LISTS | Kinds::COMMON.0 | Kinds::JOURNAL_WORD.0 | Kinds::BODY_WORD.0
                }
                true => u16::MAX,
            };
            look_up(level(), dictionary, sight, &words, &mut matches);
            let weight = corpus.weight_among(corpora.len());
            Lesson { parts, text: &example.text, lead, words, matches, allowed, weight }
        }));
    }
    lessons.retain(|lesson| !lesson.words.is_empty());
    lessons
}

/// The classes for a set of the span lattice's lanes. The methods know the basic labels only.
fn classes(lanes: u32) -> u32 {
    let labels = Label::ALL.into_iter().filter(|&label| lanes >> label as u32 & 1 == 1);
    labels.fold((lanes >> OUTSIDE & 1) * GAP, |classes, label| classes | 1 << label.basic() as u32)
}

impl Lesson<'_> {
    pub fn reading(&self) -> Reading<'_> {
        Reading { parts: self.parts, text: self.text, lead: self.lead, words: &self.words, matches: &self.matches }
    }

    /// The labels that a word may have, with [`GAP`]. Outside the reference there is only that.
    pub fn labels(&self, word: usize) -> u32 {
        self.allowed.get(word).map_or(GAP, |allowed| allowed.stay | allowed.open)
    }

    /// The labels that most of these words may have, with [`GAP`].
    pub fn common_labels(&self, words: Range<usize>) -> u32 {
        let votes: [usize; Label::BASIC_COUNT + 1] =
            std::array::from_fn(|label| words.clone().filter(|&word| self.labels(word) >> label & 1 == 1).count());
        let most = votes.into_iter().max().unwrap_or(0);
        let labels = (0..).zip(votes).fold(0, |labels, (label, votes)| labels | u32::from(votes == most) << label);
        // A cue word that shares a segment with a field does not outvote it.
        let is_mixed = most < words.len() && labels != GAP;
        if is_mixed { labels & !GAP } else { labels }
    }
}
