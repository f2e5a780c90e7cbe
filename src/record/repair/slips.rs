//! Mends the shapes that no reference has: a field in halves or without its closing mark, an article without a journal.

use crate::Label;
use crate::language::{NAME_AND, NUMBER_EDITION};
use crate::record::Kind;
use crate::record::fields::Fields;
use crate::record::numbers::is_range_gap;
use crate::record::tidy::closer;
use crate::text::numerals::leading_number;

pub fn repair(fields: &mut Fields<'_>) {
    let mut index = 0;
    while index < fields.list.len() {
        if is_cut_in_two(fields, index) {
            fields.join(index);
        } else {
            close_field(fields, index);
            index += 1;
        }
    }
    // An article has a journal, even one that is named like a series.
    let has_container = || [Label::Journal, Label::Booktitle, Label::Conference].iter().any(|&label| fields.has(label));
    if let Some(series) =
        fields.position(Label::Series).filter(|_| fields.kind == Some(Kind::Article) && !has_container())
    {
        fields.list[series].label = Label::Journal;
    }
}

fn is_numeric(label: Label) -> bool {
    matches!(label, Label::Volume | Label::Issue | Label::Pages | Label::Year)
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
                c.is_alphabetic()
                    || (closer(c).is_some() && c != '(' && c != '（')
                    || matches!(c, '”' | '」' | '』' | '》' | '〉' | ']' | '］' | '/')
            }),
        Label::Publisher | Label::Institution | Label::Genre | Label::Edition if next == label => {
            matches!(gap().trim(), "" | "," | "-" | "/") || NAME_AND.has(gap().trim())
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
        let rest = NUMBER_EDITION.after(gap.trim_start_matches(['.', ' '])).unwrap_or(gap);
        let words = &fields.text[..fields.list[index].end + gap.len() - rest.len()];
        let is_short = NUMBER_EDITION.before(words).is_some_and(|start| words.len() - start.len() <= 4);
        fields.list[index].end = words.len() + usize::from(is_short && rest.starts_with('.'));
        return;
    }
    let Some(mark) = gap.chars().next() else { return };
    let is_open = |open: char| value.rfind(open).is_some_and(|at| at > 0 && !value[at..].contains(mark));
    // The parser's edges take the apostrophe in `‘Teachers’ views’` for the end of the quotation.
    if let Some(inner) = value.strip_prefix(['‘', '\'']).filter(|_| matches!(mark, '’' | '\'')) {
        fields.list[index].start += value.len() - inner.len();
        return;
    }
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
