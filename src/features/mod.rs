//! Features as integers.
//!
//! Each token has one feature from each of [`TEMPLATES`] templates. A feature is a hash of the template's number and
//! its values, which the caller turns into a row of weights. Templates look at four distances: the word and its
//! neighbours (`word`), the segment between two delimiters, the clause between two full stops, and the whole reference
//! (`groups`).

mod columns;
mod groups;
mod nearest;
mod refine;
mod traits;
mod window;
mod word;

use alloc::vec::Vec;

use fearless_simd::Simd;

use self::columns::LANES;
pub use self::refine::refine;
pub use self::word::VARIED;
use crate::Result;
use crate::dictionary::{Dictionary, Matches, find_matches};
use crate::error::reserved;
use crate::text::{Separator, Token, mix};

/// Changes with any change to tokens, dictionary matching or templates. A model records the one it was trained with.
pub const FEATURE_SET: u32 = 2;

/// The features of each token.
pub const TEMPLATES: usize = word::TEMPLATES + groups::TEMPLATES;

/// The first of the templates whose features all the tokens of a group share.
pub const FIRST_SHARED: usize = word::TEMPLATES;

/// A token's features as row numbers. Row 0 stands for an unknown feature, and holds zeros.
pub type Rows = [u16; TEMPLATES];

/// For each of `N` templates, the keys of several tokens or groups, one to a lane.
pub type Keys<const N: usize> = [[u32; LANES]; N];

/// Turns features' keys into their rows.
pub trait Vocabulary {
    /// Gives `found` the `N` rows of each of the first `lanes` lanes.
    fn rows<const N: usize>(&mut self, keys: &Keys<N>, lanes: usize, found: impl FnMut(usize, &[u16]));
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
        self.rows.resize(tokens.len(), [0; TEMPLATES]);
        let reference = Reference { edge: Token { after: lead, ..Token::default() }, tokens, matches: &self.matches };
        word::extract(&reference, vocabulary, &mut self.rows);
        groups::extract(&reference, vocabulary, &mut self.rows);
    }
}

#[inline(always)]
fn shared_mut(rows: &mut Rows) -> &mut [u16; groups::TEMPLATES] {
    rows.last_chunk_mut().expect("a token has more rows than it shares")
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
    fn matches_near(&self, at: usize, offset: isize) -> &Matches {
        self.matches.get(at.wrapping_add_signed(offset)).unwrap_or(&Matches::NONE)
    }
}

/// Fills a lane with the keys of these values, for the templates from `first` on.
#[inline(always)]
fn hash<const N: usize>(first: usize, values: [[u32; 2]; N], keys: &mut Keys<N>, lane: usize) {
    for at in 0..N {
        keys[at][lane] = mix(mix(mix(0, (first + at) as u32 + 1), values[at][0]), values[at][1]);
    }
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
fn magnitude(count: u32) -> u32 {
    count.min(4) + u32::from(count >= 6) + u32::from(count >= 9) + u32::from(count >= 16)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dictionary::DictionaryFile;
    use crate::simd::levels;
    use crate::text::tokenize;

    /// Gives each feature a row that depends on all of its key.
    struct Hashed;

    impl Vocabulary for Hashed {
        fn rows<const N: usize>(&mut self, keys: &Keys<N>, lanes: usize, mut found: impl FnMut(usize, &[u16])) {
            (0..lanes).for_each(|lane| found(lane, &keys.map(|template| (template[lane] % 65_521) as u16)));
        }
    }

    /// Stored models know features by their keys alone. Changing any needs a new feature set, beside this one.
    #[test]
    fn feature_set_1_is_as_released() {
        const REFERENCES: [&str; 4] = [
            "[3] Müller, A. J., & McKay, C. (2011a). “Tidal mixing in shallow lagoons”. In: Ito (ed.), Coasts, pp. 98–120.",
            "Okonjo TA. Delirium? J Clin Nurs. l998;42(3):1198-204. doi:10.5555/jcn.1998 https://example.org/a",
            "坂口真理子・林 一（2010）「商店街のデータベースと世代交代」『都市問題』第百一巻4号，75-98頁．",
            "———, Proceedings of the 12th IEEE Conference, vol. 335 of LNCS, Berlin: Springer Verlag, May 2004",
        ];
        let words = DictionaryFile::open(include_bytes!("../../tests/data/stored/words-1.dict")[..].into()).unwrap();
        let long = [REFERENCES.join(" ").repeat(3), ["In: ", &"word ".repeat(300), "pp. 3"].concat()];
        for level in levels() {
            let (mut tokens, mut features, mut print) = (Vec::new(), Features::default(), 0);
            for text in REFERENCES.into_iter().chain(long.iter().map(String::as_str)) {
                let lead = tokenize(text, usize::MAX, &mut tokens);
                fearless_simd::dispatch!(level, simd => {
                    features.extract(simd, (lead, &tokens), words.dictionary(), |_| u16::MAX, &mut Hashed);
                });
                print = features.rows.as_flattened().iter().fold(print, |print, &row| mix(print, row.into()));
            }
            assert_eq!(print, 2_129_760_006, "{level:?}");
        }
    }
}
