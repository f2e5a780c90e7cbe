//! What the word templates read of sixteen tokens and their neighbours, as [`super::columns`].

use super::Reference;
use super::columns::{LANES, columns};
use super::nearest::{Nearest, Step};
use crate::dictionary::{Cue, Kinds, Matches};
use crate::text::{Marks, Shape, Token};

/// How far to either side a template looks.
const REACH: usize = 2;

columns! {
    /// What the templates read of a token, or of its neighbours.
    struct Facts in FactColumns[LANES + 2 * REACH] {
        key: u32,
        head: u32,
        tail: u32,
        /// The key of the separator after the word.
        separator: u16,
        /// The punctuation after the word.
        marks: Marks,
        shape: Shape,
        quote: u8,
        bracket: u8,
    }
}

columns! {
    /// What the templates read of a token alone. The dictionary's part is as in [`crate::dictionary::Matches`].
    struct Setting in SettingColumns[LANES] {
        /// The word's length in bytes.
        length: u32,
        word: Kinds,
        from_before: u8,
        to_after: u8,
        whole: u8,
        begun: u8,
        cue: Cue,
    }
}

columns! {
    /// What lies on either side of a token.
    struct Course in CourseColumns[LANES] {
        /// The years before it.
        years: u32,
        /// The quotations that have begun.
        quotes: u32,
        behind: Nearest,
        ahead: Nearest,
    }
}

/// The columns for one step through a reference.
#[derive(Default)]
pub struct Window {
    facts: FactColumns,
    settings: SettingColumns,
    courses: CourseColumns,
    /// The course up to the end of the window.
    so_far: Course,
}

impl Window {
    /// Takes in the tokens from `start` on, with their neighbours. Lanes past the reference's end keep what they held.
    #[inline(always)]
    pub fn advance(&mut self, reference: &Reference<'_>, start: usize, ahead: impl Fn(usize) -> Nearest) {
        let lanes = (reference.tokens.len() - start).min(LANES);
        for at in 0..lanes + 2 * REACH {
            self.facts.set(at, Facts::of(reference.near(start + at, -(REACH as isize))));
        }
        let (tokens, matches) = (&reference.tokens[start..][..lanes], &reference.matches[start..][..lanes]);
        for lane in 0..lanes {
            let Matches { word, from_before, to_after, whole, begun, cue, .. } = matches[lane];
            let length = tokens[lane].end - tokens[lane].start;
            self.settings.set(lane, Setting { length, word, from_before, to_after, whole, begun, cue });
        }
        let (mut years, mut quotes, mut steps) = ([0; LANES], [0; LANES], [Step::default(); LANES]);
        for lane in 0..LANES {
            let (previous, token) = (self.near(lane, -1), self.near(lane, 0));
            let is_new = (previous.quote != token.quote) | previous.marks.has(Marks::QUOTE);
            (years[lane], quotes[lane]) =
                (u32::from(token.shape == Shape::Year), u32::from((token.quote != 0) & is_new));
            steps[lane] = Step::over(token, self.setting(lane).cue);
        }
        let mut course = self.so_far;
        for lane in 0..lanes {
            course.quotes += quotes[lane];
            self.courses.set(lane, Course { ahead: ahead(start + lane), ..course });
            (course.years, course.behind) = (course.years + years[lane], course.behind.forward(steps[lane]));
        }
        self.so_far = course;
    }

    /// The token `offset` places from a lane.
    #[inline(always)]
    pub fn near(&self, lane: usize, offset: isize) -> Facts {
        self.facts.get((lane + REACH).wrapping_add_signed(offset))
    }

    #[inline(always)]
    pub fn setting(&self, lane: usize) -> Setting {
        self.settings.get(lane)
    }

    #[inline(always)]
    pub fn course(&self, lane: usize) -> Course {
        self.courses.get(lane)
    }
}

impl Facts {
    #[inline(always)]
    pub fn of(token: &Token) -> Self {
        let &Token { key, head, tail, after, shape, quote, bracket, .. } = token;
        Self { key, head, tail, separator: after.key, marks: after.marks, shape, quote, bracket }
    }

    /// Whether the token ends with a quote, a question mark, or a full stop that is not an initial's.
    #[inline(always)]
    pub fn ends_sentence(self) -> bool {
        self.marks.has(Marks::QUOTE | Marks::QUESTION) | self.marks.has(Marks::STOP) & (self.shape != Shape::Initial)
    }
}

/// Shapes in eight classes.
#[inline(always)]
pub fn class(shape: Shape) -> u32 {
    const CLASSES: [u32; 28] = [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 5, 4, 4, 6, 6, 7, 6, 0, 0, 0, 1, 2, 3];
    /// The shapes whose class has this bit.
    const fn plane(bit: u32, shape: usize) -> u32 {
        if shape < CLASSES.len() { (CLASSES[shape] >> bit & 1) << shape | plane(bit, shape + 1) } else { 0 }
    }
    let [low, middle, high] = const { [plane(0, 0), plane(1, 0), plane(2, 0)] };
    let shape = shape as u32;
    (low >> shape & 1) | (middle >> shape & 1) << 1 | (high >> shape & 1) << 2
}
