//! Features as integers.
