//! Small trees of the XML elements that hold references.

use quick_xml::events::BytesStart;
use quick_xml::name::QName;

use shoshi::Result;
use shoshi::read::xml::{Reader, Visitor, attributes, unescape};

pub struct Element {
    /// The name without its namespace.
    pub name: String,
    pub line: usize,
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
        let mut found = Vec::new();
        self.gather(test, &mut found);
        found
    }

    fn gather<'a>(&'a self, test: &impl Fn(&Self) -> bool, found: &mut Vec<&'a Self>) {
        if test(self) { found.push(self) } else { self.elements().for_each(|child| child.gather(test, found)) }
    }

    pub fn named(&self, name: &str) -> Vec<&Self> {
        self.find(&|element| element.name == name)
    }

    /// All the text inside it.
    pub fn text(&self) -> String {
        let mut text = String::new();
        self.push_text(&mut text);
        text
    }

    fn push_text(&self, out: &mut String) {
        for child in &self.children {
            match child {
                Node::Text(text) => out.push_str(text),
                Node::Element(element) if matches!(element.name.as_str(), "lb" | "break") => out.push(' '),
                Node::Element(element) => element.push_text(out),
            }
        }
    }

    /// The text of the elements with this name, parted by spaces.
    pub fn text_of(&self, name: &str) -> String {
        self.named(name).into_iter().map(Self::text).collect::<Vec<_>>().join(" ")
    }

    fn new(tag: &BytesStart<'_>, line: usize) -> Result<Self> {
        let mut pairs = Vec::new();
        attributes(tag, |name, value| {
            pairs.push((QName(name).local_name().into_inner().to_owned(), unescape(value)?.to_lowercase()));
            Ok(())
        })?;
        Ok(Self { name: tag.local_name().into_inner().to_owned(), line, children: Vec::new(), attributes: pairs })
    }
}

/// Visits each outermost element with one of the `names`.
pub fn for_each(document: &str, names: &[&str], mut visit: impl FnMut(&Element) -> Result<()>) -> Result<()> {
    let mut reader = Reader::new(document.as_bytes());
    let mut tree = Tree { names, open: Vec::new(), finished: None };
    while reader.step(&mut tree)? {
        tree.finished.take().as_ref().map_or(Ok(()), &mut visit)?;
    }
    Ok(())
}

struct Tree<'a> {
    names: &'a [&'a str],
    open: Vec<Element>,
    finished: Option<Element>,
}

impl Visitor for Tree<'_> {
    fn start(&mut self, tag: &BytesStart<'_>, _: usize, line: usize) -> Result<()> {
        if !self.open.is_empty() || self.names.contains(&tag.local_name().into_inner()) {
            self.open.push(Element::new(tag, line)?);
        }
        Ok(())
    }

    fn end(&mut self, _: &str, _: usize) {
        match (self.open.pop(), self.open.last_mut()) {
            (Some(element), Some(parent)) => parent.children.push(Node::Element(element)),
            (outermost, _) => self.finished = outermost,
        }
    }

    fn text(&mut self, text: &str) {
        if let Some(parent) = self.open.last_mut() {
            let text = if text.contains('\r') { text.replace("\r\n", "\n") } else { text.into() };
            parent.children.push(Node::Text(text));
        }
    }

    fn needs_entities(&self) -> bool {
        !self.open.is_empty()
    }
}
