//! The works that a document has named so far, and which of them a citation in a note means.

use foldhash::HashMap;

use super::collector::InNote;
use super::form::{
    Form, after_page, further_locator, in_other_issue, inherit_authors, is_before_numbers, is_date, is_named,
    place_in_book, place_in_journal, says_enough, take_locator,
};
use super::pointer::Pointer;
use super::work::{MOST_WORDS, Work};
use crate::Entry;
use crate::language::{NOTE_SAME_WORK, NOTE_WITHIN};
use crate::record::{Kind, Record};
use crate::text::slices::{offset, skip_marks};

/// Of the works that share a word or a note, only the latest are compared.
const MOST_COMPARED: usize = 64;

/// The works of one document.
#[derive(Default)]
pub struct Works {
    all: Vec<Work>,
    by_opening: HashMap<u32, Vec<usize>>,
    /// Chapters, by the words that open the names of their books.
    by_book: HashMap<u32, Vec<usize>>,
    /// For each number, the index of the latest note that has it, and the works that it cites.
    by_note: HashMap<u32, (usize, Vec<usize>)>,
    /// The work of the latest citation, if that is known, and the index of its note.
    latest: Option<(usize, usize)>,
}

impl Works {
    /// Adds the work of a list's entry.
    pub fn add(&mut self, entry: Entry<'_>) {
        if let Some(record) = entry.record {
            self.push(Work::of(record.into_owned(), entry.confidence));
        }
    }

    fn push(&mut self, work: Work) -> usize {
        let index = self.all.len();
        let add = |works: &mut Vec<usize>| works.extend((works.last() != Some(&index)).then_some(index));
        work.openings().for_each(|key| add(self.by_opening.entry(key).or_default()));
        work.book_openings().for_each(|key| add(self.by_book.entry(key).or_default()));
        self.all.push(work);
        index
    }

    /// Finishes the entry of the next citation, which has the record of its own text so far.
    pub fn cite(&mut self, entry: &mut Entry<'_>, note: &InNote) {
        entry.note_number = Some(note.number.clone());
        // `ibid.` reaches no further than the note before.
        let before = self.latest.take().filter(|latest| note.index.wrapping_sub(latest.1) <= 1).map(|latest| latest.0);
        let work = self.identify(entry, note, before);
        // The parse of a further citation's own text says nothing of its record.
        entry.confidence = work.map_or(0.0, |work| self.all[work].confidence);
        let Some(work) = work else { return };
        (self.latest, self.all[work].cited) = (Some((work, note.index)), note.index + 1);
        self.all[work].first_note.get_or_insert(note.index);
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

    /// Gives an entry its work, whether that is known or new. `before` is the work that `ibid.` would mean.
    fn identify(&mut self, entry: &mut Entry<'_>, note: &InNote, before: Option<usize>) -> Option<usize> {
        let (mut record, pointer) = (entry.record.take().unwrap_or_default(), Pointer::of(&entry.text));
        let form = Form::of(&record, &pointer, note.is_short);
        let found = (form != Form::Full).then(|| self.find(&pointer, &record, before)).flatten();
        let is_placed = found.is_none() && is_named(&record) && self.place(&mut record, &entry.text, before);
        if found.is_none() && (is_placed || form != Form::Short) {
            inherit_authors(&mut record, &entry.text, note, before.map(|work| &self.all[work].record));
            return self.identify_in_full(entry, record);
        }
        if let Some(record) = found.and_then(|work| in_other_issue(&record, &pointer, &self.all[work].record)) {
            return self.identify_in_full(entry, record);
        }
        // A date that the parser did not read is still another day's.
        let is_dated = pointer.locator.as_ref().is_some_and(|place| place.split(',').next().is_some_and(is_date));
        let found = found.filter(|&work| !is_dated || self.all[work].record.kind == Kind::Case);
        let locator = further_locator(record, pointer);
        entry.spans.clear();
        entry.record = found.map(|work| self.all[work].record.clone());
        let first_page = entry.record.as_ref().map_or("", |record| record.page_range().0);
        (entry.is_further_citation, entry.locator) = (true, locator.map(|place| after_page(place, first_page)));
        found
    }

    fn identify_in_full(&mut self, entry: &mut Entry<'_>, mut record: Record<'_>) -> Option<usize> {
        entry.locator = take_locator(&mut record);
        if !says_enough(&record, entry.locator.is_some()) {
            entry.spans.clear();
            return None;
        }
        let work = Work::of(record.into_owned(), entry.confidence);
        let alike = |key| latest_with(&self.by_opening, key);
        let known = work.handles().into_iter().flat_map(alike).find(|&known| self.all[known].is(&work));
        // Pages that are not the work's own are the place that is cited.
        let (page, pages) = (work.record.page_range().0, &work.record.pages);
        if !page.is_empty() && known.is_some_and(|known| self.all[known].record.page_range().0 != page) {
            entry.locator.get_or_insert_with(|| pages.to_string());
        }
        let index = known.unwrap_or_else(|| self.push(work));
        (entry.is_further_citation, entry.record) = (known.is_some(), Some(self.all[index].record.clone()));
        Some(index)
    }

    /// Completes the record of a chapter or an article whose citation points to its book or journal, if it is one.
    fn place(&self, record: &mut Record<'_>, text: &str, before: Option<usize>) -> bool {
        let after_comma = text.match_indices(", ").map(|(at, _)| &text[at + 2..]);
        let is_late = |rest: &&str| text[..offset(text, rest)].contains(&*record.title);
        let same = after_comma.filter(|rest| NOTE_SAME_WORK.after(rest).is_some_and(is_before_numbers)).find(is_late);
        if let Some((same, earlier)) = same.zip(before.map(|work| &self.all[work].record)) {
            match earlier.kind {
                Kind::Article => place_in_journal(record, earlier),
                _ => place_in_book(record, earlier, Pointer::of(same).locator),
            }
            return true;
        }
        let after_lead = text.match_indices(' ').filter_map(|(at, _)| NOTE_WITHIN.after(&text[at + 1..]));
        let after_title = text.match_indices('」').map(|(at, mark)| &text[at + mark.len()..]);
        let last_few = after_lead.chain(after_title).collect::<Vec<_>>().into_iter().rev().take(3);
        let is_dated = record.issued.is_some();
        let mut books = last_few.filter_map(|rest| {
            let pointer = Pointer::of(skip_marks(rest));
            let is_plain = pointer.words.len() >= 2 || pointer.has_cue() || pointer.is_same;
            let is_complete = is_dated && !pointer.has_cue();
            Some((self.book(&pointer, before).filter(|_| is_plain && !is_complete)?, pointer.locator, rest))
        });
        let Some((book, pages, rest)) = books.next() else { return false };
        // The parser may have taken the book's editors for more authors.
        let own = &text[..offset(text, rest)];
        record.authors.list.retain(|name| own.contains(&*name.family) && own.contains(&*name.literal));
        place_in_book(record, &self.all[book].record, pages);
        true
    }

    /// The book that a short citation means, or a chapter in it.
    fn book(&self, pointer: &Pointer, before: Option<usize>) -> Option<usize> {
        let is_book = |&work: &usize| matches!(self.all[work].record.kind, Kind::Book | Kind::Chapter);
        self.find(pointer, &Record::default(), before).filter(is_book).or_else(|| {
            let chapters = latest_with(&self.by_book, pointer.words.first().map(|word| word[0]));
            let mut chapters = chapters.filter(|&work| self.all[work].is_meant_by(pointer));
            let (latest, book) =
                (chapters.next()?, |work: usize| (&self.all[work].record.container, self.all[work].record.issued));
            chapters.all(|other| book(other) == book(latest)).then_some(latest)
        })
    }

    /// The work that a short citation means, unless it could mean several. `own` is the record of its own text.
    fn find(&self, pointer: &Pointer, own: &Record<'_>, before: Option<usize>) -> Option<usize> {
        let is_meant = |&work: &usize| self.all[work].is_meant_by(pointer);
        let (first, mut alias) = (pointer.words.first(), None);
        if let Some((index, works)) = pointer.note.and_then(|number| self.by_note.get(&number)) {
            match works.iter().copied().filter(is_meant).collect::<Vec<_>>()[..] {
                [work] => return Some(work),
                // A body or a statute is often cited by a name that the note gave it.
                [] if works.len() == 1
                    && own.number.is_empty()
                    && self.all[works[0]].record.authors.list.iter().all(|name| name.family.is_empty())
                    && self.all[works[0]].record.editors.list.is_empty() =>
                {
                    alias = Some(works[0])
                }
                [] => {}
                // A note that is pointed to is the one that has the work in full.
                ref several => {
                    let new = several.iter().copied().filter(|&work| self.all[work].first_note == Some(*index));
                    return self
                        .choose(new, pointer, false)
                        .or_else(|| self.choose(several.iter().copied(), pointer, false));
                }
            }
        }
        if first.is_none() {
            return before.filter(|_| pointer.note.is_none() && (pointer.is_same || pointer.is_earlier));
        }
        let mut found: Vec<usize> = latest_with(&self.by_opening, first.map(|word| word[0])).filter(is_meant).collect();
        found.retain(|&work| !self.all[work].is_ruled_out_by(own));
        if let Some(before) = before.filter(|_| pointer.is_same) {
            let is_theirs = |&work: &usize| self.all[work].names.first() == self.all[before].names.first();
            // `Id., Coins, cit.` may reach past an archive's shelf mark.
            if !pointer.is_earlier || found.iter().any(is_theirs) {
                found.retain(is_theirs);
            }
        }
        self.choose(found.into_iter(), pointer, pointer.is_earlier && pointer.note.is_none()).or(alias)
    }

    /// One of the works that fit. `op. cit.` means the latest.
    fn choose(&self, works: impl Iterator<Item = usize>, pointer: &Pointer, takes_latest: bool) -> Option<usize> {
        let rank = |&work: &usize| self.all[work].fit(pointer);
        let mut works: Vec<usize> = works.collect();
        works.sort_unstable();
        works.dedup();
        let best = works.iter().map(rank).max()?;
        works.retain(|work| rank(work) == best);
        works.iter().copied().max_by_key(|&work| self.all[work].cited).filter(|_| works.len() == 1 || takes_latest)
    }
}

fn latest_with(works: &HashMap<u32, Vec<usize>>, key: Option<u32>) -> impl Iterator<Item = usize> {
    key.and_then(|key| works.get(&key)).into_iter().flatten().rev().take(MOST_COMPARED).copied()
}
