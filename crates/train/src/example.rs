//! A labelled reference, as corpora hold it.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use shoshi::parser::kind::NAMES;
use shoshi::{DEFAULT_LIMIT, Error, Label, Span};

/// What a corpus says of a stretch of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// One of our labels.
    Exact(Label),
    /// `date`: any of year, month and day.
    Date,
    /// `volume+`: any of volume, issue and pages.
    Numbers,
}

impl Mark {
    /// The mark's name in a corpus.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact(label) => label.name(),
            Self::Date => "date",
            Self::Numbers => "volume+",
        }
    }

    /// The mark with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Label::ALL.map(Self::Exact).into_iter().chain([Self::Date, Self::Numbers]).find(|mark| mark.name() == name)
    }
}

impl From<Label> for Mark {
    fn from(label: Label) -> Self {
        Self::Exact(label)
    }
}

/// A stretch of a reference with one mark, or none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    /// `None` for the text between fields.
    pub mark: Option<Mark>,
    /// Its bytes in [`Example::text`].
    pub range: Range<usize>,
    /// A rule chose the mark, because the source's own tag was ambiguous.
    pub guessed: bool,
}

/// A labelled reference. In JSON it is `{"text", "segments": [[label or null, text], …]}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Example {
    /// The reference as printed.
    pub text: String,
    /// Segments that cover the text, in order.
    pub segments: Vec<Segment>,
    /// Some words of a field may be unlabelled.
    pub partial: bool,
    /// The kinds of work that it may be, as bits in the order of [`NAMES`]; none if that is not stated. In JSON they
    /// are `"type"`: a CSL type, or several as in `book/report`.
    pub kinds: u16,
}

/// The kinds among these CSL types, which slashes part.
pub fn kinds_named(types: &str) -> u16 {
    let bit =
        |name: &str| NAMES.iter().position(|known| known.eq_ignore_ascii_case(name.trim())).map_or(0, |at| 1 << at);
    types.split('/').fold(0, |kinds, name| kinds | bit(name))
}

impl Example {
    /// Adds a segment at the end. Unlabelled neighbours join up.
    pub fn push(&mut self, mark: Option<Mark>, text: &str) {
        let start = self.text.len();
        self.text.push_str(text);
        match self.segments.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.mark.is_none() && mark.is_none() => last.range.end = self.text.len(),
            _ => self.segments.push(Segment { mark, range: start..self.text.len(), guessed: false }),
        }
    }

    /// The example that a parser's ordered spans make of `text`.
    pub fn from_spans(text: &str, spans: &[Span]) -> Self {
        let mut example = Self::default();
        for span in spans {
            example.push(None, text.get(example.text.len()..span.start as usize).unwrap_or_default());
            example.push(Some(span.label.into()), span.text(text));
        }
        example.push(None, text.get(example.text.len()..).unwrap_or_default());
        example
    }

    /// Refuses a reference that no parser would take.
    #[doc(hidden)]
    pub fn check_length(&self) -> shoshi::Result<()> {
        if self.text.len() > DEFAULT_LIMIT {
            return Err(Error::Limit { what: "the reference", limit: DEFAULT_LIMIT, unit: "bytes" });
        }
        Ok(())
    }

    /// Its stated kinds of work, or else those that exact labels leave open; none if they leave too many.
    pub fn possible_kinds(&self) -> u16 {
        use Label::*;
        let has = |labels: &[Label]| self.spans().any(|span| labels.contains(&span.label));
        kinds_named(match () {
            () if self.kinds != 0 => return self.kinds,
            () if self.partial || has(&[Genre, Institution, Court, Section, Version, Archive, Shelfmark]) => "",
            () if has(&[Conference]) && has(&[Journal, Booktitle]) => "paper-conference/article-journal/chapter",
            () if has(&[Conference]) => "paper-conference",
            () if has(&[Journal]) && has(&[Volume]) && has(&[Pages]) => "article-journal",
            () if has(&[Journal]) => "article-journal/article-newspaper/article",
            () if has(&[Booktitle]) && has(&[Url]) => "chapter/webpage",
            () if has(&[Booktitle]) => "chapter/paper-conference",
            () if has(&[Title]) && has(&[Publisher, Location]) && !has(&[Url, Doi]) => "book/report",
            () => "",
        })
    }

    /// The segments that have one of our labels, as spans.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.segments.iter().filter_map(|Segment { mark, range, .. }| match mark {
            &Some(Mark::Exact(label)) => {
                Some(Span { label, start: range.start as u32, end: range.end as u32, confidence: 1.0 })
            }
            _ => None,
        })
    }

    /// Each segment's mark and text.
    pub fn pieces(&self) -> impl Iterator<Item = (Option<Mark>, &str)> {
        self.segments.iter().map(|segment| (segment.mark, &self.text[segment.range.clone()]))
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    text: Option<String>,
    segments: Vec<(Option<String>, String)>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    guessed: BTreeSet<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
    /// Any value, since corpora that are older than this member may use its name for something else.
    #[serde(default, rename = "type", skip_serializing_if = "Value::is_null")]
    kinds: Value,
}

impl TryFrom<Stored> for Example {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let kinds = stored.kinds.as_str().map_or(0, kinds_named);
        let mut example = Self { partial: stored.partial, kinds, ..Self::default() };
        for (index, (name, text)) in stored.segments.iter().enumerate() {
            let known = |name: &str| Mark::from_name(&name.to_lowercase()).ok_or(format!("unknown label {name:?}"));
            example.push(name.as_deref().map(known).transpose()?, text);
            if let Some(last) = example.segments.last_mut().filter(|_| !text.is_empty()) {
                last.guessed = stored.guessed.contains(&index);
            }
        }
        match stored.text {
            Some(text) if text != example.text => Err("the segments do not join up to the text".into()),
            _ => Ok(example),
        }
    }
}

impl From<Example> for Stored {
    fn from(example: Example) -> Self {
        let kinds: Vec<_> = NAMES.into_iter().filter(|name| example.kinds & kinds_named(name) != 0).collect();
        Self {
            kinds: if kinds.is_empty() { Value::Null } else { kinds.join("/").into() },
            segments: example.pieces().map(|(mark, text)| (mark.map(|mark| mark.name().into()), text.into())).collect(),
            guessed: (0..example.segments.len()).filter(|&index| example.segments[index].guessed).collect(),
            partial: example.partial,
            text: Some(example.text),
        }
    }
}
