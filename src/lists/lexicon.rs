//! The classes of words that tell references from prose, and the headings that open and close lists.
//!
//! The tagger sees classes and never words, so what it learns in one language carries over to the others here.

/// What the tagger knows of a token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Class {
    /// Past either end of the row.
    #[default]
    Edge,
    Lower,
    Capital,
    Upper,
    /// A capital with its full stop.
    Initial,
    /// Up to three capitals without one.
    Initials,
    Letter,
    /// An article or preposition, which titles have too.
    Small,
    CapitalSmall,
    /// A pronoun, conjunction or verb, which titles seldom have.
    Prose,
    CapitalProse,
    And,
    Particle,
    Others,
    Editor,
    In,
    /// A word before a volume or a page.
    Locator,
    Publisher,
    Venue,
    Body,
    City,
    Month,
    /// A word that stands near an address: "retrieved".
    Online,
    /// A word that opens a note: "see".
    See,
    /// A word that stands for the author before: "ders.".
    Same,
    Caption,
    /// A word of addresses, biographies and imprints.
    Contact,
    Address,
    Year,
    Number,
    LongNumber,
    Range,
    Decimal,
    ShortKanji,
    LongKanji,
    Katakana,
    Hiragana,
    Comma,
    Stop,
    Colon,
    Semicolon,
    Open,
    Close,
    OpenSquare,
    CloseSquare,
    Quote,
    Slash,
    Dash,
    /// Several dashes, or a long one.
    Rule,
    /// A hyphen that breaks a word at the end of the row.
    Hyphen,
    Bullet,
    Sign,
}

use Class::*;

use crate::language::*;

#[rustfmt::skip]
static WORDS: [(Class, &Words); 18] = [
    (Small, &ROW_SMALL), (Prose, &ROW_PROSE), (And, &ROW_AND), (Particle, &ROW_PARTICLE),
    (Others, &ROW_OTHERS), (Editor, &ROW_EDITOR), (In, &ROW_IN), (Locator, &ROW_LOCATOR),
    (Publisher, &ROW_PUBLISHER), (Venue, &ROW_VENUE), (Body, &ROW_BODY), (City, &ROW_CITY),
    (Month, &ROW_MONTH), (Online, &ROW_ONLINE), (See, &ROW_SEE), (Same, &ROW_SAME),
    (Caption, &ROW_CAPTION), (Contact, &ROW_CONTACT),
];

const SLOTS: usize = 4096;

/// Adds a byte of a word in lower case to its hash.
pub const fn extend(hash: u32, byte: u8) -> u32 {
    (hash ^ byte as u32).wrapping_add(0x100).wrapping_mul(0x0100_0193).rotate_left(13)
}

const fn slot_of(table: &[(u32, Class); SLOTS], hash: u32) -> usize {
    let mut slot = (hash.wrapping_mul(0x9E37_79B9) >> 20) as usize;
    while table[slot].0 != hash && !matches!(table[slot].1, Edge) {
        slot = (slot + 1) % SLOTS;
    }
    slot
}

/// Where a word is listed twice, the later class holds.
static TABLE: [(u32, Class); SLOTS] = {
    let mut table = [(0, Edge); SLOTS];
    let mut list = 0;
    while list < WORDS.len() {
        let (mut word, (class, words)) = (0, WORDS[list]);
        while word < words.all.len() {
            let (bytes, mut at, mut hash) = (words.all[word].0.as_bytes(), 0, 0);
            while at < bytes.len() {
                (hash, at) = (extend(hash, bytes[at]), at + 1);
            }
            table[slot_of(&table, hash)] = (hash, class);
            word += 1;
        }
        list += 1;
    }
    table
};

/// The class of the word with this hash, if it is listed.
pub fn word_class(hash: u32) -> Option<Class> {
    Some(TABLE[slot_of(&TABLE, hash)].1).filter(|&class| class != Edge)
}

/// The class of a run of kanji, which its end decides.
pub fn kanji_class(run: &str, length: usize) -> Class {
    match () {
        () if ROW_LOCATOR.ends(run) => Locator,
        () if ROW_EDITOR.ends(run) => Editor,
        () if length == 1 && ROW_MONTH.ends(run) => Month,
        () if length == 1 && ROW_CAPTION.ends(run) => Caption,
        () if length <= 6 && ROW_OTHERS.ends(run) => Others,
        () if length > 2 && ROW_VENUE_ENDING.ends(run) => Venue,
        () if length < 2 => ShortKanji,
        // Chinese has no kana to part its clauses.
        () if length > 6 && ROW_PROSE.is_in(run) => Prose,
        () => {
            let named = [(Publisher, &ROW_PUBLISHER), (Venue, &ROW_VENUE), (Body, &ROW_BODY), (Online, &ROW_ONLINE)];
            let mut lists = named.into_iter().chain([(Contact, &ROW_CONTACT), (See, &ROW_SEE)]);
            let by_length = if length <= 5 { ShortKanji } else { LongKanji };
            lists.find(|(_, words)| words.ends(run)).map_or(by_length, |(class, _)| class)
        }
    }
}

/// The class of a Korean word that is not listed whole. Short ones are like names in kanji.
pub fn hangul_class(word: &str, length: usize, ends_clause: bool) -> Class {
    match () {
        () if ends_clause && length > 2 && ROW_CLAUSE_ENDING.ends(word) => Prose,
        () if length > 3 => kanji_class(word, 6),
        () => ShortKanji,
    }
}

/// The class of a run of hiragana.
pub fn kana_class(run: &str, ends_clause: bool) -> Class {
    match () {
        () if ROW_OTHERS.has(run) => Others,
        () if ROW_SMALL.has(run) => Small,
        () if ROW_SUBJECT_MARK.is_in(run) || ends_clause && ROW_CLAUSE_ENDING.ends(run) => Prose,
        () => Hiragana,
    }
}

/// What a row would open, if it is a heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heading {
    #[default]
    None,
    List,
    /// It has a list's word among others: "Literature review", "Further reading and sources".
    PerhapsList,
    Notes,
    /// What follows a list.
    Closing,
    Chapter,
    /// What heads works that the document does not cite: a series' other titles, or how to cite the document itself.
    OtherWorks,
}

/// Only the letters count, so that numbers, brackets and spacing (`参 考 文 献`) make no difference.
pub fn heading(text: &str) -> Heading {
    let text = match text.split_once(['.', ' ']) {
        Some((numeral, rest)) if numeral.bytes().all(|byte| b"IVX".contains(&byte)) => rest,
        _ => text,
    };
    let letters = text.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase);
    let letters: String = letters.take(48).collect();
    if letters.is_empty() || text.starts_with(char::is_lowercase) && letters.len() > 12 {
        Heading::None
    } else if HEADING_LIST.has(&letters) {
        Heading::List
    } else if HEADING_NOTES.has(&letters) {
        Heading::Notes
    } else if HEADING_OTHER_WORKS.starts(&letters) || HEADING_OTHER_WORKS.ends(&letters) {
        Heading::OtherWorks
    } else if HEADING_PERHAPS_LIST.is_in(&letters) {
        Heading::PerhapsList
    } else if HEADING_CLOSING.starts(&letters) {
        Heading::Closing
    } else if HEADING_CHAPTER.starts(&letters) {
        Heading::Chapter
    } else {
        Heading::None
    }
}
