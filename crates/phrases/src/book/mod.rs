//! The book's file, and searching it in place.
//!
//! ```text
//! HEAD  the number of papers (u32)
//! ROWS  for each entry, best first: where its key and its JSON end (u64 each), its kind (u8), and its score in each
//!       class of section (f32; negative where it does not occur)
//! KEYS  for each entry, its words and then their stems: " shows results | show result "
//! JSON  the entries
//! ```
//!
//! A search reads the rows and keys, and decodes only the entries that it gives back.

mod phrase;
mod query;

use std::io::Write;
use std::path::Path;

pub use phrase::{Counted, Example, Kind, Phrase, Slot, Use};
pub use query::{GLOSSARY, Wanted};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::english::stem::stem;
use super::section::Section;
use shoshi::Result;
use shoshi::store::{self, Bytes, Container, Format, Writer, le};

const FORMAT: Format = Format { tag: *b"BOOK", name: "phrase book", version: 1 };

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Row {
    key_end: le::U64,
    json_end: le::U64,
    kind: u8,
    scores: [le::F32; Section::ALL.len()],
}

/// What to look for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Query<'a> {
    /// Words that must all occur, in any inflection. The last may be only the start of a word. Common Japanese words
    /// stand for their English ones.
    pub words: &'a str,
    /// A section that the phrases must occur in. They are then ranked by how typical of it they are.
    pub section: Option<Section>,
    /// Whether phrasing or terms are wanted.
    pub kind: Kind,
}

/// An open phrase book.
pub struct Book {
    file: Container,
    papers: u32,
    rows: store::Section<Row>,
    keys: store::Section<u8>,
    json: store::Section<u8>,
}

impl Book {
    /// Writes the entries that were mined from this many papers.
    pub fn write(phrases: &[Phrase], papers: usize, out: &mut dyn Write) -> Result<()> {
        let (mut rows, mut keys, mut json) = (Vec::new(), String::new(), Vec::new());
        for phrase in phrases {
            let words: Vec<_> = phrase.words().collect();
            let stems: Vec<_> = words.iter().map(|word| stem(word)).collect();
            keys += &format!(" {} | {} ", words.join(" "), stems.join(" "));
            serde_json::to_writer(&mut json, phrase).map_err(std::io::Error::from)?;
            rows.push(Row {
                key_end: (keys.len() as u64).into(),
                json_end: (json.len() as u64).into(),
                kind: phrase.kind as u8,
                scores: Section::ALL
                    .map(|section| phrase.sections.get(&section).map_or(-1.0, |used| used.score).into()),
            });
        }
        let mut writer = Writer::new(out, FORMAT)?;
        writer.section(*b"HEAD", &le::U32::new(papers as u32))?;
        writer.section(*b"ROWS", rows.as_slice())?;
        writer.section(*b"KEYS", keys.as_bytes())?;
        writer.section(*b"JSON", json.as_slice())?;
        Ok(writer.finish().map(drop)?)
    }

    /// Maps a book's file, and checks all of it.
    pub fn open(path: &Path) -> Result<Self> {
        Self::from_bytes(Bytes::map(path)?).map_err(|error| error.in_file(path))
    }

    /// Opens a book in memory, and checks all of it.
    pub fn from_bytes(bytes: Bytes) -> Result<Self> {
        let file = Container::open(bytes, FORMAT)?;
        file.verify()?;
        Ok(Self {
            papers: file.single::<le::U32>(*b"HEAD")?.get(),
            rows: file.section(*b"ROWS")?,
            keys: file.section(*b"KEYS")?,
            json: file.section(*b"JSON")?,
            file,
        })
    }

    /// How many papers it was mined from.
    pub fn paper_count(&self) -> usize {
        self.papers as usize
    }

    /// Every entry, of either kind, best first.
    pub fn entries(&self) -> impl Iterator<Item = Result<Phrase>> {
        (0..self.file.get(self.rows).len()).map(|number| self.entry(number))
    }

    /// The entries that match, best first. Those with the whole words come before those with only the last one's start.
    pub fn search(&self, query: &Query) -> impl ExactSizeIterator<Item = Result<Phrase>> + use<'_> {
        let Wanted { words, codes, translated, unknown } = Wanted::new(query.words);
        let key_of = |word: &str| format!(" {} ", stem(word));
        let stems: Vec<_> = words.iter().map(|word| key_of(word)).collect();
        let keys_of = |expression: &&str| expression.split(' ').map(key_of).collect::<Vec<_>>();
        let translated: Vec<Vec<_>> =
            translated.iter().map(|(_, english)| english.iter().map(keys_of).collect()).collect();
        // Keys have no digits, so these few entries are decoded.
        let has_codes = |number| {
            let has = |entry: &Phrase, code: &String| query::codes(&entry.phrase).any(|own| own.starts_with(code));
            codes.is_empty() || self.entry(number).is_ok_and(|entry| codes.iter().all(|code| has(&entry, code)))
        };
        let start = format!(" {}", words.last().map_or("", String::as_str));
        let rows = self.file.get(self.rows).iter().enumerate().filter(|(_, row)| row.kind == query.kind as u8);
        let hits = rows.filter_map(|(number, row)| {
            let score = query.section.map_or(0.0, |section| row.scores[section as usize].get());
            let key = str::from_utf8(self.part(self.keys, number, |row| row.key_end)?).ok()?;
            let (written, stemmed) = key.split_once('|')?;
            let missing = stems.iter().position(|stem| !stemmed.contains(stem.as_str()));
            let matches = missing.is_none_or(|at| at + 1 == stems.len() && written.contains(&start));
            let has_all = |keys: &Vec<String>| keys.iter().all(|key| stemmed.contains(key));
            let matches = matches
                && unknown.is_empty()
                && translated.iter().all(|expressions| expressions.iter().any(has_all))
                && has_codes(number);
            (score >= 0.0 && matches).then_some((missing.is_some(), score, number))
        });
        let mut hits: Vec<_> = hits.collect();
        hits.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
        hits.into_iter().map(|(_, _, number)| self.entry(number))
    }

    /// Identifies the book's contents.
    #[doc(hidden)]
    pub fn checksum(&self) -> u64 {
        self.file.checksum()
    }

    fn entry(&self, number: usize) -> Result<Phrase> {
        let json = self.part(self.json, number, |row| row.json_end);
        json.and_then(|json| serde_json::from_slice(json).ok()).ok_or_else(|| FORMAT.damaged("an entry is malformed"))
    }

    /// An entry's share of a section, which starts where that of the entry before it ends.
    fn part(&self, section: store::Section<u8>, number: usize, end: fn(&Row) -> le::U64) -> Option<&[u8]> {
        let end = |number: usize| usize::try_from(end(self.file.get(self.rows).get(number)?).get()).ok();
        self.file.get(section).get(number.checked_sub(1).map_or(Some(0), end)?..end(number)?)
    }
}
