//! What the numbers of a numbered list settle, whatever its entries look like.

use std::ops::Range;

use super::features::size_step;
use super::layout::Space;
use super::passes::LineKind;
use super::row::Row;
use super::scan::{Marker, Profile};
use crate::text::letters::is_dash;
use crate::text::numerals::LIKELY_YEARS;

/// At most this many entries in a row are filled in, from at most this many rows.
const MOST_MISSING: u16 = 12;
const REACH: usize = 60;
/// So many numbers in a row are a list, whose first entries are then looked for.
const SURE_RUN: usize = 5;
/// In rows.
const LONGEST_ENTRY: usize = 8;

pub fn number(row: &Row) -> Option<(Marker, u16)> {
    let Profile { marker, number, .. } = row.profile;
    (number > 0 && !matches!(marker, Marker::None | Marker::Key | Marker::Bullet)).then_some((marker, number))
}

/// Where two entries were found and the rows between them have just the numbers between theirs, those start entries
/// too. `mark` gets the index of each such row and of the lines that go on from it, and whether it is the first.
pub fn fill_in(rows: &[&Row], firsts: impl Iterator<Item = usize>, mut mark: impl FnMut(usize, bool)) {
    let mut firsts: Vec<_> = firsts.filter_map(|index| Some((index, number(rows[index])?))).collect();
    // The list is taken to have had an entry 0 where its first starts.
    let mut openings = Vec::new();
    for (at, run) in firsts.windows(SURE_RUN).enumerate() {
        let (index, (marker, own)) = run[0];
        let counts_on = run.iter().zip(own..).all(|(first, wanted)| first.1 == (marker, wanted));
        let floor = if at == 0 { 0 } else { firsts[at - 1].0 + 1 };
        if counts_on && (2..=MOST_MISSING).contains(&own) {
            openings.extend(opening(rows, floor..index, (marker, own)).map(|first| (first, (marker, 0))));
        }
    }
    firsts.append(&mut openings);
    firsts.sort_by_key(|&(index, _)| index);
    for pair in firsts.windows(2) {
        let [(start, (marker, low)), (end, (other, high))] = [pair[0], pair[1]];
        if marker != other || !(low + 2..=low + 1 + MOST_MISSING).contains(&high) || end - start > REACH {
            continue;
        }
        let mut between = start + usize::from(low > 0)..end;
        let missing =
            (low + 1..high).map(|wanted| between.find(|&index| number(rows[index]) == Some((marker, wanted))));
        let Some(missing) = missing.collect::<Option<Vec<_>>>() else { continue };
        for (&first, &next) in missing.iter().zip(missing[1..].iter().chain([&end])) {
            mark(first, true);
            (first + 1..next)
                .take_while(|&index| rows[index].shape.above == Space::None)
                .for_each(|index| mark(index, false));
        }
    }
}

/// The row with number 1 among those before an entry, if it is in the same type and dated entries follow it.
fn opening(rows: &[&Row], before: Range<usize>, (marker, next): (Marker, u16)) -> Option<usize> {
    let first = before.clone().rev().take(REACH).find(|&index| number(rows[index]) == Some((marker, 1)))?;
    let dated = rows[first..before.end].iter().filter(|row| row.profile.years > 0).count();
    (is_in_same_type(rows[first], rows[before.end]) && 2 * dated + 1 >= usize::from(next)).then_some(first)
}

fn is_in_same_type(one: &Row, other: &Row) -> bool {
    matches!(size_step(one.shape.look.size, other.shape.look.size), 3 | 9)
}

/// A dated entry that has the next number goes on with a numbered list, whatever has come between.
pub fn count_on(rows: &[&Row], kinds: &mut [LineKind]) {
    // The latest entry's row and number, and whether that followed the number before.
    let mut last = None::<(usize, (Marker, u16), bool)>;
    for (index, row) in rows.iter().enumerate() {
        let Some(own) = number(row) else { continue };
        let before = last.filter(|&(_, (marker, number), _)| own == (marker, number + 1));
        if let Some((at, _, true)) = before.filter(|_| matches!(kinds[index], LineKind::Body | LineKind::Aside))
            && index - at <= REACH
            && row.profile.names >= 3
            && is_in_same_type(row, rows[at])
        {
            let goes_on = |next: &&&Row| next.shape.above == Space::None && number(next).is_none();
            let entry = index..index + 1 + rows[index + 1..].iter().take(LONGEST_ENTRY).take_while(goes_on).count();
            let profiles = || rows[entry.clone()].iter().map(|row| &row.profile);
            let prose: usize = profiles().map(|profile| usize::from(profile.prose)).sum();
            if prose < 2 && profiles().any(|profile| profile.years > 0) {
                kinds[entry].fill(LineKind::Rest);
                kinds[index] = LineKind::First;
            }
        }
        if kinds[index] == LineKind::First {
            last = Some((index, own, before.is_some()));
        }
    }
}

/// The last numbers that rows started with.
#[derive(Clone, Copy, Default)]
pub struct Count {
    last: Option<(Marker, u16)>,
    is_running: bool,
}

impl Count {
    /// Takes a page number off the front of a row whose own number is the next, as where text was copied across pages.
    pub fn follow(&mut self, rows: &mut [Row]) {
        for index in 0..rows.len() {
            if let Some((marker, last)) = self.last.filter(|_| self.is_running)
                && rows[index].text.as_bytes().first().is_some_and(u8::is_ascii_digit)
                && let Some(mended) = without_page_number(&rows[index], (marker, last + 1))
                && !index
                    .checked_sub(1)
                    .is_some_and(|above| rows[above].text.ends_with(|end| is_dash(end) || ":;,".contains(end)))
                && rows[index + 1..].iter().take(REACH).find_map(number).is_none_or(|next| next == (marker, last + 2))
            {
                rows[index] = mended;
            }
            if let Some((marker, own)) = number(&rows[index]) {
                (self.is_running, self.last) = (self.last == Some((marker, own - 1)), Some((marker, own)));
            }
        }
    }
}

fn without_page_number(row: &Row, wanted: (Marker, u16)) -> Option<Row> {
    let digits = &row.text[..row.text.bytes().take_while(u8::is_ascii_digit).count()];
    let folio = match wanted.0 {
        Marker::Square => digits,
        _ if digits.parse().is_ok_and(|year| LIKELY_YEARS.contains(&year)) => return None,
        _ => digits.strip_suffix(&wanted.1.to_string())?,
    };
    if !(1..=4).contains(&folio.len()) {
        return None;
    }
    let mut rest = Row { shape: row.shape, ..row.slice(folio.len(), row.text.len(), row.frame) };
    rest.profile = Profile::of(&rest.text);
    (number(&rest) == Some(wanted) && rest.profile.names >= 2).then_some(rest)
}
