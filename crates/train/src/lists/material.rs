//! What papers are made of: references, prose, tagged documents, and a grammar for everything else.

use std::collections::HashMap;
use std::io::BufRead;
use std::path::Path;

use fastrand::Rng;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Document;
use crate::{Example, Mark};
use shoshi::lists::passes::LineKind;
use shoshi::lists::scan::{Marker, Profile};
use shoshi::text::letters::{is_hangul, is_hiragana, is_katakana, is_wide};
use shoshi::{Error, Label, Result, read};

/// A tagged document gives excerpts of at most this many lines, so that a book does not outweigh the rest.
const EXCERPT: usize = 400;

/// A reference without its marker.
#[derive(Clone)]
pub struct Item {
    pub text: String,
    /// Where the opening names end, and where the year after them does; 0 if it does not open so.
    pub names_end: usize,
    pub date_end: usize,
    /// The language of its corpus if it is in that script, and else nothing.
    pub language: &'static str,
    /// Much the same for references in one style.
    style: String,
}

/// One corpus, in its own order, where neighbours often come from one list, and sorted by style.
pub struct Corpus {
    orders: [Vec<Item>; 2],
}

/// The sources of training papers.
pub struct Material {
    pub(super) corpora: Vec<Corpus>,
    tagged: Vec<Vec<(String, String)>>,
    /// The alternatives for each symbol: the grammar's, and names, titles and sentences from the sources.
    symbols: HashMap<String, Vec<String>>,
}

impl Default for Material {
    fn default() -> Self {
        let (mut symbols, mut symbol) = (HashMap::<_, Vec<_>>::new(), "");
        for line in include_str!("grammar.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match line.strip_prefix("  ") {
                None => symbol = line,
                Some(choices) => {
                    let choices = choices.split(" | ").map(|choice| choice.replace("\\n", "\n"));
                    symbols.entry(symbol.to_owned()).or_default().extend(choices);
                }
            }
        }
        Self { corpora: Vec::new(), tagged: Vec::new(), symbols }
    }
}

fn read_jsonl<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let lines = read::text::open(path)?
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.as_ref().is_ok_and(|line| line.trim().is_empty()));
    let read = |(line, number): (std::io::Result<String>, u64)| {
        serde_json::from_str(&line?).map_err(|error| Error::Invalid(format!("line {number}: {error}")))
    };
    lines.map(read).collect::<Result<_>>().map_err(|error| error.in_file(path))
}

/// The script, other than Latin, that a corpus is in, with the language that the grammar has for it.
#[derive(Clone, Copy)]
struct Script(&'static str, fn(char) -> bool);

impl Script {
    fn of(examples: &[Example]) -> Self {
        let is_common = |is_in: fn(char) -> bool| {
            4 * examples.iter().filter(|example| example.text.contains(is_in)).count() > examples.len()
        };
        let others = [Self("ko", is_hangul), Self("zh", is_wide), Self("ru", |letter| matches!(letter, 'А'..='я'))];
        let has_kana = is_common(|letter| is_hiragana(letter) || is_katakana(letter));
        others.into_iter().find(|script| !has_kana && is_common(script.1)).unwrap_or(Self("ja", is_wide))
    }

    fn language_of(self, text: &str) -> &'static str {
        if text.contains(self.1) { self.0 } else { "" }
    }
}

impl Item {
    fn of(example: &Example, script: Script) -> Option<Self> {
        let marked = || example.segments.iter().filter_map(|segment| Some((segment.mark?, &segment.range)));
        let mut fields = marked().filter(|(mark, _)| *mark != Label::Marker.into()).peekable();
        let start = if marked().next()?.0 == Label::Marker.into() { fields.peek()?.1.start } else { 0 };
        let mut names_end = start;
        while let Some((_, name)) = fields.next_if(|(mark, _)| matches!(mark, Mark::Exact(label) if label.is_person()))
        {
            names_end = name.end;
        }
        let is_date = |mark: &Mark| matches!(mark, Mark::Date | Mark::Exact(Label::Year));
        let date_end = fields.next_if(|(mark, _)| is_date(mark) && names_end > start).map(|(_, date)| date.end);
        let text = example.text[start..].trim_end();
        let profile = Profile::of(text);
        let between = &example.text[names_end..fields.next()?.1.start];
        let signs = between
            .chars()
            .filter(|sign| !sign.is_alphabetic() && !sign.is_whitespace())
            .map(|sign| if sign.is_numeric() { '0' } else { sign });
        let style =
            format!("{}{}", u8::from(text.chars().nth(1) == Some('.')), signs.rev().take(7).collect::<String>());
        let is_usable = profile.marker == Marker::None && text.len() >= 25 && !text.contains(char::is_control);
        let within = |end: usize| if end - start < text.len() { end - start } else { 0 };
        is_usable.then(|| Self {
            text: text.into(),
            names_end: within(names_end),
            date_end: date_end.map_or(0, within),
            language: script.language_of(text),
            style,
        })
    }
}

impl Material {
    /// Adds a corpus of labelled references. Each corpus gives as many lists as any other.
    pub fn add_references(&mut self, examples: &[Example]) {
        let script = Script::of(examples);
        for (mark, text) in examples.iter().flat_map(Example::pieces).filter(|(_, text)| !text.contains(['{', '}'])) {
            let language = script.language_of(text);
            let mut add = |symbol: &str, text: &str| {
                self.symbols
                    .entry(format!("{language}.{symbol}").trim_start_matches('.').into())
                    .or_default()
                    .push(text.trim_matches([' ', '.', ',']).into());
            };
            match mark {
                Some(Mark::Exact(Label::Author)) if text.len() < 25 => add("name", text),
                Some(Mark::Exact(Label::Journal)) => add("journal", text),
                Some(Mark::Exact(Label::Title)) if text.len() < 150 => {
                    add("title", text);
                    let words = text.split(|letter: char| !letter.is_alphabetic() || ('ぁ'..='ゖ').contains(&letter));
                    words.filter(|word| (6..22).contains(&word.len())).take(2).for_each(|word| add("word", word));
                    if language == "zh" {
                        add("word", &text.chars().filter(|letter| letter.is_alphabetic()).take(4).collect::<String>());
                    }
                }
                _ => {}
            }
        }
        let items: Vec<_> = examples.iter().filter_map(|example| Item::of(example, script)).collect();
        let mut by_style = items.clone();
        by_style.sort_by(|a, b| a.style.cmp(&b.style));
        if !items.is_empty() {
            self.corpora.push(Corpus { orders: [items, by_style] });
        }
    }

    /// Adds the sentences of English papers, one a line: `{"sections": [{"text"}]}`.
    pub fn add_prose(&mut self, path: &Path) -> Result<()> {
        #[derive(Deserialize)]
        struct Paper {
            sections: Vec<Section>,
        }
        #[derive(Deserialize)]
        struct Section {
            text: String,
        }
        let sentences = self.symbols.entry("prose".into()).or_default();
        for section in read_jsonl::<Paper>(path)?.iter().flat_map(|paper| &paper.sections) {
            let found = section.text.lines().flat_map(|paragraph| paragraph.split_inclusive(". "));
            sentences.extend(
                found.filter(|text| text.len() > 40 && !text.contains(['{', '}'])).map(|text| text.trim().into()),
            );
        }
        Ok(())
    }

    /// Adds documents whose lines are tagged, one a line: `{"lines": [[tag, text], …]}`.
    pub fn add_tagged(&mut self, path: &Path) -> Result<()> {
        #[derive(Deserialize)]
        struct Tagged {
            lines: Vec<(String, String)>,
        }
        for Tagged { lines } in read_jsonl(path)? {
            self.tagged.extend(lines.chunks(EXCERPT).map(<[_]>::to_vec));
        }
        Ok(())
    }

    /// One of the tagged documents, with or without its indents.
    pub(super) fn tagged(&self, random: &mut Rng) -> Option<Document> {
        let (lines, has_indents) = (random.choice(&self.tagged)?, random.u8(..3) == 0);
        let mut document = Document::default();
        for (index, (tag, text)) in lines.iter().enumerate() {
            let kind = match tag.as_str() {
                "begin" => Some(LineKind::First),
                "inside" => Some(LineKind::Rest),
                "ref" => None,
                "heading" if lines.get(index + 1).is_some_and(|(next, _)| next == "begin") => Some(LineKind::Heading),
                _ => Some(LineKind::Body),
            };
            document.line(if has_indents { text } else { text.trim_start() }, None, vec![(0, kind)]);
        }
        Some(document)
    }

    /// References that could stand in one list.
    pub(super) fn list(&self, count: usize, random: &mut Rng) -> Vec<Item> {
        let items = &self.corpora[random.usize(..self.corpora.len())].orders[usize::from(random.u8(..3) > 0)];
        let count = count.min(items.len());
        items[random.usize(..=items.len() - count)..][..count].to_vec()
    }

    /// One of a symbol's alternatives, as it stands.
    pub(super) fn choose(&self, symbol: &str, random: &mut Rng) -> &str {
        self.symbols.get(symbol).and_then(|choices| random.choice(choices)).map_or("", String::as_str)
    }

    /// Replaces each `{symbol}` in a pattern by one of its alternatives, those of the language before the general ones.
    pub(super) fn expand(&self, pattern: &str, language: &str, random: &mut Rng) -> String {
        let mut pieces = pattern.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (symbol, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
            let own = self.symbols.get(&format!("{language}.{symbol}")).or_else(|| self.symbols.get(symbol));
            let choice = match (symbol, own.and_then(|choices| random.choice(choices))) {
                (_, Some(choice)) => self.expand(choice, language, random),
                ("year", _) => random.u32(1950..2026).to_string(),
                ("d", _) => random.u32(1..10).to_string(),
                ("dd", _) => random.u32(10..100).to_string(),
                ("ddd", _) => random.u32(100..1000).to_string(),
                ("latin", _) => self.expand("{lower}", "en", random),
                ("reference", _) => self.list(1, random).swap_remove(0).text,
                ("Word", _) => capitalise(&self.expand("{word}", language, random)),
                ("TITLE", _) => self.expand("{title}", language, random).to_uppercase(),
                ("PERSON", _) => self.expand("{person}", language, random).to_uppercase(),
                ("signs", _) => (0..random.usize(1..9)).map(|_| self.expand("{sign}", language, random)).collect(),
                ("lower", _) => self.expand("{word}", language, random).to_lowercase(),
                ("family", _) => {
                    let name = self.expand("{name}", language, random);
                    name.split([' ', ',', '.']).max_by_key(|part| part.len()).unwrap_or_default().into()
                }
                // English with capitals on its nouns has the classes of German.
                ("nouns", _) => {
                    let sentence = self.expand("{prose}", language, random);
                    let words = sentence
                        .split(' ')
                        .map(|word| if word.len() > 5 && random.bool() { capitalise(word) } else { word.into() });
                    words.collect::<Vec<_>>().join(" ")
                }
                _ => "text".into(),
            };
            text.extend([&choice, rest]);
        }
        text
    }
}

fn capitalise(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}
