//! English text: sentences, words, parts of speech and base phrases.

mod chunker;
mod features;
mod lexicon;
pub(super) mod sentences;
pub(super) mod stem;
mod tags;
pub mod train;

pub use chunker::Chunker;
pub(super) use tags::{Chunk, ChunkKind, Pos};
