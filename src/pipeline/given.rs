//! The entries of references that need no finding: the lines of a list, and the records of an export.

use std::borrow::Cow;

use super::Steps;
use crate::notes::first_work;
use crate::read::{Item, Line};
use crate::record::{Record, Tagged};
use crate::{Entry, Parser};

impl Steps {
    /// The entry of the list's next line.
    pub fn line<'a>(&mut self, line: &'a Line<'_>) -> Entry<'a> {
        if line.starts_list {
            self.start_list();
        }
        let work = first_work(&line.text, &mut self.citations);
        let (mut entry, parse) = parse(&mut self.parser, line, work, self.pipeline.with_confidence);
        if let Some(spans) = parse {
            entry.set_record(self.history.record_with_spans(work, spans, self.pipeline.model.dictionary()));
        }
        entry
    }

    /// The entry of a line whose list is not known here, with the model's own spans for those who know it.
    pub(super) fn line_alone<'a>(&mut self, line: &'a Line<'_>) -> (Entry<'a>, Tagged<'_>) {
        let work = first_work(&line.text, &mut self.citations);
        let (mut entry, parse) = parse(&mut self.parser, line, work, self.pipeline.with_confidence);
        entry.set_record(parse.and_then(|spans| Record::with_spans(work, spans, self.pipeline.model.dictionary())));
        if let Some(record) = entry.record.as_mut().filter(|_| line.starts_list) {
            // It has nothing to point to.
            record.back_reference = None;
        }
        (entry, parse.unwrap_or_default())
    }
}

/// The entry of an export's record, which is not parsed again.
pub(super) fn exported(item: &Item) -> Entry<'static> {
    let entry = Entry { line: item.line, ..Entry::default() };
    match item.read() {
        Ok((id, record)) => {
            Entry { id: (!id.is_empty()).then(|| id.into()), record: Some(record), confidence: 1.0, ..entry }
        }
        Err(error) => Entry { error: Some(error.to_string()), ..entry },
    }
}

/// A line's entry, still without its record, and the model's spans unless it was refused.
fn parse<'a, 'p>(
    parser: &'p mut Parser,
    line: &'a Line<'_>,
    work: &str,
    with_confidence: bool,
) -> (Entry<'a>, Option<Tagged<'p>>) {
    let (text, id, error) = (Cow::Borrowed(&*line.text), line.id.clone(), line.fault.clone());
    let mut entry = Entry { text, id, error, line: line.number, ..Entry::default() };
    (entry.note_number, entry.locator) = (line.note_number.clone(), line.locator.clone());
    (entry.is_further_citation, entry.object) = (line.is_further_citation, line.object.map(Cow::Borrowed));
    let spans = if entry.error.is_none() { entry.parse(work, parser, with_confidence) } else { None };
    (entry, spans)
}
