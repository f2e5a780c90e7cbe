//! The references under review, in order of doubt.

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use shoshi::{Error, Model, Parser, Result};

/// The most different references in one review.
pub const MOST_REFERENCES: usize = 2_000_000;

/// Different references, each with a model's confidence. Spans are not kept: the few on show are parsed again.
#[derive(Clone, Default)]
pub struct Queue {
    order: Vec<(Arc<str>, f32)>,
    copies: Arc<HashMap<Arc<str>, u32>>,
}

impl Queue {
    /// Adds a reference. A blank one is left out, and a copy of an earlier one is only counted.
    pub fn push(&mut self, text: &str, confidence: f32) -> Result<()> {
        let (text, copies) = (text.trim(), Arc::make_mut(&mut self.copies));
        if let Some(count) = copies.get_mut(text) {
            *count = count.saturating_add(1);
        } else if copies.len() == MOST_REFERENCES {
            return Err(Error::Limit { what: "the review", limit: MOST_REFERENCES, unit: "different references" });
        } else if !text.is_empty() {
            let text = Arc::<str>::from(text);
            copies.insert(Arc::clone(&text), 1);
            self.order.push((text, confidence));
        }
        Ok(())
    }

    /// Each text with its confidence.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, f32)> {
        self.order.iter().map(|(text, confidence)| (&**text, *confidence))
    }

    pub(super) fn copies(&self, text: &str) -> u32 {
        self.copies.get(text).copied().unwrap_or_default()
    }

    pub(super) fn sort(&mut self) {
        self.order.sort_by(|one, other| one.1.total_cmp(&other.1));
    }

    /// Takes each confidence from `model`, on all cores, and sorts.
    pub(super) fn rank(&mut self, model: &Model) {
        self.order.par_iter_mut().with_min_len(256).for_each_init(
            || Parser::new(model),
            |parser, (text, confidence)| {
                *confidence = parser.parse_with_confidence(text).map_or(0.0, |parse| parse.confidence);
            },
        );
        self.sort();
    }
}
