//! The dense lattice: one state at each position.
