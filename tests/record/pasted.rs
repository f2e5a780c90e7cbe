//! However a reference is spoilt in pasting, its record is that of the clean string.

use shoshi::record::Record;
use shoshi::{Model, Span};
use unicode_normalization::UnicodeNormalization;

use crate::support::{Case, REFERENCES, cases};

/// Rewrites each character, given the one after it, and moves the spans along.
fn spoilt(case: &Case, spoil: impl Fn(char, char) -> String) -> (String, Vec<Span>) {
    let mut text = String::new();
    let mut moved = vec![0; case.text.len() + 1];
    for ((at, c), next) in case.text.char_indices().zip(case.text.chars().skip(1).chain([' '])) {
        text += &spoil(c, next);
        moved[at + c.len_utf8()] = text.len() as u32;
    }
    let spans = case.spans.iter().map(|span| Span {
        start: moved[span.start as usize],
        end: moved[span.end as usize],
        ..*span
    });
    (text, spans.collect())
}

fn assert_same_records(spoil: impl Fn(char, char) -> String) {
    let model = Model::embedded().unwrap();
    let mut faults = Vec::new();
    // Cases that are spoilt already could be spoilt into something else.
    let is_clean = |case: &Case| {
        !matches!(
            case.kind,
            "html"
                | "decomposed-accents"
                | "invisible-characters"
                | "line-break-hyphenation"
                | "doi-or-url-broken"
                | "ja-ocr-spaces"
                | "ja-subtitle-space"
        )
    };
    for case in REFERENCES.into_iter().flat_map(cases).filter(is_clean) {
        let (text, spans) = spoilt(&case, &spoil);
        let clean = Record::new(&case.text, &case.spans, model.dictionary()).unwrap();
        let record = Record::new(&text, &spans, model.dictionary()).unwrap();
        let (want, got) = (
            format!("{clean:#?}"),
            format!("{:#?}", {
                let mut record = record;
                record.original.clone_from(&clean.original);
                record
            }),
        );
        faults.extend(want.lines().zip(got.lines()).find(|(a, b)| a != b).map(|pair| format!("{pair:?} in {text:?}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn decomposed_characters() {
    assert_same_records(|c, _| c.nfd().collect());
}

#[test]
fn invisible_characters() {
    assert_same_records(|c, next| {
        format!("{c}{}", if c.is_alphabetic() && next.is_alphabetic() { '\u{AD}' } else { '\u{200B}' })
    });
}

#[test]
fn other_white_space() {
    for space in ["\n", "\r\n", "  ", "\u{A0}", "\t", " \n  ", "&nbsp;", "<br>"] {
        assert_same_records(|c, _| if c == ' ' { space.into() } else { c.into() });
    }
}

#[test]
fn entities() {
    assert_same_records(|c, _| if c.is_ascii() && !"<>&".contains(c) { c.into() } else { format!("&#{};", c as u32) });
}

#[test]
fn full_width_letters_and_digits() {
    let wide = |c: char| char::from_u32(c as u32 + 0xFEE0).unwrap();
    assert_same_records(|c, _| if c.is_ascii_alphanumeric() { wide(c) } else { c }.into());
}

#[test]
fn spaces_between_japanese_characters() {
    let is_japanese = |c: char| ('\u{3001}'..='\u{9FFF}').contains(&c);
    assert_same_records(|c, next| if is_japanese(c) && is_japanese(next) { format!("{c} ") } else { c.into() });
}
