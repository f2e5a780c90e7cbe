//! Training and measuring the chunker, on files of `word POS chunk-tag` lines with a blank line after each sentence.

use std::io::{BufRead, Write};
use std::path::Path;

use rayon::prelude::*;

use super::chunker::{CHUNK_TAGGER, Chunker, FORMAT, LEXICON, PART_TAGGER, decode};
use super::features::{Traits, for_chunk, for_part_of_speech};
use super::lexicon::{self, Lexicon};
use super::tags::{CHUNK_STATES, ChunkKind, PARTS_OF_SPEECH, chunks, continues};
use shoshi::lattice::chain::Chain;
use shoshi::store::Writer;
use shoshi::{Error, Result, read};
use shoshi_train::tagger::{Learner, Options, Trained};

/// The chunker learns from parts of speech that a tagger gave without having seen their part of the corpus.
const FOLDS: usize = 4;

/// A sentence with its right answers.
#[derive(Default)]
pub struct Sentence {
    words: Vec<String>,
    parts: Vec<u8>,
    states: Vec<u8>,
}

/// Reads a chunked corpus.
pub fn read(path: &Path) -> Result<Vec<Sentence>> {
    let (mut sentences, mut sentence) = (Vec::new(), Sentence::default());
    for (number, line) in (1..).zip(read::text::open(path)?.lines().chain([Ok(String::new())])) {
        let malformed = || Error::Invalid(format!("line {number} is not `word POS chunk-tag`")).in_file(path);
        match line.map_err(|error| Error::from(error).in_file(path))?.split_whitespace().collect::<Vec<_>>()[..] {
            [] if sentence.words.is_empty() => {}
            [] => sentences.push(std::mem::take(&mut sentence)),
            [word, part, state] => {
                let part = PARTS_OF_SPEECH.iter().position(|(_, tags)| tags.split(' ').any(|tag| tag == part));
                // Rare kinds, such as interjections, count as outside any phrase.
                let state = CHUNK_STATES.iter().position(|(_, tag)| *tag == state).unwrap_or(CHUNK_STATES.len() - 1);
                sentence.words.push(word.into());
                sentence.parts.push(part.ok_or_else(malformed)? as u8);
                sentence.states.push(state as u8);
            }
            _ => return Err(malformed()),
        }
    }
    Ok(sentences)
}

/// Trains a chunker and writes its file. `wordnet` is the folder of WordNet's database.
pub fn train(sentences: &[Sentence], wordnet: &Path, out: &mut dyn Write) -> Result<()> {
    let table = lexicon::build(wordnet)?;
    let traits = |sentence: &Sentence| sentence.words.iter().map(|word| Traits::of(word, Lexicon(&table))).collect();
    let corpus: Vec<(&Sentence, Vec<Traits>)> = sentences.iter().map(|sentence| (sentence, traits(sentence))).collect();
    // Stretches as long as an article, so that a held-out part has unknown words as a new paper does.
    let fold = |index: usize| index / 250 % FOLDS;
    let train_without = |held_out: usize| {
        let mut learner = Learner::new(PARTS_OF_SPEECH.len(), |_, _| true);
        for (_, (sentence, words)) in corpus.iter().enumerate().filter(|(index, _)| fold(*index) != held_out) {
            (0..words.len()).for_each(|at| learner.push(&for_part_of_speech(words, at), 1 << sentence.parts[at]));
            learner.end_sequence();
        }
        learner.train(&Options { budget: 520_000, dropout: 0.25, ..Options::default() }, drop)
    };
    // The last holds nothing out, and is the one that is kept.
    let taggers: Vec<_> = (0..=FOLDS).into_par_iter().map(train_without).collect();
    let folds = taggers[..FOLDS].iter().map(Trained::open).collect::<Result<Vec<_>>>()?;

    let possible = |from: Option<usize>, to: Option<usize>| {
        to.is_none_or(|to| !continues(to) || from.is_some_and(|from| from == to || from + 1 == to))
    };
    let (mut learner, mut chain) = (Learner::new(CHUNK_STATES.len(), possible), Chain::new(PARTS_OF_SPEECH.len()));
    for (index, (sentence, words)) in corpus.iter().enumerate() {
        let (file, tagger) = &folds[fold(index)];
        let parts = decode(file, tagger, &mut chain, (0..words.len()).map(|at| for_part_of_speech(words, at)));
        (0..parts.len()).for_each(|at| learner.push(&for_chunk(words, parts, at), 1 << sentence.states[at]));
        learner.end_sequence();
    }
    let chunks = learner.train(&Options { budget: 420_000, dropout: 0.2, epochs: 8, ..Options::default() }, drop);

    let mut writer = Writer::new(out, FORMAT)?;
    writer.section(LEXICON, table.as_slice())?;
    taggers[FOLDS].write(&mut writer, PART_TAGGER)?;
    chunks.write(&mut writer, CHUNK_TAGGER)?;
    Ok(writer.finish().map(drop)?)
}

/// How well a chunker does from the words alone.
pub struct Scores {
    /// The share of words with the right part of speech.
    pub part_of_speech: f64,
    /// F1 over base phrases with the right kind and both ends right, as in CoNLL-2000.
    pub chunk_f1: f64,
}

/// Measures a chunker.
pub fn measure(chunker: &Chunker, sentences: &[Sentence]) -> Scores {
    let (mut words, mut right_parts, mut phrases, mut right_phrases) = (0, 0, 0, 0);
    let mut worker = chunker.worker();
    for sentence in sentences {
        let (parts, mut found) = worker.analyse(sentence.words.iter().map(String::as_str));
        let mut wanted = chunks(&sentence.states);
        for chunks in [&mut found, &mut wanted] {
            chunks.retain(|chunk| chunk.kind != ChunkKind::Outside);
            phrases += chunks.len();
        }
        words += sentence.words.len();
        right_parts += parts.iter().zip(&sentence.parts).filter(|(found, wanted)| **found as u8 == **wanted).count();
        right_phrases += found.iter().filter(|chunk| wanted.contains(chunk)).count();
    }
    Scores { part_of_speech: right_parts as f64 / words as f64, chunk_f1: 2.0 * right_phrases as f64 / phrases as f64 }
}
