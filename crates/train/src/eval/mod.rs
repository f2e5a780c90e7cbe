//! Scoring a model against labelled references.

mod tally;
mod words;

use std::collections::HashMap;

use rayon::prelude::*;

use super::Example;
use shoshi::record::Record;
use shoshi::{Error, Model, Parser, Result, Span};
pub use tally::{Fault, Faults, FieldScore, Score, Share};
pub use words::Class;

/// Whether every field holds exactly the right words. Punctuation and cue words may lie inside or outside.
pub fn is_wholly_right(example: &Example, spans: &[Span]) -> bool {
    words::scored(example, spans).iter().all(words::Word::is_broadly_right)
}

/// What a model made of one reference.
#[derive(Clone, Debug, Default)]
pub struct Prediction {
    /// The fields; none if the text was refused or taken for no reference.
    pub spans: Vec<Span>,
    /// The probability that every field is right.
    pub confidence: f32,
}

/// Parses each example's text as `shoshi parse` does, on all cores.
pub fn predict(model: &Model, examples: &[Example]) -> Vec<Prediction> {
    let parse = |parser: &mut Parser, example: &Example| {
        let Ok(parse) = parser.parse_with_confidence(&example.text) else { return Prediction::default() };
        let is_reference = Record::new(&example.text, parse.spans, model.dictionary()).is_some();
        Prediction { spans: if is_reference { parse.spans.to_vec() } else { Vec::new() }, confidence: parse.confidence }
    };
    examples.par_iter().with_min_len(256).map_init(|| Parser::new(model), parse).collect()
}

/// Predicts each example with a model that `train` makes from the other folds.
///
/// The examples of all corpora are dealt to the folds in turn, and copies of one text go to one fold.
pub fn cross_validate(
    corpora: &[Vec<Example>],
    folds: usize,
    mut train: impl FnMut(Vec<Vec<Example>>) -> Result<Model>,
) -> Result<Vec<Vec<Prediction>>> {
    let mut ranks = HashMap::new();
    for example in corpora.iter().flatten() {
        let next = ranks.len();
        ranks.entry(&example.text).or_insert(next);
    }
    if !(2..=ranks.len()).contains(&folds) {
        return Err(Error::Invalid(format!("{} different references cannot make {folds} folds", ranks.len())));
    }
    let mut predictions: Vec<_> = corpora.iter().map(|corpus| vec![Prediction::default(); corpus.len()]).collect();
    for fold in 0..folds {
        let is_held_out = |example: &Example| ranks[&example.text] % folds == fold;
        let part = |corpus: &[Example], held_out| -> Vec<_> {
            corpus.iter().filter(|example| is_held_out(example) == held_out).cloned().collect()
        };
        let model = train(corpora.iter().map(|corpus| part(corpus, false)).collect())?;
        for (corpus, predictions) in corpora.iter().zip(&mut predictions) {
            let places = corpus.iter().zip(predictions).filter(|(example, _)| is_held_out(example));
            places.zip(predict(&model, &part(corpus, true))).for_each(|((_, place), prediction)| *place = prediction);
        }
    }
    Ok(predictions)
}
