//! The lists that the page shows, and finding text in them.

use foldhash::HashMap;
use serde::Serialize;
use shoshi_train::Example;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Status;
use super::checked::Checker;
use super::queue::Spot;
use super::session::State;
use crate::web::view::{Cited, SURE};

/// The references in one [`Listing`].
const PAGE: usize = 40;

/// Which references to list.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Open references come least sure first, and the others newest first.
    pub status: Status,
    /// A list that takes no notice of the status.
    pub across: Option<Across>,
    /// Only those of the file with this name.
    pub file: Option<String>,
    /// How many to pass over. Past the end, the last page is given.
    pub start: usize,
    /// In place of the list, all references with this text, whatever its case, accents, width and spaces.
    pub containing: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Across {
    /// Every copy of every reference, in the order of the input.
    All,
    /// Those that the latest training made the model read differently.
    Changed,
}

/// A reference as the page shows it.
#[derive(Debug, Serialize)]
pub struct Item {
    /// The text, with a person's labels or else the model's.
    #[serde(flatten)]
    pub example: Example,
    /// How far it has come.
    pub status: Status,
    /// Whether the labels are a person's.
    pub edited: bool,
    /// The type that a person chose.
    pub kind: Option<String>,
    /// What a [change](super::Change) to it must name.
    pub revision: u32,
    /// The model's confidence in its own labels for the whole, and in the lines that it was cut out at.
    pub confidence: f32,
    /// The model's confidence in each field; empty if the labels are a person's.
    pub confidences: Vec<f32>,
    /// How often the input has this text.
    pub copies: u32,
    /// Where it stands, unless it comes from an earlier batch.
    pub spot: Option<Spot>,
    /// The model's labels before the latest training, if they were others.
    pub before: Option<Example>,
}

/// One page of references.
#[derive(Debug, Serialize)]
pub struct Listing {
    /// The references.
    pub items: Vec<Item>,
    /// How many come before them.
    pub start: usize,
    /// How many the query finds in all.
    pub found: usize,
    /// The most that a page has.
    pub page_size: usize,
    /// The whole review, or the query's file.
    pub summary: Summary,
}

/// The length of each list, and the files of a review.
#[derive(Debug, Serialize)]
pub struct Summary {
    pub open: usize,
    pub skipped: usize,
    pub struck: usize,
    pub done: usize,
    pub all: usize,
    pub changed: usize,
    /// The open references with a confidence under 0.8.
    pub unsure: usize,
    /// The open references with a person's labels, which no export has until they are accepted.
    pub drafts: usize,
    /// Whether there is anything to learn or to forget.
    pub can_retrain: bool,
    /// The file of accepted references.
    pub corrections: String,
    pub files: Vec<Input>,
}

/// An input file.
#[derive(Debug, Serialize)]
pub struct Input {
    pub name: String,
    pub title: String,
    pub notices: Vec<String>,
}

impl State {
    pub(super) fn list(&mut self, query: &Query) -> Listing {
        let Self { queue, corrections, changed, .. } = &*self;
        let is_wanted =
            |spot: &Spot| query.file.as_ref().is_none_or(|name| queue.files[spot.document].document.name == *name);
        let all =
            || queue.in_order().filter(|(spot, _)| is_wanted(spot)).map(|(spot, cited)| (&*cited.text, Some(spot)));
        let mut in_file = HashMap::default();
        if query.file.is_some() {
            all().for_each(|(text, spot)| _ = in_file.entry(text).or_insert(spot));
        }
        let placed =
            |text| if query.file.is_some() { in_file.get(text).map(|&spot| (text, spot)) } else { Some((text, None)) };
        let kept = |status| corrections.with_status(status).rev().filter_map(|example| placed(&*example.text));
        let is_open = |cited: &&Cited| corrections.get(&cited.text).0 == Status::Open;
        let waiting = || queue.by_doubt().filter(is_open).filter_map(|cited| Some((placed(&*cited.text)?, cited)));
        let differing = || all().filter(|(text, _)| changed.contains_key(*text));
        let (open, unsure) =
            waiting().fold((0, 0), |(open, unsure), (_, cited)| (open + 1, unsure + usize::from(is_unsure(cited))));

        let summary = Summary {
            open,
            skipped: kept(Status::Skipped).count(),
            struck: kept(Status::Struck).count(),
            done: kept(Status::Done).count(),
            all: all().count(),
            changed: differing().count(),
            unsure,
            drafts: kept(Status::Open).filter(|(text, _)| queue.copies(text) > 0).count(),
            can_retrain: corrections.done().next().is_some() || self.guesser.models.is_retrained(),
            corrections: corrections.path().display().to_string(),
            files: Vec::from_iter(queue.files.iter().map(|file| Input {
                name: file.document.name.clone(),
                title: file.document.title(),
                notices: file.notices(),
            })),
        };
        let wanted = folded(&query.containing);
        let texts: Vec<_> = match (query.across, query.status) {
            _ if !wanted.is_empty() => {
                let decided = [Status::Skipped, Status::Struck, Status::Done].into_iter().flat_map(kept);
                waiting()
                    .map(|(placed, _)| placed)
                    .chain(decided)
                    .filter(|(text, _)| folded(text).contains(&wanted))
                    .collect()
            }
            (Some(Across::All), _) => all().collect(),
            (Some(Across::Changed), _) => differing().collect(),
            (None, Status::Open) => waiting().map(|(placed, _)| placed).collect(),
            (None, status) => kept(status).collect(),
        };
        let found = texts.len();
        let start = if query.start < found { query.start } else { found.saturating_sub(1) / PAGE * PAGE };
        let page: Vec<_> = texts[start..].iter().take(PAGE).map(|&(text, spot)| (text.to_owned(), spot)).collect();
        Listing { items: self.items(&page), start, found, page_size: PAGE, summary }
    }

    /// Each text as it now stands, at its spot if it is still there.
    pub(super) fn items(&mut self, texts: &[(String, Option<Spot>)]) -> Vec<Item> {
        let Self { queue, corrections, guesser, changed } = self;
        let mut checker = Checker::new(corrections, guesser);
        let item = |(text, hint): &(String, Option<Spot>)| {
            let ((status, labelled), (spans, confidence)) = (corrections.get(text), checker.guess(text));
            let (example, confidences) = match labelled {
                Some(example) => (example.clone(), Vec::new()),
                None => (Example::from_spans(text, &spans), spans.iter().map(|span| span.confidence).collect()),
            };
            let spot = queue.locate(text, *hint);
            Item {
                example,
                status,
                edited: labelled.is_some(),
                kind: corrections.kind(text).map(String::from),
                revision: corrections.revision(text),
                confidence: spot.and_then(|spot| queue.get(spot)).map_or(confidence, |cited| cited.weighed(confidence)),
                confidences,
                copies: queue.copies(text),
                spot,
                before: changed.get(&**text).map(|spans| Example::from_spans(text, spans)),
            }
        };
        texts.iter().map(item).collect()
    }

    pub(super) fn item(&mut self, text: String, hint: Option<Spot>) -> Item {
        self.items(&[(text, hint)]).swap_remove(0)
    }
}

pub(super) fn is_unsure(cited: &Cited) -> bool {
    cited.confidence.is_some_and(|confidence| confidence < SURE)
}

/// A text without the differences that nobody types on purpose.
fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase().split_ascii_whitespace().collect();
    }
    let mut plain = String::new();
    for letter in
        text.nfkd().filter(|&letter| !letter.is_whitespace() && !is_combining_mark(letter)).flat_map(char::to_lowercase)
    {
        match letter {
            'ß' => plain += "ss",
            'æ' => plain += "ae",
            'œ' => plain += "oe",
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            '‘' | '’' => plain.push('\''),
            '“' | '”' => plain.push('"'),
            '‐'..='—' => plain.push('-'),
            _ => plain.push(letter),
        }
    }
    plain
}
