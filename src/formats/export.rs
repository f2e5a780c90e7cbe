//! What of an entry goes into a format: which record, and which columns beside it.

use std::borrow::Cow;

use super::bibtex::Dialect;
use super::{Format, Key, bibtex, csl, csv, jats, jsonl, ris, tei};
use crate::Entry;
use crate::link::{Match, Origin};
use crate::record::Record;

/// A format with its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The format.
    pub format: Format,
    /// Whether a match's record takes the place of the printed one. Else formats with no place for a match get a note.
    pub corrects: bool,
    /// Whether a table has the columns `file` and `page`.
    pub has_files: bool,
    /// Whether a table has the columns `match_id`, `match_score`, `differences` and `catalogue_values`.
    pub has_matches: bool,
    /// Whether a table has the columns `cluster`, `members` and `doubtful`.
    pub has_clusters: bool,
}

impl From<Format> for Export {
    fn from(format: Format) -> Self {
        Self { format, corrects: false, has_files: false, has_matches: false, has_clusters: false }
    }
}

impl Export {
    /// Appends one entry alone, with no document around it. Returns its key, if it has a record.
    pub fn render(self, entry: &Entry<'_>, out: &mut String) -> Option<Key> {
        if entry.is_further_citation && !self.format.keeps_every_entry() {
            return None;
        }
        let record = self.record(entry);
        let record = record.as_deref();
        match self.format {
            Format::Jsonl => {
                jsonl::write(entry, record, self.corrects && entry.found().is_some() || !entry.members.is_empty(), out)
            }
            Format::Csl => Some(csl::write(record?, out)),
            Format::Bibtex => Some(bibtex::write(record?, Dialect::Bibtex, out)),
            Format::Biblatex => Some(bibtex::write(record?, Dialect::Biblatex, out)),
            Format::Ris => Some(ris::write(record?, out)),
            Format::Tei => Some(tei::write(record?, out)),
            Format::Jats => Some(jats::write(record?, out)),
            Format::Csv => csv::write(entry, record, &self.cells(entry), out),
        }
    }

    /// The record that is written for an entry.
    pub fn record<'a>(self, entry: &'a Entry<'a>) -> Option<Cow<'a, Record<'a>>> {
        let corrected =
            entry.found().filter(|_| self.corrects).map(|found| found.corrected(&entry.text, entry.record.as_ref()));
        let mut record = corrected.map(Cow::Owned).or(entry.record.as_ref().map(Cow::Borrowed))?;
        if !self.format.keeps_every_entry() {
            let found = entry.found().filter(|_| !self.corrects);
            let notes = [
                found.map(|found| format!("Catalogue: {} ({:.2}) {}", found.id, found.score, differing_values(found))),
                doi_conflict(entry),
                (!entry.members.is_empty()).then(|| format!("Merged from: {}", listed(&entry.members))),
                (!entry.doubtful.is_empty()).then(|| format!("May be the same as: {}", listed(&entry.doubtful))),
            ];
            notes.into_iter().flatten().for_each(|note| record.to_mut().notes.push(note.trim_end().to_owned().into()));
        }
        Some(record)
    }

    /// The columns that a table has after those of the record, each with its value for an entry.
    pub fn cells(self, entry: &Entry<'_>) -> Vec<(&'static str, String)> {
        let mut cells = Vec::new();
        let from_one = |number: Option<usize>| number.map(|number| (number + 1).to_string()).unwrap_or_default();
        if self.has_files {
            cells
                .extend([("file", entry.file.to_string()), ("page", from_one(entry.page().map(|page| page as usize)))]);
        }
        if self.has_matches {
            let values = entry.found().map(|found| {
                let differences = found.differences.iter().map(|label| label.name()).collect::<Vec<_>>().join(" ");
                [found.id.to_string(), format!("{:.2}", found.score), differences, differing_values(found)]
            });
            let values = values.or_else(|| Some([String::new(), String::new(), "doi".into(), doi_conflict(entry)?]));
            let names = ["match_id", "match_score", "differences", "catalogue_values"];
            cells.extend(names.into_iter().zip(values.unwrap_or_default()));
        }
        if self.has_clusters {
            let doubtful = entry.doubtful.iter().map(|other| from_one(other.cluster)).collect::<Vec<_>>().join(" ");
            cells.extend([
                ("cluster", from_one(entry.cluster)),
                ("members", listed(&entry.members)),
                ("doubtful", doubtful),
            ]);
        }
        cells
    }
}

fn listed(origins: &[Origin]) -> String {
    origins.iter().map(Origin::to_string).collect::<Vec<_>>().join("; ")
}

fn doi_conflict(entry: &Entry<'_>) -> Option<String> {
    Some(format!("The catalogue has this DOI for another work: {}", entry.link.as_ref()?.doi_conflict.as_ref()?))
}

/// What the catalogue has for each field that differs: `year: 2011; pages: 3-9`.
fn differing_values(found: &Match<'_>) -> String {
    let values = found.differences.iter().map(|label| format!("{label}: {}", found.value(label)));
    values.collect::<Vec<_>>().join("; ")
}
