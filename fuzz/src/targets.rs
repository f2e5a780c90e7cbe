//! The fuzz targets. `SHOSHI_FUZZ` names the one to run; `make fuzz` runs each in turn.

#![no_main]

extern crate alloc;

mod c_calls;
mod checks;
mod command;
mod fixtures;
mod readers;
mod references;
mod servers;
mod stored;

#[allow(unused, unused_attributes)]
#[path = "../../crates/capi/src/lib.rs"]
mod capi;

use std::sync::LazyLock;

type Target = fn(&[u8]);

static TARGET: LazyLock<Target> = LazyLock::new(|| match std::env::var("SHOSHI_FUZZ").as_deref() {
    Ok("references") => references::text,
    Ok("records") => references::marked,
    Ok("models") => stored::model,
    Ok("files") => stored::other,
    Ok("pages") => readers::pages,
    Ok("documents" | "pdfs") => readers::document,
    Ok("catalogues") => readers::catalogue,
    Ok("corpora") => readers::corpus,
    Ok("papers") => readers::paper,
    Ok("lines") => command::lines,
    Ok("servers") => servers::run,
    Ok("c-calls") => c_calls::run,
    _ => panic!("set SHOSHI_FUZZ to one of FUZZ_TARGETS in make/fuzz.mk"),
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
