//! Layouts that hide a list or look like one.

use shoshi::lists::Rect;
use shoshi::record::Record;
use shoshi::{Bibliography, Model, Pipeline};

use super::pages::{LIST, PROSE, list_lines, paper, wanted};
use super::{finder, texts};

/// The texts that a finder gives which also asks the parser.
fn found(text: String) -> Vec<String> {
    let (mut finder, mut found) = (Pipeline::new(&Model::embedded().unwrap()).finder().unwrap(), Vec::new());
    let keep = |reference: shoshi::lists::Reference| {
        found.push(reference.text);
        Ok(())
    };
    finder.read(text.as_bytes(), keep).unwrap();
    found
}

#[test]
fn line_numbers_are_no_part_of_the_text() {
    let numbered = |line: fn(&str, usize) -> String| -> String {
        paper().lines().zip(98..).map(|(text, number)| line(text, number)).collect()
    };
    assert_eq!(texts(numbered(|text, number| format!("{number:>3}   {text}\n"))), wanted());
    assert_eq!(texts(numbered(|text, number| format!("{text:80}{number}\n"))), wanted());
    let fifths = |text: &str, number: usize| match number % 5 {
        0 => format!("{number:>3}   {text}\n"),
        _ => format!("      {text}\n"),
    };
    assert_eq!(texts(numbered(fifths)), wanted());
}

#[test]
fn the_numbers_of_a_list_are_not_line_numbers() {
    let entries: Vec<_> = wanted().iter().cycle().zip(1..30).map(|(text, number)| format!("{number} {text}")).collect();
    assert_eq!(texts(entries.join("\n")), entries);
}

#[test]
fn columns_whose_lines_come_row_by_row_are_read_one_after_the_other() {
    let (lines, mut finder) = (list_lines(), finder());
    let (left, right) = lines.split_at(5);
    for (row, pair) in left.iter().zip(right).enumerate() {
        for (line, edge) in [(pair.0, 0), (pair.1, 700)] {
            let (text, indent) = (line.trim_start(), line.len() - line.trim_start().len());
            let rect = Rect::sized((edge + 10 * indent) as f32, 26.0 * row as f32, 10.0 * text.len() as f32, 20.0);
            finder.line(text, Some(rect)).unwrap();
        }
    }
    finder.finish();
    assert_eq!(std::iter::from_fn(|| finder.next_reference()).map(|found| found.text).collect::<Vec<_>>(), wanted());
}

#[test]
fn numbers_settle_short_entries_and_shed_a_page_number() {
    let mut entries = wanted();
    entries.splice(3..3, ["Stemmer toolkit", "http://www.example.org/~kea/"]);
    let entries: Vec<_> = entries.iter().zip(1..).map(|(text, number)| format!("{number}. {text}")).collect();
    let list = entries.join("\n").replace("\n6. ", "\n246. ");
    assert_eq!(texts(format!("{PROSE}\nReferences\n{list}\n")), entries);
}

#[test]
fn the_documents_own_spelling_decides_a_hyphen() {
    let title = |prose: &str| {
        let list = list_lines().join("\n").replace("large or-\n   chestras", "large water-\n   powered mills");
        texts(format!("{PROSE}{prose}\n\nReferences\n\n{list}\n")).swap_remove(0)
    };
    assert!(title("It is so in the water-powered ones too.").contains("large water-powered mills"));
    assert!(title("It is so in the waterpowered ones too.").contains("large waterpowered mills"));
}

#[test]
fn japanese_lines_that_step_down_are_one_line() {
    let text = "参考文献\n大槻修．２００５．『港湾規制論』北辰書房．\n森川直子．２００７．「港湾の構造」\n                  『會計』２２\n \
                （２）\n   ：１―２８頁．\n森川直子．２０１３．『港湾基準の研究』北辰書房．\n";
    assert_eq!(texts(text)[1], "森川直子．２００７．「港湾の構造」『會計』２２（２）：１―２８頁．");
}

#[test]
fn what_only_looks_like_a_list_stays_out() {
    let code = ["import org.example.Sensor;", "Reader reader = new Reader(input, \"UTF-8\");", "reader.close();"];
    let listing: String = code.iter().cycle().zip(1..19).map(|(line, number)| format!("{number} {line}\n")).collect();
    assert_eq!(found(format!("{}\nAppendix\n\n{listing}", paper())), wanted());
    assert_eq!(found(format!("{PROSE}{PROSE}\n{}\n\n{PROSE}{}", LIST[1].1, paper())), wanted());
}

#[test]
fn a_series_other_titles_are_not_cited() {
    let titles = "Ames, R. (2001). Harbour dues. Leeds: Harbour Press.\nHolt, B. (2002). Tides. Leeds: Harbour Press.\n\
        Birch, T. (2003). Pilots and their boats. Leeds: Harbour Press.\nGale, S. (2004). Ropes. Leeds: Harbour Press.\n";
    for heading in
        ["Other titles in this series", "The following books have appeared in the series:", "About the authors"]
    {
        assert_eq!(found(format!("{}\n\n{heading}\n\n{titles}", paper())), wanted(), "{heading}");
    }
    assert_eq!(found(format!("{PROSE}{PROSE}\n\nRecent working papers\n\n{titles}")), [""; 0]);
}

#[test]
fn a_comment_under_an_entry_is_no_reference() {
    let comments = ["Builds on Holt (1999), and is still the best survey.", "The tables for 1950 to 1990 are useful."];
    let entries = LIST.iter().map(|entry| entry.0.join("\n   ")).zip(comments.iter().cycle());
    let list: String = entries.map(|(entry, comment)| format!("{entry}\n\n        {comment}\n\n")).collect();
    assert_eq!(found(format!("Annotated bibliography\n\n{list}")), wanted());
}

#[test]
fn the_pieces_of_a_watermark_are_in_no_entry() {
    let mut lines = list_lines();
    for (at, piece) in [(9, "ly"), (7, "On"), (4, "ew"), (1, "vi")] {
        lines.insert(at, format!("{:1$}{piece}", "", 44 - at));
    }
    assert_eq!(texts(format!("{PROSE}\nReferences\n{}\n", lines.join("\n"))), wanted());
}

#[test]
fn entries_that_end_in_an_address_stay_apart() {
    let entries = [
        "漁業庁「漁港の現況」https://www.example.go.jp/gyoko.html",
        "気象局「潮位の観測について」https://www.example.go.jp/tide/2.pdf",
        "海図データベース https://charts.example.jp/",
        "日本灯台協会 https://www.example.or.jp/todai/",
    ];
    assert_eq!(texts(format!("参考文献\n{}\n", entries.join("\n"))), entries);
}

#[test]
fn an_author_who_is_named_once_stands_for_the_later_works() {
    let list = "References\n\nAdair, Frances\n   1994 Hearing loss in orchestras. London: Faber.\n   \
        1998 Salt and silver. London: Faber.\nBrandt, Karl\n   2001 Noise at work. Leeds: Harbour Press.\n\
        Costa, Maria\n   2010 Tides. Leeds: Harbour Press.\n";
    let drawn = "参考文献\n大槻修、『港湾規制論』、北辰書房、2005年\n　　　、『廻船の時代』、北辰書房、2009年\n森川直子、『港湾基準』、北辰書房、2013年\n";
    for (document, count) in [(list, 4), (drawn, 3)] {
        let mut bibliography = Bibliography::new().unwrap();
        bibliography.read(document.as_bytes()).unwrap();
        let authors: Vec<_> =
            bibliography.entries.iter().map(|entry| &entry.record.as_ref().unwrap().authors).collect();
        assert!(authors.len() == count && authors[0] == authors[1] && authors[1] != authors[2], "{authors:?}");
    }
}

/// The first author's family name and the year of each record.
fn authors_and_years(document: &str) -> Vec<String> {
    let mut bibliography = Bibliography::new().unwrap();
    bibliography.read(document.as_bytes()).unwrap();
    let records = bibliography.entries.iter().filter_map(|entry| entry.record.as_ref());
    let names = |record: &Record<'_>| Vec::from_iter(record.authors.list.iter().map(|name| name.family.to_string()));
    records.map(|record| format!("{} {}", names(record).join("+"), record.issued.map_or(0, |date| date.year))).collect()
}

#[test]
fn the_lists_of_other_fields_give_each_work_its_authors() {
    let in_one_paragraph = "References: [1] Adair F. (1994) Icarus, 90, 1151–1154. [2] Adair F.\n\
        (1998) Meteoritics, 32, 74. [3] Brandt K. (2001) LPS XXXII, 1344–1345. [4] Costa\nM. (2010) Science, 330, 463–468.\n";
    let keyed = "Bibliografia\n\nADAIR 1994 = F. Adair, Il porto e la città, Torino 1994.\n\
        ADAIR 1998 = F. Adair, Il sale, in «Ostraka», 8, 1998, pp. 15-40.\n\
        BRANDT 2001 = K. Brandt, Salz und Silber, München 2001.\nCOSTA 2010 = M. Costa, Le maree, Roma 2010.\n";
    let table = [
        ("Adair, Frances Mary", "Theorie der Hafenzölle, 3. Auflage, Frankfurt", "am Main 1994"),
        ("Adair, Frances Mary", "Salzhandel und Zollrecht im alten Reich,", "NJW 1998, S. 1529–1538"),
        ("Brandt, Karl Friedrich", "Grundzüge des Seerechts der Hansestädte,", "2. Auflage, Heidelberg 2001"),
        ("Costa, Maria Teresa", "Die Gezeiten und das Recht der Küsten,", "München 2010"),
    ];
    let table = table.map(|(name, work, rest)| format!("{name:30}{work}\n{:30}{rest}\n\n", "")).concat();
    for list in [in_one_paragraph, keyed, &format!("Literaturverzeichnis\n\n{table}")] {
        assert_eq!(authors_and_years(list), ["Adair 1994", "Adair 1998", "Brandt 2001", "Costa 2010"], "{list}");
    }
    let stacked = "References\n\nAdair, F. 1994. Hearing Loss in Orchestras. London: Faber.\n   \
        1995. Salt and Silver. London: Faber.\n   1998. ‘Tolls and their keepers’, Urban Past 12: 45–67.\n\
        Brandt, K. 2001. Noise at Work: A History of the Mills in the Northern Uplands.\n      Leeds: Harbour Press.\n   \
        2004. Quiet. Leeds: Harbour Press.\nCosta, M. 2010. Tides. Leeds: Harbour Press.\n";
    let wanted = ["Adair 1994", "Adair 1995", "Adair 1998", "Brandt 2001", "Brandt 2004", "Costa 2010"];
    assert_eq!(authors_and_years(stacked), wanted);
}

#[test]
fn a_bare_name_in_a_numbered_list_is_a_title() {
    let mut entries = wanted();
    entries.insert(2, "Rhyme toolkit");
    let list: String = entries.iter().zip(1..).map(|(text, number)| format!("{number}. {text}\n")).collect();
    let mut bibliography = Bibliography::new().unwrap();
    bibliography.read(format!("References\n{list}").as_bytes()).unwrap();
    assert_eq!(bibliography.entries[2].record.as_ref().unwrap().title, "Rhyme toolkit");
}
