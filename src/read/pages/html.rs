//! Web pages, as a browser would read them: a line for each paragraph, heading or item.

use std::io::Read;

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::Result;
use crate::read::PageSink;
use crate::read::text::{not_utf8, read_whole};

const LARGEST: usize = 64 << 20;
/// Elements that start and end a line.
const BLOCKS: &str = "p li div br h1 h2 h3 h4 h5 h6 tr dt dd dl ol ul table section article aside header footer main \
                      blockquote figure figcaption hr pre address body";
/// Elements whose text is no part of the document.
const HIDDEN: &str = "script style title template noscript nav svg button select textarea";

pub fn read(source: impl Read, sink: &mut dyn PageSink) -> Result<()> {
    let bytes = read_whole(source, "a web page", LARGEST)?;
    let page = str::from_utf8(&bytes).map_err(|error| not_utf8(&bytes, error))?;
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let is_one_of = |names: &str, name: &[u8]| names.split(' ').any(|one| one.as_bytes() == name);
    let (mut line, mut hidden, mut is_preformatted) = (String::new(), None, false);
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        let (name, opens) = match token {
            Token::StartTag(tag) => (tag.name, !tag.self_closing),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(text) if hidden.is_none() => {
                line.push_str(&String::from_utf8_lossy(&text));
                continue;
            }
            _ => continue,
        };
        if hidden.is_some() {
            hidden.take_if(|open| !opens && *open == name);
        } else if opens && is_one_of(HIDDEN, &name) {
            hidden = Some(name);
        } else if is_one_of("td th", &name) {
            line.push(' ');
        } else if is_one_of(BLOCKS, &name) {
            pass_on(&mut line, is_preformatted, sink)?;
            is_preformatted = if name.as_slice() == b"pre" { opens } else { is_preformatted };
        }
    }
    pass_on(&mut line, is_preformatted, sink)
}

fn pass_on(line: &mut String, is_preformatted: bool, sink: &mut dyn PageSink) -> Result<()> {
    if is_preformatted {
        line.lines().for_each(|line| sink.line(line, None));
    } else if !line.trim().is_empty() {
        sink.line(&line.split_ascii_whitespace().collect::<Vec<_>>().join(" "), None);
        sink.line("", None);
    }
    line.clear();
    sink.flush()
}
