//! The templates that look at a word and its neighbours.

use super::{Reference, Rows, Vocabulary, key, magnitude, pack};
use crate::dictionary::{Cue, Kinds};
use crate::text::{Marks, Shape, Token, mix};

pub const TEMPLATES: usize = 16;

#[inline(always)]
pub fn extract(reference: &Reference<'_>, vocabulary: &mut impl Vocabulary, rows: &mut [Rows]) {
    let count = reference.tokens.len();
    let mut years = 0;
    let mut quotes = 0;
    let mut behind = Nearest::default();
    for at in 0..count {
        let (token, rows) = (&reference.tokens[at], &mut rows[at]);
        let (second_before, previous) = (reference.near(at, -2), reference.near(at, -1));
        let (next, second_after) = (reference.near(at, 1), reference.near(at, 2));
        let (before, after) = (previous.after.marks, token.after.marks);
        let matches = reference.matches[at];
        let (shape, japanese) = (token.shape, token.shape.is_japanese());
        quotes = (quotes + u32::from(token.quote != 0 && (previous.quote != token.quote || before.has(Marks::QUOTE))))
            .min(3);
        let [forward, backward] = spelling(previous, token, next);
        let place = if at < 3 {
            at
        } else if at + 2 >= count {
            2 + count - at
        } else {
            5 + 8 * at / count
        };
        let values: [[u32; 2]; TEMPLATES - 1] = [
            [token.key, 0],
            [shape as u32, (matches.word.0 & !Kinds::BEGINNING.0).into()],
            [token.after.key.into(), pack!(after.0 => 13, japanese => 1, shape.is_number() => 1)],
            [previous.after.key.into(), pack!(before.0 => 13, japanese => 1, shape.is_number() => 1)],
            [shape as u32, pack!(before.0 => 13, after.0 => 13)],
            forward,
            backward,
            [
                token.key,
                pack!(after.without(Marks::SPACE).0 => 13, shape.has_capital() => 1, next.shape.is_number() => 1),
            ],
            [pack!(matches.whole => 8, matches.covering() => 8), pack!(japanese => 1, matches.begun > 0 => 1)],
            [
                pack!(matches.from_before => 8, matches.to_after => 8),
                pack!(matches.begun.min(5) => 3, is_plain(before) => 1, is_plain(after) => 1, japanese => 1),
            ],
            [
                pack!(token.quote => 3, token.bracket => 3, quotes => 2, japanese => 1),
                pack!(previous.quote != token.quote => 1, next.quote != token.quote => 1,
                    previous.bracket != token.bracket => 1, next.bracket != token.bracket => 1,
 before.has(Marks::QUOTE) => 1, after.has(Marks::QUOTE) => 1),
            ],
            [
                pack!(shape => 5, after.0 => 13, next.shape => 5),
                pack!(next.after.marks.0 => 13, class(second_after.shape) => 3),
            ],
            [
                pack!(shape => 5, before.0 => 13, previous.shape => 5),
                pack!(second_before.after.marks.0 => 13, class(second_before.shape) => 3),
            ],
            [place as u32, pack!(years => 2, class(shape) => 3)],
            [behind.value(), class(shape)],
        ];
        // Hashing all the keys first lets the compiler do it in vectors.
        let mut keys = [0; TEMPLATES];
        for template in 0..values.len() {
            keys[template] = key(template, values[template]);
        }
        for template in 0..values.len() {
            rows[template] = vocabulary.row(keys[template]);
        }
        years = (years + u32::from(shape == Shape::Year)).min(2);
        behind.pass(matches.cue, token, ends_sentence(token));
    }
    let mut ahead = Nearest::default();
    for at in (0..count).rev() {
        let (token, rows) = (&reference.tokens[at], &mut rows[at]);
        ahead.sentences += usize::from(ends_sentence(token));
        rows[TEMPLATES - 1] = vocabulary.row(key(TEMPLATES - 1, [ahead.value(), class(token.shape)]));
        ahead.pass(reference.matches[at].cue, token, false);
    }
}

/// The nearest cue word on one side, and what lies between.
#[derive(Default)]
struct Nearest {
    cue: Cue,
    words: usize,
    sentences: usize,
    lower_case: bool,
}

impl Nearest {
    #[inline(always)]
    fn pass(&mut self, cue: Cue, token: &Token, ends_sentence: bool) {
        // `and` stands anywhere, and `in` in most titles.
        let weak =
            cue == Cue::People || cue == Cue::Within && token.after.marks == Marks::SPACE && token.shape.is_lower();
        if cue == Cue::None || weak {
            self.words += 1;
            self.sentences += usize::from(ends_sentence);
            self.lower_case |= matches!(token.shape, Shape::Lower | Shape::Hiragana | Shape::Year);
        } else {
            *self = Self { cue, ..Self::default() };
        }
    }

    #[inline(always)]
    fn value(&self) -> u32 {
        pack!(self.cue => 4, magnitude(self.words).div_ceil(2) => 3, self.sentences.min(2) => 2, self.lower_case => 1)
    }
}

/// Whether the token ends with a quote, a question mark, or a full stop that is not an initial's.
#[inline(always)]
pub fn ends_sentence(token: &Token) -> bool {
    let stops = if token.shape == Shape::Initial { Marks::NONE } else { Marks::STOP };
    token.after.marks.has(stops | Marks::QUOTE | Marks::QUESTION)
}

/// Whether a separator is no more than a space.
#[inline(always)]
fn is_plain(marks: Marks) -> bool {
    marks.without(Marks::SPACE) == Marks::NONE
}

/// Shapes in eight classes.
#[inline(always)]
pub fn class(shape: Shape) -> u32 {
    const CLASSES: [u8; 25] = [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 5, 4, 4, 6, 6, 7, 6, 0, 0, 0];
    CLASSES[shape as usize].into()
}

/// Two views of how a word is made: its ending and beginning, its kanji pairs, or its size among the numbers beside it.
#[inline(always)]
fn spelling(previous: &Token, token: &Token, next: &Token) -> [[u32; 2]; 2] {
    if token.shape.is_number() {
        let compare = |other: &Token| if other.shape.is_number() { other.tail.cmp(&token.tail) as i32 + 2 } else { 0 };
        let size = pack!(token.shape => 5, token.tail > 12 => 1, token.tail > 31 => 1);
        let sides = pack!(compare(previous) => 2, previous.after.marks.has(Marks::DASH) => 1,
            compare(next) => 2, token.after.marks.has(Marks::DASH) => 1);
        let lead_in = if previous.shape.is_number() { previous.shape as u32 } else { previous.key };
        [[size, sides << 2 | 1], [lead_in, class(token.shape) << 2 | 1]]
    } else if token.shape.is_japanese() {
        let joined = |first: &Token, other: &Token| match other.shape {
            _ if first.after.marks != Marks::NONE => 0,
            shape if shape.is_japanese() => other.key,
            shape => class(shape) + 1,
        };
        // A run of kana is a word of its own, and its ending says more than a rare pair.
        let own = if token.end - token.start > 9 { token.tail } else { mix(token.key, joined(previous, previous)) };
        [[mix(token.key, joined(token, next)), 2], [own, 2]]
    } else {
        [
            [token.tail, u32::from(token.shape.has_capital()) << 2],
            [token.head, u32::from(token.shape.has_capital()) << 2],
        ]
    }
}
