//! From the command's files to entries, with what went wrong named on standard error.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use shoshi::formats::Export;
use shoshi::pipeline::{Event, Report};
use shoshi::read::Plain;
use shoshi::{Entry, Error, Pipeline};

use super::{Printer, Rendered, Style, Unit, input_name, progress, warn};

/// Reads the files of one command.
pub struct Reader<'a> {
    pub files: &'a [PathBuf],
    pub pipeline: Pipeline,
    /// Otherwise text that is no reference is named on standard error.
    pub keeps_every_entry: bool,
}

impl Reader<'_> {
    /// Prints every entry, as `new_worker`'s closure pushes it. `columns` says what a table shows beside the record.
    pub fn print<Worker: FnMut(Entry<'_>, &mut Rendered)>(
        &self,
        style: Style,
        columns: impl FnOnce(&mut Export),
        new_worker: impl Fn() -> Worker + Sync,
    ) -> Result<()> {
        let mut printer = Printer::new(style, columns);
        let empty = printer.rendered();
        let outcome = self.run(|| empty.clone(), new_worker, |rendered| printer.print(&rendered));
        // What was printed before an error is still a whole document.
        outcome.and(printer.finish())
    }

    /// Gives each entry to a worker, which adds what it makes of it to a `Run`. `consume` gets the runs in order.
    pub fn run<Run: Send, Worker: FnMut(Entry<'_>, &mut Run)>(
        &self,
        new_run: impl Fn() -> Run + Sync,
        new_worker: impl Fn() -> Worker + Sync,
        mut consume: impl FnMut(Run) -> Result<()>,
    ) -> Result<()> {
        if self.files.iter().any(|path| path == Path::new("-")) && std::io::stdin().is_terminal() {
            let is_pages = self.pipeline.reading.plain == Plain::Pages;
            let what = if is_pages { "paste pages or a bibliography" } else { "type or paste one reference a line" };
            warn(format_args!("{what}, and end with Ctrl+D"));
        }
        let bar = if is_writing_to_file() { progress("references", None, Unit::Items) } else { ProgressBar::hidden() };
        let new_worker = || {
            let mut worker = new_worker();
            move |entry: Entry<'_>, (run, remarks, count): &mut (Run, Vec<String>, u64)| {
                remarks.extend(self.remark(&entry));
                *count += 1;
                worker(entry, run);
            }
        };
        let mut unread = 0;
        let consume = |event| match event {
            Event::Entries((run, remarks, count)) => {
                bar.inc(count);
                Vec::into_iter(remarks).for_each(|remark| bar.suspend(|| warn(remark)));
                consume(run)
            }
            Event::End(Report { path, error: Some(error), .. }) => {
                let error = explained(path, error);
                ensure!(self.files.len() > 1, error);
                bar.suspend(|| warn(error));
                unread += 1;
                Ok(())
            }
            Event::End(Report { path, is_document, entries, .. }) => {
                if is_document && entries == 0 && std::io::stderr().is_terminal() {
                    bar.suspend(|| warn(format_args!("{}: no reference list found", input_name(path).display())));
                }
                Ok(())
            }
        };
        self.pipeline.stream(self.files, || (new_run(), Vec::new(), 0), new_worker, consume)?;
        ensure!(unread == 0, "{unread} of {} files could not be read in full", self.files.len());
        Ok(())
    }

    /// The message for an entry that was refused or will be left out.
    fn remark(&self, entry: &Entry<'_>) -> Option<String> {
        let is_left_out = entry.record.is_none() && !self.keeps_every_entry && !entry.text.trim().is_empty();
        let cause = entry.error.as_deref().or(is_left_out.then_some("not a reference: left out"))?;
        let file = if entry.file.is_empty() { "standard input" } else { &entry.file };
        Some(match entry.page() {
            Some(page) => format!("{file}: page {}: {:.40}…: {cause}", page + 1, entry.text),
            None => format!("{file}:{}: {cause}", entry.line),
        })
    }
}

fn explained(path: &Path, error: Error) -> Error {
    let is_text = path.to_string_lossy().split(' ').count() > 6 && !path.exists();
    let advice = "no such file. To parse the text itself, send it in: echo 'TEXT' | shoshi parse";
    if is_text { Error::Invalid(advice.into()) } else { error }.in_file(input_name(path))
}

/// Into a pipe, the output may reach the terminal, where a progress bar would garble it.
fn is_writing_to_file() -> bool {
    std::fs::metadata("/dev/stdout").is_ok_and(|output| output.is_file())
}
