//! References
//!
//! All that is known of one reference. A bibliography owns these structs and everything that they point to.

use core::ffi::c_char;
use core::ptr;

use bumpalo::Bump;

use super::boundary::Outcome;
use super::record::{self, shoshi_record, string};
use super::span::shoshi_span;
use shoshi::Entry;
use shoshi::link::Match;

/// The `span` of a place that holds the reference as a whole.
pub const SHOSHI_WHOLE: u32 = 0xffff_ffff;

/// The `cluster` of a reference that has not been de-duplicated.
pub const SHOSHI_NO_CLUSTER: u32 = 0xffff_ffff;

/// A rectangle on a page, in any unit. The top is less than the bottom.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct shoshi_box {
    /// The left edge.
    pub left: f32,
    /// The upper edge.
    pub top: f32,
    /// The right edge.
    pub right: f32,
    /// The lower edge.
    pub bottom: f32,
}

/// The part of one line of a document that holds some of a reference or of a field.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct shoshi_place {
    /// The index of the field's span, or `SHOSHI_WHOLE`.
    pub span: u32,
    /// The page, from 0.
    pub page: u32,
    /// The line, from 0 through the whole document.
    pub line: u32,
    /// The offset of its first byte in that line. Words count as joined by one space.
    pub start: u32,
    /// The offset just past its last byte.
    pub end: u32,
    /// 1 if the document gave boxes.
    pub has_box: u32,
    /// Its place on the page.
    pub r#box: shoshi_box,
}

/// The work in a catalogue that a reference cites. Later releases may add members at its end.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct shoshi_match {
    /// Its id in the catalogue.
    pub id: *const c_char,
    /// The catalogue's values.
    pub record: *const shoshi_record,
    /// The probability that it is the cited work.
    pub score: f32,
    /// The fields that were printed otherwise: test `differences >> SHOSHI_LABEL_YEAR & 1`.
    pub differences: u32,
}

/// One reference. Later releases may add members at its end.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct shoshi_reference {
    /// Its text in UTF-8, followed by a NUL. It is empty for a record of an export.
    pub text: *const c_char,
    /// The bytes in `text`.
    pub length: usize,
    /// Its fields, with offsets into `text`.
    pub spans: *const shoshi_span,
    /// Their number.
    pub span_count: usize,
    /// Where an extractor found it and its fields: one place for each line that each touches.
    pub places: *const shoshi_place,
    /// Their number.
    pub place_count: usize,
    /// The printed values, or NULL if the text is no reference.
    pub record: *const shoshi_record,
    /// The cited work, or NULL until linking finds it.
    pub r#match: *const shoshi_match,
    /// Why the text was refused, or NULL.
    pub error: *const c_char,
    /// The probability that every field is right, and that an extractor cut it out at the right lines.
    pub confidence: f32,
    /// Which of a document's lists an extractor found it in, from 0.
    pub list: u32,
    /// Its id in an export or a JSON line, or "".
    pub id: *const c_char,
    /// The file that it was read from, or "".
    pub file: *const c_char,
    /// The number or mark of the note that cites it, as printed, or "".
    pub note_number: *const c_char,
    /// The place that it cites, such as a page, or "". Records, linking and exports ignore it.
    pub locator: *const c_char,
    /// 1 for an "ibid." or a short citation in a note. Only JSONL and CSV write it, so that exports list a work once.
    pub is_further_citation: u32,
    /// The number, from 0, that the references to one work share, or `SHOSHI_NO_CLUSTER`.
    pub cluster: u32,
    /// Its line in an export or a list, from 1; else 0.
    pub line: u64,
}

pub(super) fn view(entry: &Entry<'_>, arena: &Bump) -> Outcome<*const shoshi_reference> {
    let places = places(entry);
    let optional = |text: &Option<String>| string(arena, text.as_deref().unwrap_or_default());
    let id = entry.id.as_ref().map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
    let view = shoshi_reference {
        text: string(arena, &entry.text)?,
        length: entry.text.len(),
        spans: entry.spans.as_ptr().cast(),
        span_count: entry.spans.len(),
        place_count: places.len(),
        places: arena.try_alloc_slice_copy(&places)?.as_ptr(),
        record: entry.record.as_ref().map_or(Ok(ptr::null()), |record| record::view(record, arena))?,
        r#match: entry.found().map_or(Ok(ptr::null()), |found| match_view(found, arena))?,
        error: entry.error.as_ref().map_or(Ok(ptr::null()), |error| string(arena, error))?,
        confidence: entry.confidence,
        list: entry.source.as_ref().map_or(0, |source| source.list),
        id: optional(&id)?,
        file: string(arena, &entry.file)?,
        note_number: optional(&entry.note_number)?,
        locator: optional(&entry.locator)?,
        is_further_citation: entry.is_further_citation.into(),
        cluster: entry.cluster.and_then(|cluster| cluster.try_into().ok()).unwrap_or(SHOSHI_NO_CLUSTER),
        line: entry.line,
    };
    Ok(arena.try_alloc(view)?)
}

fn match_view(found: &Match<'_>, arena: &Bump) -> Outcome<*const shoshi_match> {
    let (id, record) = (string(arena, &found.id)?, record::view(&found.record, arena)?);
    Ok(arena.try_alloc(shoshi_match { id, record, score: found.score, differences: found.differences.0 })?)
}

fn places(entry: &Entry<'_>) -> Vec<shoshi_place> {
    let fields = (0..).zip(entry.spans.iter().map(|span| span.range()));
    let stretches = [(SHOSHI_WHOLE, 0..entry.text.len())].into_iter().chain(fields);
    stretches
        .flat_map(|(span, range)| {
            entry.places(range).map(move |place| shoshi_place {
                span,
                page: place.page,
                line: place.line,
                start: place.start,
                end: place.end,
                has_box: place.rect.is_some().into(),
                r#box: place.rect.map_or_else(shoshi_box::default, |rect| shoshi_box {
                    left: rect.left,
                    top: rect.top,
                    right: rect.right,
                    bottom: rect.bottom,
                }),
            })
        })
        .collect()
}
