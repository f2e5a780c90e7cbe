//! Finding every sequence of units that enough papers use, with each noun phrase both as written and as a slot.
//!
//! A sequence is grown one unit at a time from its own occurrences, and only while it stays frequent. So the work is
//! in proportion to the occurrences of frequent sequences, and the rare ones are never listed.

use foldhash::HashMap;
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::corpus::{Corpus, Form, Role, Unit};

/// Stands for the forms that count as the same unit.
pub type Symbol = u32;

pub const BREAK: Symbol = 0;
pub const SLOT: Symbol = 1;

/// The most units in a sequence, commas included.
pub const LONGEST: usize = 9;

#[derive(Clone, Copy)]
struct Position {
    symbol: Symbol,
    paper: u32,
    nominal: bool,
}

/// The corpus as symbols.
pub struct Index {
    positions: Vec<Position>,
    fewest_papers: usize,
    leading_slots: bool,
}

/// A frequent sequence.
#[derive(Clone)]
pub struct Sequence {
    pub symbols: Vec<Symbol>,
    /// Where it starts among the corpus's units, in order.
    pub starts: Vec<u32>,
    pub papers: usize,
}

impl Index {
    /// Forms with the same `key` become the same symbol. One without a key is a break.
    pub fn new(corpus: &Corpus, fewest_papers: usize, key: impl Fn(&Form) -> Option<u64>) -> Self {
        let mut known = HashMap::default();
        let symbol = |form: &Form| {
            let next = known.len() as Symbol + SLOT + 1;
            let key = key(form).filter(|_| form.role != Role::Break);
            key.map_or((BREAK, false), |key| (*known.entry(key).or_insert(next), form.role.is_nominal()))
        };
        let symbols: Vec<_> = corpus.forms.iter().map(symbol).collect();
        let positions = corpus.units.iter().map(|unit| {
            let (symbol, nominal) = symbols[unit.form as usize];
            Position { symbol, nominal, paper: corpus.sentences[unit.sentence as usize].paper }
        });
        Self { positions: positions.collect(), fewest_papers, leading_slots: false }
    }

    /// Lets sequences start with a slot.
    pub fn with_leading_slots(self) -> Self {
        Self { leading_slots: true, ..self }
    }

    pub fn symbol(&self, at: u32) -> Symbol {
        self.positions[at as usize].symbol
    }

    /// What `keep` makes of each frequent sequence of up to `longest` units, in a fixed order.
    pub fn collect<T: Send>(&self, longest: usize, keep: impl Fn(Sequence) -> Option<T> + Sync) -> Vec<T> {
        let everywhere: Vec<u32> = (0..self.positions.len() as u32).filter(|&at| self.symbol(at) != BREAK).collect();
        self.grow(&[], &everywhere, longest, &keep)
    }

    fn grow<T: Send>(
        &self,
        prefix: &[Symbol],
        starts: &[u32],
        longest: usize,
        keep: &(impl Fn(Sequence) -> Option<T> + Sync),
    ) -> Vec<T> {
        if prefix.len() == longest {
            return Vec::new();
        }
        let next = |start: u32| self.positions[start as usize + prefix.len()];
        let mut literal: Vec<_> =
            starts.iter().map(|&start| u64::from(next(start).symbol) << 32 | u64::from(start)).collect();
        literal.par_sort_unstable();
        let groups = literal.chunk_by(|one, other| one >> 32 == other >> 32);
        let mut branches: Vec<(Symbol, Vec<u32>)> = groups
            .filter(|group| group.len() >= self.fewest_papers && (group[0] >> 32) as Symbol != BREAK)
            .map(|group| ((group[0] >> 32) as Symbol, group.iter().map(|&packed| packed as u32).collect()))
            .collect();
        drop(literal);
        if self.leading_slots || !prefix.is_empty() {
            branches.push((SLOT, starts.iter().copied().filter(|&start| next(start).nominal).collect()));
        }
        let branch = |(symbol, starts): (Symbol, Vec<u32>)| {
            let paper = |&start: &u32| self.positions[start as usize].paper;
            let papers = starts.chunk_by(|one, other| paper(one) == paper(other)).count();
            let sequence = Sequence { symbols: [prefix, &[symbol]].concat(), starts, papers };
            if papers < self.fewest_papers || !self.slots_vary(&sequence) {
                return Vec::new();
            }
            let mut kept = self.grow(&sequence.symbols, &sequence.starts, longest, keep);
            kept.extend(keep(sequence));
            kept
        };
        branches.into_par_iter().flat_map_iter(branch).collect()
    }

    /// A slot that only one noun phrase fills is no slot, here or in any longer sequence.
    fn slots_vary(&self, sequence: &Sequence) -> bool {
        let Sequence { symbols, starts, .. } = sequence;
        let varies =
            |offset: u32| starts.iter().any(|start| self.symbol(start + offset) != self.symbol(starts[0] + offset));
        (0..).zip(symbols).all(|(offset, &symbol)| symbol != SLOT || varies(offset))
    }
}

/// Each distinct item with its count, the most frequent first.
pub fn tally<T: Ord>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    let mut counts: Vec<(T, usize)> = Vec::new();
    for item in items {
        match counts.last_mut() {
            Some((last, count)) if *last == item => *count += 1,
            _ => counts.push((item, 1)),
        }
    }
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counts
}

impl Sequence {
    /// Occurrences from all over the corpus: enough to estimate a share, and few enough to be quick.
    pub fn sample(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.starts.iter().copied().step_by(self.starts.len().div_ceil(400))
    }

    /// The forms of one occurrence, with `None` for a slot.
    pub fn forms_at(&self, corpus: &Corpus, start: u32) -> SmallVec<[Option<u32>; LONGEST]> {
        let form = |(symbol, unit): (&Symbol, &Unit)| (*symbol != SLOT).then_some(unit.form);
        self.symbols.iter().zip(&corpus.units[start as usize..]).map(form).collect()
    }
}
