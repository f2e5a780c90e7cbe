//! Linking references to a catalogue, and finding references to one work.
//!
//! An [`Index`] is one file, used in place and shared by all threads. Each thread has a [`Linker`], which looks up
//! candidates by the words and numbers of the raw string, weighs each against the reference, and answers with the
//! best if that is more likely right than wrong.
//!
//! ```no_run
//! use shoshi::link::{Index, Linker};
//! use shoshi::record::Record;
//!
//! # fn link(parser: &mut shoshi::Parser, model: &shoshi::Model) -> shoshi::Result<()> {
//! let mut linker = Linker::new(&Index::open("works.idx".as_ref())?);
//! let text = "J. Lafferty et al. Conditional randorn fields. In Proc. ICML, 2001.";
//! let spans = parser.parse(text)?;
//! let printed = Record::new(text, spans, model.dictionary());
//! if let Some(found) = linker.link(text, spans, printed.as_ref())? {
//!     println!("{} ({:.2}): {}", found.id, found.score, found.record.title);
//! }
//! # Ok(()) }
//! ```

mod answer;
mod build;
mod claims;
mod conflicts;
mod dedupe;
mod differences;
mod entry;
mod evidence;
mod fold;
mod index;
mod keys;
mod linker;
mod merge;
mod query;
mod signals;
mod values;
mod votes;
mod weights;
mod wording;

pub use crate::entry::Origin;
pub use answer::Match;
pub use build::{Builder, Prepared};
pub use dedupe::{Clusters, Reference, cluster, dedupe};
pub use differences::Fields;
pub(crate) use entry::KINDS;
pub use index::Index;
pub use linker::{Candidate, DEFAULT_THRESHOLD, Linker};
pub(crate) use merge::{absorb, fullness};
