//! Web addresses and DOIs, which are one word each, however many dots and digits they hold.

use super::Shape;
use super::letters::narrow;
use super::numerals::lookalike;

/// The address at the start of `text`, with its length in bytes.
///
/// In `https://doi.org/10.…` the resolver is an address of its own, so that the DOI can be a field from `10.` on.
#[inline]
pub fn address(text: &[u8]) -> Option<(Shape, usize)> {
    match text {
        _ if !may_be_address(text) => None,
        [b'1', ..] => is_doi(text).then(|| (Shape::Doi, length(text))),
        _ => url(text),
    }
}

/// Whether `text` begins as an address does.
#[inline(always)]
pub fn may_be_address(text: &[u8]) -> bool {
    let Some(&start) = text.first_chunk() else { return false };
    let [start, doi, http, www, ftp] = [start, *b"10.\0", *b"htt\0", *b"www.", *b"ftp:"].map(u32::from_le_bytes);
    (start & 0xff_ffff == doi) | (start & 0xff_ffff | 0x20_2020 == http) | (start == www) | (start == ftp)
}

fn url(text: &[u8]) -> Option<(Shape, usize)> {
    let starts =
        |prefix: &str| text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()));
    if !["http://", "https://", "ftp://", "www."].into_iter().any(starts) {
        return None;
    }
    const RESOLVER: &[u8] = b"doi.org/";
    let resolver = text.windows(RESOLVER.len()).take(16).position(|window| window == RESOLVER);
    match resolver.map(|at| at + RESOLVER.len()) {
        Some(doi) if text[doi..].starts_with(b"10.") && length(&text[..doi]) == doi => {
            Some((Shape::MixedCase, doi - 1))
        }
        _ => Some((Shape::Url, length(text))),
    }
}

/// Whether `text`, which starts with `10.`, goes on as a clean DOI does.
fn is_doi(text: &[u8]) -> bool {
    let digits = text[3..].iter().take(10).take_while(|byte| byte.is_ascii_digit()).count();
    digits >= 4 && text.get(3 + digits) == Some(&b'/')
}

/// Whether `text` starts with `10.`, a registrant's number and a slash, however broken or misread.
pub fn starts_doi(text: &str) -> bool {
    let mut chars = text.chars().map(narrow).take(24).filter(|c| !c.is_whitespace());
    if !chars.by_ref().take(3).map(|c| lookalike(c).unwrap_or(c)).eq("10.".chars()) {
        return false;
    }
    let mut digits = 0;
    for c in chars {
        match c {
            '/' | '%' => return digits >= 4,
            '.' if digits >= 4 => {}
            _ if lookalike(c).is_some() => digits += 1,
            _ => break,
        }
    }
    false
}

/// The rest of `text` from each DOI in it on, clean or not.
pub fn dois(text: &str) -> impl Iterator<Item = &str> {
    let starts = text.match_indices("10.").filter(|&(at, _)| !text[..at].ends_with(|c: char| c.is_ascii_digit()));
    starts.map(|(at, _)| &text[at..]).filter(|rest| starts_doi(rest))
}

/// An address runs to the first space, unopened bracket or tag, and does not end in punctuation.
fn length(text: &[u8]) -> usize {
    let (mut depth, mut end) = (0_u32, 0);
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'<' if !text.get(at + 1).is_some_and(u8::is_ascii_digit) => break,
            b'(' | b'[' | b'<' => depth += 1,
            b')' | b']' | b'>' if depth == 0 => break,
            b')' | b']' | b'>' => depth -= 1,
            b'"' | b'{' | b'}' | 0..=b' ' | 0x7f.. => break,
            _ => {}
        }
        if depth == 0 && !matches!(byte, b'.' | b',' | b';' | b':' | b'\'' | b'!' | b'?' | b'\\') {
            end = at + 1;
        }
    }
    end
}
