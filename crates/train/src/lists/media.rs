//! Typeset pages as the finder gets them: from a PDF, from `pdftotext` with and without `-layout`, or from an OCR engine.

use fastrand::Rng;

use super::Document;
use super::paper::{Paper, chance, pick};
use super::typeset::{Format, Line, Page, advance, typeset};
use shoshi::lists::passes::LineKind;
use shoshi::read::{Face, Rect};
use shoshi::text::letters::is_wide;

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    /// `pdftotext -layout`, or a typed file.
    Layout,
    /// Plain `pdftotext`.
    Flow,
    ScannedText,
    ScannedBoxes,
    Pdf,
}

/// A medium with its faults. Numbers are chances in percent.
struct Printer<'a> {
    random: &'a mut Rng,
    document: Document,
    medium: Medium,
    misreads: u8,
    loses_markers: u8,
    parts_markers: u8,
    marks_paragraphs: u8,
    strays: u8,
    /// Pieces of a watermark between the lines.
    watermarks: u8,
    /// How much the size of type varies by chance, as in the text behind a scan, and the size of Japanese type.
    wobble: f32,
    wide_size: f32,
}

pub fn print(paper: &Paper, random: &mut Rng) -> Document {
    use Medium::*;
    let format = Format::choose(paper, random);
    let medium = match paper.is_pasted {
        true => pick(random, &[Layout, Layout, Flow]),
        false if chance(random, 33) => Pdf,
        false => pick(
            random,
            &[Layout, Layout, Layout, Layout, Flow, Flow, ScannedText, ScannedText, ScannedBoxes, ScannedBoxes],
        ),
    };
    let mut pages = typeset(paper, &format, random);
    // An engine is often given one page, which may start in the middle of a reference.
    if pages.len() > 1 && chance(random, 8) {
        pages.drain(..random.usize(1..pages.len()));
    }
    let (is_scanned, keeps_page_breaks) = (matches!(medium, ScannedText | ScannedBoxes), chance(random, 90));
    let mut printer = Printer {
        document: Document::default(),
        medium,
        misreads: if is_scanned { pick(random, &[0, 1, 1, 3]) } else { 0 },
        loses_markers: if is_scanned { pick(random, &[0, 0, 10, 90]) } else { 0 },
        parts_markers: if matches!(medium, Flow | ScannedText) { pick(random, &[0, 0, 0, 15, 90]) } else { 0 },
        marks_paragraphs: if is_scanned { pick(random, &[30, 70, 90, 100]) } else { pick(random, &[0, 0, 0, 10]) },
        strays: if is_scanned { pick(random, &[0, 3, 8]) } else { pick(random, &[0, 0, 2]) },
        watermarks: if chance(random, 5) { 15 } else { 0 },
        wobble: if chance(random, 12) { pick(random, &[0.05, 0.15, 0.3]) } else { 0.0 },
        wide_size: pick(random, &[1.0, 1.0, 0.96, 0.925]),
        random,
    };
    for page in pages {
        match medium {
            Layout => printer.layout(page, &format),
            Flow | ScannedText => printer.flow(page),
            ScannedBoxes => printer.boxes(page, &format),
            Pdf => printer.pdf(page, &format),
        }
        if keeps_page_breaks || matches!(medium, ScannedBoxes | Pdf) {
            printer.document.pages.break_page();
        }
    }
    printer.document
}

impl Printer<'_> {
    fn chance(&mut self, percent: u8) -> bool {
        chance(self.random, percent)
    }

    fn put(&mut self, text: &str, rect: Option<Rect>, kind: LineKind) {
        self.document.line(text, rect, vec![(0, Some(kind))]);
    }

    fn blank(&mut self) {
        self.put("", None, LineKind::Body);
    }

    /// Columns side by side on a grid of characters, where lines at much the same height share a line of text.
    fn layout(&mut self, page: Page, format: &Format) {
        let (stretch, mut edge) = (0.6 + self.random.f32() * 0.9, pick(self.random, &[0, 0, 0, 3, 14]));
        let loose_lines = pick(self.random, &[0, 0, 5]);
        let indent = |line: &Line| (line.left * if line.left < 10.0 { stretch } else { 1.0 }).round() as usize;
        let mut cells: Vec<_> = page.head.iter().chain(&page.foot).map(|line| (line.y, indent(line), line)).collect();
        for column in &page.columns {
            let drop = if format.columns > 1 { pick(self.random, &[0.0, 0.0, 0.2, 0.5]) } else { 0.0 };
            cells.extend(column.iter().map(|line| (line.y + drop, edge + indent(line), line)));
            let widest = column.iter().map(|line| indent(line) + line.text.chars().count()).max().unwrap_or(40);
            edge += widest + pick(self.random, &[1, 2, 3, 4, 6, 10]);
        }
        cells.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut above = None;
        while let Some(&(y, ..)) = cells.first() {
            let mut level: Vec<_> = cells.drain(..cells.partition_point(|cell| cell.0 < y + 0.45)).collect();
            level.sort_by_key(|&(_, x, _)| x);
            let blanks = above.replace(y).map_or(0.0, |above| y - above - 0.6 + self.random.f32() * 0.2);
            (0..(blanks as usize).min(4)).for_each(|_| self.blank());
            let (mut text, mut kinds) = (String::new(), Vec::new());
            for (_, x, line) in level {
                let padding = x.saturating_sub(text.chars().count()).max(usize::from(!text.is_empty()));
                text.extend(std::iter::repeat_n(' ', padding));
                kinds.push((text.len(), Some(line.kind)));
                let is_loose = format.columns == 1 && self.chance(loose_lines);
                text += &line.text.replace(' ', if is_loose { "   " } else { " " });
            }
            self.document.line(&text, None, kinds);
            if self.chance(self.watermarks) {
                let piece =
                    pick(self.random, &["Fo", "r P", "eer", "Re", "vi", "ew", "On", "ly", "D", "RA", "FT", "pt", "ce"]);
                let indent = " ".repeat(self.random.usize(18..60));
                self.put(&(indent + piece), None, LineKind::Body);
            }
        }
    }

    /// Exact boxes, and the face of each word.
    fn pdf(&mut self, page: Page, format: &Format) {
        let pitch = 2.3 + self.random.f32() * 1.2;
        for (column, line) in self.in_order(page) {
            let scale = if line.text.contains(is_wide) && self.chance(80) { self.wide_size } else { 1.0 };
            let size = 2.1 * line.look.size * scale * (1.0 + self.wobble * (self.random.f32() - 0.5));
            let words: Vec<_> = line.text.split(' ').filter(|word| !word.is_empty()).collect();
            let italics = self.chance(line.look.italics).then(|| self.random.usize(..=words.len()) / 2);
            let italics = italics.map_or(0..0, |start| start..start + self.random.usize(1..12));
            let cites = !line.kind.is_reference() && line.look.size == 1.0 && self.chance(6);
            let stretch = (line.right - line.left) / advance(&(words.join(" "))).max(1.0);
            let mut x = column as f32 * (format.measure + 4.0) + line.left;
            let words = words.iter().enumerate().map(|(index, &word)| {
                let mut face = Face::default();
                (face.size, face.is_bold, face.is_italic) = (size, line.look.is_bold, italics.contains(&index));
                face.is_raised =
                    if index == 0 { line.starts_block && line.look.raises_marker } else { cites && index == 3 };
                let rect = Rect::sized(x, line.y * pitch - 0.8 * size, advance(word) * stretch, size);
                x = rect.right + advance(" ") * stretch;
                (word, rect, face)
            });
            self.document.set_line(words, line.kind);
        }
    }

    /// The page's blocks in the order that a reader of it gives, each line with the number of its column.
    fn in_order(&mut self, page: Page) -> Vec<(usize, Line)> {
        let mut blocks: Vec<_> = page.columns.into_iter().enumerate().collect();
        let foot_at = if self.chance(30) { 1 } else { blocks.len() };
        blocks.insert(foot_at, (0, page.foot));
        let head_at = if self.chance(10) { blocks.len() } else { 0 };
        blocks.insert(head_at, (0, page.head));
        blocks.into_iter().flat_map(|(column, lines)| lines.into_iter().map(move |line| (column, line))).collect()
    }

    /// One column after another, without indents.
    fn flow(&mut self, page: Page) {
        let (mut lines, mut above) = (self.in_order(page).into_iter().map(|(_, line)| line).peekable(), None);
        let (gap, mends_hyphens) =
            (pick(self.random, &[1.4, 1.4, 1.9, 1.9, 2.5, 2.5, 99.0]), self.medium == Medium::Flow && self.chance(70));
        while let Some(mut line) = lines.next() {
            let is_apart = above.is_some_and(|above| !(0.1..gap).contains(&(line.y - above)));
            if is_apart || self.chance(if line.starts_block { self.marks_paragraphs } else { self.strays }) {
                self.blank();
            }
            while let Some(next) = lines.next_if(|next| mends_hyphens && line.text.ends_with('-') && !next.starts_block)
            {
                line.text.pop();
                (line.text, line.y) = (line.text + &next.text, next.y);
            }
            above = Some(line.y);
            self.misread(&mut line);
            if line.marker > 0 && self.chance(self.parts_markers) {
                self.put(&line.text[..line.marker], None, LineKind::First);
                self.blank();
                (line.text, line.kind) = (line.text.split_off(line.marker), LineKind::Rest);
            }
            self.put(
                &line.text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "),
                None,
                line.kind,
            );
        }
    }

    fn boxes(&mut self, page: Page, format: &Format) {
        let (skew, pitch) = ((self.random.f32() - 0.5) * 0.06, 2.5 + self.random.f32() * 0.8);
        for (column, mut line) in self.in_order(page) {
            self.misread(&mut line);
            let x = column as f32 * (format.measure + 4.0) + line.y * skew;
            let [left, top, right, bottom] = [0.4, 0.4, 0.5, 0.5].map(|size| self.random.f32() * size);
            let (left, right) = (x + line.left + left, x + line.right + right);
            let rect = Rect { left, top: line.y * pitch + top, right, bottom: line.y * pitch + 1.8 + bottom };
            self.put(&line.text, Some(rect), line.kind);
        }
    }

    /// An engine's faults: lost markers, and wrong or dropped characters.
    fn misread(&mut self, line: &mut Line) {
        if line.marker > 0 && self.chance(self.loses_markers) {
            let marker: String = line.text.drain(..std::mem::take(&mut line.marker)).collect();
            line.left += advance(&marker);
        }
        if self.misreads > 0 {
            for letter in line.text.split_off(line.marker).chars() {
                let is_frail = !letter.is_alphanumeric() || is_wide(letter);
                let read = match letter {
                    _ if !self.chance(self.misreads * if is_frail { 3 } else { 1 }) => letter,
                    '.' | '。' | '．' => pick(self.random, &[',', ' ']),
                    ',' | '，' => pick(self.random, &['.', '。']),
                    _ if is_wide(letter) => pick(self.random, &['A', 'E', ' ', '5', '一']),
                    _ => pick(self.random, &[letter, letter, 'l', 'e', '1']),
                };
                line.text.push(read);
            }
        }
    }
}
