//! LaTeX's `thebibliography`, in a `.bbl` file or a paper's source: each `\bibitem` is one reference.

use std::io::Read;

use unicode_normalization::UnicodeNormalization;

use super::text::{not_utf8, read_whole};
use crate::{Error, Result};

const LARGEST: usize = 64 << 20;
/// Commands whose first argument is not printed.
const SILENT_ARGUMENT: &str = "bibinfo bibfield href href@noop Eprint BibitemShut label selectlanguage foreignlanguage hspace vspace \
                               bibliographystyle setcounter showeprint APACinsertmetastar";
#[rustfmt::skip]
const ACCENTS: [(&str, char); 14] = [
    ("`", '\u{300}'), ("'", '\u{301}'), ("^", '\u{302}'), ("~", '\u{303}'), ("=", '\u{304}'), ("u", '\u{306}'), (".", '\u{307}'),
    ("\"", '\u{308}'), ("r", '\u{30A}'), ("H", '\u{30B}'), ("v", '\u{30C}'), ("d", '\u{323}'), ("c", '\u{327}'), ("k", '\u{328}'),
];
/// Each command that prints something, with that after a colon.
const SIGNS: &str = "ss:ß o:ø O:Ø l:ł L:Ł ae:æ AE:Æ oe:œ OE:Œ aa:å AA:Å i:i j:j S:§ ldots:… dots:… textendash:– textemdash:— bysame:——— \
                     TeX:TeX LaTeX:LaTeX alpha:α beta:β gamma:γ delta:δ mu:μ pi:π sigma:σ lambda:λ Lambda:Λ Delta:Δ times:× &:& %:% _:_ #:# $:$";

pub fn is_bibliography(sample: &[u8]) -> bool {
    let has = |word: &str| memchr::memmem::find(sample, word.as_bytes()).is_some();
    has("\\begin{thebibliography}")
        || has("\\bibitem")
        || has("biblatex bbl format")
        || sample.starts_with(b"\\documentclass")
}

/// The references as plain text, one to a line.
pub fn lines(source: impl Read) -> Result<String> {
    let bytes = read_whole(source, "the LaTeX file", LARGEST)?;
    let source = str::from_utf8(&bytes).map_err(|error| not_utf8(&bytes, error))?;
    let source: String = source.split_inclusive(['\n', '\r']).map(without_comment).collect();
    let mut lines = String::new();
    // The preamble may define `\bibitemStop` and its like.
    for item in source.split("\\bibitem").skip(1).filter(|item| item.trim_start().starts_with(['[', '{'])) {
        let item = item.split("\\end{thebibliography}").next().unwrap_or_default();
        let text = plain(after_group(after_group(item, ['[', ']']), ['{', '}']));
        lines.extend([&text.split_whitespace().collect::<Vec<_>>().join(" "), "\n"]);
    }
    if lines.is_empty() {
        return Err(Error::Invalid(
            "this LaTeX has no \\bibitem: give the .bib file, or the .bbl that BibTeX wrote".into(),
        ));
    }
    Ok(lines)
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

/// The text after the group that starts it, if one does.
fn after_group(text: &str, [open, close]: [char; 2]) -> &str {
    let Some(inner) = text.trim_start().strip_prefix(open) else { return text };
    let mut depth = 0;
    let end = inner.find(|sign| {
        let ends = sign == close && depth == 0;
        depth += i32::from(sign == '{') - i32::from(sign == '}');
        ends
    });
    end.map_or("", |end| &inner[end + 1..])
}

fn plain(mut rest: &str) -> String {
    let (mut out, mut accent) = (String::new(), None);
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        let length = out.len();
        match first {
            '{' | '}' | '$' => {}
            '~' => out.push(' '),
            ' ' if accent.is_some() => {}
            '\\' => {
                let letters = rest.bytes().take_while(|&byte| byte.is_ascii_alphabetic() || byte == b'@').count();
                let name;
                (name, rest) = rest.split_at(letters.max(rest.chars().next().map_or(0, char::len_utf8)));
                rest = if letters > 0 { rest.trim_start() } else { rest };
                accent = ACCENTS.iter().find(|accent| accent.0 == name).map(|accent| accent.1).or(accent);
                rest = command(name, rest, &mut out);
            }
            _ => out.push(first),
        }
        if out.len() > length {
            out.extend(accent.take());
        }
    }
    out.replace("---", "—").replace("--", "–").replace("``", "“").replace("''", "”").nfc().collect()
}

/// Prints what a command prints, and gives the text after what it takes.
fn command<'a>(name: &str, rest: &'a str, out: &mut String) -> &'a str {
    match name {
        " " | "\n" | "," | ";" | "\\" | "newblock" | "quad" | "space" | "relax" => out.push(' '),
        "penalty" => return rest.trim_start_matches(|digit: char| digit.is_ascii_digit()).trim_start(),
        // IEEEtran's space before a publisher: `\hskip 1em plus 0.5em minus 0.4em\relax`.
        "hskip" => {
            return rest.trim_start_matches(|sign: char| {
                sign.is_ascii_digit() || sign.is_ascii_lowercase() || ". \n".contains(sign)
            });
        }
        "url" | "doi" | "path" => {
            let after = after_group(rest, ['{', '}']);
            out.push_str(if name == "doi" { "doi:" } else { "" });
            out.extend(rest[..rest.len() - after.len()].chars().filter(|sign| !"{}\\".contains(*sign)));
            return after;
        }
        _ if SILENT_ARGUMENT.split_whitespace().any(|one| one == name) => {
            return after_group(rest, ['{', '}']).trim_start();
        }
        _ => out.extend(SIGNS.split_whitespace().find_map(|sign| sign.strip_prefix(name)?.strip_prefix(':'))),
    }
    rest
}
