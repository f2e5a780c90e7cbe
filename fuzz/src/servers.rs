//! A review's files, and requests to the pages of a review and a phrase book, which this target serves on loopback.
//!
//! Form feeds part the input: the corrections, the pending references, and then each request. A request is its method
//! and path, any headers, a blank line and its body.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use shoshi_cli::phrase_page::Page;
use shoshi_cli::review::{self, Corrections, Query, Queue, Retraining, Session, Status, Training};
use shoshi_cli::web::Server;
use shoshi_phrases::Book;
use tempfile::TempDir;

use crate::fixtures::{self, BOOK, MODEL, REFERENCES};

const FILES: [&str; 2] = ["corrections.jsonl", "corrections.jsonl.pending"];

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
static SESSION: LazyLock<Session> = LazyLock::new(|| {
    let mut queue = Queue::default();
    REFERENCES.lines().take(3).for_each(|text| queue.push(text, 0.5).unwrap());
    let corrections = Corrections::open(&FOLDER.path().join(FILES[0])).unwrap();
    let retraining = Retraining { options: fixtures::brief_training(), output: FOLDER.path().join("model") };
    Session::new(queue, corrections, &MODEL, retraining)
});
static REVIEW: LazyLock<String> = LazyLock::new(|| start(|server| review::serve(&SESSION, server)));
static PHRASES: LazyLock<String> = LazyLock::new(|| {
    start(|server| Page::new(&Book::from_bytes(BOOK.into()).unwrap(), "Phrases").unwrap().serve(server))
});

/// Gives the server's address.
fn start(serve: fn(&Server)) -> String {
    let server = Server::bind(0).unwrap();
    let address = server.url().trim_start_matches("http://").trim_end_matches('/').to_owned();
    std::thread::spawn(move || serve(&server));
    address
}

pub fn run(input: &[u8]) {
    LazyLock::force(&SESSION);
    let mut parts = input.split(|&byte| byte == b'\x0c');
    FILES.iter().for_each(|name| replace(&FOLDER.path().join(name), parts.next().unwrap_or_default()));
    let was_readable = SESSION.list(&Query::default()).is_ok();
    for request in parts.take(4) {
        let (head, body) = memchr::memmem::find(request, b"\n\n").map_or((request, &[][..]), |at| request.split_at(at));
        let head = fixtures::text(head);
        // Training is slow, so it takes turns.
        if head.starts_with("POST /api/training") && !input.len().is_multiple_of(32) {
            continue;
        }
        let answer = send(if head.contains("/api/") { &REVIEW } else { &PHRASES }, &head, body);
        assert!(!answer.starts_with("HTTP/1.0 500") || !was_readable, "{answer}");
        while matches!(SESSION.training(), Training::Learning { .. } | Training::Ranking) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    if was_readable {
        check_saved();
    }
}

/// Each version gets a time of its own, as a person's edits would.
fn replace(path: &Path, contents: &[u8]) {
    static SECONDS: AtomicU64 = AtomicU64::new(0);
    let mut file = File::create(path).unwrap();
    file.write_all(contents).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(SECONDS.fetch_add(1, Ordering::Relaxed))).unwrap();
}

/// The headers that a browser would send come after those of `head`, which therefore count.
fn send(address: &str, head: &str, body: &[u8]) -> String {
    let (line, headers) = head.split_at(head.find('\n').unwrap_or(head.len()));
    let usual = format!("Host: {address}\nContent-Type: application/json\nContent-Length: {}", body.len());
    let head = format!("{line} HTTP/1.0{headers}\n{usual}\n\n").replace('\n', "\r\n");
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), Vec::new());
    // The server may hang up on a malformed request.
    _ = stream.write_all(&[head.as_bytes(), body].concat()).and_then(|()| stream.shutdown(Shutdown::Write));
    _ = stream.read_to_end(&mut answer);
    String::from_utf8_lossy(&answer).into_owned()
}

/// A review that resumes from the files has what the running one has.
fn check_saved() {
    let copy = TempDir::new().unwrap();
    FILES.iter().for_each(|name| _ = fs::copy(FOLDER.path().join(name), copy.path().join(name)).unwrap());
    let saved = Corrections::open(&copy.path().join(FILES[0])).unwrap();
    for (status, count) in [(Status::Done, saved.done().count()), (Status::Skipped, saved.skipped().count())] {
        let listing = SESSION.list(&Query { status, ..Query::default() }).unwrap();
        assert_eq!(listing.found, count);
        for item in listing.items {
            let (saved_status, labels) = saved.get(&item.example.text);
            assert_eq!((saved_status, labels.is_some()), (status, item.edited));
            assert!(labels.is_none_or(|labels| labels.pieces().eq(item.example.pieces())), "{labels:?}");
        }
    }
}
