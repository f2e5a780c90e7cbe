//! Readers for labelled corpora.

use std::io::BufRead;
use std::path::Path;

use super::Example;
use crate::{Error, Result, input};

/// Reads a corpus in our JSONL, plain or gzipped. A fault is reported with its file and line.
pub fn read(path: &Path) -> Result<Vec<Example>> {
    read_jsonl(input::open(path)?).map_err(|error| error.in_file(path))
}

fn read_jsonl(source: impl BufRead) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for (index, line) in source.split(b'\n').enumerate() {
        let line = line?;
        if !line.trim_ascii().is_empty() {
            let fault = |error| Error::Invalid(format!("line {}: {error}", index + 1));
            examples.push(serde_json::from_slice(&line).map_err(fault)?);
        }
    }
    Ok(examples)
}
