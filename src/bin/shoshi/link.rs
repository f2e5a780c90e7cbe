//! `shoshi link`.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use shoshi::formats::json::{Object, push_array, push_string};
use shoshi::formats::{Entry, Format};
use shoshi::link::{Candidate, DEFAULT_THRESHOLD, Index, Linker, Match, push_member};

use crate::common::{self, InputArgs, ModelArgs, OutputArgs, Rendered, Style};

const EXAMPLES: &str = "\
Examples:
  shoshi index library.bib -o library.idx
  shoshi link --index library.idx references.txt
  shoshi link --index library.idx --format csv scanned.txt > links.csv
  shoshi link --index library.idx --correct --format bibtex scanned.txt > corrected.bib";

const COLUMNS: [&str; 4] = ["match_id", "match_score", "differences", "catalogue_values"];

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
    let style = args.output.style();
    let new_worker = || {
        let mut linker = Linker::new(&index);
        linker.set_threshold(args.threshold);
        let (args, damage, mut members) = (&args, &damage, String::new());
        move |entry: Entry<'_>, out: &mut Rendered| {
            if let Err(error) = link(args, style, &mut linker, entry, &mut members, out) {
                out.push(&Entry { error: Some(&error.to_string()), members: r#""match":null"#, ..entry });
                _ = damage.set(error);
            }
        }
    };
    common::print_references((&args.input, &args.output), &args.model.open()?, &COLUMNS, new_worker)?;
    damage.into_inner().map_or(Ok(()), |error| Err(error.in_file(&args.index).into()))
}

fn link(
    args: &Args,
    style: Style,
    linker: &mut Linker,
    entry: Entry<'_>,
    members: &mut String,
    out: &mut Rendered,
) -> shoshi::Result<()> {
    let text = if entry.error.is_some() { "" } else { entry.text };
    members.clear();
    let mut json = Object::without_braces(members);
    if args.explain {
        push_array(json.member("candidates"), &linker.candidates(text, entry.spans, entry.record)?, push_candidate);
    }
    let found = linker.link(text, entry.spans, entry.record)?;
    if style == Style::Export(Format::Jsonl) {
        push_member(found.as_ref(), &mut json);
    }
    let Some(found) = found else {
        out.push(&Entry { members, cells: &[""; COLUMNS.len()], ..entry });
        return Ok(());
    };
    let corrected = args.correct.then(|| found.corrected(entry.text, entry.record));
    let entry = Entry { record: corrected.as_ref().or(entry.record), ..entry };
    if style == Style::Export(Format::Jsonl) {
        out.push(&Entry { members, ..entry });
        return Ok(());
    }
    let (score, values) = (format!("{:.2}", found.score), differing_values(&found));
    let differences = found.differences.iter().map(|label| label.name()).collect::<Vec<_>>().join(" ");
    let has_cells = matches!(style, Style::Text | Style::Export(Format::Csv));
    let noted = entry.record.filter(|_| !has_cells && !args.correct).cloned().map(|mut record| {
        record.notes.push(format!("Catalogue: {} ({score}) {values}", found.id).trim_end().to_owned().into());
        record
    });
    out.push(&Entry {
        record: noted.as_ref().or(entry.record),
        cells: &[found.id, &score, &differences, &values],
        ..entry
    });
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

/// What the catalogue has for each field that differs: `year: 2011; pages: 3-9`.
fn differing_values(found: &Match<'_>) -> String {
    let values = found.differences.iter().map(|label| format!("{label}: {}", found.value(label)));
    values.collect::<Vec<_>>().join("; ")
}
