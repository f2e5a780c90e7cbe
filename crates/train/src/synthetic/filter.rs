//! Changes of spelling that a template can ask for: initials, capitals, numerals and spacing.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::draft::{self, Cell};
use crate::Mark;
use shoshi::Label;
use shoshi::text::letters::is_unspaced;

/// A change to the text of a template's part.
#[derive(Clone, Copy, Debug)]
pub enum Filter {
    /// Rewrites each stretch of text.
    Words(fn(&str) -> String),
    /// Respells each run of digits, except in addresses and identifiers.
    Numerals(fn(&str) -> String),
    /// A space between Japanese and Latin text, as a PDF set by TeX gives when copied.
    Tex,
}

impl Filter {
    /// The filter that templates call `name`.
    pub fn named(name: &str) -> Option<Self> {
        Some(Self::Words(match name {
            "tex" => return Some(Self::Tex),
            "wide" => return Some(Self::Numerals(|digits| digits.chars().map(widen).collect())),
            "kanji" => return Some(Self::Numerals(|digits| digits.bytes().map(|digit| kanji(digit - b'0')).collect())),
            "counted" => return Some(Self::Numerals(counted)),
            "roman" => return Some(Self::Numerals(roman)),
            "ordinal" => return Some(Self::Numerals(ordinal)),
            "dotted" => |given| initials(given, ".", " "),
            "tight" => |given| initials(given, ".", ""),
            "spaced" => |given| initials(given, "", " "),
            "bare" => |given| initials(given, "", "").replace('-', ""),
            "upper" => str::to_uppercase,
            "lower" => str::to_lowercase,
            "headline" => headline,
            "sentence" => sentence,
            "traditional" => traditional,
            "undotted" => |text| text.replace('.', ""),
            "squeezed" => |text| text.replace(". ", "."),
            _ => return None,
        }))
    }

    /// The cells after the change.
    pub fn apply(self, cells: &[Cell]) -> Vec<Cell> {
        match self {
            Self::Words(change) => draft::rewrite(cells, |_, text| change(text)),
            Self::Numerals(spell) => {
                draft::rewrite(cells, |mark, text| if is_code(mark) { text.into() } else { numerals(text, spell) })
            }
            Self::Tex => space_between(cells, |a, b| {
                is_unspaced(a) && b.is_ascii_alphanumeric() || a.is_ascii_alphanumeric() && is_unspaced(b)
            }),
        }
    }
}

/// Whether a field is an address or an identifier, whose spelling no style changes.
pub fn is_code(mark: Option<Mark>) -> bool {
    matches!(mark, Some(Mark::Exact(Label::Doi | Label::Url | Label::Identifier)))
}

/// Puts a space between each pair of characters that `wanted` accepts.
pub fn space_between(cells: &[Cell], mut wanted: impl FnMut(char, char) -> bool) -> Vec<Cell> {
    let mut spaced = Vec::<Cell>::with_capacity(cells.len());
    for &cell in cells {
        if spaced.last().is_some_and(|last| wanted(last.letter, cell.letter)) {
            spaced.push(Cell { letter: ' ', ..cell });
        }
        spaced.push(cell);
    }
    spaced
}

/// The full-width form of a printed ASCII character.
pub fn widen(letter: char) -> char {
    char::from_u32(letter as u32 + 0xfee0).filter(|_| letter.is_ascii_graphic()).unwrap_or(letter)
}

fn initials(given: &str, stop: &str, gap: &str) -> String {
    let initial = |part: &str| Some(format!("{}{stop}", part.chars().find(|c| c.is_alphabetic())?.to_uppercase()));
    let word = |word: &str| word.split('-').filter_map(initial).collect::<Vec<_>>().join("-");
    let given = given.replace(".-", "-");
    given.split([' ', '.']).map(word).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(gap)
}

/// Chinese in the characters that Taiwan prints.
fn traditional(text: &str) -> String {
    static PAIRS: LazyLock<BTreeMap<char, char>> = LazyLock::new(|| {
        let lines = include_str!("traditional.txt").lines().filter(|line| !line.starts_with("//"));
        lines.flat_map(str::split_whitespace).filter_map(|pair| pair.chars().next().zip(pair.chars().nth(1))).collect()
    });
    text.chars().map(|letter| *PAIRS.get(&letter).unwrap_or(&letter)).collect()
}

fn headline(text: &str) -> String {
    const SMALL: [&str; 14] =
        ["a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with"];
    let word = |(index, word): (usize, &str)| match word.chars().next() {
        Some(first) if index == 0 || !SMALL.contains(&word) => {
            format!("{}{}", first.to_uppercase(), &word[first.len_utf8()..])
        }
        _ => word.into(),
    };
    text.split(' ').enumerate().map(word).collect::<Vec<_>>().join(" ")
}

fn sentence(text: &str) -> String {
    let mut opening = true;
    let word = |word: &str| {
        let keep = opening || word.chars().filter(|c| c.is_uppercase()).count() > 1;
        opening = word.ends_with([':', '.', '?']);
        if keep { word.into() } else { word.to_lowercase() }
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// Respells each run of digits.
fn numerals(text: &str, spell: fn(&str) -> String) -> String {
    let letters: Vec<char> = text.chars().collect();
    let run = |run: &[char]| match String::from_iter(run) {
        digits if run[0].is_ascii_digit() => spell(&digits),
        other => other,
    };
    letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(run).collect()
}

fn kanji(digit: u8) -> char {
    ['〇', '一', '二', '三', '四', '五', '六', '七', '八', '九'][usize::from(digit)]
}

/// `23` is 二十三. From a hundred on, the digits are spelt one by one.
fn counted(digits: &str) -> String {
    match digits.parse::<u8>() {
        Ok(number @ 10..100) => {
            let (tens, ones) = (number / 10, number % 10);
            [(tens > 1).then(|| kanji(tens)), Some('十'), (ones > 0).then(|| kanji(ones))].iter().flatten().collect()
        }
        _ => digits.bytes().map(|digit| kanji(digit - b'0')).collect(),
    }
}

fn roman(digits: &str) -> String {
    const ONES: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    const TENS: [&str; 10] = ["", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"];
    match digits.parse::<usize>() {
        Ok(number @ 1..400) => "C".repeat(number / 100) + TENS[number / 10 % 10] + ONES[number % 10],
        _ => digits.into(),
    }
}

fn ordinal(digits: &str) -> String {
    let ending = match digits.as_bytes() {
        [.., b'1', _] => "th",
        [.., b'1'] => "st",
        [.., b'2'] => "nd",
        [.., b'3'] => "rd",
        _ => "th",
    };
    format!("{digits}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filters_spell_as_print_does() {
        for (name, text, wanted) in [
            ("dotted", "Jean-Pierre K.", "J.-P. K."),
            ("tight", "J. B.", "J.B."),
            ("dotted", "H.-G.", "H.-G."),
            ("bare", "Éric van", "ÉV"),
            ("kanji", "1907年", "一九〇七年"),
            ("counted", "平成23年10月", "平成二十三年十月"),
            ("roman", "149", "CXLIX"),
            ("ordinal", "12 22", "12th 22nd"),
            ("sentence", "On DNA Repair: A Study", "On DNA repair: A study"),
            ("headline", "the use of force", "The Use of Force"),
            ("traditional", "历史学报", "歷史學報"),
            ("tex", "第2版", "第 2 版"),
        ] {
            let cells: Vec<_> = draft::spell(text, None).collect();
            assert_eq!(draft::text(&Filter::named(name).unwrap().apply(&cells)), wanted);
        }
    }
}
