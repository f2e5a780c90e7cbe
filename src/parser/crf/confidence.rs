//! The probability that a whole reference is right.
//!
//! The lattice's own probabilities are too sure on styles that the model has not seen. A logistic regression, fitted on
//! references kept out of training, weighs them together with signs that a parse is odd.

use crate::dictionary::{Cue, Matches};
use crate::lattice::spans::{OUTSIDE, Position};
use crate::parser::method::Input;
use crate::text::Shape;
use crate::{Label, Span};

/// The number of signs.
pub const SIGNS: usize = 24;
/// The signs that models of feature set 1 weigh.
pub const FIRST_SIGNS: usize = 12;

/// The sign that is the logarithm of the kind's probability. [`signs`] leaves it at 0, since the kind is found later.
pub const KIND_SIGN: usize = SIGNS - 1;

/// What the regression reads, or its coefficients.
pub type Signs = [f32; SIGNS];

/// The coefficients of a model that has not been calibrated: the lattice's doubt, taken as it is but a little tempered.
pub const UNCALIBRATED: Signs = {
    let mut coefficients = [0.0; SIGNS];
    (coefficients[1], coefficients[KIND_SIGN]) = (0.7, 1.0);
    coefficients
};

/// The labels that count as one field when a reference is judged whole, as a set of lanes.
const fn family(label: Label) -> u32 {
    use Label::*;
    const fn set(labels: &[Label]) -> u32 {
        match labels {
            [] => 0,
            [first, rest @ ..] => 1 << *first as u32 | set(rest),
        }
    }
    match label {
        Author | Editor | Translator => const { set(&[Author, Editor, Translator]) },
        Title => const { set(&[Title]) },
        Journal | Conference | Booktitle => const { set(&[Journal, Conference, Booktitle]) },
        Volume | Issue | Pages => const { set(&[Volume, Issue, Pages]) },
        Year | Month | Day => const { set(&[Year, Month, Day]) },
        Publisher | Institution => const { set(&[Publisher, Institution]) },
        _ => {
            const {
                set(&[Marker, Series, Location, Edition, Genre, Doi, Url, Identifier, Note])
                    | set(&[Accessed, Court, Section, Version, Archive, Shelfmark])
                    | 1 << OUTSIDE
            }
        }
    }
}

/// The signs for a parse whose spans count in tokens and have their confidence.
pub fn signs(spans: &[Span], probabilities: &[Position], input: &Input<'_>, matches: &[Matches]) -> Signs {
    let tokens = input.tokens;
    let (mut whole, mut exact) = (1.0_f32, 1.0_f32);
    let (mut seen, mut repeats, mut previous, mut strays) = (0, 0_u8, 0, 0_u8);
    let (mut covered, mut labelled) = (0, 0);
    for span in spans {
        let set = family(span.label);
        // A span's doubt is greatest at its ends.
        let sure = |at: u32| lanes(set).map(|lane| probabilities[at as usize].inside[lane]).sum::<f32>();
        if span.confidence < 0.9999 {
            whole *= sure(span.start).min(sure(span.end - 1)).max(span.confidence);
        }
        exact *= span.confidence;
        labelled += span.end - span.start;
        let is_named =
            set & (1 << Label::Title as u32 | 1 << Label::Journal as u32 | 1 << Label::Publisher as u32) != 0;
        repeats = repeats.saturating_add((is_named && seen & set != 0 && previous != set).into());
        for at in covered..span.start as usize {
            strays = strays.saturating_add((matches[at].cue == Cue::None && tokens[at].range().len() > 3).into());
        }
        (seen, previous, covered) = (seen | 1 << span.label as u32, set, span.end as usize);
    }
    let has = |label: Label| f32::from(seen & family(label) != 0);
    let has_exactly = |labels: &[Label]| f32::from(labels.iter().any(|&label| seen >> label as u32 & 1 != 0));
    let shapes = tokens.iter().fold(0_u32, |shapes, token| shapes | 1 << token.shape as u32);
    let has_shape = |wanted: &[Shape]| f32::from(wanted.iter().any(|&shape| shapes >> shape as u32 & 1 != 0));
    let is_cyrillic = |span: &Span| {
        matches!(input.text.as_bytes().get(tokens[span.start as usize].start as usize), Some(0xd0..=0xd3))
    };
    let kana = has_shape(&[Shape::Hiragana, Shape::Katakana]);
    [
        1.0,
        logit(whole),
        logit(exact),
        kana.max(has_shape(&[Shape::Kanji, Shape::KanjiNumeral])),
        has(Label::Author),
        has(Label::Year),
        has_exactly(&[Label::Journal]) * has(Label::Volume),
        has_exactly(&[Label::Conference, Label::Booktitle]),
        has_exactly(&[Label::Note, Label::Series, Label::Genre, Label::Institution]),
        has(Label::Journal).max(has(Label::Publisher)),
        f32::from(repeats.min(2)),
        f32::from(strays.min(2)),
        kana,
        has_shape(&[Shape::ThreeSyllables, Shape::ManySyllables]),
        spans.iter().any(is_cyrillic).into(),
        has(Label::Title),
        has_exactly(&[Label::Url]),
        has_exactly(&[Label::Identifier, Label::Court, Label::Section]),
        has_exactly(&[Label::Archive, Label::Shelfmark, Label::Version]),
        has_exactly(&[Label::Editor, Label::Translator]),
        has_exactly(&[Label::Pages]),
        1.0 - labelled as f32 / tokens.len().max(1) as f32,
        1.0 / spans.len().max(1) as f32,
        0.0,
    ]
}

fn lanes(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lane
    })
}

fn logit(probability: f32) -> f32 {
    let probability = probability.clamp(1e-3, 1.0 - 1e-4);
    libm::logf(probability / (1.0 - probability))
}

/// The regression's answer.
pub fn probability(coefficients: &Signs, signs: &Signs) -> f32 {
    let sum: f32 = coefficients.iter().zip(signs).map(|(coefficient, sign)| coefficient * sign).sum();
    // `max` turns a damaged model's NaN into zero.
    (1.0 / (1.0 + libm::expf(-sum))).max(0.0)
}

/// The regression's answer, once it has also read the probability of the kind of work.
pub fn with_kind(coefficients: &Signs, answer: f32, kind: f32) -> f32 {
    let odds = answer * libm::powf(kind, coefficients[KIND_SIGN]);
    if odds > 0.0 { (odds / (odds + (1.0 - answer))).min(1.0) } else { 0.0 }
}
