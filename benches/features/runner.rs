//! The Rust library's runner. `driver.py` states the protocol.

use std::path::Path;

use anyhow::{Context, Result};
use shoshi::formats::{Entry, Format, Writer};
use shoshi::link::catalogue::Catalogue;
use shoshi::link::{Builder, Index, Linker, Prepared, Reference, dedupe};
use shoshi::lists::{Finder, ListModel};
use shoshi::phrases::{self, Book, Chunker, Query};
use shoshi::record::{History, Record};
use shoshi::train::{self, Corpus, Options};
use shoshi::{Method, Model, Parser};

/// Does the job to one batch, and counts what that gave.
type Worker<'a> = Box<dyn FnMut(&[&str]) -> Result<usize> + 'a>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, input, size, file] = arguments.first_chunk().context("usage: JOB INPUT SIZE FILE")?;
    // Training and mining read the file themselves.
    let is_read_by_job = ["adapt", "crf", "two-stage-crf", "svm-hmm", "mine", "search"].contains(&job.as_str());
    let text = if is_read_by_job { "\n".into() } else { std::fs::read_to_string(input)? };
    let lines: Vec<&str> = text.split_terminator('\n').collect();
    let mut worker = worker(job, input.as_ref(), file.as_ref())?;
    for _ in std::io::stdin().lines() {
        println!("{}", lines.chunks(size.parse()?).map(&mut worker).sum::<Result<usize>>()?);
    }
    Ok(())
}

fn worker<'a>(job: &str, input: &'a Path, file: &'a Path) -> Result<Worker<'a>> {
    let model = if job == "parse" && file != "" { Model::open(file, None) } else { Model::embedded() }?;
    let (mut parser, mut list) = (Parser::new(&model), List { parser: Parser::new(&model), history: History::new() });
    let learn = move |options| -> Worker<'a> { Box::new(move |_| learn(input, &options)) };
    Ok(match job {
        "open" => Box::new(|batch| Ok(Parser::new(&Model::embedded()?).parse(batch[0])?.len())),
        "parse" => Box::new(move |batch| batch.iter().map(|text| Ok(parser.parse(text)?.len())).sum()),
        "confidence" => {
            Box::new(move |batch| batch.iter().map(|text| Ok(parser.parse_with_confidence(text)?.spans.len())).sum())
        }
        "records" => Box::new(move |batch| list.read(batch, |entry| Ok(entry.record.is_some()))),
        "extract" => {
            let mut finder = Finder::new(&ListModel::embedded()?);
            Box::new(move |batch| {
                let mut texts = Vec::new();
                finder.read(batch.join("\n").as_bytes(), |reference| {
                    texts.push(reference.text);
                    Ok(())
                })?;
                list.read(&texts, |entry| Ok(entry.record.is_some()))
            })
        }
        "link" => {
            let mut linker = Linker::new(&Index::open(file)?);
            Box::new(move |batch| {
                list.read(batch, |entry| Ok(linker.link(entry.text, entry.spans, entry.record)?.is_some()))
            })
        }
        "index" => Box::new(index),
        "dedupe" => Box::new(move |batch| {
            let mut references = Vec::new();
            list.read(batch, |entry| {
                let record = entry.record.cloned().map(Record::into_owned);
                references.push(Reference { text: entry.text.into(), spans: entry.spans.into(), record });
                Ok(true)
            })?;
            Ok(dedupe(&references)?.len())
        }),
        "adapt" => learn(Options { from: Some(model), ..Options::default() }),
        "crf" => learn(Options::default()),
        "two-stage-crf" => learn(Options { method: Method::TwoStageCrf, ..Options::default() }),
        "svm-hmm" => learn(Options { method: Method::SvmHmm, ..Options::default() }),
        "mine" => Box::new(|_| {
            let corpus =
                phrases::Corpus::read(&[input.into()], &Chunker::embedded()?, &ListModel::embedded()?, |_| {})?;
            let found = corpus.mine(phrases::Method::Standard, None)?;
            Book::write(&found, corpus.paper_count(), &mut std::io::sink())?;
            Ok(found.len())
        }),
        "search" => {
            let (book, query) = (Book::open(file)?, Query { words: "results show", ..Query::default() });
            Box::new(move |_| Ok(book.search(&query).collect::<shoshi::Result<Vec<_>>>()?.len()))
        }
        _ => {
            let format = Format::from_name(job).context("no such job")?;
            Box::new(move |batch| {
                let (mut writer, mut document) = (Writer::new(format), String::new());
                list.read(batch, |entry| {
                    writer.write(entry, &mut document);
                    Ok(true)
                })?;
                writer.finish(&mut document);
                Ok(usize::from(!document.is_empty()))
            })
        }
    })
}

/// Does what a C bibliography does, without keeping the references.
struct List {
    parser: Parser,
    history: History,
}

impl List {
    /// Counts the entries of which `take` says yes.
    fn read(&mut self, texts: &[impl AsRef<str>], mut take: impl FnMut(&Entry<'_>) -> Result<bool>) -> Result<usize> {
        let (model, mut count) = (self.parser.model().clone(), 0);
        self.history.clear();
        for text in texts.iter().map(AsRef::as_ref) {
            let shoshi::Parse { spans, confidence } = self.parser.parse_with_confidence(text)?;
            let record = self.history.record(text, spans, model.dictionary());
            count +=
                usize::from(take(&Entry { text, spans, confidence, record: record.as_ref(), ..Entry::default() })?);
        }
        Ok(count)
    }
}

fn index(batch: &[&str]) -> Result<usize> {
    let mut builder = Builder::new(std::io::sink(), &std::env::temp_dir())?;
    for lines in batch.chunks(1000) {
        let mut prepared = Prepared::default();
        for item in Catalogue::new(lines.join("\n").as_bytes())? {
            if let Ok((id, record)) = item?.read() {
                prepared.push(&id, &record);
            }
        }
        builder.add(&prepared)?;
    }
    let count = builder.records();
    builder.finish(|_| ())?;
    Ok(count)
}

fn learn(corpus: &Path, options: &Options) -> Result<usize> {
    let examples = train::corpus::read(corpus)?;
    Ok(train::train(&[Corpus { examples: &examples, weight: None }], options, &|_, _| {})?.len())
}
