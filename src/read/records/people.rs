//! Names as exports write them: `Oakes, Mary`, `M. Oakes`, `Oakes M`, or many in one cell.

use super::mapping::Mapping;
use super::values;
use crate::language::NAME_ET_AL;
use crate::record::{Name, Names, Record};
use crate::{DEFAULT_LIMIT, Label, Span};

/// Adds the names in one value.
pub fn add(names: &mut Names<'static>, value: &str, mapping: &Mapping) {
    // Only a table has a whole list in a value, parted by semicolons, by `and` or by commas.
    let is_list = matches!(mapping.format, "table" | "web-of-science");
    let has_ands = is_list && !value.contains(';') && value.split(" and ").all(|name| name.matches(',').count() == 1);
    let parts = value.split(|mark| mark == '\n' || is_list && mark == ';');
    for part in parts.flat_map(|part| part.split(if has_ands { " and " } else { "\n" })) {
        let name = values::text(without_number(part));
        let (family, given) = name.split_once(',').unwrap_or_default();
        if NAME_ET_AL.after(&name).is_some_and(|rest| rest.len() < 2) {
            names.et_al = true;
        } else if let Some(body) = name.strip_suffix(',') {
            // EndNote's mark for a body.
            names.list.push(Name { literal: body.replace(",,", ",").into(), ..Name::default() });
        } else if !family.is_empty() && !(mapping.format == "table" && (given.contains(',') || family.contains(' '))) {
            names.list.push(values::name(&name));
        } else if !name.is_empty() {
            add_printed(names, &name, mapping);
        }
    }
}

/// Scopus puts its number for an author after the name.
fn without_number(name: &str) -> &str {
    let before = name.trim_end().strip_suffix(')').map(|rest| rest.trim_end_matches(|one: char| one.is_ascii_digit()));
    before.and_then(|rest| rest.strip_suffix('(')).unwrap_or(name)
}

/// Splits names as in a printed reference.
fn add_printed(names: &mut Names<'static>, value: &str, mapping: &Mapping) {
    let mut rest = value;
    while !rest.is_empty() {
        let cut = rest.match_indices(", ").map(|(at, _)| at + 2).find(|&at| at > DEFAULT_LIMIT / 2);
        let text;
        (text, rest) = rest.split_at(cut.unwrap_or(rest.len()));
        let span = Span { label: Label::Author, start: 0, end: text.len() as u32, confidence: 1.0 };
        let record = (text.len() <= DEFAULT_LIMIT).then(|| Record::new(text, &[span], mapping.dictionary())).flatten();
        match record.map(|record| record.authors.into_owned()).filter(|read| !read.list.is_empty()) {
            Some(read) => {
                names.et_al |= read.et_al;
                names.list.extend(read.list);
            }
            None => names.list.push(Name { literal: text.to_owned().into(), ..Name::default() }),
        }
    }
}
