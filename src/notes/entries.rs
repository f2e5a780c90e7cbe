//! Entries of lists that name several works, or a work and its erratum.
//!
//! A quick look for the seam between two works spares nearly every entry the tagger.

use super::Citations;
use crate::language::LINK_ERRATUM;
use crate::text::search::places;
use crate::text::slices::{offset, skip_marks};

/// A work takes at least this many bytes.
const SHORTEST: usize = 16;

/// Whether a text has a year, or at least a volume and a page.
fn is_numbered(text: &str) -> bool {
    text.bytes().filter(u8::is_ascii_digit).nth(3).is_some()
}

/// Whether a text is no more than `Publisher: Place, 2013`, which chemists print after a semicolon.
fn is_imprint(text: &str) -> bool {
    text.split_once(": ").is_some_and(|(publisher, rest)| {
        !publisher.contains(char::is_numeric) && rest.split(' ').nth(4).is_none() && ends_in_number(rest)
    })
}

/// Whether `before` ends as a reference may: with a number, but for the marks after it.
fn ends_in_number(before: &str) -> bool {
    before.bytes().rev().find(|byte| !b" .,;)]".contains(byte)).is_some_and(|byte| byte.is_ascii_digit())
}

/// The seams of an entry: where a work may end, and from where the next may start.
fn seams(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let mut has_first_letter = false;
    memchr::memchr2_iter(b';', b')', text.as_bytes()).filter_map(move |at| {
        let rest = &text[at + 1..];
        let end = match text.as_bytes()[..=at] {
            [.., b';'] if ends_in_number(&text[..at]) => at,
            [.., b'(' | b' ', b'a', b')'] | [b'a', b')'] => {
                has_first_letter = at < SHORTEST;
                return None;
            }
            [.., b' ', b'(', b'b'..=b'z', b')'] if has_first_letter => at - 3,
            [.., b' ', b'b'..=b'z', b')'] if has_first_letter => at - 2,
            _ => return None,
        };
        let opens = rest.starts_with(' ') && rest.trim_start().starts_with(char::is_alphabetic);
        (opens && end >= SHORTEST && rest.len() >= SHORTEST).then_some((end, at + 1))
    })
}

/// For each work after an entry's first, where the one before it ends and where it starts.
pub fn later_works(text: &str, citations: &mut Citations) -> Vec<(usize, usize)> {
    /// Between a seam and a work there is at most a signal.
    const LONGEST_SIGNAL: usize = 32;
    let mut seams = seams(text).peekable();
    if seams.peek().is_none() || text.len() > crate::HIGHEST_LIMIT {
        return Vec::new();
    }
    let (mut found, mut previous) = (Vec::new(), 0);
    for citation in citations.find(text).into_iter().filter(|citation| !citation.is_short) {
        let (start, words) = (citation.bytes.start, &text[citation.bytes]);
        let mut seam = None;
        while let Some(next) = seams.next_if(|&(_, from)| from <= start) {
            seam = Some(next).filter(|&(_, from)| start - from <= LONGEST_SIGNAL);
        }
        if let Some((end, from)) = seam
            && is_numbered(&text[previous.min(end)..end])
            && is_numbered(words)
            && !is_imprint(words)
            && words.len() >= SHORTEST
            && LINK_ERRATUM.after(skip_marks(&text[from..])).is_none()
        {
            found.push((text[..end].trim_end_matches([' ', ';']).len().max(previous), start));
            previous = start;
        }
    }
    found
}

/// Where a notice of an erratum follows a work's numbers.
fn erratum(text: &str) -> Option<usize> {
    let is_between = |byte: u8| matches!(byte, b')' | b']' | b'.' | b',' | b';' | b' ' | b'(' | b'[');
    places(text.as_bytes(), |byte, next| byte.is_ascii_digit() & is_between(next)).find_map(|at| {
        let words = &text[at + 1 + text.bytes().skip(at + 1).take_while(|&byte| is_between(byte)).count()..];
        let rest = LINK_ERRATUM.after(words)?;
        let end = text[..offset(text, words)].trim_end_matches([',', ';', ' ', '(', '[']).len();
        // After an author and a year, such a word opens a title.
        let numbers = text[..end].split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
        (end >= SHORTEST && numbers.count() >= 3 && is_numbered(rest)).then_some(end)
    })
}

/// The start of an entry that names its first work, without later works and errata.
pub fn first_work<'a>(text: &'a str, citations: &mut Citations) -> &'a str {
    if text.len() > crate::DEFAULT_LIMIT {
        return text;
    }
    let text = &text[..later_works(text, citations).first().map_or(text.len(), |work| work.0)];
    &text[..erratum(text).unwrap_or(text.len())]
}
