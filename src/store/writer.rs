//! Writing the container in one pass, and replacing files by rename.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3Default;
use zerocopy::{Immutable, IntoBytes};

use super::{END_MAGIC, Entry, Format, Header, MAGIC, Tag, Trailer};
use crate::{Error, Result};

/// A cache line: rows of weights then never straddle two.
const SECTION_ALIGNMENT: u64 = 64;

/// Writes a container. As a [`Write`], it adds to the section that was begun last.
pub struct Writer<W: Write> {
    out: W,
    position: u64,
    checksum: Xxh3Default,
    table: Vec<Entry>,
}

impl<W: Write> Writer<W> {
    /// Starts a file of this format's latest version.
    pub fn new(out: W, format: Format) -> io::Result<Self> {
        let mut writer = Self { out, position: 0, checksum: Xxh3Default::new(), table: Vec::new() };
        writer.put(Header { magic: MAGIC, tag: format.tag, version: format.version.into() }.as_bytes())?;
        Ok(writer)
    }

    /// Starts a section, whose contents follow through [`Write`].
    pub fn begin(&mut self, tag: Tag) -> io::Result<()> {
        let padding = self.position.next_multiple_of(SECTION_ALIGNMENT) - self.position;
        self.put(&[0; SECTION_ALIGNMENT as usize][..padding as usize])?;
        self.table.push(Entry { tag, offset: self.position.into(), length: 0.into() });
        Ok(())
    }

    /// Writes a whole section.
    pub fn section<T: IntoBytes + Immutable + ?Sized>(&mut self, tag: Tag, contents: &T) -> io::Result<()> {
        self.begin(tag)?;
        self.write_all(contents.as_bytes())
    }

    /// Writes the table and the checksum, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        let table = std::mem::take(&mut self.table);
        self.put(table.as_bytes())?;
        let checksum = self.checksum.digest().into();
        self.put(Trailer { sections: (table.len() as u32).into(), checksum, magic: END_MAGIC }.as_bytes())?;
        Ok(self.out)
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        self.position += bytes.len() as u64;
        self.out.write_all(bytes)
    }
}

impl<W: Write> Write for Writer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let entry = self.table.last_mut().ok_or_else(|| io::Error::other("no section has been begun"))?;
        entry.length += bytes.len() as u64;
        self.put(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Fills a temporary file beside `path`, syncs it and renames it to `path`.
///
/// A kill, a full disk or an error in `fill` leaves the earlier file whole, and processes that have it mapped keep it.
pub fn write_atomically<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let write = || -> Result<T> {
        // Replace the file behind a link, and keep that file's permissions.
        let path = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let earlier = std::fs::metadata(&path).ok();
        if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
            return Err(io::Error::other("not a regular file").into());
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let temporary =
            tempfile::Builder::new().prefix(".shoshi-").make_in(folder, |path| std::fs::File::create_new(path))?;
        if let Some(earlier) = earlier {
            temporary.as_file().set_permissions(earlier.permissions())?;
        }
        let mut out = BufWriter::with_capacity(1 << 16, temporary.as_file());
        let value = fill(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
        match temporary.persist(&path) {
            Ok(_) => {}
            Err(failure) if cfg!(windows) && path.is_file() => replace_mapped(failure.file, &path, folder)?,
            Err(failure) => return Err(failure.error.into()),
        }
        // This makes the rename outlast a power cut. The file is in place by now, and not every system can sync a folder.
        let _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
        Ok(value)
    };
    write().map_err(|error| if matches!(error, Error::Io(_)) { error.in_file(path) } else { error })
}

/// Windows replaces no file that is mapped, but lets it move aside. If it cannot be deleted yet, a later call does so.
fn replace_mapped(new: tempfile::NamedTempFile, path: &Path, folder: &Path) -> io::Result<()> {
    const ASIDE: &str = ".shoshi-replaced-";
    let is_aside = |file: &std::fs::DirEntry| file.file_name().as_encoded_bytes().starts_with(ASIDE.as_bytes());
    std::fs::read_dir(folder)?.flatten().filter(is_aside).for_each(|file| drop(std::fs::remove_file(file.path())));

    let mut aside = tempfile::Builder::new().prefix(ASIDE).make_in(folder, |aside| std::fs::rename(path, aside))?;
    new.persist(path).map(drop).map_err(|failure| {
        aside.disable_cleanup(true);
        std::fs::rename(aside.path(), path).err().unwrap_or(failure.error)
    })
}
