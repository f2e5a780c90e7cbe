//! The one step from spans to spans, between the model and the record. Nothing else changes a field.
//!
//! It marks what can be known by its own syntax, such as a DOI, and mends the shapes that no reference has, such as
//! a title in two halves. `docs/records.md` lists the rules.

mod addresses;
mod dates;
mod labels;
mod names;
mod pointer;
mod slips;
mod translation;

pub use pointer::Pointer;

use super::fields::Fields;
use super::identifiers::{self, Cued, is_arxiv};
use crate::Label;
use crate::dictionary::Dictionary;
use crate::text::slices::before_words;

/// Corrects the fields, and tells how the reference points to an earlier one.
pub fn repair<'a>(fields: &mut Fields<'a>, dictionary: Dictionary<'_>) -> Option<Pointer<'a>> {
    let pointer = pointer::take(fields);
    addresses::claim(fields);
    claim_identifiers(fields);
    labels::take(fields);
    dates::claim(fields);
    slips::repair(fields);
    translation::set_aside(fields);
    names::join_halves(fields, dictionary);
    pointer
}

/// Marks the identifiers: by their cue words anywhere, or by their shape.
fn claim_identifiers(fields: &mut Fields<'_>) {
    let text = fields.text;
    // They come after the title, or in its last words if the parser slipped.
    let mut from = fields.position(Label::Title).map_or(0, |index| fields.list[index].end.saturating_sub(24));
    while let Some((start, Cued { identifier, printed, rest })) = identifiers::next_cued(text, from) {
        from = text.len() - rest.len();
        if fields.at(start).is_some_and(|field| matches!(field.label, Label::Doi | Label::Url)) {
            continue;
        }
        let lead = ["pubmed", "e-", "e"].iter().find_map(|lead| before_words(text[..start].trim_end(), lead));
        let confidence = fields.confidence(start..from);
        fields.clear(lead.map_or(start, str::len)..from);
        match identifier {
            Some(_) => fields.claim_as(Label::Identifier, fields.range_of(printed), confidence),
            // A wrong check digit: keep what was printed, but not as an identifier that others would trust.
            None => fields.claim_as(Label::Note, start..from, confidence),
        }
    }
    let is_on_arxiv = |index| fields.label(index) == Some(Label::Journal) && is_arxiv(fields.value(index));
    let on_arxiv = (0..fields.list.len()).any(is_on_arxiv);
    for index in 0..fields.list.len() {
        let label = fields.list[index].label;
        let is_candidate = label == Label::Note || on_arxiv && matches!(label, Label::Volume | Label::Pages);
        if is_candidate && identifiers::by_shape(fields.value(index)).is_some() {
            fields.list[index].label = Label::Identifier;
        }
    }
}
