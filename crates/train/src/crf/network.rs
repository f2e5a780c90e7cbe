//! Learning the network: back-propagation through time, with Adam for the layers and AdaGrad for the embeddings.

use fastrand::Rng;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::layer::{Layer, Strided};
use super::objective::{Objective, TRANSITIONS, flatten_mut};
use super::rounds::Student;
use super::vectors::{is_settled, sum_rows};
use shoshi::features::Rows;
use shoshi::lattice::kernel::{load, store};
use shoshi::lattice::span_marginals::Allowed;
use shoshi::lattice::spans::Position;
use shoshi::parser::crf::dense::OUTPUTS;
use shoshi::parser::crf::network::{CONTEXT, EMBEDDING, EMBEDDING_SCALE, STATE, UNITS, squash, step};
use shoshi::simd::level;

const GATES: usize = 3 * STATE;
const FIRST: Layer = Layer { start: TRANSITIONS, inputs: EMBEDDING, outputs: GATES };
/// For each direction, the layer from the word and the layer from the state.
pub const RECURRENT: [[Layer; 2]; 2] = {
    let second = FIRST.then(STATE, GATES);
    let third = second.then(EMBEDDING, GATES);
    [[FIRST, second], [third, third.then(STATE, GATES)]]
};
pub const MIXING: Layer = RECURRENT[1][1].then(CONTEXT, OUTPUTS);
pub const OUTPUT: Layer = MIXING.then(OUTPUTS, OUTPUTS);
const LAYERS: [Layer; 6] = [RECURRENT[0][0], RECURRENT[0][1], RECURRENT[1][0], RECURRENT[1][1], MIXING, OUTPUT];
/// The parameters are the transitions, the layers, and from here on the embeddings.
pub const EMBEDDINGS: usize = OUTPUT.end();

const RATE: f32 = 0.003;
const EMBEDDING_RATE: f32 = 0.04;
const WEIGHT_DECAY: f32 = 0.02;
const LESSONS_PER_UPDATE: usize = 16;

/// Parameters to start from: random layers, and embeddings that say nothing.
pub fn initial_parameters(embeddings: usize, random: &mut Rng) -> Vec<f32> {
    let mut parameters = vec![0.0; EMBEDDINGS + embeddings * EMBEDDING];
    for layer in LAYERS {
        let spread = (2.0 / layer.inputs as f32).sqrt();
        parameters[layer.start..layer.biases()].fill_with(|| spread * (2.0 * random.f32() - 1.0));
    }
    parameters
}

/// What one direction computed at each token, and the gradients of its gates.
#[derive(Default)]
struct Pass {
    from_word: Vec<f32>,
    from_state: Vec<f32>,
    gates: Vec<f32>,
    earlier_states: Vec<f32>,
}

/// The network as real numbers, with the buffers for learning.
pub struct Recurrent {
    parameters: Vec<f32>,
    transposed: Vec<f32>,
    gradient: Vec<f32>,
    /// Adam's running means of the gradient and of its square.
    moments: [Vec<f32>; 2],
    /// AdaGrad's sum for each embedding.
    squares: Vec<f32>,
    objective: Objective,
    passes: [Pass; 2],
    contexts: Vec<f32>,
    of_contexts: Vec<f32>,
    mixed: Vec<f32>,
    of_mixed: Vec<f32>,
    scores: Vec<Position>,
    lessons: usize,
}

fn zeroed(buffer: &mut Vec<f32>, length: usize) -> &mut [f32] {
    buffer.clear();
    buffer.resize(length, 0.0);
    buffer
}

/// The three gates of the `unit`th 16 units.
#[inline(always)]
fn load_gates<S: Simd>(simd: S, row: &[f32], unit: usize) -> [f32x16<S>; 3] {
    [load(simd, row, unit), load(simd, row, UNITS + unit), load(simd, row, 2 * UNITS + unit)]
}

#[inline(always)]
fn store_gates<S: Simd>(gates: [f32x16<S>; 3], row: &mut [f32], unit: usize) {
    for gate in 0..3 {
        store(gates[gate], row, gate * UNITS + unit);
    }
}

#[inline(always)]
fn squash_all<S: Simd>(simd: S, values: &mut [f32]) {
    for at in 0..values.len() / 16 {
        store(squash(load(simd, values, at)), values, at);
    }
}

/// Carries a gradient back through [`squash`], given what came out of it.
#[inline(always)]
fn unsquash<S: Simd>(simd: S, gradient: &mut [f32], squashed: &[f32]) {
    for at in 0..gradient.len() / 16 {
        let value = load(simd, squashed, at);
        store(load(simd, gradient, at) * (-value * value + 1.0), gradient, at);
    }
}

/// The `step`th of `count` tokens in a direction.
#[inline(always)]
fn token_at(direction: usize, step: usize, count: usize) -> usize {
    if direction == 0 { step } else { count - 1 - step }
}

impl Recurrent {
    pub fn new(parameters: Vec<f32>) -> Self {
        let zeros = || vec![0.0; EMBEDDINGS];
        Self {
            squares: vec![0.01; (parameters.len() - EMBEDDINGS) / EMBEDDING],
            parameters,
            transposed: zeros(),
            gradient: zeros(),
            moments: [zeros(), zeros()],
            objective: Objective::new(),
            passes: Default::default(),
            contexts: Vec::new(),
            of_contexts: Vec::new(),
            mixed: Vec::new(),
            of_mixed: Vec::new(),
            scores: Vec::new(),
            lessons: 0,
        }
    }

    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, features: &[Rows]) {
        let (count, parameters) = (features.len(), &self.parameters[..]);
        let contexts = zeroed(&mut self.contexts, count * CONTEXT);
        for (context, rows) in contexts.chunks_exact_mut(CONTEXT).zip(features) {
            context[..EMBEDDING].copy_from_slice(&sum_rows::<S, EMBEDDING>(simd, &parameters[EMBEDDINGS..], rows));
            squash_all(simd, &mut context[..EMBEDDING]);
        }
        for (direction, (pass, [word_layer, state_layer])) in self.passes.iter_mut().zip(RECURRENT).enumerate() {
            for buffer in [&mut pass.from_word, &mut pass.from_state, &mut pass.gates] {
                buffer.resize(count * GATES, 0.0);
            }
            pass.earlier_states.resize(count * STATE, 0.0);
            word_layer.forward(simd, parameters, Strided(contexts, CONTEXT), &mut pass.from_word);
            let mut state = [0.0; STATE];
            for at in (0..count).map(|step| token_at(direction, step, count)) {
                let row = at * GATES..(at + 1) * GATES;
                pass.earlier_states[at * STATE..][..STATE].copy_from_slice(&state);
                state_layer.forward(simd, parameters, Strided(&state, STATE), &mut pass.from_state[row.clone()]);
                for unit in 0..UNITS {
                    let [reset, update, candidate, next] = step(
                        load_gates(simd, &pass.from_word[row.clone()], unit),
                        load_gates(simd, &pass.from_state[row.clone()], unit),
                        load(simd, &state, unit),
                    );
                    store_gates([reset, update, candidate], &mut pass.gates[row.clone()], unit);
                    store(next, &mut state, unit);
                }
                contexts[at * CONTEXT + EMBEDDING + direction * STATE..][..STATE].copy_from_slice(&state);
            }
        }
        MIXING.forward(simd, parameters, Strided(contexts, CONTEXT), zeroed(&mut self.mixed, count * OUTPUTS));
        squash_all(simd, &mut self.mixed);
        self.scores.resize(count, Position::default());
        OUTPUT.forward(simd, parameters, Strided(&self.mixed, OUTPUTS), flatten_mut(&mut self.scores));
    }

    /// Carries the gradient, which has replaced the scores, back to the layers and to the words in `of_contexts`.
    #[inline(always)]
    fn backward<S: Simd>(&mut self, simd: S) {
        let count = self.scores.len();
        let (of_scores, transposed, gradient) =
            (flatten_mut(&mut self.scores), &self.transposed[..], &mut self.gradient[..]);
        let (of_mixed, of_contexts) =
            (zeroed(&mut self.of_mixed, count * OUTPUTS), zeroed(&mut self.of_contexts, count * CONTEXT));
        OUTPUT.accumulate(simd, Strided(&self.mixed, OUTPUTS), of_scores, gradient);
        OUTPUT.backward(simd, transposed, of_scores, of_mixed, OUTPUTS);
        unsquash(simd, of_mixed, &self.mixed);
        MIXING.accumulate(simd, Strided(&self.contexts, CONTEXT), of_mixed, gradient);
        MIXING.backward(simd, transposed, of_mixed, of_contexts, CONTEXT);

        // Each gate's inputs are overwritten by their gradients.
        for (direction, (pass, [word_layer, state_layer])) in self.passes.iter_mut().zip(RECURRENT).enumerate() {
            let mut of_state = [0.0; STATE];
            for at in (0..count).rev().map(|step| token_at(direction, step, count)) {
                let row = at * GATES..(at + 1) * GATES;
                for unit in 0..UNITS {
                    let of_next = load(simd, &of_state, unit)
                        + load(simd, &of_contexts[at * CONTEXT + EMBEDDING + direction * STATE..], unit);
                    let [reset, update, candidate] = load_gates(simd, &pass.gates[row.clone()], unit);
                    let recalled = load_gates(simd, &pass.from_state[row.clone()], unit)[2];
                    let of_candidate = of_next * (-update + 1.0) * (-candidate * candidate + 1.0);
                    let of_update = of_next
                        * (load(simd, &pass.earlier_states, at * UNITS + unit) - candidate)
                        * update
                        * (-update + 1.0)
                        * 2.0;
                    let of_reset = of_candidate * recalled * reset * (-reset + 1.0) * 2.0;
                    store_gates([of_reset, of_update, of_candidate], &mut pass.from_word[row.clone()], unit);
                    store_gates([of_reset, of_update, of_candidate * reset], &mut pass.from_state[row.clone()], unit);
                    store(of_next * update, &mut of_state, unit);
                }
                state_layer.backward(simd, transposed, &pass.from_state[row], &mut of_state, STATE);
            }
            state_layer.accumulate(simd, Strided(&pass.earlier_states, STATE), &pass.from_state, gradient);
            word_layer.accumulate(simd, Strided(&self.contexts, CONTEXT), &pass.from_word, gradient);
            word_layer.backward(simd, transposed, &pass.from_word, of_contexts, CONTEXT);
        }
    }

    #[inline(always)]
    fn update_embeddings<S: Simd>(&mut self, simd: S, features: &[Rows], rate: f32) {
        const LARGEST: f32 = 127.0 / EMBEDDING_SCALE;
        let embeddings = self.parameters[EMBEDDINGS..].as_chunks_mut::<EMBEDDING>().0;
        for (at, rows) in features.iter().enumerate() {
            let gradient = &mut self.of_contexts[at * CONTEXT..][..EMBEDDING];
            unsquash(simd, gradient, &self.contexts[at * CONTEXT..]);
            if is_settled(simd, gradient) {
                continue;
            }
            let square = gradient.iter().map(|value| value * value).sum::<f32>() / EMBEDDING as f32;
            for &row in rows {
                let Some(embedding) = embeddings.get_mut(usize::from(row)).filter(|_| row != 0) else { continue };
                let squares = &mut self.squares[usize::from(row)];
                *squares += square;
                for part in 0..EMBEDDING / 16 {
                    let moved = load(simd, gradient, part).mul_add(-rate / squares.sqrt(), load(simd, embedding, part));
                    store(moved.max(-LARGEST).min(LARGEST), embedding, part);
                }
            }
        }
    }

    #[inline(always)]
    fn update_layers<S: Simd>(&mut self, simd: S, rate: f32) {
        let updates = (self.lessons / LESSONS_PER_UPDATE) as f32;
        let rate = rate * (updates / 50.0).min(1.0);
        self.objective.take_transition_gradient(&mut self.gradient);
        let [means, squares] = &mut self.moments;
        for at in 0..EMBEDDINGS / 16 {
            let (value, gradient) = (load(simd, &self.parameters, at), load(simd, &self.gradient, at));
            // The small terms keep the moments of unused lanes from becoming subnormal.
            let mean = load(simd, means, at) * 0.9 + gradient * 0.1 + 1e-20;
            let square = load(simd, squares, at) * 0.99 + gradient * gradient * 0.01 + 1e-12;
            store(mean, means, at);
            store(square, squares, at);
            store(value - (mean / square.sqrt() + value * WEIGHT_DECAY) * rate, &mut self.parameters, at);
        }
        self.gradient.fill(0.0);
    }
}

impl Student for Recurrent {
    const DROPOUT: f32 = 0.25;

    fn learn(&mut self, rows: &[Rows], allowed: &[Allowed], pace: f32, _: &mut Rng) {
        dispatch!(level(), simd => self.forward(simd, rows));
        let teaches = dispatch!(level(), simd => {
            self.objective.differentiate(simd, &mut self.scores, allowed) && !is_settled(simd, flatten_mut(&mut self.scores))
        });
        if !teaches {
            return;
        }
        dispatch!(level(), simd => self.backward(simd));
        dispatch!(level(), simd => self.update_embeddings(simd, rows, EMBEDDING_RATE * pace));
        self.lessons += 1;
        if self.lessons.is_multiple_of(LESSONS_PER_UPDATE) {
            dispatch!(level(), simd => self.update_layers(simd, RATE * pace));
            self.refresh();
        }
    }

    fn parameters(&mut self) -> &mut [f32] {
        &mut self.parameters
    }

    fn refresh(&mut self) {
        self.objective.use_transitions(&self.parameters);
        LAYERS.iter().for_each(|layer| layer.transpose(&self.parameters, &mut self.transposed));
    }
}
