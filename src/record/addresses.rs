//! Reading DOIs and URLs, however they were broken or misread.

use alloc::borrow::Cow;
use alloc::string::String;
use core::ops::Range;

use super::fields::Fields;
use super::{Record, Text};
use crate::Label;
use crate::text::address::starts_doi;
use crate::text::letters::{is_dash, narrow};
use crate::text::numerals::lookalike;
use crate::text::slices::{after, is_number};

/// Sets the record's DOI and URL. Further ones become notes.
pub fn fill<'a>(record: &mut Record<'a>, fields: &Fields<'a>) {
    for index in (0..fields.list.len()).filter(|&index| matches!(fields.list[index].label, Label::Doi | Label::Url)) {
        let address = mended(without_closing_marks(fields.value(index)));
        let (slot, value) = match doi_part(&address).map(|doi| address.len() - doi.len()..address.len()) {
            Some(range) => {
                let range = range.start..range.start + without_query(&address[range]).len();
                (&mut record.doi, finished_doi(part(address, range)))
            }
            None => (&mut record.url, address),
        };
        if slot.is_empty() {
            *slot = value;
        } else if !slot.eq_ignore_ascii_case(&value) {
            record.note(value);
        }
    }
    if record.doi.is_empty()
        && !record.url.is_empty()
        && let Some(doi) = doi_in_page_address(&record.url)
    {
        record.doi = finished_doi(doi.into()).into_owned().into();
    }
}

/// Whether one of `marks` stands between two letters or digits.
pub fn has_inner(text: &str, marks: &[char]) -> bool {
    text.trim_matches(|c: char| !c.is_alphanumeric()).contains(marks)
}

/// An address without the sentence's punctuation, and without brackets that it did not open.
pub fn without_closing_marks(mut address: &str) -> &str {
    if address.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '/') {
        return address;
    }
    let balance = |open, close| address.matches(close).count().saturating_sub(address.matches(open).count());
    let mut spare =
        [(')', balance('(', ')')), (']', balance('[', ']')), ('>', balance('<', '>')), ('}', balance('{', '}'))];
    while let Some(last) = address.chars().next_back() {
        match spare.iter_mut().find(|(close, _)| *close == last) {
            Some((_, count)) if *count > 0 => *count -= 1,
            None if last.is_whitespace() || matches!(narrow(last), '.' | ',' | ';' | ':' | '\'' | '’' | '»' | '。') =>
                {}
            _ => break,
        }
        address = &address[..address.len() - last.len_utf8()];
    }
    address
}

/// An address without its breaks, and with the ASCII marks that a typesetter replaced.
pub fn mended(address: &str) -> Text<'_> {
    if address.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Cow::Borrowed(address);
    }
    let ascii = |c| match c {
        '∼' | '˜' | '〜' => '~',
        _ if is_dash(c) => '-',
        _ => narrow(c),
    };
    address.chars().filter(|c| !c.is_whitespace()).map(ascii).collect()
}

/// The DOI in a bare DOI or in a resolver's address.
pub fn doi_part(address: &str) -> Option<&str> {
    let mut rest = address;
    for _ in 0..2 {
        for lead in
            ["https://", "http://", "dx.", "www.", "doi.org/", "doi.acm.org/", "doi.ieeecomputersociety.org/", "doi:"]
        {
            rest = after(rest, lead).unwrap_or(rest);
        }
    }
    starts_doi(rest).then_some(rest)
}

/// A DOI without what a browser added: `#citeas`, `?via=ihub`. Old DOIs may end in `-#`.
fn without_query(doi: &str) -> &str {
    let is_added =
        |(own, added): &(&str, &str)| added.starts_with(|c: char| c.is_ascii_alphabetic()) && !own.contains('<');
    doi.split_once(['#', '?']).filter(is_added).map_or(doi, |(own, _)| own)
}

/// The DOI in the address of a publisher's page for it, or of a library's proxy for the resolver.
fn doi_in_page_address(url: &str) -> Option<&str> {
    let (page, _) = url.split_once("/10.")?;
    let path = url[page.len() + 1..].split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    let is_of_doi = page.split('/').any(|part| {
        matches!(part, "doi" | "link.springer.com") || part.contains("doi-org.") || part.contains("doi.org.")
    });
    let views = ["/abstract", "/full", "/fulltext.html", "/pdf", "/epdf", "/suppinfo", ".pdf"];
    let doi = views.iter().find_map(|view| path.strip_suffix(view)).unwrap_or(path);
    // A file of supplements lies below its article's DOI.
    (is_of_doi && !page.ends_with("suppl") && starts_doi(doi) && has_inner(doi, &['/', '%'])).then_some(doi)
}

fn part(text: Text<'_>, range: Range<usize>) -> Text<'_> {
    match text {
        Cow::Borrowed(text) => Cow::Borrowed(&text[range]),
        Cow::Owned(text) => Cow::Owned(text[range].into()),
    }
}

/// A DOI with its percent escapes decoded and the digits of its prefix mended.
fn finished_doi(doi: Text<'_>) -> Text<'_> {
    let prefix = doi.find(['/', '%']).unwrap_or(0);
    if !doi.contains('%') && doi[..prefix].split('.').all(is_number) {
        return doi;
    }
    let mut out: String = doi[..prefix].chars().map(|c| lookalike(c).unwrap_or(c)).collect();
    let mut pieces = doi[prefix..].split('%');
    out.push_str(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()).filter(u8::is_ascii_graphic) {
            Some(byte) => out.extend(core::iter::once(char::from(byte)).chain(piece[2..].chars())),
            None => out.extend(["%", piece]),
        }
    }
    Cow::Owned(out)
}
