//! A glyph on a page, placed in the direction of its own line.

use crate::read::Rect;

/// How far the middle of a line of type lies above its baseline, in sizes of the type.
pub const MIDDLE: f32 = 0.3;

/// The way that a line runs across the page. Vertical writing runs down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Right,
    Down,
    Left,
    Up,
}

impl Direction {
    /// `None` for a slant, as of a watermark. The lines of a scan are only a little off.
    pub fn of(x: f32, y: f32) -> Option<Self> {
        if y.abs() < 0.2 * x.abs() {
            Some(if x > 0.0 { Self::Right } else { Self::Left })
        } else if x.abs() < 0.2 * y.abs() {
            Some(if y > 0.0 { Self::Down } else { Self::Up })
        } else {
            None
        }
    }

    /// A point of the page, as how far it lies along a line and how far towards the next line.
    pub fn turn(self, x: f32, y: f32) -> (f32, f32) {
        match self {
            Self::Right => (x, y),
            Self::Down => (y, -x),
            Self::Left => (-x, -y),
            Self::Up => (-y, x),
        }
    }

    /// A box in those terms, as a box on the page. Text that runs left or up is read with the page turned upright.
    pub fn place(self, Rect { left, top, right, bottom }: Rect, (width, height): (f32, f32)) -> Rect {
        match self {
            Self::Right => Rect { left, top, right, bottom },
            Self::Down => Rect { left: -bottom, top: left, right: -top, bottom: right },
            Self::Left => Rect { left: left + width, top: top + height, right: right + width, bottom: bottom + height },
            Self::Up => Rect { left: left + height, top, right: right + height, bottom },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub letter: char,
    pub start: f32,
    pub end: f32,
    pub baseline: f32,
    pub size: f32,
    /// Differs between the fonts of a page.
    pub font: u16,
    pub direction: Direction,
    pub is_italic: bool,
    pub is_bold: bool,
    /// A space was drawn before it.
    pub follows_space: bool,
    /// It is hidden behind a scan, where the engine's spaces are surer than its boxes.
    pub is_hidden: bool,
}

impl Glyph {
    pub fn frame(&self) -> Rect {
        let middle = self.baseline - MIDDLE * self.size;
        Rect { left: self.start, top: middle - 0.5 * self.size, right: self.end, bottom: middle + 0.5 * self.size }
    }

    /// Whether the two could be on one line, one of them perhaps raised or lowered.
    pub fn is_level_with(&self, other: &Self) -> bool {
        let (small, large) = (self.size.min(other.size), self.size.max(other.size));
        self.direction == other.direction && (self.baseline - other.baseline).abs() < 0.55 * large.min(1.7 * small)
    }
}
