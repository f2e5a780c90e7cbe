//! AnyStyle's training data: a `<sequence>` of tagged stretches, which spaces part.

use super::builder::{Builder, book_or_meeting};
use super::tree::{Element, Node};
use crate::{Example, Mark};
use shoshi::read::text::fault_on;
use shoshi::{Label, Result};

pub fn read(sequence: &Element) -> Result<Example> {
    let mut builder = Builder::default();
    for child in &sequence.children {
        match child {
            Node::Text(text) => builder.push(None, text),
            Node::Element(field) => {
                let unknown = || fault_on(field.line, format!("unknown label <{}>", field.name));
                builder.push(Some(mark(field).ok_or_else(unknown)?), &format!(" {} ", field.text()));
            }
        }
    }
    Ok(builder.finish())
}

fn mark(field: &Element) -> Option<Mark> {
    let label = match field.name.to_lowercase().as_str() {
        "volume" => return Some(Mark::Numbers),
        "citation-number" => Label::Marker,
        "container-title" => book_or_meeting(&field.text()),
        "collection-title" => Label::Series,
        "director" | "producer" => Label::Author,
        "authority" => Label::Institution,
        "isbn" | "pmid" | "pmcid" | "arxiv" => Label::Identifier,
        "medium" | "source" | "unknown" => Label::Note,
        same => return Mark::from_name(same),
    };
    Some(label.into())
}
