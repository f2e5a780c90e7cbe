//! The C ABI. `tests/header.rs` turns each public module into a section of `include/shoshi.h`, so their
//! documentation is written for C.
//!
//! Every export trusts its pointers as far as the header's conventions say: each is null, or valid for the call.
//! That is the one invariant behind the `unsafe` here. An `Option<&T>` is a pointer that may be null, and results
//! are written through `Option<&mut MaybeUninit<T>>`, since C need not initialise them.

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(unsafe_code, non_camel_case_types, clippy::missing_safety_doc)]

extern crate alloc;

mod boundary;
mod float;
pub mod model;
pub mod parser;
pub mod span;
pub mod status;

#[cfg(not(feature = "std"))]
pub mod firmware;

#[cfg(feature = "std")]
pub mod batch;
#[cfg(feature = "std")]
mod encoding;
#[cfg(feature = "std")]
mod indexing;
#[cfg(feature = "std")]
mod room;

#[cfg(feature = "std")]
pub mod bibliography;
#[cfg(feature = "std")]
pub mod extractor;
#[cfg(feature = "std")]
pub mod index;
#[cfg(feature = "std")]
pub mod record;
#[cfg(feature = "std")]
pub mod reference;
