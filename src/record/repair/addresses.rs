//! Finds DOIs and URLs in the text itself. The parser's spans only help to say how far a broken one runs.

use crate::Label;
use crate::language::{ADDRESS_LEAD, ADDRESS_STOP, ROW_SMALL};
use crate::record::addresses::{doi_part, has_inner, mended, without_closing_marks};
use crate::record::dates;
use crate::record::fields::Fields;
use crate::text::address::starts_doi;
use crate::text::letters::{is_dash, is_unspaced, narrow};
use crate::text::search::places;
use crate::text::slices::{after, before, drop_marks, is_number, split_run};

const SCHEMES: &[&str] = &["https", "http", "ftp"];

/// Gives each address a field of its own, and makes notes of fields that are none.
pub fn claim(fields: &mut Fields<'_>) {
    let text = fields.text;
    let is_address = |label| matches!(label, Label::Doi | Label::Url);
    if memchr::memchr(b'/', text.as_bytes()).is_none() && !fields.list.iter().any(|field| is_address(field.label)) {
        return;
    }
    let (mut from, mut claimed) = (0, smallvec::SmallVec::<[usize; 4]>::new());
    while let Some(start) = next_start(fields, from) {
        let end = start + without_closing_marks(&text[start..extent(fields, start)]).len();
        from = end.max(start + 1);
        // `www.example.org` or a DOI in the middle of a title is part of the title.
        let in_title = fields.at(start).is_some_and(|field| {
            field.label == Label::Title
                && field.start < start
                && (field.end > end + 1 || after(&text[start..], "www").is_some())
        });
        if let Some((label, own_start)) = kind(&text[start..end]).filter(|_| !in_title) {
            let confidence = fields.confidence(start + own_start..end);
            fields.clear(lead_start(fields, start)..end);
            fields.claim_as(label, start + own_start..end, confidence);
            claimed.push(start + own_start);
        }
    }
    // What is left has no scheme, like `example.org/page`, or is no address.
    let mut has_url =
        fields.list.iter().any(|field| field.label == Label::Url && claimed.binary_search(&field.start).is_ok());
    for field in fields.list.iter_mut().rev() {
        if is_address(field.label) && claimed.binary_search(&field.start).is_err() {
            let is_url = field.label == Label::Url && !has_url && has_inner(&text[field.start..field.end], &['.', ':']);
            field.label = if is_url { Label::Url } else { Label::Note };
            has_url |= is_url;
        }
    }
}

/// The label of a whole address, and where its field starts: a DOI's starts after its resolver.
fn kind(printed: &str) -> Option<(Label, usize)> {
    let address = mended(printed);
    match doi_part(&address) {
        Some(doi) => {
            let start = printed.char_indices().filter(|(_, c)| !c.is_whitespace()).nth(address.len() - doi.len())?.0;
            has_inner(doi, &['/', '%']).then_some((Label::Doi, start))
        }
        None => has_inner(&address, &['/', '.']).then_some((Label::Url, 0)),
    }
}

/// Where the next address starts, at or after `from`.
fn next_start(fields: &Fields<'_>, from: usize) -> Option<usize> {
    let text = fields.text;
    let bytes = text.as_bytes();
    let may_start = |a: u8, b: u8| {
        let is_pair = |first, second| (a | 0x20 == first) & (b | 0x20 == second);
        is_pair(b'h', b't')
            | is_pair(b'f', b't')
            | is_pair(b'w', b'w')
            | matches!(a, b'1' | b'l' | b'I') & matches!(b, b'0' | b'O')
    };
    places(bytes.get(from..)?, may_start).map(|at| from + at).find(|&at| {
        let previous = || at.checked_sub(1).map_or(b' ', |before| bytes[before]);
        match bytes[at] {
            b'h' | b'H' | b'f' => SCHEMES
                .iter()
                .filter_map(|scheme| after(&text[at..], scheme))
                .any(|rest| rest.chars().map(narrow).take(5).filter(|c| !c.is_whitespace()).take(2).eq([':', '/'])),
            b'w' | b'W' => !previous().is_ascii_alphanumeric() && after(&text[at..], "www.").is_some(),
            b'1' | b'l' | b'I' => {
                (!previous().is_ascii_alphanumeric() || before(&text[..at], "doi").is_some()) && starts_doi(&text[at..])
            }
            _ => false,
        }
    })
}

/// Where the words that announce the address at `start` begin.
fn lead_start(fields: &Fields<'_>, start: usize) -> usize {
    let head = &fields.text[..start];
    let head = before(head, "doi.org/").map_or(head, |rest| before(rest, "dx.").unwrap_or(rest));
    let lead = ADDRESS_LEAD.before(drop_marks(head)).map_or(head.len(), str::len);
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
            let in_path = matches!(previous, '/' | '=' | '#' | '_') || is_unspaced(previous);
            let glued = at > 0 && starts_glued_word(previous, &text[from + at..]);
            previous = c;
            c.is_whitespace()
                || glued
                || matches!(
                    c,
                    '"' | '“' | '”' | '，' | '；' | '（' | '）' | '［' | '］' | '＞' | '⟩' | '\u{3001}'..='\u{301B}'
                )
                || (is_unspaced(c) && !(in_path && is_labelled(from + at)))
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
            starts_prose: text[next_end..].strip_prefix(' ').is_some_and(|rest| {
                let word = split_run(rest, |c| c != ' ').0;
                ROW_SMALL.has(word) && word.len() < rest.len()
            }),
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
        ',' | ';' => ADDRESS_STOP.after(rest).is_some(),
        '.' => rest.starts_with(char::is_uppercase) && ADDRESS_STOP.after(rest).is_some_and(ends_word),
        '0'..='9' if rest.starts_with(['P', 'E']) => ADDRESS_STOP.after(rest).is_some_and(ends_word),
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
    /// Whether a preposition follows `right`, as in a page's footer: `12 of 14`.
    starts_prose: bool,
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
        let starts_other = ADDRESS_STOP.after(right).is_some_and(|rest| {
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
        // Words and counts after a whole address are no part of it, whatever the parser says.
        let is_plain =
            word.chars().all(char::is_alphabetic) && (is_prose || ROW_SMALL.has(word) || !self.ends_reference);
        let is_plain = is_plain || self.starts_prose && is_number(word);
        if is_plain && is_doi && (last.is_ascii_digit() || last == '.' && word.len() > 2 && is_prose) {
            return false;
        }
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
