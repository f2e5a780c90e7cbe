//! Generates `include/shoshi.h`, a section for each module of `crates/capi`, and compares it with the committed file.

use std::fs;

const HEADER: &str = "../../include/shoshi.h";
const SECTIONS: [&str; 11] = [
    "status",
    "span",
    "model",
    "parser",
    "firmware",
    "batch",
    "record",
    "reference",
    "bibliography",
    "extractor",
    "index",
];

const OPENING: &str = r#"/*
 * Shoshi turns printed bibliographic references, Japanese and Western, into linked records.
 * Generated from crates/capi by `make header`. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Conventions
 *   - A call that can fail returns a status: SHOSHI_OK, which is 0, or an error. On an error its
 *     results are NULL or 0, and its handle stays usable.
 *   - A null pointer gives SHOSHI_ERROR_NULL, unless the call allows it or its length is 0.
 *   - Text is a pointer and a length, in UTF-8 unless a flag says otherwise. Paths end in NUL.
 *     The library keeps no pointer to either after the call.
 *   - A handle keeps the message of its latest call. A call that opens a file has no handle yet:
 *     it writes the message to `message`, which may be NULL, cut to fit and ended by NUL.
 *   - The library starts no thread, prints nothing and keeps no global state.
 */

#ifndef SHOSHI_H
#define SHOSHI_H

#include <stddef.h>
#include <stdint.h>
#ifndef SHOSHI_FIRMWARE
#include <stdio.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif
"#;

const CLOSING: &str = "\n#endif /* not SHOSHI_FIRMWARE */\n\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n";

fn section(module: &str) -> String {
    let path = format!("src/{module}.rs");
    let source = fs::read_to_string(&path).unwrap();
    let title: String =
        source.lines().map_while(|line| line.strip_prefix("//!")).map(|line| format!(" *{line}\n")).collect();

    let config = cbindgen::Config {
        language: cbindgen::Language::C,
        style: cbindgen::Style::Type,
        documentation_style: cbindgen::DocumentationStyle::C99,
        no_includes: true,
        usize_is_size_t: true,
        line_length: 120,
        tab_width: 4,
        export: cbindgen::ExportConfig { include: vec![format!("shoshi_{module}")], ..Default::default() },
        ..Default::default()
    };
    let mut items = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(&path).generate().unwrap().write(&mut items);
    let mut items = String::from_utf8(items).unwrap().trim().to_owned();
    // What follows the firmware's section needs an operating system.
    if module == "firmware" {
        items = format!("#ifdef SHOSHI_FIRMWARE\n\n{items}\n\n#else");
    }
    format!("\n/* {}\n{title} */\n\n{items}\n", "=".repeat(116))
}

#[test]
fn the_committed_header_is_current() {
    let header = [OPENING, &SECTIONS.map(section).concat(), CLOSING].concat();
    if std::env::var_os("SHOSHI_WRITE_HEADER").is_some() {
        fs::write(HEADER, &header).unwrap();
    }
    assert!(fs::read_to_string(HEADER).unwrap() == header, "{HEADER} is out of date: run `make header`");
}
