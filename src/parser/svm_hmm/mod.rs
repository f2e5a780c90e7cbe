//! The method of Okada et al.: rules cut a reference into segments, a linear SVM for each class scores their words,
//! and a hidden Markov model that emits those scores picks the classes.

pub mod bag;
mod fields;
pub mod near;
pub mod segments;

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use self::near::Spelling;
use super::published::{Part, Reading, Trellis, held, overlapping};
use crate::error::reserved;
use crate::lattice::chain::{Factors, SCORE_LIMIT, Transitions};
use crate::simd::capped_level;
use crate::store::{Bucket, Container, Section, Table, Tag, le};
use crate::{Label, Result, Span};

/// The labels, and a last class for words outside all fields.
pub const CLASSES: usize = Label::BASIC_COUNT + 1;
/// A score for each class, padded to whole vectors.
pub type Scores = [f32; LANES];
pub const LANES: usize = 32;
/// The size of a score of 1 in the lattice, in natural logarithms.
pub const UNIT: f32 = 1.0 / 64.0;

/// The table from a term's key to its row, which counts from 1 and puts frequent terms first.
pub const TERMS: Tag = *b"TERM";
/// The table from a [`Spelling`]'s keys to its row.
pub const SPELLINGS: Tag = *b"NEAR";
/// The SVMs' weights: a row for each term, and a lane for each class.
pub const ROWS: Tag = *b"SVMW";
/// The [`Markov`] model.
pub const MARKOV: Tag = *b"HMMP";

/// The hidden Markov model as it is stored.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Markov {
    /// The size of an SVM's weight of 1.
    pub weight_unit: le::F32,
    /// What [`UNIT`] is multiplied by for confidence.
    pub temper: le::F32,
    /// By source and target, in [`UNIT`]s. The last source is the start, and the last target the end.
    pub transitions: [[le::I16; CLASSES + 1]; CLASSES + 1],
    /// The fields of [`Gaussians`].
    pub means: [[le::F32; LANES]; CLASSES],
    pub steepness: [[le::F32; LANES]; CLASSES],
    pub peaks: [le::F32; LANES],
}

/// A Gaussian over the SVMs' scores for each state. The tables have a row for each SVM and a lane for each state.
pub struct Gaussians {
    pub means: Vec<Scores>,
    /// How fast the logarithm of the density falls with the square of the distance from the mean.
    pub steepness: Vec<Scores>,
    /// The logarithm of the density at the mean.
    pub peaks: Scores,
}

impl Gaussians {
    /// The logarithm of each state's likelihood.
    ///
    /// The paper corrects for scores that pass the mean, without saying how. Here a score that is further on the
    /// state's side than the mean counts as the mean: higher from the state's own SVM, or lower from another's.
    #[inline(always)]
    fn emit(&self, scores: &Scores) -> Scores {
        let mut sums = self.peaks;
        for (class, ((means, steepness), score)) in self.means.iter().zip(&self.steepness).zip(scores).enumerate() {
            for state in 0..LANES {
                let against = if state == class { means[state] - score } else { score - means[state] };
                let distance = if against > 0.0 { against } else { 0.0 };
                sums[state] -= steepness[state] * distance * distance;
            }
        }
        sums
    }
}

pub struct Weights {
    terms: Section<Bucket>,
    spellings: Section<Bucket>,
    rows: Section<[i8; LANES]>,
    weight_unit: f32,
    gaussians: Gaussians,
    transitions: Transitions,
    /// The transitions and the unit for confidence.
    factors: Factors,
    unit: f32,
}

impl Weights {
    pub fn open(file: &Container) -> Result<Self> {
        let markov: &Markov = file.single(MARKOV)?;
        let transitions = Transitions::new(CLASSES, |from, to| {
            markov.transitions[from.unwrap_or(CLASSES)][to.unwrap_or(CLASSES)].get()
        });
        let real = |row: &[le::F32; LANES]| row.map(le::F32::get);
        let unit = UNIT * markov.temper.get();
        Ok(Self {
            terms: file.section(TERMS)?,
            spellings: file.section(SPELLINGS)?,
            rows: file.section(ROWS)?,
            weight_unit: markov.weight_unit.get(),
            gaussians: Gaussians {
                means: markov.means.iter().map(real).collect(),
                steepness: markov.steepness.iter().map(real).collect(),
                peaks: real(&markov.peaks),
            },
            factors: transitions.factors(unit),
            unit,
            transitions,
        })
    }
}

/// What each of a bag's terms is worth. All bags have length 1, so that long and short segments score alike.
pub fn term_value(terms: usize) -> f32 {
    libm::sqrtf(terms.max(1) as f32).recip()
}

/// How the SVMs' scores become the lattice's.
#[derive(Clone, Copy)]
pub enum Emissions<'a> {
    Gaussian(&'a Gaussians),
    /// For the SVMs alone.
    Direct,
}

impl Emissions<'_> {
    #[inline(always)]
    pub fn write(self, scores: &Scores, out: &mut [i16]) {
        /// Roughly the logarithm of the odds that a margin of 1 stands for.
        const MARGIN: f32 = 4.0;
        let logarithms = match self {
            Self::Gaussian(gaussians) => gaussians.emit(scores),
            Self::Direct => scores.map(|score| score * MARGIN),
        };
        let top = logarithms[..CLASSES].iter().fold(f32::MIN, |top, &other| top.max(other));
        for (out, logarithm) in out.iter_mut().zip(logarithms) {
            *out = (((logarithm - top) / UNIT) as i16).max(-SCORE_LIMIT);
        }
    }
}

pub struct Decoder {
    level: Level,
    segments: Vec<Range<usize>>,
    /// The rows of one segment's terms.
    bag: Vec<u16>,
    trellis: Trellis,
}

impl Decoder {
    pub fn new(words: usize, with_confidence: bool) -> Result<Self> {
        let trellis = Trellis::new(CLASSES, words, with_confidence)?;
        Ok(Self { level: capped_level(), segments: reserved(words)?, bag: reserved(bag::most_terms(words))?, trellis })
    }

    pub fn decode(&mut self, weights: &Weights, file: &Container, reading: &Reading<'_>, spans: &mut Vec<Span>) {
        segments::split(reading, &mut self.segments);
        dispatch!(self.level, simd => self.score(simd, weights, file, reading));
        self.trellis.solve(&weights.transitions);
        fields::collect(reading, &self.segments, &self.trellis.path, spans);
    }

    #[inline(always)]
    fn score<S: Simd>(&mut self, simd: S, weights: &Weights, file: &Container, reading: &Reading<'_>) {
        let (terms, spellings) = (Table(file.get(weights.terms)), Table(file.get(weights.spellings)));
        let nearest = |word: &str| {
            let spelling = Spelling::of(word).filter(|_| reading.parts.has(Part::NearWords))?;
            spelling.sought().map(|key| spellings.get(simd, key)).filter(|&row| row != 0).min()
        };
        let rows = file.get(weights.rows);
        let emissions =
            if reading.parts.has(Part::Hmm) { Emissions::Gaussian(&weights.gaussians) } else { Emissions::Direct };
        self.trellis.chain.clear();
        for segment in &self.segments {
            self.bag.clear();
            bag::fill(reading, segment.clone(), |key, word| match terms.get(simd, key) {
                0 => self.bag.extend(word.and_then(nearest)),
                row => self.bag.push(row),
            });
            self.bag.sort_unstable();
            self.bag.dedup();
            let mut sums = [0_i32; LANES];
            for row in self.bag.iter().filter_map(|&row| rows.get(usize::from(row))) {
                sums.iter_mut().zip(row).for_each(|(sum, &weight)| *sum += i32::from(weight));
            }
            let value = weights.weight_unit * term_value(self.bag.len());
            emissions.write(&sums.map(|sum| sum as f32 * value), self.trellis.chain.push());
        }
    }

    /// A span is right if its segments have its class, and those beside it do not unless the path says so.
    pub fn weigh(&mut self, weights: &Weights, spans: &mut [Span]) -> Option<f32> {
        let (marginals, path) = self.trellis.weigh(&weights.factors, weights.unit)?;
        for span in spans {
            let own = overlapping(&self.segments, Range::clone, span);
            let beside = [own.start.wrapping_sub(1), own.end].map(|at| match path.get(at) {
                Some(&state) if state != span.label as u8 => 1.0 - marginals.state(at, span.label as usize),
                _ => 1.0,
            });
            span.confidence =
                held(beside[0] * beside[1] * marginals.stretch(&weights.factors, own.start, path.get(own)?));
        }
        Some(held(marginals.stretch(&weights.factors, 0, path)))
    }
}
