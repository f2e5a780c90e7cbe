//! Shoshi turns printed bibliographic references into linked records.

#![cfg_attr(not(any(feature = "std", test)), no_std)]

extern crate alloc;

mod error;
mod label;
mod span;

#[doc(hidden)]
pub mod dictionary;
#[doc(hidden)]
pub mod lattice;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod tagger;
#[doc(hidden)]
pub mod text;

mod features;
mod parser;
pub mod record;

#[cfg(feature = "capi")]
pub mod capi;
#[cfg(feature = "formats")]
pub mod formats;
#[cfg(feature = "tools")]
pub mod input;
#[cfg(feature = "link")]
pub mod link;
#[cfg(feature = "lists")]
pub mod lists;
#[cfg(feature = "phrases")]
pub mod phrases;
#[cfg(feature = "review")]
pub mod review;
#[cfg(feature = "train")]
pub mod train;
#[cfg(feature = "web")]
pub mod web;

pub use error::{Error, Result};
pub use label::Label;
pub use parser::{DEFAULT_LIMIT, HIGHEST_LIMIT, Method, Model, Parse, Parser};
pub use span::Span;
pub use store::Bytes;
