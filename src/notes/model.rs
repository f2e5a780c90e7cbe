//! The citation tagger's stored weights.

use std::path::Path;
use std::sync::Arc;

use super::tagging::State;
use crate::dictionary::{Dictionary, DictionaryFile};
use crate::store::{Container, Format};
use crate::tagger::{Name, Tagger};
use crate::{Bytes, Result};

/// The version covers the states and the features too.
pub const FORMAT: Format = Format { tag: *b"NOTE", name: "note model", version: 1 };
pub const CITATIONS: Name = *b"CIT";

/// What finds the citations within a note. It is immutable, and clones share it.
#[derive(Clone)]
pub struct NoteModel(pub(super) Arc<Parts>);

pub(super) struct Parts {
    pub tagger: Tagger,
    pub file: Container,
    /// The default dictionary, in a build that has it. The tagger is trained to do without it too.
    dictionary: Option<DictionaryFile>,
}

impl Parts {
    pub fn dictionary(&self) -> Dictionary<'_> {
        self.dictionary.as_ref().map_or(Dictionary::EMPTY, DictionaryFile::dictionary)
    }
}

impl NoteModel {
    /// The default model, which is part of the library.
    #[cfg(feature = "embedded")]
    pub fn embedded() -> Result<Self> {
        Self::from_bytes(include_bytes!("../../models/notes.model").as_slice().into())
    }

    /// Reads a file that `shoshi train-notes` wrote.
    pub fn open(path: &Path) -> Result<Self> {
        Self::from_bytes(Bytes::read(path)?).map_err(|error| error.in_file(path))
    }

    /// Opens a model from memory, and checks all of it.
    pub fn from_bytes(bytes: Bytes) -> Result<Self> {
        let file = Container::open(bytes, FORMAT)?;
        file.verify()?;
        let tagger = Tagger::open(&file, FORMAT, CITATIONS, State::ALL.len())?;
        #[cfg(feature = "embedded")]
        let dictionary = Some(DictionaryFile::embedded()?);
        #[cfg(not(feature = "embedded"))]
        let dictionary = None;
        Ok(Self(Arc::new(Parts { tagger, file, dictionary })))
    }
}
