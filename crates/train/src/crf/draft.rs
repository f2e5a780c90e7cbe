//! A model in real numbers, and its conversion to and from a file's eight bits.

use zerocopy::FromZeros;

use super::network::{EMBEDDINGS as EMBEDDINGS_START, MIXING, OUTPUT, RECURRENT};
use super::objective::TRANSITIONS;
use shoshi::lattice::spans::{LANES, OUTSIDE, SCALE, STATES, Transitions};
use shoshi::parser::crf::confidence::Signs;
use shoshi::parser::crf::network::{EMBEDDING_SCALE, Network};
use shoshi::parser::crf::{EMBEDDINGS, NARROW_ROWS, NETWORK, SETTINGS, Settings, VOCABULARY, WIDE_ROWS, Weights};
use shoshi::parser::kind;
use shoshi::parser::model::FORMAT;
use shoshi::store::{Table, TableBuilder, Writer};
use shoshi::{Label, Model, Result};

/// The network's share of the scores where it runs.
const NETWORK_SHARE: f32 = 0.7;
/// The lead, as a natural logarithm, at which the linear model is trusted.
const SURE_MARGIN: f32 = 2.0;

/// How far behind its basic label a new one starts, as a natural logarithm.
const HANDICAP: f32 = 3.0;

pub struct Draft {
    pub vocabulary: TableBuilder,
    /// The features that have narrow rows, with row 0.
    pub rows: usize,
    /// The parameters of [`super::linear::Linear`].
    pub linear: Vec<f32>,
    /// The parameters of [`super::network::Recurrent`].
    pub network: Option<Vec<f32>>,
    pub calibration: Signs,
    /// The classifier of kinds of work, if there is one.
    pub kinds: Vec<kind::Row>,
}

fn quantise(values: &[f32], scale: f32) -> Vec<i8> {
    values.iter().map(|value| (value * scale).round() as i8).collect()
}

fn real(values: &[i8], scale: f32) -> impl Iterator<Item = f32> {
    values.iter().map(move |&value| f32::from(value) / scale)
}

fn real_transitions(transitions: &Transitions) -> Vec<f32> {
    let score = |at: usize| {
        if at % LANES >= STATES {
            return 0.0;
        }
        // A label that the model does not know starts as its basic one.
        let known = |lane: usize| {
            Label::ALL.get(lane).filter(|_| lane >= transitions.gap_lane()).map_or(lane, |new| new.basic() as usize)
        };
        let (source, target) = (at / LANES, at % LANES);
        f32::from(transitions.score(known(source), known(target))) / SCALE
            - if known(target) == target { 0.0 } else { HANDICAP }
    };
    (0..TRANSITIONS).map(score).collect()
}

/// Moves the gap of a model that knows only the basic labels to its lane, and starts each new label as its basic one.
fn widen(lanes: &mut [f32]) {
    lanes[OUTSIDE] = lanes[Label::BASIC_COUNT];
    for lane in Label::BASIC_COUNT..OUTSIDE {
        lanes[lane] = lanes[Label::ALL[lane].basic() as usize];
    }
}

impl Draft {
    /// The draft of a stored model.
    pub fn read(model: &Model, weights: &Weights) -> Result<Self> {
        let file = &model.0.file;
        let (narrow, wide) = (file.get(weights.narrow), file.get(weights.wide));
        if narrow.is_empty()
            || wide.is_empty()
            || weights.rescorer.as_ref().is_some_and(|rescorer| file.get(rescorer.embeddings).is_empty())
        {
            return Err(FORMAT.damaged("a table of weights is empty"));
        }
        let mut linear = real_transitions(&weights.transitions);
        linear.extend(real(narrow.as_flattened(), SCALE).chain(real(wide.as_flattened(), SCALE)));
        let is_basic = weights.transitions.gap_lane() < OUTSIDE;
        if is_basic {
            linear[TRANSITIONS..][..narrow.len() * LANES].chunks_mut(LANES).for_each(widen);
        }
        let network = weights.rescorer.as_ref().and_then(|rescorer| {
            let stored = file.get(rescorer.network).first()?;
            let share = stored.share.get();
            let mut parameters = real_transitions(&rescorer.transitions);
            parameters
                .iter_mut()
                .zip(&linear)
                .for_each(|(blend, first)| *blend = (*blend - (1.0 - share) * first) / share);
            parameters.resize(EMBEDDINGS_START, 0.0);
            for ([word, state], stored) in RECURRENT.into_iter().zip(&stored.directions) {
                word.restore(&stored.from_word, &mut parameters);
                state.restore(&stored.from_state, &mut parameters);
            }
            MIXING.restore(std::slice::from_ref(&stored.mixing), &mut parameters);
            OUTPUT.restore(std::slice::from_ref(&stored.output), &mut parameters);
            if is_basic {
                parameters[OUTPUT.start..OUTPUT.end()].chunks_mut(LANES).for_each(widen);
            }
            parameters.extend(real(file.get(rescorer.embeddings).as_flattened(), EMBEDDING_SCALE));
            Some(parameters)
        });
        let vocabulary = TableBuilder::copy(Table(file.get(weights.vocabulary)));
        let kinds = model.0.kinds.map(|rows| file.get(rows).to_vec()).unwrap_or_default();
        Ok(Self { vocabulary, rows: narrow.len(), linear, network, calibration: weights.calibration, kinds })
    }

    /// Adds empty narrow rows, up to `rows` in all.
    pub fn grow(&mut self, rows: usize) {
        let end = TRANSITIONS + self.rows * LANES;
        self.linear.splice(end..end, std::iter::repeat_n(0.0, (rows - self.rows) * LANES));
        self.rows = rows;
    }

    /// Adds the draft's sections to a model's file, and finishes it.
    pub fn write(&self, mut file: Writer<Vec<u8>>) -> Result<Vec<u8>> {
        let mut settings: Settings = Settings::new_zeroed();
        settings.sure_margin.set((SURE_MARGIN * SCALE) as u16);
        settings.calibration = self.calibration.map(Into::into);
        for (at, first) in self.linear[..TRANSITIONS].iter().enumerate() {
            let blend = self
                .network
                .as_ref()
                .map_or(*first, |network| (1.0 - NETWORK_SHARE) * first + NETWORK_SHARE * network[at]);
            for (matrix, score) in settings.transitions.iter_mut().zip([*first, blend]) {
                matrix[at / LANES][at % LANES].set((score * SCALE).round() as i16);
            }
        }
        let (narrow, wide) = self.linear[TRANSITIONS..].split_at(self.rows * LANES);
        file.section(SETTINGS, &settings)?;
        file.section(VOCABULARY, self.vocabulary.table().0)?;
        file.section(NARROW_ROWS, &quantise(narrow, SCALE)[..])?;
        file.section(WIDE_ROWS, &quantise(wide, SCALE)[..])?;
        if let Some(parameters) = &self.network {
            let mut stored = Network::new_zeroed();
            stored.share.set(NETWORK_SHARE);
            for ([word, state], stored) in RECURRENT.into_iter().zip(&mut stored.directions) {
                word.quantise(parameters, &mut stored.from_word);
                state.quantise(parameters, &mut stored.from_state);
            }
            MIXING.quantise(parameters, std::slice::from_mut(&mut stored.mixing));
            OUTPUT.quantise(parameters, std::slice::from_mut(&mut stored.output));
            file.section(NETWORK, &stored)?;
            file.section(EMBEDDINGS, &quantise(&parameters[EMBEDDINGS_START..], EMBEDDING_SCALE)[..])?;
        }
        if !self.kinds.is_empty() {
            file.section(kind::ROWS, &self.kinds[..])?;
        }
        Ok(file.finish()?)
    }
}
