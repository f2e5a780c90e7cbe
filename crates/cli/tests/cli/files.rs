//! Folders, encodings and `--output`.

use std::fs;

use crate::{objects, run, stderr, stdout};

const BOOK: &str = "Costa, M. (2010). Noise at work. Leeds: Harbour Press.\n";

#[test]
fn a_folder_is_read_in_order_without_its_hidden_and_foreign_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    for (name, year) in [("b/c.TXT", "2002"), ("a.txt", "2001"), (".d.txt", "2003"), ("e.py", "2004")] {
        fs::write(folder.path().join(name), BOOK.replace("2010", year)).unwrap();
    }
    let found = objects(stdout(&["parse", folder.path().to_str().unwrap()], ""));
    assert_eq!(Vec::from_iter(found.iter().map(|one| one["csl"]["issued"]["date-parts"][0][0].clone())), [2001, 2002]);
}

#[test]
fn an_encoding_is_named_and_never_guessed() {
    let latin = b"M\xfcller, A. (2010). Noise at work. Leeds: Harbour Press.\n";
    assert!(stdout(&["parse", "--encoding", "Latin1"], latin).contains("Müller"));
    assert!(stdout(&["parse", "--encoding", "latin1"], "\u{feff}Müller, A. (2010). Noise.").contains("Müller"));
    assert_eq!(run(&["parse"], latin).status.code(), Some(1));
    assert_eq!(run(&["parse", "--encoding", "klingon"], "").status.code(), Some(2));
}

#[test]
fn an_output_replaces_only_its_own_kind_and_only_with_a_result() {
    let folder = tempfile::tempdir().unwrap();
    let [list, export] = ["list.txt", "works.bib"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&list, BOOK).unwrap();
    for _ in 0..2 {
        assert_eq!(stdout(&["parse", &list, "-o", &export], ""), "");
    }
    for (arguments, cause) in [
        (&["parse", "-o", &list][..], "would be overwritten"),
        (&["parse", &export, "-o", &export], "is an input"),
        (&["parse", "absent.txt", "-o", &export], "absent.txt"),
    ] {
        let output = run(arguments, BOOK);
        assert!(!output.status.success() && stderr(&output).contains(cause), "{}", stderr(&output));
    }
    assert!(fs::read_to_string(&export).unwrap().starts_with("@book{costa2010"));
    assert_eq!((fs::read_to_string(&list).unwrap(), fs::read_dir(&folder).unwrap().count()), (BOOK.into(), 2));
}

#[test]
fn extraction_ends_with_its_counts_and_can_keep_only_the_sure() {
    let page = format!("References\n\n{BOOK}{}", BOOK.replace("Costa", "Dunn"));
    assert!(stderr(&run(&["extract"], &page)).contains("2 references from 1 document; 0 worth checking"));
    let strict = run(&["extract", "--min-confidence", "1"], &page);
    assert!(strict.stdout.is_empty() && stderr(&strict).contains("2 left out"), "{}", stderr(&strict));
    assert!(stderr(&run(&["extract"], "Nothing is cited here.")).contains("standard input: no list of references"));
}

#[test]
fn a_stored_file_never_replaces_one_of_another_kind() {
    let folder = tempfile::tempdir().unwrap();
    let [thin, full, other, index] =
        ["thin.bib", "full.bib", "other.json", "all.idx"].map(|name| folder.path().join(name).display().to_string());
    let entry = "@book{costa, author = {Costa, M.}, title = {Noise at work}, year = 2010}\n";
    for (path, text) in [(&thin, entry), (&full, entry), (&other, "{\"weather\": \"fair\"}")] {
        fs::write(path, text).unwrap();
    }
    for command in [&["index"][..], &["train"], &["phrases", "mine"]] {
        let output = run(&[command, &["-o", &thin, &full]].concat(), "");
        assert!(!output.status.success() && stderr(&output).contains("would be overwritten"), "{}", stderr(&output));
    }
    assert_eq!(fs::read_to_string(&thin).unwrap(), entry);

    let output = run(&["index", &other, &full, "-o", &index], "");
    assert_eq!(output.status.code(), Some(1));
    assert!(
        stderr(&output).contains("other.json") && stderr(&output).contains("indexed 1 record"),
        "{}",
        stderr(&output)
    );
}

#[test]
fn corrections_keep_their_labels() {
    let line = r#"{"review_version":2,"review_type":"report","text":"Ota M. Tides. Kobe",
        "segments":[["title","Ota M"],[null,". "],["publisher","Tides"],[null,". Kobe"]]}"#;
    let csl = &objects(stdout(&["parse"], line.replace('\n', "")))[0]["csl"];
    assert_eq!([&csl["type"], &csl["title"], &csl["publisher"]], ["report", "Ota M", "Tides"]);
}
