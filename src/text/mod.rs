//! The one text layer: classes of characters, numerals, addresses and tokens.
//!
//! A token is a word with the punctuation that follows it. Words are runs of letters, digits or kana, single kanji, and
//! whole addresses. Nothing is copied: a token holds offsets into the caller's text and hashes of its folded letters.
//!
//! ```text
//! Smith, J. (2011). 書誌    →    Smith", "   J". ("   2011"). "   書""   誌""
//! ```

pub mod address;
mod fold;
mod gap;
pub mod letters;
pub mod markup;
pub mod numerals;
mod plain;
mod punctuation;
pub mod search;
pub mod slices;
mod token;
mod tokenizer;
mod word;

pub use punctuation::Marks;
pub use punctuation::{Pair, Role};
pub use token::{Separator, Shape, Token};
pub use tokenizer::{tokenize, tokenize_with, tokens};

const MIXER: u32 = 0x9E37_79B1;

/// Folds `value` into `hash`. Dictionaries and models store the results, so the definition is fixed.
#[inline(always)]
pub const fn mix(hash: u32, value: u32) -> u32 {
    (hash.rotate_left(13) ^ value).wrapping_mul(MIXER)
}
