//! From lines to entries: parsed on any thread, and completed from earlier lines in order.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use shoshi::formats::Entry;
use shoshi::input::json_fault;
use shoshi::record::{History, Record};
use shoshi::{Model, Parser, Span};

use super::lines::{Batch, LONGEST_LINE, batches};
use super::options::LineKind;
use super::{InputArgs, OutputArgs, Printer, Rendered, ThreadArgs, Unit, input_name, map_in_order, progress, warn};

/// Parses every line and prints it, as `new_worker`'s closure pushes it. `columns` names [`Entry::cells`].
pub fn print_references<Worker: FnMut(Entry<'_>, &mut Rendered)>(
    (input, output): (&InputArgs, &OutputArgs),
    model: &Model,
    columns: &'static [&'static str],
    new_worker: impl Fn() -> Worker + Sync,
) -> Result<()> {
    let mut printer = Printer::new(output.style(), columns);
    let empty = printer.rendered();
    let outcome =
        Reader::new(input, output, model).run(|| empty.clone(), new_worker, |rendered| printer.print(&rendered));
    // What was printed before an error is still a whole document.
    outcome.and(printer.finish())
}

/// Reads references, one a line.
pub struct Reader<'a> {
    input: &'a InputArgs,
    model: &'a Model,
    threads: usize,
    /// Otherwise a line that is no reference is named on standard error.
    keeps_every_line: bool,
}

impl<'a> Reader<'a> {
    pub fn new(input: &'a InputArgs, output: &OutputArgs, model: &'a Model) -> Self {
        Self { input, model, threads: output.threads(), keeps_every_line: output.style().keeps_every_entry() }
    }

    /// A reader for a command that prints no entries.
    pub fn without_output(input: &'a InputArgs, threads: &ThreadArgs, model: &'a Model) -> Self {
        Self { input, model, threads: threads.count(), keeps_every_line: true }
    }

    /// Gives each line's entry to a worker, which adds what it makes of it to a `Run` of neighbouring lines.
    /// `consume` gets the runs in order. Refused lines are named on standard error, and get an entry too.
    pub fn run<Run: Send, Worker: FnMut(Entry<'_>, &mut Run)>(
        &self,
        new_run: impl Fn() -> Run + Sync,
        new_worker: impl Fn() -> Worker + Sync,
        mut consume: impl FnMut(Run) -> Result<()>,
    ) -> Result<()> {
        let new_parser = || {
            let (mut parser, mut worker, new_run) = (Parser::new(self.model), new_worker(), &new_run);
            move |batch: shoshi::Result<_>| batch.map(|batch| self.parse(&batch, &mut parser, new_run, &mut worker))
        };
        let bar = if is_writing_to_file() { progress("lines", None, Unit::Items) } else { ProgressBar::hidden() };
        let (mut history, mut worker, mut unread_files) = (History::new(), None, 0);
        map_in_order(batches(self.input), self.threads, new_parser, |parsed| {
            let parsed = match parsed {
                Ok(parsed) => parsed,
                Err(error) if self.input.files.len() == 1 => return Err(error.into()),
                Err(error) => {
                    bar.suspend(|| warn(error));
                    unread_files += 1;
                    return Ok(());
                }
            };
            if parsed.first_line == 1 {
                history.clear();
            }
            bar.inc(parsed.lines.len() as u64);
            for (line, number) in parsed.lines.into_iter().zip(parsed.first_line..) {
                let (text, spans) = (&parsed.texts[line.text], &parsed.spans[line.spans]);
                match line.outcome {
                    Outcome::Done => history.remember(text, spans),
                    Outcome::Remark(remark) => {
                        bar.suspend(|| warn(format_args!("{}:{number}: {remark}", input_name(parsed.path).display())));
                        history.remember(text, spans);
                    }
                    Outcome::PointsBack { before, confidence, id } => {
                        consume(before)?;
                        let record = history.record(text, spans, self.model.dictionary());
                        let (record, id, mut run) = (record.as_ref(), id.as_deref(), new_run());
                        let entry = Entry { text, spans, confidence, record, id, ..Entry::default() };
                        worker.get_or_insert_with(&new_worker)(entry, &mut run);
                        consume(run)?;
                    }
                }
            }
            consume(parsed.last_run)
        })?;
        ensure!(unread_files == 0, "{unread_files} of {} files could not be read", self.input.files.len());
        Ok(())
    }

    fn parse<'p, Run>(
        &self,
        batch: &Batch<'p>,
        parser: &mut Parser,
        new_run: impl Fn() -> Run,
        worker: &mut impl FnMut(Entry<'_>, &mut Run),
    ) -> Parsed<'p, Run> {
        let (mut texts, mut all_spans, mut lines, mut run) = (String::new(), Vec::new(), Vec::new(), new_run());
        for (bytes, is_cut) in batch.lines() {
            let Request { text, id, fault } = Request::read(bytes, is_cut, self.input.input);
            let parse =
                fault.map_or_else(|| parser.parse_with_confidence(&text).map_err(|error| error.to_string()), Err);
            let (spans, confidence) = parse.as_ref().map_or((&[][..], 0.0), |parse| (parse.spans, parse.confidence));
            let error = parse.err();
            let record = if error.is_none() { Record::new(&text, spans, self.model.dictionary()) } else { None };
            let starts = (texts.len(), all_spans.len());
            if error.is_none() {
                texts.push_str(&text);
                all_spans.extend_from_slice(spans);
            }
            let outcome = if record.as_ref().is_some_and(|record| record.back_reference.is_some()) {
                Outcome::PointsBack { before: std::mem::replace(&mut run, new_run()), confidence, id }
            } else {
                let spans = if record.is_some() { spans } else { &[] };
                let entry = Entry { text: &text, spans, confidence, record: record.as_ref(), ..Entry::default() };
                worker(Entry { error: error.as_deref(), id: id.as_deref(), ..entry }, &mut run);
                let is_left_out = record.is_none() && !self.keeps_every_line && !text.trim().is_empty();
                error.or(is_left_out.then(|| "not a reference: left out".into())).map_or(Outcome::Done, Outcome::Remark)
            };
            lines.push(Line { text: starts.0..texts.len(), spans: starts.1..all_spans.len(), outcome });
        }
        Parsed { path: batch.path, first_line: batch.first_line, texts, spans: all_spans, lines, last_run: run }
    }
}

/// A batch after its worker, with what the list's history needs of each line.
struct Parsed<'a, Run> {
    path: &'a Path,
    first_line: u64,
    texts: String,
    spans: Vec<Span>,
    lines: Vec<Line<Run>>,
    last_run: Run,
}

struct Line<Run> {
    text: Range<usize>,
    spans: Range<usize>,
    outcome: Outcome<Run>,
}

enum Outcome<Run> {
    Done,
    /// Done, with a message for standard error.
    Remark(String),
    /// The line takes values from an earlier one, so it waits for its turn. It ends the run `before` it.
    PointsBack {
        before: Run,
        confidence: f32,
        id: Option<String>,
    },
}

/// What a line asks to have parsed.
struct Request<'a> {
    text: Cow<'a, str>,
    /// The `id` of a JSON line, as JSON.
    id: Option<String>,
    fault: Option<String>,
}

impl<'a> Request<'a> {
    fn read(bytes: &'a [u8], is_cut: bool, kind: Option<LineKind>) -> Self {
        #[derive(serde::Deserialize)]
        struct Object<'a> {
            #[serde(borrow)]
            text: Cow<'a, str>,
            id: Option<serde_json::Value>,
        }

        let is_object = || matches!(bytes.trim_ascii(), [b'{', b'"', .., b'}']);
        let is_json = kind.map_or_else(is_object, |kind| kind == LineKind::Jsonl);
        let fault = match str::from_utf8(bytes) {
            _ if is_cut => format!("the line is over the limit of {LONGEST_LINE} bytes"),
            Err(error) => format!("byte {} is not UTF-8: convert the input, as with iconv", error.valid_up_to() + 1),
            Ok(text) if !is_json || text.trim().is_empty() => {
                return Self { text: text.into(), id: None, fault: None };
            }
            Ok(json) => match serde_json::from_str(json) {
                Ok(Object { text, id }) => return Self { text, id: id.map(|id| id.to_string()), fault: None },
                Err(error) => format!("not a JSON object with \"text\": {}", json_fault(&error)),
            },
        };
        Self { text: String::from_utf8_lossy(bytes), id: None, fault: Some(fault) }
    }
}

/// Into a pipe, the output may reach the terminal, where a progress bar would garble it.
fn is_writing_to_file() -> bool {
    std::fs::metadata("/dev/stdout").is_ok_and(|output| output.is_file())
}
