//! DOIs and URLs. They are found in the text itself; the parser's spans only help to say how far a broken one runs.

use alloc::borrow::Cow;
use alloc::string::String;
use core::ops::Range;

use super::fields::Fields;
use super::numerals::lookalike;
use super::words::{
    after, after_cue, before, before_cue, drop_marks, is_dash, is_japanese, is_number, narrow, split_run,
};
use super::{Record, Text, dates};
use crate::Label;

const SCHEMES: &[&str] = &["https", "http", "ftp"];

/// Words that announce an address.
#[rustfmt::skip]
const LEADS: &[&str] = &[
    "doi", "url", "uri", "available at", "available from", "available online at", "available online", "available",
    "retrieved from", "from", "online", "verfügbar unter", "online unter", "unter", "disponível em", "disponible en",
    "disponible sur", "入手先",
];

/// Words that start something else after an address.
#[rustfmt::skip]
const STOPS: &[&str] = &[
    "http", "https", "doi", "url", "pmid", "pmcid", "pubmed", "epub", "arxiv", "isbn", "issn", "accessed", "retrieved",
    "cited", "viewed", "visited", "last", "pp", "vol",
];

/// Finds the DOIs and URLs, and takes them out of the fields.
pub fn take<'a>(record: &mut Record<'a>, fields: &mut Fields<'a>) {
    let text = fields.text;
    let is_address = |label| matches!(label, Label::Doi | Label::Url);
    if memchr::memchr(b'/', text.as_bytes()).is_none() && !fields.list.iter().any(|field| is_address(field.label)) {
        return;
    }
    let mut from = 0;
    while let Some(start) = next_start(fields, from) {
        let end = start + without_closing_marks(&text[start..extent(fields, start)]).len();
        from = end.max(start + 1);
        // `www.example.org` or a DOI in the middle of a title is part of the title.
        let in_title = fields.at(start).is_some_and(|field| {
            field.label == Label::Title
                && field.start < start
                && (field.end > end + 1 || after(&text[start..], "www").is_some())
        });
        if !in_title && store(record, mended(&text[start..end])) {
            fields.clear(lead_start(fields, start)..end);
        }
    }
    // What is left has no scheme, like `example.org/page`, or is no address.
    for index in (0..fields.list.len()).rev() {
        if is_address(fields.list[index].label) {
            let value = mended(without_closing_marks(fields.value(index)));
            if fields.list[index].label == Label::Url && record.url.is_empty() && has_inner(&value, &['.', ':']) {
                record.url = value;
                fields.list.remove(index);
            } else {
                fields.list[index].label = Label::Note;
            }
        }
    }
    if record.doi.is_empty()
        && let Some(doi) = doi_in_page_address(&record.url)
    {
        record.doi = finished_doi(doi.into()).into_owned().into();
    }
}

/// Where the next address starts, at or after `from`.
fn next_start(fields: &Fields<'_>, from: usize) -> Option<usize> {
    let text = fields.text;
    let bytes = text.as_bytes();
    (from..bytes.len()).find(|&at| {
        let previous = || at.checked_sub(1).map_or(b' ', |before| bytes[before]);
        match bytes[at] {
            b'h' | b'H' | b'f' => SCHEMES
                .iter()
                .filter_map(|scheme| after(&text[at..], scheme))
                .any(|rest| rest.chars().map(narrow).take(5).filter(|c| !c.is_whitespace()).take(2).eq([':', '/'])),
            b'w' | b'W' => !previous().is_ascii_alphanumeric() && after(&text[at..], "www.").is_some(),
            b'1' | b'l' | b'I' => {
                matches!(bytes.get(at + 1), Some(b'0' | b'O'))
                    && (!previous().is_ascii_alphanumeric() || before(&text[..at], "doi").is_some())
                    && starts_doi(&text[at..])
            }
            _ => false,
        }
    })
}

/// Whether `text` starts with `10.`, a registrant's number and a slash, however broken or misread.
fn starts_doi(text: &str) -> bool {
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

/// Where the words that announce the address at `start` begin.
fn lead_start(fields: &Fields<'_>, start: usize) -> usize {
    let head = &fields.text[..start];
    let head = before(head, "doi.org/").map_or(head, |rest| before(rest, "dx.").unwrap_or(rest));
    let lead = before_cue(drop_marks(head), LEADS).map_or(head.len(), str::len);
    // A title may well end in `Online` or `Available`.
    match fields.at(lead) {
        Some(field) if field.start < lead && field.end <= start && field.label != Label::Note => head.len(),
        _ => lead,
    }
}

/// The end of the address that starts at `start`, across the breaks inside it.
fn extent(fields: &Fields<'_>, start: usize) -> usize {
    let text = fields.text;
    let is_labelled = |at| fields.at(at).is_some_and(|field| matches!(field.label, Label::Doi | Label::Url));
    let piece_end = |from: usize| {
        let mut previous = ' ';
        let stops = |&(at, c): &(usize, char)| {
            let in_path = matches!(previous, '/' | '=' | '#' | '_') || is_japanese(previous);
            let glued = at > 0 && starts_glued_word(previous, &text[from + at..]);
            previous = c;
            c.is_whitespace()
                || glued
                || matches!(
                    c,
                    '"' | '“' | '”' | '，' | '；' | '（' | '）' | '［' | '］' | '＞' | '⟩' | '\u{3001}'..='\u{301B}'
                )
                || (is_japanese(c) && !(in_path && is_labelled(from + at)))
        };
        let end = text[from..].char_indices().find(stops).map_or(text.len(), |(at, _)| from + at);
        // `page.html(accessed` or `page.html(2021年`: a bracket that stays open belongs to what follows.
        let piece = &text[from..end];
        let open =
            piece.rfind(['(', '[']).filter(|&at| !piece[at..].contains([')', ']']) && !is_labelled(from + at + 1));
        open.map_or(end, |at| from + at)
    };
    let mut end = piece_end(start);
    loop {
        let (space, _) = split_run(&text[end..], char::is_whitespace);
        let next = end + space.len();
        let next_end = piece_end(next);
        if space.is_empty() || next_end == next {
            return end;
        }
        let gap = Break {
            left: &text[start..end],
            right: &text[next..next_end],
            is_line_end: space.contains('\n'),
            is_labelled: is_labelled(next),
            is_pages: fields.at(next).is_some_and(|field| field.label == Label::Pages),
            ends_reference: drop_marks(&text[next_end..]).is_empty(),
        };
        if !gap.is_inside_address() {
            return end;
        }
        end = next_end;
    }
}

/// Whether `rest` is the next thing after an address, with only `previous` between them: `….URL`, `…;PMID:1`, `…[doi]`.
fn starts_glued_word(previous: char, rest: &str) -> bool {
    let ends_word = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\n', ':']);
    match previous {
        ',' | ';' => after_cue(rest, STOPS).is_some(),
        '.' => rest.starts_with(char::is_uppercase) && after_cue(rest, STOPS).is_some_and(ends_word),
        _ => rest.starts_with("[doi]"),
    }
}

/// White space after a piece of an address.
struct Break<'a> {
    left: &'a str,
    right: &'a str,
    is_line_end: bool,
    /// Whether the parser took `right` for part of an address.
    is_labelled: bool,
    is_pages: bool,
    /// Whether no word follows `right`.
    ends_reference: bool,
}

impl Break<'_> {
    fn is_inside_address(&self) -> bool {
        let Self { left, right, .. } = *self;
        let word = drop_marks(right);
        let last = left.chars().next_back().map_or(' ', narrow);
        let is_doi = left.starts_with(['1', 'l', 'I']) || left.get(..32).unwrap_or(left).contains("doi.");
        if self.is_unfinished(is_doi) {
            return true;
        }
        let in_sici = is_doi && (before(left, "CO;").is_some() || (left.ends_with(')') && right.contains('<')));
        if in_sici {
            return true;
        }
        let starts_other = after_cue(right, STOPS).is_some_and(|rest| {
            !rest.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['/', '-', '_'])
                && !rest.starts_with(".org")
        });
        let is_bracketed = right.starts_with(['(', '[', '<']) && !(is_doi && has_inner(word, &[')', '>']));
        if starts_other
            || is_bracketed
            || matches!(last, ',' | ';')
            || starts_doi(right)
            || (word.is_empty() && !self.is_labelled)
        {
            return false;
        }
        if is_dash(last) || matches!(last, '_' | '=' | '?' | '&' | '#' | '%' | '~' | '(' | '<') {
            return true;
        }
        let is_date = dates::read(word, true).is_some_and(|reading| {
            reading.length == word.len() && (reading.date.day > 0 || word.len() == 4 || reading.ambiguous)
        });
        let is_prose = word.chars().all(char::is_alphabetic) && word.starts_with(char::is_uppercase);
        if self.is_labelled && !(word.split('–').all(is_number) && word.contains('–') && last.is_alphanumeric()) {
            return !(last == '.' && !self.is_line_end && (is_prose || (is_date && !is_doi)) && self.ends_reference);
        }
        let is_technical = has_inner(word, &['/', '_', '.', '=']) && !word.starts_with(char::is_uppercase);
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        match last {
            _ if right.starts_with(['/', '.', '_', '-']) => right[1..].starts_with(char::is_alphanumeric),
            // `2019.08.014` reads as a date, but no date has a day of three digits.
            _ if is_date && word.rsplit('.').next().is_none_or(|day| day.len() != 3) => {
                is_doi && self.is_line_end && self.ends_reference && word.len() > 4
            }
            _ if is_prose || word.contains('–') || (self.is_pages && word.contains('-') && !self.is_line_end) => {
                false
            }
            '/' | '.' if self.is_line_end => {
                is_technical || self.ends_reference || (is_doi && has_digit) || word.contains('-')
            }
            '/' | '.' => {
                is_technical || (self.ends_reference && (is_doi || last == '/') && (has_digit || word.contains('-')))
            }
            _ => {
                (self.is_line_end || self.ends_reference)
                    && (is_technical || (is_doi && has_digit) || (self.is_line_end && self.ends_reference))
            }
        }
    }

    /// Whether the left side cannot be a whole address.
    fn is_unfinished(&self, is_doi: bool) -> bool {
        if self.left.len() > 48 {
            return false;
        }
        let whole = mended(self.left);
        if is_doi {
            return doi_part(&whole).is_none_or(|doi| doi.split_once('/').is_none_or(|(_, suffix)| suffix.is_empty()))
                && !whole.contains('%');
        }
        let host = whole.split_once("//").map_or(&*whole, |(_, host)| host);
        !has_inner(after(host, "www.").unwrap_or(host), &['.', '/']) && !host.contains("localhost")
    }
}

/// Whether one of `marks` stands between two letters or digits.
fn has_inner(text: &str, marks: &[char]) -> bool {
    text.trim_matches(|c: char| !c.is_alphanumeric()).contains(marks)
}

/// An address without the sentence's punctuation, and without brackets that it did not open.
fn without_closing_marks(mut address: &str) -> &str {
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
fn mended(address: &str) -> Text<'_> {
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
fn doi_part(address: &str) -> Option<&str> {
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

/// Puts an address in its place in the record. Returns whether it was one.
fn store<'a>(record: &mut Record<'a>, address: Text<'a>) -> bool {
    let (slot, value) = match doi_part(&address).map(|doi| address.len() - doi.len()..address.len()) {
        Some(range) => (&mut record.doi, finished_doi(part(address, range))),
        None => (&mut record.url, address),
    };
    if !has_inner(&value, &['/', '.']) || (value.starts_with("10.") && !has_inner(&value, &['/'])) {
        return false;
    }
    if slot.is_empty() {
        *slot = value;
    } else if !slot.eq_ignore_ascii_case(&value) {
        record.note(value);
    }
    true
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
