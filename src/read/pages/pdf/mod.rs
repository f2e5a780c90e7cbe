//! PDF, as lines of words with their boxes and faces.
//!
//! `hayro-syntax` finds the objects. `content` runs each page's drawing for its glyphs, `font` says which characters
//! they are, and `lines` makes words and lines of them. Nothing is expanded but through `budget`.

mod bidi;
mod budget;
mod content;
mod encoding;
mod font;
mod glyph;
mod letters;
mod lies;
mod lines;
mod metrics;

use std::io::{BufRead, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use memchr::memmem;

use self::budget::Budget;
use self::content::{Drawing, Interpreter};
use self::lines::Typesetter;
use crate::read::PageSink;
use crate::{Error, Result};

/// In bytes. The file is held in memory, since its parts point at each other.
const LARGEST_FILE: usize = 1 << 30;
const MOST_PAGES: usize = 50_000;
const OCR: &str = "run `ocrmypdf --force-ocr FILE NEW.pdf` first (add `-l jpn+eng` for Japanese)";

/// A server's or a mailer's lines may come before the header, but a text may also speak of it.
pub fn is_pdf(sample: &[u8]) -> bool {
    let Some(header) = memmem::find(sample, b"%PDF-") else { return false };
    let is_header = || sample[header..].get(8).is_some_and(|end| b"\r\n".contains(end));
    sample[..header].trim_ascii().is_empty() || is_header() && memmem::find(&sample[header..], b" 0 obj").is_some()
}

pub fn read(source: &mut dyn BufRead, _sample: &[u8], sink: &mut dyn PageSink) -> Result<()> {
    let mut bytes = Vec::new();
    if source.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)? > LARGEST_FILE {
        return Err(Error::Limit { what: "the PDF", limit: LARGEST_FILE >> 20, unit: "MiB" });
    }
    let mut faults = Faults { is_cut_off: is_cut_off(&bytes), ..Faults::default() };
    let mut budget = Budget::for_file(bytes.len());
    let pdf = guarded(|| open(bytes, faults.is_cut_off, &mut budget)).unwrap_or_else(|| Err(unreadable(false)))?;
    if pdf.pages().len() > MOST_PAGES {
        return Err(Error::Limit { what: "the PDF", limit: MOST_PAGES, unit: "pages" });
    }
    let (mut interpreter, mut typesetter) = (Interpreter::new(budget), Typesetter::default());
    for page in pdf.pages().iter() {
        let drawn = guarded(|| interpreter.draw(page)).transpose()?;
        interpreter.drawing.is_damaged |= drawn.is_none();
        if faults.judge(&interpreter.drawing) {
            typesetter.write(&mut interpreter.drawing, &mut interpreter.budget, sink)?;
        }
        sink.end_page();
        sink.flush()?;
    }
    faults.into_error().map_or(Ok(()), |cause| Err(Error::Invalid(cause)))
}

/// `None` if a dependency panics, which then costs one page or one file.
fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

fn is_cut_off(bytes: &[u8]) -> bool {
    let end = memmem::rfind(bytes, b"%%EOF");
    end.is_none_or(|end| memmem::find(&bytes[end..], b" obj").is_some())
}

fn open(mut bytes: Vec<u8>, is_cut_off: bool, budget: &mut Budget) -> Result<Pdf> {
    budget.check_object_streams(&bytes)?;
    if is_cut_off && memmem::find(&bytes, b"/Catalog").is_none() {
        // With a catalogue whose tree of pages is missing, the parser looks for the pages one by one.
        bytes.extend_from_slice(b"\nendstream\nendobj\n8388607 0 obj <</Type/Catalog/Pages 8388606 0 R>> endobj\n");
    }
    Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => Error::Invalid(
            "the PDF needs a password: remove it with `qpdf --password=PASSWORD --decrypt FILE NEW.pdf`".into(),
        ),
        LoadPdfError::Decryption(_) => {
            Error::Invalid("the PDF is encrypted in a way that only its publisher's reader opens".into())
        }
        LoadPdfError::Invalid => unreadable(is_cut_off),
    })
}

fn unreadable(is_cut_off: bool) -> Error {
    let cause = if is_cut_off { "cut off" } else { "damaged" };
    Error::Invalid(format!("the PDF is {cause}, and no page of it can be read: fetch it again"))
}

/// What kept pages from being read.
#[derive(Default)]
struct Faults {
    is_cut_off: bool,
    pages: usize,
    /// The page, and whether a form on it draws itself.
    first_damaged: Option<(usize, bool)>,
    with_text: usize,
    /// Pages with an image and no more text than a stamp.
    scanned: usize,
    /// Pages whose fonts do not say what most of their glyphs are.
    illegible: usize,
}

impl Faults {
    /// Counts a page, and says whether it has text to read.
    fn judge(&mut self, drawing: &Drawing) -> bool {
        const STAMP: usize = 200;
        self.pages += 1;
        if drawing.is_damaged || drawing.is_endless {
            self.first_damaged.get_or_insert((self.pages, drawing.is_endless));
        }
        let glyphs = drawing.glyphs.len();
        let is_illegible = 2 * drawing.unknown > glyphs;
        self.illegible += usize::from(is_illegible);
        self.scanned += usize::from(drawing.is_covered && glyphs < STAMP);
        self.with_text += usize::from(glyphs > 0);
        glyphs > 0 && !is_illegible
    }

    fn into_error(self) -> Option<String> {
        let Self { pages, scanned, illegible, .. } = self;
        Some(match self.first_damaged {
            _ if self.is_cut_off => "the PDF is cut off, so references may be missing: fetch it again".into(),
            Some((page, true)) => format!("the PDF is damaged: a form on page {page} draws itself without end"),
            Some((page, false)) => format!("the PDF is damaged, first on page {page}, so references may be missing"),
            None if pages == 0 => "the PDF is damaged: it has no pages".into(),
            None if 2 * scanned > pages => {
                format!("the PDF is a scan without text, on {scanned} of its {pages} pages: {OCR}")
            }
            None if self.with_text == 0 => format!("the PDF has no text, as in a scan: {OCR}"),
            None if 2 * illegible > pages => {
                format!("the PDF's fonts do not name their characters, on {illegible} of its {pages} pages: {OCR}")
            }
            None => return None,
        })
    }
}
