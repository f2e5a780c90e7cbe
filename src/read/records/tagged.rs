//! Formats with a tag at the start of each line: RIS, and those of PubMed, Web of Science and EndNote.

use std::io::{self, BufRead};
use std::sync::Arc;

use super::mapping::Mapping;
use super::named::{Named, Pairs};
use super::{Body, Item, LONGEST_RECORD, Lines};
use crate::record::{Kind, Record};

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// `TY  - JOUR`
    Ris,
    /// `PMID- 123`
    Pubmed,
    /// `PT J`
    WebOfScience,
    /// `%0 Journal Article`
    Refer,
}

impl Syntax {
    /// The syntax in which this line opens a record.
    pub fn opened_by(line: &[u8]) -> Option<Self> {
        let fits = |syntax: &Self| match (syntax, syntax.split(line)) {
            (Self::Pubmed, Some((b"PMID", value))) => !value.is_empty() && value.iter().all(u8::is_ascii_digit),
            (Self::WebOfScience, Some((b"PT", [b'A'..=b'Z']))) | (Self::Refer, Some((b"%0", [_, ..]))) => true,
            (Self::Ris, Some((tag, _))) => tag.eq_ignore_ascii_case(b"TY"),
            _ => false,
        };
        [Self::Ris, Self::Pubmed, Self::WebOfScience, Self::Refer].into_iter().find(fits)
    }

    fn format(self) -> &'static str {
        ["ris", "pubmed", "web-of-science", "refer"][self as usize]
    }

    /// The tag and the value of a line, unless it goes on with the value above.
    pub fn split(self, line: &[u8]) -> Option<(&[u8], &[u8])> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let is_tag = |tag: &[u8]| {
            tag.first().is_some_and(u8::is_ascii_uppercase)
                && tag.iter().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
        };
        let (tag, value) = match (self, line) {
            (Self::Ris, _) => split_dashed(line.trim_ascii_start(), 2)?,
            (Self::Pubmed, [_, _, _, _, b'-', value @ ..]) if is_tag(line[..4].trim_ascii_end()) => {
                (line[..4].trim_ascii_end(), value)
            }
            (Self::Pubmed, [b'A'..=b'Z', ..]) => [2, 3].into_iter().find_map(|length| split_dashed(line, length))?,
            (Self::WebOfScience, [_, _] | [_, _, b' ' | b'\n', ..]) if is_tag(&line[..2]) => line.split_at(2),
            (Self::Refer, [b'%', b'!'..=b'~', b' ' | b'\n', ..]) => line.split_at(2),
            _ => return None,
        };
        Some((tag, value.trim_ascii()))
    }
}

/// Exports differ in the spaces before the hyphen, and a web page makes some unbreakable.
fn split_dashed(line: &[u8], tag_length: usize) -> Option<(&[u8], &[u8])> {
    let (tag, rest) = line.split_at_checked(tag_length)?;
    let (mut dashed, mut spaces) = (rest, 0);
    while let [b' ' | b'\t', after @ ..] | [0xc2, 0xa0, after @ ..] = dashed {
        (dashed, spaces) = (after, spaces + 1);
    }
    let value = dashed.strip_prefix(b"-").or(dashed.strip_prefix("–".as_bytes()))?;
    let is_tag = tag[0].is_ascii_alphabetic() && tag[1].is_ascii_alphanumeric();
    // A wrapped title may go on with "in - and".
    (is_tag && (spaces > 1 || spaces == 1 && !tag.iter().any(u8::is_ascii_lowercase))).then_some((tag, value))
}

pub struct References<R> {
    lines: Lines<R>,
    syntax: Syntax,
    mapping: Arc<Mapping>,
    /// Whether a record has ended in `ER`, which some writers leave out.
    has_ends: bool,
}

impl<R: BufRead> References<R> {
    pub fn new(lines: Lines<R>, syntax: Syntax) -> Self {
        Self { lines, syntax, mapping: Mapping::new(syntax.format()).into(), has_ends: false }
    }

    fn read(&mut self) -> io::Result<Option<Item>> {
        let (Self { lines, syntax, mapping, has_ends }, mut record, mut first_line) = (self, Vec::new(), None);
        let mut has_opened = false;
        while lines.advance()? {
            let tag = syntax.split(&lines.text).map(|(tag, _)| tag);
            let opens = tag.is_some() && Syntax::opened_by(&lines.text) == Some(*syntax);
            if opens && has_opened {
                lines.is_put_back = true;
                break;
            }
            has_opened |= opens;
            match (tag.is_some_and(|tag| tag.eq_ignore_ascii_case(b"ER")), first_line) {
                (true, Some(_)) => {
                    *has_ends = true;
                    break;
                }
                // Only RIS has writers that put other tags before the type.
                (is_end, None) if is_end || tag.is_none() || !opens && *syntax != Syntax::Ris => continue,
                _ => first_line = first_line.or(Some(lines.number)),
            }
            if record.len() <= LONGEST_RECORD {
                record.extend_from_slice(&lines.text);
            }
        }
        Ok(first_line.map(|line| match record.len() {
            _ if *has_ends && lines.text.is_empty() && !record.ends_with(b"\n") => {
                Item::fault(line, "the record is cut short")
            }
            ..=LONGEST_RECORD => Item { line, body: Body::Tagged(record, *syntax, mapping.clone()) },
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

pub fn read(text: &str, syntax: Syntax, mapping: &Mapping) -> (String, Record<'static>) {
    let mut pairs = Pairs::new();
    let lossy = |bytes| String::from_utf8_lossy(bytes).into_owned();
    for line in text.lines() {
        match (syntax.split(line.as_bytes()), pairs.last_mut()) {
            (Some((tag, value)), _) => pairs.push((lossy(tag), lossy(value))),
            (None, Some((tag, value))) => {
                let is_wrapped =
                    syntax == Syntax::Pubmed || syntax == Syntax::WebOfScience && matches!(&**tag, "DE" | "ID");
                value.extend([if is_wrapped { " " } else { "\n" }, line.trim()]);
            }
            (None, None) => {}
        }
    }
    let has = |tag: &str, start: &str| pairs.iter().any(|pair| pair.0 == tag && pair.1.starts_with(start));
    let (is_of_book, has_title) = (has("BTI", ""), has("TI", ""));
    match syntax {
        // Web of Science lists institutions where others name the proceedings.
        Syntax::Ris if has("AN", "WOS:") => pairs.retain(|pair| pair.0 != "C3"),
        // PubMed's types say what a paper does, and not where it appeared.
        Syntax::Pubmed => {
            let kind =
                [[Kind::Article; 2], [Kind::Book, Kind::Chapter]][usize::from(is_of_book)][usize::from(has_title)];
            pairs.retain(|pair| pair.0 != "PT");
            pairs.push(("PT".into(), kind.csl().into()));
        }
        _ => {}
    }
    Named::new(mapping, &pairs).record()
}
