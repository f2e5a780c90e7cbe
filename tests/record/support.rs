//! The cases' notation.
//!
//! A line of `cases/*.txt` is a reference with its spans marked as `{a Okonjo TA}`, then `⇒` and the expected values,
//! parted by `¦`. `told=book` before them gives the model's kind. An empty value means absent. `\n`, `\r`, `\t` and `\uXXXX` are escapes, and `# kind` starts a group.

use shoshi::record::{Date, Names, Record, Tagged};
use shoshi::{Label, Span};

/// References as people print them, with the right spans.
pub const REFERENCES: [&str; 6] = [
    include_str!("cases/names.txt"),
    include_str!("cases/numbers.txt"),
    include_str!("cases/identifiers.txt"),
    include_str!("cases/pasted.txt"),
    include_str!("cases/japanese.txt"),
    include_str!("cases/styles.txt"),
];

/// The short names of the labels, in their order.
const TAGS: [&str; Label::COUNT] = [
    "m", "a", "e", "tr", "t", "j", "c", "b", "s", "v", "i", "p", "y", "mo", "d", "pub", "ins", "loc", "ed", "g", "doi",
    "url", "id", "n", "acc", "court", "sec", "ver", "arch", "shelf",
];

pub struct Case {
    pub kind: &'static str,
    pub text: String,
    pub spans: Vec<Span>,
    expected: &'static str,
}

impl Case {
    /// The spans, with the kind that the case says a model told.
    pub fn tagged(&self) -> Tagged<'_> {
        let told = self.expected.strip_prefix("told=").and_then(|rest| rest.split(' ').next());
        Tagged::new(&self.spans, told.map(|kind| (kind, 1.0)))
    }

    /// A line for each value that `record` has wrong.
    pub fn faults(&self, record: Option<&Record<'_>>) -> Vec<String> {
        let pairs = self.expected.split('¦').map(|pair| pair.trim().split_once('=').unwrap());
        pairs
            .filter(|&(key, _)| key != "told")
            .map(|(key, want)| (key, want, record.map(|record| value(record, key)).unwrap_or_default()))
            .filter(|(_, want, got)| want != got)
            .map(|(key, want, got)| format!("{}: {key}: want {want:?}, got {got:?} in {:?}", self.kind, self.text))
            .collect()
    }
}

pub fn cases(file: &'static str) -> Vec<Case> {
    let mut kind = "";
    let mut cases = Vec::new();
    for line in file.lines() {
        match line.split_once(" ⇒ ") {
            Some((reference, expected)) => {
                let (text, spans) = marked(reference);
                cases.push(Case { kind, text, spans, expected });
            }
            None => kind = line.strip_prefix("# ").unwrap(),
        }
    }
    cases
}

/// The text and the spans of a marked reference.
pub fn marked(line: &str) -> (String, Vec<Span>) {
    let (mut text, mut spans) = (String::new(), Vec::<Span>::new());
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        match c {
            '{' => {
                let tag: String = chars.by_ref().take_while(|&c| c != ' ').collect();
                let label = Label::ALL[TAGS.iter().position(|&known| known == tag).unwrap()];
                spans.push(Span { label, start: text.len() as u32, end: 0, confidence: 0.0 });
            }
            '}' => spans.last_mut().unwrap().end = text.len() as u32,
            '\\' => text.push(match chars.next().unwrap() {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                _ => char::from_u32(u32::from_str_radix(&chars.by_ref().take(4).collect::<String>(), 16).unwrap())
                    .unwrap(),
            }),
            _ => text.push(c),
        }
    }
    (text, spans)
}

/// One value of a record, in the notation of the cases.
pub fn value(record: &Record<'_>, key: &str) -> String {
    let text = match key {
        "author" => return names(&record.authors),
        "editor" => return names(&record.editors),
        "translator" => return names(&record.translators),
        "issued" => return [record.issued, record.issued_end].iter().flatten().map(date).collect::<Vec<_>>().join("/"),
        "accessed" => return record.accessed.iter().map(date).collect(),
        "original" => return record.original_date.iter().map(date).collect(),
        "season" => return record.issued.iter().map(|date| date.season.to_string()).collect(),
        "suffix" => return record.year_suffix.iter().collect(),
        "notes" => return record.notes.join("; "),
        "type" => record.kind.csl(),
        "series" => &record.series,
        "locator" => &record.locator,
        "language" => &record.language,
        "other-title" => &record.other_title,
        "court" => &record.court,
        "section" => &record.section,
        "version" => &record.version,
        "archive" => &record.archive,
        "shelfmark" => &record.archive_location,
        "marker" => &record.marker,
        "title" => &record.title,
        "container" => &record.container,
        "volume" => &record.volume,
        "issue" => &record.issue,
        "page" => &record.pages,
        "count" => &record.page_count,
        "publisher" => record.publisher_or_institution(),
        "place" => &record.location,
        "edition" => &record.edition,
        "genre" => &record.genre,
        "number" => &record.number,
        "DOI" => &record.doi,
        "URL" => &record.url,
        "arXiv" => &record.arxiv,
        "PMID" => &record.pmid,
        "PMCID" => &record.pmcid,
        "ISBN" => &record.isbn,
        "ISSN" => &record.issn,
        _ => panic!("no such key: {key}"),
    };
    text.to_owned()
}

/// `particle+family|given|suffix` or the literal for each name, and `…` for et al.
fn names(names: &Names<'_>) -> String {
    let shown = names.list.iter().map(|name| match &*name.literal {
        "" => {
            let particle = if name.particle.is_empty() { String::new() } else { format!("{}+", name.particle) };
            let suffix = if name.suffix.is_empty() { String::new() } else { format!("|{}", name.suffix) };
            format!("{particle}{}|{}{suffix}", name.family, name.given)
        }
        literal => literal.to_owned(),
    });
    shown.chain(names.et_al.then(|| "…".to_owned())).collect::<Vec<_>>().join("; ")
}

fn date(date: &Date) -> String {
    let parts = [date.year, date.month.into(), date.day.into()];
    parts.iter().filter(|&&part| part > 0).map(u16::to_string).collect::<Vec<_>>().join("-")
}
