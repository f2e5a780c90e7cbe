//! The methods behind one interface: tokens in, spans of tokens out.

use alloc::vec::Vec;

use super::crf;
#[cfg(feature = "std")]
use super::published;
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
    /// Arauchi et al. (2012): one conditional random field cuts a reference, and another labels the parts.
    TwoStageCrf = 2,
    /// Okada et al. (2004): rules cut a reference, and support vector machines and a hidden Markov model label the parts.
    SvmHmm = 3,
}

impl Method {
    pub(super) fn from_number(number: u32) -> Result<Self> {
        match number {
            1 => Ok(Self::Crf),
            2 => Ok(Self::TwoStageCrf),
            3 => Ok(Self::SvmHmm),
            found => Err(Error::Newer { kind: "model's method", found, supported: 3 }),
        }
    }
}

/// What a method reads.
pub struct Input<'a> {
    /// The model's file.
    pub file: &'a Container,
    pub dictionary: Dictionary<'a>,
    /// The text that the tokens lie in.
    pub text: &'a str,
    /// The separator before the first token.
    pub lead: Separator,
    pub tokens: &'a [Token],
}

/// A method's part of a model.
pub enum Weights {
    Crf(crf::Weights),
    #[cfg(feature = "std")]
    Published(alloc::boxed::Box<published::Weights>),
}

impl Weights {
    pub fn open(method: Method, file: &Container, feature_set: u32) -> Result<Self> {
        match method {
            Method::Crf => crf::Weights::open(file, feature_set).map(Self::Crf),
            #[cfg(feature = "std")]
            _ => published::Weights::open(method, file).map(|weights| Self::Published(weights.into())),
            #[cfg(not(feature = "std"))]
            _ => Err(Error::Invalid("the model's method needs a build with the `std` feature".into())),
        }
    }

    pub fn method(&self) -> Method {
        match self {
            Self::Crf(_) => Method::Crf,
            #[cfg(feature = "std")]
            Self::Published(weights) => weights.method(),
        }
    }
}

/// A method's part of a parser.
#[allow(clippy::large_enum_variant, reason = "the default method's buffers stay in place")]
pub enum Decoder {
    Crf(crf::Decoder),
    #[cfg(feature = "std")]
    Published(alloc::boxed::Box<published::Decoder>),
}

impl Decoder {
    /// Buffers for up to `tokens` tokens.
    pub fn new(weights: &Weights, tokens: usize, with_confidence: bool) -> Result<Self> {
        match weights {
            Weights::Crf(weights) => crf::Decoder::new(weights, tokens, with_confidence).map(Self::Crf),
            #[cfg(feature = "std")]
            Weights::Published(weights) => {
                published::Decoder::new(weights, tokens, with_confidence).map(|decoder| Self::Published(decoder.into()))
            }
        }
    }

    /// Fills `spans` with the fields, in order. Their offsets count tokens.
    pub fn decode(&mut self, weights: &Weights, input: &Input<'_>, spans: &mut Vec<Span>) {
        match (self, weights) {
            (Self::Crf(decoder), Weights::Crf(weights)) => decoder.decode(weights, input, spans),
            #[cfg(feature = "std")]
            (Self::Published(decoder), Weights::Published(weights)) => decoder.decode(weights, input, spans),
            #[cfg(feature = "std")]
            _ => spans.clear(),
        }
    }

    /// Gives the spans that were just decoded their confidence, and returns that of the whole.
    pub fn weigh(&mut self, weights: &Weights, input: &Input<'_>, spans: &mut [Span]) -> Option<f32> {
        match (self, weights) {
            (Self::Crf(decoder), Weights::Crf(weights)) => decoder
                .weigh(weights, input, spans)
                .map(|signs| crf::confidence::probability(&weights.calibration, &signs)),
            #[cfg(feature = "std")]
            (Self::Published(decoder), Weights::Published(weights)) => decoder.weigh(weights, spans),
            #[cfg(feature = "std")]
            _ => None,
        }
    }
}
