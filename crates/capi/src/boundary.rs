//! What every export shares: the panic boundary, failures and their messages, and pointers from C.

use alloc::boxed::Box;
use alloc::collections::TryReserveError;
use core::ffi::c_char;
use core::fmt::{self, Write};
use core::mem::MaybeUninit;
use core::{ptr, slice};

use super::status::*;
use shoshi::Error;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("`{0}` is null")]
    Null(&'static str),
    #[error("{0}")]
    Argument(&'static str),
    #[error("the text is not valid UTF-{bits} at offset {at}")]
    Encoding { bits: u8, at: usize },
    #[error(transparent)]
    Library(#[from] Error),
    #[cfg(feature = "std")]
    #[error("a bug in Shoshi stopped the call")]
    Panic,
}

impl From<TryReserveError> for Failure {
    fn from(_: TryReserveError) -> Self {
        Error::OutOfMemory.into()
    }
}

#[cfg(feature = "std")]
impl From<bumpalo::AllocErr> for Failure {
    fn from(_: bumpalo::AllocErr) -> Self {
        Error::OutOfMemory.into()
    }
}

impl Failure {
    pub fn status(&self) -> u32 {
        match self {
            Self::Null(_) => SHOSHI_ERROR_NULL,
            Self::Argument(_) => SHOSHI_ERROR_ARGUMENT,
            Self::Encoding { .. } => SHOSHI_ERROR_ENCODING,
            #[cfg(feature = "std")]
            Self::Panic => SHOSHI_ERROR_INTERNAL,
            Self::Library(error) => match error.root() {
                #[cfg(feature = "std")]
                Error::Io(error) if error.kind() == std::io::ErrorKind::NotFound => SHOSHI_ERROR_NOT_FOUND,
                #[cfg(feature = "std")]
                Error::Io(error) if error.kind() == std::io::ErrorKind::OutOfMemory => SHOSHI_ERROR_MEMORY,
                #[cfg(feature = "std")]
                Error::Io(_) => SHOSHI_ERROR_IO,
                Error::Foreign(_) => SHOSHI_ERROR_FOREIGN,
                Error::Truncated(_) => SHOSHI_ERROR_TRUNCATED,
                Error::Damaged { .. } => SHOSHI_ERROR_DAMAGED,
                Error::Newer { .. } => SHOSHI_ERROR_NEWER,
                Error::WrongDictionary => SHOSHI_ERROR_DICTIONARY,
                Error::Limit { .. } => SHOSHI_ERROR_LIMIT,
                Error::OutOfMemory => SHOSHI_ERROR_MEMORY,
                _ => SHOSHI_ERROR_INVALID,
            },
        }
    }
}

/// The one place where a panic is stopped. Without `std` nothing unwinds.
#[inline]
pub fn guard<T>(body: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    let _floats = super::float::DefaultFloats::enter();
    #[cfg(feature = "std")]
    return std::panic::catch_unwind(core::panic::AssertUnwindSafe(body)).unwrap_or(Err(Failure::Panic));
    #[cfg(not(feature = "std"))]
    body()
}

/// A buffer for a C string, which takes as many whole characters as fit.
#[derive(Default)]
pub struct Message<'a>(&'a mut [MaybeUninit<u8>]);

impl Message<'_> {
    /// # Safety
    /// `buffer` is null, or has room for `capacity` bytes.
    pub unsafe fn new(buffer: *mut c_char, capacity: usize) -> Self {
        if buffer.is_null() {
            return Self::default();
        }
        // SAFETY: by this function's contract.
        Self(unsafe { slice::from_raw_parts_mut(buffer.cast(), capacity) })
    }

    /// Leaves a message although the call succeeds.
    #[cfg(feature = "std")]
    pub fn note(mut self, text: &str) {
        // An error here only means that the buffer is full.
        let _ = self.write_str(text);
    }

    /// Stores the failure's message, or an empty one, and gives the status.
    #[inline]
    pub fn report(mut self, outcome: Outcome) -> u32 {
        if let Some(first) = self.0.first_mut() {
            first.write(0);
        }
        let Err(failure) = outcome else { return SHOSHI_OK };
        // An error here only means that the buffer is full.
        let _ = write!(self, "{failure}");
        failure.status()
    }
}

impl Write for Message<'_> {
    fn write_char(&mut self, character: char) -> fmt::Result {
        let mut bytes = [0; 5];
        let length = character.encode_utf8(&mut bytes).len();
        for (place, byte) in self.0.get_mut(..=length).ok_or(fmt::Error)?.iter_mut().zip(bytes) {
            place.write(byte);
        }
        // The next character overwrites the NUL.
        self.0 = &mut core::mem::take(&mut self.0)[length..];
        Ok(())
    }

    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| self.write_char(character))
    }
}

/// A handle's state, with the message of its latest call.
pub struct Handle<T> {
    pub state: T,
    message: [MaybeUninit<u8>; 256],
}

impl<T> Handle<T> {
    pub fn new(state: T) -> Self {
        Self { state, message: [MaybeUninit::new(0); 256] }
    }

    /// Runs an export's body on the handle, and keeps its message.
    #[inline]
    pub fn call(handle: Option<&mut Self>, body: impl FnOnce(&mut T) -> Outcome) -> u32 {
        let Some(Self { state, message }) = handle else { return SHOSHI_ERROR_NULL };
        Message(message).report(guard(|| body(state)))
    }

    pub fn message(handle: Option<&Self>) -> *const c_char {
        handle.map_or(c"the handle is null".as_ptr(), |handle| handle.message.as_ptr().cast())
    }
}

/// Runs a constructor. `out` is null unless it succeeds.
pub fn create<T>(out: Option<&mut MaybeUninit<*mut T>>, message: Message, body: impl FnOnce() -> Outcome<T>) -> u32 {
    message.report(guard(|| {
        let out = output(out, "out", ptr::null_mut())?;
        #[cfg(not(feature = "std"))]
        let body = || super::firmware::with_room_for_handles(body);
        *out = Box::into_raw(Box::new(body()?));
        Ok(())
    }))
}

pub fn destroy<T>(handle: Option<Box<T>>) {
    // A destructor has no status to give.
    let _ = guard(|| {
        drop(handle);
        Ok(())
    });
}

/// The place of a result, set to what it should hold if the call fails.
#[inline]
pub fn output<'a, T>(place: Option<&'a mut MaybeUninit<T>>, name: &'static str, empty: T) -> Outcome<&'a mut T> {
    Ok(required(place, name)?.write(empty))
}

#[inline]
pub fn required<T>(pointer: Option<T>, name: &'static str) -> Outcome<T> {
    match pointer {
        Some(pointer) => Ok(pointer),
        None => Err(Failure::Null(name)),
    }
}

/// Refuses flags that the call does not know, so that later releases can give them a meaning.
#[inline]
pub fn known(flags: u32, allowed: u32) -> Outcome {
    if flags & !allowed == 0 {
        Ok(())
    } else {
        Err(Failure::Argument("`flags` has a bit that this call does not take"))
    }
}

/// # Safety
/// `items` is null, or points to `count` items that stay unchanged for `'a`.
#[inline]
pub unsafe fn array<'a, T>(items: *const T, count: usize, name: &'static str) -> Outcome<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if items.is_null() {
        Err(Failure::Null(name))
    } else if !items.is_aligned() {
        Err(Failure::Argument("an array is not aligned"))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(Failure::Argument("a length is larger than memory"))
    } else {
        // SAFETY: by this function's contract, and the checks above.
        Ok(unsafe { slice::from_raw_parts(items, count) })
    }
}

#[inline]
pub fn utf8(bytes: &[u8]) -> Outcome<&str> {
    // The vector check does not say where the fault is.
    let text = simdutf8::basic::from_utf8(bytes).or_else(|_| str::from_utf8(bytes));
    text.map_err(|error| Failure::Encoding { bits: 8, at: error.valid_up_to() })
}

/// # Safety
/// `path` is null, or a C string that stays unchanged for `'a`.
#[cfg(feature = "std")]
pub unsafe fn path<'a>(path: *const c_char) -> Outcome<Option<&'a std::path::Path>> {
    if path.is_null() {
        return Ok(None);
    }
    // SAFETY: by this function's contract.
    let bytes = unsafe { core::ffi::CStr::from_ptr(path) }.to_bytes();
    #[cfg(unix)]
    let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes);
    #[cfg(not(unix))]
    let name = utf8(bytes)?;
    Ok(Some(name.as_ref()))
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_the_handle_goes_on() {
        let mut handle = Handle::new(());
        assert_eq!(Handle::call(Some(&mut handle), |_| panic!("on purpose")), SHOSHI_ERROR_INTERNAL);
        assert_eq!(Handle::call(Some(&mut handle), |_| Ok(())), SHOSHI_OK);
    }

    #[test]
    fn a_message_is_cut_between_characters() {
        let mut buffer = [0xff_u8; 8];
        // SAFETY: the buffer has room for 6 bytes.
        unsafe { Message::new(buffer.as_mut_ptr().cast(), 6) }.report(Err(Failure::Argument("書誌")));
        assert_eq!(buffer, *b"\xe6\x9b\xb8\0\xff\xff\xff\xff");
    }
}
