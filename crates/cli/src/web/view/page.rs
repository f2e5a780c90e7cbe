//! The view as one HTML file without scripts: each page's drawing beside its references and their records.

use std::fmt::Write;

use shoshi::{Entry, Label};

use super::{Document, Element, Marked, STYLE, SURE, draw, field, language_of, record};
use crate::web::BASE_STYLE;

pub const FOOT: &str = "</body>\n</html>\n";

/// Pointing at a reference lights up what has the same number of this many. No page shows two such at once.
const HOVER_RULES: usize = 100;

/// Everything before the first document.
pub fn head() -> String {
    let legend = Label::ALL.iter().fold(Element::new("p").class("legend"), |legend, label| {
        legend.child(Element::new("span").class(label).text(label.name())).text(" ")
    });
    let legend = legend.child(Element::new("span").class("doubtful").text(format!("under {SURE} sure")));
    let mut hover = String::new();
    for n in 0..HOVER_RULES {
        // A selector cannot say "the same number", so each has its rule.
        let same = format!(":is([data-n=\"{n}\"], [data-n$=\"{n:02}\"])");
        _ = writeln!(
            hover,
            "section:has({same}:hover) {same} {{ --ground: var(--accent-soft); --edge: var(--accent); }}"
        );
    }
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>References</title>\n\
         <style>\n{BASE_STYLE}{STYLE}{}{hover}</style>\n</head>\n<body>\n<h1>References</h1>\n{legend}\n",
        include_str!("page.css")
    )
}

/// One document. Each entry comes with its index among the document's references, in order.
pub fn document(document: &Document, entries: &[(usize, &Entry<'_>)]) -> String {
    let sheet = &document.sheet;
    let mut out = format!("{}\n", Element::new("h2").text(document.title()));
    for notice in document.notices() {
        _ = writeln!(out, "{}", Element::new("p").class("notice").text(notice));
    }
    let mut leaves: Vec<(Vec<Marked<'_>>, Vec<Element>)> =
        (0..sheet.leaves.len().max(1)).map(|_| <_>::default()).collect();
    // One that was typed in is listed with the one before it.
    let mut first = 0;
    for &(index, entry) in entries {
        let stretches = &document.references[index].stretches;
        let mut touched: Vec<_> = stretches.iter().map(|stretch| sheet.leaf_of(stretch.row)).collect();
        first = touched.first().copied().unwrap_or(first);
        touched.dedup();
        for leaf in touched {
            leaves[leaf].0.push(Marked { index, text: &entry.text, spans: &entry.spans, stretches, class: "" });
        }
        leaves[first].1.push(item(index, entry));
    }
    for (leaf, (marked, items)) in leaves.into_iter().enumerate() {
        let rows = sheet.leaves.get(leaf).cloned();
        let is_open = !marked.is_empty() || !items.is_empty() || entries.is_empty() && leaf == 0;
        let drawing =
            rows.clone().map(|rows| Element::new("div").class("source").child(draw(sheet, rows, &marked).element));
        let section = Element::new("section").children(drawing).child(Element::new("ol").children(items));
        if rows.is_none() {
            _ = writeln!(out, "{section}");
            continue;
        }
        let title = document.leaf_title(leaf) + if marked.is_empty() { ": no references" } else { "" };
        let details = Element::new("details").with("open", if is_open { "open" } else { "" });
        _ = writeln!(out, "{}", details.child(Element::new("summary").text(title)).child(section));
    }
    out
}

fn item(index: usize, entry: &Entry<'_>) -> Element {
    let (mut text, mut shown) = (Element::new("p").with("lang", language_of(&entry.text)), 0);
    for span in &entry.spans {
        text = text.text(entry.text.get(shown..span.range().start).unwrap_or_default());
        text = text.child(field(span, span.text(&entry.text)));
        let figure = (span.confidence < SURE).then(|| format!("{} {:.2}", span.label, span.confidence));
        (text, shown) = (text.children(figure.map(|figure| Element::new("small").text(figure))), span.range().end);
    }
    let text = text.text(entry.text.get(shown..).unwrap_or_default());
    let sure = Element::new("small").class(if entry.confidence < SURE { "unsure" } else { "" });
    let margin = Element::new("div")
        .child(Element::new("b").class("badge").text((index + 1).to_string()))
        .child(sure.with("title", "The confidence of the whole").text(format!("{:.2}", entry.confidence)));
    Element::new("li").with("data-n", index).children([margin, text, record(entry)])
}
