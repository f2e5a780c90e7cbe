//! The default model and the record step together. These tests move with the model.

use std::collections::BTreeMap;

use serde_json::Value;
use shoshi::formats::Format;
use shoshi::record::{History, Record, Tagged};
use shoshi::{Bibliography, Model, Parser, Span};

use crate::support::{Case, REFERENCES, cases};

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
        let tagged = tag(&mut parser, &case.text);
        failures.extend(failure(&case, tagged.spans, Record::new(&case.text, tagged, model.dictionary())));
    }
    for list in cases(include_str!("cases/lists.txt")).chunk_by(|a, b| a.kind == b.kind) {
        let mut history = History::new();
        for case in list {
            let tagged = tag(&mut parser, &case.text);
            failures.extend(failure(case, tagged.spans, history.record(&case.text, tagged, model.dictionary())));
        }
    }
    failures.extend(csl_failures(include_str!("faults.jsonl")));
    let mended: Vec<_> = KNOWN_FAILURES.lines().filter(|&text| failures.remove(text).is_none()).collect();
    let new: String = failures.iter().map(|(text, fault)| format!("\nnew: {text}\n  {fault}")).collect();
    assert!(new.is_empty() && mended.is_empty(), "{new}\nno longer failing: {mended:#?}");
}

#[test]
fn the_csl_cases_pass() {
    assert_eq!(csl_failures(include_str!("cases.jsonl")), []);
}

fn tag<'p>(parser: &'p mut Parser, text: &str) -> Tagged<'p> {
    parser.parse(text).unwrap();
    Tagged::new(parser.spans(), parser.kind())
}

/// The text and a wrong value of each of these cases whose CSL is not as expected.
fn csl_failures(cases: &str) -> Vec<(String, String)> {
    let mut bibliography = Bibliography::new().unwrap();
    let failure = |line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["text"].as_str().unwrap();
        bibliography.clear();
        bibliography.add(text).unwrap();
        let row: Value = serde_json::from_str(&bibliography.export(Format::Jsonl)).unwrap();
        case["expect"].as_object().unwrap().iter().find_map(|(key, want)| {
            let (want, got) = (comparable(want), comparable(&row["csl"][key]));
            (want != got).then(|| (text.into(), format!("{key}: want {want:?}, got {got:?}")))
        })
    };
    cases.lines().filter_map(failure).collect()
}

/// A CSL value without its closing stop, and names without the dots and spaces of their initials.
fn comparable(value: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let name = |name: &Value| {
        let family = ["literal", "non-dropping-particle", "family"].map(|part| text(&name[part])).join(" ");
        let kind = if name.get("literal").is_some() { "body" } else { "person" };
        format!("{kind} {}|{};", family.trim(), text(&name["given"]).replace(['.', ' '], ""))
    };
    match value {
        Value::Array(names) => names.iter().map(name).collect(),
        Value::Object(date) => date["date-parts"][0].to_string(),
        other => text(other).trim_end_matches('.').into(),
    }
}
