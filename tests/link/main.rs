//! Catalogues, the index, linking and de-duplication. Every work in these tests is invented.

#![cfg(all(feature = "cli", feature = "link"))]

mod catalogues;
mod commands;
mod duplicates;
mod index;
mod matching;

use shoshi::link::catalogue::Catalogue;
use shoshi::link::{Builder, Index, Linker, Prepared, Reference};
use shoshi::record::Record;
use shoshi::{Model, Parser};

const WORKS: &str = include_str!("fixtures/works.jsonl");
const TIDES: &str = "Müller, A., & Okafor, C. (2011). Tidal mixing in shallow lagoons: a field study. \
                     Journal of Coastal Hydrology, 42(3), 1198–1204.";

/// Each record with its id, or its line and its fault.
fn read(catalogue: impl AsRef<[u8]>) -> Vec<Result<(String, Record<'static>), String>> {
    let items = Catalogue::new(catalogue.as_ref()).unwrap().map(Result::unwrap);
    items.map(|item| item.read().map_err(|error| format!("{}: {error}", item.line))).collect()
}

fn index_bytes(catalogue: &str) -> Vec<u8> {
    let mut prepared = Prepared::default();
    read(catalogue).into_iter().map(Result::unwrap).for_each(|(id, record)| prepared.push(&id, &record));
    let mut builder = Builder::new(Vec::new(), &std::env::temp_dir()).unwrap();
    builder.add(&prepared).unwrap();
    builder.finish(|_| ()).unwrap()
}

fn linker(catalogue: &str) -> Linker {
    Linker::new(&Index::from_bytes(index_bytes(catalogue).into()).unwrap())
}

fn parse<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Reference> {
    let model = Model::embedded().unwrap();
    let mut parser = Parser::new(&model);
    let parse = |text: &str| {
        let spans = parser.parse(text).unwrap().to_vec();
        let record = Record::new(text, &spans, model.dictionary()).map(Record::into_owned);
        Reference { text: text.into(), spans, record }
    };
    texts.into_iter().map(parse).collect()
}

/// The id that a reference links to.
fn link(linker: &mut Linker, text: &str) -> Option<String> {
    let Reference { spans, record, .. } = parse([text]).remove(0);
    linker.link(text, &spans, record.as_ref()).unwrap().map(|found| found.id.into())
}
