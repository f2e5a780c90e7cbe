//! What the tagger sees of a row: its own tokens, its shape, and its neighbours.

use super::layout::{Look, Space};
use super::lexicon::Class;
use super::row::Row;
use super::scan::Marker;
use crate::tagger::feature;

/// How many rows before and after a row give its surroundings.
const SURROUNDINGS: usize = 5;
/// Of a long row, this many tokens at each end count.
const TOKENS_AT_EACH_END: usize = 20;
/// The kinds of features that describe type start here, so that the others keep the numbers that version 1 gave them.
const LOOK_KINDS: u32 = 200;

/// How many of the rising `bounds` the value reaches.
pub fn bucket<T: PartialOrd>(value: T, bounds: &[T]) -> u8 {
    bounds.iter().filter(|&bound| value >= *bound).count() as u8
}

/// Collects one row's features. Each call to [`Features::add`] is a kind of its own, so their order is part of the model.
#[derive(Default)]
pub struct Features {
    values: Vec<u64>,
    kind: u32,
}

impl Features {
    pub fn clear(&mut self) {
        self.values.clear();
        self.kind = 0;
    }

    pub fn values(&self) -> &[u64] {
        &self.values
    }

    /// Adds the conjunction of up to eight small values.
    #[inline]
    pub fn add<const N: usize>(&mut self, values: [u8; N]) {
        self.kind += 1;
        self.add_another(values);
    }

    /// Adds one more of the same kind as the last.
    #[inline]
    fn add_another<const N: usize>(&mut self, values: [u8; N]) {
        self.values.push(feature(self.kind, values.iter().fold(0, |packed, &value| packed << 8 | u64::from(value))));
    }
}

/// The small values that describe the break between two rows.
#[derive(Clone, Copy, Default)]
pub struct Break {
    pub space: u8,
    /// How the lower row's left edge lies to the upper's.
    pub shift: u8,
    /// How surely the upper row ended because its paragraph did.
    pub early: u8,
    /// The upper row's last two tokens.
    pub last: u8,
    pub before_last: u8,
}

impl Break {
    fn between(upper: Option<&Row>, lower: Option<&Row>) -> Self {
        let Some(upper) = upper else { return Self { space: 9, shift: 9, early: 9, ..Self::default() } };
        let (last, before_last) = (upper.profile.tail(0) as u8, upper.profile.tail(1) as u8);
        let Some(lower) = lower else { return Self { space: 9, shift: 9, early: 9, last, before_last } };
        let (above, below) = (upper.shape, lower.shape);
        let is_same_column = above.column == below.column;
        let shift = if is_same_column { lower.frame.left - upper.frame.left } else { below.indent - above.indent };
        // Counting characters gives the right margin only roughly.
        let slack = if above.is_boxed { 1.0 } else { 2.0 + above.measure * 0.06 };
        let spare = above.room - lower.profile.first_width as f32;
        let early = if above.room < slack { 0 } else { 1 + bucket(spare, &[slack, slack + above.measure * 0.2]) };
        Self {
            space: if is_same_column { below.above } else { below.above.max(Space::NewColumn) } as u8,
            shift: bucket(shift, &[-14.0, -1.5, -0.7, 0.7, 1.5, 14.0]),
            early,
            last,
            before_last,
        }
    }
}

/// The small values that describe how a row starts.
#[derive(Clone, Copy, Default)]
pub struct Opening {
    pub marker: u8,
    pub head: [u8; 4],
    /// Whether names lead up to a year, or fill the row, or neither.
    pub lead: u8,
    /// The tokens on each side of the first that is no name.
    pub around: [u8; 2],
    /// The indent, apart from where no row has one.
    pub level: u8,
}

impl Opening {
    fn of(Row { profile, shape, .. }: &Row) -> Self {
        let lead = match profile.tokens.len() - profile.names {
            rest if profile.opens_with_date() => 1 + u8::from(rest > 3),
            0 | 1 if profile.names > 5 => 3,
            _ => 4 + bucket(profile.names, &[1, 3, 6]),
        };
        Self {
            marker: profile.marker as u8,
            head: std::array::from_fn(|index| profile.head(index) as u8),
            lead,
            around: [profile.names.wrapping_sub(1), profile.names + 1].map(|index| profile.head(index) as u8),
            level: if shape.has_indents { 1 + bucket(shape.indent, &[0.7, 1.5]) } else { 0 },
        }
    }
}

/// Rows in order, with the small values that each lends to its neighbours' features.
pub struct Outline<'a> {
    pub rows: &'a [&'a Row],
    /// The break above each row, and then that below the last.
    pub breaks: Vec<Break>,
    pub openings: Vec<Opening>,
    /// Each row's counts of prose, cues, years and openings: a byte for each, so that one sum adds all four.
    counts: Vec<u32>,
}

impl<'a> Outline<'a> {
    pub fn of(rows: &'a [&'a Row]) -> Self {
        let row = |index| rows.get(index).copied();
        let counts = |Row { profile, .. }: &&Row| {
            let opens = u8::from(profile.opens_with_date() || profile.marker != Marker::None);
            u32::from_le_bytes([profile.prose, profile.cues, profile.years, opens].map(|count| count.min(4)))
        };
        Self {
            rows,
            breaks: (0..=rows.len()).map(|index| Break::between(row(index.wrapping_sub(1)), row(index))).collect(),
            openings: rows.iter().map(|row| Opening::of(row)).collect(),
            counts: rows.iter().map(counts).collect(),
        }
    }
}

/// The features that both passes use, of the row at `index`.
pub fn describe(Outline { rows, breaks, openings, counts }: &Outline<'_>, index: usize, features: &mut Features) {
    let (row, upper) = (rows[index], rows.get(index.wrapping_sub(1)));
    let [before, above, below] = [breaks[index.saturating_sub(1)], breaks[index], breaks[index + 1]];
    let opening = |index| openings.get(index).copied().unwrap_or(Opening { level: 9, ..Opening::default() });
    let [previous, own, next] = [opening(index.wrapping_sub(1)), opening(index), opening(index + 1)];
    let ([first, second, third, fourth], boxed) = (own.head, u8::from(row.shape.is_boxed));
    let length = bucket(row.profile.width, &[4, 8, 16, 30, 50, 140]);

    features.clear();
    features.add([]);
    features.add([own.marker, first]);
    features.add([first, second]);
    features.add([first, second, third]);
    features.add([first, second, third, fourth]);
    features.add([own.lead, own.marker]);
    features.add([own.lead, own.around[0], row.profile.head(row.profile.names) as u8, own.around[1]]);
    features.add([own.lead, own.level]);
    features.add([own.lead, above.last]);
    features.add([own.lead, previous.lead, above.early]);
    features.add([next.lead, below.shift]);
    features.add([own.marker, above.last]);
    features.add([own.marker, previous.marker, next.marker, u8::from(length > 1)]);
    features.add([own.marker, succession(rows, index)]);
    features.add([above.before_last, above.last]);
    features.add([upper.map_or(0, |row| row.profile.tail(2) as u8), above.before_last, above.last]);
    features.add([above.last, first]);
    features.add([above.early, above.shift, own.lead.min(3), u8::from(first == Class::Open as u8)]);
    features.add([above.last, above.early]);
    features.add([above.early, boxed, above.space]);
    features.add([before.space, above.space, below.space]);
    features.add([above.shift, below.shift, boxed]);
    features.add([before.shift, above.shift, above.early]);
    features.add([own.level, above.shift, above.space]);
    features.add([previous.level, own.level, next.level]);
    features.add([below.before_last, below.last]);
    features.add([below.last, below.early, length]);
    features.add([below.last, next.head[0]]);
    features.add([length, above.space, below.space]);
    features.add([row.profile.heading as u8, above.space.min(2), u8::from(below.last == Class::Stop as u8)]);
    features.add([upper.map_or(9, |row| row.profile.heading as u8)]);
    features.add([row.section.code()]);
    features.add([row.section.code(), own.lead.min(4), own.marker.min(1)]);

    let shape = row.shape;
    let (top, bottom) = (bucket(shape.from_top, &[1, 2, 3]), bucket(shape.from_bottom, &[1, 2, 3, 7, 15]));
    let gaps = row.profile.gaps.min(3) as u8;
    let (apart, repeats, folio) = (u8::from(shape.is_apart), row.furniture.repeats, u8::from(row.furniture.has_folio));
    features.add([top, repeats.min(1), below.space]);
    features.add([bottom, repeats.min(1), above.space]);
    features.add([apart, repeats, folio]);
    features.add([apart, repeats.max(folio).min(1), row.furniture.pages_before, u8::from(top == 0)]);
    features.add([apart, top, bottom.min(3), repeats.max(folio).min(1)]);
    features.add([apart, u8::from(below.last == Class::Stop as u8), own.level.min(2), u8::from(shape.indent > 8.0)]);
    features.add([apart, bucket(shape.column_offset, &[-14.0, -0.7, 0.7, 9.0]), gaps.min(1)]);
    features.add([bottom, own.marker]);
    features.add([u8::from(top == 0 || bottom == 0), gaps, length]);
    features.add([u8::from(top == 0 || bottom == 0), first, below.last]);
    features.add([row.profile.prose.min(4), row.profile.cues.min(4), length]);
    features.add([row.profile.years.min(3), row.profile.prose.min(2), own.lead.min(3)]);

    let tokens = &row.profile.tokens;
    let middle = TOKENS_AT_EACH_END.min(tokens.len());
    let ends =
        [&tokens[..middle], &tokens[middle.max(tokens.len().saturating_sub(TOKENS_AT_EACH_END)) - middle.min(1)..]];
    features.add([tokens.len().min(3) as u8, first]);
    let mut seen = [0u64; 64];
    for pair in ends.iter().flat_map(|tokens| tokens.windows(2)) {
        // Each pair counts once, so that a long row does not outvote its shape.
        let (pairs, bit) = (&mut seen[pair[0] as usize % 64], 1 << (pair[1] as u8 % 64));
        if *pairs & bit == 0 {
            *pairs |= bit;
            features.add_another([1, pair[0] as u8, pair[1] as u8]);
        }
    }

    for side in [index.saturating_sub(SURROUNDINGS)..index, index + 1..rows.len().min(index + 1 + SURROUNDINGS)] {
        let [prose, cues, years, openings] = counts[side.clone()].iter().sum::<u32>().to_le_bytes();
        features.add([bucket(prose, &[1, 2, 4, 8]), bucket(cues, &[1, 3, 7]), u8::from(side.len() == SURROUNDINGS)]);
        features.add([openings.min(3), years.min(3), side.len().min(2) as u8]);
    }

    if shape.look.size > 0.0 {
        let kind = std::mem::replace(&mut features.kind, LOOK_KINDS);
        let Look { size, page_size, italic, bold, raised } = shape.look;
        let step = |other: Option<&&Row>| other.map_or(9, |other| size_step(size, other.shape.look.size));
        let (from_above, from_below) = (step(upper), step(rows.get(index + 1)));
        features.add([from_above, above.space]);
        features.add([from_above, from_below, bold]);
        features.add([size_step(size, page_size), bottom, own.marker.min(1)]);
        features.add([size_step(size, page_size), apart, from_above]);
        features.add([raised, own.marker.min(1), u8::from(row.section.follows_list_heading())]);
        features.add([bold, length, above.space.min(2)]);
        features.add([italic, bold.min(1)]);
        features.kind = kind;
    }
}

/// How one size of type lies to another. Japanese is set a little smaller than the Latin letters beside it.
pub fn size_step(size: f32, other: f32) -> u8 {
    if other > 0.0 { bucket(size / other, &[0.78, 0.915, 0.975, 1.025, 1.093, 1.28]) } else { 9 }
}

/// Whether a row's number follows that of a row before it (1), leads to that of a row after it (2), or both.
fn succession(rows: &[&Row], index: usize) -> u8 {
    const REACH: usize = 12;
    let own = &rows[index].profile;
    if own.marker == Marker::None {
        return 0;
    }
    let has = |rows: &[&Row], step| {
        let number = own.number.wrapping_add_signed(step);
        u8::from(
            rows.iter()
                .any(|row| row.profile.marker == own.marker && (row.profile.number == number || own.number == 0)),
        )
    };
    has(&rows[index.saturating_sub(REACH)..index], -1) + 2 * has(&rows[index + 1..rows.len().min(index + REACH)], 1)
}
