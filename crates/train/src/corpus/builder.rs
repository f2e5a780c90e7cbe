//! Examples from marked-up text, whose white space is only layout.

use crate::{Example, Mark};
use shoshi::Label;
use shoshi::text::letters::is_range_dash;

/// Words of four letters or more that rightly lie outside every field.
const CUE_WORDS: &str =
    "available from editor editors edited hrsg coord orgs pages volume pmid pmcid isbn issn https http";
const MEETING_WORDS: &str =
    "proc. proceedings conference conf. symposium workshop congress meeting 大会 会議 シンポジウム";

#[derive(Default)]
pub struct Builder {
    example: Example,
    owes_space: bool,
}

impl Builder {
    /// Adds text with each run of white space as one space. Spaces around a field stay outside it.
    pub fn push(&mut self, mark: Option<Mark>, text: &str) {
        self.owes_space |= text.starts_with(|letter: char| letter.is_ascii_whitespace());
        let words = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        if !words.is_empty() {
            if self.owes_space && !self.example.text.is_empty() {
                self.example.push(None, " ");
            }
            self.example.push(mark, &words);
            self.owes_space = text.ends_with(|letter: char| letter.is_ascii_whitespace());
        }
    }

    /// The mark of the field that ends the text so far, if one does.
    pub fn touching(&self) -> Option<Mark> {
        self.example.segments.last().filter(|_| !self.owes_space)?.mark
    }

    /// Makes one field of the last two with this mark, if only a dash and spaces part them.
    pub fn join_range(&mut self, mark: Mark) {
        let Example { text, segments, .. } = &mut self.example;
        if let [.., first, between, last] = &mut segments[..]
            && [first.mark, between.mark, last.mark] == [Some(mark), None, Some(mark)]
            && text[between.range.clone()].chars().all(|letter| letter == ' ' || is_range_dash(letter))
        {
            first.range.end = last.range.end;
            segments.truncate(segments.len() - 2);
        }
    }

    pub fn finish(self) -> Example {
        with_partial_flag(self.example)
    }
}

/// Marks an example as partial if more than punctuation and cue words lies between its fields.
pub fn with_partial_flag(mut example: Example) -> Example {
    let is_content = |word: &str| {
        word.contains(char::is_numeric)
            || word.chars().count() >= 4 && !CUE_WORDS.split(' ').any(|cue| cue.eq_ignore_ascii_case(word))
    };
    let has_content = |text: &str| text.split(|letter: char| !letter.is_alphanumeric()).any(is_content);
    let has_loose_words = example.pieces().any(|(mark, text)| mark.is_none() && has_content(text));
    example.partial |= has_loose_words;
    example
}

/// The label of a container, for formats that have one tag for books and proceedings.
pub fn book_or_meeting(text: &str) -> Label {
    let text = text.to_lowercase();
    if MEETING_WORDS.split(' ').any(|word| text.contains(word)) { Label::Conference } else { Label::Booktitle }
}
