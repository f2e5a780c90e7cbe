//! Documents, as lines and words with their boxes. Each format is a file here.

mod abbyy;
mod alto;
mod blocks;
mod docx;
mod hocr;
mod html;
pub(super) mod json;
mod ndl;
#[cfg(feature = "pdf")]
mod pdf;
mod prima;
mod table;
mod text;
pub(super) mod xml;

use super::{Rect, Source};
use crate::Result;

/// How a word is set, as far as the document says.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Face {
    /// The size of the type, in the unit of the boxes, or 0 if it is not known.
    pub size: f32,
    /// It is in italics.
    pub is_italic: bool,
    /// It is bold.
    pub is_bold: bool,
    /// It is small and above the line, as the number of a note is.
    pub is_raised: bool,
    /// It follows the word before with no space, and is a word of its own only because its face differs.
    pub is_attached: bool,
}

/// What takes a document's text in reading order.
pub trait PageSink {
    /// Takes a whole line. Leading spaces and blank lines are layout, and a form feed ends the page.
    fn line(&mut self, text: &str, rect: Option<Rect>);
    /// Takes a word of the line that [`PageSink::end_line`] ends.
    fn word(&mut self, text: &str, rect: Option<Rect>);
    /// Takes a word whose face is known.
    fn set_word(&mut self, text: &str, rect: Option<Rect>, _face: Face) {
        self.word(text, rect);
    }
    /// Ends a line of words.
    fn end_line(&mut self);
    /// Ends a page, and any line of words.
    fn end_page(&mut self);
    /// Takes a footnote or endnote that the document itself sets apart, with its number.
    fn note(&mut self, number: &str, text: &str) {
        self.line(&format!("{number} {text}"), None);
    }
    /// Is called now and then, so that results need not pile up while a book is read. An error ends the reading.
    fn flush(&mut self) -> Result<()>;
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Text,
    Markup,
    Json,
    Docx,
    Table,
    #[cfg(feature = "pdf")]
    Pdf,
}

impl Format {
    /// The format of a file that starts like this, if it is a document and not plain text.
    pub fn of(sample: &[u8]) -> Option<Self> {
        #[cfg(feature = "pdf")]
        if pdf::is_pdf(sample) {
            return Some(Self::Pdf);
        }
        xml::is_markup(sample).then_some(Self::Markup).or_else(|| table::is_table(sample).then_some(Self::Table))
    }
}

/// A document in a known format.
pub struct Document<'a> {
    source: Source<'a>,
    sample: Vec<u8>,
    format: Format,
}

impl<'a> Document<'a> {
    pub(super) fn new(source: Source<'a>, sample: &[u8], format: Format) -> Self {
        Self { source, sample: sample.into(), format }
    }

    /// Gives `sink` the text. If the document is broken, it gets what comes before the fault, and the error says where
    /// that is. A line that is too long or not UTF-8 loses no other: its error waits for the end.
    pub fn read(mut self, sink: &mut dyn PageSink) -> Result<()> {
        let read = match self.format {
            Format::Text => text::read,
            Format::Markup => xml::read,
            Format::Json => json::read,
            Format::Docx => docx::read,
            Format::Table => table::read,
            #[cfg(feature = "pdf")]
            Format::Pdf => pdf::read,
        };
        read(&mut self.source, &self.sample, sink)
    }
}

/// What to do with a file that, by its first bytes, cannot be read here.
pub(super) fn advice(start: &[u8]) -> Option<&'static str> {
    #[rustfmt::skip]
    const FOREIGN: &[(&[&[u8]], &str)] = &[
        #[cfg(not(feature = "pdf"))]
        (&[b"%PDF-"], "this build reads no PDF: turn it into text with `pdftotext -layout FILE - | shoshi extract`"),
        (
            &[b"\x89PNG", b"\xFF\xD8\xFF", b"II*\0", b"MM\0*", b"GIF87a", b"GIF89a", b"RIFF", b"\0\0\0\x0CjP", b"P4\n", b"P5\n", b"P6\n"],
            "this is an image: read it with `tesseract FILE - hocr | shoshi extract` (add `-l jpn+eng` for Japanese)",
        ),
        (
            &[b"{\\rtf", b"\xD0\xCF\x11\xE0"],
            "this is a word processor's file or a spreadsheet in an old format: save it as docx, CSV or plain text",
        ),
    ];
    FOREIGN.iter().find(|(magic, _)| magic.iter().any(|magic| start.starts_with(magic))).map(|&(_, advice)| advice)
}
