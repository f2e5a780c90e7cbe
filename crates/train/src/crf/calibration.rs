//! Fitting the confidence that a reference's record is right.

use super::super::Example;
use super::super::eval::is_wholly_right;
use super::super::example::kinds_named;
use shoshi::parser::crf::confidence::{KIND_SIGN, SIGNS, Signs, UNCALIBRATED, probability};
use shoshi::parser::method::{Decoder, Weights};
use shoshi::record::{Record, Tagged};
use shoshi::{Model, Parser, Result, Span};

/// The pull towards the uncalibrated coefficients, which matters only with few references.
const PRIOR: f32 = 2.0;
const SWEEPS: usize = 300;

/// The coefficients that best predict which of these references get the right record.
pub fn fit(model: &Model, examples: &[Example]) -> Result<Signs> {
    let mut parser = Parser::new(model);
    let mut cases = Vec::new();
    for example in examples {
        let (spans, mut signs) =
            parser.parse_and(&example.text, |decoder, weights, input, spans| match (decoder, weights) {
                (Decoder::Crf(decoder), Weights::Crf(weights)) => decoder.weigh(weights, input, spans),
                _ => None,
            })?;
        if !spans.is_empty() {
            let kind = parser.kind();
            signs[KIND_SIGN] = kind.map_or(0.0, |(_, sure)| sure.ln());
            cases.push((signs, f32::from(is_right(model, example, Tagged::new(parser.spans(), kind)))));
        }
    }
    // Newton's method, on one coefficient at a time.
    let mut coefficients = UNCALIBRATED;
    for sign in (0..SWEEPS * SIGNS).map(|step| step % SIGNS) {
        let (mut slope, mut curvature) = (PRIOR * (coefficients[sign] - UNCALIBRATED[sign]), PRIOR);
        for (signs, right) in &cases {
            let predicted = probability(&coefficients, signs);
            slope += (predicted - right) * signs[sign];
            curvature += predicted * (1.0 - predicted) * signs[sign] * signs[sign];
        }
        coefficients[sign] -= (slope / curvature).clamp(-0.2, 0.2);
    }
    Ok(coefficients)
}

/// Whether a parse gives the work that the example's labels give.
fn is_right(model: &Model, example: &Example, parse: Tagged<'_>) -> bool {
    let labelled: Vec<Span> = example.spans().collect();
    let record = |tagged| Record::new(&example.text, tagged, model.dictionary());
    let (Some(found), Some(wanted)) = (record(parse), record(Tagged { spans: &labelled, ..parse })) else {
        return false;
    };
    let kinds = example.possible_kinds();
    // Coarse labels give no whole record, so spans that agree with them count too.
    (kinds == 0 || kinds & kinds_named(found.kind.csl()) != 0)
        && (identity(&found) == identity(&wanted) || is_wholly_right(example, parse.spans))
}

/// The letters and digits of the fields that tell which work a record is.
fn identity(record: &Record<'_>) -> Vec<String> {
    let year = record.issued.map_or(0, |date| date.year).to_string();
    let fields = [&record.title, &record.container, &record.volume, &record.issue, &record.doi].map(|field| &**field);
    let authors = record.authors.list.iter().flat_map(|name| [&*name.family, &*name.literal]);
    let letters = |field: &str| field.chars().filter(|letter| letter.is_alphanumeric()).collect();
    fields.into_iter().chain([record.page_range().0, &year]).chain(authors).map(letters).collect()
}
