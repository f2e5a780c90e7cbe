//! The sum over all paths of the dense lattice: the forward-backward algorithm, rescaled at each position.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::MAX_STATES;
use crate::error::reserved;
use crate::lattice::kernel::{exp, sum_product};
use crate::simd::level;

const LANES: usize = 16;
type Block = [f32; LANES];
type Row = [Block; MAX_STATES / LANES];

/// Transition scores as factors.
#[derive(Clone, Default)]
pub struct Factors {
    states: usize,
    /// For each block of targets, a row for each source.
    forward: Vec<Block>,
    /// For each block of sources, a row for each target.
    backward: Vec<Block>,
    start: Row,
    end: Row,
}

impl Factors {
    /// Tabulates `score(from, to)`, a natural logarithm that is minus infinity for what cannot happen.
    ///
    /// `None` is the start or the end of the sequence. The number of states is held to 1..=[`MAX_STATES`].
    pub fn new(states: usize, score: impl Fn(Option<usize>, Option<usize>) -> f32) -> Self {
        let states = states.clamp(1, MAX_STATES);
        let factor = |from, to| match score(from, to) {
            f32::NEG_INFINITY => 0.0,
            score => libm::expf(score.clamp(-30.0, 30.0)),
        };
        let table = alloc::vec![[0.0; LANES]; states * states.div_ceil(LANES)];
        let mut factors = Self { states, forward: table.clone(), backward: table, ..Self::default() };
        for from in 0..states {
            factors.start.as_flattened_mut()[from] = factor(None, Some(from));
            factors.end.as_flattened_mut()[from] = factor(Some(from), None);
            for to in 0..states {
                let value = factor(Some(from), Some(to));
                factors.forward[to / LANES * states + from][to % LANES] = value;
                factors.backward[from / LANES * states + to][from % LANES] = value;
            }
        }
        factors
    }

    fn between(&self, from: usize, to: usize) -> f32 {
        self.forward[to / LANES * self.states + from][to % LANES]
    }
}

/// The probabilities of states, pairs and stretches of one sequence.
#[derive(Clone)]
pub struct Marginals {
    level: Level,
    states: usize,
    blocks: usize,
    /// Each position's own factors, divided by the sum that rescaled `forward` there.
    own: Vec<Block>,
    forward: Vec<Block>,
    backward: Vec<Block>,
}

impl Default for Marginals {
    fn default() -> Self {
        Self { level: level(), states: 0, blocks: 1, own: Vec::new(), forward: Vec::new(), backward: Vec::new() }
    }
}

impl Marginals {
    /// Makes room for sequences of this length, or fails where memory is short.
    pub fn try_reserve(&mut self, states: usize, positions: usize) -> crate::Result<()> {
        let blocks = positions.saturating_mul(states.div_ceil(LANES));
        (self.own, self.forward, self.backward) = (reserved(blocks)?, reserved(blocks)?, reserved(blocks)?);
        Ok(())
    }

    /// Sums over the paths of a sequence. `fill(position, scores)` writes each state's score, a natural logarithm that
    /// is minus infinity to rule the state out.
    ///
    /// Gives the logarithm of the sum, or `None` if no path is possible; every probability is then 0.
    pub fn compute(
        &mut self,
        factors: &Factors,
        length: usize,
        mut fill: impl FnMut(usize, &mut [f32]),
    ) -> Option<f64> {
        (self.states, self.blocks) = (factors.states, factors.states.div_ceil(LANES).max(1));
        self.own.clear();
        self.own.resize(length * self.blocks, [f32::NEG_INFINITY; LANES]);
        self.forward.resize(self.own.len(), [0.0; LANES]);
        self.backward.resize(self.own.len(), [0.0; LANES]);
        for (position, row) in self.own.chunks_exact_mut(self.blocks).enumerate() {
            fill(position, &mut row.as_flattened_mut()[..self.states]);
        }
        let sum = if length == 0 { Some(0.0) } else { dispatch!(self.level, simd => self.sum(simd, factors)) };
        if sum.is_none() {
            self.own.clear();
        }
        sum
    }

    /// The probability of a state at a position.
    #[inline]
    pub fn state(&self, position: usize, state: usize) -> f32 {
        self.at(&self.forward, position, state) * self.at(&self.backward, position, state)
    }

    /// The probability that the path runs through `states` from position `start` on.
    pub fn stretch(&self, factors: &Factors, start: usize, states: &[u8]) -> f32 {
        let (Some(&first), Some(&last)) = (states.first(), states.last()) else { return 1.0 };
        if factors.states != self.states || states.iter().any(|&state| usize::from(state) >= self.states) {
            return 0.0;
        }
        let mut product = f64::from(self.at(&self.forward, start, first.into()));
        for (pair, position) in states.windows(2).zip(start + 1..) {
            let (from, to) = (pair[0].into(), pair[1].into());
            product *= f64::from(factors.between(from, to)) * f64::from(self.at(&self.own, position, to));
        }
        (product * f64::from(self.at(&self.backward, start + states.len() - 1, last.into()))).min(1.0) as f32
    }

    /// Adds `weight` times the expected count of each transition to `counts[from * states + to]`.
    pub fn count_transitions(&self, factors: &Factors, weight: f32, counts: &mut [f32]) {
        if factors.states == self.states && counts.len() >= self.states * self.states {
            dispatch!(self.level, simd => self.count(simd, factors, weight, counts));
        }
    }

    #[inline]
    fn at(&self, table: &[Block], position: usize, state: usize) -> f32 {
        let inside = state < self.states && position * self.blocks < self.own.len();
        if inside { table.as_flattened()[position * self.blocks * LANES + state] } else { 0.0 }
    }

    #[inline(always)]
    fn sum<S: Simd>(&mut self, simd: S, factors: &Factors) -> Option<f64> {
        let (states, blocks) = (self.states, self.blocks);
        let zero = f32x16::splat(simd, 0.0);
        // The sums are multiplied up, so that a logarithm is seldom taken.
        let (mut logarithm, mut product) = (0.0, 1.0f64);
        for at in (0..self.own.len()).step_by(blocks) {
            let own = &mut self.own[at..at + blocks];
            let mut top = f32::NEG_INFINITY;
            for block in own.iter() {
                top = top.max(f32x16::load_array_ref(simd, block).reduce_max());
            }
            let mut total = zero;
            for (block, own) in own.iter_mut().enumerate() {
                let scores = f32x16::load_array_ref(simd, own);
                let factor = scores.simd_eq(f32::NEG_INFINITY).select(zero, exp(scores - top));
                let reached = match at.checked_sub(blocks) {
                    None => f32x16::load_array_ref(simd, &factors.start[block]),
                    Some(before) => {
                        let rows = &factors.forward[block * states..][..states];
                        sum_product::<S, 1>(simd, self.forward[before..].as_flattened(), rows.as_chunks().0)[0]
                    }
                };
                factor.store_array(own);
                (reached * factor).store_array(&mut self.forward[at + block]);
                total += reached * factor;
            }
            let total = total.reduce_sum();
            if !total.is_normal() {
                return None;
            }
            for block in own.iter_mut().chain(&mut self.forward[at..at + blocks]) {
                (f32x16::load_array_ref(simd, block) * total.recip()).store_array(block);
            }
            (logarithm, product) = (logarithm + f64::from(top), product * f64::from(total));
            if !(1e-200..1e200).contains(&product) {
                (logarithm, product) = (logarithm + libm::log(product), 1.0);
            }
        }
        let last = self.own.len() - blocks;
        let ends = self.forward[last..].as_flattened().iter().zip(factors.end.as_flattened());
        let total: f32 = ends.map(|(reached, end)| reached * end).sum();
        if !total.is_normal() {
            return None;
        }
        for (out, end) in self.backward[last..].iter_mut().zip(&factors.end) {
            (f32x16::load_array_ref(simd, end) / total).store_array(out);
        }
        let mut ahead = Row::default();
        for at in (0..last).step_by(blocks).rev() {
            for (block, ahead) in ahead[..blocks].iter_mut().enumerate() {
                self.ahead(simd, at + blocks + block).store_array(ahead);
            }
            for block in 0..blocks {
                let rows = &factors.backward[block * states..][..states];
                let [sum] = sum_product(simd, ahead.as_flattened(), rows.as_chunks().0);
                // A state that no path reaches could otherwise grow without bound.
                let unreached = f32x16::load_array_ref(simd, &self.forward[at + block]).simd_lt(1e-30);
                unreached.select(zero, sum).store_array(&mut self.backward[at + block]);
            }
        }
        Some(logarithm + libm::log(product * f64::from(total)))
    }

    /// The weight of all paths from a block of states on, with the states' own factors.
    #[inline(always)]
    fn ahead<S: Simd>(&self, simd: S, block: usize) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.own[block]) * f32x16::load_array_ref(simd, &self.backward[block])
    }

    #[inline(always)]
    fn count<S: Simd>(&self, simd: S, factors: &Factors, weight: f32, counts: &mut [f32]) {
        let (states, blocks) = (self.states, self.blocks);
        for block in 0..blocks {
            let mut sums = [f32x16::splat(simd, 0.0); MAX_STATES];
            for at in (blocks..self.own.len()).step_by(blocks) {
                let ahead = self.ahead(simd, at + block);
                for (sum, &reached) in sums[..states].iter_mut().zip(self.forward[at - blocks..].as_flattened()) {
                    *sum = ahead.mul_add(reached, *sum);
                }
            }
            for (from, counts) in counts.chunks_exact_mut(states).take(states).enumerate() {
                let rows = sums[from].as_slice().iter().zip(&factors.forward[block * states + from]);
                for (count, (sum, &factor)) in counts[block * LANES..].iter_mut().zip(rows) {
                    *count += if factor > 0.0 { weight * sum * factor } else { 0.0 };
                }
            }
        }
    }
}
