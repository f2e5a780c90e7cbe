//! Records in XML: EndNote's, and JPCOAR's, alone or as a repository sends them over OAI-PMH.

use std::io::{self, BufRead};
use std::sync::Arc;

use quick_xml::events::BytesStart;

use super::mapping::Mapping;
use super::{Body, Item, LONGEST_RECORD};
use crate::read::xml::{self, Reader, Visitor};
use crate::{Error, Result};

/// The format of XML that starts like this, if it holds records.
pub fn format_of(sample: &[u8]) -> Option<&'static str> {
    let has = |tag: &str| memchr::memmem::find(sample, tag.as_bytes()).is_some();
    match sample.trim_ascii_start().starts_with(b"<") {
        true if has(":jpcoar ") || has("<jpcoar ") || has(":jpcoar\n") || has(":jpcoar\r") => Some("jpcoar"),
        true if has("<xml>") && has("<records") => Some("endnote"),
        _ => None,
    }
}

/// The text of one element.
struct Value {
    path: String,
    language: String,
    /// Which child of the record it is in.
    child: usize,
    text: String,
}

struct Collector {
    mapping: Arc<Mapping>,
    /// The depth and the line of the open record.
    record: Option<(usize, usize)>,
    open: Vec<Value>,
    values: Vec<Value>,
    children: usize,
    bytes: usize,
    ready: Option<Item>,
}

impl Visitor for Collector {
    fn start(&mut self, element: &BytesStart<'_>, depth: usize, line: usize) -> Result<()> {
        let name = element.local_name().into_inner();
        if self.record.is_none() {
            let root = if self.mapping.format == "jpcoar" { "jpcoar" } else { "record" };
            (self.record, self.bytes) = ((name == root).then_some((depth, line)), 0);
        } else if name != "style" {
            self.children += usize::from(self.open.is_empty());
            let parent = self.open.last().map_or("", |parent| &parent.path);
            let (path, child) = (format!("{parent}/{name:.64}"), self.children);
            let mut value = Value { path, language: String::new(), child, text: String::new() };
            xml::attributes(element, |key, raw| {
                match key {
                    "xml:lang" => value.language = format!("{raw:.16}"),
                    "name" if name == "ref-type" => value.text = format!("{raw};"),
                    "identifierType" | "dateType" | "descriptionType" | "contributorType" | "relationType" => {
                        value.path = format!("{}@{raw:.32}", value.path);
                    }
                    _ => {}
                }
                Ok(())
            })?;
            self.open.push(value);
        }
        Ok(())
    }

    fn end(&mut self, name: &str, depth: usize) {
        match self.record {
            Some((root, line)) if root == depth => {
                self.record = None;
                let mut values = std::mem::take(&mut self.values);
                choose_language(&mut values, &self.mapping);
                let pairs = values.into_iter().map(|value| (value.path, value.text)).collect();
                self.ready = Some(match self.bytes {
                    ..=LONGEST_RECORD => Item { line: line as u64, body: Body::Named(pairs, self.mapping.clone()) },
                    _ => Item::too_long(line as u64),
                });
            }
            Some(_) if name != "style" => {
                let is_wanted =
                    |value: &Value| self.bytes <= LONGEST_RECORD && !self.mapping.rules(&value.path).is_empty();
                if let Some(value) = self.open.pop().filter(is_wanted) {
                    self.bytes += size_of::<Value>();
                    self.values.push(value);
                }
            }
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        if let Some(value) = self.open.last_mut().filter(|_| self.bytes <= LONGEST_RECORD) {
            self.bytes += text.len();
            value.text.extend(text.chars().map(|one| if one == '\r' { '\n' } else { one }));
        }
    }

    fn needs_entities(&self) -> bool {
        false
    }
}

/// Puts the values in the work's own language first, and keeps one spelling of each name.
fn choose_language(values: &mut Vec<Value>, mapping: &Mapping) {
    let stated = values.iter().find(|value| value.path == "/language").and_then(|value| mapping.language(&value.text));
    let first = || values.first().map(|value| value.language.clone());
    let own = stated.map(String::from).or_else(first).unwrap_or_default();
    // Kana and Latin readings of a title are not titles.
    let is_reading = |value: &Value| value.language.starts_with("ja-");
    values.retain(|value| !is_reading(value) || value.path.ends_with("Name"));
    let is_name = |value: &Value| value.path.ends_with("creatorName") || value.path.ends_with("contributorName");
    values
        .sort_by_key(|value| (if is_name(value) { value.child } else { 0 }, value.language != own, is_reading(value)));
    values.dedup_by(|next, kept| is_name(next) && next.child == kept.child);
}

pub fn items(source: impl BufRead, format: &'static str) -> impl Iterator<Item = io::Result<Item>> {
    let (mapping, open, values) = (Mapping::new(format).into(), Vec::new(), Vec::new());
    let mut collector = Collector { mapping, record: None, open, values, children: 0, bytes: 0, ready: None };
    let mut reader = Some(Reader::new(source));
    std::iter::from_fn(move || {
        while collector.ready.is_none() {
            match reader.as_mut()?.step(&mut collector) {
                Ok(true) => {}
                Ok(false) => reader = None,
                Err(error) => {
                    reader = None;
                    return Some(Err(if let Error::Io(error) = error {
                        error
                    } else {
                        io::Error::other(error.to_string())
                    }));
                }
            }
        }
        collector.ready.take().map(Ok)
    })
}
