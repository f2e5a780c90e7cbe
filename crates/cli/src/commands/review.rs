//! `shoshi review`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use shoshi::lists::ListModel;
use shoshi::read::Plain;
use shoshi::{Method, Model};
use shoshi_train::Options;

use super::train::TrainingArgs;
use crate::common::{InputArgs, ModelArgs, Reported, ThreadArgs, print_data, warn};
use crate::review::{self, Checker, Corrections, File, Inbox, Models, Queue, Retraining, Session};
use crate::web::Server;
use crate::web::view::{Document, read_documents};

const EXAMPLES: &str = "\
Examples:
  shoshi review paper.pdf
  shoshi review paper.pdf --format bibtex > paper.bib
  shoshi review --pages paper.txt
  shoshi review volume-*.txt -o house.jsonl --save-model house.model
  shoshi review --model house.model references.txt";

/// Check references in a local web page, retrain on them, and take the list away
///
/// Reads documents, lists and folders. With no file, the page takes dropped files and pasted lists. It shows the least
/// sure references first. Each change is saved at once, and the same command resumes.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Take plain text for pages on which to find references, as `shoshi extract` does [default: a reference a line]
    #[arg(long, conflicts_with = "input")]
    pages: bool,
    /// A list finder from `shoshi train-lists` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    list_model: Option<PathBuf>,
    /// Print the checked list in this format, and serve no page
    #[arg(short, long, value_parser = PossibleValuesParser::new(review::formats()), ignore_case = true)]
    format: Option<String>,
    /// The file of accepted references, which is a corpus for `shoshi train`
    #[arg(short = 'o', long, value_name = "FILE", default_value = "corrections.jsonl", alias = "output")]
    corrections: PathBuf,
    /// Where retraining writes the model; without --model, the review resumes with it
    /// [default: NAME.review.model for the corrections NAME.jsonl]
    #[arg(long, value_name = "FILE")]
    save_model: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: any free one]
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten, next_help_heading = "Retraining")]
    training: TrainingArgs,
}

impl Args {
    fn is_html(&self) -> bool {
        self.format.as_ref().is_some_and(|format| format.eq_ignore_ascii_case("html"))
    }
}

pub fn run(args: Args) -> Result<()> {
    let is_export = args.format.is_some();
    let corrections =
        if is_export { Corrections::read(&args.corrections) } else { Corrections::open(&args.corrections) }?;
    let output = args.save_model.clone().unwrap_or_else(|| args.corrections.with_extension("review.model"));
    ensure!(!is_same_file(&output, &args.corrections), "the model and the corrections need different files");
    let server = (!is_export).then(|| Server::bind(args.port)).transpose()?;
    args.threads.start_pool()?;
    let (models, options) = models(&args, &output, &corrections)?;
    let (queue, inbox) = read(&args, models.latest(), &corrections)?;
    let Some(server) = server else { return export(&args, &queue, &corrections, &models) };

    warn(format_args!("references: {}; corrections go to {}", queue.in_order().count(), args.corrections.display()));
    let overwrites_start = args.model.model.as_ref().is_some_and(|start| is_same_file(start, &output));
    let mut session = Session::with(queue, corrections, &models, Retraining { options, output }, inbox);
    session.overwrites_start = overwrites_start;
    warn(format_args!("open {} in your browser; Ctrl+C stops the server", server.url()));
    review::serve(&session, &if session.takes_files() { server.with_uploads() } else { server });
    Ok(())
}

/// The models that parse, and the options with which retraining adapts the first of them.
fn models(args: &Args, output: &Path, corrections: &Corrections) -> Result<(Models, Options)> {
    let (mut model, mut options) = (args.model.open()?, args.training.options()?);
    match &options.from {
        Some(from) if args.model.model.is_none() => model = from.clone(),
        // The published methods cannot adapt, and learn from the corrections alone.
        None if options.method == Method::Crf => {
            options.method = model.method();
            options.from = (model.method() == Method::Crf).then(|| model.clone());
        }
        _ => {}
    }
    let mut models = Models::new(&model);
    if output.exists() {
        // This also keeps retraining from writing over a file that is no model.
        let saved = Model::open(output, None).context("remove this file, or choose another with --save-model")?;
        if args.model.model.is_none() {
            warn(format_args!("resuming with the retrained model {}", output.display()));
            models = models.resumed(saved, output, corrections)?;
        }
    }
    Ok((models, options))
}

/// The input as it was mended. If there is none, it is the files of the inbox, which comes too.
fn read(args: &Args, model: &Model, corrections: &Corrections) -> Result<(Queue, Option<Inbox>)> {
    let mut reader = args.input.reader(model, &args.threads);
    reader.pipeline.lists = args.list_model.as_deref().map(ListModel::open).transpose()?;
    if args.pages {
        reader.pipeline.reading.plain = Plain::Pages;
    }
    let (is_standard, mut documents) = (args.input.files == [Path::new("-")], Vec::new());
    if !(is_standard && std::io::stdin().is_terminal()) {
        let outcome = read_documents(&reader, false, |document| {
            documents.push(document);
            Ok(())
        });
        // A file that failed has been named, and has its notice on the page.
        if !documents.iter().any(|document| document.has_text() || args.is_html()) {
            outcome?;
        }
    }
    let is_silent = |document: &Document| !document.has_text() && document.faults.is_empty();
    let inbox =
        (is_standard && documents.iter().all(is_silent)).then(|| Inbox::new(&args.corrections, &reader.pipeline));
    if let Some(inbox) = &inbox {
        documents = inbox.documents().collect();
    }
    let awaits_files = inbox.is_some() && args.format.is_none();
    ensure!(awaits_files || args.is_html() || documents.iter().any(Document::has_text), "the input has no references");
    let mut queue = Queue::default();
    for document in documents {
        let file = File::new(document, &corrections.mends.all);
        if file.misfits > 0 {
            warn(format_args!(
                "{}: {} of its mends do not fit it, and are not made",
                file.document.title(),
                file.misfits
            ));
        }
        queue.insert(queue.files.len(), file)?;
    }
    Ok((queue, inbox))
}

fn export(args: &Args, queue: &Queue, corrections: &Corrections, models: &Models) -> Result<()> {
    if !corrections.path().exists() {
        warn(format_args!("{} does not exist, so all labels are the model's", corrections.path().display()));
    }
    let documents: Vec<_> = queue.files.iter().map(|file| &file.document).collect();
    let print =
        |piece: &str| print_data(piece.as_bytes()).map_err(|error| shoshi::Error::Invalid(format!("{error:#}")));
    Checker::new(corrections, &mut models.guesser()).export(
        &documents,
        args.format.as_deref().unwrap_or_default(),
        print,
    )?;
    if documents.iter().all(|document| document.faults.is_empty()) { Ok(()) } else { Err(Reported.into()) }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    real(one) == real(other)
}
