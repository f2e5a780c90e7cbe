//! Which record a reference links to, and what is marked as differing.

use shoshi::Label;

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
fn a_doi_in_the_catalogue_decides() {
    let mut linker = linker(WORKS);
    for text in ["10.5555/jch.2011.0042", "Somebody, Something else, 1970 (https://doi.org/10.5555/JCH.2011.0042)."] {
        let found = linker.link(text, &[], None).unwrap().unwrap();
        assert_eq!((&*found.id, found.score), ("tides", 1.0));
    }
    assert_eq!(link(&mut linker, &format!("{TIDES} doi:10.5555/JCH.2O11.0042")).unwrap(), "tides");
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
