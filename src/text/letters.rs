//! Classes of characters. Every step that asks what a kanji or a dash is, asks here.

/// A Chinese character in any of its languages, or a mark that stands for one.
#[inline]
pub const fn is_kanji(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '々' | '〆' | '〇' | '\u{20000}'..='\u{3FFFF}')
}

/// A hiragana, or one of its marks.
#[inline]
pub const fn is_hiragana(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{309F}')
}

/// A katakana in either width, or one of its marks.
#[inline]
pub const fn is_katakana(c: char) -> bool {
    matches!(c, '\u{30A1}'..='\u{30FA}' | '\u{30FC}'..='\u{30FF}' | '\u{FF66}'..='\u{FF9F}')
}

/// A Hangul syllable.
#[inline]
pub const fn is_hangul(c: char) -> bool {
    matches!(c, '\u{AC00}'..='\u{D7A3}')
}

/// A kanji or kana: a letter of a script that puts no spaces between words.
#[inline]
pub const fn is_unspaced(c: char) -> bool {
    c >= '\u{3005}' && (is_kanji(c) || is_hiragana(c) || is_katakana(c))
}

/// A letter of any script. The common ones spare the slow look-up in Unicode's tables.
#[inline]
pub fn is_letter(c: char) -> bool {
    matches!(c, 'А'..='я') || is_hangul(c) || is_unspaced(c) || c.is_alphabetic()
}

/// Whether a text has a kanji or kana.
pub fn has_unspaced(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(is_unspaced)
}

/// A letter or mark that is set among those, at twice the width of a Latin letter.
#[inline]
pub const fn is_wide(c: char) -> bool {
    matches!(c, '\u{2E80}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF01}'..='\u{FF60}' | '\u{20000}'..)
}

/// The width of a text, in Latin letters.
pub fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(|letter| 1 + usize::from(is_wide(letter))).sum() }
}

/// A hyphen, a dash or a rule, of any length.
#[inline]
pub const fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−' | '－' | '─' | '━' | '⸺' | '⸻')
}

/// A dash or a wave, which stands between the ends of a range.
#[inline]
pub const fn is_range_dash(c: char) -> bool {
    is_dash(c) || matches!(c, '~' | '～' | '〜' | '∼')
}

/// The same, with what OCR reads for it.
#[inline]
pub const fn is_range_mark(c: char) -> bool {
    is_range_dash(c) || c == 'ー'
}

/// The ASCII form of a full-width character.
#[inline]
pub const fn narrow(c: char) -> char {
    match c {
        '\u{FF01}'..='\u{FF5E}' => (c as u32 - 0xFEE0) as u8 as char,
        '\u{3000}' => ' ',
        _ => c,
    }
}
