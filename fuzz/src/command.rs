//! What the command reads line by line: references, JSON lines and word lists, in any encoding or packing.

use std::io::Read;

use shoshi::dictionary::{Dictionary, DictionaryFile};
use shoshi::read::Plain;
use shoshi::{Entry, Format, Pipeline};
use shoshi_train::dictionary::LISTS;

use crate::fixtures::{self, MODEL};
use shoshi_cli::commands::dictionary::{self, WordList};
use shoshi_cli::common::{Reader, terminal};

/// The input's length picks the reader, so that any file is a seed.
pub fn lines(input: &[u8]) {
    let file = fixtures::file(input);
    let path = file.path().to_str().unwrap();
    match input.len() % 4 {
        0 => word_list(path, LISTS[input.len() / 4 % LISTS.len()].0),
        1 => references(path, Plain::OnlyText),
        2 => references(path, Plain::OnlyJson),
        _ => references(path, Plain::Lines),
    }
}

fn word_list(path: &str, list: &str) {
    let Ok(entries) = dictionary::read(&[WordList::parse(&format!("{list}={path}")).unwrap()]) else { return };
    DictionaryFile::open(entries.compile(Dictionary::EMPTY).unwrap().into()).unwrap();
}

/// Every line gets one entry.
fn references(path: &str, plain: Plain) {
    let (files, mut pipeline) = ([path.into()], Pipeline::new(&MODEL));
    pipeline.reading.plain = plain;
    let check = |entry: Entry<'_>, count: &mut usize| {
        let object = Format::Jsonl.document(&entry);
        assert_eq!(serde_json::from_str::<serde_json::Value>(&object).expect(&object)["text"], *entry.text);
        terminal::render(&entry, Format::Csv.into(), &mut String::new());
        *count += 1;
    };
    let mut entries = 0;
    let add = |count| {
        entries += count;
        Ok(())
    };
    if (Reader { files: &files, pipeline, output: None }).run(|| 0, || check, add).is_ok() && plain != Plain::Lines {
        let mut text = Vec::new();
        shoshi::read::text::open(&files[0]).unwrap().read_to_end(&mut text).unwrap();
        let lines = |end| text.split_inclusive(|&byte| byte == end).count();
        assert!(entries == lines(b'\n') || entries == lines(b'\r'), "{entries} entries");
    }
}
