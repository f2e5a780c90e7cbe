//! Fitting the confidence of whole references.

use super::super::Example;
use super::super::eval::is_wholly_right;
use super::super::example::kinds_named;
use shoshi::parser::crf::confidence::{KIND_SIGN, SIGNS, Signs, UNCALIBRATED, probability};
use shoshi::parser::method::{Decoder, Weights};
use shoshi::{Model, Parser, Result};

/// The pull towards the uncalibrated coefficients, which matters only with few references.
const PRIOR: f32 = 2.0;
const SWEEPS: usize = 300;

/// The coefficients that best predict which of these references the model gets wholly right.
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
            let mut is_right = is_wholly_right(example, spans) && example.pieces().any(|(mark, _)| mark.is_some());
            if let Some((kind, sure)) = parser.kind() {
                signs[KIND_SIGN] = sure.ln();
                is_right &= example.kinds == 0 || example.kinds & kinds_named(kind) != 0;
            }
            cases.push((signs, f32::from(is_right)));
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
