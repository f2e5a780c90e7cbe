//! Extracting references from pages
//!
//! Feed an extractor a document's lines or words in reading order, and take the references at any time. It holds only
//! what has not been taken, and the list that it is reading. It serves one thread at a time, and may move between
//! threads.

use core::ffi::{c_char, c_void};
use core::mem::MaybeUninit;

use super::bibliography::shoshi_bibliography;
use super::boundary::{Handle, Message, Outcome, array, create, destroy, required, utf8};
use super::model::shoshi_model;
use super::reference::shoshi_box;
use super::room::Meter;
use shoshi::Bibliography;
use shoshi::lists::{Finder, Rect};

/// More lines than a finder holds at once.
const HELD_LINES: usize = 16_384;
/// What a line or a word costs a finder beside its text, as if it were this many more bytes.
const PIECE_BYTES: usize = 8;

/// Finds the reference lists in documents.
pub struct shoshi_extractor(Handle<State>);

struct State {
    finder: Finder,
    /// The references that have not been taken yet.
    found: Bibliography,
    meter: Meter,
    /// The lines and bytes that were fed since the meter last let go of earlier ones.
    recent: (usize, usize),
    /// The memory that is enough to work on the largest record in `found`.
    room: usize,
}

impl State {
    /// Checks that there is room for some text, and that it is UTF-8.
    fn admit<'a>(&mut self, text: &'a [u8]) -> Outcome<&'a str> {
        let bytes = text.len().min(shoshi::read::LONGEST_LINE) + PIECE_BYTES;
        self.recent.1 = self.recent.1.saturating_add(bytes);
        self.meter.take(bytes)?;
        utf8(text)
    }

    fn count_line(&mut self) {
        self.recent.0 += 1;
        if self.recent.0 == HELD_LINES {
            self.meter.keep(core::mem::take(&mut self.recent).1);
        }
    }

    fn collect(&mut self) -> Outcome {
        while let Some(reference) = self.finder.next_reference() {
            self.found.add_found(&reference)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Outcome {
        self.finder.finish();
        (self.meter, self.recent) = Default::default();
        self.collect()?;
        self.found.start_list();
        Ok(())
    }
}

fn call(extractor: Option<&mut shoshi_extractor>, body: impl FnOnce(&mut State) -> Outcome) -> u32 {
    Handle::call(extractor.map(|extractor| &mut extractor.0), body)
}

fn rect(&shoshi_box { left, top, right, bottom }: &shoshi_box) -> Rect {
    Rect { left, top, right, bottom }
}

/// Makes an extractor, whose references `model` parses. Free it with `shoshi_extractor_free`. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_extractor_new(
    model: Option<&shoshi_model>,
    out: Option<&mut MaybeUninit<*mut shoshi_extractor>>,
) -> u32 {
    create(out, Message::default(), || {
        let pipeline = required(model, "model")?.pipeline();
        let (finder, found) = (pipeline.finder()?, Bibliography::with(&pipeline)?);
        Ok(shoshi_extractor(Handle::new(State { finder, found, meter: Meter::default(), recent: (0, 0), room: 0 })))
    })
}

/// Adds a line, without its line break. `box` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_extractor_add_line(
    extractor: Option<&mut shoshi_extractor>,
    text: *const c_char,
    length: usize,
    r#box: Option<&shoshi_box>,
) -> u32 {
    // SAFETY: the text has the stated length.
    let text = unsafe { array(text.cast(), length, "text") };
    call(extractor, |state| {
        let text = state.admit(text?)?;
        state.count_line();
        Ok(state.finder.line(text, r#box.map(rect))?)
    })
}

/// Adds a word to the current line. `box` may be NULL. Words give fields more exact boxes than lines do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_extractor_add_word(
    extractor: Option<&mut shoshi_extractor>,
    text: *const c_char,
    length: usize,
    r#box: Option<&shoshi_box>,
) -> u32 {
    // SAFETY: the text has the stated length.
    let text = unsafe { array(text.cast(), length, "text") };
    call(extractor, |state| {
        let text = state.admit(text?)?;
        Ok(state.finder.word(text, r#box.map(rect))?)
    })
}

/// Ends a line of words.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_extractor_end_line(extractor: Option<&mut shoshi_extractor>) -> u32 {
    call(extractor, |state| {
        state.count_line();
        state.finder.end_line();
        Ok(())
    })
}

/// Ends a page.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_extractor_end_page(extractor: Option<&mut shoshi_extractor>) -> u32 {
    call(extractor, |state| {
        state.finder.end_page();
        Ok(())
    })
}

/// Ends the document, so that its last references can be taken. The next line starts another document.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_extractor_finish(extractor: Option<&mut shoshi_extractor>) -> u32 {
    call(extractor, State::finish)
}

/// Reads and finishes a whole document of any kind that `shoshi_bibliography_read` takes.
///
/// If it is malformed, the references before the fault can still be taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_extractor_read(
    extractor: Option<&mut shoshi_extractor>,
    document: *const c_void,
    length: usize,
) -> u32 {
    call(extractor, |state| {
        // SAFETY: the document has the stated length.
        let document: &[u8] = unsafe { array(document.cast(), length, "document") }?;
        state.finish()?;
        let mut meter = Meter::default();
        let outcome = meter.read(document, |source, _| state.found.read(source));
        state.room = state.room.max(meter.room);
        Ok(outcome?)
    })
}

/// Moves the references that are complete so far to the end of `bibliography`, which this thread must have to itself.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_extractor_take(
    extractor: Option<&mut shoshi_extractor>,
    bibliography: Option<&mut shoshi_bibliography>,
) -> u32 {
    call(extractor, |state| {
        let into = &mut required(bibliography, "bibliography")?.0.state;
        state.collect()?;
        into.list.entries.try_reserve(state.found.entries.len())?;
        into.list.entries.append(&mut state.found.entries);
        into.room = into.room.max(core::mem::take(&mut state.room));
        Ok(())
    })
}

/// Why the latest call failed, or "". The extractor owns the string.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_extractor_error(extractor: Option<&shoshi_extractor>) -> *const c_char {
    Handle::message(extractor.map(|extractor| &extractor.0))
}

/// Frees the extractor, with any references that were not taken; NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_extractor_free(extractor: Option<Box<shoshi_extractor>>) {
    destroy(extractor);
}
