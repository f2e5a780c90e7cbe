//! The six splitting rules of the paper's section 3.2, with their Japanese counterparts.

use alloc::vec::Vec;
use core::ops::Range;

use crate::dictionary::Cue;
use crate::parser::published::{Part, Reading};
use crate::text::{Marks, Shape};

/// Replaces `segments` with the words of each segment. Delimiting words such as `pp.` lie in none.
pub fn split(reading: &Reading<'_>, segments: &mut Vec<Range<usize>>) {
    segments.clear();
    let count = reading.words.len();
    if !reading.parts.has(Part::Segments) {
        return segments.extend((0..count).map(|at| at..at + 1));
    }
    let mut start = 0;
    for at in 0..count {
        let is_delimiter = is_delimiter(reading, at);
        if is_delimiter || is_cut_before(reading, at) {
            push_with_numbers_apart(reading, start..at, segments);
            start = at + usize::from(is_delimiter);
        }
    }
    push_with_numbers_apart(reading, start..count, segments);
}

/// Rule 2: `vol.`, `no.`, `pp.`, `ed.`, and `第`, `巻`, `号`, `頁`, `編`, `年`.
fn is_delimiter(reading: &Reading<'_>, at: usize) -> bool {
    let (word, cue) = (reading.words[at], reading.cue(at));
    let counts = |at: usize| matches!(reading.cue(at), Cue::Volume | Cue::Issue | Cue::Pages);
    let names_role = matches!(cue, Cue::Editor | Cue::Translator);
    if word.quote != 0 {
        false
    } else if !word.shape.is_japanese() {
        let is_closed = word.after.marks.has(Marks::STOP | Marks::CLOSE | Marks::COMMA);
        (counts(at) || reading.word(at) == "p") && reading.shape(at + 1).is_number()
            || counts(at) && word.after.marks.has(Marks::STOP)
            || names_role && is_closed && (word.shape.is_lower() || word.bracket != 0 || word.range().len() < 4)
    } else if reading.word(at) == "第" {
        (at + 1..at + 6).find(|&next| !reading.is_numeral(next)).is_some_and(|next| next > at + 1 && counts(next))
    } else {
        let ends = |at: usize| reading.before(at + 1).marks != Marks::NONE;
        counts(at) && reading.is_numeral(at.wrapping_sub(1))
            || reading.is_date_unit(at) && (ends(at) || reading.is_numeral(at + 1) || reading.word(at + 1) == "第")
            || names_role && (ends(at) || reading.cue(at + 1) == cue && ends(at + 1))
    }
}

fn is_cut_before(reading: &Reading<'_>, at: usize) -> bool {
    const SEPARATORS: Marks = Marks(
        Marks::COMMA.0
            | Marks::STOP.0
            | Marks::COLON.0
            | Marks::SEMICOLON.0
            | Marks::OPEN.0
            | Marks::CLOSE.0
            | Marks::QUESTION.0,
    );
    let Some(previous) = reading.words[..at].last() else { return false };
    let (word, marks) = (reading.words[at], previous.after.marks);
    let either = |test: fn(Shape) -> bool| test(previous.shape) || test(word.shape);
    // Rule 3: what stands in quotes is one field.
    if marks.has(Marks::QUOTE) || word.quote != 0 {
        return marks.has(Marks::QUOTE);
    }
    // Rules 1 and 6: commas, brackets, colons and the like. Initials stay together.
    if marks.has(SEPARATORS) {
        let is_between_initials = previous.shape == Shape::Initial && word.shape == Shape::Initial;
        return !is_between_initials || marks.without(Marks::STOP | Marks::SPACE | Marks::DASH) != Marks::NONE;
    }
    marks.has(Marks::SPACE) && marks.has(Marks::DASH | Marks::SYMBOL)
        || marks.has(Marks::JOINER) && !either(|shape| shape.has_capital() || shape.is_lower())
        || marks.has(Marks::SPACE) && either(Shape::is_japanese) && !either(Shape::is_number)
        || either(|shape| matches!(shape, Shape::Url | Shape::Doi | Shape::Dashes))
        || is_preposition(reading, at)
        || reading.parts.has(Part::Additions) && marks == Marks::SPACE && either(|shape| shape == Shape::Year)
}

/// Rule 4. Our additions keep to the two prepositions that start fields, since the others only shred titles.
fn is_preposition(reading: &Reading<'_>, at: usize) -> bool {
    let word = reading.word(at);
    if reading.parts.has(Part::Additions) {
        word == "by" && reading.shape(at + 1).has_capital() || word == "In"
    } else {
        ["in", "on", "at", "by", "of", "for", "from", "to", "with"].iter().any(|known| known.eq_ignore_ascii_case(word))
    }
}

/// Rule 5: the numbers at either end of a part are segments of their own.
fn push_with_numbers_apart(reading: &Reading<'_>, part: Range<usize>, segments: &mut Vec<Range<usize>>) {
    // A number keeps the letters and numbers that it touches or is hyphenated to: `2011a`, `S12–S15`.
    let is_loose = |&at: &usize| {
        let is_latin = !reading.shape(at - 1).is_japanese() && !reading.shape(at).is_japanese();
        !is_latin || reading.before(at).marks.has(Marks::SPACE)
    };
    let is_number = |words: Range<usize>| {
        let words = &reading.words[words];
        words.iter().any(|word| word.shape.is_number())
            && words.iter().all(|word| word.shape.is_number() || word.range().len() < 4)
    };
    let next = |start: usize| (start + 1..part.end).find(is_loose).unwrap_or(part.end);
    let mut start = part.start;
    let mut end = part.end;
    while let Some(last) = (start + 1..end).rfind(is_loose).filter(|&last| is_number(last..end)) {
        end = last;
    }
    while start < part.end {
        let stop = if start >= end || is_number(start..next(start)) { next(start) } else { end };
        segments.push(start..stop);
        start = stop;
    }
}

#[cfg(test)]
mod tests {
    use crate::parser::published::cut_up;

    #[test]
    fn each_rule_cuts() {
        for (text, wanted) in [
            ("Harbour Press, Bergen", "Harbour Press|Bergen"),
            ("Tides vol. 3 no. 2 pp. 10-19", "Tides|3|2|10-19"),
            ("Reyes “Silt, sand: a guide to 3 bays” Tides", "Reyes|Silt, sand: a guide to 3 bays|Tides"),
            ("Dunes in winter", "Dunes|in winter"),
            ("12 Coastal 3 Studies 2011a S1–S9", "12|Coastal 3 Studies|2011a|S1–S9"),
            ("Novak J. K. (ed.) Bergen: Harbour", "Novak J. K|Bergen|Harbour"),
            ("森誠編　海岸研究第12巻第3号，2004年5月", "森誠|海岸研究|12|3|2004|5"),
        ] {
            assert_eq!(cut_up(text, super::split), wanted);
        }
    }
}
