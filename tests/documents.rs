//! Each format of document gives the same references as its plain text. The documents are written for these tests.

use std::io::Write;

use serde_json::json;
use shoshi::Bibliography;

const LINES: [&str; 6] = [
    "References",
    "Adair, F. C. (1994). Hearing loss in the players of large",
    "orchestras. Occupational Medicine, 33, 211-218.",
    "Brandt, K. (2001). Salt & silver. London: Faber.",
    "Costa, M. (2010). Noise at work. Leeds: Harbour Press.",
    "Dunn, P. (2012). Tides. Journal of Coasts, 4, 1-19.",
];

fn wanted() -> Vec<String> {
    [LINES[1..3].join(" ")].into_iter().chain(LINES[3..].iter().map(|&line| line.into())).collect()
}

fn read(document: impl AsRef<[u8]>) -> (Vec<String>, Option<String>) {
    let mut bibliography = Bibliography::new().unwrap();
    let fault = bibliography.read(document.as_ref()).err().map(|error| error.to_string());
    (bibliography.entries.iter().map(|entry| entry.text.to_string()).collect(), fault)
}

#[track_caller]
fn assert_read(document: impl AsRef<[u8]>) {
    assert_eq!(read(document), (wanted(), None));
}

/// The box of a line, with a hanging indent.
fn sides(at: usize) -> [usize; 4] {
    let left = if at == 2 { 140 } else { 100 };
    [left, 100 + 30 * at, left + 10 * LINES[at].len(), 120 + 30 * at]
}

fn each(lines: std::ops::Range<usize>, write: impl Fn(usize, String, [usize; 4]) -> String) -> String {
    lines.map(|at| write(at, LINES[at].replace('&', "&amp;"), sides(at))).collect()
}

#[test]
fn page_xml_is_read_in_its_reading_order_by_its_first_readings() {
    let region = |id, lines| {
        let lines = each(lines, |_, text, [l, t, r, b]| {
            let readings =
                format!("<TextEquiv><Unicode>{text}</Unicode></TextEquiv><TextEquiv><Unicode>x</Unicode></TextEquiv>");
            format!(r#"<TextLine><Coords points="{l},{t} {r},{t} {r},{b} {l},{b}"/>{readings}</TextLine>"#)
        });
        format!(r#"<TextRegion id="{id}">{lines}<TextEquiv><Unicode>the same again</Unicode></TextEquiv></TextRegion>"#)
    };
    let order = r#"<RegionRefIndexed index="1" regionRef="b"/><RegionRefIndexed index="0" regionRef="a"/>"#;
    assert_read(format!(
        "<PcGts><Page><ReadingOrder>{order}</ReadingOrder>{}{}</Page></PcGts>",
        region("b", 2..6),
        region("a", 0..2)
    ));
}

#[test]
fn alto_follows_its_chain_of_blocks_and_keeps_a_spelt_hyphen() {
    let block = |attributes, lines| {
        let lines = each(lines, |_, text, [l, t, r, _]| {
            format!(
                r#"<TextLine><String CONTENT="{text}" HPOS="{l}" VPOS="{t}" WIDTH="{}" HEIGHT="20"/></TextLine>"#,
                r - l
            )
        });
        format!("<TextBlock {attributes}>{lines}</TextBlock>")
    };
    let alto = format!("<alto><Page>{}{}</Page></alto>", block(r#"ID="b""#, 2..6), block(r#"ID="a" IDNEXT="b""#, 0..2));
    assert_read(&alto);
    let broken = alto
        .replace(r#" large""#, r#""/><String CONTENT="large" SUBS_TYPE="HypPart1" SUBS_CONTENT="large-orchestras""#);
    assert!(read(broken).0[0].contains("large\u{2011}orchestras"));
}

#[test]
fn abbyy_is_read_by_line_or_by_letter() {
    let document =
        |lines| format!(r#"<document xmlns="http://www.abbyy.com/FineReader_xml/x"><page>{lines}</page></document>"#);
    let line = |inner, [l, t, r, b]: [usize; 4]| {
        format!(r#"<line l="{l}" t="{t}" r="{r}" b="{b}"><formatting>{inner}</formatting></line>"#)
    };
    assert_read(document(each(0..6, |_, text, sides| line(text, sides))));
    assert_read(document(each(0..6, |at, _, sides @ [l, t, _, b]| {
        let letters = LINES[at].chars().zip((l..).step_by(10)).map(|(letter, x)| {
            let others = "<charRecVariants><charRecVariant>x</charRecVariant></charRecVariants>";
            format!("\n <charParams l='{x}' t='{t}' r='{}' b='{b}'>{others}&#{};</charParams>", x + 10, letter as u32)
        });
        line(letters.collect(), sides)
    })));
}

#[test]
fn ndlocr_is_read_in_its_order() {
    let lines = |range| {
        each(range, |at, text, [l, t, r, _]| {
            format!(r#"<LINE X="{l}" Y="{t}" WIDTH="{}" HEIGHT="20" ORDER="{at}" STRING="{text}"/>"#, r - l)
        })
    };
    assert_read(format!(r#"<OCRDATASET><PAGE IMAGENAME="p.png">{}{}</PAGE></OCRDATASET>"#, lines(2..6), lines(0..2)));
}

#[test]
fn hocr_words_need_no_line() {
    let words = each(0..6, |_, text, [l, t, r, b]| {
        format!("<span class='ocrx_word' title='bbox {l} {t} {r} {b}'>{text}</span>")
    });
    assert_read(format!("<html><div class='ocr_page'><p>{words}</p></div></html>"));
}

#[test]
fn json_of_paddleocr_and_vision_is_read() {
    let corners = |[l, t, r, b]: [usize; 4]| [[l, t], [r, t], [r, b], [l, b]];
    let lines: Vec<_> = (0..6).map(|at| json!([corners(sides(at)), [LINES[at], 0.9]])).collect();
    assert_read(json!(lines).to_string());
    assert_read(json!([null, lines]).to_string());
    assert_read(
        json!({"input_path": "p.png", "rec_texts": LINES, "rec_boxes": Vec::from_iter((0..6).map(sides))}).to_string(),
    );

    let words = (0..6).flat_map(|at| {
        LINES[at].split(' ').map(move |word| {
            let (left, [start, top, _, bottom]) = (10 * (word.as_ptr().addr() - LINES[at].as_ptr().addr()), sides(at));
            let vertices = corners([start + left, top, start + left + 10 * word.len(), bottom])
                .map(|[x, y]| json!({"x": x, "y": y}));
            (word, json!({"vertices": vertices}))
        })
    });
    let flat = words.clone().map(|(word, polygon)| json!({"description": word, "boundingPoly": polygon}));
    let flat: Vec<_> = [json!({"description": LINES.join("\n")})].into_iter().chain(flat).collect();
    assert_read(format!("{:#}", json!({"responses": [{"textAnnotations": flat}]})));
    let nested: Vec<_> =
        words.map(|(word, polygon)| json!({"boundingBox": polygon, "symbols": [{"text": word}]})).collect();
    let pages = json!([{"blocks": [{"paragraphs": [{"words": nested}]}]}]);
    assert_read(json!({"fullTextAnnotation": {"text": LINES.join("\n"), "pages": pages}}).to_string());
}

#[test]
fn html_is_read_as_a_browser_shows_it() {
    let items: String = wanted()
        .iter()
        .map(|text| format!("<LI>{}", text.replace("Tides", "<i>Ti</i>des").replace(". ", ".\n  ")))
        .collect();
    assert_read(format!(
        "<!DOCTYPE html><title>Eads, J. (1999). A title.</title><script>if (a<b) x='<p>'</script><h2>References</h2><ul>{items}</ul>"
    ));
}

fn docx(body: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(archive, "<w:document><w:body>{body}</w:body></w:document>").unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn docx_is_read_without_its_deleted_text() {
    let paragraph = |text: &str| {
        let (start, end) = text.split_at(5);
        format!(
            "<w:p><w:r><w:t>{start}</w:t></w:r><w:del><w:r><w:t>gone</w:t></w:r></w:del><w:r><w:t>{}</w:t></w:r></w:p>",
            end.replace('&', "&amp;")
        )
    };
    let document = docx(&(paragraph("References") + &wanted().iter().map(|text| paragraph(text)).collect::<String>()));
    assert_read(&document);
    assert!(read(&document[..document.len() / 2]).1.unwrap().contains("cut off"));
}

#[test]
fn each_bibitem_is_a_reference_without_its_markup() {
    let bbl = r#"\providecommand \bibitemStop [0]{}%
\begin{thebibliography}{2}
\bibitem[{M{\"u}ller(2004)}]{a} J.~M{\"u}ller and \v Zivko Garc{\'\i}a. % a comment
\newblock \emph{Salt \& silver}, 88:\penalty0 1--20. \url{http://example.org/~a%20b}
\bibitem{b}\BibitemOpen \bibfield {author} {\bibinfo {author} {K.~Moss}}, ``Pilots,''\hskip 1em plus 0.5em\relax Faber\BibitemShut {NoStop}%
\end{thebibliography} More."#;
    assert_eq!(
        read(bbl).0,
        ["J. Müller and Živko García. Salt & silver, 88:1–20. http://example.org/~a%20b", "K. Moss, “Pilots,” Faber"]
    );
}

#[test]
fn a_styles_own_commands_print_what_they_would_in_latex() {
    let bbl = r#"\begin{thebibliography}{}
\bibitem [\protect \citeauthoryear {Moss}{Moss}{{\protect \APACyear {2004}}}]{a}
\APACinsertmetastar {a}%
\begin{APACrefauthors}Moss, K\BPBI L.\BCBT {}\ \BBA {} Holt, B.\end{APACrefauthors}\unskip\
\newblock \APACrefYearMonthDay{2004}{}{}.
\newblock {\BBOQ}\APACrefatitle {Tides} {Tides of {CO$_2$}}.{\BBCQ}
\newblock \APACjournalVolNumPages{Coasts}{4}{}{1--19}. \PrintBackRefs{\CurrentBib}
\bibitem{b} K.~Moss, \href {\doibase 10.1000/a--b} {Coasts \textbf {4}, 1} (2004).
\end{thebibliography}"#;
    assert_eq!(
        read(bbl).0,
        [
            "Moss, K. L., & Holt, B. (2004). Tides of CO2. Coasts, 4, 1–19.",
            "K. Moss, Coasts 4, 1 (2004). doi:10.1000/a--b"
        ]
    );
}

#[test]
fn biblatexs_bbl_is_read_as_records() {
    let bbl = r#"% $ biblatex bbl format version 3.2 $
\refsection{0}\datalist[entry]{nty/global//global/global}
  \entry{moss}{article}{}
    \name{author}{2}{}{%
      {{hash=1}{family={M{\"u}ller}, familyi={M\bibinitperiod}, given={Karen\bibnamedelima L.}}}%
      {{hash=2}{family={Holt}, given={Ben}, prefix={van}}}%
    }
    \field{journaltitle}{Coasts} \field{title}{Tides} \field{year}{2004} \field{pages}{1\bibrangedash 19}
    \verb{doi}
    \verb 10.1000/a_b
    \endverb
  \endentry"#;
    let mut bibliography = Bibliography::new().unwrap();
    bibliography.read(bbl.as_bytes()).unwrap();
    let record = bibliography.entries[0].record.as_ref().unwrap();
    let names: Vec<_> = record.authors.list.iter().map(|name| [&*name.particle, &name.family, &name.given]).collect();
    assert_eq!(names, [["", "Müller", "Karen L."], ["van", "Holt", "Ben"]]);
    assert_eq!(
        [&*record.title, &record.container, &record.pages, &record.doi],
        ["Tides", "Coasts", "1-19", "10.1000/a_b"]
    );
}

#[test]
fn a_file_of_an_unknown_kind_is_refused() {
    let binary: Vec<u8> = (0..2000u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    let legacy = b"\x8eQ\x8dl\x95\xb6\x8c\xa3\n".repeat(4);
    for (document, cause) in [
        (&b"<?xml version='1.0'?><inventory/>"[..], "<inventory>"),
        (b"{\n \"blocks\": []\n}", "JSON"),
        (b"```json\n{\n \"rec_texts\": [\"Moss, K. (2004). Tides.\"]\n}\n```", "in a Markdown fence"),
        (&binary, "no text"),
        (&legacy, "--encoding"),
        (b"A line.\nA caf\xe9.\n", "line 2 is not UTF-8: name its encoding, as with --encoding"),
    ] {
        let (references, fault) = read(document);
        assert!(references.is_empty() && fault.as_ref().unwrap().contains(cause), "{fault:?}");
    }
}
