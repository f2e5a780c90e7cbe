//! Entries to standard output.

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use shoshi::Entry;
use shoshi::formats::{Export, Format, Key, Writer};

use super::terminal;

/// What `--format` chose.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// For people, in colour on a terminal.
    Text,
    Export(Format),
}

impl Style {
    /// Whether an entry without a record is printed too.
    pub fn keeps_every_entry(self) -> bool {
        match self {
            Self::Text => true,
            Self::Export(format) => format.keeps_every_entry(),
        }
    }
}

/// Entries rendered on any thread, waiting for a [`Printer`].
#[derive(Clone)]
pub struct Rendered {
    style: Style,
    export: Export,
    text: String,
    /// Where each entry ends, and its key.
    entries: Vec<(usize, Option<Key>)>,
}

impl Rendered {
    pub fn push(&mut self, entry: &Entry<'_>) {
        match self.style {
            Style::Text => terminal::render(entry, self.export, &mut self.text),
            Style::Export(_) => {
                let key = self.export.render(entry, &mut self.text);
                self.entries.push((self.text.len(), key));
            }
        }
    }
}

/// One document on standard output.
pub struct Printer {
    empty: Rendered,
    writer: Option<Writer>,
    buffer: String,
}

impl Printer {
    /// `settle` adjusts the format's settings. Text for people shows what a table would.
    pub fn new(style: Style, settle: impl FnOnce(&mut Export)) -> Self {
        let mut export = Export::from(if let Style::Export(format) = style { format } else { Format::Csv });
        settle(&mut export);
        let writer = (style != Style::Text).then(|| Writer::new(export));
        Self {
            empty: Rendered { style, export, text: String::new(), entries: Vec::new() },
            writer,
            buffer: String::new(),
        }
    }

    /// A place to push entries to.
    pub fn rendered(&self) -> Rendered {
        self.empty.clone()
    }

    /// Prints the entries at once.
    pub fn print(&mut self, rendered: &Rendered) -> Result<()> {
        let Some(writer) = &mut self.writer else { return print(&rendered.text) };
        self.buffer.clear();
        let mut start = 0;
        for &(end, key) in &rendered.entries {
            writer.append(&rendered.text[start..end], key, &mut self.buffer);
            start = end;
        }
        print_data(self.buffer.as_bytes())
    }

    /// Ends the document.
    pub fn finish(self) -> Result<()> {
        let mut end = String::new();
        if let Some(writer) = self.writer {
            writer.finish(&mut end);
        }
        print_data(end.as_bytes())
    }
}

/// Prints text for people, without its colours unless the output is a terminal.
pub fn print(text: &str) -> Result<()> {
    let stdout = std::io::stdout();
    if anstream::AutoStream::choice(&stdout) == anstream::ColorChoice::Never {
        // Stripping in the stream would write each line by itself.
        return print_data(anstream::adapter::strip_str(text).to_string().as_bytes());
    }
    write_now(anstream::AutoStream::auto(stdout), text.as_bytes())
}

/// Prints bytes for programs, as they are.
pub fn print_data(bytes: &[u8]) -> Result<()> {
    write_now(std::io::stdout(), bytes)
}

fn write_now(mut out: impl Write, bytes: &[u8]) -> Result<()> {
    match out.write_all(bytes).and_then(|()| out.flush()) {
        // The reader has all that it wants. Returning would wait for threads that are waiting for input.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        outcome => outcome.context("cannot write the output"),
    }
}
