//! `shoshi extract`.

mod html;

use std::path::PathBuf;

use anyhow::Result;
use shoshi::lists::ListModel;
use shoshi::{Entry, Pipeline};

use crate::common::{self, ModelArgs, OutputArgs, Reader, Rendered};

const EXAMPLES: &str = "\
Examples:
  pdftotext -layout paper.pdf - | shoshi extract
  tesseract page.png - -l jpn+eng hocr | shoshi extract --format bibtex
  shoshi extract book.alto.xml --format html > book.html
  shoshi extract papers/*.txt --format csv > references.csv
  cat page-*.hocr | shoshi extract --format jsonl";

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

pub fn run(args: Args) -> Result<()> {
    let mut pipeline = Pipeline::new(&args.model.open()?);
    pipeline.lists = args.list_model.as_deref().map(ListModel::open).transpose()?;
    pipeline.threads = args.output.threads();
    let style = args.output.style();
    let reader = Reader { files: &args.files, pipeline, keeps_every_entry: style.keeps_every_entry() };
    if args.output.format.as_ref().is_some_and(|format| format.eq_ignore_ascii_case("html")) {
        common::print(&html::head())?;
        let push = |entry: Entry<'_>, pages: &mut html::Pages| pages.push(&entry);
        let outcome = reader.run(html::Pages::default, || push, |pages| common::print(&pages.finish()));
        return outcome.and(common::print(html::FOOT));
    }
    let push = |entry: Entry<'_>, rendered: &mut Rendered| rendered.push(&entry);
    reader.print(style, |export| export.has_files = true, || push)
}
