//! A short cut for most of any reference: ASCII words and numbers, with one of the usual separators between them.
//!
//! Reading letter by letter mispredicts a branch or two in every word. Here one vector finds a word's end and the next
//! word's start, and nothing else branches. Whatever is unusual is left to the tokenizer, which gives the same tokens.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u32x16};

use super::address::may_be_address;
use super::fold::Script;
use super::gap::Gap;
use super::word::{Word, YEARS, hash_lanes};
use super::{Separator, Shape, Token};

/// The bytes that are looked at for one word.
const SIGHT: usize = 32;

/// Separators of up to four bytes that mean the same after any word, and what they fold to.
#[rustfmt::skip]
const USUAL: [(&str, &str); 16] = [
    (" ", " "), (", ", ", "), (". ", ". "), (".", "."), ("-", "-"), ("., ", "., "), (": ", ": "), ("–", "-"),
    ("/", "/"), (":", ":"), (";", ";"), ("; ", "; "), (",", ","), (".; ", ".; "), (" & ", " & "), (".: ", ".: "),
];

/// The usual separators' bytes, filled up with a byte that UTF-8 never has, and what the tokenizer makes of them.
static SEPARATORS: ([u32; 16], [Separator; 16]) = {
    let (mut spellings, mut separators) = ([0; 16], [Gap::EMPTY.separator; 16]);
    let mut at = 0;
    while at < USUAL.len() {
        let (mut bytes, spelling) = ([0xff; 4], USUAL[at].0.as_bytes());
        bytes.split_at_mut(spelling.len()).0.copy_from_slice(spelling);
        (spellings[at], separators[at]) = (u32::from_le_bytes(bytes), Gap::of_ascii(USUAL[at].1.as_bytes()).separator);
        at += 1;
    }
    (spellings, separators)
};

/// A text of which [`SIGHT`] bytes can be read from any place.
pub struct Padded<'a> {
    text: &'a [u8],
    /// A copy of the text's end, and then zeros.
    ending: [u8; 2 * SIGHT],
}

impl<'a> Padded<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let (mut ending, end) = ([0; 2 * SIGHT], &text[text.len().saturating_sub(SIGHT)..]);
        ending[SIGHT - end.len()..SIGHT].copy_from_slice(end);
        Self { text, ending }
    }

    #[inline(always)]
    fn at(&self, start: usize) -> Option<&[u8; SIGHT]> {
        let in_ending = (start + SIGHT).wrapping_sub(self.text.len());
        let (bytes, start) = select(in_ending <= SIGHT, (&self.ending[..], in_ending), (self.text, start));
        bytes.get(start..)?.first_chunk()
    }
}

/// Adds tokens from the word at `start` on, up to `most` in all. Returns where it stopped, and the word that ends there
/// if an unusual separator follows, since such a word may go on.
#[inline(always)]
pub fn read<S: Simd>(
    simd: S,
    text: &Padded<'_>,
    mut start: usize,
    most: usize,
    tokens: &mut Vec<Token>,
) -> (usize, Option<Word>) {
    loop {
        let (first, mut letters, mut lengths) = (tokens.len(), [[0_u8; 16]; 16], [0; 16]);
        let (mut count, mut pending) = (0, None);
        while let Some(sight) = text.at(start).filter(|_| count < 16 && tokens.len() < most) {
            let Some(found) = next_word(simd, sight, start) else { break };
            (letters[count], lengths[count]) = (found.letters, found.word.letters);
            count += 1;
            let Some((after, next)) = found.separator else {
                (start, pending) = (found.word.token.end as usize, Some(found.word));
                break;
            };
            tokens.push(Token { after, shape: found.word.ascii_shape(), ..found.word.token });
            start = next;
        }
        let [key, head, tail] = hash_lanes(simd, letters, lengths);
        let fresh = &mut tokens[first..];
        for lane in 0..fresh.len().min(16) {
            let token = &mut fresh[lane];
            (token.key, token.head, token.tail) = (key[lane], head[lane], tail[lane]);
            let is_year = (token.shape == Shape::FourDigits) & YEARS.contains(&token.tail);
            token.shape = select(is_year, Shape::Year, token.shape);
        }
        if let Some(Word { token, .. }) = &mut pending {
            (token.key, token.head, token.tail) = (key[count - 1], head[count - 1], tail[count - 1]);
        }
        if count < 16 || pending.is_some() {
            return (start, pending);
        }
    }
}

/// A word that has not been hashed yet.
struct Found {
    word: Word,
    /// Its folded letters, and then whatever follows.
    letters: [u8; 16],
    /// What follows it, and where the next word starts, if that is usual.
    separator: Option<(Separator, usize)>,
}

#[inline(always)]
fn next_word<S: Simd>(simd: S, sight: &[u8; SIGHT], start: usize) -> Option<Found> {
    let bytes = u8x32::load_array_ref(simd, sight);
    let (small, capitals, digits) = (among(bytes, b'a', 26), among(bytes, b'A', 26), among(bytes, b'0', 10));
    let is_number = digits & 1 != 0;
    let length = select(is_number, digits, small | capitals).trailing_ones().min(17);
    let (gap, within) = (((small | capitals | digits) >> length).trailing_zeros(), (1 << length) - 1);
    // A capital after a small letter may begin a word, and letters beside digits may be misread digits.
    if (length > select(is_number, 9, 16)) | (gap == 0) | (small << 1 & capitals & within != 0) | may_be_address(sight)
    {
        return None;
    }
    let lowered = bytes.split().0 | 0x20;
    let following = u32::from_le_bytes(*sight[length as usize..].first_chunk()?);
    let spelling = select(gap > 4, 0, following | (u64::MAX << (8 * gap.min(4))) as u32);
    let usual = u32x16::load_array_ref(simd, &SEPARATORS.0).simd_eq(spelling).to_bitmask().trailing_zeros();
    let script = select(is_number, Script::Digits, Script::Letters);
    Some(Found {
        word: Word::unhashed(script, start, length, capitals & within, small & within),
        letters: lowered.simd_eq(b'l').select(u8x16::splat(simd, b'i'), lowered).to_array(),
        separator: SEPARATORS.1.get(usual as usize).map(|&after| (after, start + (length + gap) as usize)),
    })
}

/// The bytes that are one of the `count` from `first` on, as bits.
#[inline(always)]
fn among<S: Simd>(bytes: u8x32<S>, first: u8, count: u8) -> u32 {
    (bytes - first).simd_lt(count).to_bitmask() as u32
}
