//! The one view of references beside their source, which `review` serves and `--format html` writes.

mod document;
mod drawing;
mod element;
pub mod page;
mod sheet;

pub use document::{Cited, Document, read_documents};
pub use drawing::{Drawing, Loose, Marked, draw, draw_list};
pub use element::Element;
pub use sheet::{Sheet, Stretch};

use serde_json::Value;
use shoshi::text::letters::{has_unspaced, is_hangul};
use shoshi::{Entry, Format, Span};

/// The colours of the labels, and the look of drawings and records.
pub const STYLE: &str = include_str!("view.css");

/// A field or a reference under this confidence is marked as doubtful.
pub const SURE: f32 = 0.8;

/// A record as a list of its CSL variables.
pub fn record(entry: &Entry<'_>) -> Element {
    let alone = entry.record.clone().map(|record| Format::Csl.document(&Entry::of(record)));
    let items: Vec<Members> = alone.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
    let Some(Members(mut members)) = items.into_iter().next() else {
        let lack = if entry.is_further_citation {
            "The work that this points to was not found."
        } else {
            "This makes no record."
        };
        return Element::new("p").class("record muted").text(lack);
    };
    members.retain(|(name, _)| !["id", "custom"].contains(&name.as_str()));
    members.extend(entry.locator.clone().map(|locator| ("place cited".into(), locator.into())));
    members.extend(entry.is_further_citation.then(|| ("cited before".into(), "Exports list this work once.".into())));
    let row = |(name, value): (String, Value)| {
        Element::new("div").child(Element::new("dt").text(name)).child(Element::new("dd").text(plain(&value)))
    };
    Element::new("dl").class("record").with("lang", language_of(&entry.text)).children(members.into_iter().map(row))
}

/// An object's members in the order in which they were written.
struct Members(Vec<(String, Value)>);

impl<'de> serde::Deserialize<'de> for Members {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> serde::de::Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// A CSL value for people. A name shows where it was parted: `van Dijk, Anna`.
fn plain(value: &Value) -> String {
    let joined = |values: &mut dyn Iterator<Item = String>, between| {
        values.filter(|value| !value.is_empty()).collect::<Vec<_>>().join(between)
    };
    let members = |names: &[&str], between| joined(&mut names.iter().map(|name| plain(&value[name])), between);
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => joined(&mut items.iter().map(plain), if value[0].is_number() { "-" } else { "; " }),
        Value::Object(_) => {
            let family = members(&["non-dropping-particle", "family"], " ");
            joined(&mut [family, members(&["given", "suffix", "literal", "date-parts"], ", ")].into_iter(), ", ")
        }
        other => other.to_string(),
    }
}

/// A span's classes, and what pointing at it shows.
fn described(Span { label, confidence, .. }: &Span) -> (String, String) {
    (format!("{label}{}", if *confidence < SURE { " doubtful" } else { "" }), format!("{label} {confidence:.2}"))
}

/// Some words of a span, in its colour.
fn field(span: &Span, text: &str) -> Element {
    let (class, title) = described(span);
    Element::new("span").class(class).with("title", title).text(text)
}

/// Japanese text must say so, or its kanji may be drawn in Chinese forms.
fn language_of(text: &str) -> &'static str {
    if has_unspaced(text) && !text.contains(is_hangul) { "ja" } else { "" }
}
