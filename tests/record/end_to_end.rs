//! The default model and the record step together. These tests move with the model.

use serde_json::Value;
use shoshi::record::{Names, Record};
use shoshi::{Model, Parser};

use crate::support::{REFERENCES, cases, value};

/// The share of `cases/*.txt` that must come out right from the text alone. `--nocapture` lists the rest.
const FLOOR: f64 = 0.9;

#[test]
fn most_references_come_out_right_from_their_text() {
    let model = Model::embedded().unwrap();
    let mut parser = Parser::new(&model);
    let all: Vec<_> = REFERENCES.into_iter().flat_map(cases).collect();
    let mut right = 0;
    for case in &all {
        let spans = parser.parse(&case.text).unwrap();
        let faults = case.faults(Record::new(&case.text, spans, model.dictionary()).as_ref());
        match faults.first() {
            Some(fault) => println!(
                "{fault}\n    {}",
                spans.iter().map(|span| format!("{{{} {}}}", span.label, span.text(&case.text))).collect::<String>()
            ),
            None => right += 1,
        }
    }
    println!("{right} of {} are right", all.len());
    assert!(f64::from(right) >= FLOOR * all.len() as f64);
}

#[test]
fn the_csl_cases_pass() {
    let model = Model::embedded().unwrap();
    let mut parser = Parser::new(&model);
    let mut faults = Vec::new();
    for line in include_str!("cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["text"].as_str().unwrap();
        let record = Record::new(text, parser.parse(text).unwrap(), model.dictionary()).unwrap_or_default();
        for (key, want) in case["expect"].as_object().unwrap() {
            let (want, got) = (expected(want), found(&record, key));
            if want.trim_end_matches('.') != got.trim_end_matches('.') {
                faults.push(format!("{}: {key}: want {want:?}, got {got:?}", case["kind"]));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// A name without regard to the dots and spaces of its initials.
fn name(family: &str, given: &str) -> String {
    format!("{}|{}", family.trim(), given.replace(['.', ' '], ""))
}

fn expected(value: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    match value {
        Value::Array(names) => names
            .iter()
            .map(|one| one.get("literal").map_or_else(|| name(&text(&one["family"]), &text(&one["given"])), text) + ";")
            .collect(),
        Value::Object(date) => {
            date["date-parts"][0].as_array().unwrap().iter().map(Value::to_string).collect::<Vec<_>>().join("-")
        }
        other => text(other),
    }
}

fn found(record: &Record<'_>, key: &str) -> String {
    let names = |names: &Names<'_>| {
        let shown = names.list.iter().map(|one| match &*one.literal {
            "" => name(&format!("{} {}", one.particle, one.family), &one.given) + ";",
            literal => format!("{literal};"),
        });
        shown.collect()
    };
    match key {
        "author" => names(&record.authors),
        "editor" => names(&record.editors),
        "translator" => names(&record.translators),
        "container-title" => value(record, "container"),
        _ => value(record, key),
    }
}
