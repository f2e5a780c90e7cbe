//! Stops reading while memory still holds out, since Rust aborts the host where an allocation fails.
//!
//! A reader's memory is at most a multiple of the bytes that it has been given, and it holds only so many at once.
//! So the heap is asked for that much ahead of each stretch of input.

use std::io::{self, BufRead, Read};
use std::sync::atomic::{AtomicBool, Ordering};

use shoshi::read::{LONGEST_RECORD, text};
use shoshi::{Error, Result, check_room};

/// The readers' own buffers.
pub const BUFFERS: usize = 1 << 20;
/// The memory that a byte of text may take while it is being read.
const GROWTH: usize = 32;
/// The same for a record that is nothing but short names. Asking this for all of a large file would refuse good ones.
const RECORD_GROWTH: usize = 256;
const DENSE_BYTES: usize = 1 << 20;
/// A PDF or a docx is held as it is, mostly images, and unpacked a piece at a time within its reader's limits.
const PACKED_GROWTH: usize = 4;
const UNPACKING: usize = 256 << 20;
const GZIP: &[u8] = b"\x1f\x8b";

#[derive(Clone, Copy, Default, PartialEq)]
enum Input {
    #[default]
    Lines,
    File,
    Packed,
}

/// Counts the input that a reader may still hold.
#[derive(Default)]
pub struct Meter {
    input: Input,
    held: usize,
    /// The bytes that may follow before the next check.
    covered: usize,
    ran_out: bool,
    /// The memory that is enough to work on any one record in the input so far.
    pub room: usize,
}

impl Meter {
    /// Fails unless there is room to read this many more bytes.
    pub fn take(&mut self, bytes: usize) -> Result<()> {
        self.held = self.held.saturating_add(bytes);
        if bytes <= self.covered {
            self.covered -= bytes;
            return Ok(());
        }
        let held = self.held.min(LONGEST_RECORD);
        let room = match self.input {
            Input::Lines => BUFFERS + GROWTH * held,
            Input::File => BUFFERS + (GROWTH * held).max(RECORD_GROWTH * held.min(DENSE_BYTES)),
            Input::Packed => UNPACKING + PACKED_GROWTH * held,
        };
        check_room(room).inspect_err(|_| self.ran_out = true)?;
        self.covered = held / 4;
        if self.input == Input::File {
            self.room = room;
        }
        Ok(())
    }

    /// Notes that the reader holds no more than the latest `bytes`.
    pub fn keep(&mut self, bytes: usize) {
        (self.held, self.covered) = (self.held.min(bytes), 0);
    }

    /// Lets `work` read a file, for as long as there is room. It may set the flag whenever it has let go of all that
    /// it has read.
    pub fn read<T>(
        &mut self,
        mut source: impl BufRead + Send,
        work: impl FnOnce(&mut (dyn Read + Send), &AtomicBool) -> Result<T>,
    ) -> Result<T> {
        self.take(1)?;
        // What counts is the size once unpacked.
        let mut source = if source.fill_buf()?.starts_with(GZIP) { text::decode(source)? } else { Box::new(source) };
        let start = source.fill_buf()?;
        if start.starts_with(GZIP) {
            return Err(Error::Invalid("the file was gzipped twice: unpack it once".into()));
        }
        let is_packed = start.starts_with(b"PK\x03\x04") || start.windows(5).take(1024).any(|bytes| bytes == b"%PDF-");
        self.input = if is_packed { Input::Packed } else { Input::File };
        let has_let_go = &AtomicBool::new(false);
        let outcome = work(&mut Metered { source, meter: self, has_let_go }, has_let_go);
        // A reader may have put the error in its own words.
        if self.ran_out { Err(Error::OutOfMemory) } else { outcome }
    }
}

struct Metered<'a, R> {
    source: R,
    meter: &'a mut Meter,
    has_let_go: &'a AtomicBool,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_let_go.swap(false, Ordering::Relaxed) {
            self.meter.keep(BUFFERS);
        }
        let length = self.source.read(buffer)?;
        self.meter.take(length).map_or(Err(io::ErrorKind::OutOfMemory.into()), |()| Ok(length))
    }
}
