//! The fields that two records both have, and whether they differ by more than a misreading.
//!
//! Siblings agree on nearly everything, so the sum of the signals cannot tell them apart. These rules can.

use super::evidence::{creators, family_or_literal};
use super::fold::{Class, Folded};
use super::keys::identifier_digits;
use super::wording::{self, Side, Wording, is_respelt};
use crate::language::months;
use crate::record::{Kind, Record, range_ends};
use crate::text::numerals::{POSSIBLE_YEARS, is_roman};

/// A title of this many bytes is not that of a column, which every issue has.
const LONG_TITLE: usize = 28;

/// Whether a field is the same in two records, but for harmless differences; `None` where that cannot be told.
pub type Same = Option<bool>;

/// How two records compare, field by field.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub title: Wording,
    pub author: Same,
    pub year: Same,
    pub volume: Same,
    pub issue: Same,
    pub pages: Same,
    /// The number of a patent, report or case, or the version of a program.
    pub number: Same,
    /// The DOI, PMID or arXiv identifier.
    pub identifier: Same,
    /// One is a chapter of the other.
    pub is_part_and_whole: bool,
    /// Both are published by themselves, as books are.
    are_whole: bool,
    has_long_title: bool,
    /// Both start on one page, and one goes on for two more: too many for two abstracts.
    pub has_one_range: bool,
    /// One is a preprint, and the other has appeared elsewhere.
    is_preprint_of: bool,
}

/// What a [`Comparison`] comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Nothing speaks against one work.
    Consistent,
    /// One field differs, which may be a slip.
    Doubtful,
    /// They are two works.
    Distinct,
}

impl Comparison {
    /// What most of several comparisons say of each field. A tie is a difference.
    pub fn of_most(all: &[Self]) -> Self {
        let most = |field: fn(&Self) -> Same| {
            let count = |same| all.iter().filter(|one| field(one) == Some(same)).count();
            (count(true) + count(false) > 0).then(|| count(true) > count(false))
        };
        let mut titles: Vec<_> = all.iter().map(|one| one.title).filter(|&title| title != Wording::Unknown).collect();
        titles.sort_unstable();
        // Members that lack the subtitle or the number of the part cannot outvote those that have it.
        let gravest = titles.last().filter(|&&last| last >= Wording::OtherWord && !titles.contains(&Wording::Same));
        Self {
            title: gravest.or(titles.get(titles.len() / 2)).copied().unwrap_or_default(),
            author: most(|one| one.author),
            year: most(|one| one.year),
            volume: most(|one| one.volume),
            issue: most(|one| one.issue),
            pages: most(|one| one.pages),
            number: most(|one| one.number),
            identifier: most(|one| one.identifier),
            is_part_and_whole: most(|one| Some(one.is_part_and_whole)) == Some(true),
            has_one_range: all.iter().any(|one| one.has_one_range) && most(|one| one.pages) == Some(true),
            has_long_title: all.iter().any(|one| one.has_long_title),
            is_preprint_of: most(|one| Some(one.is_preprint_of)) == Some(true),
            are_whole: most(|one| Some(one.are_whole)) == Some(true),
        }
    }

    /// Whether the title and the first author are the same.
    pub fn has_one_heading(&self) -> bool {
        self.title == Wording::Same && self.author == Some(true)
    }

    /// Whether both stand at one place in a periodical or a book.
    pub fn is_one_place(&self) -> bool {
        // Databases disagree on the volume and the issue of a supplement. But every issue has an "Editorial" on page 1.
        let is_known = self.has_one_range || self.has_long_title && self.title <= Wording::Longer;
        let numbering = [self.volume, self.issue].into_iter().flatten().min();
        self.pages == Some(true) && self.volume.max(self.year) != Some(false) && (is_known || numbering != Some(false))
    }

    pub fn verdict(&self) -> Verdict {
        let differs = |field: Same| field == Some(false);
        let [author, year, volume, issue, pages] =
            [self.author, self.year, self.volume, self.issue, self.pages].map(differs);
        let is_one_place = self.is_one_place();
        let is_elsewhere = pages || volume && !is_one_place;
        let is_vouched = self.identifier == Some(true);
        let is_distinct = self.is_part_and_whole
            || differs(self.number)
            || self.title == Wording::OtherNumber
            || self.are_whole && volume
            || !self.has_long_title && self.title != Wording::Unknown && issue && !is_one_place && !is_vouched
            || self.title >= Wording::Inserted && is_elsewhere
            || self.title == Wording::Unrelated && (author || !is_one_place || !self.has_one_range)
            || differs(self.identifier) && !(is_one_place && self.title <= Wording::Longer)
            || author && (pages || !is_one_place && !is_vouched)
            || !is_vouched && (pages && (volume || issue || year) || volume && year);
        // The abstracts of a supplement may share a page and a DOI.
        let is_doubtful = self.title >= Wording::OtherWord
            && !(is_one_place && self.has_one_range && self.title == Wording::OtherWord)
            || pages
            || !is_vouched
                && !is_one_place
                && (self.title >= Wording::Inserted || volume || year || issue || self.is_preprint_of);
        match (is_distinct, is_doubtful) {
            (true, _) => Verdict::Distinct,
            (_, true) => Verdict::Doubtful,
            _ => Verdict::Consistent,
        }
    }
}

/// The buffers of a comparison.
#[derive(Default)]
pub struct Judge {
    fields: [Folded; 2],
    rests: [Folded; 2],
}

/// Whether a work is published by itself. Pages in its reference are a place in it.
pub fn is_whole(record: &Record<'_>) -> bool {
    match record.kind {
        Kind::Book | Kind::Thesis => true,
        Kind::Article | Kind::ConferencePaper | Kind::Chapter => false,
        _ => record.container.is_empty() && record.event.is_empty(),
    }
}

impl Judge {
    pub fn compare(&mut self, a: &Record<'_>, b: &Record<'_>) -> Comparison {
        let are_whole = is_whole(a) && is_whole(b);
        let mut title = self.titles(a, b);
        let has_long_title = a.title.len().min(b.title.len()) >= LONG_TITLE;
        // A journal prints a letter and its answer under one title, but a book has no two chapters with one.
        let is_one_chapter =
            has_long_title && title == Wording::Same && a.kind == Kind::Chapter && b.kind == Kind::Chapter;
        let pages = pages(a, b).filter(|&same| !are_whole && (same || !is_one_chapter));
        let book = [(a, b), (b, a)].into_iter().find(|(book, part)| title > Wording::Same && self.holds(book, part));
        let is_book =
            |book: &Record<'_>| (book.kind == Kind::Book || !book.publisher.is_empty()) && pages != Some(true);
        // A style without titles leaves the name of the container to be taken for one.
        if book.is_some() {
            title = Wording::Unknown;
        }
        let is_same_year = a.issued.zip(b.issued).is_some_and(|(a, b)| a.year == b.year);
        let is_misread =
            || is_same_year && a.volume.parse().is_ok_and(|x| b.volume.parse().is_ok_and(|y| is_misread_number(x, y)));
        let volume = self
            .designations(&a.volume, &b.volume)
            .filter(|&same| same || are_whole || !is_supplement(a, b) && !is_misread());
        let has_one_range = pages == Some(true)
            && [a, b].into_iter().any(|one| range(one).is_some_and(|(first, last)| last > first.checked_add(1)));
        let is_dated_alike = volume == Some(true) && pages != Some(false) || volume.is_none() && has_one_range;
        let (number, version) = (numbers(&a.number, &b.number), numbers(&a.version, &b.version));
        let identifiers = [dois(&a.doi, &b.doi), digits(&a.pmid, &b.pmid), digits(&a.arxiv, &b.arxiv)];
        Comparison {
            title,
            author: self.first_authors(a, b),
            year: years(a, b, is_dated_alike),
            volume,
            issue: self.designations(&a.issue, &b.issue).filter(|&same| same || !is_supplement(a, b)),
            pages,
            number: number.into_iter().chain(version).min(),
            identifier: identifiers.into_iter().flatten().max(),
            is_part_and_whole: book.is_some_and(|(book, _)| is_book(book)),
            are_whole,
            has_long_title,
            has_one_range,
            is_preprint_of: (a.kind == Kind::Preprint) != (b.kind == Kind::Preprint)
                && !is_whole(if a.kind == Kind::Preprint { b } else { a }),
        }
    }

    fn fold(&mut self, a: &str, b: &str) -> [&Folded; 2] {
        let [first, second] = &mut self.fields;
        [first.set(a), second.set(b)]
    }

    /// The least difference between a title of one and a title of the other.
    fn titles(&mut self, a: &Record<'_>, b: &Record<'_>) -> Wording {
        if a.title.eq_ignore_ascii_case(&b.title) && !a.title.is_empty() {
            return Wording::Same;
        }
        for (rest, record) in self.rests.iter_mut().zip([a, b]) {
            rest.set(&record.container).push(&record.event).push(&record.series).push(&record.genre);
            record.notes.iter().take(4).for_each(|note| _ = rest.push(note));
        }
        let mut least = None;
        for (x, y) in [&a.title, &a.other_title].into_iter().flat_map(|x| [(x, &b.title), (x, &b.other_title)]) {
            if !x.is_empty() && !y.is_empty() {
                self.fold(x, y);
                let [x, y] = [0, 1].map(|side| Side { title: &self.fields[side], rest: &self.rests[side] });
                least =
                    least.into_iter().chain(Some(Wording::between(x, y)).filter(|&one| one != Wording::Unknown)).min();
            }
        }
        least.unwrap_or_default()
    }

    /// Whether one's title is the name of the book that holds the other.
    fn holds(&mut self, book: &Record<'_>, part: &Record<'_>) -> bool {
        let [title, container] = self.fold(&book.title, &part.container).map(|folded| &folded.symbols);
        let shared = title.len().min(container.len());
        is_whole(book) && shared >= 6 && title[..shared] == container[..shared]
    }

    /// The first author differs if neither's is among the other's names.
    fn first_authors(&mut self, a: &Record<'_>, b: &Record<'_>) -> Same {
        let firsts = [creators(a).first()?, creators(b).first()?].map(family_or_literal);
        if firsts[0].eq_ignore_ascii_case(firsts[1]) {
            return Some(true);
        }
        let mut is_named = |name: &str, record| {
            self.fields[0].set(name);
            is_named_in(&mut self.fields, record)
        };
        Some(is_named(firsts[0], b)? || is_named(firsts[1], a)?)
    }

    /// Volumes or issues, by their first number in any notation.
    fn designations(&mut self, a: &str, b: &str) -> Same {
        if a.is_empty() || b.is_empty() || is_spoilt(a) || is_spoilt(b) {
            return None;
        }
        let [a, b] = self.fold(a, b);
        let numbers = [a, b].map(|one| one.words.iter().filter_map(wording::number).take(4).collect::<Vec<_>>());
        let [x, y] = [*numbers[0].first()?, *numbers[1].first()?];
        // `3-4` holds `4`.
        Some(a.symbols == b.symbols || numbers[0].contains(&y) || numbers[1].contains(&x))
    }
}

/// Numbers of patents and the like, by their digits. One may have more around them: `US5333622A1`.
fn numbers(a: &str, b: &str) -> Same {
    let [a, b] = [a, b].map(|one| one.bytes().filter(u8::is_ascii_digit).take(64).map(char::from).collect::<String>());
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    (!short.is_empty()).then(|| short == long || short.len() >= 3 && long.contains(&short))
}

/// Whether a word of the name in the first buffer is among a record's names; `None` if they are in another script.
fn is_named_in([name, names]: &mut [Folded; 2], record: &Record<'_>) -> Same {
    names.set("");
    for other in record.authors.list.iter().take(30).chain(record.editors.list.iter().take(8)) {
        names.push(family_or_literal(other)).push(&other.given);
    }
    if name.script()? != names.script()? {
        return None;
    }
    let mut words = name.words.iter().filter(|word| word.class == Class::Character || word.len() > 1).peekable();
    words.peek()?;
    // A body may be named by its initials.
    let initials =
        |of: &Folded| of.words.iter().filter(|word| !word.is_filler()).map(|word| word.head as u8).collect::<Vec<_>>();
    Some(
        name.symbols == initials(names)
            || words.any(|word| {
                let spelling = name.spelling(word);
                let is_inside = word.len() >= 4 && memchr::memmem::find(&names.symbols, spelling).is_some();
                let is_near = |other| word.len() >= 4 && is_respelt(spelling, names.spelling(other), word.len() < 6);
                is_inside || names.words.iter().any(|other| other.head == word.head || is_near(other))
            }),
    )
}

/// Whether a spreadsheet has made a date of a range: `01-Apr`.
pub fn is_spoilt(value: &str) -> bool {
    let is_month = |part: &str| part.len() == 3 && months::month(part).is_some();
    value.split_once('-').is_some_and(|(a, b)| is_month(a) || is_month(b)) || value.matches('/').count() == 2
}

/// Databases file a supplement under its volume, its own number, or the two exchanged.
fn is_supplement(a: &Record<'_>, b: &Record<'_>) -> bool {
    let has_word =
        |value: &str| value.split(|one: char| !one.is_alphabetic()).any(|word| word.len() >= 2 || word == "S");
    let is_worded = |value: &str| has_word(value) && !is_roman(value);
    [&a.volume, &b.volume].into_iter().any(|volume| is_worded(volume))
        || is_worded(&a.issue) != is_worded(&b.issue) && a.volume == b.volume
        || a.volume == b.issue
        || b.volume == a.issue
}

fn years(a: &Record<'_>, b: &Record<'_>, is_dated_alike: bool) -> Same {
    let [x, y] = [a.issued?, b.issued?].map(|date| u32::from(date.year));
    let is_reprint =
        [(a, y), (b, x)].iter().any(|(one, year)| one.original_date.is_some_and(|date| u32::from(date.year) == *year));
    // An article is online before it has a volume and pages.
    let is_early = |one: &Record<'_>| one.volume.is_empty() || one.pages.is_empty();
    let are_articles = a.kind == Kind::Article && b.kind == Kind::Article;
    let is_online_first = x.abs_diff(y) <= 2 && (is_dated_alike || are_articles && is_early(a) != is_early(b));
    // A paper is reported or read in one year and printed in the next. A book or report of the next year is the next one.
    let is_printed_later = x.abs_diff(y) == 1
        && ((a.kind == Kind::Report) != (b.kind == Kind::Report) || numbers(&a.number, &b.number) == Some(true));
    let is_misread = x.abs_diff(y) >= 10 && is_misread_number(x, y) || !POSSIBLE_YEARS.contains(&x.min(y));
    (!is_misread).then_some(x == y || is_reprint || is_online_first || is_printed_later)
}

/// Whether two numbers differ only in one digit, as OCR would misread it: 1932 for 1982.
pub fn is_misread_number(a: u32, b: u32) -> bool {
    const ALIKE: [(u32, u32); 6] = [(3, 8), (5, 8), (6, 8), (0, 6), (0, 8), (1, 7)];
    [1, 10, 100, 1000].into_iter().any(|unit| {
        let (x, y) = (a / unit % 10, b / unit % 10);
        a - x * unit == b - y * unit && ALIKE.contains(&(x.min(y), x.max(y)))
    })
}

/// The numbers of the first and the last page.
fn range(record: &Record<'_>) -> Option<(u64, Option<u64>)> {
    fn digits(page: &str) -> Option<&str> {
        page.split(|one: char| !one.is_ascii_digit()).find(|digits| !digits.is_empty())
    }
    let (first, last) = range_ends(record.pages.split([',', ';']).next().filter(|pages| !is_spoilt(pages))?);
    // The section in `3-12-3-15` or `A4-2` is part of the page.
    let whole = || first.split('.').next()?.replace(|one: char| !one.is_ascii_digit(), "").parse().ok();
    let first = whole().or_else(|| digits(first)?.parse().ok())?;
    Some((first, digits(last).and_then(|last| last.parse().ok()).filter(|&last| last > first)))
}

fn pages(a: &Record<'_>, b: &Record<'_>) -> Same {
    let (x, y) = (range(a)?, range(b)?);
    let is_one_volume = a.volume == b.volume || a.volume.is_empty() || b.volume.is_empty();
    let compare = |(first, last): (u64, Option<u64>), (other, other_last): (u64, Option<u64>)| match (last, other_last)
    {
        _ if first == other => Some(true),
        // Two works of one volume share a page at most, so one of these numbers is a slip.
        (Some(last), Some(other_last))
            if is_one_volume
                && 2 * last.min(other_last).saturating_sub(first.max(other))
                    > (last - first).max(other_last - other) =>
        {
            Some(true)
        }
        // An article that is online first counts its pages from 1.
        (Some(last), Some(other_last))
            if first == 1 && last > 4 && (last - first).abs_diff(other_last - other) <= 1 =>
        {
            None
        }
        // The range has lost its dash.
        (Some(last), None) if other > last && format!("{first}{last}") == other.to_string() => Some(true),
        // The page that is cited, or an article's number beside its own pages from 1.
        (Some(last), None) if (first..last).contains(&other) && is_one_volume || first == 1 => None,
        _ => Some(false),
    };
    compare(x, y).zip(compare(y, x)).map(|(one, other)| one || other)
}

/// A DOI that was cut short or has a misread letter says nothing. Those of siblings differ in a digit.
fn dois(a: &str, b: &str) -> Same {
    if a.is_empty() || b.is_empty() || a.eq_ignore_ascii_case(b) {
        return (!a.is_empty() && !b.is_empty()).then_some(true);
    }
    let [a, b] = [a, b].map(|doi| {
        doi.bytes()
            .filter(u8::is_ascii_alphanumeric)
            .take(256)
            .map(|byte| byte.to_ascii_lowercase())
            .collect::<Vec<_>>()
    });
    let mut unequal = a.iter().zip(&b).filter(|(x, y)| x != y);
    let is_misread = a.len() == b.len()
        && unequal.clone().count() <= 2
        && unequal.clone().all(|(x, y)| x.is_ascii_digit() != y.is_ascii_digit());
    (unequal.next().is_some() && !is_misread).then_some(false)
}

fn digits(a: &str, b: &str) -> Same {
    (!a.is_empty() && !b.is_empty()).then(|| identifier_digits(a).eq(identifier_digits(b)))
}
