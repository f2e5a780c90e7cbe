//! Authors, by family name: styles agree on little else.

use std::cmp::Reverse;

use super::{COMPARED_NAMES, creators, family_or_literal, share};
use crate::link::claims::Claims;
use crate::link::fold::{Class, Folded, Word};
use crate::link::query::Role;
use crate::link::signals::{Signal, Signals};
use crate::record::{Name, Record};

pub fn compare(
    claims: &mut Claims<'_>,
    field: &mut Folded,
    printed: Option<&Record<'_>>,
    record: &Record<'_>,
    signals: &mut Signals,
) {
    let names = creators(record);
    let names = &names[..names.len().min(COMPARED_NAMES)];
    let Some((first, others)) = names.split_first() else { return };
    let first = claim(claims, field, first);
    let found: f32 = others.iter().map(|name| claim(claims, field, name)).sum();
    signals[Signal::FirstAuthor] = first;
    signals[Signal::CoAuthors] = share(found, others.len().max(2) as f32).sqrt();

    // Names in another script are a transcription or a scanner's guess, and say nothing.
    let is_japanese = |word: &Word| word.class == Class::Character;
    let script = field.set(family_or_literal(&names[0])).words.first().map(is_japanese);
    let mut words = claims.query.text.words.iter().zip(&claims.query.roles);
    if !words.any(|(word, &role)| role == Role::Name && Some(is_japanese(word)) == script) {
        return;
    }
    signals.flag(Signal::OtherAuthors, first + found == 0.0);

    // A catalogue that gives one name may have left out the rest.
    if let Some(printed) = printed.map(|printed| &printed.authors).filter(|names| names.list.len() > 1 && !names.et_al)
        && !others.is_empty()
    {
        let most = printed.list.len().min(COMPARED_NAMES).max(names.len());
        signals[Signal::OtherCoAuthors] = 1.0 - (first.ceil() + found) / most as f32;
    }
}

/// Claims a name, and tells how sure the find is.
fn claim(claims: &mut Claims<'_>, field: &mut Folded, name: &Name<'_>) -> f32 {
    let family = field.set(family_or_literal(name));
    let Some(&longest) = family.words.iter().min_by_key(|word| Reverse(word.len())) else { return 0.0 };
    let is_japanese = longest.class == Class::Character;
    let wanted = if is_japanese { 0..family.symbols.len() } else { longest.range() };
    let family_words = family.words.len();
    let full = family.push(&name.given);
    let most = if is_japanese { full.symbols.len() / 3 } else { (wanted.len() + 1) / 5 };
    let whole = claims.find_whole(&full.symbols[wanted.start..], wanted.len());
    let found =
        whole.map(|(at, agreeing)| (at..at + if is_japanese { agreeing } else { wanted.len() }, 0)).or_else(|| {
            let spelling = if is_japanese { &full.symbols[..] } else { &full.symbols[wanted.clone()] };
            (spelling.len() >= 3).then(|| claims.find_near(spelling, most))?
        });
    let Some((range, edits)) = found else {
        // Family and given name are often mistaken for each other.
        let given = full.words.get(family_words).filter(|given| given.len() >= 4);
        let place = given.and_then(|given| claims.find_whole(full.spelling(given), given.len()));
        return if place.is_some_and(|(at, _)| claims.role_at(at) == Role::Name) { 0.25 } else { 0.0 };
    };
    let role = claims.role_at(range.start);
    // A short name turns up by chance among the words of other fields.
    if whole.is_none() && wanted.len() < 6 && matches!(role, Role::Title | Role::Venue) {
        return 0.0;
    }
    claims.claim(range.clone());
    let rest = full.words.iter().enumerate().filter(|&(at, word)| at >= family_words || word.range() != wanted);
    for (_, word) in rest.filter(|(_, word)| word.len() > 1) {
        let place = claims.find_whole(full.spelling(word), word.len());
        if let Some((at, _)) = place.filter(|(at, _)| at.abs_diff(range.start) < 24) {
            claims.claim(at..at + word.len());
        }
    }
    if edits == 0 { 1.0 } else { 0.75 }
}
