//! The steps from a file to its entries, joined once: read, find, parse, and make the record.

mod given;
mod opinion;
mod steps;
mod stream;

pub use steps::Steps;
pub use stream::{Event, Report};

use crate::lists::ListModel;
use crate::{Model, Result, read};

/// The models and settings with which files become entries.
///
/// A [`Bibliography`](crate::Bibliography) keeps the entries. [`Pipeline::stream`] hands them on, in flat memory.
#[derive(Clone)]
#[non_exhaustive]
pub struct Pipeline {
    /// The model that parses references.
    pub model: Model,
    /// The model that finds them on pages, in place of the default one.
    pub lists: Option<ListModel>,
    /// How files are read.
    pub reading: read::Options,
    /// The threads to work on. With 1, the default, none is started. Results are the same for any number.
    pub threads: usize,
    /// Whether to work out confidence, as by default. Without it, parsing is faster and every confidence is 0.
    pub with_confidence: bool,
}

impl Pipeline {
    /// The default settings, with this model.
    pub fn new(model: &Model) -> Self {
        Self { model: model.clone(), lists: None, reading: read::Options::default(), threads: 1, with_confidence: true }
    }

    fn list_model(&self) -> Result<ListModel> {
        match &self.lists {
            Some(lists) => Ok(lists.clone()),
            #[cfg(feature = "embedded")]
            None => ListModel::embedded(),
            #[cfg(not(feature = "embedded"))]
            None => Err(crate::Error::Invalid("this build has no list model of its own: give the pipeline one".into())),
        }
    }
}
