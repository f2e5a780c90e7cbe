//! Makes one line of a field's words: joins broken words, and drops stray spaces and enclosing marks.

use alloc::borrow::Cow;
use alloc::string::String;

use super::Text;
use crate::language::hyphens::Hyphen;
use crate::text::letters::{has_unspaced, is_dash, is_unspaced, narrow};
use crate::text::slices::offset;

/// The words of a field on one line.
pub fn tidy(value: &str) -> Text<'_> {
    let value = value.trim();
    let bytes = value.as_bytes();
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    // A fold has no early exit, so it runs as vector instructions. Bytes from 0xE3 on start Japanese and wide forms.
    let found = pairs.fold(0, |found, (&a, &b)| {
        let is_break = (a == b'\n') | ((b == b' ') & ((a == b' ') | (a == b'-')));
        found | u8::from(is_break) | (u8::from(a >= 0xE3) << 1) | (u8::from(a == b' ') << 2)
    });
    let (has_break, has_wide, has_space) = (found & 1 != 0, found & 2 != 0, found & 4 != 0);
    if !has_break && (!has_wide || (!has_space && has_unspaced(value))) {
        return Cow::Borrowed(value);
    }
    let line = join_words(value);
    if line == value { Cow::Borrowed(value) } else { Cow::Owned(line) }
}

fn join_words(value: &str) -> String {
    let words = || value.split([' ', '\n']).filter(|word| !word.is_empty());
    let japanese = has_unspaced(value);
    // Where OCR has parted the kanji, its spaces beside Latin words are no more real.
    let parted = |(left, right): &(&str, &str)| left.ends_with(is_unspaced) && right.starts_with(is_unspaced);
    let spaced_out = japanese && words().zip(words().skip(1)).filter(parted).count() >= 2;
    let capitals = !value.chars().any(char::is_lowercase);
    let mut line = String::with_capacity(value.len());
    let mut previous: Option<&str> = None;
    for word in words() {
        if let Some(left) = previous {
            let broken = value[offset(value, left) + left.len()..offset(value, word)].contains('\n');
            match left.strip_suffix('-').filter(|stem| stem.ends_with(char::is_alphanumeric)) {
                _ if japanese && needs_no_space(left, word, spaced_out || broken) => {}
                Some(stem) => match Hyphen::between(stem, &value[offset(value, word)..], capitals) {
                    Hyphen::Hanging => line.push(' '),
                    Hyphen::Spelt => {}
                    Hyphen::Breaking => line.truncate(line.len() - 1),
                },
                None if broken && left.chars().nth(1).is_some() && left.ends_with(|c| is_dash(c) || c == '/') => {}
                None => line.push(' '),
            }
        }
        if japanese {
            line.push_str(word);
        } else {
            line.extend(word.chars().map(narrow));
        }
        previous = Some(word);
    }
    line
}

fn needs_no_space(left: &str, right: &str, doubtful: bool) -> bool {
    let is_wide = |c: char| is_unspaced(c) || matches!(c, '\u{3001}'..='\u{303F}' | '・' | '\u{FF01}'..='\u{FF60}');
    let is_digit = |c: char| c.is_ascii_digit();
    match (left.ends_with(is_wide), right.starts_with(is_wide)) {
        (true, true) => true,
        (true, false) => doubtful || right.starts_with(is_digit) || right.starts_with(['―', '—']),
        (false, true) => doubtful || left.ends_with(is_digit) || left.ends_with(['―', '—']),
        (false, false) => false,
    }
}

/// The mark that closes a quotation or bracket.
pub fn closer(open: char) -> Option<char> {
    Some(match open {
        '(' => ')',
        '[' => ']',
        '"' => '"',
        '“' => '”',
        '„' => '“',
        '‘' => '’',
        '«' => '»',
        '»' => '«',
        '（' => '）',
        '「' => '」',
        '『' => '』',
        _ => return None,
    })
}

/// A field without the separators at its ends and the quotes around it. A closing full stop stays.
pub fn trim(value: &str) -> &str {
    if value.starts_with(|c: char| c.is_ascii_alphanumeric()) && value.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return value;
    }
    let is_separator =
        |c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '，' | '、' | '：' | '；' | '。' | '．');
    let value = value.trim_matches(is_separator);
    let mut chars = value.chars();
    let inner = match (chars.next().and_then(closer), chars.as_str()) {
        (Some(close), rest) if !rest.contains(close) => rest,
        (Some(close), rest) => {
            let enclosed = rest.trim_end_matches('.').strip_suffix(close);
            enclosed.filter(|inner| !inner.contains(close)).unwrap_or(value)
        }
        (None, _) => value,
    };
    let unopened = [('“', '”'), ('「', '」'), ('『', '』'), ('(', ')'), ('（', '）'), ('[', ']')]
        .iter()
        .find_map(|&(open, close)| inner.strip_suffix(close).filter(|rest| !rest.contains(open)));
    unopened.unwrap_or(inner).trim_matches(is_separator)
}

/// A field without its closing full stop, unless that ends an abbreviation such as `U.S.` or an ellipsis.
pub fn without_full_stop(value: &str) -> &str {
    match value.strip_suffix('.') {
        Some(rest) if !rest.bytes().rev().take(2).any(|byte| byte == b'.') => rest.trim_end(),
        _ => value,
    }
}
