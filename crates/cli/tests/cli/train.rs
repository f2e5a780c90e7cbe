use std::fs;

use crate::{run, stderr, stdout};

const CORPUS: &str = r#"{"segments": [["author", "Ota M"], [null, ". "], ["title", "Tides"]]}"#;

#[test]
fn a_corpus_or_a_word_list_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("first.jsonl");
    let name = path.to_str().unwrap();
    fs::write(&path, CORPUS).unwrap();
    let train = ["train", "--method", "svm-hmm", "-o", name, "-"];
    assert!(stderr(&run(&train, CORPUS)).contains("first.jsonl is no model"));
    assert!(stderr(&run(&["dictionary", &format!("family={name}"), "-o", name], "")).contains("is no dictionary"));
    assert_eq!(fs::read_to_string(&path).unwrap(), CORPUS);
    fs::write(&path, "SHOSHI\r\nMODL").unwrap();
    stdout(&train, CORPUS);
    assert!(fs::read(&path).unwrap().starts_with(b"SHOSHI"));
}

#[test]
fn a_missing_folder_is_named_before_any_work() {
    let message = stderr(&run(&["train", "absent.jsonl", "-o", "absent/house.model"], ""));
    assert!(message.contains("cannot write absent/house.model"), "{message}");
}

#[test]
fn a_word_list_reads_the_same_however_it_was_saved_and_a_huge_entry_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.dict");
    let args = ["dictionary", "journal=-", "-o", path.to_str().unwrap()];
    let compiled = |list: &str| {
        stdout(&args, list);
        fs::read(&path).unwrap()
    };
    let clean = compiled("Delta Notes\n河口研究\n");
    for saved in ["\u{feff}Delta Notes \r\n\r\n\u{feff}河口研究", "Delta Notes\r河口研究\r"] {
        assert!(compiled(saved) == clean, "{saved:?}");
    }
    assert!(compiled("Delta Notes") != clean);
    let message = stderr(&run(&args, format!("Delta Notes\n{}", "word ".repeat(4000))));
    assert!(message.contains("line 2: the entry is over the limit of 16384 bytes"), "{message}");
}
