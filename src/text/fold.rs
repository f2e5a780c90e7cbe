//! Folding characters, so that spellings which differ in width, case, accents or a usual misreading hash alike.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// The runs that make words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Letters,
    Digits,
    Kanji,
    Hiragana,
    Katakana,
}

/// A character as the tokenizer sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folded {
    /// Part of a word.
    Word { script: Script, letter: char, upper: bool, lower: bool },
    /// White space or punctuation.
    Mark(char),
    /// An accent, a soft hyphen or a zero-width character.
    Invisible,
}

/// OCR cannot tell `l` from `I` in many faces, so they are one letter.
#[inline(always)]
pub const fn fold_ascii_letter(letter: u8) -> u8 {
    if letter | 0x20 == b'l' { b'i' } else { letter | 0x20 }
}

/// Emits what a character folds to: several letters for a ligature.
#[inline(always)]
pub fn fold(character: char, mut emit: impl FnMut(Folded)) {
    if let Some((script, letter)) = fold_japanese(character) {
        return emit(Folded::Word { script, letter, upper: false, lower: false });
    }
    let folded = match character {
        '\0'..='\x7f' => fold_simple(character),
        // A wide space often parts Japanese fields, so it stays apart from a narrow one.
        '\u{3000}' => Folded::Mark(character),
        '゛' | '゜' => Folded::Invisible,
        '\u{3041}'..='\u{30ff}' => fold_simple(plain_kana(character)),
        '\u{ff01}'..='\u{ff5e}' => fold_simple((character as u32 - 0xfee0) as u8 as char),
        '™' | '¨' | '¯' | '¸' => Folded::Mark(character),
        _ => return fold_parts(character, &mut emit),
    };
    emit(folded);
}

fn fold_parts(character: char, emit: &mut dyn FnMut(Folded)) {
    decompose_compatible(character, |part| emit(fold_simple(part)));
}

/// What a common kanji or kana folds to.
#[inline(always)]
pub fn fold_japanese(character: char) -> Option<(Script, char)> {
    match character {
        '\u{4e00}'..='\u{9fff}' => Some((Script::Kanji, character)),
        'ぁ'..='ゖ' => Some((Script::Hiragana, plain_kana(character))),
        'ァ'..='ヺ' | 'ー' => Some((Script::Katakana, plain_kana(character))),
        _ => None,
    }
}

/// A kana without its voicing mark, and large: OCR often misses the one and the other.
#[inline(always)]
fn plain_kana(kana: char) -> char {
    /// For each character of the kana blocks, the low byte of what it folds to.
    static LOW_BYTES: [u8; 256] = {
        // A kana and its voiced and small forms are neighbours in Unicode.
        const MOVES: [(&str, i8); 5] = [
            ("がぎぐげござじずぜぞだぢづでどばびぶべぼゞガギグゲゴザジズゼゾダヂヅデドバビブベボヾ", -1),
            ("ぱぴぷぺぽパピプペポ", -2),
            ("ゔヴ", -78),
            ("ヷヸヹヺ", -8),
            ("っゃゅょァィゥェォッャュョ", 1),
        ];
        let (mut bytes, mut low) = ([0; 256], 0);
        while low < 256 {
            bytes[low] = low as u8;
            low += 1;
        }
        let mut moves = MOVES.as_slice();
        while let [(kana, distance), other_moves @ ..] = moves {
            let mut utf8 = kana.as_bytes();
            while let [_, second, third, rest @ ..] = utf8 {
                let low = *second << 6 | *third & 0x3f;
                (bytes[low as usize], utf8) = (low.wrapping_add_signed(*distance), rest);
            }
            moves = other_moves;
        }
        bytes
    };
    char::from_u32(0x3000 | u32::from(LOW_BYTES[usize::from(kana as u8)])).unwrap_or(kana)
}

/// Folds a character that does not decompose.
#[inline]
fn fold_simple(character: char) -> Folded {
    let word = |script, letter| Folded::Word { script, letter, upper: false, lower: false };
    match character {
        'A'..='Z' | 'a'..='z' => Folded::Word {
            script: Script::Letters,
            letter: fold_ascii_letter(character as u8) as char,
            upper: character.is_ascii_uppercase(),
            lower: character.is_ascii_lowercase(),
        },
        '0'..='9' => word(Script::Digits, character),
        '\0'..=' ' | '\x7f' => Folded::Mark(' '),
        '~' | '〜' | '‐'..='―' | '−' | '─' | '━' | '⸺' | '⸻' => Folded::Mark('-'),
        '!'..='}' => Folded::Mark(character),
        '、' => Folded::Mark(','),
        '。' => Folded::Mark('.'),
        '・' | '·' | '•' | '∙' | '⋅' => Folded::Mark('・'),
        '\u{3041}'..='\u{3096}' | 'ゝ' => word(Script::Hiragana, plain_kana(character)),
        '\u{30a1}'..='\u{30fa}' | 'ー' | 'ヽ' => word(Script::Katakana, plain_kana(character)),
        '⺀'..='⻳' | '々'..='〇' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}' => {
            word(Script::Kanji, character)
        }
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' => {
            Folded::Invisible
        }
        _ if is_combining_mark(character) => Folded::Invisible,
        _ if character.is_whitespace() => Folded::Mark(' '),
        _ if character.is_alphanumeric() => Folded::Word {
            script: Script::Letters,
            letter: character.to_lowercase().next().unwrap_or(character),
            upper: character.is_uppercase(),
            lower: character.is_lowercase(),
        },
        _ => Folded::Mark(character),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kana_lose_their_voicing_as_unicode_says() {
        for kana in ('\u{3041}'..='\u{30ff}').filter(|kana| !"っゃゅょァィゥェォッャュョ".contains(*kana))
        {
            let mut parts = Vec::new();
            unicode_normalization::char::decompose_canonical(kana, |part| parts.push(part));
            assert_eq!(plain_kana(kana), parts[0], "{kana}");
        }
        assert_eq!("きっぷジャム".chars().map(plain_kana).collect::<String>(), "きつふシヤム");
    }
}
