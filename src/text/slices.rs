//! Small matchers over slices of a text.

use super::letters::is_letter;

/// `text` after `prefix`, whatever the case of its ASCII letters.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, tail) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(tail)
}

/// `text` before `suffix`, whatever the case of its ASCII letters.
pub fn before<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (head, tail) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    tail.eq_ignore_ascii_case(suffix).then_some(head)
}

fn is_cased(c: char) -> bool {
    match c {
        '\0'..='\x7F' => c.is_ascii_alphabetic(),
        'А'..='я' => true,
        _ => c < '\u{2000}' && (c.is_lowercase() || c.is_uppercase()),
    }
}

/// [`after_words`] for the first that fits of some words that belong to no language, such as `pmid`.
#[inline]
pub fn after_cue<'a>(text: &'a str, cues: &[&str]) -> Option<&'a str> {
    let first = text.as_bytes().first()?.to_ascii_lowercase();
    cues.iter().filter(|cue| cue.as_bytes().first() == Some(&first)).find_map(|cue| after_words(text, cue))
}

/// `text` after a cue in lower case. Any white space matches the cue's space, and may part its Japanese characters.
pub fn after_words<'a>(text: &'a str, cue: &str) -> Option<&'a str> {
    let mut rest = text.as_bytes();
    for wanted in cue.bytes() {
        let may_be_parted = wanted == b' ' || wanted >= 0xE3;
        let trimmed = if may_be_parted { rest.trim_ascii_start() } else { rest };
        rest = match trimmed.split_first() {
            _ if wanted == b' ' && trimmed.len() < rest.len() => trimmed,
            Some((found, tail)) if found.eq_ignore_ascii_case(&wanted) => tail,
            _ => return None,
        };
    }
    text.get(text.len() - rest.len()..).filter(|rest| !(rest.starts_with(is_cased) && cue.ends_with(is_cased)))
}

/// `text` before a cue that does not start in the middle of a word.
pub fn before_words<'a>(text: &'a str, cue: &str) -> Option<&'a str> {
    before(text, cue).filter(|rest| !(cue.starts_with(is_cased) && rest.ends_with(is_cased)))
}

/// Whether `c` is neither a letter nor a digit. Japanese text spares the slow look-up in Unicode's tables.
fn is_mark(c: char) -> bool {
    match c {
        '\0'..='\x7F' => !c.is_ascii_alphanumeric(),
        '\u{2010}'..='\u{205F}'
        | '\u{3000}'..='\u{3002}'
        | '\u{3008}'..='\u{301F}'
        | '・'
        | '！'..='／'
        | '：'..='＠' => true,
        _ => !is_letter(c) && !c.is_numeric(),
    }
}

/// Whether `test` holds for any three bytes in a row. With no early exit, it runs as vector instructions.
#[inline]
pub fn has_triple(text: &[u8], test: impl Fn([u8; 3]) -> bool) -> bool {
    let Some(thirds) = text.get(2..) else { return false };
    text.iter().zip(&text[1..]).zip(thirds).fold(false, |found, ((&a, &b), &c)| found | test([a, b, c]))
}

/// Whether `triple` is one of `cues`, without a branch.
#[inline]
pub fn is_among<const N: usize>(triple: [u8; 3], cues: [&[u8; 3]; N]) -> bool {
    cues.iter()
        .fold(false, |found, cue| found | ((triple[0] == cue[0]) & (triple[1] == cue[1]) & (triple[2] == cue[2])))
}

/// `str::trim`, which most values need not enter.
#[inline]
pub fn trim_space(text: &str) -> &str {
    let is_trim = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if is_trim(text.as_bytes().first()) && is_trim(text.as_bytes().last()) { text } else { text.trim() }
}

/// Skips spaces, punctuation and brackets.
pub fn skip_marks(text: &str) -> &str {
    text.trim_start_matches(is_mark)
}

/// Drops the spaces, punctuation and brackets at the end.
pub fn drop_marks(text: &str) -> &str {
    text.trim_end_matches(is_mark)
}

/// Splits `text` where its leading run of `class` ends.
pub fn split_run(text: &str, mut class: impl FnMut(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !class(c)).unwrap_or(text.len()))
}

/// Whether `text` is nothing but ASCII digits.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Where `part`, a slice of `whole`, starts in it.
pub fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}
