//! ALTO, versions 1 to 4: a `Page` holds `TextLine`s, which hold `String`s and may end in a `HYP`.

use quick_xml::events::BytesStart;

use super::xml::{Dialect, attributes, unescape};
use crate::Result;
use crate::read::{PageSink, Rect};

#[derive(Default)]
pub struct Alto {
    line: Option<Rect>,
    /// The last word waits, since a `HYP` may follow it.
    word: String,
    rect: Option<Rect>,
    is_hyphenated: bool,
}

impl Alto {
    /// Reads an element's box and its content. Sizes may be fractions, in any of ALTO's units.
    fn read(&mut self, element: &BytesStart<'_>) -> Result<Option<Rect>> {
        let mut sides = [None; 4];
        attributes(element, |name, value| {
            match ["HPOS", "VPOS", "WIDTH", "HEIGHT"].iter().position(|&side| side == name) {
                Some(side) => sides[side] = value.trim().parse().ok(),
                None if name == "CONTENT" => self.word.push_str(&unescape(value)?),
                None => self.is_hyphenated |= name == "SUBS_TYPE" && value == "HypPart1",
            }
            Ok(())
        })?;
        let [Some(left), Some(top), Some(width), Some(height)] = sides else { return Ok(None) };
        Ok(Some(Rect::sized(left, top, width, height)))
    }

    fn flush(&mut self, sink: &mut dyn PageSink) {
        if std::mem::take(&mut self.is_hyphenated) && !self.word.ends_with(['-', '\u{AD}', '¬']) {
            self.word.push('\u{AD}');
        }
        if !self.word.is_empty() {
            sink.word(&self.word, self.rect.or(self.line));
        }
        self.word.clear();
    }
}

impl Dialect for Alto {
    fn start(&mut self, element: &BytesStart<'_>, _: usize, sink: &mut dyn PageSink) -> Result<()> {
        match element.local_name().into_inner() {
            "TextLine" => self.line = self.read(element)?,
            "String" => {
                self.flush(sink);
                self.rect = self.read(element)?;
            }
            "HYP" => self.is_hyphenated = !self.word.is_empty(),
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, name: &str, _: usize, sink: &mut dyn PageSink) {
        match name {
            "TextLine" => {
                self.flush(sink);
                sink.end_line();
            }
            "Page" => sink.end_page(),
            _ => {}
        }
    }
}
