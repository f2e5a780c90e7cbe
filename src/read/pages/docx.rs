//! Word's documents: a line for each paragraph, and then the footnotes and endnotes with their numbers.

use std::io::{BufRead, BufReader, Cursor};

use foldhash::HashMap;
use quick_xml::events::BytesStart;
use zip::ZipArchive;
use zip::result::ZipError;

use super::xml::{Dialect, attribute, push_bounded, walk};
use crate::read::PageSink;
use crate::read::text::read_whole;
use crate::{Error, Result};

const LARGEST_FILE: usize = 256 << 20;
/// A book of a thousand pages unpacks to a few tens of MiB.
const LARGEST_PART: usize = 128 << 20;
/// Word's markup packs to about a twentieth. A part that is larger than a small one may not pack much better.
const RATIO: u64 = 100;
const SMALL_PART: u64 = 4 << 20;

pub fn read(source: &mut dyn BufRead, _: &[u8], sink: &mut dyn PageSink) -> Result<()> {
    let damaged = |error| Error::Invalid(format!("this archive or document is cut off or damaged: {error}"));
    let mut archive =
        ZipArchive::new(Cursor::new(read_whole(source, "the document", LARGEST_FILE)?)).map_err(damaged)?;
    let mut paragraphs = Paragraphs::default();
    for name in ["word/document.xml", "word/footnotes.xml", "word/endnotes.xml"] {
        match archive.by_name(name) {
            Ok(part) if part.size() > LARGEST_PART as u64 => {
                return Err(Error::Limit { what: "the unpacked text", limit: LARGEST_PART >> 20, unit: "MiB" });
            }
            Ok(part) if part.size() > part.compressed_size().saturating_mul(RATIO).max(SMALL_PART) => {
                return Err(Error::Limit {
                    what: "the unpacked text",
                    limit: RATIO as usize,
                    unit: "times its packed size",
                });
            }
            Ok(part) => {
                let stated = part.size();
                walk(BufReader::new(std::io::Read::take(part, stated)), &mut paragraphs, false, sink)?;
            }
            Err(ZipError::FileNotFound) if name.contains("notes") => {}
            Err(ZipError::FileNotFound) => {
                let advice =
                    "this is an archive, a spreadsheet or another word processor's file: save it as docx or plain text";
                return Err(Error::Invalid(advice.into()));
            }
            Err(error) => return Err(damaged(error)),
        }
    }
    Ok(())
}

#[derive(Default)]
struct Paragraphs {
    line: String,
    is_in_text: bool,
    /// The depth of an open element whose text is not shown.
    hidden: Option<usize>,
    /// The printed number of each footnote and endnote, by its id. They count up in the order of their marks.
    numbers: [HashMap<String, usize>; 2],
    /// The open note's number, unless it has no mark.
    note: Option<Option<usize>>,
}

impl Dialect for Paragraphs {
    fn start(&mut self, element: &BytesStart<'_>, depth: usize, sink: &mut dyn PageSink) -> Result<()> {
        let name = element.local_name().into_inner();
        let numbers = &mut self.numbers[usize::from(name.starts_with('e'))];
        match name {
            _ if self.hidden.is_some() => {}
            // Deleted and moved text, readings above kanji, tab stops, and the second copy of a text box.
            "del" | "moveFrom" | "rt" | "pPr" | "Fallback" => self.hidden = Some(depth),
            "t" => self.is_in_text = true,
            "tab" => push_bounded(&mut self.line, " "),
            "br" | "cr" if self.note.is_some() => push_bounded(&mut self.line, " "),
            "br" | "cr" => sink.line(&std::mem::take(&mut self.line), None),
            "noBreakHyphen" => push_bounded(&mut self.line, "-"),
            "footnoteReference" | "endnoteReference" => {
                let number = numbers.len() + 1;
                numbers.entry(attribute(element, "id")?).or_insert(number);
            }
            "footnote" | "endnote" => self.note = Some(numbers.get(&attribute(element, "id")?).copied()),
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, name: &str, depth: usize, sink: &mut dyn PageSink) {
        self.is_in_text = false;
        match name {
            _ if self.hidden.is_some() => _ = self.hidden.take_if(|open| *open == depth),
            "p" if self.note.is_some() => push_bounded(&mut self.line, " "),
            "p" if !self.line.is_empty() => {
                sink.line(&std::mem::take(&mut self.line), None);
                sink.line("", None);
            }
            "footnote" | "endnote" => {
                if let Some(number) = self.note.take().flatten() {
                    sink.note(&number.to_string(), self.line.trim());
                }
                self.line.clear();
            }
            "body" => sink.end_page(),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        if self.is_in_text {
            push_bounded(&mut self.line, text);
        }
    }
}
