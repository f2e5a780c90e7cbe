//! Joins the halves of a name that the parser cut in two, or of which it left one out.

use crate::dictionary::Dictionary;
use crate::language::NOTE_SIGNAL;
use crate::record::fields::Fields;
use crate::record::names::{bodies, is_conjunction, japanese, western};
use crate::text::letters::{Writing, has_unspaced};

/// A name is joined from no more spans than this.
const MOST_PARTS: usize = 5;

pub fn join_halves(fields: &mut Fields<'_>, dictionary: Dictionary<'_>) {
    if fields.list.first().is_some_and(|first| first.label.is_person()) {
        take_family_name(fields);
    }
    let (mut index, mut parts) = (0, 1);
    while let Some([field, next]) = fields.list[index..].first_chunk() {
        let is_pair = field.label.is_person() && field.label == next.label && parts < MOST_PARTS;
        if is_pair && is_one_name(fields.value(index), fields.gap_after(index), fields.value(index + 1), dictionary) {
            fields.join(index);
            parts += 1;
        } else {
            (index, parts) = (index + 1, 1);
        }
    }
}

/// Gives a first name that is only capitals the one unlabelled word that opens the reference: `Hoekstra CJGJ`.
fn take_family_name(fields: &mut Fields<'_>) {
    let word = fields.gap_before(0).strip_suffix(' ').unwrap_or_default();
    let is_word = word.starts_with(char::is_uppercase) && word.len() > 3 && word.chars().all(char::is_alphabetic);
    if is_word && NOTE_SIGNAL.after(fields.text).is_none() && western::is_initials(fields.value(0)) {
        fields.list[0].start = 0;
    }
}

fn is_one_name(left: &str, gap: &str, right: &str, dictionary: Dictionary<'_>) -> bool {
    match gap.trim_matches([' ', '\n', '.']) {
        "・" if has_unspaced(left) && japanese::is_foreign(left) && japanese::is_foreign(right) => {
            right.starts_with(|c: char| c.is_ascii_uppercase()) && !left.contains(['・', '.'])
        }
        _ if has_unspaced(left) && has_unspaced(right) => japanese::is_one_name(left, gap, right, dictionary),
        // `Morita, Kenji 森田健二` and `傅柯（Michel Foucault` are one person in two scripts.
        "" | "(" | "（" if Writing::of(left) != Writing::of(right) => {
            gap.contains(['(', '（']) || left.ends_with(char::is_lowercase)
        }
        "" | "," | "，" if !has_unspaced(left) || japanese::is_foreign(left) => {
            western::is_one_name(left, right) || (left.len() > 16 && bodies::is_one_body(left, right, dictionary))
        }
        link if is_conjunction(link.trim_start_matches([',', ' '])) => bodies::is_one_body(left, right, dictionary),
        _ => false,
    }
}
