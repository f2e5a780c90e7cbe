//! `shoshi dictionary`, and the word lists that it shares with `shoshi train`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use shoshi::Bytes;
use shoshi::dictionary::{Dictionary, DictionaryFile, Kinds};
use shoshi::store::write_atomically;
use shoshi_train::dictionary::{Entries, LISTS, word_list};

use crate::common::check_output;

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
    check_output(&args.output)?;
    if let Ok(output) = args.output.canonicalize() {
        let is_list = args.lists.iter().any(|WordList(_, path)| path.canonicalize().is_ok_and(|path| path == output));
        ensure!(!is_list, "{} is a word list: choose another name for the dictionary", args.output.display());
    }
    let file = read(&args.lists)?.compile(Dictionary::EMPTY)?;
    Ok(write_atomically(&args.output, |out| Ok(out.write_all(&file)?))?)
}
