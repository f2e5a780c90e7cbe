//! Readers for labelled corpora.
