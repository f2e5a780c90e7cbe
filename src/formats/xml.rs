//! Indented XML, for TEI and JATS.

use core::ops::Range;

use super::key;
use super::text::push_escaped;
use crate::record::Record;

/// Names and values. One with an empty value is left out.
pub type Attributes<'a> = &'a [(&'a str, &'a str)];

/// The children of an element that is being appended to a string.
pub struct Xml<'a> {
    out: &'a mut String,
    depth: usize,
}

impl Xml<'_> {
    /// Appends a record's outermost element, with its key in `key_attribute`. Returns the place of the key.
    pub fn entry(
        out: &mut String,
        (name, key_attribute): (&str, &str),
        record: &Record<'_>,
        fill: impl FnOnce(&mut Xml<'_>),
    ) -> Range<usize> {
        out.extend(["  <", name, " ", key_attribute, "=\""]);
        let key = key::write(record, out);
        out.push_str("\">\n");
        fill(&mut Xml { out, depth: 2 });
        out.extend(["  </", name, ">\n"]);
        key
    }

    /// An element with children, each on its own line.
    pub fn parent(&mut self, name: &str, attributes: Attributes<'_>, fill: impl FnOnce(&mut Xml<'_>)) {
        self.open(name, attributes, ">\n");
        fill(&mut Xml { out: self.out, depth: self.depth + 1 });
        self.indent();
        self.out.extend(["</", name, ">\n"]);
    }

    /// An element with text, unless the text is empty.
    pub fn text(&mut self, name: &str, attributes: Attributes<'_>, text: &str) {
        if !text.is_empty() {
            self.open(name, attributes, ">");
            push_text(self.out, text);
            self.out.extend(["</", name, ">\n"]);
        }
    }

    /// An element with no content.
    pub fn empty(&mut self, name: &str, attributes: Attributes<'_>) {
        self.open(name, attributes, "/>\n");
    }

    fn open(&mut self, name: &str, attributes: Attributes<'_>, end: &str) {
        self.indent();
        self.out.extend(["<", name]);
        for (name, value) in attributes.iter().filter(|(_, value)| !value.is_empty()) {
            self.out.extend([" ", name, "=\""]);
            push_text(self.out, value);
            self.out.push('"');
        }
        self.out.push_str(end);
    }

    fn indent(&mut self) {
        self.out.extend((0..self.depth).map(|_| "  "));
    }
}

fn push_text(out: &mut String, text: &str) {
    let is_special = |byte| matches!(byte, ..0x20 | b'&' | b'<' | b'>' | b'"' | 0x7f | 0xc2 | 0xef);
    push_escaped(out, text, is_special, |out, letter| match letter {
        '&' => out.push_str("&amp;"),
        '<' => out.push_str("&lt;"),
        '>' => out.push_str("&gt;"),
        '"' => out.push_str("&quot;"),
        // XML 1.0 cannot hold these two, or most control characters, even escaped. The others drive terminals.
        ..' ' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => out.push(' '),
        _ => out.push(letter),
    });
}
