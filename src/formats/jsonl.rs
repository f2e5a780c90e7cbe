//! Our own JSON lines: the text, its spans and its CSL item.

use alloc::string::String;

use super::json::{Object, push_array, push_string};
use super::{Entry, Key, csl};

pub fn write(entry: &Entry<'_>, out: &mut String) -> Option<Key> {
    let key = Object::push(out, |object| {
        if let Some(id) = entry.id {
            object.member("id").push_str(id);
        }
        push_string(object.member("text"), entry.text);
        object.probability("confidence", entry.confidence);
        push_array(object.member("spans"), entry.spans.iter().enumerate(), |out, (index, span)| {
            Object::push(out, |object| {
                object.member("label").extend(["\"", span.label.name(), "\""]);
                object.number("start", span.start.into());
                object.number("end", span.end.into());
                object.probability("confidence", span.confidence);
                object.raw(entry.span_members.get(index).map_or("", String::as_str));
            });
        });
        let item = object.member("csl");
        let key = entry.record.map(|record| csl::push_item(record, csl::Original::Omitted, item));
        if key.is_none() {
            item.push_str("null");
        }
        object.text("error", entry.error.unwrap_or_default());
        object.raw(entry.members);
        key
    });
    out.push('\n');
    key.map(|place| Key::at(place, out))
}
