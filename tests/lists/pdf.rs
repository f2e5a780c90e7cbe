//! The reader of PDFs, on files that are put together here and one that TeX set.

use std::io::Write;

use shoshi::read::{Content, Face, Options, PageSink, Rect};

use super::pages::{PROSE, list_lines, paper, wanted};
use super::{fault, read, texts};

const TEX: &[u8] = include_bytes!("../data/pdf/tex.pdf");
const FONTS: &str = "/Font<</R<</Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>\
    /I<</Subtype/Type1/BaseFont/Times-Italic>>/E<</Subtype/Type1/BaseFont/ABCDEF+AdvPS44A44B>>\
    /L<</Subtype/Type1/BaseFont/Any/Encoding/WinAnsiEncoding>>/G<</Subtype/Type1/BaseFont/AdvGreekM>>\
    /D<</Subtype/Type1/BaseFont/Any/FirstChar 101/LastChar 101/Widths[500]>>\
    /H<</Subtype/Type0/Encoding/UniJIS-UTF16-H/DescendantFonts[<<>>]>>\
    /V<</Subtype/Type0/Encoding/UniJIS-UTF16-V/DescendantFonts[<<>>]>>\
    /X<</Subtype/Type0/Encoding/Identity-H/DescendantFonts[<<>>]>>>>";

pub fn stream(entries: &str, data: impl AsRef<[u8]>) -> Vec<u8> {
    let data = data.as_ref();
    [format!("<<{entries}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

pub fn deflate(data: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}

/// A file with a page for each of the first `pages` streams. Each other stream is named `/O0`, `/O1` and so on.
pub fn file(pages: usize, page_entries: &str, streams: &[Vec<u8>]) -> Vec<u8> {
    let kids: String = (0..pages).map(|page| format!("{} 0 R ", 3 + streams.len() + page)).collect();
    let named: String = (pages..streams.len()).map(|at| format!("/O{} {} 0 R", at - pages, 3 + at)).collect();
    let tree = format!("<</Type/Pages/Kids[{kids}]/MediaBox[0 0 600 800]/Resources<<{FONTS}/XObject<<{named}>>>>>>");
    let mut objects = vec![b"<</Type/Catalog/Pages 2 0 R>>".to_vec(), tree.into()];
    objects.extend_from_slice(streams);
    objects.extend((0..pages).map(|page| format!("<</Type/Page/Contents {} 0 R{page_entries}>>", 3 + page).into()));
    let (mut bytes, mut table) = (b"%PDF-1.5\n".to_vec(), String::new());
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", bytes.len());
        bytes.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let end =
        format!("xref\n1 {}\n{table}trailer\n<</Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", objects.len(), bytes.len());
    [bytes, end.into()].concat()
}

pub fn page(drawing: &str) -> Vec<u8> {
    file(1, "", &[stream("", drawing)])
}

/// An instruction for each line of the paper.
fn paper_lines() -> Vec<String> {
    let line = |(index, line): (usize, &str)| {
        let codes: String = line.trim_start().chars().map(|letter| format!("{:02X}", u32::from(letter))).collect();
        format!("BT/R 10 Tf {} {} Td<{codes}>Tj ET\n", if line.starts_with(' ') { 62 } else { 50 }, 700 - 12 * index)
    };
    paper().lines().enumerate().map(line).collect()
}

fn utf16(text: &str) -> String {
    text.encode_utf16().map(|unit| format!("{unit:04X}")).collect()
}

/// The lines as the reader gives them, with `*` before a word in italics and `^` before a raised one.
fn lines(pdf: &[u8]) -> String {
    struct Text(String);
    impl PageSink for Text {
        fn line(&mut self, _: &str, _: Option<Rect>) {}
        fn word(&mut self, _: &str, _: Option<Rect>) {}
        fn set_word(&mut self, text: &str, _: Option<Rect>, face: Face) {
            let is_spaced = !(face.is_attached || self.0.is_empty() || self.0.ends_with('\n'));
            let signs = [(is_spaced, ' '), (face.is_italic, '*'), (face.is_raised, '^')];
            self.0.extend(signs.iter().filter(|sign| sign.0).map(|sign| sign.1).chain(text.chars()));
        }
        fn end_line(&mut self) {
            self.0.push('\n');
        }
        fn end_page(&mut self) {}
        fn flush(&mut self) -> shoshi::Result<()> {
            Ok(())
        }
    }
    let (Ok(Content::Pages(document)), mut text) = (Content::new(pdf, Options::default()), Text(String::new())) else {
        panic!("no document")
    };
    document.read(&mut text).unwrap();
    text.0.trim_end().into()
}

#[test]
fn a_paper_gives_its_references_with_boxes_however_it_is_drawn() {
    let lines = paper_lines();
    let drawing = lines.concat();
    let year = read(page(&drawing)).0[1].places(11..18).next().unwrap().rect.unwrap();
    assert_eq!([year.left, year.top, year.width(), year.height()].map(f32::round), [94.0, 212.0, 29.0, 10.0]);
    let hexadecimal: String = deflate(drawing.as_bytes()).iter().map(|byte| format!("{byte:02x}")).collect();
    let watermark = "BT/R 60 Tf .7 .7 -.7 .7 100 400 Tm(For Peer Review)Tj/R 8 Tf 0 1 -1 0 20 500 Tm(Downloaded)Tj ET";
    for (how, pdf) in [
        ("plainly", page(&drawing)),
        ("packed", file(1, "", &[stream("/Filter[/ASCIIHexDecode/FlateDecode]", hexadecimal + ">")])),
        ("bottom up", page(&lines.iter().rev().cloned().collect::<String>())),
        ("twice, to look bold", page(&format!("{drawing}1 0 0 1 .3 0 cm {drawing}"))),
        ("under a watermark and a stamp", page(&format!("{watermark}\n{drawing}"))),
        ("in a form", file(1, "", &[stream("", "/O0 Do"), stream("/Subtype/Form", &drawing)])),
        ("beside a picture made of tiny type", page(&(block(1, (9, 790), ["W2@@@@1?"; 150]) + &drawing))),
        ("on a turned page", file(1, "/Rotate 90", &[stream("", format!("0 1 -1 0 800 0 cm {drawing}"))])),
        ("sideways", page(&format!("0 1 -1 0 800 0 cm {drawing}"))),
        ("upside down", file(1, "/Rotate 180", &[stream("", &drawing)])),
        ("after a server's header", [b"HTTP/1.1 200 OK\r\n\r\n".to_vec(), page(&drawing)].concat()),
    ] {
        assert_eq!(texts(pdf), wanted(), "{how}");
    }
}

#[test]
fn notes_that_run_on_in_one_paragraph_are_parted_at_their_raised_numbers() {
    let body = PROSE.lines().cycle().take(20).zip(0..);
    let body: String = body.map(|(line, at)| format!("BT/R 10 Tf 50 {} Td({line})Tj ET\n", 700 - 12 * at)).collect();
    let note = |number, text| format!("/R 5 Tf 3 Ts({number})Tj/R 8 Tf 0 Ts({text} )Tj");
    let notes = [
        note(1, "See Peter Harlan, Coins of the Hill Towns (Halifax: Harbour Press, 1990), 45."),
        note(2, "Ibid., 52."),
        " 0 -10 Td".into(),
        note(3, "Claire Tessier, Salt and the State (Leeds: Northmoor, 2003)."),
        note(4, "Harlan, Coins, 60."),
    ];
    let found = read(page(&format!("{body}BT 50 100 Td{} ET", notes.concat()))).0;
    assert_eq!(Vec::from_iter(found.iter().filter_map(|found| found.note_number())), ["1", "2", "3", "4"]);
}

#[test]
fn tex_has_accents_ligatures_and_rules() {
    let wanted = [
        "[1] J. Müller and F. García. Difficult offices of the first orchestras. Occupational Medicine, 33:211–218, 1994.",
        "[2] ———, Salt and silver. Faber, London, 2001.",
        "[3] P. Dvořák and M. François. Noise at work. Technical Report HSE_12, 2010.",
    ];
    assert_eq!(texts(TEX), wanted);
    assert_eq!(texts(include_bytes!("../data/pdf/open.pdf")), wanted);
}

#[test]
fn words_have_their_faces_and_their_true_characters() {
    for (drawing, wanted) in [
        ("[(Sa)20(lt)-250(and)]TJ/I 10 Tf( silver)Tj/R 10 Tf(.)Tj/R 7 Tf 4 Ts(12)Tj", "Salt and *silver.^12"),
        ("(1312)Tj/E 10 Tf(e)Tj/R 10 Tf(3)Tj", "1312–3"),
        ("(1312)Tj/D 10 Tf(e)Tj/R 10 Tf(3 1e3 2)Tj/I 10 Tf(x)Tj/R 10 Tf(2)Tj", "1312–3 1e3 2*x2"),
        ("/L 10 Tf(in\\257ux 12\\26119 signi\\256cant)Tj", "influx 12–19 significant"),
        ("(IFN-)Tj/G 10 Tf(g)Tj", "IFN-γ"),
        ("/I 10 Tf(316)Tj/R 10 Tf[-150(, 998)]TJ", "*316, 998"),
        ("(o)Tj/Span<</ActualText(ff)>>BDC(#)Tj EMC(ice)Tj 600 0 Td(off the page)Tj", "office"),
    ] {
        assert_eq!(lines(&page(&format!("BT/R 10 Tf 50 700 Td{drawing} ET"))), wanted);
    }
}

#[test]
fn japanese_is_read_across_and_down_without_a_table_of_characters() {
    let (title, year) = (utf16("大槻修『港湾規制論』平成"), utf16("年。"));
    let across = format!("BT/H 10 Tf 50 700 Td<{title}>Tj/R 10 Tf[-250(17)-250]TJ/H 10 Tf<{year}>Tj ET");
    let down = format!("BT/V 10 Tf 500 700 Td<{title}>Tj/R 10 Tf -5 -128 Td(17)Tj/V 10 Tf 5 -2 Td<{year}>Tj ET");
    let stack = |letter: char| format!("<{}>Tj 0 -10 Td", utf16(&letter.to_string()));
    let stacked =
        format!("BT/H 10 Tf 500 700 Td{} ET", "大槻修『港湾規制論』平成".chars().map(stack).collect::<String>());
    assert_eq!(lines(&page(&across)), "大槻修『港湾規制論』平成17年。");
    assert_eq!(lines(&page(&down)), "大槻修『港湾規制論』平成17年。");
    assert_eq!(lines(&page(&stacked)), "大槻修『港湾規制論』平成");
}

#[test]
fn what_cannot_be_read_is_named_with_its_cure() {
    let scan = file(1, "", &[stream("", "600 0 0 800 0 0 cm/O0 Do"), stream("/Subtype/Image", "0")]);
    assert!(fault(scan).starts_with("the PDF is a scan without text, on 1 of its 1 pages: run `ocrmypdf"));
    assert!(fault(page("")).contains("has no text"));
    assert!(fault(page("BT/X 10 Tf 50 700 Td<000100020003>Tj ET")).contains("do not name their characters"));
    assert!(fault(include_bytes!("../data/pdf/locked.pdf")).contains("needs a password"));
    assert!(fault("%PDF-1.4\nnothing\n%%EOF").contains("damaged"));
}

#[test]
fn a_cut_off_or_damaged_file_says_so_beside_what_could_be_read() {
    let whole = stream("", paper_lines().concat());
    let damaged = file(2, "", &[whole.clone(), stream("/Filter/FlateDecode", b"\x78\x9c\xff\xff\xff")]);
    let mut cut = file(1, "", &[whole]);
    cut.truncate(cut.len() - 100);
    for (pdf, cause) in [(damaged, "damaged, first on page 2"), (cut, "cut off")] {
        let (found, outcome) = read(pdf);
        assert_eq!(found.iter().map(|reference| &*reference.text).collect::<Vec<_>>(), wanted());
        assert!(outcome.unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_form_that_draws_itself_is_drawn_once() {
    let form = stream("/Subtype/Form", format!("/O0 Do {}", paper_lines().concat()));
    let (found, outcome) = read(file(1, "", &[stream("", "/O0 Do"), form]));
    assert_eq!(found.iter().map(|reference| &*reference.text).collect::<Vec<_>>(), wanted());
    assert!(outcome.is_err());
}

/// Lines of one size from a corner down, where a leading space is an indent.
fn block<'a>(size: u32, (x, y): (u32, u32), lines: impl IntoIterator<Item = &'a str>) -> String {
    let line = |(line, index): (&str, u32)| {
        let codes: String = line.trim_start().chars().map(|letter| format!("{:02X}", u32::from(letter))).collect();
        let x = x + if line.starts_with(' ') { 10 } else { 0 };
        format!("BT/R {size} Tf {x} {} Td<{codes}>Tj ET\n", y - index * (size + 2))
    };
    lines.into_iter().zip(0..).map(line).collect()
}

#[test]
fn a_list_across_the_foot_of_a_page_comes_after_both_columns() {
    let list = list_lines();
    let (left, right) = (list[..5].iter().map(String::as_str), list[5..].iter().map(String::as_str));
    let drawing = [
        block(8, (20, 700), PROSE.lines()),
        block(10, (20, 630), ["References"]),
        block(7, (20, 612), left),
        block(8, (310, 700), PROSE.lines()),
        block(7, (310, 612), right),
    ];
    assert_eq!(texts(page(&drawing.concat())), wanted());
}

#[test]
fn a_list_ends_at_a_heading_as_large_as_its_own() {
    let list = list_lines();
    let first = block(10, (50, 750), PROSE.lines())
        + &block(16, (50, 670), ["References"])
        + &block(10, (50, 640), list.iter().map(String::as_str));
    let second = block(16, (50, 750), ["Ek B"])
        + &block(
            10,
            (50, 720),
            ["Anket 2019 yilinda Ankara, Izmir ve Bursa orkestralarinda, toplam 212 muzisyen ile"; 4],
        );
    assert_eq!(texts(file(2, "", &[stream("", first), stream("", second)])), wanted());
}

#[test]
fn arabic_and_hebrew_come_in_the_order_of_reading() {
    let drawn = |text: &str| {
        let codes: String = text.chars().map(|letter| format!("{:04X}", u32::from(letter))).collect();
        let table = "1 begincodespacerange<0000><FFFF>endcodespacerange 2 beginbfrange<0020><007E><0020><05D0><05EA><05D0>endbfrange";
        let font =
            "/Resources<</Font<</U<</Subtype/Type0/Encoding/Identity-H/ToUnicode 4 0 R/DescendantFonts[<<>>]>>>>>>";
        lines(&file(1, font, &[stream("", format!("BT/U 10 Tf 50 700 Td<{codes}>Tj ET")), stream("", table)]))
    };
    let backwards = |word: &str| word.chars().rev().collect::<String>();
    let (name, title) = ("כהן", "ספרים");
    assert_eq!(
        drawn(&format!(".12-19 ,{} .(2004) {}", backwards(title), backwards(name))),
        format!("{name} (2004). {title}, 12-19.")
    );
    assert_eq!(
        drawn(&format!("Cohen, {} {}, Haifa", backwards(title), backwards(name))),
        format!("Cohen, {name} {title}, Haifa")
    );
}

#[test]
fn no_damage_makes_the_reader_panic() {
    let drawing = paper_lines().concat() + "BT/V 9 Tf 9 9 Td[<4E00>-9]TJ 1 0 0 1 9 9 Tm/H 9 Tf<4E00>Tj ET 9 9 9 0 re";
    let (mut random, mut intact) = (fastrand::Rng::with_seed(1), 0);
    for original in [page(&drawing), TEX.to_vec()].iter().cycle().take(300) {
        let mut pdf = original.clone();
        for _ in 0..random.usize(1..8) {
            pdf[random.usize(9..original.len())] = random.choice(*b"0099-. /[]<>()\xff").unwrap();
        }
        intact += usize::from(read(pdf).0.len() >= 3);
    }
    assert!(intact > 100, "{intact}");
}
