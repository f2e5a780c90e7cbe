//! Bibliographies
//!
//! A bibliography is a list of references with their records, to read, link, de-duplicate and export. It serves one
//! thread at a time, and may move between threads.

use core::ffi::{CStr, c_char, c_void};
use core::mem::MaybeUninit;
use core::ptr;
use std::fs::File;
use std::io::{BufRead, BufReader};

use bumpalo::Bump;
use libc::FILE;

use super::boundary::{self, Failure, Handle, Message, Outcome, array, create, destroy, known, output, required, utf8};
use super::model::shoshi_model;
use super::parser::SHOSHI_CONFIDENCE;
use super::reference::{self, shoshi_reference};
use super::room::Meter;
use shoshi::read::{Line, Plain};
use shoshi::{Bibliography, DEFAULT_LIMIT, Error, Format, check_room, working_bytes};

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

/// Flag for reading: plain text has a reference a line, as it is or as the "text" of a JSON object.
pub const SHOSHI_LINES: u32 = 32;

/// Flag for de-duplicating: leave one reference for each work, as `shoshi dedupe --unique` does.
pub const SHOSHI_UNIQUE: u32 = 64;

/// About the memory that de-duplication takes for each reference, beside its text.
const DEDUPE_BYTES: usize = 2048;

/// A list of references.
pub struct shoshi_bibliography(pub(super) Handle<State>);

pub(super) struct State {
    pub list: Bibliography,
    /// What C was given for each reference, or null.
    given: Vec<*const shoshi_reference>,
    /// Holds the structs and strings that C was given.
    views: Bump,
    document: String,
    /// The memory that is enough to work on the largest record that was read.
    pub room: usize,
}

impl State {
    pub fn drop_views(&mut self) {
        self.given.clear();
        self.views.reset();
    }

    fn read(&mut self, source: impl BufRead + Send, flags: u32) -> Outcome {
        known(flags, SHOSHI_CONFIDENCE | SHOSHI_LINES)?;
        let settings = self.list.settings();
        settings.with_confidence = flags & SHOSHI_CONFIDENCE != 0;
        settings.reading.plain = if flags & SHOSHI_LINES == 0 { Plain::Pages } else { Plain::Lines };
        let mut meter = Meter::default();
        let outcome = meter.read(source, |source, _| self.list.read(source));
        self.room = self.room.max(meter.room);
        Ok(outcome?)
    }
}

/// Hands `out` the document, a piece at a time.
fn write(
    list: &Bibliography,
    room: usize,
    format: u32,
    flags: u32,
    out: impl FnMut(&str) -> shoshi::Result<()>,
) -> Outcome {
    known(flags, SHOSHI_CORRECTED)?;
    let format = *Format::ALL.get(format as usize).ok_or(Failure::Argument("`format` is no known format"))?;
    check_room(room)?;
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
        let list = Bibliography::with(&required(model, "model")?.pipeline())?;
        Ok(shoshi_bibliography(Handle::new(State {
            list,
            given: Vec::new(),
            views: Bump::new(),
            document: String::new(),
            room: 0,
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

/// Appends the references in a file's bytes, which may be gzipped: those found in a document, such as a PDF or an OCR
/// engine's output, or the records of an export, such as RIS or BibTeX. The content says which it is.
///
/// `flags` may hold `SHOSHI_CONFIDENCE` and `SHOSHI_LINES`. A record that cannot be read is appended with its `error`.
/// If the file is broken, the call fails and the references before the fault stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_bibliography_read(
    bibliography: Option<&mut shoshi_bibliography>,
    bytes: *const c_void,
    length: usize,
    flags: u32,
) -> u32 {
    // SAFETY: there are `length` bytes.
    call(bibliography, |state| state.read(unsafe { array::<u8>(bytes.cast(), length, "bytes") }?, flags))
}

/// `shoshi_bibliography_read` for a file, which its references then name in `file`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_bibliography_read_file(
    bibliography: Option<&mut shoshi_bibliography>,
    path: *const c_char,
    flags: u32,
) -> u32 {
    call(bibliography, |state| {
        // SAFETY: the path is null or a C string.
        let path = required(unsafe { boundary::path(path) }?, "path")?;
        let file = File::open(path).map_err(|error| Error::from(error).in_file(path))?;
        let (first, name) = (state.list.entries.len(), path.to_string_lossy());
        let outcome = state.read(BufReader::new(file), flags);
        for entry in &mut state.list.entries[first..] {
            let mut copy = String::new();
            copy.try_reserve_exact(name.len())?;
            entry.file = (copy + &name).into();
        }
        match outcome {
            Err(Failure::Library(error)) => Err(error.in_file(path).into()),
            other => other,
        }
    })
}

/// Names the encoding of the text that is read from now on, by its WHATWG label, such as "shift_jis". NULL is UTF-8.
///
/// Nothing is guessed. A file that declares its encoding, as with a byte-order mark, keeps that one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_bibliography_set_encoding(
    bibliography: Option<&mut shoshi_bibliography>,
    label: *const c_char,
) -> u32 {
    call(bibliography, |state| {
        // SAFETY: the label is a C string, where it is not null.
        let label = (!label.is_null()).then(|| unsafe { CStr::from_ptr(label) }.to_string_lossy());
        state.list.settings().reading.encoding = label.map(|label| label.parse()).transpose()?;
        Ok(())
    })
}

/// Gives the references to one work the same `cluster`. `flags` is 0 or `SHOSHI_UNIQUE`.
///
/// Only JSONL and CSV have a place for the number, so other exports list a work once only after `SHOSHI_UNIQUE`.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_bibliography_dedupe(bibliography: Option<&mut shoshi_bibliography>, flags: u32) -> u32 {
    call(bibliography, |state| {
        known(flags, SHOSHI_UNIQUE)?;
        let each = state.list.entries.iter().map(|entry| DEDUPE_BYTES + 16 * entry.text.len());
        check_room(each.fold(state.room.max(4 << 20), usize::saturating_add))?;
        state.drop_views();
        state.list.dedupe()?;
        if flags == SHOSHI_UNIQUE {
            state.list.keep_fullest();
        }
        Ok(())
    })
}

/// The number of references.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_bibliography_count(bibliography: Option<&shoshi_bibliography>) -> usize {
    bibliography.map_or(0, |bibliography| bibliography.0.state.list.entries.len())
}

/// The reference at `index`, from 0. The bibliography owns it, until it is linked, de-duplicated, cleared or freed.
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
            state.given[index] = reference::view(entry, &state.views)?;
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
        write(&state.list, state.room, format, flags, |piece| {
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
/// On Windows, open the stream in binary mode.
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
        write(&state.list, state.room, format, flags, |piece| {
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
        state.room = 0;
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
