//! The steps from spans to a record, in their order.

use alloc::borrow::Cow;

use super::fields::Fields;
use super::normalize::normalize;
use super::tidy::{tidy, trim, without_full_stop};
use super::words::{after, after_cue, after_cues, is_number, skip_marks};
use super::{Kind, Record, Text, access, addresses, dates, identifiers, kind, names, numbers, pointer, repair};
use crate::dictionary::Dictionary;
use crate::{Label, Span};

impl<'a> Record<'a> {
    /// The record of one reference, from the spans that a parser found in it; `None` if it is no reference.
    ///
    /// The dictionary splits names. For a line of a list, [`History::record`](super::History::record) also
    /// fills in what `ibid.` or `———` stands for.
    pub fn new(text: &'a str, spans: &[Span], dictionary: Dictionary<'_>) -> Option<Self> {
        let mut record = with_clean_text(
            text,
            spans,
            |fields| read(fields, dictionary),
            |fields| read(fields, dictionary).map(Record::into_owned),
        )?;
        record.original = Cow::Borrowed(text);
        Some(record)
    }

    /// Keeps words that have no field of their own.
    pub(super) fn note(&mut self, words: Text<'a>) {
        if !words.is_empty() {
            self.notes.push(words);
        }
    }
}

/// Calls `borrowing` if the text is clean as it is, and else `owning` on a clean copy.
fn with_clean_text<'a, T>(
    text: &'a str,
    spans: &[Span],
    borrowing: impl FnOnce(&mut Fields<'a>) -> T,
    owning: impl FnOnce(&mut Fields<'_>) -> T,
) -> T {
    let mut fields = Fields::new(text, spans);
    match normalize(&mut fields) {
        None => borrowing(&mut fields),
        Some(clean) => owning(&mut Fields { text: &clean, list: fields.list }),
    }
}

fn read<'a>(fields: &mut Fields<'a>, dictionary: Dictionary<'_>) -> Option<Record<'a>> {
    let is_reference = fields.list.iter().any(|field| field.label != Label::Marker);
    let pointer = pointer::take(fields);
    if !is_reference && !pointer.is_some_and(|pointer| pointer.stands_alone) {
        return None;
    }
    let mut record = Record { back_reference: pointer.map(|pointer| pointer.kind), ..Record::default() };
    addresses::take(&mut record, fields);
    identifiers::take(&mut record, fields);
    access::take(&mut record, fields);
    repair::repair(fields);
    names::fill(&mut record, fields, dictionary);
    dates::fill(&mut record, fields);
    let container = fill_container(&mut record, fields);
    for index in 0..fields.list.len() {
        fill_field(&mut record, fields, index);
    }
    record.kind = kind::of(&record, container);
    if record.kind == Kind::Thesis && !record.institution.is_empty() {
        // Beside a university, the publisher is only the repository that holds the thesis.
        let repository = core::mem::take(&mut record.publisher);
        record.note(repository);
    }
    Some(record)
}

/// Chooses the container among journal, book and meeting, and returns its label.
fn fill_container<'a>(record: &mut Record<'a>, fields: &Fields<'a>) -> Option<Label> {
    let mut chosen = None;
    for (index, field) in fields.list.iter().enumerate() {
        if !matches!(field.label, Label::Journal | Label::Booktitle | Label::Conference) {
            continue;
        }
        let value = trim(fields.value(index));
        let lead = after(value, "in:").or_else(|| after(value, "in ").filter(|rest| after(rest, "proc").is_some()));
        let value = tidy(lead.map_or(value, trim));
        match (chosen, field.label) {
            (None, label) => (chosen, record.container) = (Some(label), value),
            (Some(Label::Conference), Label::Journal) if record.series.is_empty() && !fields.has(Label::Series) => {
                record.series = value
            }
            (Some(Label::Conference), Label::Booktitle) if record.event.is_empty() => {
                record.event = core::mem::replace(&mut record.container, value);
            }
            (Some(first), Label::Conference) if record.event.is_empty() => {
                record.event = value;
                chosen = Some(if first == Label::Booktitle { Label::Conference } else { first });
            }
            _ => record.note(value),
        }
    }
    chosen
}

fn fill_field<'a>(record: &mut Record<'a>, fields: &Fields<'a>, index: usize) {
    let value = fields.value(index);
    let words = || tidy(without_full_stop(trim(value)));
    // A full stop before other punctuation ends an abbreviation: `Cambridge, Mass.: MIT Press`.
    let name = || if fields.gap_after(index).starts_with([',', ':', ';']) { tidy(trim(value)) } else { words() };
    // The last item is what parts a second value from the first. Without one, a second value is a note.
    let (slot, value, separator) = match fields.list[index].label {
        Label::Marker if index > 0 => return record.note(words()),
        Label::Marker => (&mut record.marker, words(), None),
        // `「A」『B』`, or `A. In: B`.
        Label::Title
            if !record.title.is_empty()
                && record.container.is_empty()
                && starts_container(fields.gap_before(index)) =>
        {
            (&mut record.container, words(), None)
        }
        Label::Title => (&mut record.title, words(), None),
        Label::Series => (&mut record.series, name(), None),
        Label::Volume => (&mut record.volume, numbers::designation(value), None),
        Label::Issue => (&mut record.issue, numbers::designation(value), (!is_number(value)).then_some(" ")),
        Label::Pages => match numbers::page_count(fields.gap_before(index), value, fields.gap_after(index))
            .or_else(|| numbers::count_after_front_matter(value).filter(|_| record.container.is_empty()))
        {
            Some(count) => (&mut record.page_count, count, None),
            // This journal's article numbers start with a letter that elsewhere is a misread 1.
            None if record.container.starts_with("BMJ") && value.len() == 5 => (&mut record.pages, words(), None),
            None => (
                &mut record.pages,
                numbers::pages(value),
                (fields.label(index.wrapping_sub(1)) == Some(Label::Pages)).then_some(", "),
            ),
        },
        Label::Publisher => (&mut record.publisher, name(), Some("; ")),
        Label::Institution => (&mut record.institution, name(), Some(", ")),
        Label::Location => (&mut record.location, name(), Some("; ")),
        Label::Edition => (&mut record.edition, numbers::edition(value), None),
        Label::Genre => (&mut record.genre, name(), None),
        Label::Identifier => {
            let number = after_cue(trim(value), numbers::ISSUE_CUES).map_or_else(words, |rest| tidy(skip_marks(rest)));
            (&mut record.number, number, None)
        }
        Label::Note => return fill_note(record, tidy(trim(value))),
        _ => return,
    };
    match separator {
        _ if slot.is_empty() => *slot = value,
        _ if *slot == value || value.is_empty() => {}
        Some(separator) => slot.to_mut().extend([separator, &value]),
        None => record.note(value),
    }
}

fn fill_note<'a>(record: &mut Record<'a>, note: Text<'a>) {
    /// The labels of the links that a publisher's page sets after a reference.
    const LINKS: &[&str] = &["crossref", "pubmed", "google scholar", "medline", "pmc free article", "web of science"];
    match dates::first_publication(&note) {
        date @ Some(_) if record.original_date.is_none() => record.original_date = date,
        _ if after_cues(&note, LINKS).is_empty() => {}
        _ => record.note(note),
    }
}

fn starts_container(gap: &str) -> bool {
    gap.ends_with('『') || after_cue(skip_marks(gap), &["in"]).is_some()
}
