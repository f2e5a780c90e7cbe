//! One input file, held whole: its references, its lines, and what went wrong in it.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use shoshi::Entry;
use shoshi::lists::Reference;
use shoshi::pipeline::{Event, Report};
use shoshi::read::{Content, Options};
use shoshi::text::mix;

use super::sheet::{Sheet, Stretch};
use crate::common::{Reader, input_name};

/// Past this many faults of one file, only their number is given.
const MOST_FAULTS: usize = 20;

/// A reference at one place of a document.
#[derive(Clone, Default)]
pub struct Cited {
    /// It has no outer spaces, and is empty for a record of an export.
    pub text: Arc<str>,
    /// The confidence of the whole, unless it has yet to be worked out.
    pub confidence: Option<f32>,
    /// Its line in a list, from 1; else 0.
    pub line: u64,
    /// Which of its document's lists it is in.
    pub list: u32,
    pub stretches: Vec<Stretch>,
    /// What the pipeline made of it. It is dropped for a bare line of a list, since a list may have millions.
    pub entry: Option<Box<Entry<'static>>>,
}

#[derive(Default)]
pub struct Document {
    /// The file's path; empty for standard input.
    pub name: String,
    /// Identifies its text, whatever its name.
    pub digest: u32,
    pub sheet: Sheet,
    pub references: Vec<Cited>,
    /// Why it, or some of its lines, could not be read.
    pub faults: Vec<String>,
}

/// Gives `take` each file that `reader` reads, even one that fails. With `keeps_entries`, every reference has its entry.
pub fn read_documents(
    reader: &Reader<'_>,
    keeps_entries: bool,
    mut take: impl FnMut(Document) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    // A document is read twice, which a pipe does not allow.
    let copies = reader.files.iter().map(|path| copy_of_pipe(path)).collect::<io::Result<Vec<_>>>()?;
    let files = reader.files.iter().zip(&copies).map(|(path, copy)| copy.as_ref().map_or(path, |copy| &copy.1).clone());
    let files: Vec<_> = files.collect();
    let copying = Reader { files: &files, pipeline: reader.pipeline.clone(), ..*reader };
    let worker = |entry: Entry<'_>, run: &mut Vec<_>| run.extend(Cited::of(entry, keeps_entries));
    let mut document = Document::default();
    copying.run_with_reports(
        Vec::new,
        || worker,
        |event| {
            match event {
                Event::Entries(run) => run.into_iter().for_each(|cited| match cited {
                    Ok(cited) => document.references.push(cited),
                    Err(fault) => document.faults.push(fault),
                }),
                Event::End(report) => {
                    let path =
                        files.iter().position(|file| file == report.path).map_or(report.path, |at| &reader.files[at]);
                    document.name = if path == Path::new("-") { String::new() } else { path.to_string_lossy().into() };
                    document.finish(&report, reader.pipeline.reading);
                    take(std::mem::take(&mut document))?;
                }
            }
            Ok(())
        },
    )
}

impl Document {
    fn finish(&mut self, report: &Report<'_>, options: Options) {
        if report.is_document
            && report.path.is_file()
            && let Ok(Content::Pages(document)) = Content::open(report.path, options)
        {
            self.sheet = Sheet::read(document);
        }
        self.tie();
        let hidden = self.faults.drain(self.faults.len().min(MOST_FAULTS)..).count();
        self.faults.extend((hidden > 0).then(|| format!("{hidden} more references were refused")));
        if let Some(error) = &report.error {
            let extent = if self.has_text() { "was not read in full" } else { "could not be read" };
            self.faults.insert(0, format!("the file {extent}: {}", error.root()));
        }
        let rows = self.sheet.rows.iter().map(|row| &*row.text);
        let lines = self.references.iter().filter(|cited| cited.line > 0).map(|cited| &*cited.text);
        self.digest = rows.chain(lines).flat_map(str::bytes).fold(0, |digest, byte| mix(digest, byte.into()));
    }

    /// Finds each reference's lines on the sheet. Without a sheet, it makes one of those lines alone.
    pub fn tie(&mut self) {
        if self.sheet.rows.is_empty() {
            self.sheet = Sheet::of(self.references.iter().filter_map(Cited::source));
        }
        for cited in &mut self.references {
            cited.stretches = cited.source().map(|source| self.sheet.stretches(source)).unwrap_or_default();
        }
    }

    pub fn has_text(&self) -> bool {
        !self.references.is_empty() || !self.sheet.rows.is_empty()
    }

    /// What messages call it.
    pub fn title(&self) -> String {
        input_name(Path::new(if self.name.is_empty() { "-" } else { &self.name })).display().to_string()
    }

    /// What someone who looks at it must know.
    pub fn notices(&self) -> Vec<String> {
        let lack = match (self.references.is_empty(), self.sheet.rows.is_empty()) {
            (true, false) => Some("no references were found in it"),
            (true, true) if self.faults.is_empty() => Some("it has no text"),
            _ => None,
        };
        self.faults.iter().cloned().chain(lack.map(String::from)).collect()
    }

    /// What a leaf of its sheet is called.
    pub fn leaf_title(&self, leaf: usize) -> String {
        let Sheet { rows, leaves, .. } = &self.sheet;
        let page = |leaf: usize| leaves.get(leaf).map(|leaf| rows[leaf.start].page);
        let sequel = if leaf > 0 && page(leaf - 1) == page(leaf) { ", continued" } else { "" };
        format!("page {}{sequel}", page(leaf).unwrap_or_default() + 1)
    }
}

impl Cited {
    /// Nothing for a blank line, and the fault for a refused one.
    pub fn of(entry: Entry<'_>, keeps_entry: bool) -> Option<Result<Self, String>> {
        if let Some(error) = &entry.error {
            return Some(Err(match entry.page() {
                Some(page) => format!("page {}: {:.40}…: {error}", page + 1, entry.text),
                None => format!("line {}: {error}", entry.line),
            }));
        }
        let text = entry.text.trim();
        let is_bare = !text.is_empty()
            && entry.source.is_none()
            && entry.id.is_none()
            && entry.note_number.is_none()
            && entry.locator.is_none()
            && !entry.is_further_citation;
        let cited = Self {
            // Outer spaces sway the confidence a little.
            confidence: (is_bare && text == entry.text).then_some(entry.confidence),
            text: text.into(),
            line: entry.line,
            list: entry.source.as_ref().map_or(0, |source| source.list),
            ..Self::default()
        };
        (!text.is_empty() || entry.record.is_some())
            .then(|| Ok(Self { entry: (keeps_entry || !is_bare).then(|| entry.into_owned().into()), ..cited }))
    }

    /// Where it was found, if that was on pages.
    pub fn source(&self) -> Option<&Reference> {
        self.entry.as_ref()?.source.as_deref()
    }

    /// Its confidence, given the parser's in its text. A further citation is not judged by its own fields.
    pub fn weighed(&self, parsed: f32) -> f32 {
        match self.entry.as_ref().filter(|entry| entry.is_further_citation) {
            Some(entry) => entry.confidence,
            None => parsed * self.source().map_or(1.0, |source| source.confidence),
        }
    }
}

/// A file that holds what a pipe gave, and the folder that keeps it in being.
fn copy_of_pipe(path: &Path) -> io::Result<Option<(tempfile::TempDir, PathBuf)>> {
    let mut pipe: Box<dyn io::Read> = match path.metadata() {
        _ if path == Path::new("-") && !io::stdin().is_terminal() => Box::new(io::stdin()),
        Ok(file) if !file.is_file() && !file.is_dir() => Box::new(std::fs::File::open(path)?),
        _ => return Ok(None),
    };
    let folder = tempfile::tempdir()?;
    let copy = folder.path().join(input_name(path).file_name().unwrap_or("input".as_ref()));
    io::copy(&mut pipe, &mut std::fs::File::create(&copy)?).map(|_| Some((folder, copy)))
}
