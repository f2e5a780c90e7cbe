//! Options that several commands take.

use std::io::IsTerminal;
use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use shoshi::read::Plain;
use shoshi::{Format, Model, Pipeline};

use super::{Reader, Style};

const MOST_THREADS: u64 = 1024;

#[derive(clap::Args)]
pub struct ModelArgs {
    /// A model from `shoshi train` [default: the built-in model]
    #[arg(short, long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// The dictionary that the model was trained with, if the model does not carry it
    #[arg(long, value_name = "FILE", requires = "model")]
    pub dictionary: Option<PathBuf>,
}

impl ModelArgs {
    pub fn open(&self) -> shoshi::Result<Model> {
        match &self.model {
            Some(path) => Model::open(path, self.dictionary.as_deref()),
            None => Model::embedded(),
        }
    }
}

#[derive(clap::Args)]
pub struct InputArgs {
    /// Files of references, plain or gzipped; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub files: Vec<PathBuf>,
    /// What each line holds [default: jsonl for a line like {"...}, else lines]
    #[arg(long, value_enum, value_name = "KIND", ignore_case = true)]
    pub input: Option<LineKind>,
}

impl InputArgs {
    /// The reader of these files, in which plain text is a reference a line.
    pub fn reader(&self, model: &Model, threads: &ThreadArgs) -> Reader<'_> {
        let mut pipeline = Pipeline::new(model);
        pipeline.threads = threads.count();
        pipeline.reading.plain = match self.input {
            None => Plain::Lines,
            Some(LineKind::Lines) => Plain::OnlyText,
            Some(LineKind::Jsonl) => Plain::OnlyJson,
        };
        Reader { files: &self.files, pipeline, keeps_every_entry: true }
    }

    /// The same, for a command that prints its entries.
    pub fn reader_for(&self, model: &Model, output: &OutputArgs) -> Reader<'_> {
        Reader { keeps_every_entry: output.style().keeps_every_entry(), ..self.reader(model, &output.threads) }
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum LineKind {
    /// A reference
    Lines,
    /// A JSON object with the reference as "text"
    Jsonl,
}

#[derive(clap::Args)]
pub struct OutputArgs {
    /// The output format [default: text on a terminal, else jsonl]
    #[arg(short, long, value_parser = formats_and(&[]), ignore_case = true)]
    pub format: Option<String>,
    #[command(flatten)]
    pub threads: ThreadArgs,
}

impl OutputArgs {
    pub fn style(&self) -> Style {
        match &self.format {
            Some(name) => Format::from_name(name).map_or(Style::Text, Style::Export),
            None if std::io::stdout().is_terminal() => Style::Text,
            None => Style::Export(Format::Jsonl),
        }
    }

    pub fn threads(&self) -> usize {
        self.threads.count()
    }
}

#[derive(clap::Args)]
pub struct ThreadArgs {
    /// Threads to work on; the output is the same for any number [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS))]
    threads: Option<usize>,
}

impl ThreadArgs {
    pub fn count(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get))
    }

    /// Sizes the pool on which the library trains and mines.
    pub fn start_pool(&self) -> Result<(), rayon::ThreadPoolBuildError> {
        rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build_global()
    }
}

/// The values of `--format`, with a command's own.
pub fn formats_and(more: &[&'static str]) -> PossibleValuesParser {
    PossibleValuesParser::new(["text"].iter().chain(&Format::ALL.map(Format::name)).chain(more).copied())
}
