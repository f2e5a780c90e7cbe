//! Other encodings, and batches
//!
//! Lengths and offsets always count the code units of the text that was passed. In "𠮷田, 2011" the year starts at 9
//! in UTF-8, at 5 in UTF-16 and at 4 in UTF-32. These calls follow the rules of parsers, above.

use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ptr;

use super::boundary::{Failure, Handle, Outcome, array, guard, known, output};
use super::encoding::Encoded;
use super::parser::{SHOSHI_CONFIDENCE, State, parse, parse_one, shoshi_parser};
use super::span::shoshi_span;
use super::status::{SHOSHI_ERROR_MEMORY, SHOSHI_OK};
use shoshi::{Parse, Parser, Span};

/// Flag: the text is an array of `uint16_t`, in UTF-16.
pub const SHOSHI_UTF16: u32 = 2;
/// Flag: the text is an array of `uint32_t`, one for each character.
pub const SHOSHI_UTF32: u32 = 4;

/// What became of one reference in a batch.
#[repr(C)]
pub struct shoshi_result {
    /// `SHOSHI_OK`, or why this reference was refused.
    pub status: u32,
    /// The index of its first span among those of the batch.
    pub first_span: u32,
    /// The number of its spans. Their offsets count from its own start.
    pub span_count: u32,
    /// The probability that every field is right, or 0 without `SHOSHI_CONFIDENCE`.
    pub confidence: f32,
}

pub(super) struct Buffers {
    limit: usize,
    text: Vec<u8>,
    spans: Vec<Span>,
    results: Vec<shoshi_result>,
}

impl Buffers {
    /// Room for one reference, with the character that takes it over the limit.
    pub fn new(limit: usize) -> Outcome<Self> {
        let mut buffers = Self { limit, text: Vec::new(), spans: Vec::new(), results: Vec::new() };
        buffers.text.try_reserve_exact(limit + 4)?;
        buffers.spans.try_reserve_exact(limit)?;
        Ok(buffers)
    }

    /// Appends a reference's spans, and gives its confidence.
    fn parse(&mut self, parser: &mut Parser, encoded: Encoded, flags: u32) -> Outcome<f32> {
        let text = encoded.decode(&mut self.text, self.limit)?;
        let found = parse(parser, text, flags)?;
        let first = self.spans.len();
        self.spans.try_reserve(found.spans.len())?;
        self.spans.extend_from_slice(found.spans);
        encoded.recount(text, &mut self.spans[first..]);
        Ok(found.confidence)
    }
}

/// `shoshi_parser_parse` for UTF-16, as Java, JavaScript and Windows hold it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_parser_parse_utf16(
    parser: Option<&mut shoshi_parser>,
    text: *const u16,
    length: usize,
    flags: u32,
    spans: Option<&mut MaybeUninit<*const shoshi_span>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> u32 {
    // SAFETY: the text has the stated length.
    let text = unsafe { array(text, length, "text") };
    parse_one(parser, flags, spans, count, |state| parse_encoded(state, Encoded::Utf16(text?), flags))
}

/// `shoshi_parser_parse` for UTF-32, whose offsets count characters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_parser_parse_utf32(
    parser: Option<&mut shoshi_parser>,
    text: *const u32,
    length: usize,
    flags: u32,
    spans: Option<&mut MaybeUninit<*const shoshi_span>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> u32 {
    // SAFETY: the text has the stated length.
    let text = unsafe { array(text, length, "text") };
    parse_one(parser, flags, spans, count, |state| parse_encoded(state, Encoded::Utf32(text?), flags))
}

fn parse_encoded<'a>(state: &'a mut State, text: Encoded, flags: u32) -> Outcome<Parse<'a>> {
    state.buffers.spans.clear();
    let confidence = state.buffers.parse(&mut state.parser, text, flags)?;
    Ok(Parse { spans: &state.buffers.spans, confidence })
}

/// Parses `count` references in one call, for languages whose calls into C are slow.
///
/// `text` holds them end to end, and `lengths` says how long each is. `flags` may hold `SHOSHI_CONFIDENCE`, and
/// `SHOSHI_UTF16` or `SHOSHI_UTF32`. `*results` gets `count` items, and `*spans` gets `*span_count`; the parser owns
/// both, and grows to hold them. A refused reference fails only its own result. A batch holds under 2^32 code units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_parser_parse_batch(
    parser: Option<&mut shoshi_parser>,
    text: *const c_void,
    lengths: *const u32,
    count: usize,
    flags: u32,
    results: Option<&mut MaybeUninit<*const shoshi_result>>,
    spans: Option<&mut MaybeUninit<*const shoshi_span>>,
    span_count: Option<&mut MaybeUninit<usize>>,
) -> u32 {
    let results = output(results, "results", ptr::null());
    let (spans, span_count) = (output(spans, "spans", ptr::null()), output(span_count, "span_count", 0));
    Handle::call(parser.map(|parser| &mut parser.0), |state| {
        let (results, spans, span_count) = (results?, spans?, span_count?);
        known(flags, SHOSHI_CONFIDENCE | SHOSHI_UTF16 | SHOSHI_UTF32)?;
        // SAFETY: there are `count` lengths.
        let lengths = unsafe { array(lengths, count, "lengths") }?;
        let total = lengths.iter().try_fold(0_u32, |total, &length| total.checked_add(length));
        let total = total.ok_or(Failure::Argument("the batch holds 2^32 code units or more"))?;
        // SAFETY: the text is as long as its references together.
        let text = unsafe { Encoded::new(text, total as usize, flags) }?;

        let buffers = &mut state.buffers;
        buffers.spans.clear();
        buffers.results.clear();
        buffers.results.try_reserve(count)?;
        let mut end = 0;
        for &length in lengths {
            let (reference, first) = (text.slice(end..end + length as usize), buffers.spans.len());
            end += length as usize;
            let (status, confidence) = match guard(|| buffers.parse(&mut state.parser, reference, flags)) {
                Ok(confidence) => (SHOSHI_OK, confidence),
                Err(failure) if failure.status() == SHOSHI_ERROR_MEMORY => return Err(failure),
                Err(failure) => (failure.status(), 0.0),
            };
            let span_count = (buffers.spans.len() - first) as u32;
            buffers.results.push(shoshi_result { status, first_span: first as u32, span_count, confidence });
        }
        (*results, *spans) = (buffers.results.as_ptr(), buffers.spans.as_ptr().cast());
        *span_count = buffers.spans.len();
        Ok(())
    })
}
