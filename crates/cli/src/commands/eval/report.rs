//! A score as tables for people, or as JSON.

use std::fmt::{Result, Write};

use anstyle::Style;
use shoshi::Span;
use shoshi_train::eval::{Class, Fault, Score, Share};
use shoshi_train::{Example, Mark};

use crate::common::terminal::{ALARM, BOLD, DIM, Painted};

pub fn json(corpus: &str, score: &Score) -> serde_json::Result<String> {
    #[derive(serde::Serialize)]
    struct Line<'a> {
        corpus: &'a str,
        #[serde(flatten)]
        score: &'a Score,
        classes: [Class; Class::ALL.len()],
    }
    Ok(serde_json::to_string(&Line { corpus, score, classes: Class::ALL })? + "\n")
}

fn figure(share: Share) -> String {
    share.value().map_or("-".into(), |value| format!("{value:.3}"))
}

pub fn figures(corpus: &str, score: &Score, out: &mut String) -> Result {
    writeln!(out, "{}: {} references\n", Painted(BOLD, corpus), score.references)?;
    for (name, value, meaning) in [
        ("whole", figure(score.whole), "references with every field right"),
        ("F1", figure(score.f1), "over all fields"),
        ("top80", figure(score.top80), "whole, among the 80% with the highest confidence"),
        ("ECE", format!("{:.3}", score.ece), "how far confidence is from whole"),
        ("tokenisation", figure(score.tokenisation), "references cut at the right places"),
        ("field recall", figure(score.field_recall), "labelled segments given the right class"),
        ("people", figure(score.people), "people who are a span of their own"),
        ("edges", figure(score.edges), "spans free of cue words and edge punctuation"),
    ] {
        writeln!(out, "  {name:<12} {value:>6}  {DIM}{meaning}{DIM:#}")?;
    }
    writeln!(out, "\n  {BOLD}field         count  precision  recall     F1{BOLD:#}")?;
    for field in &score.fields {
        let [precision, recall, f1] = [field.precision, field.recall, field.f1].map(figure);
        writeln!(out, "  {:<12} {:>6}  {precision:>9}  {recall:>6}  {f1:>5}", field.class.name(), field.recall.all)?;
    }
    let faults = score.faults;
    writeln!(
        out,
        "\n  {} wrong: {} over-split, {} under-split, {} both, {} with only a wrong label\n",
        score.wrong.len(),
        faults.over_split,
        faults.under_split,
        faults.both_splits,
        faults.wrong_label
    )
}

/// A row for each class in the corpus, and a column for each class that the model gave.
pub fn confusion(score: &Score, out: &mut String) -> Result {
    let count = |wanted: Class, given: Class| score.confusion[wanted as usize][given as usize];
    let is_used = |&class: &Class| Class::ALL.into_iter().any(|other| count(class, other) + count(other, class) > 0);
    let classes: Vec<_> = Class::ALL.into_iter().filter(is_used).collect();
    write!(out, "  {BOLD}{:<12}", "want \\ got")?;
    classes.iter().try_for_each(|class| write!(out, " {:>6.6}", class.name()))?;
    writeln!(out, "{BOLD:#}")?;
    for &wanted in &classes {
        write!(out, "  {:<12}", wanted.name())?;
        for &given in &classes {
            match count(wanted, given) {
                0 => write!(out, " {DIM}{:>6}{DIM:#}", ".")?,
                count if wanted == given => write!(out, " {count:>6}")?,
                count => write!(out, " {ALARM}{count:>6}{ALARM:#}")?,
            }
        }
        writeln!(out)?;
    }
    writeln!(out)
}

/// The text cut wherever either labelling changes, with both labels beside each piece.
pub fn wrong_reference(index: usize, fault: Fault, example: &Example, spans: &[Span], out: &mut String) -> Result {
    let cause = match fault {
        Fault::OverSplit => "over-split",
        Fault::UnderSplit => "under-split",
        Fault::BothSplits => "over-split and under-split",
        Fault::WrongLabel => "wrong label",
    };
    writeln!(out, "{BOLD}Reference {}{BOLD:#}, {cause}: {}", index + 1, Painted(Style::new(), &example.text))?;
    writeln!(out, "    {DIM}want        got{DIM:#}")?;
    let given = Example::from_spans(&example.text, spans);
    let mut start = 0;
    while let Some((wanted, got)) = segment_at(example, start).zip(segment_at(&given, start)) {
        let end = wanted.1.min(got.1);
        let piece = example.text[start..end].trim();
        if piece.contains(char::is_alphanumeric) && wanted.0.or(got.0).is_some() {
            let (sign, style) = if agree(wanted.0, got.0) { (' ', Style::new()) } else { ('!', ALARM) };
            let [wanted, got] = [wanted.0, got.0].map(|mark| mark.map_or("-", Mark::name));
            writeln!(out, "  {style}{sign} {wanted:<11} {got:<11}{style:#} {}", Painted(Style::new(), piece))?;
        }
        start = end;
    }
    writeln!(out)
}

/// The mark at an offset, and where it ends.
fn segment_at(example: &Example, offset: usize) -> Option<(Option<Mark>, usize)> {
    let segment = example.segments.iter().find(|segment| segment.range.contains(&offset))?;
    Some((segment.mark, segment.range.end))
}

fn agree(wanted: Option<Mark>, got: Option<Mark>) -> bool {
    use shoshi::Label::{Day, Issue, Month, Pages, Volume, Year};
    match (wanted, got) {
        (Some(Mark::Date), Some(Mark::Exact(Year | Month | Day))) => true,
        (Some(Mark::Numbers), Some(Mark::Exact(Volume | Issue | Pages))) => true,
        _ => wanted == got,
    }
}
