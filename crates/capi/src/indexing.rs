//! Files of records to an index, on the caller's thread.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::Path;
use std::sync::atomic::Ordering;

use super::room::{BUFFERS, Meter};
use shoshi::link::{Builder, Index, Prepared};
use shoshi::read::{Content, Plain};
use shoshi::{Error, Result, check_room, store};

/// What sorting the keys of one record may take. Only one of 256 shards is in memory at a time.
const SORTING_BYTES: usize = 16;

/// The records that could not be read.
#[derive(Default)]
pub struct Skipped {
    pub count: usize,
    /// Where the first is, and what is wrong with it.
    pub first: String,
}

pub fn build(catalogues: &[&Path], path: &Path) -> Result<Skipped> {
    let is_foreign = |error: Error| matches!(error.root(), Error::Foreign(_));
    if path.is_file() && Index::open(path).is_err_and(is_foreign) {
        return Err(Error::Invalid("this file is no index, so it is not replaced".into()).in_file(path));
    }
    let scratch = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    check_room(BUFFERS)?;
    store::write_atomically(path, |out| {
        let (mut builder, mut skipped) = (Builder::new(out, scratch)?, Skipped::default());
        for catalogue in catalogues {
            add(catalogue, &mut builder, &mut skipped).map_err(|error| error.in_file(catalogue))?;
        }
        if builder.records() == 0 {
            return Err(Error::Invalid("no record was found, so no index was written".into()));
        }
        check_room(BUFFERS.saturating_add(builder.records().saturating_mul(SORTING_BYTES)))?;
        builder.finish(|_| ())?;
        Ok(skipped)
    })
}

fn add(path: &Path, builder: &mut Builder<&mut dyn Write>, skipped: &mut Skipped) -> Result<()> {
    let name = path.file_name().unwrap_or_default().display();
    Meter::default().read(BufReader::new(File::open(path)?), |source, has_let_go| {
        let Content::Records(records) = Content::new(source, Plain::Refused.into())? else {
            return Err(Error::Invalid("this is no file of records".into()));
        };
        let mut number = 0_u64;
        for items in records.batches() {
            let mut prepared = Prepared::default();
            for item in items? {
                number += 1;
                match item.read() {
                    Ok((id, record)) if id.is_empty() => prepared.push(&format!("{name}#{number}"), &record),
                    Ok((id, record)) => prepared.push(&id, &record),
                    Err(error) => {
                        if skipped.count == 0 {
                            skipped.first = format!("{}:{}: record {number}: {error}", path.display(), item.line);
                        }
                        skipped.count += 1;
                    }
                }
            }
            builder.add(&prepared)?;
            has_let_go.store(true, Ordering::Relaxed);
        }
        Ok(())
    })
}
