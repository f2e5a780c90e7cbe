//! The second look: a small recurrent network that reads the whole reference in both directions.
//!
//! It sees the same features as the first look and scores the same lattice, but it knows at each token what came before
//! and what is still to come. It runs only where the first look is unsure.
//!
//! ```text
//! features ─sum of embeddings─▶ word ─┬─▶ GRU, left to right ─┐
//!                                     ├─▶ GRU, right to left ─┼─▶ mixing layer ─▶ inside, open, close
//!                                     └───────────────────────┘
//! ```

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::dense::{Block, OUTPUTS, VECTORS, ZERO, round_pair, store_inputs};
use super::linear::{RowSums, starts_group};
use crate::features::Rows;
use crate::lattice::spans::{LANES, Position, SCALE};
use crate::store::le;

/// The values in a feature's embedding.
pub const EMBEDDING: usize = 64;
/// The values in each direction's state.
pub const STATE: usize = 64;
/// What is known at a token: its word, then the state from each direction.
pub const CONTEXT: usize = EMBEDDING + 2 * STATE;
/// A recurrent layer has three gates: reset, update and candidate.
pub const GATE_BLOCKS: usize = 3 * STATE / OUTPUTS;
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
    /// How much of the final scores is the network's, from 0 to 1. The rest is the first look's.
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
    /// Blends the network's scores into `scores`.
    #[inline(always)]
    pub fn rescore<S: Simd>(
        &self,
        simd: S,
        embeddings: &[[i8; EMBEDDING]],
        features: &[Rows],
        contexts: &mut Vec<[u8; CONTEXT]>,
        scores: &mut [Position<i16>],
    ) {
        contexts.clear();
        contexts.resize(features.len(), [0; CONTEXT]);
        let mut words = RowSums::<S, EMBEDDING, { EMBEDDING / 32 }>::new(simd, embeddings);
        for at in 0..features.len() {
            let sums = words.sum(&features[at], starts_group(features, at));
            for part in 0..EMBEDDING / 32 {
                let (low, high) = to_real(sums[part], 1.0 / EMBEDDING_SCALE);
                store_inputs(squash(low), squash(high), &mut contexts[at], part);
            }
        }
        self.directions[0].read(simd, contexts.iter_mut(), EMBEDDING);
        self.directions[1].read(simd, contexts.iter_mut().rev(), EMBEDDING + STATE);

        let share = self.share.get();
        for at in 0..contexts.len() {
            let mixed = self.mixing.apply(simd, &contexts[at]);
            let mut inputs = [0; OUTPUTS];
            for part in 0..VECTORS / 2 {
                store_inputs(squash(mixed[2 * part]), squash(mixed[2 * part + 1]), &mut inputs, part);
            }
            let outputs = self.output.apply(simd, &inputs);
            let Position { inside, open, close } = &mut scores[at];
            blend(outputs[0], outputs[1], share, inside);
            blend(outputs[2], outputs[3], share, open);
            blend(outputs[4], outputs[5], share, close);
        }
    }
}

/// Gives the network's outputs their share of the scores.
#[inline(always)]
fn blend<S: Simd>(low: f32x16<S>, high: f32x16<S>, share: f32, scores: &mut [i16; LANES]) {
    let kept = to_real(i16x32::load_array(low.simd, *scores), 1.0 - share);
    round_pair(kept.0 + low * (share * SCALE), kept.1 + high * (share * SCALE), -8000.0, 8000.0).store_array(scores);
}

/// A vector of integers as two of real numbers, times `factor`.
#[inline(always)]
pub fn to_real<S: Simd>(integers: i16x32<S>, factor: f32) -> (f32x16<S>, f32x16<S>) {
    let (low, high) = integers.widen();
    (low.to_float::<f32x16<S>>() * factor, high.to_float::<f32x16<S>>() * factor)
}

impl Recurrent {
    /// Reads the words in the given order, and leaves its state in each context at `offset`.
    #[inline(always)]
    fn read<'a, S: Simd>(&self, simd: S, contexts: impl Iterator<Item = &'a mut [u8; CONTEXT]>, offset: usize) {
        const GATE: usize = STATE / 16;
        let zero = f32x16::splat(simd, 0.0);
        let (mut state, mut inputs) = ([zero; GATE], [ZERO as u8; STATE]);
        for context in contexts {
            let (mut word, mut past) = ([[zero; VECTORS]; GATE_BLOCKS], [[zero; VECTORS]; GATE_BLOCKS]);
            for block in 0..GATE_BLOCKS {
                word[block] = self.from_word[block].apply(simd, context);
                past[block] = self.from_state[block].apply(simd, &inputs);
            }
            let (word, past) = (word.as_flattened(), past.as_flattened());
            for at in 0..GATE {
                let (update, candidate) = (GATE + at, 2 * GATE + at);
                state[at] = step(
                    [word[at], word[update], word[candidate]],
                    [past[at], past[update], past[candidate]],
                    state[at],
                )[3];
            }
            for part in 0..GATE / 2 {
                store_inputs(state[2 * part], state[2 * part + 1], &mut inputs, part);
            }
            context[offset..offset + STATE].copy_from_slice(&inputs);
        }
    }
}
