//! The method of Sakai, Kozawa, Sugiki and Matsubara (2010), "Automatic generation of a phrase book from English papers".

use foldhash::HashMap;

use super::Found;
use super::idioms::Idioms;
use super::sequences::{BREAK, Index, LONGEST, Sequence, Symbol, tally};
use super::wording::{Frame, Wording};
use crate::book::Kind;
use crate::corpus::{Corpus, Role};
use shoshi::tagger::hash;

struct Scored<'a> {
    sequence: Sequence,
    wording: Wording<'a>,
    left: f64,
    right: f64,
}

fn index(corpus: &Corpus, fewest_papers: usize) -> Index {
    Index::new(corpus, fewest_papers, |form| Some(hash(form.text.to_lowercase().as_bytes()))).with_leading_slots()
}

/// The sequences that pass the frequency and length limits.
pub fn candidates(corpus: &Corpus, fewest_papers: usize) -> Vec<String> {
    index(corpus, fewest_papers).collect(LONGEST, |sequence| {
        let wording = Wording::usual(corpus, &sequence);
        wording.is_candidate().then(|| Frame { before: None, after: wording.demanded_slot() }.around(&wording.text()))
    })
}

pub fn mine(corpus: &Corpus, fewest_papers: usize) -> Vec<Found> {
    let index = index(corpus, fewest_papers);
    let scored = index.collect(LONGEST, |sequence| {
        let wording = Wording::usual(corpus, &sequence);
        let weight = (sequence.starts.len() as f64).ln() * wording.length() as f64;
        let score = |offset: i32| {
            weight * entropy(&index, sequence.starts.iter().map(|start| start.wrapping_add_signed(offset)))
        };
        let (left, right) = (score(-1), score(sequence.symbols.len() as i32));
        wording.is_candidate().then_some(Scored { sequence, wording, left, right })
    });
    // The best score of each sequence's extensions by one base phrase, to the left and to the right.
    let mut rivals = HashMap::<Vec<Symbol>, (f64, f64)>::default();
    for Scored { sequence: Sequence { symbols, .. }, wording, left, right } in &scored {
        let (last, comma_at) = (symbols.len() - 1, |at: usize| usize::from(wording.roles[at] == Role::Comma));
        let rival = &mut rivals.entry(symbols[1 + comma_at(1)..].into()).or_default().0;
        *rival = rival.max(*left);
        let rival = &mut rivals.entry(symbols[..last - comma_at(last - 1)].into()).or_default().1;
        *rival = rival.max(*right);
    }
    let idioms = Idioms::new();
    let kept = scored.into_iter().filter(|Scored { sequence, wording, left, right }| {
        let rival = rivals.get(&sequence.symbols).copied().unwrap_or_default();
        *left > rival.0 && *right > rival.1 && (!is_removed(wording) || idioms.holds(wording))
    });
    let found = kept.map(|Scored { sequence, wording, left, right }| Found {
        frame: Frame { before: None, after: wording.demanded_slot() },
        ..Found::new(sequence, Kind::Phrase, (left + right) / 2.0)
    });
    found.collect()
}

/// The entropy of the units at these places. Every sentence edge counts as a different neighbour.
fn entropy(index: &Index, places: impl ExactSizeIterator<Item = u32>) -> f64 {
    let total = places.len() as f64;
    let term = |(symbol, count): (Symbol, usize)| {
        let share = count as f64 / total;
        -share * if symbol == BREAK { total.recip() } else { share }.ln()
    };
    tally(places.map(|at| index.symbol(at))).into_iter().map(term).sum()
}

/// The 25 removal rules. The paper prints the first three, and its discussion asks for the next three.
fn is_removed(wording: &Wording) -> bool {
    use Role::*;
    let roles = &wording.roles[..];
    let holds = |role| roles.contains(&role);
    let pair = |test: fn(Role, Role) -> bool| roles.windows(2).any(|pair| test(pair[0], pair[1]));
    let slots = roles.iter().filter(|&&role| role == Slot).count();
    let has_verb = roles.iter().any(|role| role.is_verb());
    let rules = [
        // the threshold of <NP>
        matches!(roles, [Noun, Preposition] | [Noun, Preposition, Slot]) && wording.unit(1) == "of",
        // we extracted <NP>
        matches!(roles, [Pronoun, verb] | [Pronoun, verb, Slot] if verb.is_verb()),
        // <NP> are words
        matches!(roles, [Slot, Copula, Noun]),
        // <NP> of selecting <NP>
        matches!(roles, [Slot, Preposition, ..]),
        // <NP>, we discuss <NP>
        matches!(roles, [Slot | Noun, Comma, ..]),
        // <NP> gives <NP>
        slots * 2 > wording.length(),
        // <NP> that contains, <NP> shown in
        matches!(roles, [Slot, next, ..] if !matches!(next, Active | Passive | Copula)),
        // and so we, of words and
        holds(Conjunction),
        // which is based on
        matches!(roles, [Wh, ..]),
        // that the model is
        matches!(roles, [Subordinator, ..]) && wording.unit(0) != "as",
        // of the corpus
        wording.unit(0) == "of",
        // with <NP>, for <NP> in
        matches!(roles, [Preposition, Slot, ..]),
        // by using <NP>
        matches!(roles, [Preposition, Gerund, ..]),
        // to compute <NP>
        matches!(roles, [To, _] | [To, _, Slot]),
        // uses <NP>, <NP> contains
        matches!(roles, [_, Slot] | [Slot, _]),
        // is <NP> for
        pair(|one, next| one == Copula && next == Slot),
        // has <NP> <NP>
        pair(|one, next| one.is_nominal() && next.is_nominal()),
        // consists of <NP> of
        (1..roles.len()).any(|at| roles[at - 1] == Slot && wording.unit(at) == "of"),
        // however, <NP>
        pair(|one, next| one == Comma && next == Slot),
        // shows that <NP>
        pair(|one, next| matches!(one, Subordinator | Wh) && next.is_nominal()),
        // in this case, we
        matches!(roles, [.., Pronoun | Wh]),
        // the problem is
        matches!(roles, [.., Copula]),
        // includes <NP>, such
        pair(|one, next| one == Slot && matches!(next, Comma | Wh | Participle | Gerund)),
        // a word in <NP>, the words
        !has_verb && matches!(roles, [Noun, ..]) && wording.unit(0).split(' ').count() == 1,
        // in the training data
        wording.forms.iter().flatten().any(|form| form.compound),
    ];
    rules.contains(&true)
}
