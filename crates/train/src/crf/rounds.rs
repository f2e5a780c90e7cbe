//! Stochastic gradient descent on two cores, with a result that does not depend on their timing.
//!
//! Two copies of a student each take half of a round's lessons, and then average their parameters.

use fastrand::Rng;
use fearless_simd::dispatch;

use super::lessons::Lesson;
use shoshi::dictionary::Dictionary;
use shoshi::features::{Features, Rows};
use shoshi::lattice::span_marginals::Allowed;
use shoshi::parser::crf::Stored;
use shoshi::simd::level;
use shoshi::store::Table;

/// A model that learns from one reference at a time.
pub trait Student: Send {
    /// The share of features that are hidden from it at each token, so that it leans on none.
    const DROPOUT: f32;

    /// Learns one reference. `pace` falls from 1 to 0 in the course of training.
    fn learn(&mut self, rows: &[Rows], allowed: &[Allowed], pace: f32, random: &mut Rng);

    /// All that it has learnt.
    fn parameters(&mut self) -> &mut [f32];

    /// Takes note that the parameters were changed from outside.
    fn refresh(&mut self);
}

/// What a student is taught.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub order: &'a [&'a Lesson],
    pub dictionary: Dictionary<'a>,
    pub vocabulary: Table<'a>,
    /// The pace at the start.
    pub pace: f32,
    pub seed: u64,
}

impl Course<'_> {
    /// Teaches the students, which must be alike, and returns their parameters. `done` is told of each round's lessons.
    pub fn teach<S: Student>(&self, mut students: [S; 2], done: impl Fn(usize)) -> Vec<f32> {
        let per_round = (self.order.len() / 200).clamp(64, 1024);
        let mut random = Rng::with_seed(self.seed);
        let [first, second] = &mut students;
        for (round, lessons) in self.order.chunks(per_round).enumerate() {
            let elapsed = (round * per_round) as f32 / self.order.len() as f32;
            let pace = self.pace * (1.5 * (1.0 - elapsed)).min(1.0);
            let (one, other) = lessons.split_at(lessons.len() / 2);
            let (one_random, other_random) = (random.fork(), random.fork());
            rayon::join(|| self.study(first, one, pace, one_random), || self.study(second, other, pace, other_random));
            average(first.parameters(), second.parameters());
            done(lessons.len());
        }
        first.parameters().to_vec()
    }

    fn study<S: Student>(&self, student: &mut S, lessons: &[&Lesson], pace: f32, mut random: Rng) {
        let mut features = Features::default();
        student.refresh();
        for lesson in lessons {
            let seed = random.u32(..);
            dispatch!(level(), simd => lesson.view(simd, self.dictionary, seed, &mut Stored(simd, self.vocabulary), &mut features));
            for rows in features.rows.as_flattened_mut().chunks_mut(8) {
                for (row, chance) in rows.iter_mut().zip(random.u64(..).to_le_bytes()) {
                    *row *= u16::from(chance >= (S::DROPOUT * 256.0) as u8);
                }
            }
            student.learn(&features.rows, &lesson.allowed, pace, &mut random);
        }
    }
}

fn average(one: &mut [f32], other: &mut [f32]) {
    let other = &mut other[..one.len()];
    for at in 0..one.len() {
        one[at] = 0.5 * (one[at] + other[at]);
        other[at] = one[at];
    }
}
