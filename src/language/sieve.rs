//! Finds where the words of some lists may start in a text, at one look-up for each byte.

use super::Words;

/// The bytes of a word's start that are compared.
const DEPTH: usize = 8;

/// For each byte, where the words have it. The words are in eight groups by their length, and bit `8 * place + group` says
/// that a word of that group has the byte at that place.
pub struct Sieve([u64; 256]);

impl Sieve {
    /// The sieve for these lists' words, in any case of their ASCII letters.
    pub const fn new(mut lists: &[&Words]) -> Self {
        let mut table = [0; 256];
        while let [list, rest @ ..] = lists {
            let mut index = 0;
            while index < list.all.len() {
                let word = list.all[index].0.as_bytes();
                // White space may stand for a space, and after a wide character. The comparison ends there.
                let mut length = if word[0] >= 0xE3 { 3 } else { 0 };
                while word[0] < 0xE3 && length < word.len() && length < DEPTH && word[length] != b' ' {
                    length += 1;
                }
                let (group, mut place) = (length - 1, 0);
                while place < length {
                    let bit = 1 << (8 * (DEPTH - length + place) + group);
                    table[word[place].to_ascii_lowercase() as usize] |= bit;
                    table[word[place].to_ascii_uppercase() as usize] |= bit;
                    place += 1;
                }
                index += 1;
            }
            lists = rest;
        }
        Self(table)
    }

    /// The rest of `text` from each place where a word may start.
    #[inline]
    pub fn starts<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        // A group has the words of one length, and they enter at the place from which they end in the top byte.
        const ENTRIES: u64 = 0x0102_0408_1020_4080;
        let (mut bytes, mut state, mut ended) = (text.as_bytes().iter(), 0, 0_u64);
        core::iter::from_fn(move || {
            loop {
                while ended == 0 {
                    state = (state << 8 | ENTRIES) & self.0[usize::from(*bytes.next()?)];
                    ended = state >> (8 * (DEPTH - 1));
                }
                let group = ended.ilog2();
                ended ^= 1 << group;
                if let Some(rest) = text.get(text.len() - bytes.len() - group as usize - 1..) {
                    return Some(rest);
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{ACCESS_DAY_FIRST, ACCESS_EITHER_SIDE, BACK_EARLIER_WORK};

    #[test]
    fn every_word_is_found_and_most_text_is_passed_over() {
        let lists = [&ACCESS_DAY_FIRST, &ACCESS_EITHER_SIDE, &BACK_EARLIER_WORK];
        let sieve = Sieve::new(&lists);
        for word in lists.iter().flat_map(|list| list.iter()) {
            assert!(sieve.starts(&format!("é, {word}")).any(|rest| rest == word), "{word}");
        }
        assert_eq!(sieve.starts("Hale T. Winter winds. Weather. 2001;106:12-30.").count(), 0);
    }
}
