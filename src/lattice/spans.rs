//! The lattice of labelled spans and gaps, and its best path.
//!
//! A position is inside a span, or in the gap after one. A gap remembers the label before it, so a transition is always
//! from one span's label to the next one's, whatever cue words lie between. Of the 61 × 61 moves between such states,
//! only those 31 × 30 need a matrix; the rest are lane by lane.
//!
//! Every vector has one lane for each label, then lane [`OUTSIDE`]. The lanes after that are ignored.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::kernel::{IMPOSSIBLE, max_plus};
use crate::Label;

/// The lane for no label: a gap in [`Position::inside`], and the start or the end in [`Transitions`].
pub const OUTSIDE: usize = Label::COUNT;
/// The lanes in use.
pub const STATES: usize = OUTSIDE + 1;
/// The lanes of a vector.
pub const LANES: usize = 32;
/// An integer score is a natural logarithm times this.
pub const SCALE: f32 = 32.0;

/// Defines what may happen at one position. Its vectors lie on cache lines, where they load and store faster.
/// Firmware has no heap to spare for that.
macro_rules! position {
    ($(#[$doc:meta])* $name:ident of $value:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, FromBytes, IntoBytes, Immutable, KnownLayout)]
        #[repr(C)]
        #[cfg_attr(not(target_os = "none"), repr(align(64)))]
        pub struct $name {
            /// The position is in a span with this label.
            pub inside: [$value; LANES],
            /// Such a span opens here.
            pub open: [$value; LANES],
            /// Such a span closes here.
            pub close: [$value; LANES],
        }
    };
}

position! {
    /// The integer scores of what may happen at one position.
    Scores of i16
}

position! {
    /// The same as real numbers: natural logarithms, probabilities or gradients.
    Position of f32
}

/// A square of values, by source and then by target.
pub type Matrix<T> = [[T; LANES]; STATES];

/// The score of each label following each other.
#[cfg_attr(not(target_os = "none"), repr(align(64)))]
pub struct Transitions {
    by_source: Matrix<i16>,
    /// Firmware has no heap to spare for this copy.
    #[cfg(not(target_os = "none"))]
    by_target: Matrix<i16>,
    /// The labels that the model knows. Its scores have the gap in the lane after them.
    labels: usize,
}

impl Transitions {
    /// The transitions with these scores for each source and target.
    pub fn new(score: impl Fn(usize, usize) -> i16) -> Self {
        Self::of_labels(OUTSIDE, score)
    }

    /// The transitions of a model that knows only the first `labels` labels, and numbers the start and the end `labels`.
    pub fn of_labels(labels: usize, score: impl Fn(usize, usize) -> i16) -> Self {
        let labels = labels.min(OUTSIDE);
        let own = |lane| if lane == OUTSIDE { Some(labels) } else { (lane < labels).then_some(lane) };
        let within = |source, target| own(source).zip(own(target)).map_or(IMPOSSIBLE, |(from, to)| score(from, to));
        Self {
            labels,
            by_source: core::array::from_fn(|source| core::array::from_fn(|target| within(source, target))),
            #[cfg(not(target_os = "none"))]
            by_target: core::array::from_fn(|target| core::array::from_fn(|source| within(source, target))),
        }
    }

    /// The lane in which the model scores a gap.
    pub fn gap_lane(&self) -> usize {
        self.labels
    }

    /// The score of `target` following `source`.
    pub fn score(&self, source: usize, target: usize) -> i16 {
        self.by_source[source][target]
    }

    /// The best source for `target`, and by how much it beats the next best.
    #[inline(always)]
    fn best_source<S: Simd>(&self, simd: S, sources: &[i16; LANES], target: usize) -> (usize, u16) {
        #[cfg(not(target_os = "none"))]
        let column = &self.by_target[target];
        #[cfg(target_os = "none")]
        let column = &core::array::from_fn(|source| self.by_source.get(source).map_or(IMPOSSIBLE, |row| row[target]));
        let scores = i16x32::load_array_ref(simd, sources).saturating_add(i16x32::load_array_ref(simd, column));
        let best = scores.reduce_max();
        let source = (scores.simd_eq(best).to_bitmask().trailing_zeros() as usize).min(OUTSIDE);
        let others = lane_numbers(simd).simd_eq(source as i16).select(i16x32::splat(simd, IMPOSSIBLE), scores);
        (source, best.abs_diff(others.reduce_max()))
    }
}

#[inline(always)]
fn lane_numbers<S: Simd>(simd: S) -> i16x32<S> {
    i16x32::load_array(
        simd,
        const {
            [
                0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27,
                28, 29, 30, 31,
            ]
        },
    )
}

/// Finds the best path, and returns by how much it beats the second best.
///
/// `span` gets each span's label, first position and last position, from the last span to the first.
/// `choice` gets each position at which another path joins it, and by how much that one is behind.
/// `trail` is overwritten by the way back. Where memory is short it may hold the scores, and `scores` is then empty.
#[inline(always)]
pub fn best_path<S: Simd>(
    simd: S,
    scores: &[Scores],
    trail: &mut [Scores],
    transitions: &Transitions,
    mut span: impl FnMut(Label, usize, usize),
    mut choice: impl FnMut(usize, u16),
) -> u16 {
    let impossible = i16x32::splat(simd, IMPOSSIBLE);
    let is_label = lane_numbers(simd).simd_lt(transitions.labels as i16);
    let gap_lane = transitions.labels % LANES;
    // The best paths so far that are still in a span, and that are free to open another.
    let mut within = impossible;
    let mut free = lane_numbers(simd).simd_eq(OUTSIDE as i16).select(i16x32::splat(simd, 0), impossible);
    let mut next_drift = 0;
    for at in 0..trail.len() {
        let given = scores.get(at).unwrap_or(&trail[at]);
        let inside = i16x32::load_array_ref(simd, &given.inside).saturating_sub(given.inside[gap_lane]);
        let (open, close) = (i16x32::load_array_ref(simd, &given.open), i16x32::load_array_ref(simd, &given.close));
        let position = &mut trail[at];
        free.store_array(&mut position.inside);
        // Taking away the best keeps any length in range. It lags by a step, so that no step waits for it.
        let drift = next_drift;
        next_drift = free.max(within).reduce_max().saturating_sub(drift);
        let opened = max_plus(simd, &position.inside[..STATES], &transitions.by_source).saturating_add(open);
        within.saturating_sub(opened).store_array(&mut position.open);
        within = is_label.select(within.max(opened).saturating_add(inside.saturating_sub(drift)), impossible);
        let gap = free.saturating_sub(drift);
        let closed = is_label.select(within.saturating_add(close), impossible);
        closed.saturating_sub(gap).store_array(&mut position.close);
        free = closed.max(gap);
    }

    // The second-best path leaves the best one at a single choice, so the closest choice on the way back is the margin.
    let (mut state, mut margin) = transitions.best_source(simd, &free.to_array(), OUTSIDE);
    choice(trail.len().saturating_sub(1), margin);
    let mut choose = |at, lead| {
        choice(at, lead);
        margin = margin.min(lead);
    };
    let mut last = None;
    for (at, trail) in trail.iter().enumerate().rev() {
        let Some(&label) = Label::ALL.get(state) else { break };
        if last.is_none() {
            choose(at, trail.close[state].unsigned_abs());
            last = (trail.close[state] >= 0).then_some(at);
        }
        let Some(end) = last else { continue };
        choose(at, trail.open[state].unsigned_abs());
        if trail.open[state] < 0 || at == 0 {
            span(label, at, end);
            let (source, lead) = transitions.best_source(simd, &trail.inside, state);
            choose(at, lead);
            (state, last) = (source, None);
        }
    }
    margin
}
