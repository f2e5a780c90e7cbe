//! The probabilities of the span lattice, by the forward-backward algorithm.

use alloc::vec::Vec;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::kernel::{IMPOSSIBLE, exp, load, store, sum_product};
use super::spans::{LANES, Matrix, OUTSIDE, Position, SCALE, STATES};
use crate::Result;
use crate::error::reserved;

/// Smaller shares count as zero, since subnormal numbers are very slow on some processors.
const NEGLIGIBLE: f32 = 1e-18;

/// [`IMPOSSIBLE`] as a natural logarithm.
const RULED_OUT: f32 = IMPOSSIBLE as f32 / SCALE;

/// What a position may be, as sets of lanes. Training learns from all the paths that a corpus allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowed {
    /// The labels whose span may go on from the position before, and [`OUTSIDE`] if it may be a gap.
    pub stay: u32,
    /// The labels whose span may open here.
    pub open: u32,
}

impl Allowed {
    /// No constraint.
    pub const ANY: Self = Self { stay: (1 << STATES) - 1, open: (1 << OUTSIDE) - 1 };
}

/// Transitions as factors, in the two halves that the kernel takes.
#[repr(align(64))]
pub struct Odds {
    by_source: [[[f32; 16]; 2]; STATES],
    by_target: [[[f32; 16]; 2]; STATES],
}

impl Odds {
    /// The factors for these scores, which are natural logarithms.
    pub fn new(score: impl Fn(usize, usize) -> f32) -> Self {
        let mut odds = Self { by_source: [[[0.0; 16]; 2]; STATES], by_target: [[[0.0; 16]; 2]; STATES] };
        for source in 0..STATES {
            for target in 0..STATES {
                let score = score(source, target);
                let factor = if score <= RULED_OUT { 0.0 } else { libm::expf(score.clamp(-20.0, 20.0)) };
                odds.by_source[source][target / 16][target % 16] = factor;
                odds.by_target[target][source / 16][source % 16] = factor;
            }
        }
        odds
    }

    /// The factor for `target` following `source`.
    pub fn factor(&self, source: usize, target: usize) -> f32 {
        self.by_source[source][target / 16][target % 16]
    }
}

/// All the lanes of one vector of a position.
#[derive(Clone, Copy)]
struct Lanes<S: Simd>([f32x16<S>; 2]);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn load(simd: S, lanes: &[f32; LANES]) -> Self {
        Self([load(simd, lanes, 0), load(simd, lanes, 1)])
    }

    #[inline(always)]
    fn to_array(self) -> [f32; LANES] {
        let mut lanes = [0.0; LANES];
        store(self.0[0], &mut lanes, 0);
        store(self.0[1], &mut lanes, 1);
        lanes
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self([self.0[0] * other.0[0], self.0[1] * other.0[1]])
    }

    #[inline(always)]
    fn scaled(self, factor: f32) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor])
    }

    #[inline(always)]
    fn sum(self) -> f32 {
        (self.0[0] + self.0[1]).reduce_sum()
    }

    /// e to the power of each lane less `offset`, in the lanes of `set`, and zero in the others.
    #[inline(always)]
    fn exp(self, offset: f32, set: u32) -> Self {
        Self([exp(self.0[0] - offset), exp(self.0[1] - offset)]).only(set, 0.0)
    }

    #[inline(always)]
    fn only(self, set: u32, otherwise: f32) -> Self {
        let simd = self.0[0].simd;
        let otherwise = f32x16::splat(simd, otherwise);
        let low = fearless_simd::mask32x16::from_bitmask(simd, (set & 0xffff).into());
        let high = fearless_simd::mask32x16::from_bitmask(simd, (set >> 16).into());
        Self([low.select(self.0[0], otherwise), high.select(self.0[1], otherwise)])
    }

    /// These lanes, but zero where `share` is negligible.
    #[inline(always)]
    fn where_live(self, share: Self) -> Self {
        let zero = f32x16::splat(self.0[0].simd, 0.0);
        Self([
            share.0[0].simd_gt(NEGLIGIBLE).select(self.0[0], zero),
            share.0[1].simd_gt(NEGLIGIBLE).select(self.0[1], zero),
        ])
    }
}

/// What the forward pass leaves for the backward pass at one position.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Forward {
    /// The paths free to open a span, before this position.
    free: [f32; LANES],
    within: [f32; LANES],
    opened: [f32; LANES],
    gap_factor: f32,
}

/// The buffers of the forward-backward algorithm.
#[derive(Default)]
pub struct Marginals(Vec<Forward>);

impl Marginals {
    /// Buffers for up to `positions` positions.
    pub fn new(positions: usize) -> Result<Self> {
        reserved(positions).map(Self)
    }

    /// Turns scores, which are natural logarithms, into probabilities. Returns false if no path is allowed.
    ///
    /// If `flow` is given, it gains each transition's expected count divided by that transition's factor.
    #[inline(always)]
    pub fn compute<S: Simd>(
        &mut self,
        simd: S,
        positions: &mut [Position],
        allowed: impl Fn(usize) -> Allowed,
        odds: &Odds,
        mut flow: Option<&mut Matrix<f32>>,
    ) -> bool {
        const LABELS: u32 = Allowed::ANY.open;
        let zero = Lanes([f32x16::splat(simd, 0.0); 2]);
        let (mut within, mut free) = (zero, zero.only(!(1 << OUTSIDE), 1.0));
        self.0.clear();
        for (at, position) in positions.iter_mut().enumerate() {
            let allowed = allowed(at);
            let inside = Lanes::load(simd, &position.inside);
            let possible = inside.only(allowed.stay | allowed.open, f32::MIN);
            let peak = possible.0[0].max(possible.0[1]).reduce_max();
            let stay = inside.exp(peak, allowed.stay);
            let open = inside.plus(Lanes::load(simd, &position.open)).exp(peak, allowed.open);
            let close = Lanes::load(simd, &position.close).exp(0.0, LABELS);
            let (before, gap_factor) = (free.to_array(), stay.to_array()[OUTSIDE]);

            let opened = Lanes(sum_product(simd, &before[..STATES], &odds.by_source)).times(open);
            (within, free) = (within.times(stay).plus(opened), free.scaled(gap_factor));
            let scale = 1.0 / within.plus(free).sum();
            within = within.scaled(scale);
            within = within.where_live(within);
            free = within.times(close).plus(free.scaled(scale));
            free = free.where_live(free);

            *position = Position {
                inside: stay.scaled(scale).to_array(),
                open: open.scaled(scale).to_array(),
                close: close.to_array(),
            };
            let opened = opened.scaled(scale).to_array();
            self.0.push(Forward { free: before, within: within.to_array(), opened, gap_factor: gap_factor * scale });
        }

        let [low, high] = odds.by_target[OUTSIDE];
        let ending = Lanes([f32x16::load_array(simd, low), f32x16::load_array(simd, high)]);
        let scale = 1.0 / free.times(ending).sum();
        if !scale.is_finite() {
            return false;
        }
        if let Some(flow) = &mut flow {
            flow.iter_mut().zip(free.to_array()).for_each(|(row, share)| row[OUTSIDE] += share * scale);
        }
        // What follows a path that is free, or that stays within its span, after the position.
        let (mut after_free, mut after_staying) = (ending.scaled(scale).where_live(free), zero);
        for at in (0..positions.len()).rev() {
            let (position, forward) = (&mut positions[at], &self.0[at]);
            let (within, before) = (Lanes::load(simd, &forward.within), Lanes::load(simd, &forward.free));
            let after_closing = Lanes::load(simd, &position.close).times(after_free);
            let after_within = after_closing.plus(after_staying).where_live(within);
            let after_opening = Lanes::load(simd, &position.open).times(after_within);
            let after_gap = after_free.scaled(forward.gap_factor);
            after_staying = Lanes::load(simd, &position.inside).times(after_within);
            after_free = Lanes(sum_product(simd, &after_opening.to_array()[..OUTSIDE], &odds.by_target))
                .plus(after_gap)
                .where_live(before);
            if let Some(flow) = &mut flow {
                for source in 0..STATES {
                    flow[source] =
                        Lanes::load(simd, &flow[source]).plus(after_opening.scaled(forward.free[source])).to_array();
                }
            }
            *position = Position {
                inside: within.times(after_within).to_array(),
                open: Lanes::load(simd, &forward.opened).times(after_within).to_array(),
                close: within.times(after_closing).to_array(),
            };
            position.inside[OUTSIDE] = before.times(after_gap).sum();
        }
        after_free.sum().is_finite()
    }
}

/// The probability of exactly this span, from the probabilities at its positions.
pub fn span_probability(positions: &[Position], lane: usize) -> f32 {
    let Some((last, before)) = positions.split_last() else { return 0.0 };
    let closes = |position: &Position| position.close[lane] / position.inside[lane].max(NEGLIGIBLE);
    let runs_on: f32 = before.iter().map(|position| 1.0 - closes(position)).product();
    let probability = positions[0].open[lane] * runs_on * closes(last);
    // A damaged model can give NaN.
    if probability > 0.0 { probability.min(1.0) } else { 0.0 }
}
