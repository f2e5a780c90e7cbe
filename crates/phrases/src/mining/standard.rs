//! The default method: count variants together, keep what has a phrase's shape, and put the useful first.

use foldhash::HashMap;
use rayon::prelude::*;

use super::evidence::{Evidence, Statistics};
use super::idioms::Idioms;
use super::merge::{Judged, Standing, family, merge};
use super::sequences::{Index, LONGEST, SLOT, Sequence};
use super::wording::{CLAUSE_SLOT, Frame, GERUND_SLOT, NOUN_SLOT};
use super::{Found, terms};
use crate::book::Kind;
use crate::corpus::{Corpus, Form, Role};

/// A sequence that goes on in one way this often is only part of something longer.
const FRAGMENT: f64 = 0.65;

pub fn mine(corpus: &Corpus, fewest_papers: usize) -> Vec<Found> {
    let sequences = Index::new(corpus, fewest_papers, |form| Some(form.key)).collect(LONGEST, Some);
    let (statistics, idioms) = (Statistics::new(corpus, &sequences), Idioms::new());
    // The slots at the ends are added afterwards, from what stands there.
    let cores = sequences.par_iter().filter(|sequence| sequence.symbols.last() != Some(&SLOT));
    let mut judged: Vec<_> =
        cores.filter_map(|sequence| judge(sequence, &Evidence::new(corpus, &statistics, sequence), &idioms)).collect();
    merge(&mut judged);
    demote_relatives(&mut judged);
    let phrases = judged.into_iter().map(|Judged { sequence, frame, score, relatives, .. }| Found {
        frame,
        relatives,
        merged: true,
        ..Found::new(sequence.clone(), Kind::Phrase, score)
    });
    phrases.chain(terms::mine(corpus, &statistics, fewest_papers)).collect()
}

fn judge<'a>(sequence: &'a Sequence, evidence: &Evidence, idioms: &Idioms) -> Option<Judged<'a>> {
    let wording = &evidence.wording;
    // WordNet also lists `in this` and `be on`, which papers use only by chance.
    let is_idiom = || {
        matches!(wording.roles[..], [Role::Preposition, Role::Noun | Role::Adjective | Role::Adverb, ..])
            && evidence.ends_freely()
            && idioms.holds(wording)
    };
    // A passive verb group has its subject's slot for a second base phrase.
    let is_candidate = wording.is_candidate() || wording.roles == [Role::Passive];
    if !is_candidate || !evidence.is_phrase() && !is_idiom() {
        return None;
    }
    let is_content = |form: &&&Form| {
        form.role.is_verb() && form.role != Role::Copula || matches!(form.role, Role::Noun | Role::Adjective)
    };
    Some(Judged {
        sequence,
        frame: frame(evidence),
        score: usefulness(sequence, evidence),
        standing: standing(evidence),
        family: family(wording),
        heads: wording.forms.iter().flatten().filter(is_content).map(|form| form.head).collect(),
        relatives: Vec::new(),
    })
}

fn standing(evidence: &Evidence) -> Standing {
    use Role::*;
    let Evidence { wording, before, after, .. } = evidence;
    // The book shows a verb's `to` with it, and `were transfected with` is whole although `cells` mostly precedes it.
    let is_led = before.dominant >= FRAGMENT && before.share(&[To]) < 0.5 && wording.roles[0] != Passive;
    match wording.roles[..] {
        _ if is_led || after.dominant >= FRAGMENT => Standing::Fragment,
        // `takes into`: an open preposition has many objects.
        [.., Preposition] if after.dominant >= 0.5 => Standing::Fragment,
        // After a comma, `compared with` and `suggesting that` are phrases in their own right.
        [Participle | Gerund | Adjective, ..] if before.closed() >= 0.2 => Standing::Detached,
        [Participle | Gerund, ..] | [Adjective, To | Subordinator | Wh, ..] => Standing::Fragment,
        [Adjective, ..] => Standing::Dependent,
        _ => Standing::Whole,
    }
}

fn frame(evidence: &Evidence) -> Frame {
    use Role::*;
    let Evidence { wording, before, after, .. } = evidence;
    let is_finite = matches!(wording.roles[..], [Active | Infinitive | Passive | Copula, ..] | [Adverb, Active, ..]);
    let verb = wording.unit(0);
    let is_command = before.closed() >= 0.5 && !verb.contains(' ') && !verb.ends_with(['s', 'd']);
    let has_subject = is_finite && !is_command;
    let last = evidence.len() - 1;
    let after = match wording.roles[last] {
        Subordinator if matches!(wording.unit(last), "as" | "than") => Some(NOUN_SLOT),
        Wh => Some(CLAUSE_SLOT),
        Preposition if after.share(&[Gerund]) > after.nominal() => Some(GERUND_SLOT),
        Preposition | Conjunction => Some(NOUN_SLOT),
        Active | Infinitive | Gerund | Copula | Particle if after.nominal() >= 0.4 => Some(NOUN_SLOT),
        _ => wording.demanded_slot(),
    };
    Frame { before: has_subject.then_some(NOUN_SLOT), after }
}

/// Frequency counts only as its logarithm. A long phrase that starts a sentence saves a writer the most.
fn usefulness(sequence: &Sequence, evidence: &Evidence) -> f64 {
    let words: usize = evidence
        .wording
        .forms
        .iter()
        .flatten()
        .filter(|form| form.role != Role::Comma)
        .map(|form| form.text.split(' ').count())
        .sum();
    let topicality = (0..evidence.len())
        .filter(|&at| !evidence.is_quantity(at))
        .map(|at| evidence.topicality(at))
        .fold(1.0, f64::max);
    let spread = sequence.papers as f64 / sequence.starts.len() as f64;
    (sequence.papers as f64).ln_1p()
        * (words.min(6) as f64).sqrt()
        * spread.powf(0.1)
        * (1.0 + 0.2 * evidence.before.share(&[Role::Break]))
        / topicality.powf(0.15)
}

/// Lowers a phrase for each better one that has the same content words, so that a page of the book is varied.
fn demote_relatives(judged: &mut [Judged]) {
    judged.sort_by(|one, other| other.score.total_cmp(&one.score));
    let mut seen = HashMap::<u64, u32>::default();
    for phrase in judged {
        // A phrase is as new as its freshest word.
        let repeats = phrase.heads.iter().map(|head| seen.get(head).copied().unwrap_or(0));
        let (freshest, stalest) = (repeats.clone().min().unwrap_or(0), repeats.max().unwrap_or(0));
        phrase.score /= f64::from(1 + freshest).powf(0.1) * f64::from(1 + stalest).powf(0.05);
        phrase.heads.iter().for_each(|&head| *seen.entry(head).or_default() += 1);
    }
}
