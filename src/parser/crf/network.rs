//! A small recurrent network that reads a reference in both directions.
//!
//! It sees the same features as the linear model and scores the same lattice, but it knows at each token what came before
//! and what is still to come. It runs only where the linear model is unsure.
//!
//! ```text
//! features ─sum of embeddings─▶ word ─┬─▶ GRU, left to right ─┐
//!                                     ├─▶ GRU, right to left ─┼─▶ mixing layer ─▶ inside, open, close
//!                                     └───────────────────────┘
//! ```

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::dense::{Block, OUTPUTS, Products, VECTORS, ZERO, round_pair, store_inputs};
use super::linear::{RowSums, starts_group};
use crate::features::Rows;
use crate::lattice::spans::{LANES, SCALE, Scores};
use crate::store::le;

/// The values in a feature's embedding.
pub const EMBEDDING: usize = 64;
/// The values in each direction's state.
pub const STATE: usize = 64;
/// What is known at a token: its word, then the state from each direction.
pub const CONTEXT: usize = EMBEDDING + 2 * STATE;
/// The vectors that hold the state, or one gate.
pub const UNITS: usize = STATE / 16;
/// A recurrent layer has three gates: reset, update and candidate.
pub const GATE_BLOCKS: usize = 3 * STATE / OUTPUTS;
/// The network reads so many tokens on either side of those that it scores. Further ones change next to nothing.
const REACH: usize = 16;
/// A stored embedding is its value times this.
pub const EMBEDDING_SCALE: f32 = 128.0;

/// One direction's gated recurrent unit.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Recurrent {
    pub from_word: [Block<{ EMBEDDING / 4 }>; GATE_BLOCKS],
    pub from_state: [Block<{ STATE / 4 }>; GATE_BLOCKS],
}

/// The network's weights, apart from the embeddings.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Network {
    pub directions: [Recurrent; 2],
    pub mixing: Block<{ CONTEXT / 4 }>,
    pub output: Block<{ OUTPUTS / 4 }>,
    /// How much of the final scores is the network's, from 0 to 1. The rest is the linear model's.
    pub share: le::F32,
}

/// A cheap stand-in for tanh, which reaches ±1 at ±3.
#[inline(always)]
pub fn squash<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    let x = x.max(-3.0).min(3.0);
    let square = x * x;
    x * (square + 27.0) / (square * 9.0 + 27.0)
}

/// One step of 16 recurrent units: their reset, update and candidate gates, then their new state.
#[inline(always)]
pub fn step<S: Simd>(from_word: [f32x16<S>; 3], from_state: [f32x16<S>; 3], state: f32x16<S>) -> [f32x16<S>; 4] {
    let reset = squash(from_word[0] + from_state[0]) * 0.5 + 0.5;
    let update = squash(from_word[1] + from_state[1]) * 0.5 + 0.5;
    let candidate = squash(from_word[2] + reset * from_state[2]);
    [reset, update, candidate, candidate + update * (state - candidate)]
}

impl Network {
    /// Blends the network's scores into those of the `unsure` tokens.
    #[inline(always)]
    pub fn rescore<S: Simd>(
        &self,
        products @ Products { simd, .. }: Products<S>,
        embeddings: &[[i8; EMBEDDING]],
        features: &[Rows],
        contexts: &mut Vec<[u8; CONTEXT]>,
        scores: &mut [Scores],
        unsure: Range<usize>,
    ) {
        let read = unsure.start.saturating_sub(REACH)..features.len().min(unsure.end + REACH);
        let (features, scores) = (&features[read.clone()], &mut scores[read.start..unsure.end]);
        let unsure = unsure.start - read.start..scores.len();
        contexts.clear();
        contexts.resize(features.len(), [0; CONTEXT]);
        let Some(last) = features.len().checked_sub(1) else { return };
        let mut words = RowSums::<S, EMBEDDING, { EMBEDDING / 32 }>::new(simd, embeddings);
        for at in 0..features.len() {
            let sums = words.sum(&features[at], starts_group(features, at));
            for part in 0..EMBEDDING / 32 {
                let (low, high) = to_real(sums[part], 1.0 / EMBEDDING_SCALE);
                store_inputs(squash(low), squash(high), &mut contexts[at], part);
            }
        }
        for direction in 0..2 {
            let token = |step: usize| if direction == 0 { step.min(last) } else { last.saturating_sub(step) };
            let steps = if direction == 0 { unsure.end } else { features.len() - unsure.start };
            self.directions[direction].read(products, contexts, (steps, token), EMBEDDING + direction * STATE);
        }

        let share = self.share.get();
        for first in unsure.step_by(2) {
            let mixed = self.mixing.apply(products, [&contexts[first], &contexts[last.min(first + 1)]]);
            let mut inputs = [[0; OUTPUTS]; 2];
            for at in 0..2 {
                for part in 0..VECTORS / 2 {
                    store_inputs(squash(mixed[at][2 * part]), squash(mixed[at][2 * part + 1]), &mut inputs[at], part);
                }
            }
            let outputs = self.output.apply(products, [&inputs[0], &inputs[1]]);
            for at in 0..2 {
                if let Some(Scores { inside, open, close }) = scores.get_mut(first + at) {
                    blend(outputs[at][0], outputs[at][1], share, inside);
                    blend(outputs[at][2], outputs[at][3], share, open);
                    blend(outputs[at][4], outputs[at][5], share, close);
                }
            }
        }
    }
}

/// Gives the network's outputs their share of the scores.
#[inline(always)]
fn blend<S: Simd>(low: f32x16<S>, high: f32x16<S>, share: f32, scores: &mut [i16; LANES]) {
    let kept = to_real(i16x32::load_array(low.simd, *scores), 1.0 - share);
    let (low, high) = (kept.0 + low * (share * SCALE), kept.1 + high * (share * SCALE));
    round_pair(low.max(-8000.0).min(8000.0), high.max(-8000.0).min(8000.0)).store_array(scores);
}

/// A vector of integers as two of real numbers, times `factor`.
#[inline(always)]
pub fn to_real<S: Simd>(integers: i16x32<S>, factor: f32) -> (f32x16<S>, f32x16<S>) {
    let (low, high) = integers.widen();
    (low.to_float::<f32x16<S>>() * factor, high.to_float::<f32x16<S>>() * factor)
}

impl Recurrent {
    /// Reads each step's `token`, and leaves its state in that context at `offset`.
    #[inline(always)]
    fn read<S: Simd>(
        &self,
        products: Products<S>,
        contexts: &mut [[u8; CONTEXT]],
        (steps, token): (usize, impl Fn(usize) -> usize),
        offset: usize,
    ) {
        let zero = f32x16::splat(products.simd, 0.0);
        let (mut state, mut inputs) = ([zero; UNITS], [ZERO as u8; STATE]);
        let first = &contexts[token(0)];
        let mut word = [self.from_word[0].apply(products, [first])[0], self.from_word[1].apply(products, [first])[0]];
        for at in 0..steps {
            let past =
                [self.from_state[0].apply(products, [&inputs])[0], self.from_state[1].apply(products, [&inputs])[0]];
            let (now, next) = (word, &contexts[token(at + 1)]);
            // Each half of the state is one long chain of instructions, which the next word's products run beside.
            advance::<S, 0>(now.as_flattened(), past.as_flattened(), &mut state, &mut inputs);
            [word[0]] = self.from_word[0].apply(products, [next]);
            advance::<S, 1>(now.as_flattened(), past.as_flattened(), &mut state, &mut inputs);
            [word[1]] = self.from_word[1].apply(products, [next]);
            contexts[token(at)][offset..offset + STATE].copy_from_slice(&inputs);
        }
    }
}

/// Takes one half of the units a step on, and stores it among the next step's inputs.
#[inline(always)]
fn advance<S: Simd, const HALF: usize>(
    word: &[f32x16<S>],
    past: &[f32x16<S>],
    state: &mut [f32x16<S>; UNITS],
    inputs: &mut [u8],
) {
    for unit in 2 * HALF..2 * HALF + 2 {
        let (update, candidate) = (UNITS + unit, 2 * UNITS + unit);
        state[unit] =
            step([word[unit], word[update], word[candidate]], [past[unit], past[update], past[candidate]], state[unit])
                [3];
    }
    store_inputs(state[2 * HALF], state[2 * HALF + 1], inputs, HALF);
}
