//! Opening models: from files and memory, damaged, and as earlier releases stored them.

use std::path::Path;

use shoshi::{Bytes, Error, Label, Model, Parser};

use crate::{REFERENCES, unmark};

const MODEL: &str = "models/default.model";
const DICTIONARY: &str = "models/default.dict";
const STORED_MODEL: &[u8] = include_bytes!("../data/stored/crf-1.model");
const STORED_DICTIONARY: &[u8] = include_bytes!("../data/stored/words-1.dict");
const TRAILER: usize = 20;

fn labels(model: &Model, text: &str) -> Vec<Label> {
    Parser::new(model).parse_with_confidence(text).unwrap().spans.iter().map(|span| span.label).collect()
}

/// Opens the stored model after a change that its checksum does not show.
fn open_forged(change: impl FnOnce(&mut [u8])) -> shoshi::Result<Model> {
    let mut bytes = STORED_MODEL.to_vec();
    let (body, trailer) = bytes.split_at_mut(STORED_MODEL.len() - TRAILER);
    change(body);
    trailer[4..12].copy_from_slice(&xxhash_rust::xxh3::xxh3_64(body).to_le_bytes());
    Model::from_bytes(bytes.into(), Some(STORED_DICTIONARY.into()))
}

#[test]
fn the_default_pair_fits_and_opens_every_way() {
    let (model, dictionary) = (Path::new(MODEL), Path::new(DICTIONARY));
    assert!(model.metadata().unwrap().len() + dictionary.metadata().unwrap().len() <= 10_000_000);
    let unaligned: &'static [u8] = &[&[0], &Bytes::read(model).unwrap()[..]].concat().leak()[1..];
    let (text, fields) = unmark(REFERENCES[2]);
    for opened in
        [Model::open(model, Some(dictionary)), Model::open(model, None), Model::from_bytes(unaligned.into(), None)]
    {
        assert!(labels(&opened.unwrap(), &text).into_iter().eq(fields.iter().map(|(label, _)| *label)));
    }
}

#[test]
fn each_failure_names_its_cause() {
    let message = |opened: shoshi::Result<Model>| opened.unwrap_err().to_string();
    assert!(message(Model::open(Path::new("no/such.model"), None)).starts_with("no/such.model: "));
    assert_eq!(message(Model::open(Path::new("models"), None)), "models: not a regular file");
    assert_eq!(message(Model::open(Path::new(DICTIONARY), None)), "models/default.dict: not a Shoshi model file");
    assert_eq!(message(Model::from_bytes(STORED_MODEL[..999].into(), None)), "the model file is truncated");
    assert!(matches!(Model::from_bytes(STORED_MODEL.into(), None), Err(Error::WrongDictionary)));
    assert!(matches!(
        Model::from_bytes(Bytes::map(Path::new(MODEL)).unwrap(), Some(STORED_DICTIONARY.into())),
        Err(Error::WrongDictionary)
    ));
    // The format's version, then the description's method and feature set.
    for at in [12, 64, 68] {
        assert!(matches!(open_forged(|bytes| bytes[at] = 99), Err(Error::Newer { found: 99, .. })), "{at}");
    }
    let mut flipped = STORED_MODEL.to_vec();
    flipped[5000] ^= 4;
    assert!(message(Model::from_bytes(flipped.into(), None)).contains("checksum"));
}

#[test]
fn a_forged_model_is_refused_or_harmless() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut opened = 0;
    for round in 0..300 {
        let forged = open_forged(|bytes| {
            // Most rounds fill a long stretch; the others hit the table of sections.
            let (start, length) = if round % 4 > 0 {
                (random.usize(80..bytes.len()), random.usize(..40_000))
            } else {
                (bytes.len() - random.usize(1..140), 1)
            };
            let (end, fill) = ((start + length).min(bytes.len()), [0x7f, 0x80, 0xff, 0, 1][round % 5]);
            bytes[start..end].fill_with(|| if fill == 1 { random.u8(..) } else { fill });
        });
        let Ok(model) = forged else { continue };
        opened += 1;
        let mut parser = Parser::new(&model);
        for (text, _) in REFERENCES.iter().map(|marked| unmark(marked)) {
            let parse = parser.parse_with_confidence(&text).unwrap();
            assert!(
                parse
                    .spans
                    .iter()
                    .all(|span| text.get(span.range()).is_some() && (0.0..=1.0).contains(&span.confidence))
            );
            assert!((0.0..=1.0).contains(&parse.confidence));
        }
    }
    assert!(opened > 100);
}

#[test]
fn the_files_of_format_1_still_open() {
    let model = Model::from_bytes(STORED_MODEL.into(), Some(STORED_DICTIONARY.into())).unwrap();
    assert!(model.dictionary().kinds("Okafor").has(shoshi::dictionary::Kinds::FAMILY));
    let found = labels(&model, "Okafor, B. (1984). Tidal mills. Water History, 9, 55-78.");
    assert_eq!(found, [Label::Author, Label::Year, Label::Title, Label::Journal, Label::Volume, Label::Pages]);
}
