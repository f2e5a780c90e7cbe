//! Fonts whose glyphs are not what their names say. Publishers' typesetting systems made many.

use super::glyph::Glyph;
use super::letters::{UNKNOWN, symbol};

/// A font, and for each character that it names the one that it draws.
const SIGNS: [(&str, &[(char, char)]); 3] = [
    ("AdvPS44A44B", &[('e', '–'), ('d', '—'), ('$', '·')]),
    ("AdvP4C4E74", &[('¼', '='), ('þ', '+'), ('ð', '('), ('Þ', ')')]),
    ("AdvP4C4E59", &[('€', '¨')]),
];
/// These have Greek letters under Latin names, in the order of the Symbol font.
const GREEK: [&str; 5] = ["AdvGreek", "AdvPSGRE", "AdvPS3F4C13", "GreekwithMathPi", "MathematicalPi-One"];

/// What a font draws for a character that it names.
pub fn drawn(font: &str, named: char) -> char {
    if named.is_ascii_alphabetic() && GREEK.iter().any(|name| font.contains(name)) {
        return symbol(named as u8).unwrap_or(named);
    }
    let mut signs = SIGNS.iter().filter(|(name, _)| font.contains(name)).flat_map(|(_, signs)| *signs);
    signs.find(|sign| sign.0 == named).map_or(named, |sign| sign.1)
}

/// Mends what only a glyph's neighbours give away, whatever its font is called.
pub fn mend(glyphs: &mut Vec<Glyph>) {
    let mut has_ligatures = false;
    for index in 1..glyphs.len().saturating_sub(1) {
        let [last, own, next] = [&glyphs[index - 1], &glyphs[index], &glyphs[index + 1]];
        if last.letter.is_ascii_digit() && next.letter.is_ascii_digit() && is_dash(last, own, next) {
            glyphs[index].letter = '–';
        } else {
            has_ligatures |= second_half(own, next).is_some();
        }
    }
    if has_ligatures {
        let followers = glyphs.iter().skip(1).map(Some).chain([None]);
        let parted = glyphs.iter().zip(followers).flat_map(|(&own, next)| {
            let Some(letter) = next.and_then(|next| second_half(&own, next)) else { return [Some(own), None] };
            let middle = (own.start + own.end) / 2.0;
            let second = Glyph { letter, start: middle, follows_space: false, ..own };
            [Some(Glyph { letter: 'f', end: middle, ..own }), Some(second)]
        });
        *glyphs = parted.flatten().collect();
    }
}

fn touch(last: &Glyph, next: &Glyph) -> bool {
    (next.start - last.end).abs() < 0.1 * last.size && (next.baseline - last.baseline).abs() < 0.1 * last.size
}

/// Whether a glyph between two digits is the dash of a range.
fn is_dash(last: &Glyph, own: &Glyph, next: &Glyph) -> bool {
    let width = (own.end - own.start) / own.size;
    let is_misnamed = match own.letter {
        // Adobe's standard encoding has its dash where Latin-1 has this sign, which is wider.
        '±' => own.font == last.font && width < 0.52,
        'a'..='z' | '\u{E000}'..='\u{F8FF}' | UNKNOWN => own.font != last.font && !own.is_italic && width > 0.45,
        _ => false,
    };
    is_misnamed && last.font == next.font && touch(last, own) && touch(own, next)
}

/// The letter after `f` in a ligature of Adobe's standard encoding that is named as in Latin-1: `signi®cant`.
fn second_half(own: &Glyph, next: &Glyph) -> Option<char> {
    let letter = match own.letter {
        '®' => 'i',
        '¯' => 'l',
        _ => return None,
    };
    let is_as_wide = (0.45..0.68).contains(&((own.end - own.start) / own.size));
    (is_as_wide && next.letter.is_ascii_lowercase() && own.font == next.font && touch(own, next)).then_some(letter)
}
