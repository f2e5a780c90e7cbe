//! Reference text through each method, the record, the exports, linking and de-duplication.

use std::sync::{LazyLock, Mutex};

use shoshi::Entry;
use shoshi::link::{Reference, dedupe};
use shoshi::record::{History, Record};
use shoshi::{Label, Model, Parser, Span};

use crate::checks;
use crate::fixtures::{self, DICTIONARY, LINKER, MODEL, PARSER, SMALL_MODELS};

static PUBLISHED_METHODS: LazyLock<Mutex<Vec<Parser>>> = LazyLock::new(|| {
    let open = |file: &Vec<u8>| Model::from_bytes(file.clone().into(), Some(DICTIONARY.into())).unwrap();
    Mutex::new(SMALL_MODELS[1..].iter().map(|file| Parser::new(&open(file))).collect())
});

/// A reference on each line.
pub fn text(input: &[u8]) {
    let (text, mut parser) = (fixtures::text(input), PARSER.lock().unwrap());
    let (mut history, mut all) = (History::new(), Vec::new());
    for line in text.splitn(3, '\n') {
        let Ok(parse) = parser.parse_with_confidence(line) else { continue };
        checks::parse(line, parse);
        let record = use_spans(line, parse.spans, &mut history).map(Record::into_owned);
        all.push((line, parse.spans.to_vec(), record));
    }
    let all: Vec<_> =
        all.iter().map(|(text, spans, record)| Reference { text, spans, record: record.as_ref() }).collect();
    // The slower steps take turns.
    match input.len() % 16 {
        0 => assert_eq!(dedupe(&all, 1).unwrap().len(), all.len()),
        turn @ 1..5 => {
            if let Ok(parse) = PUBLISHED_METHODS.lock().unwrap()[turn % 2].parse_with_confidence(&text) {
                checks::parse(&text, parse);
            }
        }
        _ => {}
    }
}

/// Spans as any model might give them, marked as in tests/record/cases: `{a Okonjo TA}. {t Delirium}.`
pub fn marked(input: &[u8]) {
    const TAGS: &str = "m a e tr t j c b s v i p y mo d pub ins loc ed g doi url id n";
    let mut history = History::new();
    for line in fixtures::text(input).splitn(3, '\n') {
        let (mut text, mut spans) = (String::new(), Vec::new());
        for piece in line.split_inclusive('}') {
            let (before, field) = piece.rsplit_once('{').unwrap_or((piece, ""));
            let (tag, value) = field.trim_end_matches('}').split_once(' ').unwrap_or_default();
            let label = TAGS.split(' ').position(|known| known == tag).unwrap_or(tag.bytes().map(usize::from).sum());
            let start = (text.len() + before.len()) as u32;
            text.extend([before, value]);
            if !value.is_empty() {
                let (label, end) = (Label::ALL[label % Label::COUNT], text.len() as u32);
                spans.push(Span { label, start, end, confidence: 0.5 });
            }
        }
        use_spans(&text, &spans, &mut history);
    }
}

fn use_spans<'a>(text: &'a str, spans: &[Span], history: &mut History) -> Option<Record<'a>> {
    let record = history.record(text, spans, MODEL.dictionary());
    let mut entry = Entry::default();
    (entry.text, entry.spans, entry.record) = (text.into(), spans.into(), record.clone());
    checks::exports(&entry);
    if let Ok(Some(found)) = LINKER.lock().unwrap().link(text, spans, record.as_ref()) {
        checks::probability(found.score);
    }
    record
}
