//! What the targets share, made once.

use std::io::Write;
use std::sync::{LazyLock, Mutex};

use shoshi::link::{Index, Linker};
use shoshi::lists::ListModel;
use shoshi::{Method, Model, Parser};
use shoshi_train::{Corpus, Example, Learner, Options, train};
use tempfile::NamedTempFile;

pub const REFERENCES: &str = include_str!("../../crates/cli/tests/cli/fixtures/references.txt");
pub const PAGE: &[u8] = include_bytes!("../../tests/c/page.txt");
pub const DICTIONARY: &[u8] = include_bytes!("../../tests/data/stored/words-1.dict");
pub const INDEX: &[u8] = include_bytes!("../../tests/link/fixtures/version-1.idx");
pub const BOOK: &[u8] = include_bytes!("../../tests/data/phrases/version-1.book");
/// A reference to a work in [`INDEX`].
pub const CITED: &str = "Müller, A., & Okafor, C. (2011). Tidal mixing in shallow lagoons: a field study. \
                         Journal of Coastal Hydrology, 42(3), 1198–1204.";

pub static MODEL: LazyLock<Model> = LazyLock::new(|| Model::embedded().unwrap());
pub static LISTS: LazyLock<ListModel> = LazyLock::new(|| ListModel::embedded().unwrap());
pub static PARSER: LazyLock<Mutex<Parser>> = LazyLock::new(|| Parser::new(&MODEL).into());
pub static LINKER: LazyLock<Mutex<Linker>> =
    LazyLock::new(|| Linker::new(&Index::from_bytes(INDEX.into()).unwrap()).into());

/// A small model of each method, to be opened with [`DICTIONARY`].
pub static SMALL_MODELS: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let mut parser = Parser::new(&MODEL);
    let label = |text| Example::from_spans(text, parser.parse(text).unwrap());
    let examples: Vec<_> = REFERENCES.lines().map(label).collect();
    let trained = |method| {
        let options = Options { method, dictionary_apart: true, passes: None, ..brief_training() };
        train(&[Corpus { examples: &examples, weight: None }], &options, &|_, _| ()).unwrap()
    };
    let crf = include_bytes!("../../tests/data/stored/crf-1.model");
    [crf.into(), trained(Method::TwoStageCrf), trained(Method::SvmHmm)]
});

/// The least training that still takes every step.
pub fn brief_training() -> Options {
    Options { dictionary: Some(DICTIONARY.into()), passes: Some(1), learner: Learner::Quick, ..Options::default() }
}

/// A file that holds `input`, for a reader that takes a path.
pub fn file(input: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(input).unwrap();
    file
}

/// The input without the bytes that are not UTF-8.
pub fn text(input: &[u8]) -> String {
    input.utf8_chunks().map(|chunk| chunk.valid()).collect()
}
