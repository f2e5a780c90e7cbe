//! Numbers written in kanji, in Roman numerals, or with letters that OCR read for digits.

use alloc::string::String;
use core::fmt::Write;
use core::ops::Range;

use super::slices::split_run;

/// The numbers that are taken for years where nothing but their value speaks for it.
pub const LIKELY_YEARS: Range<u32> = 1500..2100;
/// The numbers that are read as years where a date is known to stand.
pub const POSSIBLE_YEARS: Range<u32> = 1000..LIKELY_YEARS.end;

fn kanji_digit(c: char) -> Option<u32> {
    match c {
        '○' | '◯' | '零' => Some(0),
        _ => "〇一二三四五六七八九".chars().zip(0..).find(|pair| pair.0 == c).map(|pair| pair.1),
    }
}

fn kanji_unit(c: char) -> Option<u32> {
    [('十', 10), ('廿', 20), ('卅', 30), ('百', 100), ('千', 1000)].iter().find(|pair| pair.0 == c).map(|pair| pair.1)
}

/// Whether `c` is a digit or a unit in kanji.
pub fn is_kanji_numeral(c: char) -> bool {
    !c.is_ascii() && (kanji_digit(c).is_some() || kanji_unit(c).is_some())
}

/// The number that starts `text`, in digits or in kanji (`二十三`, `一九八七`), and the text after it.
pub fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = split_run(text, |c| c.is_ascii_digit());
    if !digits.is_empty() {
        return Some((digits.parse().ok()?, rest));
    }
    // No number is this long, and the bound keeps a long run of numerals from being scanned again and again.
    let mut room = 0..12;
    let (kanji, rest) = split_run(text, |c| is_kanji_numeral(c) && room.next().is_some());
    let (mut total, mut pending) = (0u32, None::<u32>);
    for c in kanji.chars() {
        match kanji_unit(c) {
            Some(unit) => total = total.checked_add(pending.take().unwrap_or(1).checked_mul(unit)?)?,
            None => pending = Some(pending.unwrap_or(0).checked_mul(10)?.checked_add(kanji_digit(c)?)?),
        }
    }
    (!kanji.is_empty()).then_some((total.checked_add(pending.unwrap_or(0))?, rest))
}

/// The digit that OCR may have read as `c`.
pub fn lookalike(c: char) -> Option<char> {
    Some(match c {
        '0'..='9' => c,
        'O' | 'o' => '0',
        'l' | 'I' | '|' => '1',
        'Z' => '2',
        'S' => '5',
        'B' => '8',
        _ => return None,
    })
}

/// `text` with ASCII digits for its kanji and misread numerals.
///
/// `I` at the start of a number may be a section's letter, and is mended only if `mend_leading_i`.
pub fn with_digits(text: &str, mend_leading_i: bool) -> String {
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let (word, after_word) = split_run(rest, |c| c.is_ascii_alphanumeric() || c == '|');
        if !word.is_empty() {
            push_mended(&mut out, word, mend_leading_i);
            rest = after_word;
        } else if let Some((number, after_number)) = leading_number(rest) {
            // Writing to a string cannot fail.
            let _ = write!(out, "{number}");
            rest = after_number;
        } else {
            match c {
                'Ⅰ'..='Ⅻ' => unicode_normalization::char::decompose_compatible(c, |part| out.push(part)),
                _ => out.push(c),
            }
            rest = &rest[c.len_utf8()..];
        }
    }
    out
}

fn push_mended(out: &mut String, word: &str, mend_leading_i: bool) {
    // `S12`, `B7` and `e1O3` start with a real letter, and no number starts with a zero.
    let starts_number = |c: char| c.is_ascii_digit() || matches!(c, 'l' | '|') || (c == 'I' && mend_leading_i);
    let (prefix, number) = word.split_at(usize::from(!word.starts_with(starts_number)));
    let is_misread = number.chars().all(|c| lookalike(c).is_some())
        && !number.ends_with(['S', 'B', 'Z'])
        && (number.contains(|c: char| c.is_ascii_digit()) || word.starts_with(['l', '|']))
        && (prefix.is_empty() || number.starts_with(|c: char| c.is_ascii_digit()));
    out.push_str(prefix);
    if is_misread {
        out.extend(number.chars().filter_map(lookalike));
    } else {
        out.push_str(number);
    }
}

/// Whether `word` has only the letters of a small Roman numeral, in either case.
pub fn is_roman(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| b"ivxlc".contains(&byte.to_ascii_lowercase()))
}

/// The value of a Roman numeral in capitals.
pub fn roman(word: &str) -> Option<u16> {
    let (mut total, mut largest) = (0u16, 0);
    for letter in word.bytes().rev() {
        let value = [1, 5, 10, 50, 100, 500, 1000][b"IVXLCDM".iter().position(|&numeral| numeral == letter)?];
        // `IVI` takes away what it adds, and is a word.
        if value < largest && total.saturating_sub(largest) >= value {
            return None;
        }
        total = if value < largest { total.checked_sub(value)? } else { total.checked_add(value)? };
        largest = largest.max(value);
    }
    (total > 0).then_some(total)
}
