//! The dense lattice: one state at each position.
//!
//! [`Chain`] finds the best path through integer scores, so it is the same on every processor. [`Marginals`] sums over
//! all paths in floating point. Both keep their buffers, and allocate only for a sequence longer than any before.

mod marginals;

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};
pub use marginals::{Factors, Marginals};

pub use super::kernel::IMPOSSIBLE;
use super::kernel::max_plus;
use crate::error::reserved;
use crate::simd::level;

/// The most states that a lattice has.
pub const MAX_STATES: usize = 64;
/// Every score but [`IMPOSSIBLE`] is held to this size, so that sums fit 16 bits.
pub const SCORE_LIMIT: i16 = 4095;

const LANES: usize = 32;
/// A possible state is never left further than this behind the best, so that it stays possible.
const FLOOR: i16 = -16_384;
/// Parts the sums that include [`IMPOSSIBLE`] from those that do not.
const LEAST_POSSIBLE: i16 = FLOOR - 2 * SCORE_LIMIT;

type Block = [i16; LANES];

/// The scores of going from state to state.
#[derive(Clone)]
pub struct Transitions {
    states: usize,
    /// For each block of targets, a row for each source.
    forward: Vec<Block>,
    /// For each target, the blocks of its sources. The last target is the end of the sequence.
    backward: Vec<Block>,
    start: [Block; MAX_STATES / LANES],
}

impl Transitions {
    /// Tabulates `score(from, to)`, in which `None` is the start or the end of the sequence.
    ///
    /// The number of states is held to 1..=[`MAX_STATES`].
    pub fn new(states: usize, score: impl Fn(Option<usize>, Option<usize>) -> i16) -> Self {
        let states = states.clamp(1, MAX_STATES);
        let held = |from, to| match score(from, to) {
            IMPOSSIBLE => IMPOSSIBLE,
            score => score.clamp(-SCORE_LIMIT, SCORE_LIMIT),
        };
        let block = |index: usize, score: &dyn Fn(Option<usize>) -> i16| -> Block {
            core::array::from_fn(|lane| match index * LANES + lane {
                state if state < states => score(Some(state)),
                _ => IMPOSSIBLE,
            })
        };
        let (mut forward, mut backward) = (Vec::new(), Vec::new());
        for index in 0..states.div_ceil(LANES) {
            forward.extend((0..states).map(|from| block(index, &|to| held(Some(from), to))));
        }
        for to in (0..states).map(Some).chain([None]) {
            backward.extend((0..states.div_ceil(LANES)).map(|index| block(index, &|from| held(from, to))));
        }
        Self { states, forward, backward, start: core::array::from_fn(|index| block(index, &|to| held(None, to))) }
    }

    /// The number of states.
    pub fn states(&self) -> usize {
        self.states
    }

    /// The score that was tabulated.
    pub fn score(&self, from: Option<usize>, to: Option<usize>) -> i16 {
        let blocks = self.states.div_ceil(LANES);
        let score = match (from, to) {
            (Some(from), _) => self.backward.as_flattened().get(to.unwrap_or(self.states) * blocks * LANES + from),
            (None, Some(to)) => self.start.as_flattened().get(to),
            (None, None) => None,
        };
        score.copied().unwrap_or(IMPOSSIBLE)
    }

    /// The same transitions for [`Marginals`], where a score of 1 is `unit` in natural logarithms.
    pub fn factors(&self, unit: f32) -> Factors {
        Factors::new(self.states, |from, to| logarithm(self.score(from, to), unit))
    }
}

fn logarithm(score: i16, unit: f32) -> f32 {
    if score == IMPOSSIBLE { f32::NEG_INFINITY } else { f32::from(score) * unit }
}

/// The scores of each state at each position of one sequence, and the buffers that decode them.
#[derive(Clone)]
pub struct Chain {
    level: Level,
    states: usize,
    scores: Vec<Block>,
    best: Vec<Block>,
    path: Vec<u8>,
}

impl Chain {
    /// An empty sequence. The number of states is held to 1..=[`MAX_STATES`].
    pub fn new(states: usize) -> Self {
        let states = states.clamp(1, MAX_STATES);
        Self { level: level(), states, scores: Vec::new(), best: Vec::new(), path: Vec::new() }
    }

    /// Starts a new sequence with room for this length, or fails where memory is short.
    pub fn try_reserve(&mut self, positions: usize) -> crate::Result<()> {
        let blocks = positions.saturating_mul(self.blocks());
        (self.scores, self.best, self.path) = (reserved(blocks)?, reserved(blocks)?, reserved(positions)?);
        Ok(())
    }

    /// Starts a new sequence.
    pub fn clear(&mut self) {
        self.scores.clear();
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.scores.len() / self.blocks()
    }

    /// Whether there is no position.
    pub fn is_empty(&self) -> bool {
        self.scores.is_empty()
    }

    /// Adds a position, and gives its scores to fill in: one for each state, all 0. [`IMPOSSIBLE`] rules a state out.
    #[inline]
    pub fn push(&mut self) -> &mut [i16] {
        let start = self.scores.len();
        self.scores.resize(start + self.blocks(), [0; LANES]);
        &mut self.scores[start..].as_flattened_mut()[..self.states]
    }

    /// The scores at a position; none past the end.
    #[inline]
    pub fn scores(&self, position: usize) -> &[i16] {
        let start = position * self.blocks() * LANES;
        self.scores.as_flattened().get(start..start + self.states).unwrap_or_default()
    }

    /// The scores at a position, to change; none past the end.
    #[inline]
    pub fn scores_mut(&mut self, position: usize) -> &mut [i16] {
        let start = position * self.blocks() * LANES;
        self.scores.as_flattened_mut().get_mut(start..start + self.states).unwrap_or_default()
    }

    /// The state at each position of the best path, or `None` if no path is possible. Ties go to the lower state.
    pub fn best_path(&mut self, transitions: &Transitions) -> Option<&[u8]> {
        if transitions.states != self.states {
            return None;
        }
        self.best.resize(self.scores.len(), [0; LANES]);
        self.path.resize(self.len(), 0);
        match self.blocks() {
            1 => dispatch!(self.level, simd => self.viterbi::<_, 1>(simd, transitions)),
            _ => dispatch!(self.level, simd => self.viterbi::<_, 2>(simd, transitions)),
        }?;
        Some(&self.path)
    }

    /// Sums over all paths, where a score of 1 is `unit` in natural logarithms. See [`Marginals::compute`].
    pub fn marginals(&self, factors: &Factors, unit: f32, marginals: &mut Marginals) -> Option<f64> {
        marginals.compute(factors, self.len(), |position, row| {
            row.iter_mut().zip(self.scores(position)).for_each(|(out, &score)| *out = logarithm(score, unit));
        })
    }

    #[inline]
    fn blocks(&self) -> usize {
        self.states.div_ceil(LANES)
    }

    #[inline(always)]
    fn viterbi<S: Simd, const BLOCKS: usize>(&mut self, simd: S, transitions: &Transitions) -> Option<()> {
        let impossible = i16x32::splat(simd, IMPOSSIBLE);
        let best = self.best.as_chunks_mut::<BLOCKS>().0;
        for (position, scores) in self.scores.as_chunks::<BLOCKS>().0.iter().enumerate() {
            let mut sums = [impossible; BLOCKS];
            let mut top = IMPOSSIBLE;
            for (block, sum) in sums.iter_mut().enumerate() {
                let reached = match position.checked_sub(1) {
                    None => i16x32::load_array_ref(simd, &transitions.start[block]),
                    Some(before) => {
                        let rows = &transitions.forward[block * self.states..][..self.states];
                        max_plus(simd, best[before].as_flattened(), rows)
                    }
                };
                let own = i16x32::load_array_ref(simd, &scores[block]);
                let held = reached.saturating_add(own.max(-SCORE_LIMIT).min(SCORE_LIMIT));
                *sum = own.simd_eq(impossible).select(impossible, held);
                top = top.max(sum.reduce_max());
            }
            // Only differences matter, so the best state is brought back to 0 and any length fits.
            for (sum, out) in sums.into_iter().zip(&mut best[position]) {
                sum.simd_lt(LEAST_POSSIBLE).select(impossible, sum.saturating_sub(top).max(FLOOR)).store_array(out);
            }
        }
        // No pointers back were stored: finding one again for each position costs less than storing them all.
        let sources = transitions.backward.as_chunks::<BLOCKS>().0;
        let mut next = self.states;
        for (state, best) in self.path.iter_mut().zip(best.iter()).rev() {
            let (mut top, into) = (LEAST_POSSIBLE - 1, &sources[next]);
            for block in 0..BLOCKS {
                let sums =
                    i16x32::load_array_ref(simd, &best[block]).saturating_add(i16x32::load_array(simd, into[block]));
                let most = sums.reduce_max();
                if most > top {
                    (top, next) = (most, block * LANES + sums.simd_eq(most).to_bitmask().trailing_zeros() as usize);
                }
            }
            if top < LEAST_POSSIBLE {
                return None;
            }
            *state = next as u8;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests;
