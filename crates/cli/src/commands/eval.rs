//! `shoshi eval`.

mod report;

use std::path::PathBuf;

use anyhow::Result;
use clap::ArgGroup;
use clap::builder::Resettable;
use shoshi::Model;
use shoshi_train::eval::{self, Prediction, Score};
use shoshi_train::{self as train, Corpus, Example, Options, corpus};

use super::dictionary;
use super::train::TrainingArgs;
use crate::common::{self, ModelArgs, ThreadArgs, Unit};

const EXAMPLES: &str = "\
Examples:
  shoshi eval corrected.jsonl
  shoshi eval --model house.model --confusion --errors corrected.jsonl | less
  shoshi eval --folds 5 --method two-stage-crf corrected.jsonl
  shoshi eval --format jsonl corpora/*.xml";

const DICTIONARY_HELP: &str = "The dictionary that --model was trained with, or the one to train with in --folds";

/// Score a model against labelled references
///
/// Prints, for each corpus, the share of references that are wholly right, the figures of each field and the causes
/// of the errors. Punctuation and cue words such as "pp." may lie inside or outside a field.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_group("TrainingArgs", |options| options.requires("folds")))]
#[command(group(ArgGroup::new("source").args(["model", "folds"])))]
#[command(mut_arg("dictionary", |arg| arg.requires(Resettable::Reset).requires("source").help(DICTIONARY_HELP)))]
pub struct Args {
    /// Labelled references: JSONL, AnyStyle XML, GROBID TEI or JATS, plain or gzipped
    #[arg(value_name = "CORPUS", required = true)]
    corpora: Vec<PathBuf>,
    #[command(flatten)]
    model: ModelArgs,
    /// Also print which fields were taken for which
    #[arg(long)]
    confusion: bool,
    /// Also print each wrong reference, with its labels beside the model's
    #[arg(long, conflicts_with = "format")]
    errors: bool,
    /// The output format
    #[arg(short, long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    threads: ThreadArgs,
    /// Cut the corpora into N parts, and parse each with a model trained on the others
    #[arg(long, value_name = "N", help_heading = "Cross-validation")]
    #[arg(value_parser = clap::value_parser!(u16).range(2..))]
    folds: Option<u16>,
    #[command(flatten, next_help_heading = "Cross-validation")]
    training: TrainingArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Tables
    #[default]
    Text,
    /// An object for each corpus
    Jsonl,
}

pub fn run(args: Args) -> Result<()> {
    args.threads.start_pool()?;
    let corpora = args.corpora.iter().map(|path| corpus::read(path)).collect::<Result<Vec<_>, _>>()?;
    let predictions = if let Some(folds) = args.folds {
        let dictionary = args.model.dictionary.as_deref().map(dictionary::read_file).transpose()?;
        cross_validate(&corpora, folds, &Options { dictionary, ..args.training.options()? })?
    } else {
        let model = args.model.open()?;
        corpora.iter().map(|examples| eval::predict(&model, examples)).collect()
    };
    let mut out = String::new();
    for ((path, examples), predictions) in args.corpora.iter().zip(&corpora).zip(&predictions) {
        let (name, score) = (path.display().to_string(), Score::new(examples, predictions));
        if let Format::Jsonl = args.format {
            out += &report::json(&name, &score)?;
            continue;
        }
        report::figures(&name, &score, &mut out)?;
        if args.confusion {
            report::confusion(&score, &mut out)?;
        }
        for &(index, fault) in score.wrong.iter().filter(|_| args.errors) {
            report::wrong_reference(index, fault, &examples[index], &predictions[index].spans, &mut out)?;
        }
    }
    common::print(&out)
}

fn cross_validate(corpora: &[Vec<Example>], folds: u16, options: &Options) -> shoshi::Result<Vec<Vec<Prediction>>> {
    const STEPS: u64 = 100;
    let bar = common::progress("training", Some(u64::from(folds) * STEPS), Unit::Items);
    let mut steps_before = 0;
    eval::cross_validate(corpora, folds.into(), |training| {
        let training = training.iter().filter(|examples| !examples.is_empty());
        let training: Vec<_> = training.map(|examples| Corpus { examples, weight: None }).collect();
        let advance = |done, total: u64| bar.set_position(steps_before + done * STEPS / total.max(1));
        let model = train::train(&training, options, &advance)?;
        steps_before += STEPS;
        Model::from_bytes(model.into(), None)
    })
}
