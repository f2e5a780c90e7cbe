//! Tells bodies from people, in scripts with spaces.

use smallvec::SmallVec;

use super::Setting;
use super::western::{has_initials, is_initials, is_particle};
use crate::dictionary::{Dictionary, Kinds};
use crate::language::{
    BODY_CLOSING, BODY_COUNTRY, BODY_ENDING, BODY_LEGAL_FORM, BODY_LINK, BODY_STEM, BODY_SUBJECT, BODY_WORD,
};
use crate::text::letters::is_letter;

fn is_body_word(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !is_letter(c) && !c.is_ascii_digit());
    if word.len() < 3 {
        return false;
    }
    BODY_STEM.starts(word) || BODY_WORD.has(word) || (word.len() > 8 && BODY_ENDING.ends(word))
}

pub fn has_body_word(name: &str) -> bool {
    name.split([' ', ',']).any(is_body_word)
}

/// Whether a name is one word that ends in capitals, like `MeshDB`. In a list of names, they would be initials.
pub fn is_brand(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_uppercase());
    name.len() - stem.len() >= 2 && stem.len() > 2 && stem.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// Whether words in capitals, with no comma or stop among them, are a body: `HAUTE AUTORITÉ DE SANTÉ`.
pub fn is_in_capitals(words: &[&str], dictionary: Dictionary<'_>) -> bool {
    let long = || words.iter().filter(|word| word.chars().nth(3).is_some());
    let is_plain = |word: &&str| {
        let kinds = dictionary.kinds(word);
        kinds.has(Kinds::COMMON) && !kinds.has(Kinds::FAMILY) && !kinds.has(Kinds::GIVEN)
    };
    !words.iter().any(|word| word.contains(|c: char| c.is_lowercase() || c == '.'))
        && long().count() >= 2
        && long().any(is_plain)
        && words.last().is_some_and(|last| last.len() > 2)
}

pub fn is_legal_form(word: &str) -> bool {
    BODY_LEGAL_FORM.has(word)
}

/// A body's name without the dot that ends the sentence.
pub fn without_closing_dot(name: &str) -> &str {
    let is_whole_word =
        |rest: &&str| rest.rsplit(' ').next().is_some_and(|last| !last.contains('.') && !is_legal_form(last));
    name.strip_suffix('.').filter(is_whole_word).unwrap_or(name)
}

/// Whether a span's words show that it is a body.
pub fn is_body(name: &str, dictionary: Dictionary<'_>) -> bool {
    let words = || name.split([' ', ',']).filter(|word| !word.is_empty());
    let is_linked = words().any(|word| {
        BODY_LINK.has_as_written(word) && (word.is_ascii() || word.len() > 4 || !word.starts_with(char::is_uppercase))
    });
    if !is_linked && !has_body_word(name) {
        return name.starts_with(|c: char| c.is_ascii_digit())
            || BODY_CLOSING.before(name).is_some_and(|rest| rest.ends_with(' '));
    }
    // `Church K`, `W. H. Press` and `Kenneth Church` are people, but `U.S. Army` and `UK Government` are not.
    let (mut plain, mut initials) = (0, 0);
    for word in words().filter(|word| !is_particle(word)) {
        let is_country = BODY_COUNTRY.has_as_written(word) && name.starts_with(word);
        *(if is_initials(word) && !is_country { &mut initials } else { &mut plain }) += 1;
    }
    let is_surname = |word: &str| BODY_WORD.has(word) && dictionary.kinds(word).has(Kinds::FAMILY);
    let is_given = |word: &str| dictionary.kinds(word).has(Kinds::GIVEN) && !is_body_word(word);
    let leads_undotted = words().next().is_some_and(|word| is_initials(word) && word.len() > 1 && !word.contains('.'));
    let is_person = match (plain, name.split_once(", ")) {
        _ if is_linked => false,
        (1, _) => initials > 0 && !leads_undotted,
        (2, Some((family, given))) => !family.contains(' ') && !is_body_word(given),
        (2, None) => words().next().is_some_and(is_given) && words().next_back().is_some_and(is_surname),
        // A list of people, one of them called Church.
        _ => initials >= 2 && name.contains(','),
    };
    !is_person
}

/// Whether a name with no initials and no comma is a body, by what the dictionary knows of its words.
pub fn is_unknown_as_person(words: &[&str], Setting { dictionary, before_year, .. }: Setting<'_>) -> bool {
    let kinds: SmallVec<[Kinds; 6]> = words.iter().map(|word| dictionary.kinds(word)).collect();
    let [first, .., last] = kinds[..] else { return false };
    let is_plain_word = |(word, kinds): (&&str, &Kinds)| {
        word.len() > 4 && kinds.has(Kinds::COMMON) && !kinds.has(Kinds::FAMILY) && !kinds.has(Kinds::GIVEN)
    };
    let is_unlikely = before_year || (words.len() > 2 && !last.has(Kinds::FAMILY));
    // Without a list of names, being unknown says nothing.
    let knows_names = || dictionary.kinds("John").has(Kinds::GIVEN);
    let has_given_name = first.has(Kinds::GIVEN) || last.has(Kinds::GIVEN);
    words.iter().any(|word| word.len() > 5 && word.chars().all(char::is_lowercase))
        || (words.iter().zip(&kinds).any(is_plain_word) && (before_year || !has_given_name))
        || (!has_given_name && is_unlikely && knows_names())
}

/// Whether two neighbouring spans are one body, like `Food and Agriculture Organization`.
pub fn is_one_body(left: &str, right: &str, dictionary: Dictionary<'_>) -> bool {
    if has_initials(right) || (has_initials(left) && !left.starts_with('U')) {
        return false;
    }
    let is_fragment = |part: &str| {
        let first = part.split(' ').next().unwrap_or_default();
        !part.contains(',')
            && part.contains(char::is_lowercase)
            && !(part.contains(' ') && dictionary.kinds(first).has(Kinds::GIVEN))
    };
    // A body that names its subject after `of` or `for` goes on until another body starts.
    let names_subject = left.split(' ').any(|word| BODY_LINK.has_as_written(word));
    let right_head = right.split(' ').any(|word| is_body_word(word) && !BODY_SUBJECT.has(word));
    match (is_body(left, dictionary), right_head) {
        (true, false) => names_subject && is_fragment(right),
        (false, true) => is_fragment(left) && left.split(' ').count() <= 2,
        _ => false,
    }
}
