//! The figures of one corpus.

use serde::{Serialize, Serializer};

use super::Prediction;
use super::words::{self, Class, Word};
use crate::conventions::Conventions;
use crate::{Example, Mark};
use shoshi::Span;

const CLASSES: usize = Class::ALL.len();

/// So many of so many. In JSON it is the fraction, or null where there was nothing to count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share {
    /// The number that passed.
    pub right: usize,
    /// The number that were tried.
    pub all: usize,
}

impl Share {
    /// The fraction, if anything was counted.
    pub fn value(self) -> Option<f64> {
        (self.all > 0).then(|| self.right as f64 / self.all as f64)
    }

    fn count(&mut self, is_right: bool) {
        self.right += usize::from(is_right);
        self.all += 1;
    }
}

impl Serialize for Share {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value().serialize(serializer)
    }
}

/// Why a reference is wrong, after Arauchi et al.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A field is cut into several spans.
    OverSplit,
    /// A span runs over several fields.
    UnderSplit,
    /// Both, as when a boundary is in the wrong place.
    BothSplits,
    /// The boundaries are right, and a label is not.
    WrongLabel,
}

/// The number of wrong references with each [`Fault`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Faults {
    pub over_split: usize,
    pub under_split: usize,
    pub both_splits: usize,
    pub wrong_label: usize,
}

/// The figures of one class. Its words in one reference are one field, which is right if it has them all and no more.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct FieldScore {
    /// The class.
    pub class: Class,
    /// Right fields, of those that the model gave.
    pub precision: Share,
    /// Right fields, of those in the corpus.
    pub recall: Share,
    /// Their harmonic mean.
    pub f1: Share,
}

/// How well a model did on a corpus.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Score {
    /// The number of references.
    pub references: usize,
    /// References with every field right.
    pub whole: Share,
    /// F1 over the fields of all classes.
    pub f1: Share,
    /// `whole` among the 80% of references with the highest confidence.
    pub top80: Share,
    /// How far confidence is from `whole`, averaged over ten bins of confidence.
    pub ece: f64,
    /// References that are cut into fields at exactly the right places, whatever the labels.
    pub tokenisation: Share,
    /// Labelled segments whose words all get the right class, after Okada et al.
    pub field_recall: Share,
    /// People and bodies whose words are exactly one person's span. Counted where the corpus marks each person.
    pub people: Share,
    /// Spans with the right words that also have the right first and last byte. Counted where the corpus is that exact.
    pub edges: Share,
    /// The causes of wrong references.
    pub faults: Faults,
    /// Each class that the corpus or the model used.
    pub fields: Vec<FieldScore>,
    /// Labelled segments by their class, and then by the class that most of their words were given.
    pub confusion: [[usize; CLASSES]; CLASSES],
    /// The index and fault of each wrong reference.
    #[serde(skip)]
    pub wrong: Vec<(usize, Fault)>,
}

impl Score {
    /// Scores the predictions, one for each example.
    pub fn new(examples: &[Example], predictions: &[Prediction]) -> Self {
        let conventions = Conventions::of(examples);
        let none = Share::default();
        let fields = Class::ALL.into_iter().filter(|&class| class != Class::Other);
        let fields = fields.map(|class| FieldScore { class, precision: none, recall: none, f1: none }).collect();
        let mut score = Self { references: examples.len(), fields, ..Self::default() };
        let mut verdicts = Vec::new();
        for (index, (example, prediction)) in examples.iter().zip(predictions).enumerate() {
            let words = words::scored(example, &prediction.spans);
            let is_right = words.iter().all(Word::is_broadly_right);
            let split_fault = split_fault(&words, conventions);
            score.whole.count(is_right);
            score.tokenisation.count(split_fault.is_none());
            if !is_right {
                score.add_fault(index, split_fault.unwrap_or(Fault::WrongLabel));
            }
            score.add_fields(&words);
            score.add_segments(&words, example, &prediction.spans, conventions);
            // Four decimals, as `shoshi parse` prints it, so that other scorers of its output agree.
            verdicts.push((f64::from((prediction.confidence * 1e4).round()) / 1e4, is_right));
        }
        score.finish_fields();
        score.judge_confidence(verdicts);
        score
    }

    fn add_fault(&mut self, index: usize, fault: Fault) {
        self.wrong.push((index, fault));
        *match fault {
            Fault::OverSplit => &mut self.faults.over_split,
            Fault::UnderSplit => &mut self.faults.under_split,
            Fault::BothSplits => &mut self.faults.both_splits,
            Fault::WrongLabel => &mut self.faults.wrong_label,
        } += 1;
    }

    fn add_fields(&mut self, words: &[Word]) {
        for field in &mut self.fields {
            let is_right = words.iter().all(|word| (word.wanted() == field.class) == (word.given() == field.class));
            if words.iter().any(|word| word.wanted() == field.class) {
                field.recall.count(is_right);
            }
            if words.iter().any(|word| word.given() == field.class) {
                field.precision.count(is_right);
            }
        }
    }

    fn add_segments(&mut self, words: &[Word], example: &Example, spans: &[Span], conventions: Conventions) {
        for segment in words.chunk_by(|one, next| one.segment == next.segment) {
            let first = &segment[0];
            self.field_recall.count(segment.iter().all(Word::is_recalled));
            let votes = |word: &&Word| segment.iter().filter(|other| other.given() == word.given()).count();
            let typical = segment.iter().max_by_key(votes).unwrap_or(first);
            self.confusion[typical.wanted() as usize][typical.given() as usize] += 1;

            let has_same_words = words.iter().all(|word| (word.span == first.span) == (word.segment == first.segment));
            let own_span = first.span.filter(|_| has_same_words);
            if conventions.splits_people && matches!(first.mark, Mark::Exact(label) if label.is_person()) {
                self.people.count(own_span.is_some_and(|(_, label)| label.is_person()));
            }
            if let Some((span, _)) = own_span.filter(|_| conventions.has_clean_edges) {
                self.edges.count(spans[span].range() == example.segments[first.segment].range);
            }
        }
    }

    fn finish_fields(&mut self) {
        for field in &mut self.fields {
            field.f1 = Share { right: 2 * field.recall.right, all: field.recall.all + field.precision.all };
            self.f1 = Share { right: self.f1.right + field.f1.right, all: self.f1.all + field.f1.all };
        }
        self.fields.retain(|field| field.f1.all > 0);
    }

    fn judge_confidence(&mut self, mut verdicts: Vec<(f64, bool)>) {
        let mut excess = [0.0; 10];
        for &(confidence, is_right) in &verdicts {
            excess[((confidence * 10.0) as usize).min(9)] += confidence - f64::from(is_right);
        }
        self.ece = excess.into_iter().map(f64::abs).sum::<f64>() / verdicts.len().max(1) as f64;
        verdicts.sort_by(|one, other| other.0.total_cmp(&one.0));
        verdicts.iter().take((verdicts.len() * 4 / 5).max(1)).for_each(|&(_, is_right)| self.top80.count(is_right));
    }
}

/// Compares the boundaries between neighbouring words.
fn split_fault(words: &[Word], conventions: Conventions) -> Option<Fault> {
    let (mut is_over, mut is_under) = (false, false);
    for (one, next) in words.iter().zip(words.iter().skip(1)) {
        let (is_wanted, is_given) = (one.segment != next.segment, one.span != next.span);
        let is_allowed = conventions.may_hold_several(one.mark) && one.is_broadly_right() && next.is_broadly_right();
        is_over |= is_given && !is_wanted && !is_allowed;
        is_under |= is_wanted && !is_given;
    }
    match (is_over, is_under) {
        (true, true) => Some(Fault::BothSplits),
        (true, false) => Some(Fault::OverSplit),
        (false, true) => Some(Fault::UnderSplit),
        (false, false) => None,
    }
}
