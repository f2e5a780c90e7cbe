//! `shoshi extract`.

mod html;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SendError, SyncSender, sync_channel};

use anyhow::{Result, ensure};
use shoshi::formats::{Entry, Format};
use shoshi::lists::{Exporter, Finder, ListModel, Reference};
use shoshi::record::History;
use shoshi::{Error, Model, Parse, Parser};

use crate::common::{self, ModelArgs, OutputArgs, Printer, Rendered, Style, input_name, map_in_order, warn};

const EXAMPLES: &str = "\
Examples:
  pdftotext -layout paper.pdf - | shoshi extract
  tesseract page.png - -l jpn+eng hocr | shoshi extract --format bibtex
  shoshi extract book.alto.xml --format html > book.html
  shoshi extract papers/*.txt --format csv > references.csv
  cat page-*.hocr | shoshi extract --format jsonl";

const COLUMNS: &[&str] = &["file", "page"];
/// How many parts of a document may wait for the next step.
const BACKLOG: usize = 16;

/// Find and parse the references on pages of text or OCR output
///
/// Reads plain text, hOCR, ALTO or Tesseract's TSV, known by the content. Each file is one document; join the files of
/// a book's pages with `cat`, so that a reference can run from one into the next. A pasted bibliography works too.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("format", |arg| arg.value_parser(common::formats_and(&["html"]))))]
pub struct Args {
    /// Documents, plain or gzipped; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    model: ModelArgs,
    /// A list finder from `shoshi train-lists` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    list_model: Option<PathBuf>,
}

/// A list, or part of a long one, ready to print.
enum Output {
    Entries(Rendered),
    Html(html::Pages),
}

pub fn run(args: Args) -> Result<()> {
    let model = args.model.open()?;
    let lists = args.list_model.as_deref().map_or_else(ListModel::embedded, ListModel::open)?;
    let is_html = args.output.format.as_ref().is_some_and(|format| format.eq_ignore_ascii_case("html"));
    let (style, mut failures) = (args.output.style(), 0);
    let mut printer = Printer::new(style, COLUMNS);
    let empty = printer.rendered();
    let new_output = || if is_html { Output::Html(html::Pages::default()) } else { Output::Entries(empty.clone()) };
    if is_html {
        common::print(&html::head())?;
    }
    // Each document streams through a channel of its own, so that a book is never held whole.
    let (queue, documents) = sync_channel::<Receiver<shoshi::Result<Output>>>(args.output.threads());
    let jobs = args.files.iter().map_while(move |path| {
        let (sender, receiver) = sync_channel(BACKLOG);
        queue.send(receiver).ok().map(|()| (path, sender))
    });
    let has_spare_threads = args.output.threads() >= 2 * args.files.len();
    let new_worker = || {
        let (mut finder, mut worker) = (Finder::new(&lists), Worker::new(&model, style));
        move |(path, sender): (&PathBuf, _)| {
            let find = if has_spare_threads { find_ahead } else { find };
            worker.extract(path, |take| find(path, &mut finder, take), new_output, &sender)
        }
    };
    let outcome = std::thread::scope(|scope| {
        let threads = args.output.threads().min(args.files.len());
        let workers = scope.spawn(move || map_in_order(jobs, threads, new_worker, Ok));
        for output in documents.into_iter().flatten() {
            match output {
                Ok(Output::Entries(rendered)) => printer.print(&rendered)?,
                Ok(Output::Html(pages)) => common::print(&pages.finish())?,
                Err(error) => {
                    warn(error);
                    failures += 1;
                }
            }
        }
        workers.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    outcome.and(if is_html { common::print(html::FOOT) } else { printer.finish() })?;
    ensure!(failures == 0, "{failures} of {} documents could not be read in full", args.files.len());
    Ok(())
}

/// Takes a document's references in turn.
type Take<'a> = &'a mut dyn FnMut(Reference) -> shoshi::Result<()>;

fn find(path: &Path, finder: &mut Finder, take: Take<'_>) -> shoshi::Result<()> {
    finder.read(shoshi::input::open(path)?, take).map_err(|error| error.in_file(input_name(path)))
}

/// Finds on another thread, while this one parses what has been found. The two are about equal work.
fn find_ahead(path: &Path, finder: &mut Finder, take: Take<'_>) -> shoshi::Result<()> {
    /// Enough references to hide the cost of waking a thread.
    const BATCH: usize = 64;
    std::thread::scope(|scope| {
        let (sender, batches) = sync_channel(BACKLOG);
        let finding = std::thread::Builder::new().spawn_scoped(scope, move || {
            let mut batch = Vec::new();
            let outcome = find(path, finder, &mut |reference| {
                batch.push(reference);
                if batch.len() < BATCH { Ok(()) } else { sender.send(std::mem::take(&mut batch)).map_err(closed) }
            });
            _ = sender.send(batch);
            outcome
        })?;
        let taken = batches.into_iter().flatten().try_for_each(take);
        taken.and(finding.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn closed<T>(_: SendError<T>) -> Error {
    Error::Invalid("the output is closed".into())
}

struct Worker<'a> {
    model: &'a Model,
    style: Style,
    parser: Parser,
    history: History,
    exporter: Exporter,
}

impl<'a> Worker<'a> {
    fn new(model: &'a Model, style: Style) -> Self {
        Self { model, style, parser: Parser::new(model), history: History::new(), exporter: Exporter::default() }
    }

    fn extract(
        &mut self,
        path: &Path,
        find: impl FnOnce(Take<'_>) -> shoshi::Result<()>,
        new_output: impl Fn() -> Output,
        sender: &SyncSender<shoshi::Result<Output>>,
    ) {
        /// A long list is printed in parts of about this many references, each ending with a page.
        const PART: usize = 256;
        let is_piped = path == Path::new("-");
        if is_piped && std::io::stdin().is_terminal() {
            warn("paste pages or a bibliography, and end with Ctrl-D");
        }
        let file = if is_piped { "".into() } else { path.to_string_lossy() };
        let (mut output, mut count, mut last) = (new_output(), 0, None);
        let mut take = |reference: Reference| {
            let page = reference.places(0..1).next().map_or(0, |place| place.page);
            let (last_list, last_page) = last.replace((reference.list, page)).unzip();
            if last_list != Some(reference.list) {
                self.history.clear();
            }
            if count >= PART && (last_page != Some(page) || count >= 4 * PART) {
                count = 0;
                let part = std::mem::replace(&mut output, new_output());
                sender.send(Ok(part)).map_err(closed)?;
            }
            count += 1;
            self.push(&file, page, &reference, &mut output);
            Ok(())
        };
        let outcome = find(&mut take);
        _ = sender.send(Ok(output));
        if let Err(error) = outcome {
            _ = sender.send(Err(error));
        } else if last.is_none() && self.style == Style::Text && std::io::stderr().is_terminal() {
            warn(format_args!("{}: no reference list found", input_name(path).display()));
        }
    }

    fn push(&mut self, file: &str, page: u32, reference: &Reference, output: &mut Output) {
        let (parse, error) = match self.parser.parse_with_confidence(&reference.text) {
            Ok(parse) => (parse, None),
            Err(error) => (Parse { spans: &[], confidence: 0.0 }, Some(error.to_string())),
        };
        let record = self.history.record(&reference.text, parse.spans, self.model.dictionary());
        let page = (page + 1).to_string();
        let is_left_out = record.is_none() && !self.style.keeps_every_entry();
        if let Some(cause) = error.as_deref().or(is_left_out.then_some("not a reference: left out")) {
            warn(format_args!(
                "{file}{}page {page}: {:.40}…: {cause}",
                if file.is_empty() { "" } else { ": " },
                reference.text
            ));
        }
        match output {
            Output::Html(pages) => pages.push(file, reference, parse.spans),
            Output::Entries(rendered) => {
                let entry = match self.style {
                    Style::Export(Format::Jsonl) => self.exporter.entry(file, reference, parse, record.as_ref()),
                    _ => reference.entry(parse, record.as_ref()),
                };
                rendered.push(&Entry { error: error.as_deref(), cells: &[file, &page], ..entry });
            }
        }
    }
}
