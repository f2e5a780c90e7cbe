//! The hidden commands with which the chunker is made and phrase books are measured.

use std::path::PathBuf;

use anyhow::Result;
use shoshi_phrases::{Chunker, train};

use crate::common::print;

#[derive(clap::Subcommand)]
pub enum Tool {
    /// List the sequences that pass the frequency and length limits
    #[command(hide = true, after_help = "Examples:\n  shoshi phrases candidates papers/")]
    Candidates {
        #[arg(required = true)]
        papers: Vec<PathBuf>,
    },
    /// Train the chunker on files of `word POS chunk-tag` lines
    #[command(
        hide = true,
        after_help = "Examples:\n  shoshi phrases train-chunker craft.txt --wordnet wordnet/ -o chunker.model"
    )]
    TrainChunker {
        #[arg(required = true)]
        corpora: Vec<PathBuf>,
        /// The folder of WordNet's database
        #[arg(long)]
        wordnet: PathBuf,
        #[arg(short, long)]
        output: PathBuf,
    },
    /// Measure the built-in chunker on a file of `word POS chunk-tag` lines
    #[command(hide = true, after_help = "Examples:\n  shoshi phrases eval-chunker craft.dev.txt")]
    EvalChunker { corpus: PathBuf },
}

pub fn run(tool: Tool) -> Result<()> {
    match tool {
        Tool::Candidates { papers } => print(&(super::read(&papers)?.candidates()?.join("\n") + "\n")),
        Tool::TrainChunker { corpora, wordnet, output } => {
            let corpora = corpora.iter().map(|path| train::read(path)).collect::<shoshi::Result<Vec<_>>>()?;
            let sentences: Vec<_> = corpora.into_iter().flatten().collect();
            Ok(shoshi::store::write_atomically(&output, |out| train::train(&sentences, &wordnet, out))?)
        }
        Tool::EvalChunker { corpus } => {
            let train::Scores { part_of_speech, chunk_f1 } =
                train::measure(&Chunker::embedded()?, &train::read(&corpus)?);
            print(&format!("{}: parts of speech {part_of_speech:.4}, chunk F1 {chunk_f1:.4}\n", corpus.display()))
        }
    }
}
