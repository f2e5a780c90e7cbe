//! The table in `fields.txt`, which says where each format keeps each field.

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::dictionary::{Dictionary, DictionaryFile};
use crate::record::Kind;

const TABLE: &str = include_str!("fields.txt");

macro_rules! slots {
    ($($slot:ident $name:literal)*) => {
        /// What a value of an export can be.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Slot { $($slot),* }

        const SLOTS: &[(&str, Slot)] = &[$(($name, Slot::$slot)),*];
    };
}

slots! {
    Id "id" Type "type" Title "title" Subtitle "subtitle" OtherTitle "other-title" Container "container" Event "event"
    Series "series" Author "author" Body "body" Editor "editor" Translator "translator" Year "year" Date "date"
    Accessed "accessed" Volume "volume" Issue "issue" Pages "pages" FirstPage "first-page" LastPage "last-page"
    Locus "locus" PageCount "page-count" Number "number" Edition "edition" Genre "genre" Version "version" Court "court"
    Section "section" Archive "archive" ArchiveLocation "archive-location" Publisher "publisher"
    Institution "institution" Location "location" Doi "doi" Url "url" Arxiv "arxiv" Pmid "pmid" Pmcid "pmcid"
    StandardNumber "standard-number" Language "language" Abstract "abstract" Keywords "keywords" Note "note"
    Reference "reference"
}

/// One use of a name.
#[derive(Clone, Copy)]
pub struct Rule {
    pub slot: Slot,
    /// 0 for the slot's preferred name.
    pub rank: u8,
    /// A bit for each [`Kind`] that it holds for.
    kinds: u32,
}

impl Rule {
    pub fn holds_for(self, kind: Kind) -> bool {
        self.kinds >> kind as u32 & 1 != 0
    }
}

/// The part of the table for one format.
pub struct Mapping {
    pub format: &'static str,
    rules: HashMap<String, SmallVec<[Rule; 2]>>,
    kinds: HashMap<String, Kind>,
    languages: HashMap<String, &'static str>,
    blanks: Vec<&'static str>,
    labels: Vec<&'static str>,
    /// Tells given from family names, where an export does not.
    dictionary: Option<DictionaryFile>,
}

impl Mapping {
    pub fn new(format: &'static str) -> Self {
        let under_heads = |section| {
            let lines = lines(section).into_iter();
            lines.flat_map(|(head, names)| names.split('|').chain([head]).map(move |name| (plain(name), head)))
        };
        let kinds = under_heads("kinds").filter_map(|(name, head)| Some((name, kind(head)?))).collect();
        #[cfg(feature = "embedded")]
        let dictionary = DictionaryFile::embedded().ok();
        #[cfg(not(feature = "embedded"))]
        let dictionary = None;
        let [blanks, labels] = ["blank", "label"].map(|head| {
            let named = lines("fillers").into_iter().filter(|line| line.0 == head);
            named.flat_map(|line| line.1.split('|')).map(str::trim).collect()
        });
        Self {
            format,
            rules: rules(format),
            kinds,
            languages: under_heads("languages").collect(),
            blanks,
            labels,
            dictionary,
        }
    }

    /// The mapping for CSL as we write it, which has no other names for anything. It costs nothing to make.
    pub fn of_own_items() -> Self {
        let (rules, kinds, languages, blanks, labels) = Default::default();
        Self { format: "csl", rules, kinds, languages, blanks, labels, dictionary: None }
    }

    /// What the values under a name can be.
    pub fn rules(&self, name: &str) -> &[Rule] {
        self.rules.get(&plain(name)).map_or(&[], |rules| rules)
    }

    /// Whether the values under a name can fill this slot.
    pub fn fills(&self, name: &str, slot: Slot) -> bool {
        self.rules(name).iter().any(|rule| rule.slot == slot)
    }

    /// The kind with this name. `article` is CSL's name for a preprint, and every other format's for an article.
    pub fn kind(&self, name: &str) -> Option<Kind> {
        match &*plain(name) {
            "article" if self.format != "csl" => Some(Kind::Article),
            plain => self.kinds.get(plain).copied().or_else(|| kind(name)),
        }
    }

    /// Whether a value only says that there is none. `Na` is a name, and `Anonymous` a title.
    pub fn is_blank(&self, slot: Slot, value: &str) -> bool {
        let may_be_word = matches!(slot, Slot::Title | Slot::Keywords) && !value.starts_with('[');
        !may_be_word
            && self.blanks.iter().any(|blank| {
                *blank == value || blank.len() > 2 && blank.eq_ignore_ascii_case(value) && slot != Slot::Author
            })
    }

    /// Whether Ovid put these words after a title, as in `[Spanish]` and `[45 refs]`.
    pub fn is_label(&self, words: &str) -> bool {
        let last = words.rsplit(' ').next().unwrap_or_default();
        words.len() <= 24
            && (self.language(last).is_some() || self.labels.iter().any(|label| label.eq_ignore_ascii_case(last)))
    }

    /// The BCP 47 tag of a language's name.
    pub fn language(&self, name: &str) -> Option<&'static str> {
        self.languages.get(&plain(name)).copied()
    }

    pub fn dictionary(&self) -> Dictionary<'_> {
        self.dictionary.as_ref().map_or(Dictionary::EMPTY, DictionaryFile::dictionary)
    }
}

fn kind(name: &str) -> Option<Kind> {
    crate::link::KINDS.into_iter().find(|kind| kind.csl() == name)
}

fn plain(name: &str) -> String {
    name.chars().filter(|&one| one.is_alphanumeric() || one == '@').map(|one| one.to_ascii_lowercase()).collect()
}

/// What stands before and after the colon on each line of a section.
fn lines(section: &str) -> Vec<(&'static str, &'static str)> {
    let start = TABLE.find(&format!("\n[{section}]\n")).map_or(TABLE.len(), |at| at + section.len() + 4);
    let mut rest = TABLE[start..].split("\n\n").next().unwrap_or_default();
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let end = rest.match_indices('\n').map(|(at, _)| at + 1).find(|&next| !rest[next..].starts_with(' '));
        let line;
        (line, rest) = rest.split_at(end.unwrap_or(rest.len()));
        lines.extend(line.split_once(':').filter(|_| !line.starts_with('#')));
    }
    lines
}

fn rules(format: &str) -> HashMap<String, SmallVec<[Rule; 2]>> {
    let read = |(head, names): (&str, &'static str)| {
        let (kinds, slot) = head.split_once(' ').unwrap_or(("", head));
        let kinds: u32 = kinds.split(',').filter_map(kind).map(|kind| 1 << kind as u32).sum();
        Some((SLOTS.iter().find(|known| known.0 == slot)?.1, kinds, names))
    };
    let lines: Vec<_> = lines(format).into_iter().filter_map(read).collect();
    let mut rules = HashMap::<_, SmallVec<_>>::default();
    for &(slot, kinds, names) in &lines {
        let unclaimed = || lines.iter().filter(|line| line.0 == slot).fold(u32::MAX, |rest, line| rest & !line.1);
        let kinds = if kinds == 0 { unclaimed() } else { kinds };
        for (alike, rank) in names.split('|').zip(0..) {
            for name in alike.split('+').map(plain).filter(|name| !name.is_empty()) {
                rules.entry(name).or_default().push(Rule { slot, rank, kinds });
            }
        }
    }
    rules
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_names_only_known_fields_and_kinds() {
        let sections = TABLE.lines().filter_map(|line| line.strip_prefix('[')?.strip_suffix(']'));
        for section in sections.filter(|&section| section != "languages" && section != "fillers") {
            assert!(!lines(section).is_empty(), "{section}");
            for (head, _) in lines(section) {
                let (kinds, slot) =
                    if section == "kinds" { (head, "id") } else { head.split_once(' ').unwrap_or(("book", head)) };
                assert!(SLOTS.iter().any(|known| known.0 == slot), "{head}");
                assert!(kinds.split(',').all(|name| kind(name).is_some()), "{head}");
            }
        }
    }
}
