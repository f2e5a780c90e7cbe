//! Fills in what `———`, `ibid.` and `前掲` stand for, from the earlier references of a list.

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;

use super::clean::Clean;
use super::fields::Fields;
use super::repair::{Pointer, repair};
use super::tidy::tidy;
use super::{BackReference, Kind, Name, Names, Record, Tagged, Text};
use crate::dictionary::Dictionary;
use crate::language::{NAME_EDITOR, NAME_ET_AL};
use crate::text::letters::is_unspaced;
use crate::{Label, Span};

/// The latest references of one list, from which `———`, `ibid.` and `前掲` take their values.
///
/// Call [`History::record`] for each line in turn. To use threads, let them call [`Record::new`]; then go through the
/// lines in order, and call `record` for those with a [`Record::back_reference`] and [`History::remember`] for the rest.
#[derive(Default)]
pub struct History {
    /// The oldest first.
    entries: VecDeque<Entry>,
}

/// A reference as it was given. Its record is built again only if another points to it.
#[derive(Default)]
struct Entry {
    text: String,
    spans: Vec<Span>,
    kind: Option<Kind>,
    /// The record of a reference that itself pointed back, and so cannot be built from its own text.
    completed: Option<Box<Record<'static>>>,
}

impl Entry {
    fn record(&self, dictionary: Dictionary<'_>) -> Option<Record<'static>> {
        match &self.completed {
            Some(record) => Some((**record).clone()),
            None => Record::new(&self.text, Tagged { spans: &self.spans, kind: self.kind }, dictionary)
                .map(Record::into_owned),
        }
    }

    fn values(&self, wanted: impl Fn(Label) -> bool) -> impl Iterator<Item = &str> {
        self.spans.iter().filter(move |span| wanted(span.label)).map(|span| span.text(&self.text))
    }
}

impl History {
    /// How many references back a pointer can reach.
    pub const REACH: usize = 1000;

    /// The history of a new list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets the list, before another starts.
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// The record of the list's next line, completed from the reference that it points to.
    ///
    /// If that is not found, the record holds only what its own line says.
    pub fn record<'a, 's>(
        &mut self,
        text: &'a str,
        spans: impl Into<Tagged<'s>>,
        dictionary: Dictionary<'_>,
    ) -> Option<Record<'a>> {
        self.record_with_spans(text, spans, dictionary).map(|(record, _)| record)
    }

    /// [`History::record`], with the spans as [`Record::with_spans`] gives them.
    pub fn record_with_spans<'a, 's>(
        &mut self,
        text: &'a str,
        spans: impl Into<Tagged<'s>>,
        dictionary: Dictionary<'_>,
    ) -> Option<(Record<'a>, Vec<Span>)> {
        let spans = spans.into();
        let (mut record, repaired) = Record::with_spans(text, spans, dictionary)?;
        if record.back_reference.is_none() {
            self.remember(text, spans);
            return Some((record, repaired));
        }
        let (fields, clean) = (Fields::new(text, spans), Clean::of(text));
        let mut fields = match &clean {
            Some(clean) => fields.moved_to(clean),
            None => fields,
        };
        if let Some(pointer) = repair(&mut fields, dictionary)
            && let Some(earlier) = self.find(&pointer, &record, dictionary)
        {
            record = completed(record, earlier, &pointer);
        }
        self.push(text, spans, Some(Box::new(record.clone().into_owned())));
        Some((record, repaired))
    }

    /// Takes note of the list's next line, in place of [`History::record`], if it has no `back_reference`.
    pub fn remember<'s>(&mut self, text: &str, spans: impl Into<Tagged<'s>>) {
        let spans = spans.into();
        if spans.spans.iter().any(|span| span.label != Label::Marker) {
            self.push(text, spans, None);
        }
    }

    fn push(&mut self, text: &str, Tagged { spans, kind }: Tagged<'_>, completed: Option<Box<Record<'static>>>) {
        let oldest = (self.entries.len() == Self::REACH).then(|| self.entries.pop_front()).flatten();
        let mut entry = oldest.unwrap_or_default();
        text.clone_into(&mut entry.text);
        spans.clone_into(&mut entry.spans);
        (entry.kind, entry.completed) = (kind, completed);
        self.entries.push_back(entry);
    }

    fn find(&self, pointer: &Pointer<'_>, own: &Record<'_>, dictionary: Dictionary<'_>) -> Option<Record<'static>> {
        let names_nothing = pointer.name.is_empty() && pointer.marker.is_none() && own.title.is_empty();
        if pointer.kind != BackReference::EarlierWork || names_nothing {
            return self.entries.back()?.record(dictionary);
        }
        let name = tidy(NAME_ET_AL.before(pointer.name).unwrap_or(pointer.name));
        let is_word = |word: &&str| word.chars().nth(1).is_some() || word.starts_with(is_unspaced);
        let mut words = name.split(|c: char| !c.is_alphabetic()).filter(is_word);
        let key = words
            .next()
            .map(|word| [&NAME_EDITOR, &NAME_ET_AL].iter().fold(word, |word, cues| cues.before(word).unwrap_or(word)))
            .unwrap_or_default();
        let marker = pointer.marker.map(|number| alloc::format!("{number}"));
        let is_named =
            |entry: &&Entry| key.is_empty() || entry.values(Label::is_person).any(|person| holds(person, key));
        let is_numbered = |entry: &&Entry| {
            entry.values(|label| label == Label::Marker).any(|value| Some(&*plain(value)) == marker.as_deref())
        };
        let is_titled = |entry: &&Entry| {
            own.title.is_empty() || entry.values(|label| label == Label::Title).any(|title| holds(title, &own.title))
        };
        let is_dated = |entry: &&Entry| {
            own.issued.is_none_or(|date| {
                entry.values(|label| label == Label::Year).any(|year| holds(year, &alloc::format!("{}", date.year)))
            })
        };
        let latest = || self.entries.iter().rev();
        let full = || {
            latest().filter(|entry| {
                entry.completed.as_ref().is_none_or(|record| record.back_reference == Some(BackReference::SameNames))
            })
        };
        let by_number = marker
            .as_ref()
            .and_then(|_| latest().filter(is_numbered).find(|entry| entry.completed.is_some() || is_named(entry)));
        let is_inherited = |entry: &&Entry| {
            entry.completed.as_ref().is_some_and(|record| {
                record
                    .authors
                    .list
                    .iter()
                    .any(|name| holds(&[&*name.family, &*name.given, &*name.literal].concat(), key))
            })
        };
        let by_words =
            || full().filter(|entry| is_named(entry) || is_inherited(entry)).filter(is_titled).find(is_dated);
        by_number.or_else(|| (!key.is_empty() || !own.title.is_empty()).then(by_words).flatten())?.record(dictionary)
    }
}

/// A value with clean characters, in lower case and without spaces.
fn plain(value: &str) -> String {
    let clean = Clean::of(value);
    clean
        .as_ref()
        .map_or(value, |clean| &clean.text)
        .chars()
        .filter(|c| !c.is_whitespace())
        .flat_map(char::to_lowercase)
        .collect()
}

fn holds(value: &str, part: &str) -> bool {
    plain(value).contains(&plain(part))
}

fn completed<'a>(mut own: Record<'a>, earlier: Record<'static>, pointer: &Pointer<'_>) -> Record<'a> {
    match pointer.kind {
        BackReference::SameNames => {
            let source = if earlier.authors.list.is_empty() { earlier.editors } else { earlier.authors };
            prepend(
                if pointer.role == Label::Editor { &mut own.editors } else { &mut own.authors },
                source,
                pointer.dashes,
            );
            own
        }
        BackReference::SameContainer => {
            fill(&mut own.container, earlier.container);
            own.kind = earlier.kind;
            if own.volume.is_empty() && own.issued.is_none() {
                (own.volume, own.issued) = (earlier.volume, earlier.issued);
                fill(&mut own.issue, earlier.issue);
            }
            own
        }
        // `ibid. 72, 101 (2006)` is another article in the same journal.
        BackReference::SameWork
            if earlier.kind == Kind::Article && !own.volume.is_empty() && own.volume != earlier.volume =>
        {
            fill(&mut own.container, earlier.container);
            prepend(&mut own.authors, earlier.authors, 0);
            Record { kind: Kind::Article, ..own }
        }
        // `Ibid. (2005) Another title` is another work by the same people.
        BackReference::SameWork if !own.title.is_empty() && own.issued.is_some() => {
            prepend(&mut own.authors, earlier.authors, 0);
            own
        }
        BackReference::SameWork | BackReference::EarlierWork => {
            let mut record: Record<'a> = earlier;
            for (slot, value) in
                [(&mut record.pages, own.pages), (&mut record.volume, own.volume), (&mut record.issue, own.issue)]
            {
                if !value.is_empty() {
                    *slot = value;
                }
            }
            Record {
                original: own.original,
                marker: own.marker,
                locator: own.locator,
                notes: own.notes,
                back_reference: own.back_reference,
                ..record
            }
        }
    }
}

fn fill<'a>(slot: &mut Text<'a>, value: Text<'a>) {
    if slot.is_empty() {
        *slot = value;
    }
}

/// The most names that a reference inherits, so that a chain of `———, and X` cannot grow without end.
const MOST_INHERITED: usize = 100;

/// Puts earlier names before a reference's own. One dash stands for all of them, and several for one each.
fn prepend<'a>(own: &mut Names<'a>, earlier: Names<'a>, dashes: usize) {
    let count = if dashes > 1 { dashes } else { MOST_INHERITED };
    own.et_al |= (earlier.et_al || earlier.list.len() > count) && dashes <= 1;
    let inherited: Vec<Name<'a>> =
        earlier.list.into_iter().take(count).filter(|name| !own.list.contains(name)).collect();
    own.list.splice(..0, inherited);
}
