//! What copying from a PDF, a web page or a database does to a reference.

use fastrand::Rng;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::draft::{self, Cell, chance, pick};
use super::filter::{is_code, space_between, widen};
use shoshi::Label;
use shoshi::text::letters::is_unspaced;

/// The cells after one kind of damage, drawn at random.
pub fn damage(cells: &[Cell], rng: &mut Rng) -> Vec<Cell> {
    let japanese = cells.iter().any(|cell| is_unspaced(cell.letter));
    let gaps = |change: &mut dyn FnMut(&str) -> String| {
        draft::rewrite(cells, |mark, text| if mark.is_none() { change(text) } else { text.into() })
    };
    let words = |change: &mut dyn FnMut(&str) -> String| {
        draft::rewrite(cells, |mark, text| if is_code(mark) { text.into() } else { change(text) })
    };
    match (rng.u32(..100), japanese) {
        (..22, _) => break_lines(cells, japanese, rng),
        (..29, _) => draft::rewrite(cells, |mark, text| {
            if mark.is_some() && text.contains(char::is_numeric) && !is_code(mark) {
                text.chars().map(|letter| look_alike(letter, 45, rng)).collect()
            } else {
                text.into()
            }
        }),
        (..32, false) => {
            gaps(&mut |gap| if chance(rng, 35) { gap.trim_matches([' ', ',', '.']).into() } else { gap.into() })
        }
        (..34, false) => words(&mut |text| text.replace(". ", " .").replace(", ", " ,")),
        (..36, false) => space_between(cells, |a, b| a != ' ' && ",;:".contains(b)),
        (..46, _) => {
            gaps(&mut |gap| if gap.trim().is_empty() || chance(rng, 40) { gap.into() } else { gap.replace(' ', "") })
        }
        (..52, _) => {
            space_between(cells, |a, b| a.is_alphanumeric() && ",.:;)，．）」』".contains(b) && chance(rng, 50))
        }
        (..58, _) => gaps(&mut |gap| {
            if chance(rng, 25) { gap.replace([',', '.', '，', '、', '．', ':'], " ") } else { gap.into() }
        }),
        (..62, _) => words(&mut |text| text.chars().map(|letter| look_alike(letter, 20, rng)).collect()),
        (..66, _) => {
            let quote = *pick(rng, &["\"", "'", "''", ""]).unwrap_or(&"");
            words(&mut |text| text.replace(['“', '”', '„', '«', '»'], quote).replace(['–', '—', '−', '―'], "-"))
        }
        (..69, _) => emphasise(cells, rng),
        (..78, true) => words(&mut |text| text.nfkc().collect()),
        (..83, true) => words(&mut |text| text.chars().map(widen).collect()),
        (..88, true) => space_between(cells, |a, b| is_unspaced(a) && is_unspaced(b)),
        (..94, true) => space_between(cells, |a, b| is_unspaced(a) && is_unspaced(b) && chance(rng, 25)),
        (_, true) => words(&mut |text| text.replace([' ', '　'], "")),
        (..75, false) => lose_italic_spaces(cells),
        (..80, false) => {
            let cased = if chance(rng, 75) { str::to_lowercase } else { str::to_uppercase };
            let is_sign = |letter: char| letter.is_ascii_punctuation();
            space_between(&words(&mut |text| cased(text)), |a, b| a != ' ' && b != ' ' && (is_sign(a) || is_sign(b)))
        }
        (..82, false) => words(&mut |text| text.to_uppercase()),
        (..85, false) => words(&mut |text| text.to_lowercase()),
        (..87, false) => words(&mut |text| text.replace(|letter: char| !letter.is_ascii(), "?")),
        (..89, false) => words(&mut |text| text.nfd().flat_map(spaced_accent).collect()),
        (..90, false) => words(&mut |text| text.nfd().filter(|&letter| !is_combining_mark(letter)).collect()),
        (..96, false) => gaps(&mut |gap| gap.replace([',', '.', ';', ':', '“', '”'], " ").replace("  ", " ")),
        (_, false) => space_between(cells, |a, b| a.is_alphabetic() && b.is_alphabetic() && chance(rng, 3)),
    }
}

/// Breaks the text into lines, which stay apart or are joined by spaces. Words are hyphenated; addresses just break.
fn break_lines(cells: &[Cell], japanese: bool, rng: &mut Rng) -> Vec<Cell> {
    let width = if japanese { rng.u32(22..50) } else { rng.u32(40..90) };
    let end = if chance(rng, 20) { "\n" } else { " " };
    let mut broken = Vec::<Cell>::with_capacity(cells.len() + 8);
    let mut column = 0;
    for (at, &cell) in cells.iter().enumerate() {
        column += 1;
        if column > width {
            let (before, field) = (cells[at - 1].letter, cell.field.filter(|_| cells[at - 1].field == cell.field));
            let in_word = at + 2 < cells.len() && cells[at - 2..at + 2].iter().all(|cell| cell.letter.is_lowercase());
            let in_code = is_code(field.map(|(mark, _)| mark));
            if cell.letter == ' ' {
                broken.extend(draft::spell(end, cell.field));
                column = 0;
                continue;
            } else if is_unspaced(cell.letter) || "-–".contains(before) || in_code && "/._".contains(before) {
                broken.extend(draft::spell(end, field));
                column = 0;
            } else if in_word && !in_code {
                broken.extend(draft::spell("-", field).chain(draft::spell(end, field)));
                column = 0;
            }
        }
        broken.push(cell);
    }
    broken
}

fn look_alike(letter: char, percent: u32, rng: &mut Rng) -> char {
    const PAIRS: [(char, char); 9] =
        [('1', 'l'), ('1', 'I'), ('0', 'O'), ('5', 'S'), ('I', 'l'), ('l', '1'), ('O', '0'), ('ー', '一'), ('.', ',')];
    PAIRS.iter().find(|(from, _)| *from == letter && chance(rng, percent)).map_or(letter, |&(_, to)| to)
}

/// Some PDFs give an accent as a character of its own, after a space: `Mu ¨ller`.
fn spaced_accent(letter: char) -> impl Iterator<Item = char> {
    const ACCENTS: [(char, char); 5] =
        [('\u{300}', '`'), ('\u{301}', '´'), ('\u{302}', 'ˆ'), ('\u{303}', '˜'), ('\u{308}', '¨')];
    let spacing = ACCENTS.iter().find(|(combining, _)| *combining == letter).map(|&(_, spacing)| spacing);
    spacing.map(|_| ' ').into_iter().chain([spacing.unwrap_or(letter)])
}

fn is_italic(cell: &Cell) -> bool {
    [Label::Journal, Label::Conference, Label::Booktitle]
        .iter()
        .any(|&label| cell.field.is_some_and(|(mark, _)| mark == label.into()))
}

/// Leaves the markup of italics around the container.
fn emphasise(cells: &[Cell], rng: &mut Rng) -> Vec<Cell> {
    let (open, close) = *pick(rng, &[("*", "*"), ("_", "_"), ("<i>", "</i>"), ("<em>", "</em>")]).unwrap_or(&("", ""));
    let mut marked = Vec::with_capacity(cells.len() + 9);
    for run in cells.chunk_by(|a, b| a.field == b.field) {
        let (open, close) = if is_italic(&run[0]) { (open, close) } else { ("", "") };
        marked.extend(draft::spell(open, None).chain(run.iter().copied()).chain(draft::spell(close, None)));
    }
    marked
}

/// Stripping the markup of italics often takes the spaces beside it.
fn lose_italic_spaces(cells: &[Cell]) -> Vec<Cell> {
    let beside = |at: usize| [at.wrapping_sub(1), at + 1].iter().any(|&at| cells.get(at).is_some_and(is_italic));
    let lost = |at: usize, cell: &Cell| cell.letter == ' ' && cell.field.is_none() && beside(at);
    cells.iter().enumerate().filter(|(at, cell)| !lost(*at, cell)).map(|(_, cell)| *cell).collect()
}
