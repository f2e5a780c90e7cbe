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
use shoshi::lists::{Finder, Rect};
use shoshi::{Bibliography, Pipeline};

/// Finds the reference lists in documents.
pub struct shoshi_extractor(Handle<State>);

struct State {
    finder: Finder,
    /// The references that have not been taken yet.
    found: Bibliography,
}

impl State {
    fn collect(&mut self) -> Outcome {
        while let Some(reference) = self.finder.next_reference() {
            self.found.add_found(&reference)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Outcome {
        self.finder.finish();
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
        let pipeline = Pipeline::new(&required(model, "model")?.0);
        Ok(shoshi_extractor(Handle::new(State { finder: pipeline.finder()?, found: Bibliography::with(&pipeline)? })))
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
    call(extractor, |state| Ok(state.finder.line(utf8(text?)?, r#box.map(rect))?))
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
    call(extractor, |state| Ok(state.finder.word(utf8(text?)?, r#box.map(rect))?))
}

/// Ends a line of words.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_extractor_end_line(extractor: Option<&mut shoshi_extractor>) -> u32 {
    call(extractor, |state| {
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

/// Reads and finishes a whole document of plain text, hOCR, ALTO or Tesseract's TSV, known by its content.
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
        Ok(state.found.read(document)?)
    })
}

/// Moves the references that are complete so far to the end of `bibliography`, which this thread must have to itself.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_extractor_take(
    extractor: Option<&mut shoshi_extractor>,
    bibliography: Option<&mut shoshi_bibliography>,
) -> u32 {
    call(extractor, |state| {
        let entries = &mut required(bibliography, "bibliography")?.0.state.list.entries;
        state.collect()?;
        entries.try_reserve(state.found.entries.len())?;
        entries.append(&mut state.found.entries);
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
