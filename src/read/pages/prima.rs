//! PAGE XML, as Transkribus, eScriptorium and OCR-D write it.
//!
//! A `TextRegion` holds `TextLine`s, which may hold `Word`s. Each has its `Coords` first and its `TextEquiv` last, so
//! the text is taken from the smallest that has any.

use quick_xml::events::BytesStart;

use super::blocks::Blocks;
use super::xml::{Dialect, attribute, push_bounded};
use crate::Result;
use crate::read::{PageSink, Rect};

#[derive(Default)]
pub struct Prima {
    page: Blocks,
    /// The open region, line and word.
    open: Vec<Part>,
    is_in_text: bool,
}

#[derive(Default)]
struct Part {
    depth: usize,
    rect: Option<Rect>,
    /// Its first reading. Further `TextEquiv`s are alternatives.
    text: String,
    has_text_within: bool,
}

impl Dialect for Prima {
    fn start(&mut self, element: &BytesStart<'_>, depth: usize, _: &mut dyn PageSink) -> Result<()> {
        let name = element.local_name().into_inner();
        let within = |levels| self.open.last().is_some_and(|part| part.depth + levels == depth);
        let corners = match name {
            "TextRegion" | "TextLine" | "Word" => {
                if name == "TextRegion" {
                    self.page.start_block(attribute(element, "id")?, String::new());
                }
                self.open.push(Part { depth, ..Part::default() });
                return Ok(());
            }
            "Unicode" => {
                self.is_in_text = within(2) && self.open.last().is_some_and(|part| part.text.is_empty());
                return Ok(());
            }
            "RegionRefIndexed" => {
                let rank = attribute(element, "index")?.trim().parse().unwrap_or(u32::MAX);
                self.page.ranks.insert(attribute(element, "regionRef")?, rank);
                return Ok(());
            }
            "Coords" if within(1) => attribute(element, "points")?,
            // Before 2013, each corner was an element.
            "Point" if within(2) => format!("{},{}", attribute(element, "x")?, attribute(element, "y")?),
            _ => return Ok(()),
        };
        let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
        if let Some(part) = self.open.last_mut() {
            let more = Rect::around(corners.split_ascii_whitespace().filter_map(point));
            part.rect = part.rect.into_iter().chain(more).reduce(Rect::union);
        }
        Ok(())
    }

    fn end(&mut self, name: &str, depth: usize, sink: &mut dyn PageSink) {
        self.is_in_text = false;
        if name == "Page" {
            self.page.end_page(sink);
            self.page.ranks.clear();
        }
        let Some(part) = self.open.pop_if(|part| part.depth == depth) else { return };
        let own = if part.has_text_within { "" } else { part.text.trim() };
        if name == "TextRegion" {
            for line in own.lines() {
                self.page.word(line, None);
                self.page.end_line(sink);
            }
        } else {
            self.page.word(own, part.rect);
        }
        let has_text = part.has_text_within || !own.is_empty();
        if name == "TextLine" && has_text {
            self.page.end_line(sink);
        }
        if let Some(outer) = self.open.last_mut() {
            outer.has_text_within |= has_text;
        }
    }

    fn text(&mut self, text: &str) {
        if let Some(part) = self.open.last_mut().filter(|_| self.is_in_text) {
            push_bounded(&mut part.text, text);
        }
    }

    fn finish(&mut self, sink: &mut dyn PageSink) {
        self.page.pass_on(sink);
    }
}
