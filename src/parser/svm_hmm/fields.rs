//! From labelled segments to spans. The paper stops at a run of authors, where our spans are one person each.

use alloc::vec::Vec;
use core::ops::Range;

use crate::dictionary::Cue;
use crate::parser::published::Reading;
use crate::text::{Marks, Shape};
use crate::{Label, Span};

/// Adds a span for each run of segments in one state, or for each person in it.
pub fn collect(reading: &Reading<'_>, segments: &[Range<usize>], path: &[u8], spans: &mut Vec<Span>) {
    let mut first = 0;
    for run in path.chunk_by(|state, next| state == next) {
        let segments = &segments[first..first + run.len()];
        first += run.len();
        let Some(&label) = Label::ALL[..Label::BASIC_COUNT].get(usize::from(run[0])) else { continue };
        let mut push = |words: Range<usize>| {
            spans.push(Span { label, start: words.start as u32, end: words.end as u32, confidence: 0.0 });
        };
        let mut words = segments[0].start..segments[run.len() - 1].end;
        let may_follow_in = label.is_person() || matches!(label, Label::Booktitle | Label::Conference);
        if may_follow_in && words.len() > 1 && reading.word(words.start).eq_ignore_ascii_case("in") {
            words.start += 1;
        }
        if label.is_person() {
            people(reading, words, push);
        } else if label == Label::Year && segments.iter().all(|year| reading.shape(year.start) == Shape::Year) {
            segments.iter().cloned().for_each(push);
        } else {
            push(words);
        }
    }
}

fn people(reading: &Reading<'_>, list: Range<usize>, mut push: impl FnMut(Range<usize>)) {
    let mut pending: Option<Range<usize>> = None;
    let mut start = list.start;
    for at in list.start..=list.end {
        let is_between = at < list.end && stands_between(reading, start, at, list.end);
        if at < list.end && !is_between && !is_parted_before(reading, at) {
            continue;
        }
        let part = core::mem::replace(&mut start, at + usize::from(is_between))..at;
        match &mut pending {
            _ if part.is_empty() => {}
            Some(family) if completes(reading, family, &part) => family.end = part.end,
            _ => pending.replace(part).into_iter().for_each(&mut push),
        }
    }
    pending.into_iter().for_each(push);
}

/// Whether a word such as `and`, `et al`, `eds` or `ほか` is part of no name.
fn stands_between(reading: &Reading<'_>, start: usize, at: usize, end: usize) -> bool {
    let cue = reading.cue(at);
    if !matches!(cue, Cue::People | Cue::Editor | Cue::Translator) {
        return false;
    }
    if reading.shape(at).is_japanese() {
        let is_last = |at: usize| at + 1 >= end || reading.before(at + 1).marks != Marks::NONE;
        return is_last(at) || reading.cue(at + 1) == cue && is_last(at + 1);
    }
    // A long name without an initial is a body's, and the `al` of `al-Haddad` is a person's.
    let is_body =
        at - start > 3 && !reading.words[start..at].iter().rev().take(6).any(|word| word.shape == Shape::Initial);
    reading.shape(at).is_lower() && !is_body && !reading.before(at + 1).marks.has(Marks::DASH)
}

fn is_parted_before(reading: &Reading<'_>, at: usize) -> bool {
    let marks = reading.before(at).marks;
    let is_foreign_name = reading.shape(at) == Shape::Katakana && reading.shape(at.wrapping_sub(1)) != Shape::Kanji;
    marks.has(Marks::COMMA | Marks::SEMICOLON) || marks.has(Marks::JOINER) && !is_foreign_name
}

/// Whether `part` is the given names or the suffix of the name before its comma: `Smith, J. K.`, `Smith, John`.
fn completes(reading: &Reading<'_>, name: &Range<usize>, part: &Range<usize>) -> bool {
    let marks = reading.before(part.start).marks;
    if name.end != part.start || marks.has(Marks::SEMICOLON | Marks::JOINER) {
        return false;
    }
    // The `O` of `O'Neil` is no initial.
    let is_initials = |at| {
        matches!(reading.shape(at), Shape::Initial | Shape::TwoCapitals | Shape::ThreeCapitals)
            && reading.before(at + 1).marks != Marks::SYMBOL
    };
    let is_suffix = part.len() == 1 && matches!(reading.word(part.start), "Jr" | "Sr" | "II" | "III");
    let is_spelt =
        |&at: &usize| reading.shape(at).has_capital() && !reading.before(at + 1).marks.has(Marks::DASH | Marks::SYMBOL);
    let is_bare = name.len() <= 4 && !name.clone().any(is_initials) && !reading.marks(name.clone()).has(Marks::COMMA);
    let is_family = || name.clone().filter(is_spelt).count() == 1 && reading.shape(part.start).has_capital();
    is_suffix && name.len() <= 8 || is_bare && (part.clone().all(is_initials) || is_family())
}

#[cfg(test)]
mod tests {
    use crate::parser::published::cut_up;

    #[test]
    fn a_list_parts_into_people() {
        for (text, wanted) in [
            ("Novak, J. K., van der Berg, A., & O’Neil, Mary", "Novak, J. K|van der Berg, A|O’Neil, Mary"),
            ("Novak JK, Reyes A, et al", "Novak JK|Reyes A"),
            ("J. Novak, Jr., Ana Reyes and M. al-Haddad", "J. Novak, Jr|Ana Reyes|M. al-Haddad"),
            ("Centre for Harbour Safety and Tides", "Centre for Harbour Safety and Tides"),
            ("山田 花子・ジョン・スミスほか", "山田 花子|ジョン・スミス"),
        ] {
            let people =
                cut_up(text, |reading, runs| super::people(reading, 0..reading.words.len(), |run| runs.push(run)));
            assert_eq!(people, wanted);
        }
    }
}
