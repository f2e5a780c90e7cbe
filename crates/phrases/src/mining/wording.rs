//! A sequence as words, with the slots that stand for what is left open.

use super::sequences::{Sequence, tally};
use crate::corpus::{Corpus, Form, Role};

/// A noun phrase.
pub const NOUN_SLOT: &str = "<NP>";
/// A clause.
pub const CLAUSE_SLOT: &str = "<CL>";
/// A verb in its plain form, with what follows it.
pub const VERB_SLOT: &str = "<VP>";
/// A verb in `-ing`, with what follows it.
pub const GERUND_SLOT: &str = "<V-ing>";

/// One way of writing a sequence.
#[derive(Clone)]
pub struct Wording<'a> {
    /// `None` is a slot.
    pub forms: Vec<Option<&'a Form>>,
    pub roles: Vec<Role>,
}

impl<'a> Wording<'a> {
    pub fn new(corpus: &'a Corpus, forms: &[Option<u32>]) -> Self {
        let forms: Vec<_> = forms.iter().map(|form| form.map(|form| &corpus.forms[form as usize])).collect();
        Self { roles: forms.iter().map(|form| form.map_or(Role::Slot, |form| form.role)).collect(), forms }
    }

    /// The wording that is used most.
    pub fn usual(corpus: &'a Corpus, sequence: &Sequence) -> Self {
        Self::new(corpus, &tally(sequence.sample().map(|start| sequence.forms_at(corpus, start)))[0].0)
    }

    /// The text of one unit, or nothing past the end.
    pub fn unit(&self, at: usize) -> &'a str {
        self.forms.get(at).map_or("", |form| form.map_or(NOUN_SLOT, |form| &form.text))
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (at, &role) in self.roles.iter().enumerate() {
            text.extend([if at == 0 || role == Role::Comma { "" } else { " " }, self.unit(at)]);
        }
        text
    }

    /// The slot that grammar demands after the last unit.
    pub fn demanded_slot(&self) -> Option<&'static str> {
        match self.roles.last()? {
            Role::Subordinator => Some(CLAUSE_SLOT),
            Role::To => Some(VERB_SLOT),
            _ => None,
        }
    }

    /// The number of base phrases. A comma is none.
    pub fn length(&self) -> usize {
        self.roles.iter().filter(|&&role| role != Role::Comma).count()
    }

    /// Whether it is long enough to be a phrase, and has no loose comma.
    pub fn is_candidate(&self) -> bool {
        self.length() >= 2 && !matches!(self.roles[..], [Role::Comma, ..] | [.., Role::Comma])
    }
}

/// The slots at either end of a phrase.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub before: Option<&'static str>,
    pub after: Option<&'static str>,
}

impl Frame {
    pub fn around(self, text: &str) -> String {
        [self.before, Some(text), self.after].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// A phrase without the slots at its ends.
pub fn without_frame(phrase: &str) -> &str {
    let slots = [NOUN_SLOT, CLAUSE_SLOT, VERB_SLOT, GERUND_SLOT];
    slots.iter().fold(phrase.trim_start_matches(NOUN_SLOT), |phrase, slot| phrase.trim_end_matches(slot)).trim()
}
