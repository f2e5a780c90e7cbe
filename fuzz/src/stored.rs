//! Stored files, damaged and then given a checksum that fits. The input's first byte picks the file.

use shoshi::Entry;
use shoshi::link::{Index, Linker};
use shoshi::lists::{Finder, ListModel};
use shoshi::record::Record;
use shoshi::{Model, Parser};
use shoshi_cli::phrase_page::Page;
use shoshi_phrases::{Book, Chunker, Corpus, Query, Section};

use crate::checks;
use crate::fixtures::{BOOK, CITED, DICTIONARY, INDEX, LISTS, PAGE, PARSER, REFERENCES, SMALL_MODELS};

const ENTRY: usize = 20;
const TRAILER: usize = 20;

/// Each 12 bytes of `edits` fill a stretch of a section, or of the header, the table or the count of sections.
fn forge(file: &[u8], edits: &[u8]) -> Vec<u8> {
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte));
    let end = file.len() - TRAILER;
    let table = end - ENTRY * number(&file[end..end + 4]);
    let sections = file[table..end].chunks(ENTRY).map(|entry| (number(&entry[4..12]), number(&entry[12..])));
    let parts: Vec<_> = sections.chain([(8, 8), (table, end + 4 - table)]).filter(|(_, length)| *length > 0).collect();
    let mut forged = file.to_vec();
    for edit in edits.chunks_exact(12) {
        let (start, length) = parts[usize::from(edit[0]) % parts.len()];
        let offset = number(&edit[1..4]) % length;
        let stretch = &mut forged[start + offset..start + length.min(offset + (1 << (edit[4] % 20)))];
        let pattern = &edit[8..=8 + usize::from(edit[5] % 4)];
        stretch.iter_mut().zip(pattern.iter().cycle()).for_each(|(byte, new)| *byte = *new);
        // Sections grow and shrink by whole items too, which filling the table would seldom hit.
        if edit[6] >= 224 {
            let at = table + usize::from(edit[6]) % ((end - table) / ENTRY) * ENTRY + 12;
            let length = (number(&file[at..at + 8]) >> (edit[7] % 16)) & !((1 << (edit[7] / 32)) - 1);
            forged[at..at + 8].copy_from_slice(&(length as u64).to_le_bytes());
        }
    }
    let checksum = xxhash_rust::xxh3::xxh3_64(&forged[..end]);
    forged[end + 4..end + 12].copy_from_slice(&checksum.to_le_bytes());
    forged
}

/// A model of each method, or its dictionary.
pub fn model(input: &[u8]) {
    let [choice, edits @ ..] = input else { return };
    let (file, choice) = (&SMALL_MODELS[usize::from(choice % 3)], usize::from(choice / 3));
    let (file, dictionary) = match choice % 4 {
        0 => (file.clone(), forge(DICTIONARY, edits)),
        _ => (forge(file, edits), DICTIONARY.into()),
    };
    let Ok(model) = Model::from_bytes(file.into(), Some(dictionary.into())) else { return };
    let mut parser = Parser::with_limit(&model, 512).unwrap();
    for text in REFERENCES.lines().cycle().skip(choice / 4).take(2) {
        let parse = parser.parse_with_confidence(text).unwrap();
        checks::parse(text, parse);
        Record::new(text, parse.spans, model.dictionary());
    }
}

/// A list model, an index, a phrase book or a chunker.
pub fn other(input: &[u8]) {
    let [choice, edits @ ..] = input else { return };
    match choice % 4 {
        0 => list_model(forge(include_bytes!("../../tests/data/lists/version-1.model"), edits)),
        1 => index(forge(INDEX, edits)),
        2 => book(forge(BOOK, edits)),
        _ => chunker(forge(include_bytes!("../../tests/data/stored/chunker-1.model"), edits)),
    }
}

fn list_model(file: Vec<u8>) {
    let Ok(model) = ListModel::from_bytes(file.into()) else { return };
    let mut finder = Finder::new(&model);
    let check = |reference: shoshi::lists::Reference| {
        checks::probability(reference.confidence);
        Ok(())
    };
    finder.read(PAGE, check).unwrap();
}

fn index(file: Vec<u8>) {
    let Ok(index) = Index::from_bytes(file.into()) else { return };
    let mut parser = PARSER.lock().unwrap();
    let (model, mut linker) = (parser.model().clone(), Linker::new(&index));
    let spans = parser.parse(CITED).unwrap();
    linker.set_threshold(0.0);
    if let Ok(Some(found)) = linker.link(CITED, spans, Record::new(CITED, spans, model.dictionary()).as_ref()) {
        checks::probability(found.score);
        checks::exports(&Entry::of(found.record.clone()));
    }
}

fn book(file: Vec<u8>) {
    let Ok(book) = Book::from_bytes(file.into()) else { return };
    for (words, section) in [("result", None), ("", Some(Section::Method))] {
        let found = book.search(&Query { words, section, ..Query::default() });
        found.take(4).flatten().for_each(|phrase| phrase.push_csv(&mut String::new()));
    }
    if let Ok(page) = Page::new(&book, "") {
        page.write(&mut std::io::sink()).unwrap();
    }
}

fn chunker(file: Vec<u8>) {
    let Ok(chunker) = Chunker::from_bytes(file.into()) else { return };
    let paper = concat!(env!("CARGO_MANIFEST_DIR"), "/seeds/papers/own.jsonl");
    Corpus::read(&[paper.into()], &chunker, &LISTS, |_| ()).unwrap();
}
