//! Makes one line of a field's words: joins broken words, and drops stray spaces and enclosing marks.

use alloc::borrow::Cow;
use alloc::string::String;

use super::Text;
use crate::language::ROW_SMALL;
use crate::language::hyphens::Hyphen;
use crate::text::letters::{has_hangul, has_unspaced, is_common_letter, is_dash, is_hiragana, is_unspaced, narrow};
use crate::text::search::places;
use crate::text::slices::{offset, trim_space};

/// The words of a field on one line.
pub fn tidy(value: &str) -> Text<'_> {
    let value = trim_space(value);
    // Bytes from 0xE3 on start East Asian letters and wide forms.
    let is_break = |a: u8, b: u8| (a == b'\n') | ((b == b' ') & ((a == b' ') | (a == b'-')));
    let Some(first) = places(value.as_bytes(), |a, b| is_break(a, b) | (a >= 0xE3)).next() else {
        return Cow::Borrowed(value);
    };
    let is_whole = || match () {
        () if has_hangul(value) => places(value.as_bytes(), |a, b| is_break(a, b) | (a == 0xEF)).next().is_none(),
        () => places(value.as_bytes(), |a, _| a <= b' ').next().is_none() && has_unspaced(value),
    };
    if value.as_bytes()[first] >= 0xE3 && is_whole() {
        return Cow::Borrowed(value);
    }
    let line = join_words(value);
    if line == value { Cow::Borrowed(value) } else { Cow::Owned(line) }
}

/// [`tidy`] for a title, in which a space may be all that parts a subtitle: `港町の共同体 考えるための教室`.
pub fn tidy_title(value: &str) -> Text<'_> {
    let line = tidy(value);
    let value = value.trim();
    // A line's end falls anywhere, and OCR leaves many spaces. A subtitle stands between whole phrases.
    let is_phrase = |part: &str| part.chars().nth(1).is_some() && !part.contains('\n');
    let is_parted = |(left, right): (&str, &str)| {
        left.trim_end_matches(char::is_numeric).ends_with(is_unspaced)
            && !ROW_SMALL.ends(left)
            && right.starts_with(|first| is_unspaced(first) && !is_hiragana(first))
    };
    let are_few = || {
        let spaces = value.matches(' ').count();
        spaces < 3 || value.chars().count() >= 5 * (spaces + 1)
    };
    match line {
        Cow::Owned(_) if value.split(' ').all(is_phrase) && are_few() => {
            let mut seams = value.split(' ').zip(value.split(' ').skip(1));
            if seams.all(is_parted) && has_unspaced(value) { Cow::Borrowed(value) } else { line }
        }
        line => line,
    }
}

fn join_words(value: &str) -> String {
    let words = || value.split([' ', '\n']).filter(|word| !word.is_empty());
    let japanese = has_unspaced(value);
    // Korean puts spaces between its words, whether they are in Hangul or in kanji.
    let drops_spaces = japanese && !has_hangul(value);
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
                _ if drops_spaces && needs_no_space(left, word, spaced_out || broken) => {}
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
        '《' => '》',
        '〈' => '〉',
        '＜' => '＞',
        _ => return None,
    })
}

/// A field without the separators at its ends and the quotes around it. A closing full stop stays.
pub fn trim(value: &str) -> &str {
    if value.starts_with(is_common_letter) && value.ends_with(|c| is_common_letter(c) || c == '.') {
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
        // Korean prints these for `〈〉`.
        (None, rest) if value.starts_with('<') && has_hangul(rest) && !rest.trim_end_matches('>').contains('>') => {
            rest.trim_end_matches('>')
        }
        (None, _) => value,
    };
    let unopened =
        [('“', '”'), ('「', '」'), ('『', '』'), ('《', '》'), ('〈', '〉'), ('(', ')'), ('（', '）'), ('[', ']')]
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
