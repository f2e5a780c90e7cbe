//! The vector lattice against plain loops in wide numbers.

use super::*;

const UNIT: f32 = 0.01;

fn random_lattice(random: &mut fastrand::Rng, length: usize, size: i16) -> (Transitions, Chain) {
    let states = random.usize(1..=MAX_STATES);
    let mut score = || if random.u8(..5) == 0 { IMPOSSIBLE } else { random.i16(-size..=size) };
    let table: Vec<i16> = (0..(states + 1) * (states + 1)).map(|_| score()).collect();
    let transitions =
        Transitions::new(states, |from, to| table[from.unwrap_or(states) * (states + 1) + to.unwrap_or(states)]);
    let mut chain = Chain::new(states);
    for _ in 0..length {
        chain.push().fill_with(&mut score);
    }
    (transitions, chain)
}

/// Folds the scores of all paths with `join`, in natural logarithms of `unit`.
fn fold(transitions: &Transitions, chain: &Chain, unit: f32, join: fn(f64, f64) -> f64) -> f64 {
    let value = |score| f64::from(logarithm(score, unit));
    let mut reached = vec![(None, 0.0)];
    let into = |reached: &[(Option<usize>, f64)], to| {
        reached.iter().map(|&(from, sum)| sum + value(transitions.score(from, to))).fold(f64::NEG_INFINITY, join)
    };
    for position in 0..chain.len() {
        let scores = chain.scores(position).iter().enumerate();
        reached = scores.map(|(to, &own)| (Some(to), into(&reached, Some(to)) + value(own))).collect();
    }
    into(&reached, None)
}

fn add_logarithms(a: f64, b: f64) -> f64 {
    if a.min(b) == f64::NEG_INFINITY { a.max(b) } else { a.max(b) + (-(a - b).abs()).exp().ln_1p() }
}

fn confine(chain: &Chain, start: usize, states: &[u8]) -> Chain {
    let mut confined = chain.clone();
    for (position, &state) in (start..).zip(states) {
        let scores = confined.scores_mut(position).iter_mut().enumerate();
        scores.filter(|(other, _)| *other != usize::from(state)).for_each(|(_, score)| *score = IMPOSSIBLE);
    }
    confined
}

#[test]
fn the_best_path_has_the_best_score_at_any_length_and_level() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..200 {
        let length = if round % 50 == 0 { 600 } else { random.usize(1..20) };
        let (transitions, mut chain) = random_lattice(&mut random, length, 2000);
        let best = fold(&transitions, &chain, 1.0, f64::max);
        let path = chain.best_path(&transitions).map(<[u8]>::to_vec);
        let found = path.as_ref().map(|path| fold(&transitions, &confine(&chain, 0, path), 1.0, f64::max));
        assert_eq!(found, best.is_finite().then_some(best));
        chain.level = Level::baseline();
        assert_eq!(chain.best_path(&transitions), path.as_deref());
    }
}

#[test]
fn the_only_possible_path_survives_however_bad() {
    let transitions = Transitions::new(2, |from, to| match (from, to) {
        (Some(0), None) | (Some(0), Some(1)) | (Some(1), Some(0)) => IMPOSSIBLE,
        _ => -SCORE_LIMIT,
    });
    let mut chain = Chain::new(2);
    assert_eq!(chain.best_path(&transitions), Some(&[][..]));
    (0..100).for_each(|_| chain.push().copy_from_slice(&[i16::MAX, -i16::MAX]));
    assert_eq!(chain.best_path(&transitions), Some(&[1; 100][..]));
}

#[test]
fn marginals_are_shares_of_the_sum_over_paths() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut marginals = Marginals::default();
    for _ in 0..60 {
        let length = random.usize(3..12);
        let (transitions, mut chain) = random_lattice(&mut random, length, 400);
        let (factors, states) = (transitions.factors(UNIT), transitions.states());
        let whole = fold(&transitions, &chain, UNIT, add_logarithms);
        let Some(sum) = chain.marginals(&factors, UNIT, &mut marginals) else {
            assert_eq!((whole, marginals.state(0, 0)), (f64::NEG_INFINITY, 0.0));
            continue;
        };
        assert!((sum - whole).abs() < 0.01);
        let path = chain.best_path(&transitions).unwrap().to_vec();
        let share = |start, states| {
            (fold(&transitions, &confine(&chain, start, states), UNIT, add_logarithms) - whole).exp() as f32
        };
        assert!((marginals.state(1, path[1].into()) / share(1, &path[1..2]) - 1.0).abs() < 0.01);
        assert!((marginals.stretch(&factors, 1, &path[1..]) / share(1, &path[1..]) - 1.0).abs() < 0.01);
        let mut counts = vec![0.0; states * states];
        marginals.count_transitions(&factors, 2.0, &mut counts);
        let pair: f32 = (0..length - 1).map(|start| marginals.stretch(&factors, start, &path[..2])).sum();
        assert!((counts[usize::from(path[0]) * states + usize::from(path[1])] - 2.0 * pair).abs() < 0.001);
    }
}
