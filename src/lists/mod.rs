//! Finds the reference lists on pages of text or OCR output, and splits them into references.
//!
//! A [`Finder`] takes lines or words, with boxes where the caller has them, or reads a whole document. Each
//! [`Reference`] has the text for a [`Parser`](crate::Parser), and leads any part of it back to the page:
//!
//! ```
//! use shoshi::lists::{Finder, ListModel};
//!
//! let mut finder = Finder::new(&ListModel::embedded()?);
//! finder.line("References", None)?;
//! finder.line("Adair, F. C. (1994). Hearing loss in or-", None)?;
//! finder.line("   chestras. Occupational Medicine, 33, 211-218.", None)?;
//! finder.line("Brandt, K. (2001). Salt and silver. London: Faber.", None)?;
//! finder.finish();
//!
//! let reference = finder.next_reference().unwrap();
//! assert_eq!(reference.text, "Adair, F. C. (1994). Hearing loss in orchestras. Occupational Medicine, 33, 211-218.");
//! let lines: Vec<u32> = reference.places(21..47).map(|place| place.line).collect();
//! assert_eq!(lines, [1, 2]);
//! # Ok::<(), shoshi::Error>(())
//! ```
//!
//! Each page's lines are put in reading order (`layout`) and reduced to classes of words (`scan`). A first pass of the
//! tagger finds the lists (`features`). A second settles each list by its own habits (`style`), and `sieve` drops junk.

#[doc(hidden)]
pub mod features;
mod finder;
pub(crate) mod join;
pub(crate) mod layout;
pub(crate) mod lexicon;
#[doc(hidden)]
pub mod model;
mod numbering;
mod overrule;
#[doc(hidden)]
pub mod pages;
#[doc(hidden)]
pub mod passes;
mod reference;
#[doc(hidden)]
pub mod row;
#[doc(hidden)]
pub mod scan;
mod section;
pub(crate) mod sieve;
mod style;
pub(crate) mod vocabulary;

pub use finder::Finder;
pub use model::ListModel;
pub use reference::{Place, Reference};

pub use crate::read::{LONGEST_LINE, Rect};
