//! A catalogue's record as it is stored: UTF-8, with control characters between the values.
//!
//! ```text
//! id  ␝ t title  ␝ A family ␟ given ␞ family ␟ given  ␝ Y 2011-3-0  …
//! ```
//!
//! The character after each ␝ names the field, and absent fields take no room. An id that is the DOI is left empty.
//! Version 2 added fields and kinds, so it reads version 1 as it is.

use crate::record::{Date, Kind, Name, Record, Text};

/// Starts the keywords and the abstract, which no comparison reads.
const PROSE: char = '\x1c';
const FIELD: char = '\x1d';
const NAME: char = '\x1e';
const PART: char = '\x1f';

/// Every kind, in the order of its number.
pub const KINDS: [Kind; 17] = [
    Kind::Other,
    Kind::Article,
    Kind::ConferencePaper,
    Kind::Book,
    Kind::Chapter,
    Kind::Thesis,
    Kind::Report,
    Kind::Patent,
    Kind::WebPage,
    Kind::Preprint,
    Kind::NewspaperArticle,
    Kind::Case,
    Kind::Legislation,
    Kind::Standard,
    Kind::Software,
    Kind::Dataset,
    Kind::Manuscript,
];

/// States each text field's tag once, for both directions.
macro_rules! text_fields {
    ($($tag:literal $field:ident),*) => {
        fn texts<'a>(record: &'a Record<'_>) -> impl Iterator<Item = (u8, &'a str)> {
            [$(($tag, &*record.$field)),*].into_iter()
        }

        fn text_mut<'r, 'a>(record: &'r mut Record<'a>, tag: u8) -> Option<&'r mut Text<'a>> {
            match tag {
                $($tag => Some(&mut record.$field),)*
                _ => None,
            }
        }
    };
}

text_fields!(
    b't' title, b'c' container, b'm' event, b's' series, b'v' volume, b'i' issue, b'p' pages, b'q' page_count,
    b'b' publisher, b'o' institution, b'l' location, b'e' edition, b'g' genre, b'n' number, b'd' doi, b'u' url,
    b'x' arxiv, b'1' pmid, b'2' pmcid, b'3' isbn, b'4' issn, b'h' other_title, b'j' court, b'k' section, b'r' version,
    b'a' archive, b'f' archive_location, b'w' language
);

/// Appends the stored form of a record.
pub fn encode(id: &str, record: &Record<'_>, out: &mut String) {
    fn push(out: &mut String, value: &str) {
        if value.bytes().any(|byte| byte < b' ') {
            out.extend(value.chars().map(|character| character.max(' ')));
        } else {
            out.push_str(value);
        }
    }
    if id != record.doi {
        push(out, id);
    }
    out.extend([FIELD, 'K', char::from(b'0' + record.kind as u8)]);
    for (tag, value) in texts(record).filter(|(_, value)| !value.is_empty()) {
        out.extend([FIELD, tag.into()]);
        push(out, value);
    }
    if let Some(date) = record.issued {
        out.extend([FIELD, 'Y']);
        out.push_str(format!("{}-{}-{}", date.year, date.month, date.day).trim_end_matches("-0"));
    }
    for (tag, names) in [('A', &record.authors), ('E', &record.editors), ('T', &record.translators)] {
        for (at, name) in names.list.iter().enumerate() {
            match at {
                0 => out.extend([FIELD, tag]),
                _ => out.push(NAME),
            }
            for part in [&name.family, &name.given, &name.literal, &name.particle, &name.suffix] {
                push(out, part);
                out.push(PART);
            }
            out.truncate(out.trim_end_matches(PART).len());
        }
        if names.et_al {
            out.extend([FIELD, '+', tag]);
        }
    }
    if !record.summary.is_empty() || !record.keywords.is_empty() {
        out.push(PROSE);
        push(out, &record.keywords);
        out.push(FIELD);
        push(out, &record.summary);
    }
}

/// The id and the record, with at most `names` people in each role. What cannot be read is left empty.
pub fn decode(stored: &str, names: usize) -> (&str, Record<'_>) {
    let (stored, prose) = stored.split_once(PROSE).unwrap_or((stored, ""));
    let (keywords, summary) = prose.split_once(FIELD).unwrap_or_default();
    let mut record = Record { keywords: keywords.into(), summary: summary.into(), ..Record::default() };
    let mut fields = split(stored, FIELD);
    let mut id = fields.next().unwrap_or_default();
    for (tag, value) in fields.filter_map(|field| field.split_at_checked(1)) {
        let people = || split(value, NAME).take(names).map(decode_name).collect();
        match tag.as_bytes()[0] {
            b'A' => record.authors.list = people(),
            b'E' => record.editors.list = people(),
            b'T' => record.translators.list = people(),
            b'K' => {
                record.kind = value
                    .bytes()
                    .next()
                    .and_then(|at| KINDS.get(usize::from(at.wrapping_sub(b'0'))))
                    .copied()
                    .unwrap_or_default()
            }
            b'+' if value == "A" => record.authors.et_al = true,
            b'+' if value == "E" => record.editors.et_al = true,
            b'+' => record.translators.et_al = true,
            b'Y' => record.issued = Some(decode_date(value)),
            tag => {
                if let Some(text) = text_mut(&mut record, tag) {
                    *text = value.into();
                }
                if tag == b'd' && id.is_empty() {
                    id = value;
                }
            }
        }
    }
    (id, record)
}

/// `str::split` for an ASCII mark, without the set-up that is slower than searching such short values.
fn split(text: &str, mark: char) -> impl Iterator<Item = &str> {
    let mut start = 0;
    text.as_bytes().split(move |&byte| byte == mark as u8).map(move |part| {
        let range = start..start + part.len();
        start = range.end + 1;
        &text[range]
    })
}

fn decode_name(stored: &str) -> Name<'_> {
    let mut parts = split(stored, PART);
    let [family, given, literal, particle, suffix] = [(); 5].map(|()| parts.next().unwrap_or_default().into());
    Name { family, given, particle, suffix, literal }
}

fn decode_date(stored: &str) -> Date {
    let mut parts = split(stored, '-');
    let [year, month, day] = [(); 3].map(|()| parts.next().and_then(|part| part.parse().ok()).unwrap_or(0u16));
    let month = if month <= 12 { month as u8 } else { 0 };
    Date { year, month, day: if month > 0 && day <= 31 { day as u8 } else { 0 }, season: 0 }
}
