//! From the command's files to entries, with what went wrong named on standard error.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{HumanCount, ProgressBar};
use shoshi::formats::Export;
use shoshi::pipeline::{Event, Report};
use shoshi::read::Plain;
use shoshi::{Entry, Error, Pipeline};

use super::{OutputArgs, Printer, Rendered, Style, Unit, destination, folders, input_name, progress, warn};

/// A reference with less confidence than this is worth checking.
const SURE: f32 = 0.8;

/// What has been read, and what is to be said of it.
#[derive(Default)]
struct Tally {
    references: u64,
    doubtful: u64,
    left_out: u64,
    refused: u64,
    remarks: Vec<String>,
}

/// Reads the files of one command.
pub struct Reader<'a> {
    pub files: &'a [PathBuf],
    pub pipeline: Pipeline,
    /// The options of a command that prints its entries.
    pub output: Option<&'a OutputArgs>,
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
        self.run_with_reports(new_run, new_worker, |event| match event {
            Event::Entries(run) => consume(run),
            Event::End(_) => Ok(()),
        })
    }

    /// [`Reader::run`], with a report after each file.
    pub fn run_with_reports<Run: Send, Worker: FnMut(Entry<'_>, &mut Run)>(
        &self,
        new_run: impl Fn() -> Run + Sync,
        new_worker: impl Fn() -> Worker + Sync,
        mut consume: impl FnMut(Event<'_, Run>) -> Result<()>,
    ) -> Result<()> {
        let files = folders::files(self.files, folders::READABLE)?;
        self.output.map_or(Ok(()), |output| output.open(&files))?;
        if files.iter().any(|path| path == Path::new("-")) && std::io::stdin().is_terminal() {
            let is_pages = self.pipeline.reading.plain == Plain::Pages;
            let what = if is_pages { "paste pages or a bibliography" } else { "type or paste one reference a line" };
            warn(format_args!("{what}, and end with Ctrl+D"));
        }
        let bar = match self.output.is_none_or(|output| output.output.is_some()) || is_writing_to_file() {
            true if files.len() > 1 => progress("files", Some(files.len() as u64), Unit::Items),
            true => progress("references", None, Unit::Items),
            false => ProgressBar::hidden(),
        };
        let new_worker = || {
            let mut worker = new_worker();
            move |mut entry: Entry<'_>, (run, tally): &mut (Run, Tally)| {
                crate::review::apply_own_labels(&mut entry, &self.pipeline.model);
                if self.count(&entry, tally) {
                    worker(entry, run);
                }
            }
        };
        let (mut all, mut documents, mut unread) = (Tally::default(), 0, 0);
        let consume = |event: Event<'_, (Run, Tally)>| match event {
            Event::Entries((run, Tally { references, doubtful, left_out, refused, remarks })) => {
                bar.inc(if files.len() > 1 { 0 } else { references });
                (all.references, all.doubtful) = (all.references + references, all.doubtful + doubtful);
                (all.left_out, all.refused) = (all.left_out + left_out, all.refused + refused);
                remarks.into_iter().for_each(|remark| bar.suspend(|| warn(remark)));
                consume(Event::Entries(run))
            }
            Event::End(report) => {
                bar.inc(u64::from(files.len() > 1));
                documents += u64::from(report.is_document);
                unread += usize::from(report.error.is_some());
                if let Some(cause) = cause(&report) {
                    bar.suspend(|| warn(format_args!("{}: {cause}", input_name(report.path).display())));
                }
                consume(Event::End(report))
            }
        };
        let outcome = self.pipeline.stream(&files, || (new_run(), Tally::default()), new_worker, consume);
        drop(bar);
        if outcome.is_err() || all.references == 0 && unread > 0 {
            destination::abandon();
        }
        outcome?;
        if documents > 0 && all.references + all.left_out > 0 {
            warn(summary(&all, documents));
        }
        ensure!(unread == 0 || files.len() == 1, "{unread} of {} files could not be read in full", files.len());
        // A command that prints no entries goes on with those that it has.
        if unread > 0 || all.refused > 0 && self.output.is_some() { Err(Reported.into()) } else { Ok(()) }
    }

    /// Counts an entry, and tells whether it is wanted.
    fn count(&self, entry: &Entry<'_>, tally: &mut Tally) -> bool {
        tally.remarks.extend(self.remark(entry));
        tally.refused += u64::from(entry.error.is_some());
        let is_wanted = self.output.is_none_or(|output| entry.confidence >= output.min_confidence);
        if entry.record.is_some() {
            *(if is_wanted { &mut tally.references } else { &mut tally.left_out }) += 1;
            tally.doubtful += u64::from(is_wanted && entry.confidence < SURE);
        }
        is_wanted
    }

    /// The message for an entry that was refused or will be left out.
    fn remark(&self, entry: &Entry<'_>) -> Option<String> {
        let is_left_out = entry.record.is_none()
            && !entry.text.trim().is_empty()
            && self.output.is_some_and(|output| !output.style().keeps_every_entry());
        let cause = entry.error.as_deref().or(is_left_out.then_some("not a reference: left out"))?;
        let file = if entry.file.is_empty() { "standard input" } else { &entry.file };
        Some(match entry.page() {
            Some(page) => format!("{file}: page {}: {:.40}…: {cause}", page + 1, entry.text),
            None => format!("{file}:{}: {cause}", entry.line),
        })
    }
}

/// Why a file gave no references, or not all.
pub fn cause(report: &Report<'_>) -> Option<String> {
    match &report.error {
        Some(Error::Io(_)) if report.path.to_string_lossy().split(' ').count() > 6 && !report.path.exists() => {
            Some("no such file. To parse the text itself, send it in: echo 'TEXT' | shoshi parse".into())
        }
        Some(error) => Some(error.to_string()),
        None => (report.is_document && report.entries == 0).then(|| "no list of references was found".into()),
    }
}

fn summary(all: &Tally, documents: u64) -> String {
    let counted = |count: u64, noun| format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" });
    let left_out = if all.left_out > 0 { format!("; {} left out", HumanCount(all.left_out)) } else { String::new() };
    let (references, documents) = (counted(all.references, "reference"), counted(documents, "document"));
    format!(
        "{references} from {documents}; {} worth checking (confidence under {SURE}){left_out}",
        HumanCount(all.doubtful)
    )
}

/// A failure whose cause is on standard error already.
#[derive(Debug)]
pub struct Reported;

impl std::fmt::Display for Reported {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("some input was refused")
    }
}

impl std::error::Error for Reported {}

/// Into a pipe, the output may reach the terminal, where a progress bar would garble it.
fn is_writing_to_file() -> bool {
    std::fs::metadata("/dev/stdout").is_ok_and(|output| output.is_file())
}
