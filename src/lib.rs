//! Shoshi turns printed bibliographic references, Japanese and Western, clean or misread by OCR, into linked records.
//!
//! A [`Model`] is immutable, and threads share it. A [`Parser`] owns the buffers, so each thread has its own, and a parse
//! allocates nothing. It gives [`Span`]s: labelled byte ranges of your own text.
//!
//! ```
//! use shoshi::{Label, Model, Parser};
//!
//! let model = Model::embedded()?;
//! let mut parser = Parser::new(&model);
//!
//! let text = "坂口真理子（2010）「商店街の世代交代」『都市問題』101巻4号，75-98頁．";
//! let spans = parser.parse(text)?;
//! let title = spans.iter().find(|span| span.label == Label::Title);
//! assert_eq!(title.map(|span| span.text(text)), Some("商店街の世代交代"));
//! # Ok::<(), shoshi::Error>(())
//! ```
//!
//! A [`record::Record`] makes names, dates and numbers of the spans, and `formats` writes it for other programs.
//!
//! ```
//! use shoshi::formats::{Entry, Format};
//! use shoshi::record::Record;
//! # let model = shoshi::Model::embedded()?;
//! # let mut parser = shoshi::Parser::new(&model);
//!
//! let text = "Adair FC, Mbeki L. Hearing loss in brass players. J Occup Aud. 1994;33(2):211-8.";
//! let parse = parser.parse_with_confidence(text)?;
//! assert!(parse.confidence > 0.9);
//!
//! let record = Record::new(text, parse.spans, model.dictionary()).expect("a reference");
//! assert_eq!(record.authors.list[1].family, "Mbeki");
//! assert_eq!(record.pages, "211-218");
//! assert!(Format::Bibtex.document(&Entry::of(&record)).starts_with("@article{"));
//! # Ok::<(), shoshi::Error>(())
//! ```
//!
//! `lists` finds the references on pages, `link` matches them to a catalogue, and `train` makes your own models.
//!
//! # Features
//!
//! The default features build the whole `shoshi` command. A library needs less: with `default-features = false` the crate
//! is `no_std`, and `std`, `embedded` (the default model), `formats`, `lists` and `link` add what they name.

#![cfg_attr(not(any(feature = "std", test)), no_std)]

extern crate alloc;

mod error;
mod label;
mod span;
#[cfg(any(feature = "lists", feature = "train"))]
mod xml;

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
