//! The references under review: in their documents, and in order of doubt.

use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use shoshi::{Error, Result};

use super::mends::Mend;
use crate::web::view::{Cited, Document};

/// The most references in one review.
pub const MOST_REFERENCES: usize = 2_000_000;

/// Where a reference stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub document: usize,
    pub index: usize,
}

/// An input file as it has been mended.
#[derive(Default)]
pub struct File {
    pub document: Document,
    /// The references that mends took out.
    replaced: Vec<Cited>,
    /// How many mends to a file of its name do not fit it.
    pub misfits: usize,
}

impl File {
    /// Makes again the mends that concern a document.
    pub fn new(document: Document, mends: &[Mend]) -> Self {
        let mut file = Self { document, ..Self::default() };
        for mend in mends {
            file.misfits += usize::from(mend.concerns(&file.document) && !file.mend(mend));
        }
        file
    }

    fn mend(&mut self, mend: &Mend) -> bool {
        mend.place(&self.document).map(|at| mend.make(&mut self.document, at, &mut self.replaced)).is_some()
    }

    /// What someone who reviews it must know.
    pub fn notices(&self) -> Vec<String> {
        let records = self.document.references.iter().filter(|cited| cited.text.is_empty()).count();
        let counted = [
            (self.misfits, "mends that were made to a file of this name, but do not fit this one"),
            (records, "finished records, which are exported as they are"),
        ];
        let counted = counted.into_iter().filter(|(count, _)| *count > 0);
        self.document.notices().into_iter().chain(counted.map(|(count, what)| format!("{what}: {count}"))).collect()
    }
}

/// The files of a review. Spans are not kept: the few references on show are parsed again.
#[derive(Default)]
pub struct Queue {
    pub files: Vec<File>,
    /// The first copy of each text, least sure first.
    order: Vec<Spot>,
    /// That copy, and how many there are.
    copies: HashMap<Arc<str>, (Spot, u32)>,
}

impl Queue {
    /// Adds a file before the one at `at`.
    pub fn insert(&mut self, at: usize, file: File) -> Result<()> {
        if self.files.iter().chain([&file]).map(|file| file.document.references.len()).sum::<usize>() > MOST_REFERENCES
        {
            return Err(Error::Limit { what: "the review", limit: MOST_REFERENCES, unit: "references" });
        }
        self.files.insert(at, file);
        Ok(())
    }

    /// Adds a reference that comes from no file.
    pub fn push(&mut self, text: &str, confidence: f32) -> Result<()> {
        let references = vec![Cited { text: text.trim().into(), confidence: Some(confidence), ..Cited::default() }];
        self.insert(self.files.len(), File::new(Document { references, ..Document::default() }, &[]))
    }

    /// Makes a mend in each file that it fits.
    pub(super) fn mend(&mut self, mend: &Mend) {
        self.files.iter_mut().for_each(|file| _ = file.mend(mend));
    }

    /// Every reference that has a text, in the order of the input.
    pub fn in_order(&self) -> impl Iterator<Item = (Spot, &Cited)> {
        let all = self.files.iter().enumerate().flat_map(|(document, file)| {
            file.document.references.iter().enumerate().map(move |(index, cited)| (Spot { document, index }, cited))
        });
        all.filter(|(_, cited)| !cited.text.is_empty())
    }

    /// Each text once, least sure first.
    pub fn by_doubt(&self) -> impl Iterator<Item = &Cited> {
        self.order.iter().filter_map(|&spot| self.get(spot))
    }

    pub(super) fn get(&self, spot: Spot) -> Option<&Cited> {
        self.files.get(spot.document)?.document.references.get(spot.index)
    }

    /// Where a text stands: at `hint` if it still does, or else first.
    pub(super) fn locate(&self, text: &str, hint: Option<Spot>) -> Option<Spot> {
        let hint = hint.filter(|&spot| self.get(spot).is_some_and(|cited| *cited.text == *text));
        hint.or_else(|| Some(self.copies.get(text)?.0))
    }

    pub(super) fn copies(&self, text: &str) -> u32 {
        self.copies.get(text).map_or(0, |(_, count)| *count)
    }

    /// Takes each confidence from `confidence`, and sorts. It must follow any change to the files.
    pub(super) fn rank(&mut self, mut confidence: impl FnMut(&Cited) -> f32) {
        for cited in self.files.iter_mut().flat_map(|file| &mut file.document.references) {
            cited.confidence = Some(confidence(cited));
        }
        let (mut order, mut copies) = (Vec::new(), HashMap::<_, (Spot, u32)>::default());
        for (spot, cited) in self.in_order() {
            let (_, count) = copies.entry(Arc::clone(&cited.text)).or_insert((spot, 0));
            order.extend((*count == 0).then_some((spot, cited.confidence.unwrap_or_default())));
            *count += 1;
        }
        order.sort_by(|one, other| one.1.total_cmp(&other.1));
        (self.order, self.copies) = (order.into_iter().map(|(spot, _)| spot).collect(), copies);
    }
}
