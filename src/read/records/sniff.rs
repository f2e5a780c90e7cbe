//! Which kind of export a file is, by its start.

use super::table::{Holds, Layout};
use super::tagged::Syntax;
use super::{markup, works};

/// How many lines may stand above the first record of a file that could also be a list or a page. Databases name
/// themselves, the date and the search there.
const PREFACE_LINES: usize = 8;

pub enum Export {
    Json,
    Bibtex,
    Tagged(Syntax),
    Xml(&'static str),
    Table(Layout, &'static str),
    /// JSON, a table or tagged text that we do not know, with the message for it.
    Unknown(String),
}

impl Export {
    /// The kind of a file that starts like this. `must_be` says that nothing else is wanted, so a long preface is one.
    pub fn of(sample: &[u8], must_be: bool) -> Option<Self> {
        if let Some(format) = markup::format_of(sample) {
            return Some(Self::Xml(format));
        }
        if let Some(json) = Json::of(sample) {
            return match json {
                Json::Lines if !must_be => None,
                Json::Lines | Json::Records => Some(Self::Json),
                Json::Unknown => Some(Self::Unknown(works::UNKNOWN.into())),
            };
        }
        let text = || Self::of_text(sample, if must_be { usize::MAX } else { PREFACE_LINES });
        text().or_else(|| Self::of_table(Layout::of(sample)?)).or_else(|| Self::unreadable(sample))
    }

    /// Records that no reader takes, and whose lines are no references either.
    fn unreadable(sample: &[u8]) -> Option<Self> {
        let lines = || sample.split(|&byte| matches!(byte, b'\n' | b'\r'));
        let has =
            |tags: [&str; 2]| lines().take(40).any(|line| tags.iter().any(|tag| line.starts_with(tag.as_bytes())));
        let first = lines().next()?;
        let is_wrapped =
            (first.starts_with(b"```") || first.starts_with(b"//")) && Json::of(&sample[first.len()..]).is_some();
        let cause = if is_wrapped {
            "JSON under a comment or in a Markdown fence: remove those lines"
        } else if has(["TI ", "T1 "]) && has(["AU ", "A1 "]) {
            "tagged records of an unknown kind: export them as RIS, with a TY line in each"
        } else {
            return None;
        };
        Some(Self::Unknown(cause.into()))
    }

    fn of_text(sample: &[u8], preface: usize) -> Option<Self> {
        let lines = sample.split(|&byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
        let is_comment = |line: &[u8]| line.is_empty() || line.starts_with(b"%") && !line.starts_with(b"%0 ");
        let mut lines = lines.filter(|line| {
            !is_comment(line) && Syntax::Ris.split(line).is_none_or(|(tag, _)| tag.eq_ignore_ascii_case(b"TY"))
        });
        lines.by_ref().take(preface.saturating_add(1)).find_map(|line| match line {
            [b'@', rest @ ..] => {
                let kind = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
                let is_entry = match rest[kind..].trim_ascii_start() {
                    [b'{', ..] => true,
                    // `@name (2020)` cites a post.
                    [b'(', key @ ..] => key.ends_with(b",") || key.contains(&b'='),
                    after => after.is_empty() && preface == usize::MAX,
                };
                (kind > 0 && is_entry).then_some(Self::Bibtex)
            }
            _ => Syntax::opened_by(line).map(Self::Tagged),
        })
    }

    fn of_table(layout: Layout) -> Option<Self> {
        match layout.holds {
            Holds::Records(format) => Some(Self::Table(layout, format)),
            Holds::References(_) => None,
            Holds::Unknown => Some(Self::Unknown(format!(
                "a table with unknown headings ({:.80}): name one column Reference, or name them Title, Authors, Year and so on",
                layout.headings.join(", ")
            ))),
        }
    }
}

enum Json {
    /// Objects with a reference as `text`, or a record as `csl`, one on each line.
    Lines,
    Records,
    Unknown,
}

impl Json {
    fn of(sample: &[u8]) -> Option<Self> {
        let mut signs = sample.iter().filter(|byte| !byte.is_ascii_whitespace());
        let is_sound =
            || serde_json::from_slice::<serde::de::IgnoredAny>(sample).map_or_else(|error| error.is_eof(), |_| true);
        match [signs.next()?, signs.next()?] {
            [b'[', b']'] if signs.next().is_none() => return Some(Self::Records),
            [b'[', b'{'] if signs.next().is_some_and(|sign| b"\"}".contains(sign)) => {}
            [b'{', b'"'] => {}
            [b'[', b'[' | b'"'] if is_sound() => {}
            _ => return None,
        }
        let mut found = Self::Unknown;
        for line in sample.split(|&byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii) {
            let starts_object =
                line.starts_with(b"{") && !line.ends_with(b",") && sample.trim_ascii_start().starts_with(b"{");
            for (depth, name) in names(line) {
                match name {
                    b"text" | b"csl" if depth == 1 && starts_object && !is_nested(sample) => return Some(Self::Lines),
                    b"title" | b"titles" | b"issued" | b"container-title" | b"DOI" | b"family" | b"authorships" => {
                        found = Self::Records
                    }
                    _ => {}
                }
            }
        }
        Some(found)
    }
}

/// Whether the first line opens an object that later lines fill.
fn is_nested(sample: &[u8]) -> bool {
    let first = sample.trim_ascii_start().split(|&byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
    matches!(first.trim_ascii_end(), [.., b'{' | b'['])
}

/// The names of the members on a line of JSON, each after the number of braces that the line has opened before it.
fn names(line: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let (mut at, mut depth) = (0, 0usize);
    std::iter::from_fn(move || {
        loop {
            at += 1;
            match line.get(at - 1)? {
                b'{' => depth += 1,
                b'}' => depth = depth.saturating_sub(1),
                b'"' => {
                    let start = at;
                    while *line.get(at)? != b'"' {
                        at += 1 + usize::from(line[at] == b'\\');
                    }
                    at += 1;
                    if line[at..].trim_ascii_start().starts_with(b":") {
                        return Some((depth, &line[start..at - 1]));
                    }
                }
                _ => {}
            }
        }
    })
}
