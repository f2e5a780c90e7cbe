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
use super::linear::sum_rows;
use crate::features::Rows;
use crate::lattice::spans::{Position, SCALE};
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
        for (context, rows) in contexts.iter_mut().zip(features) {
            let sums = sum_rows::<_, EMBEDDING, { EMBEDDING / 32 }>(simd, embeddings, rows);
            for (sum, inputs) in sums.into_iter().zip(context.chunks_exact_mut(32)) {
                let (low, high) = to_real(sum, 1.0 / EMBEDDING_SCALE);
                store_inputs(squash(low), squash(high), inputs);
            }
        }
        self.directions[0].read(simd, contexts.iter_mut(), EMBEDDING);
        self.directions[1].read(simd, contexts.iter_mut().rev(), EMBEDDING + STATE);

        let share = self.share.get();
        for (context, position) in contexts.iter().zip(scores) {
            let mixed = self.mixing.apply(simd, context);
            let mut inputs = [0; OUTPUTS];
            for (pair, inputs) in mixed.chunks_exact(2).zip(inputs.chunks_exact_mut(32)) {
                store_inputs(squash(pair[0]), squash(pair[1]), inputs);
            }
            let outputs = self.output.apply(simd, &inputs);
            for (pair, lanes) in
                outputs.chunks_exact(2).zip([&mut position.inside, &mut position.open, &mut position.close])
            {
                let (low, high) = to_real(i16x32::load_array(simd, *lanes), 1.0 - share);
                round_pair(low + pair[0] * (share * SCALE), high + pair[1] * (share * SCALE), -8000.0, 8000.0)
                    .store_array(lanes);
            }
        }
    }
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
            for (at, state) in state.iter_mut().enumerate() {
                let gates = |all: &[f32x16<S>]| [all[at], all[GATE + at], all[2 * GATE + at]];
                *state = step(gates(word), gates(past), *state)[3];
            }
            for (pair, inputs) in state.chunks_exact(2).zip(inputs.chunks_exact_mut(32)) {
                store_inputs(pair[0], pair[1], inputs);
            }
            context[offset..offset + STATE].copy_from_slice(&inputs);
        }
    }
}
