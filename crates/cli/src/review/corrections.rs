//! What people have decided: accepted references in one file, which is a corpus, and unfinished ones in another.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::ledger::{Entry, Ledger};
use shoshi::{Error, Result};
use shoshi_train::Example;

/// How far a reference has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It waits in the queue, perhaps half corrected.
    #[default]
    Open,
    /// It was put aside.
    Skipped,
    /// Its labels were accepted, and are trained on.
    Done,
}

/// A reference's whole new state. To undo a change, send the state before it.
#[derive(Clone, Debug, Deserialize)]
pub struct Change {
    /// The reference, with its labels.
    #[serde(flatten)]
    pub example: Example,
    /// Its new status.
    pub status: Status,
    /// Whether the labels are a person's. If not, an open or skipped reference follows the model.
    pub edited: bool,
}

/// A file of corrections, which no other review can open meanwhile.
pub struct Corrections {
    done: Ledger,
    /// Skipped and half-corrected references. An entry in `done` overrides one here.
    pending: Ledger,
    _lock: File,
}

impl Corrections {
    /// Opens the file, which need not exist yet.
    pub fn open(path: &Path) -> Result<Self> {
        let refuse = |cause: &str| Error::Invalid(cause.into()).in_file(path);
        if path == Path::new("-") || path.is_dir() || path.extension().is_some_and(|ending| ending == "gz") {
            return Err(refuse("corrections are kept in a plain file, such as corrections.jsonl"));
        }
        // The file itself is replaced at each change, so it cannot carry the lock.
        let real = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let lock = File::options().append(true).create(true).open(beside(&real, ".", ".lock"));
        let lock = lock.map_err(|error| Error::from(error).in_file(path))?;
        // A file system that has no locks is still usable.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(refuse("another `shoshi review` is using this file: stop it, or choose another with -o"));
        }
        let (done, pending) = (Ledger::open(path.to_owned())?, Ledger::open(beside(&real, "", ".pending"))?);
        Ok(Self { done, pending, _lock: lock })
    }

    /// The file of accepted references.
    pub fn path(&self) -> &Path {
        &self.done.path
    }

    /// Takes in what other programs have written to the files.
    pub fn refresh(&mut self) -> Result<()> {
        self.done.refresh().and_then(|()| self.pending.refresh())
    }

    /// The status of `text`, and a person's labels for it if there are any.
    pub fn get(&self, text: &str) -> (Status, Option<&Example>) {
        if let Some(entry) = self.done.get(text) {
            return (Status::Done, Some(&entry.example));
        }
        let entry = self.pending.get(text);
        let status = if entry.is_some_and(|entry| entry.skipped) { Status::Skipped } else { Status::Open };
        (status, entry.filter(|entry| !entry.unedited).map(|entry| &entry.example))
    }

    /// The accepted references, oldest first.
    pub fn done(&self) -> impl DoubleEndedIterator<Item = &Example> {
        self.done.entries().map(|entry| &entry.example)
    }

    /// The skipped references, oldest first.
    pub fn skipped(&self) -> impl DoubleEndedIterator<Item = &Example> {
        let is_skipped = |example: &&Example| self.get(&example.text).0 == Status::Skipped;
        self.pending.entries().map(|entry| &entry.example).filter(is_skipped)
    }

    /// Makes a change, which is on disk when this returns.
    pub fn change(&mut self, Change { mut example, status, edited }: Change) -> Result<()> {
        let text = example.text.clone();
        example.check_length()?;
        if text.trim().is_empty() {
            return Err(Error::Invalid("the reference is empty".into()));
        }
        self.refresh()?;
        // In each order of writes, a kill between the two leaves either the old state or the new one.
        if status == Status::Done {
            self.done.set(&text, Some(Entry { example, skipped: false, unedited: false }))?;
            // The correction is safe, and overrides whatever could not be tidied away.
            _ = self.pending.set(&text, None);
            return Ok(());
        }
        if !edited {
            example = Example::from_spans(&text, &[]);
        }
        let entry = Entry { example, skipped: status == Status::Skipped, unedited: !edited };
        self.pending.set(&text, (edited || entry.skipped).then_some(entry))?;
        self.done.set(&text, None)
    }
}

fn beside(path: &Path, prefix: &str, suffix: &str) -> PathBuf {
    let mut name = std::ffi::OsString::from(prefix);
    name.extend([path.file_name().unwrap_or_default(), suffix.as_ref()]);
    path.with_file_name(name)
}
