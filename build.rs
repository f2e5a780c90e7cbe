//! Compiles `languages/*.txt` into the statics of `src/language`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::{env, fs, path::Path};

type Lists = BTreeMap<String, Vec<(String, u16)>>;

fn main() {
    println!("cargo::rerun-if-changed=languages");
    let (mut lists, mut codes) = (Lists::new(), Vec::new());
    let entries = fs::read_dir("languages").expect("the folder of languages");
    let mut paths = Vec::from_iter(entries.map(|entry| entry.expect("a file of languages").path()));
    paths.sort();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "txt")) {
        let text = fs::read_to_string(path).expect("a language in UTF-8");
        read(&text, codes.len() as u16, &mut lists)
            .unwrap_or_else(|line| panic!("{}:{line}: not `list: word | word`", path.display()));
        codes.extend(path.file_stem());
    }
    let mut code = format!("/// The languages' codes, by their numbers.\npub static CODES: &[&str] = &{codes:?};\n");
    for (name, mut words) in lists {
        // The order that `Words` expects: by the low bits of the first character, and then the longest first.
        let group = |word: &str| word.chars().next().map(|first| first as u32 % 32);
        words.sort_by_key(|(word, value)| (group(word), Reverse(word.len()), word.clone(), *value));
        words.dedup_by(|word, kept| word.0 == kept.0);
        let constant = name.to_uppercase().replace(['.', '-'], "_");
        writeln!(code, "/// `{name}`\npub static {constant}: Words = Words::new(&{words:?});").unwrap();
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("lexicon.rs"), code).expect("room for the lexicon");
}

/// Adds a language's words to their lists, or gives the number of a bad line.
fn read(text: &str, language: u16, lists: &mut Lists) -> Result<(), usize> {
    let (mut name, mut count) = ("", 0);
    for (number, line) in (1_usize..).zip(text.trim_start_matches('\u{feff}').lines()) {
        if line.starts_with('#') || line.trim().is_empty() {
            continue;
        }
        let mut words = line;
        if !line.starts_with(char::is_whitespace) {
            ((name, words), count) = (line.split_once(':').ok_or(number)?, 0);
        }
        for word in words.split('|').map(str::trim).filter(|word| !word.is_empty()) {
            count = if name.ends_with('@') { language } else { count + u16::from(name.ends_with('#')) };
            let valued = word.rsplit_once('=').filter(|(word, _)| !word.is_empty());
            let (word, value) =
                valued.and_then(|(word, value)| Some((word, value.parse().ok()?))).unwrap_or((word, count));
            let list = lists.entry(name.trim_end_matches(['#', '@']).into()).or_default();
            list.push((word.into(), value));
            // Matching ignores the case of ASCII letters alone.
            let first = word.chars().next().filter(|first| !first.is_ascii() && first.to_uppercase().ne([*first]));
            list.extend(first.map(|first| (format!("{}{}", first.to_uppercase(), &word[first.len_utf8()..]), value)));
            if word.contains(|letter: char| !letter.is_ascii() && letter.is_lowercase() && letter != 'ß') {
                list.push((word.to_uppercase(), value));
            }
        }
    }
    Ok(())
}
