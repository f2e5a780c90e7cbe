//! Markup as a tree. A file gets it as HTML, and a served page as JSON, so users' text is never parsed as markup.

use std::fmt::{self, Display};

use quick_xml::escape::escape;
use serde::Serialize;

/// An element of HTML or SVG.
#[derive(Debug, Serialize)]
pub struct Element {
    tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    children: Vec<Node>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Node {
    Text(String),
    Element(Element),
}

impl Element {
    pub fn new(tag: &'static str) -> Self {
        Self { tag, attributes: Vec::new(), children: Vec::new() }
    }

    /// An empty value is left out.
    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.attributes.extend(Some((name, value.to_string())).filter(|(_, value)| !value.is_empty()));
        self
    }

    pub fn class(self, names: impl Display) -> Self {
        self.with("class", names)
    }

    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.children.push(Node::Text(text.into()));
        self
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children.into_iter().map(Node::Element));
        self
    }

    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }
}

impl Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "<{}", self.tag)?;
        self.attributes.iter().try_for_each(|(name, value)| write!(out, " {name}=\"{}\"", escape(value)))?;
        out.write_str(">")?;
        self.children.iter().try_for_each(|child| match child {
            Node::Text(text) => out.write_str(&escape(text)),
            Node::Element(element) => element.fmt(out),
        })?;
        write!(out, "</{}>", self.tag)
    }
}
