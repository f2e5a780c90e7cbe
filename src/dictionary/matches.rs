//! Finding every dictionary entry in a reference.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::{Cue, Dictionary, Kinds};
use crate::text::{Marks, Shape, Token, mix};

/// No entry has more words than this.
const LONGEST_PHRASE: usize = 24;

/// The entries that touch a token. The `u8` fields are sets of lists, as in [`Kinds::lists`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Matches {
    /// The entry for the word alone.
    pub word: Kinds,
    /// Phrases of several words that cover the token.
    pub covering: u8,
    /// Those of them that start here.
    pub starting: u8,
    /// Those of them that end here.
    pub ending: u8,
    /// Entries that cover the token and fill the room between two delimiters.
    pub whole: u8,
    /// The words in the longest beginning of an entry that covers the token.
    pub begun: u8,
    /// The longest cue that covers the token.
    pub cue: Cue,
    /// The tokens in a Japanese family name that ends here and starts at a delimiter.
    family: u8,
}

/// Whether a field could end after `token`, to judge by punctuation and script alone.
#[inline(always)]
fn is_delimited(token: &Token, next: Option<&Token>) -> bool {
    let Some(next) = next else { return true };
    token.after.marks.without(Marks::SPACE | Marks::DASH) != Marks::NONE
        || token.shape.is_number() != next.shape.is_number()
        || token.after.marks == Marks::SPACE && token.shape.is_japanese()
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
    found.clear();
    // Single words first: these look-ups do not depend on each other, so their cache misses overlap.
    for token in tokens {
        let key = mix(0, token.key);
        let word = Kinds(dictionary.get(simd, key).0 & sight(key));
        found.push(Matches { word, cue: word.cue(), ..Matches::default() });
    }
    let mut delimited = true;
    for (first, token) in tokens.iter().enumerate() {
        let mut kinds = found[first].word;
        let mut key = mix(0, token.key);
        // A phrase may start in lower case only after a delimiter, which spares most of a title's words.
        let longest = if token.shape.is_lower() && !delimited { 1 } else { LONGEST_PHRASE };
        let mut last = first;
        loop {
            if kinds.lists() != 0 {
                record(tokens, found, first, last, delimited, kinds);
            }
            if last > first && kinds.cue() != Cue::None {
                found[first..=last].iter_mut().for_each(|matches| matches.cue = kinds.cue());
            }
            if !kinds.has(Kinds::BEGINNING) || last + 1 >= tokens.len().min(first + longest) {
                break;
            }
            key = mix(key, tokens[last + 1].key);
            kinds = Kinds(dictionary.get(simd, key).0 & sight(key));
            if kinds.0 == 0 || is_japanese_break(&tokens[last], &tokens[last + 1]) {
                break;
            }
            last += 1;
        }
        if last > first {
            found[first..=last]
                .iter_mut()
                .for_each(|matches| matches.begun = matches.begun.max((last - first + 1) as u8));
        }
        delimited = is_delimited(token, tokens.get(first + 1));
    }
}

/// Two kanji on either side of a comma or a quote are not a word.
#[inline(always)]
fn is_japanese_break(token: &Token, next: &Token) -> bool {
    token.after.marks.has(Marks::COMMA | Marks::STOP | Marks::QUOTE | Marks::COLON)
        && token.shape.is_japanese()
        && next.shape.is_japanese()
}

/// Notes an entry that covers the tokens `first..=last`.
#[inline(always)]
fn record(tokens: &[Token], found: &mut [Matches], first: usize, last: usize, starts_delimited: bool, kinds: Kinds) {
    let ends_delimited = is_delimited(&tokens[last], tokens.get(last + 1));
    let covering = if last > first { kinds.lists() } else { 0 };
    let whole = if starts_delimited && ends_delimited { kinds.lists() } else { 0 };
    found[first].starting |= covering;
    found[last].ending |= covering;
    for matches in &mut found[first..=last] {
        matches.covering |= covering;
        matches.whole |= whole;
    }
    if tokens[first].shape < Shape::Kanji {
        return;
    }
    if starts_delimited && kinds.has(Kinds::FAMILY) {
        found[last].family = (last - first + 1) as u8;
    }
    // A Japanese full name is a family name, then a given name, often with nothing between.
    let family = first.checked_sub(1).map_or(0, |before| usize::from(found[before].family));
    if family > 0 && kinds.has(Kinds::GIVEN) && (ends_delimited || family + last - first > 1) {
        let name = Kinds::FAMILY.lists() | Kinds::GIVEN.lists();
        found[first - family..=last].iter_mut().for_each(|matches| matches.whole |= name);
    }
}
