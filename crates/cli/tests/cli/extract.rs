//! `shoshi extract`.

#[path = "../../../../tests/lists/pages.rs"]
mod pages;

use pages::{LIST, alto, hocr, paper, tsv};
use serde_json::Value;

use crate::stdout;

#[test]
fn the_command_gives_each_field_its_box() {
    let output = stdout(&["extract"], hocr(&paper()));
    let brandt: Value = serde_json::from_str(output.lines().nth(1).unwrap()).unwrap();
    let year = brandt["spans"].as_array().unwrap().iter().find(|span| span["label"] == "year").unwrap();
    assert_eq!(
        year["places"],
        serde_json::json!([{"page": 0, "line": 8, "start": 12, "end": 16, "box": [120, 260, 160, 280]}])
    );
    assert_eq!(stdout(&["extract", "--format", "bibtex"], paper()).matches("\n@").count(), LIST.len() - 1);
}

#[test]
fn html_shows_the_fields_and_keeps_text_as_text() {
    let page = stdout(&["extract", "--format", "html"], tsv(&paper().replace("silver", "<script>")));
    assert!(page.contains("&lt;script") && !page.contains("<script"));
    assert!(page.contains("<rect class=\"year\" x=\"120\" y=\"260\"") && page.ends_with("</html>\n"));
}

#[test]
fn a_bad_file_loses_no_other_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let documents = [paper(), "%PDF-1.4".into(), alto(&paper()), tsv(&paper())];
    let paths: Vec<_> =
        (0..documents.len()).map(|index| folder.path().join(index.to_string()).display().to_string()).collect();
    paths.iter().zip(documents).for_each(|(path, document)| std::fs::write(path, document).unwrap());
    let run = |threads| {
        crate::run(
            &[&["extract", "--threads", threads], &paths.iter().map(String::as_str).collect::<Vec<_>>()[..]].concat(),
            "",
        )
    };
    let output = run("1");
    assert_eq!((output.status.code(), output.stdout.iter().filter(|&&byte| byte == b'\n').count()), (Some(1), 15));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("{}: the PDF is cut off", paths[1])));
    assert_eq!(run("3").stdout, output.stdout);
}
