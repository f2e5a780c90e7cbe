//! References for people to read, with each field in its colour.

use std::fmt::{self, Display, Write};

use anstyle::{AnsiColor, Style};
use shoshi::formats::Export;
use shoshi::{Entry, Label, Span};

pub const DIM: Style = Style::new().dimmed();
pub const BOLD: Style = Style::new().bold();
pub const ALARM: Style = AnsiColor::Red.on_default().bold();

/// A field under this confidence shows it.
const SURE: f32 = 0.8;

pub fn colour(label: Label) -> Style {
    use Label::*;
    match label {
        Author => AnsiColor::Blue.on_default(),
        Editor | Translator => AnsiColor::Blue.on_default().italic(),
        Title => BOLD,
        Journal | Conference | Booktitle => AnsiColor::Green.on_default(),
        Series => AnsiColor::Green.on_default().italic(),
        Volume | Pages => AnsiColor::Yellow.on_default(),
        Issue => AnsiColor::Yellow.on_default().italic(),
        Year | Month | Day => AnsiColor::Magenta.on_default(),
        Publisher | Institution => AnsiColor::Cyan.on_default(),
        Location => AnsiColor::Cyan.on_default().italic(),
        Doi | Url | Identifier => Style::new().underline(),
        _ => Style::new().italic(),
    }
}

/// Users' text in a style. Its control characters are shown as spaces, so that it cannot drive the terminal.
pub struct Painted<'a>(pub Style, pub &'a str);

impl Display for Painted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(style, text) = self;
        if text.is_empty() { Ok(()) } else { write!(out, "{style}{}{style:#}", text.replace(char::is_control, " ")) }
    }
}

/// Appends the reference in colour, and then a row for each field.
pub fn render(entry: &Entry<'_>, export: Export, out: &mut String) {
    if !entry.text.trim().is_empty() || entry.error.is_some() || entry.record.is_some() {
        write_entry(entry, export, out).expect("a string takes any text");
    }
}

fn write_entry(entry: &Entry<'_>, export: Export, out: &mut String) -> fmt::Result {
    let mut shown = 0;
    for span in &entry.spans {
        let between = entry.text.get(shown..span.range().start).unwrap_or_default();
        write!(out, "{}{}", Painted(DIM, between), Painted(colour(span.label), span.text(&entry.text)))?;
        shown = span.range().end;
    }
    writeln!(out, "{}", Painted(DIM, entry.text.get(shown..).unwrap_or_default()))?;
    if let Some(record) = entry.record.as_ref().filter(|_| entry.text.is_empty()) {
        write_row("title", Painted(BOLD, &record.title), out)?;
    }
    for field in entry.spans.chunk_by(|one, next| one.label == next.label) {
        write_field(&entry.text, field, out)?;
    }
    match (&entry.error, export.record(entry)) {
        (Some(error), _) => write_row("refused", Painted(ALARM, error), out)?,
        (None, None) => write_row("type", "not a reference", out)?,
        (None, Some(record)) => {
            write_row("type", record.kind.csl(), out)?;
            write_row("confidence", format_args!("{:.2}", entry.confidence), out)?;
        }
    }
    for (name, cell) in export.cells(entry).iter().filter(|(_, cell)| !cell.is_empty()) {
        write_row(name, Painted(Style::new(), cell), out)?;
    }
    writeln!(out)
}

fn write_field(text: &str, spans: &[Span], out: &mut String) -> fmt::Result {
    let mut values = String::new();
    for (index, span) in spans.iter().enumerate() {
        write!(
            values,
            "{}{}",
            Painted(DIM, if index > 0 { " | " } else { "" }),
            Painted(colour(span.label), span.text(text))
        )?;
        if span.confidence < SURE {
            write!(values, " {DIM}({:.2}){DIM:#}", span.confidence)?;
        }
    }
    write_row(spans[0].label.name(), values, out)
}

fn write_row(name: &str, value: impl Display, out: &mut String) -> fmt::Result {
    writeln!(out, "  {DIM}{name:<11}{DIM:#} {value}")
}
