//! Small trees of the XML elements that hold references.

use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::fault_at;
use crate::Result;

const DEEPEST: usize = 256;

pub struct Element {
    /// The name without its namespace.
    pub name: String,
    /// Its place in the document, in bytes.
    pub offset: usize,
    pub children: Vec<Node>,
    attributes: Vec<(String, String)>,
}

pub enum Node {
    Text(String),
    Element(Element),
}

impl Element {
    /// The attribute's value in lower case, or nothing.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|child| match child {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    /// Itself and the elements inside it that pass the test, without looking inside those.
    pub fn find(&self, test: &impl Fn(&Self) -> bool) -> Vec<&Self> {
        if test(self) { vec![self] } else { self.elements().flat_map(|child| child.find(test)).collect() }
    }

    pub fn named(&self, name: &str) -> Vec<&Self> {
        self.find(&|element| element.name == name)
    }

    /// All the text inside it.
    pub fn text(&self) -> String {
        let part = |child: &Node| match child {
            Node::Text(text) => text.clone(),
            Node::Element(element) if matches!(element.name.as_str(), "lb" | "break") => " ".into(),
            Node::Element(element) => element.text(),
        };
        self.children.iter().map(part).collect()
    }

    /// The text of the elements with this name, parted by spaces.
    pub fn text_of(&self, name: &str) -> String {
        self.named(name).into_iter().map(Self::text).collect::<Vec<_>>().join(" ")
    }

    fn new(tag: &BytesStart<'_>, offset: usize) -> quick_xml::Result<Self> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?.to_lowercase();
            attributes.push((attribute.key.local_name().as_ref().to_owned(), value));
        }
        Ok(Self { name: tag.local_name().as_ref().to_owned(), offset, children: Vec::new(), attributes })
    }
}

/// Visits each outermost element with one of the `names`. No DTD is read, and only HTML's entities are known.
pub fn for_each(document: &str, names: &[&str], mut visit: impl FnMut(&Element) -> Result<()>) -> Result<()> {
    let mut reader = Reader::from_str(document);
    reader.config_mut().expand_empty_elements = true;
    let (mut open, mut depth) = (Vec::<Element>::new(), 0);
    loop {
        let offset = reader.buffer_position() as usize;
        let fault = |cause: &dyn std::fmt::Display| fault_at(document.as_bytes(), offset, cause);
        let text = match reader.read_event().map_err(|error| fault(&error))? {
            Event::Start(tag) => {
                depth += 1;
                if depth > DEEPEST {
                    return Err(fault(&format!("elements are nested more than {DEEPEST} deep")));
                }
                if !open.is_empty() || names.contains(&tag.local_name().as_ref()) {
                    open.push(Element::new(&tag, offset).map_err(|error| fault(&error))?);
                }
                continue;
            }
            Event::End(_) => {
                depth -= 1;
                match (open.pop(), open.last_mut()) {
                    (Some(element), Some(parent)) => parent.children.push(Node::Element(element)),
                    (Some(element), None) => visit(&element)?,
                    (None, _) => {}
                }
                continue;
            }
            Event::Eof if depth > 0 => return Err(fault(&"the file ends inside an element")),
            Event::Eof => return Ok(()),
            _ if open.is_empty() => continue,
            Event::Text(text) => text.xml10_content().into_owned(),
            Event::CData(text) => text.xml10_content().into_owned(),
            Event::GeneralRef(name) => resolve(&name).ok_or_else(|| fault(&format!("unknown entity &{};", &*name)))?,
            _ => continue,
        };
        if let Some(parent) = open.last_mut() {
            parent.children.push(Node::Text(text));
        }
    }
}

fn resolve(reference: &BytesRef<'_>) -> Option<String> {
    match reference.resolve_char_ref().ok()? {
        Some(letter) => Some(letter.into()),
        None => escape::resolve_predefined_entity(reference).map(String::from),
    }
}
