//! The span lattice on every instruction set that this processor has, against a plain dense lattice.

use fearless_simd::{Level, dispatch};

use super::span_marginals::{Allowed, Marginals, Odds, span_probability};
use super::spans::{LANES, Matrix, OUTSIDE, Position, SCALE, STATES, Scores, Transitions, best_path};
use crate::simd::levels;

/// A state of the plain lattice: the last label, and whether the position is in its span, opens it and closes it.
#[derive(Clone, Copy)]
struct State {
    lane: usize,
    inside: bool,
    opens: bool,
    closes: bool,
}

const START: State = State { lane: OUTSIDE, inside: false, opens: false, closes: false };

struct Plain {
    scores: Vec<Scores>,
    transitions: Transitions,
    allowed: Vec<Allowed>,
    states: Vec<State>,
}

impl Plain {
    fn random(seed: u64, length: usize, spread: i16, constrained: bool) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut lanes = || -> [i16; LANES] { core::array::from_fn(|_| random.i16(-spread..=spread)) };
        let matrix: Matrix<i16> = core::array::from_fn(|_| lanes());
        let scores = (0..length).map(|_| Scores { inside: lanes(), open: lanes(), close: lanes() }).collect();
        let mut some = |all: u32| if constrained { all & (random.u32(..) | 1) } else { all };
        let allowed =
            (0..length).map(|_| Allowed { stay: some(Allowed::ANY.stay), open: some(Allowed::ANY.open) }).collect();
        let gaps = (0..STATES).map(|lane| State { lane, ..START });
        let spans =
            (0..4 * OUTSIDE).map(|n| State { lane: n / 4, inside: true, opens: n & 1 != 0, closes: n & 2 != 0 });
        Self {
            scores,
            transitions: Transitions::new(|a, b| matrix[a][b]),
            allowed,
            states: gaps.chain(spans).collect(),
        }
    }

    /// The score of moving into `to` at a position, or of ending if there is no such position.
    fn step(&self, at: usize, from: State, to: State) -> Option<i32> {
        let is_free = !from.inside || from.closes;
        let Some(scores) = self.scores.get(at) else {
            return is_free.then(|| self.transitions.score(from.lane, OUTSIDE).into());
        };
        let lane = if to.inside { to.lane } else { OUTSIDE };
        let set = if to.opens { self.allowed[at].open } else { self.allowed[at].stay };
        let legal = if to.opens { is_free } else { from.lane == to.lane && is_free != to.inside };
        let opening = if to.opens { scores.open[lane] + self.transitions.score(from.lane, lane) } else { 0 };
        let closing = if to.closes { scores.close[lane] } else { 0 };
        (legal && set >> lane & 1 != 0)
            .then(|| i32::from(scores.inside[lane]) + i32::from(opening) + i32::from(closing))
    }

    /// The scores of the two best paths.
    fn best_two(&self) -> Vec<i32> {
        let mut paths = vec![(START, 0)];
        for at in 0..=self.scores.len() {
            let targets = if at < self.scores.len() { &self.states[..] } else { &[START] };
            let best_into = |&to: &State| {
                let mut scores: Vec<i32> =
                    paths.iter().filter_map(|&(from, score)| Some(score + self.step(at, from, to)?)).collect();
                scores.sort_by_key(|&score| -score);
                scores.into_iter().take(2).map(move |score| (to, score))
            };
            paths = targets.iter().flat_map(best_into).collect();
        }
        paths.into_iter().map(|(_, score)| score).collect()
    }

    /// The sum over the paths whose states all pass `keep`.
    fn total(&self, keep: impl Fn(usize, State) -> bool) -> f64 {
        let mut paths = vec![(START, 1.0)];
        let into = |paths: &[(State, f64)], at, to| -> f64 {
            let weight = |&(from, sum): &(State, f64)| {
                Some(sum * (f64::from(self.step(at, from, to)?) / f64::from(SCALE)).exp())
            };
            paths.iter().filter_map(weight).sum()
        };
        for at in 0..self.scores.len() {
            paths = self.states.iter().filter(|&&to| keep(at, to)).map(|&to| (to, into(&paths, at, to))).collect();
        }
        into(&paths, self.scores.len(), START)
    }

    /// The spans, the score and the margin of the vector decoder's path.
    fn decode(&self, level: Level) -> (Vec<(usize, usize, usize)>, i32, u16) {
        let (mut spans, mut trail) = (Vec::new(), self.scores.clone());
        // Half of the lattices are decoded in place.
        let scores = if self.scores.len().is_multiple_of(2) { &self.scores[..] } else { &[] };
        let margin = dispatch!(level, simd => best_path(simd, scores, &mut trail, &self.transitions, |label, first, last| {
            spans.insert(0, (label as usize, first, last));
        }, |_, _| ()));
        let (mut from, mut score) = (START, 0);
        for at in 0..=self.scores.len() {
            let to = match spans.iter().find(|&&(_, first, last)| (first..=last).contains(&at)) {
                Some(&(lane, first, last)) => State { lane, inside: true, opens: at == first, closes: at == last },
                None => State { lane: from.lane, ..START },
            };
            (score, from) = (score + self.step(at, from, to).unwrap(), to);
        }
        (spans, score, margin)
    }

    fn probabilities(&self, level: Level) -> Vec<Position> {
        let real = |lanes: [i16; LANES]| lanes.map(|score| f32::from(score) / SCALE);
        let mut positions: Vec<_> = self
            .scores
            .iter()
            .map(|at| Position { inside: real(at.inside), open: real(at.open), close: real(at.close) })
            .collect();
        let odds = Odds::new(|source, target| f32::from(self.transitions.score(source, target)) / SCALE);
        let mut marginals = Marginals::new(positions.len()).unwrap();
        assert!(dispatch!(level, simd => marginals.compute(simd, &mut positions, |at| self.allowed[at], &odds, None)));
        positions
    }
}

#[test]
fn the_best_path_and_its_margin_are_those_of_a_plain_lattice() {
    for seed in 0..60 {
        let plain =
            Plain::random(seed, [1, 2, 9, 30, 120][seed as usize % 5], [5, 100, 1500][seed as usize % 3], false);
        let best = plain.best_two();
        let first = plain.decode(levels()[0]);
        assert_eq!((first.1, i32::from(first.2)), (best[0], best[0] - best[1]), "seed {seed}");
        for level in levels() {
            assert_eq!(plain.decode(level), first, "seed {seed}, {level:?}");
        }
    }
}

#[test]
fn probabilities_are_those_of_a_plain_lattice() {
    for seed in 0..12 {
        let plain = Plain::random(seed, 2 + seed as usize, 120, seed % 2 == 1);
        let (all, at) = (plain.total(|_, _| true), seed as usize / 2);
        let share = |keep: &dyn Fn(State) -> bool| (plain.total(|here, state| here != at || keep(state)) / all) as f32;
        for level in levels() {
            let found = plain.probabilities(level);
            let lane = (0..OUTSIDE).max_by(|&a, &b| found[at].open[a].total_cmp(&found[at].open[b])).unwrap();
            let two_long = plain.total(|here, state| {
                !(at..at + 2).contains(&here)
                    || state.lane == lane && state.inside && (state.opens, state.closes) == (here == at, here > at)
            });
            for (found, wanted) in [
                (found[at].inside[OUTSIDE], share(&|state| !state.inside)),
                (found[at].inside[lane], share(&|state| state.lane == lane && state.inside)),
                (found[at].open[lane], share(&|state| state.lane == lane && state.opens)),
                (found[at].close[lane], share(&|state| state.lane == lane && state.closes)),
                (span_probability(&found[at..at + 2], lane), (two_long / all) as f32),
            ] {
                assert!((found - wanted).abs() < 1e-3, "seed {seed}, {level:?}: {found} against {wanted}");
            }
        }
    }
}
