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
    match c {
        '\0'..='\x7F' => c.is_ascii_alphabetic(),
        '\u{2000}'..='\u{206F}' | '\u{3000}'..='\u{3004}' | '\u{3008}'..='\u{3020}' | '！'..='＠' | '«' | '»' | '№' => {
            false
        }
        _ => is_common_letter(c) || c.is_alphabetic(),
    }
}

/// A capital, with the same saving.
#[inline]
pub fn is_upper(c: char) -> bool {
    match c {
        'Ѐ'..='џ' => c <= 'Я',
        _ => c.is_uppercase(),
    }
}

/// A letter or digit that takes no look-up to know.
#[inline]
pub const fn is_common_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, 'ß'..='ö' | 'ø'..='ſ' | 'Ѐ'..='џ') || is_hangul(c) || is_unspaced(c)
}

/// The scripts that tell a name or a title from its translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Writing {
    /// Latin letters, and all that is not named below.
    Latin,
    /// Cyrillic letters.
    Cyrillic,
    /// Kanji, kana and Hangul.
    EastAsian,
}

impl Writing {
    /// The script of a text. Latin words occur amid the others, and not the other way round.
    pub fn of(text: &str) -> Self {
        let of_letter = |c| match c {
            '\u{400}'..='\u{52F}' => Self::Cyrillic,
            _ if is_unspaced(c) || is_hangul(c) => Self::EastAsian,
            _ => Self::Latin,
        };
        if text.is_ascii() {
            return Self::Latin;
        }
        text.chars().map(of_letter).find(|&writing| writing != Self::Latin).unwrap_or(Self::Latin)
    }
}

/// Whether a text has Hangul.
pub fn has_hangul(text: &str) -> bool {
    let mut leads = super::search::places(text.as_bytes(), |byte, _| matches!(byte, 0xEA..=0xED));
    text.starts_with(is_hangul) || leads.any(|at| text[at..].starts_with(is_hangul))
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
    is_dash(c) || matches!(c, '~' | '～' | '〜' | '∼' | '﹣')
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
