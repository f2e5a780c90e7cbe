//! Values for the templates' fields, gathered by language from records, corpora and word lists.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::example::kinds_named;
use crate::{Example, Mark};
use shoshi::Label;
use shoshi::text::letters::{is_hangul, is_unspaced};

/// The pools that templates may name.
#[rustfmt::skip]
pub const NAMES: [&str; 30] = [
    "titles", "books", "journals", "abbreviations", "conferences", "serials", "publishers", "institutions", "places",
    "sites", "families", "givens", "people", "foreigners", "bodies", "dois", "urls", "patents",
    "listed_families", "listed_givens", "listed_journals", "listed_publishers", "listed_places", "listed_bodies",
    "listed_conferences", "nouns", "actions", "terms", "sentences", "headings",
];

/// The scopes of works that are not in the Latin script.
pub const SCRIPTS: [&str; 4] = ["ja_work", "zh_work", "ko_work", "ru_work"];

/// Lists of values, by scope and name. A scope is a work's language, such as `de_work`.
#[derive(Default)]
pub struct Pools {
    lists: BTreeMap<&'static str, BTreeMap<&'static str, Vec<String>>>,
}

impl Pools {
    /// The values of a pool; none if it does not exist.
    pub fn get(&self, scope: &str, name: &str) -> &[String] {
        self.lists.get(scope).and_then(|pools| pools.get(name)).map_or(&[], Vec::as_slice)
    }

    /// Adds a value without the punctuation around it, unless it is unfit for print.
    pub fn add(&mut self, scope: &'static str, name: &'static str, value: &str) {
        debug_assert!(NAMES.contains(&name));
        let keeps_stop = matches!(name, "givens" | "abbreviations" | "sentences");
        let value = trim(value, keeps_stop);
        let odd = value.contains(['\\', '{', '}', '<', '>', '\u{fffd}']) || value.contains(char::is_control);
        let odd = odd || value.contains("doi.org");
        if !odd && value.chars().any(char::is_alphanumeric) && value.len() < 300 && is_balanced(value) {
            self.lists.entry(scope).or_default().entry(name).or_default().push(value.into());
        }
    }

    /// Adds the fields of a CSL-JSON record. `language` is that of its file, if that has one.
    pub fn add_record(&mut self, record: &Value, language: &str) {
        let field = |name: &str| record[name].as_str().unwrap_or_default();
        let language = if language.is_empty() { field("language") } else { language };
        let names = [field("title"), field("container-title"), field("publisher")].concat();
        let japanese = names.contains(is_unspaced);
        let scope = scope_of(language, if japanese { &names } else { field("title") });
        let (title, container, publisher) = match field("type") {
            "article-journal" => ("titles", journal_pool(field("container-title")), "publishers"),
            "paper-conference" => ("titles", "conferences", "publishers"),
            "book" => ("books", "books", "publishers"),
            "chapter" => ("titles", "books", "publishers"),
            "thesis" | "report" | "manuscript" => ("titles", "serials", "institutions"),
            "legal_case" | "legislation" | "bill" => return,
            "patent" => ("patents", "serials", "bodies"),
            _ => ("titles", "sites", "bodies"),
        };
        self.add_field(scope, title, field("title"));
        self.add_field(scope, container, field("container-title"));
        self.add_field(scope, publisher, field("publisher"));
        self.add_field(scope, "serials", field("collection-title"));
        self.add_field(scope, "places", field("publisher-place"));
        self.add(scope, "dois", field("DOI"));
        self.add(scope, "urls", field("URL"));
        for name in ["author", "editor", "translator"].iter().filter_map(|role| record[role].as_array()).flatten() {
            match (name["family"].as_str(), name["given"].as_str(), name["literal"].as_str()) {
                (Some(family), Some(given), _)
                    if is_name(family) && is_name(given) && japanese == family.contains(is_unspaced) =>
                {
                    self.add(scope, "families", family);
                    self.add(scope, "givens", given);
                }
                (.., Some(literal)) => self.add_whole_name(scope, literal),
                _ => {}
            }
        }
    }

    /// Adds the fields of a labelled reference. Only `exact` labels give names.
    pub fn add_example(&mut self, example: &Example, scope: &'static str, exact: bool) {
        if is_unusual(example) {
            return;
        }
        let has = |labels: &[Label]| labels.iter().any(|&label| example.pieces().any(|(m, _)| m == Some(label.into())));
        let is_part = has(&[Label::Journal, Label::Conference, Label::Booktitle]);
        for (segment, (mark, text)) in example.segments.iter().zip(example.pieces()) {
            let Some(Mark::Exact(label)) = mark.filter(|_| !segment.guessed && !example.partial) else { continue };
            match label {
                Label::Title if is_part || !has(&[Label::Publisher, Label::Location]) => {
                    self.add_field(scope, "titles", text);
                }
                Label::Title => self.add_field(scope, "books", text),
                Label::Journal => self.add_field(scope, journal_pool(text), text),
                Label::Conference => self.add_field(scope, "conferences", text),
                _ if !exact => {}
                Label::Booktitle => self.add_field(scope, "books", text),
                Label::Series => self.add_field(scope, "serials", text),
                Label::Publisher => self.add_field(scope, "publishers", text),
                Label::Institution => self.add_field(scope, "institutions", text),
                Label::Location => self.add_field(scope, "places", text),
                Label::Url => self.add(scope, "urls", text),
                _ if label.is_person() => self.add_whole_name(scope, text),
                _ => {}
            }
        }
    }

    /// Adds a field's value, unless its source has left another field or a cue word in it.
    pub fn add_field(&mut self, scope: &'static str, name: &'static str, value: &str) {
        const STRAYS: [&str; 13] = [
            "http", "pp.", "et al", "(ed", "(Ed", "Hrsg", "[J]", "Vol.", "vol.", " edn", "dition", "thesis)", "ccessed",
        ];
        let letters = value.chars().count();
        let unfit = match name {
            "titles" | "books" | "patents" => {
                letters < if matches!(scope, "ja_work" | "zh_work" | "ko_work") { 3 } else { 10 }
            }
            "places" => letters > 32 || value.contains(|c: char| c.is_numeric() || c == ':') || value.contains("Press"),
            "publishers" => value.contains(|c: char| c.is_numeric() || ":,;(".contains(c)),
            "journals" | "abbreviations" | "serials" | "institutions" => {
                value.contains(|c: char| c.is_numeric() || c == '『')
            }
            "conferences" | "listed_conferences" => value.contains(", "),
            _ => false,
        };
        let cued = ["In ", "In:", "in ", "in:"].iter().any(|cue| value.starts_with(cue)) && name != "titles";
        let foreign = SCRIPTS.contains(&scope) && !SCRIPTS.contains(&scope_of("", value)) && name != "titles";
        if !unfit && !cued && !foreign && letters > 1 && !STRAYS.iter().any(|stray| value.contains(stray)) {
            self.add(scope, name, value);
        }
    }

    fn add_whole_name(&mut self, scope: &'static str, name: &str) {
        let letters = name.chars().count();
        if matches!(scope, "zh_work" | "ko_work") {
            match name.chars().all(|letter| is_unspaced(letter) || is_hangul(letter)) {
                true => self.add(scope, if letters < 5 { "people" } else { "bodies" }, name),
                false if name.contains('·') && !name.contains(is_hangul) => self.add(scope, "foreigners", name),
                false => {}
            }
        } else if scope == "ru_work" {
            let mut words = name.split([' ', ',']).filter(|word| word.chars().count() > 3 && !word.contains('.'));
            if let (Some(family), None, true) = (words.next(), words.next(), name.contains('.')) {
                self.add_field(scope, "families", family);
            }
        } else if scope != "ja_work" {
            match name.split_once(", ") {
                Some((family, given)) if is_name(family) && is_name(given) && family != family.to_uppercase() => {
                    self.add(scope, "families", family);
                    self.add(scope, "givens", given);
                }
                None if name.split(' ').filter(|word| word.len() > 3).count() > 2 && !name.contains('.') => {
                    self.add_field(scope, "bodies", name);
                }
                _ => {}
            }
        } else if letters > 4
            && name.ends_with(['会', '所', '省', '庁', '局', '部', '館', '社', '課', '室', '構', '団'])
        {
            self.add(scope, "bodies", name);
        } else if (3..6).contains(&letters)
            && name.chars().all(is_unspaced)
            && !name.ends_with(['編', '著', '訳', '他'])
        {
            self.add(scope, "people", name);
        } else if name.contains('・') && name.chars().all(|c| matches!(c, 'ァ'..='ー' | 'A'..='Z' | '.' | '＝')) {
            self.add(scope, "foreigners", name);
        }
    }

    /// Derives the pools that need all the others, and evens out each pool.
    pub fn settle(&mut self) {
        let families: BTreeSet<String> = self.get("ja_work", "listed_families").iter().cloned().collect();
        for name in self.get("ja_work", "people").to_vec() {
            let cut = name.char_indices().nth(2).map_or(0, |(at, _)| at);
            if families.contains(&name[..cut]) {
                self.add("ja_work", "families", &name[..cut]);
                self.add("ja_work", "givens", &name[cut..]);
            }
        }
        for title in [self.get("ja_work", "titles"), self.get("ja_work", "books")].concat() {
            let words = title.split(|c| !is_unspaced(c) || matches!(c, 'ぁ'..='ゖ'));
            words
                .filter(|word| (2..9).contains(&word.chars().count()))
                .for_each(|word| self.add("ja_work", "terms", word));
        }
        for (scope, joints, lengths) in
            [("zh_work", "的与和及在对", 2..9), ("ko_work", " ", 1..9), ("ru_work", " ", 4..20)]
        {
            for title in [self.get(scope, "titles"), self.get(scope, "books")].concat() {
                let words = title.split(|letter: char| !letter.is_alphabetic() || joints.contains(letter));
                words
                    .filter(|word| lengths.contains(&word.chars().count()))
                    .for_each(|word| self.add(scope, "terms", word));
            }
        }
        // A value seen n times stays √n times: common ones lead, but one source's favourite does not drown the rest.
        for values in self.lists.values_mut().flat_map(BTreeMap::values_mut) {
            values.sort_unstable();
            *values = values.chunk_by(|a, b| a == b).flat_map(|same| &same[..same.len().isqrt()]).cloned().collect();
        }
    }
}

/// Whether a reference is to a newspaper, a law or the like, whose fields would be out of place in other references.
pub fn is_unusual(example: &Example) -> bool {
    example.kinds & kinds_named("article-newspaper/patent/standard/software/dataset/legal_case/legislation/manuscript")
        != 0
}

/// The scope of a work: by its script and its stated language, or else by the small words of `text`.
pub fn scope_of(language: &str, text: &str) -> &'static str {
    const LANGUAGES: [(&str, &str); 6] = [
        ("it_work", "di della delle del nel nella dei degli il sulla per"),
        ("pt_work", "do da dos das em na ao uma para"),
        ("es_work", "y el los las del en una para sobre"),
        ("fr_work", "le les des du et dans sur une pour au"),
        ("de_work", "der die das und des im zur zum von für eine ein den hrsg"),
        ("en_work", "the of and for on with to from by"),
    ];
    if text.contains(is_hangul) {
        return "ko_work";
    } else if text.contains(is_unspaced) {
        return if language.starts_with("zh") { "zh_work" } else { "ja_work" };
    } else if text.matches(|letter| matches!(letter, 'А'..='я')).count()
        > text.matches(|letter: char| letter.is_ascii_alphabetic()).count() / 4
    {
        return "ru_work";
    }
    let text = text.to_lowercase();
    let votes = |(scope, small): &(&str, &str)| {
        let hits = text.split([' ', '(', '.']).filter(|word| small.split(' ').any(|small| small == *word)).count();
        (scope[..2] == *language, hits)
    };
    LANGUAGES.into_iter().max_by_key(votes).map_or("en_work", |(scope, _)| scope)
}

fn journal_pool(name: &str) -> &'static str {
    if name.contains(". ") && !name.contains(is_unspaced) { "abbreviations" } else { "journals" }
}

fn is_name(part: &str) -> bool {
    let plain = part.chars().all(|c| c.is_alphabetic() || " .-'’".contains(c));
    plain && part.split(' ').count() < 4 && !part.split(' ').any(|word| ["and", "with", "et", "ed."].contains(&word))
}

fn is_balanced(text: &str) -> bool {
    let count = |signs: &str| text.chars().filter(|&c| signs.contains(c)).count();
    count("(（[［「『") == count(")）]］」』") && count("\"“”„«»") % 2 == 0
}

/// Takes off enclosing quotes and closing punctuation. The full stop of an initial stays.
pub fn trim(value: &str, keeps_stop: bool) -> &str {
    const QUOTES: [char; 9] = ['"', '“', '”', '„', '«', '»', '‘', '`', '\''];
    let closing = |c: char| c.is_whitespace() || ",;:，、・/".contains(c);
    let mut value = value.trim_matches(closing);
    if value.starts_with(QUOTES) && value.trim_end_matches('.').ends_with(|c| QUOTES.contains(&c) || c == '’') {
        value = value.trim_matches(|c| QUOTES.contains(&c) || closing(c) || c == '’' || c == '.');
    }
    let ends_in_initial = value.chars().rev().nth(2).is_some_and(|c| c == '.' || c == ' ');
    if keeps_stop || ends_in_initial { value } else { value.trim_end_matches(|c| closing(c) || ".．。".contains(c)) }
}
