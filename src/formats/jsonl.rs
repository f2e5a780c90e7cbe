//! Our own JSON lines: all that an entry knows.

use std::fmt::Write;
use std::ops::Range;

use serde_json::value::RawValue;

use super::json::{Object, push_array, push_string};
use super::{Key, csl};
use crate::link::{Candidate, Match, Origin};
use crate::record::Record;
use crate::{Entry, Link};

/// `is_changed` says that the record is no longer the one that the entry was given with.
pub fn write(entry: &Entry<'_>, record: Option<&Record<'_>>, is_changed: bool, out: &mut String) -> Option<Key> {
    let given =
        entry.object.as_deref().filter(|_| entry.keeps_members).and_then(|object| serde_json::from_str(object).ok());
    let key = Object::push(out, |object| {
        let key = match given {
            Some(Members(members)) => push_given(object, entry, &members, record, is_changed),
            None => push_own(object, entry, record),
        };
        if let Some(link) = &entry.link {
            push_link(object, link);
        }
        if let Some(cluster) = entry.cluster {
            object.number("cluster", cluster as u64 + 1);
        }
        for (name, origins) in [("members", &entry.members), ("doubtful", &entry.doubtful)] {
            if !origins.is_empty() {
                push_array(object.member(name), origins, push_origin);
            }
        }
        key
    });
    out.push('\n');
    key.map(|place| Key::at(place, out))
}

/// The members of an object in their order, with the names and the values as they were written.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> serde::Deserialize<'de> for Members<'de> {
    fn deserialize<D: serde::Deserializer<'de>>(object: D) -> Result<Self, D::Error> {
        object.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> serde::de::Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(member) = object.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// Repeats an input object, but for the members that have been worked out anew.
fn push_given(
    object: &mut Object<'_>,
    entry: &Entry<'_>,
    members: &[(&RawValue, &RawValue)],
    record: Option<&Record<'_>>,
    is_changed: bool,
) -> Option<Range<usize>> {
    let members = || members.iter().map(|(name, value)| (&name.get()[1..name.get().len() - 1], value.get()));
    let is_parsed = members().all(|(name, _)| name != "csl");
    let is_replaced = |name: &str| match name {
        "confidence" | "spans" => is_parsed,
        "csl" => is_changed,
        "error" => entry.error.is_some(),
        "match" | "candidates" | "doi_conflict" => entry.link.is_some(),
        "cluster" | "doubtful" => entry.cluster.is_some(),
        "members" => !entry.members.is_empty(),
        _ => false,
    };
    members().filter(|(name, _)| !is_replaced(name)).for_each(|(name, value)| object.member(name).push_str(value));
    if is_parsed {
        push_parse(object, entry);
    }
    let key = (is_parsed || is_changed).then(|| push_record(object, record)).flatten();
    object.text("error", entry.error.as_deref().unwrap_or_default());
    key
}

fn push_own(object: &mut Object<'_>, entry: &Entry<'_>, record: Option<&Record<'_>>) -> Option<Range<usize>> {
    if let Some(id) = &entry.id {
        _ = write!(object.member("id"), "{id}");
    }
    push_string(object.member("text"), &entry.text);
    push_parse(object, entry);
    let key = push_record(object, record);
    object.text("error", entry.error.as_deref().unwrap_or_default());
    object.text("note_number", entry.note_number.as_deref().unwrap_or_default());
    object.text("locator", entry.locator.as_deref().unwrap_or_default());
    if entry.is_further_citation {
        object.member("further_citation").push_str("true");
    }
    if let Some(source) = &entry.source {
        object.text("file", &entry.file);
        object.number("list", source.list.into());
        object.probability("list_confidence", source.confidence);
        push_places(object, entry, 0..entry.text.len());
    }
    key
}

fn push_parse(object: &mut Object<'_>, entry: &Entry<'_>) {
    object.probability("confidence", entry.confidence);
    push_array(object.member("spans"), &entry.spans, |out, span| {
        Object::push(out, |object| {
            object.member("label").extend(["\"", span.label.name(), "\""]);
            object.number("start", span.start.into());
            object.number("end", span.end.into());
            object.probability("confidence", span.confidence);
            if entry.source.is_some() {
                push_places(object, entry, span.range());
            }
        });
    });
}

fn push_record(object: &mut Object<'_>, record: Option<&Record<'_>>) -> Option<Range<usize>> {
    let item = object.member("csl");
    let key = record.map(|record| csl::push_item(record, csl::Original::Omitted, item));
    if key.is_none() {
        item.push_str("null");
    }
    key
}

fn push_origin(out: &mut String, origin: &Origin) {
    Object::push(out, |object| {
        if let Some(id) = &origin.id {
            _ = write!(object.member("id"), "{id}");
        }
        object.text("file", &origin.file);
        let line = (origin.line > 0).then_some(origin.line);
        let numbers = [
            ("line", line),
            ("page", origin.page.map(u64::from)),
            ("cluster", origin.cluster.map(|cluster| cluster as u64 + 1)),
        ];
        numbers
            .into_iter()
            .filter_map(|(name, number)| Some((name, number?)))
            .for_each(|(name, number)| object.number(name, number));
    });
}

fn push_places(object: &mut Object<'_>, entry: &Entry<'_>, bytes: Range<usize>) {
    push_array(object.member("places"), entry.places(bytes), |out, place| {
        Object::push(out, |object| {
            object.number("page", place.page.into());
            object.number("line", place.line.into());
            object.number("start", place.start.into());
            object.number("end", place.end.into());
            if let Some(rect) = place.rect {
                push_array(object.member("box"), [rect.left, rect.top, rect.right, rect.bottom], push_side);
            }
        });
    });
}

/// Most sides are whole pixels, which are far quicker to print than fractions.
fn push_side(out: &mut String, side: f32) {
    match side as i16 {
        whole if f32::from(whole) == side => out.push_str(itoa::Buffer::new().format(whole)),
        _ => _ = write!(out, "{side}"),
    }
}

fn push_link(object: &mut Object<'_>, link: &Link<'_>) {
    if let Some(candidates) = &link.candidates {
        push_array(object.member("candidates"), candidates, push_candidate);
    }
    object.text("doi_conflict", link.doi_conflict.as_deref().unwrap_or_default());
    match &link.found {
        Some(found) => push_match(object.member("match"), found),
        None => object.member("match").push_str("null"),
    }
}

fn push_match(out: &mut String, found: &Match<'_>) {
    Object::push(out, |json| {
        push_string(json.member("id"), &found.id);
        json.probability("score", found.score);
        push_array(json.member("differences"), found.differences.iter(), |out, label| push_string(out, label.name()));
        csl::write(&found.record, json.member("csl"));
    });
}

fn push_candidate(out: &mut String, candidate: &Candidate<'_>) {
    Object::push(out, |json| {
        push_string(json.member("id"), &candidate.id);
        _ = write!(json.member("log_odds"), "{:.2}", candidate.log_odds);
        Object::push(json.member("signals"), |json| {
            candidate.signals().for_each(|(name, value)| json.probability(name, value));
        });
    });
}
