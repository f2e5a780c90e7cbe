//! Records
//!
//! Strings are clean UTF-8 and end in NUL. One that the reference does not give is "", never NULL.

use core::ffi::c_char;

use bumpalo::Bump;

use super::boundary::Outcome;
use shoshi::record::{Date, Names, Record};

/// A person or a body. Either `family` or `literal` is set.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct shoshi_name {
    /// The family name, without its particle.
    pub family: *const c_char,
    /// The given names or initials, as printed.
    pub given: *const c_char,
    /// The words in lower case before the family name: "van der".
    pub particle: *const c_char,
    /// "Jr.", "III".
    pub suffix: *const c_char,
    /// A body, or a name that cannot be split.
    pub literal: *const c_char,
}

/// The people or bodies in one role.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct shoshi_names {
    /// The names, in their printed order.
    pub items: *const shoshi_name,
    /// Their number.
    pub count: usize,
    /// 1 if the reference leaves some out, as with "et al.".
    pub et_al: u32,
}

/// A Gregorian date. A part that was not printed is 0.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct shoshi_date {
    /// The year.
    pub year: u32,
    /// From 1 to 12.
    pub month: u32,
    /// From 1 to 31.
    pub day: u32,
    /// Spring to winter, from 1 to 4.
    pub season: u32,
}

/// What a reference says. Later releases may add members at its end.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct shoshi_record {
    /// The type of work, as CSL names it: "article-journal", "paper-conference", "book".
    pub kind: *const c_char,
    /// The list's own number or key.
    pub marker: *const c_char,
    /// The title, with its subtitle.
    pub title: *const c_char,
    /// The journal, proceedings, book or web site that holds the work.
    pub container: *const c_char,
    /// The meeting, where it is named apart from the container.
    pub event: *const c_char,
    /// The book series.
    pub series: *const c_char,
    /// The volume.
    pub volume: *const c_char,
    /// The issue, or a supplement.
    pub issue: *const c_char,
    /// A page, an article number, or complete ranges: "1198-1204".
    pub pages: *const c_char,
    /// The number of pages.
    pub page_count: *const c_char,
    /// "a" from "2011a".
    pub year_suffix: *const c_char,
    /// The publisher.
    pub publisher: *const c_char,
    /// The university or laboratory behind a thesis or report.
    pub institution: *const c_char,
    /// The place of publication or of the meeting.
    pub location: *const c_char,
    /// The edition.
    pub edition: *const c_char,
    /// The printed kind of work: "PhD thesis".
    pub genre: *const c_char,
    /// The number of a report, patent, standard or talk.
    pub number: *const c_char,
    /// The DOI, from "10." on.
    pub doi: *const c_char,
    /// The address.
    pub url: *const c_char,
    /// The arXiv identifier.
    pub arxiv: *const c_char,
    /// The PubMed number.
    pub pmid: *const c_char,
    /// The PubMed Central identifier.
    pub pmcid: *const c_char,
    /// The ISBN.
    pub isbn: *const c_char,
    /// The ISSN.
    pub issn: *const c_char,
    /// Everything else that was read, parted by "; ".
    pub note: *const c_char,
    /// Who wrote the work.
    pub authors: shoshi_names,
    /// Who edited the work or its container.
    pub editors: shoshi_names,
    /// Who translated the work.
    pub translators: shoshi_names,
    /// The date of publication.
    pub issued: shoshi_date,
    /// The end of that date, where it is a range.
    pub issued_end: shoshi_date,
    /// The date of the first publication.
    pub original_date: shoshi_date,
    /// The day on which an address was visited.
    pub accessed: shoshi_date,
    /// The court that decided a case, or the body that issued a statute or a standard.
    pub court: *const c_char,
    /// The section of a statute, or of a newspaper.
    pub section: *const c_char,
    /// The version of software or of a data set.
    pub version: *const c_char,
    /// The archive that holds an item.
    pub archive: *const c_char,
    /// The item's place in it: a collection, box or shelf mark.
    pub archive_location: *const c_char,
    /// The language of the work, as a BCP 47 tag such as "ja".
    pub language: *const c_char,
    /// The title in a second language.
    pub other_title: *const c_char,
    /// The abstract, which only an export has.
    pub summary: *const c_char,
    /// The keywords, parted by "; ". Only an export has them.
    pub keywords: *const c_char,
}

pub(super) fn view(record: &Record, arena: &Bump) -> Outcome<*const shoshi_record> {
    let view = shoshi_record {
        kind: string(arena, record.kind.csl())?,
        marker: string(arena, &record.marker)?,
        title: string(arena, &record.title)?,
        container: string(arena, &record.container)?,
        event: string(arena, &record.event)?,
        series: string(arena, &record.series)?,
        volume: string(arena, &record.volume)?,
        issue: string(arena, &record.issue)?,
        pages: string(arena, &record.pages)?,
        page_count: string(arena, &record.page_count)?,
        year_suffix: string(arena, &String::from_iter(record.year_suffix))?,
        publisher: string(arena, &record.publisher)?,
        institution: string(arena, &record.institution)?,
        location: string(arena, &record.location)?,
        edition: string(arena, &record.edition)?,
        genre: string(arena, &record.genre)?,
        number: string(arena, &record.number)?,
        doi: string(arena, &record.doi)?,
        url: string(arena, &record.url)?,
        arxiv: string(arena, &record.arxiv)?,
        pmid: string(arena, &record.pmid)?,
        pmcid: string(arena, &record.pmcid)?,
        isbn: string(arena, &record.isbn)?,
        issn: string(arena, &record.issn)?,
        note: string(arena, &record.notes.join("; "))?,
        authors: names(&record.authors, arena)?,
        editors: names(&record.editors, arena)?,
        translators: names(&record.translators, arena)?,
        issued: date(record.issued),
        issued_end: date(record.issued_end),
        original_date: date(record.original_date),
        accessed: date(record.accessed),
        court: string(arena, &record.court)?,
        section: string(arena, &record.section)?,
        version: string(arena, &record.version)?,
        archive: string(arena, &record.archive)?,
        archive_location: string(arena, &record.archive_location)?,
        language: string(arena, &record.language)?,
        other_title: string(arena, &record.other_title)?,
        summary: string(arena, &record.summary)?,
        keywords: string(arena, &record.keywords)?,
    };
    Ok(arena.try_alloc(view)?)
}

/// A copy that ends in NUL.
pub(super) fn string(arena: &Bump, text: &str) -> Outcome<*const c_char> {
    if text.is_empty() {
        return Ok(c"".as_ptr());
    }
    let copy = arena.try_alloc_slice_fill_copy(text.len() + 1, 0)?;
    copy[..text.len()].copy_from_slice(text.as_bytes());
    Ok(copy.as_ptr().cast())
}

fn names(names: &Names, arena: &Bump) -> Outcome<shoshi_names> {
    let none = c"".as_ptr();
    let nobody = shoshi_name { family: none, given: none, particle: none, suffix: none, literal: none };
    let items = arena.try_alloc_slice_fill_copy(names.list.len(), nobody)?;
    for (item, name) in items.iter_mut().zip(&names.list) {
        *item = shoshi_name {
            family: string(arena, &name.family)?,
            given: string(arena, &name.given)?,
            particle: string(arena, &name.particle)?,
            suffix: string(arena, &name.suffix)?,
            literal: string(arena, &name.literal)?,
        };
    }
    Ok(shoshi_names { items: items.as_ptr(), count: items.len(), et_al: names.et_al.into() })
}

fn date(date: Option<Date>) -> shoshi_date {
    let Date { year, month, day, season } = date.unwrap_or_default();
    shoshi_date { year: year.into(), month: month.into(), day: day.into(), season: season.into() }
}
