//! Readers for labelled corpora: our JSONL, AnyStyle XML, GROBID TEI and JATS.

mod align;
mod anystyle;
mod builder;
mod jats;
mod tei;
mod tree;

use std::path::Path;

use super::Example;
use shoshi::read::text::fault_on;
use shoshi::{Error, Label, Result};

/// The largest corpus, unpacked.
const LIMIT: usize = 1 << 30;

/// Reads a corpus, plain or gzipped, whose format is known by its content. A fault is reported with its file and line.
pub fn read(path: &Path) -> Result<Vec<Example>> {
    parse_text(&shoshi::read::text::read_text(path, "the corpus", LIMIT)?).map_err(|error| error.in_file(path))
}

/// Reads a corpus from memory. It must hold at least one labelled reference.
pub fn parse(bytes: &[u8]) -> Result<Vec<Example>> {
    parse_text(str::from_utf8(bytes).map_err(|error| shoshi::read::text::not_utf8(bytes, error))?)
}

fn parse_text(text: &str) -> Result<Vec<Example>> {
    let text = text.trim_start_matches('\u{feff}');
    let examples = if text.trim_start().starts_with('<') { parse_xml(text)? } else { parse_jsonl(text)? };
    if examples.is_empty() {
        let expected = "JSON lines, AnyStyle's <sequence>, TEI's <bibl> or JATS's <mixed-citation> with tagged fields";
        return Err(Error::Invalid(format!("no labelled references: expected {expected}")));
    }
    Ok(examples)
}

fn parse_jsonl(text: &str) -> Result<Vec<Example>> {
    let parse = |(number, json): (usize, &str)| {
        if !json.starts_with('{') || !json.contains(r#""segments""#) {
            let expected = r#"each line must be one object with "segments", as `shoshi review` writes them"#;
            return Err(fault_on(number, format_args!("not a labelled reference: {expected}")));
        }
        let example: Example =
            serde_json::from_str(json).map_err(|error| fault_on(number, shoshi::read::text::json_fault(&error)))?;
        example.check_length().map_err(|error| fault_on(number, error))?;
        Ok(example)
    };
    shoshi::read::text::lines(text).map(parse).collect()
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
            example.check_length().map_err(|error| fault_on(element.line, error))?;
            examples.push(example);
        }
        Ok(())
    })?;
    Ok(examples)
}

fn has_field(example: &Example) -> bool {
    example.pieces().any(|(mark, _)| mark.is_some_and(|mark| mark != Label::Marker.into()))
}
