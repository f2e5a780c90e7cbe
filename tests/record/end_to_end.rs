//! The default model and the record step together. These tests move with the model.

use serde_json::Value;
use shoshi::record::{History, Names, Record};
use shoshi::{Model, Parser, Span};

use crate::support::{Case, REFERENCES, cases, value};

/// The share of `cases/*.txt` that must come out right from the text alone. `--nocapture` lists the rest.
const FLOOR: f64 = 0.9;
const LIST_FLOOR: f64 = 0.8;

fn is_right(case: &Case, spans: &[Span], record: Option<Record<'_>>) -> bool {
    let faults = case.faults(record.as_ref());
    if let Some(fault) = faults.first() {
        let spans: String = spans.iter().map(|span| format!("{{{} {}}}", span.label, span.text(&case.text))).collect();
        println!("{fault}\n    {spans}");
    }
    faults.is_empty()
}

#[test]
fn most_references_come_out_right_from_their_text() {
    let model = Model::embedded().unwrap();
    let mut parser = Parser::new(&model);
    let all: Vec<_> = REFERENCES.into_iter().flat_map(cases).collect();
    let mut right = 0;
    for case in &all {
        let spans = parser.parse(&case.text).unwrap();
        right += usize::from(is_right(case, spans, Record::new(&case.text, spans, model.dictionary())));
    }
    println!("{right} of {} are right", all.len());
    assert!(right as f64 >= FLOOR * all.len() as f64);
}

#[test]
fn most_pointers_in_lists_are_followed() {
    let model = Model::embedded().unwrap();
    let mut parser = Parser::new(&model);
    let all = cases(include_str!("cases/lists.txt"));
    let mut right = 0;
    for list in all.chunk_by(|a, b| a.kind == b.kind) {
        let mut history = History::new();
        for case in list {
            let spans = parser.parse(&case.text).unwrap();
            right += usize::from(is_right(case, spans, history.record(&case.text, spans, model.dictionary())));
        }
    }
    println!("{right} of {} lines of lists are right", all.len());
    assert!(right as f64 >= LIST_FLOOR * all.len() as f64);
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
