//! A page's lines as they were printed, each tied to its reference, with the fields in colour.
//!
//! Lines with boxes become SVG, and others HTML. Either way, a reference's part of a line has `data-n`, its index in
//! the document, and a part that was passed over has `data-loose`, its index in [`Drawing::loose`].

use std::ops::Range;

use serde::Serialize;
use shoshi::Span;
use shoshi::lists::Rect;
use shoshi::text::letters::{is_wide, width};

use super::sheet::{Row, Sheet, Stretch};
use super::{Element, field, language_of};

/// A reference to draw.
pub struct Marked<'a> {
    /// Its index in its document.
    pub index: usize,
    pub text: &'a str,
    pub spans: &'a [Span],
    pub stretches: &'a [Stretch],
    /// More classes for its lines.
    pub class: &'static str,
}

/// Printed text that belongs to no reference.
#[derive(Debug, Serialize)]
pub struct Loose {
    pub stretch: Stretch,
    pub text: String,
}

pub struct Drawing {
    pub element: Element,
    pub loose: Vec<Loose>,
}

/// What a byte of a row belongs to: one of the marked references, and one of its spans.
#[derive(Clone, Copy, Default, PartialEq)]
struct Paint {
    owner: Option<usize>,
    span: Option<usize>,
}

/// Draws some neighbouring rows of one page.
pub fn draw(sheet: &Sheet, leaf: Range<usize>, marked: &[Marked<'_>]) -> Drawing {
    let rows = &sheet.rows[leaf.clone()];
    let lines = rows.iter().map(Line::of).collect::<Option<Vec<_>>>().filter(|lines| !lines.is_empty());
    let (mut drawn, mut loose) = (Vec::new(), Vec::new());
    for (number, paints) in paints(sheet, &leaf, marked).iter().enumerate() {
        let (row, line) = (&rows[number], lines.as_ref().map(|lines| &lines[number]));
        let (mut parts, mut has_badge) = (Vec::new(), false);
        for (part, paint) in runs(paints, 0..paints.len(), |paint| paint.owner) {
            let (stretch, text) =
                (Stretch { row: leaf.start + number, start: part.start, end: part.end }, &row.text[part.clone()]);
            let mut group = Element::new(if line.is_some() { "g" } else { "span" });
            let owner = paint.owner.map(|owner| &marked[owner]);
            match owner {
                Some(owner) => group = group.class(format_args!("cited {}", owner.class)).with("data-n", owner.index),
                None if text.trim().is_empty() => group = group.class("gap"),
                None => {
                    group = group.class("loose").with("data-loose", loose.len());
                    loose.push(Loose { stretch, text: text.trim().into() });
                }
            }
            let is_first = |owner: &&Marked<'_>| owner.stretches.first().is_some_and(|first| first.row == stretch.row);
            // A drawn line has room for one number, in its margin.
            let badge = owner.filter(is_first).filter(|_| line.is_none() || !has_badge).map(|owner| owner.index + 1);
            has_badge |= badge.is_some();
            let fields = runs(paints, part.clone(), |paint| paint.span)
                .map(|(bytes, paint)| (bytes, owner.zip(paint.span).map(|(owner, span)| &owner.spans[span])));
            parts.push(match line {
                Some(line) => line.draw(group, part, badge, fields),
                None => write(group, row, badge, fields),
            });
        }
        match line {
            Some(_) => drawn.extend(parts),
            None => {
                drawn.push(Element::new("p").class(if row.indent >= 1.0 { "indented" } else { "" }).children(parts))
            }
        }
    }
    let frame = match &lines {
        Some(lines) => frame(lines),
        None => Element::new("div").class("drawing"),
    };
    let language = rows.iter().map(|row| language_of(&row.text)).max().unwrap_or_default();
    Drawing { element: frame.with("lang", language).children(drawn), loose }
}

/// Draws references that stand on no page, each as a line.
pub fn draw_list(marked: Vec<Marked<'_>>) -> Element {
    let mut sheet = Sheet::default();
    sheet.rows = marked.iter().map(|marked| Row { text: marked.text.into(), ..Row::default() }).collect();
    let whole: Vec<_> =
        marked.iter().enumerate().map(|(row, marked)| [Stretch { row, start: 0, end: marked.text.len() }]).collect();
    let marked: Vec<_> =
        marked.into_iter().zip(&whole).map(|(marked, stretches)| Marked { stretches, ..marked }).collect();
    draw(&sheet, 0..whole.len(), &marked).element
}

/// The paint of each byte of each row.
fn paints(sheet: &Sheet, leaf: &Range<usize>, marked: &[Marked<'_>]) -> Vec<Vec<Paint>> {
    let mut paints: Vec<_> =
        sheet.rows[leaf.clone()].iter().map(|row| vec![Paint::default(); row.text.len()]).collect();
    let mut paint = |Stretch { row, start, end }, paint| {
        if leaf.contains(&row) && sheet.rows[row].text.get(start..end).is_some() {
            paints[row - leaf.start][start..end].fill(paint);
        }
    };
    for (owner, Marked { text, spans, stretches, .. }) in marked.iter().enumerate() {
        stretches.iter().for_each(|&stretch| paint(stretch, Paint { owner: Some(owner), span: None }));
        let letters = sheet.align(text, stretches);
        for (span, bytes) in spans.iter().map(Span::range).enumerate() {
            let [first, past] = [bytes.start, bytes.end].map(|edge| letters.partition_point(|(at, _)| *at < edge));
            for line in letters[first..past].chunk_by(|(_, one), (_, next)| one.row == next.row) {
                let stretch = Stretch { end: line[line.len() - 1].1.end, ..line[0].1 };
                paint(stretch, Paint { owner: Some(owner), span: Some(span) });
            }
        }
    }
    paints
}

/// The runs of `bytes` over which `key` stays the same.
fn runs(
    paints: &[Paint],
    bytes: Range<usize>,
    key: fn(&Paint) -> Option<usize>,
) -> impl Iterator<Item = (Range<usize>, Paint)> {
    let mut at = bytes.start;
    paints[bytes].chunk_by(move |one, next| key(one) == key(next)).map(move |run| {
        at += run.len();
        (at - run.len()..at, run[0])
    })
}

/// Fills in part of a line that has no box.
fn write<'a>(
    group: Element,
    row: &Row,
    badge: Option<usize>,
    fields: impl Iterator<Item = (Range<usize>, Option<&'a Span>)>,
) -> Element {
    let group = group.children(badge.map(|number| Element::new("b").class("badge").text(number.to_string())));
    fields.fold(group, |group, (bytes, span)| match span {
        Some(span) => group.child(field(span, &row.text[bytes])),
        None => group.text(&row.text[bytes]),
    })
}

/// An SVG that holds the lines, with a margin for the references' numbers.
fn frame(lines: &[Line<'_>]) -> Element {
    let bounds = lines.iter().map(|line| line.rect(0..line.row.text.len())).reduce(Rect::union).unwrap_or_default();
    let margin = 2.0 * median(lines.iter().map(|line| line.size));
    let is_vertical = 2 * lines.iter().filter(|line| line.is_vertical).count() > lines.len();
    let (left, top) = (bounds.left - margin, bounds.top - margin);
    let sides = [left, top, bounds.width() + 1.5 * margin, bounds.height() + 1.5 * margin].map(rounded);
    Element::new("svg")
        .class(if is_vertical { "drawing vertical" } else { "drawing" })
        .with("viewBox", sides.map(|side| side.to_string()).join(" "))
}

/// A row with the place of each character along it.
struct Line<'a> {
    row: &'a Row,
    is_vertical: bool,
    /// Its top, or the left edge of a vertical line, and its extent across.
    side: f32,
    size: f32,
    /// Each character's offset, and where it starts and ends along the line.
    letters: Vec<(usize, f32, f32)>,
    /// Whether the characters are spread evenly over the row's box. OCR's boxes of Japanese words are too rough.
    is_even: bool,
}

impl<'a> Line<'a> {
    fn of(row: &'a Row) -> Option<Self> {
        let whole = row.rect()?;
        let boxes = || row.words.iter().filter_map(|(bytes, place)| Some((bytes.clone(), place.rect?)));
        let is_vertical = whole.height() > 1.5 * whole.width() && width(&row.text) >= 4;
        let turned = |rect: Rect| match is_vertical {
            true => Rect { left: rect.top, top: rect.left, right: rect.bottom, bottom: rect.right },
            false => rect,
        };
        let is_even =
            is_vertical || 2 * row.text.chars().filter(|&letter| is_wide(letter)).count() > width(&row.text) / 2;
        let whole = turned(whole);
        let words: Vec<_> = match is_even {
            true => vec![(0..row.text.len(), whole)],
            false => boxes().collect(),
        };
        let mut letters = Vec::new();
        for (bytes, rect) in words {
            let text = &row.text[bytes.clone()];
            let widths = text.char_indices().map(|(at, letter)| {
                let is_added = is_even && letter == ' ' && is_by_wide(text, at);
                (bytes.start + at, if is_added { 0 } else { width(letter.encode_utf8(&mut [0; 4])) } as f32)
            });
            let unit = rect.width() / widths.clone().map(|(_, width)| width).sum::<f32>().max(1.0);
            let mut reached = rect.left;
            letters.extend(widths.filter(|(_, width)| *width > 0.0).map(|(at, width)| {
                reached += width * unit;
                (at, reached - width * unit, reached)
            }));
        }
        // A skewed line, or one tall word, makes the row's box too thick.
        let usual = median(boxes().map(|(_, rect)| turned(rect).height()));
        let size = whole.height().min(usual * if is_even { 1.1 } else { 1.4 });
        Some(Self { row, is_vertical, side: (whole.top + whole.bottom - size) / 2.0, size, letters, is_even })
    }

    fn letters(&self, bytes: Range<usize>) -> &[(usize, f32, f32)] {
        let [first, past] = [bytes.start, bytes.end].map(|edge| self.letters.partition_point(|letter| letter.0 < edge));
        &self.letters[first..past]
    }

    fn rect(&self, bytes: Range<usize>) -> Rect {
        let ends = self.letters(bytes).iter().map(|&(_, from, to)| (from, to));
        let (from, to) = ends.reduce(|one, other| (one.0.min(other.0), one.1.max(other.1))).unwrap_or_default();
        match self.is_vertical {
            true => Rect::sized(self.side, from, self.size, to - from),
            false => Rect::sized(from, self.side, to - from, self.size),
        }
    }

    fn draw<'s>(
        &self,
        mut group: Element,
        part: Range<usize>,
        badge: Option<usize>,
        fields: impl Iterator<Item = (Range<usize>, Option<&'s Span>)>,
    ) -> Element {
        let whole = self.rect(part);
        let pad = 0.12 * self.size;
        let ground =
            Rect::sized(whole.left - pad, whole.top - pad, whole.width() + 2.0 * pad, whole.height() + 2.0 * pad);
        group = group.child(placed(Element::new("rect").class("ground"), ground));
        for (bytes, span) in fields {
            if let Some(span) = span {
                let (class, title) = super::described(span);
                let rect = placed(Element::new("rect").class(class), self.rect(bytes.clone()));
                group = group.child(rect.child(Element::new("title").text(title)));
            }
            group = group.children(self.text(bytes));
        }
        group.children(badge.map(|number| {
            let line = self.rect(0..self.row.text.len());
            let (x, y) = match self.is_vertical {
                true => (line.left + self.size, line.top - 0.5 * self.size),
                false => (line.left - 0.4 * self.size, line.top + 0.75 * self.size),
            };
            let badge = Element::new("text").class("badge").with("x", rounded(x)).with("y", rounded(y));
            badge.with("font-size", rounded(0.7 * self.size)).text(number.to_string())
        }))
    }

    /// Some bytes, stretched or squeezed to the length that they have in print.
    fn text(&self, bytes: Range<usize>) -> Option<Element> {
        let text = &self.row.text;
        let is_shown =
            |&(at, letter): &(usize, char)| letter != ' ' || !self.is_even || !is_by_wide(text, bytes.start + at);
        let shown: String = text[bytes.clone()].char_indices().filter(is_shown).map(|(_, letter)| letter).collect();
        let start = bytes.end - text[bytes.clone()].trim_start().len();
        let rect = self.rect(start..start + text[bytes].trim().len());
        let shown = Some(shown.trim()).filter(|shown| !shown.is_empty())?;
        let (class, x, y, length) = match self.is_vertical {
            true => ("upright", rect.left + self.size / 2.0, rect.top, rect.height()),
            false => ("", rect.left, rect.top + 0.8 * self.size, rect.width()),
        };
        let element = Element::new("text").class(class).with("x", rounded(x)).with("y", rounded(y));
        let element = element.with("font-size", rounded(0.92 * self.size)).with("textLength", rounded(length));
        Some(element.with("lengthAdjust", "spacingAndGlyphs").text(shown))
    }
}

/// Whether the space at this offset has a wide character on either side, and so is an engine's and not the page's.
fn is_by_wide(text: &str, at: usize) -> bool {
    text[..at].ends_with(is_wide) || text[at + 1..].starts_with(is_wide)
}

fn placed(element: Element, rect: Rect) -> Element {
    let sides = [("x", rect.left), ("y", rect.top), ("width", rect.width()), ("height", rect.height())];
    sides.into_iter().fold(element, |element, (name, side)| element.with(name, rounded(side)))
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or_default()
}

/// Boxes may be in pixels or in shares of the page, so small numbers keep more digits.
fn rounded(length: f32) -> f32 {
    let scale = if length.abs() < 10.0 { 1e4 } else { 10.0 };
    (length * scale).round() / scale
}
