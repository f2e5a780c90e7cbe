//! `shoshi dictionary`, and the word lists that it shares with `shoshi train`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use shoshi::Bytes;
use shoshi::dictionary::{Dictionary, DictionaryFile, Kinds};
use shoshi_train::dictionary::{Entries, LISTS, word_list};

use crate::common::check_stored;

/// Compile word lists into a dictionary, to train a model with
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shoshi dictionary family=surnames.txt journal=journals.txt.gz -o own.dict
  shoshi train --dictionary own.dict corpus.jsonl -o own.model

To add words to the default dictionary, use `shoshi train --words` instead.")]
pub struct Args {
    #[arg(required = true, value_name = "LIST=FILE", help = WORD_LIST_HELP, value_parser = WordList::parse)]
    lists: Vec<WordList>,
    /// The dictionary to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub const WORD_LIST_HELP: &str = "A file with an entry on each line, after the name of its list: family, given, place, \
                                  publisher, journal, conference, institution, month or common";

/// A file of words, with the list that they join.
#[derive(Clone)]
pub struct WordList(Kinds, PathBuf);

impl WordList {
    pub fn parse(argument: &str) -> Result<Self> {
        let (name, path) = argument.split_once('=').context("name the list first, as in journal=FILE")?;
        let list = LISTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (_, kinds) = list.with_context(|| format!("the lists are {}", LISTS.map(|(name, _)| name).join(", ")))?;
        Ok(Self(*kinds, path.into()))
    }
}

/// The entries of all the lists.
pub fn read(lists: &[WordList]) -> Result<Entries> {
    let mut entries = Entries::default();
    for WordList(kinds, path) in lists {
        word_list(path)?.iter().for_each(|entry| entries.add(*kinds, entry));
    }
    Ok(entries)
}

/// The bytes of a compiled dictionary, checked.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let bytes = Bytes::read(path)?.to_vec();
    DictionaryFile::open(bytes.clone().into()).map_err(|error| error.in_file(path))?;
    Ok(bytes)
}

pub fn run(args: Args) -> Result<()> {
    let output = check_stored(&args.output, "dictionary", |path| DictionaryFile::open(Bytes::read(path)?))?;
    output.write(&read(&args.lists)?.compile(Dictionary::EMPTY)?)
}
