//! The tagger's learner: a linear-chain CRF, trained by AdaGrad on the paths that each sequence's labels allow.
//!
//! The same data and options give the same bytes, on processors that agree on fused multiplication.

use std::io::{self, Write};

use zerocopy::IntoBytes;

use shoshi::lattice::chain::{Factors, IMPOSSIBLE, MAX_STATES, Marginals, SCORE_LIMIT};
use shoshi::store::{Container, Format, Writer, le};
use shoshi::tagger::{Head, Name, SLOTS, Tagger, locate, tag};

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Passes over the data. Half as many again follow if features had to go to meet the budget.
    pub epochs: usize,
    /// The size of a weight's first step.
    pub rate: f32,
    /// The share of features that is hidden at each position of each pass, so that the others learn too.
    pub dropout: f32,
    /// A feature that is seen less often gets no weights.
    pub min_count: u32,
    /// The most bytes that features and their weights may take. The least useful are left out.
    pub budget: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { epochs: 6, rate: 0.1, dropout: 0.1, min_count: 2, budget: 1 << 20 }
    }
}

/// Collects sequences, and learns from them.
pub struct Learner {
    states: usize,
    /// By source and target; the last of each is the edge of the sequence.
    possible: Vec<bool>,
    numbers: foldhash::HashMap<u64, u32>,
    /// Each feature with its count, in the order of first sight.
    features: Vec<(u64, u32)>,
    occurrences: Vec<u32>,
    positions: Vec<Position>,
    sequences: Vec<std::ops::Range<usize>>,
}

struct Position {
    occurrences: std::ops::Range<usize>,
    allowed: u64,
}

impl Learner {
    /// A learner for up to [`MAX_STATES`] states. In `possible(from, to)`, `None` is the start or the end of a sequence.
    pub fn new(states: usize, possible: impl Fn(Option<usize>, Option<usize>) -> bool) -> Self {
        let states = states.clamp(1, MAX_STATES);
        let state = |index: usize| (index < states).then_some(index);
        let pairs = (0..=states).flat_map(|from| (0..=states).map(move |to| (state(from), state(to))));
        Self {
            states,
            possible: pairs.map(|(from, to)| from.or(to).is_some() && possible(from, to)).collect(),
            numbers: Default::default(),
            features: Vec::new(),
            occurrences: Vec::new(),
            positions: Vec::new(),
            sequences: Vec::new(),
        }
    }

    /// Adds a position to the current sequence. Bit `s` of `allowed` says that state `s` may be the right one.
    pub fn push(&mut self, features: &[u64], allowed: u64) {
        let start = self.occurrences.len();
        for &feature in features {
            let number = *self.numbers.entry(feature).or_insert_with(|| {
                self.features.push((feature, 0));
                self.features.len() as u32 - 1
            });
            self.features[number as usize].1 += 1;
            self.occurrences.push(number);
        }
        self.positions.push(Position { occurrences: start..self.occurrences.len(), allowed });
    }

    /// Ends the current sequence. One whose labels allow no path teaches nothing.
    pub fn end_sequence(&mut self) {
        let start = self.sequences.last().map_or(0, |last| last.end);
        if start < self.positions.len() {
            self.sequences.push(start..self.positions.len());
        }
    }

    /// Trains on the sequences that were ended. `report` hears the mean loss for a position after each pass.
    pub fn train(&self, options: &Options, mut report: impl FnMut(f64)) -> Trained {
        let mut descent = Descent::new(self, options);
        (0..options.epochs).for_each(|_| report(descent.pass()));
        let (slots, dropped) = descent.fill_slots();
        if dropped {
            (0..options.epochs.div_ceil(2)).for_each(|_| report(descent.pass()));
        }
        descent.quantise(&slots)
    }
}

/// A weight with the sum of its squared gradients, in separate runs so that loops over a row are vectorised.
struct Parameters {
    weights: Vec<f32>,
    squares: Vec<f32>,
}

impl Parameters {
    fn new(count: usize) -> Self {
        Self { weights: vec![0.0; count], squares: vec![0.01; count] }
    }

    #[inline]
    fn step(&mut self, start: usize, gradient: &[f32], rate: f32) {
        for ((weight, square), slope) in self.weights[start..].iter_mut().zip(&mut self.squares[start..]).zip(gradient)
        {
            *square += slope * slope;
            *weight += rate * slope / square.sqrt();
        }
    }
}

struct Descent<'a> {
    data: &'a Learner,
    options: &'a Options,
    random: fastrand::Rng,
    /// Where each feature's weights start, if it has any.
    rows: Vec<Option<u32>>,
    emissions: Parameters,
    transitions: Parameters,
    free: Marginals,
    confined: Marginals,
    scores: Vec<f32>,
    /// The rows in use in the current sequence, and where each position's end.
    shown: Vec<u32>,
    ends: Vec<usize>,
}

impl<'a> Descent<'a> {
    fn new(data: &'a Learner, options: &'a Options) -> Self {
        let mut starts = (0u32..).step_by(data.states);
        let row = |&(_, count): &(u64, u32)| if count >= options.min_count { starts.next() } else { None };
        let rows: Vec<_> = data.features.iter().map(row).collect();
        Self {
            data,
            options,
            random: fastrand::Rng::with_seed(1),
            emissions: Parameters::new(rows.iter().flatten().count() * data.states),
            transitions: Parameters::new(data.possible.len()),
            rows,
            free: Marginals::default(),
            confined: Marginals::default(),
            scores: Vec::new(),
            shown: Vec::new(),
            ends: Vec::new(),
        }
    }

    fn pass(&mut self) -> f64 {
        let data = self.data;
        let mut order = data.sequences.clone();
        self.random.shuffle(&mut order);
        let loss: f64 = order.into_iter().filter_map(|sequence| self.learn(&data.positions[sequence])).sum();
        loss / data.positions.len().max(1) as f64
    }

    fn score(&mut self, positions: &[Position]) {
        let (states, hidden) = (self.data.states, (self.options.dropout * 65_536.0) as u32);
        self.scores.clear();
        self.scores.resize(positions.len() * states, 0.0);
        self.shown.clear();
        self.ends.clear();
        for (position, scores) in positions.iter().zip(self.scores.chunks_exact_mut(states)) {
            let numbers = self.data.occurrences[position.occurrences.clone()].iter();
            for row in numbers.filter_map(|&number| self.rows[number as usize]) {
                if u32::from(self.random.u16(..)) >= hidden {
                    self.shown.push(row);
                    let weights = &self.emissions.weights[row as usize..];
                    scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight);
                }
            }
            self.ends.push(self.shown.len());
        }
    }

    /// One step up the likelihood of a sequence's allowed paths. Gives the loss before the step.
    fn learn(&mut self, positions: &[Position]) -> Option<f64> {
        self.score(positions);
        let (states, length) = (self.data.states, positions.len());
        let factors =
            Factors::new(states, |from, to| match from.unwrap_or(states) * (states + 1) + to.unwrap_or(states) {
                pair if self.data.possible[pair] => self.transitions.weights[pair],
                _ => f32::NEG_INFINITY,
            });
        let scores = |position: usize| &self.scores[position * states..][..states];
        let all = self.free.compute(&factors, length, |position, row| row.copy_from_slice(scores(position)))?;
        let allowed = self.confined.compute(&factors, length, |position, row| {
            for (state, (out, &score)) in row.iter_mut().zip(scores(position)).enumerate() {
                *out = if positions[position].allowed >> state & 1 == 1 { score } else { f32::NEG_INFINITY };
            }
        })?;
        let slope = |position, state| self.confined.state(position, state) - self.free.state(position, state);

        let (mut gradient, mut start) = (vec![0.0; states], 0);
        for (position, &end) in self.ends.iter().enumerate() {
            gradient.iter_mut().enumerate().for_each(|(state, out)| *out = slope(position, state));
            // Most positions are soon right, and skipping them saves most of the time.
            if gradient.iter().any(|slope| slope.abs() > 0.002) {
                for &row in &self.shown[start..end] {
                    self.emissions.step(row as usize, &gradient, self.options.rate);
                }
            }
            start = end;
        }

        let mut counts = vec![0.0; states * states];
        self.confined.count_transitions(&factors, 1.0, &mut counts);
        self.free.count_transitions(&factors, -1.0, &mut counts);
        // Transitions are in every sequence, so their steps shrink early; they start larger.
        let rate = 3.0 * self.options.rate;
        for (state, counts) in counts.chunks_exact(states).enumerate() {
            self.transitions.step(state * (states + 1), counts, rate);
            self.transitions.step(state * (states + 1) + states, &[slope(length - 1, state)], rate);
            self.transitions.step(states * (states + 1) + state, &[slope(0, state)], rate);
        }
        Some(all - allowed)
    }

    fn weights(&self, number: usize) -> &[f32] {
        self.rows[number].map_or(&[], |row| &self.emissions.weights[row as usize..][..self.data.states])
    }

    /// Gives the features slots, the most useful first, and takes the weights from those that get none.
    fn fill_slots(&mut self) -> (Vec<Option<(u16, usize)>>, bool) {
        let worth = |number: usize| {
            let size: f32 = self.weights(number).iter().map(|weight| weight * weight).sum();
            size * (self.data.features[number].1 as f32).sqrt()
        };
        let mut ranked: Vec<_> = (0..self.rows.len()).map(|number| (worth(number), number)).collect();
        ranked.retain(|&(worth, _)| worth > 0.0);
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let affordable = self.options.budget / (SLOTS * (2 + self.data.states));
        let buckets = affordable.min(ranked.len().div_ceil(SLOTS / 4)).max(1);
        let (mut slots, mut rows) = (vec![None; buckets * SLOTS], vec![None; self.rows.len()]);
        for &(_, number) in &ranked {
            let (bucket, fingerprint) = locate(self.data.features[number].0, buckets);
            let mut bucket = slots[bucket * SLOTS..][..SLOTS].iter_mut();
            if let Some(slot @ None) = bucket.find(|slot| slot.is_none_or(|(taken, _)| taken == fingerprint)) {
                *slot = Some((fingerprint, number));
                rows[number] = self.rows[number];
            }
        }
        self.rows = rows;
        let dropped = ranked.len() - slots.iter().flatten().count();
        (slots, dropped * 100 > ranked.len())
    }

    fn quantise(&self, slots: &[Option<(u16, usize)>]) -> Trained {
        let states = self.data.states;
        // With every feature shown, scores would be larger than those that were learnt.
        let shown = 1.0 - self.options.dropout;
        let kept = slots.iter().flatten().flat_map(|&(_, number)| self.weights(number));
        let unit = kept.fold(0.5f32, |most, weight| most.max(weight.abs() * shown)) / 127.0;
        let mut weights = vec![0; slots.len() * states + MAX_STATES];
        for (slot, row) in slots.iter().zip(weights.chunks_exact_mut(states)) {
            let learnt = slot.map_or(&[][..], |(_, number)| self.weights(number));
            row.iter_mut().zip(learnt).for_each(|(out, weight)| *out = (weight * shown / unit).round() as i8);
        }
        let transition = |(weight, &possible): (&f32, &bool)| {
            if possible { ((weight / unit).round() as i16).clamp(-SCORE_LIMIT, SCORE_LIMIT) } else { IMPOSSIBLE }.into()
        };
        Trained {
            head: Head { states: (states as u32).into(), unit: unit.into() },
            transitions: self.transitions.weights.iter().zip(&self.data.possible).map(transition).collect(),
            keys: slots.iter().map(|slot| slot.map_or(0, |(fingerprint, _)| fingerprint).into()).collect(),
            weights,
        }
    }
}

/// A trained tagger, ready to be stored.
pub struct Trained {
    head: Head,
    transitions: Vec<le::I16>,
    keys: Vec<le::U16>,
    weights: Vec<i8>,
}

impl Trained {
    /// The tagger as it will be when its file is opened, for a later stage to learn from.
    pub fn open(&self) -> shoshi::Result<(Container, Tagger)> {
        const FORMAT: Format = Format { tag: *b"TAGR", name: "tagger", version: 1 };
        const NAME: Name = *b"TAG";
        let mut writer = Writer::new(Vec::new(), FORMAT)?;
        self.write(&mut writer, NAME)?;
        let file = Container::open(writer.finish()?.into(), FORMAT)?;
        let tagger = Tagger::open(&file, FORMAT, NAME, self.head.states.get() as usize)?;
        Ok((file, tagger))
    }

    /// Writes the sections that [`Tagger::open`] reads.
    pub fn write<W: Write>(&self, writer: &mut Writer<W>, name: Name) -> io::Result<()> {
        writer.section(tag(name, b'T'), &self.head)?;
        writer.write_all(self.transitions.as_bytes())?;
        writer.section(tag(name, b'K'), self.keys.as_slice())?;
        writer.section(tag(name, b'W'), self.weights.as_slice())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shoshi::lattice::chain::Chain;
    use shoshi::tagger::feature;

    const FORMAT: Format = Format { tag: *b"TEST", name: "test", version: 1 };

    /// The states run in a cycle and few words show theirs, so the others can be tagged only through the transitions.
    fn sentence(random: &mut fastrand::Rng) -> Vec<([u64; 2], u8)> {
        let words = (random.u8(..3)..20).map(|index| {
            let word = if index % 5 == 4 { index % 3 } else { 3 };
            ([feature(0, word.into()), feature(1, random.u64(..500))], index % 3)
        });
        words.collect()
    }

    fn trained_file(budget: usize) -> Vec<u8> {
        let (mut random, mut learner) = (fastrand::Rng::with_seed(3), Learner::new(3, |_, _| true));
        for _ in 0..400 {
            for (features, state) in sentence(&mut random) {
                learner.push(&features, if random.u8(..4) == 0 { 0b111 } else { 1 << state });
            }
            learner.end_sequence();
        }
        let mut writer = Writer::new(Vec::new(), FORMAT).unwrap();
        let options = Options { budget, dropout: 0.0, rate: 0.5, ..Options::default() };
        learner.train(&options, drop).write(&mut writer, *b"ONE").unwrap();
        writer.finish().unwrap()
    }

    fn tags(file: &Container, tagger: &Tagger, words: &[([u64; 2], u8)]) -> Option<Vec<u8>> {
        let mut chain = Chain::new(3);
        words.iter().for_each(|(features, _)| tagger.weights(file).add(features, chain.push()));
        tagger.marginals(&chain, &mut Marginals::default());
        chain.best_path(tagger.transitions()).map(<[u8]>::to_vec)
    }

    #[test]
    fn partial_labels_are_learnt_within_a_budget() {
        let bytes = trained_file(200);
        assert!(bytes.len() < 600);
        assert_eq!(bytes, trained_file(200));
        let file = Container::open(bytes.into(), FORMAT).unwrap();
        let tagger = Tagger::open(&file, FORMAT, *b"ONE", 3).unwrap();
        let mut random = fastrand::Rng::with_seed(4);
        for words in (0..20).map(|_| sentence(&mut random)) {
            assert_eq!(tags(&file, &tagger, &words), Some(words.iter().map(|word| word.1).collect()));
        }
        assert!(Tagger::open(&file, FORMAT, *b"ONE", 4).is_err());
        assert!(Tagger::open(&file, FORMAT, *b"TWO", 3).is_err());
    }

    #[test]
    fn a_damaged_tagger_is_refused_or_still_tags() {
        let (whole, mut random) = (trained_file(200), fastrand::Rng::with_seed(5));
        for _ in 0..2000 {
            let mut bytes = whole.clone();
            bytes[random.usize(..whole.len())] = random.u8(..);
            let Ok(file) = Container::open(bytes.into(), FORMAT) else { continue };
            let Ok(tagger) = Tagger::open(&file, FORMAT, *b"ONE", 3) else { continue };
            assert!(tags(&file, &tagger, &sentence(&mut random)).is_none_or(|tags| tags.iter().all(|&tag| tag < 3)));
        }
    }
}
