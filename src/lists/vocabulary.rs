//! The words that a document has used so far, which say whether a hyphen at the end of a line belongs to its word.

use super::lexicon::extend;
use super::row::Row;
use super::scan::is_letter;

/// A word may push out an earlier one, so memory stays flat in a book.
const SLOTS: usize = 1 << 14;

#[derive(Default)]
pub struct Vocabulary {
    /// The hashes of words in lower case, with their hyphens.
    hashes: Vec<u32>,
    /// The full lines, and those of them that end in a hyphen.
    lines: u32,
    broken_lines: u32,
}

fn hash(parts: &[&str]) -> u32 {
    let letters = parts.iter().flat_map(|part| part.chars()).flat_map(char::to_lowercase);
    letters.fold(0, |hash, letter| letter.encode_utf8(&mut [0; 4]).bytes().fold(hash, extend))
}

fn slot(hash: u32) -> usize {
    (hash.wrapping_mul(0x9E37_79B9) >> (32 - SLOTS.ilog2())) as usize
}

impl Vocabulary {
    /// Notes a word by the hash that the lexicon has for it.
    #[inline]
    pub fn note(&mut self, hash: u32) {
        if self.hashes.is_empty() {
            self.hashes = vec![0; SLOTS];
        }
        self.hashes[slot(hash)] = hash;
    }

    /// Notes a word with hyphens in it, each pair of its parts, and each part that a hyphen follows.
    pub fn note_compound(&mut self, word: &str) {
        for (first, second) in word.split('-').zip(word.split('-').skip(1)) {
            self.note(hash(&[first, "-", second]));
            self.note(hash(&[first, "-"]));
            self.note(hash(&[second]));
        }
    }

    pub fn note_line(&mut self, row: &Row) {
        if row.profile.width >= 36 && row.profile.prose > 0 {
            self.lines = self.lines.saturating_add(1);
            self.broken_lines = self.broken_lines.saturating_add(row.text.ends_with(['-', '\u{AD}', '‐', '¬']).into());
        }
    }

    fn has(&self, parts: &[&str]) -> bool {
        let hash = hash(parts);
        self.hashes.get(slot(hash)) == Some(&hash)
    }

    /// Whether the document spells the word that is broken between these texts with a hyphen, if it tells.
    pub fn has_hyphen(&self, left: &str, right: &str) -> Option<bool> {
        let first = left.rsplit(|letter| !is_letter(letter)).next().filter(|half| !half.is_empty())?;
        let second = right.split(|letter| !is_letter(letter)).next().filter(|half| !half.is_empty())?;
        match (self.has(&[first, second]), self.has(&[first, "-", second])) {
            (true, false) if !second.starts_with(char::is_uppercase) || !first.ends_with(char::is_lowercase) => {
                Some(false)
            }
            (false, true) => Some(true),
            (false, false) => {
                // A word processor breaks no words, so its lines end in a hyphen only where a compound has one.
                let breaks_no_words = self.lines >= 80 && self.broken_lines < self.lines / 40;
                let (opens_compounds, is_word) = (self.has(&[first, "-"]), self.has(&[second]));
                let is_compound = match breaks_no_words {
                    true => opens_compounds || is_word || self.has(&[first]),
                    false => opens_compounds && is_word && first.len() >= 4 && second.len() >= 5 && self.has(&[first]),
                };
                is_compound.then_some(true)
            }
            _ => None,
        }
    }
}
