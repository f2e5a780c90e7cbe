//! Folding phrases into those that they are variants of.

use foldhash::HashMap;

use super::sequences::{Sequence, Symbol};
use super::wording::{Frame, Wording};
use crate::corpus::Role;
use crate::english::stem::stem;
use shoshi::tagger::{combine, hash};

/// A sequence that has a phrase's shape.
pub struct Judged<'a> {
    pub sequence: &'a Sequence,
    pub frame: Frame,
    pub score: f64,
    pub standing: Standing,
    pub family: Family,
    /// The stems of its content words.
    pub heads: Vec<u64>,
    pub relatives: Vec<(Sequence, Frame)>,
}

/// Whether a phrase can be an entry of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Whole,
    /// It has no finite verb, but is used so: `compared with`.
    Detached,
    /// It is an entry only if no whole phrase can take it in: `proportional to`.
    Dependent,
    /// It is at most a variant: `obtained from`, `would like to thank`.
    Fragment,
}

/// What a phrase's near variants have in common.
#[derive(Clone, Copy)]
pub struct Family {
    /// Its words, articles and commas aside.
    close: u64,
    /// The same without auxiliary verbs.
    loose: u64,
}

pub fn family(wording: &Wording) -> Family {
    const AUXILIARIES: [&str; 11] =
        ["be", "hav", "do", "will", "would", "can", "could", "may", "might", "should", "must"];
    let holds = |roles: &[Role]| wording.roles.iter().any(|role| roles.contains(role));
    let is_predicate = holds(&[Role::Active, Role::Infinitive, Role::Gerund, Role::Adjective]);
    let start = if holds(&[Role::Passive, Role::Participle]) { 2 } else { u64::from(is_predicate) };
    let mut family = Family { close: start, loose: start };
    for (at, role) in wording.roles.iter().enumerate() {
        let words = wording.unit(at).split(' ').map(|word| stem(&word.to_lowercase()));
        for word in words.filter(|word| !matches!(word.as_str(), "a" | "the" | "," | "also" | "then")) {
            family.close = combine(family.close, hash(word.as_bytes()));
            if !role.is_verb() || !AUXILIARIES.contains(&word.as_str()) {
                family.loose = combine(family.loose, hash(word.as_bytes()));
            }
        }
    }
    family
}

/// Leaves the entries, each with the phrases that are its variants.
pub fn merge(judged: &mut Vec<Judged>) {
    let count = |phrase: &Judged| phrase.sequence.starts.len();
    judged.sort_by_key(|phrase| (phrase.standing, std::cmp::Reverse(count(phrase))));
    let mut hosts = longer_hosts(judged);
    let (mut close, mut loose) = (HashMap::default(), HashMap::default());
    for (at, phrase) in judged.iter().enumerate() {
        let takes_in = |&host: &usize| match phrase.standing {
            Standing::Whole => count(phrase) * 3 < count(&judged[host]),
            Standing::Detached => count(phrase) * 2 < count(&judged[host]),
            Standing::Dependent | Standing::Fragment => true,
        };
        let twin = close.get(&phrase.family.close).copied();
        let relative = loose.get(&phrase.family.loose).copied().filter(takes_in);
        hosts[at] = hosts[at].or(twin).or(relative);
        if phrase.standing != Standing::Fragment && hosts[at].is_none() {
            close.insert(phrase.family.close, at);
        }
        if phrase.standing != Standing::Fragment {
            loose.entry(phrase.family.loose).or_insert(at);
        }
    }
    for at in 0..judged.len() {
        // A few steps reach the entry. The limit ends a circle, should the two kinds of host ever make one.
        if let Some(entry) = std::iter::successors(hosts[at], |&host| hosts[host]).take(8).last() {
            let variant = (judged[at].sequence.clone(), judged[at].frame);
            judged[entry].relatives.push(variant);
            judged[at].standing = Standing::Fragment;
        }
    }
    judged.retain(|phrase| phrase.standing != Standing::Fragment);
}

/// For each phrase, the longer one that it is mostly part of.
fn longer_hosts(judged: &[Judged]) -> Vec<Option<usize>> {
    let places: HashMap<&[Symbol], usize> =
        judged.iter().enumerate().map(|(at, phrase)| (&phrase.sequence.symbols[..], at)).collect();
    let mut hosts = vec![None; judged.len()];
    for (host, Judged { sequence: longer, .. }) in judged.iter().enumerate() {
        let parts = (2..longer.symbols.len()).flat_map(|length| longer.symbols.windows(length));
        for &part in parts.filter_map(|part| places.get(part)) {
            if longer.starts.len() as f64 >= 0.6 * judged[part].sequence.starts.len() as f64 {
                hosts[part].get_or_insert(host);
            }
        }
    }
    hosts
}
