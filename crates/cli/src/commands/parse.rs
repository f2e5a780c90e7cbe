//! `shoshi parse`.

use shoshi::Entry;

use crate::common::{InputArgs, ModelArgs, OutputArgs, Rendered};

const EXAMPLES: &str = "\
Examples:
  echo 'Adair FC. Hearing loss in orchestras. Occup Med. 1994;33(2):211-8.' | shoshi parse
  shoshi parse references.txt --format bibtex > references.bib
  shoshi parse --threads 8 dump.jsonl.gz > parsed.jsonl
  shoshi parse --model house.model --format csv references.txt > references.csv";

/// Parse references, one a line
///
/// Prints each reference's fields and its record, in the order of the input. A line that cannot be parsed is named
/// on standard error, and the rest still come out. For pages or wrapped lines, use `shoshi extract`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    model: ModelArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let print = |entry: Entry<'_>, rendered: &mut Rendered| rendered.push(&entry);
    args.input.reader_for(&args.model.open()?, &args.output).print(args.output.style(), |_| (), || print)
}
