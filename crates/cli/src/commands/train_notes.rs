//! `shoshi train-notes`.

use std::io::Write;
use std::path::{Path, PathBuf};

use shoshi::notes::NoteModel;
use shoshi::read::text::read_text;
use shoshi_train::corpus;
use shoshi_train::notes::{Material, mark, train};

use crate::common::check_stored;
use crate::common::{Unit, progress};

/// The most bytes in a file of prose or of marked notes.
const LIMIT: usize = 64 << 20;

const EXAMPLES: &str = "\
Examples:
  shoshi train-notes en=house.jsonl --prose en=book.txt --marked notes.txt -o house-notes.model";

/// Train the tagger that finds citations in notes
///
/// Sets the references in made-up notes, and learns from them and from any marked notes.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Labelled references, each file with the language of the notes that cite them: en, de, it, es or fr
    #[arg(value_name = "LANG=CORPUS", required = true, value_parser = with_language)]
    corpora: Vec<(String, PathBuf)>,
    /// Running text
    #[arg(long, value_name = "LANG=FILE", value_parser = with_language)]
    prose: Vec<(String, PathBuf)>,
    /// Notes, one a line, with each full citation in ⟦…⟧ and each short one in ⟪…⟫. A line such as "# de" gives their language
    #[arg(long, value_name = "FILE")]
    marked: Vec<PathBuf>,
    /// Notes, one a line, to print with the marks that the new model gives them
    #[arg(long, value_name = "FILE")]
    draft: Option<PathBuf>,
    /// How many notes to learn from
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(10..=1_000_000))]
    notes: u32,
    /// Where to write the model
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

fn with_language(argument: &str) -> Result<(String, PathBuf), &'static str> {
    let (language, path) = argument.split_once('=').ok_or("expected a language and a file, as in en=house.jsonl")?;
    Ok((language.into(), path.into()))
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let output = check_stored(&args.output, "note model", NoteModel::open)?;
    let read = |path: &Path| read_text(path, "the text", LIMIT);
    let mut material = Material::default();
    for (language, path) in &args.corpora {
        material.add_references(language, &corpus::read(path)?);
    }
    for (language, path) in &args.prose {
        material.add_prose(language, &read(path)?);
    }
    for path in &args.marked {
        material.add_marked(&read(path)?);
    }
    let draft = args.draft.as_deref().map(read).transpose()?.unwrap_or_default();
    let bar = progress("rounds of training", None, Unit::Items);
    let mut model = Vec::new();
    train(&material, args.notes as usize, &mut model, |_| bar.inc(1))?;
    output.write(&model)?;
    let (model, mut out) = (NoteModel::from_bytes(model.into())?, std::io::stdout().lock());
    Ok(draft.lines().try_for_each(|note| writeln!(out, "{}", mark(&model, note)))?)
}
