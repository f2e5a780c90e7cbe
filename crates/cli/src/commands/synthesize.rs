//! `shoshi synthesize`.

use std::path::PathBuf;

use anyhow::Context;
use shoshi::store::write_atomically;
use shoshi_train::synthetic::{Kind, Sources, Synthesizer};

use crate::common::warn;

const EXAMPLES: &str = "\
Examples:
  shoshi synthesize western=5000 --records library.jsonl -o corpus
  shoshi synthesize swapped=2000 noise=500 --exact labelled.jsonl --seed 2 -o corpus";

/// Render records as labelled references for training
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to make. The kinds are ja, western, zh, ko, ru, works, notes, csl, swapped, noise and prose
    #[arg(required = true, value_name = "KIND=COUNT", value_parser = order)]
    orders: Vec<(Kind, usize)>,
    /// The folder that receives KIND.jsonl
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Another seed gives other references
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// CSL-JSON records, one a line
    #[arg(long, num_args = 1.., value_name = "FILE")]
    records: Vec<PathBuf>,
    /// Corpora with exact labels, to swap fields in and to add noise to
    #[arg(long, num_args = 1.., value_name = "FILE")]
    exact: Vec<PathBuf>,
    /// Corpora with coarse labels, for their titles and containers
    #[arg(long, num_args = 1.., value_name = "FILE")]
    coarse: Vec<PathBuf>,
    /// Lists of names, called family-names, given-names, journals, journal-abbreviations, conferences, publishers,
    /// institutions or places
    #[arg(long, num_args = 1.., value_name = "FILE")]
    lists: Vec<PathBuf>,
    /// Papers as JSON lines, for text that is no reference
    #[arg(long, num_args = 1.., value_name = "FILE")]
    papers: Vec<PathBuf>,
    /// OCR results to learn errors from, as JSON lines with "clean" and "text"
    #[arg(long, num_args = 1.., value_name = "FILE")]
    scans: Vec<PathBuf>,
    /// IPADIC's source files, for Japanese names and nouns
    #[arg(long, value_name = "FOLDER")]
    ipadic: Option<PathBuf>,
    /// The folder that holds CSL's styles and locales
    #[arg(long, value_name = "FOLDER")]
    csl: Option<PathBuf>,
    /// Files of templates, in place of the built-in ones
    #[arg(long, num_args = 1.., value_name = "FILE")]
    styles: Vec<PathBuf>,
}

fn order(text: &str) -> anyhow::Result<(Kind, usize)> {
    let (name, count) = text.split_once('=').context("write a kind and a count, such as ja=1000")?;
    let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name);
    Ok((kind.with_context(|| format!("the kinds are {}", Kind::ALL.map(Kind::name).join(", ")))?, count.parse()?))
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args { orders, output, seed, records, exact, coarse, lists, papers, scans, ipadic, csl, styles } = args;
    let synthesizer = Synthesizer::new(&Sources { records, exact, coarse, lists, papers, scans, ipadic, csl, styles })?;
    std::fs::create_dir_all(&output).with_context(|| output.display().to_string())?;
    for (kind, count) in orders {
        let examples = synthesizer.make(kind, count, seed)?;
        let path = output.join(kind.name()).with_extension("jsonl");
        write_atomically(&path, |out| {
            for example in &examples {
                serde_json::to_writer(&mut *out, example).map_err(std::io::Error::from)?;
                out.write_all(b"\n")?;
            }
            Ok(())
        })?;
        warn(format_args!("{}: {count} references", path.display()));
    }
    Ok(())
}
