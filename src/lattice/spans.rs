//! The lattice of labelled spans and gaps.
