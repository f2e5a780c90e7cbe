//! What the linear model and the network learn: to raise the probability of the paths that a lesson allows.

use fearless_simd::Simd;

use super::vectors::add_scaled;
use shoshi::lattice::span_marginals::{Allowed, Marginals, Odds};
use shoshi::lattice::spans::{LANES, Matrix, Position, STATES};

/// The transitions at the start of a student's parameters.
pub const TRANSITIONS: usize = STATES * LANES;

/// The buffers for the gradient of one lesson at a time.
pub struct Objective {
    odds: Box<Odds>,
    marginals: Marginals,
    wanted: Vec<Position>,
    /// The flow through the transitions since the last update: on all paths, and on the allowed ones.
    flows: Box<[Matrix<f32>; 2]>,
}

impl Objective {
    pub fn new() -> Self {
        let odds = Box::new(Odds::new(|_, _| 0.0));
        Self { odds, marginals: Marginals::default(), wanted: Vec::new(), flows: Box::default() }
    }

    /// Takes up the transitions at the start of `parameters`.
    pub fn use_transitions(&mut self, parameters: &[f32]) {
        *self.odds = Odds::new(|source, target| parameters[source * LANES + target]);
    }

    /// Turns scores into the gradient of the loss. Returns false if the labels allow no path that is at all likely.
    #[inline(always)]
    pub fn differentiate<S: Simd>(&mut self, simd: S, scores: &mut [Position], allowed: &[Allowed]) -> bool {
        self.wanted.clear();
        self.wanted.extend_from_slice(scores);
        let earlier = *self.flows;
        let [all_paths, allowed_paths] = &mut *self.flows;
        if !self.marginals.compute(simd, &mut self.wanted, |at| allowed[at], &self.odds, Some(allowed_paths))
            || !self.marginals.compute(simd, scores, |_| Allowed::ANY, &self.odds, Some(all_paths))
        {
            *self.flows = earlier;
            return false;
        }
        add_scaled(simd, flatten_mut(scores), flatten_mut(&mut self.wanted), -1.0);
        true
    }

    /// The gradient of the transitions since this was last called.
    pub fn take_transition_gradient(&mut self, gradient: &mut [f32]) {
        let [all_paths, allowed_paths] = std::mem::take(&mut *self.flows);
        for source in 0..STATES {
            for target in 0..STATES {
                let flow = all_paths[source][target] - allowed_paths[source][target];
                gradient[source * LANES + target] = flow * self.odds.factor(source, target);
            }
        }
    }
}

/// The lanes of all positions, one after another.
#[inline(always)]
pub fn flatten_mut(positions: &mut [Position]) -> &mut [f32] {
    zerocopy::transmute_mut!(positions)
}
