//! Which record a reference links to, and what is marked as differing.

use shoshi::Label;
use shoshi::record::Record;

use crate::{TIDES, WORKS, link, linker, parse};

#[test]
fn styles_and_misreadings_link() {
    let mut linker = linker(WORKS);
    for (id, text) in [
        ("tides", TIDES),
        ("tides", "Muller A, Okafor C. Tidal mixing in shallow lagoons. J Coast Hydrol. 2011;42:1198-204."),
        ("tides", "A. Müller and C. Okafor, J. Coast. Hydrol. 42, 1198 (2011)."),
        (
            "tides",
            "Miiller, A., & 0kafor, C. (2O11). Tida1 rnixing inshallow la- goons. J. Coastal Hydro1ogy, 42, 1198.",
        ),
        ("lattices", "I. Varga and D. Petrov. 2004. Pruning word lattices without losing recall. In Proc. SLE."),
        ("soils", "Lindqvist, E. (1998). Principles of alpine soil science (2nd ed.). Northgate Press."),
        ("hogen", "森川聡子・大西健（2011）「離島方言における敬語体系の変化」『地域言語学会論文誌』18(2): 45-60."),
        ("hogen", "森川聴子 ほか : 離島方言に おける散語体系の変化, 地言学論, Ｖｏｌ．１８, pp.45-60 (平成23年)."),
    ] {
        assert_eq!(link(&mut linker, text).as_deref(), Some(id), "{text}");
    }
}

#[test]
fn a_match_needs_no_parse() {
    assert_eq!(linker(WORKS).link(TIDES, &[], None).unwrap().unwrap().id, "tides");
}

#[test]
fn look_alikes_are_other_works() {
    let mut linker = linker(WORKS);
    for text in [
        "Müller, A., & Okafor, C. (2011). Erratum: Tidal mixing in shallow lagoons: a field study. Journal of Coastal Hydrology, 42(9), 2210.",
        "Müller, A., & Okafor, C. (2011). Corrigendum to “Tidal mixing in shallow lagoons: a field study” [J. Coast. Hydrol. 42 (2011) 1198–1204]. Journal of Coastal Hydrology, 42, 2210.",
        "Müller, A., & Okafor, C. (2011). Sediment transport along sandy spits. Journal of Coastal Hydrology, 42(3), 1205–1219.",
        "A. Müller and C. Okafor, J. Coast. Hydrol. 42, 733 (2011).",
        "I. Varga and D. Petrov. 2006. Pruning word lattices without losing recall. Speech Systems Quarterly, 12(1):3–29.",
        "I. Varga and D. Petrov. 2004. Pruning word lattices without losing recall. Speech Systems Quarterly, 12(1):3–29.",
        "Lindqvist, E. (2005). Principles of alpine soil science (3rd ed.). Northgate Press.",
        "Lindqvist, E. (1987). Principles of alpine soil science. Northgate Press.",
        "森川聡子・大西健（2012）「離島方言における敬語体系の変化（第2報）」『地域言語学会論文誌』19(1): 1-14.",
        "Tidal mixing",
        "",
    ] {
        assert_eq!(link(&mut linker, text), None, "{text}");
    }
}

#[test]
fn a_work_and_its_erratum_each_get_their_own() {
    let erratum = WORKS.lines().next().unwrap().replace("\"tides", "\"erratum").replace("Tidal", "Erratum to: Tidal");
    let erratum = erratum.replace("1198-1204", "2210").replace("0042", "0099");
    assert_eq!(link(&mut linker(&erratum), TIDES), None);
    let mut linker = linker(&format!("{erratum}\n{WORKS}"));
    assert_eq!(link(&mut linker, TIDES).unwrap(), "tides");
    assert_eq!(link(&mut linker, &format!("{TIDES} Erratum in: J Coast Hydrol. 2011;42:2210.")).unwrap(), "tides");
    let cited = TIDES.replace("Tidal", "Erratum: Tidal").replace("1198–1204", "2210");
    assert_eq!(link(&mut linker, &cited).unwrap(), "erratum");
}

#[test]
fn a_doi_links_unless_the_rest_contradicts_it() {
    let mut linker = linker(WORKS);
    let doi = "https://doi.org/10.5555/JCH.2011.0042";
    assert!(linker.link("10.5555/jch.2011.0042", &[], None).unwrap().unwrap().score > 0.99);
    for text in [doi.into(), format!("Müller A, et al. (2011). {doi}"), format!("{TIDES} doi:10.5555/JCH.2O11.0042")] {
        assert_eq!(link(&mut linker, &text).as_deref(), Some("tides"), "{text}");
    }
    let mut list = parse([
        &*format!("Zielonka M, Hruby P. Harvesting tables from scans. Arch Tools. 2008;12(1):12-19. {doi}"),
        &format!("Lindqvist, E. (1998). Principles of alpine soil science (2nd ed.). Northgate Press. {doi}"),
    ]);
    list.link(&mut linker).unwrap();
    let links: Vec<_> = list.entries.iter().map(|entry| entry.link.as_ref().unwrap()).collect();
    assert!(links.iter().all(|link| link.doi_conflict.as_deref() == Some("tides")));
    assert_eq!([0, 1].map(|at| links[at].found.as_ref().map(|found| &*found.id)), [None, Some("soils")]);
}

#[test]
fn abstracts_that_share_a_doi_each_get_their_own() {
    let work = |number| {
        let (author, title) = (["Oakes", "Diaz"][number % 2_usize], format!("Sleep after stroke in ward {number}"));
        let work = serde_json::json!({"id": number, "type": "article-journal", "DOI": "10.5555/s1", "title": title,
            "author": [{"family": author}], "page": 100 + number, "volume": 4, "issued": "2019"});
        work.to_string()
    };
    let mut linker = linker(&(0..30).map(work).collect::<String>());
    let cited = |number: usize| {
        format!("Diaz C. Sleep after stroke in ward {number}. Stroke Pract. 2019;4:{}. doi:10.5555/s1", 100 + number)
    };
    assert_eq!(
        [3, 21, 41].map(|number| link(&mut linker, &cited(number))),
        [Some("3".into()), Some("21".into()), None]
    );
}

/// The record that `--correct` writes.
fn corrected(catalogue: &str, text: &str) -> Record<'static> {
    let mut list = parse([text]);
    list.link(&mut linker(catalogue)).unwrap();
    let entry = &list.entries[0];
    entry.found().expect(text).corrected(text, entry.record.as_ref()).into_owned()
}

#[test]
fn correcting_mends_and_fills_and_drops_nothing() {
    let thin = "@article{thin, author={Adair, F. and others}, title={HEARING LOSS IN BRASS PLAYERS}, year=1994, issn={1234-5679}}";
    let record = corrected(
        thin,
        "Adair FC, Mbeki L, Roth D. Hearing loss in brass players. J Occup Aud. 1994;33(2):211-8. doi:10.1234/abc",
    );
    assert_eq!(
        [&*record.title, &record.volume, &record.doi, &record.issn],
        ["Hearing loss in brass players", "33", "10.1234/abc", "1234-5679"]
    );
    assert_eq!((record.authors.list.len(), record.authors.et_al), (3, false));

    let short = WORKS.replace(": a field study", "");
    assert_eq!(
        corrected(&short, &TIDES.replace("mixing", "rnixing")).title,
        "Tidal mixing in shallow lagoons: a field study"
    );
}

#[test]
fn a_title_in_either_language_links_and_keeps_its_script() {
    let work = r#"{"DOI":"10.1234/jt","type":"journal-article","title":["Tidal Mixing in Shallow Lagoons of Northern Japan"],
        "original-title":["北日本の浅い潟湖における潮汐混合"],"author":[{"given":"Taro","family":"Yamada"}],
        "container-title":["Japanese Journal of Tides"],"volume":"12","page":"101-119","issued":{"date-parts":[[1984]]}}"#;
    let record = corrected(work, "山田太郎 (1984)「北日本の浅い潟湖における潮汐混合」『潮汐学会誌』12巻.");
    assert_eq!(
        [&*record.title, &record.container, &record.authors.list[0].family, &record.pages],
        ["北日本の浅い潟湖における潮汐混合", "潮汐学会誌", "山田", "101-119"]
    );
    let record =
        corrected(work, "Yamada, T. (1984). Tidal mixing in shallow lagoons of northern Japan. Jpn J Tides, 12.");
    assert!(record.title.starts_with("Tidal") && record.other_title.starts_with("北日本"));
}

#[test]
fn a_work_listed_twice_still_links_but_a_toss_up_does_not() {
    assert_eq!(link(&mut linker(&WORKS.repeat(3)), TIDES).unwrap(), "tides");
    let yearly = (2001..2005).map(|year| {
        format!(r#"{{"title":"Report of the harbour master","author":[{{"family":"Okafor"}}],"issued":"{year}"}}"#)
    });
    assert_eq!(link(&mut linker(&yearly.collect::<String>()), "Okafor, C. Report of the harbour master."), None);
}

#[test]
fn misprints_are_marked_and_style_is_not() {
    let mut linker = linker(WORKS);
    let mut differences = |text| {
        let reference = parse([text]).entries.remove(0);
        let found = linker.link(text, &reference.spans, reference.record.as_ref()).unwrap().unwrap();
        found.differences.iter().map(|label| (label, found.value(label))).collect::<Vec<_>>()
    };
    assert_eq!(
        differences(
            "Müller A, et al. Tidal Mixing in Shallow Lagoons: A Field Study. J Coast Hydrol. 2011;42:1198-204."
        ),
        []
    );
    let misread = TIDES.replace("mixing", "rnixing").replace("42(", "47(");
    let title = "Tidal mixing in shallow lagoons: a field study";
    assert_eq!(differences(&misread), [(Label::Title, title.into()), (Label::Volume, "42".into())]);
}

#[test]
fn ibid_links_to_the_work_before() {
    let mut list = parse([TIDES, "Ibid."]);
    list.link(&mut linker(WORKS)).unwrap();
    assert_eq!(list.entries[1].found().unwrap().id, "tides");
}
