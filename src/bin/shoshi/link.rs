//! `shoshi link`.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use shoshi::formats::json::{Object, push_array, push_string};
use shoshi::formats::{Entry, Format};
use shoshi::link::{Candidate, DEFAULT_THRESHOLD, Exporter, Index, Linker};

use crate::common::{self, InputArgs, ModelArgs, OutputArgs, Rendered, Style};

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
    /// Print the catalogue's record in place of the printed values, where there is a match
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
    let format = match args.output.style() {
        Style::Export(format) => format,
        // Text for people shows the cells of a table.
        Style::Text => Format::Csv,
    };
    let new_worker = || {
        let (mut linker, mut exporter) = (Linker::new(&index), Exporter::new(format, args.correct));
        linker.set_threshold(args.threshold);
        let damage = &damage;
        move |entry: Entry<'_>, out: &mut Rendered| {
            if let Err(error) = link(entry, args.explain, &mut linker, &mut exporter, out) {
                exporter.export(&Entry { error: Some(&error.to_string()), ..entry }, None, |entry| out.push(entry));
                _ = damage.set(error);
            }
        }
    };
    common::print_references((&args.input, &args.output), &args.model.open()?, &Exporter::COLUMNS, new_worker)?;
    damage.into_inner().map_or(Ok(()), |error| Err(error.in_file(&args.index).into()))
}

fn link(
    entry: Entry<'_>,
    explains: bool,
    linker: &mut Linker,
    exporter: &mut Exporter,
    out: &mut Rendered,
) -> shoshi::Result<()> {
    let text = if entry.error.is_some() { "" } else { entry.text };
    let mut members = String::new();
    if explains {
        let candidates = linker.candidates(text, entry.spans, entry.record)?;
        push_array(Object::without_braces(&mut members).member("candidates"), &candidates, push_candidate);
    }
    let found = linker.link(text, entry.spans, entry.record)?;
    exporter.export(&Entry { members: &members, ..entry }, found.as_ref(), |entry| out.push(entry));
    Ok(())
}

fn push_candidate(out: &mut String, candidate: &Candidate<'_>) {
    Object::push(out, |json| {
        push_string(json.member("id"), candidate.id);
        json.member("log_odds").push_str(&format!("{:.2}", candidate.log_odds));
        Object::push(json.member("signals"), |json| {
            candidate.signals().for_each(|(name, value)| json.probability(name, value));
        });
    });
}
