//! Synthetic references, made from a few invented sources.
use std::collections::BTreeSet;
use std::path::Path;

use serde_json::json;
use shoshi::Label;
use shoshi_train::Example;
use shoshi_train::synthetic::{Kind, Sources, Synthesizer};

const STYLE: &str = r#"<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
  <info><title>Plain</title><id>plain</id><updated>2020-01-01T00:00:00+00:00</updated></info>
  <citation><layout><text variable="title"/></layout></citation>
  <bibliography><layout suffix="."><group delimiter=". ">
    <names variable="author"><name name-as-sort-order="all" initialize-with="." delimiter="; "/></names>
    <text variable="title" text-case="uppercase"/>
    <group delimiter=", ">
      <text variable="container-title"/>
      <text variable="volume" prefix="vol. "/>
      <text variable="page"/>
      <date variable="issued" prefix="(" suffix=")"><date-part name="year"/></date>
    </group>
  </group></layout></bibliography>
</style>"#;

const LOCALE: &str = r#"<locale xmlns="http://purl.org/net/xbiblio/csl" version="1.0" xml:lang="en-US">
  <terms><term name="page-range-delimiter">–</term></terms>
</locale>"#;

fn sources(folder: &Path) -> Sources {
    let write = |name: &str, text: &str| {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        vec![path]
    };
    let work = |kind: &str, title: &str, container: &str, family: &str, given: &str, publisher: &str| {
        json!({
            "id": title, "type": kind, "title": title, "container-title": container, "volume": "12", "page": "345-367",
            "author": [{"family": family, "given": given}], "issued": {"date-parts": [[1999]]},
            "publisher": publisher, "publisher-place": "Lund", "DOI": "10.1000/abc", "URL": "http://example.org/a",
        })
        .to_string()
    };
    let mut records =
        vec![work("article-journal", "The tides of small lakes", "Lake Studies", "Holm", "Eva", "Nordia")];
    for kind in ["article-journal", "chapter", "paper-conference"] {
        records.push(work(kind, "湖沼の潮汐について", "湖沼研究", "湖山", "一郎", "湖水社"));
    }
    let exact = [
        json!({"segments": [["author", "Berg, A."], [null, " ("], ["year", "2001"], [null, "): "], ["title", "A book on rivers"],
            [null, ". "], ["publisher", "Delta"]]}),
        json!({"segments": [["author", "川田花子"], [null, "『"], ["title", "川の話"], [null, "』"], ["publisher", "河口書房"]]}),
    ];
    let scans = [json!({"clean": "In 1998", "text": "In l998"}), json!({"clean": "川の話，", "text": "川の語, "})];
    write("csl/styles/plain.csl", STYLE);
    write("csl/locales/locales-en-US.xml", LOCALE);
    Sources {
        records: write("records.jsonl", &records.join("\n")),
        exact: write("exact.jsonl", &exact.map(|line| line.to_string()).join("\n")),
        lists: [write("family-names.txt", "Ek\n"), write("given-names.txt", "Bo\n")].concat(),
        scans: write("scans.jsonl", &scans.map(|line| line.to_string()).join("\n")),
        csl: Some(folder.join("csl")),
        ..Sources::default()
    }
}

fn make(kind: Kind, count: usize, seed: u64) -> Vec<Example> {
    let folder = tempfile::tempdir().unwrap();
    let made = Synthesizer::new(&sources(folder.path())).unwrap().make(kind, count, seed).unwrap();
    made.into_iter().map(|synthetic| synthetic.example).collect()
}

fn fields(example: &Example) -> Vec<(&str, &str)> {
    example.pieces().filter_map(|(mark, text)| Some((mark?.name(), text))).collect()
}

#[test]
fn a_seed_fixes_the_references() {
    for kind in [Kind::Japanese, Kind::Western, Kind::Swapped, Kind::Noise, Kind::Prose] {
        assert_eq!(make(kind, 50, 7), make(kind, 80, 7)[..50]);
        assert_ne!(make(kind, 50, 7), make(kind, 50, 8));
    }
}

#[test]
fn the_templates_use_every_label_and_keep_cue_words_outside() {
    for kind in [Kind::Japanese, Kind::Western] {
        let made = make(kind, 3000, 1);
        let used: BTreeSet<_> = made.iter().flat_map(fields).map(|(label, _)| label).collect();
        assert!(Label::ALL.iter().all(|label| used.contains(label.basic().name())), "{kind:?}");
        for (label, text) in made.iter().flat_map(fields).filter(|(label, _)| !["note", "title"].contains(label)) {
            let opened = ["pp", "In ", "Vol", "et al", ",", " "].iter().any(|cue| text.starts_with(cue));
            let closed = ["頁", "巻", ",", "，", ":", " "].iter().any(|cue| text.ends_with(cue));
            let quoted = text.starts_with(['「', '『', '“']) && text.ends_with(['」', '』', '”']);
            assert!(!opened && !closed && (!quoted || label == "conference"), "{label} {text:?}");
        }
    }
}

#[test]
fn the_templates_state_every_kind_of_work_and_numbers_stay_short() {
    let made = [Kind::Chinese, Kind::Korean, Kind::Russian, Kind::Works].map(|kind| make(kind, 1500, 1)).concat();
    assert_eq!(made.iter().fold(0, |kinds, example| kinds | example.kinds), u16::MAX);
    let used: BTreeSet<_> = made.iter().flat_map(fields).map(|(label, _)| label).collect();
    assert_eq!(used, Label::ALL.map(Label::name).into());
    for (label, text) in made.iter().flat_map(fields).filter(|(label, _)| ["volume", "issue", "year"].contains(label)) {
        assert!(text.chars().count() < 12, "{label} {text:?}");
    }
}

#[test]
fn a_record_is_found_again_in_a_csl_style() {
    let folder = tempfile::tempdir().unwrap();
    let made = &Synthesizer::new(&sources(folder.path())).unwrap().make(Kind::Csl, 1, 1).unwrap()[0];
    assert_eq!(made.id.as_deref(), Some("The tides of small lakes"));
    assert_eq!(
        fields(&made.example),
        [
            ("author", "Holm, E."),
            ("title", "THE TIDES OF SMALL LAKES"),
            ("journal", "Lake Studies"),
            ("volume", "12"),
            ("pages", "345–367"),
            ("year", "1999"),
        ]
    );
}

#[test]
fn swapping_changes_fields_and_keeps_the_layout() {
    let made = make(Kind::Swapped, 200, 1);
    let layout =
        |example: &Example| example.pieces().map(|(mark, text)| mark.map_or(text, |mark| mark.name())).collect();
    let layouts: BTreeSet<String> = made.iter().map(layout).collect();
    assert_eq!(Vec::from_iter(layouts), ["author (year): title. publisher", "author『title』publisher"]);
    assert!(made.iter().map(|example| &example.text).collect::<BTreeSet<_>>().len() > 20);
}

#[test]
fn noise_has_the_learnt_errors_inside_the_right_field() {
    let made = make(Kind::Noise, 2000, 1);
    let all: Vec<_> = made.iter().flat_map(fields).collect();
    assert!(all.contains(&("title", "川の語")) && all.contains(&("year", "200l")));
    assert!(all.iter().any(|(label, text)| *label == "title" && text.contains("-\n")));
    for example in &made {
        assert_eq!(&serde_json::from_str::<Example>(&serde_json::to_string(example).unwrap()).unwrap(), example);
    }
}

#[test]
fn prose_has_no_field() {
    assert!(make(Kind::Prose, 500, 1).iter().all(|example| fields(example).is_empty() && !example.text.is_empty()));
}

#[test]
fn missing_and_malformed_sources_are_named() {
    let error = Synthesizer::new(&Sources::default()).unwrap().make(Kind::Swapped, 1, 1).unwrap_err();
    assert!(error.to_string().contains("too little to make the kind swapped"));
    let folder = tempfile::tempdir().unwrap();
    let sources = sources(folder.path());
    std::fs::write(&sources.records[0], "{}\n{\"title\": oops}").unwrap();
    let message = Synthesizer::new(&sources).err().unwrap().to_string();
    assert!(message.contains("records.jsonl") && message.contains("line 2"), "{message}");
}

#[test]
fn damaged_records_never_panic() {
    let folder = tempfile::tempdir().unwrap();
    let sources = sources(folder.path());
    let whole = std::fs::read_to_string(&sources.records[0]).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let odd =
        [json!(null), json!(""), json!("."), json!("(é)"), json!(7), json!([]), json!([{}]), json!({"date-parts": []})];
    let mut damaged = whole.clone();
    for _ in 0..60 {
        let mut record: serde_json::Value = serde_json::from_str(whole.lines().next().unwrap()).unwrap();
        for value in record.as_object_mut().unwrap().values_mut() {
            if rng.u8(..6) == 0 {
                *value = rng.choice(&odd).unwrap().clone();
            }
        }
        damaged += &record.to_string();
    }
    std::fs::write(&sources.records[0], damaged).unwrap();
    let synthesizer = Synthesizer::new(&sources).unwrap();
    for kind in Kind::ALL {
        assert_eq!(synthesizer.make(kind, 200, 1).unwrap().len(), 200);
    }
}
