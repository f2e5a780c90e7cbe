//! `shoshi train`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;
use shoshi::{Method, Model};
use shoshi_train::published::Part;
use shoshi_train::{self as train, Corpus, Example, Learner, Options, Size, corpus};

use super::dictionary::{self, WORD_LIST_HELP, WordList};
use crate::common::{ThreadArgs, Unit, check_stored, progress};

/// Train a model on labelled references
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shoshi train --from default corrected.jsonl -o house.model
  shoshi train --from default --words journal=our-journals.txt corrected.jsonl -o house.model
  shoshi train --learner quick ours.tei.xml=3 theirs.jsonl.gz -o new.model
  shoshi train --method svm-hmm --without hmm corrected.jsonl -o svm.model")]
pub struct Args {
    /// Labelled references as JSONL, AnyStyle XML, GROBID TEI or JATS, plain or gzipped.
    /// FILE=3 counts that corpus three times; without a weight, a large corpus is weighed down
    #[arg(required = true, value_name = "CORPUS")]
    corpora: Vec<PathBuf>,
    /// The model to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    training: TrainingArgs,
    /// The dictionary to train with, in place of the default one
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// Leave that dictionary out of the model, which then opens only together with it
    #[arg(long, requires = "dictionary", conflicts_with = "words")]
    dictionary_apart: bool,
    /// Labelled references, not among the corpora, to calibrate confidence on (crf)
    #[arg(long, value_name = "CORPUS")]
    calibrate: Vec<PathBuf>,
    #[command(flatten)]
    threads: ThreadArgs,
}

/// The options that `train`, `eval --folds` and `review` share.
#[derive(clap::Args)]
pub struct TrainingArgs {
    /// The method [default: crf, or that of --from]
    #[arg(long, value_enum, ignore_case = true)]
    method: Option<MethodName>,
    /// Adapt this model, or the built-in one, instead of starting from nothing
    #[arg(long, value_name = "default|FILE")]
    from: Option<PathBuf>,
    #[arg(long, value_name = "LIST=FILE", help = WORD_LIST_HELP, value_parser = WordList::parse)]
    words: Vec<WordList>,
    /// How thorough to be (crf)
    #[arg(long, value_enum, default_value = "thorough")]
    learner: LearnerName,
    /// Keep the model small enough for firmware (crf)
    #[arg(long)]
    tiny: bool,
    /// The passes over the corpora [default: by their size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    passes: Option<u32>,
    /// Decides every random choice: the same corpora and seed give the same file
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Leave out a part of a published method, for comparison
    #[arg(long, value_name = "PART", value_delimiter = ',', value_parser = parts())]
    without: Vec<Part>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodName {
    /// Shoshi's own: the fastest and the most accurate
    Crf,
    /// Arauchi et al. (2012): one CRF cuts a reference, and another labels the parts
    TwoStageCrf,
    /// Okada et al. (2004): rules cut a reference, and SVMs and an HMM label the parts
    SvmHmm,
}

fn parts() -> impl TypedValueParser<Value = Part> {
    PossibleValuesParser::new(Part::ALL.map(|part| PossibleValue::new(part.name()).help(part.description())))
        .try_map(|name| Part::ALL.into_iter().find(|part| part.name() == name).ok_or("no such part"))
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LearnerName {
    /// The linear model alone, in a fifth of the time
    Quick,
    /// Also the network that rescores the unsure stretch of a reference
    Thorough,
}

impl TrainingArgs {
    pub fn options(&self) -> Result<Options> {
        let open =
            |path: &Path| if path.as_os_str() == "default" { Model::embedded() } else { Model::open(path, None) };
        let from = self.from.as_deref().map(open).transpose()?;
        let method = self.method.map(|name| match name {
            MethodName::Crf => Method::Crf,
            MethodName::TwoStageCrf => Method::TwoStageCrf,
            MethodName::SvmHmm => Method::SvmHmm,
        });
        Ok(Options {
            method: method.or(from.as_ref().map(Model::method)).unwrap_or_default(),
            from,
            words: (!self.words.is_empty()).then(|| dictionary::read(&self.words)).transpose()?,
            learner: match self.learner {
                LearnerName::Quick => Learner::Quick,
                LearnerName::Thorough => Learner::Thorough,
            },
            size: if self.tiny { Size::Tiny } else { Size::Full },
            passes: self.passes,
            seed: self.seed,
            without: self.without.clone(),
            ..Options::default()
        })
    }
}

/// Reads `FILE` or `FILE=WEIGHT`.
fn read_weighted(argument: &Path) -> Result<(Vec<Example>, Option<f32>)> {
    let split = argument.to_str().filter(|_| !argument.exists()).and_then(|argument| argument.rsplit_once('='));
    match split.and_then(|(path, weight)| Some((path, weight.parse().ok()?))) {
        Some((path, weight)) => {
            ensure!(weight > 0.0 && weight <= 100.0, "{}: a weight is above 0 and at most 100", argument.display());
            Ok((corpus::read(path.as_ref())?, Some(weight)))
        }
        None => Ok((corpus::read(argument)?, None)),
    }
}

pub fn run(args: Args) -> Result<()> {
    let output = check_stored(&args.output, "model", |path| Model::open(path, None))?;
    args.threads.start_pool()?;
    let mut options = args.training.options()?;
    options.dictionary = args.dictionary.as_deref().map(dictionary::read_file).transpose()?;
    options.dictionary_apart = args.dictionary_apart;
    for path in &args.calibrate {
        options.calibration.extend(corpus::read(path)?);
    }
    let read: Vec<_> = args.corpora.par_iter().map(|argument| read_weighted(argument)).collect();
    let read = read.into_iter().collect::<Result<Vec<_>>>()?;
    let corpora: Vec<_> = read.iter().map(|(examples, weight)| Corpus { examples, weight: *weight }).collect();
    let bar = progress("training", Some(1), Unit::Items);
    let model = train::train(&corpora, &options, &|done, total| {
        bar.set_length(total);
        bar.set_position(done);
    })?;
    output.write(&model)
}
