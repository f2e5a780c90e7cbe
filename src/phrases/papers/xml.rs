//! JATS and GROBID's TEI. Their elements differ in name, but never clash, so one pass reads both.

use quick_xml::events::{BytesStart, Event};

use super::Paper;
use crate::phrases::section::{Outline, Section};
use crate::{Error, Result};

const DEPTH_LIMIT: usize = 256;

/// What the text inside an element is.
#[derive(Clone, Copy, PartialEq)]
enum Place {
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
#[derive(Clone, Copy)]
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

pub fn read(text: &str) -> Result<Vec<Paper>> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let root = Frame { place: Place::Outside, fixed: None, sections: 0 };
    let (mut open, mut papers, mut article) = (Vec::new(), Vec::new(), Article::default());
    loop {
        let event = reader.read_event().map_err(|error| {
            let line = text.bytes().take(reader.error_position() as usize).filter(|&byte| byte == b'\n').count() + 1;
            Error::Invalid(format!("line {line} is not well-formed XML: {error}"))
        })?;
        let frame = open.last().copied().unwrap_or(root);
        match event {
            Event::Start(_) if open.len() == DEPTH_LIMIT => {
                return Err(Error::Limit { what: "the nesting", limit: DEPTH_LIMIT, unit: "elements" });
            }
            Event::Start(element) => open.push(article.enter(&element, frame)),
            Event::End(_) => {
                open.pop();
                match open.last().map_or(Place::Outside, |outer| outer.place) {
                    outer if outer == frame.place => {}
                    Place::Outside => papers.push(std::mem::take(&mut article).paper),
                    _ => article.leave(frame),
                }
            }
            Event::Text(piece) => article.write(frame, &piece),
            Event::CData(piece) => article.write(frame, &piece),
            Event::GeneralRef(name) => {
                article.write(frame, &quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or_default());
            }
            Event::Eof if !open.is_empty() => return Err(Error::Invalid("the XML is cut short".into())),
            Event::Eof if papers.is_empty() => return Err(Error::Invalid("the XML is neither JATS nor TEI".into())),
            Event::Eof => return Ok(papers),
            _ => {}
        }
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

    fn write(&mut self, frame: Frame, piece: &str) {
        if !matches!(frame.place, Place::Outside | Place::Front | Place::Body | Place::Skipped) {
            self.text.push_str(piece);
        }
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
