//! Keeps junk out: where the page leaves doubt that a list or an entry is real, a parser is asked.

use super::Reference;
use super::lexicon::Class;
use super::passes::List;
use super::row::Row;
use super::scan::Marker;

/// How many entries of a doubtful list are parsed.
const SAMPLE: usize = 12;
/// This many characters without a year are prose.
const PARAGRAPH: usize = 400;

/// What a parser makes of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opinion {
    Junk,
    /// It may name a work.
    Doubtful,
    /// It names a work, with its date and where it appeared.
    Sound,
}

pub type Judge = Box<dyn FnMut(&str) -> Opinion + Send + Sync>;

/// What the rows of an entry say for it.
#[derive(Clone, Copy)]
pub struct Signs {
    /// It has a year or an address.
    is_dated: bool,
    is_marked: bool,
}

impl Signs {
    pub fn of(rows: &[&Row]) -> Self {
        Self {
            is_dated: rows.iter().any(|row| row.profile.years > 0 || row.profile.tokens.contains(&Class::Address)),
            is_marked: rows.first().is_some_and(|row| !matches!(row.profile.marker, Marker::None | Marker::Bullet)),
        }
    }
}

/// Drops those of a list's entries that are no references, which may be all of them.
pub fn sift(entries: &mut Vec<(Reference, Signs)>, list: &List<'_>, judge: &mut Judge) {
    let is_announced = list.is_headed() || list.stands_alone();
    let dated = entries.iter().filter(|(_, signs)| signs.is_dated).count();
    if !is_announced || 2 * dated < entries.len() {
        let sample = entries.iter().step_by(entries.len().div_ceil(SAMPLE).max(1));
        let opinions: Vec<_> = sample.map(|(reference, _)| judge(&reference.text)).collect();
        let wanted = if is_announced { Opinion::Doubtful } else { Opinion::Sound };
        if 5 * opinions.iter().filter(|&&opinion| opinion >= wanted).count() < 2 * opinions.len() {
            return entries.clear();
        }
    }
    entries.retain(|(Reference { text, .. }, signs)| {
        signs.is_dated || signs.is_marked || text.chars().nth(PARAGRAPH).is_none() && judge(text) > Opinion::Junk
    });
}
