//! The readers of pages, catalogues, corpora and papers. Each knows its formats by their content.

use std::sync::{LazyLock, Mutex};

use shoshi::link::{Builder, Index, Linker, Prepared};
use shoshi::lists::Finder;
use shoshi::read::Records;
use shoshi::{Bibliography, Entry, Pipeline};
use shoshi_phrases::{Chunker, Corpus, Method};
use shoshi_train::eval::is_wholly_right;
use shoshi_train::{self as train, Options, train};

use crate::checks;
use crate::fixtures::{self, CITED, LISTS, PARSER};

pub fn pages(input: &[u8]) {
    if input.len().is_multiple_of(8) {
        return lines_of_pages(&fixtures::text(input));
    }
    _ = Finder::new(&LISTS).read(input, |reference| {
        checks::probability(reference.confidence);
        let length = reference.text.len();
        let middle = (0..=length / 2).rfind(|&at| reference.text.is_char_boundary(at)).unwrap();
        for (place, text) in
            [0..length, 0..middle, middle..length].into_iter().flat_map(|part| reference.stretches(part))
        {
            assert!(place.start < place.end && !text.is_empty(), "{place:?} in {reference:?}");
            let mut sides = place.rect.iter().flat_map(|rect| [rect.left, rect.top, rect.right, rect.bottom]);
            assert!(sides.all(f32::is_finite), "{place:?}");
        }
        Ok(())
    });
}

/// Any file, from its bytes to every export.
pub fn document(input: &[u8]) {
    static PIPELINE: LazyLock<Pipeline> = LazyLock::new(|| Pipeline::new(&fixtures::MODEL));
    static ALL: LazyLock<Mutex<Bibliography>> = LazyLock::new(|| Mutex::new(Bibliography::with(&PIPELINE).unwrap()));
    let mut bibliography = ALL.lock().unwrap();
    bibliography.clear();
    _ = bibliography.read(input);
    for entry in bibliography.entries.iter().take(4) {
        checks::probability(entry.confidence);
        assert!(entry.spans.iter().all(|span| entry.text.get(span.range()).is_some()), "{entry:?}");
        checks::exports(entry);
    }
}

/// Each word's place leads back to that word in the caller's line.
fn lines_of_pages(text: &str) {
    let (lines, mut finder): (Vec<_>, _) = (text.lines().collect(), Finder::new(&LISTS));
    lines.iter().for_each(|line| finder.line(line, None).unwrap());
    finder.finish();
    while let Some(reference) = finder.next_reference() {
        for word in reference.text.split_inclusive(' ') {
            let start = word.as_ptr().addr() - reference.text.as_ptr().addr();
            for (place, text) in reference.stretches(start..start + word.len()) {
                let printed = &lines[place.line as usize][place.start as usize..place.end as usize];
                let ends = |text: &str| (text.chars().next(), text.chars().next_back());
                assert_eq!(ends(printed), ends(text), "{place:?} in {reference:?}");
            }
        }
    }
}

pub fn catalogue(input: &[u8]) {
    let Ok(catalogue) = Records::new(input) else { return };
    let (mut prepared, mut text) = (Prepared::default(), CITED.to_owned());
    for (id, record) in catalogue.flatten().filter_map(|item| item.read().ok()) {
        checks::exports(&Entry::of(record.clone()));
        prepared.push(&id, &record);
        text = format!("{:.200}. {:.200} {:.20}:{:.20}", record.title, record.container, record.volume, record.pages);
    }
    // Writing the index is the slow step, so it takes turns.
    if input.len().is_multiple_of(8) {
        let mut builder = Builder::new(Vec::new(), &std::env::temp_dir()).unwrap();
        builder.add(&prepared).unwrap();
        let mut linker = Linker::new(&Index::from_bytes(builder.finish(|_| ()).unwrap().into()).unwrap());
        linker.link(&text, &[], None).unwrap().inspect(|found| checks::probability(found.score));
    }
}

pub fn corpus(input: &[u8]) {
    let examples = train::corpus::parse(input).unwrap_or_default();
    for example in examples.iter().take(3) {
        assert_eq!(example.pieces().map(|(_, text)| text).collect::<String>(), example.text);
        is_wholly_right(example, PARSER.lock().unwrap().parse(&example.text).unwrap());
    }
    // Training is slow, so it takes turns.
    let methods = [shoshi::Method::Crf, shoshi::Method::TwoStageCrf, shoshi::Method::SvmHmm];
    if let Some(&method) = methods.get(input.len() % 256) {
        let options = Options { method, ..fixtures::brief_training() };
        if let Ok(file) = train(&[train::Corpus { examples: &examples, weight: None }], &options, &|_, _| ()) {
            let mut parser = shoshi::Parser::new(&shoshi::Model::from_bytes(file.into(), None).unwrap());
            checks::parse(CITED, parser.parse_with_confidence(CITED).unwrap());
        }
    }
}

pub fn paper(input: &[u8]) {
    static CHUNKER: LazyLock<Chunker> = LazyLock::new(|| Chunker::embedded().unwrap());
    let file = fixtures::file(input);
    let mut paths = vec![file.path().to_owned()];
    // Mining needs more papers and is slow, so it takes turns.
    if input.len().is_multiple_of(64) {
        paths.push(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/data/phrases/papers.jsonl").into());
    }
    let corpus = Corpus::read(&paths, &CHUNKER, &LISTS, |_| ()).unwrap();
    for method in [Method::Standard, Method::Paper] {
        assert!(corpus.mine(method, Some(2)).is_ok() || paths.len() == 1);
    }
}
