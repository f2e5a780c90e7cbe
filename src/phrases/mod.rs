//! Phrase books.
