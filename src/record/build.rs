//! The steps from spans to a record, in their order.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::fields::Fields;
use super::repair::repair;
use super::tidy::{tidy, trim, without_full_stop};
use super::{Kind, Record, Text, access, addresses, dates, identifiers, kind, names, numbers};
use crate::dictionary::Dictionary;
use crate::language::{CONTAINER_LEAD, KIND_MEETING, NOTE_LINK, NUMBER_ISSUE};
use crate::text::clean::Clean;
use crate::text::slices::{is_number, skip_marks};
use crate::{Label, Span};

impl<'a> Record<'a> {
    /// The record of one reference, from the spans that a parser found in it; `None` if it is no reference.
    ///
    /// The dictionary splits names. For a line of a list, [`History::record`](super::History::record) also
    /// fills in what `ibid.` or `———` stands for.
    pub fn new(text: &'a str, spans: &[Span], dictionary: Dictionary<'_>) -> Option<Self> {
        Self::with_spans(text, spans, dictionary).map(|(record, _)| record)
    }

    /// [`Record::new`], with the spans from which the record was read. They differ where a rule corrected the parser.
    pub fn with_spans(text: &'a str, spans: &[Span], dictionary: Dictionary<'_>) -> Option<(Self, Vec<Span>)> {
        let (mut fields, original) = (Fields::new(text, spans), Cow::Borrowed(text));
        let Some(clean) = Clean::of(text) else {
            return Some((Self { original, ..make(&mut fields, dictionary)? }, fields.spans(None)));
        };
        let mut fields = fields.moved_to(&clean);
        Some((Self { original, ..make(&mut fields, dictionary)?.into_owned() }, fields.spans(Some(&clean))))
    }

    /// Keeps words that have no field of their own.
    pub(super) fn note(&mut self, words: Text<'a>) {
        if !words.is_empty() {
            self.notes.push(words);
        }
    }
}

fn make<'a>(fields: &mut Fields<'a>, dictionary: Dictionary<'_>) -> Option<Record<'a>> {
    let is_reference = fields.list.iter().any(|field| field.label != Label::Marker);
    let pointer = repair(fields, dictionary);
    (is_reference || pointer.is_some_and(|pointer| pointer.stands_alone))
        .then(|| Record { back_reference: pointer.map(|pointer| pointer.kind), ..read(fields, dictionary) })
}

fn read<'a>(fields: &Fields<'a>, dictionary: Dictionary<'_>) -> Record<'a> {
    let mut record = Record::default();
    addresses::fill(&mut record, fields);
    names::fill(&mut record, fields, dictionary);
    dates::fill(&mut record, fields);
    let container = fill_container(&mut record, fields);
    for index in 0..fields.list.len() {
        fill_field(&mut record, fields, index);
    }
    identifiers::fill_from_addresses(&mut record);
    record.kind = kind::of(&record, container);
    if record.kind == Kind::Thesis && !record.institution.is_empty() {
        // Beside a university, the publisher is only the repository that holds the thesis.
        let repository = core::mem::take(&mut record.publisher);
        record.note(repository);
    }
    record
}

/// Chooses the container among journal, book and meeting, and returns its label.
fn fill_container<'a>(record: &mut Record<'a>, fields: &Fields<'a>) -> Option<Label> {
    let mut chosen = None;
    for (index, field) in fields.list.iter().enumerate() {
        if !matches!(field.label, Label::Journal | Label::Booktitle | Label::Conference) {
            continue;
        }
        let value = trim(fields.value(index));
        let lead = CONTAINER_LEAD.after(value).filter(|rest| {
            rest.starts_with(':') || rest.strip_prefix(' ').is_some_and(|rest| KIND_MEETING.starts(rest))
        });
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
        Label::Identifier if identifiers::fill(record, fields, index) => return,
        Label::Identifier => {
            let number = NUMBER_ISSUE.after(trim(value)).map_or_else(words, |rest| tidy(skip_marks(rest)));
            (&mut record.number, number, None)
        }
        Label::Note if record.accessed.is_none() && access::fill(record, value) => return,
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
    let mut words = &*note;
    while let Some(rest) = NOTE_LINK.after(skip_marks(words)) {
        words = skip_marks(rest);
    }
    match dates::first_publication(&note) {
        date @ Some(_) if record.original_date.is_none() => record.original_date = date,
        _ if words.is_empty() => {}
        _ => record.note(note),
    }
}

fn starts_container(gap: &str) -> bool {
    gap.ends_with('『') || CONTAINER_LEAD.after(skip_marks(gap)).is_some()
}
