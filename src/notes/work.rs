//! A work that a document names, and whether another citation means it.

use super::pointer::Pointer;
use crate::record::{Kind, Name, Names, Record};
use crate::text::numerals::leading_number;
use crate::text::tokens;

/// So many words of a field count.
pub const MOST_WORDS: usize = 64;
/// A short title starts within so many words of the whole.
const OPENING_WORDS: usize = 3;
/// An article whose last page is not printed is taken to have no more pages than this.
const LONGEST_ARTICLE: u32 = 60;

pub struct Work {
    pub record: Record<'static>,
    /// That of the entry which gave the record.
    pub confidence: f32,
    /// The keys of the words of each field. A 0 parts two names.
    pub names: Vec<u32>,
    title: Vec<u32>,
    source: Vec<u32>,
    /// The same of its whole citation, whatever the parser made of it, and of any name that a note gave it.
    pub printed: Vec<u32>,
    /// The index of the latest note that cited it.
    pub cited: usize,
    /// The index of the first.
    pub first_note: Option<usize>,
}

fn keys(text: &str) -> Vec<u32> {
    tokens(text).iter().take(MOST_WORDS).map(|token| token.key).collect()
}

fn name_keys(name: &Name<'_>) -> Vec<u32> {
    [&name.family, &name.given, &name.particle, &name.literal].map(|part| keys(part)).concat()
}

pub fn people<'r, 'a>(record: &'r Record<'a>) -> &'r Names<'a> {
    if record.authors.list.is_empty() { &record.editors } else { &record.authors }
}

pub fn is_law(record: &Record<'_>) -> bool {
    matches!(record.kind, Kind::Case | Kind::Legislation)
}

impl Work {
    pub fn of(record: Record<'static>, confidence: f32) -> Self {
        let names = people(&record).list.iter().take(8).flat_map(|one| name_keys(one).into_iter().chain([0]));
        let (title, source, printed) = (keys(&record.title), keys(&record.container), keys(&record.original));
        Self { names: names.collect(), title, source, printed, record, confidence, cited: 0, first_note: None }
    }

    /// The words with which a short citation of it may start.
    pub fn openings(&self) -> impl Iterator<Item = u32> {
        let reach = if is_law(&self.record) { 16 } else { OPENING_WORDS };
        let title = if self.title.is_empty() { &self.source } else { &self.title };
        let words = self.names.iter().take(24).chain(title.iter().take(reach));
        words.chain(self.printed.iter().take(OPENING_WORDS)).copied().filter(|&key| key != 0)
    }

    /// The words by which an earlier citation of it in full is looked up.
    pub fn handles(&self) -> [Option<u32>; 2] {
        [self.openings().next(), self.title.iter().take(OPENING_WORDS).next_back().copied()]
    }

    /// The words with which a short citation of its book may start, if it is a chapter.
    pub fn book_openings(&self) -> impl Iterator<Item = u32> {
        let Record { kind, editors, .. } = &self.record;
        let editor = editors.list.first().map(name_keys).unwrap_or_default().into_iter().take(2);
        let is_chapter = *kind == Kind::Chapter;
        editor.chain(self.source.iter().copied().take(OPENING_WORDS)).filter(move |_| is_chapter)
    }

    /// Whether the first of some pages can be one of its own, if it is an article or a case.
    fn may_have(&self, pages: &str) -> bool {
        let ((first, last), page) = (self.record.page_range(), |text| Some(leading_number(text)?.0));
        page(first).zip(page(pages)).filter(|_| matches!(self.record.kind, Kind::Article | Kind::Case)).is_none_or(
            |(first, cited)| {
                (first..=page(last).filter(|&last| last >= first).unwrap_or(first.saturating_add(LONGEST_ARTICLE)))
                    .contains(&cited)
            },
        )
    }

    /// How well a short citation fits: its first word fits a first author best, then another, and then a title.
    pub fn fit(&self, pointer: &Pointer) -> (bool, bool, usize) {
        let first = pointer.words.first().map_or(&[][..], Vec::as_slice);
        let is_own = |word: &&Vec<u32>| holds(&self.names, word) || holds(&self.title, word);
        let is_first_author = self.names.split(|&key| key == 0).next().is_some_and(|name| holds(name, first));
        (is_first_author, holds(&self.names, first), pointer.words.iter().filter(is_own).count())
    }

    pub fn is_meant_by(&self, pointer: &Pointer) -> bool {
        let has = |word: &Vec<u32>| [&self.names, &self.title, &self.printed].iter().any(|field| holds(field, word));
        // German lawyers print no titles: `Brandt, JZ 1994, 373` and `Brandt, JZ 1994, 900` are two articles.
        let names_journal =
            pointer.year.is_some() && pointer.words.last().is_some_and(|word| holds(&self.source, word));
        if names_journal && !pointer.has_cue() && !self.may_have(pointer.locator.as_deref().unwrap_or_default()) {
            return false;
        }
        let Record { issued, original_date, year_suffix, title, .. } = &self.record;
        let is_of_year = |(year, suffix): (u16, Option<char>)| {
            [issued, original_date].into_iter().flatten().any(|date| date.year == year)
                && (suffix.is_none() || year_suffix.is_none() || suffix == *year_suffix)
                || self.names.is_empty() && title.contains(&year.to_string())
        };
        // A short title may shorten or misspell one word in five.
        let missing = || pointer.words.iter().filter(|word| !has(word));
        missing().all(|word| word.len() == 1 && pointer.slight.contains(&word[0]))
            && missing().count() <= pointer.words.len() / 5
            && pointer.year.is_none_or(is_of_year)
    }

    /// Whether a short citation's own record has a number or an initial that this work has not.
    ///
    /// A court's rulings, a state's acts and an archive's files share their words, and only numbers tell them apart.
    pub fn is_ruled_out_by(&self, short: &Record<'_>) -> bool {
        let Record { number, volume, issued, .. } = &self.record;
        let own = [&self.printed[..], &keys(number), &keys(volume)].concat();
        let is_strange =
            |text: &str| tokens(text).iter().any(|word| word.shape.is_number() && !own.contains(&word.key));
        let differ = |one: u8, other: u8| one != 0 && other != 0 && one != other;
        let is_of_other_date = short.issued.zip(*issued).is_some_and(|(its, own)| match its.year == own.year {
            true => differ(its.month, own.month) || differ(its.day, own.day),
            false => is_strange(&its.year.to_string()),
        });
        let is_on_other_page = !short.container.is_empty() && !self.may_have(&short.pages);
        let is_other_volume = self.record.kind == Kind::Book
            && ![volume, &short.volume, &short.pages].iter().any(|field| field.is_empty())
            && *volume != short.volume;
        let is_namesake = |its: &Name<'_>| {
            let mut namesakes = people(&self.record).list.iter().filter(|own| own.family == its.family).peekable();
            let initial = its.given.chars().next().filter(|first| first.is_uppercase() && its.given.ends_with('.'));
            let lacks = |initial| {
                namesakes.peek().is_some() && namesakes.all(|own| !own.given.is_empty() && !own.given.contains(initial))
            };
            initial.is_some_and(lacks)
        };
        is_other_volume
            || short.authors.list.first().is_some_and(is_namesake)
            || is_strange(&short.number)
            || is_strange(&short.archive_location)
            || is_law(&self.record)
                && (is_strange(&short.title) || is_strange(&short.volume) || is_of_other_date || is_on_other_page)
    }

    /// Whether two citations in full name one work.
    pub fn is(&self, other: &Self) -> bool {
        let (one, two) = (&self.record, &other.record);
        let agree = |one: &str, two: &str| one.is_empty() || two.is_empty() || one == two;
        let shared = self.title.len().min(other.title.len());
        let is_dated_alike = one.issued.zip(two.issued).is_none_or(|(one, two)| one.year == two.year);
        let is_in_same_journal =
            !self.source.is_empty() && self.source == other.source && one.issued.is_some() && two.issued.is_some();
        let is_named_alike = match self.names.first() {
            // A later citation may shorten the title or leave it out, and give only the page that it cites.
            Some(_)
                if is_in_same_journal && self.title[..shared] == other.title[..shared] && self.title != other.title =>
            {
                !one.pages.is_empty() && !two.pages.is_empty() && self.may_have(&two.pages)
            }
            Some(_) if shared == 0 && is_in_same_journal => one.page_range().0 == two.page_range().0,
            _ if shared == 0 => {
                (&self.title, &self.source, one.issued, &one.pages)
                    == (&other.title, &other.source, two.issued, &two.pages)
            }
            None => self.title == other.title && one.issued.zip(two.issued).is_none_or(|(one, two)| one == two),
            // One of them may leave out the subtitle.
            Some(_) => {
                let longer = if self.title.len() > shared { &one.title } else { &two.title };
                let ends_main_title = || tokens(longer).get(shared - 1).is_some_and(|word| word.after.marks.0 > 1);
                self.title[..shared] == other.title[..shared] && (self.title == other.title || ends_main_title())
            }
        };
        // A list and a note may print the parts of a name in different orders.
        let is_in = |one: &Self, two: &Self| {
            one.names.first().is_some_and(|key| two.printed.iter().take(8).any(|own| own == key))
        };
        let is_by_same =
            self.names.first() == other.names.first() || shared > 1 && is_in(self, other) && is_in(other, self);
        is_by_same
            && is_named_alike
            && is_dated_alike
            && agree(&one.volume, &two.volume)
            && agree(&one.issue, &two.issue)
            && agree(&one.number, &two.number)
            && (!one.title.is_empty() || agree(&one.archive_location, &two.archive_location))
            && agree(&one.doi, &two.doi)
            && (!self.names.is_empty() || agree(&one.url, &two.url))
    }
}

fn holds(field: &[u32], word: &[u32]) -> bool {
    field.windows(word.len().max(1)).any(|part| part == word)
}
