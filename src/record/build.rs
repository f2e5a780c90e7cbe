//! The steps from spans to a record, in their order.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::clean::Clean;
use super::fields::Fields;
use super::language::Language;
use super::repair::repair;
use super::tidy::{tidy, tidy_title, trim, without_full_stop};
use super::{Kind, Record, Tagged, Text, access, addresses, identifiers, issued, kind, names, numbers};
use crate::dictionary::Dictionary;
use crate::language::{CONTAINER_LEAD, KIND_MEETING, NOTE_LINK, NUMBER_ISSUE, NUMBER_VERSION};
use crate::text::letters::{Writing, is_unspaced};
use crate::text::slices::{is_number, skip_marks};
use crate::{Label, Span};

impl<'a> Record<'a> {
    /// The record of one reference, from the spans that a parser found in it; `None` if it is no reference.
    ///
    /// `spans` is a slice, or a [`Tagged`] that has the model's kind of work too. The dictionary splits names. For a
    /// line of a list, [`History::record`](super::History::record) also fills in what `ibid.` or `———` stands for.
    pub fn new<'s>(text: &'a str, spans: impl Into<Tagged<'s>>, dictionary: Dictionary<'_>) -> Option<Self> {
        Self::build(text, spans.into(), dictionary, None)
    }

    /// [`Record::new`], with the spans from which the record was read. They differ where a rule corrected the parser.
    pub fn with_spans<'s>(
        text: &'a str,
        spans: impl Into<Tagged<'s>>,
        dictionary: Dictionary<'_>,
    ) -> Option<(Self, Vec<Span>)> {
        let mut repaired = Vec::new();
        Some((Self::build(text, spans.into(), dictionary, Some(&mut repaired))?, repaired))
    }

    fn build(
        text: &'a str,
        tagged: Tagged<'_>,
        dictionary: Dictionary<'_>,
        repaired: Option<&mut Vec<Span>>,
    ) -> Option<Self> {
        let mut fields = Fields::new(text, tagged);
        let Some(clean) = Clean::of(text) else {
            let record = make(&mut fields, text, dictionary);
            repaired.into_iter().for_each(|spans| *spans = fields.spans(None));
            return record;
        };
        let mut fields = fields.moved_to(&clean);
        let record = make(&mut fields, "", dictionary)?.into_owned();
        repaired.into_iter().for_each(|spans| *spans = fields.spans(Some(&clean)));
        Some(Self { original: Cow::Borrowed(text), ..record })
    }

    /// Keeps words that have no field of their own.
    pub(super) fn note(&mut self, words: Text<'a>) {
        if !words.is_empty() {
            self.notes.push(words);
        }
    }
}

fn make<'a>(fields: &mut Fields<'a>, original: &'a str, dictionary: Dictionary<'_>) -> Option<Record<'a>> {
    let is_reference = fields.list.iter().any(|field| field.label != Label::Marker);
    let pointer = repair(fields, dictionary);
    let mut record = (is_reference || pointer.is_some_and(|pointer| pointer.stands_alone)).then(Record::default);
    if let Some(record) = &mut record {
        (record.original, record.back_reference) = (original.into(), pointer.map(|pointer| pointer.kind));
        read(record, fields, dictionary);
    }
    record
}

fn read<'a>(record: &mut Record<'a>, fields: &Fields<'a>, dictionary: Dictionary<'_>) {
    let language = Language::of(fields);
    record.language = language.map_or("", Language::code).into();
    addresses::fill(record, fields);
    names::fill(record, fields, dictionary, language);
    issued::fill(record, fields);
    let container = fill_container(record, fields);
    for index in 0..fields.list.len() {
        fill_field(record, fields, index);
    }
    identifiers::fill_from_addresses(record);
    record.kind = kind::of(record, container, fields.kind);
    numbers::part_locator(record, fields);
    numbers::write_in_digits(record);
    issued::fill_from_name(record);
    if record.kind == Kind::Thesis && !record.institution.is_empty() {
        // Beside a university, the publisher is only the repository that holds the thesis.
        let repository = core::mem::take(&mut record.publisher);
        record.note(repository);
    }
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
        let value = lead.map_or(value, trim);
        let value = if field.label == Label::Booktitle { tidy_title(value) } else { tidy(value) };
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
        Label::Title => return fill_title(record, without_full_stop(trim(value))),
        Label::Series => (&mut record.series, name(), None),
        Label::Volume => (&mut record.volume, numbers::designation(value), None),
        Label::Issue => (&mut record.issue, numbers::designation(value), (!is_number(value)).then_some(" ")),
        Label::Pages => match numbers::page_count(fields.gap_before(index), value, fields.gap_after(index))
            .or_else(|| numbers::count_after_front_matter(value).filter(|_| record.container.is_empty()))
            .or_else(|| numbers::count_before_publisher(fields, index))
        {
            Some(count) => (&mut record.page_count, count, None),
            // `NJW 2015, 1234 (1236)`
            None if !record.pages.is_empty()
                && fields.gap_before(index).trim_end().ends_with(['(', '[', '（', '［']) =>
            {
                (&mut record.locator, numbers::pages(value), Some(", "))
            }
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
            (&mut record.number, numbers::with_plain_digits(number), None)
        }
        Label::Accessed => return access::fill(record, fields, index),
        // The bench may stand apart from its court: `最高裁…第二小法廷`.
        Label::Court => (&mut record.court, name(), Some(if value.starts_with(is_unspaced) { "" } else { ", " })),
        Label::Section => (&mut record.section, numbers::with_plain_digits(words()), Some(", ")),
        Label::Version => {
            let number = NUMBER_VERSION.after(trim(value)).map(skip_marks).filter(|rest| !rest.is_empty());
            (&mut record.version, number.map_or_else(words, |rest| tidy(without_full_stop(rest))), None)
        }
        Label::Archive => (&mut record.archive, name(), Some(", ")),
        Label::Shelfmark => (&mut record.archive_location, words(), Some(", ")),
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

/// Sets the title, and the title in another script that follows it as a field of its own or after `=`.
fn fill_title<'a>(record: &mut Record<'a>, words: &'a str) {
    let is_parallel = |first: &str, second: &str| Writing::of(first) != Writing::of(second);
    if !record.title.is_empty() {
        match tidy_title(words) {
            other if record.other_title.is_empty() && is_parallel(&record.title, &other) => record.other_title = other,
            other if other != record.title => record.note(other),
            _ => {}
        }
        return;
    }
    let halves = memchr::memchr(b'=', words.as_bytes()).and_then(|_| words.split_once(" = "));
    (record.title, record.other_title) = match halves.filter(|(own, other)| other.len() > 12 && is_parallel(own, other))
    {
        Some((own, other)) => (tidy_title(own), tidy_title(other)),
        None => (tidy_title(words), Cow::Borrowed("")),
    };
}

fn fill_note<'a>(record: &mut Record<'a>, note: Text<'a>) {
    let mut words = &*note;
    while let Some(rest) = NOTE_LINK.after(skip_marks(words)) {
        words = skip_marks(rest);
    }
    match issued::first_publication(&note) {
        date @ Some(_) if record.original_date.is_none() => record.original_date = date,
        _ if words.is_empty() => {}
        _ => record.note(note),
    }
}

fn starts_container(gap: &str) -> bool {
    gap.ends_with(['『', '《']) || CONTAINER_LEAD.after(skip_marks(gap)).is_some()
}
