//! Corrections to the list itself: references that were cut in two, joined, added or retyped.
//!
//! The input is never written to. Each mend is kept, and made again whenever its file is read.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use shoshi::store::write_atomically;
use shoshi::{DEFAULT_LIMIT, Entry, Error, Result};

use super::ledger::{VERSION, parse_line, read_lines};
use crate::web::view::{Cited, Document, Stretch};

/// Neighbouring references, and what takes their place. To undo it, swap `from` and `to`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mend {
    /// The file's name.
    pub file: String,
    /// Its [digest](Document::digest).
    pub digest: u32,
    /// The index of the first. If the texts stand elsewhere by now, the nearest place counts.
    pub at: usize,
    pub from: Vec<String>,
    pub to: Vec<String>,
    /// Lines that were passed over, and are now part of `to`. They are only for drawing it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<Stretch>,
}

impl Mend {
    /// Refuses texts that could not be reviewed.
    pub fn check(&self) -> Result<()> {
        if self.to.iter().any(|text| text.len() > DEFAULT_LIMIT) {
            return Err(Error::Limit { what: "the reference", limit: DEFAULT_LIMIT, unit: "bytes" });
        }
        if self.from.iter().chain(&self.to).any(|text| text.is_empty() || text.trim() != text) {
            return Err(Error::Invalid("a reference is empty, or has spaces around it".into()));
        }
        Ok(())
    }

    /// Whether it was made to this file, even if that has since been moved, or else renamed or edited.
    pub fn concerns(&self, document: &Document) -> bool {
        self.digest == document.digest || Path::new(&self.file).file_name() == Path::new(&document.name).file_name()
    }

    /// Where it fits a document. An addition has no text to go by, and fits only the very same one.
    pub fn place(&self, document: &Document) -> Option<usize> {
        let references = &document.references;
        if self.from.is_empty() {
            return (self.digest == document.digest).then_some(self.at.min(references.len()));
        }
        let fits = |at: &usize| {
            let found = references.get(*at..).into_iter().flatten().take(self.from.len());
            found.map(|cited| &*cited.text).eq(self.from.iter().map(String::as_str))
        };
        let nearest = || (0..references.len()).filter(fits).min_by_key(|at| at.abs_diff(self.at));
        self.concerns(document).then(|| Some(self.at).filter(fits).or_else(nearest))?
    }

    /// Makes it at `at`. What it takes out goes to `replaced`, from where undoing brings it back whole.
    pub fn make(&self, document: &mut Document, at: usize, replaced: &mut Vec<Cited>) {
        let old: Vec<_> = document.references.drain(at..at + self.from.len()).collect();
        let mut stretches: Vec<_> = old.iter().flat_map(|cited| &cited.stretches).chain(&self.lines).copied().collect();
        stretches.sort();
        let shares = document.sheet.share(&self.to.iter().map(String::as_str).collect::<Vec<_>>(), &stretches);
        let neighbour = old.first().or(document.references.get(at.saturating_sub(1)));
        let (line, list) = (old.first().map_or(0, |cited| cited.line), neighbour.map_or(0, |cited| cited.list));
        let in_note = old.first().and_then(|cited| cited.entry.as_ref()?.note_number.clone()).map(|number| {
            let mut entry = Box::<Entry<'_>>::default();
            entry.note_number = Some(number);
            entry
        });
        replaced.extend(old);
        let new = self.to.iter().zip(shares).map(|(text, stretches)| {
            match replaced.iter().rposition(|cited| *cited.text == **text) {
                Some(earlier) => Cited { confidence: None, ..replaced.remove(earlier) },
                None => {
                    Cited { text: (**text).into(), confidence: None, line, list, stretches, entry: in_note.clone() }
                }
            }
        });
        document.references.splice(at..at, new.collect::<Vec<_>>());
    }

    fn undoes(&self, other: &Self) -> bool {
        (self.digest, self.at, &self.from, &self.to) == (other.digest, other.at, &other.to, &other.from)
    }
}

/// A file of mends, one JSON object a line, in the order in which they were made.
pub struct Mends {
    path: PathBuf,
    pub all: Vec<Mend>,
}

impl Mends {
    /// A file that does not exist yet is empty.
    pub fn open(path: PathBuf) -> Result<Self> {
        let parse = |json: &str| parse_line::<Mend>(json, "a mend").and_then(|mend| mend.check().map(|()| mend));
        Ok(Self { all: if path.exists() { read_lines(&path, parse)? } else { Vec::new() }, path })
    }

    /// Adds a mend, which is on disk when this returns.
    pub fn push(&mut self, mend: &Mend) -> Result<()> {
        #[derive(Serialize)]
        struct Line<'a> {
            review_version: u32,
            #[serde(flatten)]
            mend: &'a Mend,
        }
        let mut all = self.all.clone();
        if all.pop_if(|last| mend.undoes(last)).is_none() {
            all.push(mend.clone());
        }
        write_atomically(&self.path, |out| {
            all.iter().try_for_each(|mend| {
                serde_json::to_writer(&mut *out, &Line { review_version: VERSION, mend })
                    .map_err(std::io::Error::from)?;
                Ok(writeln!(out)?)
            })
        })?;
        self.all = all;
        Ok(())
    }
}
