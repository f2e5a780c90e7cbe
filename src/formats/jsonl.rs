//! Our own JSON lines: all that an entry knows.

use std::fmt::Write;
use std::ops::Range;

use super::json::{Object, push_array, push_string};
use super::{Key, csl};
use crate::link::{Candidate, Match};
use crate::record::Record;
use crate::{Entry, Link};

pub fn write(entry: &Entry<'_>, record: Option<&Record<'_>>, out: &mut String) -> Option<Key> {
    let key = Object::push(out, |object| {
        if let Some(id) = &entry.id {
            _ = write!(object.member("id"), "{id}");
        }
        push_string(object.member("text"), &entry.text);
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
        let item = object.member("csl");
        let key = record.map(|record| csl::push_item(record, csl::Original::Omitted, item));
        if key.is_none() {
            item.push_str("null");
        }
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
        if let Some(link) = &entry.link {
            push_link(object, link);
        }
        if let Some(cluster) = entry.cluster {
            object.number("cluster", cluster as u64 + 1);
        }
        key
    });
    out.push('\n');
    key.map(|place| Key::at(place, out))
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
