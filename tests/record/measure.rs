//! Measurements on labelled references, which `make measure-records` names in `SHOSHI_CORPUS`.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::time::{Duration, Instant};

use serde_json::Value;
use shoshi::record::Record;
use shoshi::{Label, Model, Parser, Span};

/// Each line's text, and its segments with their labels.
fn corpus() -> Vec<(String, Vec<(String, String)>)> {
    let lines = std::fs::read_to_string(std::env::var("SHOSHI_CORPUS").unwrap()).unwrap();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let line = |line: Value| {
        let segments = line["segments"].as_array().unwrap().iter().map(|pair| (text(&pair[0]), text(&pair[1])));
        (text(&line["text"]), segments.collect())
    };
    lines.lines().map(|json| line(serde_json::from_str(json).unwrap())).collect()
}

#[test]
#[ignore = "a measurement"]
fn speed() {
    let model = Model::embedded().unwrap();
    let mut parser = Parser::new(&model);
    let references: Vec<_> =
        corpus().into_iter().map(|(text, _)| (text.clone(), parser.parse(&text).unwrap().to_vec())).collect();
    // Short stretches, each at its best, leave out the time that other programs take.
    let time = |stretch: &[(String, Vec<Span>)]| {
        let start = Instant::now();
        for (text, spans) in stretch {
            black_box(Record::new(text, spans, model.dictionary()));
        }
        start.elapsed()
    };
    let mut best = vec![Duration::MAX; references.len().div_ceil(20)];
    for _ in 0..200 {
        for (best, stretch) in best.iter_mut().zip(references.chunks(20)) {
            *best = time(stretch).min(*best);
        }
    }
    let best: Duration = best.iter().sum();
    println!("{:.2} µs a record", best.as_secs_f64() * 1e6 / references.len() as f64);
}

/// Gives each list of names as one span, and counts the family names that come out exactly.
#[test]
#[ignore = "a measurement"]
fn family_names() {
    let model = Model::embedded().unwrap();
    let letters = |name: &str| name.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    let (mut right, mut all) = (0, 0);
    for (text, segments) in corpus() {
        let span = Span { label: Label::Author, start: 0, end: text.len() as u32, confidence: 0.0 };
        let names = Record::new(&text, &[span], model.dictionary()).unwrap_or_default().authors.list;
        let found: Vec<_> = names.iter().map(|name| letters(&[&*name.particle, &*name.family].concat())).collect();
        for (_, family) in segments.iter().filter(|(label, _)| label == "family") {
            all += 1;
            if found.contains(&letters(family)) {
                right += 1;
            } else {
                println!("missed {family:?} in {text:?}: {found:?}");
            }
        }
    }
    println!("{right} of {all} family names");
}

/// Takes the space out of each Japanese name that was printed with one, and counts those that are split there again.
#[test]
#[ignore = "a measurement"]
fn japanese_names() {
    let model = Model::embedded().unwrap();
    let is_japanese =
        |part: &str| !part.is_empty() && part.chars().all(|c| matches!(c, '々' | 'ぁ'..='ん' | '一'..='龥'));
    let people = corpus().into_iter().flat_map(|(_, segments)| segments).filter(|(label, _)| label == "author");
    let names: BTreeSet<_> = people
        .filter_map(|(_, name)| {
            name.split_once([' ', '\u{3000}']).map(|(family, given)| (family.to_owned(), given.to_owned()))
        })
        .filter(|(family, given)| is_japanese(family) && is_japanese(given) && family.len() <= 9 && given.len() <= 12)
        .collect();
    let (mut right, mut whole) = (0, 0);
    for (family, given) in &names {
        let text = format!("{family}{given}");
        let span = Span { label: Label::Author, start: 0, end: text.len() as u32, confidence: 0.0 };
        let name = &Record::new(&text, &[span], model.dictionary()).unwrap().authors.list[0];
        right += usize::from(name.family == **family);
        whole += usize::from(name.family.is_empty());
    }
    println!("of {} names, {right} are split as printed and {whole} stay whole", names.len());
}
