//! Training the default method.

mod adaptation;
mod calibration;
mod draft;
mod kinds;
mod layer;
mod lessons;
mod linear;
mod network;
mod objective;
mod rounds;
mod vectors;
mod vocabulary;

use std::cell::Cell;

use fastrand::Rng;

use self::draft::Draft;
use self::lessons::Lesson;
use self::linear::Linear;
use self::network::Recurrent;
use self::objective::TRANSITIONS;
use self::rounds::Course;
use super::{Corpus, Options, Progress, start_model};
use shoshi::dictionary::{Dictionary, DictionaryFile};
use shoshi::lattice::spans::LANES;
use shoshi::parser::crf::confidence::UNCALIBRATED;
use shoshi::parser::crf::linear::WIDE;
use shoshi::store::TableBuilder;
use shoshi::{Method, Model, Result};

/// How thorough training is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Learner {
    /// The linear model alone.
    Quick,
    /// The linear model and the network.
    #[default]
    Thorough,
}

/// How large a model may become.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Size {
    /// Up to about 6 MB, without its dictionary.
    #[default]
    Full,
    /// Up to about 400 KB, with no network: for firmware.
    Tiny,
}

impl Size {
    /// The most narrow rows, wide rows, embeddings, and rows for kinds of work.
    fn rows(self) -> [usize; 4] {
        match self {
            Self::Full => [57_000, 10_000, 34_000, 24_000],
            Self::Tiny => [4_600, 2_200, 0, 0],
        }
    }
}

/// The lessons that a small corpus is repeated to reach, and that a large one is cut down to.
const LESSONS: std::ops::RangeInclusive<f32> = 20_000.0..=200_000.0;

/// A handful of references have nothing left to teach after this many passes.
const MOST_PASSES: u32 = 400;

pub fn train(
    corpora: &[Corpus<'_>],
    dictionary: &DictionaryFile,
    options: &Options,
    progress: Progress<'_>,
) -> Result<Vec<u8>> {
    let mut random = Rng::with_seed(options.seed);
    let (mut draft, lessons, pace) = match &options.from {
        Some(model) => {
            let (draft, lessons) = adaptation::prepare(model, corpora, dictionary.dictionary())?;
            (draft, lessons, adaptation::PACE)
        }
        None => {
            let lessons = lessons::prepare(corpora, dictionary.dictionary(), 0);
            (blank_draft(&lessons, dictionary.dictionary(), options, &mut random), lessons, 1.0)
        }
    };

    let pass: f32 = lessons.iter().map(|lesson| lesson.weight).sum();
    let enough = ((20.0 * pass).clamp(*LESSONS.start(), *LESSONS.end()) / pass).ceil() as u32;
    let passes = options.passes.unwrap_or(enough.min(MOST_PASSES));
    let order = lessons::schedule(&lessons, passes, &mut random);
    let course = Course {
        order: &order,
        dictionary: dictionary.dictionary(),
        vocabulary: draft.vocabulary.table(),
        pace,
        seed: random.u64(..),
    };
    // The network takes about four times as long over a lesson.
    let total = order.len() * if draft.network.is_some() { 5 } else { 1 };
    let done = Cell::new(0);
    let advance = |steps: usize| {
        done.set(done.get() + steps as u64);
        progress(done.get(), total as u64);
    };
    draft.linear = course.teach([(); 2].map(|()| Linear::new(draft.linear.clone(), draft.rows)), advance);
    if let Some(parameters) = &mut draft.network {
        *parameters =
            course.teach([(); 2].map(|()| Recurrent::new(parameters.clone())), |lessons| advance(4 * lessons));
    }

    let open =
        |draft: &Draft| Model::from_bytes(draft.write(start_model(Method::Crf, dictionary, false)?)?.into(), None);
    let [.., kind_rows] = options.size.rows();
    if kind_rows > 0 && corpora.iter().flat_map(|corpus| corpus.examples).any(|example| example.kinds != 0) {
        draft.kinds = kinds::learn(&open(&draft)?, corpora, &draft.kinds, kind_rows, &mut random)?;
    }
    if !options.calibration.is_empty() {
        draft.calibration = calibration::fit(&open(&draft)?, &options.calibration)?;
    }
    draft.write(start_model(Method::Crf, dictionary, options.dictionary_apart)?)
}

fn blank_draft(lessons: &[Lesson], dictionary: Dictionary<'_>, options: &Options, random: &mut Rng) -> Draft {
    let [narrow, wide, embeddings, _] = options.size.rows();
    let keys = vocabulary::frequent_keys(lessons, dictionary, narrow);
    let mut table = TableBuilder::new(keys.len(), vocabulary::LOAD);
    let rows = vocabulary::add_rows(&mut table, &keys, 1, narrow);
    let has_network = options.learner == Learner::Thorough && embeddings > 0;
    Draft {
        vocabulary: table,
        rows,
        linear: vec![0.0; TRANSITIONS + rows * LANES + rows.min(wide) * WIDE],
        network: has_network.then(|| network::initial_parameters(rows.min(embeddings), random)),
        calibration: UNCALIBRATED,
        kinds: Vec::new(),
    }
}
