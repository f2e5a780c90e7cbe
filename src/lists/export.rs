//! From a reference and its fields to an entry of the output, with the places in its JSON.

use std::fmt::Write;
use std::ops::Range;

use super::Reference;
use crate::Parse;
use crate::formats::Entry;
use crate::formats::json::{Object, push_array};
use crate::record::Record;

/// Makes entries, and owns the JSON that they borrow.
#[derive(Debug, Default)]
pub struct Exporter {
    members: String,
    span_members: Vec<String>,
}

impl Exporter {
    /// The entry of a parsed reference. Its JSON object gains `list`, `list_confidence` and `places`, each span gains
    /// `places`, and the confidence of the whole is that of the fields times that of the reference's bounds.
    ///
    /// `file` names the document, unless it is empty.
    pub fn entry<'a>(
        &'a mut self,
        file: &str,
        reference: &'a Reference,
        parse: Parse<'a>,
        record: Option<&'a Record<'a>>,
    ) -> Entry<'a> {
        self.members.clear();
        let mut object = Object::without_braces(&mut self.members);
        object.text("file", file);
        object.number("list", reference.list.into());
        object.probability("list_confidence", reference.confidence);
        push_places(&mut object, reference, 0..reference.text.len());
        if self.span_members.len() < parse.spans.len() {
            self.span_members.resize_with(parse.spans.len(), String::new);
        }
        for (members, span) in self.span_members.iter_mut().zip(parse.spans) {
            members.clear();
            push_places(&mut Object::without_braces(members), reference, span.range());
        }
        Entry { members: &self.members, span_members: &self.span_members, ..reference.entry(parse, record) }
    }
}

impl Reference {
    /// The entry without its places, for the formats that have no room for them.
    pub fn entry<'a>(&'a self, parse: Parse<'a>, record: Option<&'a Record<'a>>) -> Entry<'a> {
        let confidence = parse.confidence * self.confidence;
        Entry { text: &self.text, spans: parse.spans, confidence, record, ..Entry::default() }
    }
}

fn push_places(object: &mut Object<'_>, reference: &Reference, bytes: Range<usize>) {
    push_array(object.member("places"), reference.places(bytes), |out, place| {
        Object::push(out, |object| {
            object.number("page", place.page.into());
            object.number("line", place.line.into());
            object.number("start", place.start.into());
            object.number("end", place.end.into());
            if let Some(rect) = place.rect {
                let sides = [rect.left, rect.top, rect.right, rect.bottom];
                push_array(object.member("box"), sides, push_side);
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
