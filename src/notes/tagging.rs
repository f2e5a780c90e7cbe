//! Tags a note's words, and so finds where each citation starts and ends.

use std::ops::Range;

use super::NoteModel;
use super::features::{Joint, Outline};
use crate::lattice::chain::{Chain, IMPOSSIBLE, Marginals};
use crate::text::letters::narrow;

/// The states. Those within a citation are there so that the chain knows which parts it has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Prose,
    /// The first word of a citation in full.
    First,
    Names,
    Title,
    Source,
    Numbers,
    /// The first word of a short citation, or of an `ibid.`.
    ShortFirst,
    Short,
    /// Prose that goes on with a quotation. Since no citation may come before it, none ends within one.
    Quoted,
}

impl State {
    pub const ALL: [Self; 9] = [
        Self::Prose,
        Self::First,
        Self::Names,
        Self::Title,
        Self::Source,
        Self::Numbers,
        Self::ShortFirst,
        Self::Short,
        Self::Quoted,
    ];

    /// Whether it continues a citation in full.
    pub fn is_part(self) -> bool {
        matches!(self, Self::Names | Self::Title | Self::Source | Self::Numbers)
    }

    /// Whether it can be the state of a word that is joined so to the one before.
    pub fn suits(self, joint: Joint) -> bool {
        match joint {
            Joint::Quoted => !matches!(self, Self::Prose | Self::First | Self::ShortFirst),
            Joint::Parted => matches!(self, Self::Prose | Self::First | Self::ShortFirst),
            Joint::Free => self != Self::Quoted,
        }
    }

    /// Whether `next` may follow. `None` is an end of the note.
    pub fn allows(state: Option<Self>, next: Option<Self>) -> bool {
        match next {
            Some(Self::Short) => matches!(state, Some(Self::ShortFirst | Self::Short)),
            Some(Self::Quoted) => matches!(state, Some(Self::Prose | Self::Quoted)),
            Some(next) if next.is_part() => state.is_some_and(|state| state == Self::First || state.is_part()),
            _ => true,
        }
    }
}

/// A citation within a text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Citation {
    /// Its bytes, without the signals and prose around it.
    pub bytes: Range<usize>,
    /// Whether it is too short to name a work, and must point to one that is named elsewhere.
    pub is_short: bool,
    /// The probability that it starts and ends there.
    pub confidence: f32,
}

/// Finds the citations in the text of notes. It owns its buffers: use one for each thread.
pub struct Citations {
    model: Option<NoteModel>,
    outline: Outline,
    features: Vec<u64>,
    chain: Chain,
    marginals: Marginals,
}

impl Default for Citations {
    /// With the default model, which is opened when it is first needed. A build without one finds nothing.
    fn default() -> Self {
        let chain = Chain::new(State::ALL.len());
        Self { model: None, outline: Outline::default(), features: Vec::new(), chain, marginals: Marginals::default() }
    }
}

impl Citations {
    /// With this model.
    pub fn new(model: &NoteModel) -> Self {
        Self { model: Some(model.clone()), ..Self::default() }
    }

    /// The citations in a note's text, in order.
    pub fn find(&mut self, text: &str) -> Vec<Citation> {
        #[cfg(feature = "embedded")]
        if self.model.is_none() {
            self.model = NoteModel::embedded().ok();
        }
        let Some(NoteModel(model)) = &self.model else { return Vec::new() };
        if u32::try_from(text.len()).is_err() {
            return Vec::new();
        }
        let (tagger, file) = (&model.tagger, &model.file);
        self.outline.read(text, model.dictionary());
        let (weights, tokens) = (tagger.weights(file), &self.outline.tokens);
        self.chain.clear();
        for index in 0..tokens.len() {
            self.outline.describe(index, &mut self.features);
            let (scores, joint) = (self.chain.push(), self.outline.joint(index));
            weights.add(&self.features, scores);
            State::ALL
                .iter()
                .filter(|state| !state.suits(joint))
                .for_each(|&state| scores[state as usize] = IMPOSSIBLE);
        }
        let path = self.chain.best_path(tagger.transitions()).unwrap_or_default();
        let path: Vec<State> = path.iter().map(|&state| State::ALL[usize::from(state)]).collect();
        if path.iter().all(|&state| matches!(state, State::Prose | State::Quoted))
            || tagger.marginals(&self.chain, &mut self.marginals).is_none()
        {
            return Vec::new();
        }
        let opens = |index| [State::First, State::ShortFirst].map(|state| self.marginals.state(index, state as usize));
        let opens = |index| opens(index).iter().sum::<f32>();
        let (mut found, mut end) = (Vec::<Citation>::new(), 0);
        for run in path.chunk_by(|_, &next| next.is_part() || matches!(next, State::Short | State::Quoted)) {
            let start = end;
            end += run.len();
            if run[0] != State::Prose {
                let ends = if end < path.len() { opens(end) + self.marginals.state(end, 0) } else { 1.0 };
                let free = start.checked_sub(1).map_or(0, |before| tokens[before].end as usize);
                let free = free.max(found.last().map_or(0, |last| last.bytes.end));
                let room = free..tokens.get(end).map_or(text.len(), |next| next.start as usize);
                found.push(Citation {
                    bytes: with_marks(text, tokens[start].start as usize..tokens[end - 1].end as usize, room),
                    is_short: run[0] == State::ShortFirst,
                    confidence: (opens(start) * ends).clamp(0.0, 1.0),
                });
            }
        }
        found
    }
}

/// Some words with the quotes and brackets that belong to them, and their last stop.
fn with_marks(text: &str, words: Range<usize>, room: Range<usize>) -> Range<usize> {
    let sign = |mark: char| match narrow(mark) {
        '(' | '[' | '<' | '〔' => 1,
        ')' | ']' | '>' | '〕' => -1,
        _ => 0,
    };
    let (mut depth, mut least) = (0i32, 0);
    for mark in text[words.clone()].chars() {
        depth += sign(mark);
        least = least.min(depth);
    }
    let Range { mut start, mut end } = words;
    for mark in text[room.start.min(start)..start].chars().rev() {
        match mark {
            _ if sign(mark) > 0 && least < 0 => (least, depth) = (least + 1, depth + 1),
            '「' | '『' | '《' | '〈' | '“' | '‘' | '„' | '‚' | '«' | '»' | '"' | '\'' | '§' => {}
            _ => break,
        }
        start -= mark.len_utf8();
    }
    for mark in text[end..room.end.max(end)].chars() {
        match mark {
            _ if sign(mark) < 0 && depth > least => depth -= 1,
            '」' | '』' | '》' | '〉' | '”' | '’' | '“' | '»' | '«' | '"' | '\'' | '.' | '?' | '!' | '/' => {
            }
            _ => break,
        }
        end += mark.len_utf8();
    }
    start..end
}
