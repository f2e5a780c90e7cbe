//! The files that were dropped or pasted on the page. They are kept in a folder, so that the review can resume.

use std::path::{Path, PathBuf};

use shoshi::read::Plain;
use shoshi::store::write_atomically;
use shoshi::{Error, Model, Pipeline, Result};

use super::corrections::beside;
use crate::common::Reader;
use crate::web::view::{Document, read_documents};

/// In characters. With a number added, such a name is within every file system's limit.
const LONGEST_NAME: usize = 60;

pub struct Inbox {
    folder: PathBuf,
    pipeline: Pipeline,
}

impl Inbox {
    /// The inbox that goes with a file of corrections. Its folder is made for the first file.
    pub fn new(corrections: &Path, pipeline: &Pipeline) -> Self {
        let mut pipeline = pipeline.clone();
        // A pasted list may have wrapped lines, and nobody can be asked.
        pipeline.reading.plain = Plain::Pages;
        Self { folder: beside(corrections, "", ".files"), pipeline }
    }

    /// The files so far, by name.
    pub fn documents(&self) -> impl Iterator<Item = Document> {
        let files = self.folder.read_dir().into_iter().flatten().flatten();
        let shown = files.filter(|file| !file.file_name().to_string_lossy().starts_with('.')).map(|file| file.path());
        let mut paths: Vec<_> = shown.filter(|path| path.is_file()).collect();
        paths.sort();
        paths.into_iter().map(|path| self.read(path, &self.pipeline.model))
    }

    /// Keeps and reads a file, under a name like the one that it had. One that cannot be read at all is refused.
    pub(super) fn add(&self, name: &str, bytes: &[u8], model: &Model) -> Result<Document> {
        let name = name.rsplit(['/', '\\']).next().unwrap_or_default().trim_matches(['.', ' ']);
        let is_safe = |letter: &char| !letter.is_control() && !"<>:\"|?*".contains(*letter);
        let safe = |part: &str, most| part.chars().filter(is_safe).take(most).collect::<String>();
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, "txt"));
        let (stem, ending) = (safe(stem, LONGEST_NAME - 10), safe(ending, 8));
        let stem = Some(stem.trim_start_matches('.')).filter(|stem| !stem.is_empty()).unwrap_or("file");
        let mut path = self.folder.join(format!("{stem}.{ending}"));
        for number in 2.. {
            match std::fs::read(&path) {
                Ok(kept) if kept == bytes => return Err(Error::Invalid(format!("{name} is in the review already"))),
                Ok(_) => path = self.folder.join(format!("{stem}-{number}.{ending}")),
                Err(_) => break,
            }
        }
        std::fs::create_dir_all(&self.folder).map_err(|error| Error::from(error).in_file(&self.folder))?;
        write_atomically(&path, |out| Ok(out.write_all(bytes)?))?;
        let document = self.read(path.clone(), model);
        if !document.has_text() {
            _ = std::fs::remove_file(&path);
            return Err(Error::Invalid(format!("{name}: {}", document.notices().join("; "))));
        }
        Ok(document)
    }

    /// Deletes the copy of one of its documents.
    pub(super) fn remove(&self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        std::fs::remove_file(&path).map_err(|error| Error::from(error).in_file(&path))
    }

    fn read(&self, path: PathBuf, model: &Model) -> Document {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut reader = Reader { files: &[path], pipeline: self.pipeline.clone(), output: None };
        reader.pipeline.model = model.clone();
        let mut read = Document::default();
        // The document has its faults too.
        _ = read_documents(&reader, false, |document| {
            read = document;
            Ok(())
        });
        Document { name, ..read }
    }
}
