//! The C ABI. `tests/header.rs` turns each public module into a section of `include/shoshi.h`, so their
//! documentation is written for C.
//!
//! Every export trusts its pointers as far as the header's conventions say: each is null, or valid for the call.
//! That is the one invariant behind the `unsafe` here. An `Option<&T>` is a pointer that may be null, and results
//! are written through `Option<&mut MaybeUninit<T>>`, since C need not initialise them.

#![allow(unsafe_code, non_camel_case_types, clippy::missing_safety_doc)]

mod boundary;
pub mod model;
pub mod parser;
pub mod span;
pub mod status;

#[cfg(all(feature = "firmware", not(feature = "std")))]
pub mod firmware;

#[cfg(feature = "std")]
pub mod batch;
#[cfg(feature = "std")]
mod encoding;

// A reference carries its record, its places and its match, so these modules come together.
#[cfg(all(feature = "embedded", feature = "lists", feature = "link"))]
pub mod bibliography;
#[cfg(all(feature = "embedded", feature = "lists", feature = "link"))]
pub mod extractor;
#[cfg(all(feature = "embedded", feature = "lists", feature = "link"))]
pub mod index;
#[cfg(all(feature = "embedded", feature = "lists", feature = "link"))]
mod item;
#[cfg(all(feature = "embedded", feature = "lists", feature = "link"))]
pub mod record;
#[cfg(all(feature = "embedded", feature = "lists", feature = "link"))]
pub mod reference;
