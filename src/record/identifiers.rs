//! arXiv and PubMed identifiers, ISBNs and ISSNs: by their cue words anywhere, or by their shape in an identifier span.

use alloc::string::String;

use super::fields::Fields;
use super::numerals::lookalike;
use super::tidy::tidy;
use super::words::{
    after, after_cue, before_cue, drop_marks, has_triple, is_among, is_dash, is_number, narrow, skip_marks, split_run,
};
use super::{Record, Text};
use crate::Label;

/// Finds the identifiers, and takes them out of the fields.
pub fn take<'a>(record: &mut Record<'a>, fields: &mut Fields<'a>) {
    let text = fields.text;
    // They come after the title, or in its last words if the parser slipped.
    let from = fields.position(Label::Title).map_or(0, |index| fields.list[index].end.saturating_sub(24));
    let mut reached = from;
    let in_cue = |[a, b, c]: [u8; 3]| {
        is_among([a | 0x20, b | 0x20, c | 0x20], [b"arx", b"bs/", b"pmi", b"pmc", b"ubm", b"isb", b"ssn"])
    };
    let tail = text.as_bytes().get(from..).filter(|tail| has_triple(tail, in_cue)).unwrap_or_default();
    for at in from..from + tail.len() {
        if matches!(text.as_bytes()[at] | 0x20, b'a' | b'p' | b'i')
            && at >= reached
            && let Some(rest) = text.get(at..).and_then(|from| after_identifier(record, from))
        {
            reached = text.len() - rest.len();
            fields.clear(before_cue(text[..at].trim_end(), &["pubmed", "e-", "e"]).map_or(at, str::len)..reached);
        }
    }
    let is_on_arxiv = |index| fields.label(index) == Some(Label::Journal) && is_arxiv(fields.value(index));
    let on_arxiv = (0..fields.list.len()).any(is_on_arxiv);
    for index in (0..fields.list.len()).rev() {
        let is_candidate = match fields.list[index].label {
            Label::Identifier | Label::Note => true,
            Label::Volume | Label::Pages => on_arxiv,
            _ => false,
        };
        if is_candidate && store_by_shape(record, fields.value(index)) {
            fields.list.remove(index);
        }
    }
    if record.arxiv.is_empty()
        && let Some((_, path)) = record.doi.split_once("/arXiv.").or_else(|| record.url.split_once("arxiv.org/pdf/"))
        && let Some((id, _)) = arxiv(path)
    {
        record.arxiv = id.into_owned().into();
    }
}

/// Whether a container is arXiv.
pub fn is_arxiv(container: &str) -> bool {
    after_cue(container, &["arxiv", "corr"]).is_some_and(|rest| !container.starts_with("Corr") || rest.is_empty())
}

/// Stores the identifier whose cue starts `text`, and returns the text after it.
fn after_identifier<'a>(record: &mut Record<'a>, text: &'a str) -> Option<&'a str> {
    if let Some(rest) = after(text, "arxiv").or_else(|| after(text, "abs/")) {
        let (id, rest) = arxiv(skip_marks(rest))?;
        record.arxiv = id;
        let subject = rest.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
        Some(subject.filter(|(name, _)| name.len() < 20 && !name.contains(' ')).map_or(rest, |(_, rest)| rest))
    } else if let Some(rest) = after_cue(text, &["pmid", "pubmed id", "pubmed"]) {
        let (number, rest) = split_run(skip_marks(rest), |c| c.is_ascii_digit());
        (1..=9).contains(&number.len()).then(|| record.pmid = number.into()).map(|()| rest)
    } else if after(text, "pmc").is_some() {
        let id = after(text, "pmcid").map_or(text, skip_marks);
        let (number, rest) = split_run(id.trim_start_matches("PMC").trim_start(), |c| c.is_ascii_digit());
        (number.len() >= 4).then(|| record.pmcid = ["PMC", number].concat().into()).map(|()| rest)
    } else {
        let is_book = after(text, "isbn").is_some();
        let rest = after(text, if is_book { "isbn" } else { "issn" })?;
        let rest = after_cue(skip_marks(rest), &["13:", "10:", "13 ", "10 ", "print", "online", "l "]).unwrap_or(rest);
        let number = skip_marks(rest);
        let found = if is_book { isbn(number) } else { issn(number) };
        let Some((value, rest)) = found else {
            // A wrong check digit: keep what was printed, but not as an identifier that others would trust.
            let (digits, _) = split_run(number, |c| c.is_ascii_digit() || is_dash(c) || c == 'X');
            let (printed, rest) = text.split_at(text.len() - number.len() + digits.len());
            return (digits.len() >= 7).then(|| record.note(tidy(printed))).map(|()| rest);
        };
        let slot = if is_book { &mut record.isbn } else { &mut record.issn };
        if slot.is_empty() {
            *slot = value;
        } else {
            record.note(tidy(&text[..text.len() - rest.len()]));
        }
        Some(rest)
    }
}

/// Stores a field that is nothing but an identifier without its cue.
fn store_by_shape<'a>(record: &mut Record<'a>, value: &'a str) -> bool {
    let whole =
        |found: Option<(Text<'a>, &str)>| found.filter(|(_, rest)| drop_marks(rest).is_empty()).map(|(id, _)| id);
    let (slot, id) = if let Some(id) = whole(arxiv(value)) {
        (&mut record.arxiv, id)
    } else if let Some(id) = whole(isbn(value)).filter(|id| id.starts_with("97") || id.matches('-').count() == 3) {
        (&mut record.isbn, id)
    } else if let Some(id) = whole(issn(value)).filter(|id| id == value && !starts_with_year(value)) {
        (&mut record.issn, id)
    } else {
        return false;
    };
    slot.is_empty().then(|| *slot = id).is_some()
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
