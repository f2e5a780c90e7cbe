//! The split at delimiters, and the joining of pieces into tokens.
//!
//! ```text
//! pieces   I  .␣  Zoghlami  ,␣  and  ␣   R   .␣  Deriche  ,␣  pp  .   420  -   425
//! tags     TB TI  TI        DB  DB   DI  TB  TI  TI       DB  DB  DI  TB   TI  TI
//! ```

use alloc::vec::Vec;
use core::ops::Range;

use crate::dictionary::Cue;
use crate::parser::published::Reading;
use crate::text::{Marks, Shape};

/// The first stage's tags, which the paper calls TB, TI, DB and DI.
pub mod tag {
    pub const FIELD_BEGINS: u8 = 0;
    pub const FIELD_GOES_ON: u8 = 1;
    pub const DELIMITER_BEGINS: u8 = 2;
    pub const DELIMITER_GOES_ON: u8 = 3;
    pub const COUNT: usize = 4;
}

/// A piece or a token: some words with what lies between them, or the separator before the word `words.start`.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub bytes: Range<usize>,
    pub words: Range<usize>,
}

/// The most pieces that so many words make.
pub fn most_pieces(words: usize) -> usize {
    2 * words + 1
}

/// Replaces `pieces` with those of a reference.
pub fn split(reading: &Reading<'_>, pieces: &mut Vec<Stretch>) {
    pieces.clear();
    let mut end = 0;
    for (at, word) in reading.words.iter().enumerate() {
        let touches = reading.before(at).marks.without(Marks::EDGE) == Marks::NONE;
        match pieces.last_mut() {
            Some(piece) if touches && !is_cut_before(reading, at) => {
                (piece.bytes.end, piece.words.end) = (word.end as usize, at + 1);
            }
            _ => {
                pieces.extend((!touches).then_some(Stretch { bytes: end..word.start as usize, words: at..at }));
                pieces.push(Stretch { bytes: word.range(), words: at..at + 1 });
            }
        }
        end = word.end as usize;
    }
    // A reference parses alike with or without white space after it.
    let (last, count) = (reading.text.trim_end().len(), reading.words.len());
    pieces.extend((end < last).then_some(Stretch { bytes: end..last, words: count..count }));
}

/// Whether a word is parted from one that it touches: numbers and delimiting words stand alone.
fn is_cut_before(reading: &Reading<'_>, at: usize) -> bool {
    let stands_alone = |at: usize| {
        matches!(reading.shape(at), Shape::Url | Shape::Doi | Shape::Dashes)
            || reading.shape(at).is_number()
            || reading.is_date_unit(at)
            || reading.word(at) == "第" && reading.is_numeral(at + 1)
    };
    let delimiting = |at: usize| {
        use Cue::*;
        Some(reading.cue(at))
            .filter(|cue| matches!(cue, Editor | Translator | Within | People | Volume | Issue | Pages | Genre))
    };
    stands_alone(at - 1) || stands_alone(at) || delimiting(at - 1) != delimiting(at)
}

/// Replaces `tokens` with the pieces joined as their tags say.
pub fn join(pieces: &[Stretch], tags: &[u8], tokens: &mut Vec<Stretch>) {
    tokens.clear();
    for (piece, &tag) in pieces.iter().zip(tags) {
        match tokens.last_mut() {
            Some(token) if matches!(tag, tag::FIELD_GOES_ON | tag::DELIMITER_GOES_ON) => {
                (token.bytes.end, token.words.end) = (piece.bytes.end, piece.words.end);
            }
            _ => tokens.push(piece.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parser::published::cut_up;

    #[test]
    fn pieces_lie_between_delimiters() {
        let pieces = cut_up(
            "森誠編「砂丘の話」河口研究第十二巻3号, B.-H. Quill, pp.41-58",
            |reading, runs| {
                let mut pieces = Vec::new();
                split(reading, &mut pieces);
                runs.extend(pieces.into_iter().map(|piece| piece.words).filter(|words| !words.is_empty()));
            },
        );
        assert_eq!(pieces, "森誠|編|砂丘の話|河口研究|第|十二|巻|3|号|B|H|Quill|pp|41|58");
    }
}
