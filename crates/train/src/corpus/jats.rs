//! JATS: a `<mixed-citation>` with its fields tagged, or a plain one beside an `<element-citation>`.

use super::align::{self, Field};
use super::builder::{Builder, book_or_meeting};
use super::tree::{Element, Node};
use crate::Example;
use shoshi::Label;

/// Reads a `<ref>`, or a citation that stands alone. One with no printed form gives nothing.
pub fn read(reference: &Element) -> Vec<Example> {
    let structured = reference.find(&|element| matches!(element.name.as_str(), "element-citation" | "nlm-citation"));
    let mut marker = reference.elements().find(|child| child.name == "label").map(Element::text);
    let read_one = |(index, printed): (usize, &Element)| match structured.get(index) {
        Some(fields) if printed.named("source").is_empty() => read_structured(fields, &printed.text()),
        _ => read_tagged(printed, marker.take()),
    };
    reference.named("mixed-citation").into_iter().enumerate().map(read_one).collect()
}

fn read_tagged(citation: &Element, marker: Option<String>) -> Example {
    let mut builder = Builder::default();
    builder.push(Some(Label::Marker.into()), &format!("{} ", marker.unwrap_or_default()));
    walk(citation, source_label(citation), Label::Author, &mut |piece| match piece {
        Piece::Between(text) => builder.push(None, text),
        Piece::Field(label, element) => {
            // Many publishers leave the separators to their stylesheet.
            match builder.touching() {
                Some(_) if element.name == "lpage" => builder.push(None, "–"),
                Some(before) if before == label.into() => builder.push(None, ", "),
                Some(_) => builder.push(None, " "),
                None => {}
            }
            builder.push(Some(label.into()), &if label.is_person() { printed_name(element) } else { element.text() });
            if element.name == "lpage" {
                builder.join_range(label.into());
            }
        }
    });
    builder.finish()
}

fn read_structured(citation: &Element, printed: &str) -> Example {
    let mut fields = Vec::new();
    walk(citation, source_label(citation), Label::Author, &mut |piece| {
        let Piece::Field(label, element) = piece else { return };
        fields.push(match (element.name.as_str(), element.text_of("surname")) {
            ("lpage", _) => return,
            ("fpage", _) => Field::range(label.into(), &element.text(), &citation.text_of("lpage")),
            (_, surname) if !surname.is_empty() => {
                Field::person(label.into(), &surname, &element.text_of("given-names"))
            }
            _ => Field::new(label.into(), &element.text()),
        });
    });
    align::locate(printed, fields)
}

enum Piece<'a> {
    Between(&'a str),
    Field(Label, &'a Element),
}

fn walk(parent: &Element, source: Label, role: Label, visit: &mut impl FnMut(Piece<'_>)) {
    let role = match parent.attribute("person-group-type") {
        "editor" | "compiler" | "guest-editor" => Label::Editor,
        "translator" | "transed" => Label::Translator,
        _ => role,
    };
    for child in &parent.children {
        match child {
            Node::Text(text) => visit(Piece::Between(text)),
            // An identifier for machines, which is not printed.
            Node::Element(element) if element.name == "object-id" => {}
            Node::Element(element) => match label(element, source, role) {
                Some(label) => visit(Piece::Field(label, element)),
                None => walk(element, source, role, visit),
            },
        }
    }
}

fn label(element: &Element, source: Label, role: Label) -> Option<Label> {
    Some(match element.name.as_str() {
        "name" | "string-name" | "collab" => role,
        "article-title" | "chapter-title" | "part-title" | "data-title" | "trans-title" => Label::Title,
        "source" => source,
        "conf-name" => Label::Conference,
        "series" => Label::Series,
        "volume" => Label::Volume,
        "issue" | "supplement" => Label::Issue,
        "fpage" | "lpage" | "page-range" | "elocation-id" | "size" => Label::Pages,
        "year" => Label::Year,
        "month" | "season" => Label::Month,
        "day" => Label::Day,
        "publisher-name" => Label::Publisher,
        "institution" => Label::Institution,
        "publisher-loc" | "conf-loc" => Label::Location,
        "edition" => Label::Edition,
        "pub-id" | "ext-link" | "uri" if element.text().trim_start().starts_with("10.") => Label::Doi,
        "ext-link" | "uri" => Label::Url,
        "pub-id" | "isbn" | "issn" | "patent" => Label::Identifier,
        "comment" if element.attribute("content-type") == "genre" => Label::Genre,
        "comment" if element.elements().next().is_none() => Label::Note,
        "date-in-citation" | "access-date" => Label::Note,
        _ => return None,
    })
}

/// `<source>` is the container where there is one, and otherwise the work itself.
fn source_label(citation: &Element) -> Label {
    let has = |name| !citation.named(name).is_empty();
    let is_part = ["article-title", "chapter-title", "part-title", "data-title"].into_iter().any(has);
    match citation.attribute("publication-type") {
        "journal" => Label::Journal,
        _ if !is_part => Label::Title,
        "confproc" => Label::Conference,
        kind if kind != "book" && has("volume") => Label::Journal,
        _ => book_or_meeting(&citation.text_of("source")),
    }
}

/// The text of a name, with a space between parts that touch.
fn printed_name(name: &Element) -> String {
    let mut text = String::new();
    for child in &name.children {
        match child {
            Node::Text(part) => text.push_str(part),
            Node::Element(part) => {
                let touches = text.ends_with(|letter: char| letter.is_alphabetic() && letter < '\u{3000}');
                text.extend([if touches { " " } else { "" }, &part.text()]);
            }
        }
    }
    text
}
