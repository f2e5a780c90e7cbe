//! The finished record and its parts.

use alloc::borrow::Cow;
use alloc::vec::Vec;

/// A cleaned value. It borrows from the reference where that was clean already. Empty means absent.
pub type Text<'a> = Cow<'a, str>;

/// What a reference says, ready for export. Each text field is empty where the reference does not give it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Record<'a> {
    /// The reference exactly as it was given.
    pub original: Text<'a>,
    /// The type of the cited work.
    pub kind: Kind,
    /// The list's own number or key: `12` from `[12]`.
    pub marker: Text<'a>,
    /// Who wrote the work.
    pub authors: Names<'a>,
    /// Who edited the work or its container.
    pub editors: Names<'a>,
    /// Who translated the work.
    pub translators: Names<'a>,
    /// The title, with its subtitle.
    pub title: Text<'a>,
    /// The journal, proceedings, book or web site that holds the work; `kind` says which.
    pub container: Text<'a>,
    /// The meeting, where the reference names it apart from the container.
    pub event: Text<'a>,
    /// The book series.
    pub series: Text<'a>,
    /// The volume, in ASCII digits where it is a number.
    pub volume: Text<'a>,
    /// The issue, or a supplement: `4`, `3-4`, `Suppl 2`, `4 Suppl 2`.
    pub issue: Text<'a>,
    /// A page, an article number, or complete ranges with an ASCII hyphen: `1198-1204`, `e1003`, `3-5, 9`.
    pub pages: Text<'a>,
    /// The place cited, where it is printed beside the work's own pages: `590` from `412 U.S. 583, 590`.
    pub locator: Text<'a>,
    /// The number of pages: `312` from `xii, 312 pp.`.
    pub page_count: Text<'a>,
    /// The date of publication.
    pub issued: Option<Date>,
    /// The end of that date, where it is a range.
    pub issued_end: Option<Date>,
    /// The letter that tells apart one author's works of one year: `a` from `2011a`.
    pub year_suffix: Option<char>,
    /// The date of the first publication: 1867 from `[1867] 1976`.
    pub original_date: Option<Date>,
    /// The day on which an address was visited.
    pub accessed: Option<Date>,
    /// Who published the work.
    pub publisher: Text<'a>,
    /// The university or laboratory behind a thesis or report. CSL calls it the publisher.
    pub institution: Text<'a>,
    /// The place of publication or of the meeting. Several are parted by `; `.
    pub location: Text<'a>,
    /// The edition: a bare number (`2` from `2nd ed.` or `第2版`), or else the printed words.
    pub edition: Text<'a>,
    /// The printed kind of work: `PhD thesis`, `修士論文`.
    pub genre: Text<'a>,
    /// The number of a report, patent, standard, statute or talk, or the docket of a case.
    pub number: Text<'a>,
    /// The DOI, from `10.` on.
    pub doi: Text<'a>,
    /// The address, unless it only resolves the DOI.
    pub url: Text<'a>,
    /// The arXiv identifier, without `arXiv:`.
    pub arxiv: Text<'a>,
    /// The PubMed number.
    pub pmid: Text<'a>,
    /// The PubMed Central identifier, with its `PMC`.
    pub pmcid: Text<'a>,
    /// The ISBN, with its printed hyphens. One that fails its check digit goes to `notes`.
    pub isbn: Text<'a>,
    /// The ISSN, as `1234-5679`. One that fails its check digit goes to `notes`.
    pub issn: Text<'a>,
    /// The court that decided a case, or the body that issued a statute or a standard. CSL's `authority`.
    pub court: Text<'a>,
    /// The section of a statute, or of a newspaper.
    pub section: Text<'a>,
    /// The version of software or of a data set.
    pub version: Text<'a>,
    /// The archive that holds an item.
    pub archive: Text<'a>,
    /// The item's place in it: a collection, box or shelf mark.
    pub archive_location: Text<'a>,
    /// The language of the work, as a BCP 47 tag such as `ja`.
    pub language: Text<'a>,
    /// The title in a second language, where a catalogue or a reference gives both.
    pub other_title: Text<'a>,
    /// The abstract, which only an export has.
    pub summary: Text<'a>,
    /// The keywords, parted by `; `. Only an export has them.
    pub keywords: Text<'a>,
    /// Everything else that was read: `in press`, a second address, a date that is no date.
    pub notes: Vec<Text<'a>>,
    /// How the reference points to an earlier one. [`History`](super::History) fills in the values.
    pub back_reference: Option<BackReference>,
}

impl Record<'_> {
    /// The publisher, or else the institution.
    pub fn publisher_or_institution(&self) -> &str {
        if self.publisher.is_empty() { &self.institution } else { &self.publisher }
    }

    /// The first and last page of the first range. The last is empty for a single page.
    pub fn page_range(&self) -> (&str, &str) {
        range_ends(self.pages.split(',').next().unwrap_or_default())
    }

    /// The same record, free of the reference's lifetime.
    pub fn into_owned(self) -> Record<'static> {
        Record {
            original: own(self.original),
            kind: self.kind,
            marker: own(self.marker),
            authors: self.authors.into_owned(),
            editors: self.editors.into_owned(),
            translators: self.translators.into_owned(),
            title: own(self.title),
            container: own(self.container),
            event: own(self.event),
            series: own(self.series),
            volume: own(self.volume),
            issue: own(self.issue),
            pages: own(self.pages),
            locator: own(self.locator),
            page_count: own(self.page_count),
            issued: self.issued,
            issued_end: self.issued_end,
            year_suffix: self.year_suffix,
            original_date: self.original_date,
            accessed: self.accessed,
            publisher: own(self.publisher),
            institution: own(self.institution),
            location: own(self.location),
            edition: own(self.edition),
            genre: own(self.genre),
            number: own(self.number),
            doi: own(self.doi),
            url: own(self.url),
            arxiv: own(self.arxiv),
            pmid: own(self.pmid),
            pmcid: own(self.pmcid),
            isbn: own(self.isbn),
            issn: own(self.issn),
            court: own(self.court),
            section: own(self.section),
            version: own(self.version),
            archive: own(self.archive),
            archive_location: own(self.archive_location),
            language: own(self.language),
            other_title: own(self.other_title),
            summary: own(self.summary),
            keywords: own(self.keywords),
            notes: self.notes.into_iter().map(own).collect(),
            back_reference: self.back_reference,
        }
    }
}

/// The two pages of a range. The last is empty for a single page.
pub(crate) fn range_ends(range: &str) -> (&str, &str) {
    // A page may hold hyphens itself, as in `II-12-II-15`: the middle one parts the two.
    let hyphens = range.matches(['-']).count();
    match range.match_indices(['-']).nth(hyphens / 2) {
        Some((at, _)) if hyphens % 2 == 1 => (&range[..at], &range[at + 1..]),
        _ => (range, ""),
    }
}

fn own(text: Text<'_>) -> Text<'static> {
    Cow::Owned(text.into_owned())
}

/// The type of a cited work. The numbers are part of the C ABI, and never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u32)]
#[non_exhaustive]
pub enum Kind {
    /// The reference does not show its type.
    #[default]
    Other = 0,
    /// An article in a periodical.
    Article = 1,
    /// A paper at a meeting.
    ConferencePaper = 2,
    /// A whole book.
    Book = 3,
    /// A part of a book.
    Chapter = 4,
    /// A thesis or dissertation.
    Thesis = 5,
    /// A report or working paper.
    Report = 6,
    /// A patent.
    Patent = 7,
    /// A page on the web.
    WebPage = 8,
    /// A preprint, as on arXiv.
    Preprint = 9,
    /// An article in a newspaper.
    NewspaperArticle = 10,
    /// A decision of a court. Its container is the reporter.
    Case = 11,
    /// A statute, a regulation or a treaty. Its container is the code or gazette.
    Legislation = 12,
    /// A standard.
    Standard = 13,
    /// A program.
    Software = 14,
    /// A data set.
    Dataset = 15,
    /// An item in an archive, or an unpublished manuscript.
    Manuscript = 16,
}

impl Kind {
    /// Every kind, in the order of its number.
    #[rustfmt::skip]
    pub const ALL: [Self; 17] = [
        Self::Other, Self::Article, Self::ConferencePaper, Self::Book, Self::Chapter, Self::Thesis, Self::Report,
        Self::Patent, Self::WebPage, Self::Preprint, Self::NewspaperArticle, Self::Case, Self::Legislation,
        Self::Standard, Self::Software, Self::Dataset, Self::Manuscript,
    ];

    /// The type's name in CSL.
    pub const fn csl(self) -> &'static str {
        match self {
            Self::Other => "document",
            Self::Article => "article-journal",
            Self::ConferencePaper => "paper-conference",
            Self::Book => "book",
            Self::Chapter => "chapter",
            Self::Thesis => "thesis",
            Self::Report => "report",
            Self::Patent => "patent",
            Self::WebPage => "webpage",
            Self::Preprint => "article",
            Self::NewspaperArticle => "article-newspaper",
            Self::Case => "legal_case",
            Self::Legislation => "legislation",
            Self::Standard => "standard",
            Self::Software => "software",
            Self::Dataset => "dataset",
            Self::Manuscript => "manuscript",
        }
    }
}

/// The people or bodies in one role.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names<'a> {
    /// The names, in their printed order.
    pub list: Vec<Name<'a>>,
    /// Whether the reference leaves some out: `et al.`, `ほか`.
    pub et_al: bool,
}

impl Names<'_> {
    /// The same names, free of the reference's lifetime.
    pub fn into_owned(self) -> Names<'static> {
        Names { list: self.list.into_iter().map(Name::into_owned).collect(), et_al: self.et_al }
    }
}

/// A person or a body. Either `literal` or `family` is set, never both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name<'a> {
    /// The family name, without its particle.
    pub family: Text<'a>,
    /// The given names or initials, as printed: `Anna Maria`, `R. T.`, `JM`.
    pub given: Text<'a>,
    /// The words in lower case before the family name: `van der`. CSL's `non-dropping-particle`.
    pub particle: Text<'a>,
    /// `Jr.`, `III`.
    pub suffix: Text<'a>,
    /// A body, or a name that cannot be split.
    pub literal: Text<'a>,
}

impl Name<'_> {
    /// The same name, free of the reference's lifetime.
    pub fn into_owned(self) -> Name<'static> {
        Name {
            family: own(self.family),
            given: own(self.given),
            particle: own(self.particle),
            suffix: own(self.suffix),
            literal: own(self.literal),
        }
    }
}

/// A date in the Gregorian calendar, as exact as it was printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// The year.
    pub year: u16,
    /// The month from 1 to 12, or 0.
    pub month: u8,
    /// The day of the month, or 0. It is set only with a month.
    pub day: u8,
    /// Spring to winter as 1 to 4, as in CSL, or 0. It is set only without a month.
    pub season: u8,
}

/// How a reference points to an earlier one in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackReference {
    /// The names of the reference before: `———`, `Ders.`, `idem`, `同`.
    SameNames,
    /// The work of the reference before: `ibid.`, `ebd.`, `同上`.
    SameWork,
    /// The journal or book of the reference before: `A. Author, ibid. 72, 101`.
    SameContainer,
    /// A work cited earlier, known by its author, title or number: `op. cit.`, `a. a. O.`, `前掲`.
    EarlierWork,
}
