//! Training models: learners, corpora, synthetic references and evaluation.

mod allowed;
mod conventions;
pub mod corpus;
mod crf;
pub mod dictionary;
pub mod eval;
mod example;
pub mod lists;
pub mod notes;
pub mod published;
#[cfg(feature = "synthetic")]
pub mod synthetic;
pub mod tagger;

pub use crf::{Learner, Size};
pub use example::{Example, Mark, Segment};

use self::dictionary::Entries;
use shoshi::dictionary::{DictionaryFile, ENTRIES};
use shoshi::features::FEATURE_SET;
use shoshi::parser::model::{DESCRIPTION, Description, FORMAT};
use shoshi::store::Writer;
use shoshi::{Error, Method, Model, Result};

/// Labelled references from one source, which share its conventions.
#[derive(Clone, Copy, Debug)]
pub struct Corpus<'a> {
    /// The references.
    pub examples: &'a [Example],
    /// How often each is seen in a pass. Without it, a large corpus is weighed down so as not to drown the others.
    pub weight: Option<f32>,
}

impl Corpus<'_> {
    /// How often each reference is seen in a pass over this many corpora.
    fn weight_among(&self, corpora: usize) -> f32 {
        /// A corpus of more references than this is weighed down.
        const FULL_WEIGHT: f32 = 2500.0;
        let balanced = if corpora > 1 { (FULL_WEIGHT / self.examples.len() as f32).min(1.0).sqrt() } else { 1.0 };
        self.weight.unwrap_or(balanced)
    }
}

/// How to train.
#[derive(Clone, Default)]
pub struct Options {
    /// The method.
    pub method: Method,
    /// A model to adapt, in place of starting from nothing.
    pub from: Option<Model>,
    /// The bytes of a dictionary file, in place of the dictionary of `from` or the default one.
    pub dictionary: Option<Vec<u8>>,
    /// Words to add to the dictionary.
    pub words: Option<Entries>,
    /// Leaves the dictionary out of the model, which must then be opened together with it.
    pub dictionary_apart: bool,
    /// Decides the order of the references and every other random choice.
    pub seed: u64,
    /// The passes over the corpora, in place of a number that suits their size.
    pub passes: Option<u32>,
    /// For [`Method::Crf`]: how thorough to be.
    pub learner: Learner,
    /// For [`Method::Crf`]: how many features to keep.
    pub size: Size,
    /// For [`Method::Crf`]: references to calibrate confidence on, which must not be among the corpora.
    pub calibration: Vec<Example>,
    /// For the published methods: the parts to leave out, for comparison.
    pub without: Vec<published::Part>,
}

/// Told how many steps are done, and of how many.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// Trains a model and returns its file. The same corpora and options give the same bytes on any number of threads.
pub fn train(corpora: &[Corpus<'_>], options: &Options, progress: Progress<'_>) -> Result<Vec<u8>> {
    let mut examples = corpora.iter().flat_map(|corpus| corpus.examples);
    if !examples.clone().any(|example| example.segments.iter().any(|segment| segment.mark.is_some())) {
        return Err(Error::Invalid("there is no labelled reference to train on".into()));
    }
    examples.try_for_each(Example::check_length)?;
    published::check(options)?;
    let dictionary = dictionary_for(options)?;
    match options.method {
        Method::Crf => crf::train(corpora, &dictionary, options, progress),
        _ => published::train(corpora, &dictionary, options, progress),
    }
}

fn dictionary_for(options: &Options) -> Result<DictionaryFile> {
    let extended = |base| DictionaryFile::open(options.words.clone().unwrap_or_default().compile(base)?.into());
    let base = match (&options.dictionary, &options.from) {
        (Some(bytes), _) => DictionaryFile::open(bytes.clone().into())?,
        (None, Some(model)) => return extended(model.dictionary()),
        (None, None) => DictionaryFile::embedded()?,
    };
    if options.words.is_some() { extended(base.dictionary()) } else { Ok(base) }
}

/// Starts a model's file with the sections that all methods have.
fn start_model(method: Method, dictionary: &DictionaryFile, apart: bool) -> Result<Writer<Vec<u8>>> {
    let mut file = Writer::new(Vec::new(), FORMAT)?;
    let description = Description {
        method: (method as u32).into(),
        feature_set: if method == Method::Crf { FEATURE_SET } else { 1 }.into(),
        dictionary: dictionary.identity().into(),
    };
    file.section(DESCRIPTION, &description)?;
    if !apart {
        file.section(ENTRIES, dictionary.dictionary().0.0)?;
    }
    Ok(file)
}
