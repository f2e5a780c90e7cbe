//! `shoshi dedupe`.

use anyhow::Result;
use shoshi::{Bibliography, Entry};

use crate::common::{InputArgs, ModelArgs, OutputArgs, Printer, Unit, progress};

const EXAMPLES: &str = "\
Examples:
  shoshi dedupe references.txt --format csv > clusters.csv
  shoshi dedupe chapter1.txt chapter2.txt --format bibtex > works.bib
  shoshi dedupe --unique --format jsonl references.txt";

/// Group the references that cite one work
///
/// Prints what `shoshi parse` prints, with a cluster number that the references to one work share. Formats with no
/// place for the number, such as BibTeX, get each work once, as with --unique.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print only the fullest reference to each work
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    model: ModelArgs,
}

pub fn run(args: Args) -> Result<()> {
    let reader = args.input.reader_for(&args.model.open()?, &args.output);
    let mut bibliography = Bibliography::with(&reader.pipeline)?;
    let keep = |entry: Entry<'_>, run: &mut Vec<_>| run.push(entry.into_owned());
    let reading = reader.run(
        Vec::new,
        || keep,
        |mut run| {
            bibliography.entries.append(&mut run);
            Ok(())
        },
    );
    let spinner = progress("grouping", None, Unit::Items).with_position(bibliography.entries.len() as u64);
    bibliography.dedupe()?;
    drop(spinner);

    // The other formats have no place for a cluster's number.
    if args.unique || !args.output.style().keeps_every_entry() {
        bibliography.keep_fullest();
    }
    let mut printer = Printer::new(args.output.style(), |export| export.has_clusters = true);
    for batch in bibliography.entries.chunks(256) {
        let mut rendered = printer.rendered();
        batch.iter().for_each(|entry| rendered.push(entry));
        printer.print(&rendered)?;
    }
    reading.and(printer.finish())
}
