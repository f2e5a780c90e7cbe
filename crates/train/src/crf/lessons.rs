//! The training references, ready to learn from.

use fastrand::Rng;
use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use super::super::Corpus;
use super::super::conventions::Conventions;
use shoshi::DEFAULT_LIMIT;
use shoshi::dictionary::{Dictionary, Kinds, find_matches};
use shoshi::features::{Features, Vocabulary, refine};
use shoshi::lattice::span_marginals::Allowed;
use shoshi::simd::level;
use shoshi::text::{Separator, Token, mix, tokenize};

/// The share of dictionary entries hidden from each view of a reference.
///
/// The lists and the corpora have common sources, so without this the dictionary would look nearly complete.
const HIDDEN_ENTRIES: f32 = 0.3;

/// A reference, with the paths that its labels allow.
pub struct Lesson {
    lead: Separator,
    pub tokens: Vec<Token>,
    pub allowed: Vec<Allowed>,
    pub weight: f32,
}

/// The lessons of all corpora. `known` are labels that are known apart from those that the corpora use.
pub fn prepare(corpora: &[Corpus<'_>], dictionary: Dictionary<'_>, known: u32) -> Vec<Lesson> {
    let conventions: Vec<_> = corpora.par_iter().map(|corpus| Conventions::of(corpus.examples)).collect();
    let known = conventions.iter().fold(known, |known, conventions| known | conventions.used);
    let mut lessons = Vec::new();
    for (corpus, conventions) in corpora.iter().zip(conventions) {
        let weight = corpus.weight_among(corpora.len());
        lessons.par_extend(corpus.examples.par_iter().map(|example| {
            let (mut tokens, mut matches) = (Vec::new(), Vec::new());
            let lead = tokenize(&example.text, DEFAULT_LIMIT, &mut tokens);
            refine(&example.text, &mut tokens);
            tokens.shrink_to_fit();
            dispatch!(level(), simd => find_matches(simd, dictionary, |_| u16::MAX, &tokens, &mut matches));
            let allowed = conventions.allowed(example, &tokens, &matches, known);
            Lesson { lead, tokens, allowed, weight }
        }));
    }
    lessons.retain(|lesson| !lesson.tokens.is_empty());
    lessons
}

/// The lessons of `passes` passes, each pass in random order and with each lesson as often as its weight says.
pub fn schedule<'a>(lessons: &'a [Lesson], passes: u32, random: &mut Rng) -> Vec<&'a Lesson> {
    let mut order = Vec::new();
    for _ in 0..passes {
        let start = order.len();
        for lesson in lessons {
            order.extend(std::iter::repeat_n(lesson, (lesson.weight + random.f32()) as usize));
        }
        random.shuffle(&mut order[start..]);
    }
    order
}

impl Lesson {
    /// Finds the lesson's features, with a part of the dictionary hidden that depends on `seed`.
    #[inline(always)]
    pub fn view<S: Simd>(
        &self,
        simd: S,
        dictionary: Dictionary<'_>,
        seed: u32,
        vocabulary: &mut impl Vocabulary,
        features: &mut Features,
    ) {
        // Months and cue words are closed lists, which really are complete.
        const ALWAYS: u16 =
            0xf000 | Kinds::MONTH.0 | Kinds::COMMON.0 | Kinds::JOURNAL_WORD.0 | Kinds::BODY_WORD.0 | Kinds::BEGINNING.0;
        let hidden = (2.0 * HIDDEN_ENTRIES * (seed & 255) as f32 / 256.0 * u32::MAX as f32) as u32;
        let sight = |key| if mix(seed, key) < hidden { ALWAYS } else { u16::MAX };
        features.extract(simd, (self.lead, &self.tokens), dictionary, sight, vocabulary);
    }
}
