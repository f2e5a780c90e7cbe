//! A list of words, and the ways to find one of them in a text.

use crate::text::slices::{after, after_words, before, before_words};

/// Words with their values, in groups by their first character and then the longest first, so that the longest match wins.
///
/// Most texts start and end as no word does, which one bit tells.
#[derive(Debug)]
pub struct Words {
    /// The words. One with letters outside ASCII stands with a capital and in capitals too.
    pub all: &'static [(&'static str, u16)],
    /// Where each group starts in `all`. A word's group is the low bits of its first character, which have no case.
    groups: [u16; GROUPS + 1],
    /// The two bytes of each word that [`telling_places`] names.
    firsts: Pairs,
    /// Each word's last byte and the one before.
    lasts: Pairs,
}

const GROUPS: usize = 32;

/// A set of pairs of bytes, known by their low bits.
#[derive(Debug)]
struct Pairs([u32; GROUPS]);

impl Pairs {
    /// Without `other`, any byte goes with `main`.
    const fn add(&mut self, main: u8, other: Option<u8>) {
        self.0[main as usize % GROUPS] |= match other {
            Some(other) => 1 << (other % 32),
            None => u32::MAX,
        };
    }

    #[inline]
    fn has(&self, main: u8, other: Option<&u8>) -> bool {
        self.0[usize::from(main) % GROUPS] >> (other.unwrap_or(&0) % 32) & 1 != 0
    }
}

/// Where a word with this first byte differs most from others of its script: at the end of its first character, and
/// then at the end of its second, or in the middle of a wide one.
#[inline]
const fn telling_places(first: u8) -> (usize, usize) {
    match first {
        ..0x80 => (0, 1),
        0x80..0xE0 => (1, 3),
        0xE0..0xF0 => (2, 1),
        0xF0.. => (3, 2),
    }
}

impl Words {
    pub(super) const fn new(all: &'static [(&'static str, u16)]) -> Self {
        let (mut firsts, mut lasts, mut groups, mut at) = (Pairs([0; _]), Pairs([0; _]), [0; GROUPS + 1], 0);
        while at < all.len() {
            let word = all[at].0.as_bytes();
            let (main, other) = telling_places(word[0]);
            // Any white space matches a space, and a `$` matches none.
            let is_sure = other < word.len() && word[other] > b'$' && word[other - 1] != b' ' && word[other] < 0xE3;
            firsts.add(word[main], if is_sure { Some(word[other]) } else { None });
            lasts.add(word[word.len() - 1], if word.len() > 1 { Some(word[word.len() - 2]) } else { None });
            at += 1;
            let mut later = word[main] as usize % GROUPS;
            while later < GROUPS {
                later += 1;
                groups[later] = at as u16;
            }
        }
        Self { all, groups, firsts, lasts }
    }

    /// The words.
    pub fn iter(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.all.iter().map(|word| word.0)
    }

    /// The first result of `test` among the words that start as `text` does.
    #[inline(always)]
    fn starting<T>(&self, text: &str, test: impl FnMut(&'static str, u16) -> Option<T>) -> Option<T> {
        let bytes = text.as_bytes();
        let (main, other) = telling_places(*bytes.first()?);
        let byte = *bytes.get(main)?;
        if self.firsts.has(byte, bytes.get(other)) { self.search(main, byte, test) } else { None }
    }

    /// The first result of `test` among the words that have `byte` at the place `main`.
    #[inline(never)]
    fn search<T>(&self, main: usize, byte: u8, mut test: impl FnMut(&'static str, u16) -> Option<T>) -> Option<T> {
        let group = usize::from(byte) % GROUPS;
        self.all[self.groups[group].into()..self.groups[group + 1].into()]
            .iter()
            .filter(|word| word.0.as_bytes().get(main).is_some_and(|own| own | 0x20 == byte | 0x20))
            .find_map(|&(word, value)| test(word, value))
    }

    /// The shortest rest that `cut` leaves among the words that end as `text` does.
    #[inline]
    fn ending<'a>(&self, text: &'a str, cut: impl Fn(&'a str, &str) -> Option<&'a str>) -> Option<&'a str> {
        let (last, _) = text.as_bytes().split_last().filter(|&(&last, rest)| self.lasts.has(last, rest.last()))?;
        let likely = self.iter().filter(|word| word.as_bytes()[word.len() - 1] | 0x20 == last | 0x20);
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

    /// The value of a word that ends `text`, whatever comes before.
    pub fn value_of_ending(&self, text: &str) -> Option<u16> {
        self.value(&text[self.ending(text, before)?.len()..])
    }

    /// Whether `text` is one of the words, in any case.
    #[inline]
    pub fn has(&self, text: &str) -> bool {
        self.value(text).is_some()
    }

    /// The value of the word that `text` is, in any case.
    #[inline]
    pub fn value(&self, text: &str) -> Option<u16> {
        self.starting(text, |word, value| word.eq_ignore_ascii_case(text).then_some(value))
    }

    /// Whether `text` is one of the words as it is written.
    #[inline]
    pub fn has_as_written(&self, text: &str) -> bool {
        self.starting(text, |word, _| (word == text).then_some(())).is_some()
    }

    /// The least value of the words that start with `text`, which has three bytes or more.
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
        let (group, words) = (character as usize % GROUPS, self.all);
        words[self.groups[group].into()..self.groups[group + 1].into()].iter().any(|word| word.0.starts_with(character))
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
        text.char_indices().any(|(at, _)| is_at(&text[at..]))
    }
}
