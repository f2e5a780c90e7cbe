//! OCR output in JSON: PaddleOCR 2 and 3, and Google Cloud Vision.

use std::io::BufRead;

use serde::Deserialize;

use crate::read::text::read_whole;
use crate::read::{PageSink, Rect};
use crate::{Error, Result};

/// Vision's answer for one dense page has about 2 MiB.
const LARGEST: usize = 256 << 20;

type Corners = Vec<[f32; 2]>;
/// PaddleOCR 2's line: its corners, and its text with a score.
type PaddleLine = (Corners, (String, f32));

/// A page, or what wraps some. Vision's REST interface spells the names one way, and its Python library the other.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Page {
    res: Option<Box<Page>>,
    rec_texts: Option<Vec<String>>,
    rec_polys: Vec<Corners>,
    rec_boxes: Vec<[f32; 4]>,
    responses: Option<Vec<Page>>,
    #[serde(alias = "textAnnotations")]
    text_annotations: Vec<Annotation>,
    #[serde(alias = "fullTextAnnotation")]
    full_text_annotation: Option<Annotation>,
}

/// Any level of Vision's tree, from the whole text down to a symbol.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Annotation {
    #[serde(alias = "description")]
    text: String,
    #[serde(alias = "boundingPoly", alias = "bounding_poly", alias = "boundingBox")]
    bounding_box: Polygon,
    #[serde(alias = "pages", alias = "blocks", alias = "paragraphs")]
    parts: Vec<Annotation>,
    words: Vec<Annotation>,
    symbols: Vec<Annotation>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Polygon {
    vertices: Vec<Vertex>,
    /// Shares of the page, in the answer for a PDF.
    #[serde(alias = "normalizedVertices")]
    normalized_vertices: Vec<Vertex>,
}

/// A coordinate of 0 is left out.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Vertex {
    x: f32,
    y: f32,
}

/// Whether a file starts as one of these formats does.
pub fn is_known(sample: &[u8]) -> bool {
    const KEYS: &str = "rec_texts rec_boxes rec_polys rec_scores dt_polys doc_preprocessor_res input_path \
        responses inputConfig textAnnotations text_annotations fullTextAnnotation full_text_annotation";
    let signs: Vec<u8> = sample.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(512).collect();
    let has_key = |key| memchr::memmem::find(&signs, format!("\"{key}\":").as_bytes()).is_some();
    let is_object = matches!(signs[..], [b'{', b'"', ..] | [b'[', b'{', b'"', ..]);
    signs.starts_with(b"[[[[") || signs.starts_with(b"[null,") || is_object && KEYS.split(' ').any(has_key)
}

/// Files that `cat` has joined are one document.
pub fn read(source: &mut dyn BufRead, _: &[u8], sink: &mut dyn PageSink) -> Result<()> {
    let bytes = read_whole(source, "the JSON", LARGEST)?;
    let fault = |error| Error::Invalid(format!("this is not the JSON of PaddleOCR or Google Vision: {error}"));
    for value in serde_json::Deserializer::from_slice(&bytes).into_iter::<&serde_json::value::RawValue>() {
        let json = value.map_err(fault)?.get();
        let mut signs = json.bytes().filter(|byte| !byte.is_ascii_whitespace());
        match signs.clone().take_while(|&byte| byte == b'[').count() {
            0 => page(serde_json::from_str(json).map_err(fault)?, sink)?,
            1 if signs.nth(1) == Some(b'{') => serde_json::from_str::<Vec<Page>>(json)
                .map_err(fault)?
                .into_iter()
                .try_for_each(|one| page(one, sink))?,
            4 => paddle_page(serde_json::from_str(json).map_err(fault)?, sink)?,
            _ => {
                let pages: Vec<Option<Vec<PaddleLine>>> = serde_json::from_str(json).map_err(fault)?;
                pages.into_iter().try_for_each(|lines| paddle_page(lines.unwrap_or_default(), sink))?;
            }
        }
    }
    Ok(())
}

fn paddle_page(lines: Vec<PaddleLine>, sink: &mut dyn PageSink) -> Result<()> {
    lines.into_iter().for_each(|(corners, (text, _))| sink.line(&text, Rect::around(corners)));
    sink.end_page();
    sink.flush()
}

fn page(one: Page, sink: &mut dyn PageSink) -> Result<()> {
    if let Some(pages) = one.responses.or(one.res.map(|page| vec![*page])) {
        return pages.into_iter().try_for_each(|one| page(one, sink));
    }
    for (at, text) in one.rec_texts.iter().flatten().enumerate() {
        let upright = one.rec_boxes.get(at).map(|&[left, top, right, bottom]| Rect { left, top, right, bottom });
        sink.line(text, upright.or_else(|| Rect::around(one.rec_polys.get(at)?.iter().copied())));
    }
    if let Some((whole, words)) = one.text_annotations.split_first() {
        vision_lines(&whole.text, words.iter().map(|word| (word.text.clone(), word.rect())), sink);
    } else if let Some(whole) = &one.full_text_annotation {
        let mut words = Vec::new();
        whole.gather(&mut words);
        vision_lines(&whole.text, words.into_iter(), sink);
    }
    sink.end_page();
    sink.flush()
}

impl Annotation {
    fn rect(&self) -> Option<Rect> {
        let Polygon { vertices, normalized_vertices } = &self.bounding_box;
        let shares = normalized_vertices.iter().map(|at| [1000.0 * at.x, 1000.0 * at.y]);
        Rect::around(vertices.iter().map(|at| [at.x, at.y])).or_else(|| Rect::around(shares))
    }

    fn gather(&self, words: &mut Vec<(String, Option<Rect>)>) {
        self.parts.iter().for_each(|part| part.gather(words));
        words.extend(
            self.words.iter().map(|word| (word.symbols.iter().map(|symbol| &*symbol.text).collect(), word.rect())),
        );
    }
}

/// The whole text has the lines and the spaces, and the words, which part at every mark, have the boxes.
fn vision_lines(text: &str, words: impl Iterator<Item = (String, Option<Rect>)>, sink: &mut dyn PageSink) {
    let mut words = words.peekable();
    for line in text.lines() {
        for printed in line.split_whitespace() {
            let (mut rest, mut rect) = (printed, None::<Rect>);
            while let Some((word, more)) = words.next_if(|(word, _)| rest.starts_with(word)) {
                (rest, rect) = (&rest[word.len()..], rect.into_iter().chain(more).reduce(Rect::union));
            }
            sink.word(printed, rect);
        }
        sink.end_line();
    }
}
