//! Breaks a paper into lines, columns and pages, with running heads and footnotes.

use fastrand::Rng;

use super::paper::{Block, Look, Paper, chance, pick};
use shoshi::lists::passes::LineKind;
use shoshi::text::letters::{is_hangul, is_wide};

/// A printed line. Positions are in characters and lines, within its column.
#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub marker: usize,
    pub kind: LineKind,
    pub left: f32,
    pub right: f32,
    pub y: f32,
    pub starts_block: bool,
    pub look: Look,
}

#[derive(Default)]
pub struct Page {
    pub head: Vec<Line>,
    pub columns: Vec<Vec<Line>>,
    pub foot: Vec<Line>,
}

pub struct Format {
    pub columns: usize,
    /// The width of a column, and its height.
    pub measure: f32,
    height: f32,
    leading: f32,
    hyphenates: bool,
    is_justified: bool,
}

impl Format {
    pub fn choose(paper: &Paper, random: &mut Rng) -> Self {
        let columns = if paper.is_pasted { 1 } else { pick(random, &[1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3]) };
        let is_unwrapped = chance(random, if paper.is_pasted { 40 } else { 3 }) && columns == 1;
        let measure = [62..115, 44..68, 36..46][columns - 1].clone();
        Self {
            columns,
            measure: if is_unwrapped { 5000.0 } else { random.u32(measure) as f32 },
            height: if paper.is_pasted { 5000.0 } else { random.u32(18..56) as f32 },
            leading: if columns == 1 && chance(random, 14) { pick(random, &[1.5, 2.0]) } else { 1.0 },
            hyphenates: chance(random, 60),
            is_justified: chance(random, 60) && !is_unwrapped,
        }
    }

    /// The lines of a block, each with the distance from the line before as its `y`.
    fn wrap(&self, block: &Block, random: &mut Rng) -> Vec<Line> {
        let mut lines = Vec::<Line>::new();
        for mut rest in block.text.split('\n').map(str::trim) {
            while !rest.is_empty() {
                let is_first = lines.is_empty();
                let left = block.indents[usize::from(!is_first)];
                let (end, is_hyphenated) =
                    self.break_point(rest, (self.measure - left).max(8.0) / block.look.size, random);
                let text = rest[..end].trim_end().to_owned() + if is_hyphenated { "-" } else { "" };
                rest = rest[end..].trim_start();
                let natural = advance(&text) * block.look.size;
                let left = if block.is_centred { (self.measure.min(90.0) - natural).max(0.0) / 2.0 } else { left };
                lines.push(Line {
                    marker: if is_first && block.marker < text.len() { block.marker } else { 0 },
                    text,
                    kind: if block.kind == LineKind::First && !is_first { LineKind::Rest } else { block.kind },
                    left,
                    right: if self.is_justified && !rest.is_empty() { self.measure } else { left + natural },
                    y: self.leading + if is_first { block.space } else { 0.0 },
                    starts_block: is_first,
                    look: block.look,
                });
            }
        }
        lines
    }

    /// Where a line that has this much room ends, and whether it ends in the middle of a word.
    fn break_point(&self, text: &str, room: f32, random: &mut Rng) -> (usize, bool) {
        let (mut used, mut last_break, mut previous) = (0.0, 0, ' ');
        for (at, letter) in text.char_indices() {
            let is_closing = matches!(letter, '，' | '．' | '、' | '。' | '）' | '」' | '』' | ',' | '.');
            if letter == ' '
                || (matches!(previous, '-' | '–' | '/') || is_wide(previous) || is_wide(letter)) && !is_closing
            {
                last_break = at;
            }
            (used, previous) = (used + glyph(letter), letter);
            if used > room && at > 0 {
                let is_inside_word = |end: usize| {
                    text.get(end - 3..end + 2).is_some_and(|part| part.bytes().all(|byte| byte.is_ascii_alphabetic()))
                };
                let end = at.saturating_sub(random.usize(1..4));
                return match last_break {
                    _ if self.hyphenates && end > last_break + 3 && is_inside_word(end) => (end, true),
                    0 => (at, false),
                    _ => (last_break, false),
                };
            }
        }
        (text.len(), false)
    }
}

/// A character's width in a proportional font.
fn glyph(letter: char) -> f32 {
    match letter {
        'i' | 'l' | 'j' | 't' | 'f' | 'r' | ' ' | '.' | ',' | ':' | ';' | '(' | ')' | '-' | '/' => 0.65,
        'm' | 'w' | 'A'..='Z' => 1.55,
        _ if is_wide(letter) || is_hangul(letter) => 2.2,
        _ => 1.12,
    }
}

pub fn advance(text: &str) -> f32 {
    text.chars().map(glyph).sum()
}

pub fn typeset(paper: &Paper, format: &Format, random: &mut Rng) -> Vec<Page> {
    let lines: Vec<_> = paper.blocks.iter().flat_map(|block| format.wrap(block, random)).collect();
    let (mut lines, mut footnotes) = (lines.into_iter().peekable(), paper.footnotes.iter());
    let (mut pages, mut is_past_list) = (Vec::new(), false);
    let (first_number, furniture) = (pick(random, &[1, 8, 45, 213, 1204]), Furniture::choose(random));
    let starts_list_on_new_page = chance(random, 20);
    while lines.peek().is_some() {
        let mut page = Page::default();
        for _ in 0..format.columns {
            let count = if is_past_list && chance(random, 90) { 0 } else { random.usize(..5) };
            let notes: Vec<_> = footnotes.by_ref().take(count).flat_map(|note| format.wrap(note, random)).collect();
            let floor = (format.height - notes.iter().map(|line| line.y).sum::<f32>()).max(8.0);
            let (mut column, mut y) = (Vec::<Line>::new(), 0.0);
            let fits = |line: &Line, y: f32| {
                y < floor && !(starts_list_on_new_page && line.kind == LineKind::Heading && y > 0.0)
            };
            while let Some(line) = lines.next_if(|line| fits(line, y)) {
                y += if column.is_empty() { 1.0 } else { line.y };
                is_past_list |= line.kind == LineKind::First;
                column.push(Line { y, ..line });
            }
            y += pick(random, &[0.6, 1.0, 2.0, 4.0]);
            for note in notes {
                y += note.y;
                column.push(Line { y, ..note });
            }
            page.columns.push(column);
        }
        if !paper.is_pasted {
            furniture.add(&mut page, first_number + pages.len(), &paper.running_heads, format);
        }
        pages.push(page);
    }
    pages
}

/// How a paper sets its running heads and page numbers.
struct Furniture {
    number: &'static str,
    /// What joins the number to the running head, if they are set as one.
    joint: &'static str,
    is_number_at_top: bool,
    is_head_at_top: bool,
    /// From 0 at the left to 1 at the right.
    alignment: f32,
    space: f32,
    size: f32,
}

impl Furniture {
    fn choose(random: &mut Rng) -> Self {
        Self {
            number: pick(random, &["#", "#", "#", "#", "#", "- # -", "— # —", "Page # of 31", "Seite #", "# |", ""]),
            joint: pick(random, &["", "", "", "", "", " | ", " — ", "    ", " • "]),
            is_number_at_top: chance(random, 45),
            is_head_at_top: chance(random, 75),
            alignment: pick(random, &[0.0, 0.5, 1.0]),
            space: pick(random, &[1.3, 2.0, 3.0, 3.0, 4.0]),
            size: pick(random, &[1.0, 0.9, 0.8, 0.7]),
        }
    }

    fn add(&self, page: &mut Page, number: usize, heads: &[String], format: &Format) {
        let width = (format.measure * format.columns as f32).min(130.0);
        let bottom = page.columns.iter().flatten().map(|line| line.y).fold(format.height, f32::max) + self.space;
        let mut put = |text: String, is_at_top: bool, alignment: f32, lower: f32| {
            let left = (width - advance(&text)).max(0.0) * alignment;
            let (lines, y) =
                if is_at_top { (&mut page.head, 1.0 - self.space + lower) } else { (&mut page.foot, bottom + lower) };
            lines.push(Line {
                left,
                right: left + advance(&text),
                text,
                marker: 0,
                kind: LineKind::Body,
                y,
                starts_block: true,
                look: Look { italics: 30, ..Look::sized(self.size) },
            });
        };
        let outer = (number % 2) as f32;
        let mut head =
            heads.get(number % heads.len().clamp(1, 2)).map(|head| head.chars().take(90).collect::<String>());
        if let Some(head) = head.take_if(|_| !self.joint.is_empty()) {
            let parts = if number.is_multiple_of(2) { [number.to_string(), head] } else { [head, number.to_string()] };
            return put(parts.join(self.joint), self.is_head_at_top, outer * self.alignment, 0.0);
        }
        let shares_line = head.is_some() && self.is_head_at_top == self.is_number_at_top;
        if let Some(head) = head {
            put(
                head,
                self.is_head_at_top,
                if shares_line { (1.0 - outer + self.alignment) / 2.0 * 0.8 + 0.1 } else { self.alignment },
                0.0,
            );
        }
        if !self.number.is_empty() {
            let text = self.number.replace('#', &number.to_string());
            put(text, self.is_number_at_top, if shares_line { outer } else { self.alignment }, 0.0);
        }
        if let Some(imprint) = heads.get(2) {
            put(imprint.clone(), false, self.alignment, 1.5);
        }
        if let Some(second_line) = heads.get(3) {
            put(second_line.clone(), true, self.alignment, -1.0);
        }
    }
}
