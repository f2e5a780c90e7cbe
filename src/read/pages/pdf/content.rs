//! Runs a page's drawing, and keeps the glyphs.

use foldhash::HashMap;
use hayro_syntax::content::{Instruction, UntypedIter};
use hayro_syntax::object::{Array, Dict, Name, ObjRef, Object, Stream};
use hayro_syntax::page::Page;

use super::budget::{Budget, check_length};
use super::font::Fonts;
use super::glyph::{Direction, Glyph, MIDDLE};
use super::letters::{self, Letters, UNKNOWN};
use crate::read::Rect;
use crate::{Error, Result};

const DEEPEST_FORM: usize = 16;
const MOST_GLYPHS: usize = 500_000;
/// Deeper saves of the graphics state are counted, and not kept.
const MOST_SAVED: usize = 1024;
/// What a glyph, and the call of a form, cost of the budget.
const GLYPH_WORK: usize = 8;
const FORM_WORK: usize = 512;

#[derive(Clone, Copy)]
struct Matrix([f32; 6]);

impl Matrix {
    const IDENTITY: Self = Self([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    fn then(self, outer: Self) -> Self {
        let ([a, b, c, d, e, f], [p, q, r, s, ..]) = (self.0, outer.0);
        let (x, y) = outer.point(e, f);
        Self([a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, x, y])
    }

    fn point(self, x: f32, y: f32) -> (f32, f32) {
        let [a, b, c, d, e, f] = self.0;
        (x * a + y * c + e, x * b + y * d + f)
    }

    fn shift(&mut self, x: f32, y: f32) {
        (self.0[4], self.0[5]) = self.point(x, y);
    }

    fn bounds(self, [left, top, right, bottom]: [f32; 4]) -> Rect {
        let corner = |x, y| {
            let (x, y) = self.point(x, y);
            Rect::sized(x, y, 0.0, 0.0)
        };
        corner(left, top).union(corner(right, top)).union(corner(left, bottom)).union(corner(right, bottom))
    }
}

/// What `q` saves.
#[derive(Clone, Copy)]
struct State {
    to_page: Matrix,
    /// The page's box, or a form's. Nothing outside it shows.
    clip: Rect,
    font: Option<usize>,
    size: f32,
    letter_space: f32,
    word_space: f32,
    stretch: f32,
    leading: f32,
    rise: f32,
    is_hidden: bool,
}

/// What a page shows.
#[derive(Default)]
pub struct Drawing {
    /// In the order of drawing, without the spaces.
    pub glyphs: Vec<Glyph>,
    /// The page's width and height.
    pub size: (f32, f32),
    /// How many glyphs have no known character.
    pub unknown: usize,
    /// Images cover most of the page.
    pub is_covered: bool,
    pub is_damaged: bool,
    /// A form draws itself, which was done only once.
    pub is_endless: bool,
}

/// The named fonts and objects of a page or a form.
struct Resources<'a> {
    fonts: Dict<'a>,
    objects: Dict<'a>,
}

/// The state of one stream of drawing.
struct Pen<'r, 'a> {
    resources: &'r Resources<'a>,
    state: State,
    saved: Vec<State>,
    unsaved: usize,
    text: Matrix,
    line: Matrix,
    /// Where the path starts.
    origin: (f32, f32),
    /// How deep marked content is nested, and the text that stands for the glyphs from some index and depth on.
    marks: usize,
    actual_text: Option<(usize, usize, Letters)>,
}

/// What an object that was drawn before turned out to be.
#[derive(Clone, Copy)]
enum Known {
    Image,
    Textless,
}

pub struct Interpreter<'a> {
    pub budget: Budget,
    pub drawing: Drawing,
    fonts: Fonts<'a>,
    known: HashMap<ObjRef, Known>,
    /// The forms that are being drawn, one within another.
    open_forms: Vec<ObjRef>,
    strings_shown: usize,
    image_area: f32,
    follows_space: bool,
    /// A thin rule that was drawn since the last glyph.
    rule: Option<Rect>,
}

fn numbers<const N: usize>(instruction: &Instruction<'_, '_>) -> Option<[f32; N]> {
    let (mut values, mut operands) = ([0.0; N], instruction.operands());
    for value in &mut values {
        let Object::Number(number) = operands.next()? else { return None };
        *value = number.as_f32();
    }
    Some(values)
}

impl<'a> Interpreter<'a> {
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            drawing: Drawing::default(),
            fonts: Fonts::default(),
            known: HashMap::default(),
            open_forms: Vec::new(),
            strings_shown: 0,
            image_area: 0.0,
            follows_space: false,
            rule: None,
        }
    }

    /// Replaces `drawing` with that of a page.
    pub fn draw(&mut self, page: &Page<'a>) -> Result<()> {
        let mut glyphs = std::mem::take(&mut self.drawing.glyphs);
        glyphs.clear();
        let (width, height) = page.render_dimensions();
        self.drawing = Drawing { glyphs, size: (width, height), ..Drawing::default() };
        (self.image_area, self.rule) = (0.0, None);
        self.open_forms.clear();
        self.fonts.trim();

        let streams: Vec<Option<Stream<'_>>> = match page.raw().get::<Object<'_>>("Contents") {
            Some(Object::Array(parts)) => {
                self.budget.spend(parts.data().len() * FORM_WORK / 8)?;
                parts.raw_iter().map(|part| page.xref().get(part.as_obj_ref()?.into())).collect()
            }
            Some(Object::Null(_)) => Vec::new(),
            None if !page.raw().contains_key("Contents") => Vec::new(),
            other => vec![other.and_then(Object::into_stream)],
        };
        // An instruction may run on from one stream into the next.
        let mut content = Vec::new();
        for stream in streams {
            let expanded = stream.map(|stream| self.budget.expand(&stream)).transpose()?.unwrap_or_default();
            self.drawing.is_damaged |= !expanded.is_whole;
            if content.is_empty() {
                content = expanded.bytes.into_owned();
            } else {
                check_length(content.len() + expanded.bytes.len())?;
                content.push(b'\n');
                content.extend_from_slice(&expanded.bytes);
            }
        }
        let state = State {
            to_page: Matrix(page.initial_transform(true).as_coeffs().map(|value| value as f32)),
            clip: Rect::sized(0.0, 0.0, width, height),
            font: None,
            size: 0.0,
            letter_space: 0.0,
            word_space: 0.0,
            stretch: 1.0,
            leading: 0.0,
            rise: 0.0,
            is_hidden: false,
        };
        let resources = page.resources();
        self.run(&content, &Resources { fonts: resources.fonts.clone(), objects: resources.x_objects.clone() }, state)?;
        self.drawing.is_covered = self.image_area > 0.6 * width * height;
        Ok(())
    }

    fn run(&mut self, content: &[u8], resources: &Resources<'a>, state: State) -> Result<()> {
        let (text, line, saved) = (Matrix::IDENTITY, Matrix::IDENTITY, Vec::new());
        let mut pen =
            Pen { resources, state, saved, unsaved: 0, text, line, origin: (0.0, 0.0), marks: 0, actual_text: None };
        let mut instructions = UntypedIter::new(content);
        while let Some(instruction) = instructions.next() {
            let last = || instruction.operands().last();
            match &**instruction.operator {
                b"TJ" => {
                    let Some(Object::Array(parts)) = last() else { continue };
                    self.show_spaced(&mut pen, parts)?;
                }
                operator @ (b"Tj" | b"'" | b"\"") => {
                    if let Some([word_space, letter_space]) = numbers(&instruction) {
                        (pen.state.word_space, pen.state.letter_space) = (word_space, letter_space);
                    }
                    if operator != b"Tj" {
                        pen.start_line(0.0, -pen.state.leading);
                    }
                    let Some(Object::String(string)) = last() else { continue };
                    self.show(&mut pen, string.as_bytes())?;
                }
                b"Tf" => {
                    let (Some(Object::Name(name)), Some(Object::Number(size))) =
                        (instruction.operands().next(), last())
                    else {
                        continue;
                    };
                    pen.state.size = size.as_f32();
                    pen.state.font = Some(self.fonts.find(&resources.fonts, name, &mut self.budget)?);
                }
                b"Do" => {
                    let Some(Object::Name(name)) = last() else { continue };
                    self.draw_object(&pen, name)?;
                }
                b"BI" => self.cover(&pen.state),
                b"BMC" | b"BDC" => {
                    pen.marks += 1;
                    if let (Some(Object::Dict(properties)), None) = (last(), &pen.actual_text) {
                        let text = properties.get::<hayro_syntax::object::String<'_>>("ActualText");
                        let text = text.and_then(|text| letters::of_text_string(text.as_bytes()));
                        pen.actual_text = text.map(|text| (self.drawing.glyphs.len(), pen.marks, text));
                    }
                }
                b"EMC" => {
                    if let Some((first, _, text)) = pen.actual_text.take_if(|(_, marks, _)| *marks == pen.marks) {
                        self.replace(first, &text);
                    }
                    pen.marks = pen.marks.saturating_sub(1);
                }
                b"m" => pen.origin = numbers(&instruction).map_or(pen.origin, |[x, y]| (x, y)),
                b"l" => {
                    if let Some([x, y]) = numbers(&instruction).filter(|&[_, y]| y == pen.origin.1) {
                        self.rule = Some(pen.state.to_page.bounds([pen.origin.0, y, x, y]));
                    }
                }
                b"re" => {
                    if let Some([x, y, width, height]) = numbers(&instruction) {
                        let rect = pen.state.to_page.bounds([x, y, x + width, y + height]);
                        self.rule = Some(rect).filter(|rect| rect.height() < 1.0).or(self.rule);
                    }
                }
                _ => _ = pen.set(&instruction),
            }
        }
        Ok(())
    }

    fn cover(&mut self, state: &State) {
        let image = state.to_page.bounds([0.0, 0.0, 1.0, 1.0]);
        self.image_area += image.width() * image.height();
    }

    fn draw_object(&mut self, pen: &Pen<'_, 'a>, name: &Name<'_>) -> Result<()> {
        let Some(id) = pen.resources.objects.get_ref(name) else { return Ok(()) };
        match self.known.get(&id) {
            Some(Known::Image) => self.cover(&pen.state),
            Some(Known::Textless) => {}
            None if self.open_forms.contains(&id) => self.drawing.is_endless = true,
            None => {
                let Some(object) = pen.resources.objects.get::<Stream<'a>>(name) else { return Ok(()) };
                self.budget.spend(FORM_WORK + object.dict().data().len())?;
                if object.dict().get::<Name<'_>>("Subtype").as_deref() == Some(b"Form") {
                    return self.draw_form(pen, id, &object);
                }
                self.known.insert(id, Known::Image);
                self.cover(&pen.state);
            }
        }
        Ok(())
    }

    fn draw_form(&mut self, pen: &Pen<'_, 'a>, id: ObjRef, form: &Stream<'a>) -> Result<()> {
        if self.open_forms.len() == DEEPEST_FORM {
            return Err(Error::Limit { what: "the nesting of the PDF's forms", limit: DEEPEST_FORM, unit: "levels" });
        }
        let own = form.dict().get::<Dict<'a>>("Resources").map(|own| Resources {
            fonts: own.get("Font").unwrap_or_default(),
            objects: own.get("XObject").unwrap_or_default(),
        });
        let resources = own.as_ref().unwrap_or(pen.resources);
        self.budget.spend(own.as_ref().map_or(0, |own| own.fonts.data().len() + own.objects.data().len()))?;
        let before = (self.strings_shown, self.image_area);
        // Most figures name no font, and need not even be expanded.
        if !resources.fonts.is_empty() || !resources.objects.is_empty() {
            let mut state = pen.state;
            state.to_page = form.dict().get("Matrix").map_or(Matrix::IDENTITY, Matrix).then(state.to_page);
            if let Some(bounds) = form.dict().get("BBox").map(|bounds| state.to_page.bounds(bounds)) {
                let Rect { left, top, right, bottom } = state.clip;
                state.clip = Rect {
                    left: left.max(bounds.left),
                    top: top.max(bounds.top),
                    right: right.min(bounds.right),
                    bottom: bottom.min(bounds.bottom),
                };
            }
            let content = self.budget.expand(form)?;
            self.drawing.is_damaged |= !content.is_whole;
            self.open_forms.push(id);
            self.run(&content.bytes, resources, state)?;
            self.open_forms.pop();
        }
        if before == (self.strings_shown, self.image_area) {
            self.known.insert(id, Known::Textless);
        }
        Ok(())
    }

    fn show_spaced(&mut self, pen: &mut Pen<'_, 'a>, parts: &Array<'_>) -> Result<()> {
        let Some(font) = pen.state.font else { return Ok(()) };
        let is_vertical = self.fonts.get(font).is_vertical;
        for part in parts.iter::<Object<'_>>() {
            match part {
                Object::String(string) => self.show(pen, string.as_bytes())?,
                Object::Number(back) => pen.advance(-back.as_f32() / 1000.0 * pen.state.size, is_vertical),
                _ => {}
            }
        }
        Ok(())
    }

    fn show(&mut self, pen: &mut Pen<'_, 'a>, mut string: &[u8]) -> Result<()> {
        let state = &pen.state;
        let Some(index) = state.font else { return Ok(()) };
        self.strings_shown += 1;
        self.budget.spend(string.len() * GLYPH_WORK)?;
        let font = self.fonts.get(index);
        let (is_vertical, to_page) = (font.is_vertical, pen.text.then(state.to_page));
        let [a, b, c, d, ..] = to_page.0;
        let (x, y) = to_page.point(0.0, state.rise);
        // One unit of advance on the page. A vertical font's advances are negative.
        let (step_x, step_y) = if is_vertical { (c, d) } else { (a * state.stretch, b * state.stretch) };
        let forward = if is_vertical { -state.size } else { state.size };
        let direction = Direction::of(step_x * forward, step_y * forward);
        let turn = |x, y| direction.unwrap_or(Direction::Right).turn(x, y);
        let ((origin, baseline), (step, drift)) = (turn(x, y), turn(step_x, step_y));
        let (slant, height) = if is_vertical { turn(a, b) } else { turn(c, d) };
        let size = (height * state.size * font.scale).abs();
        let mut glyph = Glyph {
            letter: ' ',
            start: 0.0,
            end: 0.0,
            baseline: 0.0,
            size,
            font: index as u16,
            direction: direction.unwrap_or(Direction::Right),
            is_italic: font.is_italic || (slant / height + drift / step).abs() > 0.1,
            is_bold: font.is_bold,
            follows_space: false,
            is_hidden: state.is_hidden,
        };
        let baseline = if is_vertical { baseline + MIDDLE * size } else { baseline };
        let Rect { left, top, right, bottom } = state.clip;
        let (across, down) = (left - size..right + size, top - size..bottom + size);
        let is_legible = direction.is_some() && (0.01..1e4).contains(&size);
        let mut advance = 0.0;
        while !string.is_empty() {
            let is_space = string[0] == b' ';
            let (sort, length) = self.fonts.sort(index, string, &mut self.budget)?;
            string = &string[length..];
            let width = sort.width * state.size;
            if is_legible && across.contains(&(x + advance * step_x)) && down.contains(&(y + advance * step_y)) {
                let share = width * step / sort.letters.len().max(1) as f32;
                (glyph.end, glyph.baseline) = (origin + advance * step, baseline + advance * drift);
                for &letter in &sort.letters {
                    (glyph.letter, glyph.start, glyph.end) = (letter, glyph.end, glyph.end + share);
                    glyph.follows_space = std::mem::replace(&mut self.follows_space, letter == ' ');
                    if letter != ' ' {
                        if let Some(rule) = self.rule.take() {
                            self.drawing.add_rule(rule, &glyph);
                        }
                        self.drawing.unknown += usize::from(letter == UNKNOWN);
                        self.drawing.glyphs.push(glyph);
                    }
                }
                if self.drawing.glyphs.len() > MOST_GLYPHS {
                    return Err(Error::Limit { what: "a page of the PDF", limit: MOST_GLYPHS, unit: "characters" });
                }
            }
            advance += width + state.letter_space + if is_space && length == 1 { state.word_space } else { 0.0 };
        }
        pen.advance(advance, is_vertical);
        Ok(())
    }

    /// Puts the text that the document says some glyphs stand for in their place, if they are a word or less.
    fn replace(&mut self, first: usize, text: &[char]) {
        let glyphs = &mut self.drawing.glyphs;
        let (Some(&model), Some(&last)) = (glyphs.get(first), glyphs.last()) else { return };
        if text.is_empty() || text.contains(&' ') || !last.is_level_with(&model) || last.end < model.start {
            return;
        }
        let unknown = glyphs.drain(first..).filter(|glyph| glyph.letter == UNKNOWN).count();
        self.drawing.unknown = self.drawing.unknown.saturating_sub(unknown);
        let share = (last.end - model.start) / text.len() as f32;
        glyphs.extend(text.iter().enumerate().map(|(index, &letter)| {
            let start = model.start + index as f32 * share;
            Glyph { letter, start, end: start + share, follows_space: model.follows_space && index == 0, ..model }
        }));
    }
}

impl Drawing {
    /// TeX draws an underscore as a rule, and so the dash that repeats an author.
    fn add_rule(&mut self, rule: Rect, next: &Glyph) {
        let (length, size) = (rule.width() / next.size, next.size);
        let last = self.glyphs.last().filter(|last| last.is_level_with(next));
        if next.direction != Direction::Right
            || !(-0.45 * size..0.2 * size).contains(&(rule.top - next.baseline))
            || !(-0.1 * size..0.7 * size).contains(&(next.start - rule.right))
            || last.is_some_and(|last| last.end > rule.left + 0.1 * size)
        {
            return;
        }
        let (letter, count) = match length {
            0.2..0.7 if last.is_some() && rule.top > next.baseline - 0.1 * size => ('_', 1),
            1.5..7.0 => ('—', 3),
            _ => return,
        };
        let share = rule.width() / count as f32;
        self.glyphs.extend((0..count).map(|index| {
            let start = rule.left + index as f32 * share;
            Glyph { letter, start, end: start + share, follows_space: false, ..*next }
        }));
    }
}

impl Pen<'_, '_> {
    fn start_line(&mut self, x: f32, y: f32) {
        self.line.shift(x, y);
        self.text = self.line;
    }

    fn advance(&mut self, distance: f32, is_vertical: bool) {
        if is_vertical { self.text.shift(0.0, distance) } else { self.text.shift(distance * self.state.stretch, 0.0) }
    }

    /// Follows an instruction that only changes the state.
    fn set(&mut self, instruction: &Instruction<'_, '_>) -> Option<()> {
        let number = || numbers(instruction).map(|[value]| value);
        match &**instruction.operator {
            b"q" if self.saved.len() < MOST_SAVED => self.saved.push(self.state),
            b"q" => self.unsaved += 1,
            b"Q" if self.unsaved > 0 => self.unsaved -= 1,
            b"Q" => self.state = self.saved.pop()?,
            b"cm" => self.state.to_page = Matrix(numbers(instruction)?).then(self.state.to_page),
            b"BT" => (self.text, self.line) = (Matrix::IDENTITY, Matrix::IDENTITY),
            b"Tm" => {
                self.line = Matrix(numbers(instruction)?);
                self.text = self.line;
            }
            operator @ (b"Td" | b"TD") => {
                let [x, y] = numbers(instruction)?;
                self.start_line(x, y);
                if operator == b"TD" {
                    self.state.leading = -y;
                }
            }
            b"T*" => self.start_line(0.0, -self.state.leading),
            b"Tc" => self.state.letter_space = number()?,
            b"Tw" => self.state.word_space = number()?,
            b"Tz" => self.state.stretch = number()? / 100.0,
            b"TL" => self.state.leading = number()?,
            b"Ts" => self.state.rise = number()?,
            b"Tr" => self.state.is_hidden = number()? == 3.0,
            _ => {}
        }
        Some(())
    }
}
