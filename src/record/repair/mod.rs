//! Corrects the parser's slips where the text leaves no doubt.

mod numbering;

use super::fields::Fields;
use super::numbers::is_range_gap;
use super::numerals::leading_number;
use super::tidy::closer;
use super::words::{after_cue, before_cue, is_japanese, offset, skip_marks};
use crate::Label;

pub use numbering::locator;

pub fn repair(fields: &mut Fields<'_>) {
    numbering::repair(fields);
    let mut index = 0;
    while index < fields.list.len() {
        match fields.list[index].label {
            Label::Author => relabel_people(fields, index),
            Label::Title => end_title_at_bracket(fields, index),
            _ => {}
        }
        open_field(fields, index);
        index += 1;
    }
    index = 0;
    while index < fields.list.len() {
        if is_cut_in_two(fields, index) {
            fields.join(index);
        } else {
            close_field(fields, index);
            index += 1;
        }
    }
}

fn is_numeric(label: Label) -> bool {
    matches!(label, Label::Volume | Label::Issue | Label::Pages | Label::Year)
}

/// Makes editors or translators of the authors before `(Eds.)`, `編` or `訳`.
fn relabel_people(fields: &mut Fields<'_>, last: usize) {
    let gap = fields.gap_after(last);
    if gap.len() < 3 {
        return;
    }
    let cue = skip_marks(gap);
    let cue = after_cue(cue, &["et al", "ほか", "他"]).map_or(cue, skip_marks);
    let is_bracketed = gap[..offset(gap, cue)].ends_with(['(', '[']);
    let edits = after_cue(cue, &["編", "監修", "共編", "editors"]).is_some()
        || (is_bracketed
            && after_cue(cue, &["eds", "ed", "hrsg", "hg", "éd", "dir"])
                .is_some_and(|rest| skip_marks(rest).is_empty() && rest.contains([')', ']'])));
    let label = match after_cue(cue, &["訳", "監訳", "共訳"]) {
        Some(_) => Label::Translator,
        None if edits => Label::Editor,
        None => return,
    };
    for index in (0..=last).rev() {
        fields.list[index].label = label;
        let link = fields.gap_before(index).trim_matches([' ', '.']);
        let is_same_list = link == "・"
            || (label == Label::Editor
                && matches!(link, "," | "，" | "、" | ";" | "/" | "&" | ", &" | "and" | ", and"));
        if index == 0 || fields.label(index - 1) != Some(Label::Author) || !is_same_list {
            break;
        }
    }
}

/// Whether a field and the next are one.
fn is_cut_in_two(fields: &Fields<'_>, index: usize) -> bool {
    let (label, Some(next)) = (fields.list[index].label, fields.label(index + 1)) else { return false };
    let gap = || fields.gap_after(index);
    match label {
        Label::Pages if next == label => is_range_gap(gap()) || gap().is_empty(),
        Label::Pages if is_numeric(next) => is_range_gap(gap()) && leading_number(fields.value(index + 1)).is_some(),
        Label::Title | Label::Journal | Label::Conference | Label::Booktitle | Label::Series if next == label => !gap()
            .contains(|c: char| {
                c.is_alphabetic() || (closer(c).is_some() && c != '(' && c != '（') || matches!(c, '”' | '」' | '』')
            }),
        Label::Publisher | Label::Institution | Label::Genre | Label::Edition | Label::Identifier if next == label => {
            matches!(gap().trim(), "" | "," | "&" | "and" | "-" | "/")
        }
        Label::Location if next == label => matches!(gap().trim(), "" | "," | ".,"),
        _ => false,
    }
}

/// Takes in the closing mark that belongs to a field: its question mark, its bracket or the dot of its abbreviation.
fn close_field(fields: &mut Fields<'_>, index: usize) {
    let label = fields.list[index].label;
    if label.is_person() || is_numeric(label) {
        return;
    }
    let (value, gap) = (fields.value(index), fields.gap_after(index));
    if label == Label::Edition {
        // `Rev` says less than `Rev. ed.`
        let rest = after_cue(gap.trim_start_matches(['.', ' ']), &["ed.", "edn", "edition", "aufl.", "auflage"]);
        let is_cut_short = gap.starts_with('.') && before_cue(value, &["ed", "éd", "aufl"]).is_some();
        fields.list[index].end += rest.map_or(usize::from(is_cut_short), |rest| gap.len() - rest.len());
        return;
    }
    let Some(mark) = gap.chars().next() else { return };
    let is_open = |open: char| value.rfind(open).is_some_and(|at| at > 0 && !value[at..].contains(mark));
    let belongs = match mark {
        '?' | '!' | '？' | '！' => matches!(label, Label::Title | Label::Booktitle),
        ')' => is_open('('),
        ']' => is_open('['),
        '）' => is_open('（'),
        '”' => is_open('“'),
        '」' => is_open('「'),
        '』' => is_open('『'),
        '.' if label == Label::Journal => gap.starts_with(".,") || ends_abbreviated(value),
        '.' => {
            let is_name =
                matches!(label, Label::Location | Label::Publisher | Label::Institution | Label::Series | Label::Genre);
            let ends_in_initial = value.as_bytes().iter().rev().nth(1) == Some(&b'.');
            value.ends_with(char::is_alphabetic)
                && (ends_in_initial || (is_name && gap[1..].starts_with([',', ':', ';'])))
        }
        _ => false,
    };
    if belongs {
        fields.list[index].end += mark.len_utf8();
    }
}

/// Whether a name such as `Phys. Rev. Lett` wants its last dot. `Phys. Rev. B` and `J. Neuroscience` do not.
fn ends_abbreviated(name: &str) -> bool {
    name.rsplit_once(". ").is_some_and(|(_, last)| (2..=7).contains(&last.len()) && last.ends_with(char::is_lowercase))
}

/// Takes in the start of a word that a field begins in the middle of: `al-` before `Masri`, a kanji after `「`.
fn open_field(fields: &mut Fields<'_>, index: usize) {
    let (label, gap) = (fields.list[index].label, fields.gap_before(index));
    let lost = match gap.strip_suffix('-') {
        Some(stem) if label.is_person() && stem.ends_with(char::is_alphabetic) => gap.rsplit([' ', ',', '(']).next(),
        _ if matches!(label, Label::Title | Label::Journal | Label::Booktitle) && gap.ends_with(is_japanese) => {
            gap.rsplit_once(['「', '『']).map(|(_, words)| words).filter(|words| words.chars().all(is_japanese))
        }
        _ => None,
    };
    fields.list[index].start -= lost.map_or(0, str::len);
}

/// Gives the words after `『title』` to the publisher, if the title took them and there is none.
fn end_title_at_bracket(fields: &mut Fields<'_>, index: usize) {
    let value = fields.value(index);
    let Some((_, rest)) = value.strip_prefix('『').and_then(|inner| inner.split_once('』')) else { return };
    let publisher = skip_marks(rest);
    let has_source = fields
        .list
        .iter()
        .any(|field| matches!(field.label, Label::Publisher | Label::Journal | Label::Booktitle | Label::Conference));
    if !has_source && !publisher.starts_with(['の', 'と', 'を', 'に', 'は', 'が', 'か']) {
        fields.claim_part(Label::Publisher, publisher);
    }
}
