//! Sets aside the second of a work and its translation, so that no record has parts of both.

use crate::Label;
use crate::record::fields::Fields;
use crate::text::letters::{Writing, narrow};

/// Makes a note of a second title with its names, year and imprint. Its translators and addresses stay.
pub fn set_aside(fields: &mut Fields<'_>) {
    let Some(title) = fields.position(Label::Title) else { return };
    let Some(second) = (title + 1..fields.list.len()).find(|&index| is_other_version(fields, title, index)) else {
        return;
    };
    let is_before =
        |index: usize, labels: &[Label]| fields.list[..index].iter().any(|field| labels.contains(&field.label));
    // It starts at a bracket that is still open, or else with the names and the year before its title.
    let opens = |index: usize| fields.gap_before(index).chars().map(narrow).rfind(|c| "([=)]".contains(*c));
    let is_lead = |index: &usize| fields.list[*index].label.is_person() || fields.list[*index].label == Label::Year;
    let earliest = (title + 1..second).rev().take_while(is_lead).last().unwrap_or(second);
    let is_open = |start: &usize| {
        let depth = |depth: i32, c| {
            Some(depth + i32::from("([".contains(c)) - i32::from(")]".contains(c))).filter(|&depth| depth > 0)
        };
        let inside = fields.slice(fields.list[*start].start..fields.list[second].start);
        matches!(opens(*start), Some('(' | '[' | '=')) && inside.chars().map(narrow).try_fold(1, depth).is_some()
    };
    let named = || (earliest..second).find(|&index| fields.list[index].label.is_person());
    let Some(start) = (earliest..=second).find(is_open).or_else(named) else { return };
    if !is_before(start, &[Label::Year, Label::Publisher]) {
        return;
    }
    let mut depth = i32::from(matches!(opens(start), Some('(' | '[')));
    let (is_bracketed, mut index) = (depth > 0, start);
    while index < fields.list.len() && (depth > 0 || !is_bracketed) {
        let count = |marks: &str| fields.gap_after(index).chars().filter(|&c| marks.contains(narrow(c))).count() as i32;
        depth += count("([") - count(")]");
        if !matches!(fields.list[index].label, Label::Translator | Label::Doi | Label::Url | Label::Accessed) {
            fields.list[index].label = Label::Note;
            if index > start && fields.list[index - 1].label == Label::Note {
                fields.join(index - 1);
                continue;
            }
        }
        index += 1;
    }
}

/// Whether a field is the title of the work's translation or original.
fn is_other_version(fields: &Fields<'_>, title: usize, index: usize) -> bool {
    let is_translated = || fields.list[title..index].iter().rev().take(3).any(|field| field.label == Label::Translator);
    let differs = || Writing::of(fields.value(title)) != Writing::of(fields.value(index));
    match fields.list[index].label {
        Label::Title => differs() || is_translated(),
        Label::Booktitle => is_translated() && differs(),
        _ => false,
    }
}
