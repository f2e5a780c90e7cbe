//! The words that count in a score. Corpora disagree on punctuation and cue words, so those do not.

use std::ops::Range;

use serde::Serialize;
use unicode_normalization::char::is_combining_mark;

use crate::{Example, Mark};
use shoshi::{Label, Span};

/// Labels that a score does not tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Class {
    Author,
    Editor,
    Translator,
    Title,
    /// Journal, conference and booktitle.
    Container,
    Volume,
    Issue,
    Pages,
    /// Year, month and day.
    Date,
    /// Publisher and institution.
    Publisher,
    Location,
    /// DOI and URL.
    Link,
    /// The other labels, and no label.
    Other,
}

impl Class {
    /// Every class, in the order of its number.
    #[rustfmt::skip]
    pub const ALL: [Self; 13] = [
        Self::Author, Self::Editor, Self::Translator, Self::Title, Self::Container, Self::Volume, Self::Issue,
        Self::Pages, Self::Date, Self::Publisher, Self::Location, Self::Link, Self::Other,
    ];

    /// The class's name in lower case.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn of(mark: Mark) -> Self {
        use Label::*;
        match mark {
            Mark::Exact(Author) => Self::Author,
            Mark::Exact(Editor) => Self::Editor,
            Mark::Exact(Translator) => Self::Translator,
            Mark::Exact(Title) => Self::Title,
            Mark::Exact(Journal | Conference | Booktitle) => Self::Container,
            Mark::Exact(Volume) | Mark::Numbers => Self::Volume,
            Mark::Exact(Issue) => Self::Issue,
            Mark::Exact(Pages) => Self::Pages,
            Mark::Exact(Year | Month | Day) | Mark::Date => Self::Date,
            Mark::Exact(Publisher | Institution) => Self::Publisher,
            Mark::Exact(Location) => Self::Location,
            Mark::Exact(Doi | Url) => Self::Link,
            Mark::Exact(_) => Self::Other,
        }
    }

    /// The wider class by which a whole reference is judged.
    fn broad(self) -> Self {
        match self {
            Self::Editor | Self::Translator => Self::Author,
            Self::Issue | Self::Pages => Self::Volume,
            Self::Location | Self::Link => Self::Other,
            same => same,
        }
    }

    fn cue_words(self) -> &'static str {
        match self.broad() {
            Self::Author => "and et al und u a y e in by ed eds editor editors edited hrsg hg dir trans translated",
            Self::Container => "in",
            Self::Volume => {
                "vol vols volume v no nos nr n num number issue p pp pg page pages s bd band heft h jg t of in"
            }
            Self::Other => "doi url http https dx org",
            _ => "",
        }
    }
}

/// A word that counts.
pub struct Word {
    /// The index of its segment in the example.
    pub segment: usize,
    pub mark: Mark,
    /// The index and label of the span in which it starts.
    pub span: Option<(usize, Label)>,
}

impl Word {
    pub fn given(&self) -> Class {
        self.span.map_or(Class::Other, |(_, label)| Class::of(label.into()))
    }

    pub fn wanted(&self) -> Class {
        let fits_numbers = self.mark == Mark::Numbers && self.given().broad() == Class::Volume;
        if fits_numbers { self.given() } else { Class::of(self.mark) }
    }

    pub fn is_broadly_right(&self) -> bool {
        self.wanted().broad() == self.given().broad()
    }

    /// Whether it is right in the classes of Okada et al., which are the broad ones with day, month and year apart.
    pub fn is_recalled(&self) -> bool {
        match self.mark {
            Mark::Exact(wanted) if self.wanted() == Class::Date => self.span.is_some_and(|(_, label)| label == wanted),
            _ => self.is_broadly_right(),
        }
    }
}

pub fn scored(example: &Example, spans: &[Span]) -> Vec<Word> {
    let mut words = Vec::new();
    for (index, segment) in example.segments.iter().enumerate() {
        let mark = match segment.mark {
            None | Some(Mark::Exact(Label::Marker)) => continue,
            Some(Mark::Exact(Label::Note | Label::Location)) if segment.guessed => continue,
            Some(mark) => mark,
        };
        let text = &example.text[segment.range.clone()];
        for word in split(text) {
            if !Class::of(mark).cue_words().split(' ').any(|cue| cue.eq_ignore_ascii_case(&text[word.clone()])) {
                let start = segment.range.start + word.start;
                let at = spans.partition_point(|span| span.range().end <= start);
                let span = spans.get(at).filter(|span| span.range().contains(&start)).map(|span| (at, span.label));
                words.push(Word { segment: index, mark, span });
            }
        }
    }
    words
}

#[derive(Clone, Copy, PartialEq)]
enum Script {
    /// Each kanji or kana is a word.
    Japanese,
    Digit,
    Letter,
}

fn script(letter: char) -> Option<Script> {
    match letter as u32 {
        0x3005..=0x3007 | 0x3041..=0x30fa | 0x30fc | 0x3400..=0x9fff | 0xf900..=0xfaff => Some(Script::Japanese),
        0x30..=0x39 | 0x660..=0x669 | 0x6f0..=0x6f9 | 0x966..=0x96f | 0xe50..=0xe59 | 0xff10..=0xff19 => {
            Some(Script::Digit)
        }
        // Letters in circles and squares are symbols.
        0x24b6..=0x24e9 | 0x1f130..=0x1f189 => None,
        _ => (letter.is_alphanumeric() && !is_combining_mark(letter)).then_some(Script::Letter),
    }
}

fn split(text: &str) -> Vec<Range<usize>> {
    let (mut words, mut before) = (Vec::<Range<usize>>::new(), None);
    for (at, letter) in text.char_indices() {
        let now = script(letter);
        match words.last_mut() {
            _ if now.is_none() => {}
            Some(word) if now == before && now != Some(Script::Japanese) => word.end = at + letter.len_utf8(),
            _ => words.push(at..at + letter.len_utf8()),
        }
        before = now;
    }
    words
}
