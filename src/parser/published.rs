//! What the two published methods share: their switches, their view of a reference, and their use of the lattice.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{Level, dispatch};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::method::{Input, Method};
use super::{svm_hmm, two_stage};
use crate::dictionary::{Cue, Dictionary, Kinds, Matches, find_matches};
use crate::error::reserved;
use crate::lattice::chain::{Chain, Factors, Marginals, Transitions};
use crate::simd::level;
use crate::store::{Container, Tag, le};
use crate::text::{Marks, Separator, Shape, Token};
use crate::{Error, Result, Span};

/// The section with the [`Variant`].
pub const VARIANT: Tag = *b"PAPR";
/// Changes with any change to the cuts or the features of either method.
pub const REVISION: u32 = 1;

/// Which form of its method a model has.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Variant {
    /// The [`REVISION`] that it was trained with.
    pub revision: le::U32,
    /// Its [`Parts`].
    pub parts: le::U32,
}

/// A part of a published method that can be left out, to see what it is worth. The numbers are stored in model files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// What Shoshi adds to the paper.
    Additions = 0,
    /// The lists of names, places, publishers and journals.
    Dictionaries = 1,
    /// Okada's hidden Markov model.
    Hmm = 2,
    /// Okada's cuts at delimiters.
    Segments = 3,
    /// Okada's treatments of digits, hyphens and symbols.
    Treatments = 4,
    /// Okada's matching of words by edit distance.
    NearWords = 5,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 6] =
        [Self::Additions, Self::Dictionaries, Self::Hmm, Self::Segments, Self::Treatments, Self::NearWords];

    /// The part's name on the command line.
    pub fn name(self) -> &'static str {
        ["additions", "dictionaries", "hmm", "segments", "treatments", "near-words"][self as usize]
    }

    /// What a model does without the part.
    pub fn description(self) -> &'static str {
        match self {
            Self::Additions => "Keep to what the paper describes",
            Self::Dictionaries => "Look up no names, places, publishers or journals",
            Self::Hmm => "Run the SVM alone (svm-hmm)",
            Self::Segments => "Label single words (svm-hmm)",
            Self::Treatments => "Take digits, hyphens and symbols as printed (svm-hmm)",
            Self::NearWords => "Match no misread word by edit distance (svm-hmm)",
        }
    }
}

/// The parts that a model has, as bits.
#[derive(Clone, Copy)]
pub struct Parts(pub u32);

impl Parts {
    pub fn has(self, part: Part) -> bool {
        self.0 >> part as u32 & 1 == 1
    }
}

/// The bits of the dictionary's closed lists, which count as part of the methods: cue words and months.
pub const CLOSED_LISTS: u16 = 0xf000 | Kinds::MONTH.0 | Kinds::BEGINNING.0;

/// Fills `matches` with the entries that `sight` leaves visible. See [`find_matches`].
pub fn look_up(
    level: Level,
    dictionary: Dictionary<'_>,
    sight: impl Fn(u32) -> u16,
    tokens: &[Token],
    matches: &mut Vec<Matches>,
) {
    dispatch!(level, simd => find_matches(simd, dictionary, sight, tokens, matches));
}

/// A reference, as both methods see it. Our tokens are called words here, since the published methods' tokens are longer.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub parts: Parts,
    pub text: &'a str,
    pub lead: Separator,
    pub words: &'a [Token],
    pub matches: &'a [Matches],
}

impl Reading<'_> {
    /// A word as printed; nothing outside the reference.
    pub fn word(&self, at: usize) -> &str {
        self.words.get(at).and_then(|word| self.text.get(word.range())).unwrap_or_default()
    }

    pub fn shape(&self, at: usize) -> Shape {
        self.words.get(at).map_or(Shape::Edge, |word| word.shape)
    }

    pub fn cue(&self, at: usize) -> Cue {
        self.matches.get(at).map_or(Cue::None, |matches| matches.cue)
    }

    /// The separator before a word, or before the end.
    pub fn before(&self, at: usize) -> Separator {
        self.words.get(at.wrapping_sub(1)).map_or(self.lead, |word| word.after)
    }

    /// Whether a word is a number, in digits or in kanji.
    pub fn is_numeral(&self, at: usize) -> bool {
        self.shape(at).is_number() || self.shape(at) == Shape::KanjiNumeral
    }

    /// Whether a word is the `年`, `月` or `日` after a number.
    pub fn is_date_unit(&self, at: usize) -> bool {
        matches!(self.word(at), "年" | "月" | "日") && self.is_numeral(at.wrapping_sub(1))
    }

    /// The lists that hold these words as one entry.
    pub fn lists(&self, words: Range<usize>) -> u8 {
        let matches = &self.matches[words];
        let whole = || matches.iter().fold(u8::MAX, |lists, matches| lists & matches.whole);
        match matches {
            [] => 0,
            [only] => only.word.lists(),
            [first, .., last] => first.starting() & last.ending() | whole(),
        }
    }

    /// The cues among these words as bits, with bit 0 for a month.
    pub fn terms(&self, words: Range<usize>) -> u16 {
        let bits = |matches: &Matches| matches.cue.bit() | u16::from(matches.word.has(Kinds::MONTH));
        self.matches[words].iter().fold(0, |terms, matches| terms | bits(matches))
    }

    /// The punctuation between these words.
    pub fn marks(&self, words: Range<usize>) -> Marks {
        self.words[words].iter().rev().skip(1).fold(Marks::NONE, |marks, word| marks | word.after.marks)
    }
}

/// A chain with its best path and, if confidence is wanted, the room for its marginals.
pub struct Trellis {
    pub chain: Chain,
    pub path: Vec<u8>,
    marginals: Option<Marginals>,
}

impl Trellis {
    pub fn new(states: usize, positions: usize, with_confidence: bool) -> Result<Self> {
        let (mut chain, mut marginals) = (Chain::new(states), Marginals::default());
        chain.try_reserve(positions)?;
        marginals.try_reserve(states, if with_confidence { positions } else { 0 })?;
        Ok(Self { chain, path: reserved(positions)?, marginals: with_confidence.then_some(marginals) })
    }

    /// Finds the best path through the chain. It is empty if a damaged model allows none.
    pub fn solve(&mut self, transitions: &Transitions) {
        self.path.clear();
        self.path.extend(self.chain.best_path(transitions).unwrap_or_default());
    }

    /// The marginals and the best path, if there is room for marginals.
    pub fn weigh(&mut self, factors: &Factors, unit: f32) -> Option<(&Marginals, &[u8])> {
        let marginals = self.marginals.as_mut()?;
        self.chain.marginals(factors, unit, marginals);
        Some((marginals, &self.path))
    }
}

/// The items, in order, whose words overlap a span that counts words.
pub fn overlapping<T>(items: &[T], words: impl Fn(&T) -> Range<usize>, span: &Span) -> Range<usize> {
    let first = items.partition_point(|item| words(item).end <= span.start as usize);
    first..items.partition_point(|item| words(item).start < span.end as usize).max(first)
}

/// A probability from a model that may be damaged, held to 0..=1.
pub fn held(probability: f32) -> f32 {
    if probability.is_nan() { 0.0 } else { probability.clamp(0.0, 1.0) }
}

/// A published method's part of a model.
pub struct Weights {
    parts: Parts,
    method: Either<two_stage::Weights, svm_hmm::Weights>,
}

enum Either<A, B> {
    TwoStage(A),
    SvmHmm(B),
}

impl Weights {
    pub fn open(method: Method, file: &Container) -> Result<Self> {
        let variant: &Variant = file.single(VARIANT)?;
        if variant.revision.get() > REVISION {
            return Err(Error::Newer {
                kind: "model's feature set",
                found: variant.revision.get(),
                supported: REVISION,
            });
        }
        let method = match method {
            Method::TwoStageCrf => Either::TwoStage(two_stage::Weights::open(file)?),
            _ => Either::SvmHmm(svm_hmm::Weights::open(file)?),
        };
        Ok(Self { parts: Parts(variant.parts.get()), method })
    }

    pub fn method(&self) -> Method {
        match self.method {
            Either::TwoStage(_) => Method::TwoStageCrf,
            Either::SvmHmm(_) => Method::SvmHmm,
        }
    }
}

/// A published method's part of a parser.
pub struct Decoder {
    level: Level,
    matches: Vec<Matches>,
    method: Either<two_stage::Decoder, svm_hmm::Decoder>,
}

impl Decoder {
    pub fn new(weights: &Weights, words: usize, with_confidence: bool) -> Result<Self> {
        let method = match weights.method {
            Either::TwoStage(_) => Either::TwoStage(two_stage::Decoder::new(words, with_confidence)?),
            Either::SvmHmm(_) => Either::SvmHmm(svm_hmm::Decoder::new(words, with_confidence)?),
        };
        Ok(Self { level: level(), matches: reserved(words)?, method })
    }

    pub fn decode(&mut self, weights: &Weights, input: &Input<'_>, spans: &mut Vec<Span>) {
        let Weights { parts, method } = weights;
        let visible = if parts.has(Part::Dictionaries) { u16::MAX } else { CLOSED_LISTS };
        look_up(self.level, input.dictionary, |_| visible, input.tokens, &mut self.matches);
        let reading =
            Reading { parts: *parts, text: input.text, lead: input.lead, words: input.tokens, matches: &self.matches };
        spans.clear();
        match (&mut self.method, method) {
            (Either::TwoStage(decoder), Either::TwoStage(weights)) => {
                decoder.decode(weights, input.file, &reading, spans)
            }
            (Either::SvmHmm(decoder), Either::SvmHmm(weights)) => decoder.decode(weights, input.file, &reading, spans),
            _ => {}
        }
    }

    pub fn weigh(&mut self, weights: &Weights, spans: &mut [Span]) -> Option<f32> {
        match (&mut self.method, &weights.method) {
            (Either::TwoStage(decoder), Either::TwoStage(weights)) => decoder.weigh(weights, spans),
            (Either::SvmHmm(decoder), Either::SvmHmm(weights)) => decoder.weigh(weights, spans),
            _ => None,
        }
    }
}

/// The text of each run of words that `cut` finds in a reference, parted by `|`.
#[cfg(test)]
pub fn cut_up(text: &str, cut: impl Fn(&Reading<'_>, &mut Vec<Range<usize>>)) -> alloc::string::String {
    let (mut words, mut matches, mut runs) = (Vec::new(), Vec::new(), Vec::new());
    let lead = crate::text::tokenize(text, usize::MAX, &mut words);
    let dictionary = crate::dictionary::DictionaryFile::embedded().unwrap();
    look_up(level(), dictionary.dictionary(), |_| u16::MAX, &words, &mut matches);
    let parts = Parts(!(1 << Part::Additions as u32));
    cut(&Reading { parts, text, lead, words: &words, matches: &matches }, &mut runs);
    let texts = runs.iter().map(|run| &text[words[run.start].start as usize..words[run.end - 1].end as usize]);
    texts.collect::<Vec<_>>().join("|")
}
