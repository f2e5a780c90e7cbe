//! Matching a misread word with a known one, one edit away (the paper's section 3.5).
//!
//! The paper measures the distance to every known word. An index gives the same matches in time that does not grow
//! with the vocabulary: each known word is filed whole, and once with each letter blanked out.
//!
//! ```text
//! known      review  _eview  r_view  re_iew  rev_ew  revi_w  revie_
//! changed    revlew → rev_ew        dropped  revew → rev_ew        added  reviiew → review
//! ```

use smallvec::SmallVec;

use crate::text::mix;

/// One edit turns a shorter word into too many others.
const SHORTEST: usize = 5;
const LONGEST: usize = 24;
const BLANK: char = '\0';

/// The letters of a word that is neither too short nor too long to be matched.
pub struct Spelling(SmallVec<[char; LONGEST]>);

impl Spelling {
    pub fn of(word: &str) -> Option<Self> {
        let letters = word.chars().flat_map(char::to_lowercase);
        (SHORTEST..=LONGEST).contains(&letters.clone().count()).then(|| Self(letters.collect()))
    }

    /// The key of the word with `removed` letters from `at` on replaced by `put`.
    fn edited(&self, at: usize, removed: usize, put: Option<char>) -> u32 {
        let letters = self.0[..at].iter().chain(&put).chain(&self.0[at + removed..]);
        letters.fold(1, |key, &letter| mix(key, letter.into()))
    }

    /// The keys under which a known word is filed.
    pub fn filed(&self) -> impl Iterator<Item = u32> {
        (0..self.0.len()).map(|at| self.edited(at, 1, Some(BLANK))).chain([self.edited(0, 0, None)])
    }

    /// The keys under which the words within one edit are filed.
    pub fn sought(&self) -> impl Iterator<Item = u32> {
        let dropped = (0..=self.0.len()).map(|at| self.edited(at, 0, Some(BLANK)));
        self.filed().chain(dropped).chain((0..self.0.len()).map(|at| self.edited(at, 1, None)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_matches_exactly_the_words_within_one_edit() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut word = || -> String { (0..random.usize(5..8)).map(|_| random.char('a'..='b')).collect() };
        let mut near = 0;
        for (known, read) in (0..3000).map(|_| (word(), word())) {
            let filed: Vec<_> = Spelling::of(&known).unwrap().filed().collect();
            let is_found = Spelling::of(&read).unwrap().sought().any(|key| filed.contains(&key));
            assert_eq!(is_found, rapidfuzz::distance::levenshtein::distance(known.chars(), read.chars()) <= 1);
            near += usize::from(is_found);
        }
        assert!(near > 100);
    }
}
