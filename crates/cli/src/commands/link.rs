//! `shoshi link`.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use shoshi::Entry;
use shoshi::formats::Export;
use shoshi::link::{DEFAULT_THRESHOLD, Index, Linker};

use crate::common::{InputArgs, ModelArgs, OutputArgs, Rendered, warn};

const EXAMPLES: &str = "\
Examples:
  shoshi index library.bib -o library.idx
  shoshi link --index library.idx references.txt
  shoshi link --index library.idx --format csv scanned.txt > links.csv
  shoshi link --index library.idx --correct --format bibtex scanned.txt > corrected.bib";

/// Link references to an indexed catalogue
///
/// Prints what `shoshi parse` prints, and beside it the catalogue's record, the probability that it is the cited work,
/// and the fields that were printed otherwise. Formats with no place for these, such as BibTeX, get them as a note.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An index from `shoshi index`
    #[arg(short, long, value_name = "FILE")]
    index: PathBuf,
    /// The least probability of a match
    #[arg(long, value_name = "P", default_value_t = DEFAULT_THRESHOLD, value_parser = probability)]
    threshold: f32,
    /// Mend and fill the printed values from the catalogue's record, where there is a match
    #[arg(long)]
    correct: bool,
    /// Add to JSONL every candidate, with what spoke for and against it
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    model: ModelArgs,
}

fn probability(value: &str) -> Result<f32, &'static str> {
    value.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("give a number from 0 to 1")
}

pub fn run(args: Args) -> Result<()> {
    let index = Index::open(&args.index)?;
    let damage = OnceLock::new();
    let new_worker = || {
        let (mut linker, damage) = (Linker::new(&index), &damage);
        linker.set_threshold(args.threshold);
        move |entry: Entry<'_>, out: &mut Rendered| {
            let mut entry = entry;
            let outcome = if args.explain { entry.link_and_explain(&mut linker) } else { entry.link(&mut linker) };
            if let Err(error) = outcome {
                entry.error = Some(error.to_string());
                _ = damage.set(error);
            }
            if let Some(id) = entry.link.as_ref().and_then(|link| link.doi_conflict.as_ref()) {
                let id = id.replace(char::is_control, " ");
                warn(format_args!("{}: its DOI is that of {id}, which the rest of it contradicts", entry.origin()));
            }
            out.push(&entry);
        }
    };
    let columns = |export: &mut Export| (export.has_matches, export.corrects) = (true, args.correct);
    args.input.reader_for(&args.model.open()?, &args.output).print(args.output.style(), columns, new_worker)?;
    damage.into_inner().map_or(Ok(()), |error| Err(error.in_file(&args.index).into()))
}
