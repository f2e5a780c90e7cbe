//! A linear tagger over the chain lattice: integer features in, a score for each state out.
//!
//! A tagger is three sections of a container, tagged with its three-letter [`Name`] and one more letter:
//!
//! ```text
//! T  the number of states (u32), the size of a score of 1 in natural logarithms (f32), then (states + 1)² transition
//!    scores (i16) by source and target, where the last source is the start and the last target the end
//! K  buckets of 8 fingerprints (u16; 0 is a free slot). A feature's hash picks the bucket and gives the fingerprint
//! W  for each slot, a weight (i8) for each state; then 64 bytes of padding, so that rows are read as whole vectors
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16, u16x8};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::Result;
use crate::lattice::chain::{Chain, Factors, MAX_STATES, Marginals, SCORE_LIMIT, Transitions};
use crate::simd::level;
use crate::store::{Container, Format, Section, Tag, le};

/// Tells apart the taggers in one file.
pub type Name = [u8; 3];

/// The slots in a bucket.
pub const SLOTS: usize = 8;
/// The features that are looked up before their rows are added.
const BATCH: usize = 64;

/// A feature: a kind, such as "the word before", with its value. Stored models depend on this definition.
#[inline]
pub const fn feature(kind: u32, value: u64) -> u64 {
    combine(kind as u64, value)
}

/// One value made of two, in order. Stored models depend on this definition.
#[inline]
pub const fn combine(first: u64, second: u64) -> u64 {
    (first.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29) ^ second)
        .wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

/// The value of a word. Stored models depend on this definition.
#[inline]
pub fn hash(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

/// A feature's bucket and fingerprint.
#[inline]
pub fn locate(feature: u64, buckets: usize) -> (usize, u16) {
    let mixed = (feature ^ (feature >> 31)).wrapping_mul(0x94D0_49BB_1331_11EB);
    ((((mixed >> 32) * buckets as u64) >> 32) as usize, ((mixed >> 16) as u16).max(1))
}

pub fn tag([a, b, c]: Name, part: u8) -> Tag {
    [a, b, c, part]
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Head {
    pub states: le::U32,
    pub unit: le::F32,
}

/// A checked tagger. It borrows nothing, so it can be kept beside its container.
#[derive(Clone)]
pub struct Tagger {
    transitions: Transitions,
    factors: Factors,
    unit: f32,
    keys: Section<[u8; 2 * SLOTS]>,
    weights: Section<i8>,
}

impl Tagger {
    /// Finds a tagger in a file of the given format, and checks its sections against each other and against `states`.
    pub fn open(file: &Container, format: Format, name: Name, states: usize) -> Result<Self> {
        let damaged = || format.damaged("a tagger's sections do not agree");
        let (head, rest) = Head::read_from_prefix(file.get(file.section(tag(name, b'T'))?)).map_err(|_| damaged())?;
        let table = <[le::I16]>::ref_from_bytes(rest).map_err(|_| damaged())?;
        let (keys, weights) = (file.section(tag(name, b'K'))?, file.section(tag(name, b'W'))?);
        let (unit, buckets) = (head.unit.get(), file.get(keys).len() as u64);
        if !(1..=MAX_STATES).contains(&states)
            || head.states.get() as usize != states
            || table.len() != (states + 1) * (states + 1)
            || !(1e-9..=1e3).contains(&unit)
            || !(1..=u32::MAX.into()).contains(&buckets)
            || file.get(weights).len() as u64 != buckets * (SLOTS * states) as u64 + MAX_STATES as u64
        {
            return Err(damaged());
        }
        let score =
            |from: Option<_>, to: Option<_>| table[from.unwrap_or(states) * (states + 1) + to.unwrap_or(states)];
        let transitions = Transitions::new(states, |from, to| score(from, to).get());
        Ok(Self { factors: transitions.factors(unit), transitions, unit, keys, weights })
    }

    /// The weights, in the container that the tagger was opened from. Take them once for each sequence.
    #[inline]
    pub fn weights<'a>(&self, file: &'a Container) -> Weights<'a> {
        Weights { keys: file.get(self.keys), rows: file.get(self.weights), states: self.transitions.states() }
    }

    /// The transition scores, for [`Chain::best_path`].
    pub fn transitions(&self) -> &Transitions {
        &self.transitions
    }

    /// The transition factors, for [`Marginals::stretch`].
    pub fn factors(&self) -> &Factors {
        &self.factors
    }

    /// The size of a score of 1, in natural logarithms.
    pub fn unit(&self) -> f32 {
        self.unit
    }

    /// Sums over the paths of a chain that this tagger scored. See [`Marginals::compute`].
    pub fn marginals(&self, chain: &Chain, marginals: &mut Marginals) -> Option<f64> {
        chain.marginals(&self.factors, self.unit, marginals)
    }
}

/// A tagger's weights, read in place.
#[derive(Clone, Copy)]
pub struct Weights<'a> {
    keys: &'a [[u8; 2 * SLOTS]],
    rows: &'a [i8],
    states: usize,
}

impl Weights<'_> {
    /// Adds the weights of one position's features to its scores, as [`Chain::push`] gives them.
    #[inline]
    pub fn add(&self, features: &[u64], scores: &mut [i16]) {
        dispatch!(level(), simd => match self.states {
            ..=8 => self.add_rows::<_, 8>(simd, features, scores),
            9..=16 => self.add_rows::<_, 16>(simd, features, scores),
            17..=32 => self.add_rows::<_, 32>(simd, features, scores),
            _ => self.add_rows::<_, MAX_STATES>(simd, features, scores),
        });
    }

    #[inline(always)]
    fn add_rows<S: Simd, const LANES: usize>(&self, simd: S, features: &[u64], scores: &mut [i16]) {
        let mut sums = [0i16; LANES];
        for features in features.chunks(BATCH) {
            // Whether a feature is known is unpredictable, so the known ones are gathered without a branch.
            let (mut starts, mut known) = ([0; BATCH], 0);
            for &feature in features {
                let (bucket, fingerprint) = locate(feature, self.keys.len());
                let slot = find(simd, &self.keys[bucket], fingerprint);
                starts[known % BATCH] = (bucket * SLOTS + slot) * self.states;
                known += usize::from(slot < SLOTS);
            }
            // A row is read with whatever follows it, up to `LANES` bytes.
            for &start in &starts[..known] {
                let Some(row) = self.rows.get(start..).and_then(<[i8]>::first_chunk::<LANES>) else { continue };
                for lane in 0..LANES {
                    sums[lane] = sums[lane].saturating_add(row[lane].into());
                }
            }
        }
        for (score, sum) in scores.iter_mut().zip(&sums[..self.states]) {
            *score = score.saturating_add(*sum).clamp(-SCORE_LIMIT, SCORE_LIMIT);
        }
    }
}

/// The first slot with this fingerprint, or [`SLOTS`].
#[inline(always)]
fn find<S: Simd>(simd: S, bucket: &[u8; 2 * SLOTS], fingerprint: u16) -> usize {
    let slots: u16x8<S> = u8x16::load_array_ref(simd, bucket).bitcast();
    (slots.simd_eq(fingerprint.to_le()).to_bitmask() | 1 << SLOTS).trailing_zeros() as usize
}
