//! The words by which a reference points to an earlier one. They are found by rule, whatever the parser made of them.

use core::ops::Range;

use crate::Label;
use crate::language::{
    BACK_EARLIER_NOTE, BACK_EARLIER_WORK, BACK_NOTE, BACK_SAME_CONTAINER, BACK_SAME_NAMES, BACK_SAME_NAMES_ALONE,
    BACK_SAME_WORK, BACK_SIGNAL, BACK_WORK, NAME_AND, NAME_EDITOR, NAME_EDITOR_IN_BRACKETS, NUMBER_PAGE,
    NUMBER_PAGE_LETTER, NUMBER_PAGE_UNIT, Sieve,
};
use crate::record::BackReference;
use crate::record::fields::Fields;
use crate::text::letters::{is_dash, is_hiragana, is_range_mark, is_unspaced};
use crate::text::numerals::leading_number;
use crate::text::slices::{drop_marks, offset, skip_marks, split_run};

/// The longest reference, in bytes, that is searched for `op. cit.`: such references are short.
const SHORT: usize = 200;

/// More bytes than this before `op. cit.`, with no spans in them, are prose.
const LONGEST_NAME: usize = 30;

/// What a reference says about the one that it points to.
#[derive(Clone, Copy)]
pub struct Pointer<'a> {
    pub kind: BackReference,
    /// The role that the earlier names take here.
    pub role: Label,
    /// How many dashes stand for names.
    pub dashes: usize,
    /// The words before `op. cit.`: a name, and perhaps a short title.
    pub name: &'a str,
    /// The number after `前掲注` or `supra note`.
    pub marker: Option<u32>,
    /// Whether the line is no more than a pointer to a work and its page, and so a reference even with no spans.
    pub stands_alone: bool,
}

/// Finds the pointer, and takes its words out of the fields.
pub fn take<'a>(fields: &mut Fields<'a>) -> Option<Pointer<'a>> {
    let text = fields.text;
    let start = body_start(fields);
    let body = &text[start..];
    let mut pointer = Pointer {
        kind: BackReference::SameNames,
        role: Label::Author,
        dashes: 0,
        name: "",
        marker: None,
        stands_alone: false,
    };
    let words = skip_marks(body);
    let words = BACK_SIGNAL.after(words).map_or(words, skip_marks);
    let mut cue = start..text.len();
    if let Some(rest) = after_dashes(fields, body, &mut pointer.dashes) {
        cue.end -= rest.len();
    } else if let Some(rest) = BACK_SAME_WORK.after(words) {
        cue.end -= rest.len();
        // `同上『題』` is another work by the same people.
        let has_title = rest.trim_start_matches(['，', '、', ',', ' ', '：']).starts_with(['「', '『']);
        pointer.kind = if has_title { BackReference::SameNames } else { BackReference::SameWork };
    } else if let Some(rest) = BACK_SAME_NAMES.after(words).or_else(|| after_same(words)) {
        if is_family_name(fields, text.len() - rest.len()) {
            return None;
        }
        cue.end -= rest.len();
        if locator(rest).is_some() || skip_marks(rest).is_empty() {
            pointer.kind = BackReference::SameWork;
        }
    } else {
        cue = find_inside(fields, offset(text, words), &mut pointer)?;
    }
    let rest = &text[cue.end..];
    pointer.stands_alone = matches!(pointer.kind, BackReference::SameWork | BackReference::EarlierWork)
        && pointer.name.len() <= LONGEST_NAME
        && (skip_marks(rest).is_empty() || locator(rest).is_some());
    if pointer.kind == BackReference::SameNames {
        let edits = after_editor(skip_marks(&text[cue.end..]));
        pointer.role = if edits.is_some() { Label::Editor } else { Label::Author };
        let next = fields.clear(start..edits.map_or(cue.end, |rest| text.len() - rest.len()));
        // With no name to see, the parser may take the title for one.
        if fields.label(next) == Some(Label::Author) && !fields.has(Label::Title) && !fields.has(Label::Journal) {
            fields.list[next].label = Label::Title;
        }
    } else if let Some(pages) = locator(&text[cue.end..]) {
        fields.clear(cue.start..text.len());
        fields.claim(Label::Pages, cue.end + pages.start..cue.end + pages.end);
    } else {
        fields.clear(cue.clone());
        // `ibid. 72, 101 (2006)`
        let (volume, rest) = split_run(skip_marks(&text[cue.end..]), |c| c.is_ascii_digit());
        if rest.starts_with(", ")
            && !fields.has(Label::Volume)
            && fields.has(Label::Pages)
            && fields.has(Label::Year)
            && volume.len() < 4
        {
            fields.claim_part(Label::Volume, volume);
        }
    }
    if !fields.has(Label::Marker) {
        fields.claim_part(Label::Marker, drop_marks(skip_marks(&text[..start])));
    }
    Some(pointer)
}

/// Whether the word that ends at `end` is a person's name, as in `Idem, R. O., & …`.
fn is_family_name(fields: &Fields<'_>, end: usize) -> bool {
    let Some(index) = fields.position(Label::Author).filter(|&index| fields.list[index].start < end) else {
        return false;
    };
    let initials = skip_marks(fields.slice(end..fields.list[index].end));
    !initials.is_empty() && initials.len() < 9 && !initials.contains(|c: char| c.is_lowercase() || !c.is_ascii())
}

/// Where the reference starts, after its number.
fn body_start(fields: &Fields<'_>) -> usize {
    let text = fields.text;
    let numbered = match fields.list.first() {
        Some(marker) if marker.label == Label::Marker && fields.value(0).contains(|c: char| c.is_ascii_digit()) => {
            &text[marker.end..]
        }
        _ => {
            let (number, rest) =
                split_run(text.trim_start_matches(['[', '(', '（', '［', ' ']), |c| c.is_ascii_digit());
            if (1..=3).contains(&number.len()) { rest } else { text }
        }
    };
    text.len() - numbered.trim_start_matches([']', ')', '）', '］', '.', '．', ' ', '\u{3000}', '\n']).len()
}

/// The text after the dashes that stand for names, which it counts.
fn after_dashes<'a>(fields: &Fields<'_>, body: &'a str, count: &mut usize) -> Option<&'a str> {
    // OCR reads a long dash as these, which alone are a numeral and a bullet.
    let is_misread = ["一一一", "~~", "〜〜", "～～"].iter().any(|dashes| body.starts_with(dashes));
    let is_rule = |c: char| is_dash(c) || matches!(c, '_' | '＿' | 'ー' | '〃') || is_misread && body.starts_with(c);
    let (rule, mut rest) = split_run(body, is_rule);
    let first = rule.chars().next()?;
    // A dash before a name, or a lone hyphen before a word, is a bullet.
    let next = rest.trim_start();
    let before_name = fields.at(fields.text.len() - next.len()).is_some_and(|field| field.label.is_person())
        && next.starts_with(char::is_alphabetic)
        && NAME_AND.after(next).or_else(|| after_editor(next)).is_none();
    let is_short = rule.len() == first.len_utf8() && matches!(first, '-' | '–' | '－' | '_');
    if !next.contains(char::is_alphanumeric)
        || (before_name && rule.chars().count() < 3)
        || (is_short && (next.starts_with(char::is_alphabetic) || rest.starts_with(char::is_numeric)))
    {
        return None;
    }
    *count = 1;
    loop {
        let link = rest.trim_start_matches([',', ' ', ';', '/', '・', '&']);
        let (rule, tail) = split_run(NAME_AND.after(link).map_or(link, str::trim_start), is_rule);
        if rule.is_empty() {
            return Some(rest);
        }
        *count += usize::from(!rest[..offset(rest, rule)].trim().is_empty());
        rest = tail;
    }
}

/// The text after a lone `同`, as in `同「題」`.
fn after_same(words: &str) -> Option<&str> {
    BACK_SAME_NAMES_ALONE.after(words).filter(|rest| !rest.starts_with(is_unspaced) || NAME_EDITOR.starts(rest))
}

fn after_editor(words: &str) -> Option<&str> {
    NAME_EDITOR.after(words).or_else(|| NAME_EDITOR_IN_BRACKETS.after(words))
}

/// Finds `op. cit.` after a name, or `ibid.` in the place of a journal.
fn find_inside<'a>(fields: &mut Fields<'a>, start: usize, pointer: &mut Pointer<'a>) -> Option<Range<usize>> {
    let text = fields.text;
    if text.len() > SHORT {
        return None;
    }
    // In a reference that names its work in full, only the container can be a pointer.
    let is_source = |label| matches!(label, Label::Journal | Label::Conference | Label::Booktitle | Label::Publisher);
    let title = fields.position(Label::Title).filter(|&title| fields.label(title + 1).is_some_and(is_source));
    let from = title.filter(|_| fields.has(Label::Year)).map_or(start, |title| fields.list[title].end.max(start));
    let (at, mut rest, is_same) = INNER_CUES.starts(&text[from..]).find_map(|rest| {
        let at = offset(text, rest);
        let starts_word = rest.starts_with(is_unspaced) || !text[..at].ends_with(char::is_alphabetic);
        let same = BACK_SAME_CONTAINER.after(&text[at..]);
        same.or_else(|| BACK_EARLIER_WORK.after(&text[at..]).or_else(|| BACK_EARLIER_NOTE.after(&text[at..])))
            .filter(|_| starts_word)
            .map(|rest| (at, rest, same.is_some()))
    })?;
    let numbered = BACK_NOTE.after(skip_marks(rest)).or_else(|| rest.strip_prefix(['(', '（']));
    if let Some((number, tail)) = numbered.map(skip_marks).and_then(leading_number).filter(|&(number, _)| number < 1000)
    {
        (pointer.marker, rest) = (Some(number), tail);
    }
    // `supra` and `ibid` are also words of titles.
    let needs_note = BACK_EARLIER_NOTE.after(&text[at..]).is_some();
    if (needs_note && pointer.marker.is_none() && !rest.starts_with([',', '.']))
        || (is_same && !rest.starts_with([',', '.', ' ']))
    {
        return None;
    }
    if is_same {
        pointer.kind = BackReference::SameContainer;
        return Some(at..text.len() - rest.len());
    }
    pointer.kind = BackReference::EarlierWork;
    pointer.name = drop_marks(&text[start..at]);
    if pointer.name.is_empty() {
        // `前掲山田論文`, `前掲注(3)山田45頁`
        let (name, tail) =
            split_run(skip_marks(rest), |c| is_unspaced(c) && leading_number(c.encode_utf8(&mut [0; 4])).is_none());
        if !name.is_empty() && !name.starts_with(is_hiragana) && !rest.contains(['「', '『']) {
            (pointer.name, rest) = (BACK_WORK.before(name).unwrap_or(name), tail);
        }
    }
    Some(at..text.len() - rest.len())
}

static INNER_CUES: Sieve = Sieve::new(&[&BACK_EARLIER_WORK, &BACK_EARLIER_NOTE, &BACK_SAME_CONTAINER]);

/// The pages in `text` if it is nothing but a locator: `, p. 45`, `S. 12f.`, `at 45`, `45頁`.
fn locator(text: &str) -> Option<Range<usize>> {
    let start = skip_marks(text);
    let start = NUMBER_PAGE.after(start).or_else(|| NUMBER_PAGE_LETTER.after(start)).map_or(start, skip_marks);
    leading_number(start)?;
    let in_pages = |c: char| {
        leading_number(c.encode_utf8(&mut [0; 4])).is_some() || is_range_mark(c) || matches!(c, ' ' | ',' | 'f')
    };
    let (pages, rest) = split_run(start, in_pages);
    let rest = NUMBER_PAGE_UNIT.after(rest).unwrap_or(rest);
    let at = offset(text, start);
    skip_marks(rest).is_empty().then(|| at..at + pages.trim_end_matches([' ', ',']).len())
}
