//! Splits one person's name, in scripts with spaces.

use alloc::borrow::Cow;

use smallvec::SmallVec;

use super::{Setting, bodies, literal};
use crate::dictionary::{Dictionary, Kinds};
use crate::language::{
    NAME_BEFORE_PARTICLE, NAME_DOUBTFUL_SUFFIX, NAME_ELIDED_PARTICLE, NAME_FAMILY_FIRST, NAME_FAMILY_LINK,
    NAME_HONORIFIC, NAME_INITIAL, NAME_KIN, NAME_PARTICLE, NAME_SUFFIX,
};
use crate::record::{Name, Text};
use crate::text::letters::is_hangul;
use crate::text::slices::offset;

type Words<'a> = SmallVec<[&'a str; 6]>;

pub fn is_particle(word: &str) -> bool {
    word.len() <= 6 && NAME_PARTICLE.has(word) && !word.starts_with("V.")
}

fn is_lower_particle(word: &str) -> bool {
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
    if !word.starts_with(char::is_uppercase) || word.len() > 16 {
        return false;
    }
    // Most words are plainly not initials: `Smith`.
    if matches!(word.as_bytes(), [_, b'a'..=b'z', b'a'..=b'z', ..]) {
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

pub fn has_initials(name: &str) -> bool {
    name.split([' ', '\n', ',']).any(is_initials)
}

fn has_vowel(word: &str) -> bool {
    word.contains(['A', 'E', 'I', 'O', 'U', 'Y']) || !word.is_ascii()
}

fn is_capitals(word: &str) -> bool {
    word.chars().nth(1).is_some() && !word.contains(|c: char| c.is_lowercase() || c == '.')
}

/// How much of the text after a span belongs to the name: the dot of its last initial, and a suffix.
pub fn overhang(name: &str, gap: &str) -> usize {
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
    if right.split_whitespace().all(is_tail) {
        return left.split(',').skip(1).all(|part| is_suffix(part.trim())) && !has_initials(left) && !is_acronym(right)
            || is_doubtful_suffix(right);
    }
    is_suffix(right) || (left.ends_with('.') && left.split(' ').all(is_initials) && !has_initials(right))
}

fn is_acronym(word: &str) -> bool {
    word.len() > 2 && is_capitals(word) && has_vowel(word) && !word.contains([' ', '-'])
}

/// Whether a word is a whole Korean name, which has no space after its family name.
pub fn is_whole_in_hangul(word: &str) -> bool {
    word.len() >= 9 && word.chars().all(is_hangul)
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

/// Splits `Family AB`, `Family, A. B.` and `A. B. Family` in ASCII, which are most names, in one pass.
pub fn common_shape(name: &str) -> Option<Name<'_>> {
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
    let (family, given) = if start == 0 {
        let given = name[end..].strip_prefix(", ").or_else(|| name[end..].strip_prefix(' '))?;
        (is_dotted(given.as_bytes()) || is_undotted(given.as_bytes())).then_some((&name[..end], given))?
    } else {
        let given = name[..start].trim_end();
        (end == name.len() && given.ends_with('.') && is_dotted(given.as_bytes()) && given != "U.S.")
            .then_some((&name[start..], given))?
    };
    Some(Name { family: family.into(), given: given.into(), ..Name::default() })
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
        part.split(' ')
            .filter(|word| !word.is_empty() && !NAME_HONORIFIC.has_as_written(word))
            .for_each(|word| push_word(list, word));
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
    match name.get(offset(name, first)..offset(name, last) + last.len()) {
        Some(whole) if whole.len() <= length => Cow::Borrowed(whole),
        _ => Cow::Owned(words.join(" ")),
    }
}

/// The family and the given names among words with no comma between them; `None` for a body.
fn order<'w, 'a>(words: &'w [&'a str], setting: Setting<'_>) -> Option<(&'w [&'a str], &'w [&'a str])> {
    let kinds = |word: &str| setting.dictionary.kinds(word);
    let family_first = |at: usize| Some(words.split_at(at));
    let given_first = |at: usize| Some((&words[at..], &words[..at]));
    let (&first, &last) = (words.first()?, words.last()?);
    if words.iter().rev().skip(1).all(|word| is_lower_particle(word)) {
        let is_person = words.len() > 1 || setting.et_al || (!is_capitals(first) && kinds(first).has(Kinds::FAMILY));
        return is_person.then_some((words, &[]));
    }
    if last.ends_with(')') || words.len() > 7 {
        return None;
    }
    // `LEE` and `LI` have the shape of initials. Beside a given name, the dictionary decides.
    let is_short_family = |word: &str, other: &str| {
        is_capitals(word)
            && has_vowel(word)
            && kinds(word).has(Kinds::FAMILY)
            && (kinds(other).has(Kinds::GIVEN) && !kinds(other).has(Kinds::FAMILY) || other.contains('-'))
    };
    let leading = words.iter().take_while(|word| is_initials(word)).count();
    let is_tail = |word: &&&str| {
        is_initials(word)
            || is_lower_particle(word)
            || (word.len() == 4
                && is_capitals(word)
                && !is_capitals(first)
                && leading == 0
                && !kinds(word).has(Kinds::FAMILY)
                && !kinds(first).has(Kinds::GIVEN))
    };
    let trailing = words.iter().rev().take_while(is_tail).count();
    if leading == words.len() {
        // `LEE JH`, `J. LI`, `JH LEE`, `DE LUC A`
        let can_be_family = |word: &str| is_capitals(word) && has_vowel(word);
        let particles = words.iter().take(words.len() - 2).take_while(|word| is_particle(word)).count();
        return match (can_be_family(first), can_be_family(last)) {
            (true, _) => family_first(particles + 1),
            (false, true) => given_first(words.len() - 1),
            (false, false) => None,
        };
    }
    if trailing > 0
        && trailing < words.len()
        && words[words.len() - trailing..].iter().any(|word| !is_lower_particle(word))
    {
        let at = words.len() - trailing;
        return if trailing == 1 && is_short_family(last, first) { given_first(at) } else { family_first(at) };
    }
    if leading == 1 && is_short_family(first, words[1]) {
        return family_first(1);
    }
    if words.len() > 2 && NAME_FAMILY_FIRST.has(first) && !NAME_FAMILY_FIRST.has(last) {
        return family_first(1);
    }
    // The family name is in capitals and the given name is not: `TORIHASHI Shigeko`, `Jocelyne STREIFF`.
    let is_marked =
        |word: &&&str| (is_capitals(word) && (!is_initials(word) || is_particle(word))) || is_lower_particle(word);
    if is_capitals(first) && leading == 0 && !is_capitals(last) {
        return family_first(words.iter().take_while(is_marked).count());
    }
    if is_capitals(last) && !is_capitals(first) && leading == 0 {
        return given_first(words.len() - words.iter().rev().take_while(is_marked).count());
    }
    if !words.iter().any(|word| is_initials(word) || is_particle(word)) {
        if setting.alone && bodies::is_unknown_as_person(words, setting) {
            return None;
        }
        let is_only = |word, kind, not| Some(kinds(word)).is_some_and(|kinds| kinds.has(kind) && !kinds.has(not));
        if words.len() == 2 && is_only(last, Kinds::GIVEN, Kinds::FAMILY) && is_only(first, Kinds::FAMILY, Kinds::GIVEN)
        {
            return family_first(1);
        }
    }
    given_first(family_start(words, leading, setting.dictionary))
}

/// Where the family name starts in a name that ends with it. `leading` counts the initials at the front.
fn family_start(words: &[&str], leading: usize, dictionary: Dictionary<'_>) -> usize {
    let last = words.len() - 1;
    // `Ben`, `Al` and `Van` are also given names, so a capital particle must not be the first word.
    let is_undotted_capital =
        |word: &str| word.len() > 1 && is_particle(word) && (is_capitals(words[last]) || !is_initials(word));
    let is_in_given_name = |at: usize| {
        at + 1 < last
            && NAME_BEFORE_PARTICLE.iter().any(|pair| pair.split_once(' ') == Some((words[at - 1], words[at])))
    };
    if let Some(at) =
        (1..last).find(|&at| (is_lower_particle(words[at]) || is_undotted_capital(words[at])) && !is_in_given_name(at))
    {
        let follows_family = at > 1
            && !is_initials(words[at - 1])
            && leading == at - 1
            && !dictionary.kinds(words[at - 1]).has(Kinds::GIVEN);
        return at - usize::from(follows_family);
    }
    let mut start = last;
    if start > 1 && NAME_KIN.has_as_written(words[start]) {
        start -= 1;
    }
    if start > 2 && NAME_FAMILY_LINK.has_as_written(words[start - 1]) {
        start -= 2;
    }
    // A word before the last is a first family name if it is no given name, after initials or in Spanish.
    let is_spanish = |word: &&str| word.ends_with("ez") || word.contains(['á', 'í', 'ó', 'ú', 'ñ']);
    while start > 1 && !is_initials(words[start - 1]) && !words[start - 1].ends_with('.') {
        let could_be = is_initials(words[start - 2]) || words[start - 1..].iter().any(is_spanish);
        if !could_be || (dictionary.kinds(words[start - 1]).has(Kinds::GIVEN) && !words[start - 1].ends_with("ez")) {
            break;
        }
        start -= 1;
    }
    start
}
