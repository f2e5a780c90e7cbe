//! Plain text, as `pdftotext` writes it or as people type it, Markdown included.

use super::Paper;
use super::references::without_references;
use crate::section::{Outline, Section, heads_references};
use shoshi::lists::ListModel;

pub fn read(text: &str, lists: &ListModel) -> Paper {
    let text = without_references(&text.replace("\r\n", "\n").replace('\r', "\n"), lists).replace('\x0c', "\n");
    // The first line of a converted PDF is seldom its title, and a wrong source is worse than the file's name.
    let title = text.trim_start().strip_prefix("# ").and_then(|rest| rest.lines().next()).unwrap_or_default();
    let mut paper = Paper { title: title.trim().into(), ..Paper::default() };
    let mut outline = Outline::default();
    let mut section = Some(Section::Other);
    let mut paragraph = String::new();
    let half = text.lines().count() / 2;
    for (number, line) in text.lines().map(str::trim).chain(["# References"]).enumerate() {
        let heading = heading(line);
        // A page or column may end in mid-sentence, so a blank line parts paragraphs only after a full stop.
        if heading.is_some() || line.is_empty() && paragraph.ends_with(['.', '?', '!', ':']) {
            let finished = std::mem::take(&mut paragraph);
            paper.sections.extend(section.filter(|_| !finished.is_empty()).map(|section| (section, finished)));
        }

        let rest = match heading {
            // So early, it is in a table of contents or a column that was read out of turn.
            Some((heading, _)) if number < half && heads_references(heading) => "",
            Some((heading, rest)) => {
                let nested = line.starts_with("###");
                section = (!heads_references(heading)).then(|| outline.enter(heading, nested));
                rest
            }
            None => line,
        };
        // A line without a letter is a page number or part of a table.
        if rest.contains(char::is_alphabetic) {
            paragraph.extend([if paragraph.is_empty() { "" } else { " " }, rest]);
        }
    }
    paper
}

/// The heading that a line holds, and the text that runs on after it.
fn heading(line: &str) -> Option<(&str, &str)> {
    if let Some(heading) = line.strip_prefix('#').map(|rest| rest.trim_start_matches('#')) {
        return heading.strip_prefix(' ').map(|heading| (heading, ""));
    }
    if let Some((word, rest)) =
        line.split_once([':', '.', '—']).filter(|(word, _)| word.eq_ignore_ascii_case("abstract"))
    {
        return word.starts_with('A').then_some((word, rest));
    }
    let is_number = |word: &str| {
        let is_small = |part: &str| part.parse::<u8>().is_ok_and(|number| number < 20);
        word.trim_end_matches('.').split('.').all(is_small)
            || word.strip_suffix('.').is_some_and(|numeral| numeral.chars().all(|letter| "IVX".contains(letter)))
    };
    let numbered = line.split_once(char::is_whitespace).filter(|(number, _)| is_number(number));
    let words = numbered.map_or(line, |(_, words)| words.trim_start());
    let count = words.split_whitespace().count();
    let is_heading = words.starts_with(char::is_uppercase)
        && count <= if numbered.is_some() { 7 } else { 4 }
        && !words.trim_end_matches(['.', ':']).contains(|mark: char| mark.is_numeric() || ",.;=()".contains(mark))
        && (numbered.is_some() && !words.ends_with('.') || is_standard(words));
    is_heading.then_some((line, ""))
}

/// Whether the words are a usual heading, unlike a short line of prose such as `The results differ.`
fn is_standard(words: &str) -> bool {
    let capitalised = words.split_whitespace().all(|word| word.len() < 4 || word.starts_with(char::is_uppercase));
    let first_two = words.split_whitespace().take(2).collect::<Vec<_>>().join(" ");
    let opens_with_cue = !words.ends_with('.') && !words.starts_with("The ") && Section::named(&first_two).is_some();
    heads_references(words)
        || Section::named(words).is_some() && capitalised
        || opens_with_cue
        || Section::named(words) == Some(Section::Method) && words.contains(" and ")
}
