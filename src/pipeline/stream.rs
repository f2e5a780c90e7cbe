//! Many files on many threads, with their entries in order.
//!
//! A document is one job. A list or an export is cut into batches, so that one large file uses every thread.

use std::borrow::Cow;
use std::iter::once;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::given::exported;
use super::{Pipeline, Steps};
use crate::read::{Batch, Content, Document, Item};
use crate::record::{History, Kind, Tagged};
use crate::threads::{Emit, flat_map_in_order, produce_ahead};
use crate::{Entry, Error, Result, Span};

/// A long document is handed on in runs of about this many entries, each ending with a page.
const RUN: usize = 256;

/// What [`Pipeline::stream`] has ready.
pub enum Event<'a, Run> {
    /// Neighbouring entries of one file.
    Entries(Run),
    /// The end of a file.
    End(Report<'a>),
}

/// How the reading of a file went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report<'a> {
    /// The file.
    pub path: &'a Path,
    /// Whether it was a document, on whose pages references were looked for.
    pub is_document: bool,
    /// How many entries it gave.
    pub entries: u64,
    /// Why it could not be read in full.
    pub error: Option<Error>,
}

enum Job {
    Pages(Document<'static>),
    Records(Vec<Item>),
    Lines(Batch),
    End(Option<Error>),
}

enum Done<Run> {
    Entries(Run, u64),
    /// Lines that later ones may point to.
    Seen(Seen),
    /// A line that takes values from an earlier one, and so waits for its turn. Its spans are the model's own.
    PointsBack(Box<Entry<'static>>, Vec<Span>, Option<Kind>),
    End {
        is_document: bool,
        error: Option<Error>,
    },
}

/// Texts and the model's spans, end to end.
#[derive(Default)]
struct Seen {
    texts: String,
    spans: Vec<Span>,
    lines: Vec<(Range<usize>, Range<usize>, Option<Kind>)>,
}

impl Seen {
    fn push(&mut self, text: &str, Tagged { spans, kind }: Tagged<'_>) {
        let starts = (self.texts.len(), self.spans.len());
        self.texts.push_str(text);
        self.spans.extend_from_slice(spans);
        self.lines.push((starts.0..self.texts.len(), starts.1..self.spans.len(), kind));
    }
}

impl Pipeline {
    /// Reads files, where `-` is standard input, without keeping their entries.
    ///
    /// Each thread has a worker, which adds what it makes of an entry to a `Run`. `consume` gets the runs in the order
    /// of the input, and after each file a report. A file that cannot be read loses no other.
    pub fn stream<'a, Run: Send, Worker: FnMut(Entry<'_>, &mut Run), E: From<Error>>(
        &self,
        paths: &'a [PathBuf],
        new_run: impl Fn() -> Run + Sync,
        new_worker: impl Fn() -> Worker + Sync,
        mut consume: impl FnMut(Event<'a, Run>) -> Result<(), E>,
    ) -> Result<(), E> {
        let jobs = paths.iter().flat_map(|path| self.jobs(path).map(move |job| (path.as_path(), job)));
        // Finding and parsing are about equal work.
        let finds_ahead = self.threads >= 2 * paths.len();
        let new_thread = || {
            let mut thread =
                Steps::new(self).ok().map(|steps| Thread { steps, worker: new_worker(), new_run: &new_run });
            move |(path, job): (&'a Path, Job), emit: Emit<'_, (&'a Path, Done<Run>)>| {
                let emit = &mut |done| emit((path, done));
                _ = match &mut thread {
                    Some(thread) => thread.work(job, &file_name(path), finds_ahead, emit),
                    None => emit(Done::End { is_document: false, error: Some(Error::OutOfMemory) }),
                };
            }
        };
        let (mut history, mut worker, mut entries) = (History::new(), None, 0);
        flat_map_in_order(jobs, self.threads, new_thread, |(path, done)| match done {
            Done::Entries(run, count) => {
                entries += count;
                consume(Event::Entries(run))
            }
            Done::Seen(Seen { texts, spans, lines }) => {
                for (text, own, kind) in lines {
                    history.remember(&texts[text], Tagged { spans: &spans[own], kind });
                }
                Ok(())
            }
            Done::PointsBack(entry, spans, kind) => {
                let (text, mut run) = (entry.text.clone(), new_run());
                let record = history.record(&text, Tagged { spans: &spans, kind }, self.model.dictionary());
                worker.get_or_insert_with(&new_worker)(Entry { record, ..*entry }, &mut run);
                entries += 1;
                consume(Event::Entries(run))
            }
            Done::End { is_document, error } => {
                history.clear();
                consume(Event::End(Report { path, is_document, entries: std::mem::take(&mut entries), error }))
            }
        })
    }

    /// A file's jobs, of which the last ends it.
    fn jobs(&self, path: &Path) -> Box<dyn Iterator<Item = Job> + Send> {
        match Content::open(path, self.reading) {
            Ok(Content::Pages(document)) => Box::new(once(Job::Pages(document))),
            Ok(Content::Records(records)) => until_end(records.batches(), Job::Records),
            Ok(Content::Lines(lines)) => until_end(lines, Job::Lines),
            Err(error) => Box::new(once(Job::End(Some(error)))),
        }
    }
}

fn until_end<T: 'static>(
    batches: impl Iterator<Item = std::io::Result<T>> + Send + 'static,
    job: fn(T) -> Job,
) -> Box<dyn Iterator<Item = Job> + Send> {
    let mut rest = Some(batches);
    Box::new(std::iter::from_fn(move || {
        let error = match rest.as_mut()?.next() {
            Some(Ok(batch)) => return Some(job(batch)),
            last => last.and_then(Result::err),
        };
        rest = None;
        Some(Job::End(error.map(Error::from)))
    }))
}

fn file_name(path: &Path) -> Cow<'_, str> {
    if path == Path::new("-") { "".into() } else { path.to_string_lossy() }
}

struct Thread<Worker, NewRun> {
    steps: Steps,
    worker: Worker,
    new_run: NewRun,
}

impl<Run, Worker: FnMut(Entry<'_>, &mut Run), NewRun: Fn() -> Run> Thread<Worker, NewRun> {
    fn work(&mut self, job: Job, file: &str, finds_ahead: bool, emit: Emit<'_, Done<Run>>) -> Result<()> {
        match job {
            Job::Pages(document) => self.document(document, file, finds_ahead, emit),
            Job::Records(items) => {
                let mut run = (self.new_run)();
                items.iter().for_each(|item| (self.worker)(Entry { file: file.into(), ..exported(item) }, &mut run));
                emit(Done::Entries(run, items.len() as u64))
            }
            Job::Lines(batch) => self.lines(&batch, file, emit),
            Job::End(error) => emit(Done::End { is_document: false, error }),
        }
    }

    fn lines(&mut self, batch: &Batch, file: &str, emit: Emit<'_, Done<Run>>) -> Result<()> {
        let (mut run, mut count, mut seen) = ((self.new_run)(), 0, Seen::default());
        for line in batch.lines() {
            let (mut entry, tagged) = self.steps.line_alone(&line);
            entry.file = file.into();
            if entry.record.as_ref().is_some_and(|record| record.back_reference.is_some()) {
                emit(Done::Entries(std::mem::replace(&mut run, (self.new_run)()), std::mem::take(&mut count)))?;
                emit(Done::Seen(std::mem::take(&mut seen)))?;
                emit(Done::PointsBack(Box::new(entry.into_owned()), tagged.spans.into(), tagged.kind))?;
            } else {
                if !tagged.spans.is_empty() {
                    seen.push(&entry.text, tagged);
                }
                (self.worker)(entry, &mut run);
                count += 1;
            }
        }
        emit(Done::Entries(run, count))?;
        emit(Done::Seen(seen))
    }

    fn document(
        &mut self,
        document: Document<'_>,
        file: &str,
        finds_ahead: bool,
        emit: Emit<'_, Done<Run>>,
    ) -> Result<()> {
        let Self { steps, worker, new_run } = self;
        let (mut run, mut count, mut last_page) = (new_run(), 0, None);
        steps.start_list();
        let outcome = steps.with_finder(|steps, finder| {
            let take = |reference| {
                let entry = Entry { file: file.into(), ..steps.found(&reference) };
                let turns_page = std::mem::replace(&mut last_page, entry.page()) != last_page;
                if count >= RUN && (turns_page || count >= 4 * RUN) {
                    emit(Done::Entries(std::mem::replace(&mut run, new_run()), std::mem::take(&mut count) as u64))?;
                }
                worker(entry, &mut run);
                count += 1;
                Ok(())
            };
            if finds_ahead {
                produce_ahead(|found| finder.find(document, found), take)
            } else {
                finder.find(document, take)
            }
        });
        emit(Done::Entries(run, count as u64))?;
        emit(Done::End { is_document: true, error: outcome.err() })
    }
}
