//! ABBYY FineReader's XML: a `page` holds `line`s, whose `formatting` holds either text or a `charParams` for each letter.

use quick_xml::events::BytesStart;

use super::xml::{Dialect, numbers, push_bounded};
use crate::Result;
use crate::read::{PageSink, Rect};

#[derive(Default)]
pub struct Abbyy {
    line: Option<Rect>,
    word: String,
    /// The box of the word's letters so far, and of the open letter.
    letters: Option<Rect>,
    letter: Option<Rect>,
    is_in_text: bool,
    is_in_letter: bool,
    /// The depth of the open list of alternative readings.
    variants: Option<usize>,
}

impl Abbyy {
    fn end_word(&mut self, sink: &mut dyn PageSink) {
        let rect = self.letters.take().or(self.line);
        if !self.word.trim().is_empty() {
            sink.word(self.word.trim(), rect);
        }
        self.word.clear();
    }
}

impl Dialect for Abbyy {
    fn start(&mut self, element: &BytesStart<'_>, depth: usize, _: &mut dyn PageSink) -> Result<()> {
        let rect = || {
            Result::<_>::Ok(numbers(element, ["l", "t", "r", "b"])?.map(|[left, top, right, bottom]| Rect {
                left,
                top,
                right,
                bottom,
            }))
        };
        match element.local_name().into_inner() {
            _ if self.variants.is_some() => {}
            "charRecVariants" | "wordRecVariants" => self.variants = Some(depth),
            "line" => self.line = rect()?,
            "formatting" => self.is_in_text = true,
            "charParams" => (self.letter, self.is_in_letter) = (rect()?, true),
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, name: &str, depth: usize, sink: &mut dyn PageSink) {
        match name {
            _ if self.variants.is_some() => _ = self.variants.take_if(|open| *open == depth),
            "charParams" => {
                self.is_in_letter = false;
                // A letter that brought no text is a space.
                if self.letter.take().is_some() {
                    self.end_word(sink);
                }
            }
            "formatting" => self.is_in_text = false,
            "line" => {
                self.end_word(sink);
                sink.end_line();
            }
            "page" => sink.end_page(),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        let text = if self.is_in_letter || text.contains('\n') { text.trim() } else { text };
        if self.is_in_text && self.variants.is_none() && !text.is_empty() {
            push_bounded(&mut self.word, text);
            self.letters = self.letters.into_iter().chain(self.letter.take()).reduce(Rect::union);
        }
    }
}
