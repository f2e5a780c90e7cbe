//! What stands beside a page's text and is no part of it: line numbers in the margin, and ruby.

use super::{Scale, middle, quantile};
use crate::lists::Rect;
use crate::lists::row::Row;
use crate::text::letters::{is_hiragana, is_katakana};

/// A number that stands apart at one end of a row.
struct Number {
    row: usize,
    value: u32,
    /// Where it ends and the rest starts, or the rest ends and it starts.
    cut: usize,
    is_last: bool,
    /// Its own place, and that of the rest of the row.
    frame: Rect,
    rest: Rect,
}

impl Number {
    fn of(index: usize, row: &Row, is_last: bool, scale: Option<Scale>) -> Option<Self> {
        let text = &row.text;
        let digits = match is_last {
            true => text.bytes().rev().take_while(u8::is_ascii_digit).count(),
            false => text.bytes().take_while(u8::is_ascii_digit).count(),
        };
        if !(1..=5).contains(&digits) || is_last && digits == text.len() {
            return None;
        }
        let (own, others) = match is_last {
            true => (text.len() - digits..text.len(), 0..text[..text.len() - digits].trim_end().len()),
            false => (0..digits, text.len() - text[digits..].trim_start().len()..text.len()),
        };
        let spaces = text.len() - digits - others.len();
        if spaces == 0 && !others.is_empty() {
            return None;
        }
        let frame_of = |bytes: std::ops::Range<usize>| match scale {
            Some(scale) => {
                let parts = row.parts.iter().filter(|part| part.at < bytes.end && bytes.start < part.end());
                let places = parts.map(|part| row.place(part, bytes.start.max(part.at), bytes.end.min(part.end())));
                places.filter_map(|place| place.rect).reduce(Rect::union).map_or(row.frame, |rect| scale.apply(rect))
            }
            None => {
                let [left, right] = [bytes.start, bytes.end].map(|end| text[..end].chars().count() as f32);
                Rect { left: row.frame.left + left, right: row.frame.left + right, ..row.frame }
            }
        };
        let (cut, value) = (if is_last { others.end } else { others.start }, text[own.clone()].parse().ok()?);
        let (frame, rest) = (frame_of(own), frame_of(others));
        let gap = if is_last { frame.left - rest.right } else { rest.left - frame.right };
        (gap >= 2.0 || !is_last && !row.parts[0].face.is_raised).then_some(Self {
            row: index,
            value,
            cut,
            is_last,
            frame,
            rest,
        })
    }
}

/// Takes out the numbers that a manuscript has beside each line, or each fifth.
pub fn drop_line_numbers(rows: &mut Vec<Row>, scale: Option<Scale>) {
    let ends = rows.iter().enumerate().flat_map(|(index, row)| [(index, row, false), (index, row, true)]);
    let mut numbers: Vec<_> = ends.filter_map(|(index, row, is_last)| Number::of(index, row, is_last, scale)).collect();
    if numbers.len() < 3 {
        return;
    }
    let mut levels: Vec<f32> = rows.iter().map(|row| middle(row.frame)).collect();
    levels.sort_unstable_by(f32::total_cmp);
    levels.dedup_by(|lower, upper| *lower - *upper < 1.0);
    numbers.sort_by(|a, b| a.frame.right.total_cmp(&b.frame.right));
    let mut dropped = Vec::new();
    for column in numbers.chunk_by_mut(|a, b| b.frame.left < a.frame.right + 0.1) {
        column.sort_by(|a, b| a.frame.top.total_cmp(&b.frame.top));
        if are_line_numbers(column, rows, &levels) {
            let is_in_step = |index: usize| {
                let near = &column[index.saturating_sub(2)..column.len().min(index + 3)];
                near.iter().any(|other| matches!(other.value.abs_diff(column[index].value), 1 | 5))
            };
            dropped.extend((0..column.len()).filter(|&index| is_in_step(index)).map(|index| &column[index]));
        }
    }
    // A row with a number at each end loses the last first, so that the offset of the other still holds.
    dropped.sort_by_key(|number| !number.is_last);
    for &Number { row, cut, is_last, rest, .. } in dropped {
        let row = &mut rows[row];
        *row = match is_last {
            true => row.slice(0, cut, rest),
            false => row.slice(cut, row.text.len(), Rect { right: rest.right.min(row.frame.right), ..rest }),
        };
    }
    rows.retain(|row| !row.parts.is_empty());
}

fn are_line_numbers(column: &[Number], rows: &[Row], levels: &[f32]) -> bool {
    let steps = |step| column.windows(2).filter(|pair| pair[0].value + step == pair[1].value).count();
    let lines_between = |pair: &[Number]| {
        let [upper, lower] = [0, 1].map(|end| levels.partition_point(|&level| level < middle(pair[end].frame) - 1.0));
        lower.saturating_sub(upper)
    };
    if column.len() >= 3 && steps(5) + 1 == column.len() {
        return column.windows(2).all(|pair| pair[0].value % 5 == 0 && (3..=9).contains(&lines_between(pair)));
    }
    if column.len() < 6 || 10 * steps(1) < 8 * (column.len() - 1) {
        return false;
    }
    // A ruler of numbers may take no notice of the lines beside it.
    let pitches = || column.windows(2).map(|pair| pair[1].frame.top - pair[0].frame.top);
    let pitch = quantile(pitches().collect(), 0.5).unwrap_or_default();
    let even = pitches().filter(|other| (other / pitch - 1.0).abs() < 0.05).count();
    let is_ruler = column.len() >= 20 && 10 * even >= 9 * column.len();
    let skips = column.windows(2).filter(|pair| lines_between(pair) > 1).count();
    if !is_ruler && (3 * skips > column.len() || 3 * column.len() < levels.len()) {
        return false;
    }
    // The numbers of a list or of notes stand only where an entry starts.
    let text_by = |number: &Number| {
        let own = &rows[number.row];
        let is_beside =
            |row: &&Row| (middle(row.frame) - middle(own.frame)).abs() < 1.0 && row.frame.left > own.frame.right;
        match &own.text[number.cut..] {
            "" => rows.iter().find(is_beside).map(|row| (&*row.text, row.frame.left)),
            text => Some((text, number.rest.left)),
        }
    };
    let texts: Vec<_> = column.iter().map(|number| text_by(number).filter(|_| !number.is_last)).collect();
    let edge = quantile(texts.iter().flatten().map(|&(_, left)| left).collect(), 0.1).unwrap_or_default();
    let starts_no_entry = |text: &&Option<(&str, f32)>| {
        text.is_none_or(|(text, left)| {
            left > edge + 1.6
                || text.starts_with(|first: char| first.is_lowercase() || first == '[' || first.is_numeric())
        })
    };
    5 * texts.iter().filter(starts_no_entry).count() >= column.len()
}

/// Takes out the readings that are set in small kana beside kanji.
pub fn drop_ruby(rows: &mut Vec<Row>) {
    let is_kana =
        |row: &Row| row.text.chars().all(|letter| is_hiragana(letter) || is_katakana(letter) || letter == ' ');
    if rows.iter().any(is_kana) {
        let usual = quantile(rows.iter().filter(|row| !is_kana(row)).map(Row::size).collect(), 0.5).unwrap_or_default();
        rows.retain(|row| !(is_kana(row) && row.size() > 0.0 && row.size() < 0.62 * usual));
    }
}
