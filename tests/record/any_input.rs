//! What holds for references that are spoilt at random.

use shoshi::record::{History, Kind, Tagged};
use shoshi::{Label, Model, Parser, Span};
use unicode_normalization::UnicodeNormalization;

use crate::support::{REFERENCES, cases};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", "\n", "-", "–", "———", ",", ".", ";", ":", "(", ")", "[", "/", "%", "&amp;", "<i>", "\u{301}", "\u{AD}", "´", "ﾞ", "ﬃ",
    "１", "，", "・", "　", "十", "巻", "年", "平成", "前掲", "同", "ほか", "𠮷", "é", "I", "l", "van ", "Jr.", " and ", "et al.", "ibid.",
    "10.5555/", "https://", "www.", "arXiv:", "ISBN ", "ISSN", "PMC", "accessed ", "閲覧", "99999999999", "2011", "pp.",
    "[J]", "［", "§", " ´", " ﬁ ", "¸", "（", "）", " = ", "·", "ы", "외", "검색", "(n.d.)", "[美]", "in 't ", "#", "《",
];

#[test]
fn damaged_references_and_random_spans_give_sane_records() {
    let model = Model::embedded().unwrap();
    let more = [
        include_str!("cases/lists.txt"),
        include_str!("cases/languages.txt"),
        include_str!("cases/kinds.txt"),
        include_str!("cases/slips.txt"),
    ];
    let seeds: Vec<_> = REFERENCES.into_iter().chain(more).flat_map(cases).collect();
    let mut random = fastrand::Rng::with_seed(4);
    let mut history = History::new();
    let rounds = std::env::var("SHOSHI_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let seed = &seeds[random.usize(..seeds.len())];
        let (mut text, mut spans) = (seed.text.clone(), seed.spans.clone());
        for _ in 0..random.usize(..8) {
            let at = (0..=random.usize(..=text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap();
            let removed =
                if random.bool() { text[at..].chars().take(random.usize(..6)).map(char::len_utf8).sum() } else { 0 };
            let piece = PIECES[random.usize(..PIECES.len())];
            text.replace_range(at..at + removed, piece);
            for edge in
                spans.iter_mut().flat_map(|span| [&mut span.start, &mut span.end]).filter(|edge| **edge as usize > at)
            {
                *edge = ((*edge as usize + piece.len()).saturating_sub(removed)) as u32;
            }
        }
        for span in &mut spans {
            match random.u8(..12) {
                0..3 => span.label = Label::ALL[random.usize(..Label::COUNT)],
                3 => *span = Span { start: random.u32(..=span.end), ..*span },
                4 => span.end += random.u32(..40),
                _ => {}
            }
        }
        let kind = random.choice(Kind::ALL).filter(|_| random.bool());
        let Some(record) = history.record(&text, Tagged { spans: &spans, kind }, model.dictionary()) else { continue };
        assert_eq!(record.original, text);
        assert!(!record.doi.contains(char::is_whitespace) && !record.url.contains(char::is_whitespace), "{text:?}");
        assert!(record.doi.is_empty() || record.doi.starts_with("10."), "{text:?}");
        assert!(record.issued.is_none_or(|date| date.month <= 12 && date.day <= 31), "{text:?}");
        for name in [&record.authors, &record.editors, &record.translators].into_iter().flat_map(|names| &names.list) {
            assert_ne!(name.family.is_empty(), name.literal.is_empty(), "{text:?}");
        }
    }
}

#[test]
fn spans_in_text_that_needs_normalising_lead_back_to_the_same_words() {
    const INVISIBLE: [char; 3] = ['\u{AD}', '\u{200B}', '\u{2060}'];
    let (mut parser, mut random) = (Parser::new(&Model::embedded().unwrap()), fastrand::Rng::with_seed(6));
    let mut fields = |text: &str| -> Vec<(Label, String)> {
        let words = |span: &Span| span.text(text).replace(INVISIBLE, "").nfc().collect();
        parser.parse(text).unwrap().iter().map(|span| (span.label, words(span))).collect()
    };
    for case in [REFERENCES[0], REFERENCES[4], REFERENCES[5]].into_iter().flat_map(cases) {
        let mut spoilt = String::new();
        for letter in case.text.chars() {
            if letter.is_lowercase()
                && spoilt.ends_with(char::is_lowercase)
                && !case.text.contains('/')
                && random.u8(..8) == 0
            {
                spoilt.extend(random.choice(INVISIBLE));
            }
            if random.bool() { spoilt.push(letter) } else { spoilt.extend([letter].into_iter().nfd()) }
        }
        assert_eq!(fields(&spoilt), fields(&case.text), "{spoilt:?}");
    }
}
