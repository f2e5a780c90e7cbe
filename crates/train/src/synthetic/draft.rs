//! A reference under construction: each character knows its field, so edits never break the labels.

use crate::{Example, Mark};

/// A field's mark, and a number that tells it from a neighbour with the same mark.
pub type Field = Option<(Mark, usize)>;

/// One character and its field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub letter: char,
    pub field: Field,
}

/// The cells of a labelled reference.
pub fn cells(example: &Example) -> Vec<Cell> {
    let numbered = example.pieces().enumerate();
    numbered.flat_map(|(number, (mark, text))| spell(text, mark.map(|mark| (mark, number)))).collect()
}

/// The cells of `text`, all in one field.
pub fn spell(text: &str, field: Field) -> impl Iterator<Item = Cell> {
    text.chars().map(move |letter| Cell { letter, field })
}

/// The text of some cells.
pub fn text(cells: &[Cell]) -> String {
    cells.iter().map(|cell| cell.letter).collect()
}

/// Rewrites the text of each field, and of each gap between fields.
pub fn rewrite(cells: &[Cell], mut change: impl FnMut(Option<Mark>, &str) -> String) -> Vec<Cell> {
    let mut changed = Vec::with_capacity(cells.len());
    for run in cells.chunk_by(|a, b| a.field == b.field) {
        let field = run[0].field;
        changed.extend(spell(&change(field.map(|(mark, _)| mark), &text(run)), field));
    }
    changed
}

/// The finished example. White space at a field's edge leaves the field, and at the reference's edge is dropped.
pub fn finish(cells: &[Cell]) -> Example {
    let printed = |cell: &Cell| !cell.letter.is_whitespace();
    let start = cells.iter().position(printed).unwrap_or(0);
    let end = cells.iter().rposition(printed).map_or(0, |last| last + 1);
    let mut example = Example::default();
    for run in cells[start..end].chunk_by(|a, b| a.field == b.field) {
        let text = text(run);
        let (before, rest) = text.split_at(text.len() - text.trim_start().len());
        let (words, after) = rest.split_at(rest.trim_end().len());
        example.push(None, before);
        example.push(run[0].field.map(|(mark, _)| mark), words);
        example.push(None, after);
    }
    example
}

/// One of `items`, at random.
pub fn pick<'a, T>(rng: &mut fastrand::Rng, items: &'a [T]) -> Option<&'a T> {
    // `u32` draws the same numbers on 32-bit and 64-bit targets.
    (!items.is_empty()).then(|| &items[rng.u32(..items.len() as u32) as usize])
}

/// True `percent` times in a hundred.
pub fn chance(rng: &mut fastrand::Rng, percent: u32) -> bool {
    rng.u32(..100) < percent
}
