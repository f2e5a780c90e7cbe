//! A segment's bag of words, as in the paper's section 3.3, and our additions to it.

use core::ops::Range;

use crate::dictionary::Kinds;
use crate::parser::published::{Part, Reading};
use crate::tagger::hash;
use crate::text::{Marks, Shape, Token, mix};

/// The most terms in the bag of a segment with so many words.
pub fn most_terms(words: usize) -> usize {
    5 * words + 40
}

/// The kinds of term. The numbers are part of the stored keys.
#[derive(Clone, Copy)]
enum Kind {
    Bias,
    Printed,
    Word,
    Compound,
    Before,
    After,
    Outline,
    Enclosure,
    Place,
    Cue,
    Dictionary,
    Share,
    Shape,
}

fn key(kind: Kind, values: &[u32]) -> u32 {
    values.iter().fold(mix(0, kind as u32 + 1), |key, &value| mix(key, value))
}

/// Emits the key of each term, with the word's letters if a misreading of them could be matched.
pub fn fill<'a>(reading: &'a Reading<'_>, segment: Range<usize>, mut emit: impl FnMut(u32, Option<&'a str>)) {
    emit(key(Kind::Bias, &[]), None);
    if reading.parts.has(Part::Treatments) {
        treated_words(reading, segment.clone(), &mut emit);
    } else {
        for run in reading.words[segment.clone()]
            .chunk_by(|word, _| !word.after.marks.has(Marks::SPACE) && !word.shape.is_japanese())
        {
            let printed = reading.text.get(run[0].start as usize..run[run.len() - 1].end as usize).unwrap_or_default();
            emit(key(Kind::Printed, &[hash(printed.as_bytes()) as u32]), Some(printed));
        }
    }
    if reading.parts.has(Part::Additions) {
        additions(reading, segment, &mut |kind, values| emit(key(kind, values), None));
    }
}

/// Treatment 1: numbers with as many digits are one word.
fn unified(word: &Token) -> u32 {
    match word.shape {
        Shape::Year => Shape::FourDigits as u32,
        shape if shape.is_number() => shape as u32,
        _ => word.key,
    }
}

/// Treatment 3, the removal of symbols, is the tokenizer's: they lie between its words.
fn treated_words<'a>(reading: &'a Reading<'_>, segment: Range<usize>, emit: &mut impl FnMut(u32, Option<&'a str>)) {
    for at in segment.clone() {
        let word = &reading.words[at];
        let has_letters = word.shape.is_lower() || word.shape.has_capital() || word.shape == Shape::Katakana;
        emit(key(Kind::Word, &[unified(word)]), has_letters.then(|| reading.word(at)));
    }
    // Treatment 2: a compound counts whole as well. Japanese has no spaces, so there each pair of neighbours does.
    let words = &reading.words[segment];
    let is_japanese = |word: &Token, next: &Token| word.shape.is_japanese() || next.shape.is_japanese();
    let compounds = words.chunk_by(|word, next| !word.after.marks.has(Marks::SPACE) && !is_japanese(word, next));
    let pairs = words.windows(2).filter(|pair| is_japanese(&pair[0], &pair[1]));
    for run in compounds.filter(|run| run.len() > 1).chain(pairs) {
        emit(run.iter().map(unified).fold(key(Kind::Compound, &[]), mix), None);
    }
}

/// Our additions: the delimiters around a segment, the shapes of its words, and what the dictionary says of them.
fn additions(reading: &Reading<'_>, segment: Range<usize>, add: &mut impl FnMut(Kind, &[u32])) {
    let (words, matches) = (&reading.words[segment.clone()], &reading.matches[segment.clone()]);
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return };
    let size = [0, 1, 2, 3, 4, 5, 5, 5, 6, 6, 6, 6].get(words.len()).map_or(7, |&size| size);
    let outline = key(Kind::Outline, &[first.shape as u32, last.shape as u32, size]);
    let (before, after) = (reading.before(segment.start).key.into(), last.after.key.into());
    let is_number = u32::from(first.shape.is_number());
    add(Kind::Outline, &[outline]);
    add(Kind::Outline, &[outline, before, after]);
    add(Kind::Outline, &[size, is_number]);
    add(Kind::Outline, &[before, after, is_number]);
    let sides = [(Kind::Before, before, segment.start.wrapping_sub(1), first), (Kind::After, after, segment.end, last)];
    for (side, separator, at, own) in sides {
        let beyond = reading.words.get(at).copied().unwrap_or_default();
        let further = if at == segment.end { beyond.after } else { reading.before(at) };
        add(side, &[0, separator, is_number]);
        add(side, &[1, separator, outline]);
        add(side, &[2, separator, beyond.shape as u32, own.shape as u32]);
        add(side, &[3, unified(&beyond)]);
        add(side, &[4, reading.cue(at) as u32, is_number]);
        add(side, &[5, unified(own)]);
        add(side, &[6, separator, beyond.shape as u32, further.key.into()]);
    }
    add(Kind::Enclosure, &[first.quote.into(), first.bracket.into(), is_number]);
    add(Kind::Place, &[0, segment.start.min(3) as u32, (reading.words.len() - segment.end).min(3) as u32, is_number]);
    add(Kind::Place, &[1, (6 * segment.start / reading.words.len()) as u32, is_number]);
    add(Kind::Dictionary, &[0, reading.lists(segment).into(), size.min(3)]);
    add(Kind::Dictionary, &[1, matches.iter().fold(u8::MAX, |lists, matches| lists & matches.covering()).into()]);
    let kinds = [Kinds(Kinds::FAMILY.0 | Kinds::GIVEN.0), Kinds::COMMON, Kinds::JOURNAL_WORD, Kinds::BODY_WORD];
    for kinds in kinds {
        let count = matches.iter().filter(|matches| matches.word.has(kinds)).count();
        add(Kind::Share, &[kinds.0.into(), (3 * count).div_ceil(words.len()) as u32, size.min(4)]);
    }
    for (word, matches) in words.iter().zip(matches) {
        add(Kind::Shape, &[word.shape as u32]);
        add(Kind::Cue, &[matches.cue as u32, matches.word.has(Kinds::MONTH).into()]);
    }
}
