//! Splits one person's name, in scripts with spaces.

use alloc::borrow::Cow;

use smallvec::SmallVec;

use super::order::order;
use super::{Setting, bodies, literal};
use crate::dictionary::{Dictionary, Kinds};
use crate::language::{
    NAME_DOUBTFUL_SUFFIX, NAME_ELIDED_PARTICLE, NAME_HONORIFIC, NAME_INITIAL, NAME_PARTICLE, NAME_SUFFIX,
};
use crate::record::{Name, Text};
use crate::text::letters::is_upper;
use crate::text::slices::offset;

type Words<'a> = SmallVec<[&'a str; 6]>;

pub fn is_particle(word: &str) -> bool {
    word.len() <= 7 && NAME_PARTICLE.has(word) && !word.starts_with("V.")
}

pub fn is_lower_particle(word: &str) -> bool {
    !word.starts_with(char::is_uppercase)
        && (is_particle(word) || is_particle(word.trim_end_matches('.')) || NAME_ELIDED_PARTICLE.has_as_written(word))
}

fn is_suffix(word: &str) -> bool {
    NAME_SUFFIX.has_as_written(word.trim_end_matches('.'))
}

/// Suffixes that are initials unless the name has others.
fn is_doubtful_suffix(word: &str) -> bool {
    NAME_DOUBTFUL_SUFFIX.has_as_written(word)
}

/// `J.`, `JM`, `J.-P.`, `S-I`, `Yu.`, `V.Yu.`, `H-e.`
pub fn is_initials(word: &str) -> bool {
    if word.len() > 16 || !word.starts_with(is_upper) {
        return false;
    }
    // Most words are plainly not initials: `Smith`.
    if matches!(word.as_bytes(), [_, b'a'..=b'z', b'a'..=b'z', ..])
        || word.len() > 7 && word.chars().skip(1).take(3).all(|c| matches!(c, 'а'..='я'))
    {
        return false;
    }
    let dotted = word.contains('.');
    let mut parts = word.split(['.', '-']).filter(|part| !part.is_empty());
    let all_short = parts.all(|part| match part.chars().count() {
        1 => true,
        count @ 2..=4 if part.chars().all(char::is_uppercase) => {
            count < 4 || (!has_vowel(part) && part.len() >= word.len() - 1)
        }
        2 => dotted && NAME_INITIAL.has_as_written(part),
        _ => false,
    });
    all_short && !is_suffix(word)
}

/// An initial with the particle that follows it, as PubMed prints them: `Costa Mda`, `Heide Mvd`.
pub fn is_initial_and_particle(word: &str) -> bool {
    word.split_at_checked(1).is_some_and(|(initial, particle)| {
        is_initials(initial) && !has_vowel(initial) && particle.starts_with(['d', 'v']) && is_particle(particle)
    })
}

pub fn has_initials(name: &str) -> bool {
    let words = || name.split([' ', '\n', ',']);
    // `LÓPEZ DE AYALA`
    let is_in_family_name = |word: &str, next: &str| is_particle(word) && is_capitals(word) && is_capitals(next);
    words().zip(words().skip(1).chain([""])).any(|(word, next)| is_initials(word) && !is_in_family_name(word, next))
}

pub fn has_vowel(word: &str) -> bool {
    word.contains(['A', 'E', 'I', 'O', 'U', 'Y']) || !word.is_ascii()
}

pub fn is_capitals(word: &str) -> bool {
    word.chars().nth(1).is_some() && !word.contains(|c: char| c.is_lowercase() || c == '.')
}

/// How much of the text after a span belongs to the name: the dot of its last initial, and a suffix.
pub fn overhang(name: &str, gap: &str) -> usize {
    if gap.len() < 3 && !gap.starts_with('.') {
        return 0;
    }
    let last = || name.rsplit([' ', '.', '-']).next().unwrap_or_default();
    let is_dotted = || {
        (name.contains('.') || name == last() || name[..name.len() - last().len()].ends_with(", "))
            && (last().chars().count() == 1 || is_suffix(last()))
    };
    let dot = usize::from(gap.starts_with('.') && (is_dotted() || bodies::is_legal_form(last())));
    let word = gap[dot..].trim_start_matches([',', ' ']).split([',', ' ', ':', ';']).next().unwrap_or_default();
    if word.len() > 1 && (is_suffix(word) || is_doubtful_suffix(word)) { offset(gap, word) + word.len() } else { dot }
}

/// Whether two neighbouring spans are the halves of one name: `Whitlock` and `R. T.`, or a name and `Jr.`
pub fn is_one_name(left: &str, right: &str) -> bool {
    let is_tail = |word: &str| is_initials(word) || is_lower_particle(word);
    // Most second names plainly start with a word, and follow a name that is more than initials.
    let starts_word = |name: &str| matches!(name.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', ..]);
    if starts_word(right) && (starts_word(left) || !left.ends_with('.')) {
        return false;
    }
    if right.split_whitespace().all(is_tail) {
        return left.split(',').skip(1).all(|part| is_suffix(part.trim())) && !has_initials(left) && !is_acronym(right)
            || is_doubtful_suffix(right);
    }
    is_suffix(right) || (left.ends_with('.') && left.split(' ').all(is_initials) && !has_initials(right))
}

fn is_acronym(word: &str) -> bool {
    word.len() > 2 && is_capitals(word) && has_vowel(word) && !word.contains([' ', '-'])
}

/// Whether `left` is a family name alone, so that `right`, after a comma, is its given name.
pub fn lacks_given_name(left: &str, right: &str) -> bool {
    let mut parts = left.split(',');
    let words = parts.next().unwrap_or_default().split(' ').filter(|word| !is_particle(word) && !is_suffix(word));
    let starts_another = right.starts_with(char::is_uppercase)
        && right.split(' ').next().is_some_and(is_initials)
        && !right.split(' ').all(is_initials);
    words.count() <= 1 && parts.all(|part| is_suffix(part.trim())) && !(starts_another && left.contains('.'))
}

/// Splits `Family AB`, `Family, A. B.` and `A. B. Family`, which are most names, in one pass.
pub fn common_shape(name: &str) -> Option<Name<'_>> {
    let (family, given) = if name.is_ascii() { parts_of_common_shape(name)? } else { parts_by_likeness(name)? };
    Some(Name { family: family.into(), given: given.into(), ..Name::default() })
}

/// The parts of a name with Cyrillic or accented letters, by those of an ASCII name of the same shape.
fn parts_by_likeness(name: &str) -> Option<(&str, &str)> {
    let (mut shape, mut starts, mut length) = ([0; 32], [0; 33], 0);
    for (at, c) in name.char_indices() {
        *shape.get_mut(length)? = match c {
            ' '..='~' => c as u8,
            'Ѐ'..='Я' | 'À'..='Ö' | 'Ø'..='Þ' => b'A',
            'а'..='џ' | 'ß'..='ö' | 'ø'..='ÿ' => b'a',
            _ => return None,
        };
        starts[length] = at;
        length += 1;
    }
    starts[length] = name.len();
    let shape = str::from_utf8(&shape[..length]).ok()?;
    let own = |part: &str| &name[starts[offset(shape, part)]..starts[offset(shape, part) + part.len()]];
    // Capitals without stops are more often an acronym here: `Правительство РФ`.
    parts_of_common_shape(shape)
        .filter(|(_, given)| given.contains('.'))
        .map(|(family, given)| (own(family), own(given)))
}

fn parts_of_common_shape(name: &str) -> Option<(&str, &str)> {
    let bytes = name.as_bytes();
    let first_lower = bytes.iter().position(u8::is_ascii_lowercase)?;
    let start = first_lower.checked_sub(1).filter(|&start| bytes[start].is_ascii_uppercase())?;
    let end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_alphabetic() || **byte == b'-').count();
    let is_dotted = |initials: &[u8]| {
        initials.len() > 1
            && initials.iter().zip(&initials[1..]).all(|pair| {
                matches!(pair, (b'A'..=b'Z', b'.') | (b'.' | b' ' | b'-', b'A'..=b'Z') | (b'.', b' ' | b'-'))
            })
            && initials[0].is_ascii_uppercase()
    };
    let is_undotted =
        |initials: &[u8]| (1..=3).contains(&initials.len()) && initials.iter().all(u8::is_ascii_uppercase);
    if start == 0 {
        let given = name[end..].strip_prefix(", ").or_else(|| name[end..].strip_prefix(' '))?;
        (is_dotted(given.as_bytes()) || is_undotted(given.as_bytes())).then_some((&name[..end], given))
    } else {
        let given = name[..start].trim_end();
        (end == name.len() && given.ends_with('.') && is_dotted(given.as_bytes()) && given != "U.S.")
            .then_some((&name[start..], given))
    }
}

/// Splits one name, which is on one line.
pub fn split<'a>(name: &'a str, setting: Setting<'_>) -> Name<'a> {
    if let Some(name) = with_given_in_brackets(name, setting.dictionary) {
        return name;
    }
    // `George Eliot [Mary Ann Evans]`
    let alias = name.strip_suffix(']').and_then(|rest| rest.split_once(" [")).filter(|(own, _)| own.contains(' '));
    let name = alias.filter(|(own, _)| !own.contains(',')).map_or(name, |(own, _)| own);
    let mut out = Name::default();
    let (mut words, mut given) = (Words::new(), Words::new());
    for part in name.split(',') {
        let list = if words.is_empty() { &mut words } else { &mut given };
        part.split(' ').filter(|word| !word.is_empty() && !NAME_HONORIFIC.has_as_written(word)).for_each(|word| {
            match list.last_mut() {
                // A particle of two words, as `in 't`.
                Some(last) if last.len() == 2 && word.len() <= 4 && is_particle(through(name, last, word)) => {
                    *last = through(name, last, word);
                }
                _ => push_word(list, word),
            }
        });
    }
    let count = words.len() + given.len();
    for list in [&mut given, &mut words] {
        let is_last = |at: usize| at + 1 == list.len();
        let found = (0..list.len()).find(|&at| {
            count > 1 && (is_suffix(list[at]) || (count > 2 && is_last(at) && is_doubtful_suffix(list[at])))
        });
        if let Some(at) = found.filter(|_| out.suffix.is_empty()) {
            let suffix = list.remove(at);
            out.suffix = if suffix.starts_with(['J', 'S', 'j']) { suffix } else { suffix.trim_end_matches('.') }.into();
        }
    }
    // A comma after the initials is a slip: `R. G., Ellingson`.
    if !given.is_empty()
        && words.iter().all(|word| is_initials(word) && word.contains('.'))
        && !given.iter().all(|word| is_initials(word))
    {
        core::mem::swap(&mut words, &mut given);
    }
    let (family, given) = if given.is_empty() {
        match order(&words, setting) {
            Some(parts) => parts,
            None => return literal(bodies::without_closing_dot(name)),
        }
    } else {
        (&words[..], &given[..])
    };
    let trailing = |list: &[&str]| list.iter().skip(1).rev().take_while(|word| is_lower_particle(word)).count();
    let (given, after_given) = given.split_at(given.len() - trailing(given));
    let (family, after_family) = family.split_at(family.len() - trailing(family));
    let leading = family.iter().take(family.len().saturating_sub(1)).take_while(|word| is_lower_particle(word)).count();
    let (before_family, family) = family.split_at(leading);
    let particle: Words<'_> = [after_given, after_family, before_family]
        .into_iter()
        .flatten()
        .map(|word| if is_particle(word) { word } else { word.trim_end_matches('.') })
        .collect();
    out.particle = join(name, &particle);
    out.family = without_stray_dot(join(name, family));
    out.given = without_stray_dot(join(name, given));
    if out.family.is_empty() { literal(name) } else { out }
}

/// The stretch of `name` from one of its words to a later one.
fn through<'a>(name: &'a str, first: &str, last: &str) -> &'a str {
    name.get(offset(name, first)..offset(name, last) + last.len()).unwrap_or_default()
}

/// `DUPONT (Jean-Pierre)` and `Dupont (J.-P.)`, as French styles print a name.
fn with_given_in_brackets<'a>(name: &'a str, dictionary: Dictionary<'_>) -> Option<Name<'a>> {
    let (family, given) = name.strip_suffix(')')?.split_once('(')?;
    let first = given.split([' ', '-']).next()?;
    let is_given = if is_initials(first) { given.contains('.') } else { dictionary.kinds(first).has(Kinds::GIVEN) };
    let (family, given) = (family.trim(), given.trim());
    let is_family = !family.is_empty()
        && !family.contains([',', '.'])
        && family.split(' ').filter(|word| !is_particle(word)).count() <= 1 + usize::from(is_capitals(family));
    (is_given && is_family).then(|| Name { family: family.into(), given: given.into(), ..Name::default() })
}

/// Adds a word, parting initials that are glued to it: `C.M.Bishop`, `Horanont.T`, `NiederlehnerBR`.
fn push_word<'a>(words: &mut Words<'a>, word: &'a str) {
    let is_word = |part: &str| part.chars().nth(2).is_some() && !is_initials(part) && !part.contains('.');
    let stem = word.trim_end_matches(|c: char| c.is_uppercase() || c == '.');
    let glued = word
        .rfind('.')
        .map(|dot| word.split_at(dot + 1))
        .filter(|(initials, rest)| is_initials(initials) && is_word(rest));
    if let Some((initials, rest)) = glued {
        words.extend([initials, rest]);
    } else if let tail = word[stem.len()..].trim_start_matches('.')
        && is_word(stem)
        && stem.starts_with(char::is_uppercase)
        && stem.ends_with(char::is_lowercase)
        && is_initials(tail)
    {
        words.extend([stem, tail]);
    } else {
        words.push(word);
    }
}

fn without_stray_dot(text: Text<'_>) -> Text<'_> {
    if !text.ends_with('.') {
        return text;
    }
    let last = text.rsplit(' ').next().unwrap_or_default();
    match text {
        Cow::Borrowed(name) if last.len() > 5 && !is_initials(last) => Cow::Borrowed(name.trim_end_matches('.')),
        other => other,
    }
}

/// Words of `name` as one text, borrowed where they are neighbours.
fn join<'a>(name: &'a str, words: &[&'a str]) -> Text<'a> {
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return Cow::Borrowed("") };
    let length = words.iter().map(|word| word.len() + 1).sum::<usize>() - 1;
    match through(name, first, last) {
        whole if (1..=length).contains(&whole.len()) => Cow::Borrowed(whole),
        _ => Cow::Owned(words.join(" ")),
    }
}
