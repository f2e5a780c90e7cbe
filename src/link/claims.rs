//! Finding a record's words in a reference. Each stretch of the reference can be claimed once, so what remains in the
//! end is what the record does not explain.

use std::ops::Range;

use super::fold::{Class, Gap, Word};
use super::query::{Query, Role};

/// Stands for a claimed symbol; no letter folds to it.
const CLAIMED: u8 = 0;
/// The most edits by which a word is found, however long it is.
const MOST_EDITS: usize = 7;

/// What is still unclaimed. It keeps its buffers from one use to the next.
#[derive(Default)]
pub struct Unclaimed {
    symbols: Vec<u8>,
    /// A bit for each symbol, as in [`Block`](super::query::Block).
    places: Vec<u64>,
    /// For each word, its unclaimed symbols less its claimed ones.
    majorities: Vec<i32>,
}

/// A reference, with the claims of one record.
pub struct Claims<'a> {
    pub query: &'a Query,
    rest: &'a mut Unclaimed,
}

impl<'a> Claims<'a> {
    pub fn new(query: &'a Query, rest: &'a mut Unclaimed) -> Self {
        let mut claims = Self { query, rest };
        claims.release();
        claims
    }

    /// Gives up every claim.
    pub fn release(&mut self) {
        let Unclaimed { symbols, places, majorities } = self.rest;
        symbols.clone_from(&self.query.text.symbols);
        places.clear();
        places.resize(self.query.blocks.len(), u64::MAX);
        majorities.clear();
        majorities.extend(self.query.text.words.iter().map(|word| word.len() as i32));
    }

    pub fn claim(&mut self, range: Range<usize>) {
        let Unclaimed { symbols, places, majorities } = self.rest;
        for at in range {
            majorities[self.query.word_at[at] as usize] -= 2 * i32::from(symbols[at] != CLAIMED);
            symbols[at] = CLAIMED;
            places[at / 64] &= !(1 << (at % 64));
        }
    }

    /// Whether most of a word of the reference is unclaimed.
    pub fn is_free(&self, word: &Word) -> bool {
        self.rest.majorities[self.query.word_at[word.range().start] as usize] > 0
    }

    /// The words that are mostly unclaimed, with their numbers.
    pub fn free(&self) -> impl Iterator<Item = (usize, &'a Word)> {
        self.query.text.words.iter().enumerate().filter(|&(at, _)| self.rest.majorities[at] > 0)
    }

    /// Whether these symbols stand unclaimed at `at`.
    pub fn stands_at(&self, symbols: &[u8], at: usize) -> bool {
        self.rest.symbols.get(at..).is_some_and(|rest| rest.starts_with(symbols))
    }

    /// The word of the reference that holds a symbol.
    pub fn word_at(&self, at: usize) -> Option<&'a Word> {
        self.query.text.words.get(*self.query.word_at.get(at)? as usize)
    }

    /// The role of the word that holds a symbol.
    pub fn role_at(&self, at: usize) -> Role {
        self.query.word_at.get(at).map_or(Role::None, |&word| self.query.roles[word as usize])
    }

    /// Whether a word of the reference starts here, or the reference ends.
    pub fn is_boundary(&self, at: usize) -> bool {
        at >= self.rest.symbols.len() || self.query.blocks[at / 64].word_starts >> (at % 64) & 1 != 0
    }

    /// Where the first `length` of `symbols` stand as whole words. Of several places, takes the one where the most of
    /// the following symbols agree too, and gives that count.
    pub fn find_whole(&self, symbols: &[u8], length: usize) -> Option<(usize, usize)> {
        let mut best: Option<(usize, usize)> = None;
        for (number, block) in self.query.blocks.iter().enumerate() {
            let mut starts = block.places[*symbols.first()? as usize] & block.word_starts;
            while starts != 0 {
                let at = 64 * number + starts.trailing_zeros() as usize;
                starts &= starts - 1;
                let count = self.rest.symbols[at..].iter().zip(symbols).take_while(|(a, b)| a == b).count();
                if count >= length && self.is_boundary(at + length) && best.is_none_or(|best| count > best.1) {
                    best = Some((at, count));
                }
            }
        }
        best
    }

    /// The first stretch nearest to the first 64 `symbols` if it is within `most` edits, with its count of edits.
    pub fn find_near(&self, symbols: &[u8], most: usize) -> Option<(Range<usize>, usize)> {
        let symbols = &symbols[..symbols.len().min(64)];
        let (end, edits) = match most.min(symbols.len().checked_sub(1)?) {
            0 => self.nearest_end::<1>(symbols, 0),
            1 => self.nearest_end::<2>(symbols, 1),
            2 => self.nearest_end::<3>(symbols, 2),
            3 => self.nearest_end::<4>(symbols, 3),
            most => self.nearest_end::<{ MOST_EDITS + 1 }>(symbols, most.min(MOST_EDITS)),
        }?;
        Some((end.saturating_sub(symbols.len())..end, edits))
    }

    /// Wu and Manber's bit-parallel search, turned round: the bits are places in the reference, so each step takes one
    /// of the word's few symbols past 64 of the reference's. `ROWS` is more than `most`, and keeps them in registers.
    fn nearest_end<const ROWS: usize>(&self, symbols: &[u8], most: usize) -> Option<(usize, usize)> {
        let mut best: Option<(usize, usize)> = None;
        // Bit `n` of `carries[edits]`: whether the first `n + 1` symbols can end just before the block.
        let mut carries: [u64; ROWS] = std::array::from_fn(|edits| (1 << edits) - 1);
        for (number, (block, unclaimed)) in self.query.blocks.iter().zip(&self.rest.places).enumerate() {
            // With so many edits, where the symbols so far can end, and where the next one can then stand.
            let (mut ends, mut nexts) = ([u64::MAX; ROWS], [u64::MAX; ROWS]);
            for &symbol in symbols {
                let equal = block.places[symbol as usize] & unclaimed;
                let mut edited = 0;
                for edits in 0..ROWS {
                    let end = nexts[edits] & equal | edited;
                    let next = end << 1 | carries[edits] & 1;
                    carries[edits] = carries[edits] >> 1 | end & 1 << 63;
                    // This symbol was dropped or misread, or another was added after it.
                    edited = ends[edits] | nexts[edits] | next;
                    (ends[edits], nexts[edits]) = (end, next);
                }
            }
            carries = carries.map(|carry| carry >> (64 - symbols.len()));
            let within = !u64::MAX.unbounded_shl((self.rest.symbols.len() - 64 * number).min(64) as u32);
            let Some(edits) = (0..=most).find(|&edits| ends[edits] & within != 0) else { continue };
            if best.is_none_or(|best| edits < best.1) {
                best = Some((64 * number + ends[edits].trailing_zeros() as usize + 1, edits));
            }
            // A misread last letter belongs to the word too.
            while let Some((end, fewest)) = &mut best
                && *end / 64 == number
                && ends[*fewest] >> (*end % 64) & 1 != 0
                && !self.is_boundary(*end)
            {
                *end += 1;
            }
        }
        best
    }

    /// Claims a number, also where OCR put a space into it or read one digit as a letter. Of several, takes one that
    /// the parser gave this role.
    pub fn claim_number(&mut self, symbols: &[u8], role: Role) -> Option<usize> {
        let Query { text, roles, .. } = self.query;
        let fits = |&at: &usize| {
            let start = text.words[at].range().start;
            let Some(found) = self.rest.symbols.get(start..start + symbols.len()) else { return false };
            let mut wrong = found.iter().zip(symbols).filter(|(a, b)| a != b).map(|(found, _)| found);
            let misread = match (wrong.next(), wrong.next()) {
                (None, _) => false,
                (Some(letter), None) if letter.is_ascii_lowercase() && symbols.len() >= 3 => true,
                _ => return false,
            };
            let count = text.words[at..].iter().take_while(|word| word.range().start < start + symbols.len()).count();
            let words = &text.words[at..at + count];
            self.is_boundary(start + symbols.len())
                && roles[at] != Role::Marker
                && words.iter().skip(1).all(|word| word.gap <= Gap::Space)
                && (words.iter().any(|word| word.class == Class::Digits)
                    || count == 1 && (roles[at] == role || symbols.len() > 1 && roles[at] != Role::Name))
                && (!misread || count > 1)
        };
        let at = (0..text.words.len()).filter(fits).min_by_key(|&at| roles[at] != role)?;
        let start = text.words[at].range().start;
        self.claim(start..start + symbols.len());
        Some(at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The fewest edits that make `word` end at each symbol of `text`, by the textbook's table.
    fn edits_by_end(word: &[u8], text: &[u8]) -> Vec<usize> {
        let mut column: Vec<usize> = (0..=word.len()).collect();
        let step = |&symbol: &u8| {
            let before = column.clone();
            for at in 1..=word.len() {
                let changed = before[at - 1] + usize::from(word[at - 1] != symbol);
                column[at] = changed.min(before[at] + 1).min(column[at - 1] + 1);
            }
            column[word.len()]
        };
        text.iter().map(step).collect()
    }

    #[test]
    fn the_nearest_stretch_is_that_of_the_edit_distance() {
        let (mut random, mut query, mut rest) = (fastrand::Rng::with_seed(1), Query::default(), Unclaimed::default());
        for _ in 0..3000 {
            let text: String =
                (0..random.usize(..300)).map(|_| random.choice(['a', 'b', 'c', 'd', ' ']).unwrap()).collect();
            query.set(&text, &[], None);
            let (length, mut claims) = (query.text.symbols.len(), Claims::new(&query, &mut rest));
            let start = random.usize(..=length);
            let mut word: Vec<u8> = query.text.symbols[start..].iter().copied().take(random.usize(..64)).collect();
            word.insert(random.usize(..=word.len()), random.u8(b'a'..=b'e'));
            let start = random.usize(..=length);
            claims.claim(start..length.min(start + random.usize(..20)));

            let most = random.usize(..word.len().min(MOST_EDITS + 1));
            let edits = edits_by_end(&word, &claims.rest.symbols);
            let expected = (0..length).min_by_key(|&at| edits[at]).filter(|&at| edits[at] <= most).map(|first| {
                let end = (first + 1..).find(|&at| claims.is_boundary(at) || edits[at] > edits[first]).unwrap();
                (end.saturating_sub(word.len())..end, edits[first])
            });
            assert_eq!(claims.find_near(&word, most), expected, "{word:?} in {text}");
        }
    }
}
