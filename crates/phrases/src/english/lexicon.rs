//! Which parts of speech a word can have, from WordNet. It lets the tagger read fields that it was not trained on.
//!
//! The table is sorted, and each item is 24 bits of a key's hash above 8 bits of classes. Verbs are found by their
//! stem, and adjectives and adverbs as they are spelt. A word that can only be a noun is left out, as most unknown
//! words are nouns anyway.

use super::stem::stem;
use shoshi::store::le;
use shoshi::tagger::{combine, hash};

#[derive(Clone, Copy)]
pub struct Lexicon<'a>(pub &'a [le::U32]);

impl Lexicon<'_> {
    /// The classes of a lower-case word.
    pub fn classes(self, word: &str) -> u64 {
        let find = |key: u32| {
            let found = self.0.binary_search_by_key(&key, |item| item.get() >> 8);
            found.map_or(0, |at| u64::from(self.0[at].get() & 0xff))
        };
        find(verb_key(word)) << 8 | find(modifier_key(word))
    }
}

fn verb_key(word: &str) -> u32 {
    (combine(1, hash(stem(word).as_bytes())) >> 40) as u32
}

fn modifier_key(word: &str) -> u32 {
    (hash(word.as_bytes()) >> 40) as u32
}

/// Builds the table from the `index.*` files in WordNet's folder.
pub fn build(wordnet: &std::path::Path) -> shoshi::Result<Vec<le::U32>> {
    use std::collections::BTreeMap;
    use std::io::BufRead;

    // For each lemma and part of speech: 0 if it is never that, or else 1 more than its senses seen in running text.
    let mut uses = BTreeMap::<String, [u32; 4]>::new();
    for (part, name) in ["index.noun", "index.verb", "index.adj", "index.adv"].into_iter().enumerate() {
        for line in shoshi::read::text::open(&wordnet.join(name))?.lines() {
            let line = line?;
            let fields: Vec<_> = line.split(' ').collect();
            let number = |at: usize| fields.get(at)?.parse::<u32>().ok();
            let attested = number(3).and_then(|pointers| number(5 + pointers as usize));
            if let Some(attested) = attested.filter(|_| fields[0].bytes().all(|byte| byte.is_ascii_lowercase())) {
                uses.entry(fields[0].into()).or_default()[part] = attested + 1;
            }
        }
    }
    let bits = |flags: &[bool]| flags.iter().fold(1, |bits, &flag| bits << 1 | u32::from(flag));
    let mut table = BTreeMap::new();
    for (word, [noun, verb, adjective, adverb]) in uses {
        if verb > 0 {
            table.insert(verb_key(&word), bits(&[noun > 0, noun >= verb]));
        }
        if adjective + adverb > 0 {
            table.insert(modifier_key(&word), bits(&[adjective > 0, adverb > 0, noun > 0, noun > adjective]));
        }
    }
    Ok(table.into_iter().map(|(key, classes)| (key << 8 | classes).into()).collect())
}
