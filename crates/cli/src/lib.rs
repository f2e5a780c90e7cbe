//! The `shoshi` command and its pages. It is a library only so that tests and fuzz targets can reach its parts.

#![allow(missing_docs)]

pub mod commands;
pub mod common;
pub mod phrase_page;
pub mod review;
pub mod web;
