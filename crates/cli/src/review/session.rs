//! One review: the queue, the corrections and the models, shared among the server's threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use serde::Serialize;
use shoshi::{Error, Model, Result, Span};

use super::context::{Context, Focus};
use super::models::Guesser;
use super::{
    Change, Checker, Corrections, File, Inbox, Item, Listing, Mend, Models, Query, Queue, Retraining, Spot, Status,
    Training,
};

/// A review in progress. People can go on correcting while it trains.
pub struct Session {
    pub(super) state: Mutex<State>,
    pub(super) training: Mutex<Training>,
    pub(super) retraining: Retraining,
    /// Where the page may add files. The lock keeps two from taking one name.
    inbox: Option<Mutex<Inbox>>,
    /// Whether retraining writes over the model that the review started from, which must then never be removed.
    pub overwrites_start: bool,
}

pub(super) struct State {
    pub queue: Queue,
    pub corrections: Corrections,
    pub guesser: Guesser,
    /// The earlier spans of the references that the latest training changed.
    pub changed: HashMap<Arc<str>, Vec<Span>>,
}

/// What came of a change.
#[derive(Debug, Serialize)]
pub struct Saved {
    /// The reference as it now stands.
    #[serde(flatten)]
    pub item: Item,
    /// The change was not made, because another tab or program had made one first.
    pub is_stale: bool,
}

impl Session {
    /// Starts a review of `queue`, whose confidences are those of `model`.
    pub fn new(queue: Queue, corrections: Corrections, model: &Model, retraining: Retraining) -> Self {
        Self::with(queue, corrections, &Models::new(model), retraining, None)
    }

    /// Starts or resumes a review. With an inbox, the page can add files to it.
    pub fn with(
        queue: Queue,
        corrections: Corrections,
        models: &Models,
        retraining: Retraining,
        inbox: Option<Inbox>,
    ) -> Self {
        let mut state = State { queue, corrections, guesser: models.guesser(), changed: HashMap::default() };
        state.rank();
        let (state, inbox) = (Mutex::new(state), inbox.map(Mutex::new));
        Self { state, training: Mutex::default(), retraining, inbox, overwrites_start: false }
    }

    /// The state, with what other programs have written to the files.
    pub(super) fn fresh(&self) -> Result<MutexGuard<'_, State>> {
        let mut state = lock(&self.state);
        state.corrections.refresh().map(|()| state)
    }

    /// A page of references.
    pub fn list(&self, query: &Query) -> Result<Listing> {
        Ok(self.fresh()?.list(query))
    }

    /// The reference at a spot.
    pub fn item(&self, spot: Spot) -> Result<Option<Item>> {
        let mut state = self.fresh()?;
        let text = state.queue.get(spot).map(|cited| cited.text.to_string()).filter(|text| !text.is_empty());
        Ok(text.map(|text| state.item(text, Some(spot))))
    }

    /// A reference's page and record.
    pub fn context(&self, focus: &Focus) -> Result<Context> {
        self.fresh()?.context(focus)
    }

    /// Saves a change, unless it was made to an outdated state.
    pub fn change(&self, change: Change) -> Result<Saved> {
        let (mut state, text, spot) = (self.fresh()?, change.example.text.clone(), change.spot);
        let is_stale = change.revision.is_some_and(|seen| seen != state.corrections.revision(&text));
        if !is_stale {
            state.corrections.change(change)?;
        }
        Ok(Saved { item: state.item(text, spot), is_stale })
    }

    /// Saves a mend, and makes it.
    pub fn mend(&self, mend: &Mend) -> Result<()> {
        mend.check()?;
        let mut state = self.fresh()?;
        if !state.queue.files.iter().any(|file| mend.place(&file.document).is_some()) {
            return Err(Error::Invalid("the list has been changed in another tab: look at it again".into()));
        }
        // It would leave the list, and still be trained on.
        let is_accepted =
            |text: &&String| state.corrections.get(text).0 == Status::Done && state.queue.copies(text) == 1;
        if let Some(text) = mend.from.iter().filter(|text| !mend.to.contains(text)).find(is_accepted) {
            return Err(Error::Invalid(format!("“{text:.40}…” is accepted: go to it and press Edit first")));
        }
        state.corrections.mends.push(mend)?;
        state.queue.mend(mend);
        state.rank();
        Ok(())
    }

    /// The checked list, or the part of it that one file has.
    pub fn export(&self, format: &str, file: Option<&str>) -> Result<String> {
        let State { queue, corrections, guesser, .. } = &mut *self.fresh()?;
        let documents = queue.files.iter().map(|file| &file.document);
        let documents: Vec<_> = documents.filter(|document| file.is_none_or(|name| document.name == name)).collect();
        let mut list = String::new();
        Checker::new(corrections, guesser).export(&documents, format, |piece| {
            list += piece;
            Ok(())
        })?;
        Ok(list)
    }

    /// Whether the page can add and remove files.
    pub fn takes_files(&self) -> bool {
        self.inbox.is_some()
    }

    /// Adds a file from the page, and gives the name that it has here.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let inbox = self.inbox()?;
        let model = lock(&self.state).guesser.models.latest().clone();
        let document = inbox.add(name, bytes, &model)?;
        let (name, mut state) = (document.name.clone(), lock(&self.state));
        // By name, as a review that resumes has them.
        let at = state.queue.files.partition_point(|file| file.document.name < name);
        let file = File::new(document, &state.corrections.mends.all);
        state.queue.insert(at, file).inspect_err(|_| _ = inbox.remove(&name))?;
        state.rank();
        Ok(name)
    }

    /// Removes a file that the page added. Its corrections stay.
    pub fn remove(&self, name: &str) -> Result<()> {
        let (inbox, mut state) = (self.inbox()?, lock(&self.state));
        let at = state.queue.files.iter().position(|file| file.document.name == name);
        let at = at.ok_or_else(|| Error::Invalid("the review has no such file".into()))?;
        inbox.remove(name)?;
        state.queue.files.remove(at);
        state.rank();
        Ok(())
    }

    fn inbox(&self) -> Result<MutexGuard<'_, Inbox>> {
        let refusal =
            || Error::Invalid("this review has its files from the command: start it with none to add some here".into());
        self.inbox.as_ref().map(lock).ok_or_else(refusal)
    }
}

impl State {
    fn rank(&mut self) {
        self.queue.rank(|cited| self.guesser.confidence(cited));
    }
}

/// A panic in one request must not end the review: the files are whole at every moment.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
