//! Spans to a finished record.
//!
//! [`Record::new`] cleans the text, passes the spans through `repair`, and then only reads them.
//! [`History`] completes the references of a list that point to earlier ones.

mod access;
mod addresses;
mod build;
mod clean;
mod dates;
mod fields;
mod history;
mod identifiers;
mod issued;
mod kind;
mod language;
mod names;
mod numbers;
mod repair;
mod tagged;
mod tidy;
mod types;

pub use history::History;
pub use tagged::Tagged;
#[cfg(feature = "std")]
pub(crate) use types::range_ends;
pub use types::{BackReference, Date, Kind, Name, Names, Record, Text};
