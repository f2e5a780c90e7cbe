//! Status codes and the version

use core::ffi::c_char;

/// The call succeeded.
pub const SHOSHI_OK: u32 = 0;
/// A required pointer is null.
pub const SHOSHI_ERROR_NULL: u32 = 1;
/// A flag, index or other argument is out of range.
pub const SHOSHI_ERROR_ARGUMENT: u32 = 2;
/// The text is not valid in its encoding.
pub const SHOSHI_ERROR_ENCODING: u32 = 3;
/// The input passes a stated limit.
pub const SHOSHI_ERROR_LIMIT: u32 = 4;
/// The file does not exist.
pub const SHOSHI_ERROR_NOT_FOUND: u32 = 5;
/// The file exists, but cannot be read.
pub const SHOSHI_ERROR_IO: u32 = 6;
/// The file is of another kind.
pub const SHOSHI_ERROR_FOREIGN: u32 = 7;
/// The file was cut short.
pub const SHOSHI_ERROR_TRUNCATED: u32 = 8;
/// The file's contents contradict each other.
pub const SHOSHI_ERROR_DAMAGED: u32 = 9;
/// The file was written by a later release.
pub const SHOSHI_ERROR_NEWER: u32 = 10;
/// The model was trained with another dictionary.
pub const SHOSHI_ERROR_DICTIONARY: u32 = 11;
/// The input is malformed.
pub const SHOSHI_ERROR_INVALID: u32 = 12;
/// There is not enough memory.
pub const SHOSHI_ERROR_MEMORY: u32 = 13;
/// A bug in Shoshi stopped the call. The handle can still be freed.
pub const SHOSHI_ERROR_INTERNAL: u32 = 14;

/// What a status means, in English. The string is static. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_status_message(status: u32) -> *const c_char {
    match status {
        SHOSHI_OK => c"success",
        SHOSHI_ERROR_NULL => c"a required pointer is null",
        SHOSHI_ERROR_ARGUMENT => c"an argument is out of range",
        SHOSHI_ERROR_ENCODING => c"the text is not valid Unicode",
        SHOSHI_ERROR_LIMIT => c"the input is over the limit",
        SHOSHI_ERROR_NOT_FOUND => c"the file does not exist",
        SHOSHI_ERROR_IO => c"the file cannot be read",
        SHOSHI_ERROR_FOREIGN => c"the file is not a Shoshi file of the right kind",
        SHOSHI_ERROR_TRUNCATED => c"the file is truncated",
        SHOSHI_ERROR_DAMAGED => c"the file is damaged",
        SHOSHI_ERROR_NEWER => c"the file is newer than this release reads: upgrade Shoshi",
        SHOSHI_ERROR_DICTIONARY => c"the model was not trained with this dictionary",
        SHOSHI_ERROR_INVALID => c"the input is malformed",
        SHOSHI_ERROR_MEMORY => c"there is not enough memory",
        SHOSHI_ERROR_INTERNAL => c"a bug in Shoshi stopped the call",
        _ => c"unknown status",
    }
    .as_ptr()
}

/// The library's version, such as "0.1.0". The string is static. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
