//! What the command reads line by line: references, JSON lines and word lists, in any encoding or packing.

use std::io::Read;

use clap::Parser;
use shoshi::dictionary::{Dictionary, DictionaryFile};
use shoshi::formats::Entry;
use shoshi::train::dictionary::LISTS;

use crate::common::{InputArgs, OutputArgs, Reader, terminal};
use crate::dictionary::{self, WordList};
use crate::fixtures::{self, MODEL};

#[derive(Parser)]
struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// The input's length picks the reader, so that any file is a seed.
pub fn lines(input: &[u8]) {
    let file = fixtures::file(input);
    let path = file.path().to_str().unwrap();
    match input.len() % 4 {
        0 => word_list(path, LISTS[input.len() / 4 % LISTS.len()].0),
        1 => references(&["--input=lines", path]),
        2 => references(&["--input=jsonl", path]),
        _ => references(&[path]),
    }
}

fn word_list(path: &str, list: &str) {
    let Ok(entries) = dictionary::read(&[WordList::parse(&format!("{list}={path}")).unwrap()]) else { return };
    DictionaryFile::open(entries.compile(Dictionary::EMPTY).unwrap().into()).unwrap();
}

/// Every line gets one entry.
fn references(arguments: &[&str]) {
    let Args { input, output } = Args::parse_from(["", "--format=jsonl", "--threads=1"].iter().chain(arguments));
    let check = |entry: Entry<'_>, count: &mut usize| {
        let object = shoshi::formats::Format::Jsonl.document(&entry);
        assert_eq!(serde_json::from_str::<serde_json::Value>(&object).expect(&object)["text"], entry.text);
        terminal::render(&entry, &[], &mut String::new());
        *count += 1;
    };
    let mut entries = 0;
    let add = |count| {
        entries += count;
        Ok(())
    };
    if Reader::new(&input, &output, &MODEL).run(|| 0, || check, add).is_ok() {
        let mut text = Vec::new();
        shoshi::input::open(&input.files[0]).unwrap().read_to_end(&mut text).unwrap();
        let lines = |end| text.split_inclusive(|&byte| byte == end).count();
        assert!(entries == lines(b'\n') || entries == lines(b'\r'), "{entries} entries");
    }
}
