//! From a sequence to the book's entry: its variants, sections, fillers and examples.

use foldhash::HashSet;

use super::sequences::{SLOT, Sequence, tally};
use super::wording::{CLAUSE_SLOT, Frame, NOUN_SLOT, Wording};
use super::{Found, without_determiner};
use crate::book::{Counted, Example, Kind, Phrase, Slot, Use};
use crate::corpus::{Corpus, Role};
use crate::english::sentences::CITATION;
use crate::section::Section;

const VARIANTS: usize = 20;
const FILLERS: usize = 6;
const EXAMPLES: usize = 14;

pub struct Describer<'a> {
    corpus: &'a Corpus,
    /// Each section's share of all sentences.
    sizes: [f64; Section::ALL.len()],
}

impl<'a> Describer<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let mut sizes = [0.0; Section::ALL.len()];
        corpus.sentences.iter().for_each(|sentence| sizes[sentence.section as usize] += 1.0);
        Self { corpus, sizes: sizes.map(|size| size / corpus.sentences.len() as f64) }
    }

    pub fn describe(&self, found: &Found) -> Phrase {
        let Found { sequence, frame, .. } = found;
        let mut variants = self.variants(sequence, *frame, found);
        let mut phrase = variants[0].text.clone();
        // An infinitive has its `to` in place of a subject.
        let slots =
            self.slots(sequence, Frame { before: frame.before.filter(|slot| phrase.starts_with(slot)), ..*frame });
        let openings = sequence.starts.iter().filter(|&&start| self.opens_sentence(start, found)).count();
        if found.kind == Kind::Phrase && openings * 2 > sequence.starts.len() {
            phrase = capitalised(&phrase);
        }
        variants.extend(found.relatives.iter().flat_map(|(relative, frame)| self.variants(relative, *frame, found)));
        let variants = added_up(variants.into_iter());
        Phrase {
            phrase,
            count: sequence.starts.len(),
            papers: sequence.papers,
            score: rounded(found.score),
            kind: found.kind,
            sections: self.sections(found).collect(),
            variants: if found.merged { variants } else { Vec::new() },
            slots,
            examples: self.examples(found),
        }
    }

    /// Whether an infinitive's `to` stands before this occurrence, and is shown with it.
    fn has_to(&self, start: u32, found: &Found) -> bool {
        found.merged && self.corpus.form(start - 1).role == Role::To && self.corpus.form(start).role.is_verb()
    }

    fn opens_sentence(&self, start: u32, found: &Found) -> bool {
        self.corpus.units[(start - u32::from(self.has_to(start, found))) as usize].place.start == 0
    }

    fn variants(&self, sequence: &Sequence, frame: Frame, found: &Found) -> Vec<Counted> {
        let spellings =
            sequence.starts.iter().map(|&start| (self.has_to(start, found), sequence.forms_at(self.corpus, start)));
        let mut variants =
            added_up(tally(spellings).into_iter().take(10 * VARIANTS).map(|((has_to, forms), count)| {
                let text = Wording::new(self.corpus, &forms).text();
                let text = match found.kind {
                    Kind::Term => without_determiner(&text).to_owned(),
                    Kind::Phrase if has_to => Frame { before: None, ..frame }.around(&format!("to {text}")),
                    Kind::Phrase => frame.around(&text),
                };
                Counted { text, count }
            }));
        variants.sort_by_key(|variant| std::cmp::Reverse(variant.count));
        // What was written once may be a slip.
        variants.truncate(variants.partition_point(|variant| variant.count > 1).clamp(1, VARIANTS));
        variants
    }

    fn sections(&self, found: &Found) -> impl Iterator<Item = (Section, Use)> {
        let starts = &found.sequence.starts;
        tally(starts.iter().map(|&start| self.corpus.sentence(start).section)).into_iter().map(
            move |(section, count)| {
                // Shrunk towards the section's size, so that two uses do not make a phrase typical.
                let (size, seen) = (self.sizes[section as usize], count as f64);
                let share = (seen + 5.0 * size) / (starts.len() as f64 + 5.0);
                // 0 for a phrase that is spread evenly, and 1 for one that is found only here.
                let typicality = (share / size).ln() / size.min(0.99).recip().ln();
                let support = seen.ln_1p() / (starts.len() as f64).ln_1p();
                (section, Use { count, score: rounded(found.score * support * (2.0 * (typicality - 1.0)).exp()) })
            },
        )
    }

    fn slots(&self, sequence: &Sequence, frame: Frame) -> Vec<Slot> {
        let inner = (0..).zip(&sequence.symbols).filter(|(_, symbol)| **symbol == SLOT).map(|(at, _)| (at, NOUN_SLOT));
        let (before, after) =
            (frame.before.map(|slot| (-1, slot)), frame.after.map(|slot| (sequence.symbols.len() as i32, slot)));
        let slot = |(offset, slot): (i32, &str)| {
            let fillers =
                sequence.starts.iter().filter_map(|start| self.filler(start.wrapping_add_signed(offset), slot));
            let fillers = tally(fillers).into_iter().take(FILLERS).map(|(units, count)| {
                let texts: Vec<_> = units.into_iter().filter(|text| !text.is_empty()).collect();
                Counted { text: texts.join(" ").replace(CITATION, "[citation]"), count }
            });
            Slot { slot: slot.into(), fillers: fillers.collect() }
        };
        before.into_iter().chain(inner).chain(after).map(slot).collect()
    }

    /// What fills a slot here: a noun phrase, a verb, or a clause's subject and verb.
    fn filler(&self, at: u32, slot: &str) -> Option<[&str; 2]> {
        let form = self.corpus.form(at);
        match slot {
            NOUN_SLOT => form.role.is_nominal().then_some([&form.text, ""]),
            CLAUSE_SLOT => {
                let verb = form.role.is_nominal().then(|| self.corpus.form(at + 1)).filter(|next| next.role.is_verb());
                verb.map(|verb| [&*form.text, &*verb.text])
            }
            _ => form.role.is_verb().then_some([&form.text, ""]),
        }
    }

    /// The easiest sentences to read, from different papers. Each section gets one, and the rest go by their counts.
    fn examples(&self, found: &Found) -> Vec<Example> {
        let Found { sequence, .. } = found;
        let sentence = |start: u32| self.corpus.sentence(start);
        let mut starts = sequence.starts.clone();
        starts.sort_by_cached_key(|&start| difficulty(&sentence(start).text));
        let (mut papers, mut sections) = (HashSet::default(), [false; Section::ALL.len()]);
        let mut spare = EXAMPLES.saturating_sub(self.sections(found).count());
        starts.retain(|&start| {
            let is_new_paper = papers.insert(sentence(start).paper);
            let is_new_section = !std::mem::replace(&mut sections[sentence(start).section as usize], true);
            let takes_spare = !is_new_section && is_new_paper && spare > 0;
            spare -= usize::from(takes_spare);
            is_new_section || takes_spare
        });
        let example = |start: u32| {
            let (sentence, place) = (sentence(start), |at: u32| &self.corpus.units[at as usize].place);
            let from = usize::from(place(start - u32::from(self.has_to(start, found))).start);
            let to = usize::from(place(start + sequence.symbols.len() as u32 - 1).end);
            let paper = &self.corpus.papers[sentence.paper as usize];
            Example {
                before: sentence.text[..from].into(),
                text: sentence.text[from..to].into(),
                after: sentence.text[to..].into(),
                section: sentence.section,
                paper: paper.id.clone(),
                title: paper.title.clone(),
            }
        };
        starts.into_iter().map(example).collect()
    }
}

/// The texts, each once whatever its case.
fn added_up(items: impl Iterator<Item = Counted>) -> Vec<Counted> {
    let mut sums: Vec<Counted> = Vec::new();
    for item in items {
        match sums.iter_mut().find(|sum| sum.text.eq_ignore_ascii_case(&item.text)) {
            Some(sum) => sum.count += item.count,
            None => sums.push(item),
        }
    }
    sums
}

/// Lowest for a whole sentence of middling length, without formulas or lists of citations.
fn difficulty(sentence: &str) -> usize {
    let odd = sentence.bytes().filter(|byte| !byte.is_ascii_alphabetic() && !b" ,.-".contains(byte)).count();
    let is_whole = sentence.starts_with(char::is_uppercase) && sentence.ends_with('.');
    sentence.len().abs_diff(120) / 20 + odd + if is_whole { 0 } else { 20 }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn rounded(score: f64) -> f32 {
    ((score * 1000.0).round() / 1000.0) as f32
}
