//! arXiv and PubMed identifiers, ISBNs and ISSNs, known by their cue words or by their shape.

use alloc::string::String;

use super::fields::Fields;
use super::tidy::tidy;
use super::{Record, Text};
use crate::text::letters::{is_dash, narrow};
use crate::text::numerals::lookalike;
use crate::text::slices::{after, after_cue, drop_marks, has_triple, is_among, is_number, skip_marks, split_run};

/// An identifier's value, and the field of a record that takes it.
pub struct Identifier<'a>(for<'r> fn(&'r mut Record<'a>) -> &'r mut Text<'a>, Text<'a>);

/// What follows a cue word.
pub struct Cued<'a> {
    /// `None` if the check digit is wrong.
    pub identifier: Option<Identifier<'a>>,
    pub printed: &'a str,
    /// The text after it.
    pub rest: &'a str,
}

/// Stores an identifier field, and tells whether it was of one of these kinds.
pub fn fill<'a>(record: &mut Record<'a>, fields: &Fields<'a>, index: usize) -> bool {
    let (field, gap) = (fields.list[index], fields.gap_before(index));
    let text = fields.slice(field.start - gap.len()..field.end);
    let cued = next_cued(text, 0)
        .filter(|(_, cued)| drop_marks(cued.rest).is_empty())
        .and_then(|(start, cued)| Some((cued.identifier?, start)));
    let Some((Identifier(slot, value), start)) = cued.or_else(|| Some((by_shape(fields.value(index))?, gap.len())))
    else {
        return false;
    };
    match slot(record) {
        slot if slot.is_empty() => *slot = value,
        slot if *slot == value => {}
        _ => record.note(tidy(&text[start..])),
    }
    true
}

/// Takes an arXiv or PubMed identifier from the DOI or the address.
pub fn fill_from_addresses(record: &mut Record<'_>) {
    if record.url.is_empty() && record.doi.is_empty() {
        return;
    }
    let page = ["/pubmed/", "/pubmed.ncbi.nlm.nih.gov/"].iter().find_map(|page| record.url.split_once(page));
    if let Some(number) = page.map(|(_, number)| number.trim_end_matches('/'))
        && is_number(number)
        && record.pmid.is_empty()
    {
        record.pmid = String::from(number).into();
    }
    if record.arxiv.is_empty()
        && let Some((_, path)) = record
            .doi
            .split_once("/arXiv.")
            .or_else(|| ["arxiv.org/abs/", "arxiv.org/pdf/"].iter().find_map(|page| record.url.split_once(page)))
        && let Some((id, _)) = arxiv(path)
    {
        record.arxiv = id.into_owned().into();
    }
}

/// Whether a container is arXiv.
pub fn is_arxiv(container: &str) -> bool {
    after_cue(container, &["arxiv", "corr"]).is_some_and(|rest| !container.starts_with("Corr") || rest.is_empty())
}

/// The first identifier with a cue word that starts at or after `from`, and where that starts.
pub fn next_cued(text: &str, from: usize) -> Option<(usize, Cued<'_>)> {
    let in_cue = |[a, b, c]: [u8; 3]| {
        is_among([a | 0x20, b | 0x20, c | 0x20], [b"arx", b"bs/", b"pmi", b"pmc", b"ubm", b"isb", b"ssn"])
    };
    let tail = text.as_bytes().get(from..).filter(|tail| has_triple(tail, in_cue))?;
    let mut starts = (from..).zip(tail).filter(|&(_, byte)| matches!(byte | 0x20, b'a' | b'p' | b'i'));
    starts.find_map(|(at, _)| Some((at, cued(text.get(at..)?)?)))
}

/// The identifier whose cue starts `text`.
fn cued<'a>(text: &'a str) -> Option<Cued<'a>> {
    let found = |identifier, start: &'a str, rest: &'a str| Cued {
        identifier,
        printed: &start[..start.len() - rest.len()],
        rest,
    };
    if let Some(start) = after(text, "arxiv").or_else(|| after(text, "abs/")).map(skip_marks) {
        let (id, rest) = arxiv(start)?;
        let subject = rest.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let tail = subject.filter(|(name, _)| name.len() < 20 && !name.contains(' ')).map_or(rest, |(_, rest)| rest);
        Some(Cued { rest: tail, ..found(Some(Identifier(|record| &mut record.arxiv, id)), start, rest) })
    } else if let Some(start) = after_cue(text, &["pmid", "pubmed id", "pubmed"]).map(skip_marks) {
        let (number, rest) = split_run(start, |c| c.is_ascii_digit());
        (1..=9)
            .contains(&number.len())
            .then(|| found(Some(Identifier(|record| &mut record.pmid, number.into())), start, rest))
    } else if after(text, "pmc").is_some() {
        let start = after(text, "pmcid").map_or(text, skip_marks);
        let (number, rest) = split_run(start.trim_start_matches("PMC").trim_start(), |c| c.is_ascii_digit());
        let id = Identifier(|record| &mut record.pmcid, ["PMC", number].concat().into());
        (number.len() >= 4).then(|| found(Some(id), start, rest))
    } else {
        let is_book = after(text, "isbn").is_some();
        let rest = after(text, if is_book { "isbn" } else { "issn" })?;
        let rest = after_cue(skip_marks(rest), &["13:", "10:", "13 ", "10 ", "print", "online", "l "]).unwrap_or(rest);
        let start = skip_marks(rest);
        match if is_book { isbn(start) } else { issn(start) } {
            Some((id, rest)) if is_book => Some(found(Some(Identifier(|record| &mut record.isbn, id)), start, rest)),
            Some((id, rest)) => Some(found(Some(Identifier(|record| &mut record.issn, id)), start, rest)),
            None => {
                let (digits, rest) = split_run(start, |c| c.is_ascii_digit() || is_dash(c) || c == 'X');
                (digits.len() >= 7).then(|| found(None, start, rest))
            }
        }
    }
}

/// The identifier in a field that is nothing but one, without its cue.
pub fn by_shape<'a>(value: &'a str) -> Option<Identifier<'a>> {
    let whole =
        |found: Option<(Text<'a>, &str)>| found.filter(|(_, rest)| drop_marks(rest).is_empty()).map(|(id, _)| id);
    if let Some(id) = whole(arxiv(value)) {
        Some(Identifier(|record| &mut record.arxiv, id))
    } else if let Some(id) = whole(isbn(value)).filter(|id| id.starts_with("97") || id.matches('-').count() == 3) {
        Some(Identifier(|record| &mut record.isbn, id))
    } else {
        let id = whole(issn(value)).filter(|id| id == value && !starts_with_year(value))?;
        Some(Identifier(|record| &mut record.issn, id))
    }
}

/// Whether this may be a year with a serial number, as reports have.
fn starts_with_year(value: &str) -> bool {
    value.starts_with("19") || value.starts_with("20")
}

/// The arXiv identifier that starts `text`, as `2011.94417v2` or `hep-th/0510251`, and the text after it.
fn arxiv(text: &str) -> Option<(Text<'_>, &str)> {
    let digits = |text| split_run(text, |c| c.is_ascii_digit());
    let (month, rest) = digits(text);
    let rest = if month.len() == 4 {
        let (serial, rest) = digits(rest.trim_start().strip_prefix('.')?.trim_start());
        ((4..=5).contains(&serial.len()) && ("01"..="12").contains(&&month[2..])).then_some(rest)?
    } else {
        let (archive, rest) =
            text.get(..24).unwrap_or(text).split_once('/').map(|(archive, _)| (archive, &text[archive.len() + 1..]))?;
        let is_archive = archive.starts_with(|c: char| c.is_ascii_lowercase())
            && archive.chars().all(|c| c.is_ascii_alphabetic() || c.is_whitespace() || matches!(c, '-' | '.'));
        let (serial, rest) = digits(rest.trim_start());
        (is_archive && serial.len() == 7).then_some(rest)?
    };
    let rest =
        rest.strip_prefix('v').map(digits).filter(|(version, _)| is_number(version)).map_or(rest, |(_, rest)| rest);
    let id = &text[..text.len() - rest.len()];
    Some((
        if id.contains(char::is_whitespace) { id.split_whitespace().collect::<String>().into() } else { id.into() },
        rest,
    ))
}

/// The first `count` digits of `text` with their hyphens, and the text after them. The last may be `X`.
fn digits_with_hyphens(text: &str, count: usize) -> Option<(String, &str)> {
    let mut out = String::with_capacity(17);
    let mut found = 0;
    for (at, c) in text.char_indices().take(3 * count) {
        match lookalike(c).or_else(|| matches!(c, 'X' | 'x').then_some('X').filter(|_| found + 1 == count)) {
            Some(digit) => {
                out.push(digit);
                found += 1;
            }
            None if is_dash(narrow(c)) && !out.ends_with('-') => out.push('-'),
            None if c.is_whitespace() || is_dash(c) => {}
            None => return None,
        }
        if found == count {
            let rest = &text[at + c.len_utf8()..];
            return (!rest.starts_with(|c: char| c.is_ascii_digit())).then_some((out, rest));
        }
    }
    None
}

/// The sum of the digits, each times the weight of its place.
fn weighted_sum(number: &str, weight: impl Fn(u32) -> u32) -> u32 {
    number.chars().filter(|&c| c != '-').zip(0..).map(|(c, place)| c.to_digit(10).unwrap_or(10) * weight(place)).sum()
}

fn isbn(text: &str) -> Option<(Text<'_>, &str)> {
    let long = digits_with_hyphens(text, 13).filter(|(number, _)| {
        number.starts_with("97")
            && !number.ends_with('X')
            && weighted_sum(number, |place| 1 + place % 2 * 2).is_multiple_of(10)
    });
    let short = || {
        let is_valid = |(number, rest): &(String, &str)| {
            !rest.starts_with('-') && weighted_sum(number, |place| 10 - place).is_multiple_of(11)
        };
        digits_with_hyphens(text, 10).filter(is_valid)
    };
    long.or_else(short).map(|(number, rest)| (number.into(), rest))
}

fn issn(text: &str) -> Option<(Text<'_>, &str)> {
    let (number, rest) = digits_with_hyphens(text, 8)?;
    let mut plain = number.replace('-', "");
    plain.insert(4, '-');
    weighted_sum(&number, |place| 8 - place).is_multiple_of(11).then_some((plain.into(), rest))
}
