//! Compiling word lists into a dictionary.

use std::collections::BTreeMap;
use std::path::Path;

use zerocopy::IntoBytes;

use shoshi::dictionary::{Cue, Dictionary, ENTRIES, FORMAT, IDENTITY, Kinds, phrase_key};
use shoshi::language::*;
use shoshi::store::{TableBuilder, Writer, le};
use shoshi::text::{Shape, Token, tokens};
use shoshi::{DEFAULT_LIMIT, Error, Result, read};

#[rustfmt::skip]
static CUES: [(Cue, &Words); 15] = [
    (Cue::Editor, &CUE_EDITOR), (Cue::Translator, &CUE_TRANSLATOR), (Cue::Within, &CUE_WITHIN),
    (Cue::People, &CUE_PEOPLE), (Cue::Volume, &CUE_VOLUME), (Cue::Issue, &CUE_ISSUE),
    (Cue::Pages, &CUE_PAGES), (Cue::Meeting, &CUE_MEETING), (Cue::Periodical, &CUE_PERIODICAL),
    (Cue::Press, &CUE_PRESS), (Cue::University, &CUE_UNIVERSITY), (Cue::Genre, &CUE_GENRE),
    (Cue::Series, &CUE_SERIES), (Cue::Edition, &CUE_EDITION), (Cue::Online, &CUE_ONLINE),
];
/// Entries to a bucket of 16. The free slots keep searches short, and leave room for users' own words.
const LOAD: usize = 11;
/// Longer phrases are hardly ever printed exactly as they are listed.
const LONGEST_ENTRY: usize = 20;
/// A word counts as typical of a list when this many of its entries have it.
const TYPICAL: u32 = 4;
/// The largest word list, unpacked.
const LIST_LIMIT: usize = 256 << 20;

/// The names of the lists, as the command line gives them.
pub const LISTS: [(&str, Kinds); 9] = [
    ("family", Kinds::FAMILY),
    ("given", Kinds::GIVEN),
    ("place", Kinds::PLACE),
    ("publisher", Kinds::PUBLISHER),
    ("journal", Kinds::JOURNAL),
    ("conference", Kinds::CONFERENCE),
    ("institution", Kinds::INSTITUTION),
    ("month", Kinds::MONTH),
    ("common", Kinds::COMMON),
];

/// Reads a file with an entry on each line, plain or gzipped. No entry may be longer than a reference.
pub fn word_list(path: &Path) -> Result<Vec<String>> {
    let entry = |(number, line): (usize, &str)| {
        if line.len() > DEFAULT_LIMIT {
            let cause = Error::Limit { what: "the entry", limit: DEFAULT_LIMIT, unit: "bytes" };
            return Err(read::text::fault_on(number, format_args!("{cause}: put each on its own line")).in_file(path));
        }
        Ok(line.to_owned())
    };
    read::text::lines(&read::text::read_text(path, "the word list", LIST_LIMIT)?).map(entry).collect()
}

/// Entries for a dictionary.
#[derive(Clone, Debug, Default)]
pub struct Entries {
    kinds: BTreeMap<u32, u16>,
    /// How many journals, or bodies, have each word in their name.
    typical: BTreeMap<(u32, u16), u32>,
}

impl Entries {
    /// Adds a word or phrase to a list.
    pub fn add(&mut self, list: Kinds, phrase: &str) {
        let words = tokens(phrase);
        // An initial or a bare number would match everywhere.
        if matches!(words[..], [word] if matches!(word.shape, Shape::Initial | Shape::Letter) || word.shape.is_number())
        {
            return;
        }
        self.insert(list.0, &words);
        let typical_of = match list {
            Kinds::JOURNAL => Kinds::JOURNAL_WORD,
            Kinds::PUBLISHER | Kinds::INSTITUTION => Kinds::BODY_WORD,
            _ => return,
        };
        for word in words.chunks(1).filter(|word| word[0].shape.has_capital()) {
            *self.typical.entry((phrase_key(word), typical_of.0)).or_default() += 1;
        }
    }

    fn insert(&mut self, bits: u16, words: &[Token]) {
        if words.len() <= LONGEST_ENTRY {
            for length in 1..=words.len() {
                *self.kinds.entry(phrase_key(&words[..length])).or_default() |=
                    if length < words.len() { Kinds::BEGINNING.0 } else { bits };
            }
        }
    }

    /// The file of a dictionary with these entries, the cue words and all the entries of `base`.
    pub fn compile(mut self, base: Dictionary<'_>) -> Result<Vec<u8>> {
        for (cue, words) in CUES {
            words.iter().for_each(|word| self.insert((cue as u16) << 12, &tokens(word)));
        }
        for (&(key, bit), _) in self.typical.iter().filter(|(_, count)| **count >= TYPICAL) {
            *self.kinds.entry(key).or_default() |= bit;
        }
        let mut table =
            if base.0.0.is_empty() { TableBuilder::new(self.kinds.len(), LOAD) } else { TableBuilder::copy(base.0) };
        for (key, bits) in self.kinds {
            let full =
                || Error::Invalid("the dictionary is full: compile a new one from all the lists together".into());
            *table.entry(key).ok_or_else(full)? |= bits;
        }
        let buckets = table.table().0.as_bytes();
        let mut file = Writer::new(Vec::new(), FORMAT)?;
        file.section(IDENTITY, &le::U64::new(xxhash_rust::xxh3::xxh3_64(buckets)))?;
        file.section(ENTRIES, buckets)?;
        Ok(file.finish()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shoshi::dictionary::DictionaryFile;

    fn compiled(base: Dictionary<'_>, list: Kinds, phrase: &str) -> DictionaryFile {
        let mut entries = Entries::default();
        entries.add(list, phrase);
        DictionaryFile::open(entries.compile(base).unwrap().into()).unwrap()
    }

    #[test]
    fn look_up_survives_case_accents_stops_and_misread_letters() {
        let first = compiled(Dictionary::EMPTY, Kinds::JOURNAL, "Rev. Hydraul. Française");
        let second = compiled(first.dictionary(), Kinds::FAMILY, "佐々木");
        assert_eq!(second.dictionary().kinds("REV HYDRAUI FRANCAISE"), Kinds::JOURNAL);
        assert_eq!(second.dictionary().kinds("Rev. Hydraul."), Kinds::BEGINNING);
        assert_eq!(second.dictionary().kinds("佐 々 木"), Kinds::FAMILY);
        assert_ne!(first.identity(), second.identity());
    }

    #[test]
    fn every_cue_word_has_the_cue_of_its_list() {
        let file = compiled(Dictionary::EMPTY, Kinds::PLACE, "Oslo");
        for (cue, words) in CUES {
            words.iter().for_each(|word| assert_eq!(file.dictionary().kinds(word).cue(), cue, "{word}"));
        }
    }
}
