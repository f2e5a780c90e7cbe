//! `shoshi dedupe`.

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use shoshi::{Bibliography, Entry, Error, check_room};

use crate::common::{InputArgs, ModelArgs, OutputArgs, Printer, Unit, destination, progress, warn};

/// How many doubtful pairs are named on standard error. The output has them all.
const NAMED_PAIRS: usize = 50;
/// A blank line takes as much memory as a reference, so a file of them is refused early.
const BLANKS_IN_A_ROW: usize = 100_000;
/// The memory that must stay free for the entries that other threads are making.
const RESERVE: usize = 32 << 20;

const EXAMPLES: &str = "\
Examples:
  shoshi dedupe references.txt --format csv > clusters.csv
  shoshi dedupe chapter1.txt chapter2.txt --format bibtex > works.bib
  shoshi dedupe pubmed.nbib scopus.csv embase.ris --format ris > merged.ris
  shoshi dedupe --unique --format jsonl references.txt";

/// Group the references that cite one work
///
/// Prints what `shoshi parse` prints, with a cluster number that the references to one work share. Formats with no
/// place for the number, such as BibTeX, get each work once, as with --unique. Pairs that are too close to call stay
/// apart, and are named on standard error with the counts. It takes up to a million references.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print each work once, with the fullest value of each field and the references that it was merged from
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
    let (mut is_whole, mut blanks) = (true, 0);
    let reading = reader.run(
        Vec::new,
        || keep,
        |mut run: Vec<Entry<'static>>| {
            const MOST: usize = Bibliography::MOST_TO_DEDUPE;
            is_whole = false;
            ensure!(
                bibliography.entries.len() + run.len() <= MOST,
                "the input is over the limit of {} references or lines: de-duplicate it in parts, as by year",
                HumanCount(MOST as u64)
            );
            let is_blank = |entry: &Entry<'_>| entry.record.is_none() && entry.text.trim().is_empty();
            blanks = run.iter().fold(blanks, |blanks, entry| if is_blank(entry) { blanks + 1 } else { 0 });
            ensure!(
                blanks <= BLANKS_IN_A_ROW,
                "the input is over the limit of {} blank lines in a row",
                HumanCount(BLANKS_IN_A_ROW as u64)
            );
            bibliography.entries.try_reserve(run.len()).map_err(|_| Error::OutOfMemory)?;
            check_room(RESERVE)?;
            bibliography.entries.append(&mut run);
            is_whole = true;
            Ok(())
        },
    );
    if !is_whole || bibliography.entries.is_empty() && reading.is_err() {
        return reading;
    }
    let spinner = progress("grouping", None, Unit::Items).with_position(bibliography.entries.len() as u64);
    bibliography.dedupe().inspect_err(|_| destination::abandon())?;
    drop(spinner);
    let report = report(&bibliography.entries);

    // The other formats have no place for a cluster's number.
    if args.unique || !args.output.style().keeps_every_entry() {
        bibliography.merge();
    }
    let mut printer = Printer::new(args.output.style(), |export| export.has_clusters = true);
    for batch in bibliography.entries.chunks(256) {
        let mut rendered = printer.rendered();
        batch.iter().for_each(|entry| rendered.push(entry));
        printer.print(&rendered)?;
    }
    let printing = printer.finish();
    report.iter().for_each(warn);
    reading.and(printing)
}

/// The doubtful pairs, and then the counts.
fn report(entries: &[Entry<'_>]) -> Vec<String> {
    let references = || entries.iter().filter(|entry| entry.record.is_some());
    let pairs = references().flat_map(|entry| entry.doubtful.iter().map(move |other| (entry, other)));
    let pairs: Vec<_> = pairs.filter(|(entry, other)| entry.cluster < other.cluster).collect();
    let name = |(entry, other): &(&Entry<'_>, _)| {
        let title = entry.record.as_ref().map(|record| &*record.title).filter(|title| !title.is_empty());
        format!("doubtful: {} and {other}: {:.60}", entry.origin(), title.unwrap_or(&entry.text))
            .replace(char::is_control, " ")
    };
    let mut lines: Vec<_> = pairs.iter().take(NAMED_PAIRS).map(name).collect();
    let works: std::collections::HashSet<_> = references().map(|entry| entry.cluster).collect();
    let read = references().count();
    let [read, merged, kept, doubtful] =
        [read, read - works.len(), works.len(), pairs.len()].map(|count| HumanCount(count as u64));
    lines.push(format!("read {read}, merged {merged}, kept {kept}, doubtful {doubtful}"));
    lines
}
