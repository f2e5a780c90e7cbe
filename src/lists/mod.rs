//! Finding and splitting reference lists.
