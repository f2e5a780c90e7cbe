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
    follow_years(list, roles);
    follow_paragraphs(&list.rows, roles);
}

/// In a list that gives each author a line, with the works below it by year, the first work belongs to that line.
fn follow_years(list: &List<'_>, roles: &mut [Role]) {
    let is_name = |row: &Row| row.profile.names >= 2 && row.profile.names == row.profile.tokens.len();
    if !is_name(list.rows[0]) {
        return;
    }
    let mut edge = None;
    for index in (1..roles.len()).filter(|&index| list.omits_author_of(list.rows[index])) {
        let (upper, indent) = (list.rows[index - 1], list.rows[index].shape.indent);
        if is_name(upper) && roles[index - 1] != Role::Rest && upper.shape.room > 0.3 * upper.shape.measure {
            (roles[index - 1], roles[index], edge) = (Role::First, Role::Rest, Some(indent));
        } else if edge.is_some_and(|edge| (indent - edge).abs() < 1.5) && upper.profile.tail(0) == Class::Stop {
            let is_work = list.rows[index].profile.tokens.len() > 4;
            roles[index] = if is_work && !is_name(upper) { Role::First } else { roles[index] };
        }
    }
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
