//! The model, which is shared, and the parser, which owns the buffers.

use crate::dictionary::Dictionary;
use crate::{Bytes, Error, Result, Span};

/// The longest reference, in bytes, that a parser takes unless it is given another limit.
pub const DEFAULT_LIMIT: usize = 16_384;

/// A trained model with its dictionary. It is immutable, and clones share it.
#[derive(Clone)]
pub struct Model {}

impl Model {
    /// The default model, which is part of the library.
    #[cfg(feature = "embedded")]
    pub fn embedded() -> Result<Self> {
        Err(Error::Truncated("model"))
    }

    /// Maps a model file, and a dictionary file if one is given.
    #[cfg(feature = "std")]
    pub fn open(model: &std::path::Path, dictionary: Option<&std::path::Path>) -> Result<Self> {
        Self::from_bytes(Bytes::map(model)?, dictionary.map(Bytes::map).transpose()?)
    }

    /// Opens a model from memory.
    pub fn from_bytes(_model: Bytes, _dictionary: Option<Bytes>) -> Result<Self> {
        Err(Error::Truncated("model"))
    }

    /// The model's dictionary.
    pub fn dictionary(&self) -> Dictionary<'_> {
        Dictionary::EMPTY
    }
}

/// Spans with the confidence of the whole.
#[derive(Clone, Copy, Debug)]
pub struct Parse<'a> {
    /// The fields, in the order of the text.
    pub spans: &'a [Span],
    /// The probability that every field is right.
    pub confidence: f32,
}

/// Parses one reference at a time. Use one for each thread.
pub struct Parser {
    model: Model,
}

impl Parser {
    /// A parser for references of up to [`DEFAULT_LIMIT`] bytes. It keeps the model alive.
    pub fn new(model: &Model) -> Self {
        Self { model: model.clone() }
    }

    /// A parser for references of up to `limit` bytes. Its memory grows with the limit.
    pub fn with_limit(model: &Model, _limit: usize) -> Result<Self> {
        Ok(Self::new(model))
    }

    /// The parser's model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The fields of one reference, or none if the text is no reference.
    pub fn parse(&mut self, _text: &str) -> Result<&[Span]> {
        Ok(&[])
    }

    /// The same spans as [`Parser::parse`], with their confidence.
    pub fn parse_with_confidence(&mut self, _text: &str) -> Result<Parse<'_>> {
        Ok(Parse { spans: &[], confidence: 0.0 })
    }
}
