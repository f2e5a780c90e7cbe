//! Synthetic references.
