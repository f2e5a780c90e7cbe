//! Real references with their fields swapped for others of the same label, language and shape.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::draft::{self, Cell, chance, pick};
use super::grammar::Grammar;
use super::pools::{Pools, SCRIPTS, is_unusual, scope_of};
use crate::{Example, Mark};
use shoshi::Label;
use shoshi::text::letters::{is_hangul, is_unspaced};

/// Fields that may stand for each other: their scope, their mark and their shape.
type Class = (&'static str, &'static str, String);

/// A real reference, with its scope.
type Real = (&'static str, Example);

/// Real references, and their fields by class.
pub struct Swapper<'a> {
    /// A layout that n references share is here √n times, so that a long list in one style does not drown the rest.
    layouts: Vec<Vec<&'a Real>>,
    turns: Vec<usize>,
    fields: BTreeMap<Class, Vec<&'a str>>,
}

impl<'a> Swapper<'a> {
    pub fn new(real: impl Iterator<Item = &'a Real>) -> Self {
        let mut layouts = BTreeMap::<_, Vec<_>>::new();
        let mut fields = BTreeMap::<_, Vec<_>>::new();
        for real @ (scope, example) in real.filter(|(_, example)| example.pieces().any(|(mark, _)| mark.is_some())) {
            layouts.entry(layout(example)).or_default().push(real);
            for (mark, text) in example.pieces() {
                fields.entry(class(scope, example, mark, text)).or_default().push(text);
            }
        }
        for values in fields.values_mut() {
            values.sort_unstable();
            values.dedup();
        }
        let layouts: Vec<_> = layouts.into_values().collect();
        let turns = (0..layouts.len()).flat_map(|index| vec![index; layouts[index].len().isqrt()]).collect();
        Self { layouts, turns, fields }
    }

    /// One of the real references, unchanged.
    pub fn original(&self, rng: &mut Rng) -> Option<&'a Real> {
        let layout = *pick(rng, &self.turns)?;
        pick(rng, &self.layouts[layout]).copied()
    }

    /// One of the real references with other fields, from real references or from the templates.
    pub fn swapped(&self, grammar: &Grammar, pools: &Pools, rng: &mut Rng) -> Option<(Vec<Cell>, u16)> {
        let (scope, example) = self.original(rng)?;
        let cells = draft::rewrite(&draft::cells(example), |mark, text| {
            let Some(Mark::Exact(label)) = mark else { return text.into() };
            let class = class(scope, example, mark, text);
            let made = rule(label, text, &class.2)
                .filter(|_| chance(rng, 75))
                .and_then(|rule| grammar.expand(rule, &["en_work", &class.0[..2], class.0], pools, rng));
            match made {
                Some((cells, _)) => draft::text(&cells),
                // Their place in a reference depends on their words.
                None if matches!(label, Label::Note | Label::Genre | Label::Edition | Label::Court) => text.into(),
                None => self.fields.get(&class).and_then(|values| pick(rng, values)).map_or(text, |value| value).into(),
            }
        });
        Some((cells, example.kinds))
    }
}

/// The marks and the text between them, with a list of people counted once.
fn layout(example: &Example) -> String {
    let mut parts = Vec::new();
    for (mark, text) in example.pieces() {
        let part = mark.map_or(text, |mark| mark.name());
        if !parts.contains(&part) {
            parts.push(part);
        }
    }
    parts.concat()
}

fn class(scope: &'static str, example: &Example, mark: Option<Mark>, text: &str) -> Class {
    let scope = if SCRIPTS.contains(&scope) && !SCRIPTS.contains(&scope_of("", text)) { "en_work" } else { scope };
    let Some(Mark::Exact(label)) = mark else { return (scope, "", String::new()) };
    let shape = match label {
        // A case's name stands only for another's, and a newspaper for a newspaper.
        Label::Title | Label::Journal | Label::Booktitle if is_unusual(example) => example.kinds.to_string(),
        // A closing mark takes the place of the full stop after the field.
        _ if is_phrase(label) => text.chars().last().filter(|last| ".?!？".contains(*last)).into_iter().collect(),
        _ => shape(text),
    };
    (scope, if label.is_person() { "person" } else { label.name() }, shape)
}

fn is_phrase(label: Label) -> bool {
    use Label::*;
    matches!(
        label,
        Title | Journal | Conference | Booktitle | Series | Publisher | Institution | Location | Doi | Url | Archive
    )
}

/// `Smith, J.` is `Aa, A.`, and `山田 太郎` is `字 字`.
fn shape(text: &str) -> String {
    let kind = |letter: char| match letter {
        '0'..='9' => '0',
        '０'..='９' => '０',
        _ if "〇一二三四五六七八九十".contains(letter) && !text.contains(|c| !"〇一二三四五六七八九十".contains(c)) => {
            '一'
        }
        _ if is_unspaced(letter) || is_hangul(letter) => '字',
        _ if letter.is_uppercase() => 'A',
        _ if letter.is_lowercase() => 'a',
        other => other,
    };
    let mut kinds: Vec<char> = text.chars().map(kind).collect();
    kinds.dedup_by(|a, b| a == b && *a != '0');
    kinds.into_iter().collect()
}

/// The template that makes a value like `text`.
fn rule(label: Label, text: &str, shape: &str) -> Option<&'static str> {
    Some(match (label, shape) {
        (Label::Title, "") => "any_title",
        (Label::Booktitle, "") => "book_title",
        (Label::Journal, "") => "journal_name",
        (Label::Conference, "") => "meeting_name",
        (Label::Series, "") => "series_name",
        (Label::Publisher, "") => "publisher_name",
        (Label::Institution, "") => "institution_name",
        (Label::Location, "") => "place_name",
        (_, "字") if label.is_person() && (3..6).contains(&text.chars().count()) => "closed_name",
        (_, "字 字") if label.is_person() => "open_name",
        _ => return None,
    })
}
