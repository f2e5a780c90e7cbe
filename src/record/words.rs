//! Character classes and small matchers for cue words.

/// A kanji, or a mark that stands for one.
pub fn is_kanji(c: char) -> bool {
    matches!(c, '\u{4E00}'..='\u{9FFF}' | '\u{3400}'..='\u{4DBF}' | '\u{F900}'..='\u{FAFF}' | '々' | '〆' | '〇')
        || ('\u{20000}'..='\u{3FFFF}').contains(&c)
}

pub fn is_hiragana(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{309F}')
}

pub fn is_katakana(c: char) -> bool {
    matches!(c, '\u{30A1}'..='\u{30FA}' | '\u{30FC}'..='\u{30FF}')
}

/// A kanji or kana: a letter of a script that puts no spaces between words.
pub fn is_japanese(c: char) -> bool {
    c >= '\u{3005}' && (is_kanji(c) || is_hiragana(c) || is_katakana(c))
}

pub fn has_japanese(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(is_japanese)
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−' | '－' | '─' | '━' | '⸺' | '⸻')
}

/// What can stand between the ends of a range, with what OCR reads for it.
pub fn is_range_mark(c: char) -> bool {
    is_dash(c) || matches!(c, '~' | '～' | '〜' | '∼' | 'ー')
}

/// The ASCII form of a full-width character.
pub fn narrow(c: char) -> char {
    match c {
        '\u{FF01}'..='\u{FF5E}' => char::from((c as u32 - 0xFEE0) as u8),
        '\u{3000}' => ' ',
        _ => c,
    }
}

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
    c < '\u{3000}' && (c.is_lowercase() || c.is_uppercase())
}

/// `text` after the first of `cues` that starts it and does not stop in the middle of a word.
#[inline]
pub fn after_cue<'a>(text: &'a str, cues: &[&str]) -> Option<&'a str> {
    let first = text.as_bytes().first()?.to_ascii_lowercase();
    cues.iter().filter(|cue| cue.as_bytes().first() == Some(&first)).find_map(|cue| after_words(text, cue))
}

/// `text` after any number of `cues` and the marks around them.
pub fn after_cues<'a>(mut text: &'a str, cues: &[&str]) -> &'a str {
    while let Some(rest) = after_cue(skip_marks(text), cues) {
        text = skip_marks(rest);
    }
    text
}

/// `text` after a cue in lower case. Any white space matches the cue's space, and may part its Japanese characters.
fn after_words<'a>(text: &'a str, cue: &str) -> Option<&'a str> {
    let mut rest = text.as_bytes();
    for wanted in cue.bytes() {
        let may_be_parted = wanted == b' ' || wanted >= 0xE3;
        let trimmed = if may_be_parted { rest.trim_ascii_start() } else { rest };
        rest = match trimmed.split_first() {
            _ if wanted == b' ' && trimmed.len() < rest.len() => trimmed,
            Some((found, tail)) if found.to_ascii_lowercase() == wanted => tail,
            _ => return None,
        };
    }
    text.get(text.len() - rest.len()..).filter(|rest| !(rest.starts_with(is_cased) && cue.ends_with(is_cased)))
}

/// `text` before the first of `cues` that ends it and does not start in the middle of a word.
#[inline]
pub fn before_cue<'a>(text: &'a str, cues: &[&str]) -> Option<&'a str> {
    let last = text.as_bytes().last()?.to_ascii_lowercase();
    let mut likely = cues.iter().filter(|cue| cue.as_bytes().last() == Some(&last));
    likely.find_map(|cue| before(text, cue).filter(|rest| !(cue.starts_with(is_cased) && rest.ends_with(is_cased))))
}

pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|entry| entry.eq_ignore_ascii_case(word))
}

/// Whether `text` holds one of `stems`, which are in lower case.
pub fn mentions(text: &str, stems: &[&str]) -> bool {
    if text.is_empty() {
        return false;
    }
    let lower = text.to_lowercase();
    stems.iter().any(|stem| lower.contains(stem))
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
        _ => !is_japanese(c) && !c.is_alphanumeric(),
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

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Where `part`, a slice of `whole`, starts in it.
pub fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}
