//! Names in kanji and kana, whether Japanese or Chinese.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::{Setting, literal};
use crate::dictionary::{Dictionary, Kinds};
use crate::language::{
    BODY_UNSPACED_ENDING, BODY_UNSPACED_WORD, NAME_ET_AL_AFTER_KANJI, NAME_ET_AL_AFTER_WHOLE_NAME, NAME_FAMILY_ENDING,
    NAME_FAMILY_GOES_ON, NAME_ONE_CHARACTER_FAMILY, NAME_OWN_FAMILY,
};
use crate::record::tidy::tidy;
use crate::record::{Name, Text};
use crate::text::letters::{has_hangul, has_unspaced, is_hiragana, is_kanji, is_katakana, is_unspaced};
use crate::text::slices::offset;
use crate::text::tokens;

const SEPARATORS: [char; 10] = ['・', '･', '·', '、', '，', ',', '；', ';', '／', '/'];

/// The longest name of a person, in characters.
const LONGEST: usize = 9;

/// Adds the names in one span.
pub fn add<'a>(names: &mut Vec<Name<'a>>, value: &'a str, setting: Setting<'_>) {
    let dictionary = setting.dictionary;
    let joined: Text<'_> = if value.contains([' ', '\n']) { value.split_whitespace().collect() } else { value.into() };
    let is_body = is_body(&joined);
    if !is_body && value.chars().all(is_unspaced) && value.contains(is_kanji) {
        names.push(native(value, setting));
        return;
    }
    let whole = || Name { literal: tidy(value), ..Name::default() };
    // Chinese spells a foreign name in characters, and parts its words with a dot: `保罗·维奥蒂`.
    let is_spelt_out = || {
        value.contains(['·', '・', '•', '‧', '．', '.', '-'])
            && value.contains(is_kanji)
            && !value.contains(['、', '，', ',', '；', ';'])
            && (has_own_families(setting)
                || value.contains('·')
                    && value.split('·').any(|part| {
                        own_family(part, None).is_none()
                            && !dictionary.kinds(part.get(..6).unwrap_or(part)).has(Kinds::FAMILY)
                    }))
    };
    if is_body || is_spelt_out() {
        names.push(whole());
        return;
    }
    let parts: SmallVec<[&str; 4]> = value.split(SEPARATORS).map(str::trim).filter(|part| !part.is_empty()).collect();
    let is_native = |part: &str| !is_foreign(part);
    match parts[..] {
        _ if !is_native(value) => names.push(foreign(value)),
        [family, given]
            if is_one_name(
                family,
                &value[offset(value, family) + family.len()..offset(value, given)],
                given,
                dictionary,
            ) =>
        {
            names.push(person(tidy(family), tidy(given)));
        }
        _ if parts.iter().all(|part| is_native(part)) => names.extend(parts.iter().map(|part| native(part, setting))),
        _ => names.push(whole()),
    }
}

/// Whether a name in kanji, kana or Hangul has a word that only bodies have.
pub fn is_body(name: &str) -> bool {
    BODY_UNSPACED_WORD.is_in(name)
}

/// Whether the reference's language has a list of its own family names, by which alone its names are cut.
fn has_own_families(setting: Setting<'_>) -> bool {
    setting.language.is_some_and(|language| NAME_OWN_FAMILY.all.first().is_some_and(|word| word.1 == language.0))
}

/// The length of the family name from that list, in a name with one or two characters after it.
fn own_family(name: &str, printed: Option<usize>) -> Option<usize> {
    let cut = name.len() - NAME_OWN_FAMILY.prefix(name)?.1.len();
    // A married woman may have two family names, as in `陳方安生`.
    let cut = printed.filter(|&printed| printed > cut && name.len() > 9).unwrap_or(cut);
    matches!(name[cut..].chars().count(), 1 | 2).then_some(cut)
}

/// Whether a name has only katakana and Latin letters.
pub fn is_foreign(name: &str) -> bool {
    !name.contains(|c| is_kanji(c) || is_hiragana(c))
}

/// Whether two neighbouring spans are the halves of one name.
pub fn is_one_name(left: &str, gap: &str, right: &str, dictionary: Dictionary<'_>) -> bool {
    match gap.trim() {
        "" | "," | "，" if left.len() <= 11 && right.len() <= 11 => {
            let right_kinds = dictionary.kinds(right);
            dictionary.kinds(left).has(Kinds::FAMILY)
                && right_kinds.has(Kinds::GIVEN)
                && (gap.trim().is_empty() || !right_kinds.has(Kinds::FAMILY))
        }
        _ => false,
    }
}

/// Whether `cue` can be cut from the end of a name. `等` and `ら` may be the end of a given name.
pub fn can_drop(rest: &str, cue: &str, dictionary: Dictionary<'_>) -> bool {
    match cue {
        // A name has three syllables, or else a space after it.
        _ if has_hangul(cue) => rest.ends_with([' ', '(', '[']) || rest.chars().count() == 3 && !is_body(rest),
        _ if NAME_ET_AL_AFTER_WHOLE_NAME.has(cue) => {
            (rest.chars().count() > 3
                || rest.len() == 9 && NAME_ONE_CHARACTER_FAMILY.starts(rest)
                || rest.ends_with([' ', ',', '，']))
                && !dictionary.kinds(rest).has(Kinds::FAMILY)
        }
        _ if NAME_ET_AL_AFTER_KANJI.has(cue) => rest.ends_with(is_kanji) || rest.ends_with(|c: char| c.is_ascii()),
        _ => true,
    }
}

fn person<'a>(family: Text<'a>, given: Text<'a>) -> Name<'a> {
    Name { family, given, ..Name::default() }
}

/// A foreign name in katakana: `ハロルド・ペンブルック`, `M. H. エイブラムズ`, `サミュエルソン，P. A.`
fn foreign(name: &str) -> Name<'_> {
    let is_break = |c: char| c.is_whitespace() || matches!(c, '・' | '·' | '.' | '．');
    let is_spaced_out =
        name.split_whitespace().filter(|word| word.chars().count() == 1 && has_unspaced(word)).count() > 1;
    let is_break = |c: char| is_break(c) && !(is_spaced_out && c.is_whitespace());
    let edge = |c: char| c.is_whitespace() || matches!(c, '・' | '·');
    let parts = name.split_once([',', '，', '、']).or_else(|| {
        if name.trim_end_matches(['.', '．']).ends_with(is_katakana) {
            let family = name.rsplit(is_break).find(|word| !word.is_empty())?;
            Some((family, &name[..offset(name, family)]))
        } else {
            name.split_once(is_break).filter(|(family, _)| has_unspaced(family))
        }
    });
    match parts.map(|(family, given)| (family.trim_matches(edge), given.trim_matches(edge))) {
        Some((family, given)) if !family.is_empty() && !given.is_empty() => person(tidy(family), tidy(given)),
        _ => Name { literal: tidy(name), ..Name::default() },
    }
}

/// A name with the family name first, with or without a space after it.
fn native<'a>(name: &'a str, setting: Setting<'_>) -> Name<'a> {
    if !name.contains(char::is_whitespace) {
        return unspaced(name, None, setting);
    }
    if !name.chars().all(|c| c.is_whitespace() || is_unspaced(c)) {
        return Name { literal: tidy(name), ..Name::default() };
    }
    let mut words = name.split_whitespace();
    let printed = words.next().filter(|_| words.count() == 1).map(str::len);
    let joined: String = name.split_whitespace().collect();
    let whole = unspaced(&joined, printed, setting);
    match printed {
        Some(cut) if whole.family.len() == cut => person(name[..cut].into(), name[cut..].trim_start().into()),
        _ => whole.into_owned(),
    }
}

/// Splits a name where the dictionary, the scripts and the `printed` space agree best. With no such evidence it stays whole.
fn unspaced<'a>(name: &'a str, printed: Option<usize>, setting: Setting<'_>) -> Name<'a> {
    let (length, dictionary) = (name.chars().count(), setting.dictionary);
    if length > LONGEST || !name.chars().all(is_unspaced) {
        return literal(name);
    }
    if has_own_families(setting)
        && let Some(cut) = own_family(name, printed)
    {
        return person(name[..cut].into(), name[cut..].into());
    }
    // Each kanji is a token, and so is a run of kana.
    let tokens = tokens(name);
    // Most names are a known family name of two kanji and a known given name.
    if let Some(third) =
        tokens.get(2).filter(|third| third.start == 6 && printed.is_none_or(|cut| cut == 6) && length > 3)
        && dictionary.kinds_of(&tokens[..2]).has(Kinds::FAMILY)
        && dictionary.kinds_of(&tokens[2..]).has(Kinds::GIVEN)
        && let Some((family, given)) = name.split_at_checked(third.start as usize)
    {
        return person(family.into(), given.into());
    }
    let is_parted = || printed.is_some_and(|cut| dictionary.kinds(&name[cut..]).has(Kinds::GIVEN));
    if length <= 3 && dictionary.kinds_of(&tokens).has(Kinds::FAMILY) && !is_parted() {
        return person(name.into(), Cow::Borrowed(""));
    }

    if let Some(given) = NAME_ONE_CHARACTER_FAMILY.after(name).filter(|_| matches!(length, 2 | 3))
        && given.chars().all(is_kanji)
        && !NAME_FAMILY_GOES_ON.starts(given)
        && printed.is_none_or(|cut| cut == name.len() - given.len())
    {
        return person(name[..name.len() - given.len()].into(), given.into());
    }

    let cuts = (1..tokens.len()).filter_map(|at| {
        let cut = tokens[at].start as usize;
        let (family, given) = name.split_at_checked(cut)?;
        let family_length = Some(family.chars().count()).filter(|length| (1..=4).contains(length))?;
        let evidence = Evidence {
            is_family: dictionary.kinds_of(&tokens[..at]).has(Kinds::FAMILY),
            is_given: dictionary.kinds_of(&tokens[at..]).has(Kinds::GIVEN),
            is_printed: printed == Some(cut),
            ends_like_family: family_length == 3 && NAME_FAMILY_ENDING.ends(family),
            starts_kana: family.chars().all(is_kanji)
                && !given.starts_with(is_kanji)
                && !NAME_FAMILY_GOES_ON.starts(given),
        };
        Some((evidence.score(family_length, length - family_length), cut, evidence))
    });
    let ends_like_body = BODY_UNSPACED_ENDING.ends(name);
    match cuts.filter(|&(score, ..)| score > 0).max_by_key(|&(score, ..)| score) {
        Some((_, cut, evidence)) if !ends_like_body || (evidence.is_family && evidence.is_given && length > 3) => {
            person(name[..cut].into(), name[cut..].into())
        }
        _ => literal(name),
    }
}

/// What speaks for cutting a name at one place.
#[derive(Clone, Copy)]
struct Evidence {
    is_family: bool,
    is_given: bool,
    is_printed: bool,
    /// Whether three characters end as family names do. Dictionaries lack many such names.
    ends_like_family: bool,
    starts_kana: bool,
}

impl Evidence {
    /// Above zero if the cut can be trusted. A single character is in the dictionary by chance more often than two are.
    fn score(self, family_length: usize, given_length: usize) -> i32 {
        let family = if self.is_family {
            [3, 6, 8, 8][family_length - 1]
        } else if self.ends_like_family && self.is_given {
            7
        } else {
            0
        };
        let given = if self.is_given { [2, 4, 6][given_length.min(3) - 1] } else { 0 };
        let evidence = family + given + 8 * i32::from(self.is_printed) + 3 * i32::from(self.starts_kana);
        let shape = match (family_length, given_length) {
            (2, 2) => 2,
            (2, 1 | 3) | (3, 2) => 1,
            (1, 1 | 2) | (3, 1 | 3) => 0,
            (_, 4..) if !self.starts_kana => -6,
            _ => -2,
        };
        if evidence == 0 { 0 } else { evidence + shape - 2 }
    }
}
