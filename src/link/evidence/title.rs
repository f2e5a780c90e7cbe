//! Titles: word by word, so that a dropped subtitle, a misread letter and another part number each show as what they are.

use std::ops::Range;

use super::{ramp, share};
use crate::link::claims::Claims;
use crate::link::fold::{Class, Folded, Gap, Word, pack, pack_all};
use crate::link::query::Role;
use crate::link::signals::{Signal, Signals};
use crate::record::Record;

/// The most words of a title that are compared.
const MOST_WORDS: usize = 96;

/// Words that make a title a notice about another work.
const NOTICES: [u64; 16] = pack_all([
    "erratum",
    "errata",
    "corrigendum",
    "corrigenda",
    "correction",
    "retraction",
    "addendum",
    "reply",
    "comment",
    "comments",
    "commentary",
    "rejoinder",
    "response",
    "review",
    "discussion",
    "berichtigung",
]);
const JAPANESE_NOTICES: [[char; 2]; 4] = [['正', '誤'], ['訂', '正'], ['書', '評'], ['撤', '回']];
const NUMERALS: [u64; 9] = pack_all(["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]);

/// Claims the title's words, and gives the stretch of the reference that they cover. Claims nothing if most are absent.
pub fn claim(claims: &mut Claims<'_>, title: &Folded, signals: &mut Signals) -> Option<Range<usize>> {
    let words = &title.words[..title.words.len().min(MOST_WORDS)];
    let whole: f32 = words.iter().map(Word::weight).sum();
    let (mut seen, mut found, mut in_order, mut gaps, mut missing) = (0.0, 0.0, 0.0, 0.0, 0.0);
    let (mut main_title, mut lost_number, mut number_gap, mut notice) = (0.0f32, false, false, false);
    let mut covered: Option<Range<usize>> = None;
    let mut cursor = None;
    for (at, word) in words.iter().enumerate() {
        if word.gap >= Gap::Colon && seen >= 8.0 {
            main_title = main_title.max(found / seen);
        }
        seen += word.weight();
        let Some((range, credit)) = locate(claims, title, word, cursor) else {
            missing += if word.is_filler() { 1.0 } else { word.weight() };
            lost_number |= is_numeral(word);
            notice |= is_notice(words, at) && (at < 3 || at + 2 >= words.len());
            // After a misread word, the next may well stand where it should.
            cursor = cursor.map(|cursor| cursor + word.len());
            continue;
        };
        found += credit * word.weight();
        if cursor.is_none_or(|cursor| range.start.abs_diff(cursor) <= 2) {
            in_order += word.weight();
        }
        gaps += std::mem::take(&mut missing);
        number_gap = lost_number;
        cursor = Some(range.end);
        claims.claim(range.clone());
        if !word.is_filler() || covered.as_ref().is_none_or(|covered| covered.end == range.start) {
            covered = Some(covered.map_or(range.clone(), |was| was.start.min(range.start)..was.end.max(range.end)));
        }
    }
    let coverage = share(found, whole).max(0.85 * main_title);
    let present = ramp(coverage, 0.4, 0.95);
    signals.flag(Signal::Notice, notice && present > 0.0);
    if present == 0.0 {
        claims.release();
        return None;
    }
    signals[Signal::Title] = present;
    signals[Signal::LongTitle] = present * ramp(found.ln(), 10f32.ln(), 70f32.ln());
    signals[Signal::TitleInOrder] = present * ramp(share(in_order, found), 0.5, 1.0);
    signals[Signal::TitleGaps] = ramp(gaps, 1.0, 20.0).sqrt();
    signals[Signal::TitleCut] = ramp(missing, 1.0, 20.0).sqrt();
    signals[Signal::TitleNumber] = if number_gap || lost_number && missing <= 10.0 { 0.5 } else { 0.0 };
    covered
}

/// Where a word of the title stands, and how much of it is there.
fn locate(claims: &Claims<'_>, title: &Folded, word: &Word, cursor: Option<usize>) -> Option<(Range<usize>, f32)> {
    let (spelling, onwards) = (title.spelling(word), &title.symbols[word.range().start..]);
    let exact = |at: usize| Some((at..at + word.len(), 1.0));
    if let Some(at) = cursor.filter(|&at| claims.stands_at(spelling, at)) {
        // `I` is no start of `II`, nor `1` of `12`.
        if !is_numeral(word)
            || claims.is_boundary(at + word.len())
            || claims.stands_at(&onwards[..onwards.len().min(word.len() + 3)], at)
        {
            return exact(at);
        }
    }
    // A short word or one character is found anywhere by chance, unless the next agree too.
    let least = match word.class {
        Class::Character => 2.min(title.symbols.len()),
        _ if word.len() <= 2 && !word.is_filler() => word.len(),
        _ if word.len() == 1 => 3,
        _ => word.len(),
    };
    if let Some((at, _)) = claims.find_whole(onwards, word.len()).filter(|&(_, agreeing)| agreeing >= least) {
        return exact(at);
    }
    if word.class != Class::Letters || word.len() < 4 {
        return None;
    }
    let (range, edits) = claims.find_near(spelling, word.len() / 4)?;
    let is_placed = word.len() >= 6
        || cursor.is_some_and(|cursor| range.start.abs_diff(cursor) <= 2)
        || claims.is_boundary(range.start);
    is_placed.then(|| (range, 1.0 - edits as f32 / word.len() as f32))
}

/// Weighs the words that no field of the record has claimed.
pub fn compare_rest(claims: &Claims<'_>, title: Option<Range<usize>>, record: &Record<'_>, signals: &mut Signals) {
    let (words, roles) = (&claims.query.text.words, &claims.query.roles);
    let is_telling = |word: &Word| !word.is_filler() && claims.is_free(word);
    let surplus = claims.free().filter(|&(at, word)| roles[at] == Role::Title && !word.is_filler());
    let surplus: f32 = surplus.map(|(_, word)| word.weight()).sum();
    // "Erratum in: …" follows a reference to the work itself.
    let announces =
        |at: usize| words.get(at + 1).is_some_and(|next| [pack("in"), pack("appears")].contains(&next.head));
    let mut notices = claims.free().map(|(at, _)| at).filter(|&at| is_notice(words, at) && !announces(at));
    let Some(title) = title else {
        if !record.title.is_empty() {
            signals[Signal::OtherTitle] = ramp(surplus, 4.0, 30.0);
        }
        if notices.any(|at| NOTICES[..4].contains(&words[at].head)) && !starts_with_notice(&record.title) {
            signals[Signal::Notice] = 1.0;
        }
        return;
    };
    let word_of = |symbol: usize| claims.query.word_at[symbol] as usize;
    let (mut first, mut last) = (word_of(title.start), word_of(title.end - 1));
    let inside = first..=last;
    while first > 0 && words[first].gap <= Gap::Dash && claims.is_free(&words[first - 1]) {
        first -= 1;
    }
    while words.get(last + 1).is_some_and(|next| next.gap <= Gap::Dash && claims.is_free(next)) {
        last += 1;
    }
    let may_be_title = |at: &usize| matches!(roles[*at], Role::Title | Role::None) && is_telling(&words[*at]);
    let runs_on: f32 = (first..=last).filter(may_be_title).map(|at| words[at].weight()).sum();
    signals[Signal::TitleRunsOn] = ramp(runs_on, 1.0, 20.0).sqrt();
    signals[Signal::TitleSurplus] = ramp(surplus, 1.0, 40.0).sqrt();
    if claims.free().any(|(at, word)| is_numeral(word) && roles[at] == Role::Title && at >= first && !word.is_year()) {
        signals[Signal::TitleNumber] += 0.5;
    }
    let is_near =
        |at: usize| roles[at] == Role::Title || NOTICES[..4].contains(&words[at].head) || at + 3 >= first && at < first;
    if notices.any(|at| is_near(at) && !inside.contains(&at)) {
        signals[Signal::Notice] = 1.0;
    }
}

fn starts_with_notice(title: &str) -> bool {
    let mut folded = Folded::default();
    let words = &folded.set(title).words;
    (0..words.len().min(3)).any(|at| is_notice(words, at))
}

fn is_notice(words: &[Word], at: usize) -> bool {
    let pair = [at, at + 1].map(|at| words.get(at).map(|word| word.head));
    match words[at].class {
        Class::Character => JAPANESE_NOTICES.iter().any(|notice| notice.map(|one| Some(one as u64)) == pair),
        _ => NOTICES.contains(&words[at].head),
    }
}

fn is_numeral(word: &Word) -> bool {
    word.class == Class::Digits || word.class == Class::Letters && NUMERALS.contains(&word.head)
}
