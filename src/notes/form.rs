//! What the record of one citation says by itself, and what it takes from an earlier one.

use super::collector::InNote;
use super::pointer::Pointer;
use super::work::{is_law, people};
use crate::language::{BACK_SAME_NAMES, NOTE_OWN_WORK, NOTE_SAME_WORK};
use crate::record::{BackReference, Kind, Names, Record};

/// How much of a work a citation prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Full,
    /// It means an earlier work if one fits, and otherwise names its own.
    Partial,
    /// It means an earlier work or none.
    Short,
}

impl Form {
    /// `is_short` is the tagger's opinion, and `record` the parser's.
    pub fn of(record: &Record<'_>, pointer: &Pointer, is_short: bool) -> Self {
        let has_source = [&record.container, &record.publisher, &record.location].iter().any(|field| !field.is_empty());
        let (is_dated, is_named) = (record.issued.is_some(), is_named(record));
        let is_full = !record.url.is_empty() || !record.title.is_empty() && is_dated && has_source;
        let names_work = is_full || is_known_by_numbers(record) || is_named && (is_dated || has_source);
        // `Harlan 2010, 4` has the shape of `NJW 2010, 4`.
        let is_name_and_year = pointer.words.len() == 1
            && pointer.year.is_some()
            && [&record.title, &record.court, &record.number].iter().all(|field| field.is_empty())
            && record.container.chars().skip(1).all(char::is_lowercase);
        let points_back = matches!(record.back_reference, Some(BackReference::SameWork | BackReference::EarlierWork));
        match () {
            // `Art. 3, d.lgs. n. 196/2003` opens with its place.
            () if !record.section.is_empty() && is_known_by_numbers(record) && !points_back => Self::Partial,
            () if pointer.is_bare && record.url.is_empty() && record.doi.is_empty() => Self::Short,
            // Each day's paper is a work of its own.
            () if record.kind == Kind::NewspaperArticle && is_dated && !pointer.has_cue() && !points_back => Self::Full,
            () if is_short && (pointer.has_cue() || !names_work || is_name_and_year) => Self::Short,
            () if !is_full && (points_back || pointer.has_cue() && !is_dated && !has_source) => Self::Short,
            () if is_short || points_back => Self::Partial,
            () if !is_full && (record.volume.is_empty() || is_named && !is_dated) => Self::Partial,
            () => Self::Full,
        }
    }
}

/// Whether numbers name the work, as they do a ruling, an act, a paper of parliament or an archive's file.
fn is_known_by_numbers(record: &Record<'_>) -> bool {
    !record.number.is_empty()
        || !record.archive_location.is_empty()
        || is_law(record) && (record.issued.is_some() || record.title.contains(char::is_numeric))
}

/// The place that a further citation cites. In `Brown, 347 U.S. at 495`, only the parser knows where that starts.
pub fn further_locator(record: Record<'_>, pointer: Pointer) -> Option<String> {
    let repeats_numbers = is_known_by_numbers(&record) || is_law(&record) && !record.container.is_empty();
    match repeats_numbers && !pointer.is_same && pointer.note.is_none() {
        true => {
            [record.locator, record.pages, record.section].into_iter().find(|place| !place.is_empty()).map(String::from)
        }
        false => pointer.locator,
    }
}

pub fn is_named(record: &Record<'_>) -> bool {
    !record.title.is_empty() && !people(record).list.is_empty()
}

/// Gives a record the people of the work before where it leaves them out, and takes `拙稿` for no name.
pub fn inherit_authors(record: &mut Record<'_>, text: &str, note: &InNote, before: Option<&Record<'static>>) {
    record.authors.list.retain(|name| ![&name.family, &name.literal].iter().any(|name| NOTE_OWN_WORK.starts(name)));
    let Some(before) = before else { return };
    // One name may stand before several articles.
    let opens_with_title = text.starts_with(['“', '‘', '"', '„', '«', '「']) && record.authors.list.is_empty();
    let shares_name = note.is_adjacent && opens_with_title && [record.kind, before.kind] == [Kind::Article; 2];
    if shares_name || record.back_reference == Some(BackReference::SameNames) {
        record.authors = people(before).clone();
    }
}

/// `380` from `373 (380)` or `373, 380`, where a work starts on page 373.
pub fn after_page(place: String, first_page: &str) -> String {
    let rest = place.strip_prefix(first_page).filter(|_| !first_page.is_empty());
    let cited = rest.and_then(|rest| rest.strip_prefix(", ").or_else(|| rest.strip_prefix(" (")?.strip_suffix(')')));
    cited.map(String::from).unwrap_or(place)
}

/// Whether no more than a volume, a year or pages follow.
pub fn is_before_numbers(rest: &str) -> bool {
    rest.starts_with([',', '.']) && rest.contains(char::is_numeric) && Pointer::of(rest).words.len() <= 1
}

/// Makes a record that of an article in the journal of another, and in its volume unless it has a year of its own.
pub fn place_in_journal(record: &mut Record<'_>, other: &Record<'static>) {
    for field in [&mut record.volume, &mut record.issue] {
        if NOTE_SAME_WORK.after(field).is_some() {
            *field = "".into();
        }
    }
    if record.issued.is_none() && record.volume.is_empty() {
        (record.issued, record.volume) = (other.issued, other.volume.clone());
    }
    (record.kind, record.back_reference, record.container) = (Kind::Article, None, other.container.clone());
}

/// Makes a record that of a chapter in a book, or in the book of another chapter.
pub fn place_in_book(record: &mut Record<'_>, host: &Record<'static>, pages: Option<String>) {
    let is_book = host.kind == Kind::Book;
    record.container = if is_book { &host.title } else { &host.container }.clone();
    (record.editors, record.issued) = (host.editors.clone(), host.issued);
    (record.publisher, record.location) = (host.publisher.clone(), host.location.clone());
    (record.kind, record.back_reference) = (Kind::Chapter, None);
    record.issue = "".into();
    // The parser knows `vol. VI, pp. 3-20` better, but it may take a bare number for a volume.
    if record.volume.is_empty() || record.pages.is_empty() || !pages.as_ref().is_some_and(|pages| pages.contains(", "))
    {
        (record.pages, record.volume) = (pages.unwrap_or_default().into(), "".into());
    }
}

/// The article in another issue of the same paper or journal: `ibid., 6 June 1902`, or `Id., ivi, 2003, 120`.
pub fn in_other_issue(record: &Record<'_>, pointer: &Pointer, other: &Record<'static>) -> Option<Record<'static>> {
    let (own, its) = record.issued.zip(other.issued)?;
    let is_other = match other.kind {
        Kind::NewspaperArticle => own.day > 0 && own != its,
        Kind::Article => pointer.is_same && own.year != its.year && !record.pages.is_empty(),
        _ => false,
    };
    is_other.then(|| Record {
        kind: other.kind,
        authors: if BACK_SAME_NAMES.after(&record.original).is_some() {
            other.authors.clone()
        } else {
            Names::default()
        },
        container: other.container.clone(),
        issued: record.issued,
        volume: record.volume.to_string().into(),
        pages: record.pages.to_string().into(),
        language: other.language.clone(),
        original: record.original.to_string().into(),
        ..Record::default()
    })
}

pub fn is_date(text: &str) -> bool {
    matches!(
        text.split('.').map(|part| part.trim().parse::<u32>().ok()).collect::<Vec<_>>()[..],
        [Some(..32), Some(..13), Some(_), ..]
    )
}

/// Whether a record names a work. An address alone does not, nor does an affiliation, which has no date.
pub fn says_enough(record: &Record<'_>, has_locator: bool) -> bool {
    let any = |fields: &[&str]| fields.iter().any(|field| !field.is_empty());
    let is_mail = record.url.contains('@') && !record.url.contains('/');
    let url = if is_mail { "" } else { &record.url };
    let is_placed = any(&[url, &record.doi, &record.volume, &record.number, &record.archive, &record.pages]);
    // A book may have no date, and a commentary that is kept up to date has none.
    let is_published = is_named(record) && !record.publisher.is_empty() && !record.notes.is_empty()
        || record.kind == Kind::Chapter && !record.editors.list.is_empty() && !record.container.is_empty();
    // A journal or a meeting that prose mentions is no work, though a day's newspaper is.
    let is_mention = matches!(record.kind, Kind::Article | Kind::ConferencePaper)
        && !any(&[&record.title, &record.pages, &record.doi])
        && record.authors.list.is_empty();
    any(&[&record.title, &record.container, &record.number, &record.archive, &record.doi, &record.court])
        && !is_mention
        && (is_placed || is_published || has_locator || record.issued.is_some() || is_law(record))
}

/// Takes the place cited out of a record. In a note, that is any page of a whole book, and any after an article's first.
pub fn take_locator(record: &mut Record<'_>) -> Option<String> {
    if !record.locator.is_empty() {
        return Some(std::mem::take(&mut record.locator).into());
    }
    let pages = std::mem::take(&mut record.pages);
    let (own, place) = match pages.split_once(", ") {
        _ if record.container.is_empty() => ("", &*pages),
        parts => parts.unwrap_or((&pages, "")),
    };
    record.pages = own.to_owned().into();
    (!place.is_empty()).then(|| place.into())
}
