//! RIS: lines of `XX  - value`, from `TY` to `ER`.

use std::io::{self, BufRead};

use super::{Body, Item, LONGEST_RECORD, Lines, values};
use crate::record::{Kind, Names, Record, Text};

/// The tag and the value of a line. Exports differ in the spaces before the hyphen, and a web page makes some unbreakable.
pub fn tagged(line: &[u8]) -> Option<([u8; 2], &[u8])> {
    let (tag, rest) = line.split_first_chunk::<2>()?;
    let (mut dashed, mut spaces) = (rest, 0);
    while let [b' ' | b'\t', after @ ..] | [0xc2, 0xa0, after @ ..] = dashed {
        (dashed, spaces) = (after, spaces + 1);
    }
    let value = dashed.strip_prefix(b"-").or(dashed.strip_prefix("–".as_bytes()))?;
    let is_tag = tag[0].is_ascii_alphabetic() && tag[1].is_ascii_alphanumeric();
    // A wrapped title may go on with "in - and".
    let is_tag = is_tag && (spaces > 1 || spaces == 1 && !tag.iter().any(u8::is_ascii_lowercase));
    is_tag.then(|| (tag.map(|letter| letter.to_ascii_uppercase()), value.trim_ascii()))
}

pub struct References<R>(Lines<R>);

impl<R: BufRead> References<R> {
    pub fn new(lines: Lines<R>) -> Self {
        Self(lines)
    }

    fn read(&mut self) -> io::Result<Option<Item>> {
        let (lines, mut record, mut first_line) = (&mut self.0, Vec::new(), None);
        while lines.advance()? {
            let line = lines.text.trim_ascii_start();
            match (tagged(line).map(|(tag, _)| tag), first_line) {
                (Some([b'T', b'Y']), Some(_)) => {
                    lines.is_put_back = true;
                    break;
                }
                (Some([b'E', b'R']), Some(_)) => break,
                (None | Some([b'E', b'R']), None) => continue,
                _ => first_line = first_line.or(Some(lines.number)),
            }
            if record.len() <= LONGEST_RECORD {
                record.extend_from_slice(line);
            }
        }
        Ok(first_line.map(|line| match record.len() {
            ..=LONGEST_RECORD => Item { line, body: Body::Ris(record) },
            _ => Item::too_long(line),
        }))
    }
}

impl<R: BufRead> Iterator for References<R> {
    type Item = io::Result<Item>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

pub fn read(text: &str) -> (String, Record<'static>) {
    let mut fields: Vec<([u8; 2], String)> = Vec::new();
    for line in text.lines() {
        match (tagged(line.as_bytes()), fields.last_mut()) {
            (Some((tag, value)), _) => fields.push((tag, String::from_utf8_lossy(value).into())),
            (None, Some((_, value))) => value.extend([" ", line]),
            (None, None) => {}
        }
    }
    let all =
        |tag: &'static str| fields.iter().filter(move |field| field.0 == tag.as_bytes()).map(|field| field.1.trim());
    let first = |tags: &[&'static str]| tags.iter().flat_map(|tag| all(tag)).find(|one| !one.is_empty()).unwrap_or("");
    let text = |tags| values::text(first(tags));
    let names = |tags: &[&'static str]| {
        let people = tags.iter().flat_map(|tag| all(tag)).filter(|name| !name.is_empty());
        Names { list: people.map(values::name).collect(), et_al: false }
    };
    let kind = values::kind(first(&["TY"]));
    let is_book = kind == Kind::Book;
    let (doi, resolved) = (values::doi(first(&["DO"])), values::doi_in_url(first(&["UR"])));
    let standard_number = text(&["SN"]);
    let is_issn = standard_number.bytes().filter(u8::is_ascii_digit).count() < 9 || kind == Kind::Article;
    let (issn, isbn) = if is_issn { (standard_number, Text::default()) } else { (Text::default(), standard_number) };
    let year = values::date(first(&["PY", "Y1"]));
    let record = Record {
        kind,
        title: text(if is_book { &["TI", "T1", "BT"] } else { &["TI", "T1", "CT"] }),
        container: text(if is_book { &[] } else { &["JF", "T2", "BT", "JO", "JA", "J2"] }),
        series: text(if is_book { &["T3", "T2"] } else { &["T3"] }),
        authors: names(&["AU", "A1"]),
        editors: names(&["ED", "A2"]),
        translators: names(&["A4"]),
        issued: values::date(first(&["DA"])).filter(|date| year.is_none_or(|year| year.year == date.year)).or(year),
        volume: text(&["VL"]),
        issue: text(&["IS"]),
        // For a book, `SP` is the count of pages.
        pages: if is_book { Text::default() } else { values::pages(&[first(&["SP"]), first(&["EP"])].join("-")) },
        edition: values::edition(if kind == Kind::Article { "" } else { first(&["ET"]) }),
        publisher: text(&["PB"]),
        location: text(&["CY", "PP"]),
        url: if resolved.is_empty() { first(&["UR"]).to_owned().into() } else { Text::default() },
        doi: if doi.is_empty() { resolved } else { doi },
        isbn,
        issn,
        ..Record::default()
    };
    (first(&["ID", "AN"]).into(), record)
}
