//! The checked list: accepted labels as they stand, and the model's for the rest.

use foldhash::HashMap;
use shoshi::formats::{Export, Writer};
use shoshi::pipeline::Steps;
use shoshi::read::Line;
use shoshi::record::{History, Kind, Record};
use shoshi::{Entry, Error, Format, Label, Model, Parse, Pipeline, Result, Span};
use shoshi_train::{Example, Mark};

use super::models::{Guesser, are_alike};
use super::{Corrections, Status, ledger};
use crate::web::view::{Cited, Document, page};

/// The types that a person can choose.
#[rustfmt::skip]
pub const KINDS: [Kind; 17] = {
    use Kind::*;
    [
        Article, ConferencePaper, Book, Chapter, Thesis, Report, Patent, WebPage, Preprint, NewspaperArticle, Case,
        Legislation, Standard, Software, Dataset, Manuscript, Other,
    ]
};

/// The type with this name in CSL.
pub fn kind_named(name: &str) -> Option<Kind> {
    KINDS.into_iter().find(|kind| kind.csl() == name)
}

/// Gives a line of a file of corrections the record of its accepted labels. Other entries stay as they are.
pub fn apply_own_labels(entry: &mut Entry<'_>, model: &Model) {
    let Some(object) = entry.object.as_deref().filter(|object| object.contains(ledger::VERSION_MEMBER)) else { return };
    match ledger::parse_line::<ledger::Entry>(object, "a labelled reference") {
        Ok(line) if line.unedited || line.skipped || line.struck => {}
        Ok(line) => {
            let spans: Vec<_> = spans_of(&line.example).collect();
            let made = Record::with_spans(&entry.text, &spans, model.dictionary());
            (entry.record, entry.spans) =
                made.map_or((None, spans), |(record, spans)| (Some(record.into_owned()), spans));
            if let Some((record, kind)) = entry.record.as_mut().zip(line.kind.as_deref().and_then(kind_named)) {
                record.kind = kind;
            }
            entry.confidence = 1.0;
        }
        Err(error) => (entry.record, entry.error) = (None, Some(error.to_string())),
    }
}

/// Makes entries of references, from what people decided and what the model guesses.
pub struct Checker<'a> {
    corrections: &'a Corrections,
    guesser: &'a mut Guesser,
    /// Whether people took the full stop after a field into it. A model only labels words, so it cannot learn that.
    stops: HashMap<Stop<'a>, bool>,
}

/// A field's label and words, and the character after the full stop that follows them.
type Stop<'a> = (Label, &'a str, Option<char>);

impl<'a> Checker<'a> {
    pub fn new(corrections: &'a Corrections, guesser: &'a mut Guesser) -> Self {
        let stops =
            corrections.done().flat_map(|example| spans_of(example).filter_map(|span| stop(&example.text, &span)));
        Self { corrections, guesser, stops: stops.collect() }
    }

    /// The model's spans for a text, and its confidence in the whole.
    pub(super) fn guess(&mut self, text: &str) -> (Vec<Span>, f32) {
        let Parse { spans, confidence } = self.guesser.parse(text);
        (with_stops(&self.stops, text, spans), confidence)
    }

    /// A person's spans if they are accepted, or for a `draft` if there are any, and else the model's.
    pub(super) fn spans(&mut self, text: &str, draft: bool) -> Vec<Span> {
        match self.corrections.get(text) {
            (status, Some(example)) if draft || status == Status::Done => spans_of(example).collect(),
            _ => self.guess(text).0,
        }
    }

    /// The entry of one reference as it is being edited, with what `ibid.` takes from those before it.
    pub(super) fn draft(&mut self, references: &[Cited], index: usize) -> Result<Entry<'static>> {
        let mut after = |start: usize| -> Result<_> {
            let mut trail = self.walk(&references[start..index], |_, _| Ok(()))?;
            Ok(self.entry(&references[index], &mut trail, true))
        };
        match after(index)? {
            // A note may point to anything in its document.
            entry if entry.note_number.is_some() && entry.source.is_some() => after(0),
            entry if points_back(&entry) => after(index.saturating_sub(History::REACH)),
            entry => Ok(entry),
        }
    }

    /// Gives `take` the entries of some references with their indices, but not those that were struck out or skipped.
    fn walk(
        &mut self,
        references: &[Cited],
        mut take: impl FnMut(usize, Entry<'static>) -> Result<()>,
    ) -> Result<Trail> {
        let steps = Steps::new(&Pipeline::new(self.guesser.models.latest()))?;
        let mut trail = Trail { steps, history: History::new(), list: 0, corrected: HashMap::default() };
        for (index, cited) in references.iter().enumerate() {
            match self.corrections.get(&cited.text).0 {
                Status::Struck => {}
                // An `ibid.` after it still means this one, and not the one before.
                Status::Skipped => _ = self.entry(cited, &mut trail, false),
                Status::Open | Status::Done => take(index, self.entry(cited, &mut trail, false))?,
            }
        }
        Ok(trail)
    }

    /// The pipeline's entry for the next reference, made again where a person has had a say in it.
    fn entry(&mut self, cited: &Cited, trail: &mut Trail, draft: bool) -> Entry<'static> {
        let (text, mut entry) = (&*cited.text, trail.piped(cited));
        if text.is_empty() {
            return entry;
        }
        let (status, labelled) = self.corrections.get(text);
        let is_own = labelled.is_some() && (draft || status == Status::Done);
        let kind = self.corrections.kind(text).filter(|_| is_own).and_then(kind_named);
        let work = entry.record.as_ref().filter(|_| entry.source.is_some()).map(work_of);
        if status == Status::Done {
            entry.confidence = 1.0;
        }
        // Giving a further citation a type makes it a work of its own.
        if entry.is_further_citation && entry.source.is_some() && kind.is_none() {
            entry.record = work.and_then(|work| trail.corrected.get(&work).cloned()).unwrap_or(entry.record);
            return entry;
        }
        // The pipeline knows nothing of what was corrected in the reference that this one points to.
        let is_behind =
            points_back(&entry) && entry.note_number.is_none() || entry.is_further_citation && kind.is_some();
        let may_differ = is_own
            || self.guesser.models.has_learnt(text)
            || !are_alike(&entry.spans, &with_stops(&self.stops, text, &entry.spans));
        let spans = (is_behind || may_differ).then(|| self.spans(text, draft));
        match spans.filter(|spans| is_behind || !self.guesser.agrees(text, spans)) {
            Some(spans) => self.remake(&mut entry, &spans, &mut trail.history),
            None => trail.history.remember(text, &entry.spans),
        }
        if let Some((record, kind)) = entry.record.as_mut().zip(kind) {
            (record.kind, entry.is_further_citation) = (kind, false);
        }
        if let Some(work) = work.filter(|_| may_differ || status == Status::Skipped) {
            trail.corrected.insert(work, entry.record.clone().filter(|_| status != Status::Skipped));
        }
        entry
    }

    /// Gives an entry the record of other spans.
    fn remake(&self, entry: &mut Entry<'static>, spans: &[Span], history: &mut History) {
        let made = history.record_with_spans(&entry.text, spans, self.guesser.models.latest().dictionary());
        let (mut record, spans) = made.map_or((None, Vec::new()), |(record, spans)| (Some(record.into_owned()), spans));
        // The place that a note cites is labelled as pages, but is no part of the work.
        let is_cited = |span: &Span| {
            span.label == Label::Pages
                && entry.locator.as_ref().is_some_and(|place| place.contains(span.text(&entry.text)))
        };
        if let Some((record, piped)) = record.as_mut().zip(entry.record.as_ref()).filter(|_| spans.iter().any(is_cited))
        {
            (record.pages, record.page_count) = (piped.pages.clone(), piped.page_count.clone());
        }
        (entry.record, entry.spans) = (record, spans);
    }

    /// Writes the list in one of [`formats`], piece by piece.
    pub fn export(
        &mut self,
        documents: &[&Document],
        format: &str,
        mut out: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        if format.eq_ignore_ascii_case(HTML) {
            out(&page::head())?;
            for document in documents {
                let mut entries = Vec::new();
                self.walk(&document.references, |index, entry| {
                    entries.push((index, entry));
                    Ok(())
                })?;
                let entries: Vec<_> = entries.iter().map(|(index, entry)| (*index, entry)).collect();
                out(&page::document(document, &entries))?;
            }
            return out(page::FOOT);
        }
        let format =
            Format::from_name(format).ok_or_else(|| Error::Invalid(format!("there is no format {format:?}")))?;
        let mut export = Export::from(format);
        export.has_files = documents.iter().any(|document| !document.sheet.rows.is_empty());
        let (mut writer, mut piece) = (Writer::new(export), String::new());
        for document in documents {
            self.walk(&document.references, |_, mut entry| {
                entry.file = document.name.clone().into();
                writer.write(&entry, &mut piece);
                if piece.len() < 1 << 16 { Ok(()) } else { out(&std::mem::take(&mut piece)) }
            })?;
        }
        writer.finish(&mut piece);
        out(&piece)
    }
}

/// What the references so far leave for the next.
struct Trail {
    steps: Steps,
    /// Their list as it was corrected, and its number.
    history: History,
    list: u32,
    /// What became of the works that people changed or skipped, for the notes that cite them again.
    corrected: HashMap<String, Option<Record<'static>>>,
}

impl Trail {
    /// What the other commands make of the next reference.
    fn piped(&mut self, cited: &Cited) -> Entry<'static> {
        if std::mem::replace(&mut self.list, cited.list) != cited.list {
            self.history.clear();
        }
        if let Some(source) = cited.source() {
            return self.steps.found(source).into_owned();
        }
        let mut entry = cited.entry.as_deref().cloned().unwrap_or_default();
        if !cited.text.is_empty() {
            let Entry { text, spans, record, confidence, .. } = self.steps.line(&Line::from(&*cited.text)).into_owned();
            (entry.text, entry.spans, entry.record) = (text, spans, record);
            (entry.confidence, entry.line) = (confidence, cited.line);
        }
        entry
    }
}

fn points_back(entry: &Entry<'_>) -> bool {
    entry.record.as_ref().is_some_and(|record| record.back_reference.is_some())
}

/// What a further citation's record shares with its work's.
fn work_of(record: &Record<'_>) -> String {
    format!("{:?}", (&record.authors, &record.title, &record.container, &record.volume, &record.number, record.issued))
}

const HTML: &str = "html";

/// The names of the formats in which the list can be taken away.
pub fn formats() -> impl Iterator<Item = &'static str> {
    Format::ALL.into_iter().map(Format::name).chain([HTML])
}

fn spans_of(example: &Example) -> impl Iterator<Item = Span> {
    example.segments.iter().filter_map(|segment| {
        // A corpus that was continued may have coarser marks.
        let label = match segment.mark? {
            Mark::Exact(label) => label,
            Mark::Date => Label::Year,
            Mark::Numbers => Label::Volume,
        };
        Some(Span { label, start: segment.range.start as u32, end: segment.range.end as u32, confidence: 1.0 })
    })
}

/// The spans, with their last full stops where people put them.
fn with_stops(stops: &HashMap<Stop<'_>, bool>, text: &str, spans: &[Span]) -> Vec<Span> {
    let moved = |span: &Span| {
        let (stop, has_stop) = stop(text, span)?;
        Some(Span { end: span.end + u32::from(*stops.get(&stop)?) - u32::from(has_stop), ..*span })
    };
    spans.iter().map(|span| moved(span).unwrap_or(*span)).collect()
}

/// The full stop at a span's end, if there is one, and whether it is inside.
fn stop<'a>(text: &'a str, span: &Span) -> Option<(Stop<'a>, bool)> {
    let value = span.text(text);
    let words = value.strip_suffix('.').unwrap_or(value);
    let rest = text.get(span.start as usize + words.len()..)?.strip_prefix('.').filter(|_| !words.is_empty())?;
    Some(((span.label, words, rest.chars().next()), words.len() < value.len()))
}
