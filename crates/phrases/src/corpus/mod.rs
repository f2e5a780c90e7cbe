//! All the papers, as one long sequence of units.

mod analysis;
mod units;

use std::ops::Range;
use std::path::PathBuf;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
pub(super) use units::{DIGIT, Form, Role};

use self::analysis::{Analysis, analyse};
use super::english::Chunker;
use super::papers::{Source, sources};
use super::section::Section;
use shoshi::lists::ListModel;
use shoshi::tagger::hash;
use shoshi::{Error, Result};

/// Enough text to keep every thread busy, and little beside the corpus itself.
const BATCH_BYTES: usize = 4 << 20;
/// Authors do not write a sentence of this many units twice by chance: it is boilerplate, or a copy.
const UNIQUE_SENTENCE: usize = 12;

/// Papers that have been read and chunked, ready to be mined.
pub struct Corpus {
    pub(super) papers: Vec<Paper>,
    pub(super) sentences: Vec<Sentence>,
    /// A break stands before and after each sentence, so every other unit has neighbours.
    pub(super) units: Vec<Unit>,
    pub(super) forms: Vec<Form>,
}

pub(super) struct Paper {
    pub id: String,
    pub title: String,
}

pub(super) struct Sentence {
    pub text: Box<str>,
    pub paper: u32,
    pub section: Section,
}

pub(super) struct Unit {
    pub form: u32,
    pub sentence: u32,
    /// Its place in the sentence's text.
    pub place: Range<u16>,
}

/// What happened to a paper.
pub enum Progress<'a> {
    /// It was added.
    Read,
    /// It was left out.
    Skipped {
        /// Its file, with the line if the file holds several.
        name: &'a str,
        /// The reason.
        cause: &'a Error,
    },
}

#[derive(Default)]
struct Seen {
    forms: HashMap<u64, u32>,
    sentences: HashSet<u64>,
}

impl Corpus {
    /// Reads the papers in files and folders, on all of Rayon's threads. A paper that cannot be used is skipped.
    ///
    /// `lists` finds the reference lists that a paper does not mark.
    pub fn read(
        paths: &[PathBuf],
        chunker: &Chunker,
        lists: &ListModel,
        mut report: impl FnMut(Progress),
    ) -> Result<Self> {
        let edge = Form { text: "".into(), role: Role::Break, key: 0, head: 0, compound: false, named: false };
        let units = vec![Unit { form: 0, sentence: 0, place: 0..0 }];
        let mut corpus = Self { papers: Vec::new(), sentences: Vec::new(), units, forms: vec![edge] };
        let (mut sources, mut seen) = (sources(paths), Seen::default());
        let mut analysed: Vec<(String, Result<Analysis>)> = Vec::new();
        let mut batch = next_batch(&mut sources);
        while !batch.is_empty() || !analysed.is_empty() {
            // While the threads analyse one batch, this one adds the batch before it and reads the one after.
            let (waiting, finished) = (std::mem::take(&mut batch), std::mem::take(&mut analysed));
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| {
                    analysed = waiting.into_par_iter().flat_map_iter(|source| papers(source, chunker, lists)).collect()
                });
                for (name, analysis) in finished {
                    match analysis.and_then(|analysis| corpus.add(analysis, &mut seen)) {
                        Ok(()) => report(Progress::Read),
                        Err(cause) => report(Progress::Skipped { name: &name, cause: cause.root() }),
                    }
                }
                batch = next_batch(&mut sources);
            });
            if corpus.units.len() > u32::MAX as usize / 2 {
                return Err(Error::Limit { what: "the corpus", limit: u32::MAX as usize / 2, unit: "base phrases" });
            }
        }
        Ok(corpus)
    }

    fn add(&mut self, mut analysis: Analysis, seen: &mut Seen) -> Result<()> {
        let whole = analysis.sentences.len();
        let mut repeats = 0;
        analysis.sentences.retain(|sentence| {
            let is_new = seen.sentences.insert(hash(sentence.text.as_bytes()));
            repeats += usize::from(!is_new);
            is_new || sentence.units.len() < UNIQUE_SENTENCE
        });
        if repeats == whole {
            return Err(Error::Invalid("it repeats an earlier paper".into()));
        }
        let intern = |(identity, form)| {
            *seen.forms.entry(identity).or_insert_with(|| {
                self.forms.push(form);
                self.forms.len() as u32 - 1
            })
        };
        let forms: Vec<u32> = analysis.forms.into_iter().map(intern).collect();
        for analysis::Sentence { text, section, units } in analysis.sentences {
            let sentence = self.sentences.len() as u32;
            self.units.extend(units.into_iter().map(|(form, place)| Unit { form: forms[form], sentence, place }));
            self.units.push(Unit { form: 0, sentence, place: 0..0 });
            self.sentences.push(Sentence { text, paper: self.papers.len() as u32, section });
        }
        self.papers.push(Paper { id: analysis.id, title: analysis.title });
        Ok(())
    }

    /// How many papers were read.
    pub fn paper_count(&self) -> usize {
        self.papers.len()
    }

    pub(super) fn form(&self, at: u32) -> &Form {
        &self.forms[self.units[at as usize].form as usize]
    }

    pub(super) fn sentence(&self, at: u32) -> &Sentence {
        &self.sentences[self.units[at as usize].sentence as usize]
    }
}

fn next_batch(sources: &mut impl Iterator<Item = Source>) -> Vec<Source> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while let Some(source) = (bytes < BATCH_BYTES).then(|| sources.next()).flatten() {
        bytes += source.size();
        batch.push(source);
    }
    batch
}

fn papers(source: Source, chunker: &Chunker, lists: &ListModel) -> Vec<(String, Result<Analysis>)> {
    let name = source.name();
    match source.parse(lists) {
        Err(error) => vec![(name, Err(error))],
        Ok(papers) => {
            let named = |id: &str| if name.contains(id) { name.clone() } else { format!("{name} ({id})") };
            papers.into_par_iter().map(|paper| (named(&paper.id), analyse(paper, chunker))).collect()
        }
    }
}
