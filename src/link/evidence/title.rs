//! Titles: word by word, so that a dropped subtitle, a misread letter and another part number each show as what they are.

use std::ops::Range;

use super::notices::{Place, is_notice};
use super::{ramp, share};
use crate::language::LINK_PART;
use crate::link::claims::Claims;
use crate::link::fold::{Class, Folded, Gap, Word, pack_all};
use crate::link::query::Role;
use crate::link::signals::{Signal, Signals};

/// The most words of a title that are compared.
const MOST_WORDS: usize = 96;
/// How many symbols a word may be out of place and still follow the one before it.
const SLACK: usize = 2;
/// A title is absent if no more than this share of it is found.
const ABSENT: f32 = 0.35;
/// How many words at the start of a title may announce a notice.
const OPENING_WORDS: usize = 3;

const NUMERALS: [u64; 9] = pack_all(["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]);

/// What was found of a record's title.
pub struct Title {
    /// The symbols of the reference from its first found word to its last; `None` if most are absent.
    stretch: Option<Range<usize>>,
    /// Whether it is mostly kanji and kana; `None` if the record has no title.
    is_japanese: Option<bool>,
    is_notice: bool,
}

/// The weights of a title's words, by what became of them.
#[derive(Default)]
struct Tally {
    seen: f32,
    found: f32,
    in_order: f32,
    in_venue: f32,
    /// Missing before a word that was found.
    gaps: f32,
    /// Missing since the last word that was found.
    tail: f32,
}

/// Claims the title's words, or nothing if most are absent.
pub fn claim(claims: &mut Claims<'_>, title: &Folded, signals: &mut Signals) -> Title {
    let words = &title.words[..title.words.len().min(MOST_WORDS)];
    let place = |at| if at < OPENING_WORDS { Place::BeforeTitle } else { Place::InTitle };
    let (mut tally, mut main_title) = (Tally::default(), 0.0f32);
    let (mut lost_number, mut number_gap, mut lost_notice) = (false, false, false);
    let (mut stretch, mut cursor) = (None::<Range<usize>>, None);
    let whole: f32 = words.iter().map(Word::weight).sum();
    for (at, word) in words.iter().enumerate() {
        // Most candidates are wrong, and are known to be well before their last word.
        if share(tally.found + whole - tally.seen, whole).max(main_title) < ABSENT {
            break;
        }
        if word.gap >= Gap::Colon && tally.seen >= 8.0 {
            main_title = main_title.max(tally.found / tally.seen);
        }
        tally.seen += word.weight();
        let follows = |range: &Range<usize>| cursor.is_none_or(|cursor| range.start.abs_diff(cursor) <= SLACK);
        // A common word that the title lacks may well be in the name of the journal.
        let strays = |range: &Range<usize>| {
            let role = claims.role_at(range.start);
            !follows(range)
                && role != Role::Title
                && stretch.as_ref().is_some_and(|so_far| {
                    claims.role_at(so_far.start) == Role::Title
                        && !(so_far.start..so_far.end + 12).contains(&range.start)
                })
        };
        let Some((range, credit)) = locate(claims, title, word, cursor).filter(|(range, _)| !strays(range)) else {
            tally.tail += if word.is_filler() { 1.0 } else { word.weight() };
            lost_number |= is_numeral(word) && !word.is_year();
            lost_notice |= is_notice(words, at, place(at));
            // After a misread word, the next may well stand where it should.
            cursor = cursor.map(|cursor| cursor + word.len());
            continue;
        };
        // One word makes a notice, so a look-alike will not do.
        lost_notice |= credit < 1.0 && is_notice(words, at, place(at));
        tally.found += credit * word.weight();
        tally.in_order += f32::from(follows(&range)) * word.weight();
        tally.in_venue += f32::from(claims.role_at(range.start) == Role::Venue) * word.weight();
        tally.gaps += std::mem::take(&mut tally.tail);
        number_gap = lost_number;
        if !word.is_filler() || stretch.is_some() && follows(&range) {
            stretch = Some(stretch.map_or(range.clone(), |was| was.start.min(range.start)..was.end.max(range.end)));
        }
        cursor = Some(range.end);
        claims.claim(range);
    }
    let present = ramp(share(tally.found, tally.seen).max(0.85 * main_title), ABSENT, 0.95);
    let mut found = Title {
        stretch: None,
        is_japanese: (!words.is_empty())
            .then(|| 2 * words.iter().filter(|word| word.class == Class::Character).count() > words.len()),
        is_notice: (0..words.len()).any(|at| is_notice(words, at, place(at))),
    };
    if present == 0.0 {
        claims.release();
        return found;
    }
    signals[Signal::Title] = present;
    signals[Signal::LongTitle] = present * ramp(tally.found.ln(), 10f32.ln(), 70f32.ln());
    signals[Signal::TitleInOrder] = present * ramp(share(tally.in_order, tally.found), 0.5, 1.0);

    signals[Signal::TitleGaps] = ramp(tally.gaps, 1.0, 20.0).sqrt();
    signals[Signal::TitleCut] = ramp(tally.tail, 1.0, 20.0).sqrt();
    signals[Signal::TitleAsVenue] = ramp(share(tally.in_venue, tally.found), 0.5, 1.0);
    signals.flag(Signal::TitleNumber, number_gap || lost_number && tally.tail <= 10.0);
    signals.flag(Signal::Notice, lost_notice);
    found.stretch = stretch;
    found
}

/// Where a word of the title stands, and how much of it is there.
fn locate(claims: &Claims<'_>, title: &Folded, word: &Word, cursor: Option<usize>) -> Option<(Range<usize>, f32)> {
    let (spelling, onwards) = (title.spelling(word), &title.symbols[word.range().start..]);
    let exact = |at: usize| Some((at..at + word.len(), 1.0));
    if let Some(at) = cursor.filter(|&at| claims.stands_at(spelling, at)) {
        // `I` is no start of `II`, nor `1` of `12`, unless the title goes on so.
        let is_whole = claims.word_at(at).is_some_and(|there| there.range().end == at + word.len());
        let goes_on = || onwards.get(..word.len() + 3).is_some_and(|more| claims.stands_at(more, at));
        if !is_numeral(word) || is_whole || goes_on() {
            return exact(at);
        }
    }
    if let Some(at) = cursor.filter(|_| word.class == Class::Character && !is_numeral(word)) {
        // One character was added or dropped before this one, or this one was misread.
        if let Some(near) = [at + 1, at.saturating_sub(1)].into_iter().find(|&near| claims.stands_at(spelling, near)) {
            return exact(near);
        }
        let is_misread = match onwards.get(1..2) {
            Some(next) => claims.stands_at(next, at + 1),
            None => claims.role_at(at) == Role::Title && claims.role_at(at + 1) != Role::Title,
        };
        if is_misread
            && claims.word_at(at).is_some_and(|there| there.len() == 1 && claims.is_free(there) && !is_numeral(there))
        {
            return Some((at..at + 1, 0.5));
        }
    }
    // One letter or character is found anywhere by chance, unless the next agree too.
    let least = match word.class {
        Class::Character => 2.min(title.symbols.len()),
        Class::Letters if word.len() == 1 => 3,
        _ => word.len(),
    };
    if let Some((at, _)) = claims.find_whole(onwards, word.len()).filter(|&(_, agreeing)| agreeing >= least) {
        return exact(at);
    }
    if word.class != Class::Letters || word.len() < 4 {
        return None;
    }
    let Some((range, edits)) = claims.find_near(spelling, (word.len() + 1) / 4) else {
        // Another ending, as in `adaptive` for `adaptable`.
        let there = claims.word_at(cursor?).filter(|there| Some(there.range().start) == cursor)?;
        return claims.stands_at(spelling.get(..5)?, there.range().start).then(|| (there.range(), 0.6));
    };
    let is_placed = word.len() >= 6
        || cursor.is_some_and(|cursor| range.start.abs_diff(cursor) <= SLACK)
        || claims.is_boundary(range.start);
    is_placed.then(|| (range, 1.0 - edits as f32 / word.len() as f32))
}

/// Weighs the words that no field of the record has claimed.
pub fn compare_rest(claims: &Claims<'_>, title: Title, signals: &mut Signals) {
    let (words, roles) = (&claims.query.text.words, &claims.query.roles);
    // A title in another script is a translation or a scanner's guess, and says nothing.
    let is_comparable = |word: &Word| title.is_japanese == Some(word.class == Class::Character) && !word.is_filler();
    let weigh = |is_wanted: &dyn Fn(usize) -> bool| -> f32 {
        claims.free().filter(|&(at, word)| is_wanted(at) && is_comparable(word)).map(|(_, word)| word.weight()).sum()
    };
    let surplus = weigh(&|at| roles[at] == Role::Title);
    let Some(stretch) = title.stretch else {
        signals[Signal::OtherTitle] = ramp(surplus, 4.0, 30.0);
        signals[Signal::Unexplained] = ramp(weigh(&|at| roles[at] != Role::Name), 4.0, 40.0);
        if !title.is_notice && claims.free().any(|(at, _)| is_notice(words, at, Place::Elsewhere)) {
            signals[Signal::Notice] = 1.0;
        }
        return;
    };
    let [start, end] = [stretch.start, stretch.end - 1].map(|symbol| claims.query.word_at[symbol] as usize);
    let (mut first, mut last) = (start, end);
    while first > 0 && words[first].gap <= Gap::Dash && claims.is_free(&words[first - 1]) {
        first -= 1;
    }
    while words.get(last + 1).is_some_and(|next| next.gap <= Gap::Dash && claims.is_free(next)) {
        last += 1;
    }
    let runs_on = weigh(&|at| (first..=last).contains(&at) && matches!(roles[at], Role::Title | Role::None));
    signals[Signal::TitleRunsOn] = ramp(runs_on, 1.0, 20.0).sqrt();

    signals.flag(Signal::Late, claims.free().any(|(at, _)| at < start && roles[at] == Role::Pages) && surplus > 0.0);
    let told =
        words.iter().zip(roles).filter(|&(word, role)| !word.is_filler() && !matches!(role, Role::Name | Role::Marker));
    let (free, all) = told.fold((0.0, 0.0), |(free, all), (word, _)| {
        (free + f32::from(claims.is_free(word)) * word.weight(), all + word.weight())
    });
    signals[Signal::Explained] = signals[Signal::Title] * (1.0 - ramp(share(free, all), 0.0, 0.3));
    signals[Signal::TitleSurplus] = ramp(surplus, 1.0, 40.0);
    let is_in_title = |at: usize| {
        (start..=end + 4).contains(&at) && (roles[at] == Role::Title || at <= last && roles[at] == Role::None)
    };
    if claims.free().any(|(at, word)| is_numeral(word) && !word.is_year() && is_in_title(at)) {
        signals[Signal::TitleFurtherNumber] = 1.0;
    }
    let place = |at: usize| match at {
        _ if at < start && at + OPENING_WORDS >= start => Place::BeforeTitle,
        _ if roles[at] == Role::Title || at == end + 1 => Place::InTitle,
        _ => Place::Elsewhere,
    };
    if !title.is_notice && claims.free().any(|(at, _)| is_notice(words, at, place(at))) {
        signals[Signal::Notice] = 1.0;
    }
}

fn is_numeral(word: &Word) -> bool {
    match word.class {
        Class::Digits => true,
        Class::Letters => NUMERALS.contains(&word.head),
        Class::Character => {
            word.gap > Gap::Space && char::from_u32(word.head as u32).is_some_and(|part| LINK_PART.has_initial(part))
        }
    }
}
