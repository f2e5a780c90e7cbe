//! OCR errors, learnt from pairs of a printed reference and what an engine read.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde::Deserialize;

use super::draft::{self, Cell, is_japanese, pick};
use super::filter::widen;

/// A reference as printed, and as read back.
#[derive(Deserialize)]
pub struct Scan {
    pub clean: String,
    pub text: String,
}

/// Stands for the printed character inside a reading, so that rare characters can share their class's readings.
const SAME: char = '\0';

/// Every reading that was seen, right ones too, so that a draw from them errs as often as the engine did.
#[derive(Default)]
pub struct Confusions {
    /// By whether the reference is Japanese, and by the printed character or its class.
    letters: BTreeMap<(bool, char), Vec<String>>,
    /// For each short Japanese word, the Latin letters that the engine took all of it for, if it did.
    words: Vec<Option<String>>,
}

impl Confusions {
    pub fn learn(&mut self, scan: &Scan) {
        let japanese = scan.clean.contains(is_japanese);
        let printed: Vec<char> = scan.clean.chars().collect();
        let readings = align(&printed, &scan.text.chars().collect::<Vec<_>>());
        for (run, is_word) in runs(&printed) {
            let whole = readings[run.clone()].concat();
            let garbled = whole.contains(|c: char| c.is_ascii_alphabetic()) && is_word;
            if is_word {
                self.words.push(garbled.then_some(whole));
            }
            for at in run.filter(|_| !garbled) {
                let reading = readings[at].replace(printed[at], SAME.encode_utf8(&mut [0]));
                self.letters.entry((japanese, class(printed[at]))).or_default().push(reading.clone());
                self.letters.entry((japanese, printed[at])).or_default().push(reading);
            }
        }
    }

    /// The cells as the engine might read them, or `None` if nothing was learnt.
    pub fn misread(&self, cells: &[Cell], rng: &mut Rng) -> Option<Vec<Cell>> {
        /// A character's own readings weigh as much as its class's once it was seen this often.
        const TRUSTED: u32 = 2;
        self.letters.first_key_value()?;
        let printed: Vec<char> = cells.iter().map(|cell| cell.letter).collect();
        let japanese = printed.iter().copied().any(is_japanese);
        let seen = |letter| self.letters.get(&(japanese, letter)).map_or(&[][..], Vec::as_slice);
        let mut read = Vec::with_capacity(cells.len());
        for (run, is_word) in runs(&printed) {
            let cells = &cells[run];
            let one_field = cells.iter().all(|cell| cell.field == cells[0].field);
            if let Some(Some(garble)) = pick(rng, &self.words).filter(|_| is_word && one_field) {
                read.extend(draft::spell(garble, cells[0].field));
                continue;
            }
            for cell in cells {
                let own = seen(cell.letter);
                let trusted = rng.u32(..own.len() as u32 + TRUSTED) >= TRUSTED;
                match pick(rng, if trusted { own } else { seen(class(cell.letter)) }) {
                    Some(reading) => read.extend(
                        draft::spell(reading, cell.field).map(|new| if new.letter == SAME { *cell } else { new }),
                    ),
                    None => read.push(*cell),
                }
            }
        }
        read.dedup_by(|a, b| a.letter == ' ' && b.letter == ' ');
        Some(read)
    }
}

/// A character that is never printed and stands for all of `letter`'s kind.
fn class(letter: char) -> char {
    match letter {
        '\u{3400}'.. if is_japanese(letter) => '\u{1}',
        _ if is_japanese(letter) => '\u{2}',
        _ if letter.is_ascii_alphanumeric() => '\u{3}',
        _ if letter.is_alphanumeric() => '\u{4}',
        _ => '\u{5}',
    }
}

/// Cuts a text at the edges of its words, and tells for each run whether it is a short Japanese word, as a name is.
fn runs(printed: &[char]) -> impl Iterator<Item = (std::ops::Range<usize>, bool)> {
    let mut end = 0;
    printed.chunk_by(|a, b| a.is_alphanumeric() == b.is_alphanumeric()).map(move |run| {
        end += run.len();
        (end - run.len()..end, (2..7).contains(&run.len()) && run.iter().copied().all(is_japanese))
    })
}

/// What each printed character was read as, by the cheapest edits. An added character goes with its neighbour.
fn align(printed: &[char], read: &[char]) -> Vec<String> {
    let gap = |letter: char| if letter == ' ' { 2 } else { 3 };
    let swap = |a: char, b: char| match () {
        _ if a == b || a == widen(b) => 0,
        _ if (a == ' ') != (b == ' ') && !a.is_whitespace() => 6,
        _ if a.is_alphanumeric() == b.is_alphanumeric() => 3,
        _ => 5,
    };
    let mut cost = vec![vec![0_u32; read.len() + 1]; printed.len() + 1];
    for i in 0..=printed.len() {
        for j in 0..=read.len() {
            let lost = (i > 0).then(|| cost[i - 1][j] + gap(printed[i - 1]));
            let added = (j > 0).then(|| cost[i][j - 1] + gap(read[j - 1]));
            let kept = (i > 0 && j > 0).then(|| cost[i - 1][j - 1] + swap(printed[i - 1], read[j - 1]));
            cost[i][j] = [lost, added, kept].into_iter().flatten().min().unwrap_or(0);
        }
    }
    let mut readings = vec![String::new(); printed.len()];
    let (mut i, mut j) = (printed.len(), read.len());
    while i > 0 {
        if cost[i][j] == cost[i - 1][j] + gap(printed[i - 1]) {
            i -= 1;
        } else if cost[i][j] == cost[i][j - 1] + gap(read[j - 1]) {
            // The space in `著 (` comes from the bracket's wide margin, not from the word before it.
            let from_next = read[j - 1] == ' ' && printed.get(i).is_some_and(|next| "（「『：［".contains(*next));
            readings[if from_next { i } else { i - 1 }].insert(0, read[j - 1]);
            j -= 1;
        } else {
            readings[i - 1].insert(0, read[j - 1]);
            (i, j) = (i - 1, j - 1);
        }
    }
    readings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_printed_character_gets_its_reading() {
        let letters = |text: &str| text.chars().collect::<Vec<_>>();
        let readings = align(&letters("著（m）。x"), &letters("著 (rn) x"));
        assert_eq!(readings, ["著", " (", "rn", ") ", "", "x"]);
    }
}
