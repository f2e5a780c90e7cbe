//! The default model and the record step together. These tests move with the model.

use std::collections::BTreeMap;

use serde_json::Value;
use shoshi::record::{History, Names, Record};
use shoshi::{Model, Parser, Span};

use crate::support::{Case, REFERENCES, cases, value};

/// The cases that the default model gets wrong: the text of each, on a line of its own.
const KNOWN_FAILURES: &str = include_str!("known-failures.txt");

/// The case's text on one line and what is wrong with its record, unless that is right.
fn failure(case: &Case, spans: &[Span], record: Option<Record<'_>>) -> Option<(String, String)> {
    let fault = case.faults(record.as_ref()).into_iter().next()?;
    let spans: String = spans.iter().map(|span| format!("{{{} {}}}", span.label, span.text(&case.text))).collect();
    Some((case.text.replace(['\n', '\r'], " ").trim().into(), format!("{fault}\n    {spans}")))
}

#[test]
fn references_come_out_right_from_their_text_but_for_the_known_failures() {
    let model = Model::embedded().unwrap();
    let (mut parser, mut failures) = (Parser::new(&model), BTreeMap::new());
    for case in REFERENCES.into_iter().flat_map(cases) {
        let spans = parser.parse(&case.text).unwrap();
        failures.extend(failure(&case, spans, Record::new(&case.text, spans, model.dictionary())));
    }
    for list in cases(include_str!("cases/lists.txt")).chunk_by(|a, b| a.kind == b.kind) {
        let mut history = History::new();
        for case in list {
            let spans = parser.parse(&case.text).unwrap();
            failures.extend(failure(case, spans, history.record(&case.text, spans, model.dictionary())));
        }
    }
    let mended: Vec<_> = KNOWN_FAILURES.lines().filter(|&text| failures.remove(text).is_none()).collect();
    let new: String = failures.iter().map(|(text, fault)| format!("\nnew: {text}\n  {fault}")).collect();
    assert!(new.is_empty() && mended.is_empty(), "{new}\nno longer failing: {mended:#?}");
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
