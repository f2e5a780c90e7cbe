//! Names, places, publishers, journals and cue words.
//!
//! An entry's key is a hash of its folded words, so look-up ignores case, accents, width and punctuation, and the
//! confusion of `l` with `I` and of small with large kana. Each beginning of a phrase is an entry too: a search stops
//! at the first word that leads nowhere, and a phrase with a misread word still matches as far as that word.

mod cue;
mod matches;

pub use cue::Cue;
use fearless_simd::{Simd, dispatch};
pub use matches::{Matches, find_matches};

use crate::simd::level;
use crate::store::{Bucket, Container, Format, Section, Table, Tag, le};
use crate::text::{Token, mix, tokens};
use crate::{Bytes, Result};

/// The format of dictionary files.
pub const FORMAT: Format = Format { tag: *b"DICT", name: "dictionary", version: 1 };
/// The section with the table, in a dictionary or in a model that carries one.
pub const ENTRIES: Tag = *b"WORD";
/// The section with the hash of the table, by which a model knows its dictionary.
pub const IDENTITY: Tag = *b"IDEN";

/// The lists that hold a word or phrase, as bits. The top four bits are its [`Cue`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(pub u16);

impl Kinds {
    /// A family name.
    pub const FAMILY: Self = Self(1);
    /// A given name.
    pub const GIVEN: Self = Self(1 << 1);
    /// A town, region or country.
    pub const PLACE: Self = Self(1 << 2);
    /// A publisher.
    pub const PUBLISHER: Self = Self(1 << 3);
    /// A journal, in full or abbreviated.
    pub const JOURNAL: Self = Self(1 << 4);
    /// A meeting.
    pub const CONFERENCE: Self = Self(1 << 5);
    /// A university or laboratory.
    pub const INSTITUTION: Self = Self(1 << 6);
    /// The name of a month.
    pub const MONTH: Self = Self(1 << 7);
    /// The beginning of a longer entry.
    pub const BEGINNING: Self = Self(1 << 8);
    /// An ordinary word, as titles have.
    pub const COMMON: Self = Self(1 << 9);
    /// A word in the names of several journals.
    pub const JOURNAL_WORD: Self = Self(1 << 10);
    /// A word in the names of several publishers or institutions.
    pub const BODY_WORD: Self = Self(1 << 11);

    /// Whether any of `other`'s lists is among these.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The eight lists of whole names, from [`Kinds::FAMILY`] to [`Kinds::MONTH`].
    pub const fn lists(self) -> u8 {
        self.0 as u8
    }

    /// What the entry announces, if it is a cue word.
    pub const fn cue(self) -> Cue {
        Cue::ALL[(self.0 >> 12) as usize]
    }
}

/// A view of a dictionary's table.
#[derive(Clone, Copy)]
pub struct Dictionary<'a>(pub Table<'a>);

impl Dictionary<'_> {
    /// The dictionary with no entries.
    pub const EMPTY: Self = Self(Table(&[]));

    /// The lists that hold this word or phrase. It allocates; [`Dictionary::kinds_of`] does not.
    pub fn kinds(&self, phrase: &str) -> Kinds {
        self.kinds_of(&tokens(phrase))
    }

    /// The lists that hold these words as one phrase.
    pub fn kinds_of(&self, words: &[Token]) -> Kinds {
        dispatch!(level(), simd => self.get(simd, phrase_key(words)))
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, key: u32) -> Kinds {
        Kinds(self.0.get(simd, key))
    }
}

/// The key of the entry for these words.
pub fn phrase_key(words: &[Token]) -> u32 {
    words.iter().fold(0, |key, word| mix(key, word.key))
}

/// An open dictionary file.
pub struct DictionaryFile {
    file: Container,
    entries: Section<Bucket>,
    identity: u64,
}

impl DictionaryFile {
    /// Opens a dictionary and checks all of it.
    pub fn open(bytes: Bytes) -> Result<Self> {
        let opened = Self::open_unverified(bytes)?;
        opened.file.verify().map(|()| opened)
    }

    /// The default dictionary, which is part of the library.
    #[cfg(feature = "embedded")]
    pub fn embedded() -> Result<Self> {
        Self::open_unverified(crate::store::embed!("default.dict"))
    }

    fn open_unverified(bytes: Bytes) -> Result<Self> {
        let file = Container::open(bytes, FORMAT)?;
        Ok(Self { entries: file.section(ENTRIES)?, identity: file.single::<le::U64>(IDENTITY)?.get(), file })
    }

    /// The hash by which a model knows this dictionary.
    pub fn identity(&self) -> u64 {
        self.identity
    }

    /// The entries.
    pub fn dictionary(&self) -> Dictionary<'_> {
        Dictionary(Table(self.file.get(self.entries)))
    }
}
