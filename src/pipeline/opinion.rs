//! The parser's opinion of what the finder is in doubt about.

use super::Pipeline;
use crate::lists::Finder;
use crate::lists::sieve::Opinion;
use crate::record::Record;
use crate::{DEFAULT_LIMIT, Model, Parser, Result};

/// A parse that is less likely than this is a guess, and one that is likelier than the other may lack a date.
const GUESS: f32 = 0.08;
const LIKELY: f32 = 0.3;

impl Pipeline {
    /// A finder that leaves out prose, tables and the like where this pipeline's model sees no references in them.
    pub fn finder(&self) -> Result<Finder> {
        // Most documents leave no doubt, and never need this parser's buffers.
        let (model, mut parser) = (self.model.clone(), None);
        let judge = move |text: &str| {
            let parser = parser.get_or_insert_with(|| Parser::with_limit(&model, DEFAULT_LIMIT).ok());
            parser.as_mut().map_or(Opinion::Doubtful, |parser| opinion(parser, &model, text))
        };
        Ok(Finder::new(&self.list_model()?).with_judge(Box::new(judge)))
    }
}

fn opinion(parser: &mut Parser, model: &Model, text: &str) -> Opinion {
    // What is too long to parse is reported, and not lost in silence.
    let Ok(parse) = parser.parse_with_confidence(text) else { return Opinion::Doubtful };
    let Some((record, _)) = Record::with_spans(text, parse.spans, model.dictionary()) else { return Opinion::Junk };
    let any = |fields: &[&str]| fields.iter().any(|field| !field.is_empty());
    let has_address = any(&[&record.url, &record.doi, &record.arxiv]);
    let parts = [
        !record.authors.list.is_empty() || !record.editors.list.is_empty(),
        any(&[&record.title]),
        record.issued.is_some(),
        any(&[
            &record.container,
            &record.event,
            &record.publisher,
            &record.institution,
            &record.location,
            &record.court,
        ]),
        any(&[&record.volume, &record.pages, &record.number]),
    ];
    let count = parts.iter().filter(|&&has| has).count()
        + usize::from(has_address)
        + usize::from(any(&[&record.doi, &record.arxiv]));
    let is_placed = has_address || record.issued.is_some() && (parts[3] || parts[4]);
    match parse.confidence {
        confidence if is_placed && count >= if confidence >= LIKELY { 3 } else { 4 } && confidence >= GUESS => {
            Opinion::Sound
        }
        _ if count >= 4 || has_address || record.back_reference.is_some() => Opinion::Doubtful,
        confidence if count >= 2 && confidence >= LIKELY || count >= 3 && confidence >= GUESS => Opinion::Doubtful,
        _ => Opinion::Junk,
    }
}
