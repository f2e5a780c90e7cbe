//! The commands on a bad day: a full disk, a kill, little memory, monstrous lines and any number of threads.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

use serde_json::{Value, json};

const PAGE: &str = include_str!("../../../tests/c/page.txt");
const CORPUS: &str = r#"{"segments": [["author", "Ota M"], [null, ". "], ["title", "Tides"]]}"#;
const CITED: &str = "Müller, A., & Okafor, C. (2011). Tidal mixing in shallow lagoons: a field study. \
                     Journal of Coastal Hydrology, 42(3), 1198–1204.";
const TWO_GIGABYTES: &str = "ulimit -v 2000000";

/// A folder with an input for each command.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("works.jsonl", include_str!("../../../tests/link/fixtures/works.jsonl")),
        ("papers.jsonl", include_str!("../../../tests/data/phrases/papers.jsonl")),
        ("corpus.jsonl", CORPUS),
        ("words.txt", "Okafor\n"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// The command, to run after the shell has set `limits`.
fn command(folder: &Path, limits: &str, arguments: &str) -> Command {
    let (mut shell, script) = (Command::new("sh"), format!("ulimit -c 0; {limits}; exec \"$0\" {arguments}"));
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_shoshi")]).current_dir(folder);
    shell
}

fn run(folder: &Path, limits: &str, arguments: &str) -> Output {
    command(folder, limits, arguments).output().unwrap()
}

fn messages(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

/// A running review, which is killed when this is dropped.
struct Review {
    child: Child,
    host: String,
}

impl Review {
    fn start(folder: &Path, limits: &str) -> Self {
        let mut child = command(folder, limits, "review -j2 in").stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let host = lines.find_map(|line| Some(line.split_once("http://")?.1.split('/').next()?.to_owned()));
        Self { child, host: host.unwrap_or_default() }
    }

    /// Null if the review ends before it answers.
    fn send(&self, method: &str, body: &Value) -> Value {
        let (body, mut stream, mut answer) = (body.to_string(), TcpStream::connect(&self.host).unwrap(), String::new());
        let headers = format!("Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{method} /api/references HTTP/1.0\r\n{headers}\r\n\r\n{body}").as_bytes()).unwrap();
        _ = stream.read_to_string(&mut answer);
        answer.split_once("\r\n\r\n").map_or(Value::Null, |(_, body)| serde_json::from_str(body).unwrap())
    }
}

impl Drop for Review {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn objects(output: &Output) -> Vec<Value> {
    str::from_utf8(&output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A JSON line for each text.
fn lines(texts: &[impl AsRef<str>], line: fn(&str) -> Value) -> String {
    texts.iter().map(|text| format!("{}\n", line(text.as_ref()))).collect()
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
        let message = messages(&full);
        assert!(full.status.code() == Some(1) && message.contains("File too large"), "{command}: {message}");
        assert!(fs::read(&path).unwrap() == earlier && files() == before, "{command}");

        assert_eq!(run(folder.path(), "ulimit -f 1", &command).status.code(), None, "{command}");
        assert!(fs::read(&path).unwrap() == earlier, "{command}");
    }
}

#[test]
fn a_review_that_is_killed_while_it_saves_resumes_with_the_earlier_corrections() {
    let folder = folder();
    fs::write(folder.path().join("in"), CITED).unwrap();
    let titled = |text: &str| json!({"segments": [["title", text]], "status": "done", "edited": true});
    let mut review = Review::start(folder.path(), "ulimit -f 2");
    assert_eq!(review.send("POST", &titled("Tides"))["status"], "done");
    let earlier = fs::read(folder.path().join("corrections.jsonl")).unwrap();
    assert_eq!(review.send("POST", &titled(&"long ".repeat(1000))), Value::Null);
    assert!(review.child.wait().unwrap().signal().is_some());
    assert_eq!(fs::read(folder.path().join("corrections.jsonl")).unwrap(), earlier);
    assert_eq!(Review::start(folder.path(), ":").send("GET", &Value::Null)["summary"]["done"], 1);
}

#[test]
fn monstrous_lines_leave_their_neighbours_right() {
    let folder = folder();
    let texts: Vec<_> =
        monsters().into_iter().flat_map(|monster| [CITED.into(), monster]).chain([CITED.into()]).collect();
    fs::write(folder.path().join("in"), texts.join("\n")).unwrap();
    fs::write(folder.path().join("in.jsonl"), lines(&texts, |text| json!({"text": text}))).unwrap();
    fs::write(folder.path().join("alone"), CITED).unwrap();
    assert!(run(folder.path(), ":", "index works.jsonl -o works.idx").status.success());
    let commands = ["parse", "link --index works.idx", "dedupe"];
    for (command, input) in commands.into_iter().flat_map(|name| [(name, "in"), (name, "--input jsonl in.jsonl")]) {
        let alone = objects(&run(folder.path(), ":", &format!("{command} -f jsonl alone"))).remove(0);
        let output = run(folder.path(), TWO_GIGABYTES, &format!("{command} -j2 -f jsonl {input}"));
        let lines = objects(&output);
        assert!(output.status.code() == Some(1) && lines.len() == 9, "{command}: {}", messages(&output));
        assert!(lines[1]["error"].as_str().unwrap().contains("over the limit"));
        for neighbour in lines.iter().step_by(2) {
            assert_eq!(neighbour["csl"]["page"], "1198-1204");
            assert!(["spans", "match", "cluster"].iter().all(|key| neighbour[key] == alone[key]), "{command}");
        }
    }
    let listing = Review::start(folder.path(), TWO_GIGABYTES).send("GET", &Value::Null);
    let cited = listing["items"].as_array().unwrap().iter().find(|item| item["text"] == CITED).unwrap();
    assert_eq!((&listing["found"], &cited["copies"]), (&json!(4), &json!(5)));
}

#[test]
fn a_monstrous_reference_in_a_corpus_is_used_or_refused_with_its_line() {
    let folder = folder();
    for monster in monsters() {
        let corpus = lines(&[CITED, &monster], |text| json!({"segments": [["title", text]]}));
        fs::write(folder.path().join("in"), corpus).unwrap();
        for command in ["eval in", "train --learner quick --passes 1 in -o out"] {
            let output = run(folder.path(), &format!("{TWO_GIGABYTES}; export RAYON_NUM_THREADS=2"), command);
            let is_refused = output.status.code() == Some(1) && messages(&output).contains("line 2");
            let is_over_limit = monster.len() > shoshi::DEFAULT_LIMIT;
            assert!(if is_over_limit { is_refused } else { output.status.success() }, "{}", messages(&output));
        }
    }
}

#[test]
fn a_monstrous_record_or_paper_loses_no_other() {
    let folder = folder();
    let prepend = |name: &str, line: fn(&str) -> Value| {
        let path = folder.path().join(name);
        fs::write(&path, lines(&monsters(), line) + &fs::read_to_string(&path).unwrap()).unwrap();
    };
    let results = || {
        for command in ["index -j2 works.jsonl -o works.idx", "phrases mine -j2 papers.jsonl -o book"] {
            let output = run(folder.path(), TWO_GIGABYTES, command);
            assert!(output.status.success(), "{}", messages(&output));
        }
        let phrases = objects(&run(folder.path(), ":", "phrases search -f jsonl book propose"));
        let linked = objects(&run(folder.path(), ":", "link --index works.idx in"));
        [linked[0]["match"]["id"].clone(), phrases[0]["phrase"].clone(), phrases[0]["count"].clone()]
    };
    fs::write(folder.path().join("in"), CITED).unwrap();
    let wanted = results();
    prepend("works.jsonl", |text| json!({"id": format!("{text:.9}"), "title": text}));
    prepend("papers.jsonl", |text| json!({"sections": [{"heading": "Results", "text": text}]}));
    assert!(results() == wanted && !wanted.contains(&Value::Null), "{wanted:?}");
}

#[test]
fn a_monstrous_line_in_a_list_leaves_the_other_references_right() {
    let folder = folder();
    let extract = |page: &str| {
        fs::write(folder.path().join("in"), page).unwrap();
        let found = objects(&run(folder.path(), TWO_GIGABYTES, "extract -j2 -f jsonl in"));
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

#[test]
fn threads_change_nothing_in_a_random_list() {
    let (folder, mut random) = (folder(), fastrand::Rng::with_seed(1));
    let pointers =
        ["Ibid., p. 5.", "———. (1999). Tenants of the delta. Leiden: Brill.", "Müller, op. cit.", "", "\u{c}"];
    let choices: Vec<_> = include_str!("cli/fixtures/references.txt").lines().chain([CITED]).chain(pointers).collect();
    let mut line = || {
        let (text, digit) = (random.choice(&choices).unwrap(), random.digit(10));
        text.replacen('1', &digit.to_string(), random.usize(..3)) + "\n"
    };
    fs::write(folder.path().join("in"), (0..1500).map(|_| line()).collect::<String>()).unwrap();
    assert!(run(folder.path(), ":", "index works.jsonl -o works.idx").status.success());
    for command in ["parse -f ris", "link --index works.idx", "dedupe -f csv", "extract", "extract -f html"] {
        let [one, many] = [1, 5].map(|threads| run(folder.path(), ":", &format!("{command} -j{threads} in")));
        assert!(one.status.success() && one.stdout.len() > 100_000, "{command}: {}", messages(&one));
        assert!(one == many, "{command}");
    }
    for command in ["phrases mine papers.jsonl", "train --passes 2 corpus.jsonl"] {
        let [one, many] = [1, 5].map(|threads| {
            let option = if command.starts_with("train") { String::new() } else { format!("-j{threads}") };
            let threads = format!("export RAYON_NUM_THREADS={threads}");
            assert!(run(folder.path(), &threads, &format!("{command} {option} -o out")).status.success());
            let written = fs::read(folder.path().join("out")).unwrap();
            fs::remove_file(folder.path().join("out")).unwrap();
            written
        });
        assert!(one == many, "{command}");
    }
}

/// The other formats' stored files are opened by the tests of their areas.
#[test]
fn a_chunker_of_version_1_still_finds_phrases() {
    use shoshi_phrases::{Chunker, Corpus, Method};

    let chunker =
        Chunker::from_bytes(include_bytes!("../../../tests/data/stored/chunker-1.model").as_slice().into()).unwrap();
    let papers = [concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/phrases/papers.jsonl").into()];
    let corpus = Corpus::read(&papers, &chunker, &shoshi::lists::ListModel::embedded().unwrap(), |_| ()).unwrap();
    let phrases: Vec<_> = corpus.mine(Method::Standard, None).unwrap().into_iter().map(|found| found.phrase).collect();
    assert!(phrases.iter().any(|phrase| phrase == "<NP> is based on <NP>"), "{phrases:?}");
}

#[test]
fn a_million_notes_and_a_note_of_a_megabyte_are_refused_at_once() {
    let cited = "Peter Harlan, Coins of the Hill Towns (Halifax: Harbour Press, 1990), 45.";
    let many: String = (2..1_000_000).map(|number| format!("{number}. None.\n")).collect();
    let clause = "and see the account of Mary Oakes, which has more on the tolls of the town, ";
    let documents = [
        (many, "30000 notes"),
        (format!("2. {}\n", clause.repeat(13_500)), "a note"),
        (format!("2. {}", format!("{clause}\n").repeat(14_000)), "a note"),
    ];
    for (notes, message) in documents {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("in"), format!("Notes\n1. {cited}\n{notes}")).unwrap();
        // The limit is on the processor's time, which a busy machine does not stretch.
        let output = run(folder.path(), &format!("{TWO_GIGABYTES}; ulimit -t 2"), "extract -f jsonl in");
        assert!(output.status.code() == Some(1) && messages(&output).contains(message), "{}", messages(&output));
        assert_eq!(objects(&output).iter().map(|object| &object["note_number"]).collect::<Vec<_>>(), ["1"]);
    }
}
