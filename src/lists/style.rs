//! A list has one style, so what the first pass made of the whole list settles each of its rows.
//!
//! For each habit, such as the indent or the shape of the first words, a row learns how many of the list's other
//! first lines share its value, and how many of the other lines.

use super::features::{Features, Outline, bucket, size_step};
use super::layout::quantile;
use super::lexicon::Class;
use super::passes::List;
use super::row::Row;
use super::scan::Marker;

const HABITS: usize = 12;
/// Values of a habit are hashed to this many counters.
const COUNTERS: usize = 256;

/// A list as the first pass left it.
pub struct Style<'a> {
    rows: &'a [&'a Row],
    is_first: &'a [bool],
    habits: Vec<[u8; HABITS]>,
    /// For each habit and value, the counts of other lines and of first lines.
    counts: Vec<[[u16; 2]; COUNTERS]>,
    /// The index of each first line.
    firsts: Vec<usize>,
    /// How strictly the first lines are in alphabetical order, and how many of the references have a year.
    order: u8,
    dated: u8,
    /// How much the list reads like prose, and like references.
    prose: u8,
    cues: u8,
    text_around: [u8; 2],
    /// The size of most of its type, or 0, and the share of its rows that have another.
    size: f32,
    other_sizes: u8,
    /// Where the outermost first lines start in their columns, and where most other lines do.
    edges: [f32; 2],
}

fn habits(Outline { rows, breaks, openings, .. }: &Outline<'_>, index: usize) -> [u8; HABITS] {
    let (own, above, below) = (openings[index], breaks[index], breaks[index + 1]);
    let mix = |values: &[u8]| values.iter().fold(0u8, |mixed, &value| mixed.wrapping_mul(61).wrapping_add(value));
    [
        own.level,
        mix(&[own.level.min(2), above.shift]),
        above.space,
        own.marker,
        above.early,
        above.last,
        mix(&[above.last, above.early / 2]),
        mix(&own.head[..2]),
        mix(&own.head[..3]),
        own.lead,
        mix(&[own.lead.min(3), own.around[1], u8::from(own.around[0] == Class::Open as u8)]),
        mix(&[rows[index].profile.tail(0) as u8, below.space]),
    ]
}

/// A count's share of its total, with a bucket of its own for none.
fn share(count: usize, total: usize) -> u8 {
    if count == 0 { 0 } else { 1 + bucket(count * 100 / total.max(1), &[5, 20, 50, 80, 95]) }
}

impl<'a> Style<'a> {
    pub fn of(List { rows, is_first, text_around, .. }: &'a List<'a>, outline: &Outline<'_>) -> Self {
        let habits: Vec<_> = (0..rows.len()).map(|index| habits(outline, index)).collect();
        let mut counts = vec![[[0u16; 2]; COUNTERS]; HABITS];
        for (values, &is_first) in habits.iter().zip(is_first) {
            for (counts, &value) in counts.iter_mut().zip(values) {
                let count = &mut counts[usize::from(value)][usize::from(is_first)];
                *count = count.saturating_add(1);
            }
        }
        let firsts: Vec<_> = (0..rows.len()).filter(|&index| is_first[index]).collect();
        let keys: Vec<_> = firsts.iter().map(|&index| rows[index].profile.key).filter(|&key| key != 0).collect();
        let ordered = keys.windows(2).filter(|pair| pair[0] <= pair[1]).count();
        let ends = firsts.iter().skip(1).copied().chain([rows.len()]);
        let dated = firsts.iter().zip(ends).filter(|&(&start, end)| has_year(&rows[start..end])).count();
        let width: usize = rows.iter().map(|row| row.profile.width as usize).sum();
        let density =
            |count: fn(&Row) -> u8| rows.iter().map(|row| usize::from(count(row))).sum::<usize>() * 1000 / width.max(1);
        let sizes = || rows.iter().map(|row| row.shape.look.size);
        let size = quantile(sizes().collect(), 0.5).unwrap_or_default();
        let edge = |wanted: bool, share: f32| {
            let members = rows.iter().zip(is_first).filter(|&(_, &is_first)| is_first == wanted);
            quantile(members.map(|(row, _)| row.shape.column_offset).collect(), share).unwrap_or_default()
        };
        Self {
            edges: [edge(true, 0.25), edge(false, 0.5)],
            size,
            other_sizes: share(sizes().filter(|&other| size_step(other, size) != 3).count(), rows.len()),
            order: if keys.len() < 5 { 0 } else { bucket(ordered * 100 / (keys.len() - 1), &[75, 90]) },
            dated: share(dated, firsts.len()),
            prose: bucket(density(|row| row.profile.prose), &[2, 4, 7, 12]),
            cues: bucket(density(|row| row.profile.cues), &[4, 8, 14, 25]),
            text_around: text_around.map(|count| bucket(count, &[1, 6, 30])),
            rows,
            is_first,
            habits,
            counts,
            firsts,
        }
    }

    /// Adds what the rest of the list says of a row.
    pub fn describe(&self, index: usize, features: &mut Features) {
        let (row, is_first) = (self.rows[index], self.is_first[index]);
        let firsts = self.firsts.len() - usize::from(is_first);
        let others = self.rows.len() - 1 - firsts;
        let size = bucket(firsts, &[1, 4, 10]);
        let mut verdicts = [0; HABITS];
        for ((counts, &value), verdict) in self.counts.iter().zip(&self.habits[index]).zip(&mut verdicts) {
            let mut counts = counts[usize::from(value)].map(usize::from);
            counts[usize::from(is_first)] -= 1;
            features.add([share(counts[1], firsts), share(counts[0], others), size.max(1)]);
            *verdict = bucket((counts[1] * 200 + 100) / (counts[0] + counts[1] + 1), &[10, 40, 160, 190]);
        }
        let [level, _, space, marker, early, last, _, _, head, lead, ..] = verdicts;
        features.add([level, space, marker]);
        features.add([level, head, lead]);
        features.add([early, last, head]);

        let earlier = &self.firsts[..self.firsts.partition_point(|&first| first < index)];
        let later = &self.firsts[earlier.len() + usize::from(is_first)..];
        let (start, end) = (earlier.last().copied(), later.first().copied().unwrap_or(self.rows.len()));
        let key = |index: &usize| Some(self.rows[*index].profile.key).filter(|&key| key != 0);
        let (low, high) = (earlier.iter().rev().take(3).find_map(key), later.iter().take(3).find_map(key));
        let fit = match row.profile.key {
            0 => 0,
            key => 1 + u8::from(low.is_none_or(|low| low <= key)) + 2 * u8::from(high.is_none_or(|high| key <= high)),
        };
        features.add([self.order, fit, u8::from(low <= high)]);

        let before = start.map(|start| &self.rows[start].profile);
        let follows =
            before.is_some_and(|before| before.marker != Marker::None && before.number + 1 == row.profile.number);
        features.add([u8::from(follows), before.map_or(9, |before| before.marker as u8), row.profile.marker as u8]);

        // What a break here would leave on each side. Only the nearest rows are read, so that the work stays linear.
        let upper = &self.rows[start.unwrap_or(0).max(index.saturating_sub(12))..index];
        let lower = &self.rows[index..end.min(index + 12)];
        let length = |rows: &[&Row]| bucket(rows.iter().map(|row| row.profile.width).sum(), &[1, 20, 45, 90, 250, 450]);
        features.add([u8::from(has_year(upper)), u8::from(has_year(lower)), self.dated]);
        features.add([length(upper), length(lower)]);

        let is_headed = u8::from(self.rows[0].section.follows_list_heading());
        features.add([u8::from(is_first), size]);
        features.add([is_headed, size, self.dated]);
        features.add([is_headed, self.prose, self.cues]);
        features.add([is_headed, size, self.text_around[0], self.text_around[1]]);
        features.add([is_headed, self.dated, self.text_around[0].max(self.text_around[1])]);
        // The end of a list, where a space that the list never uses, or prose, shows that something else has begun.
        let spaces = self.counts[2][usize::from(self.habits[index][2])];
        let is_rare = u8::from(usize::from(spaces[0]) + usize::from(spaces[1]) <= 2 + self.rows.len() / 30);
        let prose: usize = lower.iter().map(|row| usize::from(row.profile.prose)).sum();
        features.add([is_rare, self.habits[index][2], bucket(later.len(), &[1, 3, 6]), size]);
        features.add([prose.min(3) as u8, u8::from(has_year(lower)), bucket(later.len(), &[1, 3, 6])]);
        features.add([self.rows[0].section.code(), size, self.order]);
        features.add([later.len().min(2) as u8, earlier.len().min(2) as u8, self.habits[index][2]]);

        // Those that follow are new in version 2.
        let [margin, hang] = self.edges;
        let (offset, is_word) = (row.shape.column_offset, u8::from(row.text.starts_with(char::is_alphabetic)));
        let depth =
            bucket(offset, &[margin - 0.7, margin + 0.7, hang.max(margin + 1.5) - 0.7, hang + 1.5, hang + 12.0]);
        features.add([depth, u8::from(hang > margin + 0.7), self.habits[index][2].min(4), is_word]);
        let address = |rows: &[&Row]| u8::from(rows.iter().any(|row| row.profile.tokens.contains(&Class::Address)));
        features.add([address(upper), address(&lower[..1]), self.dated, verdicts[5]]);
        if self.size > 0.0 {
            let step = size_step(row.shape.look.size, self.size);
            features.add([step, self.other_sizes]);
            features.add([step, bucket(later.len(), &[1, 3, 6]), u8::from(earlier.is_empty())]);
        }
    }
}

fn has_year(rows: &[&Row]) -> bool {
    rows.iter().any(|row| row.profile.years > 0)
}
