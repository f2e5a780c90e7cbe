//! Shoshi turns printed bibliographic references, in many scripts, clean or misread by OCR, into linked records.
//!
//! # From a document to BibTeX
//!
//! A [`Bibliography`] reads documents, exports and single references, links and de-duplicates them, and writes any format.
//!
//! ```
//! use shoshi::{Bibliography, Format};
//!
//! let mut bibliography = Bibliography::new()?;
//! bibliography.read_file("examples/paper.pdf")?;
//! print!("{}", bibliography.export(Format::Bibtex));
//! # assert!(bibliography.entries.len() > 2);
//! # Ok::<(), shoshi::Error>(())
//! ```
//!
//! Each [`Entry`] has its text, its fields, its record and its places on the page. A [`Pipeline`] holds the models and
//! settings, and streams many files on many threads. The rest of this page takes the steps one at a time.
//!
//! # Parsing
//!
//! A [`Parser`] gives [`Span`]s: labelled byte ranges of your own text. It owns the buffers, so a parse allocates nothing.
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
//! A [`Model`] is immutable, and threads share it. Give each thread its own parser, and keep that for all its references.
//!
//! # Records and exports
//!
//! A [`record::Record`] makes names, dates and numbers of the spans, and `formats` writes it for other programs.
//!
//! ```
//! use shoshi::record::Record;
//! use shoshi::{Entry, Format};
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
//! assert!(Format::Bibtex.document(&Entry::of(record)).starts_with("@article{"));
//! # Ok::<(), shoshi::Error>(())
//! ```
//!
//! For a list that says `ibid.` or `———`, let a [`record::History`] make the records.
//!
//! # From a page to references
//!
//! `lists` finds the references in text, hOCR or ALTO, and joins their lines for the parser.
//!
//! ```
//! use shoshi::lists::{Finder, ListModel};
//!
//! let page = "References
//! [1] F. C. Adair and L. Mbeki, Hearing loss in brass play-
//!     ers, J. Occup. Aud., vol. 33, pp. 211-218, 1994.
//! [2] M. Costa, Noise at Work. London: Harbour Press, 2010.";
//! let mut references = Vec::new();
//! Finder::new(&ListModel::embedded()?).read(page.as_bytes(), |reference| {
//!     references.push(reference.text);
//!     Ok(())
//! })?;
//! assert_eq!(references.len(), 2);
//! assert!(references[0].contains("brass players"));
//! # Ok::<(), shoshi::Error>(())
//! ```
//!
//! From there, `link` matches references to a catalogue that `shoshi index` has read, and [`Model::open`] opens a model
//! from `shoshi train`.
//!
//! # Features
//!
//! With neither of these default features, the crate is `no_std`, and parses and makes records.
//!
//! | feature | adds |
//! |---|---|
//! | `std` | Files, finding references on pages, linking, exports, the two published methods, and the choice of instruction set at run time |
//! | `embedded` | The default models |

#![cfg_attr(not(any(feature = "std", test)), no_std)]

extern crate alloc;

mod error;
mod label;
mod span;

pub mod record;

#[cfg(feature = "std")]
mod bibliography;
#[cfg(feature = "std")]
mod entry;
#[cfg(feature = "std")]
pub mod formats;
#[cfg(feature = "std")]
pub mod link;
#[cfg(feature = "std")]
pub mod lists;
#[cfg(feature = "std")]
pub mod notes;
#[cfg(feature = "std")]
pub mod pipeline;
#[cfg(feature = "std")]
pub mod read;

// What the workspace's trainers share with the decoder. No public signature needs these.
#[doc(hidden)]
pub mod dictionary;
#[doc(hidden)]
pub mod features;
#[doc(hidden)]
pub mod language;
#[doc(hidden)]
pub mod lattice;
#[doc(hidden)]
pub mod parser;
#[doc(hidden)]
pub mod simd;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod tagger;
#[doc(hidden)]
pub mod text;
#[cfg(feature = "std")]
#[doc(hidden)]
pub mod threads;

pub use dictionary::Dictionary;
pub use error::{Error, Result};
pub use label::Label;
pub use parser::{DEFAULT_LIMIT, HIGHEST_LIMIT, Method, Model, Parse, Parser};
pub use span::Span;
pub use store::Bytes;
#[cfg(feature = "std")]
pub use {bibliography::Bibliography, entry::Entry, entry::Link, formats::Format, pipeline::Pipeline};

#[cfg(feature = "std")]
#[doc(hidden)]
pub use bibliography::working_bytes;
#[doc(hidden)]
pub use error::check_room;
