//! What a hyphen at the end of a line means. The list finder joins rows by the same rule.

use crate::language::{
    HYPHEN_AFFIX, HYPHEN_CONJUNCTION, HYPHEN_FIRST_HALF, HYPHEN_LINK, HYPHEN_RANGE, HYPHEN_SCALE, HYPHEN_SECOND_HALF,
};
use crate::text::slices::split_run;

/// The job of a hyphen before a break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hyphen {
    /// It stands for the rest of a compound, and a space follows it.
    Hanging,
    /// It belongs to the word.
    Spelt,
    /// It only breaks the line.
    Breaking,
}

impl Hyphen {
    /// The hyphen between two texts. `capitals` says that they are set in capitals throughout.
    pub fn between(left: &str, right: &str, capitals: bool) -> Self {
        let first = left.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let (second, rest) = split_run(right, char::is_alphabetic);
        if is_conjunction(first, right) {
            return Self::Hanging;
        }
        let continues = if capitals { !second.is_empty() } else { second.starts_with(char::is_lowercase) };
        if !continues || first.chars().nth(1).is_none() || !(capitals || first.ends_with(char::is_lowercase)) {
            return Self::Spelt;
        }
        let is_link = |word| HYPHEN_LINK.has(word);
        let in_chain = left[..left.len() - first.len()].ends_with('-');
        let is_compound = match (HYPHEN_FIRST_HALF.has(first), HYPHEN_SECOND_HALF.has(second)) {
            (true, true) => true,
            // No line is broken between the vowels of `anti-inflammatory` or `intra-arterial`.
            (false, false) => {
                first.len() > 3
                    && ['a', 'i'].iter().any(|&vowel| first.ends_with(vowel) && second.starts_with(vowel))
                    && second.len() > 3
            }
            _ => !HYPHEN_AFFIX.has(first) && !HYPHEN_AFFIX.has(second),
        };
        if is_compound || (in_chain && is_link(first)) || (rest.starts_with('-') && is_link(second)) {
            Self::Spelt
        } else {
            Self::Breaking
        }
    }
}

/// Whether `right` starts with a word that joins the half-word `first` to a compound.
fn is_conjunction(first: &str, right: &str) -> bool {
    let goes_on = |rest: &&str| rest.starts_with(|c: char| c.is_whitespace() || c == '/');
    if let Some(rest) = HYPHEN_RANGE.after(right).filter(goes_on) {
        let next = rest.split_whitespace().next().unwrap_or_default();
        return first.is_empty()
            || HYPHEN_SCALE.has(first)
            || HYPHEN_FIRST_HALF.has(first)
            || next.trim_end_matches('-').contains('-');
    }
    // A word without a vowel is an abbreviation, and may have its stop.
    let is_short = |rest: &str| !right[..right.len() - rest.len()].contains(['a', 'e', 'i', 'o', 'u', 'y']);
    HYPHEN_CONJUNCTION
        .after(right)
        .is_some_and(|rest| goes_on(&if is_short(rest) { rest.trim_start_matches('.') } else { rest }))
}
