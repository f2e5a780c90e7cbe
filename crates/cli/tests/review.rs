//! The files and the queue of a review, and the command over a real connection. The page is tested in `browser/`.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use shoshi_cli::review::{Change, Corrections, Status};
use shoshi_train::corpus;
use tempfile::{TempDir, tempdir};

const SHOSHI: &str = env!("CARGO_BIN_EXE_shoshi");
const REFERENCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/review/references.txt");
const VERSION_1: &str = include_str!("../../../tests/data/review/version-1.jsonl");

fn titled(text: &str, status: &str) -> Value {
    json!({"segments": [["title", text]], "status": status, "edited": true})
}

fn change(value: Value) -> Change {
    serde_json::from_value(value).unwrap()
}

fn texts(path: &Path) -> Vec<String> {
    corpus::read(path).unwrap().into_iter().map(|example| example.text).collect()
}

fn refusal(path: &Path) -> String {
    Corrections::open(path).err().expect("the file is refused").to_string()
}

/// The running command, which is killed when this is dropped.
struct Review {
    child: Child,
    host: String,
}

impl Review {
    fn start(folder: &TempDir, args: &[&str]) -> Result<Self, String> {
        Self::spawn(Command::new(SHOSHI).arg("review").args(args).current_dir(folder))
    }

    fn spawn(command: &mut Command) -> Result<Self, String> {
        let child = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut review, mut printed) = (Self { child, host: String::new() }, String::new());
        for line in BufReader::new(review.child.stderr.take().unwrap()).lines().map(Result::unwrap) {
            if let Some((_, address)) = line.split_once("http://") {
                review.host = address.split('/').next().unwrap().into();
                return Ok(review);
            }
            printed += &line;
        }
        Err(printed)
    }

    fn send(&self, line: &str, body: &str) -> Value {
        self.send_as(line, "application/json", body)
    }

    fn send_as(&self, line: &str, kind: &str, body: &str) -> Value {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers = format!("Host: {}\r\nContent-Type: {kind}\r\nContent-Length: {}", self.host, body.len());
        stream.write_all(format!("{line} HTTP/1.0\r\n{headers}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    fn list(&self, query: &str) -> Value {
        self.send(&format!("GET /api/references?{query}"), "")
    }

    fn change(&self, change: &Value) -> Value {
        self.send("POST /api/references", &change.to_string())
    }

    fn retrain(&self) -> Value {
        let mut training = self.send("POST /api/training", "{}");
        while training["stage"] == "learning" || training["stage"] == "ranking" {
            std::thread::sleep(std::time::Duration::from_millis(50));
            training = self.send("GET /api/training", "");
        }
        training
    }
}

impl Drop for Review {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn confidences(listing: &Value) -> Vec<f64> {
    listing["items"].as_array().unwrap().iter().map(|item| item["confidence"].as_f64().unwrap()).collect()
}

#[test]
fn files_of_version_1_open() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("old.jsonl");
    fs::write(&path, VERSION_1).unwrap();
    fs::write(
        folder.path().join("old.jsonl.pending"),
        include_str!("../../../tests/data/review/version-1.jsonl.pending"),
    )
    .unwrap();
    let corrections = Corrections::open(&path).unwrap();
    assert_eq!(corrections.done().cloned().collect::<Vec<_>>(), corpus::read(&path).unwrap());
    assert_eq!(corrections.get("Works cited"), (Status::Skipped, None));
    let (status, draft) = corrections.get("Ota M. Tides.");
    assert_eq!((status, draft.unwrap().segments[0].range.clone()), (Status::Open, 0..5));
}

#[test]
fn files_that_it_cannot_continue_are_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("corrections.jsonl");
    for (contents, cause) in [
        (format!("{VERSION_1}{{\"review_version\":3}}\n"), "line 2: the correction has version 3"),
        (format!("{VERSION_1}\n{}", &VERSION_1[..30]), "line 3: not a labelled reference"),
        (VERSION_1.replace("author", "writer"), "unknown label"),
        ("Ota M. Tides.\n".into(), "line 1: not a labelled reference"),
    ] {
        fs::write(&path, &contents).unwrap();
        assert!(refusal(&path).contains(cause), "{}", refusal(&path));
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
    }
    assert!(refusal(folder.path()).contains("plain file"));
    assert!(refusal(&folder.path().join("missing/corrections.jsonl")).contains("missing"));
}

#[test]
fn other_peoples_lines_and_members_are_kept() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("corpus.jsonl");
    let (first, second) =
        (r#"{"id": 7, "partial": true, "segments": [["note", "A"]]}"#, r#"{"segments": [["date", "B"]]}"#);
    fs::write(&path, format!("\u{feff}{first}\r\n\r\n")).unwrap();
    let mut corrections = Corrections::open(&path).unwrap();
    assert!(refusal(&path).contains("another `shoshi review`"));
    fs::write(&path, format!("{first}\n{second}\n{first}")).unwrap();
    corrections.change(change(titled("A", "done"))).unwrap();
    let replaced = r#"{"id":7,"review_version":1,"segments":[["title","A"]],"text":"A"}"#;
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("{second}\n{replaced}\n"));
}

#[test]
fn any_series_of_changes_is_read_back() {
    let (folder, mut random) = (tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let path = folder.path().join("corrections.jsonl");
    let all = ["A", "𠮷田", "line\nbreak\r", "\"\\\u{0}\u{2028}"];
    let mut expected = [(Status::Open, false); 4];
    for _ in 0..30 {
        let mut corrections = Corrections::open(&path).unwrap();
        for _ in 0..3 {
            let states = all.map(|text| corrections.get(text)).map(|(status, labels)| (status, labels.is_some()));
            assert_eq!(states, expected);
            let (at, status) = (random.usize(..4), ["open", "skipped", "struck", "done"][random.usize(..4)]);
            let next = Change { edited: random.bool(), ..change(titled(all[at], status)) };
            expected[at] = (next.status, next.edited || next.status == Status::Done);
            corrections.change(next).unwrap();
        }
    }
}

#[test]
fn a_damaged_file_opens_as_a_corpus_does_or_is_refused() {
    let (folder, mut random) = (tempdir().unwrap(), fastrand::Rng::with_seed(2));
    let path = folder.path().join("corrections.jsonl");
    for _ in 0..500 {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        let at = random.usize(1..bytes.len());
        match random.u8(..3) {
            0 => bytes.truncate(at),
            1 => bytes[at] = random.u8(..),
            _ => _ = bytes.remove(at),
        }
        fs::write(&path, bytes).unwrap();
        match Corrections::open(&path) {
            Ok(corrections) => {
                assert_eq!(corrections.done().cloned().collect::<Vec<_>>(), corpus::read(&path).unwrap())
            }
            Err(error) => assert!(error.to_string().contains("corrections.jsonl")),
        }
    }
}

#[test]
fn the_queue_is_ranked_paged_and_searched() {
    let folder = tempdir().unwrap();
    let lines = (0..100).map(|n| format!("{}\n", json!({"text": format!("Ota M. Tides {n}. Sea Res. 1990;{n}:1-9.")})));
    fs::write(folder.path().join("many.txt"), lines.collect::<String>().repeat(2)).unwrap();
    let review = Review::start(&folder, &["many.txt"]).unwrap();
    let all = [0, 40, 4000].map(|start| confidences(&review.list(&format!("start={start}")))).concat();
    assert!(all.len() == 100 && all.is_sorted() && all[0] < all[99], "{all:?}");
    let found = review.list("containing=TIDES+42");
    assert_eq!((&found["found"], &found["items"][0]["copies"]), (&json!(1), &json!(2)));
    assert!(review.list("start=-1")["error"].is_string());
    let mismatched = json!({"text": "A", "segments": [["title", "B"]], "status": "done", "edited": true});
    for bad in [mismatched, titled(" ", "done"), titled("A", "lost"), titled(&"a".repeat(20_000), "done")] {
        assert!(review.change(&bad)["error"].is_string());
    }
    assert!(review.retrain()["error"].as_str().unwrap().contains("accept at least one"));
    assert!(!folder.path().join("corrections.jsonl").exists());
}

#[test]
fn mistaken_commands_are_explained() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("parsed.txt"), VERSION_1).unwrap();
    for (args, cause) in [
        (&[REFERENCES, "--format", "word"][..], "invalid value"),
        (&["--format", "csv"], "no references"),
        (&["missing.pdf"], "missing.pdf"),
        (&[REFERENCES, "--save-model", "parsed.txt"], "not a Shoshi model"),
        (&[REFERENCES, "--save-model", "corrections.jsonl"], "different files"),
    ] {
        let printed = Review::start(&folder, args).err().unwrap();
        assert!(printed.contains(cause), "{printed}");
    }
}

#[test]
fn a_killed_review_resumes_with_its_corrections_and_its_model() {
    let folder = tempdir().unwrap();
    let args = [REFERENCES, "--passes", "50"];
    let review = Review::start(&folder, &args).unwrap();
    let before = review.list("");
    let mut accepted: Value = serde_json::from_str(VERSION_1).unwrap();
    (accepted["status"], accepted["edited"]) = (json!("done"), json!(true));
    review.change(&accepted);
    review.change(&titled("Works cited", "skipped"));
    assert_eq!(fs::read_to_string(folder.path().join("corrections.jsonl")).unwrap(), VERSION_1);
    assert_eq!(review.retrain()["model"], "corrections.review.model");
    let after = review.list("");
    assert_eq!((&before["found"], &after["found"]), (&json!(10), &json!(8)));
    assert!(confidences(&after).is_sorted());
    assert!(confidences(&after).iter().any(|confidence| !confidences(&before).contains(confidence)));
    drop(review);
    let resumed = Review::start(&folder, &args).unwrap().list("");
    let labels = |listing: &Value| {
        Vec::from_iter(listing["items"].as_array().unwrap().iter().map(|item| item["segments"].clone()))
    };
    assert_eq!((confidences(&resumed), labels(&resumed)), (confidences(&after), labels(&after)));
}

/// The records that the command gives from the files.
fn exported(folder: &TempDir, args: &[&str]) -> Vec<Value> {
    let output = Command::new(SHOSHI).args(["review", "-f", "csl"]).args(args).current_dir(folder).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn with_no_corrections_the_list_is_that_of_extract() {
    let (folder, paper) = (tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/paper.txt"));
    for format in ["jsonl", "csv", "bibtex"] {
        let print = |args: &[&str]| {
            Command::new(SHOSHI).args(args).args([paper, "-f", format]).current_dir(&folder).output().unwrap().stdout
        };
        assert_eq!(String::from_utf8(print(&["review", "--pages"])), String::from_utf8(print(&["extract"])));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "an export writes nothing");
}

#[test]
fn files_of_version_2_open_and_ibid_takes_what_was_accepted() {
    let (folder, stored) = (tempdir().unwrap(), Path::new(REFERENCES).parent().unwrap());
    let [list, corrections] = ["version-2.txt", "version-2.jsonl"].map(|name| stored.join(name).display().to_string());
    let items = exported(&folder, &[&list, "-o", &corrections]);
    let values =
        |name: &str| Vec::from_iter(items.iter().map(|item| item[name].as_str().unwrap_or_default().to_owned()));
    assert_eq!(values("title"), ["Tides. Sea charts", "Salt marshes", "Noise at work"]);
    assert_eq!((&*values("type")[0], &items[1]["author"]), ("report", &json!([{"family": "Ota", "given": "M."}])));
}

#[test]
fn a_mend_is_made_again_where_it_fits_and_is_refused_where_it_does_not() {
    let folder = tempdir().unwrap();
    let [one, other] = ["Costa, M. (2010). Noise at work.", "London: Harbour Press."];
    fs::write(folder.path().join("list.txt"), format!("{one}\n{other}\n")).unwrap();
    let review = Review::start(&folder, &["list.txt"]).unwrap();
    let mend = |from: &[&str], to: &[&str]| {
        let mend = json!({"file": "list.txt", "digest": 0, "at": 0, "from": from, "to": to, "lines": [{"row": 9, "start": 7, "end": 2}]});
        review.send("POST /api/mends", &mend.to_string())["error"].as_str().map(String::from)
    };
    assert!(mend(&[other, one], &["A"]).unwrap().contains("another tab"));
    assert!(mend(&[one], &[" "]).is_some() && mend(&[one], &[&"a".repeat(20_000)]).is_some());
    review.change(&titled(one, "done"));
    assert!(mend(&[one, other], &["A"]).unwrap().contains("is accepted"));
    review.change(&titled(one, "open"));
    assert_eq!(mend(&[one, other], &[&format!("{one} {other}")]), None);

    fs::write(folder.path().join("list.txt"), format!("Ota, M. (1990). Tides. Leeds: Faber.\n{one}\n{other}\n"))
        .unwrap();
    assert_eq!(exported(&folder, &["list.txt"])[1]["publisher"], "Harbour Press");
    fs::write(folder.path().join("list.txt"), one).unwrap();
    drop(review);
    let notices = Review::start(&folder, &["list.txt"]).unwrap().list("")["summary"]["files"][0]["notices"].to_string();
    assert!(notices.contains("do not fit"), "{notices}");
}

#[test]
fn an_upload_stays_in_its_folder_whatever_its_name() {
    let folder = tempdir().unwrap();
    let review = Review::start(&folder, &[]).unwrap();
    let upload = |name: &str, year: u32| {
        let list = format!("References\nOta, M. ({year}). Tides of the bay. Leeds: Faber.\n");
        review.send_as(&format!("POST /api/files?name={name}"), "application/octet-stream", &list)
    };
    let names = [upload("../a.txt", 1990), upload("..%5Ca.txt", 1991), upload("..", 1992), upload(".%00.b", 1993)];
    assert_eq!(names, ["a.txt", "a-2.txt", "file.txt", "file.b"]);
    assert!(upload("a.txt", 1990)["error"].as_str().unwrap().contains("already"));
    assert!(review.send("POST /api/removal", "\"../corrections.jsonl\"")["error"].is_string());
    assert_eq!(fs::read_dir(folder.path().join("corrections.jsonl.files")).unwrap().count(), 4);
}

/// A limit on the size of files makes a write fail part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing_that_was_saved() {
    let folder = tempdir().unwrap();
    let script = r#"trap '' XFSZ; ulimit -f 2; exec "$0" review --passes 1 "$1""#;
    let review =
        Review::spawn(Command::new("sh").args(["-c", script, SHOSHI, REFERENCES]).current_dir(&folder)).unwrap();
    assert_eq!(review.change(&titled("First", "done"))["status"], "done");
    let error = review.change(&titled(&"long ".repeat(1000), "done"))["error"].clone();
    assert!(error.as_str().unwrap().contains("corrections.jsonl"));
    assert_eq!(review.change(&titled("Second", "done"))["status"], "done");
    assert_eq!(review.retrain()["stage"], "failed");
    assert_eq!(review.list("status=done")["found"], 2);
    assert_eq!(texts(&folder.path().join("corrections.jsonl")), ["First", "Second"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "only the corrections and their lock are left");
}
