//! ALTO, versions 1 to 4: a `Page` holds `TextBlock`s of `TextLine`s, which hold `String`s and may end in a `HYP`.

use quick_xml::events::BytesStart;

use super::blocks::Blocks;
use super::xml::{Dialect, attribute, attributes, unescape};
use crate::Result;
use crate::read::{PageSink, Rect};

const HYPHENS: [char; 3] = ['-', '\u{AD}', '¬'];

#[derive(Default)]
pub struct Alto {
    page: Blocks,
    line: Option<Rect>,
    /// The last word waits, since a `HYP` may follow it.
    word: String,
    rect: Option<Rect>,
    is_hyphenated: bool,
    /// The whole of a word that the line's end breaks.
    whole: String,
}

impl Alto {
    /// Reads an element's box and its content. Sizes may be fractions, in any of ALTO's units.
    fn read(&mut self, element: &BytesStart<'_>) -> Result<Option<Rect>> {
        let mut sides = [None; 4];
        attributes(element, |name, value| {
            match ["HPOS", "VPOS", "WIDTH", "HEIGHT"].iter().position(|&side| side == name) {
                Some(side) => sides[side] = value.trim().parse().ok(),
                None if name == "CONTENT" => self.word.push_str(&unescape(value)?),
                None if name == "SUBS_CONTENT" => self.whole = unescape(value)?.into(),
                None => self.is_hyphenated |= name == "SUBS_TYPE" && value == "HypPart1",
            }
            Ok(())
        })?;
        let [Some(left), Some(top), Some(width), Some(height)] = sides else { return Ok(None) };
        Ok(Some(Rect::sized(left, top, width, height)))
    }

    fn end_word(&mut self) {
        if std::mem::take(&mut self.is_hyphenated) {
            let stem = self.word.trim_end_matches(HYPHENS).len();
            match self.whole.strip_prefix(&self.word[..stem]) {
                // No later step takes out a non-breaking hyphen, and each takes out a soft one.
                Some(rest) => {
                    self.word.replace_range(stem.., if rest.starts_with('-') { "\u{2011}" } else { "\u{AD}" })
                }
                None if stem == self.word.len() => self.word.push('\u{AD}'),
                None => {}
            }
        }
        self.page.word(&self.word, self.rect.or(self.line));
        self.word.clear();
        self.whole.clear();
    }
}

impl Dialect for Alto {
    fn start(&mut self, element: &BytesStart<'_>, _: usize, _: &mut dyn PageSink) -> Result<()> {
        match element.local_name().into_inner() {
            "String" => {
                self.end_word();
                self.rect = self.read(element)?;
            }
            "TextLine" => self.line = self.read(element)?,
            "HYP" => self.is_hyphenated = !self.word.is_empty(),
            "TextBlock" => self.page.start_block(attribute(element, "ID")?, attribute(element, "IDNEXT")?),
            "ElementRef" => {
                for id in attribute(element, "REF")?.split_ascii_whitespace() {
                    let rank = self.page.ranks.len() as u32;
                    self.page.ranks.entry(id.into()).or_insert(rank);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, name: &str, _: usize, sink: &mut dyn PageSink) {
        match name {
            "TextLine" => {
                self.end_word();
                self.page.end_line(sink);
            }
            "Page" => self.page.end_page(sink),
            "alto" => self.page.ranks.clear(),
            _ => {}
        }
    }

    fn finish(&mut self, sink: &mut dyn PageSink) {
        self.page.pass_on(sink);
    }
}
