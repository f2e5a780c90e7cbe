//! The `shoshi` command.

use std::process::ExitCode;

use clap::Parser;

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

/// Turns printed references, Japanese and Western, into linked records.
#[derive(Parser)]
#[command(name = "shoshi", version)]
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
    Synthesize(synthesize::Args),
    #[cfg(all(feature = "train", feature = "lists"))]
    TrainLists(train_lists::Args),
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
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("shoshi: {error:#}");
            ExitCode::FAILURE
        }
    }
}
