//! Spans to a finished record.

mod types;

use crate::dictionary::Dictionary;
use crate::{Label, Span};

pub use types::{BackReference, Date, Kind, Name, Names, Record, Text};

impl<'a> Record<'a> {
    /// The record of one reference, from the spans that a parser found in it; `None` if it is no reference.
    pub fn new(text: &'a str, spans: &[Span], _dictionary: Dictionary<'_>) -> Option<Self> {
        let mut record = Self { original: text.into(), ..Self::default() };
        for span in spans {
            let value = span.text(text);
            match span.label {
                Label::Author => record.authors.list.push(Name { literal: value.into(), ..Name::default() }),
                Label::Title => record.title = value.into(),
                Label::Journal | Label::Conference | Label::Booktitle => record.container = value.into(),
                Label::Year => record.issued = value.parse().ok().map(|year| Date { year, ..Date::default() }),
                Label::Volume => record.volume = value.into(),
                Label::Pages => record.pages = value.into(),
                _ => record.notes.push(value.into()),
            }
        }
        (!spans.is_empty()).then_some(record)
    }
}

/// The latest references of one list, from which `———`, `ibid.` and `前掲` take their values.
#[derive(Default)]
pub struct History {}

impl History {
    /// The history of a new list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets the list, before another starts.
    pub fn clear(&mut self) {}

    /// The record of the list's next line, completed from the reference that it points to.
    pub fn record<'a>(&mut self, text: &'a str, spans: &[Span], dictionary: Dictionary<'_>) -> Option<Record<'a>> {
        Record::new(text, spans, dictionary)
    }

    /// Takes note of the list's next line, in place of [`History::record`], if it has no `back_reference`.
    pub fn remember(&mut self, _text: &str, _spans: &[Span]) {}
}
