//! What the writers share: escaping, numbers, dates and names as plain text.

use crate::record::{Date, Name, Record};

/// Appends `text`, handing each character whose first byte `is_special` to `replace`.
#[inline]
pub fn push_escaped(
    out: &mut String,
    text: &str,
    is_special: impl Fn(u8) -> bool,
    replace: impl Fn(&mut String, char),
) {
    // With no early exit the scan compiles to vectors, and most text has nothing to escape.
    if !text.bytes().fold(false, |found, byte| found | is_special(byte)) {
        return out.push_str(text);
    }
    let mut copied = 0;
    for (at, letter) in text.char_indices().filter(|&(at, _)| is_special(text.as_bytes()[at])) {
        out.push_str(&text[copied..at]);
        replace(out, letter);
        copied = at + letter.len_utf8();
    }
    out.push_str(&text[copied..]);
}

/// Whether the byte may start a character that [`on_one_line`] changes.
#[inline]
pub fn may_be_control(byte: u8) -> bool {
    (byte < 0x20) | (byte == 0x7f) | (byte == 0xc2) | (byte == 0xe2)
}

/// A space for a control character or a line break of any kind.
pub fn on_one_line(letter: char) -> char {
    if letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}') { ' ' } else { letter }
}

pub fn push_number(out: &mut String, number: impl itoa::Integer) {
    out.push_str(itoa::Buffer::new().format(number));
}

pub fn push_padded(out: &mut String, number: u16, width: usize) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number);
    out.extend((digits.len()..width).map(|_| '0'));
    out.push_str(digits);
}

/// Appends a probability with four decimals.
pub fn push_probability(out: &mut String, probability: f32) {
    let scaled = (probability.clamp(0.0, 1.0) * 10_000.0 + 0.5) as u16;
    out.push_str(if scaled == 10_000 { "1." } else { "0." });
    // The 1 in front keeps the zeros, and a fixed length is copied without a call.
    out.push_str(&itoa::Buffer::new().format(10_000 + scaled % 10_000)[1..5]);
}

/// The year, month and day, as far as they are known.
pub fn date_parts(date: Date) -> impl Iterator<Item = u16> {
    [date.year].into_iter().chain([date.month, date.day].into_iter().take_while(|&part| part > 0).map(u16::from))
}

/// `2016`, `2016-03` or `2016-03-04`.
pub fn iso_date(date: Date) -> String {
    let mut text = String::with_capacity(10);
    push_padded(&mut text, date.year, 4);
    for part in date_parts(date).skip(1) {
        text.push('-');
        push_padded(&mut text, part, 2);
    }
    text
}

pub fn season_name(date: Date) -> &'static str {
    ["", "Spring", "Summer", "Autumn", "Winter"].get(usize::from(date.season)).unwrap_or(&"")
}

/// The year of publication with its letter, or nothing.
pub fn printed_year(record: &Record<'_>) -> String {
    let mut text = String::new();
    if let Some(date) = record.issued {
        push_number(&mut text, date.year);
        text.extend(record.year_suffix);
    }
    text
}

/// The parts that are not empty, with `separator` between them.
pub fn joined<'a>(parts: impl IntoIterator<Item = &'a str>, separator: &str) -> String {
    let mut text = String::new();
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        if !text.is_empty() {
            text.push_str(separator);
        }
        text.push_str(part);
    }
    text
}

pub fn notes(record: &Record<'_>) -> String {
    joined(record.notes.iter().map(|note| &**note), "; ")
}

/// The family name with its particle: `van der Heuvelen`, `d’Alembert`, `al-Farabi`.
pub fn surname(name: &Name<'_>) -> String {
    joined([&*name.particle, &name.family], if name.particle.ends_with(['\'', '’', '-']) { "" } else { " " })
}

/// `Family, Given, Suffix`, or a body's name.
pub fn inverted_name(name: &Name<'_>) -> String {
    joined([&*name.literal, &surname(name), &name.given, &name.suffix], ", ")
}
