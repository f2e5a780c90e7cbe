//! A reference made ready for comparing: its folded words, each with the part that the parser gave it.

use super::evidence::{COMPARED_NAMES, creators};
use super::fold::{Class, Folded};
use crate::record::{BackReference, Record};
use crate::{Label, Span};

/// The most bytes of a record's value that are spelt out.
const LONGEST_VALUE: usize = 1024;

/// The part that a word plays, as far as linking cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Outside every span.
    None,
    Marker,
    Name,
    Title,
    Venue,
    Year,
    Volume,
    Issue,
    Pages,
    /// A field that a catalogue need not have: an editor, a place, a note, an address.
    Aside,
}

impl From<Label> for Role {
    fn from(label: Label) -> Self {
        match label {
            Label::Marker => Self::Marker,
            Label::Author => Self::Name,
            Label::Title => Self::Title,
            Label::Journal | Label::Conference | Label::Booktitle => Self::Venue,
            Label::Year => Self::Year,
            Label::Volume => Self::Volume,
            Label::Issue => Self::Issue,
            Label::Pages => Self::Pages,
            _ => Self::Aside,
        }
    }
}

/// 64 symbols of a reference, as sets of places: bit `n` stands for its `n`th symbol.
#[derive(Clone)]
pub struct Block {
    /// For each symbol, where it stands.
    pub places: [u64; 256],
    pub word_starts: u64,
}

#[derive(Default)]
pub struct Query {
    pub text: Folded,
    /// One for each word.
    pub roles: Vec<Role>,
    /// For each symbol, the word that it is part of.
    pub word_at: Vec<u32>,
    pub blocks: Vec<Block>,
    /// Whether its DOI is known to be another work's, and so says nothing against any record.
    pub has_wrong_doi: bool,
}

impl Query {
    pub fn set(&mut self, text: &str, spans: &[Span], printed: Option<&Record<'_>>) {
        self.text.set("");
        self.roles.clear();
        self.has_wrong_doi = false;
        if let Some(record) = printed {
            self.spell_out(record, text.is_empty());
        }
        let first = self.text.words.len();
        self.text.push(text);
        let mut spans = spans.iter().peekable();
        for word in &self.text.words[first..] {
            while spans.next_if(|span| span.end <= word.source).is_some() {}
            let span = spans.peek().filter(|span| span.start <= word.source);
            self.roles.push(span.map_or(Role::None, |span| span.label.into()));
        }
        self.blocks.clear();
        self.blocks.resize(self.text.symbols.len().div_ceil(64), Block { places: [0; 256], word_starts: 0 });
        for start in self.text.words.iter().map(|word| word.range().start) {
            self.blocks[start / 64].word_starts |= 1 << (start % 64);
        }
        self.word_at.clear();
        let mut words = 0;
        self.word_at.extend(self.text.symbols.iter().enumerate().map(|(at, &symbol)| {
            let block = &mut self.blocks[at / 64];
            block.places[symbol as usize] |= 1 << (at % 64);
            words += (block.word_starts >> (at % 64) & 1) as u32;
            words - 1
        }));
    }

    /// Spells out a record that has no text, or what `———` or `ibid.` stands for.
    fn spell_out(&mut self, record: &Record<'_>, is_alone: bool) {
        if record.back_reference.is_none() && !is_alone {
            return;
        }
        let mut push = |value: &str, role| {
            let end = (0..=value.len().min(LONGEST_VALUE)).rfind(|&at| value.is_char_boundary(at)).unwrap_or(0);
            self.roles.resize(self.text.push(&value[..end]).words.len(), role)
        };
        for name in creators(record).iter().take(2 * COMPARED_NAMES) {
            [&name.literal, &name.family, &name.given].into_iter().for_each(|part| push(part, Role::Name));
        }
        if is_alone || record.back_reference != Some(BackReference::SameNames) {
            push(&record.title, Role::Title);
            push(&record.container, Role::Venue);
            push(&record.volume, Role::Volume);
            push(&record.issued.map(|date| date.year.to_string()).unwrap_or_default(), Role::Year);
        }
        if is_alone {
            push(&record.issue, Role::Issue);
            push(&record.pages, Role::Pages);
            push(&record.other_title, Role::Aside);
            if record.container.is_empty() {
                push(&record.event, Role::Venue);
                push(record.publisher_or_institution(), Role::Aside);
            }
        }
    }

    /// Whether the word is a number that the parser did not give to some other field than `role`.
    pub fn is_number_for(&self, at: usize, role: Role) -> bool {
        self.text.words[at].class == Class::Digits && self.roles[at] == role
    }
}

/// The DOIs in a text, found without the parser: each with and then without the marks that may close it.
pub fn dois(text: &str) -> impl Iterator<Item = &str> {
    crate::text::address::dois(text).take(4).flat_map(|rest| {
        let whole = rest.split(|character: char| !character.is_ascii_graphic()).next().unwrap_or_default();
        [
            whole,
            whole.trim_end_matches(['.', ',', ';']),
            whole.trim_end_matches(|mark: char| mark.is_ascii_punctuation()),
        ]
    })
}
