//! The paths through the lattice that a corpus's labels allow.
//!
//! Coarse labels are partial. They allow several paths, and the learner chooses among them by what the exact corpora show.

use super::conventions::Conventions;
use super::{Example, Mark, Segment};
use shoshi::Label;
use shoshi::Label::*;
use shoshi::dictionary::{Cue, Kinds, Matches};
use shoshi::lattice::span_marginals::Allowed;
use shoshi::lattice::spans::OUTSIDE;
use shoshi::text::{Marks, Shape, Token};

/// In a set of labels, the bit for words outside all fields.
pub const GAP: u32 = 1 << OUTSIDE;

fn set(labels: &[Label]) -> u32 {
    labels.iter().fold(0, |set, &label| set | 1 << label as u32)
}

impl Conventions {
    /// What each token of an example may be. `known` are the labels that some corpus of this training uses.
    pub fn allowed(&self, example: &Example, tokens: &[Token], matches: &[Matches], known: u32) -> Vec<Allowed> {
        let mut allowed = Vec::with_capacity(tokens.len());
        let is_reference = example.segments.iter().any(|segment| segment.mark.is_some());
        let has_url = tokens.iter().any(|token| token.shape == Shape::Url);
        for segment in &example.segments {
            // A token belongs to the segment that holds its middle.
            let first = allowed.len();
            let count = tokens[first..]
                .iter()
                .take_while(|token| ((token.start + token.end) as usize) / 2 < segment.range.end)
                .count();
            let words = Words {
                text: &example.text,
                tokens: &tokens[first..first + count],
                matches: &matches[first..first + count],
            };
            let is_access =
                segment.mark == Some(Note.into()) && known & set(&[Accessed]) != 0 && has_url && words.is_access_date();
            for at in 0..count {
                allowed.push(match segment.mark {
                    _ if is_access => words.access_part(at),
                    Some(mark) => self.labelled(segment, mark, &words, at, known),
                    None if is_reference => self.unlabelled(example.partial, &words, at, known),
                    None => Allowed { stay: GAP, open: 0 },
                });
            }
        }
        allowed
    }

    fn unlabelled(&self, partial: bool, words: &Words<'_>, at: usize, known: u32) -> Allowed {
        let is_loose = self.coarse || self.used & set(&[Note]) == 0;
        let labels = match words.tokens[at].shape {
            _ if partial => known,
            _ if !is_loose
                || words.is_cue(at, &[Cue::People, Cue::Within, Cue::Editor, Cue::Volume, Cue::Issue, Cue::Pages]) =>
            {
                0
            }
            Shape::Url => set(&[Url]),
            Shape::Doi => set(&[Doi]),
            Shape::Letter | Shape::Initial => 0,
            _ => known & (!self.used | set(&[Note, Genre, Edition, Identifier, Month, Day])),
        };
        Allowed { stay: labels | GAP, open: labels }
    }

    fn labelled(&self, segment: &Segment, mark: Mark, words: &Words<'_>, at: usize, known: u32) -> Allowed {
        let lacking = if self.coarse { known } else { known & !self.used };
        let has_cue = |cues: &[Cue]| (0..words.tokens.len()).any(|at| words.is_cue(at, cues));
        // The labels, the cue words that may lie outside, and whether the segment may hold several spans.
        let (labels, cues, several): (u32, &[Cue], bool) = match mark {
            Mark::Date if has_cue(&[Cue::Online]) => (words.date_part(at, known) | known & set(&[Accessed]), &[], true),
            Mark::Date => (words.date_part(at, known), &[], true),
            Mark::Numbers => (words.number_part(at), &[], true),
            Mark::Exact(Doi | Url) if words.tokens.iter().any(|token| token.shape == Shape::Doi) => {
                let doi = words.tokens.iter().position(|token| token.shape == Shape::Doi).unwrap_or(0);
                let labels = if at < doi { 0 } else { set(&[Doi]) };
                return Allowed {
                    stay: if at < doi {
                        GAP
                    } else if at > doi {
                        labels
                    } else {
                        0
                    },
                    open: if at == doi { labels } else { 0 },
                };
            }
            Mark::Exact(Title | Booktitle | Journal) if segment.guessed => {
                (set(&[Title, Booktitle, Journal, Conference]), &[Cue::Within], false)
            }
            Mark::Exact(Booktitle | Journal) if has_cue(&[Cue::Meeting]) && self.used & set(&[Conference]) == 0 => {
                let beside = if self.coarse && at > 3 { set(&[Location, Year, Month, Day]) } else { 0 };
                (mark_set(mark) | known & (set(&[Conference]) | beside), &[Cue::Within], beside != 0)
            }
            Mark::Exact(Booktitle) => (set(&[Booktitle]) | lacking & set(&[Conference]), &[Cue::Within], false),
            Mark::Exact(Publisher) if has_cue(&[Cue::University]) => {
                (set(&[Publisher]) | lacking & set(&[Institution]), &[], false)
            }
            Mark::Exact(label) if label.is_person() => return self.person(label, segment.guessed, words, at),
            Mark::Exact(label) if !self.coarse => (set(&[label]), &[], false),
            Mark::Exact(Volume | Issue | Pages) if words.is_number_cue(at) && words.tokens.len() > 1 => {
                (GAP, &[], true)
            }
            Mark::Exact(Volume | Issue | Pages) if !words.is_numeral(at) => (mark_set(mark) | GAP, &[], true),
            Mark::Exact(Volume) if words.tokens.len() > 1 => (words.number_part(at), &[], true),
            Mark::Exact(Volume) => (set(&[Volume, Issue]), &[], false),
            Mark::Exact(Issue | Pages) => (mark_set(mark), &[], at > 0 && !words.is_numeral(at - 1)),
            Mark::Exact(Genre | Institution) => {
                (known & set(&[Genre, Institution, Identifier]) | mark_set(mark), &[Cue::Issue], true)
            }
            Mark::Exact(Note) => (
                set(&[Note])
                    | GAP
                    | known & set(&[Genre, Series, Edition, Identifier, Volume, Institution, Accessed, Version]),
                &[],
                true,
            ),
            Mark::Exact(Series) => (
                set(&[Series]) | if words.is_numeral(at) { set(&[Volume]) } else { 0 },
                &[Cue::Volume, Cue::Issue],
                true,
            ),
            Mark::Exact(label @ (Edition | Identifier | Url | Doi | Year)) => {
                (set(&[label]) | if words.is_numeral(at) { 0 } else { GAP }, &[], true)
            }
            Mark::Exact(label @ Journal) => (set(&[label]), &[Cue::Within], false),
            Mark::Exact(label) => (set(&[label]), &[], false),
        };
        let is_edge = at == 0 || several;
        let gap = if self.coarse && is_edge && words.is_cue(at, cues) { GAP } else { 0 };
        let may_open = at == 0 || several || self.coarse && at == 1 && words.is_cue(0, cues);
        Allowed {
            stay: gap | if at == 0 { labels & GAP } else { labels },
            open: if may_open { labels & !GAP } else { 0 },
        }
    }

    fn person(&self, label: Label, guessed: bool, words: &Words<'_>, at: usize) -> Allowed {
        const CUES: &[Cue] = &[Cue::People, Cue::Editor, Cue::Translator, Cue::Within];
        let has_role = (0..words.tokens.len()).any(|at| words.is_cue(at, &[Cue::Editor, Cue::Translator]));
        let labels =
            if guessed || self.coarse && has_role { set(&[Author, Editor, Translator]) } else { set(&[label]) };
        if !self.coarse && self.parted & set(&[label]) != 0 {
            return if at == 0 { Allowed { stay: 0, open: labels } } else { Allowed { stay: labels, open: 0 } };
        }
        let may_be_gap =
            |at: usize| words.is_cue(at, CUES) || words.tokens[at].shape.is_lower() && (has_role || label != Author);
        // A lone `and` in a body's name is rare beside all the lists that it joins.
        let is_gap = words.is_cue(at, &[Cue::People])
            && words.tokens[at].shape.is_lower()
            && words.tokens.iter().any(|token| token.shape == Shape::Initial);
        let gap = if may_be_gap(at) { GAP } else { 0 };
        let before = at.checked_sub(1).map_or(Marks::SEMICOLON, |before| words.tokens[before].after.marks);
        let may_open = at == 0
            || may_be_gap(at - 1)
            || before.has(Marks::COMMA | Marks::SEMICOLON | Marks::JOINER | Marks::DASH)
            || before.has(Marks::SPACE) && words.tokens[at].shape.is_japanese();
        match is_gap {
            true => Allowed { stay: GAP, open: 0 },
            false => Allowed {
                stay: gap | if before.has(Marks::SEMICOLON) { 0 } else { labels },
                open: if may_open { labels } else { 0 },
            },
        }
    }
}

fn mark_set(mark: Mark) -> u32 {
    match mark {
        Mark::Exact(label) => set(&[label]),
        Mark::Date | Mark::Numbers => 0,
    }
}

/// The words of one segment.
struct Words<'a> {
    text: &'a str,
    tokens: &'a [Token],
    matches: &'a [Matches],
}

impl Words<'_> {
    fn word(&self, at: usize) -> &str {
        &self.text[self.tokens[at].range()]
    }

    fn is_cue(&self, at: usize, cues: &[Cue]) -> bool {
        cues.contains(&self.matches[at].cue)
    }

    /// Whether the word is the likes of `vol` or `pp`. The cue for issues is not sure, since `Suppl` belongs to one.
    fn is_number_cue(&self, at: usize) -> bool {
        self.is_cue(at, &[Cue::Volume, Cue::Pages])
            || matches!(self.word(at), "p" | "v" | "n" | "no" | "No") && self.tokens[at].after.marks.has(Marks::STOP)
    }

    /// Whether the word is a number, in digits or in Roman numerals.
    fn is_numeral(&self, at: usize) -> bool {
        let word = self.word(at);
        self.tokens[at].shape.is_number() || word.len() > 1 && word.chars().all(|letter| "ivxlcIVXLC".contains(letter))
    }

    /// Whether a note is a date of access, which corpora older than that label call a note: a short one with a year,
    /// and either a cue word or nothing but numbers and their units.
    fn is_access_date(&self) -> bool {
        let has = |test: &dyn Fn(usize) -> bool| (0..self.tokens.len()).any(test);
        let is_in_date = |at: usize| {
            self.is_date_word(at) || at > 0 && self.is_date_word(at - 1) && self.word(at).chars().count() == 1
        };
        self.tokens.len() <= 14
            && has(&|at| self.tokens[at].shape == Shape::Year)
            && !has(&|at| matches!(self.tokens[at].shape, Shape::Url | Shape::Doi))
            && (has(&|at| self.is_cue(at, &[Cue::Online])) || self.tokens.len() > 2 && !has(&|at| !is_in_date(at)))
    }

    fn is_date_word(&self, at: usize) -> bool {
        self.tokens[at].shape.is_number() || self.matches[at].word.has(Kinds::MONTH)
    }

    /// What a word in such a note may be. The word after the date may be its unit.
    fn access_part(&self, at: usize) -> Allowed {
        let mut dated = (0..self.tokens.len()).filter(|&at| self.is_date_word(at));
        let first = dated.next().unwrap_or(0);
        let (last, label) = (dated.next_back().unwrap_or(first), set(&[Accessed]));
        match at {
            _ if at == first => Allowed { stay: 0, open: label },
            _ if first < at && at <= last => Allowed { stay: label, open: 0 },
            _ if at == last + 1 => Allowed { stay: label | GAP, open: 0 },
            _ => Allowed { stay: GAP, open: 0 },
        }
    }

    /// What a word in a `date` may be.
    fn date_part(&self, at: usize, known: u32) -> u32 {
        let follows_year = at > 0 && self.tokens[at - 1].shape == Shape::Year;
        let has_month_name = self.matches.iter().any(|matches| matches.word.has(Kinds::MONTH));
        match self.tokens[at].shape {
            Shape::Year => set(&[Year]),
            Shape::Letter if follows_year => set(&[Year]),
            Shape::OneDigit | Shape::TwoDigits if has_month_name => set(&[Day, Year]),
            shape if shape.is_number() => set(&[Year, Month, Day]),
            _ if self.matches[at].word.has(Kinds::MONTH) => set(&[Month]),
            _ => GAP | set(&[Year, Month, Day]) | known & set(&[Note]),
        }
    }

    /// What a word in a `volume+` may be.
    fn number_part(&self, at: usize) -> u32 {
        let numbers = set(&[Volume, Issue, Pages]);
        let is_first = at == 0 || at == 1 && self.is_cue(0, &[Cue::Volume]);
        match self.tokens[at].shape {
            Shape::Year => numbers | set(&[Year]),
            _ if self.is_number_cue(at) => GAP,
            _ if !self.is_numeral(at) => {
                numbers | GAP | if self.matches[at].word.has(Kinds::MONTH) { set(&[Month]) } else { 0 }
            }
            _ if is_first => set(&[Volume]),
            _ if self.is_cue(at - 1, &[Cue::Issue]) || self.tokens[at].bracket != 0 => set(&[Issue]),
            _ if self.is_cue(at - 1, &[Cue::Pages]) => set(&[Pages]),
            _ => numbers,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shoshi::dictionary::{DictionaryFile, find_matches};
    use shoshi::simd::level;

    #[test]
    fn a_coarse_field_lets_its_cue_word_lie_outside() {
        let file = DictionaryFile::embedded().unwrap();
        let coarse = Conventions { coarse: true, used: Allowed::ANY.open, ..Conventions::of(&[]) };
        for (label, text) in [
            (Pages, "pp. 12-19"),
            (Pages, "S. 12"),
            (Issue, "no. 4"),
            (Volume, "vol. 7"),
            (Booktitle, "In Old maps"),
            (Journal, "in Nature"),
            (Editor, "In Okafor"),
            (Identifier, "ISBN 978"),
        ] {
            let mut example = Example::default();
            example.push(Some(label.into()), text);
            let (tokens, mut matches) = (shoshi::text::tokens(text), Vec::new());
            fearless_simd::dispatch!(level(), simd => find_matches(simd, file.dictionary(), |_| u16::MAX, &tokens, &mut matches));
            let allowed = coarse.allowed(&example, &tokens, &matches, Allowed::ANY.open);
            assert!(allowed[0].stay & GAP != 0 && allowed[1].open & set(&[label]) != 0, "{text}");
        }
    }
}
