//! Training the two published methods.

use super::{Corpus, Options, Progress, Size};
use crate::dictionary::DictionaryFile;
use crate::{Error, Method, Result};

/// A part of a published method that can be left out, to see what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The lists of names, places, publishers and journals.
    Dictionaries,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 1] = [Self::Dictionaries];

    /// The part's name on the command line.
    pub fn name(self) -> &'static str {
        "dictionaries"
    }

    /// What a model does without the part.
    pub fn description(self) -> &'static str {
        "Look up no names"
    }
}

pub(super) fn cannot_adapt() -> Error {
    Error::Invalid(
        "only a crf model can be adapted, and only by crf: train the other methods from all the corpora".into(),
    )
}

/// Refuses the options that the method would ignore.
pub(super) fn check(options: &Options) -> Result<()> {
    match options.method {
        Method::Crf => Ok(()),
        _ if options.from.is_some() => Err(cannot_adapt()),
        _ if options.size != Size::Full => Err(Error::Invalid("only a crf model can be tiny".into())),
        _ => Ok(()),
    }
}

pub(super) fn train(corpora: &[Corpus<'_>], _: &DictionaryFile, _: &Options, _: Progress<'_>) -> Result<Vec<u8>> {
    let _ = corpora.iter().map(|corpus| corpus.weight_among(corpora.len()));
    Err(Error::Invalid("this method is not written yet".into()))
}
