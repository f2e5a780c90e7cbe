//! What a model says of a reference.

use super::Kind;
use crate::Span;

/// A reference's spans, with the kind of work if a model has told it. Spans alone convert into this.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tagged<'s> {
    /// The fields, in the order of the text.
    pub spans: &'s [Span],
    /// The kind of work. Without one, the record's fields decide.
    pub kind: Option<Kind>,
}

/// A kind that is less likely than this says less than the fields do.
const LIKELY: f32 = 0.5;

impl<'s> Tagged<'s> {
    /// Spans with what [`Parser::kind`](crate::Parser::kind) gave for them.
    pub fn new(spans: &'s [Span], kind: Option<(&str, f32)>) -> Self {
        let likely = kind.filter(|&(_, probability)| probability >= LIKELY);
        Self { spans, kind: likely.and_then(|(name, _)| Kind::ALL.into_iter().find(|kind| kind.csl() == name)) }
    }
}

impl<'s, Spans: AsRef<[Span]> + ?Sized> From<&'s Spans> for Tagged<'s> {
    fn from(spans: &'s Spans) -> Self {
        Self { spans: spans.as_ref(), kind: None }
    }
}
