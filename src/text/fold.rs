//! Folding characters, so that spellings which differ in width, case, accents or a usual misreading hash alike.

use unicode_normalization::char::{decompose_canonical, decompose_compatible, is_combining_mark};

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
    let caseless = |script, letter| Folded::Word { script, letter, upper: false, lower: false };
    let folded = match character {
        '\0'..='\x7f' => fold_simple(character),
        '\u{4e00}'..='\u{9fff}' => caseless(Script::Kanji, character),
        // A wide space often parts Japanese fields, so it stays apart from a narrow one.
        '\u{3000}' => Folded::Mark(character),
        '゛' | '゜' => Folded::Invisible,
        // A voiced kana decomposes into the plain one and a mark, which is invisible.
        '\u{3041}'..='\u{30ff}' => fold_simple(unvoiced(character)),
        '\u{ff01}'..='\u{ff5e}' => fold_simple((character as u32 - 0xfee0) as u8 as char),
        '™' | '¨' | '¯' | '¸' => Folded::Mark(character),
        _ => return fold_parts(character, &mut emit),
    };
    emit(folded);
}

fn fold_parts(character: char, emit: &mut dyn FnMut(Folded)) {
    decompose_compatible(character, |part| emit(fold_simple(part)));
}

fn unvoiced(kana: char) -> char {
    let mut first = None;
    decompose_canonical(kana, |part| first = first.or(Some(part)));
    first.unwrap_or(kana)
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
        '\u{3041}'..='\u{3096}' | 'ゝ' => word(Script::Hiragana, large_kana(character)),
        '\u{30a1}'..='\u{30fa}' | 'ー' | 'ヽ' => word(Script::Katakana, large_kana(character)),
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

/// Small kana are often read as large ones, which follow them in Unicode.
fn large_kana(kana: char) -> char {
    let small =
        matches!(kana, 'っ' | 'ゃ' | 'ゅ' | 'ょ' | 'ァ' | 'ィ' | 'ゥ' | 'ェ' | 'ォ' | 'ッ' | 'ャ' | 'ュ' | 'ョ');
    char::from_u32(kana as u32 + u32::from(small)).unwrap_or(kana)
}
