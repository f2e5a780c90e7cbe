//! The kind of work that a parsed reference cites: a linear classifier over its labels and the words under them.
//!
//! Features are hashed straight to rows, with no table of keys, so a feature costs one look-up.

use crate::store::{Tag, prefetch};
use crate::text::{Token, mix};
use crate::{Label, Span};

/// The kinds, as CSL types. Their order is that of a [`Row`], and never changes.
#[rustfmt::skip]
pub const NAMES: [&str; 16] = [
    "article-journal", "article-newspaper", "paper-conference", "book", "chapter", "thesis", "report", "article",
    "webpage", "patent", "standard", "software", "dataset", "legal_case", "legislation", "manuscript",
];

/// The section with the classifier's rows.
pub const ROWS: Tag = *b"KIND";
/// A feature's weight for each kind.
pub type Row = [i8; NAMES.len()];
/// A stored weight is a natural logarithm times this.
pub const SCALE: f32 = 32.0;

/// The words that count at either end of a field. What lies between tells little of the kind, and takes time.
const REACH: usize = 4;
/// So many weights add up in 16 bits.
const MOST_FEATURES: usize = 256;
/// Stands for the label of words outside all fields, and for the start and the end.
const NO_LABEL: u32 = Label::COUNT as u32;

/// Gives `found` the row, among `rows`, of each feature of a parse whose spans count bytes.
#[inline(always)]
pub fn features(tokens: &[Token], spans: &[Span], rows: usize, mut found: impl FnMut(usize)) {
    let mut add = |template: u32, label: u32, value: u32| {
        found(((u64::from(mix(mix(template << 8 | label, 0), value)) * rows as u64) >> 32) as usize);
    };
    let word = |token: &Token| if token.shape.is_number() { token.shape as u32 } else { token.key };
    let (mut rest, mut previous, mut seen) = (tokens, NO_LABEL, 0_u32);
    for span in spans.iter().map(Some).chain([None]) {
        let (start, end) = span.map_or((u32::MAX, u32::MAX), |span| (span.start, span.end));
        let (gap, after) = rest.split_at(rest.iter().take_while(|token| token.end <= start).count());
        let words;
        (words, rest) = after.split_at(after.iter().take_while(|token| token.start < end).count());
        gap.iter().take(2 * REACH).for_each(|token| add(1, NO_LABEL, word(token)));
        let label = span.map_or(NO_LABEL, |span| span.label as u32);
        if label != previous {
            add(2, label, previous);
        }
        let is_new = seen >> label & 1 == 0;
        (previous, seen) = (label, seen | 1 << label);
        let (Some(span), Some(last), true) = (span, words.last(), is_new) else { continue };
        add(3, label, 0);
        add(4, label, last.after.key.into());
        if matches!(span.label, Label::Marker | Label::Year | Label::Location) {
            continue;
        }
        add(5, label, mix(last.tail * u32::from(!last.shape.is_number()), last.quote.into()));
        let tail = words.len().saturating_sub(REACH).max(REACH);
        let ends = if span.label.is_person() { 0..0 } else { 0..words.len().min(REACH) };
        for at in ends.chain(tail..words.len()) {
            // One kanji says little, so it is known with the word before it.
            let before = words.get(at.wrapping_sub(1)).filter(|_| words[at].shape.is_japanese()).map_or(0, word);
            add(6, label, mix(before, word(&words[at])));
        }
    }
    add(7, 0, seen & !(1 << Label::Marker as u32));
}

/// The probabilities for these sums of weights, which are natural logarithms.
pub fn probabilities(sums: [f32; NAMES.len()]) -> [f32; NAMES.len()] {
    let top = sums.into_iter().fold(f32::MIN, f32::max);
    let odds = sums.map(|sum| if sum < top - 12.0 { 0.0 } else { libm::expf(sum - top) });
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

/// The likeliest kind's place in [`NAMES`], and its probability.
pub fn classify(rows: &[Row], tokens: &[Token], spans: &[Span]) -> Option<(usize, f32)> {
    if rows.is_empty() || spans.is_empty() {
        return None;
    }
    // The rows are seldom in the cache, so all are asked for before any is added. Only absurd parses have more features.
    let (mut found, mut count) = ([0_u32; MOST_FEATURES], 0);
    features(tokens, spans, rows.len(), |row| {
        prefetch(rows, row);
        found[count.min(MOST_FEATURES - 1)] = row as u32;
        count += 1;
    });
    let mut sums = [0_i16; NAMES.len()];
    for &row in &found[..count.min(MOST_FEATURES)] {
        let weights = rows.get(row as usize).unwrap_or(&[0; _]);
        for kind in 0..NAMES.len() {
            sums[kind] += i16::from(weights[kind]);
        }
    }
    let best = (0..NAMES.len()).rev().max_by_key(|&kind| sums[kind])?;
    Some((best, probabilities(sums.map(|sum| f32::from(sum) / SCALE))[best]))
}
