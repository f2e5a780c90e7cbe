//! Keeps junk out: where the page leaves doubt that a list or an entry is real, a parser is asked.

use super::Reference;
use super::lexicon::{Class, Heading};
use super::passes::List;
use super::row::Row;
use super::scan::Marker;

/// How many entries of a doubtful list are parsed.
const SAMPLE: usize = 12;
/// This many characters without a year are prose.
const PARAGRAPH: usize = 400;
/// An entry whose edges are less likely than this is in doubt.
const LIKELY: f32 = 0.6;
/// One that is out of line with its list must be likelier.
const SURE: f32 = 0.95;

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

/// What the rows of an entry say for it, and against it.
#[derive(Clone, Copy)]
pub struct Signs {
    /// It has a year or an address.
    is_dated: bool,
    is_marked: bool,
    /// It opens as a sentence does, or is full of the words of one.
    is_wordy: bool,
    /// It starts with neither names nor a year, and further in than the rows around it.
    is_inset: bool,
}

impl Signs {
    pub fn of(rows: &[&Row]) -> Self {
        let count = |of: fn(&Row) -> u8| rows.iter().map(|row| usize::from(of(row))).sum::<usize>();
        let first = rows.first().map(|row| &row.profile);
        let is_unnamed = first.is_some_and(|first| first.names < 4 && !first.opens_with_date());
        Self {
            is_dated: rows.iter().any(|row| row.profile.years > 0 || row.profile.tokens.contains(&Class::Address)),
            is_marked: first.is_some_and(|first| !matches!(first.marker, Marker::None | Marker::Bullet)),
            is_inset: is_unnamed && rows[0].shape.indent > 1.5 && rows[0].text.starts_with(char::is_alphabetic),
            is_wordy: is_unnamed && count(|row| row.profile.prose) > count(|row| row.profile.cues),
        }
    }
}

/// Drops those of a list's entries that are no references, which may be all of them.
pub fn sift(entries: &mut Vec<(Reference, Signs)>, list: &List<'_>, judge: &mut Judge) {
    let is_announced = list.is_headed() || list.stands_alone();
    let count = |has: fn(&Signs) -> bool| entries.iter().filter(|(_, signs)| has(signs)).count();
    let is_numbered = 5 * count(|signs| signs.is_marked) >= 4 * entries.len();
    let is_flush = 2 * count(|signs| signs.is_inset) < entries.len() && list.rows[0].shape.indent < 0.7;
    let is_certain = list.goes_on || list.stands_alone() || list.rows[0].section.follows_list_heading();
    if !is_certain || 2 * count(|signs| signs.is_dated) < entries.len() {
        let sample = entries.iter().step_by(entries.len().div_ceil(SAMPLE).max(1));
        let opinions: Vec<_> = sample.map(|(reference, _)| judge(&reference.text)).collect();
        let wanted = if is_announced { Opinion::Doubtful } else { Opinion::Sound };
        if 5 * opinions.iter().filter(|&&opinion| opinion >= wanted).count() < 2 * opinions.len() {
            return entries.clear();
        }
    }
    entries.retain(|(Reference { text, confidence, .. }, signs)| match signs {
        Signs { is_marked: true, .. } => true,
        Signs { is_inset: true, .. } if is_flush && *confidence < SURE => judge(text) == Opinion::Sound,
        Signs { is_dated: false, .. } if text.chars().nth(PARAGRAPH).is_some() => false,
        Signs { is_dated: true, is_wordy: false, .. } if !is_numbered && *confidence >= LIKELY => true,
        _ => judge(text) > Opinion::Junk,
    });
}

/// How a document's lists have ended so far.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    number: Option<(Marker, u16)>,
    /// The first letters of the last entry.
    key: u32,
    /// One of them stood under a list's own heading.
    was_headed: bool,
}

impl Ending {
    pub fn after(self, list: &List<'_>) -> Self {
        let keys = list.firsts().map(|row| row.profile.key);
        let is_headed = list.rows[0].section.follows_list_heading() && list.firsts().nth(2).is_some();
        Self {
            number: list.numbers().next_back(),
            key: keys.rev().find(|&key| key != 0).unwrap_or_default(),
            was_headed: self.was_headed || is_headed,
        }
    }

    pub fn is_counted_on_by(self, list: &List<'_>) -> bool {
        self.number.is_some_and(|(marker, number)| list.numbers().next() == Some((marker, number + 1)))
    }

    /// Whether a list has works that the document does not cite: its heading says so, or it stands in the back matter,
    /// after the document's own list. One that only goes on from that is kept.
    pub fn leaves_out(self, list: &List<'_>) -> bool {
        let follows = |row: &Row| row.profile.key >= self.key || row.profile.key == 0;
        let is_in_order = self.was_headed && self.number.is_none() && list.firsts().next().is_some_and(follows);
        let section = list.rows[0].section;
        let is_other = section.has_other_works() && (self.was_headed || !list.stands_alone());
        (is_other || self.was_headed && section.heading == Heading::Closing) && !list.is_headed() && !is_in_order
    }
}
