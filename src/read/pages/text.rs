//! Plain text, and the lines of any format that comes line by line.

use std::io::{BufRead, Read};

use crate::read::text::NOT_UTF8;
use crate::read::{LONGEST_LINE, PageSink, line_end};
use crate::{Error, Result};

/// Gives `take` each line. One that is too long is blank, bytes that are not UTF-8 are replaced, and the error that
/// names the first such line waits for the end.
pub fn for_each_line(
    source: &mut dyn BufRead,
    sample: &[u8],
    mut take: impl FnMut(&str, u64) -> Result<()>,
) -> Result<()> {
    let (end, mut line, mut first_fault) = (line_end(sample), Vec::new(), None);
    for line_number in 1.. {
        line.clear();
        if source.take(LONGEST_LINE as u64 + 1).read_until(end, &mut line)? == 0 {
            break;
        }
        let line = line.strip_suffix(&[end]).unwrap_or(&line);
        match str::from_utf8(line) {
            _ if line.len() > LONGEST_LINE => {
                first_fault
                    .get_or_insert_with(|| format!("line {line_number} is over the limit of {LONGEST_LINE} bytes"));
                source.skip_until(end)?;
                take("", line_number)?;
            }
            Ok(text) => take(text, line_number)?,
            Err(_) => {
                first_fault.get_or_insert_with(|| format!("line {line_number} is {NOT_UTF8}"));
                take(&String::from_utf8_lossy(line), line_number)?;
            }
        }
    }
    first_fault.map_or(Ok(()), |fault| Err(Error::Invalid(fault)))
}

pub fn read(source: &mut dyn BufRead, sample: &[u8], sink: &mut dyn PageSink) -> Result<()> {
    for_each_line(source, sample, |line, _| {
        sink.line(line, None);
        sink.flush()
    })
}
