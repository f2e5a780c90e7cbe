//! Tells bodies from people, in scripts with spaces.

use smallvec::SmallVec;

use super::Setting;
use super::western::{has_initials, is_initials, is_particle};
use crate::dictionary::{Dictionary, Kinds};
use crate::record::words::{after, before, is_one_of};

/// Starts of words that name a kind of body, in lower case and in order.
#[rustfmt::skip]
const STEMS: &[&str] = &[
    "academ", "académ", "administra", "agence", "agencia", "agency", "agentur", "akademie", "alliance", "arbeitsgr",
    "arbeitskreis", "asociaci", "assembly", "associa", "authority", "bibliot", "bundes", "coalition", "collabor",
    "comisi", "comiss", "comité", "commission", "committee", "conference", "congress", "conseil", "consejo", "conselho",
    "consorti", "contributors", "corporation", "departa", "department", "developers", "directorate", "division",
    "europe", "federa", "fondation", "fondazione", "foundation", "fundaci", "fundaç", "fédéra", "gesellschaft",
    "gobierno", "government", "hospital", "initiative", "institu", "internation", "investigators", "istituto",
    "kommission", "laborato", "library", "minist", "museum", "nacional", "nation", "nazionale", "network", "observato",
    "organis", "organiz", "parliament", "partnership", "program", "project", "research", "secretar", "senats",
    "sociedad", "societ", "société", "statisti", "stiftung", "subcommittee", "survey", "taskforce", "technolog",
    "universi", "verband", "verein", "workgroup", "комитет", "министерств", "правительств",
];

/// Whole words that do so.
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "inc", "ltd", "llc", "plc", "gmbh", "corp", "company", "group", "groupe", "grupo", "team", "panel", "bureau", "office",
    "council", "centre", "center", "centers", "centres", "centro", "college", "school", "service", "services", "board",
    "trust", "fund", "union", "forum", "bank", "banco", "banque", "church", "press", "court", "army", "force", "club",
    "systems", "health", "world", "united", "federal", "global", "labs", "lab", "news", "staff", "amt", "city", "study", "museums", "archives", "archive", "heritage", "environment", "energy", "transport", "water", "education", "police", "guild", "league", "unit", "commons", "media", "software", "solutions", "industries", "consulting", "associates", "partners", "wildlife", "forestry", "fisheries", "royal", "american", "british", "canadian", "australian", "scottish", "deutsche", "deutscher", "deutsches", "stadt",
];

/// Words that join the parts of a body's name, and of no person's.
const LINKS: &[&str] = &["of", "for", "the", "on", "für", "pour", "para", "voor", "sur"];

/// Those of the words above that name what a body deals with, or a part of it, and so start no new body.
#[rustfmt::skip]
const SUBJECTS: &[&str] = &[
    "research", "health", "services", "technology", "statistics", "division", "heritage", "environment", "energy",
    "transport", "water", "education", "media", "wildlife", "forestry", "fisheries",
];

const GERMAN_ENDINGS: &[&str] =
    &["verband", "gesellschaft", "ministerium", "institut", "zentrum", "anstalt", "regierung", "esamt"];

fn is_body_word(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    if word.len() < 3 {
        return false;
    }
    let has_stem = if word.is_ascii() {
        let start = [0, 1].map(|at| word.as_bytes()[at].to_ascii_lowercase());
        let from = STEMS.partition_point(|stem| stem.as_bytes()[0] < start[0]);
        let mut likely = STEMS[from..].iter().take_while(|stem| stem.as_bytes()[0] == start[0]);
        likely.any(|stem| stem.as_bytes()[1] == start[1] && after(word, stem).is_some())
    } else {
        let lower = word.to_lowercase();
        STEMS.iter().any(|stem| lower.starts_with(stem))
    };
    has_stem
        || is_one_of(word, WORDS)
        || (word.len() > 8 && GERMAN_ENDINGS.iter().any(|ending| before(word, ending).is_some()))
}

pub fn is_legal_form(word: &str) -> bool {
    is_one_of(word, &["inc", "ltd", "co", "corp"])
}

/// A body's name without the dot that ends the sentence.
pub fn without_closing_dot(name: &str) -> &str {
    let is_whole_word =
        |rest: &&str| rest.rsplit(' ').next().is_some_and(|last| !last.contains('.') && !is_legal_form(last));
    name.strip_suffix('.').filter(is_whole_word).unwrap_or(name)
}

/// Whether a span's words show that it is a body.
pub fn is_body(name: &str, dictionary: Dictionary<'_>) -> bool {
    let words = || name.split([' ', ',']).filter(|word| !word.is_empty());
    let is_linked = words().any(|word| LINKS.contains(&word) || matches!(word, "OF" | "FOR" | "The"));
    if !is_linked && !words().any(is_body_word) {
        return name.starts_with(|c: char| c.is_ascii_digit()) || name.ends_with(" & Co.") || name.ends_with(" e.V.");
    }
    // `Church K`, `W. H. Press` and `Kenneth Church` are people, but `U.S. Army` and `UK Government` are not.
    let (mut plain, mut initials) = (0, 0);
    for word in words().filter(|word| !is_particle(word)) {
        let is_country = matches!(word, "U.S." | "US" | "UK" | "U.K." | "EU" | "UN") && name.starts_with(word);
        *(if is_initials(word) && !is_country { &mut initials } else { &mut plain }) += 1;
    }
    let is_surname = |word: &str| is_one_of(word, WORDS) && dictionary.kinds(word).has(Kinds::FAMILY);
    let is_given = |word: &str| dictionary.kinds(word).has(Kinds::GIVEN) && !is_body_word(word);
    let leads_undotted = words().next().is_some_and(|word| is_initials(word) && word.len() > 1 && !word.contains('.'));
    let is_person = match (plain, name.split_once(", ")) {
        _ if is_linked => false,
        (1, _) => initials > 0 && !leads_undotted,
        (2, Some((family, given))) => !family.contains(' ') && !is_body_word(given),
        (2, None) => words().next().is_some_and(is_given) && words().next_back().is_some_and(is_surname),
        // A list of people, one of them called Church.
        _ => initials >= 2 && name.contains(','),
    };
    !is_person
}

/// Whether a name with no initials and no comma is a body, by what the dictionary knows of its words.
pub fn is_unknown_as_person(words: &[&str], Setting { dictionary, before_year, .. }: Setting<'_>) -> bool {
    let kinds: SmallVec<[Kinds; 6]> = words.iter().map(|word| dictionary.kinds(word)).collect();
    let [first, .., last] = kinds[..] else { return false };
    let is_plain_word = |(word, kinds): (&&str, &Kinds)| {
        word.len() > 4 && kinds.has(Kinds::COMMON) && !kinds.has(Kinds::FAMILY) && !kinds.has(Kinds::GIVEN)
    };
    let is_unlikely = before_year || (words.len() > 2 && !last.has(Kinds::FAMILY));
    // Without a list of names, being unknown says nothing.
    let knows_names = || dictionary.kinds("John").has(Kinds::GIVEN);
    let has_given_name = first.has(Kinds::GIVEN) || last.has(Kinds::GIVEN);
    words.iter().any(|word| word.len() > 5 && word.chars().all(char::is_lowercase))
        || (words.iter().zip(&kinds).any(is_plain_word) && (before_year || !has_given_name))
        || (!has_given_name && is_unlikely && knows_names())
}

/// Whether two neighbouring spans are one body, like `Food and Agriculture Organization`.
pub fn is_one_body(left: &str, right: &str, dictionary: Dictionary<'_>) -> bool {
    if has_initials(right) || (has_initials(left) && !left.starts_with('U')) {
        return false;
    }
    let is_fragment = |part: &str| {
        let first = part.split(' ').next().unwrap_or_default();
        !part.contains(',')
            && part.contains(char::is_lowercase)
            && !(part.contains(' ') && dictionary.kinds(first).has(Kinds::GIVEN))
    };
    // A body that names its subject after `of` or `for` goes on until another body starts.
    let names_subject = left.split(' ').any(|word| LINKS.contains(&word));
    let right_head = right.split(' ').any(|word| is_body_word(word) && !is_one_of(word, SUBJECTS));
    match (is_body(left, dictionary), right_head) {
        (true, false) => names_subject && is_fragment(right),
        (false, true) => is_fragment(left) && left.split(' ').count() <= 2,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn stems_are_in_order() {
        assert_eq!(super::STEMS.windows(2).find(|pair| pair[0] >= pair[1] || pair[1].starts_with(pair[0])), None);
    }
}
