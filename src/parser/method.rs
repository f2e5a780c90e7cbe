//! The methods behind one interface: tokens in, spans of tokens out.

use alloc::vec::Vec;

use super::crf;
use crate::dictionary::Dictionary;
use crate::store::Container;
use crate::text::{Separator, Token};
use crate::{Error, Result, Span};

/// A way of finding fields. The numbers are stored in model files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Shoshi's own conditional random field.
    #[default]
    Crf = 1,
}

impl Method {
    pub(super) fn from_number(number: u32) -> Result<Self> {
        match number {
            1 => Ok(Self::Crf),
            found => Err(Error::Newer { kind: "model's method", found, supported: 1 }),
        }
    }
}

/// What a method reads.
pub struct Input<'a> {
    /// The model's file.
    pub file: &'a Container,
    pub dictionary: Dictionary<'a>,
    /// The separator before the first token.
    pub lead: Separator,
    pub tokens: &'a [Token],
}

/// A method's part of a model.
pub enum Weights {
    Crf(crf::Weights),
}

impl Weights {
    pub fn open(method: Method, file: &Container) -> Result<Self> {
        match method {
            Method::Crf => crf::Weights::open(file).map(Self::Crf),
        }
    }

    pub fn method(&self) -> Method {
        match self {
            Self::Crf(_) => Method::Crf,
        }
    }
}

/// A method's part of a parser.
pub enum Decoder {
    Crf(crf::Decoder),
}

impl Decoder {
    /// Buffers for up to `tokens` tokens.
    pub fn new(weights: &Weights, tokens: usize, with_confidence: bool) -> Result<Self> {
        match weights {
            Weights::Crf(weights) => crf::Decoder::new(weights, tokens, with_confidence).map(Self::Crf),
        }
    }

    /// Fills `spans` with the fields, in order. Their offsets count tokens.
    pub fn decode(&mut self, weights: &Weights, input: &Input<'_>, spans: &mut Vec<Span>) {
        match (self, weights) {
            (Self::Crf(decoder), Weights::Crf(weights)) => decoder.decode(weights, input, spans),
        }
    }

    /// Gives the spans that were just decoded their confidence, and returns that of the whole.
    pub fn weigh(&mut self, weights: &Weights, input: &Input<'_>, spans: &mut [Span]) -> Option<f32> {
        match (self, weights) {
            (Self::Crf(decoder), Weights::Crf(weights)) => {
                decoder.weigh(input, spans).map(|signs| crf::confidence::probability(&weights.calibration, &signs))
            }
        }
    }
}
