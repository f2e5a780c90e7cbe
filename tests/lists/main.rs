//! The list finder and its readers, on pages written for these tests.

mod layouts;
#[cfg(all(feature = "pdf", target_os = "linux"))]
mod limits;
mod pages;
#[cfg(feature = "pdf")]
mod pdf;

use pages::*;
use shoshi::lists::{Finder, LONGEST_LINE, ListModel, Rect, Reference};

fn finder() -> Finder {
    Finder::new(&ListModel::embedded().unwrap())
}

fn read(document: impl AsRef<[u8]>) -> (Vec<Reference>, shoshi::Result<()>) {
    let mut found = Vec::new();
    let outcome = finder().read(document.as_ref(), |reference| {
        found.push(reference);
        Ok(())
    });
    (found, outcome)
}

fn texts(document: impl AsRef<[u8]>) -> Vec<String> {
    let (found, outcome) = read(document);
    outcome.unwrap();
    found.into_iter().map(|reference| reference.text).collect()
}

fn fault(document: impl AsRef<[u8]>) -> String {
    read(document).1.unwrap_err().to_string()
}

#[test]
fn every_format_gives_the_same_references_and_boxes() {
    assert_eq!(texts(paper()), wanted());
    for document in [hocr(&paper()), alto(&paper()), tsv(&paper())] {
        assert_eq!(texts(&document), wanted(), "{document}");
        assert_eq!(texts(format!("\u{feff}{}", document.replace('\n', "\r\n"))), wanted());
        let brandt = &read(&document).0[1];
        let year: Vec<_> = brandt.places(12..16).map(|place| (place.line, place.start, place.rect)).collect();
        assert_eq!(year, [(8, 12, Some(Rect::sized(120.0, 260.0, 40.0, 20.0)))]);
    }
}

#[test]
fn a_table_is_read_by_its_header_or_refused_with_the_cause() {
    let table = tsv(&paper());
    let indexed: String = table.lines().map(|row| format!("x\t{row}\r")).collect();
    for variant in [format!("Page 7\n\n{table}"), indexed, table.split_once('\n').unwrap().1.into()] {
        assert_eq!(texts(variant), wanted());
    }
    assert!(fault(table.replace("\tleft", "\tx")).contains("no column left"));
}

#[test]
fn a_table_keeps_its_words_when_a_spreadsheet_saves_it_again() {
    let paper = paper().replace("Salt & silver.", "\"Salt\" & \"fine silver\".");
    let (table, wanted) = (tsv(&paper), texts(&paper));
    assert_eq!(texts(&table), wanted);
    for (separator, quotes_all) in [("\t", false), ("\t", true), (",", false), (";", false), (";", true)] {
        let cell = |cell: &str| match quotes_all || cell.contains([',', ';', '"']) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.into(),
        };
        let rows = table.lines().map(|row| row.split('\t').map(cell).collect::<Vec<_>>().join(separator) + "\r\n");
        assert_eq!(texts(rows.collect::<String>()), wanted, "{separator:?} {quotes_all}");
    }
}

#[test]
fn files_joined_by_cat_are_one_document() {
    let paper = paper();
    let (first, second) = paper.split_at(paper.find("   und Sozial").unwrap());
    for format in [hocr, alto, tsv] {
        let found = read(format(first) + &format(second)).0;
        assert_eq!(found.iter().map(|reference| &reference.text).collect::<Vec<_>>(), wanted());
        assert_eq!(found[3].places(0..found[3].text.len()).map(|place| place.page).collect::<Vec<_>>(), [0, 1]);
    }
}

#[test]
fn text_is_read_as_people_save_it() {
    let paper = paper();
    let flush = paper.replace("\n   ", "\n");
    let variants = [paper.replace('\n', "\r\n"), paper.replace('\n', "\r"), paper.replace("   ", "\t"), flush];
    for variant in variants.into_iter().chain([format!("\u{feff}{}", list_lines().join("\n")), wanted().join("\n")]) {
        assert_eq!(texts(&variant), wanted(), "{variant}");
    }
    assert_eq!(texts(LIST[1].1), [LIST[1].1]);
    let latin: Vec<u8> =
        alto(&paper).replace("'1.0'", "'1.0' encoding='ISO-8859-1'").chars().map(|letter| letter as u8).collect();
    assert_eq!(texts(latin), wanted());
}

fn side_by_side() -> String {
    let lines = list_lines();
    let (left, right) = lines.split_at(5);
    let rows = left.iter().zip(right).map(|(left, right)| format!("{left:68}{right}\n"));
    format!("References\n{}", rows.collect::<String>())
}

#[test]
fn columns_on_one_line_are_read_one_after_the_other() {
    assert_eq!(texts(side_by_side()), wanted());
    assert_eq!(texts(tsv(&side_by_side())), wanted());
    assert_eq!(texts(side_by_side().replace(' ', "\u{A0}")), wanted());
}

#[test]
fn places_lead_back_to_the_callers_lines() {
    for document in [paper(), side_by_side()] {
        let lines: Vec<_> = document.lines().collect();
        for reference in read(&document).0 {
            let stretches: Vec<_> = reference.stretches(0..reference.text.len()).collect();
            assert!(!stretches.is_empty());
            for (place, text) in stretches {
                assert_eq!(&lines[place.line as usize][place.start as usize..place.end as usize], text);
            }
        }
    }
}

#[test]
fn running_heads_and_page_numbers_are_dropped_from_the_middle_of_a_reference() {
    let head = |page| format!("\n\n{:30}{page}\n\u{c}Adair et al. / Music and Medicine 12 (2019)\n\n", "");
    let paper = paper().replace("   und Sozial", &format!("{}   und Sozial", head(72)));
    assert_eq!(texts(format!("{PROSE}{}{paper}", head(71))), wanted());
}

#[test]
fn japanese_is_joined_without_spaces() {
    let page = "本稿では，紙面から本文と注を分離する手法を提案した．\n今後の課題は，図表への対応である．\n\n参 考 文 献\n\
        [1] 青木一郎，井上花子：劣化した文書のための二値\n    化手法，画像学会論文誌，Vol.12, No.4, pp.81-\n    92 (2014).\n\
        [2] 上田次郎：文書画像の基礎，青空書房 (2009).\n\
        [3] Eto, K.: Reading Order in Newspapers, Proc. Page\n    Analysis, pp.1-8 (2011).\n\n（2023年10月2日受付）\n";
    let wanted = [
        "[1] 青木一郎，井上花子：劣化した文書のための二値化手法，画像学会論文誌，Vol.12, No.4, pp.81-92 (2014).",
        "[2] 上田次郎：文書画像の基礎，青空書房 (2009).",
        "[3] Eto, K.: Reading Order in Newspapers, Proc. Page Analysis, pp.1-8 (2011).",
    ];
    assert_eq!(texts(page), wanted);
    assert_eq!(texts(page.replace("文書画像の基礎，青空書房", "文書 画像 の 基礎 ， 青空 書房")), wanted);

    // Set vertically, the lines run from right to left.
    let mut finder = finder();
    for (index, line) in page.lines().enumerate() {
        let width = |text: &str| text.chars().map(|letter| if letter.is_ascii() { 10.0 } else { 20.0 }).sum::<f32>();
        let top = width(line) - width(line.trim());
        finder
            .line(line.trim(), Some(Rect::sized(900.0 - 30.0 * index as f32, top, 20.0, width(line.trim()))))
            .unwrap();
    }
    finder.finish();
    assert_eq!(std::iter::from_fn(|| finder.next_reference()).map(|found| found.text).collect::<Vec<_>>(), wanted);
}

#[test]
fn numbers_that_the_engine_set_apart_rejoin_their_references() {
    let (mut finder, mut top) = (finder(), 0.0);
    let mut lines = Vec::new();
    for (number, (printed, _)) in (1..).zip(LIST) {
        finder.line(&format!("[{number}]"), Some(Rect::sized(0.0, top, 30.0, 20.0))).unwrap();
        for line in printed {
            lines.push((line, Rect::sized(50.0, top, 10.0 * line.len() as f32, 20.0)));
            top += 26.0;
        }
    }
    lines.into_iter().for_each(|(line, rect)| finder.line(line, Some(rect)).unwrap());
    finder.finish();
    for (number, text) in (1..).zip(wanted()) {
        assert_eq!(finder.next_reference().unwrap().text, format!("[{number}] {text}"));
    }
}

#[test]
fn a_book_gives_each_list_before_it_ends() {
    let (mut finder, mut lists) = (finder(), Vec::new());
    let chapter = format!("\n\n1 Introduction\n\n{}{}", format!("{}\u{c}", PROSE.repeat(10)).repeat(9), paper());
    for line in chapter.repeat(20).lines() {
        finder.line(line, None).unwrap();
        lists.extend(std::iter::from_fn(|| finder.next_reference()).map(|reference| reference.list));
    }
    assert!(lists.len() >= 16 * LIST.len());
    finder.finish();
    lists.extend(std::iter::from_fn(|| finder.next_reference()).map(|reference| reference.list));
    assert_eq!(lists, (0..20).flat_map(|list| [list; LIST.len()]).collect::<Vec<_>>());
}

#[test]
fn a_list_longer_than_the_window_loses_nothing() {
    let found = read(format!("References\n{}", (list_lines().join("\n") + "\n").repeat(1000))).0;
    assert!(
        found
            .iter()
            .map(|reference| (reference.list, &*reference.text))
            .eq(wanted().repeat(1000).into_iter().map(|text| (0, text)))
    );
}

#[test]
fn a_page_without_a_list_gives_nothing() {
    let items = "• Oxford Hearing Scale (OHS): A scale for players. Used in: London.\n".repeat(6);
    assert_eq!(texts(format!("{PROSE}{PROSE}\n{items}\n{PROSE}")), [""; 0]);
    for page in [String::new(), "\n\u{c}\n".into(), PROSE.repeat(5), hocr(PROSE), alto(PROSE), tsv(PROSE), alto("")] {
        assert_eq!(texts(page), [""; 0]);
    }
}

#[test]
fn faults_are_named_with_their_place_and_lose_nothing_before_them() {
    let whole = alto(&paper());
    let cut = &whole[..whole.find("</a:Page>").unwrap()];
    assert_eq!(fault(cut), "line 18, column 1: the document is cut off inside <Page>");
    assert_eq!(read(cut).0.len(), LIST.len());
    assert!(fault(&whole[..whole.len() / 2]).starts_with("line "));
    assert_eq!(fault("<alto>\n <Page></alto>"), "line 2, column 15: </alto> does not close <Page>");
    assert!(fault(format!("<alto>{}", "<a>".repeat(999))).contains("limit of 256"));
    assert!(fault("<?xml version=\"1.0\"?><letter/>").contains("is not hOCR, ALTO"));
    assert!(fault(tsv(PROSE) + "5\t1\tx\n").contains("is not a row of Tesseract's TSV"));
    assert!(fault("x".repeat(LONGEST_LINE + 1)).contains("line 1 is over the limit"));
    assert!(fault("%PDF-1.7\n").contains("the PDF is cut off"));
    assert!(fault(b"\x89PNG\r\n").contains("tesseract"));
    let (found, outcome) = read([b"caf\xe9\n", paper().as_bytes()].concat());
    assert_eq!(
        (found.len(), outcome.unwrap_err().to_string()),
        (5, "line 1 is not UTF-8: name its encoding, as with --encoding shift_jis or --encoding windows-1252".into())
    );
}

#[test]
fn a_line_over_the_limit_loses_no_other_in_any_format() {
    let paper = format!("{}\n{}", "x".repeat(3 * LONGEST_LINE), paper());
    for document in [hocr(&paper), alto(&paper), tsv(&paper), paper] {
        let (found, outcome) = read(document);
        assert!(found.iter().map(|reference| &reference.text).eq(wanted()));
        assert!(outcome.unwrap_err().to_string().ends_with("is over the limit of 1048576 bytes"));
    }
}

#[test]
fn a_bad_row_of_a_table_loses_no_other() {
    let (found, outcome) = read(tsv(&paper()).replacen("\n5", "\nstray\n5", 1));
    assert!(found.iter().map(|reference| &reference.text).eq(wanted()));
    assert_eq!(outcome.unwrap_err().to_string(), "line 3 is not a row of Tesseract's TSV: its level is no number");
}

#[test]
fn lines_of_more_words_than_the_counters_hold_are_harmless() {
    let line = "we have shown that in 1994, pp. 3-9, it is so, and ".repeat(300);
    let found = texts(format!("{}\n{}", format!("{line}\n").repeat(8), paper()));
    assert!(wanted().iter().all(|text| found.contains(&text.to_string())), "{found:?}");
}

#[test]
fn a_tag_that_never_ends_is_refused() {
    let endless = std::io::BufReader::new(std::io::Read::chain(&b"<alto><Page ID='"[..], std::io::repeat(b'x')));
    assert!(finder().read(endless, |_| Ok(())).unwrap_err().to_string().ends_with("is over the limit of 64 MiB"));
}

#[test]
fn declared_entities_are_never_expanded() {
    let start = "<!DOCTYPE alto [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;'>]>\n<alto><TextLine>";
    assert!(fault(format!("{start}<String CONTENT='&b;'/></TextLine></alto>")).contains("unknown entity"));
    assert!(fault(format!("{start}&b;</TextLine></alto>")).contains("unknown entity"));
}

#[test]
fn damaged_documents_and_wild_boxes_never_panic() {
    let mut random = fastrand::Rng::with_seed(6);
    let pieces = [
        "\u{c}", "\n", "      ", "\u{ad}\n", "-\n", "文献", "[1]", "<", "&", "\t", "NaN", "1e39", "10.", "ー", "é@",
        "\0",
    ];
    let documents = [paper(), side_by_side(), hocr(&paper()), alto(&side_by_side()), tsv(&side_by_side())];
    let check = |reference: &Reference, random: &mut fastrand::Rng| {
        let length = reference.text.len();
        assert!((0.0..=1.0).contains(&reference.confidence) && reference.places(0..length).next().is_some());
        assert!(
            reference
                .places(random.usize(..length + 9)..random.usize(..length + 9))
                .all(|place| place.start <= place.end)
        );
    };
    for _ in 0..1000 {
        let mut bytes = documents[random.usize(..documents.len())].clone().into_bytes();
        for _ in 0..random.usize(1..30) {
            let at = random.usize(..bytes.len());
            bytes.splice(at..(at + random.usize(..4)).min(bytes.len()), pieces[random.usize(..pieces.len())].bytes());
        }
        read(bytes).0.iter().for_each(|reference| check(reference, &mut random));
    }
    let (mut finder, document) = (finder(), side_by_side().repeat(3));
    for _ in 0..300 {
        for line in document.lines() {
            for word in line.split_whitespace() {
                let wild = [f32::NAN, f32::INFINITY, -1e30, 1e8, 1e-20, 0.0];
                let [left, top, width, height] =
                    [(); 4].map(|()| *wild.get(random.usize(..60)).unwrap_or(&(random.f32() * 500.0)));
                finder.word(word, (random.u8(..9) > 0).then(|| Rect::sized(left, top, width, height))).unwrap();
            }
            finder.end_line();
        }
        finder.finish();
        std::iter::from_fn(|| finder.next_reference()).for_each(|reference| check(&reference, &mut random));
    }
}

#[test]
fn a_stored_model_still_opens_and_a_damaged_one_does_not() {
    let bytes = include_bytes!("../data/lists/version-1.model");
    assert!(ListModel::from_bytes(bytes.as_slice().into()).is_ok());
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..50 {
        let mut damaged = bytes.to_vec();
        damaged[random.usize(..bytes.len())] ^= 1 << random.u8(..8);
        assert!(ListModel::from_bytes(damaged.into()).is_err());
        assert!(ListModel::from_bytes(bytes[..random.usize(..bytes.len())].into()).is_err());
    }
}
