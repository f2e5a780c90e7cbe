//! Small files that ask for much are refused, in a process with little memory and time.

use std::io::{Cursor, Write};
use std::process::Command;

use super::fault;
use super::pdf::{deflate, file, page, stream};

/// Names the file that this test's own child process reads.
const VARIABLE: &str = "SHOSHI_TEST_FILE";

fn docx(unpacked: usize) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    let paragraph = "<w:p><w:t>a</w:t></w:p>";
    write!(archive, "<w:document>{}</w:document>", paragraph.repeat(unpacked / paragraph.len())).unwrap();
    archive.finish().unwrap().into_inner()
}

/// Forms within forms, each of which draws the next so many times.
fn forms(depth: usize, calls: usize) -> Vec<u8> {
    let calling = |next: usize| format!("BT/R 9 Tf()Tj ET {}", format!("/O{next} Do ").repeat(calls));
    file(1, "", &Vec::from_iter((0..=depth).map(|next| stream("/Subtype/Form", calling(next)))))
}

#[test]
fn a_small_file_is_refused_within_two_seconds_and_two_gigabytes() {
    if let Some(path) = std::env::var_os(VARIABLE) {
        return println!("{}", fault(std::fs::read(path).unwrap()));
    }
    let bomb = deflate(&deflate(&vec![b' '; 65 << 20]));
    let twice = "/Filter[/FlateDecode/FlateDecode]";
    let objects = format!("/Type/ObjStm/N 1/First 4{twice}");
    let circle = [stream("", "/O0 Do"), stream("/Subtype/Form", "/O1 Do"), stream("/Subtype/Form", "/O0 Do /O1 Do")];
    for (document, cause) in [
        (file(1, "", &[stream(twice, &bomb)]), "an expanded stream"),
        (file(1, "", &[stream("", ""), stream(&objects, &bomb)]), "an expanded stream"),
        (file(1, "", &circle), "a form on page 1 draws itself"),
        (forms(20, 1), "16 levels"),
        (forms(12, 10), "all that the PDF draws"),
        (page(&format!("BT/R 1 Tf 0.001 Tz 9 9 Td({})Tj ET", "a".repeat(500_001))), "500000 characters"),
        (docx(8 << 20), "100 times its packed size"),
    ] {
        let mut saved = tempfile::NamedTempFile::new().unwrap();
        saved.write_all(&document).unwrap();
        // The time is the processor's, so a busy machine does not fail the test.
        let output = Command::new("sh")
            .args(["-c", r#"ulimit -v 2000000 && ulimit -t 2 && exec "$0" --nocapture limits::"#])
            .arg(std::env::current_exe().unwrap())
            .env(VARIABLE, saved.path())
            .output()
            .unwrap();
        assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains(cause), "{output:?}");
    }
}
