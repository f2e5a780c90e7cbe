//! What holds for any text.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{REFERENCES, parser, unmark};

/// References, pieces of them, and the characters that the tokenizer treats specially, in any mixture.
pub fn texts() -> impl Strategy<Value = String> {
    let reference = prop::sample::select(REFERENCES).prop_map(|marked| unmark(marked).0);
    let piece = (reference.clone(), 0..150_usize, 0..60_usize)
        .prop_map(|(text, skip, take)| text.chars().skip(skip).take(take).collect());
    let special = "[-()\\[\\]「」『』“”‘’'\"`´<>&;#.,:?! \n\0½㈱ﬃﾃﾞ\u{ad}\u{301}\u{200b}　—lO01]{1,8}|</?i>|&[a-z#0-9]{1,6};|https?://|doi.org/|10.5555/";
    prop::collection::vec(prop_oneof![reference, piece, special, ".{0,6}"], 0..8).prop_map(|pieces| pieces.concat())
}

pub fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })
}

#[test]
fn spans_are_ordered_whole_characters_whatever_the_flags_and_the_past() {
    let parsers = std::cell::RefCell::new((parser(), parser()));
    let check = |text: String| {
        let (plain, weighing) = &mut *parsers.borrow_mut();
        plain.parse(&text.chars().rev().collect::<String>()).unwrap();
        let (spans, weighed) = (plain.parse(&text).unwrap(), weighing.parse_with_confidence(&text).unwrap());
        prop_assert!(
            spans
                .iter()
                .map(|span| (span.label, span.range()))
                .eq(weighed.spans.iter().map(|span| (span.label, span.range())))
        );
        prop_assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
        prop_assert!(spans.iter().all(|span| text.get(span.range()).is_some_and(|words| !words.is_empty())));
        prop_assert!(
            weighed
                .spans
                .iter()
                .map(|span| span.confidence)
                .chain([weighed.confidence])
                .all(|p| (0.0..=1.0).contains(&p))
        );
        Ok(())
    };
    runner(3000).run(&texts(), check).unwrap();
}

#[test]
fn tokens_map_back_to_the_callers_text() {
    let check = |text: String| {
        let tokens = shoshi::text::tokens(&text);
        prop_assert!(tokens.windows(2).all(|pair| pair[0].end <= pair[1].start));
        prop_assert!(tokens.iter().all(|token| text.get(token.range()).is_some_and(|word| !word.is_empty())));
        Ok(())
    };
    runner(3000).run(&texts(), check).unwrap();
}
