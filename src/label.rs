//! The kinds of field in a reference.

use core::fmt;

/// The kind of a field. The numbers are part of the C ABI and of model files, and never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u32)]
#[non_exhaustive]
pub enum Label {
    /// The list's own number or key: `12` in `[12]`.
    Marker = 0,
    /// One author, a person or a body.
    Author = 1,
    /// One editor.
    Editor = 2,
    /// One translator.
    Translator = 3,
    /// The cited work, with its subtitle.
    Title = 4,
    /// A periodical or a numbered report series.
    Journal = 5,
    /// A meeting or its proceedings.
    Conference = 6,
    /// The book or web site that contains the cited work.
    Booktitle = 7,
    /// A book series.
    Series = 8,
    /// The volume's number.
    Volume = 9,
    /// The issue's number, or a supplement.
    Issue = 10,
    /// A page, a range, a count of pages or an article number.
    Pages = 11,
    /// The year of publication, with its era or letter.
    Year = 12,
    /// The month or season of publication.
    Month = 13,
    /// The day of publication.
    Day = 14,
    /// Who published the work.
    Publisher = 15,
    /// The university or laboratory behind a thesis or report.
    Institution = 16,
    /// The place of publication or of a meeting.
    Location = 17,
    /// The edition: `2nd`, `第3版`.
    Edition = 18,
    /// The kind of work: `PhD thesis`, `修士論文`.
    Genre = 19,
    /// The DOI, from `10.` on.
    Doi = 20,
    /// Any other address.
    Url = 21,
    /// An ISBN, ISSN or PMID, or an arXiv, patent, report, talk, docket, statute or standard number.
    Identifier = 22,
    /// The rest: `in press`, `査読あり`.
    Note = 23,
    /// The date of access, without its cue words.
    Accessed = 24,
    /// The court that decided a case.
    Court = 25,
    /// The section of a statute, a standard or a newspaper: `1681b` in `§ 1681b`.
    Section = 26,
    /// The version of a program or a data set.
    Version = 27,
    /// The archive or library that holds an item.
    Archive = 28,
    /// Where an item lies in its archive: collection, box and folder.
    Shelfmark = 29,
}

impl Label {
    /// The number of labels.
    pub const COUNT: usize = 30;

    /// The number of labels that models of feature set 1 and the published methods know: those up to [`Label::Note`].
    pub const BASIC_COUNT: usize = 24;

    /// Every label, in the order of its number.
    #[rustfmt::skip]
    pub const ALL: [Self; Self::COUNT] = [
        Self::Marker, Self::Author, Self::Editor, Self::Translator, Self::Title, Self::Journal,
        Self::Conference, Self::Booktitle, Self::Series, Self::Volume, Self::Issue, Self::Pages,
        Self::Year, Self::Month, Self::Day, Self::Publisher, Self::Institution, Self::Location,
        Self::Edition, Self::Genre, Self::Doi, Self::Url, Self::Identifier, Self::Note,
        Self::Accessed, Self::Court, Self::Section, Self::Version, Self::Archive, Self::Shelfmark,
    ];

    #[rustfmt::skip]
    const NAMES: [&str; Self::COUNT] = [
        "marker", "author", "editor", "translator", "title", "journal",
        "conference", "booktitle", "series", "volume", "issue", "pages",
        "year", "month", "day", "publisher", "institution", "location",
        "edition", "genre", "doi", "url", "identifier", "note",
        "accessed", "court", "section", "version", "archive", "shelfmark",
    ];

    /// The label's name in lower case, as the command prints it.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The label with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|label| label.name() == name)
    }

    /// The most similar of the first [`Label::BASIC_COUNT`] labels.
    pub const fn basic(self) -> Self {
        match self {
            Self::Accessed => Self::Note,
            Self::Court | Self::Archive => Self::Institution,
            Self::Version => Self::Edition,
            Self::Section | Self::Shelfmark => Self::Identifier,
            basic => basic,
        }
    }

    /// Whether a span with this label is one person or body.
    pub const fn is_person(self) -> bool {
        matches!(self, Self::Author | Self::Editor | Self::Translator)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
