//! LaTeX's bibliography, in a `.bbl` file or a paper's source.
//!
//! Each `\bibitem` is one reference to parse. biblatex's `\entry` has its fields apart already, so it becomes BibTeX.

use std::io::Read;

use super::records::{resolved_tex, tex};
use super::text::{not_utf8, read_whole};
use crate::{Error, Result};

const LARGEST: usize = 64 << 20;
/// Commands within the arguments of more commands than this are left out.
const DEEPEST: usize = 32;

/// The commands of bibliography styles: their names, their number of arguments, and what they print.
/// Any other that is no character prints nothing, so its arguments stand as text.
#[rustfmt::skip]
const MACROS: &[(&str, usize, &str)] = &[
    ("newblock quad qquad space relax enspace par , ; : \\ bibinitdelim bibnamedelima bibnamedelimb bibnamedelimi", 0, " "),
    ("/ - ! @", 0, ""),
    ("bibinfo bibfield foreignlanguage hyperlink Eprint eprint@", 2, "#2"),
    ("BibitemShut label selectlanguage hspace vspace bibliographystyle APACinsertmetastar APACmonth APACexlab CJKfamily \
      bibsfont noopsort SortNoop MR begin end", 1, ""),
    ("setcounter", 2, ""),
    ("href href@noop", 2, "#2"),
    ("bysame", 0, "———"),
    ("ldots", 0, "…"),
    ("BBA", 0, "\\& "),
    ("BCBL BCBT", 0, ", "),
    ("BPBI", 0, ". "),
    ("BHBI", 0, ".-"),
    ("bibinitperiod", 0, "."),
    ("bibrangedash", 0, "--"),
    ("BIn", 0, "In "),
    ("BED", 0, "Ed."),
    ("BEDS", 0, "Eds."),
    ("BPG", 0, "p."),
    ("BPGS", 0, "pp."),
    ("BVOL", 0, "Vol."),
    ("BEd", 0, "ed."),
    ("BOthers BOthersPeriod etal", 0, "et al."),
    ("APACrefYear", 1, "(#1)"),
    ("APACrefYearMonthDay", 3, "(#1)"),
    ("APACrefatitle APACrefbtitle", 2, "#2"),
    ("APACjournalVolNumPages", 4, "#1, #2(#3), #4"),
    ("APACaddressPublisher APACaddressInstitution", 2, "#1: #2"),
    ("enquote", 1, "“#1”"),
    ("showeprint", 1, " arXiv:#1"),
    ("showISBNx showISBN showISBNxiii", 1, " ISBN #1"),
    ("showISSN", 1, ""),
];
/// Commands whose argument is printed as it stands, each after what comes before it.
const VERBATIM: [(&str, &str); 6] =
    [("url", ""), ("path", ""), ("burl", ""), ("nolinkurl", ""), ("doi", "doi:"), ("doiurl", "doi:")];

/// What a bibliography holds.
pub enum Bibliography {
    /// A reference a line, in plain text.
    Lines(String),
    Bibtex(String),
}

pub fn is_bibliography(sample: &[u8]) -> bool {
    let has = |word: &str| memchr::memmem::find(sample, word.as_bytes()).is_some();
    has("\\begin{thebibliography}")
        || has("\\begin{mcitethebibliography}")
        || has("\\bibitem")
        || has("biblatex bbl format")
        || sample.starts_with(b"\\documentclass")
}

pub fn read(source: impl Read) -> Result<Bibliography> {
    let bytes = read_whole(source, "the LaTeX file", LARGEST)?;
    let source = str::from_utf8(&bytes).map_err(|error| not_utf8(&bytes, error))?;
    let source: String = source.split_inclusive(['\n', '\r']).map(without_comment).collect();
    let lines: String = after_each(&source, "\\bibitem").map(|item| line(item) + "\n").collect();
    if !lines.is_empty() {
        return Ok(Bibliography::Lines(lines));
    }
    let entries: String = after_each(&source, "\\entry").map(bibtex).collect();
    let advice = "this LaTeX has no \\bibitem: give the .bib file, or the .bbl that BibTeX wrote";
    if entries.is_empty() { Err(Error::Invalid(advice.into())) } else { Ok(Bibliography::Bibtex(entries)) }
}

/// The text from each use of a command up to the next. The preamble may define `\bibitemStop` and its like.
fn after_each<'a>(text: &'a str, command: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(command).skip(1).filter(|rest| rest.trim_start().starts_with(['[', '{']))
}

/// A line without its comment, which takes the line's end with it. In an address, `%20` is no comment.
fn without_comment(line: &str) -> &str {
    let is_escape = |at: usize| {
        line[..at].ends_with('\\')
            || line.as_bytes()[at + 1..]
                .first_chunk()
                .is_some_and(|pair: &[u8; 2]| at > 0 && pair.iter().all(u8::is_ascii_hexdigit))
    };
    line.match_indices('%').find(|&(at, _)| !is_escape(at)).map_or(line, |(at, _)| &line[..at])
}

/// Takes the group that starts a text, if one does.
fn group<'a>(text: &mut &'a str, [open, close]: [char; 2]) -> Option<&'a str> {
    let (inner, mut depth) = (text.trim_start().strip_prefix(open)?, 0);
    let end = inner.find(|sign| {
        let ends = sign == close && depth == 0;
        depth += i32::from(sign == '{') - i32::from(sign == '}');
        ends
    });
    *text = end.map_or("", |end| &inner[end + 1..]);
    Some(&inner[..end.unwrap_or(inner.len())])
}

/// Takes a command's next argument, and drops an optional one before it.
fn argument<'a>(text: &mut &'a str) -> &'a str {
    group(text, ['[', ']']);
    group(text, ['{', '}']).unwrap_or_default()
}

fn line(item: &str) -> String {
    let mut item = ["\\end{thebibliography}", "\\end{mcite", "\\mciteBstWouldAddEndPunct", "\\PrintBackRefs"]
        .iter()
        .fold(item, |item, end| item.split(end).next().unwrap_or_default());
    argument(&mut item);
    let expanded = expand(item, 0);
    let text = resolved_tex(&expanded).unwrap_or(expanded);
    let mut parts = text.split('\\');
    let first = parts.next().into_iter();
    let text: String = first.chain(parts.map(|part| part.trim_start_matches(is_in_name))).collect();
    // An argument that is empty leaves its punctuation behind.
    let tidied = [("``", "“"), ("''", "”"), ("()", ""), (" ,", ","), (",,", ","), (", .", "."), (". : ", ". ")];
    tidied.iter().fold(tex::plain(&text).into_owned(), |text, (from, to)| text.replace(from, to))
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphabetic() || letter == '@'
}

/// TeX without formulas, and with what the style's own commands print in their place.
fn expand(mut rest: &str, depth: usize) -> String {
    let (mut out, mut is_formula) = (String::new(), false);
    while let Some(first) = rest.chars().next().filter(|_| depth < DEEPEST) {
        rest = &rest[first.len_utf8()..];
        match first {
            '$' => is_formula ^= true,
            '^' | '_' if is_formula => {}
            _ if first.is_control() => out.push(' '),
            '\\' => rest = command(rest, depth, &mut out),
            _ => out.push(first),
        }
    }
    out
}

/// Prints the command that starts a text, and gives the text after what it takes.
fn command<'a>(text: &'a str, depth: usize, out: &mut String) -> &'a str {
    let letters = text.len() - text.trim_start_matches(is_in_name).len();
    let (name, after) = text.split_at(letters.max(text.chars().next().map_or(0, char::len_utf8)));
    let mut rest = if letters > 0 { after.trim_start() } else { after };
    if let Some(&(_, count, template)) = MACROS.iter().find(|known| known.0.split_whitespace().any(|one| one == name)) {
        let arguments: Vec<_> = (0..count).map(|_| argument(&mut rest)).collect();
        let mut pieces = template.split('#');
        out.extend(pieces.next());
        for (number, piece) in pieces.map(|piece| (usize::from(piece.as_bytes()[0] - b'1'), &piece[1..])) {
            out.extend([&expand(arguments[number], depth + 1), piece]);
        }
        // The link is often the only place where the DOI stands.
        if name == "href"
            && let Some((_, doi)) = arguments[0].split_once("doi.org/").or(arguments[0].split_once("\\doibase"))
            && !arguments[1].contains("10.")
        {
            let end = format!(" doi:{}", verbatim(doi.trim()));
            return finish_with(rest, &end, depth, out);
        }
    } else if let Some((_, prefix)) = VERBATIM.iter().find(|known| known.0 == name) {
        let address = verbatim(argument(&mut rest));
        out.extend([if address.contains("doi") { "" } else { prefix }, &address]);
    } else if name.trim().is_empty() {
        out.push(' ');
    } else if name == "penalty" {
        rest = rest.trim_start_matches(|digit: char| digit.is_ascii_digit()).trim_start();
    } else if name == "hskip" {
        // IEEEtran's space before a publisher: `\hskip 1em plus 0.5em minus 0.4em\relax`.
        rest = rest.trim_start_matches(|sign: char| matches!(sign, '0'..='9' | 'a'..='z' | '.' | ' ' | '\n'));
    } else {
        out.extend(["\\", name]);
        return after;
    }
    rest
}

/// Prints all the rest, and then `end`.
fn finish_with(rest: &str, end: &str, depth: usize, out: &mut String) -> &'static str {
    out.extend([expand(rest, depth + 1).trim_end(), end]);
    ""
}

/// TeX that prints an address.
fn verbatim(address: &str) -> String {
    address.replace(['{', '}', '\\'], "").replace('~', "\\textasciitilde{}").replace("--", "-{}-").replace('$', "\\$")
}

/// One of biblatex's entries, from after its `\entry`.
fn bibtex(mut entry: &str) -> String {
    let (key, kind) = (argument(&mut entry), argument(&mut entry));
    let mut out = format!("@{kind}{{{key},\n");
    let mut add = |name: &str, value: &str| out.extend([name, " = {", value, "},\n"]);
    for mut field in after_each(entry, "\\field") {
        add(argument(&mut field), &expand(argument(&mut field), 0));
    }
    for (name, lines) in entry.split("\\endverb").filter_map(|text| text.rsplit_once("\\verb{")?.1.split_once('}')) {
        add(name, &lines.split("\\verb").map(str::trim).collect::<String>());
    }
    let has_more: Vec<_> = after_each(entry, "\\true").map(|mut flag| argument(&mut flag)).take(DEEPEST).collect();
    for (command, skipped, read) in [("\\list", 1, item as fn(&str) -> String), ("\\name", 2, person)] {
        for mut field in after_each(entry, command) {
            let name = argument(&mut field);
            (0..skipped).for_each(|_| _ = argument(&mut field));
            let mut items = argument(&mut field);
            let mut items: Vec<_> = std::iter::from_fn(|| group(&mut items, ['{', '}'])).map(read).collect();
            items.extend(has_more.contains(&&*format!("more{name}")).then(|| "others".into()));
            add(name, &items.join(" and "));
        }
    }
    out + "}\n"
}

fn item(text: &str) -> String {
    expand(text, 0)
}

/// A name in BibTeX's form, from `{hash=…}{family={Moss}, given={Karen}}`.
fn person(text: &str) -> String {
    let part = |key: &str| text.split_once(key).map_or(String::new(), |(_, mut rest)| item(argument(&mut rest)));
    match ["prefix=", "family=", "suffix=", "given="].map(part) {
        [_, family, _, given] if given.is_empty() => format!("{{{family}}}"),
        [prefix, family, suffix, given] if suffix.is_empty() => format!("{prefix} {family}, {given}"),
        [prefix, family, suffix, given] => format!("{prefix} {family}, {suffix}, {given}"),
    }
}
