//! What a hyphen at the end of a line means. The list finder joins rows by the same rule.

use super::words::{is_one_of, split_run};

/// Words after which a hyphen is part of the spelling.
#[rustfmt::skip]
const FIRST_HALVES: &[&str] = &[
    "self", "well", "long", "short", "high", "low", "large", "small", "cross", "real", "non", "half", "quasi", "two",
    "three", "four", "five", "first", "second", "third", "double", "single", "open", "full", "fine", "decision", "socio",
    "middle", "ill", "meta", "follow", "age", "sex", "left", "right", "twenty", "end",
];

/// Words before which a hyphen is part of the spelling.
#[rustfmt::skip]
const SECOND_HALVES: &[&str] = &[
    "based", "term", "driven", "induced", "related", "scale", "specific", "dependent", "independent", "oriented", "aware",
    "free", "level", "like", "mediated", "associated", "controlled", "dimensional", "century", "making", "assisted",
    "resolution", "order", "wide", "rich", "resistant", "sensitive", "friendly", "centred", "centered", "derived",
    "supervised", "efficient", "income", "year", "speaking", "guided", "linked", "binding", "tolerant", "analysis", "up",
];

/// Starts and ends of words that are no words themselves, and overrule the two lists above.
#[rustfmt::skip]
const AFFIXES: &[&str] = &[
    "in", "un", "re", "de", "dis", "inter", "co", "cor", "pre", "bio", "psycho", "multi", "world", "nation",
    "ing", "ings", "er", "ers", "est", "ed", "ity", "ities", "age", "ages", "ly", "ness", "ish", "ism", "ist", "istic",
    "way", "ways", "land", "lands", "holder", "holders", "light", "lights", "road", "roads", "ary", "teen", "teenth",
    "ual", "uality", "ize", "ized", "ization", "isation", "logical", "logy", "ology", "bolic", "bolism", "bolite", "bolites",
    "phor", "phors", "physics", "data", "static", "stasis", "sense", "fare", "comings", "less", "fold", "ton", "ner", "lich",
    "man", "mans", "come", "ington", "wood", "ell", "ette", "schule", "schulen", "ität", "ismus",
];

/// Words before which a hyphen hangs on purpose, as in `pre- and postwar`.
const CONJUNCTIONS: &[&str] =
    &["and", "or", "und", "oder", "bis", "bzw", "sowie", "et", "ou", "y", "e", "och", "og", "vs", "versus"];

/// Starts of words that are left hanging before `to`, which otherwise ends a word such as `Toron- to`.
#[rustfmt::skip]
const SCALES: &[&str] = &[
    "femto", "pico", "nano", "micro", "milli", "meso", "macro", "pre", "post", "early", "mid", "medium", "late", "near",
    "sub", "intra", "inter", "mono", "uni", "hypo", "hyper", "infra", "ultra",
];

/// The job of a hyphen before a break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hyphen {
    /// It stands for the rest of a compound, and a space follows it.
    Hanging,
    /// It belongs to the word.
    Spelt,
    /// It only breaks the line.
    Breaking,
}

impl Hyphen {
    /// The hyphen between two texts. `capitals` says that they are set in capitals throughout.
    pub fn between(left: &str, right: &str, capitals: bool) -> Self {
        let first = left.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let (second, rest) = split_run(right, char::is_alphabetic);
        if is_conjunction(first, second, rest) {
            return Self::Hanging;
        }
        let continues = if capitals { !second.is_empty() } else { second.starts_with(char::is_lowercase) };
        if !continues || first.chars().nth(1).is_none() || !(capitals || first.ends_with(char::is_lowercase)) {
            return Self::Spelt;
        }
        let is_link = |word| is_one_of(word, &["of", "the", "to", "and", "by", "on", "in", "a", "as"]);
        let in_chain = left[..left.len() - first.len()].ends_with('-');
        let is_compound = (is_one_of(first, FIRST_HALVES) || is_one_of(second, SECOND_HALVES))
            && !is_one_of(first, AFFIXES)
            && !is_one_of(second, AFFIXES);
        if is_compound || (in_chain && is_link(first)) || (rest.starts_with('-') && is_link(second)) {
            Self::Spelt
        } else {
            Self::Breaking
        }
    }
}

/// Whether `word` joins the half-word `first` to a compound in `rest`.
fn is_conjunction(first: &str, word: &str, rest: &str) -> bool {
    let rest = if matches!(word, "bzw" | "vs") { rest.trim_start_matches('.') } else { rest };
    if !rest.starts_with(|c: char| c.is_whitespace() || c == '/') {
        return false;
    }
    let next = rest.split_whitespace().next().unwrap_or_default();
    match word {
        "to" | "TO" => {
            first.is_empty()
                || is_one_of(first, SCALES)
                || is_one_of(first, FIRST_HALVES)
                || next.trim_end_matches('-').contains('-')
        }
        "als" => next == "auch",
        _ => is_one_of(word, CONJUNCTIONS),
    }
}
