//! Makes one line of a field's words: joins broken words, and drops stray spaces and enclosing marks.

use alloc::borrow::Cow;
use alloc::string::String;

use super::Text;
use super::words::{has_japanese, is_dash, is_japanese, is_one_of, narrow, offset, split_run};

/// Words after which a hyphen is part of the spelling.
#[rustfmt::skip]
const FIRST_HALVES: &[&str] = &[
    "self", "well", "long", "short", "high", "low", "large", "small", "cross", "real", "non", "half", "quasi", "two",
    "three", "four", "five", "first", "second", "third", "double", "single", "open", "full", "fine", "decision", "socio",
    "middle", "ill", "meta", "follow", "age", "sex", "left", "right", "twenty", "end",
];

/// Words before which a hyphen is part of the spelling.
#[rustfmt::skip]
const SECOND_HALVES: &[&str] = &[
    "based", "term", "driven", "induced", "related", "scale", "specific", "dependent", "independent", "oriented", "aware",
    "free", "level", "like", "mediated", "associated", "controlled", "dimensional", "century", "making", "assisted",
    "resolution", "order", "wide", "rich", "resistant", "sensitive", "friendly", "centred", "centered", "derived",
    "supervised", "efficient", "income", "year", "speaking", "guided", "linked", "binding", "tolerant", "analysis", "up",
];

/// Starts and ends of words that are no words themselves, and overrule the two lists above.
#[rustfmt::skip]
const AFFIXES: &[&str] = &[
    "in", "un", "re", "de", "dis", "inter", "co", "cor", "pre", "bio", "psycho", "multi", "world", "nation", "un",
    "ing", "ings", "er", "ers", "est", "ed", "ity", "ities", "age", "ages", "ly", "ness", "ish", "ism", "ist", "istic",
    "way", "ways", "land", "lands", "holder", "holders", "light", "lights", "road", "roads", "ary", "teen", "teenth",
    "ual", "uality", "ize", "ized", "ization", "isation", "logical", "logy", "ology", "bolic", "bolism", "bolite", "bolites",
    "phor", "phors", "physics", "data", "static", "stasis", "sense", "fare", "comings", "less", "fold", "ton", "ner", "lich",
];

/// Words after which a hyphen hangs on purpose, as in `pre- and postwar`.
const CONJUNCTIONS: &[&str] = &[
    "and", "or", "to", "und", "oder", "bis", "bzw", "sowie", "als", "et", "ou", "y", "e", "och", "og", "vs", "versus",
];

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
    if !has_break && (!has_wide || (!has_space && has_japanese(value))) {
        return Cow::Borrowed(value);
    }
    let line = join_words(value);
    if line == value { Cow::Borrowed(value) } else { Cow::Owned(line) }
}

fn join_words(value: &str) -> String {
    let words = || value.split([' ', '\n']).filter(|word| !word.is_empty());
    let japanese = has_japanese(value);
    // Where OCR has parted the kanji, its spaces beside Latin words are no more real.
    let parted = |(left, right): &(&str, &str)| left.ends_with(is_japanese) && right.starts_with(is_japanese);
    let spaced_out = japanese && words().zip(words().skip(1)).filter(parted).count() >= 2;
    let capitals = !value.chars().any(char::is_lowercase);
    let mut line = String::with_capacity(value.len());
    let mut previous: Option<&str> = None;
    for word in words() {
        if let Some(left) = previous {
            let broken = value[offset(value, left) + left.len()..offset(value, word)].contains('\n');
            match left.strip_suffix('-').filter(|stem| stem.ends_with(char::is_alphanumeric)) {
                _ if japanese && needs_no_space(left, word, spaced_out || broken) => {}
                Some(_) if is_one_of(split_run(word, char::is_alphabetic).0, CONJUNCTIONS) && !word.contains('-') => {
                    line.push(' ');
                }
                Some(stem) if is_one_word(stem, word, capitals) => line.truncate(line.len() - 1),
                Some(_) => {}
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
    let is_wide = |c: char| is_japanese(c) || matches!(c, '\u{3001}'..='\u{303F}' | '・' | '\u{FF01}'..='\u{FF60}');
    let is_digit = |c: char| c.is_ascii_digit();
    match (left.ends_with(is_wide), right.starts_with(is_wide)) {
        (true, true) => true,
        (true, false) => doubtful || right.starts_with(is_digit) || right.starts_with(['―', '—']),
        (false, true) => doubtful || left.ends_with(is_digit) || left.ends_with(['―', '—']),
        (false, false) => false,
    }
}

/// Whether a hyphen between `left` and `right` is only there to break the line.
fn is_one_word(left: &str, right: &str, capitals: bool) -> bool {
    let first = left.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let (second, rest) = split_run(right, char::is_alphabetic);
    let continues = if capitals { !second.is_empty() } else { second.starts_with(char::is_lowercase) };
    if !continues || first.chars().nth(1).is_none() || !(capitals || first.ends_with(char::is_lowercase)) {
        return false;
    }
    let is_link = |word| is_one_of(word, &["of", "the", "to", "and", "by", "on", "in", "a", "as"]);
    let in_chain = left[..left.len() - first.len()].ends_with('-');
    if (in_chain && is_link(first)) || (rest.starts_with('-') && is_link(second)) {
        return false;
    }
    is_one_of(first, AFFIXES)
        || is_one_of(second, AFFIXES)
        || !(is_one_of(first, FIRST_HALVES) || is_one_of(second, SECOND_HALVES))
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
