//! A linear tagger over the chain lattice.
