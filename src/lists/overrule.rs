//! Where numbers, boxes or type leave no doubt, they overrule the second pass.

use super::layout::Space;
use super::lexicon::Class;
use super::numbering::{fill_in, number};
use super::passes::{List, Role};
use super::row::Row;

pub fn overrule(list: &List<'_>, roles: &mut [Role]) {
    let firsts: Vec<_> = (0..roles.len()).filter(|&index| roles[index] == Role::First).collect();
    let mark = |index: usize, is_first| roles[index] = if is_first { Role::First } else { Role::Rest };
    fill_in(&list.rows, firsts.into_iter(), mark);
    follow_paragraphs(&list.rows, roles);
}

fn follow_paragraphs(rows: &[&Row], roles: &mut [Role]) {
    let mut first = None::<&Row>;
    for (index, &row) in rows.iter().enumerate().take(roles.len()) {
        if let Some(entry) = first.filter(|_| roles[index - 1] != Role::Stray) {
            let (upper, size) = (rows[index - 1], entry.shape.look.size);
            let is_address = row.profile.head(0) == Class::Address && number(row).is_none();
            roles[index] = match roles[index] {
                _ if is_address && number(entry).is_some() && row.shape.above == Space::None => Role::Rest,
                Role::Stray if row.is_wrapped_from(upper) => Role::Rest,
                Role::Rest if row.starts_afresh_after(upper) => Role::First,
                // Another part of the document has begun.
                Role::Rest if size > 0.0 && row.shape.look.size > 1.3 * size && row.shape.above > Space::Slight => {
                    roles[index..]
                        .iter_mut()
                        .take_while(|role| **role != Role::First)
                        .for_each(|role| *role = Role::Stray);
                    Role::Stray
                }
                role => role,
            };
        }
        first = if roles[index] == Role::First { Some(row) } else { first };
    }
}
