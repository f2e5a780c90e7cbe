//! From one page's lines to rows in reading order, each with its indent, its fill and the space above it.

mod blocks;
mod clutter;
mod columns;
mod fragments;
pub mod furniture;
mod run_in;

use super::Rect;
use super::row::Row;
use super::scan::Profile;
use super::vocabulary::Vocabulary;
use crate::read::Face;
use crate::text::letters::width;

/// How many rows on each side set a row's margins.
const NEIGHBOURS: usize = 7;
/// A row whose left edge is further than this from another's belongs to some other block.
const DEEPEST_INDENT: f32 = 14.0;

/// This many lines in one size of type show its leading.
const OWN_LEADING: usize = 8;

/// A running head or foot has at most this many lines.
const EDGE_LINES: u8 = 3;

/// The space above a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    #[default]
    None,
    Slight,
    Line,
    Wide,
    NewColumn,
    NewPage,
}

/// A row's place among its neighbours.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub is_boxed: bool,
    pub above: Space,
    /// The number of the run of rows, one below the other, that it belongs to.
    pub column: u32,
    /// Its distance from the left margin, and from the right.
    pub indent: f32,
    pub room: f32,
    /// Its distance from the left edge of most rows in its column.
    pub column_offset: f32,
    /// The distance between the margins.
    pub measure: f32,
    /// Whether any row near it is indented.
    pub has_indents: bool,
    /// How many printed lines of the page lie above it, and below it.
    pub from_top: u8,
    pub from_bottom: u8,
    /// It is one of the few lines at the top or the bottom that space parts from the rest of the page.
    pub is_apart: bool,
    pub look: Look,
    /// The foot of its first word of full size, where the type is known.
    baseline: Option<f32>,
}

/// How a row is set, where the document says.
#[derive(Clone, Copy, Default)]
pub struct Look {
    /// The size of its type, and that of most rows on its page, or 0.
    pub size: f32,
    pub page_size: f32,
    /// Whether none of it (0), some (1) or all (2) is in italics, and is bold.
    pub italic: u8,
    pub bold: u8,
    /// Whether it starts with something raised (1), or has that further on (2).
    pub raised: u8,
}

impl Look {
    fn of(row: &Row, page_size: f32) -> Self {
        let faces = || row.parts.iter().map(|part| part.face);
        let share = |count: usize| u8::from(count > 0) + u8::from(count == row.parts.len());
        Self {
            size: row.size(),
            page_size,
            italic: share(faces().filter(|face| face.is_italic).count()),
            bold: share(faces().filter(|face| face.is_bold).count()),
            raised: faces().position(|face| face.is_raised).map_or(0, |index| 1 + u8::from(index > 0)),
        }
    }
}

/// Which ends of some lines are ends of a page.
#[derive(Clone, Copy)]
pub struct Edges {
    pub top: bool,
    pub bottom: bool,
}

/// Orders and measures the rows of a page. Until now, a row's `frame` gives its place in plain text.
pub fn arrange(mut rows: Vec<Row>, edges: Edges, next_column: &mut u32, words: &mut Vocabulary) -> Vec<Row> {
    let crosswise = take_crosswise(&mut rows);
    let mut rows = arrange_parallel(rows, edges, next_column, words);
    if !crosswise.is_empty() {
        rows.append(&mut arrange_parallel(crosswise, Edges { top: false, bottom: false }, next_column, words));
    }
    rows
}

/// Takes out the horizontal rows of a typeset page that has vertical ones too.
fn take_crosswise(rows: &mut Vec<Row>) -> Vec<Row> {
    let is_vertical = |row: &Row| {
        let rect = row.rect()?;
        let (long, short) = (rect.width().max(rect.height()), rect.width().min(rect.height()));
        (long > 2.5 * short && long > 2.0 * row.size()).then_some(rect.height() > rect.width())
    };
    if !is_typeset(rows) || !rows.iter().any(|row| !row.text.is_ascii() && is_vertical(row) == Some(true)) {
        return Vec::new();
    }
    let mut last = true;
    let is_horizontal = |row: &mut Row| {
        last = is_vertical(row).unwrap_or(last);
        !last
    };
    rows.extract_if(.., is_horizontal).collect()
}

/// Whether the rows come from a PDF, in the order that they were drawn in.
fn is_typeset(rows: &[Row]) -> bool {
    rows.first().is_some_and(|row| row.parts[0].face.size > 0.0 && row.parts[0].place.rect.is_some())
}

fn arrange_parallel(mut rows: Vec<Row>, edges: Edges, next_column: &mut u32, words: &mut Vocabulary) -> Vec<Row> {
    clutter::drop_ruby(&mut rows);
    let scale = Scale::of(&rows);
    if let Some(scale) = scale {
        let mut above = Rect::default();
        for row in &mut rows {
            let below = Rect::sized(above.left, above.top + 2.5, width(&row.text) as f32, 2.0);
            row.frame = row.rect().map_or(below, |rect| scale.apply(rect));
            above = row.frame;
        }
    }
    clutter::drop_line_numbers(&mut rows, scale);
    let is_ordered = scale.is_some() && !blocks::come_row_by_row(&rows);
    if scale.is_some() && !is_ordered {
        rows.sort_by(|a, b| middle(a.frame).total_cmp(&middle(b.frame)));
    }
    let mut rows = columns::split(rows, scale, is_ordered);
    if scale.is_some() {
        fragments::reunite(&mut rows);
    } else {
        fragments::climb_steps(&mut rows);
    }
    if is_ordered && is_typeset(&rows) {
        rows = blocks::sort(rows);
    }
    run_in::part(&mut rows);
    let size = quantile(rows.iter().map(Row::size).collect(), 0.5).unwrap_or_default();
    for row in &mut rows {
        row.profile = Profile::noting(&row.text, Some(words));
        words.note_line(row);
        row.shape.look = Look::of(row, size);
        row.shape.is_boxed = scale.is_some();
        let is_usual = |face: Face| face.size > 0.0 && face.size == row.shape.look.size && !face.is_raised;
        let first = row.parts.iter().find(|part| is_usual(part.face)).and_then(|part| part.place.rect);
        row.shape.baseline = first.zip(scale).map(|(rect, scale)| scale.apply(rect).bottom);
        if scale.is_none() {
            row.frame.right = row.frame.left + row.profile.width as f32;
        }
    }
    settle_lone_numbers(&mut rows);
    rank(&mut rows, edges);
    measure_spaces(&mut rows, edges);
    for column in rows.chunk_by_mut(|_, next| next.shape.above < Space::NewColumn) {
        *next_column = next_column.wrapping_add(1);
        measure_margins(column, *next_column);
    }
    rows
}

/// A number on a line of its own is a marker only where its neighbour in the sequence is one too.
fn settle_lone_numbers(rows: &mut [Row]) {
    const REACH: usize = 24;
    for index in 0..rows.len() {
        let own = &rows[index].profile;
        let is_neighbour =
            |other: &Row| other.profile.marker == own.marker && other.profile.number.abs_diff(own.number) == 1;
        let near = &rows[index.saturating_sub(REACH)..rows.len().min(index + REACH)];
        if own.is_lone_number() && own.number != 1 && !near.iter().any(is_neighbour) {
            rows[index].profile.unmark();
        }
    }
}

/// Turns the caller's boxes into widths of a character, with the text running from left to right.
#[derive(Clone, Copy)]
struct Scale {
    unit: f32,
    is_vertical: bool,
}

impl Scale {
    /// `None` unless most rows have boxes.
    fn of(rows: &[Row]) -> Option<Self> {
        let sizes = rows.iter().filter_map(|row| Some((row.rect()?, width(&row.text).max(1) as f32)));
        let sizes: Vec<_> = sizes.collect();
        if sizes.len() * 2 <= rows.len() {
            return None;
        }
        let is_vertical = sizes.iter().map(|(rect, _)| rect.height() - rect.width()).sum::<f32>() > 0.0;
        let unit = |&(rect, width): &(Rect, f32)| if is_vertical { rect.height() } else { rect.width() } / width;
        let unit = quantile(sizes.iter().map(unit).collect(), 0.5)?;
        (unit > 1e-9).then_some(Self { unit, is_vertical })
    }

    fn apply(self, rect: Rect) -> Rect {
        let Rect { left, top, right, bottom } = rect;
        let edges = if self.is_vertical { [top, -right, bottom, -left] } else { [left, top, right, bottom] };
        let [left, top, right, bottom] = edges.map(|edge| edge / self.unit);
        Rect { left, top, right, bottom }
    }
}

pub fn quantile(mut values: Vec<f32>, share: f32) -> Option<f32> {
    let index = (values.len().checked_sub(1)? as f32 * share) as usize;
    Some(*values.select_nth_unstable_by(index, f32::total_cmp).1)
}

fn middle(rect: Rect) -> f32 {
    (rect.top + rect.bottom) / 2.0
}

/// Counts printed lines from the top and the bottom, whatever the reading order.
fn rank(rows: &mut [Row], edges: Edges) {
    let mut levels: Vec<f32> = rows.iter().map(|row| middle(row.frame)).collect();
    levels.sort_unstable_by(f32::total_cmp);
    levels.dedup_by(|lower, upper| *lower - *upper < 1.0);
    let steps: Vec<f32> = levels.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let wide = 1.4 * quantile(steps.clone(), 0.3).unwrap_or_default();
    let is_wide = |(_, step): &(usize, &f32)| **step > wide;
    // Of several spaces near an edge, the widest ends the running head.
    let apart = |steps: &mut dyn Iterator<Item = &f32>| {
        let widest = steps.take(EDGE_LINES.into()).enumerate().filter(is_wide).min_by(|a, b| b.1.total_cmp(a.1));
        widest.map_or(0, |(index, _)| index as u8 + 1)
    };
    let (head, foot) = (apart(&mut steps.iter()), apart(&mut steps.iter().rev()));
    for row in rows {
        let above = levels.partition_point(|&level| level <= middle(row.frame)).saturating_sub(1);
        let count = |is_edge, count: usize| if is_edge { count.min(255) as u8 } else { 255 };
        row.shape.from_top = count(edges.top, above);
        row.shape.from_bottom = count(edges.bottom, levels.len() - 1 - above);
        row.shape.is_apart = row.shape.from_top < head || row.shape.from_bottom < foot;
    }
}

fn measure_spaces(rows: &mut [Row], edges: Edges) {
    // Ascenders and descenders move a box's edges, so the smaller of the two steps is the safer.
    let step = |above: &Row, row: &Row| match (above.shape.baseline, row.shape.baseline) {
        (Some(upper), Some(lower)) if above.shape.look.size == row.shape.look.size => lower - upper,
        _ => (row.frame.top - above.frame.top).min(row.frame.bottom - above.frame.bottom),
    };
    let pitch_of = |is_counted: &dyn Fn(&Row) -> bool, fewest: usize| {
        let pairs = rows.windows(2).filter(|pair| pair.iter().all(is_counted));
        let steps: Vec<_> = pairs.map(|pair| step(&pair[0], &pair[1])).filter(|&step| step > 1.0).collect();
        Some(steps).filter(|steps| steps.len() >= fewest).and_then(|steps| quantile(steps, 0.3))
    };
    let is_boxed = rows.first().is_some_and(|row| row.shape.is_boxed);
    let usual = if is_boxed { pitch_of(&|_| true, 1).unwrap_or(2.5) } else { 2.0 };
    // Each size of type has its own leading.
    let mut sizes: Vec<f32> = rows.iter().map(|row| row.shape.look.size).filter(|&size| size > 0.0).collect();
    sizes.sort_unstable_by(f32::total_cmp);
    let common = sizes.chunk_by(f32::eq).filter(|same| same.len() > OWN_LEADING).map(|same| same[0]);
    let pitches: Vec<_> =
        common.filter_map(|size| Some((size, pitch_of(&|row| row.shape.look.size == size, OWN_LEADING)?))).collect();
    for index in 1..rows.len() {
        let own = pitches.iter().find(|(size, _)| *size == rows[index].shape.look.size);
        let space = match step(&rows[index - 1], &rows[index]) / own.map_or(usual, |&(_, pitch)| pitch) {
            ..-0.6 => Space::NewColumn,
            ..1.2 => Space::None,
            ..1.7 => Space::Slight,
            ..2.6 => Space::Line,
            _ => Space::Wide,
        };
        rows[index].shape.above = rows[index].shape.above.max(space);
    }
    if let Some(first) = rows.first_mut() {
        first.shape.above = if edges.top { Space::NewPage } else { Space::NewColumn };
    }
}

/// Margins are taken from the rows nearby, since a scan is skewed and a page has blocks of several widths.
fn measure_margins(rows: &mut [Row], column: u32) {
    // Plain `pdftotext` runs two lines together where it mends a hyphen, and those must not set the margin.
    let usual = quantile(rows.iter().map(|row| row.frame.right).collect(), 0.7).unwrap_or_default();
    let furthest = if rows.len() < 8 || rows[0].shape.is_boxed { f32::INFINITY } else { 1.4 * usual };
    let edge = quantile(rows.iter().map(|row| row.frame.left).collect(), 0.25).unwrap_or_default();
    for index in 0..rows.len() {
        let own = rows[index].frame;
        let (mut left, mut right, mut deepest) = (own.left, own.right, own.left);
        for other in &rows[index.saturating_sub(NEIGHBOURS)..rows.len().min(index + NEIGHBOURS + 1)] {
            if (other.frame.left - own.left).abs() <= DEEPEST_INDENT && other.profile.width >= 12 {
                (left, deepest) = (left.min(other.frame.left), deepest.max(other.frame.left));
                right = if other.frame.right <= furthest { right.max(other.frame.right) } else { right };
            }
        }
        let shape = &mut rows[index].shape;
        (shape.indent, shape.room, shape.measure) = (own.left - left, right - own.right, right - left);
        (shape.has_indents, shape.column, shape.column_offset) = (deepest - left > 0.7, column, own.left - edge);
    }
}
