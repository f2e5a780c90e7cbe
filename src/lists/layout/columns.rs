//! Columns that stand side by side on the same lines, as `pdftotext -layout` prints them.
//!
//! A gutter is a position that a band of lines leaves blank, with lines of some length on both sides. The band's left
//! side is read first, and each of the four regions (above, left, right, below) may hold more gutters.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Scale, Space};
use crate::lists::Rect;
use crate::lists::features::bucket;
use crate::lists::lexicon::{Heading, heading};
use crate::lists::row::Row;
use crate::lists::scan::{Marker, Profile};
use crate::text::letters::is_wide;

/// Anything narrower on one side of a gap is a marker, a key or a table's cell, and no column.
const NARROWEST_COLUMN: f32 = 18.0;
/// A table's cell of names is narrower than this.
const WIDEST_NAME: f32 = 34.0;
/// How many of the likeliest positions are tried in each region.
const CANDIDATES: usize = 8;
const DEEPEST_NESTING: u32 = 5;

/// A blank stretch within a row.
#[derive(Clone)]
struct Gap {
    bytes: Range<usize>,
    left: f32,
    right: f32,
}

struct Line {
    row: Row,
    gaps: SmallVec<[Gap; 2]>,
    narrowest: f32,
    is_boxed: bool,
}

/// How a line lies to a gutter.
enum Side {
    Left,
    Right,
    Both(Gap),
    Across,
}

/// The rows in reading order. `is_ordered` says that they are so already, but where two columns share a row.
pub fn split(rows: Vec<Row>, scale: Option<Scale>, is_ordered: bool) -> Vec<Row> {
    let mut ordered = Vec::with_capacity(rows.len());
    let lines = rows.into_iter().map(|row| {
        let gaps = scale.map_or_else(|| gaps_in_text(&row), |scale| gaps_between_boxes(&row, scale));
        // In plain text a Japanese character takes one position, so its columns take fewer.
        let is_japanese = scale.is_none() && !row.text.is_ascii() && row.text.contains(is_wide);
        let narrowest = if is_japanese { 0.6 * NARROWEST_COLUMN } else { NARROWEST_COLUMN };
        Line { row, gaps, narrowest, is_boxed: scale.is_some() }
    });
    order(lines.collect(), is_ordered, 0, &mut ordered);
    ordered
}

fn gaps_in_text(row: &Row) -> SmallVec<[Gap; 2]> {
    let (mut gaps, text) = (SmallVec::new(), &row.text);
    let (mut counted, mut x) = (0, row.frame.left);
    // Word processors and web pages keep a layout with no-break spaces, which are C2 A0.
    let may_start = |pair: &[u8]| matches!(pair, [b' ', b' ' | 0xC2] | [0xC2, 0xA0]);
    // Most rows have no gap. A fold has no early exit, so it runs as vector instructions.
    let pairs = text.bytes().zip(text.as_bytes().get(1..).unwrap_or_default().iter().copied());
    if !pairs.fold(false, |found, (one, next)| found | (one == b' ') & (next == b' ') | (next == 0xA0)) {
        return gaps;
    }
    while let Some(offset) = text.as_bytes()[counted..].windows(2).position(may_start) {
        let start = counted + offset;
        let end = text.len() - text[start..].trim_start_matches([' ', '\u{A0}']).len();
        let (left, width) = (x + text[counted..start].chars().count() as f32, text[start..end].chars().count());
        (counted, x) = (end, left + width as f32);
        if width >= 2 {
            gaps.push(Gap { bytes: start..end, left, right: x });
        }
    }
    gaps
}

fn gaps_between_boxes(row: &Row, scale: Scale) -> SmallVec<[Gap; 2]> {
    let gaps = row.parts.windows(2).filter_map(|pair| {
        let (left, right) = (scale.apply(pair[0].place.rect?).right, scale.apply(pair[1].place.rect?).left);
        (right - left >= 2.0).then(|| Gap { bytes: pair[0].end()..pair[1].at, left, right })
    });
    gaps.collect()
}

impl Line {
    fn side(&self, gutter: f32) -> Side {
        let frame = self.row.frame;
        if frame.left >= gutter - 3.0 {
            return Side::Right;
        }
        let near = self.gaps.iter().filter(|gap| gap.right >= gutter - 2.0 && gap.left <= gutter + 2.0);
        if let Some(widest) = near.max_by(|a, b| (a.right - a.left).total_cmp(&(b.right - b.left))) {
            return Side::Both(widest.clone());
        }
        if frame.right <= gutter + 2.0 {
            return Side::Left;
        }
        // A long line of the left column may leave a single space.
        let before = self.row.text.char_indices().nth((gutter - frame.left) as usize - 1).filter(|_| !self.is_boxed);
        match before {
            Some((at, space @ (' ' | '\u{A0}'))) => {
                Side::Both(Gap { bytes: at..at + space.len_utf8(), left: gutter - 1.0, right: gutter })
            }
            _ => Side::Across,
        }
    }

    fn cut(self, gap: &Gap) -> (Self, Self) {
        let (row, frame) = (&self.row, self.row.frame);
        let left = row.slice(0, gap.bytes.start, Rect { right: gap.left, ..frame });
        let right = row.slice(gap.bytes.end, row.text.len(), Rect { left: gap.right, ..frame });
        let before = self.gaps.iter().filter(|other| other.bytes.end <= gap.bytes.start).cloned();
        let after = self
            .gaps
            .iter()
            .filter(|other| other.bytes.start >= gap.bytes.end)
            .map(|other| Gap { bytes: other.bytes.start - gap.bytes.end..other.bytes.end - gap.bytes.end, ..*other });
        (Self { row: left, gaps: before.collect(), ..self }, Self { row: right, gaps: after.collect(), ..self })
    }
}

/// The positions at which text most often starts to the right of other text, from left to right.
fn candidates(lines: &[Line], is_ordered: bool) -> Vec<f32> {
    let margin = lines.iter().map(|line| line.row.frame.left).fold(f32::INFINITY, f32::min);
    let mut starts = Vec::new();
    for Line { row, gaps, narrowest, .. } in lines {
        // An engine that gives boxes has ordered the lines that it did not run together.
        let alone = (!is_ordered).then_some(row.frame.left);
        let is_column = |&x: &f32| x - margin > *narrowest && row.frame.right - x >= *narrowest;
        starts.extend(gaps.iter().map(|gap| gap.right).chain(alone).filter(is_column).map(|x| x.round() as i32));
    }
    if starts.len() < 2 {
        return Vec::new();
    }
    starts.sort_unstable();
    let mut votes: Vec<_> = starts.chunk_by(i32::eq).map(|same| (usize::MAX - same.len(), same[0])).collect();
    votes.sort_unstable();
    votes.truncate(CANDIDATES);
    votes.sort_unstable_by_key(|&(_, x)| x);
    votes.into_iter().map(|(_, x)| x as f32).collect()
}

/// The evidence for a gutter in a run of lines.
#[derive(Clone, Default)]
struct Band {
    lines: Range<usize>,
    score: i32,
    lefts: u32,
    rights: u32,
    /// Lines with text on both sides of a clear gap. A wide gap counts twice.
    shared: u32,
}

fn best_band(lines: &[Line], gutter: f32, is_ordered: bool) -> Option<Band> {
    let (mut best, mut band) = (None::<Band>, Band::default());
    for (index, line) in lines.iter().enumerate() {
        let frame = line.row.frame;
        let fills_left = |right: f32| right - frame.left >= line.narrowest;
        let fills_right = |left: f32| frame.right - left >= line.narrowest && left <= gutter + 10.0;
        let (left, right, score) = match line.side(gutter) {
            Side::Left => (fills_left(frame.right), false, 0),
            Side::Right => (false, fills_right(frame.left), 0),
            Side::Both(gap) if gap.right - gap.left < 2.0 => (false, false, -1),
            Side::Both(gap) => {
                (fills_left(gap.left), fills_right(gap.right), bucket(gap.right - gap.left, &[3.0, 6.0]).into())
            }
            Side::Across => (false, false, -30),
        };
        band.score += score + 3 * i32::from(right);
        (band.lefts, band.rights) = (band.lefts + u32::from(left), band.rights + u32::from(right));
        band.shared += if left && right { score as u32 } else { 0 };
        band.lines.end = index + 1;
        // An engine has ordered the columns that it did not run together, and its boxes of Japanese words leave gaps.
        let is_enough =
            if is_ordered { band.shared >= 8 } else { band.shared >= 3 || band.lefts.min(band.rights) >= 4 };
        if band.score < 0 || band.score == 0 && score < 0 {
            band = Band { lines: index + 1..index + 1, ..Band::default() };
        } else if is_enough && best.as_ref().is_none_or(|best| band.score >= best.score) {
            best = Some(band.clone());
        }
    }
    best
}

/// Where a list starts below both columns, and not within one of them.
fn break_before_list(lines: &[Line]) -> Option<usize> {
    let margin = lines.iter().map(|line| line.row.frame.left).fold(f32::INFINITY, f32::min);
    (1..lines.len()).find(|&index| {
        let Line { row, gaps, .. } = &lines[index];
        row.frame.top - lines[index - 1].row.frame.bottom >= 4.0
            && row.frame.left < margin + NARROWEST_COLUMN
            && gaps.is_empty()
            && heading(&row.text) == Heading::List
    })
}

/// Whether the lines are a table with the names on the left and their works on the right, and so no two columns.
fn has_names_on_left(lines: &[Line], gutter: f32) -> bool {
    let is_name = |text: &str| {
        let profile = Profile::of(text.trim_end_matches('-'));
        profile.marker == Marker::None && profile.names == profile.tokens.len()
    };
    let cells = lines.iter().filter_map(|line| match line.side(gutter) {
        Side::Both(gap) => {
            Some(gap.left - line.row.frame.left < WIDEST_NAME && is_name(&line.row.text[..gap.bytes.start]))
        }
        _ => None,
    });
    let (all, names) = cells.fold((0, 0), |(all, names), is_name| (all + 1, names + usize::from(is_name)));
    names >= 3 && 5 * names >= 4 * all
}

fn order(mut lines: Vec<Line>, is_ordered: bool, depth: u32, ordered: &mut Vec<Row>) {
    let mut chosen = None::<(f32, Band)>;
    for gutter in if depth < DEEPEST_NESTING { candidates(&lines, is_ordered) } else { Vec::new() } {
        // Hanging indents give a column two edges with much the same score. The first is the true one.
        let is_better = |band: &Band| chosen.as_ref().is_none_or(|(_, best)| band.score * 10 > best.score * 11);
        if let Some(band) = best_band(&lines, gutter, is_ordered).filter(is_better) {
            chosen = Some((gutter, band));
        }
    }
    let chosen = chosen.filter(|(gutter, band)| !has_names_on_left(&lines[band.lines.clone()], *gutter));
    let Some((gutter, band)) = chosen else { return ordered.extend(lines.into_iter().map(|line| line.row)) };

    let (mut start, end) = (band.lines.start, band.lines.end);
    start += break_before_list(&lines[start..end]).unwrap_or(0);
    let below = lines.split_off(end);
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for line in lines.split_off(start) {
        match line.side(gutter) {
            Side::Left | Side::Across => left.push(line),
            Side::Right => right.push(line),
            Side::Both(gap) => {
                let halves = line.cut(&gap);
                left.push(halves.0);
                right.push(halves.1);
            }
        }
    }
    for (region, starts_column) in [(lines, false), (left, false), (right, true), (below, true)] {
        let first = ordered.len();
        order(region, is_ordered, depth + 1, ordered);
        if let Some(row) = ordered.get_mut(first).filter(|_| starts_column) {
            row.shape.above = Space::NewColumn;
        }
    }
}
