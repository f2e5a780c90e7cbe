//! People and bodies.

pub(super) mod bodies;
mod hangul;
pub(super) mod japanese;
mod order;
pub(super) mod western;

use alloc::borrow::Cow;
use alloc::vec::Vec;

use smallvec::SmallVec;

use self::order::Habit;
use super::fields::Fields;
use super::language::Language;
use super::tidy::{tidy, trim};
use super::{Name, Names, Record};
use crate::Label;
use crate::dictionary::Dictionary;
use crate::language::{NAME_AND, NAME_ET_AL, NAME_LEAD, NAME_ORIGIN, NAME_ROLE, NAME_ROLE_IN_BRACKETS};
use crate::text::letters::{Writing, has_hangul, has_unspaced, is_common_letter};
use crate::text::slices::{drop_marks, offset, skip_marks};

/// Sets the record's authors, editors and translators.
pub fn fill<'a>(record: &mut Record<'a>, fields: &Fields<'a>, dictionary: Dictionary<'_>, language: Option<Language>) {
    let mut index = 0;
    while let Some(field) = fields.list.get(index) {
        let names = match field.label {
            Label::Author => &mut record.authors,
            Label::Editor => &mut record.editors,
            Label::Translator => &mut record.translators,
            _ => {
                index += 1;
                continue;
            }
        };
        let count = fields.list[index..].iter().take_while(|next| next.label == field.label).count();
        names.list.reserve_exact(count);
        let (past, earlier) = (index + count, names.list.len());
        let leads_to_year = fields.label(past) == Some(Label::Year) && fields.gap_before(past).ends_with('(');
        let habit = Habit::of((index..past).map(|index| fields.value(index)), leads_to_year, dictionary);
        while index < past {
            let gap = fields.gap_after(index);
            let start = fields.list[index].start;
            let end = fields.list[index].end + western::overhang(fields.value(index), gap);
            if gap.len() > 2 {
                names.et_al |= NAME_ET_AL.after(skip_marks(gap)).is_some()
                    || gap.contains(['…'])
                    || gap.bytes().filter(|&byte| byte == b'.').count() >= 3;
            }
            let alone = count == 1 && !names.et_al;
            let before_year = alone && fields.label(index + 1) != Some(Label::Title) && gap.ends_with('(');
            let setting = Setting { dictionary, language, habit, alone, before_year, et_al: names.et_al };
            add(names, fields.slice(start..end), setting);
            index += 1;
        }
        if earlier > 0 {
            drop_repeated(&mut names.list, earlier);
        }
    }
}

/// Leaves out the names from `start` on that stand before it too, as GOST prints authors again after the title.
fn drop_repeated(names: &mut Vec<Name<'_>>, start: usize) {
    let initial = |name: &Name<'_>| name.given.chars().next();
    let is_same = |a: &Name<'_>, b: &Name<'_>| {
        a.literal == b.literal
            && a.family.chars().flat_map(char::to_lowercase).eq(b.family.chars().flat_map(char::to_lowercase))
            && (initial(a) == initial(b) || a.given.is_empty() || b.given.is_empty())
    };
    // Each earlier name answers for one later name, so that a namesake stays.
    let mut unmatched: SmallVec<[usize; 8]> = (0..start.min(MOST_REPEATED)).collect();
    for name in names.split_off(start) {
        match unmatched.iter().position(|&at| is_same(&names[at], &name)) {
            Some(found) => _ = unmatched.remove(found),
            None => names.push(name),
        }
    }
}

/// No style prints more names than this twice.
const MOST_REPEATED: usize = 16;

/// What is known around a name.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    dictionary: Dictionary<'a>,
    language: Option<Language>,
    habit: Habit,
    /// Whether it is the only name in its role.
    alone: bool,
    /// Whether a year in brackets follows. Styles that put it there mostly invert a person's name.
    before_year: bool,
    /// Whether `et al.` follows, as it seldom does a body.
    et_al: bool,
}

/// Adds the names in one span: nearly always one.
fn add<'a>(names: &mut Names<'a>, value: &'a str, mut setting: Setting<'_>) {
    if let Some(name) = western::common_shape(value) {
        names.list.push(name);
        return;
    }
    let is_plain = value.is_ascii() || value.chars().all(is_common_letter);
    let (value, et_al) = without_cues(if is_plain { value } else { without_origin(value) }, setting.dictionary);
    let value = if is_plain { value } else { in_one_script(value) };
    names.et_al |= et_al;
    setting.et_al |= et_al;
    if skip_marks(value).is_empty() {
        return;
    }
    if has_hangul(value) {
        return hangul::add(&mut names.list, value);
    }
    if has_unspaced(value) {
        japanese::add(&mut names.list, value, setting);
        return;
    }
    match tidy(value) {
        Cow::Borrowed(line) => {
            line.split(';').for_each(|part| add_western(part.trim(), setting, &mut |name| names.list.push(name)))
        }
        Cow::Owned(line) => line
            .split(';')
            .for_each(|part| add_western(part.trim(), setting, &mut |name| names.list.push(name.into_owned()))),
    }
}

/// A name without the country or dynasty before it: `[美]`, `（清）`.
fn without_origin(name: &str) -> &str {
    let start = name.trim_start_matches(OPENING);
    let origin = start.split_once(CLOSING);
    let is_origin = |(origin, rest): &(&str, &str)| {
        origin.len() <= 15
            && !rest.is_empty()
            && has_unspaced(origin)
            && !origin.contains(OPENING)
            && NAME_ORIGIN.starts(origin)
    };
    origin.filter(is_origin).map_or(name, |(_, rest)| skip_marks(rest))
}

const OPENING: [char; 6] = ['(', '（', '[', '［', '〔', '【'];
const CLOSING: [char; 6] = [')', '）', ']', '］', '〕', '】'];

/// A name without its repetition in another script: `傅柯（Michel Foucault）`, `홍길동(洪吉童)`, `Morita, Kenji 森田健二`.
fn in_one_script(name: &str) -> &str {
    let bracketed = name.trim_end_matches(CLOSING).split_once(OPENING).filter(|(_, other)| !other.contains(CLOSING));
    let spaced = || {
        let (own, other) = name.split_at(name.find(|c| c >= '\u{3400}')?);
        (own.ends_with(' ')
            && own.trim_end().contains(' ')
            && own.trim_end().ends_with(char::is_lowercase)
            && other.len() <= 16)
            .then_some((own, other))
    };
    let differs = |(own, other): &(&str, &str)| {
        !own.is_empty() && (Writing::of(own) != Writing::of(other) || has_hangul(own) != has_hangul(other))
    };
    // A body's acronym belongs to its name.
    let is_person = |(own, _): &(&str, &str)| !japanese::is_body(own) && !bodies::has_body_word(own);
    bracketed.or_else(spaced).filter(differs).filter(is_person).map_or(name, |(own, _)| own.trim_end())
}

/// A name without the role and the `et al.` after it, and whether it had the latter.
fn without_cues<'a>(value: &'a str, dictionary: Dictionary<'_>) -> (&'a str, bool) {
    let mut value = trim(value);
    value = NAME_LEAD.after(value).map_or(value, skip_marks);
    let mut et_al = false;
    for _ in 0..3 {
        let words = drop_marks(value);
        let bracketed =
            || NAME_ROLE_IN_BRACKETS.before(words).filter(|rest| rest.ends_with(['(', '[']) || words.ends_with(", ed"));
        let others = NAME_ET_AL.before(words);
        let Some(rest) = others.or_else(|| NAME_ROLE.before(words)).or_else(bracketed) else { break };
        if !japanese::can_drop(rest, &words[rest.len()..], dictionary) {
            break;
        }
        et_al |= others.is_some();
        value = trim(rest.trim_end_matches(['(', '[', '（', '［', '・']));
    }
    (value, et_al)
}

fn add_western<'a>(line: &'a str, mut setting: Setting<'_>, push: &mut dyn FnMut(Name<'a>)) {
    // A name that is copied from PubMed's page may keep the number of its affiliation: `Harper DJ1`.
    if let Some(name) = line.strip_suffix(|last: char| last.is_ascii_digit()).and_then(western::common_shape) {
        return push(name);
    }
    if bodies::is_body(line, setting.dictionary) || setting.alone && bodies::is_brand(line) {
        push(literal(bodies::without_closing_dot(line)));
        return;
    }
    if line.bytes().filter(|byte| matches!(byte, b' ' | b',' | b'/')).eq([b' ']) {
        // Two words are one name.
        return push(western::split(line, setting));
    }
    let parts = list_parts(line);
    let mut index = 0;
    while let Some(&first) = parts.get(index) {
        let mut name = first;
        index += 1;
        while let Some(&next) = parts.get(index) {
            let start = offset(line, name);
            let is_comma = line[start + name.len()..offset(line, next)].trim() == ",";
            // Two parts alone are `Family, Given` unless the first has initials, and initials alone are no name.
            let is_pair = (parts.len() == 2 && !western::has_initials(name))
                || next.split(' ').all(western::is_initials) && next.contains('.');
            if !(is_comma && (is_pair || western::is_one_name(name, next) || western::lacks_given_name(name, next))) {
                break;
            }
            name = &line[start..offset(line, next) + next.len()];
            index += 1;
        }
        setting.alone &= name.len() == line.len();
        push(western::split(name, setting));
    }
}

/// The stretches between commas, slashes and conjunctions.
fn list_parts(line: &str) -> SmallVec<[&str; 4]> {
    let mut parts = SmallVec::<[&str; 4]>::new();
    for piece in line.split([',', '/']) {
        let mut start = 0;
        for word in piece.split(' ').filter(|&word| is_conjunction(word)) {
            parts.push(piece[start..offset(piece, word)].trim());
            start = offset(piece, word) + word.len();
        }
        parts.push(piece[start..].trim());
    }
    parts.retain(|part| part.contains(char::is_alphanumeric));
    parts
}

/// In capitals, a short word may be initials.
pub fn is_conjunction(word: &str) -> bool {
    NAME_AND.has(word) && (word.len() > 2 || !word.starts_with(char::is_uppercase))
}

fn literal(text: &str) -> Name<'_> {
    Name { literal: text.into(), ..Name::default() }
}
