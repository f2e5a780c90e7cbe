//! GROBID's TEI: `<bibl>` as in its training data, and `<biblStruct>` with a `raw_reference` note as in its output.

use super::align::{self, Field};
use super::builder::{Builder, book_or_meeting};
use super::tree::{Element, Node};
use crate::{Example, Mark};
use shoshi::Label;

pub fn read_printed(bibl: &Element) -> Example {
    let mut builder = Builder::default();
    add_printed(bibl, has_part_title(bibl), &mut builder);
    builder.finish()
}

fn add_printed(parent: &Element, has_part_title: bool, builder: &mut Builder) {
    for child in &parent.children {
        match child {
            Node::Text(text) => builder.push(None, text),
            Node::Element(element) if element.name == "lb" => builder.push(None, " "),
            Node::Element(element) => match mark(element, has_part_title) {
                None => add_printed(element, has_part_title, builder),
                mark => builder.push(mark, &element.text()),
            },
        }
    }
}

pub fn read_structured(structure: &Element) -> Option<Example> {
    let is_raw = |element: &Element| element.name == "note" && element.attribute("type") == "raw_reference";
    let printed = structure.find(&is_raw).first()?.text();
    let has_part_title = has_part_title(structure);
    let field = |element: &Element| {
        let mark = mark(element, has_part_title)?;
        Some(match (element.text_of("surname"), element.attribute("from"), element.attribute("when")) {
            (surname, ..) if !surname.is_empty() => Field::person(mark, &surname, &element.text_of("forename")),
            (_, from, _) if !from.is_empty() && element.name == "biblScope" => {
                Field::range(mark, from, element.attribute("to"))
            }
            (.., when) if !when.is_empty() => Field::new(Label::Year.into(), when.split('-').next()?),
            _ if element.name == "ptr" => Field::new(mark, element.attribute("target")),
            _ => Field::new(mark, &element.text()),
        })
    };
    let tagged = structure.find(&|element| mark(element, has_part_title).is_some());
    Some(align::locate(&printed, tagged.into_iter().filter(|element| !is_raw(element)).filter_map(field).collect()))
}

fn has_part_title(reference: &Element) -> bool {
    reference.named("title").iter().any(|title| title.attribute("level") == "a")
}

fn mark(element: &Element, has_part_title: bool) -> Option<Mark> {
    let kind =
        ["level", "unit", "role", "type"].map(|name| element.attribute(name)).into_iter().find(|v| !v.is_empty());
    let label = match (element.name.as_str(), kind.unwrap_or_default()) {
        ("date", "accessed") => Label::Note,
        ("date", _) => return Some(Mark::Date),
        ("label", _) => Label::Marker,
        ("author", _) | ("orgName", "collaboration") => Label::Author,
        ("editor", "translator") => Label::Translator,
        ("editor", _) => Label::Editor,
        ("title", "j") => Label::Journal,
        ("title", "s") => Label::Series,
        ("title", "m") if has_part_title => book_or_meeting(&element.text()),
        ("title", _) => Label::Title,
        ("meeting", _) => Label::Conference,
        ("biblScope", "volume" | "vol") => Label::Volume,
        ("biblScope", "issue") => Label::Issue,
        ("biblScope", "page" | "pp") | ("extent", _) => Label::Pages,
        ("publisher", _) => Label::Publisher,
        ("orgName", _) => Label::Institution,
        ("pubPlace", _) => Label::Location,
        ("edition", _) => Label::Edition,
        ("idno", "doi") => Label::Doi,
        ("idno", _) => Label::Identifier,
        ("ptr" | "ref", _) => Label::Url,
        ("note", "report" | "report_type") => Label::Genre,
        ("note" | "biblScope", _) => Label::Note,
        _ => return None,
    };
    Some(label.into())
}
