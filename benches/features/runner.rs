//! The Rust library's runner. `driver.py` states the protocol.

use std::path::Path;

use anyhow::{Context, Result};
use shoshi::link::{Builder, Index, Linker, Prepared};
use shoshi::lists::ListModel;
use shoshi::read::Records;
use shoshi::{Bibliography, Format, Method, Model, Parser, Pipeline};
use shoshi_phrases::{self as phrases, Book, Chunker, Query};
use shoshi_train::{self as train, Corpus, Options};

/// Does the job to one batch, and counts what that gave.
type Worker<'a> = Box<dyn FnMut(&[&str]) -> Result<usize> + 'a>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, input, size, file] = arguments.first_chunk().context("usage: JOB INPUT SIZE FILE")?;
    // These jobs read their files themselves.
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
    let (mut parser, mut list) = (Parser::new(&model), Bibliography::with(&Pipeline::new(&model))?);
    let learn = move |options| -> Worker<'a> { Box::new(move |_| learn(input, &options)) };
    Ok(match job {
        "open" => Box::new(|batch| Ok(Parser::new(&Model::embedded()?).parse(batch[0])?.len())),
        "parse" => Box::new(move |batch| batch.iter().map(|text| Ok(parser.parse(text)?.len())).sum()),
        "confidence" => {
            Box::new(move |batch| batch.iter().map(|text| Ok(parser.parse_with_confidence(text)?.spans.len())).sum())
        }
        "records" => Box::new(move |batch| Ok(records(fill(&mut list, batch)?))),
        "extract" => Box::new(move |batch| {
            list.clear();
            list.read(batch.join("\n").as_bytes())?;
            Ok(records(&list))
        }),
        "read" => Box::new(move |paths| Ok(records(read(&mut list, paths)?))),
        "read-dedupe" => Box::new(move |paths| Ok(read(&mut list, paths)?.dedupe().map(|_| records(&list))?)),
        "link" => {
            let mut linker = Linker::new(&Index::open(file)?);
            Box::new(move |batch| {
                fill(&mut list, batch)?.link(&mut linker)?;
                Ok(list.entries.iter().filter(|entry| entry.found().is_some()).count())
            })
        }
        "index" => Box::new(index),
        "dedupe" => Box::new(move |batch| Ok(fill(&mut list, batch)?.dedupe().map(|_| records(&list))?)),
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
            Box::new(move |batch| Ok(usize::from(!fill(&mut list, batch)?.export(format).is_empty())))
        }
    })
}

fn fill<'a>(list: &'a mut Bibliography, texts: &[&str]) -> Result<&'a mut Bibliography> {
    list.clear();
    texts.iter().try_for_each(|&text| list.add(text).map(drop))?;
    Ok(list)
}

fn read<'a>(list: &'a mut Bibliography, paths: &[&str]) -> Result<&'a mut Bibliography> {
    list.clear();
    paths.iter().try_for_each(|path| list.read_file(path).map(drop))?;
    Ok(list)
}

fn records(list: &Bibliography) -> usize {
    list.entries.iter().filter(|entry| entry.record.is_some()).count()
}

fn index(batch: &[&str]) -> Result<usize> {
    let mut builder = Builder::new(std::io::sink(), &std::env::temp_dir())?;
    for lines in batch.chunks(1000) {
        let mut prepared = Prepared::default();
        for item in Records::new(lines.join("\n").as_bytes())? {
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
