//! Which words are the family name, in a name with no comma to show it.

use super::western::{has_vowel, is_capitals, is_initial_and_particle, is_initials, is_lower_particle, is_particle};
use super::{Setting, bodies};
use crate::dictionary::{Dictionary, Kinds};
use crate::language::{
    NAME_BEFORE_PARTICLE, NAME_FAMILY_FIRST, NAME_FAMILY_LINK, NAME_FAMILY_SUFFIX, NAME_KIN, NAME_ONLY_FAMILY,
    NAME_PATRONYMIC, NAME_SHORT_FAMILY, NAME_SYLLABLE_END, NAME_SYLLABLE_START,
};

/// What the names of one list show together, since a list keeps to one order.
#[derive(Clone, Copy, Default)]
pub struct Habit {
    /// Whether names such as `Dupont Jean` start with the family's; `None` if the list has no such name.
    is_family_first: Option<bool>,
    /// Whether one is a family name alone, as in `Adler/De Vries`.
    has_no_given_names: bool,
}

/// The names of a list that are looked at.
const SAMPLE: usize = 4;
/// About one list in a thousand whose given names are first leans so far the other way.
const CLEAR_LEAN: i32 = 3;

impl Habit {
    /// The habit of these names. Before a year in brackets, most styles put the family name first.
    pub fn of<'a>(names: impl Iterator<Item = &'a str>, before_year: bool, dictionary: Dictionary<'_>) -> Self {
        let is_word = |word: &str| {
            word.chars().nth(1).is_some_and(char::is_lowercase)
                && !word.contains(|c: char| c.is_whitespace() || matches!(c, ',' | '.'))
        };
        let (mut sum, mut has_no_given_names) = (None, false);
        for name in names.take(SAMPLE).filter(|name| name.ends_with(char::is_lowercase)) {
            match name.split_once(char::is_whitespace).map(|(first, last)| (first, last.trim_start())) {
                Some((first, last)) if is_word(first) && is_word(last) => {
                    *sum.get_or_insert(0) += lean(first, last, dictionary);
                }
                Some(_) => {}
                None => has_no_given_names |= is_word(name),
            }
        }
        Self { is_family_first: sum.map(|sum| sum + i32::from(before_year) >= CLEAR_LEAN), has_no_given_names }
    }
}

/// How much more the first word looks like a family name than the last.
fn lean(first: &str, last: &str, dictionary: Dictionary<'_>) -> i32 {
    let likeness = |word: &str| {
        let kinds = dictionary.kinds(word);
        match (kinds.has(Kinds::FAMILY), kinds.has(Kinds::GIVEN)) {
            (true, _) | (_, false) if word.len() > 5 && NAME_FAMILY_SUFFIX.ends(word) => 3,
            (true, false) => 2,
            (true, true) => 3 * i32::from(NAME_ONLY_FAMILY.has(word)),
            // Family names are far more varied, and so more often unknown.
            (false, false) => 1,
            (false, true) => -2,
        }
    };
    likeness(first) - likeness(last)
}

/// The family and the given names among words with no comma between them; `None` for a body.
pub fn order<'w, 'a>(words: &'w [&'a str], setting: Setting<'_>) -> Option<(&'w [&'a str], &'w [&'a str])> {
    let kinds = |word: &str| setting.dictionary.kinds(word);
    let family_first = |at: usize| Some(words.split_at(at));
    let given_first = |at: usize| Some((&words[at..], &words[..at]));
    let (&first, &last) = (words.first()?, words.last()?);
    if words.iter().rev().skip(1).all(|word| is_lower_particle(word)) {
        let is_person = words.len() > 1 || setting.et_al || (!is_capitals(first) && kinds(first).has(Kinds::FAMILY));
        return is_person.then_some((words, &[]));
    }
    if last.ends_with(')') || words.len() > 7 || is_capitals(last) && bodies::is_in_capitals(words, setting.dictionary)
    {
        return None;
    }
    // `LEE` and `LI` have the shape of initials. Beside a given name, the dictionary decides.
    let is_short_family = |word: &str, other: &str| {
        is_capitals(word)
            && has_vowel(word)
            && kinds(word).has(Kinds::FAMILY)
            && (kinds(other).has(Kinds::GIVEN) && !kinds(other).has(Kinds::FAMILY)
                || other.contains('-')
                || word.len() > 2 && is_capitals(other) && NAME_SHORT_FAMILY.has(word))
    };
    let leading = words.iter().take_while(|word| is_initials(word)).count();
    let is_tail = |word: &&&str| {
        is_initials(word)
            || is_initial_and_particle(word)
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
    if leading == 0
        && let Some(length) = leading_family(words, setting.dictionary)
    {
        return family_first(length);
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
        let alone = || lean(first, last, setting.dictionary) >= CLEAR_LEAN;
        if words.len() == 2 && setting.habit.is_family_first.unwrap_or_else(alone) {
            return family_first(1);
        }
    } else if setting.habit.has_no_given_names && words.len() == 2 && is_particle(first) {
        return Some((words, &[]));
    }
    given_first(family_start(words, leading, setting.dictionary))
}

/// How many words of a family name lead, where the habits of the name's language show it.
fn leading_family(words: &[&str], dictionary: Dictionary<'_>) -> Option<usize> {
    match *words {
        // `Nguyen Van Thanh`
        [first, _, .., last] if NAME_FAMILY_FIRST.has(first) && !NAME_FAMILY_FIRST.has(last) => Some(1),
        // `Иванов Иван Иванович`
        [_, .., given, last] if NAME_PATRONYMIC.ends(last) && !NAME_PATRONYMIC.ends(given) => (!last.is_ascii()
            || dictionary.kinds(given).has(Kinds::GIVEN) && !dictionary.kinds(words[0]).has(Kinds::GIVEN))
        .then_some(words.len() - 2),
        // `Иванова Анна`, but not `Лев Шестов` or `Лев Бакст`
        [first, last]
            if !first.is_ascii()
                && first.len() > 8
                && NAME_FAMILY_SUFFIX.ends(first)
                && !NAME_FAMILY_SUFFIX.ends(last) =>
        {
            Some(1)
        }
        // `Wang Xiaoming`, `Kim Young-ha`
        [first, last] if NAME_SHORT_FAMILY.has(first) && !NAME_SHORT_FAMILY.has(last) => {
            let is_hyphenated = last.split_once('-').is_some_and(|(one, other)| one.len() <= 6 && other.len() <= 6);
            let is_given = || {
                let kinds = dictionary.kinds(last);
                kinds.has(Kinds::GIVEN) || !kinds.has(Kinds::FAMILY)
            };
            let is_given_alone = || last.split('-').all(|part| part.len() <= 5 || part.starts_with(char::is_lowercase));
            (is_hyphenated && is_given_alone() || is_syllables(last, 2) && is_given()).then_some(1)
        }
        _ => None,
    }
}

/// Whether a word is just this many syllables of romanised Chinese.
fn is_syllables(word: &str, count: usize) -> bool {
    let Some(fewer) = count.checked_sub(1) else { return word.is_empty() };
    NAME_SYLLABLE_START.prefix(word).is_some_and(|(_, rest)| {
        let mut cuts = (1..=4).filter_map(|length| rest.split_at_checked(length));
        cuts.any(|(end, rest)| NAME_SYLLABLE_END.has(end) && is_syllables(rest, fewer))
    })
}

/// Where the family name starts in a name that ends with it. `leading` counts the initials at the front.
fn family_start(words: &[&str], leading: usize, dictionary: Dictionary<'_>) -> usize {
    let last = words.len() - 1;
    let is_spanish = |word: &&str| word.ends_with("ez") || word.contains(['á', 'í', 'ó', 'ú', 'ñ']);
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
            && (words[at - 1].ends_with("ez")
                || (leading == at - 1 || is_spanish(&words[at - 1]))
                    && !dictionary.kinds(words[at - 1]).has(Kinds::GIVEN));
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
    while start > 1 && !is_initials(words[start - 1]) && !words[start - 1].ends_with('.') {
        let could_be = is_initials(words[start - 2]) || words[start - 1..].iter().any(is_spanish);
        if !could_be || (dictionary.kinds(words[start - 1]).has(Kinds::GIVEN) && !words[start - 1].ends_with("ez")) {
            break;
        }
        start -= 1;
    }
    start
}
