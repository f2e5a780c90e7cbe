//! Estimating the hidden Markov model: transitions by counting, and emissions as means and variances.

use rayon::prelude::*;

use shoshi::Result;
use shoshi::lattice::chain::{IMPOSSIBLE, Transitions};
use shoshi::parser::published::Trellis;
use shoshi::parser::svm_hmm::{CLASSES, Emissions, Gaussians, LANES, Scores, UNIT};

/// The start or the end of a reference, as a state.
const EDGE: usize = CLASSES;
/// Added to the count of each transition.
const SMOOTHING: f64 = 0.1;
/// A state's variance starts as that of all states, with the weight of this many segments.
const PRIOR: f64 = 20.0;
/// Added to each variance, since the SVM of a rare class hardly varies.
const LEAST_VARIANCE: f32 = 0.05;
/// The SVMs' scores are far from independent, so the logarithm of an emission is multiplied by one of these.
const TRUSTS: [f32; 6] = [0.18, 0.25, 0.35, 0.5, 0.7, 1.0];
/// Confidence comes from logarithms multiplied by one of these.
const TEMPERS: [f32; 6] = [0.25, 0.35, 0.5, 0.7, 1.0, 1.4];
/// So many references suffice to choose the two.
const MOST_TRIALS: usize = 4000;

/// By source and target, in [`UNIT`]s.
pub type Table = [[i16; CLASSES + 1]; CLASSES + 1];

/// A reference that the SVMs had not seen.
pub struct Observed {
    pub steps: Vec<Step>,
    pub weight: f32,
}

/// One of its segments.
pub struct Step {
    /// The classes that its corpus allows, as bits.
    pub classes: u32,
    pub scores: Scores,
}

impl Step {
    /// The best-scoring class that is allowed.
    fn state(&self) -> usize {
        let allowed = (0..CLASSES).filter(|class| self.classes >> class & 1 == 1);
        allowed.max_by(|&one, &other| self.scores[one].total_cmp(&self.scores[other])).unwrap_or(CLASSES - 1)
    }
}

pub struct Hmm {
    pub transitions: Table,
    pub gaussians: Gaussians,
    pub temper: f32,
}

impl Hmm {
    /// Without `is_used`, the transitions are all alike and only `temper` matters.
    pub fn estimate(references: &[Observed], is_used: bool) -> Result<Self> {
        let table = transitions(references, is_used);
        let transitions = Transitions::new(CLASSES, |from, to| table[from.unwrap_or(EDGE)][to.unwrap_or(EDGE)]);
        let moments = Moments::of(references);
        let trials: Vec<_> = references.iter().step_by(references.len().div_ceil(MOST_TRIALS).max(1)).collect();
        let attempt = |trust: f32, tempers: &[f32]| {
            let gaussians = moments.gaussians(trust);
            let emissions = if is_used { Emissions::Gaussian(&gaussians) } else { Emissions::Direct };
            try_out(&trials, emissions, &transitions, tempers)
        };
        let rights = TRUSTS.par_iter().map(|&trust| Ok(attempt(trust, &[])?.0)).collect::<Result<Vec<_>>>()?;
        let trust = best(TRUSTS, rights);
        let temper = best(TEMPERS, attempt(trust, &TEMPERS)?.1);
        Ok(Self { transitions: table, gaussians: moments.gaussians(trust), temper })
    }
}

/// The choice with the highest merit; of equals, the last.
fn best(choices: impl IntoIterator<Item = f32>, merits: Vec<f32>) -> f32 {
    choices.into_iter().zip(merits).max_by(|one, other| one.1.total_cmp(&other.1)).map_or(1.0, |(choice, _)| choice)
}

/// The weight of the references that come out right, and for each temper minus the squared error of their confidence.
fn try_out(
    references: &[&Observed],
    emissions: Emissions<'_>,
    transitions: &Transitions,
    tempers: &[f32],
) -> Result<(f32, Vec<f32>)> {
    let factors: Vec<_> = tempers.iter().map(|temper| transitions.factors(UNIT * temper)).collect();
    let (mut trellis, mut right, mut merits) = (Trellis::new(CLASSES, 0, true)?, 0.0, vec![0.0; tempers.len()]);
    for Observed { steps, weight } in references {
        trellis.chain.clear();
        steps.iter().for_each(|step| emissions.write(&step.scores, trellis.chain.push()));
        trellis.solve(transitions);
        let is_right = f32::from(steps.iter().zip(&trellis.path).all(|(step, state)| step.classes >> state & 1 == 1));
        right += weight * is_right;
        for ((merit, factors), temper) in merits.iter_mut().zip(&factors).zip(tempers) {
            let weighed = trellis.weigh(factors, UNIT * temper);
            let error = is_right - weighed.map_or(0.0, |(marginals, path)| marginals.stretch(factors, 0, path));
            *merit -= weight * error * error;
        }
    }
    Ok((right, merits))
}

/// The logarithms of the transitions' frequencies. A state that was never seen is impossible.
fn transitions(references: &[Observed], is_used: bool) -> Table {
    let mut counts = [[0.0_f64; CLASSES + 1]; CLASSES + 1];
    for reference in references {
        let states = || reference.steps.iter().map(Step::state);
        for (from, to) in [EDGE].into_iter().chain(states()).zip(states().chain([EDGE])) {
            counts[from][to] += f64::from(reference.weight);
        }
    }
    let totals = counts.map(|row| row.iter().sum::<f64>());
    let score = |from: usize, to: usize| {
        let frequency = (counts[from][to] + SMOOTHING) / (totals[from] + SMOOTHING * totals.len() as f64);
        match is_used {
            _ if totals[from] == 0.0 || totals[to] == 0.0 => IMPOSSIBLE,
            true => (libm::log(frequency) / f64::from(UNIT)).round() as i16,
            false => 0,
        }
    };
    std::array::from_fn(|from| std::array::from_fn(|to| score(from, to)))
}

/// For each state, the weight of its segments, and the sums of their scores and of the scores' squares.
struct Moments {
    counts: [f64; CLASSES],
    sums: [[[f64; 2]; CLASSES]; CLASSES],
}

impl Moments {
    fn of(references: &[Observed]) -> Self {
        let mut moments = Self { counts: [f64::EPSILON; CLASSES], sums: [[[0.0; 2]; CLASSES]; CLASSES] };
        for reference in references {
            for step in &reference.steps {
                let (state, weight) = (step.state(), f64::from(reference.weight));
                moments.counts[state] += weight;
                for ([sum, squares], score) in moments.sums[state].iter_mut().zip(step.scores.map(f64::from)) {
                    *sum += weight * score;
                    *squares += weight * score * score;
                }
            }
        }
        moments
    }

    /// Each state's Gaussian, with its logarithm multiplied by `trust`.
    fn gaussians(&self, trust: f32) -> Gaussians {
        let table = vec![[0.0; LANES]; CLASSES];
        let mut gaussians = Gaussians { means: table.clone(), steepness: table, peaks: [0.0; LANES] };
        for class in 0..CLASSES {
            let mean = |state: usize| self.sums[state][class][0] / self.counts[state];
            let scatter = |state: usize| self.sums[state][class][1] - mean(state) * self.sums[state][class][0];
            let pooled = (0..CLASSES).map(scatter).sum::<f64>() / self.counts.iter().sum::<f64>();
            for state in 0..CLASSES {
                let variance =
                    ((scatter(state) + PRIOR * pooled) / (self.counts[state] + PRIOR)) as f32 + LEAST_VARIANCE;
                gaussians.means[class][state] = mean(state) as f32;
                gaussians.steepness[class][state] = trust / (2.0 * variance);
                gaussians.peaks[state] -= trust * libm::logf(variance) / 2.0;
            }
        }
        gaussians
    }
}
