//! Entries as CSV.

use super::book::{Counted, Kind, Phrase};
use super::section::Section;
use shoshi::formats::push_csv_cell;

/// The names of the columns, as a line.
pub fn csv_header() -> String {
    let sections = Section::ALL.map(Section::name).join(",");
    format!("papers,count,score,phrase,kind,{sections},variants,fillers,example,paper,title\r\n")
}

impl Phrase {
    /// Appends a line of CSV. A spreadsheet takes none of its cells for a formula.
    pub fn push_csv(&self, out: &mut String) {
        let list = |items: &[Counted]| items.iter().map(|item| item.text.as_str()).collect::<Vec<_>>().join("; ");
        *out += &format!("{},{},{}", self.papers, self.count, self.score);
        push_csv_cell(out, &self.phrase);
        *out += if self.kind == Kind::Term { ",term" } else { ",phrase" };
        for section in Section::ALL {
            *out += &format!(",{}", self.sections.get(&section).map_or(0, |used| used.count));
        }
        let fillers: Vec<_> = self.slots.iter().map(|slot| format!("{} {}", slot.slot, list(&slot.fillers))).collect();
        let example = self.examples.first().map(|example| {
            [[&*example.before, &example.text, &example.after].concat(), example.paper.clone(), example.title.clone()]
        });
        let cells = [list(&self.variants), fillers.join(" | ")].into_iter().chain(example.unwrap_or_default());
        cells.for_each(|cell| push_csv_cell(out, &cell));
        *out += "\r\n";
    }
}
