//! What must hold for any result.

use quick_xml::events::Event;
use shoshi::Entry;
use shoshi::Parse;
use shoshi::formats::Format;

pub fn probability(value: f32) {
    assert!((0.0..=1.0).contains(&value), "{value} is no probability");
}

/// Spans are ordered, not empty, in bounds and on character boundaries.
pub fn parse(text: &str, parse: Parse<'_>) {
    assert!(parse.spans.windows(2).all(|pair| pair[0].end <= pair[1].start), "{parse:?}");
    assert!(parse.spans.iter().all(|span| !span.text(text).is_empty()), "{parse:?}");
    parse.spans.iter().map(|span| span.confidence).chain([parse.confidence]).for_each(probability);
}

/// Every export is well formed.
pub fn exports(entry: &Entry<'_>) {
    for format in Format::ALL {
        let document = format.document(entry);
        match format {
            Format::Jsonl | Format::Csl => _ = serde_json::from_str::<serde_json::Value>(&document).expect(&document),
            Format::Tei | Format::Jats => {
                let mut reader = quick_xml::Reader::from_str(&document);
                while reader.read_event().expect(&document) != Event::Eof {}
                let is_forbidden = |letter| letter < ' ' && !"\t\n\r".contains(letter) || letter == '\u{FFFF}';
                assert!(!document.contains(is_forbidden), "{document}");
            }
            Format::Bibtex | Format::Biblatex => {
                assert_eq!(document.matches('{').count(), document.matches('}').count(), "{document}");
            }
            Format::Ris => assert!(document.lines().all(|line| line.get(2..6) == Some("  - ")), "{document}"),
            Format::Csv => assert!(document.matches('"').count().is_multiple_of(2), "{document}"),
            other => panic!("{other:?} has no check"),
        }
    }
}
