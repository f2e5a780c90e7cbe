//! Adapting a model to a small corpus without forgetting the rest.
//!
//! The corpus is mixed with a rehearsal: references in many styles, labelled by the model itself before it changes.

use std::io::BufRead;

use super::super::{Corpus, Example, published};
use super::draft::Draft;
use super::lessons::{self, Lesson};
use super::vocabulary;
use shoshi::dictionary::Dictionary;
use shoshi::lattice::span_marginals::Allowed;
use shoshi::parser::method::Weights;
use shoshi::{Model, Parser, Result};

/// Synthetic references, one a line; `make rehearsal` writes them.
const REHEARSAL: &[u8] = include_bytes!("../../../../models/rehearsal.txt.gz");
/// The lessons of rehearsal for each lesson of the corpus, as long as no reference is rehearsed twice in a pass.
const REHEARSAL_SHARE: f32 = 3.0;
/// The most features that one adaptation adds, and the most to a bucket of the vocabulary after any number of them.
const NEW_FEATURES: usize = 4_000;
const FULLEST_LOAD: usize = 13;
/// The pace of adapting, against that of training from nothing.
pub const PACE: f32 = 0.3;

/// The model's draft, with room for the corpora's new features, and the lessons to adapt it with.
pub fn prepare(model: &Model, corpora: &[Corpus<'_>], dictionary: Dictionary<'_>) -> Result<(Draft, Vec<Lesson>)> {
    let Weights::Crf(weights) = &model.0.weights else { return Err(published::cannot_adapt()) };
    let mut draft = Draft::read(model, weights)?;
    let mut lessons = lessons::prepare(corpora, dictionary, Allowed::ANY.open);

    let most = (draft.rows + NEW_FEATURES).min(draft.vocabulary.table().0.len() * FULLEST_LOAD).min(u16::MAX.into());
    let keys = vocabulary::frequent_keys(&lessons, dictionary, most);
    let rows = vocabulary::add_rows(&mut draft.vocabulary, &keys, draft.rows, most);
    draft.grow(rows);

    let mut parser = Parser::new(model);
    let label = |line: std::io::Result<String>| {
        let text = line?;
        Ok(Example::from_spans(&text, parser.parse(&text)?))
    };
    let examples = shoshi::read::text::decode(REHEARSAL)?.lines().map(label).collect::<Result<Vec<_>>>()?;
    let pass: f32 = lessons.iter().map(|lesson| lesson.weight).sum();
    let weight = Some((REHEARSAL_SHARE * pass / examples.len() as f32).min(1.0));
    lessons.extend(lessons::prepare(&[Corpus { examples: &examples, weight }], dictionary, Allowed::ANY.open));
    Ok((draft, lessons))
}
