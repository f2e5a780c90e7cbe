//! Linking
//!
//! An index is a catalogue, prepared by `shoshi_index_build` or `shoshi index`. It is immutable: any number of threads
//! may use one at once.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use super::bibliography::{call, shoshi_bibliography};
use super::boundary::{self, Failure, Message, Outcome, array, create, destroy, guard, known, output, required};
use super::indexing::{self, Skipped};
use super::model::SHOSHI_COPY;
use shoshi::link::{DEFAULT_THRESHOLD, Index, Linker};

/// The least score of a match that the command accepts.
pub const SHOSHI_DEFAULT_THRESHOLD: f32 = 0.5;

const _: () = assert!(SHOSHI_DEFAULT_THRESHOLD == DEFAULT_THRESHOLD);

/// An open catalogue.
pub struct shoshi_index(Index);

/// Indexes `count` files of records, of any kind that `shoshi index` takes, and writes the index to `path`. Any thread.
///
/// The files are streamed. An earlier index is replaced only when the new one is whole, and any other file never is.
/// Records that cannot be read are left out: `*skipped` counts them, and `message` then names the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_index_build(
    catalogues: *const *const c_char,
    count: usize,
    path: *const c_char,
    skipped: Option<&mut MaybeUninit<usize>>,
    message: *mut c_char,
    message_capacity: usize,
) -> u32 {
    let mut left_out = Skipped::default();
    let outcome = guard(|| {
        let skipped = output(skipped, "skipped", 0)?;
        // SAFETY: each path is null or a C string.
        let file = |path, name| required(unsafe { boundary::path(path) }?, name);
        // SAFETY: there are `count` paths.
        let catalogues = unsafe { array(catalogues, count, "catalogues") }?;
        let catalogues = catalogues.iter().map(|&path| file(path, "catalogues")).collect::<Outcome<Vec<_>>>()?;
        left_out = indexing::build(&catalogues, file(path, "path")?)?;
        *skipped = left_out.count;
        Ok(())
    });
    // SAFETY: the message has the stated capacity, and only one of these lives at a time.
    let message = || unsafe { Message::new(message, message_capacity) };
    let status = message().report(outcome);
    message().note(&left_out.first);
    status
}

/// Opens an index, on the terms of `shoshi_model_open_with`. Free it with `shoshi_index_free`. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_index_open(
    path: *const c_char,
    flags: u32,
    out: Option<&mut MaybeUninit<*mut shoshi_index>>,
    message: *mut c_char,
    message_capacity: usize,
) -> u32 {
    // SAFETY: the message has the stated capacity.
    create(out, unsafe { Message::new(message, message_capacity) }, || {
        known(flags, SHOSHI_COPY)?;
        // SAFETY: the path is null or a C string.
        let path = required(unsafe { boundary::path(path) }?, "path")?;
        Ok(shoshi_index(if flags == SHOSHI_COPY { Index::read(path) } else { Index::open(path) }?))
    })
}

/// The number of works in the catalogue. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_index_count(index: Option<&shoshi_index>) -> usize {
    index.map_or(0, |index| index.0.len())
}

/// Frees the index; NULL is ignored. No other call may be using it. Matches are copies, and stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_index_free(index: Option<Box<shoshi_index>>) {
    destroy(index);
}

/// Looks for every reference in the catalogue, and sets its `match` to a work that scores `threshold` or more, or
/// else to NULL. The printed values stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_bibliography_link(
    bibliography: Option<&mut shoshi_bibliography>,
    index: Option<&shoshi_index>,
    threshold: f32,
) -> u32 {
    call(bibliography, |state| {
        if !(0.0..=1.0).contains(&threshold) {
            return Err(Failure::Argument("`threshold` is not from 0 to 1"));
        }
        shoshi::check_room(state.room)?;
        let mut linker = Linker::new(&required(index, "index")?.0);
        linker.set_threshold(threshold);
        state.drop_views();
        Ok(state.list.link(&mut linker)?)
    })
}
