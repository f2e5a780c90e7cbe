//! One review: the queue, the corrections and the model, shared among the server's threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;

use super::{Change, Corrections, Queue, Status};
use shoshi::store::write_atomically;
use shoshi::{Error, Model, Parser, Result};
use shoshi_train::{self as train, Corpus, Example, Options};

/// The references in one [`Listing`].
const PAGE: usize = 40;
/// A reference under this confidence counts as unsure.
const SURE: f32 = 0.8;

/// How to retrain.
pub struct Retraining {
    /// Each training starts afresh from these, so a correction that is taken back leaves no trace.
    pub options: Options,
    /// Where the model goes.
    pub output: PathBuf,
}

/// Which references to list.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Open references come least sure first, and the others newest first.
    pub status: Status,
    /// How many to pass over. Past the end, the last page is given.
    pub start: usize,
    /// Only those with this text, in any letter case.
    pub containing: String,
}

/// A reference as the page shows it.
#[derive(Debug, Serialize)]
pub struct Item {
    /// The text, with a person's labels or else the model's.
    #[serde(flatten)]
    pub example: Example,
    /// How far it has come.
    pub status: Status,
    /// Whether the labels are a person's.
    pub edited: bool,
    /// The model's confidence in its own labels for the whole.
    pub confidence: f32,
    /// The model's confidence in each field; empty if the labels are a person's.
    pub confidences: Vec<f32>,
    /// How often the input has this text.
    pub copies: u32,
}

/// One page of references.
#[derive(Debug, Serialize)]
pub struct Listing {
    /// The references.
    pub items: Vec<Item>,
    /// How many come before them.
    pub start: usize,
    /// How many the query finds in all.
    pub found: usize,
    /// The most that a page has.
    pub page_size: usize,
    /// The whole review.
    pub summary: Summary,
}

/// The counts and files of a review.
#[derive(Debug, Serialize)]
pub struct Summary {
    /// References that wait.
    pub open: usize,
    /// Those of them with a confidence under 0.8.
    pub unsure: usize,
    /// References put aside.
    pub skipped: usize,
    /// References in the file of corrections.
    pub done: usize,
    /// That file.
    pub corrections: String,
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
        /// The references that were learnt.
        references: usize,
        /// The model's file.
        model: String,
        /// The unsure references that wait, by the old model and by the new.
        unsure: [usize; 2],
    },
    /// The earlier model stays.
    Failed {
        /// Why.
        error: String,
    },
}

/// A review in progress. People can go on correcting while it trains.
pub struct Session {
    state: Mutex<State>,
    training: Mutex<Training>,
    retraining: Retraining,
}

struct State {
    queue: Queue,
    corrections: Corrections,
    parser: Parser,
}

impl Session {
    /// Starts a review of `queue`, whose confidences are those of `model`.
    pub fn new(mut queue: Queue, corrections: Corrections, model: &Model, retraining: Retraining) -> Self {
        queue.sort();
        let state = State { queue, corrections, parser: Parser::new(model) };
        Self { state: Mutex::new(state), training: Mutex::default(), retraining }
    }

    /// A page of references.
    pub fn list(&self, query: &Query) -> Result<Listing> {
        let mut state = lock(&self.state);
        state.corrections.refresh()?;
        let State { queue, corrections, parser } = &mut *state;
        let (open, unsure) = waiting(queue, corrections);
        let [skipped, done] = [newest_first(corrections.skipped()), newest_first(corrections.done())];
        let file = corrections.path().display().to_string();
        let summary = Summary { open: open.len(), unsure, skipped: skipped.len(), done: done.len(), corrections: file };
        let mut texts = match query.status {
            Status::Open => open,
            Status::Skipped => skipped,
            Status::Done => done,
        };
        let wanted = query.containing.trim().to_lowercase();
        if !wanted.is_empty() {
            texts.retain(|text| text.to_lowercase().contains(&wanted));
        }
        let start = if query.start < texts.len() { query.start } else { texts.len().saturating_sub(1) / PAGE * PAGE };
        let items = texts[start..].iter().take(PAGE).map(|text| item(text, queue, corrections, parser));
        Ok(Listing { items: items.collect::<Result<_>>()?, start, found: texts.len(), page_size: PAGE, summary })
    }

    /// Saves a change, and gives the reference as it now stands.
    pub fn change(&self, change: Change) -> Result<Item> {
        let text = change.example.text.clone();
        let State { queue, corrections, parser } = &mut *lock(&self.state);
        corrections.change(change)?;
        item(&text, queue, corrections, parser)
    }

    /// How the latest training stands.
    pub fn training(&self) -> Training {
        lock(&self.training).clone()
    }

    /// Takes the corrections as they are now, and gives the job that trains on them, to run on any thread.
    pub fn start_training(&self) -> Result<impl FnOnce() + Send + '_> {
        let mut state = lock(&self.state);
        state.corrections.refresh()?;
        let examples: Vec<_> = state.corrections.done().cloned().collect();
        if examples.is_empty() {
            return Err(Error::Invalid("accept at least one reference before retraining".into()));
        }
        let mut training = lock(&self.training);
        if matches!(*training, Training::Learning { .. } | Training::Ranking) {
            return Err(Error::Invalid("a training is already running".into()));
        }
        *training = Training::Learning { progress: 0.0 };
        Ok(move || {
            let outcome = match catch_unwind(AssertUnwindSafe(|| self.retrain(&examples))) {
                Ok(outcome) => outcome.map_err(|error| error.to_string()),
                Err(_) => Err("the trainer stopped unexpectedly".into()),
            };
            *lock(&self.training) = outcome.unwrap_or_else(|error| Training::Failed { error });
        })
    }

    fn retrain(&self, examples: &[Example]) -> Result<Training> {
        let Retraining { options, output } = &self.retraining;
        let bytes = train::train(&[Corpus { examples, weight: None }], options, &|done, total| {
            *lock(&self.training) = Training::Learning { progress: done as f32 / total.max(1) as f32 };
        })?;
        write_atomically(output, |out| Ok(out.write_all(&bytes)?))?;
        let model = Model::from_bytes(bytes.into(), None)?;

        *lock(&self.training) = Training::Ranking;
        let mut queue = lock(&self.state).queue.clone();
        queue.rank(&model);
        let mut state = lock(&self.state);
        let unsure = [&state.queue, &queue].map(|queue| waiting(queue, &state.corrections).1);
        (state.queue, state.parser) = (queue, Parser::new(&model));
        Ok(Training::Finished { references: examples.len(), model: output.display().to_string(), unsure })
    }
}

/// The open references, and how many of them are unsure.
fn waiting<'a>(queue: &'a Queue, corrections: &Corrections) -> (Vec<&'a str>, usize) {
    let (mut open, mut unsure) = (Vec::new(), 0);
    for (text, confidence) in queue.iter().filter(|(text, _)| corrections.get(text).0 == Status::Open) {
        open.push(text);
        unsure += usize::from(confidence < SURE);
    }
    (open, unsure)
}

fn newest_first<'a>(examples: impl DoubleEndedIterator<Item = &'a Example>) -> Vec<&'a str> {
    examples.rev().map(|example| example.text.as_str()).collect()
}

fn item(text: &str, queue: &Queue, corrections: &Corrections, parser: &mut Parser) -> Result<Item> {
    let (status, labelled) = corrections.get(text);
    let parse = parser.parse_with_confidence(text)?;
    let (example, confidences) = match labelled {
        Some(example) => (example.clone(), Vec::new()),
        None => (Example::from_spans(text, parse.spans), parse.spans.iter().map(|span| span.confidence).collect()),
    };
    let (edited, copies) = (labelled.is_some(), queue.copies(text));
    Ok(Item { example, status, edited, confidence: parse.confidence, confidences, copies })
}

/// A panic in one request must not end the review: the files are whole at every moment.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
