//! The method of Okada et al.
