//! Records from spans. Only `end_to_end` runs the model; the rest use given spans and the default dictionary.

mod any_input;
mod end_to_end;
mod lists;
mod measure;
mod pasted;
mod support;

use std::borrow::Cow;

use shoshi::Model;
use shoshi::dictionary::Dictionary;
use shoshi::record::Record;
use support::{REFERENCES, cases, marked, value};

fn assert_cases(files: &[&'static str]) {
    let model = Model::embedded().unwrap();
    let all = files.iter().flat_map(|file| cases(file));
    let faults: Vec<_> =
        all.flat_map(|case| case.faults(Record::new(&case.text, case.tagged(), model.dictionary()).as_ref())).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn right_spans_give_the_expected_records() {
    assert_cases(&REFERENCES);
}

#[test]
fn chinese_korean_and_russian_references_give_their_records() {
    assert_cases(&[include_str!("cases/languages.txt")]);
}

#[test]
fn each_kind_of_work_has_its_own_fields() {
    assert_cases(&[include_str!("cases/kinds.txt")]);
}

#[test]
fn slips_of_the_parser_are_corrected() {
    assert_cases(&[include_str!("cases/slips.txt")]);
}

#[test]
fn a_line_without_fields_has_no_record() {
    for line in [
        "",
        "References",
        "{m 12}.",
        "----------",
        "Dies ist kein Titel.",
        "同じ結果が得られた。",
        "- see the appendix",
        "Ibid. is a Latin word.",
        "— and so the war ended.",
        "前掲の表に示した。",
    ] {
        let (text, spans) = marked(line);
        assert_eq!(Record::new(&text, &spans, Dictionary::EMPTY), None, "{line}");
    }
}

#[test]
fn clean_values_borrow_and_the_original_is_kept() {
    let (text, spans) = marked("{a Okonjo TA}. {t Delirium}. {j Acta}. {y 2011};{v 54}:{p 88-95}.");
    let record = Record::new(&text, &spans, Dictionary::EMPTY).unwrap();
    for value in [&record.authors.list[0].family, &record.title, &record.volume, &record.pages] {
        assert!(matches!(value, Cow::Borrowed(_)), "{value}");
    }
    assert_eq!(record.page_range(), ("88", "95"));
    let (text, spans) = marked("{t Eﬃcient <i>ﬁlters</i>}");
    assert_eq!(Record::new(&text, &spans, Dictionary::EMPTY).unwrap().original, text);
}

#[test]
fn without_a_dictionary_only_a_space_splits_a_japanese_name() {
    let (text, spans) = marked("{a 山田太郎}, {a 山田 花子}, {a Ines Carvalho}");
    assert_eq!(
        value(&Record::new(&text, &spans, Dictionary::EMPTY).unwrap(), "author"),
        "山田太郎; 山田|花子; Carvalho|Ines"
    );
}
