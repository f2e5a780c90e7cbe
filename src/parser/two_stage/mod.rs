//! The method of Arauchi et al.: one CRF joins a reference's pieces into tokens, and a second labels the tokens.

pub mod delimiter;
pub mod pieces;
pub mod template;

use alloc::vec::Vec;

use self::delimiter::Delimiter;
use self::pieces::{Stretch, most_pieces, tag};
use self::template::Template;
use super::model::FORMAT;
use super::published::{Part, Reading, Trellis, held, overlapping};
use crate::error::reserved;
use crate::lattice::chain::IMPOSSIBLE;
use crate::store::Container;
use crate::tagger::{Name, Tagger};
use crate::{Label, Result, Span};

/// The tagger of the first stage.
pub const CUTTER: Name = *b"CUT";
/// The tagger of the second stage.
pub const LABELLER: Name = *b"LAB";
/// The second stage's states: the fields, then the delimiters.
pub const STATES: usize = Label::BASIC_COUNT + Delimiter::COUNT;
/// With our additions, the first stage adds this logarithm to the odds of a cut. The second can mend a cut too many by
/// labelling both sides alike, but not a cut too few.
const EAGERNESS: f32 = 1.0;

pub struct Weights {
    cutter: Tagger,
    labeller: Tagger,
}

impl Weights {
    pub fn open(file: &Container) -> Result<Self> {
        Ok(Self {
            cutter: Tagger::open(file, FORMAT, CUTTER, tag::COUNT)?,
            labeller: Tagger::open(file, FORMAT, LABELLER, STATES)?,
        })
    }
}

/// Whether a token has a place in the second stage's chain.
///
/// Bare punctuation can have only one label, so in the chain it merely hides each field from the next. Our additions
/// take it out; its neighbours' features still see it.
pub fn is_chained(reading: &Reading<'_>, token: &Stretch) -> bool {
    !token.words.is_empty() || !reading.parts.has(Part::Additions)
}

/// The first stage, which training runs too.
pub struct Cutting {
    pub pieces: Vec<Stretch>,
    pub template: Template,
    pub trellis: Trellis,
}

impl Cutting {
    pub fn new(words: usize, with_confidence: bool) -> Result<Self> {
        let pieces = most_pieces(words);
        let trellis = Trellis::new(tag::COUNT, pieces, with_confidence)?;
        Ok(Self { pieces: reserved(pieces)?, template: Template::new(pieces)?, trellis })
    }

    /// Splits a reference, and scores the tags of its pieces.
    pub fn score(&mut self, cutter: &Tagger, file: &Container, reading: &Reading<'_>) {
        pieces::split(reading, &mut self.pieces);
        self.template.describe(reading, &self.pieces);
        self.trellis.chain.clear();
        let weights = cutter.weights(file);
        for (at, piece) in self.pieces.iter().enumerate() {
            weights.add(self.template.features(reading, piece, at), self.trellis.chain.push());
        }
    }
}

pub struct Decoder {
    cutting: Cutting,
    /// In the end, only those in the chain.
    tokens: Vec<Stretch>,
    labelling: Trellis,
}

impl Decoder {
    pub fn new(words: usize, with_confidence: bool) -> Result<Self> {
        Ok(Self {
            cutting: Cutting::new(words, with_confidence)?,
            tokens: reserved(most_pieces(words))?,
            labelling: Trellis::new(STATES, most_pieces(words), with_confidence)?,
        })
    }

    pub fn decode(&mut self, weights: &Weights, file: &Container, reading: &Reading<'_>, spans: &mut Vec<Span>) {
        self.cutting.score(&weights.cutter, file, reading);
        let Cutting { pieces, template, trellis } = &mut self.cutting;
        if reading.parts.has(Part::Additions) {
            let eagerness = (EAGERNESS / weights.cutter.unit()) as i16;
            for at in 0..pieces.len() {
                let score = &mut trellis.chain.scores_mut(at)[usize::from(tag::FIELD_BEGINS)];
                *score = score.saturating_add(eagerness);
            }
        }
        trellis.solve(weights.cutter.transitions());
        pieces::join(pieces, &trellis.path, &mut self.tokens);

        template.describe(reading, &self.tokens);
        self.labelling.chain.clear();
        let labeller = weights.labeller.weights(file);
        for (at, token) in self.tokens.iter().enumerate().filter(|(_, token)| is_chained(reading, token)) {
            let scores = self.labelling.chain.push();
            if token.words.is_empty() {
                scores.fill(IMPOSSIBLE);
                scores[Delimiter::of(reading, token).state()] = 0;
            } else {
                labeller.add(template.features(reading, token, at), scores);
            }
        }
        self.tokens.retain(|token| is_chained(reading, token));
        self.labelling.solve(weights.labeller.transitions());

        for (token, &state) in self.tokens.iter().zip(&self.labelling.path) {
            let Some(&label) =
                Label::ALL[..Label::BASIC_COUNT].get(usize::from(state)).filter(|_| !token.words.is_empty())
            else {
                continue;
            };
            let (start, end) = (token.words.start as u32, token.words.end as u32);
            match spans.last_mut() {
                Some(last) if last.label == label && last.end == start && occurs_once(label) => last.end = end,
                _ => spans.push(Span { label, start, end, confidence: 0.0 }),
            }
        }
    }

    /// A span is right if the first stage found its two ends and the second its label.
    pub fn weigh(&mut self, Weights { cutter, labeller }: &Weights, spans: &mut [Span]) -> Option<f32> {
        let (cuts, tags) = self.cutting.trellis.weigh(cutter.factors(), cutter.unit())?;
        let (labels, path) = self.labelling.weigh(labeller.factors(), labeller.unit())?;
        for span in spans {
            let pieces = overlapping(&self.cutting.pieces, |piece| piece.words.clone(), span);
            let tokens = overlapping(&self.tokens, |token| token.words.clone(), span);
            let ends = cuts.state(pieces.start, tag::FIELD_BEGINS.into())
                * (1.0 - cuts.state(pieces.end, tag::FIELD_GOES_ON.into()));
            span.confidence = held(ends * labels.stretch(labeller.factors(), tokens.start, path.get(tokens)?));
        }
        let (cut, labelled) = (cuts.stretch(cutter.factors(), 0, tags), labels.stretch(labeller.factors(), 0, path));
        // Many other paths, those with a cut too many above all, end in the same fields.
        Some(held(libm::powf(cut, 0.3) * libm::powf(labelled, 0.8)))
    }
}

/// Whether two neighbouring tokens with this label are more likely one field that was cut than two fields.
fn occurs_once(label: Label) -> bool {
    use Label::*;
    matches!(
        label,
        Title | Journal | Conference | Booktitle | Series | Pages | Publisher | Institution | Location | Doi
    )
}
