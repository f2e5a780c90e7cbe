//! OCR errors, learnt from pairs of a printed reference and what an engine read.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde::Deserialize;

use super::draft::{self, Cell, pick};
use super::filter::widen;
use shoshi::text::letters::is_unspaced;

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
    /// By what came before, and by the printed character or its class.
    readings: BTreeMap<(State, char), Vec<String>>,
}

/// Errors come in bursts: once an engine takes a kanji for Latin letters, it often garbles the next ones too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Western,
    Japanese,
    Garbled,
}

impl State {
    fn first(printed: &[char]) -> Self {
        if printed.iter().copied().any(is_unspaced) { Self::Japanese } else { Self::Western }
    }

    fn after(self, letter: char, reading: &str) -> Self {
        match self {
            Self::Western => self,
            _ if !letter.is_alphanumeric() => self,
            _ if is_unspaced(letter) && !reading.contains(|read| read == SAME || is_unspaced(read)) => Self::Garbled,
            _ => Self::Japanese,
        }
    }
}

impl Confusions {
    pub fn learn(&mut self, scan: &Scan) {
        let printed: Vec<char> = scan.clean.chars().collect();
        let mut state = State::first(&printed);
        for (at, reading) in align(&printed, &scan.text.chars().collect::<Vec<_>>()).iter().enumerate() {
            let reading = reading.replace(printed[at], SAME.encode_utf8(&mut [0]));
            for key in [printed[at], class(&printed, at)] {
                self.readings.entry((state, key)).or_default().push(reading.clone());
            }
            state = state.after(printed[at], &reading);
        }
    }

    /// The cells as the engine might read them.
    pub fn misread(&self, cells: &[Cell], rng: &mut Rng) -> Vec<Cell> {
        /// A character's own readings weigh as much as its class's once it was seen this often.
        const TRUSTED: u32 = 3;
        let printed: Vec<char> = cells.iter().map(|cell| cell.letter).collect();
        let mut state = State::first(&printed);
        let mut read = Vec::with_capacity(cells.len());
        for (at, cell) in cells.iter().enumerate() {
            let seen = |key| self.readings.get(&(state, key)).map_or(&[][..], Vec::as_slice);
            let own = seen(cell.letter);
            let trusted = rng.u32(..own.len() as u32 + TRUSTED) >= TRUSTED;
            let reading = pick(rng, if trusted { own } else { seen(class(&printed, at)) }).map_or("\0", String::as_str);
            read.extend(draft::spell(reading, cell.field).map(|new| if new.letter == SAME { *cell } else { new }));
            state = state.after(cell.letter, reading);
        }
        read.dedup_by(|a, b| a.letter == ' ' && b.letter == ' ');
        read
    }
}

/// A character that is never printed, and stands for all of a kind. Bursts mostly start at a word's first kanji.
fn class(printed: &[char], at: usize) -> char {
    match printed[at] {
        letter @ '\u{3400}'.. if is_unspaced(letter) && (at == 0 || !printed[at - 1].is_alphanumeric()) => '\u{1}',
        letter @ '\u{3400}'.. if is_unspaced(letter) => '\u{2}',
        letter if is_unspaced(letter) => '\u{3}',
        letter if letter.is_ascii_alphanumeric() => '\u{4}',
        letter if letter.is_alphanumeric() => '\u{5}',
        _ => '\u{6}',
    }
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
