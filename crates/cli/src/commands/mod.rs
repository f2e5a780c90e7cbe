//! The commands, one to a module.

pub mod dedupe;
pub mod dictionary;
pub mod eval;
pub mod extract;
pub mod index;
pub mod link;
pub mod manuals;
pub mod parse;
pub mod phrases;
pub mod review;
#[cfg(feature = "synthetic")]
pub mod synthesize;
pub mod train;
pub mod train_lists;
pub mod train_notes;

use clap::{CommandFactory, Parser};

const EXAMPLES: &str = "\
Examples:
  shoshi extract paper.pdf --format bibtex        # the references of a paper, as BibTeX
  shoshi parse references.txt --format bibtex     # the same for one reference a line
  shoshi index library.bib -o library.idx         # index a catalogue,
  shoshi link --index library.idx references.txt  # and find references in it
  shoshi help parse                               # a command's options and examples";

/// Turns printed references into linked records.
#[derive(Parser)]
#[command(name = "shoshi", version, after_help = EXAMPLES)]
pub enum Command {
    Parse(parse::Args),
    Extract(extract::Args),
    Index(index::Args),
    Link(link::Args),
    Dedupe(dedupe::Args),
    Train(train::Args),
    Eval(eval::Args),
    Review(review::Args),
    Phrases(phrases::Args),
    Dictionary(dictionary::Args),
    #[cfg(feature = "synthetic")]
    #[command(hide = true)]
    Synthesize(synthesize::Args),
    #[command(hide = true)]
    TrainLists(train_lists::Args),
    #[command(hide = true)]
    TrainNotes(train_notes::Args),
    #[command(hide = true)]
    Manuals(manuals::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Parse(args) => parse::run(args),
            Self::Extract(args) => extract::run(args),
            Self::Index(args) => index::run(args),
            Self::Link(args) => link::run(args),
            Self::Dedupe(args) => dedupe::run(args),
            Self::Train(args) => train::run(args),
            Self::Eval(args) => eval::run(args),
            Self::Review(args) => review::run(args),
            Self::Phrases(args) => phrases::run(args),
            Self::Dictionary(args) => dictionary::run(args),
            #[cfg(feature = "synthetic")]
            Self::Synthesize(args) => synthesize::run(args),
            Self::TrainLists(args) => train_lists::run(args),
            Self::TrainNotes(args) => train_notes::run(args),
            Self::Manuals(args) => manuals::run(args, Self::command()),
        }
    }
}
