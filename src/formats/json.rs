//! JSON without a tree.

use super::text::{push_escaped, push_number, push_probability};

/// Appends `text` as a JSON string, with its quotes.
pub fn push_string(out: &mut String, text: &str) {
    out.push('"');
    push_escaped(
        out,
        text,
        |byte| (byte < 0x20) | (byte == b'"') | (byte == b'\\') | (byte == 0x7f) | (byte == 0xc2),
        push_escape,
    );
    out.push('"');
}

fn push_escape(out: &mut String, letter: char) {
    if !letter.is_ascii() && !letter.is_control() {
        return out.push(letter);
    }
    out.push('\\');
    match letter {
        '"' | '\\' => out.push(letter),
        '\n' => out.push('n'),
        '\r' => out.push('r'),
        '\t' => out.push('t'),
        _ => {
            out.push_str("u00");
            out.extend(
                [letter as u32 >> 4, letter as u32 & 15].into_iter().filter_map(|digit| char::from_digit(digit, 16)),
            );
        }
    }
}

/// Appends an array, with `write` appending each item.
#[inline]
pub fn push_array<T>(out: &mut String, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut String, T)) {
    out.push('[');
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        write(out, item);
    }
    out.push(']');
}

/// The members of an object that is being appended to a string. Names must need no escaping.
pub struct Object<'a> {
    out: &'a mut String,
    is_empty: bool,
}

impl Object<'_> {
    /// Appends an object, with `fill` adding its members.
    #[inline]
    pub fn push<T>(out: &mut String, fill: impl FnOnce(&mut Object<'_>) -> T) -> T {
        out.push('{');
        let result = fill(&mut Object { out, is_empty: true });
        out.push('}');
        result
    }

    /// Starts a member. The caller appends its value.
    #[inline(always)]
    pub fn member(&mut self, name: &str) -> &mut String {
        if !core::mem::take(&mut self.is_empty) {
            self.out.push(',');
        }
        self.out.push('"');
        self.out.push_str(name);
        self.out.push_str("\":");
        self.out
    }

    /// Adds a string, unless it is empty.
    #[inline(always)]
    pub fn text(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            push_string(self.member(name), value);
        }
    }

    /// Adds a whole number.
    #[inline(always)]
    pub fn number(&mut self, name: &str, value: u64) {
        push_number(self.member(name), value);
    }

    /// Adds a number from 0 to 1, with four decimals.
    #[inline(always)]
    pub fn probability(&mut self, name: &str, value: f32) {
        push_probability(self.member(name), value);
    }
}
