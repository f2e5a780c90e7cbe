//! `shoshi extract`.

mod html;

use std::path::PathBuf;

use anyhow::Result;
use shoshi::lists::ListModel;
use shoshi::{Entry, Pipeline};

use crate::common::{self, EncodingArgs, ModelArgs, OutputArgs, Reader, Rendered};

const EXAMPLES: &str = "\
Examples:
  shoshi extract paper.pdf -o references.bib
  shoshi extract papers/ --min-confidence 0.8 -o references.csv
  tesseract page.png - -l jpn+eng hocr | shoshi extract --format bibtex
  shoshi extract book.alto.xml --format html > book.html
  cat page-*.hocr | shoshi extract --format jsonl";

/// Find and parse the references in documents
///
/// Reads PDF, docx, HTML, LaTeX's .bbl, plain text and the output of OCR engines, known by the content. Each file is one
/// document; join the files of a book's pages with `cat`, so that a reference can run from one into the next. A pasted bibliography works too.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("format", |arg| arg.value_parser(common::formats_and(&["html"]))))]
pub struct Args {
    /// Documents, plain or gzipped, or folders of them; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    model: ModelArgs,
    /// A list finder from `shoshi train-lists` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    list_model: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let mut pipeline = Pipeline::new(&args.model.open()?);
    pipeline.lists = args.list_model.as_deref().map(ListModel::open).transpose()?;
    pipeline.threads = args.output.threads();
    pipeline.reading.encoding = args.encoding.encoding;
    let reader = Reader { files: &args.files, pipeline, output: Some(&args.output) };
    if args.output.format_name() == "html" {
        return print_html(&reader);
    }
    let push = |entry: Entry<'_>, rendered: &mut Rendered| rendered.push(&entry);
    reader.print(args.output.style(), |export| export.has_files = true, || push)
}

fn print_html(reader: &Reader<'_>) -> Result<()> {
    // The head waits until the output is open.
    let mut head = Some(html::head());
    let mut print = |part: &str| common::print_data((head.take().unwrap_or_default() + part).as_bytes());
    let push = |entry: Entry<'_>, pages: &mut html::Pages| pages.push(&entry);
    let outcome = reader.run(html::Pages::default, || push, |pages| print(&pages.finish()));
    outcome.and(print(html::FOOT).and_then(|()| common::destination::finish()))
}
