//! Bibliographies
//!
//! A bibliography is a list of references with their records, to read, link and export. It serves one thread at a
//! time, and may move between threads.

use core::ffi::c_char;
use core::mem::MaybeUninit;
use core::ptr;

use bumpalo::Bump;
use libc::FILE;

use super::boundary::{Failure, Handle, Message, Outcome, array, create, destroy, known, output, required, utf8};
use super::model::shoshi_model;
use super::parser::SHOSHI_CONFIDENCE;
use super::reference::{self, shoshi_reference};
use shoshi::read::Line;
use shoshi::{Bibliography, DEFAULT_LIMIT, Error, Format, Pipeline, check_room, working_bytes};

/// A JSON object a line, as the command prints it.
pub const SHOSHI_FORMAT_JSONL: u32 = 0;
/// An array of CSL-JSON items.
pub const SHOSHI_FORMAT_CSL: u32 = 1;
/// BibTeX.
pub const SHOSHI_FORMAT_BIBTEX: u32 = 2;
/// BibLaTeX.
pub const SHOSHI_FORMAT_BIBLATEX: u32 = 3;
/// RIS.
pub const SHOSHI_FORMAT_RIS: u32 = 4;
/// TEI, with a `biblStruct` for each reference.
pub const SHOSHI_FORMAT_TEI: u32 = 5;
/// A JATS `ref-list`.
pub const SHOSHI_FORMAT_JATS: u32 = 6;
/// A table with a header row.
pub const SHOSHI_FORMAT_CSV: u32 = 7;

/// Flag for exporting: where a reference has a match, write the catalogue's record in place of the printed one.
pub const SHOSHI_CORRECTED: u32 = 16;

/// A list of references.
pub struct shoshi_bibliography(pub(super) Handle<State>);

pub(super) struct State {
    pub list: Bibliography,
    /// What C was given for each reference, or null.
    given: Vec<*const shoshi_reference>,
    /// Holds the structs and strings that C was given.
    views: Bump,
    document: String,
}

impl State {
    pub fn drop_views(&mut self) {
        self.given.clear();
        self.views.reset();
    }
}

/// Hands `out` the document, a piece at a time.
fn write(list: &Bibliography, format: u32, flags: u32, out: impl FnMut(&str) -> shoshi::Result<()>) -> Outcome {
    known(flags, SHOSHI_CORRECTED)?;
    let format = *Format::ALL.get(format as usize).ok_or(Failure::Argument("`format` is no known format"))?;
    let mut export = list.export_as(format);
    export.corrects = flags == SHOSHI_CORRECTED;
    Ok(list.write(export, out)?)
}

pub(super) fn call(bibliography: Option<&mut shoshi_bibliography>, body: impl FnOnce(&mut State) -> Outcome) -> u32 {
    Handle::call(bibliography.map(|bibliography| &mut bibliography.0), body)
}

/// Makes an empty bibliography. Free it with `shoshi_bibliography_free`. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_bibliography_new(
    model: Option<&shoshi_model>,
    out: Option<&mut MaybeUninit<*mut shoshi_bibliography>>,
) -> u32 {
    create(out, Message::default(), || {
        let list = Bibliography::with(&Pipeline::new(&required(model, "model")?.0))?;
        Ok(shoshi_bibliography(Handle::new(State {
            list,
            given: Vec::new(),
            views: Bump::new(),
            document: String::new(),
        })))
    })
}

/// Parses a reference and appends it. `flags` is 0 or `SHOSHI_CONFIDENCE`.
///
/// "Ibid." and its like take their values from the references before. Text that is refused, with
/// `SHOSHI_ERROR_ENCODING` or `SHOSHI_ERROR_LIMIT`, is appended too, so that indices stay those of the input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_bibliography_add(
    bibliography: Option<&mut shoshi_bibliography>,
    text: *const c_char,
    length: usize,
    flags: u32,
) -> u32 {
    call(bibliography, |state| {
        known(flags, SHOSHI_CONFIDENCE)?;
        // SAFETY: the text has the stated length.
        let text = unsafe { array(text.cast(), length, "text") }?;
        state.list.settings().with_confidence = flags == SHOSHI_CONFIDENCE;
        let checked = utf8(text);
        // A lossy copy of bad bytes takes up to three times their room.
        check_room(if checked.is_ok() { 0 } else { length.saturating_mul(3) })?;
        let line =
            checked.as_ref().map_or_else(|failure| Line::refused(text, failure.to_string()), |&text| text.into());
        let is_refused = state.list.add(line)?.error.is_some();
        checked?;
        if is_refused {
            Err(Error::Limit { what: "the reference", limit: DEFAULT_LIMIT, unit: "bytes" }.into())
        } else {
            Ok(())
        }
    })
}

/// The number of references.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_bibliography_count(bibliography: Option<&shoshi_bibliography>) -> usize {
    bibliography.map_or(0, |bibliography| bibliography.0.state.list.entries.len())
}

/// The reference at `index`, from 0. The bibliography owns it, until it is linked, cleared or freed.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_bibliography_get(
    bibliography: Option<&mut shoshi_bibliography>,
    index: usize,
    out: Option<&mut MaybeUninit<*const shoshi_reference>>,
) -> u32 {
    let out = output(out, "out", ptr::null());
    call(bibliography, |state| {
        let (out, entry) = (out?, state.list.entries.get(index));
        let entry = entry.ok_or(Failure::Argument("`index` is past the last reference"))?;
        if state.given.len() <= index {
            state.given.try_reserve(index + 1 - state.given.len())?;
            state.given.resize(index + 1, ptr::null());
        }
        if state.given[index].is_null() {
            check_room(working_bytes(&entry.text))?;
            state.given[index] = reference::view(entry, &state.views);
        }
        *out = state.given[index];
        Ok(())
    })
}

/// One document with all the references, in a `SHOSHI_FORMAT_`. `flags` is 0 or `SHOSHI_CORRECTED`.
///
/// Matches are written as `shoshi link` writes them: a member in JSONL, four more columns in CSV, and else a note.
/// The text is followed by a NUL. The bibliography owns it, until it is exported again, written or freed.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_bibliography_export(
    bibliography: Option<&mut shoshi_bibliography>,
    format: u32,
    flags: u32,
    text: Option<&mut MaybeUninit<*const c_char>>,
    length: Option<&mut MaybeUninit<usize>>,
) -> u32 {
    let (text, length) = (output(text, "text", ptr::null()), output(length, "length", 0));
    call(bibliography, |state| {
        let (text, length) = (text?, length?);
        state.document.clear();
        write(&state.list, format, flags, |piece| {
            state.document.try_reserve(piece.len() + 1).map_err(|_| Error::OutOfMemory)?;
            state.document.push_str(piece);
            Ok(())
        })?;
        *length = state.document.len();
        state.document.push('\0');
        *text = state.document.as_ptr().cast();
        Ok(())
    })
}

/// Writes what `shoshi_bibliography_export` gives to a stream, a reference at a time, and flushes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_bibliography_write(
    bibliography: Option<&mut shoshi_bibliography>,
    format: u32,
    flags: u32,
    stream: *mut FILE,
) -> u32 {
    let check = |succeeded| if succeeded { Ok(()) } else { Err(Error::Io(std::io::Error::last_os_error())) };
    call(bibliography, |state| {
        let stream = required(ptr::NonNull::new(stream), "stream")?.as_ptr();
        write(&state.list, format, flags, |piece| {
            // SAFETY: the stream is open, and the piece has that length.
            check(unsafe { libc::fwrite(piece.as_ptr().cast(), 1, piece.len(), stream) } == piece.len())
        })?;
        // SAFETY: the stream is open.
        Ok(check(unsafe { libc::fflush(stream) } == 0)?)
    })
}

/// Drops all the references, to start another list.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_bibliography_clear(bibliography: Option<&mut shoshi_bibliography>) -> u32 {
    call(bibliography, |state| {
        state.list.clear();
        state.drop_views();
        Ok(())
    })
}

/// Why the latest call failed, or "". The bibliography owns the string.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_bibliography_error(bibliography: Option<&shoshi_bibliography>) -> *const c_char {
    Handle::message(bibliography.map(|bibliography| &bibliography.0))
}

/// Frees the bibliography and all that it owns; NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_bibliography_free(bibliography: Option<Box<shoshi_bibliography>>) {
    destroy(bibliography);
}
