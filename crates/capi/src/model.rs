//! Models
//!
//! A model is immutable: any number of threads may use one at once. Whatever is made from it keeps it alive, so
//! handles may be freed in any order.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ffi::{c_char, c_void};
use core::mem::MaybeUninit;

use super::boundary::{Message, Outcome, array, create, destroy, known};
use shoshi::{Bytes, Model};

/// Flag for opening: take a private copy, in place of mapping the file or borrowing the memory.
pub const SHOSHI_COPY: u32 = 8;

/// A trained model with its dictionary.
pub struct shoshi_model {
    pub(super) model: Model,
    /// The model that finds references on pages, unless that is the default one.
    #[cfg(feature = "std")]
    lists: Option<shoshi::lists::ListModel>,
}

impl From<Model> for shoshi_model {
    fn from(model: Model) -> Self {
        Self {
            model,
            #[cfg(feature = "std")]
            lists: None,
        }
    }
}

#[cfg(feature = "std")]
impl shoshi_model {
    pub(super) fn pipeline(&self) -> shoshi::Pipeline {
        let mut pipeline = shoshi::Pipeline::new(&self.model);
        pipeline.lists = self.lists.clone();
        pipeline
    }
}

/// Opens the default model, which is part of the library. Free it with `shoshi_model_free`. Any thread.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_model_default(out: Option<&mut MaybeUninit<*mut shoshi_model>>) -> u32 {
    create(out, Message::default(), || Ok(Model::embedded()?.into()))
}

/// Maps a model file, so that processes share its memory. Free it with `shoshi_model_free`. Any thread.
///
/// With a NULL `dictionary_path` the model uses its own dictionary, or else the default one. While a file is mapped,
/// replace it only by renaming: writing over it can kill the process. `SHOSHI_COPY` has no such rule.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_model_open(
    model_path: *const c_char,
    dictionary_path: *const c_char,
    out: Option<&mut MaybeUninit<*mut shoshi_model>>,
) -> u32 {
    // SAFETY: the caller's pointers are passed on under the same terms.
    unsafe { shoshi_model_open_with(model_path, dictionary_path, 0, out, core::ptr::null_mut(), 0) }
}

/// `shoshi_model_open`, with `flags` (0 or `SHOSHI_COPY`) and a `message` that names the cause of a failure.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_model_open_with(
    model_path: *const c_char,
    dictionary_path: *const c_char,
    flags: u32,
    out: Option<&mut MaybeUninit<*mut shoshi_model>>,
    message: *mut c_char,
    message_capacity: usize,
) -> u32 {
    use super::boundary::{path, required};

    // SAFETY: the message has the stated capacity.
    create(out, unsafe { Message::new(message, message_capacity) }, || {
        known(flags, SHOSHI_COPY)?;
        // SAFETY: both paths are null or C strings.
        let (model, dictionary) = unsafe { (required(path(model_path)?, "model_path")?, path(dictionary_path)?) };
        Ok(shoshi_model::from(if flags == SHOSHI_COPY {
            let copies = (Bytes::read(model)?, dictionary.map(Bytes::read).transpose()?);
            Model::from_bytes(copies.0, copies.1).map_err(|error| error.in_file(model))?
        } else {
            Model::open(model, dictionary)?
        }))
    })
}

/// Makes a model that parses as `model` does, and finds references on pages with a file from `shoshi train-lists`.
///
/// The file is copied. Free the result with `shoshi_model_free`, apart from `model`. Any thread.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_model_with_lists(
    model: Option<&shoshi_model>,
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut shoshi_model>>,
    message: *mut c_char,
    message_capacity: usize,
) -> u32 {
    use super::boundary::{self, required};

    // SAFETY: the message has the stated capacity.
    create(out, unsafe { Message::new(message, message_capacity) }, || {
        let model = required(model, "model")?.model.clone();
        // SAFETY: the path is null or a C string.
        let path = required(unsafe { boundary::path(path) }?, "path")?;
        Ok(shoshi_model { model, lists: Some(shoshi::lists::ListModel::open(path)?) })
    })
}

/// Opens a model from memory of any alignment, such as flash. Free it with `shoshi_model_free`. Any thread.
///
/// `dictionary` may be NULL, as in `shoshi_model_open`. Without `SHOSHI_COPY` in `flags` the memory is read in place:
/// keep it unchanged until the model and everything made from it are freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_model_from_memory(
    model: *const c_void,
    model_length: usize,
    dictionary: *const c_void,
    dictionary_length: usize,
    flags: u32,
    out: Option<&mut MaybeUninit<*mut shoshi_model>>,
    message: *mut c_char,
    message_capacity: usize,
) -> u32 {
    // SAFETY: the message has the stated capacity.
    create(out, unsafe { Message::new(message, message_capacity) }, || {
        known(flags, SHOSHI_COPY)?;
        let open = |memory: *const c_void, length, name| {
            // SAFETY: the caller keeps the memory for as long as the model can read it.
            let bytes: &'static [u8] = unsafe { array(memory.cast(), length, name) }?;
            if flags == SHOSHI_COPY { copy(bytes) } else { Ok(bytes.into()) }
        };
        let model = open(model, model_length, "model")?;
        let given = !dictionary.is_null() || dictionary_length > 0;
        let dictionary = given.then(|| open(dictionary, dictionary_length, "dictionary"));
        Ok(Model::from_bytes(model, dictionary.transpose()?)?.into())
    })
}

fn copy(bytes: &[u8]) -> Outcome<Bytes> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(bytes.len())?;
    copy.extend_from_slice(bytes);
    Ok(copy.into())
}

/// Frees the handle; NULL is ignored. No other call may be using it.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_model_free(model: Option<Box<shoshi_model>>) {
    destroy(model);
}
