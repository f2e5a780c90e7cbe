//! Finding every dictionary entry in a reference.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use fearless_simd::Simd;

use super::{Cue, Dictionary, Kinds};
use crate::text::{Marks, Token, mix};

/// No entry has more words than this.
const LONGEST_PHRASE: usize = 24;

/// The entries that touch a token. The `u8` fields are sets of lists, as in [`Kinds::lists`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Matches {
    /// The entry for the word alone.
    pub word: Kinds,
    /// The entry for this word and the next.
    pair: Kinds,
    /// Phrases that join the token to the one before.
    pub from_before: u8,
    /// Phrases that join it to the one after.
    pub to_after: u8,
    /// Entries that cover the token and fill the room between two delimiters.
    pub whole: u8,
    /// The words in the longest beginning of an entry that covers the token.
    pub begun: u8,
    /// The longest cue that covers the token.
    pub cue: Cue,
    /// The tokens in a Japanese family name that ends here and starts at a delimiter.
    family: u8,
}

impl Matches {
    /// No entry.
    pub const NONE: Self = Self {
        word: Kinds(0),
        pair: Kinds(0),
        from_before: 0,
        to_after: 0,
        whole: 0,
        begun: 0,
        cue: Cue::None,
        family: 0,
    };

    /// The phrases of several words that cover the token.
    #[cfg(feature = "std")]
    pub fn covering(&self) -> u8 {
        self.from_before | self.to_after
    }

    /// The lists whose phrases start at the token, and do not also pass through it.
    #[cfg(feature = "std")]
    pub fn starting(&self) -> u8 {
        self.to_after & !self.from_before
    }

    /// The lists whose phrases end at the token, and do not also pass through it.
    #[cfg(feature = "std")]
    pub fn ending(&self) -> u8 {
        self.from_before & !self.to_after
    }
}

/// Whether a field could end after `token`, to judge by punctuation and script alone.
#[inline(always)]
fn is_delimited(token: &Token, next: Option<&Token>) -> bool {
    let Some(next) = next else { return true };
    (token.after.marks.without(Marks::SPACE | Marks::DASH) != Marks::NONE)
        | (token.shape.is_number() != next.shape.is_number())
        | (token.after.marks == Marks::SPACE) & token.shape.is_japanese()
}

/// Fills `found` with one item for each token. `sight` masks the entry with a key, which lets training hide entries.
#[inline(always)]
pub fn find_matches<S: Simd>(
    simd: S,
    dictionary: Dictionary<'_>,
    sight: impl Fn(u32) -> u16,
    tokens: &[Token],
    found: &mut Vec<Matches>,
) {
    // Words and pairs first: these look-ups do not depend on each other, so their cache misses overlap.
    let mut pair_start = None;
    for token in tokens {
        let word = mix(0, token.key);
        dictionary.0.prefetch(word);
        dictionary.0.prefetch(select_unpredictable(pair_start.is_some(), mix(pair_start.unwrap_or(0), token.key), 0));
        pair_start = select_unpredictable(token.shape.is_lower(), None, Some(word));
    }
    found.clear();
    found.resize(tokens.len(), Matches::NONE);
    for at in 0..tokens.len() {
        let key = mix(0, tokens[at].key);
        let word = Kinds(dictionary.get(simd, key).0 & sight(key));
        (found[at].word, found[at].cue) = (word, word.cue());
    }
    for at in 1..tokens.len() {
        // Key 0 is always in the cache, so looking it up is cheaper than a branch.
        let begins = found[at - 1].word.has(Kinds::BEGINNING) & !tokens[at - 1].shape.is_lower();
        let key = select_unpredictable(begins, mix(mix(0, tokens[at - 1].key), tokens[at].key), 0);
        let pair = Kinds(dictionary.get(simd, key).0 & sight(key) & select_unpredictable(begins, u16::MAX, 0));
        found[at - 1].pair = pair;
        let third = tokens.get(at + 1).map_or(0, |token| token.key);
        dictionary.0.prefetch(select_unpredictable(pair.has(Kinds::BEGINNING), mix(key, third), 0));
    }
    let mut delimited = true;
    for (first, token) in tokens.iter().enumerate() {
        let (word, mut kinds) = (found[first].word, found[first].pair);
        let ends_delimited = is_delimited(token, tokens.get(first + 1));
        found[first].whole |= select_unpredictable(delimited & ends_delimited, word.lists(), 0);
        if token.shape.is_japanese() {
            record_name(found, first, first, (delimited, ends_delimited), word);
        }
        let (mut last, mut key) = (first, mix(0, token.key));
        while kinds.0 != 0 && !is_japanese_break(&tokens[last], &tokens[last + 1]) {
            last += 1;
            key = mix(key, tokens[last].key);
            record(tokens, found, first, last, delimited, kinds);
            let goes_on = kinds.has(Kinds::BEGINNING) && last + 1 < tokens.len().min(first + LONGEST_PHRASE);
            let longer = if goes_on { mix(key, tokens[last + 1].key) } else { break };
            kinds = Kinds(dictionary.get(simd, longer).0 & sight(longer));
        }
        delimited = ends_delimited;
    }
}

/// Two kanji on either side of a comma or a quote are not a word.
#[inline(always)]
fn is_japanese_break(token: &Token, next: &Token) -> bool {
    token.after.marks.has(Marks::COMMA | Marks::STOP | Marks::QUOTE | Marks::COLON)
        && token.shape.is_japanese()
        && next.shape.is_japanese()
}

/// Notes an entry of several words, `first..=last`.
#[inline(always)]
fn record(tokens: &[Token], found: &mut [Matches], first: usize, last: usize, starts_delimited: bool, kinds: Kinds) {
    let ends_delimited = is_delimited(&tokens[last], tokens.get(last + 1));
    let whole = if starts_delimited & ends_delimited { kinds.lists() } else { 0 };
    for at in first..last + 1 {
        let matches = &mut found[at];
        matches.from_before |= if at > first { kinds.lists() } else { 0 };
        matches.to_after |= if at < last { kinds.lists() } else { 0 };
        matches.whole |= whole;
        matches.begun = matches.begun.max((last - first + 1) as u8);
        matches.cue = if kinds.cue() == Cue::None { matches.cue } else { kinds.cue() };
    }
    if tokens[first].shape.is_japanese() {
        record_name(found, first, last, (starts_delimited, ends_delimited), kinds);
    }
}

/// A Japanese full name is a family name, then a given name, often with nothing between.
#[inline(always)]
fn record_name(
    found: &mut [Matches],
    first: usize,
    last: usize,
    (starts_delimited, ends_delimited): (bool, bool),
    kinds: Kinds,
) {
    if starts_delimited && kinds.has(Kinds::FAMILY) {
        found[last].family = (last - first + 1) as u8;
    }
    let family = first.checked_sub(1).map_or(0, |before| usize::from(found[before].family));
    if family > 0 && kinds.has(Kinds::GIVEN) && (ends_delimited || family + last - first > 1) {
        let name = Kinds::FAMILY.lists() | Kinds::GIVEN.lists();
        found[first - family..=last].iter_mut().for_each(|matches| matches.whole |= name);
    }
}
