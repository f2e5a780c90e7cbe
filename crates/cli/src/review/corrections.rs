//! What people have decided: accepted references in one file, which is a corpus, and unfinished ones in another.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::checked::kind_named;
use super::ledger::{Entry, Ledger};
use super::mends::Mends;
use super::queue::Spot;
use shoshi::text::mix;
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
    /// It is no reference.
    Struck,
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
    /// The type that a person chose, by its name in CSL.
    pub kind: Option<String>,
    /// The [revision](Corrections::revision) that was changed. If it is no longer the latest, nothing is saved.
    pub revision: Option<u32>,
    /// Which of its copies is on show.
    pub spot: Option<Spot>,
}

/// A file of corrections, which no other review can open meanwhile.
pub struct Corrections {
    done: Ledger,
    /// Skipped, struck and half-corrected references. An entry in `done` overrides one here.
    pending: Ledger,
    /// How the references were cut, joined, added and retyped.
    pub mends: Mends,
    _lock: Option<Lock>,
}

/// A locked file. Closing it is not enough to free it, since a child process that is starting holds a copy.
struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

impl Corrections {
    /// Opens the file, which need not exist yet.
    pub fn open(path: &Path) -> Result<Self> {
        let refuse = |cause: &str| Error::Invalid(cause.into()).in_file(path);
        if path == Path::new("-") || path.is_dir() || path.extension().is_some_and(|ending| ending == "gz") {
            return Err(refuse("corrections are kept in a plain file, such as corrections.jsonl"));
        }
        // The file itself is replaced at each change, so it cannot carry the lock.
        let lock = File::options().append(true).create(true).open(beside(path, ".", ".lock"));
        let lock = lock.map_err(|error| Error::from(error).in_file(path))?;
        // A file system that has no locks is still usable.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(refuse("another `shoshi review` is using this file: stop it, or choose another with -o"));
        }
        Ok(Self { _lock: Some(Lock(lock)), ..Self::read(path)? })
    }

    /// Reads the file without keeping others out, for one who will change nothing.
    pub fn read(path: &Path) -> Result<Self> {
        let (done, pending) = (Ledger::open(path.to_owned())?, Ledger::open(beside(path, "", ".pending"))?);
        Ok(Self { done, pending, mends: Mends::open(beside(path, "", ".mends"))?, _lock: None })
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
        let (status, entry) = self.entry(text);
        (status, entry.filter(|entry| status == Status::Done || !entry.unedited).map(|entry| &entry.example))
    }

    /// The type that a person chose for `text`, by its name in CSL.
    pub fn kind(&self, text: &str) -> Option<&str> {
        self.entry(text).1?.kind.as_deref()
    }

    /// A number that changes with anything that is kept of `text`.
    pub fn revision(&self, text: &str) -> u32 {
        let state = serde_json::to_vec(&(self.get(text), self.kind(text))).unwrap_or_default();
        state.into_iter().fold(0, |revision, byte| mix(revision, byte.into()))
    }

    fn entry(&self, text: &str) -> (Status, Option<&Entry>) {
        match (self.done.get(text), self.pending.get(text)) {
            (done @ Some(_), _) => (Status::Done, done),
            (_, pending @ Some(Entry { struck: true, .. })) => (Status::Struck, pending),
            (_, pending @ Some(Entry { skipped: true, .. })) => (Status::Skipped, pending),
            (_, pending) => (Status::Open, pending),
        }
    }

    /// The accepted references, oldest first.
    pub fn done(&self) -> impl DoubleEndedIterator<Item = &Example> {
        self.with_status(Status::Done)
    }

    /// The skipped references, oldest first.
    pub fn skipped(&self) -> impl DoubleEndedIterator<Item = &Example> {
        self.with_status(Status::Skipped)
    }

    /// The references that are kept with a status, oldest first. Those that are open are drafts.
    pub fn with_status(&self, status: Status) -> impl DoubleEndedIterator<Item = &Example> {
        let ledger = if status == Status::Done { &self.done } else { &self.pending };
        ledger.entries().map(|entry| &entry.example).filter(move |example| self.entry(&example.text).0 == status)
    }

    /// Makes a change, which is on disk when this returns.
    pub fn change(&mut self, Change { mut example, status, edited, kind, .. }: Change) -> Result<()> {
        let text = example.text.clone();
        example.check_length()?;
        if text.trim().is_empty() {
            return Err(Error::Invalid("the reference is empty".into()));
        }
        if let Some(name) = kind.as_deref().filter(|name| kind_named(name).is_none()) {
            return Err(Error::Invalid(format!("there is no type {name:?}")));
        }
        self.refresh()?;
        // In each order of writes, a kill between the two leaves either the old state or the new one.
        if status == Status::Done {
            self.done.set(&text, Some(Entry { example, kind, ..Entry::default() }))?;
            // The correction is safe, and overrides whatever could not be tidied away.
            _ = self.pending.set(&text, None);
            return Ok(());
        }
        if !edited {
            example = Example::from_spans(&text, &[]);
        }
        let (skipped, struck) = (status == Status::Skipped, status == Status::Struck);
        let entry = Entry { example, skipped, struck, kind: kind.filter(|_| edited), unedited: !edited };
        self.pending.set(&text, (edited || status != Status::Open).then_some(entry))?;
        self.done.set(&text, None)
    }
}

/// The path of a file that goes with another.
pub fn beside(path: &Path, prefix: &str, suffix: &str) -> PathBuf {
    let path = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut name = std::ffi::OsString::from(prefix);
    name.extend([path.file_name().unwrap_or_default(), suffix.as_ref()]);
    path.with_file_name(name)
}
