//! The book as a page: served, or as one file that needs no server.
//!
//! Both run the same script on the same index. The served page fetches an entry's details when it is opened, and the
//! file carries them all.

use std::collections::BTreeSet;
use std::io::Write;

use serde_json::{Value, json};

use crate::web::{BASE_STYLE, Method, Response, Server};
use shoshi::Result;
use shoshi_phrases::{Book, GLOSSARY, Phrase, forms, stem};

const HTML: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// A book's page.
pub struct Page {
    entries: Vec<Phrase>,
    index: Value,
    checksum: u64,
}

impl Page {
    /// Reads the whole book, so that its file may then change.
    pub fn new(book: &Book, title: &str) -> Result<Self> {
        let entries = book.entries().collect::<Result<Vec<_>>>()?;
        // The script needs no stemmer of its own: it looks each word up.
        let stems: BTreeSet<_> = entries.iter().flat_map(Phrase::words).map(|word| stem(&word)).collect();
        let forms: Vec<_> = stems.iter().map(|stem| forms(stem).join(" ")).collect();
        let summary = |Phrase { phrase, count, papers, kind, sections, .. }: &Phrase| json!({ "phrase": phrase, "count": count, "papers": papers, "kind": kind, "sections": sections });
        let summaries: Vec<_> = entries.iter().map(summary).collect();
        let index = json!({ "title": title, "papers": book.paper_count(), "forms": forms, "glossary": *GLOSSARY, "entries": summaries });
        Ok(Self { entries, index, checksum: book.checksum() })
    }

    /// Answers requests until the server is stopped.
    pub fn serve(&self, server: &Server) {
        server.run(&[("/", HTML), ("/page.css", STYLE), ("/page.js", SCRIPT)], |request| {
            let entry = request
                .path
                .strip_prefix("/entries/")
                .and_then(|number| self.entries.get(number.parse::<usize>().ok()?));
            match (request.method, request.path, entry) {
                (Method::Get, "/index", _) => Response::json(&self.index),
                (Method::Get, _, Some(entry)) => Response::json(entry),
                _ => Ok(Response::not_found()),
            }
        });
    }

    /// Writes one HTML file that holds everything.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        // No text in the book can hold the book's own checksum.
        let nonce = format!("{:016x}", self.checksum);
        let (head, rest) = HTML.split_once("<!-- assets -->").unwrap_or_default();
        let (_, body) = rest.split_once("<!-- /assets -->").unwrap_or_default();
        write!(
            out,
            "{head}<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; script-src 'nonce-{nonce}'; \
             style-src 'nonce-{nonce}'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'\">\n\
             <style nonce=\"{nonce}\">{BASE_STYLE}{STYLE}</style>\n<script type=\"module\" nonce=\"{nonce}\">{SCRIPT}</script>\n"
        )?;
        let mut embed = |path: &str, json: serde_json::Result<String>| -> std::io::Result<()> {
            writeln!(out, "<script type=\"application/json\" id=\"{path}\">{}</script>", json?.replace('<', "\\u003c"))
        };
        embed("index", serde_json::to_string(&self.index))?;
        for (number, entry) in self.entries.iter().enumerate() {
            embed(&format!("entries/{number}"), serde_json::to_string(entry))?;
        }
        Ok(out.write_all(body.as_bytes())?)
    }
}
