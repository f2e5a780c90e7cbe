//! Phrase books: how the papers of a field say things, such as `we present the results of <NP>`.
//!
//! ```no_run
//! use shoshi::lists::ListModel;
//! use shoshi_phrases::{Book, Chunker, Corpus, Method, Query};
//!
//! let corpus = Corpus::read(&["papers".into()], &Chunker::embedded()?, &ListModel::embedded()?, |_| {})?;
//! let mut file = Vec::new();
//! Book::write(&corpus.mine(Method::Standard, None)?, corpus.paper_count(), &mut file)?;
//! let book = Book::from_bytes(file.into())?;
//! for entry in book.search(&Query { words: "result", ..Query::default() }) {
//!     println!("{}", entry?.phrase);
//! }
//! # Ok::<(), shoshi::Error>(())
//! ```

mod book;
mod corpus;
mod english;
mod mining;
mod papers;
mod section;
mod table;

pub use book::{Book, Counted, Example, Kind, Phrase, Query, Slot, Use};
#[doc(hidden)]
pub use book::{GLOSSARY, Wanted};
pub use corpus::{Corpus, Progress};
pub use english::Chunker;
#[doc(hidden)]
pub use english::stem::{forms, stem};
pub use english::train;
pub use mining::{FEWEST_PAPERS, Method};
pub use section::Section;
pub use table::csv_header;
