//! One paper, from prose to units. Papers are analysed in parallel.

use std::ops::Range;

use foldhash::HashMap;

use super::units::{Form, Tagged};
use crate::english::Chunker;
use crate::english::sentences::{compounds, sentences, tidy, words};
use crate::papers::Paper;
use crate::section::Section;
use shoshi::{Error, Result};

/// About a quarter of English prose is these words, and under a fiftieth of other languages.
const COMMON_WORDS: [&str; 12] = ["the", "of", "and", "to", "is", "that", "for", "with", "we", "this", "are", "were"];
const FEWEST_COMMON_WORDS: f64 = 0.07;
/// In sentences.
const LONGEST_ABSTRACT: usize = 20;

pub struct Analysis {
    pub id: String,
    pub title: String,
    pub sentences: Vec<Sentence>,
    pub forms: Vec<(u64, Form)>,
}

pub struct Sentence {
    pub text: Box<str>,
    pub section: Section,
    /// Each unit's place among the paper's forms, and in the text.
    pub units: Vec<(usize, Range<u16>)>,
}

pub fn analyse(paper: Paper, chunker: &Chunker) -> Result<Analysis> {
    check_language(&paper)?;
    let compounds = paper.sections.iter().flat_map(|(_, text)| compounds(text)).collect();
    let paragraphs = paper.sections.iter().flat_map(|(section, text)| text.lines().map(move |line| (*section, line)));
    let paragraphs: Vec<_> = paragraphs.map(|(section, line)| (section, tidy(line, &compounds))).collect();

    let mut analysis = Analysis { id: paper.id, title: paper.title, sentences: Vec::new(), forms: Vec::new() };
    let (mut worker, mut known, mut spelling) = (chunker.worker(), HashMap::default(), String::new());
    let mut abstract_length = 0;
    for (section, paragraph) in &paragraphs {
        for text in sentences(paragraph).filter(|text| text.len() <= u16::MAX.into()) {
            let words = words(text);
            if words.is_empty() {
                continue;
            }
            let (parts, chunks) = worker.analyse(words.iter().map(|word| word.text));
            let tagged = Tagged { words: &words, parts: &parts };
            let units = tagged.units(&chunks).into_iter().map(|(unit, role)| {
                let identity = tagged.spell(unit.clone(), role, &mut spelling);
                let form = *known.entry(identity).or_insert_with(|| {
                    analysis.forms.push((identity, tagged.form(unit.clone(), role, &spelling)));
                    analysis.forms.len() - 1
                });
                (form, words[unit.start].place.start as u16..words[unit.end - 1].place.end as u16)
            });
            let units = units.collect();
            // Where a converter missed the headings, the whole paper seems to be its abstract.
            abstract_length += usize::from(*section == Section::Abstract);
            let is_overrun = *section == Section::Abstract && abstract_length > LONGEST_ABSTRACT;
            let section = if is_overrun { Section::Other } else { *section };
            analysis.sentences.push(Sentence { text: text.into(), section, units });
        }
    }
    if analysis.sentences.is_empty() {
        return Err(Error::Invalid("it has no sentences".into()));
    }
    Ok(analysis)
}

/// Goes by bytes, since Japanese and Chinese have no spaces, and often come with an English abstract.
fn check_language(paper: &Paper) -> Result<()> {
    const BYTES_IN_A_WORD: f64 = 6.0;
    let words = paper.sections.iter().flat_map(|(_, text)| text.split_ascii_whitespace());
    let (mut bytes, mut common) = (0, 0);
    // Tables, formulas and the debris of figures are in no language.
    let is_word =
        |word: &&str| word.chars().filter(|letter| letter.is_alphabetic()).count() * 3 >= word.chars().count() * 2;
    for word in words.filter(is_word) {
        bytes += word.len() + 1;
        common += usize::from(COMMON_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)));
    }
    if (common as f64) < FEWEST_COMMON_WORDS * bytes as f64 / BYTES_IN_A_WORD {
        return Err(Error::Invalid("it is not English prose".into()));
    }
    Ok(())
}
