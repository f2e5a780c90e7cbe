//! Paragraphs to sentences, and sentences to the words that are chunked.

use std::ops::Range;

use foldhash::HashSet;
use unicode_normalization::UnicodeNormalization;

/// Longer runs of words are tables or formulas.
const MOST_WORDS: usize = 150;
const FEWEST_WORDS: usize = 4;

/// What the chunker sees in place of a citation that serves as a noun, as in `described in [3]`.
pub const CITATION: &str = "Author";

/// A word or mark, and its place in the sentence.
pub struct Word<'a> {
    pub text: &'a str,
    pub place: Range<usize>,
}

/// The text with single spaces, without ligatures or full-width letters, and with the words joined that a line's end split.
///
/// `compounds` are the hyphenated words of the whole paper, which keep their hyphen.
pub fn tidy(paragraph: &str, compounds: &HashSet<&str>) -> String {
    let mut tidy = String::with_capacity(paragraph.len());
    let mut previous = "";
    for word in paragraph.split(|gap: char| gap.is_whitespace() || gap.is_control()).filter(|word| !word.is_empty()) {
        let split = previous.strip_suffix(['-', '\u{ad}']).is_some_and(|start| start.ends_with(char::is_alphabetic))
            && word.starts_with(char::is_lowercase)
            && !matches!(word, "and" | "or" | "to");
        if split && tidy.ends_with('-') && !compounds.contains(bare(&format!("{previous}{word}"))) {
            tidy.pop();
        } else if !split && !tidy.is_empty() {
            tidy.push(' ');
        }
        if word.is_ascii() {
            tidy.push_str(word);
        } else {
            for letter in word.chars().filter(|&letter| letter != '\u{ad}') {
                match letter {
                    'ﬀ'..='ﬆ' | '！'..='～' => tidy.extend(letter.nfkc()),
                    _ => tidy.push(letter),
                }
            }
        }
        previous = word;
    }
    tidy
}

/// The hyphenated words of a text.
pub fn compounds(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace().filter(|word| word.contains('-')).map(bare)
}

fn bare(word: &str) -> &str {
    word.trim_matches(|mark: char| !mark.is_alphanumeric())
}

/// The sentences of a tidy paragraph.
pub fn sentences(paragraph: &str) -> impl Iterator<Item = &str> {
    let mut rest = paragraph;
    std::iter::from_fn(move || {
        let end =
            memchr::memchr_iter(b' ', rest.as_bytes()).find(|&gap| parts_sentences(&rest[..gap], &rest[gap + 1..]));
        let (sentence, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after.trim_start();
        Some(sentence).filter(|sentence| !sentence.is_empty())
    })
}

fn parts_sentences(before: &str, after: &str) -> bool {
    // A footnote's number may follow the full stop.
    let unnumbered = before.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let Some(body) = unnumbered.trim_end_matches([')', '"', '”', '’']).strip_suffix(['.', '?', '!']) else {
        return false;
    };
    let last = body.rsplit([' ', '(']).next().unwrap_or(body);
    let is_decimal = unnumbered.len() < before.len() && !last.ends_with(|end: char| end.is_alphabetic() || end == ')');
    let is_initial = last.len() == 1 && last.starts_with(char::is_uppercase) && !opens_sentence(after);
    let mut next = after.trim_start_matches(['"', '“', '‘', '•', ' ']).chars();
    let is_capital = next.next().is_some_and(char::is_uppercase);
    is_capital && !is_decimal && !is_initial && !is_abbreviation(last)
}

fn opens_sentence(text: &str) -> bool {
    let first = text.split([' ', ',']).next().unwrap_or(text);
    matches!(
        first,
        "The" | "This" | "These" | "We" | "In" | "For" | "It" | "To" | "As" | "If" | "However" | "Thus" | "A"
    )
}

fn is_abbreviation(word: &str) -> bool {
    const ABBREVIATIONS: [&str; 20] = [
        "e.g", "i.e", "cf", "vs", "viz", "al", "fig", "figs", "eq", "eqs", "eqn", "sec", "sect", "tab", "ref", "refs",
        "dr", "prof", "mr", "approx",
    ];
    word == "No" || word == "St" || ABBREVIATIONS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The words of a sentence, without what stands in brackets. There are none if the sentence is not prose.
pub fn words(sentence: &str) -> Vec<Word<'_>> {
    let mut words: Vec<Word> = Vec::new();
    let mut start = 0;
    while let Some(first) = sentence[start..].chars().next() {
        let rest = &sentence[start..];
        let aside = matches!(first, '(' | '[').then(|| aside_length(rest)).flatten();
        let length = aside.unwrap_or_else(|| word_length(rest, first));
        let (text, place) = (&rest[..length], start..start + length);
        start = place.end;
        match words.last_mut() {
            _ if first == ' ' => {}
            Some(last) if aside.is_some() && takes_citation(last.text) => words.push(Word { text: CITATION, place }),
            _ if aside.is_some() => {}
            Some(last) if matches!(text, "et" | "al." | "al") => last.place.end = place.end,
            _ => words.push(Word { text, place }),
        }
        if words.len() > MOST_WORDS {
            return Vec::new();
        }
    }
    let ordinary = words.iter().filter(|word| word.text.len() > 1 && word.text.starts_with(char::is_lowercase)).count();
    if words.len() < FEWEST_WORDS || ordinary * 5 < words.len() * 2 {
        words.clear();
    }
    words
}

fn takes_citation(word: &str) -> bool {
    ["in", "by", "of", "from", "see", "following", "to", "with"].iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The length of the bracketed text at the start, if the bracket is closed soon enough.
fn aside_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(matches!(byte, b'(' | b'[')) - i32::from(matches!(byte, b')' | b']'));
        depth == 0
    };
    text.bytes().take(600).position(closes).map(|end| end + 1)
}

fn word_length(text: &str, first: char) -> usize {
    let is_possessive = |text: &str| {
        let after = text.strip_prefix(['\'', '’']).and_then(|rest| rest.strip_prefix('s'));
        after.is_some_and(|after| !after.starts_with(char::is_alphanumeric))
    };
    if !first.is_alphanumeric() {
        return first.len_utf8() + usize::from(is_possessive(text));
    }
    let mut previous = first;
    for (at, letter) in text.char_indices() {
        let next = || text[at + letter.len_utf8()..].chars().next().unwrap_or(' ');
        let belongs = match letter {
            '-' | '‐' | '_' => next().is_alphanumeric(),
            '\'' | '’' => next().is_alphabetic() && !is_possessive(&text[at..]),
            ',' => previous.is_ascii_digit() && next().is_ascii_digit(),
            '.' if is_abbreviation(&text[..at]) => return at + 1,
            '.' => previous.is_ascii_digit() && next().is_ascii_digit() || next().is_lowercase(),
            _ => letter.is_alphanumeric(),
        };
        if !belongs {
            return at;
        }
        previous = letter;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_end_only_where_a_reader_ends_them() {
        let expected = [
            "As J. Smith et al. (2001) say, it is 3.5 Mb, e.g. Fig. A.",
            "The rate fell.4",
            "Did it “rise?”",
            "We think so",
        ];
        assert_eq!(sentences(&expected.join(" ")).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn asides_go_and_citations_that_are_nouns_stay() {
        let words = words("Lee et al. (2001) used the maker’s well-known kit (Fig. 2), as in [3], for 1.5 h.");
        let texts: Vec<_> = words.iter().map(|word| word.text).collect();
        assert_eq!(texts.join(" "), "Lee used the maker ’s well-known kit , as in Author , for 1.5 h .");
        assert!(super::words("12.1 13.4 F 88.2 % 91.0 total").is_empty());
    }

    #[test]
    fn split_words_are_joined() {
        let known = compounds("a well-known fact").collect();
        let tidy = tidy("a well- known  pro- gramme of ﬁrst- and second-order", &known);
        assert_eq!(tidy, "a well-known programme of first- and second-order");
    }
}
