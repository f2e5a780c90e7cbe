//! BibTeX and BibLaTeX, an entry at a time.
//!
//! The `biblatex` crate reads whole files and stops at the first fault. So the stream is cut here, and `@string` and
//! `crossref`, which reach from one entry to another, are resolved here too.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, BufRead};
use std::sync::Arc;

use biblatex::{Bibliography, Chunk, Chunks, ChunksExt, Pair, Person, RawBibliography, RawChunk, RawEntry, Spanned};
use foldhash::HashMap;

use super::mapping::Mapping;
use super::named::Named;
use super::{Body, Item, LONGEST_RECORD, Lines, tex, utf8};
use crate::record::{Kind, Name, Names, Record};
use crate::{Error, Result};

/// The deepest nesting of braces. The crate's reader recurses on them.
const DEEPEST: usize = 64;
/// The most groups in a field. The crate's reader takes quadratic time to merge them.
const MOST_GROUPS: usize = 10_000;
const LONGEST_FIELD: usize = 1 << 20;
/// How many bytes macros and `crossref` may copy for each that has been read, and how many to start with.
const COPIES: usize = 32;
const FIRST_ALLOWANCE: usize = 16 << 20;

/// Fields that may hold anything, such as a lone `$`, and then do no harm to their entry.
const PROSE: [&str; 4] = ["abstract", "note", "keywords", "author_keywords"];
const ROLES: [&str; 3] = ["author", "editor", "translator"];

/// An entry with its macros expanded and its values still in TeX.
#[derive(Clone)]
pub struct Entry {
    kind: String,
    key: String,
    fields: BTreeMap<String, String>,
}

pub struct Entries<R> {
    lines: Lines<R>,
    mapping: Arc<Mapping>,
    macros: HashMap<String, String>,
    ready: VecDeque<Item>,
    /// Entries with a `crossref` wait for the end of the file, where their parents usually are.
    children: VecDeque<(u64, Entry)>,
    parents: HashMap<String, Entry>,
    /// The bytes that may still be copied, so that a small file cannot fill the memory.
    allowance: usize,
}

impl<R: BufRead> Entries<R> {
    pub fn new(lines: Lines<R>) -> Self {
        let (macros, parents) = Default::default();
        Self {
            lines,
            mapping: Mapping::new("bibtex").into(),
            macros,
            ready: VecDeque::new(),
            children: VecDeque::new(),
            parents,
            allowance: FIRST_ALLOWANCE,
        }
    }

    /// Reads from one line that starts an entry up to the next, and tells whether there was one.
    fn cut(&mut self) -> io::Result<bool> {
        let (mut text, mut first_line) = (Vec::new(), None);
        while self.lines.advance()? {
            let line = self.lines.text.trim_ascii_start();
            let after_kind = line
                .strip_prefix(b"@")
                .and_then(|rest| rest.iter().find(|byte| !byte.is_ascii_alphabetic() && **byte != b' '));
            if matches!(after_kind, Some(b'{' | b'(')) {
                if first_line.is_some() {
                    self.lines.is_put_back = true;
                    break;
                }
                first_line = Some(self.lines.number);
            }
            if first_line.is_some() && text.len() <= LONGEST_RECORD && !line.starts_with(b"%") {
                text.extend_from_slice(&self.lines.text);
            }
        }
        let Some(line) = first_line else { return Ok(false) };
        if text.len() > LONGEST_RECORD {
            self.ready.push_back(Item::too_long(line));
        } else if let Err(error) = self.take(line, &text) {
            self.ready.push_back(Item::fault(line, error.to_string()));
        }
        Ok(true)
    }

    fn take(&mut self, line: u64, text: &[u8]) -> Result<()> {
        self.allowance = self.allowance.saturating_add(text.len().saturating_mul(COPIES));
        let text = with_braces(utf8(text)?.trim());
        let text = &text[..end_of_entries(&text)];
        let lenient;
        let (raw, key) = match RawBibliography::parse(text) {
            Ok(raw) => (raw, None),
            Err(error) => {
                let Some((key, mended)) = mended(text) else { return Err(fault(error)) };
                lenient = mended;
                (RawBibliography::parse(&lenient).map_err(|_| fault(error))?, Some(key))
            }
        };
        for pair in &raw.abbreviations {
            let value = self.expand(pair)?;
            self.macros.insert(pair.key.v.to_lowercase(), value);
        }
        for raw in raw.entries.iter().map(|entry| &entry.v) {
            let mut entry = Entry {
                kind: raw.kind.v.to_lowercase(),
                key: key.unwrap_or(raw.key.v).into(),
                fields: BTreeMap::new(),
            };
            for pair in &raw.fields {
                let name = pair.key.v.to_lowercase();
                if name == "crossref" || !self.mapping.rules(&name).is_empty() {
                    entry.fields.insert(name, self.expand(pair)?);
                }
            }
            if self.mapping.kind(&entry.kind) == Some(Kind::Book) {
                self.parents.insert(entry.key.to_lowercase(), entry.clone());
            }
            if entry.fields.contains_key("crossref") {
                self.children.push_back((line, entry));
            } else {
                self.ready.push_back(Item { line, body: Body::Bibtex(entry, self.mapping.clone()) });
            }
        }
        Ok(())
    }

    /// A value with its macros filled in. An unknown macro stands for its own name.
    fn expand(&mut self, pair: &Pair<'_>) -> Result<String> {
        let mut value = String::new();
        for chunk in &pair.value.v {
            let piece = match chunk.v {
                RawChunk::Normal(text) => text,
                RawChunk::Abbreviation(name) => self.macros.get(&name.to_lowercase()).map_or(name, String::as_str),
            };
            if value.len() + piece.len() > LONGEST_FIELD {
                return Err(Error::Limit { what: "a field", limit: LONGEST_FIELD, unit: "bytes" });
            }
            spend(&mut self.allowance, piece)?;
            value.push_str(piece);
        }
        Ok(value)
    }

    fn next_child(&mut self) -> Option<Item> {
        let (line, mut entry) = self.children.pop_front()?;
        let parent = entry.fields.remove("crossref").and_then(|key| self.parents.get(&key.to_lowercase()));
        for (name, value) in parent.iter().flat_map(|parent| &parent.fields) {
            if !["doi", "url", "subtitle", "pages", "crossref"].iter().chain(&PROSE).any(|own| own == name) {
                if let Err(error) = spend(&mut self.allowance, value) {
                    return Some(Item::fault(line, error.to_string()));
                }
                entry
                    .fields
                    .entry(if name == "title" { "booktitle" } else { name }.into())
                    .or_insert_with(|| value.clone());
            }
        }
        Some(Item { line, body: Body::Bibtex(entry, self.mapping.clone()) })
    }
}

impl<R: BufRead> Iterator for Entries<R> {
    type Item = io::Result<Item>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.cut() {
                Ok(true) => {}
                Ok(false) => return self.next_child().map(Ok),
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

fn spend(allowance: &mut usize, copied: &str) -> Result<()> {
    let spent = Error::Limit { what: "the text from macros and crossref", limit: COPIES, unit: "times the file" };
    *allowance = allowance.checked_sub(copied.len()).ok_or(spent)?;
    Ok(())
}

/// `@book(…)` as `@book{…}`, which is all that the crate reads.
fn with_braces(text: &str) -> std::borrow::Cow<'_, str> {
    match (text.find(['{', '(']), text.rfind(')')) {
        (Some(open), Some(close)) if text[open..].starts_with('(') && open < close => {
            [&text[..open], "{", &text[open + 1..close], "}"].concat().into()
        }
        _ => text.into(),
    }
}

/// The key of an entry as Scopus writes it, with any marks in the key and spaces in the fields' names, and the entry
/// without them.
fn mended(text: &str) -> Option<(&str, String)> {
    let open = text.find('{')? + 1;
    let key = &text[open..open + text[open..].split('=').next()?.rfind(',')?];
    let (mut mended, rest) = (format!("{}key", &text[..open]), &text[open + key.len()..]);
    let (mut depth, mut is_name, mut is_quoted) = (0usize, false, false);
    for one in rest.chars() {
        match one {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            '"' if depth == 0 => is_quoted = !is_quoted,
            ',' | '=' if depth == 0 && !is_quoted => is_name = one == ',',
            ' ' | '\u{a0}' | '\\' | '(' | ')' | '\'' if is_name => continue,
            _ => {}
        }
        mended.push(one);
    }
    Some((key.trim(), mended))
}

/// Where the entries end and free text starts, in which an `@` would stop the crate's reader.
fn end_of_entries(text: &str) -> usize {
    let ends = depths(text).enumerate().filter(|&(at, depth)| depth == 0 && text.as_bytes()[at] == b'}');
    ends.map(|(at, _)| at + 1).find(|&end| !text[end..].trim_start().starts_with(['@', ',', '}'])).unwrap_or(text.len())
}

fn fault(error: biblatex::ParseError) -> Error {
    Error::Invalid(format!("bad BibTeX: {}", error.kind))
}

/// How many braces are open after each byte.
fn depths(value: &str) -> impl Iterator<Item = usize> {
    let step = |depth: &mut usize, byte| {
        *depth = (*depth + usize::from(byte == b'{')).saturating_sub((byte == b'}').into());
        Some(*depth)
    };
    value.bytes().scan(0, step)
}

impl Entry {
    pub fn size(&self) -> usize {
        self.fields.values().map(|value| value.len() + 64).sum()
    }

    pub fn read(&self, mapping: &Mapping) -> Result<(String, Record<'static>)> {
        let mut pairs = vec![("@", self.kind.clone())];
        let mut roles: [Names<'static>; 3] = Default::default();
        for (name, value) in &self.fields {
            let value = match (&**name, ROLES.iter().position(|role| role == name)) {
                ("doi" | "url", _) => value.replace(['\\', '{', '}'], ""),
                (_, Some(role)) => {
                    roles[role] = people(resolved(&tex::with_lower_ands(value))?.parse().unwrap_or_default());
                    continue;
                }
                _ => match resolved_tex(value) {
                    Ok(text) => tex::plain(&text).into(),
                    Err(_) if PROSE.contains(&&**name) => tex::plain(value).into(),
                    Err(error) => return Err(error),
                },
            };
            pairs.push((name, value));
        }
        let [authors, editors, translators] = roles;
        Ok((self.key.clone(), Record { authors, editors, translators, ..Named::new(mapping, &pairs).record().1 }))
    }
}

/// A value with its accents and other commands read.
fn resolved(value: &str) -> Result<Chunks> {
    if depths(value).any(|depth| depth > DEEPEST) {
        return Err(Error::Limit { what: "the nesting of braces", limit: DEEPEST, unit: "levels" });
    }
    if value.matches('{').nth(MOST_GROUPS).is_some() {
        return Err(Error::Limit { what: "a field", limit: MOST_GROUPS, unit: "groups in braces" });
    }
    if !value.contains(['\\', '{', '}', '$', '-', '\n', '\t']) {
        return Ok(vec![Spanned::zero(Chunk::Normal(value.into()))]);
    }
    let value = tex::guarded(value);
    let field = Pair::new(Spanned::zero("title"), Spanned::zero(vec![Spanned::zero(RawChunk::Normal(&value))]));
    let raw = RawEntry { key: Spanned::zero("key"), kind: Spanned::zero("misc"), fields: vec![field] };
    let raw = RawBibliography { preamble: String::new(), entries: vec![Spanned::zero(raw)], abbreviations: vec![] };
    let entry = Bibliography::from_raw(raw).map_err(fault)?.into_iter().next();
    Ok(entry.and_then(|mut entry| entry.remove("title")).unwrap_or_default())
}

/// TeX with its accents and other characters read. [`tex::plain`] drops the markup that is left.
pub fn resolved_tex(value: &str) -> Result<String> {
    Ok(resolved(value)?.iter().map(|chunk| spelt(&chunk.v)).collect())
}

/// A formula without its marks, where it has no commands left: `CO$_2$` is `CO2`.
fn spelt(chunk: &Chunk) -> String {
    match chunk {
        Chunk::Math(formula) => {
            let fonts = [r"\mathrm", r"\mathit", r"\mathbf", r"\textrm", r"\text", r"\rm "];
            let bare = fonts.iter().fold(formula.clone(), |bare, font| bare.replace(font, ""));
            if bare.contains('\\') { format!("${formula}$") } else { bare.replace(['^', '_'], "") }
        }
        other if other.get().contains("``") => other.get().replace("``", "“").replace("''", "”"),
        other => other.get().into(),
    }
}

fn people(people: Vec<Person>) -> Names<'static> {
    let text = tex::plain;
    let name = |person: &Person| match (text(&person.name), text(&person.given_name)) {
        (literal, given) if given.is_empty() && person.prefix.is_empty() => Name { literal, ..Name::default() },
        // `山田 太郎` has the family name first, which BibTeX takes for a particle since it has no capital.
        (given, none) if none.is_empty() && person.prefix.starts_with(|first| first >= '\u{2e80}') => {
            Name { family: text(&person.prefix), given, ..Name::default() }
        }
        (family, given) => {
            Name { family, given, particle: text(&person.prefix), suffix: text(&person.suffix), ..Name::default() }
        }
    };
    let list: Vec<_> = people.iter().filter(|person| person.name != "others").map(name).collect();
    Names { et_al: list.len() < people.len(), list: list.into_iter().filter(|name| *name != Name::default()).collect() }
}
