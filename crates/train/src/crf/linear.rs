//! Learning the linear model, by AdaGrad.

use fastrand::Rng;
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::objective::{Objective, TRANSITIONS, flatten_mut};
use super::rounds::Student;
use super::vectors::{is_settled, sum_rows};
use shoshi::Label;
use shoshi::features::Rows;
use shoshi::lattice::kernel::{load, store};
use shoshi::lattice::span_marginals::Allowed;
use shoshi::lattice::spans::{LANES, OUTSIDE, Position, SCALE};
use shoshi::parser::crf::linear::WIDE;
use shoshi::simd::level;

const BASIC: usize = Label::BASIC_COUNT;
const RATE: f32 = 0.15;
/// Added to each sum of squared gradients, so that a rare feature's first small gradient is not a full step.
const PRIOR: f32 = 0.3;
/// The largest weight that eight bits hold.
const LARGEST: f32 = 127.0 / SCALE;
const LESSONS_PER_TRANSITION_UPDATE: usize = 16;

/// The linear model as real numbers: the transitions, then the narrow rows, then the wide rows.
pub struct Linear {
    parameters: Vec<f32>,
    squares: Vec<f32>,
    narrow_rows: usize,
    objective: Objective,
    scores: Vec<Position>,
    lessons: usize,
}

impl Linear {
    pub fn new(parameters: Vec<f32>, narrow_rows: usize) -> Self {
        let squares = vec![PRIOR; parameters.len()];
        Self { parameters, squares, narrow_rows, objective: Objective::new(), scores: Vec::new(), lessons: 0 }
    }

    #[inline(always)]
    fn learn_with<S: Simd>(&mut self, simd: S, features: &[Rows], allowed: &[Allowed], rate: f32) {
        let (narrow, wide) = self.parameters[TRANSITIONS..].split_at_mut(self.narrow_rows * LANES);
        let (narrow_squares, wide_squares) = self.squares[TRANSITIONS..].split_at_mut(self.narrow_rows * LANES);
        self.scores.clear();
        self.scores.resize(features.len(), Position::default());
        for (at, rows) in features.iter().enumerate() {
            self.scores[at].inside = sum_rows(simd, narrow, rows);
            let edges: [f32; WIDE] = sum_rows(simd, wide, rows);
            for run in 0..4 {
                if let Some(scores) = edge(&mut self.scores, at, run) {
                    for lane in 0..OUTSIDE {
                        scores[lane] += edges[run * BASIC + Label::ALL[lane].basic() as usize];
                    }
                }
            }
        }
        if !self.objective.differentiate(simd, &mut self.scores, allowed)
            || is_settled(simd, flatten_mut(&mut self.scores))
        {
            return;
        }
        for (at, rows) in features.iter().enumerate() {
            let mut edges = [0.0; WIDE];
            for run in 0..4 {
                if let Some(gradient) = edge(&mut self.scores, at, run) {
                    edges[run * BASIC..][..BASIC].copy_from_slice(&gradient[..BASIC]);
                    for lane in BASIC..OUTSIDE {
                        edges[run * BASIC + Label::ALL[lane].basic() as usize] += gradient[lane];
                    }
                }
            }
            update_rows(simd, narrow, narrow_squares, rows, &self.scores[at].inside, rate);
            update_rows(simd, wide, wide_squares, rows, &edges, rate);
        }
    }
}

impl Student for Linear {
    const DROPOUT: f32 = 0.15;

    fn learn(&mut self, rows: &[Rows], allowed: &[Allowed], pace: f32, _: &mut Rng) {
        dispatch!(level(), simd => self.learn_with(simd, rows, allowed, RATE * pace));
        self.lessons += 1;
        if self.lessons.is_multiple_of(LESSONS_PER_TRANSITION_UPDATE) {
            let mut gradient = [0.0; TRANSITIONS];
            self.objective.take_transition_gradient(&mut gradient);
            dispatch!(level(), simd => update(simd, &mut self.parameters, &mut self.squares, &gradient, 2.0 * RATE * pace, 15.0));
            self.refresh();
        }
    }

    fn parameters(&mut self) -> &mut [f32] {
        &mut self.parameters
    }

    fn refresh(&mut self) {
        self.objective.use_transitions(&self.parameters);
    }
}

/// The lanes that the `run`th part of a wide row at token `at` adds to.
#[inline(always)]
fn edge(scores: &mut [Position], at: usize, run: usize) -> Option<&mut [f32]> {
    let position = scores.get_mut([at, at, at + 1, at.wrapping_sub(1)][run])?;
    Some(&mut (if run.is_multiple_of(2) { &mut position.open } else { &mut position.close })[..OUTSIDE])
}

#[inline(always)]
fn update_rows<S: Simd, const WIDTH: usize>(
    simd: S,
    table: &mut [f32],
    squares: &mut [f32],
    rows: &Rows,
    gradient: &[f32; WIDTH],
    rate: f32,
) {
    if !is_settled(simd, gradient) {
        for &row in rows {
            let start = usize::from(row) * WIDTH;
            if row != 0 && start < table.len() {
                update(simd, &mut table[start..], &mut squares[start..], gradient, rate, LARGEST);
            }
        }
    }
}

#[inline(always)]
fn update<S: Simd>(simd: S, weights: &mut [f32], squares: &mut [f32], gradient: &[f32], rate: f32, largest: f32) {
    for at in 0..gradient.len() / 16 {
        let gradient = load(simd, gradient, at);
        let square = gradient.mul_add(gradient, load(simd, squares, at));
        store(square, squares, at);
        store((load(simd, weights, at) - gradient * rate / square.sqrt()).max(-largest).min(largest), weights, at);
    }
}
