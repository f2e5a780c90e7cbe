//! `shoshi dedupe`.

use std::cmp::Reverse;

use anyhow::Result;
use shoshi::formats::{Entry, Format};
use shoshi::link::{Reference, dedupe};

use crate::common::{InputArgs, ModelArgs, OutputArgs, Printer, Reader, Style, Unit, progress};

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

/// What an entry has beside its [`Reference`].
struct Remainder {
    confidence: f32,
    error: Option<String>,
    id: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let (mut references, mut remainders) = (Vec::new(), Vec::new());
    let keep = || |entry: Entry<'_>, run: &mut Vec<_>| run.push(owned(entry));
    let reading = Reader::new(&args.input, &args.output, &args.model.open()?).run(Vec::new, keep, |run| {
        for (reference, remainder) in run {
            references.push(reference);
            remainders.push(remainder);
        }
        Ok(())
    });
    let spinner = progress("grouping", None, Unit::Items).with_position(references.len() as u64);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.output.threads()).build()?;
    let clusters = pool.install(|| dedupe(&references))?;
    drop(spinner);

    let style = args.output.style();
    let has_numbers = matches!(style, Style::Text | Style::Export(Format::Jsonl | Format::Csv));
    let shown =
        if args.unique || !has_numbers { fullest(&references, &clusters) } else { (0..clusters.len()).collect() };
    let mut printer = Printer::new(style, &["cluster"]);
    for batch in shown.chunks(256) {
        let mut rendered = printer.rendered();
        for &at in batch {
            let (Reference { text, spans, record }, Remainder { confidence, error, id }) =
                (&references[at], &remainders[at]);
            let cluster = (clusters[at] + 1).to_string();
            rendered.push(&Entry {
                text,
                spans,
                confidence: *confidence,
                record: record.as_ref(),
                error: error.as_deref(),
                id: id.as_deref(),
                members: &format!(r#""cluster":{cluster}"#),
                cells: &[&cluster],
                ..Entry::default()
            });
        }
        printer.print(&rendered)?;
    }
    reading.and(printer.finish())
}

fn owned(entry: Entry<'_>) -> (Reference, Remainder) {
    let record = entry.record.map(|record| record.clone().into_owned());
    (
        Reference { text: entry.text.into(), spans: entry.spans.into(), record },
        Remainder { confidence: entry.confidence, error: entry.error.map(Into::into), id: entry.id.map(Into::into) },
    )
}

/// For each cluster, the reference with the most kinds of field, and of those the one parsed most surely.
fn fullest(references: &[Reference], clusters: &[usize]) -> Vec<usize> {
    let merit = |at: usize| {
        let spans = &references[at].spans;
        let labels = spans.iter().fold(0u32, |labels, span| labels | 1 << span.label as u32) >> 1;
        let least_sure = spans.iter().map(|span| (span.confidence * 100.0) as u8).min();
        Reverse((labels.count_ones(), least_sure))
    };
    let mut order: Vec<usize> = (0..clusters.len()).filter(|&at| !references[at].text.trim().is_empty()).collect();
    order.sort_by_cached_key(|&at| (clusters[at], merit(at)));
    order.dedup_by_key(|at| clusters[*at]);
    order
}
