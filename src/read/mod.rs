//! The one reader of files. It knows a file by its content, and gives pages, records or lines of text.
//!
//! ```
//! use shoshi::read::{Content, Options};
//!
//! let export = "@book{costa, author = {Costa, Maria}, title = {Noise at Work}, year = 2010}";
//! let Content::Records(mut records) = Content::new(export.as_bytes(), Options::default())? else { panic!() };
//! let (id, record) = records.next().expect("a record")?.read()?;
//! assert_eq!((&*id, &*record.title), ("costa", "Noise at Work"));
//! # Ok::<(), shoshi::Error>(())
//! ```

mod lines;
mod pages;
mod records;
mod rect;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod xml;

use std::fs::File;
use std::io::{self, BufRead, Cursor, Read};
use std::path::Path;

pub use lines::{Batch, Line, Lines};
pub use pages::{Document, Face, PageSink};
pub use records::{Item, LONGEST_RECORD, Records};
pub use rect::Rect;

use crate::{Error, Result};

/// The longest line that is held in memory, in bytes. A JSON line may carry much besides its reference.
pub const LONGEST_LINE: usize = 1 << 20;
/// How much of a file is looked at to know its format.
const SAMPLE: usize = 1024;

/// Bytes that are unpacked, and in UTF-8 if they are text.
type Source<'a> = Box<dyn BufRead + Send + 'a>;

/// What plain text is taken for. It is the only kind of file whose content does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plain {
    /// Pages, on which references are to be found.
    #[default]
    Pages,
    /// A reference a line, as it is or as the `text` of a JSON object.
    Lines,
    /// A reference a line, whatever the file looks like.
    OnlyText,
    /// A JSON object with a `text` on every line, whatever the file looks like.
    OnlyJson,
    /// Nothing: only records are wanted, and they may follow a long preface.
    Refused,
}

/// How to read files.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What plain text is.
    pub plain: Plain,
}

impl From<Plain> for Options {
    fn from(plain: Plain) -> Self {
        Self { plain }
    }
}

/// What a file holds. Nothing but its start has been read yet.
pub enum Content<'a> {
    /// A document, whose references have yet to be found.
    Pages(Document<'a>),
    /// An export or a catalogue.
    Records(Records<'a>),
    /// A reference a line.
    Lines(Lines<'a>),
}

impl<'a> Content<'a> {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, options: Options) -> Result<Self> {
        if path == Path::new("-") { Self::new(io::stdin(), options) } else { Self::new(File::open(path)?, options) }
    }

    /// Looks at the start of some bytes, which may be gzipped.
    pub fn new(source: impl Read + Send + 'a, options: Options) -> Result<Self> {
        let Options { plain } = options;
        let mut source = text::decode(source)?;
        let mut sample = source.fill_buf()?.to_vec();
        // A program that sends a line at a time waits for the answer to each.
        if sample.len() < SAMPLE && matches!(plain, Plain::Pages | Plain::Refused) {
            sample.clear();
            source.by_ref().take(SAMPLE as u64).read_to_end(&mut sample)?;
            source = Box::new(Cursor::new(sample.clone()).chain(source));
        }
        let start = &sample[..sample.len().min(SAMPLE)];
        if let Some(advice) = pages::advice(start) {
            return Err(Error::Invalid(advice.into()));
        }
        Ok(match (plain, pages::Format::of(start)) {
            (Plain::OnlyText | Plain::OnlyJson, _) => Self::Lines(Lines::new(source, &sample, plain)),
            (Plain::Refused, _) => Self::Records(Records::new(source)?),
            _ if records::starts_export(&sample) => Self::Records(Records::new(source)?),
            (_, Some(format)) => Self::Pages(Document::new(source, start, format)),
            (Plain::Pages, None) => Self::Pages(Document::new(source, start, pages::Format::Text)),
            (Plain::Lines, None) => Self::Lines(Lines::new(source, &sample, plain)),
        })
    }
}

/// The byte that ends lines in a text that starts like this: CR in files of old Macs, and else LF.
fn line_end(sample: &[u8]) -> u8 {
    if !sample.contains(&b'\n') && sample.trim_ascii_end().contains(&b'\r') { b'\r' } else { b'\n' }
}
