//! The two passes over the chain lattice: where the lists are, and where each reference begins.

use std::ops::Range;

use super::features::{Features, Outline, describe};
use super::layout::furniture;
use super::lexicon::{Class, Heading};
use super::numbering::{count_on, fill_in, number};
use super::overrule::overrule;
use super::row::Row;
use super::scan::Marker;
use super::style::Style;
use crate::lattice::chain::{Chain, IMPOSSIBLE, Marginals};
use crate::store::Container;
use crate::tagger::Tagger;

/// The first pass leans this far towards lists, in natural logarithms: the second can drop a row, but not add one.
const LENIENCE: f32 = 1.0;
/// Lists with no more rows than this between them are one.
const LONGEST_INTERRUPTION: usize = 8;

/// The states of the first pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Body,
    /// A footnote or an endnote.
    Note,
    Heading,
    First,
    Rest,
    /// A running head, a page number, a subheading or a footnote within a list.
    Aside,
}

impl LineKind {
    pub const ALL: [Self; 6] = [Self::Body, Self::Note, Self::Heading, Self::First, Self::Rest, Self::Aside];

    pub fn is_reference(self) -> bool {
        matches!(self, Self::First | Self::Rest)
    }
}

/// The states of the second pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    First,
    Rest,
    Stray,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::First, Self::Rest, Self::Stray];
}

/// The runs of rows that the first pass took for lists. Each starts and ends with a row of a reference.
pub fn lists(rows: &[&Row], kinds: &[LineKind]) -> Vec<Range<usize>> {
    let (mut lists, mut interruption) = (Vec::<Range<usize>>::new(), 0);
    let part = |row: &Row| (row.section.may_be_list(), row.section.has_other_works());
    for (index, &kind) in kinds.iter().enumerate() {
        // What lies beyond a heading of another kind is judged by itself.
        if let Some(list) = lists.last().filter(|list| list.end < index && rows[index].section.is_new)
            && part(rows[index]) != part(rows[list.end - 1])
        {
            interruption += LONGEST_INTERRUPTION + 1;
        }
        match (kind, lists.last_mut()) {
            (LineKind::First | LineKind::Rest, Some(list)) if interruption <= LONGEST_INTERRUPTION => {
                list.end = index + 1
            }
            (LineKind::First | LineKind::Rest, _) => lists.push(index..index + 1),
            _ => {}
        }
        interruption = if kind.is_reference() { 0 } else { interruption + usize::from(kind != LineKind::Aside) };
    }
    lists
}

/// The rows that the first pass took for the references of one list.
pub struct List<'a> {
    pub rows: Vec<&'a Row>,
    pub is_first: Vec<bool>,
    /// How many of the rows at hand before the list, and after it, are in no list. A pasted list has none.
    pub text_around: [usize; 2],
    /// Its numbers go on from those of the list before, as after a page of tables.
    pub goes_on: bool,
}

impl<'a> List<'a> {
    pub fn new(rows: &[&'a Row], kinds: &[LineKind], run: Range<usize>) -> Self {
        const ENOUGH: usize = 64;
        let is_text = |kind: &&LineKind| matches!(kind, LineKind::Body | LineKind::Note);
        let before = kinds[..run.start].iter().rev().take(ENOUGH).filter(is_text).count();
        let after = kinds[run.end..].iter().take(ENOUGH).filter(is_text).count();
        let members = run.filter(|&index| kinds[index].is_reference());
        let (rows, is_first) = members.map(|index| (rows[index], kinds[index] == LineKind::First)).unzip();
        Self { rows, is_first, text_around: [before, after], goes_on: false }
    }

    pub fn is_headed(&self) -> bool {
        self.goes_on || self.rows.iter().any(|row| row.section.may_be_list())
    }

    /// Whether it is all that there is, as when it was pasted.
    pub fn stands_alone(&self) -> bool {
        self.text_around.iter().all(|&rows| rows < 6)
    }

    /// Amid other text and under no heading of its own, a list with hardly a year in it is a list of something else,
    /// and a reference or two are the paper's own citation or a table's source.
    pub fn is_plausible(&self) -> bool {
        let dated = self.rows.iter().filter(|row| row.profile.years > 0).count();
        let references = self.firsts().count();
        self.is_headed() || self.stands_alone() || references > 2 && 4 * dated >= references && !self.is_footnotes()
    }

    /// Whether it is a few of the notes that count on from page to page, below the text.
    fn is_footnotes(&self) -> bool {
        let (Some(first), Some(last)) = (self.rows.first(), self.rows.last()) else { return false };
        let counts_on = first.profile.marker == Marker::Bare && first.profile.number > 1;
        let is_amid_text = self.text_around.iter().all(|&rows| rows >= 6);
        counts_on && is_amid_text && last.parts[0].place.page.abs_diff(first.parts[0].place.page) <= 1
    }

    /// Whether an entry starts with its year, since the list names an author only once.
    pub fn omits_author_of(&self, row: &Row) -> bool {
        let is_unmarked = |row: &Row| row.profile.marker == Marker::None;
        let starts_with_year = matches!(row.profile.tokens[..], [Class::Year, ..] | [Class::Open, Class::Year, ..]);
        starts_with_year && is_unmarked(row) && is_unmarked(self.rows[0]) && self.rows[0].opens_with_name()
    }

    /// The numbers of its entries, if it has any.
    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = (Marker, u16)> {
        self.firsts().filter_map(number)
    }

    /// The first row of each entry.
    pub fn firsts(&self) -> impl DoubleEndedIterator<Item = &Row> {
        self.rows.iter().zip(&self.is_first).filter(|&(_, &is_first)| is_first).map(|(&row, _)| row)
    }

    /// Gives `visit` the second pass's features for each row.
    pub fn describe(&self, features: &mut Features, mut visit: impl FnMut(&[u64])) {
        let outline = Outline::of(&self.rows);
        let style = Style::of(self, &outline);
        for index in 0..self.rows.len() {
            describe(&outline, index, features);
            style.describe(index, features);
            visit(features.values());
        }
    }
}

/// The buffers of both passes.
pub struct Passes {
    pub lenience: f32,
    features: Features,
    kinds: Chain,
    roles: Chain,
    marginals: Marginals,
}

impl Passes {
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        let (kinds, roles) = (Chain::new(LineKind::ALL.len()), Chain::new(Role::ALL.len()));
        Self { lenience: LENIENCE, features: Features::default(), kinds, roles, marginals: Marginals::default() }
    }

    /// The kind of each row. `known` is that of the first, where an earlier call has settled it.
    pub fn kinds(
        &mut self,
        (tagger, file): (&Tagger, &Container),
        rows: &[&Row],
        known: Option<LineKind>,
    ) -> Vec<LineKind> {
        let (weights, lenience) = (tagger.weights(file), (self.lenience / tagger.unit()).min(1000.0) as i16);
        let outline = Outline::of(rows);
        self.kinds.clear();
        for index in 0..rows.len() {
            describe(&outline, index, &mut self.features);
            let scores = self.kinds.push();
            (scores[LineKind::First as usize], scores[LineKind::Rest as usize]) = (lenience, lenience);
            weights.add(self.features.values(), scores);
            let stands_out =
                rows[index].is_large() || matches!(rows[index].profile.heading, Heading::OtherWorks | Heading::Closing);
            let is_heading = stands_out && rows.get(index + 1).is_some_and(|next| next.section.is_new);
            if is_heading || furniture::is_certain(rows[index]) || rows[index].profile.is_debris {
                (scores[LineKind::First as usize], scores[LineKind::Rest as usize]) = (IMPOSSIBLE, IMPOSSIBLE);
            }
        }
        if let Some(known) = known {
            for (score, kind) in self.kinds.scores_mut(0).iter_mut().zip(LineKind::ALL) {
                *score = if kind == known { 0 } else { IMPOSSIBLE };
            }
        }
        let Some(path) = self.kinds.best_path(tagger.transitions()) else { return vec![LineKind::Body; rows.len()] };
        let mut kinds: Vec<_> = path.iter().map(|&state| LineKind::ALL[usize::from(state)]).collect();
        let firsts = (0..rows.len()).filter(|&index| path[index] == LineKind::First as u8);
        fill_in(rows, firsts, |index, is_first| kinds[index] = if is_first { LineKind::First } else { LineKind::Rest });
        count_on(rows, &mut kinds);
        for index in 1..rows.len() {
            let is_lost = kinds[index - 1].is_reference() && !kinds[index].is_reference();
            if is_lost && rows[index].is_wrapped_from(rows[index - 1]) && !rows[index].profile.is_debris {
                kinds[index] = LineKind::Rest;
            }
        }
        kinds
    }

    /// Gives `found` the rows of each reference in a list, and the probability that they are the right ones.
    pub fn references(
        &mut self,
        (tagger, file): (&Tagger, &Container),
        list: &List<'_>,
        mut found: impl FnMut(&[&Row], f32),
    ) {
        if !list.is_plausible() {
            return;
        }
        let weights = tagger.weights(file);
        self.roles.clear();
        list.describe(&mut self.features, |features| weights.add(features, self.roles.push()));
        tagger.marginals(&self.roles, &mut self.marginals);
        let best = self.roles.best_path(tagger.transitions()).unwrap_or_default();
        let mut roles: Vec<_> = best.iter().map(|&state| Role::ALL[usize::from(state)]).collect();
        overrule(list, &mut roles);
        let path: Vec<_> = roles.iter().map(|&role| role as u8).collect();
        let mut start = 0;
        for roles in path.chunk_by(|_, &next| next != Role::First as u8) {
            let kept = list.rows[start..].iter().zip(roles).filter(|&(_, &role)| role != Role::Stray as u8);
            let kept: Vec<&Row> = kept.map(|(&row, _)| row).collect();
            let with_next = &path[start..path.len().min(start + roles.len() + 1)];
            found(&kept, self.marginals.stretch(tagger.factors(), start, with_next));
            start += roles.len();
        }
    }
}
