//! The model, which is shared, and the parser, which owns the buffers.

pub mod crf;
mod edges;
pub mod kind;
pub mod method;
pub mod model;
#[cfg(feature = "std")]
pub mod published;
#[cfg(feature = "std")]
pub mod svm_hmm;
#[cfg(feature = "std")]
pub mod two_stage;

use alloc::vec::Vec;

pub use method::Method;
use method::{Decoder, Input, Weights};
pub use model::Model;

use crate::error::reserved;
use crate::features::refine;
use crate::text::{Token, tokenize_with};
use crate::{Error, Label, Result, Span};

/// The longest reference, in bytes, that a parser takes unless it is given another limit.
pub const DEFAULT_LIMIT: usize = 16_384;
/// The highest limit that a parser can be given.
pub const HIGHEST_LIMIT: usize = 262_144;

/// Spans with the confidence of the whole.
#[derive(Clone, Copy, Debug)]
pub struct Parse<'a> {
    /// The fields, in the order of the text.
    pub spans: &'a [Span],
    /// The probability that every field, and the kind of work, is right; 0 if there are none.
    pub confidence: f32,
}

/// Parses one reference at a time, without allocating. Use one for each thread.
pub struct Parser {
    model: Model,
    limit: usize,
    tokens: Vec<Token>,
    spans: Vec<Span>,
    decoder: Decoder,
    /// The latest parse's kind, if its confidence needed that.
    kind: Option<(&'static str, f32)>,
    level: fearless_simd::Level,
}

impl Parser {
    /// A parser for references of up to [`DEFAULT_LIMIT`] bytes. It keeps the model alive.
    ///
    /// # Panics
    ///
    /// If memory runs out. [`Parser::with_limit`] returns an error instead.
    pub fn new(model: &Model) -> Self {
        Self::with_limit(model, DEFAULT_LIMIT).expect("no memory for a parser")
    }

    /// A parser for references of up to `limit` bytes. It reserves about 500 bytes for each byte of the limit, and
    /// touches only what the longest reference so far has needed.
    pub fn with_limit(model: &Model, limit: usize) -> Result<Self> {
        Self::build(model, limit, true)
    }

    /// A parser that gives no confidence, in a fifth of the memory if the model has no network.
    pub fn without_confidence(model: &Model, limit: usize) -> Result<Self> {
        Self::build(model, limit, false)
    }

    fn build(model: &Model, limit: usize, with_confidence: bool) -> Result<Self> {
        if limit > HIGHEST_LIMIT {
            return Err(Error::Limit { what: "the longest reference asked for", limit: HIGHEST_LIMIT, unit: "bytes" });
        }
        let tokens = most_tokens(limit);
        let decoder = Decoder::new(&model.0.weights, tokens, with_confidence)?;
        let (model, level) = (model.clone(), crate::simd::capped_level());
        Ok(Self { model, limit, tokens: reserved(tokens)?, spans: reserved(tokens)?, decoder, kind: None, level })
    }

    /// The parser's model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The longest reference that this parser takes, in bytes.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// The spans of the latest parse again, for use beside [`Parser::kind`].
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The fields of one reference, or none if the text is no reference.
    pub fn parse(&mut self, text: &str) -> Result<&[Span]> {
        self.parse_and(text, |_, _, _, _| Some(())).map(|(spans, _)| spans)
    }

    /// The same spans as [`Parser::parse`], with their confidence. It takes about a third longer.
    pub fn parse_with_confidence(&mut self, text: &str) -> Result<Parse<'_>> {
        let (_, mut confidence) = self.parse_and(text, Decoder::weigh)?;
        self.kind = self.kind();
        if let (Some((_, sure)), Weights::Crf(weights)) = (self.kind, &self.model.0.weights) {
            confidence = crf::confidence::with_kind(&weights.calibration, confidence, sure);
        }
        Ok(Parse { spans: &self.spans, confidence })
    }

    /// The kind of work that the latest parse cites, as a CSL type such as `legal_case`, and its probability.
    ///
    /// There is none if that parse found no reference, or if the model was trained without kinds.
    pub fn kind(&self) -> Option<(&'static str, f32)> {
        let rows = self.model.0.file.get(self.model.0.kinds?);
        let classify = || kind::classify(rows, &self.tokens, &self.spans);
        self.kind.or_else(|| classify().map(|(kind, probability)| (kind::NAMES[kind], probability)))
    }

    /// Parses, and lets `weigh` see the spans while they still count tokens.
    pub fn parse_and<T: Default>(
        &mut self,
        text: &str,
        weigh: impl FnOnce(&mut Decoder, &Weights, &Input<'_>, &mut [Span]) -> Option<T>,
    ) -> Result<(&[Span], T)> {
        self.spans.clear();
        self.kind = None;
        if text.len() > self.limit {
            return Err(Error::Limit { what: "the reference", limit: self.limit, unit: "bytes" });
        }
        let lead = tokenize_with(self.level, text, most_tokens(self.limit), &mut self.tokens);
        if self.model.0.feature_set > 1 {
            refine(text, &mut self.tokens);
        }
        let (file, dictionary) = (&self.model.0.file, self.model.dictionary());
        let input = Input { file, dictionary, text, lead, tokens: &self.tokens };
        self.decoder.decode(&self.model.0.weights, &input, &mut self.spans);
        let is_name_alone = fields(&self.spans).eq([Label::Title]) && self.model.0.kinds.is_some();
        if !is_reference(&self.spans) && !is_name_alone {
            self.spans.clear();
            return Ok((&[], T::default()));
        }
        let weight = weigh(&mut self.decoder, &self.model.0.weights, &input, &mut self.spans)
            .ok_or_else(|| Error::Invalid("this parser was made without room for confidence".into()))?;
        edges::place(text, lead, &self.tokens, &mut self.spans);
        if is_name_alone && !self.kind().is_some_and(is_cited_by_name) {
            self.spans.clear();
            return Ok((&[], T::default()));
        }
        Ok((&self.spans, weight))
    }
}

/// Even kanji and initials take three bytes a token. In denser text, the last token takes in what is left.
fn most_tokens(limit: usize) -> usize {
    limit / 3 + 1
}

fn fields(spans: &[Span]) -> impl Iterator<Item = Label> {
    spans.iter().map(|span| span.label).filter(|&label| label != Label::Marker)
}

/// A statute or a case needs no more than its name.
fn is_cited_by_name((kind, probability): (&str, f32)) -> bool {
    matches!(kind, "legislation" | "legal_case") && probability > 0.9
}

/// A heading or a sentence may pass for a title, a name or a note, but a reference has an address or a second field.
fn is_reference(spans: &[Span]) -> bool {
    let mut fields = fields(spans);
    let first = fields.next();
    matches!(first, Some(Label::Doi | Label::Url | Label::Identifier)) || fields.any(|label| Some(label) != first)
}
