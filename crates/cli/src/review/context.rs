//! What stands beside a reference: its page, and the record that it makes.

use serde::{Deserialize, Serialize};
use shoshi::Result;

use super::Status;
use super::checked::Checker;
use super::queue::Spot;
use super::session::State;
use crate::web::view::{self, Cited, Document, Drawing, Element, Loose, Marked};

/// The lines of a list that are shown on each side of a reference.
const NEIGHBOURS: usize = 15;

/// Whose context is wanted.
#[derive(Debug, Deserialize)]
pub struct Focus {
    /// The reference, if one is on show.
    text: Option<String>,
    spot: Option<Spot>,
    /// Without a reference, the file to draw.
    #[serde(default)]
    document: usize,
    /// The leaf to draw, in place of those that the reference stands on.
    leaf: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct Context {
    record: Option<Element>,
    /// The record's type.
    kind: Option<&'static str>,
    source: Option<Source>,
}

/// Part of an input file, with all that it takes to make a [mend](super::Mend) there.
#[derive(Debug, Serialize)]
struct Source {
    document: usize,
    file: String,
    digest: u32,
    title: String,
    /// The reference's index, its first row, and the texts before and after it.
    index: Option<usize>,
    start: Option<view::Stretch>,
    neighbours: [Option<String>; 2],
    /// The first leaf that is drawn, and how many the file has.
    leaf: usize,
    leaves: usize,
    drawings: Vec<Drawn>,
}

#[derive(Debug, Serialize)]
struct Drawn {
    element: Element,
    /// The text that was passed over, each with the index that a reference made of it would have.
    loose: Vec<(Loose, usize)>,
}

impl State {
    pub(super) fn context(&mut self, focus: &Focus) -> Result<Context> {
        let Self { queue, corrections, guesser, .. } = self;
        let mut checker = Checker::new(corrections, guesser);
        let spot = focus.text.as_deref().and_then(|text| queue.locate(text, focus.spot));
        let elsewhere = focus.text.as_deref().map(|text| Cited { text: text.into(), ..Cited::default() });
        let entry = match spot {
            Some(spot) => Some(checker.draft(&queue.files[spot.document].document.references, spot.index)?),
            None => elsewhere.as_ref().map(|cited| checker.draft(std::slice::from_ref(cited), 0)).transpose()?,
        };
        let number = spot.map(|spot| spot.document).or(elsewhere.is_none().then_some(focus.document));
        let source =
            number.and_then(|number| Some((number, &queue.files.get(number)?.document))).map(|(number, document)| {
                let mut marker = |index: usize| {
                    let text = &document.references[index].text;
                    let is_struck = corrections.get(text).0 == Status::Struck;
                    let class = match (spot.is_some_and(|spot| spot.index == index), is_struck) {
                        (true, true) => "current struck",
                        (true, false) => "current",
                        (false, true) => "struck",
                        (false, false) => "",
                    };
                    (if is_struck { Vec::new() } else { checker.spans(text, true) }, class)
                };
                source(number, document, spot.map(|spot| spot.index), focus.leaf, &mut marker)
            });
        let kind = entry.as_ref().and_then(|entry| Some(entry.record.as_ref()?.kind.csl()));
        Ok(Context { record: entry.as_ref().map(view::record), kind, source })
    }
}

/// Gives the spans and the classes of the reference with an index.
type Marker<'a> = &'a mut dyn FnMut(usize) -> (Vec<shoshi::Span>, &'static str);

fn source(number: usize, document: &Document, index: Option<usize>, leaf: Option<usize>, marker: Marker<'_>) -> Source {
    let Document { sheet, references, .. } = document;
    let text_at = |index: Option<usize>| Some(references.get(index?)?.text.to_string()).filter(|text| !text.is_empty());
    // One that was typed in has no lines, and is shown on the page of the one before it.
    let placed =
        references[..index.map_or(0, |index| index + 1)].iter().rev().find(|cited| !cited.stretches.is_empty());
    let mut leaves: Vec<_> =
        placed.iter().flat_map(|cited| &cited.stretches).map(|stretch| sheet.leaf_of(stretch.row)).collect();
    leaves.dedup();
    if leaf.is_some() || leaves.is_empty() {
        leaves = vec![leaf.unwrap_or(0).min(sheet.leaves.len().saturating_sub(1))];
    }
    let line = index.map_or(0, |index| references[index].line);
    let (place, drawings) = match sheet.leaves.is_empty() {
        true => (
            if line > 0 { format!(", line {line}") } else { String::new() },
            vec![draw_list(references, index, marker)],
        ),
        false => (
            format!(", {}", document.leaf_title(leaves[0])),
            leaves.iter().map(|&leaf| draw_leaf(document, leaf, marker)).collect(),
        ),
    };
    Source {
        document: number,
        file: document.name.clone(),
        digest: document.digest,
        title: document.title() + &place,
        index,
        start: index.and_then(|index| references[index].stretches.first().copied()),
        neighbours: [index.and_then(|index| index.checked_sub(1)), index.map(|index| index + 1)].map(text_at),
        leaf: leaves[0],
        leaves: sheet.leaves.len(),
        drawings,
    }
}

fn draw_leaf(document: &Document, leaf: usize, marker: Marker<'_>) -> Drawn {
    let (rows, references) = (document.sheet.leaves[leaf].clone(), &document.references);
    let is_here = |index: &usize| references[*index].stretches.iter().any(|stretch| rows.contains(&stretch.row));
    let marks: Vec<_> = (0..references.len()).filter(is_here).map(|index| (index, marker(index))).collect();
    let marked = marks.iter().map(|&(index, (ref spans, class))| Marked {
        index,
        text: &references[index].text,
        spans,
        stretches: &references[index].stretches,
        class,
    });
    let Drawing { element, loose } = view::draw(&document.sheet, rows, &marked.collect::<Vec<_>>());
    let place = |loose: Loose| {
        let follows = |cited: &Cited| cited.stretches.first().is_some_and(|first| *first > loose.stretch);
        let index = references.iter().position(follows).unwrap_or(references.len());
        (loose, index)
    };
    Drawn { element, loose: loose.into_iter().map(place).collect() }
}

/// A list has no pages, so the lines around the reference are drawn as if they were one.
fn draw_list(references: &[Cited], index: Option<usize>, marker: Marker<'_>) -> Drawn {
    let first = index.unwrap_or(0).saturating_sub(NEIGHBOURS);
    let near =
        references.iter().enumerate().skip(first).take(2 * NEIGHBOURS + 1).filter(|(_, cited)| !cited.text.is_empty());
    let marks: Vec<_> = near.map(|(index, cited)| (index, &*cited.text, marker(index))).collect();
    let marked =
        marks.iter().map(|&(index, text, (ref spans, class))| Marked { index, text, spans, stretches: &[], class });
    Drawn { element: view::draw_list(marked.collect()), loose: Vec::new() }
}
