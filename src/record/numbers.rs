//! Volume, issue, pages and edition.

use alloc::borrow::Cow;
use alloc::string::String;

use super::Text;
use super::numerals::{is_roman, leading_number, with_digits};
use super::tidy::{tidy, trim};
use super::words::{
    after_cue, before_cue, drop_marks, is_dash, is_japanese, is_number, is_one_of, is_range_mark, narrow, skip_marks,
    split_run,
};

pub const VOLUME_CUES: &[&str] = &[
    "volume", "volumen", "vols", "vol", "band", "bd", "jahrgang", "jahrg", "jg", "tome", "tomo", "année", "anno",
    "año", "ano",
];
pub const ISSUE_CUES: &[&str] =
    &["issue", "iss", "number", "num", "núm", "nos", "no", "nr", "n°", "nº", "№", "#", "heft", "fasc"];
pub const PAGE_CUES: &[&str] = &["pages", "page", "pp", "págs", "pág", "pags", "pag", "seiten", "seite", "стр"];

/// Cues of one letter, which count only with their full stop.
const SHORT_CUES: &[&str] = &["v.", "t.", "n.", "h.", "p.", "s.", "с.", "С.", "т.", "Т."];
const ARTICLE_CUES: &[&str] =
    &["article no", "article number", "article id", "article", "art. no", "art", "paper", "at"];
const JAPANESE_LEADS: &[&str] = &["通巻", "通号", "第", "全"];
const JAPANESE_UNITS: &[&str] = &["巻", "卷", "号", "號", "集", "輯", "頁", "页", "ページ", "期"];

/// What follows a count of pages.
const COUNT_UNITS: &[&str] =
    &["pages", "pp", "pgs", "p", "seiten", "s", "págs", "páginas", "с", "leaves", "f", "sider", "blz"];

/// A number without the words around it: `23` from `Vol. 23`, `23. Jg.` or `第23巻`.
fn without_cues(value: &str) -> &str {
    let mut value = trim(value);
    for cues in [VOLUME_CUES, ISSUE_CUES, PAGE_CUES, SHORT_CUES, ARTICLE_CUES, JAPANESE_LEADS] {
        value = after_cue(value, cues).map(skip_marks).filter(|rest| !rest.is_empty()).unwrap_or(value);
    }
    for cues in [VOLUME_CUES, JAPANESE_UNITS] {
        value = before_cue(drop_marks(value), cues).map(drop_marks).filter(|rest| !rest.is_empty()).unwrap_or(value);
    }
    value.trim_end_matches('.')
}

/// A volume or an issue.
pub fn designation(value: &str) -> Text<'_> {
    if is_number(value) {
        return Cow::Borrowed(value);
    }
    let bare = without_cues(value);
    // `47e année`
    if let (number, "e" | "ème" | "re" | "º" | "st" | "nd" | "rd" | "th") = split_run(bare, |c| c.is_ascii_digit())
        && is_number(number)
        && !value.trim_end_matches('.').ends_with(bare)
    {
        return Cow::Borrowed(number);
    }
    let mut value = with_digits(&tidy(bare), false);
    if value.chars().all(|c| c.is_ascii_digit() || c == ' ' || c == 'I') && !is_roman(&value) && !value.is_empty() {
        value = with_digits(&value.replace(' ', ""), true);
    }
    let mut out = String::with_capacity(value.len());
    for c in value.chars().map(narrow) {
        if is_range_mark(c) && (c != 'ー' || !out.ends_with(is_japanese)) {
            out.truncate(out.trim_end_matches([' ', '-']).len());
            out.push('-');
        } else if c != ' ' || !out.ends_with('-') {
            out.push(c);
        }
    }
    Cow::Owned(out)
}

/// The number of pages, if that is what a pages field gives. `before` and `after` are the text around it.
pub fn page_count<'a>(before: &str, value: &'a str, after: &str) -> Option<Text<'a>> {
    if is_number(value) && !after.trim_start().starts_with(char::is_alphabetic) {
        return None;
    }
    let inside = before_cue(drop_marks(value), COUNT_UNITS).filter(|rest| !rest.ends_with(['-', '–']));
    let number = inside.map_or(value, drop_marks);
    let unit = if inside.is_some() { &value[number.len()..] } else { after }.trim_start();
    let cued =
        before_cue(drop_marks(before), PAGE_CUES).or_else(|| before_cue(before.trim_end(), &["p.", "s."])).is_some();
    // `45f.` is a page and the next, and `123S` a page of a supplement.
    let is_glued = !value[number.len()..].starts_with([' ', '\n']) && !after.starts_with([' ', '\n']);
    let is_unit = after_cue(unit, COUNT_UNITS).is_some()
        && !(unit.starts_with('f') || (is_glued && unit.starts_with(['s', 'S'])));
    let is_count = (is_unit && !cued) || before.ends_with('全') || value.starts_with('全');
    let mut parts =
        without_cues(number).split([',', '+', ' ', '\n']).filter(|part| !part.is_empty() && !is_roman(part));
    let count = parts.next().filter(|_| is_count && parts.next().is_none())?;
    Some(designation(count)).filter(|count| is_number(count))
}

/// The count in a whole book's `XII-340`, whose Roman numeral counts the front matter.
pub fn count_after_front_matter(value: &str) -> Option<Text<'_>> {
    let (front, body) = value.split_once(is_dash)?;
    (is_roman(front) && front.starts_with(char::is_uppercase) && is_number(body)).then(|| body.into())
}

/// The ends of a range that is printed with commas in its thousands, as `12,345–12,360`, each in its two parts.
pub fn range_in_thousands(value: &str) -> Option<[(&str, &str); 2]> {
    let (first, last) = value.split_once(is_dash)?;
    let ends = [first.split_once(',')?, last.split_once(',')?];
    let thousands = |(high, low): (&str, &str)| high.parse::<u8>().ok().filter(|_| low.len() == 3 && is_number(low));
    matches!(thousands(ends[1])?.checked_sub(thousands(ends[0])?)?, 0 | 1).then_some(ends)
}

/// Pages, with each range complete.
pub fn pages(value: &str) -> Text<'_> {
    match value.split_once(['-', '–']) {
        None if is_number(value) => return Cow::Borrowed(value),
        Some((first, last)) if is_number(first) && is_number(last) => {
            if last.len() >= first.len() && value.is_ascii() {
                return Cow::Borrowed(value);
            }
            let mut out = String::with_capacity(2 * first.len() + 2);
            push_range(&mut out, first, last);
            return Cow::Owned(out);
        }
        _ => {}
    }
    let value = without_cues(value);
    if let Some([first, last]) = range_in_thousands(value) {
        return Cow::Owned([first.0, first.1, "-", last.0, last.1].concat());
    }
    let mut joined = String::with_capacity(value.len());
    for word in value.split_inclusive([' ', '\n']) {
        match word.trim_end() {
            "to" | "bis" | "à" => joined.push('-'),
            _ => joined.extend(word.chars().filter(|c| !matches!(c, '頁' | '页')).map(narrow)),
        }
    }
    if !joined.is_ascii() {
        joined = joined.replace("ページから", "-");
    }
    let mut out = String::with_capacity(joined.len() + 4);
    for part in joined.split([',', ';', '、']).map(str::trim).filter(|part| !part.is_empty()) {
        if !out.is_empty() {
            out.push_str(", ");
        }
        push_part(&mut out, part);
    }
    if out == value { Cow::Borrowed(value) } else { Cow::Owned(out) }
}

/// Adds one page or range.
fn push_part(out: &mut String, part: &str) {
    // A dash that lost its encoding is `?`, U+FFFD or a bare space.
    let is_mark = |c: char| is_range_mark(c) || matches!(c, '?' | '\u{FFFD}');
    let lost_dash = part.split_once([' ', '\n']).filter(|(first, last)| {
        is_number(first) && is_number(last) && first.len() > 1 && (first.len(), first) < (last.len(), last)
    });
    let all_ends = || part.split(is_mark).map(str::trim).filter(|end| !end.is_empty());
    let mut ends = all_ends();
    let squeezed = |end: &str, mend_i| {
        let is_spaced_number = end
            .split_whitespace()
            .zip(0..)
            .all(|(word, place)| (place == 0 && word.len() == 1) || leading_number(word).is_some());
        let end: Text<'_> = if is_spaced_number { end.split_whitespace().collect() } else { tidy(end) };
        with_digits(without_cues(&end), mend_i)
    };
    match (lost_dash, ends.next(), ends.next(), ends.next()) {
        (Some((first, last)), ..) => push_range(out, first, last),
        (_, Some(first), Some(last), None) => {
            // `I12-I15` lies in section I, but `I05-122` is misread.
            let mend_i = !(first.starts_with('I') && last.starts_with('I')) && first.len() <= last.len();
            push_range(out, &squeezed(first, mend_i), &squeezed(last, mend_i));
        }
        _ => {
            for (index, end) in all_ends().enumerate() {
                out.push_str(if index > 0 { "-" } else { "" });
                out.push_str(&squeezed(end, false));
            }
        }
    }
}

/// Adds a range, with the digits and the letter that its end leaves out: `1198-204`, `S88-96`.
fn push_range(out: &mut String, first: &str, last: &str) {
    let (letters, rest) = split_run(first, |c| c.is_ascii_alphabetic());
    let (start, suffix) = split_run(rest, |c| c.is_ascii_digit());
    let (end, end_suffix) = split_run(last.strip_prefix(letters).unwrap_or(last), |c| c.is_ascii_digit());
    out.extend([first, "-"]);
    let shared = start.len().saturating_sub(end.len());
    // A leading zero marks an article number such as `e00648-15`.
    let is_range = is_number(end)
        && is_number(start)
        && !start.starts_with('0')
        && suffix.len() <= 1
        && (letters.len() <= 1 || !letters.contains(char::is_lowercase))
        && (end.len() > start.len() || end > &start[shared..]);
    if is_range {
        out.extend([letters, &start[..shared], end, end_suffix]);
    } else {
        out.push_str(last);
    }
}

#[rustfmt::skip]
const ORDINALS: &[&[&str]] = &[
    &["first", "erste", "première", "primera", "初"], &["second", "zweite", "deuxième", "segunda", "seconda", "再"],
    &["third", "dritte", "troisième", "tercera", "terza"], &["fourth", "vierte", "quatrième", "cuarta"],
    &["fifth", "fünfte", "cinquième", "quinta"], &["sixth", "sechste"], &["seventh", "siebte"], &["eighth", "achte"],
    &["ninth", "neunte"], &["tenth", "zehnte"], &["eleventh"], &["twelfth"],
];

#[rustfmt::skip]
const EDITION_WORDS: &[&str] = &[
    "st", "nd", "rd", "th", "d", "e", "a", "ª", "º", "re", "ème", "ed", "edn", "edition", "éd", "édition", "aufl", "auflage",
    "edición", "edição", "edizione", "druk", "wyd", "版",
];

/// An edition: its number if the words say no more than that.
pub fn edition(value: &str) -> Text<'_> {
    let value = trim(value);
    let start = value.trim_start_matches(['第', ' ']);
    let named = || ORDINALS.iter().zip(1..).find_map(|(words, number)| Some((number, after_cue(start, words)?)));
    let says_no_more = |(_, rest): &(u32, &str)| {
        rest.split(|c: char| !c.is_alphanumeric()).all(|word| word.is_empty() || is_one_of(word, EDITION_WORDS))
    };
    match leading_number(start).or_else(named).filter(says_no_more) {
        Some((number, _)) => Cow::Owned(alloc::format!("{number}")),
        None => tidy(value),
    }
}

/// Whether `gap` is nothing but the dash of a range.
pub fn is_range_gap(gap: &str) -> bool {
    let gap = gap.trim();
    !gap.is_empty() && gap.len() <= 6 && gap.chars().all(|c| is_dash(c) || matches!(c, '～' | '〜' | '~'))
}
