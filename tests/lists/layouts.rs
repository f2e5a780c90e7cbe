//! Layouts that hide a list or look like one.

use shoshi::lists::Rect;
use shoshi::{Model, Pipeline};

use super::pages::{LIST, PROSE, list_lines, paper, wanted};
use super::{finder, texts};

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
    let found = |text: String| {
        let (mut finder, mut found) = (Pipeline::new(&Model::embedded().unwrap()).finder().unwrap(), Vec::new());
        let keep = |reference: shoshi::lists::Reference| {
            found.push(reference.text);
            Ok(())
        };
        finder.read(text.as_bytes(), keep).unwrap();
        found
    };
    let code = ["import org.example.Sensor;", "Reader reader = new Reader(input, \"UTF-8\");", "reader.close();"];
    let listing: String = code.iter().cycle().zip(1..19).map(|(line, number)| format!("{number} {line}\n")).collect();
    assert_eq!(found(format!("{}\nAppendix\n\n{listing}", paper())), wanted());
    assert_eq!(found(format!("{PROSE}{PROSE}\n{}\n\n{PROSE}{}", LIST[1].1, paper())), wanted());
}
