//! What the two taggers see of a sentence. A change here needs a new version of the chunker's format.

use super::lexicon::Lexicon;
use shoshi::tagger::{combine, feature, hash};

/// The values of one word.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    word: u64,
    shape: u64,
    prefix: u64,
    suffixes: [u64; 4],
    /// What WordNet allows the word to be, with its inflection.
    classes: u64,
}

impl Traits {
    pub fn of(word: &str, lexicon: Lexicon) -> Self {
        let lower = word.to_lowercase().replace(|digit: char| digit.is_ascii_digit(), "0").replace('’', "'");
        let bytes = lower.as_bytes();
        let (mut shape, mut last) = (0, ' ');
        for letter in word.chars() {
            let class = match letter {
                _ if letter.is_uppercase() => 'A',
                _ if letter.is_alphabetic() => 'a',
                _ if letter.is_numeric() => '0',
                _ => letter,
            };
            if std::mem::replace(&mut last, class) != class {
                shape = combine(shape, class.into());
            }
        }
        let inflection = ["ss", "s", "ed", "ing"].iter().position(|ending| lower.ends_with(ending)).unwrap_or(4);
        let head = lower.rsplit('-').next().unwrap_or(&lower);
        Self {
            word: hash(bytes),
            shape,
            prefix: hash(&bytes[..bytes.len().min(3)]),
            suffixes: [1, 2, 3, 4].map(|length| hash(&bytes[bytes.len().saturating_sub(length)..])),
            classes: lexicon.classes(head) << 4 | (inflection as u64) << 1 | u64::from(head.len() < lower.len()),
        }
    }
}

/// The five items around a position, with the default past either end.
fn window<T: Copy + Default>(items: &[T], at: usize) -> [T; 5] {
    std::array::from_fn(|offset| items.get((at + offset).wrapping_sub(2)).copied().unwrap_or_default())
}

fn numbered<const COUNT: usize>(values: [u64; COUNT]) -> [u64; COUNT] {
    std::array::from_fn(|kind| feature(kind as u32, values[kind]))
}

pub fn for_part_of_speech(words: &[Traits], at: usize) -> [u64; 22] {
    let [far_before, before, this, after, far_after] = window(words, at);
    numbered([
        this.word,
        combine(this.shape, (at == 0).into()),
        this.prefix,
        this.suffixes[0],
        this.suffixes[1],
        this.suffixes[2],
        this.suffixes[3],
        this.classes,
        before.word,
        after.word,
        far_before.word,
        far_after.word,
        before.classes,
        after.classes,
        before.suffixes[1],
        after.suffixes[1],
        combine(before.shape, this.shape),
        combine(this.shape, after.shape),
        combine(before.word, this.classes),
        combine(this.classes, after.word),
        combine(before.word, this.word),
        combine(this.word, after.word),
    ])
}

pub fn for_chunk(words: &[Traits], parts: &[u8], at: usize) -> [u64; 24] {
    let [far_before, before, this, after, far_after] = window(words, at);
    let part = |offset: isize| parts.get(at.wrapping_add_signed(offset)).map_or(0xff, |&part| u64::from(part));
    let run = |offsets: std::ops::RangeInclusive<isize>| offsets.fold(0, |run, offset| run << 8 | part(offset));
    numbered([
        this.word,
        before.word,
        after.word,
        far_before.word,
        far_after.word,
        combine(before.word, this.word),
        combine(this.word, after.word),
        part(0),
        run(-2..=-1),
        run(-1..=0),
        run(0..=1),
        run(1..=2),
        run(-2..=0),
        run(-1..=1),
        run(0..=2),
        run(1..=3),
        combine(this.word, part(-1)),
        combine(this.word, part(1)),
        combine(before.word, part(0)),
        combine(after.word, part(0)),
        combine(this.classes, part(0)),
        combine(this.suffixes[2], part(0)),
        combine(before.shape, this.shape),
        combine(this.shape, after.shape),
    ])
}
