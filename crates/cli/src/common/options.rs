//! Options that several commands take.

use std::io::IsTerminal;
use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use shoshi::read::{Encoding, Plain};
use shoshi::{Format, Model, Pipeline};

use super::{Reader, Style, destination};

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
    /// Lists of references, documents, exports, or folders of them; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub files: Vec<PathBuf>,
    /// What each line holds [default: jsonl for a line like {"...}, else lines]
    #[arg(long, value_enum, value_name = "KIND", ignore_case = true)]
    pub input: Option<LineKind>,
    #[command(flatten)]
    pub encoding: EncodingArgs,
}

#[derive(clap::Args)]
pub struct EncodingArgs {
    /// The encoding of the input, such as shift_jis, gbk, euc-kr or windows-1251 [default: UTF-8]
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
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
        pipeline.reading.encoding = self.encoding.encoding;
        Reader { files: &self.files, pipeline, output: None }
    }

    /// The same, for a command that prints its entries.
    pub fn reader_for<'a>(&'a self, model: &Model, output: &'a OutputArgs) -> Reader<'a> {
        Reader { output: Some(output), ..self.reader(model, &output.threads) }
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
    /// The output format [default: by the ending of --output, or text on a terminal, else jsonl]
    #[arg(short, long, value_parser = formats_and(&[]), ignore_case = true)]
    pub format: Option<String>,
    /// The file to write; an earlier one of that format is replaced only when the new one is whole
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Leave out the references whose confidence is lower
    #[arg(long, value_name = "P", default_value_t = 0.0, value_parser = probability, hide_default_value = true)]
    pub min_confidence: f32,
    #[command(flatten)]
    pub threads: ThreadArgs,
}

pub fn probability(value: &str) -> Result<f32, &'static str> {
    value.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("give a number from 0 to 1")
}

/// Each format's name, the ending of its files, and how they start. A BibTeX file may start with a comment.
const FILE_KINDS: [(&str, &str, &[&str]); 10] = [
    ("jsonl", "jsonl", &["{"]),
    ("csl", "json", &["["]),
    ("bibtex", "bib", &["@", "%"]),
    ("biblatex", "bib", &["@", "%"]),
    ("ris", "ris", &["TY "]),
    ("tei", "xml", &["<?xml"]),
    ("jats", "xml", &["<?xml"]),
    ("csv", "csv", &["key,"]),
    ("html", "html", &["<!DOCTYPE html>"]),
    // Nothing tells text for people from a list that someone typed.
    ("text", "txt", &[]),
];

impl OutputArgs {
    /// The name of the format, in lower case.
    pub fn format_name(&self) -> &'static str {
        let ending = self.output.as_ref().and_then(|path| path.extension());
        let chosen = FILE_KINDS.iter().find(|(name, usual, _)| match &self.format {
            Some(format) => format.eq_ignore_ascii_case(name),
            None => ending.is_some_and(|ending| ending.eq_ignore_ascii_case(usual)),
        });
        let is_for_people = self.output.is_none() && std::io::stdout().is_terminal();
        chosen.map_or(if is_for_people { "text" } else { "jsonl" }, |kind| kind.0)
    }

    pub fn style(&self) -> Style {
        Format::from_name(self.format_name()).map_or(Style::Text, Style::Export)
    }

    /// Sends the output to its file, if it has one, unless that would cost an input or a file of another kind.
    pub(super) fn open(&self, inputs: &[PathBuf]) -> anyhow::Result<()> {
        let Some(path) = self.output.as_ref().filter(|path| path.as_os_str() != "-") else { return Ok(()) };
        if let Ok(real) = path.canonicalize() {
            let is_input = inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real));
            anyhow::ensure!(!is_input, "{} is an input, and would be overwritten: name another file", path.display());
        }
        let name = self.format_name();
        let starts = FILE_KINDS.iter().filter(|kind| kind.0 == name).flat_map(|kind| kind.2);
        let is_of_kind = |start: &[u8]| starts.into_iter().any(|known| start.starts_with(known.as_bytes()));
        destination::redirect(destination::check_replaceable(path, &format!("{name} output"), is_of_kind)?);
        Ok(())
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
