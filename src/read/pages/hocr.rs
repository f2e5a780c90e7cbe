//! hOCR: HTML whose `class` attributes name pages, lines and words, with each box as `bbox` in `title`.

use quick_xml::events::BytesStart;

use super::xml::{Dialect, attributes};
use crate::Result;
use crate::read::{LONGEST_LINE, PageSink, Rect};

/// Tesseract gives the last four to lines, although the specification has them for blocks.
const LINES: [&str; 6] = ["ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat"];

/// An open element: its depth and its box.
type Open = Option<(usize, Option<Rect>)>;

#[derive(Default)]
pub struct Hocr {
    /// The box of the latest word that stood outside every line, while its own line goes on.
    loose: Option<Option<Rect>>,
    page: Open,
    line: Open,
    word: Open,
    /// The depth of an alternative reading, whose text is left out.
    alternative: Option<usize>,
    has_words: bool,
    text: String,
}

/// Properties are parted by semicolons, which a quoted file name may hold too.
fn bbox(title: &str) -> Option<Rect> {
    // Engines put the box first, in whole pixels, and every word has one.
    if let Some(rect) = title.strip_prefix("bbox").and_then(|sides| whole_sides(sides.as_bytes())) {
        return Some(rect);
    }
    let mut properties = title.split('"').step_by(2).flat_map(|unquoted| unquoted.split(';'));
    let mut sides =
        properties.find_map(|property| property.trim_start().strip_prefix("bbox"))?.split_ascii_whitespace();
    let mut side = || sides.next()?.parse().ok();
    Some(Rect { left: side()?, top: side()?, right: side()?, bottom: side()? })
}

fn whole_sides(text: &[u8]) -> Option<Rect> {
    let (mut sides, mut count) = ([0.0; 4], 0);
    for &byte in text.iter().take_while(|&&byte| byte != b';') {
        match byte {
            b' ' => count += 1,
            b'0'..=b'9' if (1..=4).contains(&count) => {
                sides[count - 1] = 10.0 * sides[count - 1] + f32::from(byte - b'0')
            }
            _ => return None,
        }
    }
    let [left, top, right, bottom] = sides;
    (count == 4 && bottom > 0.0).then_some(Rect { left, top, right, bottom })
}

impl Hocr {
    /// Passes on the text since the last word began or ended.
    fn flush(&mut self, rect: Option<Rect>, sink: &mut dyn PageSink) {
        let text = self.text.trim();
        if !text.is_empty() {
            sink.word(text, rect);
            self.has_words = true;
        }
        self.text.clear();
    }

    fn end_loose_line(&mut self, sink: &mut dyn PageSink) {
        if self.loose.take().is_some() {
            self.end_line(None, sink);
        }
    }

    fn end_line(&mut self, rect: Option<Rect>, sink: &mut dyn PageSink) {
        self.flush(rect.filter(|_| !self.has_words), sink);
        self.has_words = false;
        sink.end_line();
    }
}

impl Dialect for Hocr {
    fn start(&mut self, element: &BytesStart<'_>, depth: usize, sink: &mut dyn PageSink) -> Result<()> {
        let (mut is_page, mut is_line, mut is_word, mut rect) = (false, false, false, None);
        attributes(element, |name, value| {
            if name.eq_ignore_ascii_case("title") {
                rect = bbox(value);
            } else if value == "ocrx_word" {
                is_word = true;
            } else if name.eq_ignore_ascii_case("class") {
                for class in value.split_ascii_whitespace() {
                    is_page |= class == "ocr_page";
                    is_line |= LINES.contains(&class);
                    is_word |= matches!(class, "ocrx_word" | "ocr_word");
                }
            }
            Ok(())
        })?;
        let open = Some((depth, rect));
        if is_page {
            self.page = open;
        } else if is_line {
            self.end_loose_line(sink);
            (self.line, self.word) = (open, None);
        } else if is_word && self.word.is_none() {
            self.flush(None, sink);
            self.word = open;
            if self.line.is_none() {
                let is_apart = |(last, next): (Rect, Rect)| {
                    let overlap = |a: f32, b: f32, c: f32, d: f32| b.min(d) - a.max(c) > 0.3 * (b - a).min(d - c);
                    !overlap(last.top, last.bottom, next.top, next.bottom) || next.right < last.left
                };
                if self.loose.flatten().zip(rect).is_some_and(is_apart) {
                    self.end_loose_line(sink);
                }
                self.loose = Some(rect);
            }
        } else if element.local_name().into_inner() == "del" {
            self.alternative.get_or_insert(depth);
        }
        Ok(())
    }

    fn end(&mut self, name: &str, depth: usize, sink: &mut dyn PageSink) {
        if self.word.is_none() && matches!(name, "p" | "div" | "br") {
            self.end_loose_line(sink);
        }
        self.alternative.take_if(|open| *open == depth);
        let close = |open: &mut Open| open.take_if(|(open, _)| *open == depth);
        if let Some((_, rect)) = close(&mut self.word) {
            self.flush(rect.or(self.line.and_then(|(_, rect)| rect)), sink);
        } else if let Some((_, rect)) = close(&mut self.line) {
            self.end_line(rect, sink);
        } else if close(&mut self.page).is_some() {
            sink.end_page();
        }
    }

    fn text(&mut self, text: &str) {
        // What is too long for a line already will be refused, and need not grow.
        if self.alternative.is_some() || self.text.len() > 2 * LONGEST_LINE {
            return;
        }
        if self.word.is_some() {
            // An engine that gives each character a box indents them within the word.
            self.text.push_str(if text.contains('\n') { text.trim() } else { text });
        } else if self.line.is_some() {
            self.text.push_str(text);
        }
    }
}
