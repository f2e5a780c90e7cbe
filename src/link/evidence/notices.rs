//! Words that make a title a notice about another work: an erratum, a reply, a review.

use crate::language::{LINK_ANSWER, LINK_ERRATUM, LINK_ERRATUM_ELSEWHERE, LINK_OPENING, LINK_UNSPACED_NOTICE};
use crate::link::fold::{Class, Word, heads};

/// Where a word stands.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Place {
    Elsewhere,
    InTitle,
    BeforeTitle,
}

/// Whether a word marks a notice. "Erratum in: …" does not, since it follows a reference to the work itself.
pub fn is_notice(words: &[Word], at: usize, place: Place) -> bool {
    let (head, next) = (words[at].head, words.get(at + 1).map(|word| word.head));
    if words[at].class == Class::Character {
        return LINK_UNSPACED_NOTICE
            .iter()
            .any(|notice| notice.chars().map(|one| Some(one as u64)).eq([Some(head), next]));
    }
    heads!(LINK_ERRATUM).contains(&head)
        && (place == Place::BeforeTitle || next.is_none_or(|next| !heads!(LINK_ERRATUM_ELSEWHERE).contains(&next)))
        || place >= Place::InTitle && heads!(LINK_ANSWER).contains(&head)
        || place == Place::BeforeTitle && heads!(LINK_OPENING).contains(&head)
}
