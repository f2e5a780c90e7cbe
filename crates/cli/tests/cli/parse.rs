use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};
use shoshi::formats::Format;

use crate::{objects, run, start, stderr, stdout};

const ARTICLE: &str = "Whitlock, R. T. (1997). Sharecropping in the river counties. Agrarian Studies, 18(1), 1–27.";
const LIST: &str = include_str!("fixtures/references.txt");

#[test]
fn a_reference_gets_its_spans_and_its_record() {
    let [object] = &objects(stdout(&["parse"], ARTICLE))[..] else { panic!("one object") };
    let title = object["spans"].as_array().unwrap().iter().find(|span| span["label"] == "title").unwrap();
    let offset = |name| title[name].as_u64().unwrap() as usize;
    assert_eq!(&ARTICLE[offset("start")..offset("end")], "Sharecropping in the river counties");
    assert_eq!(object["text"], ARTICLE);
    assert_eq!(object["csl"]["issued"]["date-parts"], json!([[1997]]));
    assert!(object["confidence"].as_f64().unwrap() > 0.5);
}

#[test]
fn bad_lines_are_named_and_lose_nothing_else() {
    let (long, huge) = ("word ".repeat(4000), "x".repeat(3 << 20));
    let lines: [&[u8]; 7] =
        [b"M\xfcller 1999", b"", b"a\0b", long.as_bytes(), huge.as_bytes(), b" \t", ARTICLE.as_bytes()];
    for threads in ["1", "3"] {
        let output = run(&["parse", "--threads", threads], lines.join(&b'\n'));
        assert_eq!(output.status.code(), Some(1));
        let objects = objects(&output.stdout);
        let refused: Vec<_> = objects.iter().map(|object| object.get("error").is_some()).collect();
        assert_eq!(refused, [true, false, false, true, true, false, false]);
        assert_eq!(objects[1]["spans"], json!([]));
        assert_eq!(objects[2]["text"], "a\0b");
        assert_eq!(objects[6]["csl"]["volume"], "18");
        let messages = stderr(&output);
        let causes =
            [":1: byte 2 is not UTF-8", ":4: the reference is over the limit", ":5: the line is over the limit"];
        assert!(messages.lines().zip(causes).all(|(message, cause)| message.contains(cause)), "{messages}");
        assert_eq!(messages.lines().count(), 3);
    }
}

#[test]
fn json_lines_keep_their_id_and_may_hold_line_breaks() {
    let input = format!("{}\n\n{{\"txet\": 1}}\nplain\n", json!({"id": 7, "text": ARTICLE.replace(" in ", "\nin ")}));
    let objects = objects(run(&["parse", "--input", "jsonl"], input).stdout);
    assert_eq!(objects[0]["id"], 7);
    assert_eq!(objects[0]["csl"]["title"], "Sharecropping in the river counties");
    assert_eq!(objects[1]["error"], Value::Null);
    assert!(objects[2]["error"].as_str().unwrap().contains("missing field `text`"));
    assert!(objects[3]["error"].is_string());
}

#[test]
fn json_lines_are_known_without_the_option() {
    let (json, braced) = (json!({"text": ARTICLE}).to_string(), format!("{{\"Whi97\"}} {ARTICLE}"));
    let texts = |args| objects(stdout(args, format!("{json}\n{braced}"))).into_iter().map(|line| line["text"].clone());
    assert!(texts(&["parse"][..]).eq([ARTICLE, &braced]));
    assert!(texts(&["parse", "--input", "lines"]).eq([json.as_str(), &braced]));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(LIST.as_bytes()).unwrap();
    let marked = format!("\u{feff}{}", LIST.replace('\n', "\r\n"));
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = stdout(&["parse"], LIST);
    for saved in [gzip.finish().unwrap(), utf16, marked.into(), LIST.replace('\n', "\r").into(), LIST.trim_end().into()]
    {
        assert_eq!(stdout(&["parse"], saved), clean);
    }
}

#[test]
fn threads_do_not_change_the_output() {
    let list =
        format!("{LIST}{ARTICLE}\n———. (1999). Tenants of the delta. Agrarian Studies, 20(2), 3–9.\nIbid., p. 5.\n");
    let input = list.repeat(60);
    for format in ["jsonl", "bibtex", "csl"] {
        let with_threads = |count| stdout(&["parse", "--format", format, "--threads", count], &input);
        assert!(with_threads("1") == with_threads("4"), "{format}");
    }
    let objects = objects(stdout(&["parse", "--threads", "4"], &input));
    let keys: Vec<_> = objects.iter().filter_map(|object| object["csl"]["id"].as_str()).collect();
    assert_eq!(keys.iter().collect::<HashSet<_>>().len(), keys.len());
    let repeated = objects.iter().filter(|object| object["text"].as_str().unwrap().starts_with('—'));
    assert_eq!(repeated.filter(|object| object["csl"]["author"][0]["family"] == "Whitlock").count(), 60);
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    for threads in ["1", "4"] {
        let mut child = start(&["parse", "--threads", threads]);
        let (mut requests, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for line in ["", ARTICLE, "Ibid.", ARTICLE] {
            requests.write_all(format!("{line}\n").as_bytes()).unwrap();
            assert_eq!(objects(answers.next().unwrap().unwrap())[0]["text"], line);
        }
        drop(requests);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    for threads in ["1", "4"] {
        let mut child = start(&["parse", "--threads", threads]);
        drop(child.stdout.take());
        let mut still_open = child.stdin.take().unwrap();
        still_open.write_all(LIST.as_bytes()).unwrap();
        // Another test's child may hold the pipe for an instant as it starts, so keep sending.
        while still_open.write_all(LIST.as_bytes()).is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), stderr(&output).as_str()), (Some(0), ""));
    }
}

#[test]
fn a_missing_file_fails_the_run_but_not_the_other_files() {
    let output = run(&["parse", "--format", "csl", "no-such-file.txt", "-"], ARTICLE);
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains("no-such-file.txt"));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()[0]["volume"], "18");
}

#[test]
fn input_of_the_wrong_kind_gets_advice() {
    for (args, input, advice) in [
        (&["parse"][..], "%PDF-1.7", "the PDF is cut off"),
        (&["parse"], "PK\x03\x04word/document.xml", "damaged"),
        (&["parse", ARTICLE], "", "| shoshi parse"),
    ] {
        let output = run(args, input);
        assert_eq!((output.status.code(), stderr(&output).lines().count()), (Some(1), 1));
        assert!(stderr(&output).contains(advice) && output.stdout.is_empty(), "{}", stderr(&output));
    }
}

#[test]
fn a_bad_model_is_named_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let model = std::fs::read("../../models/default.model").unwrap();
    for (name, bytes, cause) in
        [("cut", &model[..model.len() / 2], "truncated"), ("text", LIST.as_bytes(), "not a Shoshi model")]
    {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        let output = run(&["parse", "--model", path.to_str().unwrap()], ARTICLE);
        assert_eq!(output.status.code(), Some(1));
        assert!(stderr(&output).contains(cause) && stderr(&output).contains(name), "{}", stderr(&output));
    }
    assert!(stderr(&run(&["parse", "--model", "absent.model"], "")).contains("absent.model"));
}

#[test]
fn text_for_people_passes_no_control_character_through() {
    let text = stdout(&["parse", "--format", "text"], format!("{ARTICLE}\n\x1b]0;title\x07 and \u{9b}2J\n"));
    assert!(text.contains("  title       Sharecropping in the river counties"), "{text}");
    assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'));
}

#[test]
fn random_bytes_give_an_object_for_each_line() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut input = LIST.repeat(20).into_bytes();
    for _ in 0..600 {
        let at = random.usize(4..input.len() - 1);
        input[at] = random.u8(..);
    }
    let lines = input.iter().filter(|&&byte| byte == b'\n').count();
    assert_eq!(objects(run(&["parse", "--input", "lines"], &input).stdout).len(), lines);
    for format in Format::ALL {
        assert_eq!(run(&["parse", "--input", "jsonl", "--format", format.name()], &input).status.code(), Some(1));
    }
}
