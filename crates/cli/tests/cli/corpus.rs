use shoshi_train::{Example, corpus};

const JSONL: &str = r#"{"segments": [["author", "Ota M"], [null, ". "], ["title", "Tides"]]}"#;
const ANYSTYLE: &str = "<dataset><sequence>
    <citation-number>[1]</citation-number><author>Ota, M. &amp; Lee, K.</author>
    <title>Tides.</title> <container-title>In Proc. Waves,</container-title> <volume>4(2),</volume> <date>1999.</date>
  </sequence></dataset>";
const TEI: &str = r#"<TEI xmlns="http://www.tei-c.org/ns/1.0"><listBibl>
  <bibl><author>Ota, M.</author>: <title level="m">Tides<lb/>and mills</title>. <publisher>Harwick</publisher>, <date>1999</date></bibl>
  <biblStruct>
    <analytic><title level="a">Salt (sea)</title><author><persName><forename>Kim</forename><surname>Lee</surname></persName></author></analytic>
    <monogr><title level="j">Brine</title><imprint><biblScope unit="page" from="211" to="218"/><date when="2001-03"/></imprint></monogr>
    <note type="raw_reference">Lee, K. Salt (sea). BRINE 2001:211-8.</note>
  </biblStruct></listBibl></TEI>"#;
const JATS: &str = r#"<!DOCTYPE article PUBLIC "-//NLM//DTD JATS" "absent.dtd"><article><ref-list>
  <ref><label>1</label><mixed-citation publication-type="journal"><name><surname>Ota</surname><given-names>M</given-names></name><name><surname>L&eacute;e</surname>
    <given-names>K</given-names></name>. <article-title>Tides of <italic>Mars</italic></article-title>. <source>Brine</source>
    <volume>4</volume>:<fpage>1</fpage>&#x2013;<lpage>9</lpage>. <object-id>123</object-id></mixed-citation></ref>
  <ref><mixed-citation>OTA, Mari (Org.). Mills. Lisboa: Rio. 1999. Unpublished copy.</mixed-citation>
    <element-citation publication-type="book"><person-group person-group-type="editor"><name><surname>Ota</surname><given-names>Mari</given-names></name></person-group>
    <source>Mills</source><publisher-loc>Lisboa</publisher-loc><publisher-name>Rio</publisher-name><year>1999</year></element-citation></ref>
  <ref><label>3</label><mixed-citation>Not tagged at all.</mixed-citation></ref></ref-list></article>"#;

fn shown(corpus: &str) -> Vec<String> {
    let show = |example: &Example| {
        let pieces =
            example.pieces().map(|(mark, text)| mark.map_or(text.into(), |mark| format!("<{} {text}>", mark.name())));
        pieces.chain(example.partial.then(|| " (partial)".into())).collect()
    };
    corpus::parse(corpus.as_bytes()).unwrap().iter().map(show).collect()
}

#[test]
fn each_format_gives_labelled_text() {
    assert_eq!(shown(&format!("\r\n{JSONL}\r\n\r\n")), ["<author Ota M>. <title Tides>"]);
    assert_eq!(
        shown(ANYSTYLE),
        [
            "<marker [1]> <author Ota, M. & Lee, K.> <title Tides.> <conference In Proc. Waves,> <volume+ 4(2),> <date 1999.>"
        ]
    );
    assert_eq!(shown(&ANYSTYLE.replace("&amp;", "&").replace("</title>", "</Title>")), shown(ANYSTYLE));
    assert_eq!(shown(&JATS.replace("<ref-list>", "<p>&mine;</p><ref-list>").replace('\n', "\r\n")), shown(JATS));
    assert_eq!(
        shown(TEI),
        [
            "<author Ota, M.>: <title Tides and mills>. <publisher Harwick>, <date 1999>",
            "<author Lee, K.> <title Salt (sea)>. <journal BRINE> <year 2001>:<pages 211-8>.",
        ]
    );
    assert_eq!(
        shown(JATS),
        [
            "<marker 1> <author Ota M>, <author Lée K>. <title Tides of Mars>. <journal Brine> <volume 4>:<pages 1–9>.",
            "<editor OTA, Mari> (Org.). <title Mills>. <location Lisboa>: <publisher Rio>. <year 1999>. Unpublished copy. (partial)",
        ]
    );
}

#[test]
fn a_malformed_corpus_is_refused_with_its_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("corpus");
    let cases: [(Vec<u8>, &str); 11] = [
        (format!("{JSONL}\r\rOta M. Tides.").into(), "line 3: not a labelled reference"),
        (format!("{JSONL}\n{}", JSONL.replace("title", "titel")).into(), "line 2: unknown label \"titel\""),
        (format!("\n\n{}", &JSONL[..30]).into(), "line 3: EOF"),
        (b"\n{\"segments\": [[null, \"\xfc\"]]}".into(), "line 2: not UTF-8"),
        (ANYSTYLE.replace("title>Tides.</title", "titel>Tides.</titel").into(), "line 3: unknown label <titel>"),
        (ANYSTYLE.replace("</title>", "</author>").into(), "line 3, column 27: </author> does not close <title>"),
        (ANYSTYLE.replace("</dataset>", "").into(), "line 4, column 14: the document is cut off inside"),
        (ANYSTYLE.replace("&amp;", "&mine;").into(), "line 2, column 65: unknown entity in &mine;"),
        ("<ref>".repeat(100_000).into(), "line 1, column 1286: the nesting is over the limit"),
        (JSONL.replace("Tides", &"Tides ".repeat(3000)).into(), "line 1: the reference is over the limit"),
        (b"<html/>".into(), "no labelled references"),
    ];
    for (bytes, cause) in cases {
        std::fs::write(&path, bytes).unwrap();
        let message = corpus::read(&path).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{}: {cause}", path.display())), "{message}");
    }
}

#[test]
fn damaged_corpora_are_refused_or_give_segments_that_cover_the_text() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut read = 0;
    for _ in 0..3000 {
        let mut letters: Vec<char> = [JSONL, ANYSTYLE, TEI, JATS][random.usize(..4)].chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..letters.len());
            letters[at] = random.choice(['<', '&', ' ', '.', '(', 'İ', '書', '7', '"']).unwrap();
        }
        for example in corpus::parse(String::from_iter(letters).as_bytes()).unwrap_or_default() {
            assert_eq!(example.pieces().map(|(_, text)| text).collect::<String>(), example.text);
            read += 1;
        }
    }
    assert!(read > 100);
}
