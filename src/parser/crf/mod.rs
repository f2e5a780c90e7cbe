//! The default method: a conditional random field over the span lattice, rescored by a network where it is unsure.

pub mod confidence;
pub mod dense;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod dot;
pub mod linear;
pub mod network;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};
use once_cell::race::OnceBox;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use self::confidence::{FIRST_SIGNS, Signs};
use self::dense::Products;
use self::linear::WIDE;
use self::network::{CONTEXT, EMBEDDING, Network, to_real};
use super::Input;
use crate::error::reserved;
use crate::features::{FIRST_SHARED, Features, Keys, VARIED, Vocabulary};
use crate::lattice::span_marginals::{Allowed, Marginals, Odds, span_probability};
use crate::lattice::spans::{self, LANES, OUTSIDE, Position, SCALE, Scores, Transitions, best_path};
use crate::simd::{DotProducts, capped_level};
use crate::store::{Bucket, Container, Section, Table, Tag, le, prefetch};
use crate::{Label, Result, Span};

/// The table from a feature's key to its row.
pub const VOCABULARY: Tag = *b"VOCA";
/// The linear model's narrow rows.
pub const NARROW_ROWS: Tag = *b"NARR";
/// The linear model's wide rows.
pub const WIDE_ROWS: Tag = *b"WIDE";
/// The [`Settings`].
pub const SETTINGS: Tag = *b"SETT";
/// The network's embeddings. A model may have no network.
pub const EMBEDDINGS: Tag = *b"EMBE";
/// The [`Network`].
pub const NETWORK: Tag = *b"NETW";

/// The small parts of a model. Feature set 1 has fewer states and signs.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Settings<const STATES: usize = { spans::STATES }, const SIGNS: usize = { confidence::SIGNS }> {
    /// The transitions of the linear model, and of it and the network blended.
    pub transitions: [[[le::I16; LANES]; STATES]; 2],
    /// The network runs when the best path leads by less than this.
    pub sure_margin: le::U16,
    /// The coefficients of [`confidence::probability`].
    pub calibration: [le::F32; SIGNS],
}

/// A model's weights, as places in its file.
pub struct Weights {
    pub vocabulary: Section<Bucket>,
    pub narrow: Section<[i8; LANES]>,
    pub wide: Section<[i8; WIDE]>,
    pub transitions: Box<Transitions>,
    pub rescorer: Option<Rescorer>,
    pub calibration: Signs,
    /// Both sets of transitions as factors. Only confidence needs them, so the first parser that gives it makes them.
    odds: OnceBox<Vec<Odds>>,
}

/// The weights of the network.
pub struct Rescorer {
    pub embeddings: Section<[i8; EMBEDDING]>,
    pub network: Section<Network>,
    pub transitions: Box<Transitions>,
    sure_margin: u16,
    /// Feature set 1 rescores the whole reference, not only the unsure stretch, and its weights leave no headroom.
    is_of_first_set: bool,
}

impl Weights {
    pub fn open(file: &Container, feature_set: u32) -> Result<Self> {
        match feature_set {
            ..=1 => Self::with(file, file.single::<Settings<{ Label::BASIC_COUNT + 1 }, FIRST_SIGNS>>(SETTINGS)?),
            _ => Self::with(file, file.single::<Settings>(SETTINGS)?),
        }
    }

    fn with<const STATES: usize, const SIGNS: usize>(
        file: &Container,
        settings: &Settings<STATES, SIGNS>,
    ) -> Result<Self> {
        let transitions = |stage: usize| {
            Box::new(Transitions::of_labels(STATES - 1, |from, to| settings.transitions[stage][from][to].get()))
        };
        let rescorer = || -> Result<Rescorer> {
            file.single::<Network>(NETWORK)?;
            let (embeddings, network) = (file.section(EMBEDDINGS)?, file.section(NETWORK)?);
            Ok(Rescorer {
                embeddings,
                network,
                transitions: transitions(1),
                sure_margin: settings.sure_margin.get(),
                is_of_first_set: STATES < spans::STATES,
            })
        };
        Ok(Self {
            vocabulary: file.section(VOCABULARY)?,
            narrow: file.section(NARROW_ROWS)?,
            wide: file.section(WIDE_ROWS)?,
            transitions: transitions(0),
            rescorer: file.has(NETWORK).then(rescorer).transpose()?,
            calibration: core::array::from_fn(|sign| settings.calibration.get(sign).map_or(0.0, |value| value.get())),
            odds: OnceBox::new(),
        })
    }

    /// Not inlined, so that firmware which does without confidence does not pay for it in stack.
    #[inline(never)]
    fn odds(&self) -> Result<&Vec<Odds>> {
        self.odds.get_or_try_init(|| {
            let mut odds = reserved(2)?;
            for transitions in
                core::iter::once(&self.transitions).chain(self.rescorer.as_ref().map(|rescorer| &rescorer.transitions))
            {
                odds.push(Odds::new(|from, to| f32::from(transitions.score(from, to)) / SCALE));
            }
            Ok(Box::new(odds))
        })
    }
}

/// A stored vocabulary, searched with this instruction set.
pub struct Stored<'a, S>(pub S, pub Table<'a>);

impl<S: Simd> Vocabulary for Stored<'_, S> {
    #[inline(always)]
    fn rows<const N: usize>(&mut self, keys: &Keys<N>, lanes: usize, found: impl FnMut(usize, &[u16])) {
        self.1.get_columns(self.0, keys, lanes, found);
    }
}

/// A stored vocabulary that starts to fetch the narrow rows of rare features as it finds them.
struct Fetching<'a, S>(Stored<'a, S>, &'a [[i8; LANES]]);

impl<S: Simd> Vocabulary for Fetching<'_, S> {
    #[inline(always)]
    fn rows<const N: usize>(&mut self, keys: &Keys<N>, lanes: usize, mut found: impl FnMut(usize, &[u16])) {
        self.0.rows(
            keys,
            lanes,
            #[inline(always)]
            |lane, rows| {
                if N == FIRST_SHARED {
                    for template in VARIED {
                        prefetch(self.1, rows[template].into());
                    }
                }
                found(lane, rows);
            },
        );
    }
}

/// The buffers for decoding one reference at a time.
pub struct Decoder {
    pub level: Level,
    dot_products: Option<DotProducts>,
    features: Features,
    /// The way back through the lattice. It only grows, so that it need not be cleared.
    trail: Vec<Scores>,
    /// The lattice's scores, if the network or confidence may need them again. Otherwise they go into `trail`.
    scores: Vec<Scores>,
    contexts: Vec<[u8; CONTEXT]>,
    is_rescored: bool,
    doubt: Option<Doubt>,
}

/// The buffers for confidence.
struct Doubt {
    marginals: Marginals,
    probabilities: Vec<Position>,
}

impl Decoder {
    pub fn new(weights: &Weights, tokens: usize, with_confidence: bool) -> Result<Self> {
        let room_if = |needed: bool| if needed { tokens } else { 0 };
        Ok(Self {
            level: capped_level(),
            dot_products: DotProducts::detect(),
            features: Features::new(tokens)?,
            trail: reserved(tokens)?,
            scores: reserved(room_if(with_confidence || weights.rescorer.is_some()))?,
            contexts: reserved(room_if(weights.rescorer.is_some()))?,
            is_rescored: false,
            doubt: with_confidence.then(|| Doubt::new(weights, tokens)).transpose()?,
        })
    }

    /// Fills `spans` with the fields, counted in tokens.
    pub fn decode(&mut self, weights: &Weights, input: &Input<'_>, spans: &mut Vec<Span>) {
        let file = input.file;
        dispatch!(self.level, simd => {
            let mut vocabulary = Fetching(Stored(simd, Table(file.get(weights.vocabulary))), file.get(weights.narrow));
            self.features.extract(simd, (input.lead, input.tokens), input.dictionary, |_| u16::MAX, &mut vocabulary);
        });
        let scores = if self.scores.capacity() > 0 { &mut self.scores } else { &mut self.trail };
        dispatch!(self.level, simd => {
            linear::score(simd, file.get(weights.narrow), file.get(weights.wide), &self.features.rows, scores);
        });
        self.trail.resize(self.trail.len().max(input.tokens.len()), Scores::default());
        let sure_margin = weights.rescorer.as_ref().map_or(0, |rescorer| rescorer.sure_margin);
        let close_choices = self.follow_trail(&weights.transitions, sure_margin, spans);
        self.is_rescored = false;
        if let Some(rescorer) = weights.rescorer.as_ref().filter(|_| !close_choices.is_empty())
            && let [network] = file.get(rescorer.network)
        {
            let all = 0..input.tokens.len();
            let unsure = if rescorer.is_of_first_set { all } else { stretch(close_choices, spans, all.end) };
            dispatch!(self.level, simd => {
                let products = Products { simd, fast: self.dot_products, has_headroom: !rescorer.is_of_first_set };
                network.rescore(products, file.get(rescorer.embeddings), &self.features.rows, &mut self.contexts, &mut self.scores, unsure);
            });
            self.follow_trail(&rescorer.transitions, 0, spans);
            self.is_rescored = true;
        }
    }

    /// Fills `spans` with the best path, and gives the tokens at which it leads another by less than `sure_margin`.
    fn follow_trail(&mut self, transitions: &Transitions, sure_margin: u16, spans: &mut Vec<Span>) -> Range<usize> {
        spans.clear();
        let (trail, mut close) = (&mut self.trail[..self.features.rows.len()], 0..0);
        let span =
            |label, first, last| spans.push(Span { label, start: first as u32, end: last as u32 + 1, confidence: 0.0 });
        let choice = |at, lead| {
            if lead < sure_margin {
                close = at..close.end.max(at + 1);
            }
        };
        dispatch!(self.level, simd => best_path(simd, &self.scores, trail, transitions, span, choice));
        spans.reverse();
        close
    }

    /// Gives the spans that were just decoded their confidence, and returns the signs for that of the whole.
    pub fn weigh(&mut self, weights: &Weights, input: &Input<'_>, spans: &mut [Span]) -> Option<Signs> {
        let Doubt { marginals, probabilities } = self.doubt.as_mut()?;
        probabilities.clear();
        let odds = weights.odds().ok()?.get(usize::from(self.is_rescored))?;
        let gap_lane = weights.transitions.gap_lane();
        dispatch!(self.level, simd => {
            for scores in &self.scores {
                let [inside, open, close] = [&scores.inside, &scores.open, &scores.close];
                probabilities.push(Position { inside: real(simd, inside), open: real(simd, open), close: real(simd, close) });
            }
            if gap_lane < OUTSIDE {
                for Position { inside, .. } in probabilities.iter_mut() {
                    let gap = inside[gap_lane];
                    inside[gap_lane..].fill(gap);
                }
            }
            marginals.compute(simd, probabilities, |_| Allowed::ANY, odds, None)
        });
        for span in spans.iter_mut() {
            span.confidence = span_probability(&probabilities[span.range()], span.label as usize);
        }
        Some(confidence::signs(spans, probabilities, input, &self.features.matches))
    }
}

/// The tokens over which the best path and its close rivals may differ. A rival parts from it some fields before it joins.
fn stretch(close_choices: Range<usize>, spans: &[Span], tokens: usize) -> Range<usize> {
    let first = spans.partition_point(|span| span.range().start < close_choices.start);
    let past = spans.partition_point(|span| span.range().start < close_choices.end);
    let start = first.checked_sub(1).map_or(0, |before| spans[before].range().start);
    start..spans.get(past).map_or(tokens, |next| next.range().start + 1)
}

/// Integer scores as natural logarithms.
#[inline(always)]
fn real<S: Simd>(simd: S, scores: &[i16; LANES]) -> [f32; LANES] {
    let (low, high) = to_real(i16x32::load_array_ref(simd, scores), 1.0 / SCALE);
    zerocopy::transmute!([low.to_array(), high.to_array()])
}

impl Doubt {
    fn new(weights: &Weights, tokens: usize) -> Result<Self> {
        // Made now, so that no parse has to allocate them.
        weights.odds()?;
        Ok(Self { marginals: Marginals::new(tokens)?, probabilities: reserved(tokens)? })
    }
}
