//! The characters that fonts name, made into those that a reader sees.

use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

/// Stands for a glyph whose font does not say what it is.
pub const UNKNOWN: char = char::REPLACEMENT_CHARACTER;
/// No glyph stands for more characters than this.
const LONGEST: usize = 32;

/// What one glyph stands for: most often one character, and several for a ligature.
pub type Letters = SmallVec<[char; 3]>;

/// Radicals that fonts name in place of the kanji that look the same, and that Unicode does not map to them.
const RADICALS: [&str; 2] = ["⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲", "母民虎西長青食骨鬼麦黄斉歯竜亀"];

/// `None` if the characters say nothing, so that another source may be asked.
pub fn plain(named: impl IntoIterator<Item = char>) -> Option<Letters> {
    let mut letters = Letters::new();
    for letter in named.into_iter().take(LONGEST) {
        match letter {
            _ if letter.is_whitespace() && !matches!(letter, '\u{B}' | '\u{C}' | '\u{85}') => letters.push(' '),
            UNKNOWN | '\u{FFFF}' => return None,
            _ if letter.is_control() => return None,
            // A soft hyphen that is drawn is a hyphen.
            '\u{AD}' | '\u{2010}' | '\u{2011}' => letters.push('-'),
            '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{E0100}'..='\u{E01EF}' => {
            }
            // Radicals, ligatures, and the forms of vertical writing and of Arabic.
            '\u{2F00}'..='\u{2FD5}' | '\u{FB00}'..='\u{FE19}' | '\u{FE30}'..='\u{FE48}' | '\u{FE70}'..='\u{FEFC}' => {
                letters.extend(letter.nfkc());
            }
            '\u{2E80}'..='\u{2EF3}' => {
                let mut pairs = RADICALS[0].chars().zip(RADICALS[1].chars());
                letters.push(pairs.find(|&(radical, _)| radical == letter).map_or(letter, |(_, kanji)| kanji));
            }
            // Adobe's private codes for old-style figures and small capitals, and Word's for the Symbol font.
            '\u{F721}'..='\u{F7FF}' => letters.push(char::from(letter as u8)),
            '\u{F020}'..='\u{F0FF}' => letters.push(symbol(letter as u8).unwrap_or(letter)),
            _ => letters.push(letter),
        }
    }
    Some(letters)
}

/// A character of the Symbol font.
pub fn symbol(code: u8) -> Option<char> {
    match code {
        b'-' => Some('−'),
        b' '..=b'?' | b'[' | b']' => Some(code.into()),
        b'A'..=b'Z' => "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ".chars().nth(usize::from(code - b'A')),
        b'a'..=b'z' => "αβχδεφγηιϕκλμνοπθρστυϖωξψζ".chars().nth(usize::from(code - b'a')),
        0xA2..=0xBE => "′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—".chars().nth(usize::from(code - 0xA2)),
        _ => None,
    }
}

/// The characters of a short text string.
pub fn of_text_string(bytes: &[u8]) -> Option<Letters> {
    match bytes {
        _ if bytes.len() > LONGEST => None,
        [0xFE, 0xFF, units @ ..] => {
            let units = units.as_chunks().0.iter().map(|&unit| u16::from_be_bytes(unit));
            plain(char::decode_utf16(units).map(|letter| letter.unwrap_or(UNKNOWN)))
        }
        _ => plain(bytes.iter().map(|&byte| if byte.is_ascii() { byte.into() } else { UNKNOWN })),
    }
}

/// The combining form of an accent that may be drawn as a glyph of its own.
pub fn combining(accent: char) -> Option<char> {
    Some(match accent {
        '`' | 'ˋ' => '\u{300}',
        '´' | 'ˊ' => '\u{301}',
        '^' | 'ˆ' => '\u{302}',
        '~' | '˜' => '\u{303}',
        '¯' | 'ˉ' => '\u{304}',
        '˘' => '\u{306}',
        '˙' => '\u{307}',
        '¨' => '\u{308}',
        '˚' => '\u{30A}',
        '˝' => '\u{30B}',
        'ˇ' => '\u{30C}',
        '¸' => '\u{327}',
        '˛' => '\u{328}',
        // Adobe's standard encoding has its accents where Latin-1 has these letters, and old fonts mix the two up.
        'Á' => '\u{300}',
        'Â' => '\u{301}',
        'Ã' => '\u{302}',
        'Ä' => '\u{303}',
        'È' => '\u{308}',
        'Ê' => '\u{30A}',
        'Ë' => '\u{327}',
        'Ï' => '\u{30C}',
        '\u{300}'..='\u{36F}' | '\u{3099}' | '\u{309A}' => accent,
        _ => return None,
    })
}

/// A letter with a combining accent, as one character.
pub fn accented(letter: char, accent: char) -> Option<char> {
    unicode_normalization::char::compose(if matches!(letter, 'ı' | 'õ') { 'i' } else { letter }, accent)
}
