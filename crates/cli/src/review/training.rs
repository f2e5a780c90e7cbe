//! Retraining on the accepted references, and finding what that changed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;
use shoshi::{Error, Result, Span};
use shoshi_train::{self as train, Corpus, Example, Options};

use super::listing::is_unsure;
use super::models::are_alike;
use super::session::{State, lock};
use super::{Models, Session, Status};

/// How to retrain.
pub struct Retraining {
    /// Each training starts afresh from these, so a correction that is taken back leaves no trace.
    pub options: Options,
    /// Where the model goes.
    pub output: PathBuf,
}

/// The latest training.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(tag = "stage", rename_all = "lowercase")]
pub enum Training {
    /// There has been none.
    #[default]
    Idle,
    /// The model is learning.
    Learning {
        /// From 0 to 1.
        progress: f32,
    },
    /// The model is written, and is parsing the queue.
    Ranking,
    /// The queue has its new order.
    Finished {
        /// The references that were learnt. With none, the review is back at its starting model.
        references: usize,
        /// The model's file.
        model: String,
        /// The unsure references that wait, by the old model and by the new.
        unsure: [usize; 2],
        /// The references without a person's labels that the new model reads differently.
        changed: usize,
    },
    /// The earlier model stays.
    Failed {
        /// Why.
        error: String,
    },
}

impl Session {
    /// How the latest training stands.
    pub fn training(&self) -> Training {
        lock(&self.training).clone()
    }

    /// Takes the corrections as they are now, and gives the job that trains on them, to run on any thread.
    pub fn start_training(&self) -> Result<impl FnOnce() + Send + '_> {
        let state = self.fresh()?;
        let (examples, old) = (Vec::from_iter(state.corrections.done().cloned()), state.guesser.models.clone());
        if examples.is_empty() && (!old.is_retrained() || self.overwrites_start) {
            return Err(Error::Invalid("accept at least one reference before retraining".into()));
        }
        let mut training = lock(&self.training);
        if matches!(*training, Training::Learning { .. } | Training::Ranking) {
            return Err(Error::Invalid("a training is already running".into()));
        }
        *training = Training::Learning { progress: 0.0 };
        Ok(move || {
            let outcome = match catch_unwind(AssertUnwindSafe(|| self.retrain(&examples, &old))) {
                Ok(outcome) => outcome.map_err(|error| error.to_string()),
                Err(_) => Err("the trainer stopped unexpectedly".into()),
            };
            *lock(&self.training) = outcome.unwrap_or_else(|error| Training::Failed { error });
        })
    }

    fn retrain(&self, examples: &[Example], old: &Models) -> Result<Training> {
        let Retraining { options, output } = &self.retraining;
        let new = if examples.is_empty() {
            old.forgotten(output)?
        } else {
            let bytes = train::train(&[Corpus { examples, weight: None }], options, &|done, total| {
                *lock(&self.training) = Training::Learning { progress: done as f32 / total.max(1) as f32 };
            })?;
            old.saved(bytes, examples.iter().map(|example| example.text.clone()).collect(), output)?
        };

        *lock(&self.training) = Training::Ranking;
        let texts = Vec::from_iter(lock(&self.state).queue.by_doubt().map(|cited| Arc::clone(&cited.text)));
        let parses = compared(texts, old, &new);
        let state = &mut *lock(&self.state);
        let before = state.unsure();
        state.guesser = new.guesser();
        state.queue.rank(|cited| {
            // A reference may have been mended meanwhile.
            let confidence = parses.get(&cited.text).map(|(confidence, _)| *confidence);
            cited.weighed(confidence.unwrap_or_else(|| state.guesser.parse(&cited.text).confidence))
        });
        let changed = parses.into_iter().filter_map(|(text, (_, earlier))| Some((text, earlier?)));
        state.changed = changed.filter(|(text, _)| state.corrections.get(text).1.is_none()).collect();
        let (unsure, changed) = ([before, state.unsure()], state.changed.len());
        Ok(Training::Finished { references: examples.len(), model: output.display().to_string(), unsure, changed })
    }
}

impl State {
    fn unsure(&self) -> usize {
        self.queue
            .by_doubt()
            .filter(|cited| is_unsure(cited) && self.corrections.get(&cited.text).0 == Status::Open)
            .count()
    }
}

/// Each text's new confidence, and its old spans if the new ones differ. It works on all cores.
fn compared(texts: Vec<Arc<str>>, old: &Models, new: &Models) -> HashMap<Arc<str>, (f32, Option<Vec<Span>>)> {
    let texts = texts.into_par_iter().with_min_len(256);
    let compared = texts.map_init(
        || [old.guesser(), new.guesser()],
        |[old, new], text| {
            let (before, after) = (old.parse(&text).spans, new.parse(&text));
            (text, (after.confidence, (!are_alike(before, after.spans)).then(|| before.to_vec())))
        },
    );
    compared.collect()
}
