//! The commands on a bad day: a full disk, a kill, little memory and monstrous lines.
#![cfg(all(target_os = "linux", feature = "cli", feature = "link", feature = "phrases", feature = "train"))]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

const PAGE: &str = include_str!("c/page.txt");
const CORPUS: &str = r#"{"segments": [["author", "Ota M"], [null, ". "], ["title", "Tides"]]}"#;
const TWO_GIGABYTES: &str = "ulimit -v 2000000";

/// A folder with an input for each command.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("works.jsonl", include_str!("link/fixtures/works.jsonl")),
        ("papers.jsonl", include_str!("data/phrases/papers.jsonl")),
        ("corpus.jsonl", CORPUS),
        ("words.txt", "Okafor\n"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// Runs the command after the shell has set `limits`.
fn run(folder: &Path, limits: &str, arguments: &str) -> Output {
    let script = format!("ulimit -c 0; {limits}; exec \"$0\" {arguments}");
    Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_shoshi")]).current_dir(folder).output().unwrap()
}

fn objects(output: &Output) -> Vec<Value> {
    str::from_utf8(&output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn monsters() -> [String; 4] {
    let marks = format!("Cafe{}", "\u{301}\u{316}".repeat(3000));
    ["Smith, J. ".repeat(3_000_000), "(".repeat(3000), "「[{“".repeat(1000), marks]
}

#[test]
fn a_full_disk_or_a_kill_leaves_the_earlier_file_whole() {
    let commands = [
        "train --learner quick --passes 1 corpus.jsonl",
        "dictionary family=words.txt",
        "index works.jsonl",
        "phrases mine papers.jsonl",
    ];
    for command in commands {
        let folder = folder();
        let (path, command) = (folder.path().join("out"), format!("{command} -o out"));
        assert!(run(folder.path(), ":", &command).status.success(), "{command}");
        let earlier = fs::read(&path).unwrap();
        let files = || fs::read_dir(&folder).unwrap().count();
        let before = files();

        // Past the limit on file size, a write fails if the signal is ignored, and otherwise ends the process.
        let full = run(folder.path(), "trap '' XFSZ; ulimit -f 1", &command);
        let message = String::from_utf8_lossy(&full.stderr);
        assert!(full.status.code() == Some(1) && message.contains("File too large"), "{command}: {message}");
        assert!(fs::read(&path).unwrap() == earlier && files() == before, "{command}");

        assert_eq!(run(folder.path(), "ulimit -f 1", &command).status.code(), None, "{command}");
        assert!(fs::read(&path).unwrap() == earlier, "{command}");
    }
}

#[test]
fn monstrous_lines_leave_their_neighbours_right() {
    let folder = folder();
    let cited = "Müller, A., & Okafor, C. (2011). Tidal mixing in shallow lagoons: a field study. \
                 Journal of Coastal Hydrology, 42(3), 1198–1204.";
    fs::write(folder.path().join("in"), format!("{cited}\n{}\n{cited}\n", monsters().join(&format!("\n{cited}\n"))))
        .unwrap();
    fs::write(folder.path().join("alone"), cited).unwrap();
    assert!(run(folder.path(), ":", "index works.jsonl -o works.idx").status.success());
    for command in ["parse", "link --index works.idx", "dedupe"] {
        let alone = objects(&run(folder.path(), ":", &format!("{command} -f jsonl alone"))).remove(0);
        let output = run(folder.path(), TWO_GIGABYTES, &format!("{command} -f jsonl in"));
        let lines = objects(&output);
        assert!(output.status.success() && lines.len() == 9, "{command}: {}", String::from_utf8_lossy(&output.stderr));
        assert!(lines[1]["error"].as_str().unwrap().contains("over the limit"));
        for neighbour in lines.iter().step_by(2) {
            assert_eq!(neighbour["csl"]["page"], "1198-1204");
            assert!(["spans", "match", "cluster"].iter().all(|key| neighbour[key] == alone[key]), "{command}");
        }
    }
}

#[test]
fn a_monstrous_line_in_a_list_leaves_the_other_references_right() {
    let folder = folder();
    let extract = |page: &str| {
        fs::write(folder.path().join("in"), page).unwrap();
        let found = objects(&run(folder.path(), TWO_GIGABYTES, "extract -f jsonl in"));
        found.iter().map(|object| (object["text"].clone(), object["csl"]["title"].clone())).collect::<Vec<_>>()
    };
    let wanted = extract(PAGE);
    assert_eq!(wanted.len(), 4);
    for monster in monsters() {
        let found = extract(&PAGE.replace("[3]", &format!("{monster}\n[3]")));
        assert!(
            wanted.iter().all(|reference| found.contains(reference)),
            "{monster:.20}: {:.2000}",
            format!("{found:?}")
        );
    }
}
