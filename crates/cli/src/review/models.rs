//! The model that a review started from, and the one that retraining made of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;
use shoshi::store::write_atomically;
use shoshi::{Model, Parse, Parser, Result, Span};

use super::corrections::{Corrections, beside};
use super::ledger::{parse_line, read_lines};
use crate::web::view::Cited;

#[derive(Clone)]
pub struct Models {
    start: Model,
    retrained: Option<Model>,
    /// The texts that the retrained model has learnt.
    taught: Arc<HashSet<String>>,
}

impl Models {
    pub fn new(start: &Model) -> Self {
        Self { start: start.clone(), retrained: None, taught: Arc::default() }
    }

    /// The same start, with the model that an earlier review wrote to `path`.
    pub fn resumed(&self, model: Model, path: &Path, corrections: &Corrections) -> Result<Self> {
        let taught = match taught_file(path) {
            file if file.exists() => read_lines(&file, |json| parse_line(json, "a reference in quotes"))?,
            // The first release kept no such file.
            _ => corrections.done().map(|example| example.text.clone()).collect(),
        };
        Ok(self.with(Some(model), taught))
    }

    /// The same start, with a model that has learnt these texts. Both are written to `path` and beside it.
    pub(super) fn saved(&self, bytes: Vec<u8>, taught: Vec<String>, path: &Path) -> Result<Self> {
        write_atomically(path, |out| Ok(out.write_all(&bytes)?))?;
        write_atomically(&taught_file(path), |out| {
            Ok(taught.iter().try_for_each(|text| writeln!(out, "{}", serde_json::Value::from(&**text)))?)
        })?;
        Ok(self.with(Some(Model::from_bytes(bytes.into(), None)?), taught))
    }

    /// The start alone. The retrained model's files are removed, so that no review resumes with it.
    pub(super) fn forgotten(&self, path: &Path) -> Result<Self> {
        for file in [path.to_owned(), taught_file(path)].iter().filter(|file| file.exists()) {
            std::fs::remove_file(file).map_err(|error| shoshi::Error::from(error).in_file(file))?;
        }
        Ok(self.with(None, Vec::new()))
    }

    fn with(&self, retrained: Option<Model>, taught: Vec<String>) -> Self {
        Self { start: self.start.clone(), retrained, taught: Arc::new(taught.into_iter().collect()) }
    }

    pub fn latest(&self) -> &Model {
        self.retrained.as_ref().unwrap_or(&self.start)
    }

    pub(super) fn has_learnt(&self, text: &str) -> bool {
        self.taught.contains(text)
    }

    pub(super) fn is_retrained(&self) -> bool {
        self.retrained.is_some()
    }

    pub fn guesser(&self) -> Guesser {
        Guesser { models: self.clone(), start: Parser::new(&self.start), latest: Parser::new(self.latest()) }
    }
}

/// Parses with the retrained model, but what that was taught with the starting one.
///
/// The retrained model repeats its lessons with all but certainty, even one that has since been taken back.
pub struct Guesser {
    pub(super) models: Models,
    start: Parser,
    latest: Parser,
}

impl Guesser {
    /// No text under review is over the parser's limit, so the only failure is to find no fields.
    pub(super) fn parse(&mut self, text: &str) -> Parse<'_> {
        let parser = if self.models.has_learnt(text) { &mut self.start } else { &mut self.latest };
        parser.parse_with_confidence(text).unwrap_or(Parse { spans: &[], confidence: 0.0 })
    }

    /// Whether the latest model labels a text in this way.
    pub(super) fn agrees(&mut self, text: &str, spans: &[Span]) -> bool {
        self.latest.parse(text).is_ok_and(|own| are_alike(own, spans))
    }

    /// A reference's confidence. The one that it has from being read with the latest model is kept, if it holds.
    pub(super) fn confidence(&mut self, cited: &Cited) -> f32 {
        let kept = cited.confidence.filter(|_| !self.models.has_learnt(&cited.text));
        kept.unwrap_or_else(|| cited.weighed(self.parse(&cited.text).confidence))
    }
}

/// Whether two readings of a text have the same fields.
pub(super) fn are_alike(one: &[Span], other: &[Span]) -> bool {
    let outline = |span: &Span| (span.label, span.range());
    one.iter().map(outline).eq(other.iter().map(outline))
}

fn taught_file(model: &Path) -> PathBuf {
    beside(model, "", ".taught")
}
