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
    assert!(
        output.status.code() == Some(1) && messages.contains("more.json:2401: record 2401: the record is cut short")
    );
    assert!(messages.contains("indexed 2,404 records in one.idx, and skipped 1"), "{messages}");
    run(&folder, "index . -o three.idx -j 3");
    assert!(fs::read(folder.path().join("one.idx")).unwrap() == fs::read(folder.path().join("three.idx")).unwrap());
}

#[test]
fn an_unknown_file_is_named_and_the_rest_are_indexed_in_their_encoding() {
    let folder = folder();
    fs::write(folder.path().join("latin.ris"), b"TY  - BOOK\nAU  - M\xfcller, A.\nTI  - Gezeiten\nER  -\n").unwrap();
    let output = run(&folder, "index references.txt latin.ris --encoding windows-1252 -o works.idx");
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && messages.contains("references.txt: not CSL-JSON"), "{messages}");
    assert!(messages.contains("indexed 1 record in works.idx, and skipped 1"), "{messages}");
}

#[test]
fn a_failed_run_overwrites_nothing() {
    let folder = folder();
    fs::write(folder.path().join("old.idx"), "SHOSHI").unwrap();
    for (args, cause) in [
        ("index works.jsonl missing.bib -o old.idx", "missing.bib"),
        ("index references.txt -o old.idx", "references.txt: not CSL-JSON"),
        ("index works.jsonl -o works.jsonl", "would be overwritten"),
        ("link --index works.jsonl references.txt", "works.jsonl: not a Shoshi index"),
    ] {
        let output = run(&folder, args);
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("old.idx")).unwrap(), "SHOSHI");
    assert_eq!(fs::read_to_string(folder.path().join("works.jsonl")).unwrap(), WORKS);
}

#[test]
fn dedupe_numbers_every_line_and_exports_each_work_once() {
    let folder = folder();
    let lines = objects(&stdout(&folder, "dedupe references.txt"));
    assert_eq!(lines.iter().map(|line| &line["cluster"]).collect::<Vec<_>>(), [1, 2, 3, 1]);
    assert_eq!(stdout(&folder, "dedupe references.txt -f bibtex").matches("@article").count(), 2);
}

/// A folder with the files that once went wrong.
fn faults() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/link/fixtures/faults")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

#[test]
fn dedupe_ends_with_its_counts() {
    let folder = faults();
    for (file, read, kept) in [
        ("dedupe-export-ris.ris", 3, 2),
        ("dedupe-parts-of-books.txt", 4, 4),
        ("dedupe-shared-doi.txt", 4, 4),
        ("annual.txt", 3, 3),
        ("pinpoints.txt", 2, 1),
        ("key-with-comma.bib", 1, 1),
        ("scopus.bib", 1, 1),
    ] {
        let output = run(&folder, &format!("dedupe --unique {file}"));
        let counts = format!("read {read}, merged {}, kept {kept}, doubtful 0\n", read - kept);
        assert!(
            output.status.success() && String::from_utf8_lossy(&output.stderr).ends_with(&counts),
            "{file}: {output:?}"
        );
        assert_eq!(objects(&String::from_utf8_lossy(&output.stdout)).len(), kept);
    }
}

#[test]
fn each_kind_of_catalogue_links() {
    let folder = faults();
    for file in [
        "pubmed.nbib",
        "scopus-table.csv",
        "names-without-comma-ieee.ris",
        "openalex.jsonl",
        "zotero-scopus.ris",
        "accents.bib",
        "crossref-original-title.json",
    ] {
        stdout(&folder, &format!("index {file} -o works.idx"));
        let lines =
            objects(&stdout(&folder, &format!("link -i works.idx {}-cited.txt", file.split('.').next().unwrap())));
        assert!(!lines.is_empty() && lines.iter().all(|line| line["match"].is_object()), "{file}: {lines:?}");
    }
    stdout(&folder, "index link-catalogue.bib -o works.idx");
    assert!(!stdout(&folder, "link -i works.idx link-sibling-papers.txt").contains("score"));
}

#[test]
fn a_table_gives_its_column_of_references_and_keeps_the_others() {
    let lines = objects(&stdout(&faults(), "dedupe cols.csv"));
    assert_eq!(lines.len(), 5);
    assert_eq!(
        [&lines[0]["id"], &lines[0]["Added"], &lines[0]["csl"]["title"]],
        ["1001", "2023-04-01", "Über die Gezeiten"]
    );
}

#[test]
fn an_object_keeps_its_members_and_its_record_is_used_as_it_stands() {
    let folder = folder();
    let work = objects(WORKS).remove(2);
    let given = json!({"text": TIDES, "csl": work, "file": "a.pdf", "places": [{"page": 3}], "own \"key\"": [1.50, null], "cluster": 9});
    fs::write(folder.path().join("found.jsonl"), format!("{given}\n")).unwrap();
    stdout(&folder, "index works.jsonl -o works.idx");
    fs::write(folder.path().join("grouped.jsonl"), stdout(&folder, "dedupe found.jsonl")).unwrap();
    let mut linked = objects(&stdout(&folder, "link -i works.idx grouped.jsonl")).remove(0);
    assert_eq!(linked.as_object_mut().unwrap().remove("match").unwrap()["id"], "soils");
    assert_eq!(std::mem::replace(&mut linked["cluster"], 9.into()), 1);
    assert_eq!(linked, given);
}

#[test]
fn a_dash_takes_no_author_from_another_file() {
    let folder = faults();
    let lines = objects(&stdout(&folder, "dedupe two-papers.jsonl"));
    assert_eq!([&lines[1]["file"], &lines[1]["csl"]["author"]], [&json!("b.txt"), &Value::Null]);
    let one = fs::read_to_string(folder.path().join("two-papers.jsonl")).unwrap().replace("b.txt", "a.txt");
    fs::write(folder.path().join("one.jsonl"), one).unwrap();
    assert_eq!(objects(&stdout(&folder, "dedupe one.jsonl"))[1]["csl"]["author"][0]["family"], "Hale");
}

#[test]
fn dedupe_refuses_more_than_its_limit() {
    let folder = folder();
    fs::write(folder.path().join("blank.txt"), "\n".repeat(shoshi::Bibliography::MOST_TO_DEDUPE + 1)).unwrap();
    let output = run(&folder, "dedupe blank.txt");
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains("over the limit of"));
}
