//! The kinds of punctuation, and which characters come in pairs.

use core::ops::{BitOr, BitOrAssign};

/// The kinds of character in a separator, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(pub u16);

impl Marks {
    /// Nothing: the words touch.
    pub const NONE: Self = Self(0);
    /// White space.
    pub const SPACE: Self = Self(1);
    /// `,` `、`
    pub const COMMA: Self = Self(1 << 1);
    /// `.` `。`
    pub const STOP: Self = Self(1 << 2);
    /// `:`
    pub const COLON: Self = Self(1 << 3);
    /// `;`
    pub const SEMICOLON: Self = Self(1 << 4);
    /// An opening bracket.
    pub const OPEN: Self = Self(1 << 5);
    /// A closing bracket.
    pub const CLOSE: Self = Self(1 << 6);
    /// A quotation mark that is no apostrophe.
    pub const QUOTE: Self = Self(1 << 7);
    /// A hyphen, dash or wave.
    pub const DASH: Self = Self(1 << 8);
    /// `/` `&` `・`, which join names.
    pub const JOINER: Self = Self(1 << 9);
    /// `?` `!`
    pub const QUESTION: Self = Self(1 << 10);
    /// Any other symbol.
    pub const SYMBOL: Self = Self(1 << 11);
    /// The start or the end of the text.
    pub const EDGE: Self = Self(1 << 12);

    /// Whether any of `other`'s kinds is among these.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// These kinds without `other`'s.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The kind of a folded character.
    pub(super) const fn of(folded: char) -> Self {
        match folded {
            ' ' | '\u{3000}' => Self::SPACE,
            ',' => Self::COMMA,
            '.' => Self::STOP,
            ':' => Self::COLON,
            ';' => Self::SEMICOLON,
            '(' | '[' => Self::OPEN,
            ')' | ']' => Self::CLOSE,
            '"' | '「' | '」' | '『' | '』' => Self::QUOTE,
            '-' => Self::DASH,
            '/' | '&' | '・' => Self::JOINER,
            '?' | '!' => Self::QUESTION,
            _ => Self::SYMBOL,
        }
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A kind of enclosing punctuation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    Round = 1,
    Square,
    Double,
    Single,
    Corner,
    DoubleCorner,
}

/// What a character does to its pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Opens,
    Closes,
    /// Straight quotes, and those that face either way according to the language.
    Either,
}

impl Pair {
    /// The pair that a character belongs to.
    pub const fn of(character: char) -> Option<(Self, Role)> {
        Some(match character {
            '(' | '（' => (Self::Round, Role::Opens),
            ')' | '）' => (Self::Round, Role::Closes),
            '[' | '［' | '{' | '｛' | '【' | '〔' | '〈' | '⟨' => (Self::Square, Role::Opens),
            ']' | '］' | '}' | '｝' | '】' | '〕' | '〉' | '⟩' => (Self::Square, Role::Closes),
            '„' | '〝' => (Self::Double, Role::Opens),
            '"' | '＂' | '“' | '”' | '«' | '»' | '〟' | '″' => (Self::Double, Role::Either),
            '‚' => (Self::Single, Role::Opens),
            '\'' | '＇' | '`' | '‘' | '’' | '´' | '‹' | '›' => (Self::Single, Role::Either),
            '「' | '｢' => (Self::Corner, Role::Opens),
            '」' | '｣' => (Self::Corner, Role::Closes),
            '『' | '《' => (Self::DoubleCorner, Role::Opens),
            '』' | '》' => (Self::DoubleCorner, Role::Closes),
            _ => return None,
        })
    }

    /// Whether the pair is brackets, not quotes.
    pub const fn is_bracket(self) -> bool {
        matches!(self, Self::Round | Self::Square)
    }

    /// The one character that stands for all the spellings of this side of the pair.
    pub(super) const fn folded(self, role: Role) -> char {
        let (open, close) = match self {
            Self::Round => ('(', ')'),
            Self::Square => ('[', ']'),
            Self::Double | Self::Single => ('"', '"'),
            Self::Corner => ('「', '」'),
            Self::DoubleCorner => ('『', '』'),
        };
        if matches!(role, Role::Opens) { open } else { close }
    }
}
