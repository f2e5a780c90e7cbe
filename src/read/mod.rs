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

mod bbl;
mod lines;
mod pages;
mod records;
mod rect;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod xml;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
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
const ZIP: &[u8] = b"PK\x03\x04";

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
    /// The encoding of text that does not declare its own. Without one, it must be UTF-8, or UTF-16 with its mark.
    pub encoding: Option<Encoding>,
}

/// A text encoding.
#[derive(Clone, Copy, Debug)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl std::str::FromStr for Encoding {
    type Err = Error;

    /// Takes a WHATWG label, such as `shift_jis`, `gbk`, `euc-kr` or `windows-1251`.
    fn from_str(label: &str) -> Result<Self> {
        let unknown =
            || Error::Invalid("no encoding has this name: try shift_jis, gbk, big5, euc-kr or windows-1252".into());
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(unknown)
    }
}

impl From<Plain> for Options {
    fn from(plain: Plain) -> Self {
        Self { plain, encoding: None }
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
        let Options { plain, encoding } = options;
        let mut source = BufReader::with_capacity(1 << 16, source);
        let is_marked = matches!(source.fill_buf()?, [0xef, 0xbb, 0xbf, ..] | [0xfe, 0xff, ..] | [0xff, 0xfe, ..]);
        let mut source = text::decode(source)?;
        let start = source.fill_buf()?;
        let knows_its_own = is_marked || is_packed(start) || pages::xml::declared_encoding(start).is_some();
        if let Some(Encoding(encoding)) = encoding.filter(|_| !knows_its_own) {
            source = text::transcode(source, Some(encoding));
        }
        let mut sample = source.fill_buf()?.to_vec();
        // A program that sends a line at a time waits for the answer to each.
        if sample.len() < SAMPLE && matches!(plain, Plain::Pages | Plain::Refused) {
            sample.clear();
            source.by_ref().take(SAMPLE as u64).read_to_end(&mut sample)?;
            source = Box::new(Cursor::new(sample.clone()).chain(source));
        }
        Self::known_by(&sample, source, plain)
    }

    fn known_by(sample: &[u8], source: Source<'a>, plain: Plain) -> Result<Self> {
        let start = &sample[..sample.len().min(SAMPLE)];
        let pages = |source, format| Ok(Self::Pages(Document::new(source, start, format)));
        let refuse = |cause: &str| Err(Error::Invalid(cause.into()));
        if let Some(advice) = pages::advice(start) {
            return refuse(advice);
        }
        match (plain, pages::Format::of(start)) {
            (Plain::OnlyText | Plain::OnlyJson, _) => Ok(Self::Lines(Lines::new(source, sample, plain))),
            (Plain::Refused, _) => Records::new(source).map(Self::Records),
            _ if start.starts_with(ZIP) => pages(source, pages::Format::Docx),
            (_, Some(format)) if is_packed(start) => pages(source, format),
            _ if pages::json::is_known(start) => pages(source, pages::Format::Json),
            _ if records::starts_export(sample) => Records::new(source).map(Self::Records),
            (_, Some(format)) => pages(source, format),
            _ if bbl::is_bibliography(sample) => match bbl::read(source)? {
                bbl::Bibliography::Lines(lines) => {
                    Ok(Self::Lines(Lines::new(Box::new(Cursor::new(lines)), b"\n", Plain::OnlyText)))
                }
                bbl::Bibliography::Bibtex(entries) => Records::new(Box::new(Cursor::new(entries))).map(Self::Records),
            },
            _ if is_binary(start) => {
                refuse("this is no text, and no kind of file that Shoshi reads. If it is UTF-16, give --encoding")
            }
            _ if is_json_line(sample) => Ok(Self::Lines(Lines::new(source, sample, Plain::Lines))),
            _ if is_json(start) => {
                refuse("this JSON is no export or OCR output that Shoshi knows, or has other text before it")
            }
            // Lines are refused one by one, but a page without some of its lines would give wrong records.
            (Plain::Pages, _) if sample.utf8_chunks().nth(8).is_some() => refuse(text::NOT_UTF8),
            (Plain::Pages, _) => pages(source, pages::Format::Text),
            (Plain::Lines, _) => Ok(Self::Lines(Lines::new(source, sample, plain))),
        }
    }
}

/// Whether a file's text lies inside a structure of bytes.
fn is_packed(start: &[u8]) -> bool {
    start.starts_with(ZIP) || memchr::memmem::find(&start[..start.len().min(SAMPLE)], b"%PDF-").is_some()
}

/// A ninth of random bytes are control characters, and of text next to none.
fn is_binary(start: &[u8]) -> bool {
    let controls = start.iter().filter(|&&byte| byte < b' ' && !byte.is_ascii_whitespace()).count();
    controls >= 8 && controls * 20 > start.len()
}

/// Whether the first line is a whole object, or one too long for the sample.
fn is_json_line(sample: &[u8]) -> bool {
    let line = sample.trim_ascii_start().split(|&byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
    line.starts_with(b"{\"") && (line.trim_ascii_end().ends_with(b"}") || line.len() > SAMPLE)
}

fn is_json(start: &[u8]) -> bool {
    // A fence or a comment may have been copied with it.
    let has_preface = [&b"```"[..], b"//", b"/*", b"#"].iter().any(|preface| start.starts_with(preface));
    if let Some(end) = start.iter().position(|&byte| byte == b'\n').filter(|_| has_preface) {
        return is_json(&start[end..]) || pages::json::is_known(&start[end..]);
    }
    let signs: Vec<u8> = start.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(3).collect();
    let is_laid_out = start.trim_ascii_start().get(1).is_some_and(u8::is_ascii_whitespace);
    signs.starts_with(b"[{\"") || signs.starts_with(b"{\"") && is_laid_out
}

/// The byte that ends lines in a text that starts like this: CR in files of old Macs, and else LF.
fn line_end(sample: &[u8]) -> u8 {
    if !sample.contains(&b'\n') && sample.trim_ascii_end().contains(&b'\r') { b'\r' } else { b'\n' }
}
