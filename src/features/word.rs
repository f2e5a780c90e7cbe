//! The templates that look at a word and its neighbours. [`super::columns`] says why they do not branch.

use core::hint::select_unpredictable as select;

use super::columns::LANES;
use super::nearest::{Nearest, Step};
use super::traits::Traits;
use super::window::{Facts, Window, class};
use super::{Reference, Rows, Vocabulary, hash, pack};
use crate::dictionary::Kinds;
use crate::text::{Marks, mix};

pub const TEMPLATES: usize = 16;

/// The templates with so many features that their rows are seldom in the cache.
pub const VARIED: [usize; 6] = [0, 5, 6, 7, 11, 12];

/// Finds the rows of each token's word templates, and leaves its [`Traits`] in the place of its shared rows.
#[inline(always)]
pub fn extract(reference: &Reference<'_>, vocabulary: &mut impl Vocabulary, rows: &mut [Rows]) {
    let (tokens, matches) = (&reference.tokens[..rows.len()], &reference.matches[..rows.len()]);
    let mut ahead = Nearest::default();
    for at in (0..rows.len()).rev() {
        let seen;
        (seen, ahead) = ahead.backward(Step::over(Facts::of(&tokens[at]), matches[at].cue));
        seen.keep_in(&mut rows[at]);
    }
    let mut window = Window::default();
    for start in (0..rows.len()).step_by(LANES) {
        window.advance(reference, start, |at| Nearest::kept_in(&rows[at]));
        let (mut keys, mut sets, mut flags) = ([[0; LANES]; TEMPLATES], [0; LANES], [0; LANES]);
        for lane in 0..LANES {
            hash(0, values(&window, lane, (start + lane) as u32, tokens.len() as u32), &mut keys, lane);
            Traits { sets: sets[lane], flags: flags[lane] } =
                Traits::of(window.near(lane, -1), window.near(lane, 0), window.setting(lane));
        }
        let rows = &mut rows[start..tokens.len().min(start + LANES)];
        for lane in 0..rows.len() {
            Traits { sets: sets[lane], flags: flags[lane] }.keep_in(&mut rows[lane]);
        }
        vocabulary.rows(
            &keys,
            rows.len(),
            #[inline(always)]
            |lane, found| rows[lane][..TEMPLATES].copy_from_slice(found),
        );
    }
}

/// The values for the token in a window's lane, which is token `at` of `count`.
#[inline(always)]
fn values(window: &Window, lane: usize, at: u32, count: u32) -> [[u32; 2]; TEMPLATES] {
    let (token, setting, course) = (window.near(lane, 0), window.setting(lane), window.course(lane));
    let (second_before, previous) = (window.near(lane, -2), window.near(lane, -1));
    let (next, second_after) = (window.near(lane, 1), window.near(lane, 2));
    let (before, after) = (previous.marks, token.marks);
    let (shape, japanese) = (token.shape, token.shape.is_japanese());
    let [forward, backward] = spelling(previous, token, next, setting.length);
    [
        [token.key, 0],
        [shape as u32, (setting.word.0 & !Kinds::BEGINNING.0).into()],
        [token.separator.into(), pack!(after.0 => 13, japanese => 1, shape.is_number() => 1)],
        [previous.separator.into(), pack!(before.0 => 13, japanese => 1, shape.is_number() => 1)],
        [shape as u32, pack!(before.0 => 13, after.0 => 13)],
        forward,
        backward,
        [token.key, pack!(after.without(Marks::SPACE).0 => 13, shape.has_capital() => 1, next.shape.is_number() => 1)],
        [
            pack!(setting.whole => 8, setting.from_before | setting.to_after => 8),
            pack!(japanese => 1, setting.begun > 0 => 1),
        ],
        [
            pack!(setting.from_before => 8, setting.to_after => 8),
            pack!(setting.begun.min(5) => 3, is_plain(before) => 1, is_plain(after) => 1, japanese => 1),
        ],
        [
            pack!(token.quote => 3, token.bracket => 3, course.quotes.min(3) => 2, japanese => 1),
            pack!(previous.quote != token.quote => 1, next.quote != token.quote => 1,
                previous.bracket != token.bracket => 1, next.bracket != token.bracket => 1,
                before.has(Marks::QUOTE) => 1, after.has(Marks::QUOTE) => 1),
        ],
        [pack!(shape => 5, after.0 => 13, next.shape => 5), pack!(next.marks.0 => 13, class(second_after.shape) => 3)],
        [
            pack!(shape => 5, before.0 => 13, previous.shape => 5),
            pack!(second_before.marks.0 => 13, class(second_before.shape) => 3),
        ],
        [place(at, count), pack!(course.years.min(2) => 2, class(shape) => 3)],
        [course.behind.value(), class(shape)],
        [course.ahead.value(), class(shape)],
    ]
}

/// One of the first three places, one of the last two, or an eighth of the reference.
#[inline(always)]
fn place(at: u32, count: u32) -> u32 {
    // Vectors cannot divide.
    let mut eighths = 0;
    for eighth in 1..8 {
        eighths += u32::from(8 * at >= eighth * count);
    }
    select(at < 3, at, select(at + 2 >= count, (2 + count).wrapping_sub(at), 5 + eighths))
}

/// Whether a separator is no more than a space.
#[inline(always)]
fn is_plain(marks: Marks) -> bool {
    marks.without(Marks::SPACE) == Marks::NONE
}

/// Two views of how a word is made: its size among the numbers beside it, its kanji pairs, or its ending and beginning.
#[inline(always)]
fn spelling(previous: Facts, token: Facts, next: Facts, length: u32) -> [[u32; 2]; 2] {
    let compare = |other: Facts| {
        select(other.shape.is_number(), 1 + u32::from(other.tail >= token.tail) + u32::from(other.tail > token.tail), 0)
    };
    let size = pack!(token.shape => 5, token.tail > 12 => 1, token.tail > 31 => 1);
    let sides = pack!(compare(previous) => 2, previous.marks.has(Marks::DASH) => 1,
        compare(next) => 2, token.marks.has(Marks::DASH) => 1);
    let lead_in = select(previous.shape.is_number(), previous.shape as u32, previous.key);

    let pair = |between: Marks, other: Facts| {
        let joined = select(other.shape.is_japanese(), other.key, class(other.shape) + 1);
        mix(token.key, select(between == Marks::NONE, joined, 0))
    };
    // A run of kana is a word of its own, and its ending says more than a rare pair.
    let own = select(length > 9, token.tail, pair(previous.marks, previous));

    let case = u32::from(token.shape.has_capital()) << 2;
    let by_script = |number: u32, japanese: u32, letters: u32| {
        select(token.shape.is_number(), number, select(token.shape.is_japanese(), japanese, letters))
    };
    [
        [by_script(size, pair(token.marks, next), token.tail), by_script(sides << 2 | 1, 2, case)],
        [by_script(lead_in, own, token.head), by_script(class(token.shape) << 2 | 1, 2, case)],
    ]
}
