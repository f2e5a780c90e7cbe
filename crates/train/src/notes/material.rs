//! What notes are made of: labelled references and their fields, prose, and a grammar for everything else.

use std::collections::HashMap;

use fastrand::Rng;

use crate::{Example, Mark};
use shoshi::Label;
use shoshi::language::{NOTE_EARLIER, NOTE_SAME_WORK, NOTE_SIGNAL};
use shoshi::text::letters::{has_unspaced, is_hiragana, is_kanji};

const GRAMMARS: [&str; 3] = [include_str!("english.txt"), include_str!("european.txt"), include_str!("japanese.txt")];

/// The sources of training notes.
pub struct Material {
    /// The alternatives for each symbol. `de.x` replaces `x` in German.
    symbols: HashMap<String, Vec<String>>,
}

impl Default for Material {
    fn default() -> Self {
        let (mut material, mut symbol) = (Self { symbols: HashMap::new() }, "");
        for line in GRAMMARS.iter().flat_map(|grammar| grammar.lines()).filter(|line| !line.starts_with('#')) {
            let Some(choices) = line.strip_prefix("  ") else {
                symbol = line;
                continue;
            };
            for choice in choices.split(" | ") {
                let weighted = choice.split_once('*').and_then(|(weight, rest)| Some((weight.parse().ok()?, rest)));
                let (weight, choice) = weighted.unwrap_or((1, choice));
                (0..weight).for_each(|_| material.add("", symbol, choice));
            }
        }
        material
    }
}

fn is_plain(text: &str) -> bool {
    !text.contains(|letter: char| letter.is_control() || "{}⟦⟧⟪⟫⟨⟩".contains(letter))
}

/// Whether a text has a word by which one citation points to another, or leads to one.
fn has_cue(text: &str) -> bool {
    let is_cue =
        |word: &str| [&NOTE_EARLIER, &NOTE_SAME_WORK, &NOTE_SIGNAL].iter().any(|cues| cues.after(word).is_some());
    text.split([' ', '(', '、', '・', '，']).any(|word| word.len() > 3 && is_cue(word))
}

/// A reference that names a work in full, from its first field to its last, with the marks of its parts.
fn marked_work(example: &Example) -> Option<String> {
    let is_field = |mark: Option<Mark>| mark.is_some_and(|mark| mark != Label::Marker.into());
    let pieces: Vec<_> = example.pieces().collect();
    let first = pieces.iter().position(|piece| is_field(piece.0))?;
    let last = pieces.iter().rposition(|piece| is_field(piece.0) && piece.0 != Some(Label::Note.into()))?;
    let lead = first.checked_sub(1).map_or("", |before| pieces[before].1);
    let mut work: String = lead.chars().next_back().filter(|&mark| "「『“‘«„\"".contains(mark)).into_iter().collect();
    let (mut is_head, mut fields, mut has_numbers) = (true, 0, false);
    for &(mark, text) in &pieces[first..=last] {
        let part = match mark {
            None => "",
            Some(Mark::Exact(label)) if label.is_person() && is_head => "⟨n⟩",
            Some(Mark::Exact(Label::Year) | Mark::Date) if is_head => "⟨n⟩",
            Some(Mark::Exact(Label::Title)) => "⟨t⟩",
            Some(Mark::Exact(
                Label::Volume | Label::Issue | Label::Pages | Label::Year | Label::Month | Label::Day,
            ))
            | Some(Mark::Exact(Label::Url | Label::Doi) | Mark::Date | Mark::Numbers) => "⟨d⟩",
            Some(_) => "⟨s⟩",
        };
        is_head &= matches!(part, "" | "⟨n⟩");
        fields += usize::from(mark.is_some() && part != "⟨n⟩");
        has_numbers |= matches!(mark, Some(Mark::Exact(Label::Year | Label::Url | Label::Volume) | Mark::Date));
        work.extend([part, text]);
    }
    let tail = pieces.get(last + 1).filter(|piece| piece.0.is_none()).map_or("", |piece| piece.1);
    work.extend(tail.chars().take_while(|&letter| !is_hiragana(letter) && !" 。、参".contains(letter)).take(4));
    let work = work.trim_end_matches([' ', '.', ',', ';', ':', '。', '．', '，', '、', '(', '（', '[']);
    let is_usable = fields >= 2 && has_numbers && work.len() < 420 && is_plain(&example.text);
    (is_usable && !has_cue(work) && !work.contains("⟨n⟩—")).then(|| work.into())
}

impl Material {
    fn add(&mut self, language: &str, symbol: &str, choice: &str) {
        let name = if language.is_empty() { symbol.into() } else { format!("{language}.{symbol}") };
        self.symbols.entry(name).or_default().push(choice.into());
    }

    pub(super) fn has_works(&self) -> bool {
        self.symbols.keys().any(|symbol| symbol.ends_with("listed"))
    }

    /// Adds labelled references, for notes in a language of the grammar. Japanese ones are known by their script.
    pub fn add_references(&mut self, language: &str, examples: &[Example]) {
        for example in examples.iter().filter(|example| is_plain(&example.text)) {
            let language = if has_unspaced(&example.text) { "ja" } else { language };
            marked_work(example).iter().for_each(|work| self.add(language, "listed", work));
            for (mark, text) in example.pieces() {
                let Some(Mark::Exact(label)) = mark else { continue };
                let text = text.trim_matches(|mark: char| " .,;:\"“”‘’«»„「」『』".contains(mark));
                if text.len() > 3 && has_unspaced(text) == (language == "ja") {
                    self.add_field(language, label, text);
                }
            }
        }
    }

    fn add_field(&mut self, language: &str, label: Label, text: &str) {
        match label {
            Label::Author if language == "ja" && text.len() < 40 => {
                self.add(language, "name", text);
                if text.chars().all(is_kanji) && text.len() <= 15 {
                    self.add(language, "family", &text.chars().take(2).collect::<String>());
                }
            }
            Label::Author if language != "ja" && text.len() < 30 => {
                let is_name = |word: &&str| word.len() > 3 && word.chars().skip(1).all(char::is_lowercase);
                let mut words: Vec<_> = text.split([' ', ',', '.']).filter(is_name).collect();
                words.retain(|word| word.starts_with(char::is_uppercase));
                if text.contains(',') {
                    words.reverse();
                }
                words.last().iter().for_each(|family| self.add(language, "family", family));
                if let [given, _] = words[..] {
                    self.add("", "given", given);
                }
            }
            Label::Title if text.len() < 160 && !has_cue(text) => {
                self.add(language, "title", text);
                let words = text.split(|letter: char| !letter.is_alphabetic() || is_hiragana(letter));
                words
                    .filter(|word| (6..22).contains(&word.len()))
                    .take(2)
                    .for_each(|word| self.add(language, "word", word));
            }
            Label::Journal if text.len() < 80 => self.add(language, "journal", text),
            Label::Publisher if text.len() < 50 => self.add(language, "publisher", text),
            Label::Location if text.len() < 25 => self.add(language, "city", text),
            _ => {}
        }
    }

    /// Adds the sentences of running text that cite nothing.
    pub fn add_prose(&mut self, language: &str, text: &str) {
        let text = text.replace("-\n", "").split_whitespace().collect::<Vec<_>>().join(" ");
        for sentence in text.split_inclusive(". ").map(str::trim) {
            let words = sentence.split(' ').count();
            let small = sentence.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count();
            let is_whole = sentence.starts_with(char::is_uppercase)
                && sentence.rsplit(' ').next().is_some_and(|last| last.len() > 4 && !last.contains(char::is_numeric));
            let has_source =
                sentence.contains([':', ';']) && sentence.contains(char::is_numeric) || sentence.contains("et al");
            let is_prose = (8..60).contains(&words) && 100 * small >= 58 * words && !sentence.contains([')', '/']);
            if is_whole && is_prose && !has_source && is_plain(sentence) && !has_cue(sentence) {
                self.add(language, "sentence", sentence);
            }
        }
    }

    /// Adds marked notes, one a line. A line that starts with `#` is a comment, or with two letters their language.
    ///
    /// Few real notes go a long way if each lends its prose to other citations, and its citations to other prose.
    pub fn add_marked(&mut self, text: &str) {
        let mut language = "en";
        for line in text.lines().filter(|line| !line.is_empty() && !line.contains(['{', '|', '}'])) {
            if let Some(comment) = line.strip_prefix('#').map(str::trim) {
                language = if comment.len() == 2 { comment } else { language };
                continue;
            }
            let mut pattern = String::new();
            for piece in line.split_inclusive(['⟧', '⟫']) {
                let (prose, citation) = piece.split_at(piece.find(['⟦', '⟪']).unwrap_or(piece.len()));
                pattern.push_str(prose);
                if let Some(words) = citation.strip_prefix(['⟦', '⟪']).and_then(|rest| rest.strip_suffix(['⟧', '⟫']))
                {
                    let is_full = citation.starts_with('⟦');
                    self.add(language, if is_full { "marked-work" } else { "marked-short" }, words);
                    pattern += &format!("{{{citation}|{}}}", if is_full { "⟦{work}⟧" } else { "⟪{short}⟫" });
                }
            }
            self.add(language, "marked-note", &pattern);
        }
    }

    /// Makes up a marked note.
    pub fn note(&self, random: &mut Rng) -> String {
        self.symbol("note", &self.symbol("language", "", random), random)
    }

    /// Replaces each `{symbol}` and each `{this|that}` in a pattern.
    fn expand(&self, mut pattern: &str, language: &str, random: &mut Rng) -> String {
        let mut text = String::new();
        while let Some((plain, rest)) = pattern.split_once('{') {
            let (mut depth, mut choices, mut start) = (0, Vec::new(), 0);
            for (at, sign) in rest.char_indices() {
                if depth == 0 && matches!(sign, '|' | '}') {
                    choices.push(&rest[start..at]);
                    start = at + 1;
                }
                depth += i32::from(sign == '{') - i32::from(sign == '}');
                if depth < 0 {
                    break;
                }
            }
            text.push_str(plain);
            text.push_str(&match choices[..] {
                [symbol] => self.symbol(symbol, language, random),
                _ => self.expand(random.choice(&choices).unwrap_or(&""), language, random),
            });
            pattern = &rest[start..];
        }
        text + pattern
    }

    /// One of a symbol's alternatives. `de:x` is `x` in German, and `x~filter` changes it.
    fn symbol(&self, symbol: &str, language: &str, random: &mut Rng) -> String {
        if let Some((symbol, filter)) = symbol.rsplit_once('~') {
            return filtered(&self.symbol(symbol, language, random), filter, random);
        }
        let (language, symbol) = symbol.split_once(':').unwrap_or((language, symbol));
        // Marked notes stand in for a share of the notes and citations, which is smaller where they are few.
        let marked = self.symbols.get(&format!("{language}.marked-{symbol}"));
        let marked = marked.filter(|all| random.usize(..3 * (all.len() + 100)) < all.len());
        let names = [format!("{language}.{symbol}"), symbol.into(), format!("en.{symbol}")];
        let choices = marked.or_else(|| names.iter().find_map(|name| self.symbols.get(name)));
        if let Some(choice) = choices.and_then(|all| random.choice(all)) {
            return self.expand(choice, language, random);
        }
        let bounds =
            symbol.split_once('-').and_then(|(low, high)| Some((low.parse::<u32>().ok()?, high.parse().ok()?)));
        match bounds {
            Some((low, high)) if low <= high => random.u32(low..=high).to_string(),
            _ if symbol == "X" => random.uppercase().into(),
            _ => "Text".into(),
        }
    }
}

fn filtered(text: &str, filter: &str, random: &mut Rng) -> String {
    let capitalised = |word: &str| -> String {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
    };
    let digits = |forms: &str| -> String {
        text.chars().map(|c| c.to_digit(10).and_then(|digit| forms.chars().nth(digit as usize)).unwrap_or(c)).collect()
    };
    match filter {
        "upper" => text.to_uppercase(),
        "lower" => text.to_lowercase(),
        "small" => text.chars().take(1).flat_map(char::to_lowercase).chain(text.chars().skip(1)).collect(),
        "capital" => capitalised(text),
        "headline" => {
            let words = text.split(' ').map(|word| if word.len() > 3 { capitalised(word) } else { word.into() });
            words.collect::<Vec<_>>().join(" ")
        }
        "start" => {
            let mut words: Vec<_> = text.split([':', ',', '.']).next().unwrap_or(text).split(' ').collect();
            words.truncate(random.usize(1..6));
            while words.len() > 1 && words.last().is_some_and(|last| last.len() < 4) {
                words.pop();
            }
            words.join(" ")
        }
        "clause" => text.split(' ').skip(1).take(random.usize(4..18)).collect::<Vec<_>>().join(" ").replace('.', ""),
        "kanji" => digits("〇一二三四五六七八九"),
        "wide" => digits("０１２３４５６７８９"),
        "commas" => text.replace('、', "，"),
        "stops" => text.replace('、', "，").replace('。', "．"),
        "narrow" => text.replace('（', "(").replace('）', ")"),
        _ => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_symbol_of_the_grammar_is_defined_and_every_citation_closed() {
        let mut material = Material::default();
        for symbol in ["listed", "name", "family", "given", "title", "word", "journal", "publisher", "city", "sentence"]
        {
            material.add("", symbol, "x");
        }
        let random = &mut Rng::with_seed(1);
        for note in (0..20_000).map(|_| material.note(random)) {
            let marks: String = note.chars().filter(|&mark| "⟦⟧⟪⟫{}|".contains(mark)).collect();
            assert!(!note.contains("Text") && marks.replace("⟦⟧", "").replace("⟪⟫", "").is_empty(), "{note}");
        }
    }
}
