//! The labels that a reference prints for itself: a type code such as `[J]`, a medium, and `§`.

use crate::Label;
use crate::language::{KIND_CODE, KIND_MEDIUM};
use crate::record::Kind;
use crate::record::fields::Fields;
use crate::text::slices::split_run;

pub fn take(fields: &mut Fields<'_>) {
    let text = fields.text;
    // The last bytes of `［` and `§` find those.
    for at in memchr::memchr3_iter(b'[', 0xBB, 0xA7, text.as_bytes()) {
        match text.split_at_checked(at + 1) {
            Some((head, rest)) if head.ends_with('§') => claim_section(fields, rest),
            Some((head, rest)) => {
                if let Some(head) = head.strip_suffix(['[', '［']).filter(|head| head.len() > 4) {
                    take_code(fields, head.len(), rest);
                }
            }
            None => {}
        }
    }
}

/// Takes a code or a medium out of the field that it ends. `start` is its bracket, and `rest` follows that.
fn take_code(fields: &mut Fields<'_>, start: usize, rest: &str) {
    let Some((length, bracket)) = rest.char_indices().take(32).find(|&(_, c)| matches!(c, ']' | '］')) else { return };
    let (words, after) = (rest[..length].trim(), &rest[length + bracket.len_utf8()..]);
    // `[EB/OL]` names its carrier after the slash. In `benzo[A]pyrene` and `of [K] in`, a title goes on.
    let code = words
        .split(['/', '／'])
        .next()
        .filter(|code| KIND_CODE.has_as_written(code))
        .and_then(|code| KIND_CODE.value(code));
    let ends_field = !after.starts_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '+'))
        && !after.trim_start().starts_with(|c: char| c.is_ascii_lowercase());
    if !ends_field || code.is_none() && !KIND_MEDIUM.has(words) {
        return;
    }
    let (holder, end) = (fields.at(start), fields.text.len() - after.len());
    if holder.is_some_and(|field| matches!(field.label, Label::Doi | Label::Url)) {
        return;
    }
    let next = fields.clear(start..end);
    // What followed the code in its field is no part of the title.
    if let Some(field) = fields.list.get_mut(next).filter(|field| holder.is_some_and(|holder| field.end == holder.end))
    {
        field.label = match field.label {
            Label::Title if after.starts_with("//") => Label::Booktitle,
            Label::Title if code.is_none() => Label::Title,
            Label::Title => Label::Note,
            label => label,
        };
    }
    // Of `[A]. Proceedings[C]`, the second code tells the kind.
    if let Some(&kind) = code.and_then(|code| Kind::ALL.get(usize::from(code))).filter(|&&kind| kind != Kind::Other) {
        fields.kind = Some(kind);
    }
}

/// The number after `§` is no year, volume or page.
fn claim_section(fields: &mut Fields<'_>, rest: &str) {
    let (number, _) = split_run(rest.trim_start(), |c| c.is_ascii_alphanumeric());
    let range = fields.range_of(number);
    if let Some(field) =
        fields.at(range.start).filter(|field| matches!(field.label, Label::Year | Label::Volume | Label::Issue))
    {
        fields.claim(Label::Section, range.start..range.end.max(field.end));
    }
}
