//! What the numbers of a numbered list settle, whatever its entries look like.

use super::layout::Space;
use super::row::Row;
use super::scan::{Marker, Profile};
use crate::text::letters::is_dash;
use crate::text::numerals::LIKELY_YEARS;

/// At most this many entries in a row are filled in, from at most this many rows.
const MOST_MISSING: u16 = 12;
const REACH: usize = 60;

pub fn number(row: &Row) -> Option<(Marker, u16)> {
    let Profile { marker, number, .. } = row.profile;
    (number > 0 && !matches!(marker, Marker::None | Marker::Key | Marker::Bullet)).then_some((marker, number))
}

/// Where two entries were found and the rows between them have just the numbers between theirs, those start entries
/// too. `mark` gets the index of each such row and of the lines that go on from it, and whether it is the first.
pub fn fill_in(rows: &[&Row], firsts: impl Iterator<Item = usize>, mut mark: impl FnMut(usize, bool)) {
    let firsts: Vec<_> = firsts.filter_map(|index| Some((index, number(rows[index])?))).collect();
    for pair in firsts.windows(2) {
        let [(start, (marker, low)), (end, (other, high))] = [pair[0], pair[1]];
        if marker != other || !(low + 2..=low + 1 + MOST_MISSING).contains(&high) || end - start > REACH {
            continue;
        }
        let mut between = start + 1..end;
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
