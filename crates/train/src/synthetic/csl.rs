//! Renders records through CSL styles, and finds each field again in what a style prints.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use hayagriva::citationberg::json::Item;
use hayagriva::citationberg::taxonomy::NameVariable;
use hayagriva::citationberg::{IndependentStyle, Locale, LocaleFile};
use hayagriva::{BibliographyDriver, BibliographyRequest, CitationItem, CitationRequest, ElemChild, ElemMeta};
use serde_json::{Map, Value};

use super::draft::{self, Cell, Field};
use super::pools::trim;
use crate::Mark;
use shoshi::{Error, Label, Result};

/// The styles and locales of a CSL installation.
pub struct Styles {
    files: Vec<PathBuf>,
    locales: Vec<Locale>,
}

impl Styles {
    pub fn open(folder: &Path) -> Result<Self> {
        let locale = |path: &PathBuf| Some(LocaleFile::from_xml(&std::fs::read_to_string(path).ok()?).ok()?.into());
        let locales = list(&folder.join("locales"), "xml")?.iter().filter_map(locale).collect();
        Ok(Self { files: list(&folder.join("styles"), "csl")?, locales })
    }

    /// A style at random; `None` for one that has no bibliography, is for another script or cannot be read.
    pub fn draw(&self, rng: &mut Rng) -> Option<IndependentStyle> {
        let style = IndependentStyle::from_xml(&std::fs::read_to_string(draft::pick(rng, &self.files)?).ok()?).ok()?;
        let language = style.default_locale.as_ref().map_or("en", |code| &code.0);
        let other_script = ["ja", "zh", "ko", "ar", "fa", "he", "th"].iter().any(|code| language.starts_with(code));
        (style.bibliography.is_some() && !other_script).then_some(style)
    }

    /// The record in a style, or `None` if some of what the style prints cannot be labelled with certainty.
    pub fn render(&self, style: &IndependentStyle, record: &Value, rng: &mut Rng) -> Option<Vec<Cell>> {
        let record = tidy(record)?;
        let item: Item = serde_json::from_value(Value::Object(record.clone())).ok()?;
        let mut driver = BibliographyDriver::new();
        driver.citation(CitationRequest::from_items(vec![CitationItem::with_entry(&item)], style, &self.locales));
        let entry = driver.finish(BibliographyRequest::new(style, None, &self.locales)).bibliography?.items.pop()?;
        let mut page = Page { cells: Vec::new(), values: values(&record), number: rng.u32(1..60) };
        if let Some(first) = &entry.first_field {
            page.add(first);
            // The renderer leaves out the brackets or the stop that the style puts around the number.
            let (open, close) = *draft::pick(rng, &[("[", "]"), ("", "."), ("", ""), ("(", ")")])?;
            page.cells.retain(|cell| cell.field.is_some());
            page.cells.splice(..0, draft::spell(open, None));
            page.cells.extend(draft::spell(close, None));
            page.space();
        }
        entry.content.0.iter().for_each(|child| page.add(child));
        page.cells.dedup_by(|a, b| a.letter == ' ' && b.letter == ' ');
        page.rejoin_initials();
        page.is_labelled().then_some(page.cells)
    }
}

fn list(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).map_err(|error| Error::from(error).in_file(folder))?;
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|path| path.extension().is_some_and(|found| found == extension));
    files.sort();
    Ok(files)
}

/// The record without stray punctuation, its access date, and the tail of a long list of names.
fn tidy(record: &Value) -> Option<Map<String, Value>> {
    let mut record = record.as_object().filter(|record| record.contains_key("issued"))?.clone();
    record.retain(|name, _| !["accessed", "language", "authority", "source"].contains(&name.as_str()));
    for (name, value) in &mut record {
        match value {
            Value::String(text) => *text = trim(text, name == "container-title" && text.contains(". ")).into(),
            Value::Array(names) => names.truncate(7),
            _ => {}
        }
    }
    Some(record)
}

/// The label of each of the record's values, spelt as [`key`] spells them.
fn values(record: &Map<String, Value>) -> Vec<(Label, String)> {
    let kind = record.get("type").and_then(Value::as_str).unwrap_or_default();
    let label = |name: &str| {
        Some(match (name, kind) {
            ("title", _) => Label::Title,
            ("container-title", "article-journal") => Label::Journal,
            ("container-title", "paper-conference") | ("event-title", _) => Label::Conference,
            ("container-title", _) => Label::Booktitle,
            ("collection-title", _) => Label::Series,
            ("volume" | "collection-number", _) => Label::Volume,
            ("issue", _) => Label::Issue,
            ("page", _) => Label::Pages,
            ("publisher", "thesis" | "report" | "manuscript") => Label::Institution,
            ("publisher", _) => Label::Publisher,
            ("publisher-place" | "event-place", _) => Label::Location,
            ("edition", _) => Label::Edition,
            ("genre", _) => Label::Genre,
            ("DOI", _) => Label::Doi,
            ("URL", _) => Label::Url,
            ("ISBN" | "number", _) => Label::Identifier,
            _ => return None,
        })
    };
    record.iter().filter_map(|(name, value)| Some((label(name)?, key(value.as_str()?)))).collect()
}

/// What no style changes of a value: its letters and digits, in lower case.
fn key(text: &str) -> String {
    text.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// A reference as it is printed.
struct Page {
    cells: Vec<Cell>,
    values: Vec<(Label, String)>,
    /// Its place in an imagined list.
    number: u32,
}

impl Page {
    fn add(&mut self, child: &ElemChild) {
        let element = match child {
            ElemChild::Elem(element) => element,
            ElemChild::Text(text) | ElemChild::Link { text, .. } => {
                return self.cells.extend(draft::spell(&text.text, None));
            }
            _ => return,
        };
        if element.display.is_some() {
            self.space();
        }
        let start = self.cells.len();
        element.children.0.iter().for_each(|child| self.add(child));
        match element.meta {
            Some(ElemMeta::Name(role, _)) => self.mark_name(start, role),
            Some(ElemMeta::Date) => self.mark_date(start),
            Some(ElemMeta::Text | ElemMeta::Number) => self.mark_value(start),
            Some(ElemMeta::CitationLabel) => self.mark(start..self.cells.len(), Label::Marker),
            Some(ElemMeta::CitationNumber) => {
                self.cells.truncate(start);
                self.cells.extend(draft::spell(&self.number.to_string(), field(Label::Marker, start)));
            }
            _ => {}
        }
        if element.display.is_some() {
            self.space();
        }
    }

    fn space(&mut self) {
        if self.cells.last().is_some_and(|cell| cell.letter != ' ') {
            self.cells.extend(draft::spell(" ", None));
        }
    }

    /// Labels a range, but for the punctuation at its edges. The full stop of an initial or abbreviation stays inside.
    fn mark(&mut self, range: std::ops::Range<usize>, label: Label) {
        let start = range.start;
        let mut cells = &mut self.cells[range];
        let text = draft::text(cells);
        let words = text.trim_end_matches([' ', ',', ';', ':']);
        let abbreviated = words.rsplit([' ', '.', '-']).nth(1).is_some_and(|last| last.chars().count() == 1);
        let keeps_stop = label.is_person() && abbreviated || label == Label::Journal && words.contains(". ");
        let edge = |cell: &Cell| " ,;:“”\"‘’«»„\u{a0}".contains(cell.letter) || cell.letter == '.' && !keeps_stop;
        loop {
            cells = match cells {
                [first, ..] if edge(first) || first.letter == '.' => &mut cells[1..],
                [.., last] if edge(last) => cells.split_last_mut().map_or(&mut [], |(_, rest)| rest),
                [Cell { letter: '(' | '[', .. }, inner @ .., Cell { letter: ')' | ']', .. }] => inner,
                _ => break,
            };
        }
        cells.iter_mut().for_each(|cell| cell.field = field(label, start));
    }

    fn mark_name(&mut self, start: usize, role: NameVariable) {
        let label = match role {
            NameVariable::Author => Label::Author,
            NameVariable::Translator => Label::Translator,
            _ => Label::Editor,
        };
        self.mark(start..self.cells.len(), label);
    }

    fn mark_date(&mut self, start: usize) {
        let letters: Vec<char> = self.cells[start..].iter().map(|cell| cell.letter).collect();
        let mut words = Vec::new();
        let mut at = start;
        for run in letters.chunk_by(|a, b| a.is_alphanumeric() == b.is_alphanumeric()) {
            at += run.len();
            if run[0].is_numeric() || run[0].is_alphabetic() && run.len() > 2 {
                words.push((at - run.len()..at, run[0].is_numeric()));
            }
        }
        let has_name = words.iter().any(|(_, numeric)| !numeric);
        for (range, numeric) in words {
            match (numeric, range.len()) {
                (true, 4..) => self.mark(range, Label::Year),
                (true, _) if has_name => self.mark(range, Label::Day),
                // A day or a month, by the locale's order: left unlabelled, it rejects the reference.
                (true, _) => {}
                (false, _) => self.mark(range, Label::Month),
            }
        }
    }

    /// Labels an element that prints one of the record's values, perhaps after a cue word such as `vol.`.
    fn mark_value(&mut self, start: usize) {
        let number = self.cells[start..].iter().position(|cell| cell.letter.is_numeric());
        let found = [Some(0), number].into_iter().flatten().find_map(|cue| {
            Some((start + cue, self.label_of(&draft::text(&self.cells[start + cue..]))?)).filter(|_| cue < 30)
        });
        if let Some((start, label)) = found {
            self.mark(start..self.cells.len(), label);
        }
    }

    /// The label of the only value that prints as `text`. Styles shorten page ranges and make editions ordinal.
    fn label_of(&self, text: &str) -> Option<Label> {
        let (printed, first) = (key(text), key(text.split(['-', '–', '‑']).next().unwrap_or_default()));
        let same = |(_, value): &&(Label, String)| *value == printed;
        let alike = |(label, value): &&(Label, String)| match label {
            Label::Pages => first.len() + usize::from(first != printed) > 1 && value.starts_with(&first),
            Label::Edition => printed.starts_with(value),
            _ => false,
        };
        let exact = self.values.iter().any(|value| same(&value));
        let mut found = self.values.iter().filter(|value| if exact { same(value) } else { alike(value) });
        found.next().filter(|_| found.next().is_none()).map(|&(label, _)| label)
    }

    /// Where a name's last full stop also ends the list, the renderer prints it outside the name.
    fn rejoin_initials(&mut self) {
        let mut at = 0;
        for run in self.cells.clone().chunk_by(|a, b| a.field == b.field) {
            at += run.len();
            let is_person = matches!(run[0].field, Some((Mark::Exact(label), _)) if label.is_person());
            let name = draft::text(run);
            let ends_in_initial = name.rsplit([' ', '.', '-']).next().is_some_and(|last| last.chars().count() == 1);
            match self.cells.get_mut(at) {
                Some(next) if is_person && ends_in_initial && name.contains([',', '.']) && next.letter == '.' => {
                    next.field = run[0].field;
                }
                _ => {}
            }
        }
    }

    /// Whether nothing but cue words and punctuation is left over.
    fn is_labelled(&self) -> bool {
        const FIELD_WORDS: [&str; 12] = [
            "thes", "thès", "tesi", "tese", "diss", "report", "patent", "online", "internet", "unpub", "manus",
            "access",
        ];
        let is_cue = |gap: String| {
            let letters = key(&gap);
            letters.len() < 22
                && !letters.contains(char::is_numeric)
                && !FIELD_WORDS.iter().any(|word| letters.contains(word))
        };
        let runs = || self.cells.chunk_by(|a, b| a.field == b.field);
        let touch =
            |pair: &[Cell]| pair[0].field != pair[1].field && pair.iter().all(|cell| cell.letter.is_alphanumeric());
        runs().filter(|run| run[0].field.is_some()).count() > 2
            && !self.cells.windows(2).any(touch)
            && runs().filter(|run| run[0].field.is_none()).map(draft::text).all(is_cue)
    }
}

fn field(label: Label, start: usize) -> Field {
    Some((label.into(), start))
}
