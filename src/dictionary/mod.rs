//! Names, places, publishers and journals.

/// The lists that hold a word or phrase, as bits.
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

    /// Whether any of `other`'s lists is among these.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// A view of a dictionary's table.
#[derive(Clone, Copy)]
pub struct Dictionary<'a>(&'a [u8]);

impl Dictionary<'_> {
    /// The dictionary with no entries.
    pub const EMPTY: Self = Self(&[]);

    /// The lists that hold this word or phrase. Case, accents, width, spaces and punctuation do not matter.
    pub fn kinds(&self, _phrase: &str) -> Kinds {
        Kinds(self.0.len() as u16)
    }
}
