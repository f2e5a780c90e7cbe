//! Finding a structured record's values in the reference as it was printed.

use std::cmp::Reverse;
use std::ops::Range;

use super::builder::with_partial_flag;
use crate::{Example, Mark};
use shoshi::{DEFAULT_LIMIT, Label};

/// A value, with the ways in which it may be printed, best first.
pub struct Field {
    mark: Mark,
    spellings: Vec<String>,
}

impl Field {
    pub fn new(mark: Mark, value: &str) -> Self {
        Self { mark, spellings: vec![value.into()] }
    }

    pub fn person(mark: Mark, surname: &str, given: &str) -> Self {
        let initials: String = given.split([' ', '.', '-']).filter_map(|name| name.chars().next()).collect();
        let orders = |given: &str| [format!("{surname} {given}"), format!("{given} {surname}")];
        Self {
            mark,
            spellings: [orders(given), orders(&initials)].concat().into_iter().chain([surname.into()]).collect(),
        }
    }

    /// The last number may be shortened, as in `211-8`.
    pub fn range(mark: Mark, first: &str, last: &str) -> Self {
        let ranges = last.char_indices().take(8).map(|(at, _)| format!("{first}-{}", &last[at..]));
        Self { mark, spellings: ranges.chain([first.into()]).collect() }
    }
}

/// Labels each field's first free place in the text, longest field first. Case and punctuation do not matter.
pub fn locate(printed: &str, mut fields: Vec<Field>) -> Example {
    let text = printed.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    let mut example = Example::default();
    if text.len() > DEFAULT_LIMIT {
        return example;
    }
    let letters = Letters::of(&text);
    let mut found = Vec::<(Range<usize>, Mark)>::new();
    fields.sort_by_key(|field| Reverse(field.spellings[0].len()));
    for field in &fields {
        let is_free =
            |place: &Range<usize>| found.iter().all(|(other, _)| other.end <= place.start || place.end <= other.start);
        let find = |spelling: &String| {
            letters.places(spelling).map(|place| widen(&text, place, spelling, field.mark)).find(is_free)
        };
        let place = field.spellings.iter().find_map(find);
        found.extend(place.map(|place| (place, field.mark)));
    }
    found.sort_by_key(|(place, _)| place.start);
    for (place, mark) in found {
        example.push(None, &text[example.text.len()..place.start]);
        example.push(Some(mark), &text[place]);
    }
    example.push(None, &text[example.text.len()..]);
    with_partial_flag(example)
}

/// Takes in the punctuation that belongs to the value: its own brackets or question mark, or an initial's full stop.
fn widen(text: &str, place: Range<usize>, value: &str, mark: Mark) -> Range<usize> {
    let is_mark = |letter: char| !letter.is_alphanumeric();
    let value = value.trim().trim_end_matches('.');
    let before = &value[..value.len() - value.trim_start_matches(is_mark).len()];
    let words = &text[place.clone()];
    let is_person = [Label::Author, Label::Editor, Label::Translator].map(Mark::from).contains(&mark);
    let ends_in_initial =
        words.contains([',', '.']) && words.rsplit(is_mark).next().is_some_and(|w| w.chars().count() == 1);
    let after = if is_person && ends_in_initial { "." } else { &value[value.trim_end_matches(is_mark).len()..] };
    let start = place.start - if text[..place.start].ends_with(before) { before.len() } else { 0 };
    start..place.end + if text[place.end..].starts_with(after) { after.len() } else { 0 }
}

/// A text's letters and digits in lower case, with the place in the text of each byte.
struct Letters<'a> {
    text: &'a str,
    folded: String,
    origins: Vec<Range<usize>>,
}

impl<'a> Letters<'a> {
    fn of(text: &'a str) -> Self {
        let (mut folded, mut origins) = (String::new(), Vec::new());
        for (at, letter) in text.char_indices().filter(|(_, letter)| letter.is_alphanumeric()) {
            folded.extend(letter.to_lowercase());
            origins.resize(folded.len(), at..at + letter.len_utf8());
        }
        Self { text, folded, origins }
    }

    /// Where the value stands as whole words.
    fn places(&self, value: &str) -> impl Iterator<Item = Range<usize>> {
        let wanted = Letters::of(value).folded;
        let length = wanted.len();
        let starts = (0..self.folded.len())
            .filter(move |&at| length > 0 && self.folded.as_bytes()[at..].starts_with(wanted.as_bytes()));
        starts
            .map(move |at| self.origins[at].start..self.origins[at + length - 1].end)
            .filter(|place| self.is_word_edge(place.start) && self.is_word_edge(place.end))
    }

    fn is_word_edge(&self, at: usize) -> bool {
        let is_cased = |letter: char| letter.is_lowercase() || letter.is_uppercase();
        let pair = self.text[..at].chars().next_back().zip(self.text[at..].chars().next());
        !pair.is_some_and(|(one, next)| is_cased(one) && is_cased(next) || one.is_numeric() && next.is_numeric())
    }
}
