//! Entries in the chosen format.

use anyhow::Result;
use shoshi::Entry;
use shoshi::formats::{Export, Format, Key, Writer};

use super::{destination, print, print_data, terminal};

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

/// One document.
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
        print_data(end.as_bytes()).and_then(|()| destination::finish())
    }
}
