//! From a page's glyphs to lines of words.
//!
//! Glyphs that were drawn one after another make runs, and runs that lie side by side make lines, in whatever order
//! they were drawn. Lines come in the order of drawing: putting columns in order is the finder's job.

use std::ops::Range;

use super::budget::Budget;
use super::content::Drawing;
use super::glyph::{Direction, Glyph, MIDDLE};
use super::letters::{accented, combining};
use super::{bidi, lies};
use crate::Result;
use crate::read::{Face, PageSink, Rect};
use crate::text::letters::is_wide;

/// These gaps, in sizes of the type, part words, part words of a script without spaces, and end a run.
const SPACE: f32 = 0.13;
const WIDE_SPACE: f32 = 0.4;
const BREAK: f32 = 0.45;
/// Runs that were not drawn one after another are one line only if they are nearer than this.
const REACH: f32 = 0.75;
/// With fewer glyphs than this, text that runs across the rest of the page is a stamp or a label.
const BLOCK: usize = 150;

struct Run {
    glyphs: Range<usize>,
    /// Its largest glyph, with the ends of the whole run.
    extent: Glyph,
    next: Option<usize>,
    /// It goes on from another run, or prints one again to look bold.
    is_taken: bool,
}

/// The buffers.
#[derive(Default)]
pub struct Typesetter {
    runs: Vec<Run>,
    by_level: Vec<usize>,
    line: Vec<Glyph>,
    word: String,
}

impl Typesetter {
    pub fn write(&mut self, drawing: &mut Drawing, budget: &mut Budget, sink: &mut dyn PageSink) -> Result<()> {
        let glyphs = &mut drawing.glyphs;
        drop_specks(glyphs, drawing.size);
        if glyphs.iter().any(|glyph| is_wide(glyph.letter)) {
            stand_in_columns(glyphs);
        }
        drop_crosswise(glyphs);
        merge_overprints(glyphs);
        lies::mend(glyphs);
        self.find_runs(glyphs);
        self.link_runs(glyphs, budget)?;
        for first in 0..self.runs.len() {
            if self.runs[first].is_taken {
                continue;
            }
            self.line.clear();
            for index in std::iter::successors(Some(first), |&index| self.runs[index].next) {
                self.line.extend_from_slice(&glyphs[self.runs[index].glyphs.clone()]);
            }
            self.write_line(drawing.size, sink);
        }
        Ok(())
    }

    fn find_runs(&mut self, glyphs: &[Glyph]) {
        self.runs.clear();
        for (index, glyph) in glyphs.iter().enumerate() {
            // Full-width punctuation is set half over its neighbour.
            let goes_on = |run: &&mut Run| {
                let (last, size) = (&glyphs[index - 1], run.extent.size.max(glyph.size));
                let is_level = glyph.is_level_with(&run.extent) || glyph.size == last.size && glyph.is_level_with(last);
                is_level && (-0.8 * size..BREAK * size).contains(&(glyph.start - last.end))
            };
            match self.runs.last_mut().filter(goes_on) {
                Some(run) => {
                    let (start, end) = (run.extent.start, run.extent.end.max(glyph.end));
                    let largest = if glyph.size > 1.1 * run.extent.size { *glyph } else { run.extent };
                    (run.extent, run.glyphs.end) = (Glyph { start, end, ..largest }, index + 1);
                }
                None => self.runs.push(Run { glyphs: index..index + 1, extent: *glyph, next: None, is_taken: false }),
            }
        }
    }

    /// Gives each run the nearest one after it on its line.
    fn link_runs(&mut self, glyphs: &[Glyph], budget: &mut Budget) -> Result<()> {
        let Self { runs, by_level, .. } = self;
        by_level.clear();
        by_level.extend(0..runs.len());
        by_level.sort_by(|&a, &b| {
            let (a, b) = (&runs[a].extent, &runs[b].extent);
            a.direction.cmp(&b.direction).then(a.baseline.total_cmp(&b.baseline))
        });
        let around = |runs: &[Run], at: usize| {
            let own = &runs[by_level[at]].extent;
            let is_near = |&&index: &&usize| (runs[index].extent.baseline - own.baseline).abs() < own.size;
            let above = by_level[..at].iter().rev().take_while(is_near).count();
            &by_level[at - above..at + by_level[at..].iter().take_while(is_near).count()]
        };
        let letters = |run: &Run| glyphs[run.glyphs.clone()].iter().map(|glyph| glyph.letter);
        let mut copies = vec![false; runs.len()];
        for (at, &index) in by_level.iter().enumerate() {
            let (run, others) = (&runs[index], around(runs, at));
            budget.spend(2 * others.len())?;
            let is_same = |other: &Run| {
                let (own, theirs) = (&run.extent, &other.extent);
                (own.start - theirs.start).abs().max((own.baseline - theirs.baseline).abs()) < 0.15 * own.size
                    && letters(run).eq(letters(other))
            };
            copies[index] = others.iter().any(|&other| other < index && is_same(&runs[other]));
        }
        for (at, &index) in by_level.iter().enumerate().filter(|&(_, &index)| !copies[index]) {
            let own = runs[index].extent;
            let follows = |&&other: &&usize| {
                let theirs = &runs[other].extent;
                let is_after = theirs.start > own.start && theirs.start > own.end - 0.55 * own.size;
                is_after && !copies[other] && own.is_level_with(theirs)
            };
            let by_start = |&&a: &&usize, &&b: &&usize| runs[a].extent.start.total_cmp(&runs[b].extent.start);
            let Some(&next) = around(runs, at).iter().filter(follows).min_by(by_start) else { continue };
            // Full-width punctuation may hang half into the space between columns.
            let last = glyphs[runs[index].glyphs.end - 1].letter;
            let end = own.end - if is_wide(last) && !last.is_alphanumeric() { 0.5 * own.size } else { 0.0 };
            let is_near = runs[next].extent.start - end < REACH * own.size.max(runs[next].extent.size);
            if !runs[next].is_taken && (is_near || next == index + 1) {
                (runs[index].next, runs[next].is_taken) = (Some(next), true);
            }
        }
        runs.iter_mut().zip(copies).for_each(|(run, is_copy)| run.is_taken |= is_copy);
        Ok(())
    }

    fn write_line(&mut self, page: (f32, f32), sink: &mut dyn PageSink) {
        let Self { line, word, .. } = self;
        for index in (1..line.len()).rev() {
            line[index].follows_space = is_space_between(&line[index - 1], &line[index]);
        }
        bidi::reorder(line);
        // A raised glyph is known by the nearest glyph of full size, since a scan's lines slope.
        let full_size = line.iter().map(|glyph| glyph.size).fold(0.0, f32::max);
        let mut body = line.iter().find(|glyph| glyph.size == full_size).copied().unwrap_or(line[0]);
        let mut open = None::<(Rect, Face)>;
        let mut emit = |word: &mut String, (frame, face): (Rect, Face)| {
            sink.set_word(word, Some(line[0].direction.place(frame, page)), face);
            word.clear();
        };
        for glyph in line.iter() {
            let is_small = glyph.size < 0.86 * body.size;
            let is_raised = is_small && body.baseline - glyph.baseline > 0.2 * body.size;
            if !is_small {
                body = *glyph;
            }
            let Glyph { size, is_italic, is_bold, follows_space: is_spaced, .. } = *glyph;
            match &mut open {
                Some((frame, face))
                    if !is_spaced
                        && (face.is_italic, face.is_bold, face.is_raised) == (is_italic, is_bold, is_raised) =>
                {
                    (*frame, face.size) = (frame.union(glyph.frame()), face.size.max(size));
                }
                _ => {
                    let is_attached = open.is_some() && !is_spaced;
                    let face = Face { size, is_italic, is_bold, is_raised, is_attached };
                    if let Some(done) = open.replace((glyph.frame(), face)) {
                        emit(word, done);
                    }
                }
            }
            word.push(glyph.letter);
        }
        if let Some(done) = open {
            emit(word, done);
        }
        sink.end_line();
    }
}

fn is_space_between(last: &Glyph, next: &Glyph) -> bool {
    let gap = (next.start - last.end) / last.size.max(next.size);
    if next.follows_space && (gap > 0.03 || next.is_hidden) {
        // An engine parts the words of a script that has no spaces.
        return !(next.is_hidden && is_wide(last.letter) && is_wide(next.letter) && gap < WIDE_SPACE);
    }
    // Such a script is set a quarter of a size away from Latin letters, but a space after a Latin comma is meant.
    let is_unspaced = is_wide(last.letter) || is_wide(next.letter) && !matches!(last.letter, ',' | '.' | ':' | ';');
    // Italics lean out over their box, and TeX makes room for that before an upright mark.
    if last.is_italic && matches!(next.letter, ',' | '.' | ')' | ']') {
        return gap > 1.5 * SPACE;
    }
    // A capital is kerned into the space before it.
    let is_kerned = || gap > 0.6 * SPACE && last.letter.is_lowercase() && next.letter.is_uppercase();
    if is_unspaced { gap > WIDE_SPACE } else { gap > SPACE || is_kerned() && last.is_italic == next.is_italic }
}

/// Puts accents on their letters, and drops a glyph that is printed again to look bold.
fn merge_overprints(glyphs: &mut Vec<Glyph>) {
    glyphs.dedup_by(|next, last| {
        let overlap = last.end.min(next.end) - last.start.max(next.start);
        let is_combining = matches!(next.letter, '\u{300}'..='\u{36F}' | '\u{3099}' | '\u{309A}');
        let narrower = (last.end - last.start).min(next.end - next.start);
        if !(is_combining || overlap > 0.5 * narrower) || !last.is_level_with(next) {
            return false;
        }
        if last.letter == next.letter {
            return overlap > 0.8 * narrower && narrower > 0.0;
        } else if let Some(letter) = combining(next.letter).and_then(|accent| accented(last.letter, accent)) {
            // TeX's combining accents come before their letters, and lie beyond the letter before.
            if next.start > last.end + 0.01 * last.size && next.end > next.start {
                return false;
            }
            last.letter = letter;
        } else if let Some(letter) = combining(last.letter).and_then(|accent| accented(next.letter, accent)) {
            *last = Glyph { letter, follows_space: last.follows_space, ..*next };
        } else {
            return false;
        }
        true
    });
}

/// Drops type that is too small to read, of which some pictures are made, unless the page has no other.
fn drop_specks(glyphs: &mut Vec<Glyph>, (width, height): (f32, f32)) {
    let least = width.min(height) / 400.0;
    let specks = glyphs.iter().filter(|glyph| glyph.size < least).count();
    if specks > 0 && glyphs.len() - specks >= BLOCK {
        glyphs.retain(|glyph| glyph.size >= least);
    }
}

/// Keeps the directions that the page is read in.
fn drop_crosswise(glyphs: &mut Vec<Glyph>) {
    let mut counts = [0; 4];
    glyphs.iter().for_each(|glyph| counts[glyph.direction as usize] += 1);
    let [right, down, left, up] = counts;
    let is_upright = right + down >= (2 * BLOCK).min(left.max(up));
    let is_kept = match is_upright {
        true => [right >= down.min(BLOCK), down > right.min(BLOCK), false, false],
        false => [false, false, left > up, left <= up],
    };
    if counts.iter().zip(is_kept).any(|(&count, is_kept)| count > 0 && !is_kept) {
        glyphs.retain(|glyph| is_kept[glyph.direction as usize]);
    }
}

/// Vertical writing may be drawn as upright glyphs one below another, and has numbers set upright within its columns.
fn stand_in_columns(glyphs: &mut [Glyph]) {
    /// Glyphs that take one square of a column.
    struct Cell {
        glyphs: Range<usize>,
        frame: Rect,
        size: f32,
    }
    let (mut cells, mut start) = (Vec::new(), 0);
    let side_by_side = |last: &Glyph, next: &Glyph| {
        let is_beside = last.is_level_with(next) && (next.start - last.end).abs() < 2.0 * last.size;
        last.direction == Direction::Right && is_beside
    };
    for group in glyphs.chunk_by(side_by_side) {
        let Glyph { direction, size, .. } = group[0];
        let frame = direction.place(group[0].frame().union(group[group.len() - 1].frame()), (0.0, 0.0));
        if direction == Direction::Down || direction == Direction::Right && frame.width() < 1.7 * size {
            cells.push(Cell { glyphs: start..start + group.len(), frame, size });
        }
        start += group.len();
    }
    let is_below = |upper: &Cell, lower: &Cell| {
        let (above, below, size) = (upper.frame, lower.frame, upper.size.max(lower.size));
        upper.glyphs.end == lower.glyphs.start
            && (above.left + above.right - below.left - below.right).abs() < 1.5 * size
            && (-0.9 * size..1.2 * size).contains(&(below.top - above.bottom))
    };
    for column in cells.chunk_by(is_below) {
        let members = &glyphs[column[0].glyphs.start..column[column.len() - 1].glyphs.end];
        let vertical = members.iter().find(|glyph| glyph.direction == Direction::Down);
        let wide = || members.iter().filter(|glyph| is_wide(glyph.letter));
        let (baseline, size) = match (vertical, wide().next()) {
            (Some(model), _) => (model.baseline, model.size),
            (None, Some(model)) if column.len() >= 2 && 2 * wide().count() >= column.len().max(3) => {
                (MIDDLE * model.size - (model.start + model.end) / 2.0, model.size)
            }
            _ => continue,
        };
        for cell in column {
            let share = cell.frame.height() / cell.glyphs.len() as f32;
            for (index, glyph) in glyphs[cell.glyphs.clone()].iter_mut().enumerate() {
                if glyph.direction == Direction::Right {
                    let start = cell.frame.top + index as f32 * share;
                    // A small number to the right of the column's middle is a raised one.
                    let own = MIDDLE * glyph.size - (cell.frame.left + cell.frame.right) / 2.0;
                    let baseline = if glyph.size < 0.86 * size { own.max(baseline - 0.5 * size) } else { baseline };
                    *glyph = Glyph { direction: Direction::Down, start, end: start + share, baseline, ..*glyph };
                }
            }
        }
    }
}
