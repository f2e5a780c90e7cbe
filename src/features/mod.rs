//! Features as integers.
//!
//! Each token has one feature from each of [`TEMPLATES`] templates. A feature is a hash of the template's number and
//! its values, which the caller turns into a row of weights. Templates look at four distances: the word and its
//! neighbours (`word`), the segment between two delimiters, the clause between two full stops, and the whole reference
//! (`groups`).

mod groups;
mod word;

use alloc::vec::Vec;

use fearless_simd::Simd;

use crate::Result;
use crate::dictionary::{Dictionary, Matches, find_matches};
use crate::error::reserved;
use crate::text::{Separator, Token, mix};

/// Changes with any change to tokens, dictionary matching or templates. A model records the one it was trained with.
pub const FEATURE_SET: u32 = 1;

/// The features of each token.
pub const TEMPLATES: usize = word::TEMPLATES + groups::TEMPLATES;

/// The first of the templates whose features all the tokens of a group share.
pub const FIRST_SHARED: usize = word::TEMPLATES;

/// A token's features as row numbers. Row 0 stands for an unknown feature, and holds zeros.
pub type Rows = [u16; TEMPLATES];

/// Turns a feature's key into its row.
pub trait Vocabulary {
    fn row(&mut self, key: u32) -> u16;
}

/// The buffers for one reference's features.
#[derive(Default)]
pub struct Features {
    /// The dictionary entries at each token.
    pub matches: Vec<Matches>,
    /// The features of each token.
    pub rows: Vec<Rows>,
}

impl Features {
    /// Buffers for up to `tokens` tokens.
    pub fn new(tokens: usize) -> Result<Self> {
        Ok(Self { matches: reserved(tokens)?, rows: reserved(tokens)? })
    }

    /// Finds the features of a reference. `sight` is that of [`find_matches`].
    #[inline(always)]
    pub fn extract<S: Simd>(
        &mut self,
        simd: S,
        (lead, tokens): (Separator, &[Token]),
        dictionary: Dictionary<'_>,
        sight: impl Fn(u32) -> u16,
        vocabulary: &mut impl Vocabulary,
    ) {
        find_matches(simd, dictionary, sight, tokens, &mut self.matches);
        self.rows.clear();
        self.rows.resize(tokens.len(), [0; TEMPLATES]);
        let reference = Reference { edge: Token { after: lead, ..Token::default() }, tokens, matches: &self.matches };
        word::extract(&reference, vocabulary, &mut self.rows);
        groups::extract(&reference, vocabulary, &mut self.rows);
    }
}

/// What the templates read.
struct Reference<'a> {
    /// Stands for any token outside the reference. It holds the separator before the first word.
    edge: Token,
    tokens: &'a [Token],
    matches: &'a [Matches],
}

impl Reference<'_> {
    /// The token `offset` places from `at`.
    #[inline(always)]
    fn near(&self, at: usize, offset: isize) -> &Token {
        self.tokens.get(at.wrapping_add_signed(offset)).unwrap_or(&self.edge)
    }

    /// The dictionary entries `offset` places from `at`.
    #[inline(always)]
    fn matches_near(&self, at: usize, offset: isize) -> Matches {
        self.matches.get(at.wrapping_add_signed(offset)).copied().unwrap_or_default()
    }
}

/// The key of a template's values.
#[inline(always)]
fn key(template: usize, [first, second]: [u32; 2]) -> u32 {
    mix(mix(mix(0, template as u32 + 1), first), second)
}

/// Packs small values into one, each into the given number of bits.
macro_rules! pack {
    ($($value:expr => $bits:expr),+ $(,)?) => {{
        let mut packed = 0_u32;
        $(packed = packed << $bits | $value as u32;)+
        packed
    }};
}
use pack;

/// A count's rough size, from 0 to 7.
#[inline(always)]
fn magnitude(count: usize) -> u32 {
    const SIZES: [u8; 21] = [0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 7, 7, 7, 7, 7];
    SIZES[count.min(SIZES.len() - 1)].into()
}
