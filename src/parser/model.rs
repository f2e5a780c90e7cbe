//! Opening a model and finding its dictionary.

use alloc::sync::Arc;

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::kind;
use super::method::{Method, Weights};
use crate::dictionary::{self, Dictionary, DictionaryFile};
use crate::features::FEATURE_SET;
use crate::store::{Bucket, Container, Format, Section, Table, Tag, le};
use crate::{Bytes, Error, Result};

/// The format of model files.
pub const FORMAT: Format = Format { tag: *b"MODL", name: "model", version: 1 };
/// The section with the [`Description`].
pub const DESCRIPTION: Tag = *b"DESC";

/// What every model says of itself.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Description {
    /// The number of its [`Method`].
    pub method: le::U32,
    /// The [`FEATURE_SET`] that it was trained with.
    pub feature_set: le::U32,
    /// The identity of the dictionary that it was trained with.
    pub dictionary: le::U64,
}

/// A trained model with its dictionary. It is immutable, and clones share it.
#[derive(Clone)]
pub struct Model(pub Arc<Contents>);

pub struct Contents {
    pub file: Container,
    pub weights: Weights,
    pub feature_set: u32,
    /// The classifier of kinds of work, if the model has one.
    pub kinds: Option<Section<kind::Row>>,
    words: Words,
}

enum Words {
    Own(Section<Bucket>),
    Apart(DictionaryFile),
}

impl Model {
    /// The default model, which is part of the library.
    #[cfg(feature = "embedded")]
    pub fn embedded() -> Result<Self> {
        Self::new(Container::open(crate::store::embed!("default.model"), FORMAT)?, None)
    }

    /// Maps a model file, and a dictionary file if one is given.
    ///
    /// Without a dictionary, the model uses its own, or else the embedded one if it was trained with that.
    /// See [`Bytes::map`] for what must not happen to a mapped file.
    #[cfg(feature = "std")]
    pub fn open(model: &std::path::Path, dictionary: Option<&std::path::Path>) -> Result<Self> {
        let file = verified(Bytes::map(model)?).map_err(|error| error.in_file(model))?;
        let open = |path| DictionaryFile::open(Bytes::map(path)?).map_err(|error| error.in_file(path));
        Self::new(file, dictionary.map(open).transpose()?).map_err(|error| error.in_file(model))
    }

    /// Opens a model, and perhaps its dictionary, from memory.
    pub fn from_bytes(model: Bytes, dictionary: Option<Bytes>) -> Result<Self> {
        Self::new(verified(model)?, dictionary.map(DictionaryFile::open).transpose()?)
    }

    fn new(file: Container, given: Option<DictionaryFile>) -> Result<Self> {
        let description: &Description = file.single(DESCRIPTION)?;
        let found = description.feature_set.get();
        if found > FEATURE_SET {
            return Err(Error::Newer { kind: "model's feature set", found, supported: FEATURE_SET });
        }
        let words = match given {
            Some(given) => Words::Apart(given),
            None if file.has(dictionary::ENTRIES) => Words::Own(file.section(dictionary::ENTRIES)?),
            #[cfg(feature = "embedded")]
            None => Words::Apart(DictionaryFile::embedded()?),
            #[cfg(not(feature = "embedded"))]
            None => return Err(Error::WrongDictionary),
        };
        if matches!(&words, Words::Apart(apart) if apart.identity() != description.dictionary.get()) {
            return Err(Error::WrongDictionary);
        }
        let weights = Weights::open(Method::from_number(description.method.get())?, &file, found)?;
        let kinds = file.has(kind::ROWS).then(|| file.section(kind::ROWS)).transpose()?;
        Ok(Self(Arc::new(Contents { file, weights, feature_set: found, kinds, words })))
    }

    /// The model's dictionary.
    pub fn dictionary(&self) -> Dictionary<'_> {
        match &self.0.words {
            Words::Own(entries) => Dictionary(Table(self.0.file.get(*entries))),
            Words::Apart(file) => file.dictionary(),
        }
    }

    /// The method that the model was trained by.
    pub fn method(&self) -> Method {
        self.0.weights.method()
    }
}

fn verified(bytes: Bytes) -> Result<Container> {
    let file = Container::open(bytes, FORMAT)?;
    file.verify().map(|()| file)
}

impl core::fmt::Debug for Model {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("Model").field("method", &self.method()).finish_non_exhaustive()
    }
}
