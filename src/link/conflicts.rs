//! The fields that two records both have, and whether they differ by more than a misreading.
//!
//! Siblings agree on nearly everything, so the sum of the signals cannot tell them apart. These rules can.

use super::differences::differ_beyond_abbreviation;
use super::evidence::{creators, family_or_literal};
use super::fold::{Class, Folded};
use super::values::{
    Same, addresses, digits, dois, is_in_supplement, is_misread_number, is_spoilt, is_supplement, numbers, pages,
    range, versions, years,
};
use super::wording::{self, Side, Wording, is_respelt};
use crate::record::{Kind, Record};

/// A title of this many bytes is not that of a column, which every issue has.
const LONG_TITLE: usize = 28;
/// A title of one word and up to this many bytes may be that of any book's first chapter.
const STOCK_TITLE: usize = 16;

/// How two records compare, field by field.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub title: Wording,
    pub author: Same,
    /// The first authors share a name, and are two all the same.
    are_namesakes: bool,
    pub kind: Same,
    /// The book, meeting, newspaper or site, where nothing else tells works apart.
    pub venue: Same,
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
    /// Both give a range of pages, and the two share neither end.
    pub has_other_range: bool,
    /// One stands in a supplement, or both do.
    pub has_supplement: bool,
    /// One stands in a supplement, and the other in a regular issue.
    is_abstract_of: bool,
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
            are_namesakes: all.iter().all(|one| one.are_namesakes),
            kind: most(|one| one.kind),
            venue: most(|one| one.venue),
            has_other_range: all.iter().all(|one| one.has_other_range),
            has_supplement: all.iter().any(|one| one.has_supplement),
            is_abstract_of: most(|one| Some(one.is_abstract_of)) == Some(true),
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
            || self.are_whole && (volume || year && self.title >= Wording::Longer)
            || !is_vouched && differs(self.venue)
            || !is_vouched
                && !is_one_place
                && (self.are_namesakes && (self.are_whole || !self.has_long_title)
                    || differs(self.kind) && self.title != Wording::Unknown)
            || pages && (self.is_abstract_of || self.title != Wording::Same && !is_vouched)
            || !self.has_long_title && self.title != Wording::Unknown && issue && !is_one_place && !is_vouched
            || self.title >= Wording::Inserted && is_elsewhere
            || self.title == Wording::Unrelated && (author || !is_one_place || !self.has_one_range)
            || differs(self.identifier) && !(is_one_place && self.title <= Wording::Longer)
            || author && (pages || !is_one_place && !is_vouched)
            || !is_vouched && (pages && (volume || issue || year) || year && (volume || issue && !is_one_place));
        // The abstracts of a supplement may share a page and a DOI.
        let is_doubtful = self.title >= Wording::OtherWord
            && !(is_one_place && self.has_one_range && self.title == Wording::OtherWord)
            || pages
            // A letter and its answer may share a title and a page.
            || author && !self.has_one_range
            || !is_vouched
                && !is_one_place
                && (self.title >= Wording::Inserted || volume || year || issue || self.is_preprint_of || self.are_namesakes);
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

/// The book that a chapter with no title and no pages stands for.
fn as_book<'a>(record: &Record<'a>) -> Option<Record<'a>> {
    (record.kind == Kind::Chapter && record.title.is_empty() && record.pages.is_empty()).then(|| Record {
        kind: Kind::Book,
        title: record.container.clone(),
        container: "".into(),
        ..record.clone()
    })
}

impl Judge {
    pub fn compare(&mut self, a: &Record<'_>, b: &Record<'_>) -> Comparison {
        let books = [a, b].map(as_book);
        let (a, b) = (books[0].as_ref().unwrap_or(a), books[1].as_ref().unwrap_or(b));
        let are_whole = is_whole(a) && is_whole(b);
        let mut title = self.titles(a, b);
        let has_long_title = a.title.len().min(b.title.len()) >= LONG_TITLE;
        // A journal prints a letter and its answer under one title, but a book has no two chapters with one.
        let is_one_chapter =
            has_long_title && title == Wording::Same && a.kind == Kind::Chapter && b.kind == Kind::Chapter;
        let pages = pages(a, b).filter(|&same| !are_whole && (same || !is_one_chapter));
        let book = [(a, b), (b, a)].into_iter().find(|(book, part)| title > Wording::Same && self.holds(book, part));
        let author = self.first_authors(a, b);
        let is_book = |(book, part): (&Record<'_>, &Record<'_>)| {
            let is_borne_out = part.kind == Kind::Chapter || author != Some(true) || !book.location.is_empty();
            (book.kind == Kind::Book && is_borne_out || !book.publisher.is_empty()) && pages != Some(true)
        };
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
        let (number, version) = (numbers(&a.number, &b.number), versions(&a.version, &b.version));
        let identifiers = [dois(&a.doi, &b.doi), digits(&a.pmid, &b.pmid), digits(&a.arxiv, &b.arxiv)];
        let last_pages = [a, b].map(|one| range(one).and_then(|range| range.1));
        let supplements = [a, b].map(is_in_supplement);
        Comparison {
            title,
            author,
            are_namesakes: author == Some(true) && self.are_namesakes(a, b),
            kind: kinds(a, b),
            venue: self.venues(a, b, title),
            has_other_range: pages == Some(false) && matches!(last_pages, [Some(x), Some(y)] if x != y),
            has_supplement: supplements.contains(&true),
            is_abstract_of: supplements[0] != supplements[1] && !a.issue.is_empty() && !b.issue.is_empty(),
            year: years(a, b, is_dated_alike),
            volume,
            issue: self.designations(&a.issue, &b.issue).filter(|&same| same || !is_supplement(a, b)),
            pages,
            number: number.into_iter().chain(version).min(),
            identifier: identifiers.into_iter().flatten().max(),
            is_part_and_whole: book.is_some_and(is_book),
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
                least = least.into_iter().chain(Some(self.wording()).filter(|&one| one != Wording::Unknown)).min();
            }
        }
        match least.unwrap_or_default() {
            least @ (Wording::Longer | Wording::Numbered) => self.titles_with_volumes(a, b).unwrap_or(least),
            least => least,
        }
    }

    /// What the titles say, where one book has its volume as a field and the other in its title.
    fn titles_with_volumes(&mut self, a: &Record<'_>, b: &Record<'_>) -> Option<Wording> {
        if !is_whole(a) || !is_whole(b) || a.volume.is_empty() == b.volume.is_empty() {
            return None;
        }
        for (field, record) in self.fields.iter_mut().zip([a, b]) {
            field.set(&record.title).push(&record.volume);
        }
        let is_lettered = is_letter_mark(&a.volume) || is_letter_mark(&b.volume);
        match self.wording() {
            wording @ (Wording::Same | Wording::Longer | Wording::OtherNumber) => Some(wording),
            wording => Some(wording).filter(|_| is_lettered),
        }
    }

    /// How the two folded fields differ.
    fn wording(&self) -> Wording {
        let [a, b] = [0, 1].map(|side| Side { title: &self.fields[side], rest: &self.rests[side] });
        Wording::between(a, b)
    }

    /// How two values differ by themselves.
    fn wording_of(&mut self, a: &str, b: &str) -> Wording {
        self.rests.iter_mut().for_each(|rest| _ = rest.set(""));
        self.fold(a, b);
        self.wording()
    }

    /// Venues are shortened at will, so only a few differences count.
    fn venues(&mut self, a: &Record<'_>, b: &Record<'_>, title: Wording) -> Same {
        let [is_any, are_both] =
            [1, 2].map(|least| move |kind| [a, b].iter().filter(|one| one.kind == kind).count() >= least);
        let dates = a.issued.zip(b.issued);
        let length = a.title.len().max(b.title.len());
        if are_both(Kind::WebPage) && length < LONG_TITLE {
            return addresses(&a.url, &b.url);
        }
        // A column has one title every week. An article may be online on the day before.
        if let Some((x, y)) = dates.filter(|(x, y)| is_any(Kind::NewspaperArticle) && x.day.min(y.day) > 0) {
            let [x, y] =
                [x, y].map(|date| (u32::from(date.year) * 12 + u32::from(date.month)) * 31 + u32::from(date.day));
            return Some(x.abs_diff(y) <= 2);
        }
        let (x, y) = (&*a.container, &*b.container);
        if x == y || x.is_empty() || y.is_empty() {
            return None;
        }
        let section = |name: &str| {
            name.trim_end_matches('.').rsplit_once(' ').map(|parts| parts.1.as_bytes()).and_then(|last| match last {
                [letter @ b'A'..=b'H'] => Some(*letter),
                _ => None,
            })
        };
        let is_placed = || range(a).zip(range(b)).is_some_and(|(x, y)| x.0 == y.0 && x.0 > 9);
        let is_next_meeting = is_any(Kind::ConferencePaper) && dates.is_some_and(|(x, y)| x.year != y.year);
        let differs = title == Wording::Unknown && section(x).zip(section(y)).is_some_and(|(x, y)| x != y)
            || is_next_meeting && self.wording_of(x, y) == Wording::OtherNumber
            || title == Wording::Same
                && length <= STOCK_TITLE
                && !a.title.contains(' ')
                && !is_placed()
                && differ_beyond_abbreviation(x, y)
                && self.wording_of(x, y) >= Wording::OtherWord;
        differs.then_some(false)
    }

    /// Whether first authors who share a name are two people or two bodies, with no other author in common.
    fn are_namesakes(&mut self, a: &Record<'_>, b: &Record<'_>) -> bool {
        let ([x, x_others @ ..], [y, y_others @ ..]) = (creators(a), creators(b)) else { return false };
        if x.given == y.given && x.literal == y.literal || !x_others.is_empty() || !y_others.is_empty() {
            return false;
        }
        if x.literal.contains(' ') && y.literal.contains(' ') {
            return self.wording_of(&x.literal, &y.literal) == Wording::OtherWord;
        }
        let [first, second] = self.fold(&x.given, &y.given);
        // `PJ` is two initials.
        let shares = |one: &Folded, other: &Folded| {
            one.words.iter().any(|word| {
                other.symbols.contains(&one.spelling(word)[0])
                    && (other.symbols.len() <= 3
                        || other.words.iter().any(|known| other.spelling(known)[0] == one.spelling(word)[0]))
            })
        };
        x.family.eq_ignore_ascii_case(&y.family)
            && first.script().is_some()
            && first.script() == second.script()
            && !shares(first, second)
            && !shares(second, first)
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
        // A volume's own title may follow, and has words that look like Roman numerals.
        let [a, b] = [a, b].map(|one| one.split_once(": ").map_or(one, |(number, _)| number));
        let are_lettered = is_letter_mark(a) && is_letter_mark(b);
        let [a, b] = self.fold(a, b);
        let numbers = [a, b].map(|one| one.words.iter().filter_map(wording::number).take(4).collect::<Vec<_>>());
        if are_lettered && numbers.iter().all(Vec::is_empty) {
            return Some(a.symbols == b.symbols);
        }
        let [x, y] = [*numbers[0].first()?, *numbers[1].first()?];
        // `3-4` holds `4`.
        Some(a.symbols == b.symbols || numbers[0].contains(&y) || numbers[1].contains(&x))
    }
}

/// Whether a volume is named by one letter, such as `B` or `상`.
fn is_letter_mark(volume: &str) -> bool {
    volume.parse().is_ok_and(char::is_alphabetic)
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

/// The kind of a work, where its record bears that out. Parsers and catalogues often mistake the others.
fn sure_kind(record: &Record<'_>) -> Option<Kind> {
    let is_sure = match record.kind {
        Kind::Article => !record.container.is_empty() && !record.volume.is_empty() && !record.pages.is_empty(),
        Kind::Book => !record.publisher.is_empty() && record.container.is_empty(),
        Kind::Thesis | Kind::Patent | Kind::Dataset | Kind::Software => true,
        _ => false,
    };
    is_sure.then_some(record.kind)
}

/// A library lists a thesis as a book of its university, and a parser may take a journal for a publisher.
fn kinds(a: &Record<'_>, b: &Record<'_>) -> Same {
    let (x, y) = (sure_kind(a)?, sure_kind(b)?);
    let [own, other] =
        [a, b].map(|one| if one.kind == Kind::Article { &*one.container } else { one.publisher_or_institution() });
    let is_told = own.is_empty() != other.is_empty() && [x, y].contains(&Kind::Article);
    Some(x == y || !is_told && !differ_beyond_abbreviation(own, other))
}
