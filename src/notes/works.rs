//! The works that a document has named so far, and which of them a citation in a note means.

use foldhash::HashMap;

use super::collector::InNote;
use super::pointer::Pointer;
use crate::Entry;
use crate::language::{NOTE_OWN_WORK, NOTE_WITHIN};
use crate::record::{BackReference, Kind, Name, Names, Record};
use crate::text::slices::skip_marks;
use crate::text::tokens;

/// Of the works that share a word or a note, only the latest are compared.
const MOST_COMPARED: usize = 64;
/// So many words of a field count.
const MOST_WORDS: usize = 64;
/// A short title starts within so many words of the whole.
const OPENING_WORDS: usize = 3;

struct Work {
    record: Record<'static>,
    /// The keys of the words of each field. A 0 parts two names.
    names: Vec<u32>,
    title: Vec<u32>,
    source: Vec<u32>,
    /// The same of its whole citation, whatever the parser made of it, and of any name that a note gave it.
    printed: Vec<u32>,
    /// The index of the latest note that cited it.
    cited: usize,
}

fn keys(text: &str) -> Vec<u32> {
    tokens(text).iter().take(MOST_WORDS).map(|token| token.key).collect()
}

fn people<'a>(record: &'a Record<'a>) -> &'a Names<'a> {
    if record.authors.list.is_empty() { &record.editors } else { &record.authors }
}

impl Work {
    fn of(record: Record<'static>) -> Self {
        let name = |name: &Name<'_>| [&name.family, &name.given, &name.particle, &name.literal].map(|part| keys(part));
        let names = people(&record).list.iter().take(8).flat_map(|one| name(one).concat().into_iter().chain([0]));
        let (title, source, printed) = (keys(&record.title), keys(&record.container), keys(&record.original));
        Self { names: names.collect(), title, source, printed, record, cited: 0 }
    }

    /// The words with which a short citation of it may start.
    fn openings(&self) -> impl Iterator<Item = u32> {
        let reach = if matches!(self.record.kind, Kind::Case | Kind::Legislation) { 16 } else { OPENING_WORDS };
        let title = if self.title.is_empty() { &self.source } else { &self.title };
        let words = self.names.iter().take(24).chain(title.iter().take(reach));
        words.chain(self.printed.iter().take(OPENING_WORDS)).copied().filter(|&key| key != 0)
    }

    fn is_meant_by(&self, pointer: &Pointer) -> bool {
        let has = |word: &Vec<u32>| [&self.names, &self.title, &self.printed].iter().any(|field| holds(field, word));
        let Record { issued, original_date, year_suffix, title, .. } = &self.record;
        let is_of_year = |(year, suffix): (u16, Option<char>)| {
            [issued, original_date].into_iter().flatten().any(|date| date.year == year)
                && (suffix.is_none() || year_suffix.is_none() || suffix == *year_suffix)
                || self.names.is_empty() && title.contains(&year.to_string())
        };
        // A short title may shorten or misspell one word in five.
        pointer.words.iter().filter(|word| !has(word)).count() <= pointer.words.len() / 5
            && pointer.year.is_none_or(is_of_year)
    }

    /// Whether two citations in full name one work.
    fn is(&self, other: &Self) -> bool {
        let (one, two) = (&self.record, &other.record);
        let agree = |one: &str, two: &str| one.is_empty() || two.is_empty() || one == two;
        let shared = self.title.len().min(other.title.len());
        let is_dated_alike = one.issued.zip(two.issued).is_none_or(|(one, two)| one.year == two.year);
        let is_named_alike = match self.names.first() {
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
        self.names.first() == other.names.first()
            && is_named_alike
            && is_dated_alike
            && agree(&one.volume, &two.volume)
            && agree(&one.issue, &two.issue)
            && agree(&one.number, &two.number)
            && agree(&one.doi, &two.doi)
            && (!self.names.is_empty() || agree(&one.url, &two.url))
    }
}

fn holds(field: &[u32], word: &[u32]) -> bool {
    field.windows(word.len().max(1)).any(|part| part == word)
}

/// The works of one document.
#[derive(Default)]
pub struct Works {
    all: Vec<Work>,
    by_opening: HashMap<u32, Vec<usize>>,
    /// For each number, the index of the latest note that has it, and the works that it cites.
    by_note: HashMap<u32, (usize, Vec<usize>)>,
    /// The work of the latest citation, if that is known, and the index of its note.
    latest: Option<(usize, usize)>,
}

impl Works {
    /// Adds the work of a list's entry.
    pub fn add(&mut self, record: Record<'static>) {
        self.push(Work::of(record));
    }

    fn push(&mut self, work: Work) -> usize {
        let index = self.all.len();
        for key in work.openings() {
            let works = self.by_opening.entry(key).or_default();
            works.extend((works.last() != Some(&index)).then_some(index));
        }
        self.all.push(work);
        index
    }

    fn opening_with(&self, key: Option<u32>) -> impl Iterator<Item = usize> {
        key.and_then(|key| self.by_opening.get(&key)).into_iter().flatten().rev().take(MOST_COMPARED).copied()
    }

    /// Finishes the entry of the next citation, which has the record of its own text so far.
    pub fn cite(&mut self, entry: &mut Entry<'_>, note: &InNote) {
        entry.note_number = Some(note.number.clone());
        // `ibid.` reaches no further than the note before.
        let before = self.latest.take().filter(|latest| note.index.wrapping_sub(latest.1) <= 1).map(|latest| latest.0);
        let Some(work) = self.identify(entry, note, before) else { return };
        (self.latest, self.all[work].cited) = (Some((work, note.index)), note.index + 1);
        let alias = Pointer::of(&note.alias).words;
        if let Some(first) = alias.first().filter(|_| self.all[work].printed.len() < 2 * MOST_WORDS) {
            self.by_opening.entry(first[0]).or_default().push(work);
            self.all[work].printed.extend(alias.concat());
        }
        if let Some(number) = note.value {
            let (index, works) = self.by_note.entry(number).or_default();
            if std::mem::replace(index, note.index) != note.index {
                works.clear();
            }
            works.extend((works.len() < MOST_COMPARED && !works.contains(&work)).then_some(work));
        }
    }

    fn identify(&mut self, entry: &mut Entry<'_>, note: &InNote, before: Option<usize>) -> Option<usize> {
        let mut record = entry.record.take().unwrap_or_default();
        let has_source = [&record.container, &record.publisher, &record.location].iter().any(|field| !field.is_empty());
        let is_full = !record.url.is_empty() || !record.title.is_empty() && record.issued.is_some() && has_source;
        let points_back = matches!(record.back_reference, Some(BackReference::SameWork | BackReference::EarlierWork));
        if note.is_short || points_back || !is_full && record.volume.is_empty() {
            let pointer = Pointer::of(&entry.text);
            let found = self.find(&pointer, before);
            let has_cue = pointer.is_earlier || pointer.note.is_some() || pointer.is_same && pointer.words.is_empty();
            let is_named = !record.title.is_empty() && !people(&record).list.is_empty();
            let host = (found.is_none() && is_named).then(|| self.host(&entry.text, before)).flatten();
            let names_work = is_full || is_named && (record.issued.is_some() || has_source);
            if let Some((host, locator)) = host {
                place_within(&mut record, &self.all[host].record, locator);
            } else if found.is_some() || points_back && !is_full || note.is_short && (has_cue || !names_work) {
                entry.spans.clear();
                (entry.is_further_citation, entry.locator) = (true, pointer.locator);
                // `ibid., 14.9.2007` is another day's paper.
                let is_dated = entry.locator.as_ref().is_some_and(|place| place.split(',').next().is_some_and(is_date));
                let found = found.filter(|_| !is_dated);
                entry.record = found.map(|work| self.all[work].record.clone());
                return found;
            }
        }
        record.authors.list.retain(|name| ![&name.family, &name.literal].iter().any(|name| NOTE_OWN_WORK.starts(name)));
        if let Some(work) = before.filter(|_| record.back_reference == Some(BackReference::SameNames)) {
            record.authors = people(&self.all[work].record).clone();
        }
        entry.locator = take_locator(&mut record);
        if !says_enough(&record, entry.locator.is_some()) {
            entry.spans.clear();
            return None;
        }
        let work = Work::of(record.into_owned());
        let known = self.opening_with(work.openings().next()).find(|&known| self.all[known].is(&work));
        let index = known.unwrap_or_else(|| self.push(work));
        (entry.is_further_citation, entry.record) = (known.is_some(), Some(self.all[index].record.clone()));
        Some(index)
    }

    /// The earlier work in which a chapter is said to be, and the pages there.
    fn host(&self, text: &str, before: Option<usize>) -> Option<(usize, Option<String>)> {
        let after_lead = text.match_indices(' ').filter_map(|(at, _)| NOTE_WITHIN.after(&text[at + 1..]));
        let after_title = text.match_indices('」').map(|(at, mark)| &text[at + mark.len()..]);
        let last_few = after_lead.chain(after_title).collect::<Vec<_>>().into_iter().rev().take(3);
        let mut pointers = last_few.map(|rest| Pointer::of(skip_marks(rest)));
        pointers.find_map(|pointer| {
            let is_plain = pointer.words.len() >= 2 || pointer.is_earlier || pointer.is_same || pointer.note.is_some();
            let is_book = |&work: &usize| matches!(self.all[work].record.kind, Kind::Book | Kind::Chapter);
            Some((self.find(&pointer, before).filter(|work| is_plain && is_book(work))?, pointer.locator))
        })
    }

    /// The work that a short citation means, unless it could mean several.
    fn find(&self, pointer: &Pointer, before: Option<usize>) -> Option<usize> {
        let is_meant = |&work: &usize| self.all[work].is_meant_by(pointer);
        let (first, mut alias) = (pointer.words.first(), None);
        if let Some((_, works)) = pointer.note.and_then(|number| self.by_note.get(&number)) {
            match works.iter().copied().filter(is_meant).collect::<Vec<_>>()[..] {
                [work] => return Some(work),
                // A body or a statute is often cited by a name that the note gave it.
                [] if works.len() == 1
                    && self.all[works[0]].record.authors.list.iter().all(|name| name.family.is_empty())
                    && self.all[works[0]].record.editors.list.is_empty() =>
                {
                    alias = Some(works[0])
                }
                [] => {}
                ref several => return self.choose(several.iter().copied(), first, false),
            }
        }
        if first.is_none() {
            return before.filter(|_| pointer.note.is_none() && (pointer.is_same || pointer.is_earlier));
        }
        let mut found: Vec<usize> = self.opening_with(first.map(|word| word[0])).filter(is_meant).collect();
        if let Some(before) = before.filter(|_| pointer.is_same) {
            let is_theirs = |&work: &usize| self.all[work].names.first() == self.all[before].names.first();
            // `Id., Coins, cit.` may reach past an archive's shelf mark.
            if !pointer.is_earlier || found.iter().any(is_theirs) {
                found.retain(is_theirs);
            }
        }
        self.choose(found.into_iter(), first, pointer.is_earlier && pointer.note.is_none()).or(alias)
    }

    /// One of the works that fit. `op. cit.` means the latest.
    fn choose(
        &self,
        works: impl Iterator<Item = usize>,
        first: Option<&Vec<u32>>,
        takes_latest: bool,
    ) -> Option<usize> {
        // A name fits a first author best, then another author, and then a title.
        let rank = |&work: &usize| {
            let (names, word) = (&self.all[work].names, first.map_or(&[][..], Vec::as_slice));
            u8::from(holds(names, word))
                + u8::from(names.split(|&key| key == 0).next().is_some_and(|name| holds(name, word)))
        };
        let mut works: Vec<usize> = works.collect();
        works.sort_unstable();
        works.dedup();
        let best = works.iter().map(rank).max()?;
        works.retain(|work| rank(work) == best);
        works.iter().copied().max_by_key(|&work| self.all[work].cited).filter(|_| works.len() == 1 || takes_latest)
    }
}

/// Makes a record that of a chapter in a book, or in the book of another chapter.
fn place_within(record: &mut Record<'_>, host: &Record<'static>, pages: Option<String>) {
    let is_book = host.kind == Kind::Book;
    record.container = if is_book { &host.title } else { &host.container }.clone();
    (record.editors, record.issued) = (host.editors.clone(), host.issued);
    (record.publisher, record.location) = (host.publisher.clone(), host.location.clone());
    (record.kind, record.back_reference) = (Kind::Chapter, None);
    (record.pages, record.volume, record.issue) = (pages.unwrap_or_default().into(), "".into(), "".into());
}

fn is_date(text: &str) -> bool {
    matches!(
        text.split('.').map(|part| part.trim().parse::<u32>().ok()).collect::<Vec<_>>()[..],
        [Some(..32), Some(..13), Some(_), ..]
    )
}

/// Whether a record names a work. An address alone does not, nor does an affiliation, which has no date.
fn says_enough(record: &Record<'_>, has_locator: bool) -> bool {
    let any = |fields: &[&str]| fields.iter().any(|field| !field.is_empty());
    let is_placed = any(&[&record.url, &record.doi, &record.volume, &record.number, &record.archive, &record.pages]);
    any(&[&record.title, &record.container, &record.number, &record.archive, &record.doi])
        && (is_placed
            || has_locator
            || record.issued.is_some()
            || matches!(record.kind, Kind::Case | Kind::Legislation))
}

/// Takes the place cited out of a record. In a note, that is any page of a whole book, and any after an article's first.
fn take_locator(record: &mut Record<'_>) -> Option<String> {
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
