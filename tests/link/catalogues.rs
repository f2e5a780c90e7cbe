//! The readers of CSL-JSON, Crossref's JSON, BibTeX and RIS.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shoshi::read::Records;

use crate::{WORKS, read};

const BIBTEX: &str = include_str!("fixtures/works.bib");
const RIS: &str = include_str!("fixtures/works.ris");
const CROSSREF: &str = include_str!("fixtures/crossref.json");

fn ids(catalogue: impl AsRef<[u8]>) -> Vec<String> {
    read(catalogue).into_iter().map(|item| item.map_or_else(|fault| fault, |(id, _)| id)).collect()
}

#[test]
fn every_format_gives_the_same_records() {
    let works = read(WORKS);
    assert_eq!(works[0].as_ref().unwrap().1.authors.list[0].family, "Müller");
    assert_eq!(read(RIS), works);
    assert_eq!(read(RIS.replace(' ', "\u{a0}")), works);
    for ending in ["\r\n", "\r"] {
        assert_eq!(read(RIS.replace('\n', ending)), works);
        assert_eq!(read(BIBTEX.replace('\n', ending)), read(BIBTEX));
    }
    assert_eq!(
        read(WORKS.replace('ü', "u\u{308}").replace("Tidal ", "Tidal\u{a0}").replace("2011, 3", "2011.0, 3.0")),
        works
    );
    let mut bibtex = read(BIBTEX);
    assert_eq!(std::mem::take(&mut bibtex[0].as_mut().unwrap().1.summary), "It cost $5.");
    assert_eq!(bibtex.len(), 5);
    works.iter().for_each(|work| assert!(bibtex.contains(work), "{work:?}\n{bibtex:?}"));
    let array: Vec<serde_json::Value> = WORKS.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(read(serde_json::to_string(&array).unwrap()), works);
    assert_eq!(read(serde_json::to_string_pretty(&array).unwrap()), works);
}

#[test]
fn crossref_records_are_found_in_each_envelope() {
    let expected = [Ok(("10.5555/JCH.2011.0042".to_owned(), read(WORKS).remove(0).unwrap().1))];
    let list: serde_json::Value = serde_json::from_str(CROSSREF).unwrap();
    let work = &list["message"]["items"][0];
    for json in [CROSSREF.into(), format!(r#"{{"items":[{work}]}}"#), format!(r#"{{"status":"ok","message":{work}}}"#)]
    {
        assert_eq!(read(&json), expected, "{json}");
    }
}

#[test]
fn a_table_may_have_wide_digits_and_a_row_of_totals() {
    let table = |row: &str| format!("Authors,Title,Year,Volume,Pages\nOakes M,Tides,{row}\n");
    assert_eq!(read(table("２０１５,１２,３４-５６")), read(table("2015,12,34-56")));
    assert!(ids(table("2015,12,34-56\nTotal,,,12,"))[1].starts_with("3: the record has no title"));
}

#[test]
fn a_bad_record_is_named_and_the_rest_are_read() {
    let json = "{\"id\":1,\"title\":\"a\"}\n{\"id\":2,\"title\":\"b\n{\"id\":3,\"author\":[\n{\"id\":4,\"title\":\"d\"}\n\
                oops\n{\"id\":6}\n{\"id\":7,\"title\":\"g\"}\n{\"id\":8";
    let cut = |line| format!("{line}: the record is cut short");
    let empty = "6: the record has no title, container, DOI or dated author";
    assert_eq!(ids(json), ["1", &cut(2), &cut(3), "4", "5: not a JSON object", empty, "7", &cut(8)]);

    let found = ids(b"@book{a, title={A}}\n@book{b, title={B}\n@book{c, title={\xe9}}\n@book{d, title={D}}");
    assert!(found[1].starts_with("2: bad BibTeX") && found[2].starts_with("3: the record is not UTF-8"), "{found:?}");
    assert_eq!([&found[0], &found[3]], ["a", "d"]);

    assert_eq!(ids("TY  - BOOK\nID  - a\nTI  - A\nTY  - BOOK\nID  - b\nTI  - B"), ["a", "b"]);
}

#[test]
fn text_between_entries_is_a_comment() {
    assert_eq!(
        ids("@book{a, title={A}} @book{b, title={B}}\nFrom me@example.org\n@comment{x}\n@book{c, title={C}}"),
        ["a", "b", "c"]
    );
}

#[test]
fn loops_and_deep_nesting_are_harmless() {
    assert_eq!(ids("@string{x = x # x}\n@book{a, title=x, crossref={a}}"), ["a"]);
    let deep = format!("@book{{a, title={{{}{}}}}}", "\\x{".repeat(50_000), "}".repeat(50_000));
    assert!(ids(deep)[0].contains("over the limit of 64 levels"));
    let deep = format!("{{\"title\":{}{}}}", "[".repeat(50_000), "]".repeat(50_000));
    assert!(ids(deep)[0].contains("recursion limit"));
}

#[test]
fn a_small_bibtex_file_cannot_take_much_time_or_memory() {
    let groups = format!("@book{{a, title={{{{{}}}}}}}\n@book{{b, title={{Salt}}}}", "{x}".repeat(100_000));
    assert_eq!(ids(groups), ["1: a field is over the limit of 10000 groups in braces", "b"]);
    let macros = format!("@string{{x = {{{}}}}}\n@string{{long = {}}}\n", "x".repeat(1000), ["x"; 1000].join("#"));
    for copy in ["@misc{b, title=long}\n", "@misc{b, title={Salt}, crossref={a}}\n"] {
        let read = ids(format!("{macros}@book{{a, title=long}}\n{}@misc{{c, title={{Tides}}}}", copy.repeat(100)));
        assert!(read.iter().filter(|id| id.ends_with("32 times the file")).count() > 80, "{read:?}");
        assert!(read.contains(&"c".into()));
    }
}

#[test]
fn other_files_are_refused() {
    assert!(Records::new(&b"size,colour\nA,B\n"[..]).is_err());
    assert!(read("\n").is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 2000, ..Default::default() })]

    #[test]
    fn damaged_catalogues_never_panic(
        sample in prop::sample::select(vec![WORKS, BIBTEX, RIS, CROSSREF]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"{}[]()\"\\@#$~:,- \n\xff"[..])), 1..12),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        edits.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        for item in Records::new(&bytes[..]).into_iter().flatten().map(Result::unwrap) {
            prop_assert!((1..=bytes.len() as u64).contains(&item.line));
            _ = item.read();
        }
    }
}
