//! What the targets share, made once.

use std::sync::{LazyLock, Mutex};

use shoshi::link::{Index, Linker};
use shoshi::lists::ListModel;
use shoshi::train::{Corpus, Example, Options, train};
use shoshi::{Method, Model, Parser};

pub const REFERENCES: &str = include_str!("../../tests/cli/fixtures/references.txt");
pub const PAGE: &[u8] = include_bytes!("../../tests/c/page.txt");
pub const DICTIONARY: &[u8] = include_bytes!("../../tests/data/stored/words-1.dict");
pub const INDEX: &[u8] = include_bytes!("../../tests/link/fixtures/version-1.idx");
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
        let dictionary = Some(DICTIONARY.into());
        let options = Options { method, dictionary, dictionary_apart: true, ..Options::default() };
        train(&[Corpus { examples: &examples, weight: None }], &options, &|_, _| ()).unwrap()
    };
    let crf = include_bytes!("../../tests/data/stored/crf-1.model");
    [crf.into(), trained(Method::TwoStageCrf), trained(Method::SvmHmm)]
});

/// The input without the bytes that are not UTF-8.
pub fn text(input: &[u8]) -> String {
    input.utf8_chunks().map(|chunk| chunk.valid()).collect()
}
