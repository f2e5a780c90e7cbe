//! `shoshi index`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{HumanCount, ProgressBar};
use shoshi::Error;
use shoshi::link::{Builder, Index, Prepared};
use shoshi::read::{Content, Encoding, Item, Options, Plain};
use shoshi::threads::map_in_order;

use crate::common::{Reported, ThreadArgs, Unit, check_stored, folders, progress, warn};

const CATALOGUE_ENDINGS: &str = "json jsonl ndjson bib ris nbib ciw enw xml csv tsv";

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
    /// The catalogues' encoding, such as shift_jis or windows-1252, where it is not UTF-8
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let output = check_stored(&args.output, "index", Index::open)?;
    let files = folders::files(&args.catalogues, CATALOGUE_ENDINGS)?;
    let threads = args.threads.count();
    let scratch = args.output.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut out = BufWriter::with_capacity(1 << 16, &output.file);
    let mut builder = Builder::new(&mut out as &mut dyn Write, scratch)?;
    builder.threads = threads;
    let mut options = Options::from(Plain::Refused);
    options.encoding = args.encoding;
    let skipped = read(&files, options, threads, &mut builder)?;
    let records = builder.records() as u64;
    ensure!(records > 0, "no record was found, so no index was written");
    let bar = progress("sorting", Some(records), Unit::Items);
    builder.finish(|done| bar.set_position((f64::from(done) * records as f64) as u64))?;
    out.into_inner().map_err(io::IntoInnerError::into_error)?;
    output.finish()?;
    drop(bar);
    let is_whole = skipped == 0;
    let skipped = if skipped > 0 { format!(", and skipped {}", HumanCount(skipped)) } else { String::new() };
    let plural = if records == 1 { "" } else { "s" };
    warn(format_args!("indexed {} record{plural} in {}{skipped}", HumanCount(records), args.output.display()));
    if is_whole { Ok(()) } else { Err(Reported.into()) }
}

/// Adds every file's records, and counts the records and files that were refused.
fn read(files: &[PathBuf], options: Options, threads: usize, builder: &mut Builder<&mut dyn Write>) -> Result<u64> {
    let size = |file: &PathBuf| file.metadata().ok().filter(std::fs::Metadata::is_file).map(|file| file.len());
    let bar = progress("reading", files.iter().map(size).sum(), Unit::Bytes);
    let mut skipped = 0;
    let batches = files.iter().flat_map(|path| batches(path, options, &bar));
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
    /// Why the file was refused before its first record.
    refusal: Option<Error>,
}

fn batches<'a>(
    path: &'a Path,
    options: Options,
    bar: &ProgressBar,
) -> impl Iterator<Item = shoshi::Result<Batch<'a>>> + Send + use<'a> {
    let content = match path == Path::new("-") {
        true => Content::new(bar.wrap_read(io::stdin()), options),
        false => File::open(path).map_err(Error::from).and_then(|file| Content::new(bar.wrap_read(file), options)),
    };
    let (records, fault) = match content {
        Ok(Content::Records(records)) => (Some(records), None),
        other => (None, other.err()),
    };
    let mut next_number = 1;
    let batches = records.into_iter().flat_map(|records| records.batches()).map(move |items| {
        let (items, first_number) = (items?, next_number);
        next_number += items.len() as u64;
        Ok(Batch { path, items, first_number, refusal: None })
    });
    // A file that cannot be read may hold records, and an index without them must not replace a whole one.
    let refused = fault.map(|error| match error {
        Error::Io(_) => Err(error),
        _ => Ok(Batch { path, items: Vec::new(), first_number: 1, refusal: Some(error.in_file(path)) }),
    });
    batches.chain(refused).map(move |batch| batch.map_err(|error: Error| error.in_file(path)))
}

impl Batch<'_> {
    fn prepare(&self) -> (Prepared, Vec<String>) {
        let (mut prepared, mut faults) =
            (Prepared::default(), Vec::from_iter(self.refusal.as_ref().map(Error::to_string)));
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
