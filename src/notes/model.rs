//! The citation tagger's stored weights.

use std::path::Path;
use std::sync::Arc;

use super::tagging::State;
use crate::store::{Container, Format};
use crate::tagger::{Name, Tagger};
use crate::{Bytes, Result};

/// The version covers the states and the features too.
pub const FORMAT: Format = Format { tag: *b"NOTE", name: "note model", version: 1 };
pub const CITATIONS: Name = *b"CIT";

/// What finds the citations within a note. It is immutable, and clones share it.
#[derive(Clone)]
pub struct NoteModel(pub(super) Arc<(Tagger, Container)>);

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
        Ok(Self(Arc::new((Tagger::open(&file, FORMAT, CITATIONS, State::ALL.len())?, file))))
    }
}
