//! Reading papers: plain text, JATS, GROBID's TEI and JSON Lines, each known by its content.

mod json;
mod plain;
mod references;
mod xml;

use std::io::{BufRead, Read};
use std::iter;
use std::path::{Path, PathBuf};

use super::section::Section;
use shoshi::lists::ListModel;
use shoshi::{Error, Result, read};

/// The most bytes that one paper may have.
const PAPER_LIMIT: usize = 64 << 20;

/// A paper's prose. Paragraphs are parted by line breaks.
#[derive(Default)]
pub struct Paper {
    /// A DOI or another identifier, or else the file's name.
    pub id: String,
    pub title: String,
    pub sections: Vec<(Section, String)>,
}

/// Bytes that have been read but not yet understood, which can be done on another thread.
pub struct Source {
    path: PathBuf,
    /// The line's number, in a file that has a paper on each line.
    line: Option<usize>,
    bytes: Result<Vec<u8>>,
}

/// The sources in these files and folders, in a fixed order. Hidden files in folders are left out.
pub fn sources(paths: &[PathBuf]) -> impl Iterator<Item = Source> {
    let visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let files = paths.iter().flat_map(move |path| -> Box<dyn Iterator<Item = _>> {
        if !path.is_dir() {
            return Box::new(iter::once(Ok(path.clone())));
        }
        let entries = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        Box::new(entries.filter_entry(visible).filter_map(|entry| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
            Err(error) => Some(Err((error.path().unwrap_or(path).to_owned(), Error::Io(error.into())))),
        }))
    });
    files.flat_map(|file| {
        let opened = file.and_then(|path| split(&path).map_err(|error| (path, error)));
        opened.unwrap_or_else(|(path, error)| Box::new(iter::once(Source { path, line: None, bytes: Err(error) })))
    })
}

fn split(path: &Path) -> Result<Box<dyn Iterator<Item = Source>>> {
    let mut reader = read::text::open(path)?;
    let path = path.to_owned();
    let start = reader.fill_buf()?;
    // Where the first line is damaged, the name still tells.
    let is_named_so = !json::starts(start) && path.extension().is_some_and(|ending| ending == "jsonl");
    if !json::is_in_lines(start) && !is_named_so {
        let mut bytes = Vec::new();
        reader.take(PAPER_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
        return Ok(Box::new(iter::once(Source { path, line: None, bytes: within_limit(bytes) })));
    }
    let mut failed = false;
    let lines = (1..).map_while(move |line| {
        let mut bytes = Vec::new();
        let read = (!failed).then(|| reader.by_ref().take(PAPER_LIMIT as u64 + 1).read_until(b'\n', &mut bytes))?;
        let read = match read {
            Ok(0) => return None,
            Ok(length) if length > PAPER_LIMIT && !bytes.ends_with(b"\n") => reader.skip_until(b'\n'),
            other => other,
        };
        failed = read.is_err();
        let bytes = read.map_err(Error::from).and_then(|_| within_limit(bytes));
        Some(Source { path: path.clone(), line: Some(line), bytes })
    });
    Ok(Box::new(lines.filter(|line| !line.bytes.as_ref().is_ok_and(|bytes| bytes.trim_ascii().is_empty()))))
}

fn within_limit(bytes: Vec<u8>) -> Result<Vec<u8>> {
    if bytes.len() > PAPER_LIMIT {
        return Err(Error::Limit { what: "the paper", limit: PAPER_LIMIT >> 20, unit: "MiB" });
    }
    Ok(bytes)
}

impl Source {
    /// What messages call it.
    pub fn name(&self) -> String {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        format!("{}{line}", self.path.display())
    }

    /// Its size in bytes.
    pub fn size(&self) -> usize {
        self.bytes.as_ref().map_or(0, Vec::len)
    }

    /// The papers in it: one, unless it is a JSON array or an XML file of several articles.
    pub fn parse(self, lists: &ListModel) -> Result<Vec<Paper>> {
        let bytes = self.bytes?;
        if bytes.starts_with(b"%PDF") {
            return Err(Error::Invalid("it is a PDF: convert it first, with pdftotext or GROBID".into()));
        }
        // A converter may leave a stray NUL in text.
        if bytes.iter().take(1024).filter(|&&byte| byte == 0).count() > 3 {
            return Err(Error::Invalid("it is not text: save it as plain text, JATS or TEI".into()));
        }
        let text = String::from_utf8_lossy(&bytes);
        let mut papers = match self.line {
            Some(_) => json::read(&text, lists)?,
            None if json::starts(&bytes) => json::read(&text, lists)?,
            None if text.trim_start().starts_with('<') => xml::read(&text)?,
            None => vec![plain::read(&text, lists)],
        };
        for paper in papers.iter_mut().filter(|paper| paper.id.is_empty()) {
            // Without its folder, which a book that is handed on should not give away.
            let file = self.path.file_name().unwrap_or_default().to_string_lossy();
            paper.id = self.line.map_or_else(|| file.to_string(), |line| format!("{file}:{line}"));
        }
        Ok(papers)
    }
}
