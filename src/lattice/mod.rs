//! Scores in, best path and marginals out.
//!
//! There are two topologies over one pair of kernels: [`spans`], whose labelled runs are parted by gaps, and the dense
//! [`chain`], with one state at each position.

pub mod chain;
pub mod kernel;
pub mod span_marginals;
#[cfg(test)]
mod span_tests;
pub mod spans;
