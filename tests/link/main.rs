//! Catalogues, the index, linking and de-duplication. Every work in these tests is invented.

mod catalogues;
mod duplicates;
mod exports;
mod index;
mod matching;
mod siblings;

use shoshi::Bibliography;
use shoshi::link::{Builder, Index, Linker, Prepared};
use shoshi::read::Records;
use shoshi::record::Record;

const WORKS: &str = include_str!("fixtures/works.jsonl");
const TIDES: &str = "Müller, A., & Okafor, C. (2011). Tidal mixing in shallow lagoons: a field study. \
                     Journal of Coastal Hydrology, 42(3), 1198–1204.";

/// Each record with its id, or its line and its fault.
fn read(catalogue: impl AsRef<[u8]>) -> Vec<Result<(String, Record<'static>), String>> {
    let items = Records::new(catalogue.as_ref()).unwrap().map(Result::unwrap);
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

fn parse<'a>(texts: impl IntoIterator<Item = &'a str>) -> Bibliography {
    let mut bibliography = Bibliography::new().unwrap();
    texts.into_iter().for_each(|text| _ = bibliography.add(text).unwrap());
    bibliography
}

/// The id that a reference links to.
fn link(linker: &mut Linker, text: &str) -> Option<String> {
    let mut entry = parse([text]).entries.remove(0);
    entry.link(linker).unwrap();
    entry.found().map(|found| found.id.to_string())
}
