//! People and bodies.

mod bodies;
mod japanese;
mod western;

use alloc::borrow::Cow;

use smallvec::SmallVec;

use super::fields::Fields;
use super::tidy::{tidy, trim};
use super::words::{after_cue, before_cue, drop_marks, has_japanese, offset, skip_marks};
use super::{Name, Names, Record};
use crate::Label;
use crate::dictionary::Dictionary;

#[rustfmt::skip]
const ET_AL: &[&str] = &[
    "et al", "et. al", "et.al", "etal",  "et alii", "et a1", "and others", "others", "u. a", "u.a", "et coll",
    "y otros", "e outros", "m.fl", "m. fl", "и др", "ほか", "他", "ら", "等", "외",
];

/// Words for a role, which the parser may have left inside a name.
#[rustfmt::skip]
const ROLES: &[&str] = &[
    "editors", "editor", "eds", "hrsg", "hgg", "trans", "transl", "coord", "orgs",
    "責任編集", "編著", "編訳", "監修", "監訳", "共著", "共編", "共訳", "編集", "翻訳", "編", "著", "訳",
];

/// Roles that could be a name or initials, and count only in brackets.
const BRACKETED_ROLES: &[&str] = &["ed", "hg", "dir", "éd", "éds", "org", "red", "comp", "tr"];

/// What stands between two names, but for commas.
const CONJUNCTIONS: &[&str] = &["and", "&", "und", "et", "u."];

/// Sets the record's authors, editors and translators.
pub fn fill<'a>(record: &mut Record<'a>, fields: &Fields<'a>, dictionary: Dictionary<'_>) {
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
        let past = index + count;
        while index < past {
            let first = index;
            while index + 1 < past && belongs_to_previous(fields, first, index + 1, dictionary) {
                index += 1;
            }
            let gap = fields.gap_after(index);
            let start = fields.list[first].start;
            let end = fields.list[index].end + western::overhang(fields.value(index), gap);
            if gap.len() > 2 {
                names.et_al |= after_cue(skip_marks(gap), ET_AL).is_some()
                    || gap.contains(['…'])
                    || gap.bytes().filter(|&byte| byte == b'.').count() >= 3;
            }
            let alone = count == 1 && !names.et_al;
            let before_year = alone && fields.label(index + 1) != Some(Label::Title) && gap.ends_with('(');
            add(names, fields.slice(start..end), Setting { dictionary, alone, before_year, et_al: names.et_al });
            index += 1;
        }
    }
}

/// What is known around a name.
#[derive(Clone, Copy)]
struct Setting<'a> {
    dictionary: Dictionary<'a>,
    /// Whether it is the only name in its role.
    alone: bool,
    /// Whether a year in brackets follows. Styles that put it there mostly invert a person's name.
    before_year: bool,
    /// Whether `et al.` follows, as it seldom does a body.
    et_al: bool,
}

/// Whether the parser cut one name in two before the field at `index`.
fn belongs_to_previous(fields: &Fields<'_>, first: usize, index: usize, dictionary: Dictionary<'_>) -> bool {
    let (left, gap, right) = (
        fields.slice(fields.list[first].start..fields.list[index - 1].end),
        fields.gap_before(index),
        fields.value(index),
    );
    if index - first > 4 {
        return false;
    }
    match gap.trim_matches([' ', '\n', '.']) {
        "・" if japanese::is_foreign(left) && japanese::is_foreign(right) => {
            right.starts_with(|c: char| c.is_ascii_uppercase()) && !left.contains(['・', '.'])
        }
        _ if has_japanese(left) && has_japanese(right) => japanese::is_one_name(left, gap, right, dictionary),
        "" | "," | "，" => {
            western::is_one_name(left, right) || (left.len() > 16 && bodies::is_one_body(left, right, dictionary))
        }
        "and" | "&" | ", and" | "und" | "et" => bodies::is_one_body(left, right, dictionary),
        _ => false,
    }
}

/// Adds the names in one span: nearly always one.
fn add<'a>(names: &mut Names<'a>, value: &'a str, mut setting: Setting<'_>) {
    if let Some(name) = western::common_shape(value) {
        names.list.push(name);
        return;
    }
    let (value, et_al) = without_cues(value, setting.dictionary);
    names.et_al |= et_al;
    setting.et_al |= et_al;
    if skip_marks(value).is_empty() {
        return;
    }
    if has_japanese(value) {
        japanese::add(&mut names.list, value, setting.dictionary);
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

/// A name without the role and the `et al.` after it, and whether it had the latter.
fn without_cues<'a>(value: &'a str, dictionary: Dictionary<'_>) -> (&'a str, bool) {
    let mut value = trim(value);
    value = after_cue(value, &["in:", "and", "&", "edited by", "translated by", "by"]).map_or(value, skip_marks);
    let mut et_al = false;
    for _ in 0..3 {
        let words = drop_marks(value);
        let bracketed =
            || before_cue(words, BRACKETED_ROLES).filter(|rest| rest.ends_with(['(', '[']) || words.ends_with(", ed"));
        let others = before_cue(words, ET_AL);
        let Some(rest) = others.or_else(|| before_cue(words, ROLES)).or_else(bracketed) else { break };
        if !japanese::can_drop(rest, &words[rest.len()..], dictionary) {
            break;
        }
        et_al |= others.is_some();
        value = trim(rest.trim_end_matches(['(', '[', '（', '［', '・']));
    }
    (value, et_al)
}

fn add_western<'a>(line: &'a str, mut setting: Setting<'_>, push: &mut dyn FnMut(Name<'a>)) {
    if bodies::is_body(line, setting.dictionary) {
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
            let is_comma =
                line[start + name.len()..offset(line, next)].trim() == "," && !western::is_whole_in_hangul(name);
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
        for word in piece.split(' ').filter(|&word| CONJUNCTIONS.contains(&word) || word == "AND") {
            parts.push(piece[start..offset(piece, word)].trim());
            start = offset(piece, word) + word.len();
        }
        parts.push(piece[start..].trim());
    }
    parts.retain(|part| part.contains(char::is_alphanumeric));
    parts
}

fn literal(text: &str) -> Name<'_> {
    Name { literal: text.into(), ..Name::default() }
}
