//! Papers as JSON objects: one on each line, or indented, or in an array.

use serde::Deserialize;
use serde_json::{Deserializer, Value};

use super::Paper;
use super::references::without_references;
use crate::section::{Outline, heads_references};
use shoshi::lists::ListModel;
use shoshi::{Error, Result};

#[derive(Deserialize)]
struct Object {
    #[serde(default)]
    id: Value,
    title: Option<String>,
    sections: Vec<Part>,
}

#[derive(Deserialize)]
struct Part {
    heading: Option<String>,
    text: Option<String>,
}

/// Whether a file starts as JSON does, unlike a text that starts with `[1]`.
pub fn starts(bytes: &[u8]) -> bool {
    let bytes = bytes.trim_ascii_start();
    bytes.strip_prefix(b"[").unwrap_or(bytes).trim_ascii_start().starts_with(b"{")
}

/// Whether its first object starts on the first line, so that each line can be read by itself.
pub fn is_in_lines(bytes: &[u8]) -> bool {
    let first = bytes.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_end();
    first.starts_with(b"{") && first.len() > 1
}

pub fn read(text: &str, lists: &ListModel) -> Result<Vec<Paper>> {
    let text = text.trim().trim_end_matches(',');
    let objects: serde_json::Result<Vec<Object>> = if text.starts_with('[') {
        serde_json::from_str(text)
    } else {
        Deserializer::from_str(text).into_iter().collect()
    };
    let malformed =
        |error| Error::Invalid(format!(r#"it is not {{"id", "title", "sections": [{{"heading", "text"}}]}}: {error}"#));
    Ok(objects.map_err(malformed)?.into_iter().map(|object| paper(object, lists)).collect())
}

fn paper(object: Object, lists: &ListModel) -> Paper {
    let id = match object.id {
        Value::String(id) => id,
        Value::Number(id) => id.to_string(),
        _ => String::new(),
    };
    let mut outline = Outline::default();
    let parts =
        object.sections.into_iter().map(|part| (part.heading.unwrap_or_default(), part.text.unwrap_or_default()));
    let sections = parts.filter(|(heading, _)| !heads_references(heading));
    let mut sections: Vec<_> = sections.map(|(heading, text)| (outline.enter(&heading, false), text)).collect();
    // A list whose heading a converter missed ends up in the last section.
    if let Some((_, text)) = sections.last_mut() {
        *text = without_references(text, lists);
    }
    Paper { id, title: object.title.unwrap_or_default(), sections }
}
