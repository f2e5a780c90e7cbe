//! A match in each format: a member in JSONL, cells in a table, and a note in the others.

use super::Match;
use crate::formats::json::{Object, push_array, push_string};
use crate::formats::{Entry, Format};

/// Puts matches into entries, and owns the JSON that those borrow.
#[derive(Debug)]
pub struct Exporter {
    format: Format,
    corrects: bool,
    members: String,
}

impl Exporter {
    /// The names of the cells that it gives CSV, for [`Writer::with_columns`](crate::formats::Writer::with_columns).
    pub const COLUMNS: [&'static str; 4] = ["match_id", "match_score", "differences", "catalogue_values"];

    /// If it `corrects`, the catalogue's record takes the place of the printed one, and needs no note.
    pub fn new(format: Format, corrects: bool) -> Self {
        Self { format, corrects, members: String::new() }
    }

    /// Hands `write` the entry with its match, or with the lack of one.
    pub fn export(&mut self, entry: &Entry<'_>, found: Option<&Match<'_>>, write: impl FnOnce(&Entry<'_>)) {
        let corrected = found.filter(|_| self.corrects).map(|found| found.corrected(entry.text, entry.record));
        let entry = Entry { record: corrected.as_ref().or(entry.record), ..*entry };
        match (self.format, found, entry.record) {
            (Format::Jsonl, ..) => {
                self.members.clear();
                let mut object = Object::without_braces(&mut self.members);
                object.raw(entry.members);
                push_member(found, &mut object);
                write(&Entry { members: &self.members, ..entry });
            }
            (Format::Csv, Some(found), _) => {
                let differences = found.differences.iter().map(|label| label.name()).collect::<Vec<_>>().join(" ");
                let cells = [found.id, &format!("{:.2}", found.score), &differences, &differing_values(found)];
                write(&Entry { cells: &cells, ..entry });
            }
            (_, Some(found), Some(printed)) if !self.corrects => {
                let note = format!("Catalogue: {} ({:.2}) {}", found.id, found.score, differing_values(found));
                let mut noted = printed.clone();
                noted.notes.push(note.trim_end().into());
                write(&Entry { record: Some(&noted), ..entry });
            }
            _ => write(&Entry { cells: &[""; Self::COLUMNS.len()], ..entry }),
        }
    }
}

/// What the catalogue has for each field that differs: `year: 2011; pages: 3-9`.
fn differing_values(found: &Match<'_>) -> String {
    let values = found.differences.iter().map(|label| format!("{label}: {}", found.value(label)));
    values.collect::<Vec<_>>().join("; ")
}

/// Adds the `match` member of the JSONL output.
pub fn push_member(found: Option<&Match<'_>>, object: &mut Object<'_>) {
    let out = object.member("match");
    let Some(found) = found else { return out.push_str("null") };
    Object::push(out, |json| {
        push_string(json.member("id"), found.id);
        json.probability("score", found.score);
        push_array(json.member("differences"), found.differences.iter(), |out, label| push_string(out, label.name()));
        Format::Csl.render(&Entry::of(&found.record), json.member("csl"));
    });
}
