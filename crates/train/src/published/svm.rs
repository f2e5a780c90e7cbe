//! A linear SVM for each class against the rest, by dual coordinate descent on the hinge loss (Hsieh et al., 2008).
//!
//! The machines lie side by side in the lanes of a row, so one visit to a bag trains them all.

use fastrand::Rng;
use fearless_simd::dispatch;

use shoshi::parser::svm_hmm::{CLASSES, LANES, Scores, term_value};
use shoshi::simd::level;

/// The cost of a margin that falls short by 1, which the literature calls C.
const COST: f32 = 3.0;

/// A segment to learn from.
pub struct Case {
    /// The rows of its terms.
    pub bag: Box<[u16]>,
    /// The classes that it may have, as bits. If there are several, it teaches only the other classes' machines.
    pub classes: u32,
    pub weight: f32,
}

/// The weights of all machines.
pub struct Machines(pub Vec<Scores>);

impl Machines {
    pub fn train(cases: &[&Case], rows: usize, passes: usize, mut random: Rng) -> Self {
        let mut machines = Self(vec![[0.0; LANES]; rows]);
        let mut duals = vec![[0.0; LANES]; cases.len()];
        let mut order: Vec<_> = (0..cases.len()).collect();
        for _ in 0..passes {
            random.shuffle(&mut order);
            dispatch!(level(), _simd => {
                for &index in &order {
                    machines.step(cases[index], &mut duals[index]);
                }
            });
        }
        machines
    }

    #[inline(always)]
    pub fn scores(&self, bag: &[u16]) -> Scores {
        let mut sums = [0.0; LANES];
        for &row in bag {
            sums.iter_mut().zip(&self.0[usize::from(row)]).for_each(|(sum, weight)| *sum += weight);
        }
        let value = term_value(bag.len());
        sums.map(|sum| sum * value)
    }

    /// Moves one case's dual variables to their best values.
    #[inline(always)]
    fn step(&mut self, case: &Case, duals: &mut Scores) {
        let (scores, value) = (self.scores(&case.bag), term_value(case.bag.len()));
        let square = value * value * case.bag.len() as f32;
        let own = if case.classes.is_power_of_two() { 1.0 } else { 0.0 };
        let mut changes = [0.0; LANES];
        for class in 0..CLASSES {
            let sign = if case.classes >> class & 1 == 1 { own } else { -1.0 };
            let dual = (duals[class] + (1.0 - sign * scores[class]) / square).clamp(0.0, COST * case.weight);
            changes[class] = (dual - duals[class]) * sign * value;
            duals[class] = dual;
        }
        if changes.iter().any(|&change| change != 0.0) {
            for &row in &case.bag {
                self.0[usize::from(row)].iter_mut().zip(changes).for_each(|(weight, change)| *weight += change);
            }
        }
    }
}
