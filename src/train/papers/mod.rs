//! Learners for the two published methods.
