//! The templates that look at a token's segment, its clause and the whole reference.
//!
//! All tokens of a group share these features, so each is looked up once.

use core::hint::select_unpredictable as select;

use super::columns::{LANES, columns};
use super::traits::Traits;
use super::window::class;
use super::{FIRST_SHARED, Keys, Reference, Rows, Vocabulary, hash, magnitude, pack, shared_mut};
use crate::dictionary::{Cue, Kinds};
use crate::text::{Marks, Shape, mix};

const SEGMENT_TEMPLATES: usize = 5;
const CLAUSE_TEMPLATES: usize = 3;
pub const TEMPLATES: usize = SEGMENT_TEMPLATES + CLAUSE_TEMPLATES;

/// Stands for the row that the token before has. No feature has so high a number.
const DITTO: u16 = u16::MAX;

/// A run of tokens.
#[derive(Clone, Copy)]
struct Group {
    first: u32,
    length: u32,
    /// The union of its tokens' [`Traits::sets`].
    sets: u32,
    lower: u32,
    names: u32,
}

columns! {
    /// The words at a segment's ends, and what stands on either side.
    struct Ends in EndColumns[LANES] {
        first_word: u32,
        last_word: u32,
        first_shape: Shape,
        opening: Marks,
        closing: Marks,
        previous_whole: u8,
        previous_cue: Cue,
        next_whole: u8,
        next_cue: Cue,
        next_shape: Shape,
        next_marks: Marks,
    }
}

/// Replaces each token's [`Traits`] with its shared rows.
#[inline(always)]
pub fn extract(reference: &Reference<'_>, vocabulary: &mut impl Vocabulary, rows: &mut [Rows]) {
    let mut outlook = Outlook { first_year: u32::MAX, ..Outlook::default() };
    for at in (0..rows.len()).rev() {
        let traits = Traits::kept_in(&mut rows[at]);
        outlook.clauses_behind += u32::from(traits.has(Traits::STARTS_CLAUSE));
        outlook.first_year = select(traits.has(Traits::YEAR), at as u32, outlook.first_year);
    }
    // From last to first, so that each clause knows what lies ahead of it.
    let (mut segments, mut clauses, mut at) = (Gatherer::default(), Gatherer::default(), rows.len());
    while at > 0 {
        while at > 0 && segments.count < LANES && clauses.count < LANES {
            at -= 1;
            let traits = Traits::kept_in(&mut rows[at]);
            *shared_mut(&mut rows[at]) = [DITTO; TEMPLATES];
            segments.add(at, traits, traits.has(Traits::STARTS_SEGMENT));
            clauses.add(at, traits, traits.has(Traits::STARTS_CLAUSE));
        }
        segments.look_up(FIRST_SHARED, &segment_keys(reference, &segments), vocabulary, rows);
        let keys = clause_keys(reference, &clauses, &mut outlook);
        clauses.look_up(FIRST_SHARED + SEGMENT_TEMPLATES, &keys, vocabulary, rows);
    }
    let mut before = [0; TEMPLATES];
    for rows in rows {
        let shared = shared_mut(rows);
        for template in 0..TEMPLATES {
            before[template] = select(shared[template] == DITTO, before[template], shared[template]);
        }
        *shared = before;
    }
}

/// Gathers groups from their last token to their first, without a branch.
#[derive(Default)]
struct Gatherer {
    /// The running [`Group::sets`], and its other counts at 21 bits each.
    open: (u32, u64),
    firsts: [u32; LANES],
    sets: [u32; LANES],
    counts: [u64; LANES],
    count: usize,
}

impl Gatherer {
    #[inline(always)]
    fn add(&mut self, at: usize, traits: Traits, is_first: bool) {
        let counts = 1 | u64::from(traits.has(Traits::LOWER)) << 21 | u64::from(traits.has(Traits::NAME)) << 42;
        let (lane, open) = (self.count % LANES, (self.open.0 | traits.sets, self.open.1 + counts));
        (self.firsts[lane], (self.sets[lane], self.counts[lane])) = (at as u32, open);
        self.count += usize::from(is_first);
        self.open = (select(is_first, 0, open.0), select(is_first, 0, open.1));
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> Group {
        let count = |at: u32| (self.counts[lane] >> (21 * at)) as u32 & ((1 << 21) - 1);
        Group { first: self.firsts[lane], sets: self.sets[lane], length: count(0), lower: count(1), names: count(2) }
    }

    /// Gives each whole group's first token its rows from `template` on, and forgets those groups.
    #[inline(always)]
    fn look_up<const N: usize>(
        &mut self,
        template: usize,
        keys: &Keys<N>,
        vocabulary: &mut impl Vocabulary,
        rows: &mut [Rows],
    ) {
        vocabulary.rows(
            keys,
            core::mem::take(&mut self.count),
            #[inline(always)]
            |lane, found| {
                rows[self.firsts[lane] as usize][template..template + N].copy_from_slice(found);
            },
        );
    }
}

#[inline(always)]
fn segment_keys(reference: &Reference<'_>, segments: &Gatherer) -> Keys<SEGMENT_TEMPLATES> {
    let (mut ends, mut keys) = (EndColumns::default(), [[0; LANES]; SEGMENT_TEMPLATES]);
    for lane in 0..segments.count.min(LANES) {
        ends.set(lane, Ends::of(reference, segments.get(lane)));
    }
    for lane in 0..LANES {
        let (segment, ends) = (segments.get(lane), ends.get(lane));
        let (opening, closing) = (ends.opening.without(Marks::SPACE).0, ends.closing.without(Marks::SPACE).0);
        let values = [
            [ends.first_word, (segment.length == 1).into()],
            [ends.last_word, (segment.length == 1).into()],
            [
                pack!(magnitude(segment.length) => 3, segment.sets >> 24 => 8),
                pack!(segment.share(segment.lower) => 2, segment.share(segment.names) => 2),
            ],
            [
                pack!(opening => 13, closing => 13),
                pack!(class(ends.next_shape) => 3, ends.next_cue => 4, ends.next_marks.has(Marks::COLON) => 1),
            ],
            [
                pack!(coarse(ends.previous_whole) => 3, coarse(ends.next_whole) => 3, ends.previous_cue => 4),
                pack!(coarse(whole(segment.sets)) => 3, class(ends.first_shape) => 3),
            ],
        ];
        hash(FIRST_SHARED, values, &mut keys, lane);
    }
    keys
}

impl Ends {
    #[inline(always)]
    fn of(reference: &Reference<'_>, segment: Group) -> Self {
        let (first, last) = (segment.first as usize, (segment.first + segment.length - 1) as usize);
        // One kanji says little, so a Japanese segment is known by two.
        let edge_word = |at: usize, inward: isize| {
            let token = &reference.tokens[at];
            let is_paired = (token.shape == Shape::Kanji) & (first < last);
            let word = select(is_paired, mix(token.key, reference.near(at, inward).key), token.key);
            select(token.shape.is_number(), token.shape as u32, word)
        };
        let (previous, next) = (reference.matches_near(first, -1), reference.matches_near(last, 1));
        Self {
            first_word: edge_word(first, 1),
            last_word: edge_word(last, -1),
            first_shape: reference.tokens[first].shape,
            opening: reference.near(first, -1).after.marks,
            closing: reference.tokens[last].after.marks,
            previous_whole: previous.whole,
            previous_cue: previous.cue,
            next_whole: next.whole,
            next_cue: next.cue,
            next_shape: reference.near(last, 1).shape,
            next_marks: reference.near(last, 1).after.marks,
        }
    }
}

/// The place of the clauses that have not been looked up yet.
#[derive(Default)]
struct Outlook {
    first_year: u32,
    clauses_behind: u32,
    clauses_ahead: u32,
    /// The union of [`Group::sets`] over the clauses ahead.
    ahead: u32,
}

#[inline(always)]
fn clause_keys(reference: &Reference<'_>, clauses: &Gatherer, outlook: &mut Outlook) -> Keys<CLAUSE_TEMPLATES> {
    let (mut aheads, mut shapes, mut keys) = ([0; LANES], [Shape::Edge; LANES], [[0; LANES]; CLAUSE_TEMPLATES]);
    for lane in 0..clauses.count.min(LANES) {
        let clause = clauses.get(lane);
        (aheads[lane], shapes[lane]) = (outlook.ahead, reference.tokens[clause.first as usize].shape);
        outlook.ahead |= clause.sets;
    }
    for lane in 0..LANES {
        let (clause, japanese) = (clauses.get(lane), shapes[lane].is_japanese());
        let (behind, ahead) =
            (outlook.clauses_behind.saturating_sub(lane as u32 + 1), outlook.clauses_ahead + lane as u32);
        let order = pack!(behind.min(4) => 3, outlook.first_year < clause.first => 1);
        let values = [
            [(cues(clause.sets) & !Cue::People.bit()).into(), japanese.into()],
            [
                order,
                pack!(magnitude(clause.length) => 3, clause.share(clause.lower) => 2, ahead.min(3) => 2, japanese => 1),
            ],
            [order.min(6), kind_of_work(aheads[lane])],
        ];
        hash(FIRST_SHARED + SEGMENT_TEMPLATES, values, &mut keys, lane);
    }
    outlook.clauses_behind -= clauses.count as u32;
    outlook.clauses_ahead += clauses.count as u32;
    keys
}

impl Group {
    /// Whether `part` is none, under half, most or all of the tokens.
    #[inline(always)]
    fn share(self, part: u32) -> u32 {
        u32::from(part > 0) + u32::from(2 * part >= self.length) + u32::from(part == self.length)
    }
}

#[inline(always)]
fn whole(sets: u32) -> u8 {
    (sets >> 16) as u8
}

#[inline(always)]
fn cues(sets: u32) -> u16 {
    sets as u16 & !1
}

/// The most telling of a set of lists.
#[inline(always)]
fn coarse(lists: u8) -> u32 {
    32 - u32::from(lists & !Kinds::MONTH.lists()).leading_zeros()
}

/// The signs of what kind of work is cited: an article, a part of a book or of proceedings, or a whole book.
#[inline(always)]
fn kind_of_work(sets: u32) -> u32 {
    let cue = |wanted: u16| cues(sets) & wanted != 0;
    let list = |kinds: Kinds| whole(sets) & kinds.lists() != 0;
    let has_range = sets & 1 != 0;
    pack!(cue(Cue::Editor.bit() | Cue::Within.bit()) => 1, cue(Cue::Meeting.bit()) => 1,
        cue(Cue::Periodical.bit()) | list(Kinds::JOURNAL) => 1, cue(Cue::Volume.bit() | Cue::Issue.bit()) => 1,
        cue(Cue::Press.bit()) | list(Kinds::PUBLISHER) => 1, cue(Cue::Genre.bit()) => 1, list(Kinds::PLACE) => 1,
        cue(Cue::Pages.bit()) | has_range => 1)
}
