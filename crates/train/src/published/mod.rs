//! Training the two published methods.

mod hmm;
mod lessons;
mod svm;
mod svm_hmm;
mod two_stage;

use super::{Corpus, Options, Progress, Size, start_model};
use shoshi::dictionary::DictionaryFile;
pub use shoshi::parser::published::Part;
use shoshi::parser::published::{Parts, REVISION, VARIANT, Variant};
use shoshi::{Error, Method, Result};

pub(super) fn cannot_adapt() -> Error {
    Error::Invalid(
        "only a crf model can be adapted, and only by crf: train the other methods from all the corpora".into(),
    )
}

/// Refuses the options that the method would ignore.
pub(super) fn check(options: &Options) -> Result<()> {
    let is_missing = |part: &&Part| match options.method {
        Method::Crf => true,
        Method::TwoStageCrf => !matches!(part, Part::Additions | Part::Dictionaries),
        _ => false,
    };
    if let Some(part) = options.without.iter().find(is_missing) {
        let methods = if matches!(part, Part::Additions | Part::Dictionaries) { "two-stage-crf and " } else { "" };
        return Err(Error::Invalid(format!("only {methods}svm-hmm can be trained without {}", part.name())));
    }
    match options.method {
        Method::Crf => Ok(()),
        _ if options.from.is_some() => Err(cannot_adapt()),
        _ if options.size != Size::Full => Err(Error::Invalid("only a crf model can be tiny".into())),
        _ if !options.calibration.is_empty() => Err(Error::Invalid("only a crf model can be calibrated".into())),
        _ => Ok(()),
    }
}

pub(super) fn train(
    corpora: &[Corpus<'_>],
    dictionary: &DictionaryFile,
    options: &Options,
    progress: Progress<'_>,
) -> Result<Vec<u8>> {
    let kept = Part::ALL.into_iter().filter(|part| !options.without.contains(part));
    let parts = Parts(kept.fold(0, |parts, part| parts | 1 << part as u32));
    let mut random = fastrand::Rng::with_seed(options.seed);
    let lessons = lessons::prepare(corpora, dictionary.dictionary(), parts, random.u32(..));
    if lessons.is_empty() {
        return Err(Error::Invalid("there is no labelled reference to train on".into()));
    }
    let mut file = start_model(options.method, dictionary, options.dictionary_apart)?;
    file.section(VARIANT, &Variant { revision: REVISION.into(), parts: parts.0.into() })?;
    let passes = options.passes.map(|passes| passes as usize);
    match options.method {
        Method::TwoStageCrf => two_stage::train(&lessons, passes, &mut random, progress, &mut file)?,
        _ => svm_hmm::train(&lessons, passes, &mut random, progress, &mut file)?,
    }
    Ok(file.finish()?)
}
