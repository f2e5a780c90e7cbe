//! `shoshi review`.

use std::path::PathBuf;

use crate::review::{self, Corrections, Queue, Retraining, Session};
use crate::web::Server;
use anyhow::{Context, Result, ensure};
use shoshi::Entry;
use shoshi::{Method, Model, Parser};

use super::train::TrainingArgs;
use crate::common::{InputArgs, ModelArgs, ThreadArgs, Unit, progress, warn};

const EXAMPLES: &str = "\
Examples:
  shoshi review references.txt
  shoshi review volume-*.txt -o house.jsonl --save-model house.model
  shoshi review --model house.model references.txt
  shoshi extract paper.txt | shoshi review";

/// Correct references in a local web page, and retrain on them
///
/// The page shows the least sure references first. Each change is saved at once, and the same command resumes.
/// Retraining adapts the model that the review started from.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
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

pub fn run(args: Args) -> Result<()> {
    let corrections = Corrections::open(&args.corrections)?;
    let output = args.save_model.clone().unwrap_or_else(|| args.corrections.with_extension("review.model"));
    let is_corrections = std::path::absolute(&output)? == std::path::absolute(&args.corrections)?;
    ensure!(!is_corrections, "the model and the corrections need different files");
    let server = Server::bind(args.port)?;
    args.threads.start_pool()?;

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
    if output.exists() {
        // This also keeps retraining from writing over a file that is no model.
        let saved = Model::open(&output, None).context("remove this file, or choose another with --save-model")?;
        if args.model.model.is_none() {
            warn(format_args!("resuming with the retrained model {}", output.display()));
            model = saved;
        }
    }
    let queue = read(&args, &model)?;

    warn(format_args!("references: {}; corrections go to {}", queue.iter().len(), args.corrections.display()));
    let session = Session::new(queue, corrections, &model, Retraining { options, output });
    warn(format_args!("open {} in your browser; Ctrl+C stops the server", server.url()));
    review::serve(&session, &server);
    Ok(())
}

fn read(args: &Args, model: &Model) -> Result<Queue> {
    let new_worker = || {
        let mut parser = Parser::new(model);
        move |entry: Entry<'_>, run: &mut Vec<_>| {
            // The queue holds the text without its outer spaces, which sway the confidence a little.
            let text = entry.text.trim();
            let again = (text != entry.text).then(|| parser.parse_with_confidence(text).ok()).flatten();
            if entry.error.is_none() {
                run.push((text.to_owned(), again.map_or(entry.confidence, |parse| parse.confidence)));
            }
        }
    };
    let (mut queue, spinner) = (Queue::default(), progress("parsing", None, Unit::Items));
    let enqueue = |run: Vec<(String, f32)>| {
        spinner.inc(run.len() as u64);
        Ok(run.iter().try_for_each(|(text, confidence)| queue.push(text, *confidence))?)
    };
    args.input.reader(model, &args.threads).run(Vec::new, new_worker, enqueue)?;
    ensure!(queue.iter().len() > 0, "the input has no references");
    Ok(queue)
}
