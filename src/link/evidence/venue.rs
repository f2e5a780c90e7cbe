//! Journals, meetings and books, which references shorten at will: `J. Natl. Cancer Inst.`, `EMNLP`, `情処学論`.

use smallvec::SmallVec;

use super::share;
use crate::language::{LINK_COMMON_VENUE, LINK_COMMON_VENUE_CHARACTER};
use crate::link::claims::Claims;
use crate::link::fold::{Class, Folded, Script, Word, heads};
use crate::link::query::Role;
use crate::link::signals::{Signal, Signals};
use crate::record::{Kind, Record};

/// The most words of a venue that are compared.
const MOST_WORDS: usize = 40;

type Words<'a> = SmallVec<[(&'a Word, &'a [u8], bool); 24]>;

pub fn compare(
    claims: &mut Claims<'_>,
    field: &mut Folded,
    printed: Option<&Record<'_>>,
    record: &Record<'_>,
    signals: &mut Signals,
) {
    let query = claims.query;
    let venue = field.set(&record.container).push(&record.event);
    if venue.words.is_empty() {
        venue.set(record.publisher_or_institution());
    }
    let script = venue.script();
    let is_word = |word: &Word| word.class != Class::Digits && (word.len() == 1 || !word.is_filler());
    let listed = venue.words.iter().filter(|word| is_word(word)).take(MOST_WORDS);
    let mut listed: Words<'_> = listed.map(|word| (word, venue.spelling(word), false)).collect();
    // Where the parser took the venue for something else, only a likeness of whole words counts.
    let free = claims.free().filter(|&(at, word)| is_word(word) && (word.len() > 2 || query.roles[at] != Role::Name));
    let mut free: Words<'_> =
        free.take(4 * MOST_WORDS).map(|(_, word)| (word, query.text.spelling(word), false)).collect();
    let role = |word: &Word| query.roles[query.word_at[word.range().start] as usize];

    let mut next = 0;
    for (word, spelling, found) in &mut listed {
        let fits = |&at: &usize| {
            let (other, other_spelling, taken) = free[at];
            !taken
                && other.class == word.class
                && match word.class {
                    Class::Character => other.head == word.head,
                    _ if role(other) == Role::Venue || at == next && next > 0 => is_shortened(spelling, other_spelling),
                    _ => other.len().min(word.len()) >= 3 && is_shortened(spelling, other_spelling),
                }
        };
        if let Some(at) = (next..free.len()).chain(0..next).find(fits) {
            (free[at].2, *found, next) = (true, true, at + 1);
        } else if let Some((range, _)) = (word.len() >= 5).then(|| claims.find_near(spelling, word.len() / 5)).flatten()
        {
            let overlaps = |other: &Word| other.range().start < range.end && range.start + 1 < other.range().end;
            free.iter_mut().filter(|other| overlaps(other.0)).for_each(|other| other.2 = true);
            *found = true;
        }
    }
    spell_out_acronyms(&mut free, &mut listed, |word| role(word) == Role::Venue || word.len() > 3);
    spell_out_acronyms(&mut listed, &mut free, |_| true);

    let count = |words: &mut dyn Iterator<Item = &(&Word, &[u8], bool)>| {
        let telling = words.filter(|(word, ..)| is_telling(word));
        telling.fold((0.0, 0.0), |(found, all), word| (found + f32::from(word.2), all + 1.0))
    };
    let (listed_found, listed_all) = count(&mut listed.iter());
    let (printed_found, printed_all) = count(&mut free.iter().filter(|word| role(word.0) == Role::Venue));
    let (of_listed, of_printed) = (share(listed_found, listed_all), share(printed_found, printed_all));
    signals[Signal::Venue] = of_listed.max((of_listed + of_printed) / 2.0);
    // A name in another script is a translation, and says nothing.
    let is_unspaced = script == Some(Script::Unspaced);
    let is_comparable =
        free.iter().any(|word| role(word.0) == Role::Venue && (word.0.class == Class::Character) == is_unspaced);
    if is_comparable
        && listed_all > 0.0
        && printed_all > 0.0
        && !(record.container.is_empty() && record.event.is_empty())
    {
        signals[Signal::OtherVenue] = 1.0 - of_listed.max(of_printed);
    }
    // The kind of a reference with no more than names, a title and a year is a guess.
    let shows_kind = |own: &&Record<'_>| {
        let fields = [&own.container, &own.event, &own.publisher, &own.institution, &own.location, &own.series];
        fields.into_iter().chain([&own.genre, &own.number, &own.edition]).any(|field| !field.is_empty())
    };
    if let Some((printed, listed)) =
        printed.filter(shows_kind).and_then(|printed| family(printed.kind).zip(family(record.kind)))
    {
        signals[Signal::OtherKind] =
            if printed == listed { 0.0 } else { 1.0 - of_listed.min(of_printed.max(f32::from(printed_all == 0.0))) };
    }
    free.iter()
        .filter(|word| word.2 && (word.0.len() > 1 || role(word.0) != Role::Title))
        .for_each(|word| claims.claim(word.0.range()));
}

fn is_telling(word: &Word) -> bool {
    match word.class {
        Class::Character => {
            !char::from_u32(word.head as u32).is_some_and(|one| LINK_COMMON_VENUE_CHARACTER.has_initial(one))
        }
        _ => word.len() > 1 && !heads!(LINK_COMMON_VENUE).contains(&word.head),
    }
}

/// Kinds that references and catalogues do not confuse with each other.
fn family(kind: Kind) -> Option<Kind> {
    match kind {
        Kind::Article | Kind::Thesis | Kind::Report | Kind::Patent => Some(kind),
        Kind::ConferencePaper | Kind::Chapter => Some(Kind::ConferencePaper),
        _ => None,
    }
}

/// Whether one word is the other, its start (`Inst`) or a contraction of it (`Natl`).
fn is_shortened(a: &[u8], b: &[u8]) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let mut letters = long.iter();
    long.starts_with(short)
        || short.first() == long.first()
            && short.last() == long.last()
            && short.iter().all(|one| letters.any(|other| one == other))
}

/// Marks each unmatched word of `short` whose letters are initials of neighbouring words of `long`, and those words.
fn spell_out_acronyms(short: &mut Words<'_>, long: &mut Words<'_>, may_be_one: impl Fn(&Word) -> bool) {
    for (word, letters, found) in short.iter_mut().filter(|(word, ..)| (2..=7).contains(&word.len())) {
        if *found || heads!(LINK_COMMON_VENUE).contains(&word.head) || !may_be_one(word) {
            continue;
        }
        let end_from = |start: usize| {
            let mut at = start;
            for (count, letter) in letters.iter().enumerate() {
                let skips = if count == 0 || letters.len() < 3 { 1 } else { 3 };
                at += 1 + long.get(at..)?.iter().take(skips).position(|other| other.1[0] == *letter)?;
            }
            Some(start..at)
        };
        if let Some(range) = (0..long.len()).find_map(end_from) {
            *found = true;
            long[range].iter_mut().for_each(|other| other.2 = true);
        }
    }
}
