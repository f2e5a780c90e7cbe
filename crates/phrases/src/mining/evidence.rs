//! What the corpus says about a sequence: how firmly its units hold together, and what stands around it.

use std::ops::Range;

use foldhash::HashMap;

use super::sequences::{SLOT, Sequence, Symbol, tally};
use super::wording::Wording;
use crate::corpus::{Corpus, DIGIT, Form, Role};

/// A noun is a topic if the papers that use it do so this often in a thousand units.
const TOPIC_RATE: f64 = 4.5;
/// A shorter text counts as having this many units, so that a word said twice in an abstract is no topic.
const SHORT_PAPER: usize = 1000;

/// Figures for the whole corpus.
pub struct Statistics<'a> {
    counts: HashMap<&'a [Symbol], usize>,
    topicality: HashMap<u64, f64>,
}

impl<'a> Statistics<'a> {
    pub fn new(corpus: &Corpus, sequences: &'a [Sequence]) -> Self {
        let counts = sequences.iter().map(|sequence| (&sequence.symbols[..], sequence.starts.len())).collect();
        // A paper says `the fact` once or twice, but says `the parser` or `the embryo` again and again, if at all.
        let mut sums = HashMap::<u64, (f64, f64)>::default();
        let paper = |sentence: u32| corpus.sentences[sentence as usize].paper;
        for units in corpus.units.chunk_by(|one, next| paper(one.sentence) == paper(next.sentence)) {
            let nouns =
                units.iter().map(|unit| &corpus.forms[unit.form as usize]).filter(|form| form.role == Role::Noun);
            for (head, count) in tally(nouns.map(|form| form.head)) {
                let (others, all) = sums.entry(head).or_default();
                *others += (count * (count - 1)) as f64 * 1000.0 / units.len().max(SHORT_PAPER) as f64;
                *all += count as f64;
            }
        }
        Self {
            counts,
            topicality: sums.into_iter().map(|(head, (others, all))| (head, others / all / TOPIC_RATE)).collect(),
        }
    }

    /// Above 1, the noun phrase names what papers are about, and is no part of how they say it.
    pub fn topicality(&self, form: &Form) -> f64 {
        self.topicality.get(&form.head).copied().unwrap_or(0.0)
    }
}

/// The units on one side of a sequence, as shares of its occurrences.
pub struct Side {
    roles: Vec<(Role, usize)>,
    total: f64,
    /// The share of the commonest neighbour that is not punctuation.
    pub dominant: f64,
}

impl Side {
    fn new(corpus: &Corpus, places: impl ExactSizeIterator<Item = u32> + Clone) -> Self {
        // In `thank the editor and the reviewers`, the conjunction hides the real neighbour.
        let known = places.clone().filter(|&at| corpus.form(at).role != Role::Conjunction);
        let words =
            known.clone().map(|at| corpus.form(at)).filter(|form| !matches!(form.role, Role::Break | Role::Comma));
        let dominant = commonest(words.map(|form| form.key)) / known.count().max(1) as f64;
        Self { total: places.len() as f64, roles: tally(places.map(|at| corpus.form(at).role)), dominant }
    }

    pub fn share(&self, roles: &[Role]) -> f64 {
        self.roles.iter().filter(|(role, _)| roles.contains(role)).map(|(_, count)| *count as f64).sum::<f64>()
            / self.total
    }

    /// The share of punctuation and sentence edges.
    pub fn closed(&self) -> f64 {
        self.share(&[Role::Break, Role::Comma])
    }

    pub fn nominal(&self) -> f64 {
        self.share(&[Role::Noun, Role::Pronoun])
    }
}

fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> f64 {
    tally(items).first().map_or(0.0, |(_, count)| *count as f64)
}

/// A sequence under judgement.
pub struct Evidence<'a> {
    pub wording: Wording<'a>,
    pub before: Side,
    pub after: Side,
    /// Whether one noun mostly fills a slot, as `role` does in `plays <NP> in`.
    pub has_false_slot: bool,
    symbols: &'a [Symbol],
    statistics: &'a Statistics<'a>,
}

impl<'a> Evidence<'a> {
    pub fn new(corpus: &'a Corpus, statistics: &'a Statistics, sequence: &'a Sequence) -> Self {
        let length = sequence.symbols.len() as u32;
        let is_false = |offset: u32| {
            commonest(sequence.sample().map(|start| corpus.form(start + offset).head))
                > 0.55 * sequence.sample().len() as f64
        };
        Self {
            has_false_slot: (0..).zip(&sequence.symbols).any(|(offset, &symbol)| symbol == SLOT && is_false(offset)),
            wording: Wording::usual(corpus, sequence),
            before: Side::new(corpus, sequence.sample().map(|start| start - 1)),
            after: Side::new(corpus, sequence.sample().map(|start| start + length)),
            symbols: &sequence.symbols,
            statistics,
        }
    }

    /// The roles from this unit on.
    pub fn roles(&self, from: usize) -> &[Role] {
        self.wording.roles.get(from..).unwrap_or_default()
    }

    pub fn text(&self, at: usize) -> &str {
        self.wording.unit(at)
    }

    pub fn len(&self) -> usize {
        self.symbols.len()
    }

    /// How often `part` occurs as part of `whole`. The 2 keeps a few occurrences from proving much.
    fn share(&self, whole: Range<usize>, part: Range<usize>) -> f64 {
        let count = |units: Range<usize>| self.statistics.counts.get(&self.symbols[units]).map(|&count| count as f64);
        count(whole).zip(count(part)).map_or(0.0, |(whole, part)| whole / (part + 2.0))
    }

    /// How often the units from `first` on go on with `last`: nearly always for `consists`, `of`.
    pub fn leads(&self, first: usize, last: usize) -> f64 {
        self.share(first..last + 1, first..last)
    }

    /// How often the units up to `last` come after `first`: nearly always for `on`, `the other hand`.
    pub fn needs(&self, first: usize, last: usize) -> f64 {
        self.share(first..last + 1, first + 1..last + 1)
    }

    /// How much the units from `first` to `last` and the one after them attract each other, from 0 to 1.
    pub fn attraction(&self, first: usize, last: usize) -> f64 {
        (self.leads(first, last + 1) * self.share(first..last + 2, last + 1..last + 2)).sqrt()
    }

    /// 0 for anything but a noun phrase. Above 1 for a term of the field.
    pub fn topicality(&self, at: usize) -> f64 {
        match self.wording.forms[at].filter(|form| form.role == Role::Noun && !self.is_label(at)) {
            Some(form) if form.named || form.text.contains(DIGIT) => 4.0,
            Some(form) if form.compound => self.statistics.topicality(form).max(2.0),
            Some(form) => self.statistics.topicality(form),
            None => 0.0,
        }
    }

    /// Whether the noun phrase could stand in a paper on any subject.
    pub fn is_general(&self, at: usize) -> bool {
        self.topicality(at) < 1.0
    }

    /// `this paper`, `these results`, `our model`.
    pub fn is_own_work(&self, at: usize) -> bool {
        match self.text(at).split_once(' ') {
            Some(("this" | "these", _)) => self.is_general(at),
            Some(("our", _)) => self.wording.forms[at].is_some_and(|form| !form.compound && !form.named),
            _ => false,
        }
    }

    /// `Table <digit>`.
    pub fn is_label(&self, at: usize) -> bool {
        const PARTS: [&str; 9] =
            ["tab", "fig", "sec", "eq", "appendix", "chapter", "supplementary", "theorem", "lemma"];
        let text = self.text(at);
        text.ends_with(DIGIT)
            && PARTS.iter().any(|part| text.get(..part.len()).is_some_and(|start| start.eq_ignore_ascii_case(part)))
    }

    /// `<digit> min`.
    pub fn is_quantity(&self, at: usize) -> bool {
        self.text(at).strip_prefix(DIGIT).is_some_and(|unit| !unit.contains(DIGIT) && !unit.trim().contains(' '))
    }
}
