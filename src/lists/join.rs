//! Joins a reference's rows into one line: hyphens, broken addresses, and Japanese without spaces.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Reference;
use super::row::Row;
use super::vocabulary::Vocabulary;
use crate::language::DATE_YEAR_UNIT;
use crate::language::hyphens::Hyphen;
use crate::text::address::dois;
use crate::text::letters::{is_dash, is_wide};
use crate::text::numerals::LIKELY_YEARS;

/// Fewer letters and digits than this are a stray marker or page number.
const SHORTEST: usize = 8;
/// In bytes. A longer row is no printed line, so it does not continue the row before.
const LONGEST_CONTINUATION: usize = 2048;

/// What stands for the author before.
const RULE: &str = "———";

#[derive(Debug, PartialEq)]
enum Seam {
    Space,
    Tight,
    /// Tight, without the hyphen.
    Mended,
    /// Tight, with a real hyphen for the soft one, which engines also give for the break in a range or a double name.
    Hardened,
}

/// The reference that these rows make, and then each stray row that would have spoilt it.
pub fn join(rows: &[&Row], repeats_author: bool, words: &Vocabulary) -> Vec<Reference> {
    if repeats_author {
        return Vec::from_iter(join_after(format!("{RULE} "), rows, words));
    }
    let is_stray = |row: &Row| row.text.len() > LONGEST_CONTINUATION;
    if let [first, rest @ ..] = rows
        && rest.iter().any(|row| is_stray(row))
    {
        let (strays, own): (Vec<&Row>, Vec<&Row>) = rest.iter().partition(|row| is_stray(row));
        // After a marker alone, the long row is the reference.
        if let Some(reference) = join_all(&[&[*first], &own[..]].concat(), words) {
            return [reference]
                .into_iter()
                .chain(strays.into_iter().filter_map(|row| join_all(&[row], words)))
                .collect();
        }
    }
    Vec::from_iter(join_all(rows, words))
}

/// The rows as one reference, unless that is too short to be one.
fn join_all(rows: &[&Row], words: &Vocabulary) -> Option<Reference> {
    let is_long = |joined: &Reference| joined.text.chars().filter(|c| c.is_alphanumeric()).nth(SHORTEST - 1).is_some();
    join_whole(rows, words).filter(is_long)
}

/// The rows as one text.
pub fn join_whole(rows: &[&Row], words: &Vocabulary) -> Option<Reference> {
    // A rule that stands for the author before may be drawn, and so be missing from the text.
    let opening = if rows.first()?.text.starts_with(['、', '，', ',']) { RULE } else { "" };
    join_after(opening.into(), rows, words)
}

fn join_after(opening: String, rows: &[&Row], words: &Vocabulary) -> Option<Reference> {
    let mut reference = Reference { text: opening, ..Reference::default() };
    reference.pieces.reserve(rows.iter().map(|row| row.parts.len()).sum());
    reference.text.reserve(rows.iter().map(|row| row.text.len() + 1).sum());
    for row in rows {
        let (is_spaced_out, mut is_first) = (is_spaced_out(row), true);
        for part in &row.parts {
            let text = &row.text[part.at..part.end()];
            let is_after_raised_marker = reference.pieces.len() == 1 && row.parts[0].face.is_raised;
            for run in runs(text, !is_spaced_out && part.place.rect.is_none()) {
                let (start, first) = (run.as_ptr().addr() - row.text.as_ptr().addr(), run.chars().next()?);
                let seam = match reference.text.chars().next_back() {
                    _ if reference.pieces.is_empty() => Seam::Tight,
                    Some(_) if is_first => seam(&reference.text, &row.text[start..], words),
                    Some(_) if is_after_raised_marker && start == part.at => Seam::Space,
                    Some(_) if part.face.is_attached && start == part.at => Seam::Tight,
                    Some(last) if is_spaced_out && is_wide(last) && (is_wide(first) || ",.;)".contains(first)) => {
                        Seam::Tight
                    }
                    Some('(') if is_spaced_out && is_wide(first) => Seam::Tight,
                    _ => Seam::Space,
                };
                match seam {
                    Seam::Space => reference.text.push(' '),
                    Seam::Tight => {}
                    Seam::Mended => remove_hyphen(&mut reference),
                    Seam::Hardened => {
                        remove_hyphen(&mut reference);
                        reference.text.push('-');
                    }
                }
                reference.pieces.push((reference.text.len(), row.place(part, start, start + run.len())));
                reference.text.push_str(run);
                is_first = false;
            }
        }
    }
    Some(reference)
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control()
}

/// The stretches that are copied as they stand: words, or with `keeps_spaces` runs of words that are one space apart.
fn runs(mut text: &str, keeps_spaces: bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_gap);
        let is_kept = |at: usize| keeps_spaces && text[at + 1..].starts_with(|next| !is_gap(next));
        let end = text.char_indices().find(|&(at, letter)| is_gap(letter) && !(letter == ' ' && is_kept(at)));
        let run;
        (run, text) = text.split_at(end.map_or(text.len(), |(at, _)| at));
        Some(run).filter(|run| !run.is_empty())
    })
}

fn remove_hyphen(reference: &mut Reference) {
    if let (Some(hyphen), Some((_, place))) = (reference.text.pop(), reference.pieces.last_mut()) {
        place.end -= hyphen.len_utf8() as u32;
    }
}

/// Whether the spaces between a row's Japanese characters are an engine's, and not the page's.
fn is_spaced_out(row: &Row) -> bool {
    // A document that knows its type knows its spaces too.
    if row.text.is_ascii() || row.parts[0].face.size > 0.0 {
        return false;
    }
    if row.parts.len() > 2 {
        return true;
    }
    let wide = row.text.chars().filter(|&letter| is_wide(letter)).count();
    let spaces = row.text.split(' ').filter(|word| word.starts_with(is_wide) && word.ends_with(is_wide)).count();
    spaces >= 4 && spaces * 3 >= wide
}

/// How a row joins the text before it.
fn seam(text: &str, row: &str, words: &Vocabulary) -> Seam {
    const LONGEST_WORD: usize = 400;
    let next = row.split(is_gap).next().unwrap_or_default();
    let letters = text.char_indices().rev().take(LONGEST_WORD).take_while(|&(_, letter)| letter != ' ');
    let word = letters.last().map_or("", |(start, _)| &text[start..]);
    let mut ending = word.chars().rev();
    let (Some(last), before, Some(first)) = (ending.next(), ending.next(), next.chars().next()) else {
        return Seam::Space;
    };
    if matches!(last, '\u{AD}' | '¬')
        && let Some(before) = before
    {
        let is_real = first.is_numeric() || before.is_lowercase() && first.is_uppercase();
        return if is_real { Seam::Hardened } else { Seam::Mended };
    }
    if is_wide(first) && word.contains("://") && last.is_ascii() {
        return Seam::Space;
    }
    if is_wide(last) || is_wide(first) {
        // Latin words after a comma or a stop keep their space, whatever comes on the other side.
        return if matches!(last, ',' | '.' | ';' | ':') { Seam::Space } else { Seam::Tight };
    }
    if is_address(word, next) {
        return if continues_address(word, next) { Seam::Tight } else { Seam::Space };
    }
    match before {
        Some(before)
            if matches!(last, '-' | '‐')
                && (before.is_alphabetic() || is_combining_mark(before))
                && first.is_alphabetic() =>
        {
            hyphen(&word[..word.len() - last.len_utf8()].nfc().collect::<String>(), row, words)
        }
        Some(before) if (is_dash(last) || matches!(last, '/' | '_')) && !is_dash(before) => Seam::Tight,
        _ => Seam::Space,
    }
}

fn hyphen(left: &str, right: &str, words: &Vocabulary) -> Seam {
    let is_no_letter = |letter: char| !letter.is_alphabetic();
    let halves = [left.rsplit(is_no_letter).next(), right.split(is_no_letter).next()];
    let is_upper = |half: &str| half.chars().nth(1).is_some() && !half.contains(char::is_lowercase);
    match Hyphen::between(left, right, halves.into_iter().flatten().all(is_upper)) {
        Hyphen::Hanging => Seam::Space,
        _ if is_old_arxiv_number(right) => Seam::Tight,
        rule if words.has_hyphen(left, right).unwrap_or(rule == Hyphen::Spelt) => Seam::Tight,
        _ => Seam::Mended,
    }
}

/// Whether a row starts with the end of a number such as `astro-ph/0003399`.
fn is_old_arxiv_number(row: &str) -> bool {
    let number = row.trim_start_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '.').strip_prefix('/');
    number.is_some_and(|number| number.bytes().take_while(u8::is_ascii_digit).count() == 7)
}

fn is_address(word: &str, next: &str) -> bool {
    let starts_word = |doi: &str| {
        word.len() + next.len() == doi.len() || !word[..word.len() + next.len() - doi.len()].ends_with(is_dash)
    };
    let is_doi =
        word.contains("10.") && dois(&[word, next].concat()).any(|doi| doi.len() > next.len() && starts_word(doi));
    is_doi || word.contains("://") || word.contains("www.") || word.ends_with("http:") || word.ends_with("https:")
}

fn continues_address(address: &str, next: &str) -> bool {
    let inner = next.trim_end_matches(['.', ',', ';', ':', ')', ']', '>']);
    let starts_another = ["http", "www.", "doi:", "DOI:"].iter().any(|start| next.starts_with(start));
    if next.starts_with(['(', '[']) && !inner.contains(')') || starts_another && !address.ends_with(['/', '=']) {
        return false;
    }
    let is_date = inner.len() <= 10 && inner.split('.').count() == 3 && !inner.contains(char::is_alphabetic);
    let is_path = inner.contains(['/', '.', '_', '=', '%', '?', '&', '#', '~']);
    let is_code = inner.contains(|letter: char| letter.is_ascii_digit());
    let is_extension = ["pdf", "htm", "html", "php", "aspx", "org", "com", "net", "de", "jp", "x"].contains(&inner);
    match address.chars().next_back() {
        Some('-' | '_' | '=' | '?' | '&' | '%' | '#' | '~' | ':') => true,
        Some('/') if address.ends_with("//") => true,
        _ if is_date || DATE_YEAR_UNIT.is_in(inner) => false,
        Some(')') => next.starts_with(|first: char| first.is_ascii_digit()) && inner.len() != 4,
        Some('/') => {
            is_path
                || is_code
                || inner.contains('-')
                || inner.len() < next.len() && !inner.starts_with(char::is_uppercase)
        }
        // A year after a full stop is the reference's own.
        Some('.') => {
            is_path || is_extension || is_code && !inner.parse().is_ok_and(|year| LIKELY_YEARS.contains(&year))
        }
        Some(',' | ';' | '>' | ']') => false,
        _ => {
            is_path
                || next.starts_with(['/', '.', '-'])
                || is_code && address.ends_with(|last: char| last.is_ascii_digit()) && inner.len() != 4
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_break_is_joined_as_a_reader_would() {
        let cases = [
            ("Vergütungsre-", "form", Seam::Mended),
            ("SOZIO-", "LOGIE", Seam::Mended),
            ("plu\u{AD}", "sieurs", Seam::Mended),
            ("131\u{AD}", "142", Seam::Hardened),
            ("Baden¬", "Württemberg", Seam::Hardened),
            ("Arbeits-", "und Sozialrecht", Seam::Space),
            ("Toron-", "to: Dundurn", Seam::Mended),
            ("Hu\u{308}t-", "tenwerke", Seam::Mended),
            ("Bu\u{308}-", "cher", Seam::Mended),
            ("low-", "to high-income", Seam::Space),
            ("Baden-", "Württemberg", Seam::Tight),
            ("evidence-", "based", Seam::Tight),
            ("self-", "report", Seam::Tight),
            ("[astro-", "ph/0003399].", Seam::Tight),
            ("EU-", "weite", Seam::Tight),
            ("S. 131-", "142.", Seam::Tight),
            ("Titel –", "Untertitel", Seam::Space),
            ("Frankfurt/", "New", Seam::Tight),
            ("電子情", "報通信学会", Seam::Tight),
            ("信学技報,", "PRMU2016-84", Seam::Space),
            ("https://www.", "example.jp/a", Seam::Tight),
            ("http://example.org/inter-", "net.htm", Seam::Tight),
            ("http://example.org/a.pdf.", "Accessed", Seam::Space),
            ("http://example.org/", "(2019)", Seam::Space),
            ("http://example.org/", "12.03.2019.", Seam::Space),
            ("doi:10.", "1000/abc", Seam::Tight),
            ("doi:10.1016/j.cell.", "2009.01.002.", Seam::Tight),
            ("doi:10.1000/182.", "2004.", Seam::Space),
            ("doi:10.1016/S0140-6736(05)", "67394-1.", Seam::Tight),
            ("(http://example.org/a)", "J.A.", Seam::Space),
            ("pp. 3-10.", "2004/5", Seam::Space),
        ];
        for (text, next, wanted) in cases {
            assert_eq!(seam(text, next, &Vocabulary::default()), wanted, "{text} | {next}");
        }
    }
}
