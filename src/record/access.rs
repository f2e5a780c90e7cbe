//! The access date, which is found by its cue words whatever the parser took it for.

use core::ops::Range;

use super::fields::Fields;
use super::numerals::is_kanji_numeral;
use super::tidy::tidy;
use super::words::{after_cue, before_cue, is_japanese, narrow, skip_marks};
use super::{Record, dates};
use crate::Label;

#[rustfmt::skip]
const ENGLISH_CUES: &[&str] = &[
    "accessed", "retrieved", "cited", "viewed", "visited", "consulted", "downloaded", "checked", "last access",
    "access date", "date of access", "access on", "access in", "date accessed",
];

/// Cues of languages that put the day before the month.
#[rustfmt::skip]
const OTHER_CUES: &[&str] = &[
    "abgerufen", "aufgerufen", "abruf", "abrufdatum", "zugriff", "zugriffsdatum", "zugegriffen", "stand", "eingesehen",
    "besucht", "geprüft", "consulté", "consultée", "consulte", "consultado", "consultada", "consulta", "recuperado",
    "acceso", "accedido", "acesso", "acessado", "citado", "consultato", "accesso", "geraadpleegd", "hämtad", "hentet",
    "dostęp", "обращения", "erişim",
];

/// Cues that stand before or after their date.
const JAPANESE_CUES: &[&str] = &["参照", "閲覧", "アクセス", "確認", "取得", "検索", "入手"];

/// Words around a cue that say nothing more.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "on", "date", "online", "last", "am", "vom", "zuletzt", "letzter", "le", "el", "en", "em", "il", "op", "tarihi",
    "日時", "日付", "年月日", "日", "最終", "に",
];

/// Finds the access date, and takes it out of the fields.
pub fn take<'a>(record: &mut Record<'a>, fields: &mut Fields<'a>) {
    let years = fields.list.iter().filter(|field| field.label == Label::Year).count();
    if record.url.is_empty() && years < 2 && !fields.has(Label::Note) {
        return;
    }
    let text = fields.text;
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let starts_word = is_japanese(c) || (c.is_alphabetic() && (!previous.is_alphabetic() || is_japanese(previous)));
        previous = c;
        // Inside another field, a cue needs a whole date: `Works Cited 1990` is a title.
        if let Some((range, reading)) = starts_word.then(|| dated_cue(fields, at)).flatten()
            && (reading.date.day > 0 || fields.at(at).is_none_or(|field| field.label == Label::Note))
        {
            let lead = before_cue(text[..range.start].trim_end(), FILLERS).map_or(range.start, str::len);
            let range = lead..range.end;
            record.accessed = Some(reading.date);
            if reading.ambiguous {
                record.note(tidy(fields.slice(range.clone())));
            }
            fields.clear(range);
            return;
        }
    }
}

/// The cue at `at` with its date.
fn dated_cue(fields: &Fields<'_>, at: usize) -> Option<(Range<usize>, dates::Reading)> {
    let text = fields.text;
    let from = &text[at..];
    let english = after_cue(from, ENGLISH_CUES);
    let mut rest = english.or_else(|| after_cue(from, OTHER_CUES)).or_else(|| after_cue(from, JAPANESE_CUES))?;
    let cue_end = text.len() - rest.len();
    for _ in 0..2 {
        rest = after_cue(skip_marks(rest), FILLERS).unwrap_or(rest);
    }
    let before = from.starts_with(is_japanese).then(|| date_before(fields, at)).flatten();
    let adjoins = |(start, reading): &(usize, dates::Reading)| {
        reading.date.month > 0 && !text[start + reading.length..at].contains(['(', '（', ')', '）', '，', ',', '、'])
    };
    match (before, dates::read(rest, english.is_none())) {
        (Some(found), following) if following.is_none() || adjoins(&found) => Some((found.0..cue_end, found.1)),
        (_, following) => following.map(|reading| (at..text.len() - rest.len() + reading.length, reading)),
    }
}

/// The date that ends just before `at`, as in `2022年8月1日閲覧`.
fn date_before(fields: &Fields<'_>, at: usize) -> Option<(usize, dates::Reading)> {
    let in_date = |c: char| {
        matches!(narrow(c), '0'..='9' | '.' | '/' | '-' | ' ' | ',')
            || is_kanji_numeral(c)
            || "年月日令和平成元最終に".contains(c)
    };
    let mut run = fields.text[..at].char_indices().rev().take(32).take_while(|&(_, c)| in_date(c));
    run.find_map(|(start, _)| {
        let date = &fields.text[start..at];
        dates::leading_year(date).and_then(|_| Some((start, dates::read(date, false)?)))
    })
}
