//! The units that phrases are made of: base phrases, each with its role.
//!
//! Two kinds of chunk are cut further. A verb group is cut at `to`, so that `can be used to` is a sequence, and a
//! preposition or conjunction of several words is cut into them, so that `as well as` is one too. An owner and what
//! follows its `'s` are one unit.

use std::ops::Range;

use crate::english::sentences::{CITATION, Word};
use crate::english::stem::stem;
use crate::english::{Chunk, ChunkKind, Pos};
use shoshi::tagger::{combine, hash};

/// How a number is written in a phrase.
pub const DIGIT: &str = "<digit>";

/// What a unit does in its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A noun phrase that the phrase leaves open.
    Slot,
    Noun,
    /// `we`, `it`, `this`, `there`.
    Pronoun,
    /// `which`, `how`, `where`.
    Wh,
    /// A finite verb group in the active voice: `have shown`.
    Active,
    /// `is shown`, `be shown`.
    Passive,
    /// A verb group that ends in a form of `be`.
    Copula,
    Participle,
    Gerund,
    /// An active verb after `to`.
    Infinitive,
    /// The `to` of an infinitive.
    To,
    Preposition,
    /// `that`, `whether`, `because`.
    Subordinator,
    Adjective,
    Adverb,
    Particle,
    Conjunction,
    Comma,
    /// The end of a sentence, or a mark that no phrase crosses.
    Break,
}

impl Role {
    pub fn is_verb(self) -> bool {
        use Role::*;
        matches!(self, Active | Passive | Copula | Participle | Gerund | Infinitive)
    }

    pub fn is_nominal(self) -> bool {
        matches!(self, Self::Slot | Self::Noun | Self::Pronoun)
    }
}

/// One spelling of a unit.
#[derive(Clone)]
pub struct Form {
    /// Without the capital that starts a sentence, and with numbers as [`DIGIT`].
    pub text: Box<str>,
    pub role: Role,
    /// Shared by the forms that differ only in case, number or agreement.
    pub key: u64,
    /// The stem of the last word that is not a number.
    pub head: u64,
    /// Whether one noun modifies another, as in `training data`.
    pub compound: bool,
    /// Whether it holds a name, an acronym or a symbol, or follows a name with `'s`.
    pub named: bool,
}

/// A sentence's words with their parts of speech.
pub struct Tagged<'a> {
    pub words: &'a [Word<'a>],
    pub parts: &'a [Pos],
}

impl Tagged<'_> {
    /// The words and the role of each unit.
    pub fn units(&self, chunks: &[Chunk]) -> Vec<(Range<usize>, Role)> {
        let mut units: Vec<(Range<usize>, Role)> = Vec::with_capacity(chunks.len() + 2);
        for Chunk { kind, words } in chunks {
            match kind {
                ChunkKind::Verb => {
                    let mut start = words.start;
                    for to in words.clone().filter(|&at| self.parts[at] == Pos::To) {
                        units.extend((start < to).then(|| (start..to, self.verb_role(start..to))));
                        units.push((to..to + 1, Role::To));
                        start = to + 1;
                    }
                    units.extend((start < words.end).then(|| (start..words.end, self.verb_role(start..words.end))));
                }
                ChunkKind::Preposition | ChunkKind::Subordinator | ChunkKind::Conjunction => {
                    let role = |at: usize| match (kind, self.parts[at]) {
                        (_, Pos::Mark | Pos::Symbol) => Role::Break,
                        (_, Pos::Adverb) => Role::Adverb,
                        (_, Pos::Adjective) => Role::Adjective,
                        // The `due` of `due to`.
                        (ChunkKind::Preposition, Pos::Preposition) if self.words[at].text == "due" => Role::Adjective,
                        (_, Pos::Participle) => Role::Participle,
                        (_, Pos::Noun) if words.len() > 1 => Role::Noun,
                        (ChunkKind::Subordinator, _) if at + 1 == words.end => Role::Subordinator,
                        (_, Pos::Conjunction) => Role::Conjunction,
                        _ => Role::Preposition,
                    };
                    units.extend(words.clone().map(|at| (at..at + 1, role(at))));
                }
                ChunkKind::Noun
                    if self.parts[words.start] == Pos::Possessive && matches!(units.last(), Some((_, Role::Noun))) =>
                {
                    units.last_mut().into_iter().for_each(|(owner, _)| owner.end = words.end);
                }
                _ => units.push((words.clone(), self.role(*kind, words.clone()))),
            }
        }
        units
    }

    fn role(&self, kind: ChunkKind, words: Range<usize>) -> Role {
        let is_marked = |word: &Word| !word.text.ends_with(char::is_alphanumeric) && !matches!(word.text, "%" | "°");
        match (kind, &self.parts[words.clone()]) {
            (_, [Pos::Comma]) => Role::Comma,
            (_, [_]) if is_marked(&self.words[words.start]) && !self.words[words.start].text.ends_with("e.") => {
                Role::Break
            }
            (_, [Pos::Wh, ..]) => Role::Wh,
            (ChunkKind::Noun, [Pos::Pronoun | Pos::Determiner]) => Role::Pronoun,
            (ChunkKind::Noun, _) => Role::Noun,
            (ChunkKind::Adjective, _) => Role::Adjective,
            (ChunkKind::Adverb, _) | (_, [Pos::Adverb]) => Role::Adverb,
            (ChunkKind::Particle, _) => Role::Particle,
            (_, [Pos::Conjunction]) => Role::Conjunction,
            _ => Role::Break,
        }
    }

    fn verb_role(&self, words: Range<usize>) -> Role {
        let is_be = |at: usize| matches!(self.words[at].text, "be" | "is" | "are" | "was" | "were" | "been" | "being");
        let mut verbs = words.clone().filter(|&at| self.parts[at] != Pos::Adverb);
        let Some(last) = verbs.next_back() else { return Role::Adverb };
        let after_to = words.start > 0 && self.parts[words.start - 1] == Pos::To;
        match self.parts[last] {
            _ if is_be(last) => Role::Copula,
            Pos::Participle | Pos::Past if verbs.clone().any(is_be) => Role::Passive,
            _ if after_to => Role::Infinitive,
            _ if verbs.next().is_some() => Role::Active,
            Pos::Participle => Role::Participle,
            Pos::Gerund => Role::Gerund,
            _ => Role::Active,
        }
    }

    /// Writes a unit's text, and gives the number that identifies its form.
    pub fn spell(&self, words: Range<usize>, role: Role, text: &mut String) -> u64 {
        text.clear();
        for at in words.clone() {
            let word = self.words[at].text;
            if !text.is_empty() && self.words[at - 1].place.end < self.words[at].place.start {
                text.push(' ');
            }
            match word {
                _ if is_number(word) => text.push_str(DIGIT),
                _ if role.is_verb() || at == 0 && self.has_only_sentence_capital() => {
                    text.push_str(&word.to_lowercase())
                }
                _ => word.chars().for_each(|letter| text.push(if letter == '’' { '\'' } else { letter })),
            }
        }
        combine(hash(text.as_bytes()), (role as u64) << 1 | u64::from(self.is_compound(words)))
    }

    pub fn form(&self, words: Range<usize>, role: Role, text: &str) -> Form {
        let stem = |word: &str| hash(stem(&word.to_lowercase()).as_bytes());
        let spoken = || text.split(' ');
        let key = match role {
            // The voice and the auxiliaries tell `is shown` from `shows`, but not `shown` or `showing`.
            Role::Participle | Role::Gerund => hash(text.as_bytes()),
            Role::Noun | Role::Active | Role::Passive | Role::Copula | Role::Infinitive => {
                let kind = [Role::Noun, Role::Passive].iter().position(|&kind| kind == role).unwrap_or(2);
                spoken().filter(|&word| word != "also").map(stem).fold(kind as u64, combine)
            }
            _ => hash(text.to_lowercase().as_bytes()),
        };
        let is_ordinary = |word: &str| {
            let is_word = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase() || b"-'".contains(&byte));
            is_word || matches!(word, "a" | "I" | DIGIT)
        };
        Form {
            text: text.into(),
            role,
            key,
            head: spoken().rfind(|&word| word != DIGIT).map_or(0, stem),
            compound: self.is_compound(words),
            named: text.starts_with('\'') || !spoken().all(is_ordinary),
        }
    }

    fn is_compound(&self, words: Range<usize>) -> bool {
        let is_noun = |part| matches!(part, Pos::Noun | Pos::Plural | Pos::Name);
        let mut pairs = words.clone().zip(words.skip(1));
        pairs.any(|(one, next)| {
            is_noun(self.parts[one]) && is_noun(self.parts[next]) && !is_number(self.words[next].text)
        })
    }

    /// Whether the first word would be in lower case elsewhere, unlike `DNA`, `Smith` and `Table 2`.
    fn has_only_sentence_capital(&self) -> bool {
        let first = self.words[0].text;
        let is_label = self.words.get(1).is_some_and(|next| is_number(next.text))
            && matches!(self.parts[0], Pos::Noun | Pos::Plural);
        let is_name = self.parts[0] == Pos::Name || first == "I" || first == CITATION;
        !is_label && !is_name && !first.chars().skip(1).any(|letter| letter.is_uppercase() || letter.is_numeric())
    }
}

/// `3`, `2.5` and `10,000`, and a figure's panel such as `4B`.
fn is_number(word: &str) -> bool {
    let digits = word.strip_suffix(|panel: char| panel.is_ascii_alphabetic()).unwrap_or(word);
    word.starts_with(|first: char| first.is_ascii_digit())
        && digits.bytes().all(|byte| byte.is_ascii_digit() || b".,-".contains(&byte))
}
