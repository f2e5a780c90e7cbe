//! Readers for labelled corpora: our JSONL, AnyStyle XML, GROBID TEI and JATS.

mod align;
mod anystyle;
mod builder;
mod jats;
mod tei;
mod tree;

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use super::Example;
use crate::{DEFAULT_LIMIT, Error, Label, Result, input};

/// The largest corpus, unpacked.
const LIMIT: usize = 1 << 30;

/// Reads a corpus, plain or gzipped, whose format is known by its content. A fault is reported with its file and line.
pub fn read(path: &Path) -> Result<Vec<Example>> {
    let mut bytes = Vec::new();
    input::open(path)?
        .take(LIMIT as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(Error::from)
        .and_then(|_| parse(&bytes))
        .map_err(|error| error.in_file(path))
}

/// Reads a corpus from memory. It must hold at least one labelled reference.
pub fn parse(bytes: &[u8]) -> Result<Vec<Example>> {
    if bytes.len() > LIMIT {
        return Err(Error::Limit { what: "the corpus", limit: LIMIT >> 20, unit: "MiB" });
    }
    let text = str::from_utf8(bytes)
        .map_err(|error| fault_at(bytes, error.valid_up_to(), "not UTF-8: convert the file, as with iconv"))?;
    let examples = if text.trim_start().starts_with('<') { parse_xml(text)? } else { parse_jsonl(text)? };
    if examples.is_empty() {
        let expected = "JSON lines, AnyStyle's <sequence>, TEI's <bibl> or JATS's <mixed-citation> with tagged fields";
        return Err(Error::Invalid(format!("no labelled references: expected {expected}")));
    }
    Ok(examples)
}

fn parse_jsonl(text: &str) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    let mut offset = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        // Joined files have a byte-order mark in the middle.
        let json = line.trim_start_matches('\u{feff}').trim();
        if !json.is_empty() {
            let example = serde_json::from_str(json).map_err(|error| error.to_string().replace(" at line 1 ", " at "));
            examples.push(example.and_then(within_limit).map_err(|cause| fault_at(text.as_bytes(), offset, cause))?);
        }
        offset += line.len();
    }
    Ok(examples)
}

fn parse_xml(text: &str) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    tree::for_each(text, &["sequence", "bibl", "biblStruct", "ref", "mixed-citation"], |element| {
        let read = match element.name.as_str() {
            "sequence" => vec![anystyle::read(element)?],
            "bibl" => vec![tei::read_printed(element)],
            "biblStruct" => Vec::from_iter(tei::read_structured(element)),
            _ => jats::read(element),
        };
        for example in read.into_iter().filter(has_field) {
            examples.push(within_limit(example).map_err(|cause| fault_on(element.line, cause))?);
        }
        Ok(())
    })?;
    Ok(examples)
}

fn has_field(example: &Example) -> bool {
    example.pieces().any(|(mark, _)| mark.is_some_and(|mark| mark != Label::Marker.into()))
}

fn within_limit(example: Example) -> Result<Example, String> {
    if example.text.len() > DEFAULT_LIMIT {
        return Err(Error::Limit { what: "the reference", limit: DEFAULT_LIMIT, unit: "bytes" }.to_string());
    }
    Ok(example)
}

fn fault_at(bytes: &[u8], offset: usize, cause: impl Display) -> Error {
    fault_on(memchr::memchr_iter(b'\n', &bytes[..offset]).count() + 1, cause)
}

fn fault_on(line: usize, cause: impl Display) -> Error {
    Error::Invalid(format!("line {line}: {cause}"))
}
