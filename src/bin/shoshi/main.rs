//! The `shoshi` command.

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

// Which helpers are in use depends on which commands the features leave in.
#[allow(dead_code, unused_imports)]
mod common;
#[cfg(feature = "link")]
mod dedupe;
#[cfg(feature = "train")]
mod dictionary;
#[cfg(feature = "train")]
mod eval;
#[cfg(feature = "lists")]
mod extract;
#[cfg(feature = "link")]
mod index;
#[cfg(feature = "link")]
mod link;
mod manuals;
mod parse;
#[cfg(feature = "phrases")]
mod phrases;
#[cfg(feature = "review")]
mod review;
#[cfg(feature = "synthetic")]
mod synthesize;
#[cfg(feature = "train")]
mod train;
#[cfg(all(feature = "train", feature = "lists"))]
mod train_lists;

const EXAMPLES: &str = "\
Examples:
  shoshi parse references.txt --format bibtex     # one reference a line, to BibTeX
  pdftotext -layout paper.pdf - | shoshi extract  # the references of a paper
  shoshi index library.bib -o library.idx         # index a catalogue,
  shoshi link --index library.idx references.txt  # and find references in it
  shoshi help parse                               # a command's options and examples";

/// Turns printed references, Japanese and Western, into linked records.
#[derive(Parser)]
#[command(name = "shoshi", version, after_help = EXAMPLES)]
enum Command {
    Parse(parse::Args),
    #[cfg(feature = "lists")]
    Extract(extract::Args),
    #[cfg(feature = "link")]
    Index(index::Args),
    #[cfg(feature = "link")]
    Link(link::Args),
    #[cfg(feature = "link")]
    Dedupe(dedupe::Args),
    #[cfg(feature = "train")]
    Train(train::Args),
    #[cfg(feature = "train")]
    Eval(eval::Args),
    #[cfg(feature = "review")]
    Review(review::Args),
    #[cfg(feature = "phrases")]
    Phrases(phrases::Args),
    #[cfg(feature = "train")]
    Dictionary(dictionary::Args),
    #[cfg(feature = "synthetic")]
    #[command(hide = true)]
    Synthesize(synthesize::Args),
    #[cfg(all(feature = "train", feature = "lists"))]
    #[command(hide = true)]
    TrainLists(train_lists::Args),
    #[command(hide = true)]
    Manuals(manuals::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Parse(args) => parse::run(args),
        #[cfg(feature = "lists")]
        Command::Extract(args) => extract::run(args),
        #[cfg(feature = "link")]
        Command::Index(args) => index::run(args),
        #[cfg(feature = "link")]
        Command::Link(args) => link::run(args),
        #[cfg(feature = "link")]
        Command::Dedupe(args) => dedupe::run(args),
        #[cfg(feature = "train")]
        Command::Train(args) => train::run(args),
        #[cfg(feature = "train")]
        Command::Eval(args) => eval::run(args),
        #[cfg(feature = "review")]
        Command::Review(args) => review::run(args),
        #[cfg(feature = "phrases")]
        Command::Phrases(args) => phrases::run(args),
        #[cfg(feature = "train")]
        Command::Dictionary(args) => dictionary::run(args),
        #[cfg(feature = "synthetic")]
        Command::Synthesize(args) => synthesize::run(args),
        #[cfg(all(feature = "train", feature = "lists"))]
        Command::TrainLists(args) => train_lists::run(args),
        Command::Manuals(args) => manuals::run(args, Command::command()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            common::warn(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
