//! What a query asks for. `page.js` reads one in the same way.

use std::sync::LazyLock;

use shoshi::text::letters::{is_hiragana, is_unspaced};
use unicode_normalization::UnicodeNormalization;

use super::phrase::{outside_slots, words};

/// Each Japanese word, with the English expressions that it stands for.
pub static GLOSSARY: LazyLock<Vec<(&str, Vec<&str>)>> = LazyLock::new(|| {
    let lines = include_str!("japanese.txt").lines().filter(|line| !line.starts_with('#'));
    let entries = lines.filter_map(|line| line.split_once(": "));
    entries.flat_map(|(words, english)| words.split(' ').map(|word| (word, english.split(", ").collect()))).collect()
});

/// The parts of a query, all of which a phrase must have.
#[derive(Debug, Default, PartialEq)]
pub struct Wanted {
    /// The runs of letters that are not Japanese.
    pub words: Vec<String>,
    /// The names with digits, such as `p53`. A number alone stands for any number, and is not among them.
    pub codes: Vec<String>,
    /// The Japanese words, each with its English expressions.
    pub translated: Vec<(&'static str, &'static [&'static str])>,
    /// What cannot be looked for, so that nothing is found.
    pub unknown: Vec<String>,
}

impl Wanted {
    /// Reads a query.
    pub fn new(query: &str) -> Self {
        let query: String = query.nfkc().collect();
        let latin = query.replace(is_japanese, " ");
        let mut wanted = Self { words: words(&latin).collect(), codes: codes(&latin).collect(), ..Self::default() };
        query.split(|letter| !is_japanese(letter)).for_each(|run| wanted.translate(run));
        let typed = outside_slots(&query).collect::<String>();
        let is_void = wanted.words.is_empty() && wanted.translated.is_empty() && wanted.unknown.is_empty();
        if is_void && typed.contains(char::is_alphanumeric) {
            wanted.unknown.push(typed.trim().into());
        }
        wanted
    }

    /// Takes the longest known word at each place. Other hiragana are particles and endings.
    fn translate(&mut self, run: &str) {
        let mut at = 0;
        while let Some(letter) = run[at..].chars().next() {
            let known =
                GLOSSARY.iter().filter(|(word, _)| run[at..].starts_with(word)).max_by_key(|(word, _)| word.len());
            if let Some((word, english)) = known {
                self.translated.push((word, english));
                at += word.len();
            } else if is_hiragana(letter) || letter == '的' {
                at += letter.len_utf8();
            } else {
                // The whole compound is unknown: 表皮 is no table.
                let start = run[..at].trim_end_matches(|letter| !is_hiragana(letter)).len();
                at = run.len() - run[at..].trim_start_matches(|letter| !is_hiragana(letter)).len();
                self.unknown.push(run[start..at].into());
            }
        }
    }
}

fn is_japanese(letter: char) -> bool {
    is_unspaced(letter) && letter.is_alphabetic()
}

/// The runs of letters and digits that have both, in lower case.
pub(super) fn codes(text: &str) -> impl Iterator<Item = String> {
    let runs = outside_slots(text).flat_map(|piece| piece.split(|mark: char| !mark.is_alphanumeric()));
    runs.filter(|run| run.contains(char::is_alphabetic) && run.contains(char::is_numeric)).map(str::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_of_the_glossary_is_given_once_and_finds_itself() {
        for (word, english) in GLOSSARY.iter() {
            assert_eq!(Wanted::new(word), Wanted { translated: vec![(word, english)], ..Wanted::default() });
        }
    }

    #[test]
    fn endings_are_passed_over_and_unknown_compounds_are_named() {
        let known = |query| Vec::from_iter(Wanted::new(query).translated.into_iter().map(|(word, _)| word));
        assert_eq!(known("実験の結果が示唆された"), ["実験", "結果", "示唆"]);
        assert_eq!(known("統計的に有意"), ["統計", "有意"]);
        for (query, unknown) in [("表皮の結果", "表皮"), ("ねこ", "ねこ"), ("５３", "53")] {
            assert_eq!(Wanted::new(query).unknown, [unknown]);
        }
    }
}
