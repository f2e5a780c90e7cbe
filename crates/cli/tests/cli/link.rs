//! `shoshi index`, `link` and `dedupe`.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const WORKS: &str = include_str!("../../../../tests/link/fixtures/works.jsonl");
const TIDES: &str = "Müller, A., & Okafor, C. (2011). Tidal mixing in shallow lagoons: a field study. \
                     Journal of Coastal Hydrology, 42(3), 1198–1204.";

/// A folder with `works.jsonl` and `references.txt`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("works.jsonl"), WORKS).unwrap();
    let references =
        [&TIDES.replace("mixing", "rnixing"), "", "Adair FC. Hearing loss. Occup Med. 1994;33:211-8.", TIDES];
    fs::write(folder.path().join("references.txt"), references.join("\n")).unwrap();
    folder
}

fn run(folder: &TempDir, args: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_shoshi")).args(args.split(' ')).current_dir(folder).output().unwrap()
}

fn stdout(folder: &TempDir, args: &str) -> String {
    let output = run(folder, args);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn objects(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn printed_values_stay_unless_correction_is_asked_for() {
    let folder = folder();
    stdout(&folder, "index works.jsonl -o works.idx");
    let lines = objects(&stdout(&folder, "link --index works.idx references.txt"));
    assert_eq!(
        json!(lines.iter().map(|line| &line["match"]["id"]).collect::<Vec<_>>()),
        json!(["tides", null, null, "tides"])
    );
    assert_eq!(lines[0]["match"]["differences"], json!(["title"]));
    assert_eq!(lines[0]["match"]["csl"]["title"], "Tidal mixing in shallow lagoons: a field study");
    assert_eq!(lines[0]["csl"]["title"], "Tidal rnixing in shallow lagoons: a field study");

    let corrected = objects(&stdout(&folder, "link --index works.idx --correct references.txt"));
    assert_eq!(corrected[0]["csl"]["title"], lines[0]["match"]["csl"]["title"]);
    assert_eq!(corrected[2], lines[2]);
    assert!(stdout(&folder, "link -i works.idx -f csv references.txt").contains(r#","title","title: Tidal mixing"#));
    assert!(stdout(&folder, "link -i works.idx -f ris references.txt").contains("Catalogue: tides ("));
}

#[test]
fn bad_records_are_named_and_threads_change_nothing() {
    let folder = folder();
    fs::write(folder.path().join("more.json"), WORKS.repeat(600) + "{\"title\": \n").unwrap();
    let output = run(&folder, "index . -o one.idx -j 1");
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && messages.contains("more.json:2401: record 2401: the record is cut short"));
    assert!(messages.contains("indexed 2,404 records in one.idx, and skipped 1"), "{messages}");
    stdout(&folder, "index . -o three.idx -j 3");
    assert!(fs::read(folder.path().join("one.idx")).unwrap() == fs::read(folder.path().join("three.idx")).unwrap());
}

#[test]
fn a_failed_run_overwrites_nothing() {
    let folder = folder();
    fs::write(folder.path().join("old.idx"), "old").unwrap();
    for (args, cause) in [
        ("index works.jsonl missing.bib -o old.idx", "missing.bib"),
        ("index references.txt -o old.idx", "references.txt: not CSL-JSON"),
        ("index works.jsonl -o works.jsonl", "would be overwritten"),
        ("link --index works.jsonl references.txt", "works.jsonl: not a Shoshi index"),
    ] {
        let output = run(&folder, args);
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("old.idx")).unwrap(), "old");
    assert_eq!(fs::read_to_string(folder.path().join("works.jsonl")).unwrap(), WORKS);
}

#[test]
fn dedupe_numbers_every_line_and_exports_each_work_once() {
    let folder = folder();
    let lines = objects(&stdout(&folder, "dedupe references.txt"));
    assert_eq!(lines.iter().map(|line| &line["cluster"]).collect::<Vec<_>>(), [1, 2, 3, 1]);
    assert_eq!(stdout(&folder, "dedupe references.txt -f bibtex").matches("@article").count(), 2);
}
