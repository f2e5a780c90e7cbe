//! A page with a list, in each format. The tests of the command and of training use it too.
#![allow(dead_code)]

pub const PROSE: &str = "\
The second survey confirms what Adair (1994) had suspected, namely that the
players who sit in front of the brass are the first to lose their hearing.
This does not mean that the others are safe, since they too practise for
many hours a day, and we would expect the same effect in them (Brandt 2001).
";

/// Each reference as it is printed, with a hanging indent, and as it should come out.
pub const LIST: [(&[&str], &str); 5] = [
    (
        &[
            "Adair, F. C. (1994). Hearing loss in the players of large or-",
            "chestras. Occupational Medicine, 33, 211-",
            "218.",
        ],
        "Adair, F. C. (1994). Hearing loss in the players of large orchestras. Occupational Medicine, 33, 211-218.",
    ),
    (&["Brandt, K. (2001). Salt & silver. London: Faber."], "Brandt, K. (2001). Salt & silver. London: Faber."),
    (
        &["Costa, M., & Dunn, P. (2010). Noise at work. https://www.", "example.org/noise/2010.pdf"],
        "Costa, M., & Dunn, P. (2010). Noise at work. https://www.example.org/noise/2010.pdf",
    ),
    (
        &["Eck, H. (1987). Lärm im Orchester. Ein Beitrag zur Arbeits-", "und Sozialmedizin. Stuttgart: Enke."],
        "Eck, H. (1987). Lärm im Orchester. Ein Beitrag zur Arbeits- und Sozialmedizin. Stuttgart: Enke.",
    ),
    (
        &["Frey, T. (2015). Ear plugs on stage. In L. Gray (Ed.), Music", "and health (pp. 12-30). Oxford: Blackwell."],
        "Frey, T. (2015). Ear plugs on stage. In L. Gray (Ed.), Music and health (pp. 12-30). Oxford: Blackwell.",
    ),
];

pub fn wanted() -> Vec<&'static str> {
    LIST.iter().map(|(_, text)| *text).collect()
}

pub fn list_lines() -> Vec<String> {
    let indent = |(index, line): (usize, &&str)| format!("{}{line}", if index == 0 { "" } else { "   " });
    LIST.iter().flat_map(|(lines, _)| lines.iter().enumerate().map(indent)).collect()
}

pub fn paper() -> String {
    format!("{PROSE}\nReferences\n\n{}\n", list_lines().join("\n"))
}

/// The words of each line, with left, top, width and height in a font of 10 by 20.
pub fn words(text: &str) -> Vec<Vec<(&str, [usize; 4])>> {
    let lines = text.lines().enumerate().filter(|(_, line)| !line.is_empty()).map(|(row, line)| {
        let left = |word: &str| line[..word.as_ptr().addr() - line.as_ptr().addr()].chars().count() * 10;
        line.split_whitespace().map(|word| (word, [left(word), row * 26, word.chars().count() * 10, 20])).collect()
    });
    lines.collect()
}

pub fn hocr(text: &str) -> String {
    let mut out =
        "<!DOCTYPE html>\n<html><head><meta charset=utf-8></head><body><div class='ocr_page'><p>\n".to_owned();
    for line in words(text) {
        out += "<span class='ocr_line'>";
        for (word, [x, y, width, height]) in line {
            let (word, right, bottom) = (word.replace('&', "&amp;").replace('ä', "&auml;"), x + width, y + height);
            out += &format!(
                "<span class='ocrx_word' title='x_wconf 9; bbox {x} {y} {right} {bottom}'><em>{word}</em></span> "
            );
        }
        out += "</span><br>\n";
    }
    out + "</div></body></html>\n"
}

pub fn alto(text: &str) -> String {
    let mut out =
        "<?xml version='1.0'?>\n<a:alto xmlns:a='http://www.loc.gov/standards/alto/ns-v4#'><a:Page>\n".to_owned();
    for line in words(text) {
        out += "<a:TextLine>";
        for (word, [x, y, width, height]) in line {
            let (word, hyphen) = if word == "or-" { ("or", "<a:HYP CONTENT='-'/>") } else { (word, "<a:SP/>") };
            let word = word.replace('&', "&#38;");
            out += &format!(
                "<a:String HPOS='{x}.0' VPOS='{y}' WIDTH='{width}' HEIGHT='{height}' CONTENT='{word}'/>{hyphen}"
            );
        }
        out += "</a:TextLine>\n";
    }
    out + "</a:Page></a:alto>\n"
}

pub fn tsv(text: &str) -> String {
    let mut out =
        "level\tpage_num\tblock_num\tpar_num\tline_num\tword_num\tleft\ttop\twidth\theight\tconf\ttext\n".to_owned();
    out += "1\t1\t0\t0\t0\t0\t0\t0\t900\t900\t-1\t\n";
    for (number, line) in words(text).into_iter().enumerate() {
        for (word, [x, y, width, height]) in line {
            out += &format!("5\t1\t1\t1\t{number}\t1\t{x}\t{y}\t{width}\t{height}\t96.5\t{word}\n");
        }
    }
    out
}
