//! Training the SVMs and the hidden Markov model of Okada et al.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use foldhash::HashMap;
use rayon::prelude::*;

use super::hmm::{Hmm, Observed, Step};
use super::lessons::Lesson;
use super::svm::{Case, Machines};
use crate::Progress;
use shoshi::Result;
use shoshi::parser::published::Part;
use shoshi::parser::svm_hmm::near::Spelling;
use shoshi::parser::svm_hmm::{MARKOV, Markov, ROWS, SPELLINGS, Scores, TERMS, bag, segments};
use shoshi::store::{TableBuilder, Writer, le};

/// An SVM's scores for its own training cases sit on its margin, so the Gaussians are estimated on held-out folds.
const FOLDS: usize = 3;
const PASSES: usize = 10;
/// Entries to a bucket of 16.
const LOAD: usize = 5;

pub fn train(
    lessons: &[Lesson<'_>],
    passes: Option<usize>,
    random: &mut Rng,
    progress: Progress<'_>,
    file: &mut Writer<Vec<u8>>,
) -> Result<()> {
    let parts = lessons[0].reading().parts;
    let vocabulary = Vocabulary::of(lessons);
    let references: Vec<Vec<Case>> = lessons.par_iter().map(|lesson| vocabulary.cases(lesson)).collect();
    let passes = passes.unwrap_or(PASSES);
    let done = AtomicU64::new(0);
    // The last machines leave out no fold.
    let randoms: Vec<_> = (0..=FOLDS).map(|_| random.fork()).collect();
    let machines: Vec<_> = (randoms.into_par_iter().enumerate())
        .map(|(fold, random)| {
            let kept = references.iter().enumerate().filter(|(number, _)| number % FOLDS != fold);
            let cases: Vec<_> = kept.flat_map(|(_, cases)| cases).collect();
            let machines = Machines::train(&cases, vocabulary.terms.len() + 1, passes, random);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, FOLDS as u64 + 1);
            machines
        })
        .collect();
    let observed: Vec<_> = (references.par_iter().zip(lessons).enumerate())
        .map(|(number, (cases, lesson))| Observed {
            steps: cases
                .iter()
                .map(|case| Step { classes: case.classes, scores: machines[number % FOLDS].scores(&case.bag) })
                .collect(),
            weight: lesson.weight,
        })
        .collect();

    let weights = &machines[FOLDS].0;
    let unit = weights.as_flattened().iter().fold(1e-3_f32, |most, weight| most.max(weight.abs())) / 127.0;
    let rows: Vec<_> = weights.iter().map(|row| row.map(|weight| (weight / unit).round() as i8)).collect();
    let Hmm { transitions, gaussians, temper } = Hmm::estimate(&observed, parts.has(Part::Hmm))?;
    let stored = |table: &[Scores]| std::array::from_fn(|class| table[class].map(le::F32::new));
    let markov = Markov {
        weight_unit: unit.into(),
        temper: temper.into(),
        transitions: transitions.map(|row| row.map(le::I16::new)),
        means: stored(&gaussians.means),
        steepness: stored(&gaussians.steepness),
        peaks: gaussians.peaks.map(le::F32::new),
    };
    file.section(MARKOV, &markov)?;
    file.section(ROWS, rows.as_slice())?;
    vocabulary.write(parts.has(Part::NearWords), file)
}

/// The terms that get weights.
struct Vocabulary {
    /// From row 1 on: each term's key, and its spelling if it is a word.
    terms: Vec<(u32, Option<Box<str>>)>,
    rows: HashMap<u32, u16>,
}

impl Vocabulary {
    /// The most frequent terms of the lessons, as many as rows can number.
    fn of(lessons: &[Lesson<'_>]) -> Self {
        let (mut seen, mut segments) = (HashMap::<u32, (u32, Option<Box<str>>)>::default(), Vec::new());
        for reading in lessons.iter().map(Lesson::reading) {
            segments::split(&reading, &mut segments);
            for segment in segments.drain(..) {
                bag::fill(&reading, segment, |key, word| {
                    seen.entry(key).or_insert_with(|| (0, word.map(Box::from))).0 += 1
                });
            }
        }
        let mut seen: Vec<_> = seen.into_iter().collect();
        seen.sort_unstable_by_key(|&(key, (count, _))| (Reverse(count), key));
        let terms: Vec<_> = seen.into_iter().take(u16::MAX.into()).map(|(key, (_, word))| (key, word)).collect();
        Self { rows: terms.iter().map(|&(key, _)| key).zip(1..=u16::MAX).collect(), terms }
    }

    fn cases(&self, lesson: &Lesson<'_>) -> Vec<Case> {
        let (reading, mut segments) = (lesson.reading(), Vec::new());
        segments::split(&reading, &mut segments);
        let case = |segment: std::ops::Range<usize>| {
            let mut bag = Vec::new();
            bag::fill(&reading, segment.clone(), |key, _| bag.extend(self.rows.get(&key)));
            bag.sort_unstable();
            bag.dedup();
            Case { bag: bag.into(), classes: lesson.common_labels(segment), weight: lesson.weight }
        };
        segments.into_iter().map(case).collect()
    }

    fn write(&self, with_spellings: bool, file: &mut Writer<Vec<u8>>) -> Result<()> {
        let (mut terms, mut spellings) = (Vec::new(), Vec::new());
        for ((key, word), row) in self.terms.iter().zip(1..=u16::MAX) {
            terms.push((*key, row));
            if let Some(spelling) = word.as_deref().and_then(Spelling::of).filter(|_| with_spellings) {
                spellings.extend(spelling.filed().map(|key| (key, row)));
            }
        }
        for (tag, entries) in [(TERMS, terms), (SPELLINGS, spellings)] {
            let mut table = TableBuilder::new(entries.len(), LOAD);
            for (key, row) in entries {
                // Of two terms with one key, the more frequent keeps it.
                if let Some(entry) = table.entry(key).filter(|entry| entry.get() == 0) {
                    entry.set(row);
                }
            }
            file.section(tag, table.table().0)?;
        }
        Ok(())
    }
}
