//! The list finder's stored weights.

use std::path::Path;
use std::sync::Arc;

use super::passes::{LineKind, Role};
use crate::store::{Container, Format};
use crate::tagger::{Name, Tagger};
use crate::{Bytes, Result};

/// The version covers the features too. Version 2 adds those of type, for which version 1 has no weights.
pub const FORMAT: Format = Format { tag: *b"LIST", name: "list model", version: 2 };
pub const LINE_KINDS: Name = *b"ZON";
pub const ROLES: Name = *b"ROL";

/// What a [`Finder`](super::Finder) has learnt. It is immutable, and clones share it.
#[derive(Clone)]
pub struct ListModel(pub Arc<Taggers>);

pub struct Taggers {
    pub file: Container,
    pub kinds: Tagger,
    pub roles: Tagger,
}

impl ListModel {
    /// The default model, which is part of the library.
    #[cfg(feature = "embedded")]
    pub fn embedded() -> Result<Self> {
        Self::from_bytes(include_bytes!("../../models/lists.model").as_slice().into())
    }

    /// Reads a file that `shoshi train-lists` wrote.
    pub fn open(path: &Path) -> Result<Self> {
        Self::from_bytes(Bytes::read(path)?).map_err(|error| error.in_file(path))
    }

    /// Opens a model from memory, and checks all of it.
    pub fn from_bytes(bytes: Bytes) -> Result<Self> {
        let file = Container::open(bytes, FORMAT)?;
        file.verify()?;
        let kinds = Tagger::open(&file, FORMAT, LINE_KINDS, LineKind::ALL.len())?;
        let roles = Tagger::open(&file, FORMAT, ROLES, Role::ALL.len())?;
        Ok(Self(Arc::new(Taggers { file, kinds, roles })))
    }
}
