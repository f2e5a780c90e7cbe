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
 * Shoshi turns printed bibliographic references, in many scripts, into linked records.
 * Generated from crates/capi by `make header`. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Conventions
 *   - A call that can fail returns a status: SHOSHI_OK, which is 0, or an error. On an error its
 *     results are NULL or 0, and its handle stays usable.
 *   - A null pointer gives SHOSHI_ERROR_NULL, unless the call allows it or its length is 0.
 *   - Text is a pointer and a length, in UTF-8 unless a flag says otherwise. Paths end in NUL,
 *     and are UTF-8 on Windows. The library keeps no pointer to either after the call.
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

// The version of this header. `shoshi_version` gives that of the library.
@VERSION@
// Whether this header is of that version or a later one, for `#if`.
#define SHOSHI_VERSION_AT_LEAST(major, minor, patch) \
    (SHOSHI_VERSION_MAJOR * 1000000 + SHOSHI_VERSION_MINOR * 1000 + SHOSHI_VERSION_PATCH >= \
     (major) * 1000000 + (minor) * 1000 + (patch))

// On Windows, define SHOSHI_STATIC to link the static library.
#if defined(_WIN32) && !defined(SHOSHI_STATIC)
#define SHOSHI_API __declspec(dllimport)
#else
#define SHOSHI_API
#endif

#ifdef __cplusplus
extern "C" {
#endif
"#;

const CLOSING: &str = r#"
#ifdef _WIN32
// A stream belongs to the caller's C runtime, which need not be the DLL's, so the writing is done here.
static inline uint32_t shoshi_write_in_caller(shoshi_bibliography *list, uint32_t format, uint32_t flags, FILE *stream) {
    const char *text;
    size_t length;
    uint32_t status = stream ? shoshi_bibliography_export(list, format, flags, &text, &length) : SHOSHI_ERROR_NULL;
    if (status != SHOSHI_OK) return status;
    return fwrite(text, 1, length, stream) == length && fflush(stream) == 0 ? SHOSHI_OK : SHOSHI_ERROR_IO;
}
#define shoshi_bibliography_write shoshi_write_in_caller
#endif

#endif /* not SHOSHI_FIRMWARE */

#ifdef __cplusplus
}
#endif

#endif
"#;

const VERSION: [(&str, &str); 4] = [
    ("MAJOR", env!("CARGO_PKG_VERSION_MAJOR")),
    ("MINOR", env!("CARGO_PKG_VERSION_MINOR")),
    ("PATCH", env!("CARGO_PKG_VERSION_PATCH")),
    ("STRING", concat!('"', env!("CARGO_PKG_VERSION"), '"')),
];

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
        function: cbindgen::FunctionConfig { prefix: Some("SHOSHI_API".into()), ..Default::default() },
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
    let version = VERSION.map(|(part, value)| format!("#define SHOSHI_VERSION_{part} {value}\n")).concat();
    let header = [&*OPENING.replace("@VERSION@", &version), &SECTIONS.map(section).concat(), CLOSING].concat();
    if std::env::var_os("SHOSHI_WRITE_HEADER").is_some() {
        fs::write(HEADER, &header).unwrap();
    }
    assert!(fs::read_to_string(HEADER).unwrap() == header, "{HEADER} is out of date: run `make header`");
}
