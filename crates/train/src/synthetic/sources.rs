//! Reads what synthetic references are made from.

use std::path::{Path, PathBuf};
use std::slice::from_ref;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::csl::Styles;
use super::misread::Confusions;
use super::pools::{Pools, scope_of};
use crate::Example;
use crate::dictionary::word_list;
use shoshi::text::letters::{is_hangul, is_unspaced};
use shoshi::{Error, Result, read};

/// Where the raw material lies. Each part may be left out, at the cost of the styles that need it.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// Files with a CSL-JSON record a line.
    pub records: Vec<PathBuf>,
    /// Corpora with exact labels. They give field values, and are copied with swapped fields and with noise.
    pub exact: Vec<PathBuf>,
    /// Corpora with coarse labels. They give titles and containers.
    pub coarse: Vec<PathBuf>,
    /// Lists with a name a line. The start of a file's name tells its kind: `family-names`, `given-names`,
    /// `journals`, `journal-abbreviations`, `conferences`, `publishers`, `institutions` or `places`.
    pub lists: Vec<PathBuf>,
    /// Files with a paper a line, `{"sections": [{"heading", "text"}]}`, for text that is no reference.
    pub papers: Vec<PathBuf>,
    /// Files with an OCR result a line, `{"clean", "text"}`: the reference as printed, and as read.
    pub scans: Vec<PathBuf>,
    /// The folder of IPADIC's source files, for Japanese names and nouns.
    pub ipadic: Option<PathBuf>,
    /// The folder that holds CSL's `styles` and `locales`.
    pub csl: Option<PathBuf>,
    /// Files of templates, in place of the built-in ones.
    pub styles: Vec<PathBuf>,
}

/// What the sources hold.
pub(super) struct Material {
    pub pools: Pools,
    /// The Western records.
    pub records: Vec<Value>,
    /// The references with exact labels, each with its scope.
    pub real: Vec<(&'static str, Example)>,
    pub confusions: Confusions,
    pub styles: Option<Styles>,
}

/// Reads files with a JSON value a line.
fn read_all<T: DeserializeOwned>(paths: &[PathBuf]) -> Result<Vec<T>> {
    let mut values = Vec::new();
    for path in paths {
        for value in serde_json::Deserializer::from_reader(read::text::open(path)?).into_iter() {
            values.push(value.map_err(|error| Error::Invalid(error.to_string()).in_file(path))?);
        }
    }
    Ok(values)
}

/// Kanji alone do not tell Chinese from Japanese, so a file of Chinese says so in its name: `zh.jsonl`, `old-zh.jsonl`.
fn language_of(path: &Path) -> &'static str {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name.split(['.', '-']).any(|part| part == "zh") { "zh" } else { "" }
}

impl Sources {
    pub(super) fn load(&self) -> Result<Material> {
        let mut pools = Pools::default();
        let (mut records, mut real) = (Vec::<Value>::new(), Vec::new());
        for path in &self.records {
            let read = read_all(from_ref(path))?;
            read.iter().for_each(|record| pools.add_record(record, language_of(path)));
            records.extend(read);
        }
        records.retain(|record| {
            record["type"] != "patent"
                && !record.to_string().contains(|letter| is_unspaced(letter) || is_hangul(letter))
        });
        for path in &self.exact {
            let read = read_all::<Example>(from_ref(path))?.into_iter();
            real.extend(read.map(|example| (scope_of(language_of(path), &example.text), example)));
        }
        real.iter().for_each(|(scope, example)| pools.add_example(example, scope, true));
        for example in read_all::<Example>(&self.coarse)? {
            pools.add_example(&example, scope_of("", &example.text), false);
        }
        self.lists.iter().try_for_each(|path| add_list(&mut pools, path))?;
        read_all(&self.papers)?.iter().for_each(|paper| add_paper(&mut pools, paper));
        self.ipadic.iter().try_for_each(|folder| add_ipadic(&mut pools, folder))?;
        pools.settle();
        let mut confusions = Confusions::default();
        read_all(&self.scans)?.iter().for_each(|scan| confusions.learn(scan));
        Ok(Material { pools, records, real, confusions, styles: self.csl.as_deref().map(Styles::open).transpose()? })
    }
}

fn add_list(pools: &mut Pools, path: &Path) -> Result<()> {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let pool = match file.split('.').next().unwrap_or_default() {
        "family-names" => "listed_families",
        "given-names" => "listed_givens",
        "journals" => "listed_journals",
        "journal-abbreviations" => "abbreviations",
        "conferences" => "conferences",
        "publishers" => "listed_publishers",
        "institutions" => "institutions",
        "places" => "listed_places",
        _ => return Err(Error::Invalid("the file's name does not tell what it lists".into()).in_file(path)),
    };
    for line in word_list(path)? {
        if line.chars().all(|letter| letter < '\u{250}') {
            let bare = pool == "conferences" && !line.starts_with("Proc");
            pools.add_field("en_work", if bare { "listed_conferences" } else { pool }, &line);
        } else if scope_of("", &line) == "ru_work" {
            pools.add_field("ru_work", pool, &line);
        } else if !matches!(pool, "listed_families" | "listed_givens" | "listed_places") {
            pools.add_field("ja_work", pool, &line);
        }
    }
    Ok(())
}

fn add_paper(pools: &mut Pools, paper: &Value) {
    for section in paper["sections"].as_array().into_iter().flatten() {
        pools.add("en_work", "headings", section["heading"].as_str().unwrap_or_default());
        for sentence in section["text"].as_str().unwrap_or_default().split_inclusive(". ").take(8) {
            if sentence.len() > 40 && sentence.starts_with(char::is_uppercase) {
                pools.add("en_work", "sentences", sentence);
            }
        }
    }
}

fn add_ipadic(pools: &mut Pools, folder: &Path) -> Result<()> {
    /// IPADIC's cost of a word falls as its frequency rises.
    const COMMON: i32 = 5600;
    for file in ["Noun.name.csv", "Noun.place.csv", "Noun.org.csv", "Noun.verbal.csv", "Noun.csv"] {
        let path = folder.join(file);
        let bytes = std::fs::read(&path).map_err(|error| Error::from(error).in_file(path))?;
        for line in encoding_rs::EUC_JP.decode(&bytes).0.lines() {
            let columns: Vec<&str> = line.split(',').collect();
            let [word, _, _, cost, _, class, kind, part, ..] = columns[..] else { continue };
            let kana = word.contains(|letter| matches!(letter, 'ぁ'..='ゖ'));
            let common = !kana && word.chars().count() > 1 && cost.parse().is_ok_and(|cost: i32| cost < COMMON);
            let pool = match (class, kind, part) {
                (_, "人名", _) if word.chars().count() > 3 || word.starts_with(|c| matches!(c, 'ァ'..='ヺ')) => {
                    continue;
                }
                (_, "人名", "姓") => "listed_families",
                (_, "人名", "名") => "listed_givens",
                (_, "地域", _) if !kana && word.chars().count() < 4 => "listed_places",
                (_, "組織", _) if word.chars().count() > 3 => "listed_bodies",
                ("サ変接続", ..) if common => "actions",
                ("一般", ..) if common => "nouns",
                _ => continue,
            };
            pools.add("ja_work", pool, word);
        }
    }
    Ok(())
}
