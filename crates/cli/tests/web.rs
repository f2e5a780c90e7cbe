//! The local server's checks, over a real connection to a server that the test starts.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;

use shoshi_cli::web::{BODY_LIMIT, Method, Response, Server, UPLOAD_LIMIT};

struct Site(Arc<Server>);

impl Site {
    fn start() -> Self {
        Self::of(Server::bind(0).unwrap())
    }

    fn of(server: Server) -> Self {
        let server = Arc::new(server);
        let running = Arc::clone(&server);
        std::thread::spawn(move || {
            running.run(&[("/", "<p>page")], |request| match (request.method, request.path) {
                (Method::Get, "/echo") => Response::json(&request.parameter("q")),
                (Method::Post, "/sum") => Response::json(&request.json::<Vec<u32>>()?.iter().sum::<u32>()),
                (Method::Upload, "/size") => Response::json(&request.body.len()),
                _ => Ok(Response::not_found()),
            });
        });
        Self(server)
    }

    fn host(&self) -> String {
        self.0.url().trim_start_matches("http://").trim_end_matches('/').to_owned()
    }

    fn send(&self, line: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(self.host()).unwrap();
        let request = format!("{line} HTTP/1.1\nConnection: close\n{headers}\n\n").replace('\n', "\r\n");
        stream.write_all((request.replace("HOST", &self.host()) + body).as_bytes()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn status(&self, line: &str, headers: &str, body: &str) -> u16 {
        self.send(line, headers, body)[9..12].parse().unwrap()
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.0.stop();
    }
}

const JSON: &str = "Host: HOST\nContent-Type: application/json\nContent-Length";

#[test]
fn its_own_pages_are_answered_under_a_strict_policy() {
    let site = Site::start();
    assert!(site.host().starts_with("127.0.0.1:"));
    let page = site.send("GET /", "Host: HOST", "");
    assert!(page.ends_with("<p>page") && page.contains("Content-Security-Policy: default-src 'none'"), "{page}");
    assert!(site.send("GET /echo?q=a+%E6%9B%B8", "Host: localhost:9", "").ends_with("\"a 書\""));
    assert!(site.send("POST /sum", &format!("Origin: http://HOST\n{JSON}: 5"), "[1,2]").ends_with("\r\n3"));
    assert_eq!(site.status("GET /../Cargo.toml", "Host: HOST", ""), 404);
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let site = Site::start();
    for headers in [
        "Accept: */*",
        "Host: other.example",
        "Host: localhost.other.example:80",
        "Host: HOST\nOrigin: http://other.example",
        "Host: HOST\nOrigin: http://127.0.0.1:1",
        "Host: HOST\nOrigin: null",
        "Host: HOST\nSec-Fetch-Site: cross-site\nSec-Fetch-Dest: script",
    ] {
        assert_eq!(site.status("GET /", headers, ""), 403, "{headers}");
    }
}

#[test]
fn a_body_is_json_within_the_limit() {
    let site = Site::start();
    assert_eq!(site.status("POST /sum", "Host: HOST\nContent-Type: text/plain\nContent-Length: 2", "[]"), 415);
    assert_eq!(site.status("POST /sum", &format!("{JSON}: {}", BODY_LIMIT + 1), ""), 413);
    assert_eq!(site.status("POST /sum", &format!("{JSON}: 1"), "["), 400);
    assert_eq!(site.status("DELETE /sum", "Host: HOST", ""), 405);
}

#[test]
fn a_file_is_taken_only_by_a_server_that_asks_for_it_from_its_own_page_and_whole() {
    let (site, file) = (Site::of(Server::bind(0).unwrap().with_uploads()), JSON.replace("json", "octet-stream"));
    assert!(site.send("POST /size", &format!("{file}: 2000000"), &"a".repeat(2_000_000)).ends_with("\r\n2000000"));
    assert_eq!(site.status("POST /size", &format!("{file}: {}", UPLOAD_LIMIT + 1), ""), 413);
    assert_eq!(site.status("POST /size", &format!("{file}: 5000"), "cut"), 400);
    assert_eq!(site.status("POST /size", &format!("Origin: http://other.example\n{file}: 1"), "a"), 403);
    assert_eq!(Site::start().status("POST /size", &format!("{file}: 1"), "a"), 415);
}

#[test]
fn a_stalled_client_holds_up_nobody() {
    let site = Site::start();
    let mut stalled = TcpStream::connect(site.host()).unwrap();
    let head = format!("POST /sum HTTP/1.1\n{JSON}: 5000\n\n[").replace('\n', "\r\n");
    stalled.write_all(head.replace("HOST", &site.host()).as_bytes()).unwrap();
    assert_eq!(site.status("GET /", "Host: HOST", ""), 200);
}
