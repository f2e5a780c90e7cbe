//! Parsers
//!
//! A parser serves one thread at a time, and may move between threads. It owns the results that it gives, which
//! last until its next parse or until it is freed. Parsing one reference allocates nothing.

use alloc::boxed::Box;
use core::ffi::c_char;
use core::mem::MaybeUninit;
use core::ptr;

use super::boundary::{Handle, Message, Outcome, array, create, destroy, known, output, required, utf8};
use super::model::shoshi_model;
use super::span::shoshi_span;
use shoshi::{Parse, Parser, Result};

/// Flag for parsing: work out confidences, for a little more time. It never changes the spans.
pub const SHOSHI_CONFIDENCE: u32 = 1;

/// The longest reference that `shoshi_parser_new` allows, in bytes of UTF-8.
pub const SHOSHI_DEFAULT_LIMIT: usize = 16384;

const _: () = assert!(SHOSHI_DEFAULT_LIMIT == shoshi::DEFAULT_LIMIT);

/// The flags that a parser takes. Firmware has no room for the code behind confidence.
const FLAGS: u32 = if cfg!(not(feature = "std")) { 0 } else { SHOSHI_CONFIDENCE };

/// Turns references into spans.
pub struct shoshi_parser(pub(super) Handle<State>);

pub(super) struct State {
    pub parser: Parser,
    pub confidence: f32,
    #[cfg(feature = "std")]
    pub buffers: super::batch::Buffers,
}

/// Parses with confidence if the flags ask for it.
#[inline]
pub(super) fn parse<'a>(parser: &'a mut Parser, text: &str, flags: u32) -> Result<Parse<'a>> {
    if FLAGS == 0 || flags & SHOSHI_CONFIDENCE == 0 {
        parser.parse(text).map(|spans| Parse { spans, confidence: 0.0 })
    } else {
        parser.parse_with_confidence(text)
    }
}

/// The body of an export that parses one reference.
#[inline]
pub(super) fn parse_one(
    parser: Option<&mut shoshi_parser>,
    flags: u32,
    spans: Option<&mut MaybeUninit<*const shoshi_span>>,
    count: Option<&mut MaybeUninit<usize>>,
    body: impl FnOnce(&mut State) -> Outcome<Parse<'_>>,
) -> u32 {
    let (spans, count) = (output(spans, "spans", ptr::null()), output(count, "count", 0));
    Handle::call(parser.map(|parser| &mut parser.0), |state| {
        state.confidence = 0.0;
        let (spans, count) = (spans?, count?);
        known(flags, FLAGS)?;
        let found = body(state)?;
        (*spans, *count) = (found.spans.as_ptr().cast(), found.spans.len());
        state.confidence = found.confidence;
        Ok(())
    })
}

/// Makes a parser. Free it with `shoshi_parser_free`. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_parser_new(
    model: Option<&shoshi_model>,
    out: Option<&mut MaybeUninit<*mut shoshi_parser>>,
) -> u32 {
    shoshi_parser_with_limit(model, SHOSHI_DEFAULT_LIMIT, FLAGS, out)
}

/// `shoshi_parser_new`, for references of up to `limit` bytes of UTF-8. The parser's memory grows with the limit.
///
/// `flags` is `SHOSHI_CONFIDENCE`, or 0 for a much smaller parser that refuses that flag when it parses.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_parser_with_limit(
    model: Option<&shoshi_model>,
    limit: usize,
    flags: u32,
    out: Option<&mut MaybeUninit<*mut shoshi_parser>>,
) -> u32 {
    create(out, Message::default(), || {
        known(flags, FLAGS)?;
        let new = if flags == SHOSHI_CONFIDENCE { Parser::with_limit } else { Parser::without_confidence };
        Ok(shoshi_parser(Handle::new(State {
            parser: new(&required(model, "model")?.model, limit)?,
            confidence: 0.0,
            #[cfg(feature = "std")]
            buffers: super::batch::Buffers::new(limit)?,
        })))
    })
}

/// Finds the fields of one reference in UTF-8, in the order of the text. `flags` is 0 or `SHOSHI_CONFIDENCE`.
///
/// Text that is blank, or no reference, gives no spans and is a success. The parser owns `*spans`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_parser_parse(
    parser: Option<&mut shoshi_parser>,
    text: *const c_char,
    length: usize,
    flags: u32,
    spans: Option<&mut MaybeUninit<*const shoshi_span>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> u32 {
    parse_one(parser, flags, spans, count, |state| {
        // SAFETY: the text has the stated length.
        let text = utf8(unsafe { array(text.cast(), length, "text") }?)?;
        Ok(parse(&mut state.parser, text, flags)?)
    })
}

/// The probability that every field of the latest reference is right, or 0 without `SHOSHI_CONFIDENCE`.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_parser_confidence(parser: Option<&shoshi_parser>) -> f32 {
    parser.map_or(0.0, |parser| parser.0.state.confidence)
}

/// Why the latest parse failed, or "". The parser owns the string.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_parser_error(parser: Option<&shoshi_parser>) -> *const c_char {
    Handle::message(parser.map(|parser| &parser.0))
}

/// Frees the parser and its results; NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_parser_free(parser: Option<Box<shoshi_parser>>) {
    destroy(parser);
}
