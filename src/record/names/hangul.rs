//! Names in Hangul. One stays whole, unless a space or a comma follows its family name.

use alloc::vec::Vec;

use super::japanese::is_body;
use crate::language::NAME_HANGUL_FAMILY;
use crate::record::Name;
use crate::record::tidy::tidy;
use crate::text::letters::is_hangul;

const SEPARATORS: [char; 9] = ['·', 'ㆍ', '・', '･', '‧', '∙', ',', ';', '/'];

/// Adds the names in one span.
pub fn add<'a>(names: &mut Vec<Name<'a>>, value: &'a str) {
    let whole = |name| Name { literal: tidy(name), ..Name::default() };
    let syllables = |part: &str| if part.chars().all(is_hangul) { part.chars().count() } else { 0 };
    let parts = || value.split(SEPARATORS).map(str::trim).filter(|part| !part.is_empty());
    // `아렌트, 한나`
    let is_native = |name| syllables(name) == 3 && NAME_HANGUL_FAMILY.starts(name);
    let is_inverted = |family: &'a str, given: &'a str| {
        value[family.len()..].starts_with(',')
            && !given.contains(SEPARATORS)
            && !given.is_empty()
            && !family.is_empty()
            && !is_native(family)
            && !is_body(value)
    };
    match value.split_once([' ', ',', '\n']).map(|(family, given)| (family, given.trim_start())) {
        Some((family, given))
            if syllables(family) == 1 && matches!(syllables(given), 1 | 2) || is_inverted(family, given) =>
        {
            names.push(Name { family: family.into(), given: given.into(), ..Name::default() });
        }
        _ if !is_body(value) && parts().all(|part| matches!(syllables(part), 2..=4)) => {
            names.extend(parts().map(whole))
        }
        _ => names.push(whole(value)),
    }
}
