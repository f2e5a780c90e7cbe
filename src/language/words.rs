//! A list of words, and the ways to find one of them in a text.

use crate::text::slices::{after, after_words, before, before_words};

/// Words with their values, by their first byte and then the longest first, so that the longest match wins.
///
/// Most texts start and end as no word does, which one bit tells.
#[derive(Debug)]
pub struct Words {
    /// The words. One that starts with a letter outside ASCII stands with a capital too.
    pub all: &'static [(&'static str, u16)],
    /// The last byte of each word's first character, since the first is shared by most of a script.
    firsts: Bytes,
    lasts: Bytes,
}

/// A set of bytes, in which ASCII letters have no case.
#[derive(Debug)]
struct Bytes([u64; 4]);

impl Bytes {
    const fn add(&mut self, byte: u8) {
        let (lower, upper) = (byte.to_ascii_lowercase(), byte.to_ascii_uppercase());
        self.0[lower as usize / 64] |= 1 << (lower % 64);
        self.0[upper as usize / 64] |= 1 << (upper % 64);
    }

    #[inline]
    fn has(&self, byte: Option<&u8>) -> bool {
        byte.is_some_and(|&byte| self.0[byte as usize / 64] >> (byte % 64) & 1 != 0)
    }
}

/// The offset of the last byte in a character that starts with this one.
const fn initial_end(first: u8) -> usize {
    first.leading_ones().saturating_sub(1) as usize
}

impl Words {
    pub(super) const fn new(all: &'static [(&'static str, u16)]) -> Self {
        let (mut firsts, mut lasts, mut at) = (Bytes([0; 4]), Bytes([0; 4]), 0);
        while at < all.len() {
            let word = all[at].0.as_bytes();
            firsts.add(word[initial_end(word[0])]);
            lasts.add(word[word.len() - 1]);
            at += 1;
        }
        Self { all, firsts, lasts }
    }

    /// The words.
    pub fn iter(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.all.iter().map(|word| word.0)
    }

    /// The first result of `test` among the words that start as `text` does.
    #[inline]
    fn starting<T>(&self, text: &str, mut test: impl FnMut(&'static str, u16) -> Option<T>) -> Option<T> {
        let end = initial_end(*text.as_bytes().first()?);
        if !self.firsts.has(text.as_bytes().get(end)) {
            return None;
        }
        let initial = |word: &str| word.as_bytes()[0].to_ascii_lowercase();
        let first = initial(text);
        let from = self.all.partition_point(|word| initial(word.0) < first);
        self.all[from..]
            .iter()
            .take_while(|word| initial(word.0) == first)
            .filter(|word| end == 0 || word.0.as_bytes()[end] == text.as_bytes()[end])
            .find_map(|&(word, value)| test(word, value))
    }

    /// The shortest rest that `cut` leaves among the words that end as `text` does.
    #[inline]
    fn ending<'a>(&self, text: &'a str, cut: impl Fn(&'a str, &str) -> Option<&'a str>) -> Option<&'a str> {
        let last = text.as_bytes().last().filter(|&last| self.lasts.has(Some(last)))?;
        let likely = self.iter().filter(|word| word.as_bytes()[word.len() - 1].eq_ignore_ascii_case(last));
        likely.filter_map(|word| cut(text, word)).min_by_key(|rest| rest.len())
    }

    /// `text` after a word that starts it and does not stop in the middle of one of its own.
    #[inline]
    pub fn after<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.value_and_rest(text).map(|(_, rest)| rest)
    }

    /// [`Words::after`], with the word's value.
    #[inline]
    pub fn value_and_rest<'a>(&self, text: &'a str) -> Option<(u16, &'a str)> {
        self.starting(text, |word, value| Some((value, after_words(text, word)?)))
    }

    /// The value of a word that starts `text`, whatever follows, and the text after it.
    #[inline]
    pub fn prefix<'a>(&self, text: &'a str) -> Option<(u16, &'a str)> {
        self.starting(text, |word, value| Some((value, after(text, word)?)))
    }

    /// `text` before a word that ends it and does not start in the middle of one of its own.
    #[inline]
    pub fn before<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.ending(text, before_words)
    }

    /// Whether `text` starts with a word, whatever follows.
    #[inline]
    pub fn starts(&self, text: &str) -> bool {
        self.prefix(text).is_some()
    }

    /// Whether `text` ends with a word, whatever comes before.
    #[inline]
    pub fn ends(&self, text: &str) -> bool {
        self.ending(text, before).is_some()
    }

    /// Whether `text` is one of the words, in any case.
    #[inline]
    pub fn has(&self, text: &str) -> bool {
        self.starting(text, |word, _| word.eq_ignore_ascii_case(text).then_some(())).is_some()
    }

    /// Whether `text` is one of the words as it is written.
    #[inline]
    pub fn has_as_written(&self, text: &str) -> bool {
        self.starting(text, |word, _| (word == text).then_some(())).is_some()
    }

    /// The least value of the words that start with `text`.
    pub fn least_completion(&self, text: &str) -> Option<u16> {
        let mut least = None;
        self.starting(text, |word, value| {
            least = least.into_iter().chain(after(word, text).map(|_| value)).min();
            None::<()>
        });
        least
    }

    /// Whether one of the words starts with this character.
    pub fn has_initial(&self, character: char) -> bool {
        self.iter().any(|word| word.starts_with(character))
    }

    /// Whether a word stands anywhere in `text`, in any case. One that ends in `$` must end a word there.
    pub fn is_in(&self, text: &str) -> bool {
        let is_at = |rest: &str| {
            let test = |word: &str, _| match word.strip_suffix('$') {
                Some(whole) => after_words(rest, whole),
                None => after(rest, word),
            };
            self.starting(rest, test).is_some()
        };
        let holds = |text: &str| text.char_indices().any(|(at, _)| is_at(&text[at..]));
        let has_other_capitals = text.chars().any(|letter| matches!(letter, 'À'..'\u{2000}') && !letter.is_lowercase());
        if has_other_capitals { holds(&text.to_lowercase()) } else { holds(text) }
    }
}
