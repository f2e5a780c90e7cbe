//! Finding a record's words in a reference. Each stretch of the reference can be claimed once, so what remains in the
//! end is what the record does not explain.

use std::ops::Range;

use super::fold::{Class, Gap, Word};
use super::query::{Query, Role};

/// Stands for a claimed symbol; no letter folds to it.
const CLAIMED: u8 = 0;

/// The symbols of a reference that are still unclaimed.
pub struct Claims<'a> {
    pub query: &'a Query,
    rest: &'a mut Vec<u8>,
}

impl<'a> Claims<'a> {
    pub fn new(query: &'a Query, rest: &'a mut Vec<u8>) -> Self {
        let mut claims = Self { query, rest };
        claims.release();
        claims
    }

    /// Gives up every claim.
    pub fn release(&mut self) {
        self.rest.clone_from(&self.query.text.symbols);
    }

    pub fn claim(&mut self, range: Range<usize>) {
        self.rest[range].fill(CLAIMED);
    }

    /// Whether most of a word of the reference is unclaimed.
    pub fn is_free(&self, word: &Word) -> bool {
        2 * self.rest[word.range()].iter().filter(|&&symbol| symbol != CLAIMED).count() > word.len()
    }

    /// The unclaimed words, with their numbers.
    pub fn free(&self) -> impl Iterator<Item = (usize, &'a Word)> {
        self.query.text.words.iter().enumerate().filter(|(_, word)| self.is_free(word))
    }

    /// Whether these symbols stand unclaimed at `at`.
    pub fn stands_at(&self, symbols: &[u8], at: usize) -> bool {
        self.rest.get(at..).is_some_and(|rest| rest.starts_with(symbols))
    }

    /// The word of the reference that holds a symbol.
    pub fn word_at(&self, at: usize) -> Option<&'a Word> {
        self.query.text.words.get(*self.query.word_at.get(at)? as usize)
    }

    /// The role of the word that holds a symbol.
    pub fn role_at(&self, at: usize) -> Role {
        self.query.word_at.get(at).map_or(Role::None, |&word| self.query.roles[word as usize])
    }

    /// Whether a word of the reference starts here, or the reference ends.
    pub fn is_boundary(&self, at: usize) -> bool {
        self.word_at(at).is_none_or(|word| word.range().start == at)
    }

    /// Where the first `length` of `symbols` stand as whole words. Of several places, takes the one where the most of
    /// the following symbols agree too, and gives that count.
    pub fn find_whole(&self, symbols: &[u8], length: usize) -> Option<(usize, usize)> {
        let agreeing = |at: usize| self.rest[at..].iter().zip(symbols).take_while(|(a, b)| a == b).count();
        memchr::memchr_iter(*symbols.first()?, self.rest)
            .map(|at| (at, agreeing(at)))
            .filter(|&(at, count)| count >= length && self.is_boundary(at) && self.is_boundary(at + length))
            .min_by_key(|&(_, count)| std::cmp::Reverse(count))
    }

    /// The stretch nearest to `symbols` if it is within `most` edits, with its count of edits.
    ///
    /// This is Myers's bit-parallel search, on the first 64 symbols.
    pub fn find_near(&self, symbols: &[u8], most: usize) -> Option<(Range<usize>, usize)> {
        let symbols = &symbols[..symbols.len().min(64)];
        let last = 1u64 << symbols.len().checked_sub(1)?;
        let mut places = [0u64; 256];
        for (at, &symbol) in symbols.iter().enumerate() {
            places[symbol as usize] |= 1 << at;
        }
        let (mut up, mut down, mut edits) = (u64::MAX, 0u64, symbols.len());
        let mut best = (most + 1, 0);
        let start = self.rest.iter().position(|&symbol| symbol != CLAIMED)?;
        for (at, &symbol) in self.rest.iter().enumerate().skip(start) {
            let equal = places[symbol as usize];
            let diagonal = ((equal & up).wrapping_add(up) ^ up) | equal | down;
            let (more, fewer) = (down | !(diagonal | up), up & diagonal);
            edits = edits + usize::from(more & last != 0) - usize::from(fewer & last != 0);
            down = (more << 1) & diagonal;
            up = (fewer << 1) | !((more << 1) | diagonal);
            // A misread last letter belongs to the word too.
            if edits < best.0 || edits == best.0 && best.1 == at && !self.is_boundary(at) {
                best = (edits, at + 1);
            }
        }
        (best.0 <= most).then(|| (best.1.saturating_sub(symbols.len())..best.1, best.0))
    }

    /// Claims a number, also where OCR put a space into it or read one digit as a letter. Of several, takes one that
    /// the parser gave this role.
    pub fn claim_number(&mut self, symbols: &[u8], role: Role) -> Option<usize> {
        let Query { text, roles, .. } = self.query;
        let fits = |&at: &usize| {
            let start = text.words[at].range().start;
            let Some(found) = self.rest.get(start..start + symbols.len()) else { return false };
            let mut wrong = found.iter().zip(symbols).filter(|(a, b)| a != b).map(|(found, _)| found);
            let misread = match (wrong.next(), wrong.next()) {
                (None, _) => false,
                (Some(letter), None) if letter.is_ascii_lowercase() && symbols.len() >= 3 => true,
                _ => return false,
            };
            let count = text.words[at..].iter().take_while(|word| word.range().start < start + symbols.len()).count();
            let words = &text.words[at..at + count];
            self.is_boundary(start + symbols.len())
                && roles[at] != Role::Marker
                && words.iter().skip(1).all(|word| word.gap <= Gap::Space)
                && (words.iter().any(|word| word.class == Class::Digits)
                    || count == 1 && (roles[at] == role || symbols.len() > 1 && roles[at] != Role::Name))
                && (!misread || count > 1)
        };
        let at = (0..text.words.len()).filter(fits).min_by_key(|&at| roles[at] != role)?;
        let start = text.words[at].range().start;
        self.claim(start..start + symbols.len());
        Some(at)
    }
}
