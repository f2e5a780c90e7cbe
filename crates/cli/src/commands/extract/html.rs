//! `--format html`: each page's lines beside its references, in the view that `shoshi review` has too.

use anyhow::Result;
use shoshi::Entry;

use crate::common::{Reader, destination, print_data};
pub use crate::web::view::page::{FOOT, head};
use crate::web::view::{Cited, Document, page, read_documents};

/// Prints the whole page, with every line of each file and a notice of what went wrong in it.
#[allow(dead_code)]
pub fn print(reader: &Reader<'_>) -> Result<()> {
    // The head waits until the output is open.
    let mut head = Some(head());
    let mut print = |part: &str| print_data((head.take().unwrap_or_default() + part).as_bytes());
    let outcome = read_documents(reader, true, |document| print(&shown(&document)));
    outcome.and(print(FOOT).and_then(|()| destination::finish()))
}

fn shown(document: &Document) -> String {
    let entries =
        document.references.iter().enumerate().filter_map(|(index, cited)| Some((index, &**cited.entry.as_ref()?)));
    page::document(document, &entries.collect::<Vec<_>>())
}

/// Some pages of one document, known only by their entries.
#[derive(Default)]
pub struct Pages(Document);

impl Pages {
    pub fn push(&mut self, entry: &Entry<'_>) {
        (*entry.file).clone_into(&mut self.0.name);
        self.0.references.extend(Cited::of(entry.clone(), true).and_then(Result::ok));
    }

    pub fn finish(self) -> String {
        let mut document = self.0;
        document.tie();
        if document.references.is_empty() { String::new() } else { shown(&document) }
    }
}
