//! The names of months and seasons.

use alloc::string::String;

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::{DATE_MONTH, DATE_SEASON, Words};

/// The month, from 1 to 12, that a word or its short form names.
pub fn month(word: &str) -> Option<u8> {
    word.chars().nth(2).and_then(|_| find(&DATE_MONTH, word))
}

/// The season, from 1 to 4, that a word names.
pub fn season(word: &str) -> Option<u8> {
    (word.len() >= 3).then(|| find(&DATE_SEASON, word)).flatten()
}

fn find(names: &Words, word: &str) -> Option<u8> {
    let mut plain = String::new();
    if !word.is_ascii() {
        for c in word.chars().flat_map(char::to_lowercase) {
            decompose_canonical(c, |part| plain.extend(Some(part).filter(|&part| !is_combining_mark(part))));
        }
    }
    names.least_completion(if word.is_ascii() { word } else { &plain }).map(|value| value as u8)
}
