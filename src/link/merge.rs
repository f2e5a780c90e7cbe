//! One record from several of the same work: a catalogue's and a printed one, or duplicates.

use super::evidence::family_or_literal;
use super::fold::{Folded, Script};
use super::values::is_spoilt;
use super::wording::{Side, Wording};
use crate::record::{Date, Kind, Name, Names, Record, Text};

/// Calls `$each` with the same text field of two records, for those that hold one value with no fuller form.
macro_rules! plain_fields {
    ($record:ident, $other:ident, $each:expr) => {
        plain_fields!($record, $other, $each; title other_title container event series volume issue pages page_count
            publisher institution location edition genre number doi url arxiv pmid pmcid isbn issn court section version
            archive archive_location language summary keywords)
    };
    ($record:ident, $other:ident, $each:expr; $($field:ident)*) => {{
        $($each(&mut $record.$field, &$other.$field);)*
    }};
}

fn script(text: &str) -> Option<Script> {
    Folded::default().set(text).script()
}

fn is_in_other_script(a: &str, b: &str) -> bool {
    script(a).zip(script(b)).is_some_and(|(a, b)| a != b)
}

fn is_in_capitals(text: &str) -> bool {
    text.contains(char::is_uppercase) && !text.contains(char::is_lowercase)
}

fn wording(a: &str, b: &str) -> Wording {
    let [mut x, mut y, rest] = <[Folded; 3]>::default();
    Wording::between(Side { title: x.set(a), rest: &rest }, Side { title: y.set(b), rest: &rest })
}

/// Whether `text` is `than` with its small letters.
fn has_better_case(text: &str, than: &str) -> bool {
    is_in_capitals(than) && text.contains(char::is_lowercase) && !super::differences::differ(text, than)
}

/// Gives a title the letter case and the subtitle that only the other has.
fn fill_title<'a>(title: &mut Text<'a>, other: &Text<'a>) {
    if title == other {
        return;
    }
    let mut cuts = other.match_indices([':', '：', '?', '—', '―', '.', '(', '（']).map(|(at, _)| at).take(4);
    let is_main =
        |&at: &usize| other[at..].contains(char::is_alphanumeric) && wording(&other[..at], title) == Wording::Same;
    let cut = (wording(other, title) == Wording::Longer).then(|| cuts.find(is_main)).flatten();
    let main = other[..cut.unwrap_or(other.len())].trim_end();
    if has_better_case(main, title) {
        title.clone_from(other);
    } else if cut.is_some() {
        *title = [title.trim_end_matches(['.', '?']), &other[main.len()..]].concat().into();
    }
}

/// Whether `pages` is the range that `than` only starts, or is one that a spreadsheet has not spoilt.
fn is_fuller_range(pages: &str, than: &str) -> bool {
    !pages.is_empty() && is_spoilt(than) || pages.strip_prefix(than).is_some_and(|rest| rest.starts_with('-'))
}

fn fuller_date(date: Option<Date>, other: Option<Date>) -> Option<Date> {
    let adds = |date: Date, other: Date| {
        date.year == other.year
            && (date.month == 0 && other.month + other.season > 0
                || date.month == other.month && date.day == 0 && other.day > 0)
    };
    if date.zip(other).is_some_and(|(date, other)| adds(date, other)) { other } else { date.or(other) }
}

/// Gives each name its fuller given name, and adds those that `other` has after the last.
fn fill_names<'a>(names: &mut Names<'a>, other: &Names<'a>) {
    for (name, other) in names.list.iter_mut().zip(&other.list) {
        let lower = |name: &Name<'_>| {
            name.given.chars().filter(|letter| !letter.is_uppercase() && letter.is_alphabetic()).count()
        };
        let same_start = name.given.chars().zip(other.given.chars()).take(1).all(|(a, b)| a == b);
        let is_initials = lower(name) == 0 && (lower(other) > 0 || name.given.is_empty());
        if is_initials
            && same_start
            && !other.family.is_empty()
            && !super::differences::differ(family_or_literal(name), &other.family)
        {
            (name.given, name.literal) = (other.given.clone(), Text::default());
            if name.family.is_empty() || is_in_capitals(&name.family) {
                name.family = other.family.clone();
            }
        }
    }
    if other.list.len() > names.list.len() {
        let is_new = |name: &&Name<'_>| {
            let mut known = names.list.iter().take(64);
            !known.any(|one| {
                one.given.chars().next() == name.given.chars().next()
                    && family_or_literal(one) == family_or_literal(name)
            })
        };
        let more: Vec<_> = other.list[names.list.len()..].iter().filter(is_new).cloned().collect();
        names.list.extend(more);
        names.et_al = other.et_al;
    } else if other.list.len() == names.list.len() {
        names.et_al &= other.et_al;
    }
}

/// Gives `record` what only `other` has, and the fuller of two forms of one value. Where they differ, it keeps its own.
fn fill<'a>(record: &mut Record<'a>, other: &Record<'a>) {
    if is_fuller_range(&other.pages, &record.pages) {
        record.pages = other.pages.clone();
    }
    if is_fuller_range(&other.issue, &record.issue) {
        record.issue = other.issue.clone();
    }
    fill_title(&mut record.title, &other.title);
    if record.other_title.is_empty() && is_in_other_script(&record.title, &other.title) {
        record.other_title = other.title.clone();
    }
    // CSL has one place for the two.
    let has_publisher = !record.publisher_or_institution().is_empty();
    let makers = has_publisher.then(|| (record.publisher.clone(), record.institution.clone()));
    plain_fields!(record, other, |own: &mut Text<'a>, other: &Text<'a>| if own.is_empty() {
        own.clone_from(other);
    });
    if let Some(makers) = makers.filter(|_| other.publisher.is_empty() || other.institution.is_empty()) {
        (record.publisher, record.institution) = makers;
    }
    if record.other_title == record.title {
        record.other_title = Text::default();
    }
    fill_names(&mut record.authors, &other.authors);
    fill_names(&mut record.editors, &other.editors);
    fill_names(&mut record.translators, &other.translators);
    record.issued = fuller_date(record.issued, other.issued);
    record.issued_end = record.issued_end.or(other.issued_end);
    record.original_date = record.original_date.or(other.original_date);
    record.accessed = record.accessed.or(other.accessed);
    if record.kind == Kind::Other {
        record.kind = other.kind;
    }
    for note in &other.notes {
        if record.notes.len() < 32 && !record.notes.contains(note) {
            record.notes.push(note.clone());
        }
    }
}

/// The catalogue's record, with what only the printed one has, and in the printed script.
pub fn corrected<'a>(listed: &Record<'a>, printed: &Record<'a>) -> Record<'a> {
    let mut record = listed.clone();
    let is_other_printed = !listed.other_title.is_empty()
        && wording(&printed.title, &listed.other_title) != Wording::Unknown
        && !(Wording::Same..Wording::Unrelated).contains(&wording(&printed.title, &listed.title));
    if is_other_printed {
        std::mem::swap(&mut record.title, &mut record.other_title);
    } else if is_in_other_script(&printed.title, &listed.title) {
        (record.title, record.other_title) = (printed.title.clone(), listed.title.clone());
    }
    for (own, printed) in [(&mut record.container, &printed.container), (&mut record.publisher, &printed.publisher)] {
        if is_in_other_script(own, printed) {
            own.clone_from(printed);
        }
    }
    for (own, printed) in [(&mut record.authors, &printed.authors), (&mut record.editors, &printed.editors)] {
        let firsts = own.list.first().zip(printed.list.first());
        if firsts.is_some_and(|(a, b)| is_in_other_script(family_or_literal(a), family_or_literal(b))) {
            own.clone_from(printed);
        }
    }
    fill(&mut record, printed);
    Record { marker: printed.marker.clone(), year_suffix: printed.year_suffix, ..record }
}

/// Adds a duplicate's values to a record.
pub fn absorb<'a>(record: &mut Record<'a>, other: &Record<'a>) {
    // Two references to a book cite different places in it.
    let are_places = record.kind == Kind::Book && record.pages != other.pages;
    let is_fuller_name = |text: &str, than: &str| {
        let is_spelt_out = text.len() > than.len() + 2 && !super::differences::differ_beyond_abbreviation(text, than);
        is_spelt_out || has_better_case(text, than)
    };
    if is_fuller_name(&other.container, &record.container) {
        record.container = other.container.clone();
    }
    if other.summary.len() > record.summary.len() {
        record.summary = other.summary.clone();
    }
    if !other.keywords.is_empty() && other.keywords != record.keywords && record.keywords.len() < 1 << 16 {
        let mut seen = foldhash::HashSet::default();
        let all = record.keywords.split("; ").chain(other.keywords.split("; "));
        record.keywords = all
            .filter(|word| !word.is_empty() && seen.insert(word.to_lowercase()))
            .collect::<Vec<_>>()
            .join("; ")
            .into();
    }
    // The date of the printed issue comes with its volume.
    if record.volume.is_empty() && !other.volume.is_empty() && other.kind == Kind::Article {
        record.issued = fuller_date(other.issued, record.issued);
    }
    fill(record, other);
    if are_places {
        record.pages = Text::default();
    }
}

/// How many fields a record has.
pub fn fullness(record: &Record<'_>) -> usize {
    let texts = [
        &record.title,
        &record.container,
        &record.volume,
        &record.issue,
        &record.pages,
        &record.publisher,
        &record.doi,
        &record.number,
        &record.edition,
    ];
    texts.iter().filter(|text| !text.is_empty()).count()
        + usize::from(record.issued.is_some())
        + usize::from(!record.authors.list.is_empty())
}
