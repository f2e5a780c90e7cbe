//! Bibliographies
//!
//! A bibliography is a list of references with their records, to read, link and export. It serves one thread at a
//! time, and may move between threads.

use core::ffi::c_char;
use core::mem::MaybeUninit;
use core::ptr;

use bumpalo::Bump;
use libc::FILE;

use super::boundary::{Failure, Handle, Message, Outcome, array, check_room, create, destroy, known, output, required};
use super::item::{List, working_bytes};
use super::model::shoshi_model;
use super::parser::SHOSHI_CONFIDENCE;
use super::reference::{self, shoshi_reference};
use crate::Error;
use crate::formats::{Format, Writer};
use crate::link::Exporter;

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
    pub list: List,
    /// Holds the structs and strings that C was given.
    views: Bump,
    document: String,
}

impl State {
    pub fn drop_views(&mut self) {
        self.list.items.iter_mut().for_each(|item| item.view = None);
        self.views.reset();
    }

    /// Appends to `self.document`, and hands it to `drain` after each piece.
    fn export(&mut self, format: u32, flags: u32, mut drain: impl FnMut(&mut String) -> Outcome) -> Outcome {
        known(flags, SHOSHI_CORRECTED)?;
        let format = *Format::ALL.get(format as usize).ok_or(Failure::Argument("`format` is no known format"))?;
        let is_linked = self.list.items.iter().any(|item| item.found.is_some());
        let mut matches = is_linked.then(|| Exporter::new(format, flags == SHOSHI_CORRECTED));
        let mut writer = Writer::with_columns(format, if is_linked { &Exporter::COLUMNS } else { &[] });
        self.document.clear();
        for item in &self.list.items {
            self.document.try_reserve(working_bytes(item.text.len()))?;
            check_room(working_bytes(item.text.len()))?;
            item.write(format, matches.as_mut(), &mut writer, &mut self.document);
            drain(&mut self.document)?;
        }
        writer.finish(&mut self.document);
        drain(&mut self.document)
    }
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
        let list = List::new(&required(model, "model")?.0)?;
        Ok(shoshi_bibliography(Handle::new(State { list, views: Bump::new(), document: String::new() })))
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
        state.list.push(text, flags)?.1
    })
}

/// The number of references.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_bibliography_count(bibliography: Option<&shoshi_bibliography>) -> usize {
    bibliography.map_or(0, |bibliography| bibliography.0.state.list.items.len())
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
        let (out, item) = (out?, state.list.items.get_mut(index));
        let item = item.ok_or(Failure::Argument("`index` is past the last reference"))?;
        *out = match item.view {
            Some(view) => view,
            None => {
                check_room(working_bytes(item.text.len()))?;
                reference::view(item, &state.views)
            }
        };
        item.view = Some(*out);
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
        state.export(format, flags, |_| Ok(()))?;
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
    let check = |succeeded| if succeeded { Ok(()) } else { Err(Error::Io(std::io::Error::last_os_error()).into()) };
    call(bibliography, |state| {
        let stream = required(ptr::NonNull::new(stream), "stream")?.as_ptr();
        state.export(format, flags, |piece| {
            // SAFETY: the stream is open, and the piece has that length.
            check(unsafe { libc::fwrite(piece.as_ptr().cast(), 1, piece.len(), stream) } == piece.len())?;
            piece.clear();
            Ok(())
        })?;
        // SAFETY: the stream is open.
        check(unsafe { libc::fflush(stream) } == 0)
    })
}

/// Drops all the references, to start another list.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_bibliography_clear(bibliography: Option<&mut shoshi_bibliography>) -> u32 {
    call(bibliography, |state| {
        state.list.items.clear();
        state.list.history.clear();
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
