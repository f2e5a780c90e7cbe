//! The index file.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shoshi::link::{Builder, Index, Linker, Prepared};
use shoshi::record::Record;
use shoshi::{Error, Label, Span};

use crate::{TIDES, WORKS, index_bytes, link, linker, read};

#[test]
fn an_index_of_version_1_still_links() {
    let index = Index::from_bytes(include_bytes!("fixtures/version-1.idx")[..].into()).unwrap();
    index.verify().unwrap();
    let mut linker = Linker::new(&index);
    assert_eq!(linker.link(TIDES, &[], None).unwrap().unwrap().record, read(WORKS).remove(0).unwrap().1);
    assert_eq!(link(&mut linker, "森川聡子・大西健（2011）「離島方言における敬語体系の変化」").unwrap(), "hogen");
}

#[test]
fn an_index_keeps_every_field_of_an_export() {
    let work = serde_json::json!({
        "id": "a", "type": "software", "title": "Tide tables", "original-title": "潮汐表", "DOI": "10.5555/a", "version": "2.1",
        "abstract": "Predicts tides.", "keyword": "tides; harbours", "language": "ja", "authority": "Port Office", "section": "4",
        "archive": "Town Hall", "archive_location": "Box 3", "author": [{"family": "Ota"}], "custom": {"et-al": ["author"]},
    });
    let (mut linker, listed) = (linker(&work.to_string()), read(work.to_string()).remove(0).unwrap().1);
    assert_eq!([&*listed.summary, &listed.other_title, &listed.court], ["Predicts tides.", "潮汐表", "Port Office"]);
    assert_eq!(linker.link("10.5555/a", &[], None).unwrap().unwrap().record, listed);
}

#[test]
fn keys_that_overflow_to_the_temporary_file_come_back() {
    let mut prepared = Prepared::default();
    for number in 0..30_000 {
        let mut record = Record::default();
        (record.title, record.doi) = ("Editorial".into(), format!("10.5555/{number}").into());
        prepared.push(&record.doi, &record);
    }
    let mut builder = Builder::new(Vec::new(), &std::env::temp_dir()).unwrap();
    builder.add(&prepared).unwrap();
    let index = Index::from_bytes(builder.finish(|_| ()).unwrap().into()).unwrap();
    assert_eq!(index.len(), 30_000);
    let mut linker = Linker::new(&index);
    for doi in (0..30_000).step_by(7).map(|number| format!("10.5555/{number}")) {
        assert_eq!(linker.link(&doi, &[], None).unwrap().unwrap().id, doi);
    }
}

#[test]
fn a_text_over_the_limit_is_refused() {
    let text = "a ".repeat(shoshi::DEFAULT_LIMIT);
    assert!(matches!(linker(WORKS).link(&text, &[], None), Err(Error::Limit { .. })));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 1000, ..Default::default() })]

    #[test]
    fn a_damaged_index_never_panics(edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..40)) {
        let mut bytes = index_bytes(WORKS);
        edits.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        if let Ok(index) = Index::from_bytes(bytes.into())
            && let Ok(Some(found)) = Linker::new(&index).link(TIDES, &[], None)
        {
            prop_assert!((0.5..=1.0).contains(&found.score));
        }
    }

    #[test]
    fn any_text_and_spans_give_a_probability(
        fields in prop::collection::vec("([a-c1-2IV ,.:-]|一|敬語|é|ﬁ|㍻|erratum|2011){0,24}", 5),
        extra in "\\PC{0,12}",
        spans in prop::collection::vec((0..Label::COUNT, 0..90u32, 0..90u32), 0..6),
    ) {
        let work = serde_json::json!({
            "DOI": "10.5555/1", "title": fields[0], "author": [{"family": fields[1], "given": extra}],
            "container-title": fields[2], "volume": fields[3], "page": fields[4], "issued": "2011",
        });
        let span = |&(label, start, end)| Span { label: Label::ALL[label], start, end, confidence: 0.0 };
        let spans: Vec<_> = spans.iter().map(span).collect();
        let (mut linker, printed) = (linker(&work.to_string()), read(WORKS).remove(0).unwrap().1);
        linker.set_threshold(0.0);
        for text in [fields.join(&extra), fields.concat().chars().skip(1).step_by(2).collect::<String>() + &fields[0]] {
            let found = linker.link(&text, &spans, Some(&printed)).unwrap();
            prop_assert!(found.is_none_or(|found| (0.0..=1.0).contains(&found.score)));
        }
    }
}
