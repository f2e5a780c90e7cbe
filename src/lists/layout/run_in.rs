//! A numbered list that is set as one paragraph, as the abstracts of meetings have it: `References: [1] … [2] …`.

use crate::lists::Rect;
use crate::lists::lexicon::{Heading, heading};
use crate::lists::row::Row;

/// What stands on either side of an entry's number.
const MARKERS: [(&str, &str); 3] = [("[", "]"), ("(", ") "), ("", ". ")];
/// The bytes of a heading that shares its row with the first entry.
const LONGEST_HEADING: usize = 28;
/// The list has ended if so many rows pass without the next number.
const LONGEST_ENTRY: usize = 8;
/// No printed line is longer, and each entry that is found copies the rest of its row.
const LONGEST_ROW: usize = 4096;

/// Gives the heading and each entry rows of their own.
pub fn part(rows: &mut Vec<Row>) {
    let Some((first, (open, close))) = (0..rows.len()).find_map(|index| Some((index, opening(rows, index)?))) else {
        return;
    };
    let (mut number, mut latest) = (1, 0);
    for (index, mut row) in rows.split_off(first).into_iter().enumerate() {
        while index <= latest + LONGEST_ENTRY
            && let Some(at) = find(&row.text, &format!("{open}{number}{close}"))
        {
            (number, latest) = (number + 1, index);
            if at > 0 {
                let (frame, end) = (row.frame, row.text[..at].trim_end().len());
                let right = frame.left + frame.width() * end as f32 / row.text.len() as f32;
                let before = row.slice(0, end, Rect { right, ..frame });
                rows.push(Row { shape: row.shape, ..before });
                row = row.slice(at, row.text.len(), frame);
            }
        }
        rows.push(row);
    }
}

/// The marker of a list that starts in this row. Only square brackets are plain enough under a heading of its own.
fn opening(rows: &[Row], index: usize) -> Option<(&'static str, &'static str)> {
    let text = &rows[index].text;
    let one = text.bytes().take(LONGEST_HEADING).position(|byte| byte == b'1')?;
    MARKERS.into_iter().find(|&(open, close)| {
        let Some(before) = text[..one].strip_suffix(open).filter(|_| text[one + 1..].starts_with(close)) else {
            return false;
        };
        let above = index.checked_sub(1).filter(|_| open == "[").map_or("", |above| &rows[above].text);
        heading(if before.is_empty() { above } else { before }) == Heading::List
    })
}

/// Where a marker opens the row or follows the end of a sentence.
fn find(text: &str, marker: &str) -> Option<usize> {
    let is_after_end = |&at: &usize| {
        at == 0
            || text[..at]
                .strip_suffix(' ')
                .is_some_and(|before| before.ends_with(['.', ':', ';']) || heading(before) == Heading::List)
    };
    text.match_indices(marker).map(|(at, _)| at).find(is_after_end).filter(|_| text.len() <= LONGEST_ROW)
}
