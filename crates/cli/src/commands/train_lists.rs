//! `shoshi train-lists`.

use std::path::PathBuf;

use shoshi::lists::ListModel;
use shoshi_train::corpus;
use shoshi_train::lists::{Material, train};

use crate::common::check_stored;
use crate::common::{Unit, progress};

const EXAMPLES: &str = "\
Examples:
  shoshi train-lists house.jsonl --prose papers.jsonl.gz -o house-lists.model
  shoshi train-lists house.jsonl --prose papers.jsonl.gz --tagged pages.jsonl -o house-lists.model
  shoshi extract --list-model house-lists.model book.txt";

/// Train the list finder
///
/// Lays out made-up papers around the references, and learns from them and from any tagged documents.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Labelled references. Each file gives as many lists as any other, so name one twice to give it more
    #[arg(value_name = "CORPUS", required = true)]
    corpora: Vec<PathBuf>,
    /// English papers for body text, one a line: {"sections": [{"text"}]}
    #[arg(long, value_name = "FILE", required = true)]
    prose: Vec<PathBuf>,
    /// Documents with tagged lines, one a line: {"lines": [[tag, text], ...]}
    #[arg(long, value_name = "FILE")]
    tagged: Vec<PathBuf>,
    /// How many papers each of the two passes learns from
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(10..=100_000))]
    papers: u32,
    /// Where to write the model
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let output = check_stored(&args.output, "list model", ListModel::open)?;
    let mut material = Material::default();
    for path in &args.corpora {
        material.add_references(&corpus::read(path)?);
    }
    args.prose.iter().try_for_each(|path| material.add_prose(path))?;
    args.tagged.iter().try_for_each(|path| material.add_tagged(path))?;
    let bar = progress("rounds of training", None, Unit::Items);
    let mut model = Vec::new();
    train(&material, args.papers as usize, &mut model, |_| bar.inc(1))?;
    output.write(&model)
}
