//! Trains the citation tagger on marked notes, and on notes that it makes up around labelled references.
//!
//! A marked note is a line of text in which `⟦…⟧` holds a citation in full, and `⟪…⟫` a short one. Within the first,
//! `⟨n⟩`, `⟨t⟩`, `⟨s⟩` and `⟨d⟩` may say that names, the title, the source or numbers follow. A line such as `# de` gives
//! the language of the notes after it.

mod material;

use std::io::Write;
use std::ops::Range;

use fastrand::Rng;
pub use material::Material;

use crate::tagger::{Learner, Options};
use shoshi::dictionary::{Dictionary, DictionaryFile};
use shoshi::notes::features::Outline;
use shoshi::notes::model::{CITATIONS, FORMAT};
use shoshi::notes::tagging::State;
use shoshi::notes::{Citations, NoteModel};
use shoshi::store::Writer;
use shoshi::{Error, Result};

/// One note in so many is read without the dictionary, which knows more of the names in training than of others.
const UNAIDED_EVERY: usize = 8;

const ANY_PROSE: u64 = 1 << State::Prose as u8 | 1 << State::Quoted as u8;
const ANY_PART: u64 =
    1 << State::Names as u8 | 1 << State::Title as u8 | 1 << State::Source as u8 | 1 << State::Numbers as u8;

/// A marked note, read.
struct Note {
    text: String,
    /// The offsets from which other states are allowed.
    changes: Vec<(usize, u64)>,
    /// Each citation's bytes, and whether it is short.
    citations: Vec<(Range<usize>, bool)>,
}

impl Note {
    fn of(marked: &str) -> Self {
        let mut note = Self { text: String::new(), changes: vec![(0, ANY_PROSE)], citations: Vec::new() };
        let mut letters = marked.chars();
        while let Some(letter) = letters.next() {
            let at = note.text.len();
            let allowed = match letter {
                '⟦' | '⟪' => {
                    note.citations.push((at..at, letter == '⟪'));
                    if letter == '⟪' { 1 << State::Short as u8 } else { ANY_PART }
                }
                '⟧' | '⟫' => {
                    note.citations.last_mut().into_iter().for_each(|(bytes, _)| bytes.end = at);
                    ANY_PROSE
                }
                '⟨' => match (letters.next(), letters.next()).0 {
                    Some('n') => 1 << State::Names as u8,
                    Some('t') => 1 << State::Title as u8,
                    Some('s') => 1 << State::Source as u8,
                    Some('d') => 1 << State::Numbers as u8,
                    _ => ANY_PART,
                },
                // As in print, a space does not follow a space, nor a stop a stop.
                ' ' | '.' if note.text.ends_with(letter) => continue,
                _ => {
                    note.text.push(letter);
                    continue;
                }
            };
            note.changes.push((at, allowed));
        }
        note
    }

    fn teach(&self, outline: &Outline, features: &mut Vec<u64>, learner: &mut Learner) {
        let mut citations = self.citations.iter().peekable();
        for (index, token) in outline.tokens.iter().enumerate() {
            let start = token.start as usize;
            let mut allowed = self.changes[self.changes.partition_point(|change| change.0 <= start) - 1].1;
            while let Some((bytes, is_short)) = citations.next_if(|(bytes, _)| bytes.start <= start) {
                if bytes.contains(&start) {
                    allowed = 1 << if *is_short { State::ShortFirst } else { State::First } as u8;
                }
            }
            // The marks overrule the punctuation.
            let suited = State::ALL.iter().filter(|state| state.suits(outline.joint(index)));
            let suited = allowed & suited.fold(0, |states, &state| states | 1 << state as u8);
            outline.describe(index, features);
            learner.push(features, if suited == 0 { allowed & !(1 << State::Quoted as u8) } else { suited });
        }
        learner.end_sequence();
    }
}

/// Trains on this many notes, and writes the model. `report` hears the loss after each round.
pub fn train(material: &Material, notes: usize, out: impl Write, report: impl FnMut(f64)) -> Result<()> {
    if !material.has_works() {
        return Err(Error::Invalid("there are no references to make notes of".into()));
    }
    let state = |number: Option<usize>| number.map(|number| State::ALL[number]);
    let mut learner = Learner::new(State::ALL.len(), |from, to| State::allows(state(from), state(to)));
    let (mut outline, mut features, dictionary) = (Outline::default(), Vec::new(), DictionaryFile::embedded()?);
    let random = &mut Rng::with_seed(1);
    for index in 0..notes {
        let note = Note::of(&material.note(random));
        outline.read(&note.text, if index % UNAIDED_EVERY == 0 { Dictionary::EMPTY } else { dictionary.dictionary() });
        note.teach(&outline, &mut features, &mut learner);
    }
    let options = Options { epochs: 4, rate: 0.06, dropout: 0.25, min_count: 12, budget: 280_000 };
    let mut writer = Writer::new(out, FORMAT)?;
    learner.train(&options, report).write(&mut writer, CITATIONS)?;
    writer.finish()?;
    Ok(())
}

/// A note with the marks that a model gives it, in place of any that it has.
pub fn mark(model: &NoteModel, marked: &str) -> String {
    let mut text = Note::of(marked).text;
    for citation in Citations::new(model).find(&text).iter().rev() {
        text.insert(citation.bytes.end, if citation.is_short { '⟫' } else { '⟧' });
        text.insert(citation.bytes.start, if citation.is_short { '⟪' } else { '⟦' });
    }
    text
}
