//! The order of a page's blocks, where the order that its lines came in is plainly not that of reading.

use std::ops::Range;

use crate::lists::Rect;
use crate::lists::lexicon::{Heading, heading};
use crate::lists::row::Row;

/// A page with more blocks than this is a table or a figure, or was drawn in no order.
const MOST_BLOCKS: usize = 96;
/// A line of a column is at least this wide.
const COLUMN: f32 = 18.0;

fn overlap(a: Rect, b: Rect) -> bool {
    a.left < b.right && b.left < a.right
}

/// Whether the lines of columns come turn about, as from an engine that reads straight across the page.
pub fn come_row_by_row(rows: &[Row]) -> bool {
    let lines = || rows.iter().map(|row| row.frame).filter(|frame| frame.width() >= COLUMN);
    let turns_back = |(last, next): &(Rect, Rect)| next.right < last.left && (next.top - last.top).abs() < 8.0;
    let turns = lines().zip(lines().skip(1)).filter(turns_back).count();
    turns >= 3 && 8 * turns >= lines().count()
}

/// A PDF may draw its notes first, or its columns from the right. This keeps its order but for such faults.
pub fn sort(mut rows: Vec<Row>) -> Vec<Row> {
    let Some(level) = list_below_columns(&rows) else { return sort_blocks(rows) };
    let below = rows.extract_if(.., |row| row.frame.bottom > level).collect();
    rows = sort_blocks(rows);
    rows.append(&mut sort_blocks(below));
    rows
}

/// The top of a list that is set across the page, in its own type, under all the columns of the text.
fn list_below_columns(rows: &[Row]) -> Option<f32> {
    let own = rows.iter().find(|row| row.text.len() < 32 && heading(&row.text) == Heading::List)?.frame;
    let band = own.top - 2.0..own.bottom + 0.5;
    let is_clear = rows.iter().filter(|row| row.frame.bottom > band.start && row.frame.top < band.end).count() == 1;
    let beside = || rows.iter().filter(|row| row.frame.left > own.right + COLUMN && row.frame.width() >= COLUMN);
    let by_top = |a: &&Row, b: &&Row| a.frame.top.total_cmp(&b.frame.top);
    let above = beside().filter(|row| row.frame.top < own.top).max_by(by_top)?;
    let below = beside().filter(|row| row.frame.top > own.top).min_by(by_top)?;
    let first = rows.iter().filter(|row| row.frame.top > own.bottom && overlap(row.frame, own)).min_by(by_top)?;
    let is_level = (below.frame.top - first.frame.top).abs() < 1.5;
    (is_clear && is_level && below.size() == first.size() && above.size() != first.size()).then_some(own.top)
}

fn sort_blocks(rows: Vec<Row>) -> Vec<Row> {
    let mut blocks = Vec::<(Range<usize>, Rect)>::new();
    for (index, row) in rows.iter().enumerate() {
        let follows = |above: Rect| overlap(above, row.frame) && (0.5..9.0).contains(&(row.frame.top - above.top));
        match blocks.last_mut() {
            Some((members, frame)) if follows(Rect { top: rows[index - 1].frame.top, ..*frame }) => {
                (members.end, *frame) = (index + 1, frame.union(row.frame));
            }
            _ => blocks.push((index..index + 1, row.frame)),
        }
    }
    if blocks.len() > MOST_BLOCKS {
        return rows;
    }
    let precedes = |a: usize, b: usize| {
        let [(first, one), (second, other)] = [&blocks[a], &blocks[b]];
        if overlap(*one, *other) {
            return one.bottom < other.top + 1.0 && one.top < other.top;
        }
        let are_columns = first.len().min(second.len()) >= 3 && one.width().min(other.width()) >= COLUMN;
        let is_beside = are_columns && one.top < other.bottom && other.top < one.bottom;
        let is_higher = first.len() >= 3 && one.width() >= COLUMN && one.bottom < other.top;
        one.right <= other.left && (is_beside || is_higher)
    };
    let all = 0..blocks.len();
    let mut waits: Vec<_> = all.clone().map(|b| all.clone().filter(|&a| precedes(a, b)).count()).collect();
    let (mut left, mut ranks) = (Vec::from_iter(all), vec![0; rows.len()]);
    for rank in 0..blocks.len() {
        let next = left.remove(left.iter().position(|&block| waits[block] == 0).unwrap_or(0));
        left.iter().filter(|&&other| precedes(next, other)).for_each(|&other| waits[other] -= 1);
        ranks[blocks[next].0.clone()].fill(rank);
    }
    if ranks.is_sorted() {
        return rows;
    }
    let mut ranked: Vec<_> = ranks.into_iter().zip(rows).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, row)| row).collect()
}
