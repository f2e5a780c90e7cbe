//! `shoshi index`.

use std::fs::File;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{HumanCount, ProgressBar};
use shoshi::link::{Builder, Prepared};
use shoshi::read::{Content, Item, Plain};
use shoshi::threads::map_in_order;
use shoshi::{Error, store};

use crate::common::{Unit, progress, warn};

const EXAMPLES: &str = "\
Examples:
  shoshi index library.bib -o library.idx
  shoshi index zotero.json endnote.ris -o works.idx
  shoshi index crossref-dump/ -o crossref.idx
  xzcat works.jsonl.xz | shoshi index - -o works.idx";

/// Index a catalogue for `shoshi link`
///
/// Reads CSL-JSON, the JSON of Crossref, OpenAlex and DataCite, BibTeX, RIS, the exports of PubMed, Web of Science and
/// EndNote, JPCOAR's XML and tables, plain or gzipped, and knows each by its content.
/// A bad record is named on standard error, and the rest are indexed. A record without an id
/// takes its DOI, or else `FILE#N` if it is the file's Nth.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Catalogue files, or folders of them; `-` is standard input
    #[arg(value_name = "CATALOGUE", required = true)]
    catalogues: Vec<PathBuf>,
    /// The index to write; an earlier one is replaced only when the new one is whole
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Threads that read records; the index is the same for any number [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<NonZero<u8>>,
}

pub fn run(args: Args) -> Result<()> {
    let files = files(&args.catalogues, &args.output)?;
    let threads = args.threads.map(NonZero::from).or_else(|| std::thread::available_parallelism().ok());
    let threads = threads.map_or(1, NonZero::get);
    let scratch = args.output.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let (records, skipped) = store::write_atomically(&args.output, |out| {
        let mut builder = Builder::new(out, scratch)?;
        builder.threads = threads;
        let skipped = read(&files, threads, &mut builder).map_err(|error| Error::Invalid(format!("{error:#}")))?;
        let records = builder.records() as u64;
        if records == 0 {
            return Err(Error::Invalid("no record was found, so no index was written".into()));
        }
        let bar = progress("sorting", Some(records), Unit::Items);
        builder.finish(|done| bar.set_position((f64::from(done) * records as f64) as u64))?;
        Ok((records, skipped))
    })?;
    let skipped = if skipped > 0 { format!(", and skipped {}", HumanCount(skipped)) } else { String::new() };
    let plural = if records == 1 { "" } else { "s" };
    warn(format_args!("indexed {} record{plural} in {}{skipped}", HumanCount(records), args.output.display()));
    Ok(())
}

/// The named files, and those in the named folders that have a catalogue's ending.
fn files(paths: &[PathBuf], output: &Path) -> Result<Vec<PathBuf>> {
    let is_catalogue = |path: &Path| {
        let name = path.to_string_lossy().to_lowercase();
        [".json", ".jsonl", ".ndjson", ".bib", ".ris"]
            .iter()
            .any(|ending| name.trim_end_matches(".gz").ends_with(ending))
    };
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
            files.extend(Some(entry?.into_path()).filter(|path| is_catalogue(path) && path.is_file()));
        }
    }
    if let Ok(output) = output.canonicalize() {
        let is_output = |file: &PathBuf| file.canonicalize().is_ok_and(|file| file == output);
        ensure!(!files.iter().any(is_output), "{} is a catalogue, and would be overwritten", output.display());
    }
    Ok(files)
}

/// Adds every file's records, and counts the bad ones.
fn read(files: &[PathBuf], threads: usize, builder: &mut Builder<&mut dyn Write>) -> Result<u64> {
    let size = |file: &PathBuf| file.metadata().ok().filter(std::fs::Metadata::is_file).map(|file| file.len());
    let bar = progress("reading", files.iter().map(size).sum(), Unit::Bytes);
    let mut skipped = 0;
    let batches = files.iter().flat_map(|path| batches(path, &bar));
    let prepare = || |batch: shoshi::Result<Batch<'_>>| batch.map(|batch| batch.prepare());
    map_in_order(batches, threads, prepare, |prepared| {
        let (prepared, faults) = prepared?;
        skipped += faults.len() as u64;
        faults.iter().for_each(|fault| bar.suspend(|| warn(fault)));
        anyhow::Ok(builder.add(&prepared)?)
    })?;
    Ok(skipped)
}

/// Neighbouring records of one file.
struct Batch<'a> {
    path: &'a Path,
    items: Vec<Item>,
    first_number: u64,
}

fn batches<'a>(path: &'a Path, bar: &ProgressBar) -> impl Iterator<Item = shoshi::Result<Batch<'a>>> + Send + use<'a> {
    let content = match path == Path::new("-") {
        true => Content::new(bar.wrap_read(io::stdin()), Plain::Refused.into()),
        false => File::open(path)
            .map_err(Error::from)
            .and_then(|file| Content::new(bar.wrap_read(file), Plain::Refused.into())),
    };
    let (records, fault) = match content {
        Ok(Content::Records(records)) => (Some(records), None),
        other => (None, other.err()),
    };
    let mut next_number = 1;
    let batches = records.into_iter().flat_map(|records| records.batches()).map(move |items| {
        let (items, first_number) = (items?, next_number);
        next_number += items.len() as u64;
        Ok(Batch { path, items, first_number })
    });
    batches.chain(fault.map(Err)).map(move |batch| batch.map_err(|error: Error| error.in_file(path)))
}

impl Batch<'_> {
    fn prepare(&self) -> (Prepared, Vec<String>) {
        let (mut prepared, mut faults) = (Prepared::default(), Vec::new());
        let name = self.path.file_name().unwrap_or_default().display();
        for (item, number) in self.items.iter().zip(self.first_number..) {
            match item.read() {
                Ok((id, record)) if id.is_empty() => prepared.push(&format!("{name}#{number}"), &record),
                Ok((id, record)) => prepared.push(&id, &record),
                Err(error) => faults.push(format!("{}:{}: record {number}: {error}", self.path.display(), item.line)),
            }
        }
        (prepared, faults)
    }
}
