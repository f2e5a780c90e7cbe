//! Learners, corpora, synthetic references and evaluation.

pub mod corpus;
pub mod eval;
mod example;
pub mod papers;
#[cfg(feature = "synthetic")]
pub mod synthetic;
pub mod tagger;

pub use example::{Example, Mark, Segment};
