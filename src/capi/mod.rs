//! The C ABI. `tests/header.rs` turns each public module into a section of `include/shoshi.h`, so their
//! documentation is written for C.
//!
//! Every export trusts its pointers as far as the header's conventions say: each is null, or valid for the call.
//! That is the one invariant behind the `unsafe` here. An `Option<&T>` is a pointer that may be null, and results
//! are written through `Option<&mut MaybeUninit<T>>`, since C need not initialise them.

#![allow(unsafe_code, non_camel_case_types, clippy::missing_safety_doc)]

mod boundary;
#[cfg(feature = "std")]
mod encoding;

#[cfg(feature = "std")]
pub mod batch;
#[cfg(all(feature = "firmware", not(feature = "std")))]
pub mod firmware;
pub mod model;
pub mod parser;
pub mod span;
pub mod status;
