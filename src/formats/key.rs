//! Citation keys, such as `thackray2016-k3f9x`: a name, the year, and a hash of the record.

use core::ops::Range;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::text::push_number;
use crate::record::{Name, Record};

const LONGEST_NAME: usize = 20;
/// How many different keys a document remembers, which bounds its memory at about 3 MB.
const REMEMBERED: usize = 100_000;

/// The key of a rendered entry, and where it stands in the entry.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    hash: u64,
    /// The bytes of the entry that follow the key.
    tail: usize,
}

/// Appends a record's key. It is ASCII and starts with a letter, so it suits BibTeX and `xml:id` as it is.
pub(super) fn write(record: &Record<'_>, out: &mut String) -> Range<usize> {
    let start = out.len();
    let person = record.authors.list.first().or(record.editors.list.first());
    match person {
        Some(name) if !name.family.is_empty() => push_letters(&name.family, out),
        Some(name) => push_letters(first_word(&name.literal), out),
        None => push_letters(first_word(&record.title), out),
    }
    if out.len() == start {
        out.push_str("ref");
    }
    if let Some(date) = record.issued {
        push_number(out, date.year);
        out.extend(record.year_suffix.filter(char::is_ascii_lowercase));
    }
    out.push('-');
    let hash = identity(record, person);
    out.extend(
        (0..5).map(|place| char::from(b"0123456789abcdefghjkmnpqrstvwxyz"[(hash >> (5 * place)) as usize % 32])),
    );
    start..out.len()
}

impl Key {
    /// The key at `place` in `out`, which ends where the entry ends.
    pub(super) fn at(place: Range<usize>, out: &str) -> Self {
        Self { tail: out.len() - place.end, hash: xxh3_64(out[place].as_bytes()) }
    }
}

/// The first word that is longer than an article.
fn first_word(text: &str) -> &str {
    text.split(' ').find(|word| word.len() > 3).unwrap_or(text)
}

fn push_letters(word: &str, out: &mut String) {
    let end = out.len() + LONGEST_NAME;
    let push = |letter: char| match letter {
        _ if out.len() >= end => {}
        'a'..='z' | 'A'..='Z' => out.push(letter.to_ascii_lowercase()),
        'ß' => out.push_str("ss"),
        'æ' | 'Æ' => out.push_str("ae"),
        'ø' | 'Ø' => out.push('o'),
        'ł' | 'Ł' => out.push('l'),
        'đ' | 'Đ' => out.push('d'),
        'ı' => out.push('i'),
        _ => {}
    };
    if word.is_ascii() { word.chars().for_each(push) } else { word.nfkd().for_each(push) }
}

/// A hash of the cleaned values that tell works apart, so that neither the list's numbers nor the way in which
/// the text was pasted changes a key.
fn identity(record: &Record<'_>, person: Option<&Name<'_>>) -> u64 {
    let name = person.map_or("", |name| if name.family.is_empty() { &name.literal } else { &name.family });
    let values: [&str; 10] = [
        name,
        &record.title,
        &record.container,
        &record.volume,
        &record.issue,
        &record.pages,
        &record.edition,
        &record.number,
        &record.doi,
        &record.url,
    ];
    values
        .into_iter()
        .filter(|value| !value.is_empty())
        .fold(0, |hash, value| xxh3_64_with_seed(value.as_bytes(), hash))
}

/// The keys of one document.
#[derive(Debug, Default)]
pub(super) struct Keys {
    uses: HashMap<u64, u64>,
    count: u64,
}

impl Keys {
    /// Appends an entry, with a number after its key if the document may hold that key already.
    pub fn append_unique(&mut self, rendered: &str, key: Key, out: &mut String) {
        self.count += 1;
        let number = if self.uses.len() < REMEMBERED {
            *self.uses.entry(key.hash).and_modify(|uses| *uses += 1).or_insert(1)
        } else {
            // The entry's place in the document is above every count of uses so far.
            self.count
        };
        match rendered.split_at_checked(rendered.len().wrapping_sub(key.tail)) {
            Some((head, tail)) if number > 1 => {
                out.push_str(head);
                out.push('-');
                push_number(out, number);
                out.push_str(tail);
            }
            _ => out.push_str(rendered),
        }
    }
}
