use std::collections::HashSet;

use serde_json::{Value, json};
use shoshi::Entry;
use shoshi::formats::{Format, Writer};
use shoshi::record::{Date, Kind, Name, Names, Record};

fn person(family: &'static str, given: &'static str) -> Name<'static> {
    Name { family: family.into(), given: given.into(), ..Name::default() }
}

/// A record like another but for some fields, since the struct may grow.
macro_rules! record {
    ($($field:ident $(: $value:expr)?,)* ..$base:expr $(,)?) => {{
        let mut record = $base;
        $(record.$field = record!(@value $field $($value)?);)*
        record
    }};
    (@value $field:ident $value:expr) => { $value };
    (@value $field:ident) => { $field };
}

fn chapter() -> Record<'static> {
    let first = Name { particle: "van der".into(), suffix: "Jr.".into(), ..person("Müller", "JM") };
    let body = Name { literal: "Salt and Silver Trust".into(), ..Name::default() };
    record! {
        original: "[7] As printed.".into(),
        marker: "7".into(),
        kind: Kind::Chapter,
        authors: Names { list: vec![first, body], et_al: true },
        editors: Names { list: vec![person("Okafor", "C.D.")], et_al: false },
        title: "Mills of the Scheldt".into(),
        container: "Tides".into(),
        pages: "55-78".into(),
        issued: Some(Date { year: 2014, month: 3, ..Date::default() }),
        publisher: "Harwick and Sons".into(),
        location: "Leiden; Boston".into(),
        doi: "10.1000/a_b".into(),
        ..Record::default()
    }
}

fn export(format: Format, record: &Record<'_>) -> String {
    format.document(&Entry::of(record.clone()))
}

fn keys<'a>(records: impl IntoIterator<Item = &'a Record<'a>>) -> Vec<String> {
    let (mut writer, mut out) = (Writer::new(Format::Ris), String::new());
    records.into_iter().for_each(|record| writer.write(&Entry::of(record.clone()), &mut out));
    out.lines().filter_map(|line| line.strip_prefix("ID  - ")).map(String::from).collect()
}

#[track_caller]
fn assert_has(format: Format, record: &Record<'_>, parts: &[&str]) {
    let text = export(format, record);
    parts.iter().for_each(|part| assert!(text.contains(part), "{part}\nis not in\n{text}"));
}

#[test]
fn csl_has_each_part_of_a_name_and_the_original() {
    let item = &serde_json::from_str::<Value>(&export(Format::Csl, &chapter())).unwrap()[0];
    let first = json!({"family": "Müller", "given": "JM", "non-dropping-particle": "van der", "suffix": "Jr."});
    assert_eq!(item["author"], json!([first, {"literal": "Salt and Silver Trust"}]));
    assert_eq!(item["issued"], json!({"date-parts": [[2014, 3]]}));
    assert_eq!(item["custom"], json!({"et-al": ["author"], "original": "[7] As printed."}));
}

#[test]
fn both_ends_of_a_csl_range_have_as_many_parts() {
    let issued = |[start, end]: [(u16, u8, u8); 2]| {
        let date = |(year, month, day)| Some(Date { year, month, day, season: 0 });
        let record = record! { issued: date(start), issued_end: date(end), ..Record::default() };
        serde_json::from_str::<Value>(&export(Format::Csl, &record)).unwrap()[0]["issued"]["date-parts"].take()
    };
    assert_eq!(issued([(1996, 3, 0), (1997, 0, 0)]), json!([[1996], [1997]]));
    assert_eq!(issued([(2018, 5, 30), (2018, 6, 2)]), json!([[2018, 5, 30], [2018, 6, 2]]));
    assert_eq!(issued([(2018, 5, 0), (2018, 5, 9)]), json!([[2018, 5]]));
}

#[test]
fn bibtex_keeps_names_and_capitals_as_they_were_read() {
    let both = [
        "@incollection{muller2014-",
        "author = {van der Müller, Jr., J. M. and {Salt and Silver Trust} and others}",
        "editor = {Okafor, C. D.}",
        "title = {{Mills of the Scheldt}}",
        "pages = {55--78}",
        "doi = {10.1000/a_b}",
    ];
    assert_has(Format::Bibtex, &chapter(), &both);
    assert_has(Format::Biblatex, &chapter(), &both);
    assert_has(Format::Bibtex, &chapter(), &["year = {2014}", "month = mar,", "annote = {[7] As printed.}"]);
    let lists = ["date = {2014-03}", "publisher = {{Harwick and Sons}}", "location = {Leiden and Boston}"];
    assert_has(Format::Biblatex, &chapter(), &lists);
    let thesis = record! {
        kind: Kind::Thesis, genre: "修士論文".into(), institution: "京都大学".into(), ..Record::default()
    };
    assert_has(Format::Bibtex, &thesis, &["@mastersthesis{ref-", "school = {京都大学}"]);
}

#[test]
fn ris_xml_and_csv_put_each_value_in_its_place() {
    let ris =
        ["TY  - CHAP\r\n", "AU  - van der Müller, JM, Jr.\r\n", "SP  - 55\r\nEP  - 78\r\n", "DA  - 2014/03//\r\n"];
    assert_has(Format::Ris, &chapter(), &ris);
    let tei =
        [r#"<title level="m">Tides</title>"#, r#"<biblScope unit="page" from="55" to="78"/>"#, r#"when="2014-03""#];
    assert_has(Format::Tei, &chapter(), &tei);
    assert_has(Format::Jats, &chapter(), &["<label>7</label>", "<chapter-title>Mills", "<etal/>", "<lpage>78</lpage>"]);
    assert_has(Format::Csv, &chapter(), &[r#","van der Müller, JM, Jr.; Salt and Silver Trust; et al.","#]);
}

#[test]
fn a_title_cannot_become_markup_or_a_formula() {
    let record = record! { title: "=1+1 & <b>\n50% \\input{x".into(), ..Record::default() };
    assert_has(Format::Csv, &record, &["\"'=1+1 & <b> 50%"]);
    assert_has(Format::Ris, &record, &["TI  - =1+1 & <b> 50% \\input{x\r\n"]);
    assert_has(Format::Tei, &record, &["=1+1 &amp; &lt;b&gt; 50%"]);
    assert_has(Format::Bibtex, &record, &[r"=1+1 \& \textless{}b\textgreater{} 50\% \textbackslash{}input"]);
}

#[test]
fn keys_survive_renumbering_and_reordering_and_never_repeat() {
    let first = chapter();
    let renumbered = record! { original: "12. As printed.".into(), marker: "12".into(), ..chapter() };
    let other = record! { title: "Another work".into(), ..chapter() };
    let before = keys([&first, &other, &first]);
    assert_eq!(before[2], format!("{}-2", before[0]));
    assert_eq!(keys([&other, &renumbered]), [&*before[1], &*before[0]]);
}

#[test]
fn keys_stay_unique_past_those_that_are_remembered() {
    let numbered = |number: u32| record! { title: (number % 110_000).to_string().into(), ..Record::default() };
    let records: Vec<_> = (0..230_000).map(numbered).collect();
    assert_eq!(keys(&records).into_iter().collect::<HashSet<_>>().len(), records.len());
}

#[test]
fn a_cluster_is_a_member_and_a_column() {
    let (mut entry, mut export) = (Entry::of(chapter()), shoshi::formats::Export::from(Format::Csv));
    (entry.cluster, export.has_clusters) = (Some(6), true);
    let object: Value = serde_json::from_str(&Format::Jsonl.document(&entry)).unwrap();
    assert_eq!(object["cluster"], json!(7));
    let mut table = String::new();
    Writer::new(export).write(&entry, &mut table);
    assert!(table.contains(",\"error\",\"cluster\",") && table.contains(" printed.\",,\"7\","), "{table}");
}

#[test]
fn random_text_leaves_every_format_well_formed() {
    let mut random = fastrand::Rng::with_seed(4);
    let pieces = [
        "{", "}", "\\", "\"", "%", "&", "<", "]]>", "\0", "\r\n", "\u{ffff}", "\u{2028}", ",", " and ", "=", "é", "書",
        "-", "@misc{", "ER  - ", "word", " ",
    ];
    for _ in 0..400 {
        let mut text =
            || (0..random.usize(1..6)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>().into();
        let names = Names { list: vec![Name { family: text(), given: text(), ..Name::default() }], et_al: false };
        let (title, url, pages, original, marker) = (text(), text(), text(), text(), text());
        let record = record! { authors: names, title, url, pages, original, marker, publisher: text(), ..chapter() };

        assert_eq!(serde_json::from_str::<Value>(&export(Format::Csl, &record)).unwrap()[0]["title"], *record.title);
        let table = export(Format::Csv, &record);
        assert_eq!(csv::Reader::from_reader(table.as_bytes()).records().map(Result::unwrap).count(), 1);
        assert!(export(Format::Ris, &record).lines().all(|line| line.get(2..6) == Some("  - ")));
        for format in [Format::Bibtex, Format::Biblatex] {
            let text = export(format, &record);
            assert_eq!(biblatex::RawBibliography::parse(&text).expect(&text).entries.len(), 1, "{text}");
            assert!(
                text.lines().skip(1).all(|line| line == "}" || line.matches('{').count() == line.matches('}').count())
            );
        }
        for format in [Format::Tei, Format::Jats] {
            let text = export(format, &record);
            assert!(!text.contains(['\0', '\u{ffff}']));
            let mut reader = quick_xml::Reader::from_str(&text);
            while reader.read_event().expect(&text) != quick_xml::events::Event::Eof {}
        }
    }
}

/// The title, the first family name, the year and the pages, as a reader of the format finds them.
fn read_back(format: Format, document: &str) -> [String; 4] {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    match format {
        Format::Jsonl => {
            let item = &serde_json::from_str::<Value>(document).unwrap()["csl"];
            [&item["title"], &item["author"][0]["family"], &item["issued"]["date-parts"][0][0], &item["page"]].map(text)
        }
        Format::Csv => {
            let row: std::collections::HashMap<String, String> =
                csv::Reader::from_reader(document.as_bytes()).deserialize().next().unwrap().unwrap();
            ["title", "author", "year", "pages"].map(|column| row[column].trim_end_matches(", Ann").into())
        }
        Format::Tei | Format::Jats => {
            let inner = |open: &str| {
                let value = document.split_once(open).unwrap().1.split(['<']).next().unwrap();
                quick_xml::escape::unescape(value).unwrap().into_owned()
            };
            let [title, year, pages] = match format {
                Format::Tei => {
                    [inner("\"main\">"), inner("when=\"")[..4].into(), inner("from=\"").replace("\" to=\"", "-")]
                }
                _ => [
                    inner("<chapter-title>"),
                    inner("-date=\"")[..4].into(),
                    inner("<fpage>") + "-" + &inner("<lpage>"),
                ],
            };
            [title, inner("<surname>"), year, pages.trim_end().trim_end_matches("\"/>").into()]
        }
        _ => {
            let mut items = shoshi::read::Records::new(document.as_bytes()).unwrap();
            let (_, record) = items.next().unwrap().unwrap().read().unwrap();
            let year = record.issued.unwrap().year.to_string();
            [&*record.title, &record.authors.list[0].family, &year, &record.pages].map(String::from)
        }
    }
}

#[test]
fn every_export_reads_back() {
    let mut random = fastrand::Rng::with_seed(5);
    let marks = [
        "&", "%", "#", "_", "$", "{x}", "{", "}", "\\", "\"", "~", "^", "=", "@", " > ", " < ", " and ", "é", "書誌",
        "𠮷", " ",
    ];
    for _ in 0..300 {
        let mut words = |marks: &[&str]| -> String {
            (0..random.usize(..6)).map(|_| format!("{}X", random.choice(marks).unwrap())).collect()
        };
        let title = format!("Tide{}", words(&marks));
        let family = format!("Ota{}", words(&["'", "-", "&", "\"", " and ", "é", "𠮷", " "]));
        let (year, first) = (random.u16(1500..2100), random.u32(1..5000));
        let pages = format!("{first}-{}", first + random.u32(1..400));
        let name = Name { family: family.clone().into(), given: "Ann".into(), ..Name::default() };
        let record = record! {
            authors: Names { list: vec![name], et_al: false },
            title: title.clone().into(),
            issued: Some(Date { year, ..Date::default() }),
            pages: pages.clone().into(),
            ..chapter()
        };
        for format in Format::ALL {
            let document = export(format, &record);
            let wanted = [&*title, &family, &year.to_string(), &pages].map(String::from);
            assert_eq!(read_back(format, &document), wanted, "{document}");
        }
    }
}
