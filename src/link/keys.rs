//! The keys under which a record is filed, and those that a reference looks up.
//!
//! A single word leads to too many records of a large catalogue, so most keys join two or three terms: neighbours in
//! the title, an author with a number, a volume with a page. A reference does not know which of its words play those
//! parts, and tries each combination that could. A change here needs a new version of the index format.

use std::cmp::Reverse;

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

use super::fold::{Class, Word};
use super::query::{Query, Role};
use crate::record::Record;

/// The most terms of a title that are filed, and of a reference that are looked up.
const TITLE_TERMS: usize = 24;
const QUERY_TERMS: usize = 256;
/// How many terms at the start of a reference are tried as an author, whatever the parser says.
const LEADING_TERMS: usize = 4;
const QUERY_NUMBERS: usize = 8;

/// Keeps apart the kinds of key.
#[derive(Clone, Copy)]
enum Kind {
    Title = 1,
    AuthorAndTerm = 2,
    AuthorAndNumber = 3,
    Place = 4,
}

fn key(kind: Kind, parts: [u64; 3]) -> u64 {
    xxh3_64([kind as u64, parts[0], parts[1], parts[2]].map(u64::to_le_bytes).as_flattened())
}

/// The key of a DOI, which has no letter case.
pub fn of_doi(doi: &str) -> u64 {
    xxh3_64(&doi.bytes().map(|byte| byte.to_ascii_lowercase()).collect::<SmallVec<[u8; 64]>>())
}

/// The keys of the identifiers that suggest a record without deciding.
fn of_identifiers<'a>(record: &'a Record<'_>) -> impl Iterator<Item = u64> + 'a {
    let given = [&record.pmid, &record.arxiv, &record.isbn].into_iter().filter(|value| !value.is_empty());
    given.map(|value| xxh3_64(&identifier_digits(value).collect::<SmallVec<[u8; 32]>>()))
}

/// The digits of a PMID, an ISBN, or an arXiv identifier without its version.
pub fn identifier_digits(identifier: &str) -> impl Iterator<Item = u8> {
    identifier
        .rsplit('/')
        .next()
        .unwrap_or_default()
        .bytes()
        .take_while(|&byte| byte != b'v')
        .filter(u8::is_ascii_digit)
}

/// The term that starts at a word: its first six letters, so that endings and late misreadings do not matter, or two
/// characters of a script without spaces.
fn term(words: &[Word], at: usize) -> Option<u64> {
    let word = words.get(at)?;
    let is_character = |at| words.get(at).filter(|word: &&Word| word.class == Class::Character);
    match word.class {
        Class::Letters if !word.is_filler() => Some(word.head & 0xffff_ffff_ffff),
        Class::Character => match is_character(at + 1) {
            Some(next) => Some(1 << 63 | word.head << 24 | next.head),
            None => is_character(at.wrapping_sub(1)).is_none().then_some(1 << 63 | word.head),
        },
        _ => None,
    }
}

/// Adds the keys of a title, and gives its first term.
fn of_title(title: &str, scratch: &mut super::fold::Folded, keys: &mut Vec<u64>) -> Option<u64> {
    let title = &scratch.set(title).words;
    let terms = (0..title.len()).filter_map(|at| Some((term(title, at)?, title[at].len())));
    let mut terms: SmallVec<[(u64, usize); TITLE_TERMS]> = terms.take(TITLE_TERMS).collect();
    keys.extend(terms.windows(2).map(|pair| key(Kind::Title, [pair[0].0, pair[1].0, 0])));
    if let [first, second, third, ..] = terms[..] {
        keys.push(key(Kind::Title, [first.0, second.0, third.0]));
    }
    let opening = terms.first().map(|term| term.0);
    terms.sort_by_key(|&(_, length)| Reverse(length));
    keys.extend(terms.iter().take(3).map(|term| key(Kind::Title, [term.0, 0, 0])));
    opening
}

/// Adds the keys of a catalogue's record.
pub fn of_record(record: &Record<'_>, scratch: &mut super::fold::Folded, keys: &mut Vec<u64>) {
    let opening = of_title(&record.title, scratch, keys);
    if !record.other_title.is_empty() {
        of_title(&record.other_title, scratch, keys);
    }

    let year = record.issued.map(|date| u64::from(date.year));
    let volume = scratch.set(&record.volume).first_number().map(u64::from);
    let page = scratch.set(&record.pages).first_number().map(u64::from);
    let mut names = super::evidence::creators(record).iter().map(|name| {
        let words = &scratch.set(&name.literal).push(&name.family).words;
        let longest = (0..words.len()).min_by_key(|&at| Reverse(words[at].weight() as u32))?;
        term(&scratch.push(&name.given).words, longest)
    });
    let (author, second) = (names.next().flatten(), names.next().flatten());
    // A reference without authors or title starts with its journal.
    let venue = &scratch.set(&record.container).words;
    if let Some(author) = author.or_else(|| (0..venue.len()).find_map(|at| term(venue, at))) {
        let partners = [opening, second].into_iter().flatten();
        keys.extend(partners.map(|term| key(Kind::AuthorAndTerm, [author, term, 0])));
        let numbers = [year, volume, page].into_iter().flatten();
        keys.extend(numbers.map(|number| key(Kind::AuthorAndNumber, [author, number, 0])));
    }
    if let Some(page) = page {
        keys.extend([volume, year].into_iter().flatten().map(|number| key(Kind::Place, [number, page, 0])));
        keys.extend(volume.zip(year).map(|(volume, year)| key(Kind::Place, [volume, page, year])));
    }
    keys.extend(of_identifiers(record));
    keys.extend((!record.doi.is_empty()).then(|| of_doi(&record.doi)));
}

/// Adds the keys that the record of this reference may have been filed under.
pub fn of_query(query: &Query, printed: Option<&Record<'_>>, keys: &mut Vec<u64>) {
    let words = &query.text.words;
    let mut terms = SmallVec::<[u64; 64]>::new();
    let mut authors = SmallVec::<[u64; 8]>::new();
    for (at, term) in (0..words.len()).filter_map(|at| Some((at, term(words, at)?))).take(QUERY_TERMS) {
        let starts_names = query.roles[at] == Role::Name && at > 0 && query.roles[at - 1] != Role::Name;
        if terms.len() < LEADING_TERMS || starts_names && authors.len() < LEADING_TERMS + 2 {
            authors.push(term);
        }
        terms.push(term);
    }
    let numbers = words.iter().filter(|word| word.class == Class::Digits);
    let years: SmallVec<[u32; 4]> = (numbers.clone().filter(|word| word.is_year()).take(2).map(|word| word.number))
        .chain(printed.and_then(|record| record.issued).map(|date| date.year.into()))
        .collect();
    // Numbers in a title or an address come last, where there are too many.
    let mut numbers: SmallVec<[(bool, u32); 16]> = (words.iter().zip(&query.roles))
        .filter(|(word, _)| word.class == Class::Digits)
        .map(|(word, role)| (matches!(role, Role::Title | Role::Aside), word.number))
        .collect();
    numbers.sort_by_key(|number| number.0);
    let numbers = numbers.iter().take(QUERY_NUMBERS).map(|number| number.1).chain(years.iter().copied());
    let mut numbers: SmallVec<[u64; 16]> = numbers.map(u64::from).collect();
    numbers.sort_unstable();
    numbers.dedup();

    keys.extend(terms.iter().map(|&term| key(Kind::Title, [term, 0, 0])));
    keys.extend(terms.windows(2).map(|pair| key(Kind::Title, [pair[0], pair[1], 0])));
    keys.extend(terms.windows(3).map(|three| key(Kind::Title, [three[0], three[1], three[2]])));
    for &author in &authors {
        keys.extend(terms.iter().take(TITLE_TERMS).map(|&term| key(Kind::AuthorAndTerm, [author, term, 0])));
        keys.extend(numbers.iter().map(|&number| key(Kind::AuthorAndNumber, [author, number, 0])));
    }
    for &volume in &numbers {
        for &page in &numbers {
            keys.push(key(Kind::Place, [volume, page, 0]));
            keys.extend(years.last().map(|&year| key(Kind::Place, [volume, page, year.into()])));
        }
    }
    keys.extend(printed.into_iter().flat_map(of_identifiers));
}
