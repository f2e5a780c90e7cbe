//! The library's errors. Each message names the cause in words that a user can act on.

use alloc::string::String;

/// The result of a call that can fail.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A stream could not be read or written.
    #[cfg(feature = "std")]
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Another error, with the file in which it arose.
    #[cfg(feature = "std")]
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: std::path::PathBuf,
        /// What went wrong with it.
        cause: alloc::boxed::Box<Error>,
    },
    /// The bytes are not the kind of file that was asked for.
    #[error("not a Shoshi {0} file")]
    Foreign(&'static str),
    /// The file was cut short.
    #[error("the {0} file is truncated")]
    Truncated(&'static str),
    /// The file's contents contradict each other.
    #[error("the {kind} file is damaged: {fault}")]
    Damaged {
        /// The kind of file.
        kind: &'static str,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// The file was written by a later release.
    #[error("the {kind} has version {found}, newer than the {supported} that this release reads: upgrade Shoshi")]
    Newer {
        /// What is too new.
        kind: &'static str,
        /// Its version.
        found: u32,
        /// The latest version that this release reads.
        supported: u32,
    },
    /// The model needs another dictionary than the one at hand.
    #[error("the model was not trained with this dictionary: open it with the one that it was trained with")]
    WrongDictionary,
    /// The input passes a stated limit.
    #[error("{what} is over the limit of {limit} {unit}")]
    Limit {
        /// What is too large, such as "the reference".
        what: &'static str,
        /// The limit.
        limit: usize,
        /// What the limit counts, such as "bytes".
        unit: &'static str,
    },
    /// A parser's buffers could not be allocated.
    #[error("out of memory")]
    OutOfMemory,
    /// The input is malformed. The message gives the place and the cause.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    /// Names the file in which the error arose.
    #[cfg(feature = "std")]
    pub fn in_file(self, path: impl Into<std::path::PathBuf>) -> Self {
        Self::File { path: path.into(), cause: alloc::boxed::Box::new(self) }
    }

    /// The error itself, without the file names around it.
    pub fn root(&self) -> &Self {
        match self {
            #[cfg(feature = "std")]
            Self::File { cause, .. } => cause.root(),
            other => other,
        }
    }
}

/// An empty vector with room for `capacity` items, or an error where firmware would otherwise abort.
pub(crate) fn reserved<T>(capacity: usize) -> Result<alloc::vec::Vec<T>> {
    let mut items = alloc::vec::Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| Error::OutOfMemory)?;
    Ok(items)
}

/// Fails unless the heap has this much to spare, for work that would abort where it runs out.
#[doc(hidden)]
pub fn check_room(bytes: usize) -> Result<()> {
    let mut probe = alloc::vec::Vec::<u8>::new();
    let reserved = probe.try_reserve_exact(bytes);
    // The optimiser would drop an allocation that nothing uses.
    core::hint::black_box(&probe);
    reserved.map_err(|_| Error::OutOfMemory)
}
