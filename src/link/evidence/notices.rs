//! Words that make a title a notice about another work: an erratum, a reply, a review.

use crate::link::fold::{Class, Word, pack, pack_all};

/// These mean nothing else, wherever they stand.
const ERRATA: [u64; 6] = pack_all(["erratum", "errata", "corrigendum", "corrigenda", "addendum", "berichtigung"]);
const JAPANESE: [[char; 2]; 4] = [['正', '誤'], ['訂', '正'], ['書', '評'], ['撤', '回']];
/// These may come before or after the title that they are about.
const ANSWERS: [u64; 5] = pack_all(["correction", "retraction", "reply", "rejoinder", "comment"]);
/// These come before it. After a title, "a review" is only a subtitle.
const OPENINGS: [u64; 5] = pack_all(["comments", "commentary", "response", "review", "discussion"]);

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
        return JAPANESE.iter().any(|notice| notice.map(|one| Some(one as u64)) == [Some(head), next]);
    }
    ERRATA.contains(&head) && (place == Place::BeforeTitle || ![pack("in"), pack("appears")].map(Some).contains(&next))
        || place >= Place::InTitle && ANSWERS.contains(&head)
        || place == Place::BeforeTitle && OPENINGS.contains(&head)
}
