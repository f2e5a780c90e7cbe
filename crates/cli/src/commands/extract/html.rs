//! `--format html`: each page's references with their fields in colour, drawn in their boxes where there are any.

use std::collections::BTreeMap;
use std::fmt::Write;

use quick_xml::escape::escape;
use shoshi::lists::{Rect, Reference};
use shoshi::{Entry, Label, Span};

pub const FOOT: &str = "</body>\n</html>\n";

pub fn head() -> String {
    let legend: String = Label::ALL.iter().map(|label| format!("<span class=\"{label}\">{label}</span> ")).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>References</title>\n\
         <style>\n{}</style>\n</head>\n<body>\n<h1>References</h1>\n<p class=\"legend\">{legend}</p>\n",
        include_str!("page.css")
    )
}

#[derive(Default)]
struct Page {
    drawing: String,
    bounds: Option<Rect>,
    items: String,
}

/// Some pages of one document.
#[derive(Default)]
pub struct Pages {
    file: String,
    pages: BTreeMap<u32, Page>,
}

impl Pages {
    pub fn push(&mut self, entry: &Entry<'_>) {
        let (Some(reference), spans) = (entry.source.as_deref(), &entry.spans) else { return };
        (*entry.file).clone_into(&mut self.file);
        let (mut item, mut shown) = (String::new(), 0);
        for span in spans.iter().map(Some).chain([None]) {
            let start = span.map_or(reference.text.len(), |span| span.range().start);
            item += &escape(&reference.text[shown..start]);
            self.draw(reference, shown..start, None);
            if let Some(span @ Span { label, confidence, .. }) = span {
                let text = escape(span.text(&reference.text));
                _ = write!(item, "<span class=\"{label}\" title=\"{label} {confidence:.2}\">{text}</span>");
                self.draw(reference, span.range(), Some(span));
                shown = span.range().end;
            }
        }
        let page = entry.page().unwrap_or(0);
        _ = writeln!(self.pages.entry(page).or_default().items, "<li>{item}</li>");
    }

    fn draw(&mut self, reference: &Reference, bytes: std::ops::Range<usize>, span: Option<&Span>) {
        for (place, text) in reference.stretches(bytes) {
            let Some(rect) = place.rect else { continue };
            let page = self.pages.entry(place.page).or_default();
            page.bounds = Some(page.bounds.map_or(rect, |bounds| bounds.union(rect)));
            let (out, Rect { left, top, .. }, width, height) = (&mut page.drawing, rect, rect.width(), rect.height());
            if let Some(Span { label, confidence, .. }) = span {
                _ = write!(
                    out,
                    "<rect class=\"{label}\" x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\">"
                );
                _ = write!(out, "<title>{label} {confidence:.2}</title></rect>");
            }
            let is_vertical = height > 2.0 * width && text.chars().nth(2).is_some();
            let (x, y, length, size) = match is_vertical {
                true => (left + width / 2.0, top, height, width),
                false => (left, top + 0.78 * height, width, height),
            };
            let class = if is_vertical { " class=\"vertical\"" } else { "" };
            _ = write!(out, "<text{class} x=\"{x}\" y=\"{y}\" font-size=\"{}\" textLength=\"{length}\"", 0.9 * size);
            _ = writeln!(out, " lengthAdjust=\"spacingAndGlyphs\">{}</text>", escape(text));
        }
    }

    pub fn finish(self) -> String {
        let (mut out, file) = (String::new(), escape(&self.file));
        for (number, Page { drawing, bounds, items }) in &self.pages {
            _ = writeln!(
                out,
                "<section>\n<h2>{file}{}age {}</h2>",
                if file.is_empty() { "P" } else { ", p" },
                number + 1
            );
            if let Some(bounds) = bounds {
                let (Rect { left, top, .. }, width, height) = (bounds, bounds.width(), bounds.height());
                _ = writeln!(
                    out,
                    "<svg viewBox=\"{left} {top} {width} {height}\" aria-hidden=\"true\">\n{drawing}</svg>"
                );
            }
            _ = writeln!(out, "<ul>\n{items}</ul>\n</section>");
        }
        out
    }
}
