//! The files in the folders that a command is given.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

/// Folders also hold pictures, programs and the like, which are passed over.
pub const READABLE: &str =
    "pdf docx html htm xhtml hocr xml alto json jsonl ndjson txt text bbl tsv csv ris bib nbib ciw";

/// The named files, and in order those below the named folders that have one of the `endings`.
pub fn files(paths: &[PathBuf], endings: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        // Word keeps a lock file, `~$name.docx`, beside a document that is open.
        let is_shown =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~']);
        let before = files.len();
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
            match entry {
                Ok(entry) => {
                    files.extend(Some(entry.into_path()).filter(|path| has_ending(path, endings) && path.is_file()))
                }
                // Reading it will name the cause, and lose no other file.
                Err(error) => files.extend(error.path().map(Path::to_owned)),
            }
        }
        ensure!(files.len() > before, "{}: this folder has no file that can be read", path.display());
    }
    Ok(files)
}

fn has_ending(path: &Path, endings: &str) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz")
        .rsplit_once('.')
        .is_some_and(|(_, ending)| endings.split(' ').any(|known| known == ending))
}
