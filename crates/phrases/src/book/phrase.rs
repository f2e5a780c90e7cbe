//! A book's entries.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::section::Section;

/// An entry of a phrase book.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phrase {
    /// Its usual wording, with slots: `<NP>`, `<CL>`, `<VP>`, `<V-ing>` and `<digit>`.
    pub phrase: String,
    /// How often it occurs.
    pub count: usize,
    /// In how many papers.
    pub papers: usize,
    /// How useful it is, beside the book's other entries.
    pub score: f32,
    /// Whether it is phrasing or a term.
    pub kind: Kind,
    /// The sections that it occurs in.
    pub sections: BTreeMap<Section, Use>,
    /// Its wordings, the commonest first, and then those of the phrases that were merged into it.
    pub variants: Vec<Counted>,
    /// Its slots in order, `<digit>` aside.
    pub slots: Vec<Slot>,
    /// Sentences that use it.
    pub examples: Vec<Example>,
}

/// A kind of entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A way of saying something.
    #[default]
    Phrase,
    /// A name for something that the field studies or uses.
    Term,
}

/// A phrase's use in one section.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Use {
    /// How often it occurs there.
    pub count: usize,
    /// Its score, weighted by how typical of the section it is.
    pub score: f32,
}

/// A text and how often it occurs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counted {
    /// The text.
    pub text: String,
    /// How often it occurs.
    pub count: usize,
}

/// A slot and what usually fills it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    /// The slot, such as `<NP>`.
    pub slot: String,
    /// The commonest fillers.
    pub fillers: Vec<Counted>,
}

/// A sentence from a paper, cut at both ends of the phrase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    /// The sentence up to the phrase.
    pub before: String,
    /// The phrase as it is written here.
    pub text: String,
    /// The rest of the sentence.
    pub after: String,
    /// The section that holds the sentence.
    pub section: Section,
    /// The paper's identifier, or else its file's name.
    pub paper: String,
    /// The paper's title, if it is known.
    pub title: String,
}

impl Phrase {
    /// The words by which it is found.
    #[doc(hidden)]
    pub fn words(&self) -> impl Iterator<Item = String> {
        words(&self.phrase)
    }
}

/// The words of a phrase or a query in lower case, without slots and numbers. `page.js` cuts them in the same way.
pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    outside_slots(text)
        .flat_map(|piece| piece.split(|mark: char| !mark.is_alphabetic()))
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

pub(super) fn outside_slots(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('>')
        .map(|piece| piece.rsplit_once('<').filter(|_| piece.ends_with('>')).map_or(piece, |(before, _)| before))
}
