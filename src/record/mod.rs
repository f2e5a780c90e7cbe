//! Spans to a finished record.
//!
//! [`Record::new`] cleans the text, corrects the spans where cue words leave no doubt, and reads each field.
//! [`History`] completes the references of a list that point to earlier ones.

mod access;
mod addresses;
mod build;
mod dates;
mod fields;
mod history;
pub(crate) mod hyphens;
mod identifiers;
mod kind;
mod months;
mod names;
mod normalize;
mod numbers;
mod numerals;
mod pointer;
mod repair;
mod tidy;
mod types;
mod words;

pub use history::History;
#[cfg(feature = "formats")]
pub(crate) use types::range_ends;
pub use types::{BackReference, Date, Kind, Name, Names, Record, Text};
