//! Where the output goes: to standard output, or to a file that is replaced only by a whole result.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use shoshi::store::write_atomically;

/// What has been printed for `--output`.
static REDIRECTION: Mutex<Option<Spool>> = Mutex::new(None);

/// A result on its way to a file. It has no name until it is whole, so Ctrl+C leaves nothing behind.
pub struct Spool {
    path: PathBuf,
    pub file: File,
    is_wanted: bool,
}

impl Spool {
    /// Checks before long work that its result can go to `path`.
    fn new(path: &Path) -> Result<Self> {
        if path.as_os_str() == "-"
            || path.exists() && !path.is_file()
            || path.to_string_lossy().ends_with(std::path::is_separator)
        {
            bail!("{} is not a regular file: name the file to write", path.display());
        }
        let real = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let file = tempfile::tempfile_in(real.parent().unwrap_or(&real));
        Ok(Self {
            path: path.into(),
            is_wanted: true,
            file: file.with_context(|| format!("cannot write {}", path.display()))?,
        })
    }

    /// Puts these bytes in the file's place.
    pub fn write(mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes)?;
        self.finish()
    }

    /// Puts what was written to `file` in its place.
    pub fn finish(mut self) -> Result<()> {
        self.file.rewind()?;
        Ok(write_atomically(&self.path, |out| Ok(io::copy(&mut self.file, out).map(drop)?))?)
    }
}

/// Checks that `path` can be written, and that a file which is there starts as one of the `kind` does.
pub fn check_replaceable(path: &Path, kind: &str, is_of_kind: impl FnOnce(&[u8]) -> bool) -> Result<Spool> {
    let (spool, mut start) = (Spool::new(path)?, Vec::new());
    _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start).trim_ascii_start();
    ensure!(
        start.is_empty() || is_of_kind(start),
        "{} is no {kind}, and would be overwritten: name another file",
        path.display()
    );
    Ok(spool)
}

/// [`check_replaceable`] for one of our own stored files, which `open` knows. A damaged one may be replaced.
pub fn check_stored<T>(path: &Path, kind: &str, open: impl FnOnce(&Path) -> shoshi::Result<T>) -> Result<Spool> {
    check_replaceable(path, kind, |_| !open(path).is_err_and(|error| matches!(error.root(), shoshi::Error::Foreign(_))))
}

fn redirection() -> MutexGuard<'static, Option<Spool>> {
    REDIRECTION.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sends all that is printed from now on to `spool`.
pub fn redirect(spool: Spool) {
    *redirection() = Some(spool);
}

/// Leaves an earlier file as it is, whatever is printed from now on.
pub fn abandon() {
    redirection().iter_mut().for_each(|spool| spool.is_wanted = false);
}

/// Puts the output in its place.
pub fn finish() -> Result<()> {
    redirection().take().filter(|spool| spool.is_wanted).map_or(Ok(()), Spool::finish)
}

/// Prints text for people, without its colours unless the output is a terminal.
pub fn print(text: &str) -> Result<()> {
    let stdout = io::stdout();
    if redirection().is_some() || anstream::AutoStream::choice(&stdout) == anstream::ColorChoice::Never {
        // Stripping in the stream would write each line by itself.
        return print_data(anstream::adapter::strip_str(text).to_string().as_bytes());
    }
    write_now(anstream::AutoStream::auto(stdout), text.as_bytes())
}

/// Prints bytes for programs, as they are.
pub fn print_data(bytes: &[u8]) -> Result<()> {
    match &*redirection() {
        Some(spool) => write_now(&spool.file, bytes),
        None => write_now(io::stdout(), bytes),
    }
}

fn write_now(mut out: impl Write, bytes: &[u8]) -> Result<()> {
    match out.write_all(bytes).and_then(|()| out.flush()) {
        // The reader has all that it wants. Returning would wait for threads that are waiting for input.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        outcome => outcome.context("cannot write the output"),
    }
}
