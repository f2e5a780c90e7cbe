//! Citations in notes, from the page to the export. The documents and their works are invented for these tests.

use shoshi::lists::{Finder, ListModel, Rect};
use shoshi::notes::{Citations, LONGEST_NOTE, MOST_NOTES, NoteModel};
use shoshi::{Bibliography, Entry, Format};

const BODY: &str = "\
The results of the survey suggest that the pattern we describe is stable over
time, although the sample is small and further work will be needed to confirm
it. We have argued that local conditions matter more than national policy, and
that earlier studies gave them too little weight when they were first written.
";
const HARLAN: &str = "Peter Harlan, Coins of the Hill Towns (Halifax: Harbour Press, 1990)";
const TESSIER: &str = "Claire Tessier, Salt and the State (Leeds: Northmoor, 2003)";

fn read(document: &str) -> Bibliography {
    let mut bibliography = Bibliography::new().unwrap();
    bibliography.read(document.as_bytes()).unwrap();
    bibliography
}

/// A page with these notes at its foot, numbered from `first`.
fn page(first: usize, notes: &[&str]) -> String {
    let notes: String = notes.iter().zip(first..).map(|(note, number)| format!("{number} {note}\n")).collect();
    format!("{}\n{notes}", BODY.repeat(3))
}

/// `note: title @ locator`, with a `+` for a further citation and a `?` for no record.
fn summary(entry: &Entry<'_>) -> String {
    let title = entry.record.as_ref().map_or("?", |record| &record.title);
    let (note, further) =
        (entry.note_number.as_deref().unwrap_or("-"), if entry.is_further_citation { "+" } else { "" });
    format!("{note}: {further}{title}{}", entry.locator.as_ref().map_or(String::new(), |place| format!(" @ {place}")))
}

#[track_caller]
fn assert_cites(document: &str, wanted: &[&str]) {
    assert_eq!(read(document).entries.iter().map(summary).collect::<Vec<_>>(), wanted);
}

#[test]
fn prose_and_signals_stay_outside_citations() {
    let cases: [(&str, &[&str]); 9] = [
        ("The harbour was rebuilt twice before 1850, and nobody has explained why.", &[]),
        ("Department of History, University of Leeds, Leeds LS2 9JT, UK", &[]),
        (
            "The point is disputed. See, e.g., Mary Oakes, “Harbour Towns,” Urban Past 12 (1998): 45–67; but see Harlan, Coins, 60.",
            &["Mary Oakes, “Harbour Towns,” Urban Past 12 (1998): 45–67", "Harlan, Coins, 60."],
        ),
        (
            "Das ist umstritten; vgl. dazu Jonas Brandt, Salz und Silber, München 2001, S. 12 ff.",
            &["Jonas Brandt, Salz und Silber, München 2001, S. 12 ff."],
        ),
        (
            "Sul punto si veda M. Costa, Il porto e la città, Bologna, Il Faro, 1987, pp. 3-9, secondo cui il dazio era antico.",
            &["M. Costa, Il porto e la città, Bologna, Il Faro, 1987, pp. 3-9"],
        ),
        (
            "Eingehend zur Geschichte der Zölle Jonas Brandt, Salz und Silber, München 2001, S. 12; zweifelnd Kessel, JZ 1994, 373.",
            &["Jonas Brandt, Salz und Silber, München 2001, S. 12", "Kessel, JZ 1994, 373."],
        ),
        (
            "M. Oakes, ‘Tolls: why were they paid and what was it that made them fail?’ (1998) 12 Urban Past 45.",
            &["M. Oakes, ‘Tolls: why were they paid and what was it that made them fail?’ (1998) 12 Urban Past 45."],
        ),
        (
            "『港新聞』1998年4月2日「港に橋」；『海の新聞』1998年4月9日「渡し船が終わる」。",
            &["『港新聞』1998年4月2日「港に橋」", "『海の新聞』1998年4月9日「渡し船が終わる」"],
        ),
        (
            "この点については、大槻修「廻船と問屋」（『史学雑誌』第九八編第四号、一九八九年）を参照。",
            &["大槻修「廻船と問屋」（『史学雑誌』第九八編第四号、一九八九年）"],
        ),
    ];
    let mut citations = Citations::default();
    for (note, wanted) in cases {
        assert_eq!(Vec::from_iter(citations.find(note).into_iter().map(|citation| &note[citation.bytes])), wanted);
    }
}

#[test]
fn further_citations_have_their_work_and_their_own_place() {
    let notes = [
        &format!("{HARLAN}, 45.")[..],
        "Ibid., 52.",
        &format!("The point is disputed. See {TESSIER}, 12; Harlan, Coins, 60."),
        "Tessier, supra note 3, at 14.",
        "Id. at 15.",
        "Harlan (n 1) 7.",
        "Harlan, op. cit., p. 9.",
        &format!("{TESSIER}, 99."),
    ];
    let (coins, salt) = ("Coins of the Hill Towns", "Salt and the State");
    let wanted = [
        format!("1: {coins} @ 45"),
        format!("2: +{coins} @ 52"),
        format!("3: {salt} @ 12"),
        format!("3: +{coins} @ 60"),
        format!("4: +{salt} @ 14"),
        format!("5: +{salt} @ 15"),
        format!("6: +{coins} @ 7"),
        format!("7: +{coins} @ 9"),
        format!("8: +{salt} @ 99"),
    ];
    assert_cites(&page(1, &notes), &wanted.each_ref().map(String::as_str));
    let bibliography = read(&page(1, &notes));
    assert!(
        bibliography.entries.iter().all(|entry| entry.record.as_ref().is_some_and(|record| record.pages.is_empty()))
    );
    assert_eq!(bibliography.export(Format::Bibtex).matches("@book").count(), 2);
}

#[test]
fn a_citation_that_fits_no_work_or_several_has_no_record() {
    let notes = [
        &format!("{HARLAN}.")[..],
        "Peter Harlan, Mints and Markets (Halifax: Harbour Press, 1995).",
        "Harlan, p. 60.",
        "Ibid., 61.",
        "Norrell, supra note 1, at 3.",
    ];
    let wanted = ["1: Coins of the Hill Towns", "2: Mints and Markets", "3: +? @ 60", "4: +? @ 61", "5: +? @ 3"];
    assert_cites(&page(1, &notes), &wanted);
}

#[test]
fn a_work_is_known_by_the_name_that_a_note_gave_it() {
    let notes = [&format!("{HARLAN} (hereinafter CHT).")[..], &format!("{TESSIER}."), "See CHT, p. 17."];
    assert_cites(
        &page(1, &notes),
        &["1: Coins of the Hill Towns", "2: Salt and the State", "3: +Coins of the Hill Towns @ 17"],
    );
}

#[test]
fn a_chapter_takes_its_book_from_an_earlier_note() {
    let notes = [
        "Claire Tessier (ed.), Salt and the State (Leeds: Northmoor, 2003).",
        "Mary Oakes, ‘Harbour Towns and Their Tolls’, in Tessier, Salt and the State, pp. 45–67.",
    ];
    let bibliography = read(&page(1, &notes));
    let chapter = bibliography.entries[1].record.as_ref().unwrap();
    assert_eq!(
        [&chapter.title, &chapter.container, &chapter.pages],
        ["Harbour Towns and Their Tolls", "Salt and the State", "45-67"]
    );
    assert_eq!(chapter.issued.unwrap().year, 2003);
}

#[test]
fn a_chapter_takes_its_book_from_another_chapter() {
    let notes = [
        "M. Costa, Il porto e la città, in L. Neri (a cura di), Storia del sale, Bologna, Il Faro, 1987, pp. 3-9.",
        &format!("{HARLAN}."),
        "P. Galli, Dazi e gabelle, in L. Neri (a cura di), Storia del sale, cit., pp. 45-67.",
    ];
    let bibliography = read(&page(1, &notes));
    let chapter = bibliography.entries[2].record.as_ref().unwrap();
    assert_eq!([&chapter.title, &chapter.container, &chapter.pages], ["Dazi e gabelle", "Storia del sale", "45-67"]);
    assert_eq!((chapter.issued.unwrap().year, chapter.authors.list.len()), (1987, 1));
}

#[test]
fn an_article_takes_its_journal_or_its_author_from_the_one_before() {
    let notes = [
        "M. Costa, Il porto e la città, in «Studi storici», 12 (1987), pp. 3-9.",
        "P. Galli, Dazi e gabelle, ivi, pp. 45-67.",
        "Mary Oakes, “Harbour Towns,” Urban Past 12 (1998): 45–67; “Tolls and Ferries,” Economic History 8 (2001): 1–20.",
    ];
    let bibliography = read(&page(1, &notes));
    let [second, last] = [1, 3].map(|index| bibliography.entries[index].record.as_ref().unwrap());
    assert_eq!([&second.title, &second.container, &second.volume], ["Dazi e gabelle", "Studi storici", "12"]);
    assert_eq!([&last.title, &last.authors.list[0].family], ["Tolls and Ferries", "Oakes"]);
}

#[test]
fn an_article_without_its_title_is_known_by_its_pages() {
    let notes =
        ["Vgl. Brandt, Die Haftung des Reeders, JZ 1994, 373.", "Brandt, JZ 1994, 373 (380).", "Brandt, JZ 1994, 900."];
    assert_cites(&page(1, &notes), &["1: Die Haftung des Reeders", "2: +Die Haftung des Reeders @ 380", "3: "]);
}

#[test]
fn each_day_of_a_newspaper_is_a_work() {
    let entries =
        read(&page(1, &["Vgl. Die Zeit vom 3. 5. 1996, S. 2.", "Vgl. Die Zeit vom 10. 5. 1996, S. 4."])).entries;
    let days = entries.iter().map(|entry| Some(entry.record.as_ref()?.issued?.day));
    assert_eq!(Vec::from_iter(days), [Some(3), Some(10)]);
}

#[test]
fn a_short_citation_never_takes_a_work_that_it_contradicts() {
    let pairs = [
        ("BGH NJW 2010, 1234.", "BGH NJW 2010, 2999 (3001)."),
        ("EuGH 2.12.1997, C-188/95.", "EuGH 18.9.2003, C-125/01, Slg 2003, I-9375."),
        ("Cass., 11 novembre 2008, n. 26972.", "Cass., 12 maggio 2009, n. 100."),
        ("d.lgs. 30 giugno 2003, n. 196.", "d.lgs. n. 82/2005, art. 4."),
        ("BT-Drs. 19/14337, S. 25.", "BT-Drs. 18/200, S. 3."),
        ("BArch, R 43 II/1263, Bl. 12.", "BArch, R 58/100, Bl. 3."),
        ("Harbours Act 1985, s 3.", "Harbours Act 2006, s 172."),
        ("A. Costa, in Giur. cost., 2001, 15 ss.", "Id., ivi, 2003, 120."),
        ("The Times, 5 June 1902, p. 7.", "Ibid., 6 June 1902."),
        ("Jonas Brandt, Salz und Silber, Bd. 1, München 2001, S. 10.", "Brandt, Salz und Silber, Bd. 2, S. 400."),
        ("Jonas Brandt, Geschichte der alten Zölle, Riga 1781.", "Brandt, Geschichte der preußischen Zölle, S. 54."),
        ("Luc Morel, Histoire de la gabelle I (Paris: Colin, 1976).", "Morel, Histoire de la gabelle II, 33."),
        (HARLAN, "F. M. Harlan, op. cit., p. 5."),
    ];
    for (first, second) in pairs {
        let entries = read(&format!("{BODY}\nNotes\n1 {TESSIER}.\n2 {HARLAN}.\n3 {first}\n4 {second}\n")).entries;
        let [.., first, second] = &entries[..] else { panic!("{second}") };
        assert_eq!(entries.len(), 4, "{}", second.text);
        assert!(first.record.is_some() && second.record != first.record, "{}", second.text);
    }
}

#[test]
fn a_ruling_or_an_act_is_found_again_by_its_numbers() {
    let notes = [
        "Harbours Act 1985.",
        "Harbours Act 2006, s 172.",
        "Oakes v. Harbour Board, 347 U.S. 483 (1954).",
        "Harbours Act 1985, s 9.",
        "Oakes, 347 U.S. at 495.",
    ];
    let wanted = [
        "1: Harbours Act 1985",
        "2: Harbours Act 2006",
        "3: Oakes v. Harbour Board",
        "4: +Harbours Act 1985 @ 9",
        "5: +Oakes v. Harbour Board @ 495",
    ];
    assert_cites(&page(1, &notes), &wanted);
}

#[test]
fn a_place_alone_is_no_work() {
    let bibliography = read(&page(1, &[&format!("{HARLAN}."), "Para 463, 465 ff.", &format!("{TESSIER}.")]));
    assert_eq!(bibliography.entries.iter().filter(|entry| entry.record.is_some()).count(), 2);
}

#[test]
fn each_page_or_chapter_may_count_from_one() {
    let notes = [&format!("See {HARLAN}.")[..], "Ibid., 52.", &format!("{TESSIER}."), "Ibid., 7."];
    let numbers = |document: &str| {
        read(document).entries.iter().filter_map(|entry| entry.note_number.clone()).collect::<String>()
    };
    assert_eq!(numbers(&[4, 2, 2].map(|count| page(1, &notes[..count])).join("\u{C}")), "12341212");
    let chapter = |count: usize| {
        let notes: String =
            notes[..count].iter().zip(1..).map(|(note, number)| format!("{number}. {note}\n")).collect();
        format!("{BODY}\nNotes to the Chapter\n{notes}\n")
    };
    assert_eq!(numbers(&[3, 4, 2].map(chapter).concat()), "123123412");
}

#[test]
fn a_note_that_is_too_long_is_refused_and_the_others_are_kept() {
    let (mut bibliography, long) = (Bibliography::new().unwrap(), "See more. ".repeat(LONGEST_NOTE / 9));
    let fault = bibliography.read(format!("Notes\n1. {HARLAN}.\n2. {long}\n3. {TESSIER}.\n").as_bytes()).unwrap_err();
    assert!(fault.to_string().contains("a note"), "{fault}");
    assert_eq!(
        Vec::from_iter(bibliography.entries.iter().map(summary)),
        ["1: Coins of the Hill Towns", "3: Salt and the State"]
    );
}

#[test]
fn notes_point_into_the_list_that_follows_them() {
    let list = "References\nHarlan, P. (1990). Coins of the Hill Towns. Halifax: Harbour Press.\n\
        Tessier, C. (2003). Salt and the State. Leeds: Northmoor.\nVane, R. (2008). Tolls. Leeds: Northmoor.\n";
    let document = page(1, &["See Tessier 2003, p. 12.", &format!("{HARLAN}, 45.")]) + "\u{C}" + list;
    let (coins, salt) = ("-: Coins of the Hill Towns", "-: Salt and the State");
    assert_cites(
        &document,
        &[coins, salt, "-: Tolls", "1: +Salt and the State @ 12", "2: +Coins of the Hill Towns @ 45"],
    );
}

#[test]
fn a_footnote_runs_on_to_the_next_page_and_keeps_its_places() {
    let first = page(1, &[&format!("{HARLAN}."), "On the salt tax see Claire Tessier, Salt and the"]);
    let document = format!("{first}\u{C}{}\nState (Leeds: Northmoor, 2003), 12.\n3 Ibid., 14.\n", BODY.repeat(3));
    assert_cites(
        &document,
        &["1: Coins of the Hill Towns", "2: Salt and the State @ 12", "3: +Salt and the State @ 14"],
    );
    let entry = &read(&document).entries[1];
    let places: Vec<_> = entry.places(0..entry.text.len()).map(|place| (place.page, place.start)).collect();
    assert_eq!(places, [(0, 22), (1, 0)]);
}

#[test]
fn every_kind_of_number_opens_an_endnote() {
    let series = [
        (["1. ", "2. "], "2"),
        (["[1] ", "[2] "], "2"),
        (["¹ ", "² "], "²"),
        (["i ", "ii "], "ii"),
        (["①", "②"], "②"),
        (["（一）", "（二）"], "二"),
        (["注1) ", "注2) "], "2"),
        (["1\n", "2\n"], "2"),
    ];
    for ([one, two], printed) in series {
        let entries = read(&format!("{BODY}\nNotes\n{one}{HARLAN}.\n{two}Ibid., 52.\n")).entries;
        assert_eq!(entries.get(1).map(summary), Some(format!("{printed}: +Coins of the Hill Towns @ 52")));
    }
}

#[test]
fn japanese_notes_point_back_and_name_no_author_for_their_own() {
    let document = "注\n（１）森川直子「近世港町の商人」（『日本史研究』三四五号、一九九一年）、同『港町の研究』（塙書房、一九九五年）一二三頁。\n\
        （２）なお、港の規模は時代により異なる。\n（３）拙著『廻船と問屋』（港書房、二〇〇一年）を参照。\n\
        （４）森川・前掲注（１）『港町の研究』四五頁。\n（５）同上、四六頁。\n";
    let wanted = [
        "１: 近世港町の商人",
        "１: 港町の研究 @ 123",
        "３: 廻船と問屋",
        "４: +港町の研究 @ 45",
        "５: +港町の研究 @ 46",
    ];
    assert_cites(document, &wanted);
    let authors =
        |entry: &Entry<'_>| entry.record.as_ref().unwrap().authors.list.first().map(|name| name.family.to_string());
    assert_eq!(Vec::from_iter(read(document).entries[1..3].iter().map(authors)), [Some("森川".into()), None]);
}

#[test]
fn a_finder_that_is_fed_boxes_gives_notes_too() {
    let (mut finder, mut bibliography) = (Finder::new(&ListModel::embedded().unwrap()), Bibliography::new().unwrap());
    for (line, top) in page(1, &[&format!("{HARLAN}, 45."), "Ibid., 52."]).lines().zip((0u16..).step_by(30)) {
        let (top, right) = (f32::from(top), 10.0 * line.len() as f32);
        finder.line(line, Some(Rect { left: 0.0, top, right, bottom: top + 20.0 })).unwrap();
    }
    finder.finish();
    while let Some(reference) = finder.next_reference() {
        assert!(reference.note_number().is_some() && reference.places(0..4).all(|place| place.rect.is_some()));
        bibliography.add_found(&reference).unwrap();
    }
    assert_eq!(bibliography.entries.iter().map(summary).nth(1).unwrap(), "2: +Coins of the Hill Towns @ 52");
}

#[test]
fn numbering_goes_on_through_a_long_book() {
    let pages = (0..400).map(|index| page(2 * index + 1, &[&format!("{HARLAN},\n   45."), "See ibid., 52."]));
    let entries = read(&pages.collect::<Vec<_>>().join("\u{C}")).entries;
    let numbers = entries.iter().map(|entry| entry.note_number.as_ref()?.parse::<usize>().ok());
    assert!(numbers.eq((1..=800).map(Some)));
    assert_eq!(entries.iter().filter(|entry| !entry.is_further_citation).count(), 1);
}

#[test]
fn numbered_sections_and_lists_are_no_notes() {
    let list = "References\n1. A. Lind, Phys. Rev. D 12, 345 (1975).\n2. K. Rao, Phys. Lett. B 100, 12 (1981).\n";
    let entries = read(&format!("1. Introduction\n{BODY}\n2. Methods\n{BODY}\n{list}")).entries;
    assert!(entries.len() == 2 && entries.iter().all(|entry| entry.note_number.is_none()));
    // Each of these ends at the foot of a page, and cites.
    let cited = "Tolls fell (Harlan et al., 2011; Oakes & Lind, 2003), as Tessier (1998) found.";
    let titles = ["1. Introduction", "2. Tolls at sea", "3. Tolls on land", "4. Who paid", "5. Conclusion"];
    assert_cites(&titles.map(|title| format!("{title}\n{cited}\n{}\x0c", BODY.repeat(3))).concat(), &[]);
}

#[test]
fn years_that_open_rows_are_no_notes() {
    let lead = BODY.repeat(3) + "The tolls of the northern towns rose through the whole century (Harlan et al.\n";
    let page = |year| format!("{lead}{year}). They fell again (Oakes et al. 2003; Lind 2001).\n\x0c");
    assert_cites(&(2011..2016).map(page).collect::<String>(), &[]);
}

#[test]
fn an_entry_gives_each_of_its_works_and_a_line_only_its_first() {
    let entries = [
        "[1] K. Rao, Phys. Lett. B 100, 12 (1981); B. Okoro and C. Diaz, Nucl. Phys. B 200, 45 (1982).",
        "[2] (a) Rao, K.; Okoro, B. J. Am. Chem. Soc. 2001, 123, 456. (b) Diaz, C. Org. Lett. 2005, 7, 89.",
        "[3] A. Lind, Nucl. Phys. B 400 (1993) 12; Erratum: Nucl. Phys. B 410 (1994) 700.",
    ];
    let works = |bibliography: &Bibliography| -> Vec<String> {
        let records = bibliography.entries.iter().filter_map(|entry| entry.record.as_ref());
        records.map(|record| format!("{} in {}", record.authors.list.len(), record.volume)).collect()
    };
    let document = read(&format!("References\n{}\n", entries.join("\n")));
    assert_eq!(works(&document), ["1 in 100", "2 in 200", "2 in 123", "1 in 7", "1 in 400"]);
    let mut lines = Bibliography::new().unwrap();
    entries.iter().for_each(|&line| _ = lines.add(line).unwrap());
    assert_eq!(works(&lines), ["1 in 100", "2 in 123", "1 in 400"]);
    assert_eq!(lines.entries[0].text, entries[0]);
    lines.add("Rao, K.; Diaz, C. Orbital 09, Revision D.01; Orbital, Inc.: Wallingford, CT, 2013.").unwrap();
    assert_eq!(lines.entries[3].record.as_ref().and_then(|record| Some(record.issued?.year)), Some(2013));
}

#[test]
fn too_many_notes_are_refused_and_those_before_are_kept() {
    let notes: String = (2..MOST_NOTES + 3000).map(|number| format!("{number}. None.\n")).collect();
    let mut bibliography = Bibliography::new().unwrap();
    let fault = bibliography.read(format!("Notes\n1. {HARLAN}.\n{notes}").as_bytes()).unwrap_err();
    assert!(fault.to_string().contains("notes"), "{fault}");
    assert_eq!(bibliography.entries.len(), 1);
}

#[test]
fn no_text_upsets_the_tagger_or_the_resolver() {
    let pieces = [
        "Ibid.",
        " supra note ",
        "前掲",
        "注",
        "（",
        "）",
        "同",
        "「",
        "」",
        "頁",
        "一二",
        "; ",
        ", ",
        " in ",
        "1990",
        "4",
        "§",
        "\n",
        "\n2 ",
        "\n3 ",
        "Harlan",
        " ",
        "“",
        "”",
        "(",
        ")",
        "é",
        "\u{301}",
        "op. cit.",
        HARLAN,
        "http://a.b/",
        "\u{C}",
        "①",
        "<i>",
    ];
    let (random, mut bibliography) = (&mut fastrand::Rng::with_seed(1), Bibliography::new().unwrap());
    for _ in 0..1500 {
        let note: String = (0..random.usize(..30)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        bibliography.read(format!("Notes\n1 {note}").as_bytes()).unwrap();
        bibliography.add(&*note).unwrap();
    }
    assert!(bibliography.entries.iter().any(|entry| entry.is_further_citation));
}

#[test]
fn a_damaged_model_is_refused() {
    let mut bytes = include_bytes!("../models/notes.model").to_vec();
    assert!(NoteModel::from_bytes(bytes.clone().into()).is_ok());
    bytes[5000] ^= 1;
    assert!(NoteModel::from_bytes(bytes.into()).is_err());
}
