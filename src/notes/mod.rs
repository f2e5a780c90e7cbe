//! Citations in footnotes, endnotes and 注.
//!
//! A [`Finder`](crate::lists::Finder) gives them after a document's lists, and so every [`Bibliography`](crate::Bibliography)
//! has them. Only the tagger is of use on its own:
//!
//! ```
//! let note = "The point is disputed. See Claire Tessier, Salt and the State (Leeds: Northmoor, 2003), 12; ibid., 60.";
//! let citations = shoshi::notes::Citations::default().find(note);
//! assert!(note[citations[0].bytes.clone()].starts_with("Claire Tessier"));
//! assert!(citations[1].is_short);
//! ```
//!
//! Rows that open with a number (`mark`) and count up are tested for notes (`series`). The tagger finds the citations
//! in each (`tagging`). After parsing, its `form` says whether it is short. If so it is read (`pointer`), and compared with
//! each `work` that fits among the document's `works`.

mod collector;
mod entries;
#[doc(hidden)]
pub mod features;
mod form;
mod mark;
#[doc(hidden)]
pub mod model;
mod pointer;
mod series;
#[doc(hidden)]
pub mod tagging;
mod work;
mod works;

pub(crate) use collector::{Collector, InNote};
pub use collector::{LONGEST_NOTE, MOST_NOTES};
pub(crate) use entries::first_work;
pub use model::NoteModel;
pub use tagging::{Citation, Citations};
pub(crate) use works::Works;
