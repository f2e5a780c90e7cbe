//! WordNet's idioms, which no rule removes.

use foldhash::HashSet;

use super::wording::{NOUN_SLOT, Wording};
use crate::english::stem::stem;

pub struct Idioms(HashSet<String>);

impl Idioms {
    pub fn new() -> Self {
        Self(include_str!("../../../../models/idioms.txt").lines().map(key).collect())
    }

    /// Whether the wording is an idiom, in any inflection and with or without an object.
    pub fn holds(&self, wording: &Wording) -> bool {
        self.0.contains(&key(wording.text().trim_end_matches(NOUN_SLOT)))
    }
}

fn key(text: &str) -> String {
    text.to_lowercase().split_whitespace().map(|word| stem(word) + " ").collect()
}
