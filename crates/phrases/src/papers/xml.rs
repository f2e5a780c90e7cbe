//! JATS and GROBID's TEI. Their elements differ in name, but never clash, so one pass reads both.

use quick_xml::events::BytesStart;

use super::Paper;
use crate::section::{Outline, Section};
use shoshi::read::xml::{Reader, Visitor};
use shoshi::{Error, Result};

/// What the text inside an element is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Outside,
    Front,
    Title,
    Doi,
    Body,
    Heading,
    Paragraph,
    /// A citation, with the place in the paragraph where it starts.
    Citation(usize),
    Skipped,
}

/// An open element.
#[derive(Clone, Copy, Default)]
struct Frame {
    place: Place,
    /// The class that the element gives to all inside it, whatever their headings.
    fixed: Option<Section>,
    /// How many sections are open.
    sections: usize,
}

#[derive(Default)]
struct Article {
    paper: Paper,
    outline: Outline,
    section: Option<Section>,
    text: String,
}

#[derive(Default)]
struct Document {
    open: Vec<Frame>,
    article: Article,
    papers: Vec<Paper>,
}

pub fn read(text: &str) -> Result<Vec<Paper>> {
    let (mut reader, mut document) = (Reader::new(text.as_bytes()), Document::default());
    while reader.step(&mut document)? {}
    if document.papers.is_empty() {
        return Err(Error::Invalid("the XML is neither JATS nor TEI".into()));
    }
    Ok(document.papers)
}

impl Document {
    fn frame(&self) -> Frame {
        self.open.last().copied().unwrap_or_default()
    }
}

impl Visitor for Document {
    fn start(&mut self, element: &BytesStart<'_>, _: usize, _: usize) -> Result<()> {
        self.open.push(self.article.enter(element, self.frame()));
        Ok(())
    }

    fn end(&mut self, _: &str, _: usize) {
        let closed = self.open.pop().unwrap_or_default();
        match self.frame().place {
            outer if outer == closed.place => {}
            Place::Outside => self.papers.push(std::mem::take(&mut self.article).paper),
            _ => self.article.leave(closed),
        }
    }

    fn text(&mut self, text: &str) {
        if !matches!(self.frame().place, Place::Outside | Place::Front | Place::Body | Place::Skipped) {
            self.article.text.push_str(text);
        }
    }

    /// A publisher's own symbol is no part of a phrase.
    fn needs_entities(&self) -> bool {
        false
    }
}

impl Article {
    fn enter(&mut self, element: &BytesStart, mut frame: Frame) -> Frame {
        use Place::*;
        let attribute = |name: &str| element.try_get_attribute(name).ok().flatten().map(|found| found.value);
        let is = |name, value: &str| attribute(name).is_some_and(|found| found.eq_ignore_ascii_case(value));
        frame.place = match (frame.place, element.local_name().as_ref()) {
            (Outside, "article" | "TEI") => Front,
            (Outside | Skipped, _) => frame.place,
            (
                _,
                "ref-list"
                | "listBibl"
                | "fig"
                | "figure"
                | "table-wrap"
                | "table"
                | "disp-formula"
                | "formula"
                | "fn"
                | "note"
                | "label"
                | "sub-article"
                | "response"
                | "supplementary-material"
                | "boxed-text"
                | "tex-math"
                | "annotation"
                | "trans-abstract"
                | "media"
                | "code"
                | "preformat"
                | "element-citation"
                | "mixed-citation"
                | "related-article"
                | "product",
            ) => Skipped,
            (Front, "article-title") if self.paper.title.is_empty() => Title,
            (Front, "title") if self.paper.title.is_empty() && is("type", "main") => Title,
            (Front, "article-id" | "idno")
                if self.paper.id.is_empty() && (is("pub-id-type", "doi") || is("type", "doi")) =>
            {
                Doi
            }
            // Digests and other summaries for lay readers have a type.
            (Front, "abstract") if attribute("abstract-type").is_none() => {
                frame.fixed = Some(Section::Abstract);
                self.outline.enter("abstract", false);
                Body
            }
            (Front, "body" | "back") => Body,
            (Body, name @ ("sec" | "div" | "ack" | "app")) => {
                frame.sections += 1;
                if name == "ack" || is("type", "acknowledgement") || is("type", "funding") {
                    frame.fixed = Some(Section::Acknowledgements);
                } else if name == "app" || is("type", "annex") {
                    frame.fixed = Some(Section::Other);
                }
                Body
            }
            (Body, "title" | "head") => {
                self.text = attribute("n").map(|number| format!("{number} ")).unwrap_or_default();
                Heading
            }
            (Body, "p") => Paragraph,
            (Paragraph, "xref" | "ref") if is("ref-type", "bibr") || is("type", "bibr") => Citation(self.text.len()),
            (Paragraph, "p" | "s" | "break" | "lb") => {
                self.text.push(' ');
                Paragraph
            }
            (place, _) => place,
        };
        frame
    }

    fn leave(&mut self, frame: Frame) {
        let mut take = || std::mem::take(&mut self.text).split_whitespace().collect::<Vec<_>>().join(" ");
        match frame.place {
            Place::Title => self.paper.title = take(),
            Place::Doi => self.paper.id = take(),
            Place::Heading => {
                let heading = take();
                if frame.fixed.is_none() {
                    self.section = Some(self.outline.enter(&heading, frame.sections > 1));
                }
            }
            Place::Paragraph => {
                // Letters and reports open with an introduction that has no heading.
                self.paper.sections.push((frame.fixed.or(self.section).unwrap_or(Section::Introduction), take()));
            }
            // A raised number would stick to the word before it.
            Place::Citation(start) if self.text[start..].starts_with(|first: char| first.is_ascii_digit()) => {
                let before = &self.text[..start];
                if before.trim_end_matches([',', '–', '-']).ends_with(|last: char| last.is_alphabetic() || last == '.')
                {
                    self.text.truncate(before.trim_end_matches([',', '–', '-']).len());
                }
            }
            _ => {}
        }
    }
}
