//! A document's fonts: the characters and the width of each code. A font's program is read only as a last resort.

use std::rc::Rc;

use foldhash::HashMap;
use hayro_cmap::{BfString, CMap, CMapName, CidFamily, WritingMode, load_embedded};
use hayro_syntax::object::{self, Array, Dict, Name, ObjRef, Object, Stream};
use read_fonts::{FontRef, TableProvider};

use super::budget::Budget;
use super::encoding::Encoding;
use super::letters::{Letters, UNKNOWN, plain};
use super::metrics::standard_width;
use super::{bidi, lies};
use crate::Result;

/// With more than this many, the fonts are let go between pages.
const MOST_KEPT: usize = 256;
/// What a font, and one of its glyphs, cost of the budget, besides the bytes that describe them.
const FONT_WORK: usize = 16 << 10;
const SORT_WORK: usize = 64;
/// A table of characters takes several times its length in memory.
const TABLE_WORK: usize = 8;

/// One glyph of a font.
pub struct Sort {
    pub letters: Letters,
    /// The advance, in sizes of the type. It is negative in vertical writing.
    pub width: f32,
}

pub struct Font<'a> {
    pub is_vertical: bool,
    pub is_italic: bool,
    pub is_bold: bool,
    /// The true size of type that is set at size 1, which is odd in fonts of bitmaps.
    pub scale: f32,
    name: String,
    to_unicode: Option<CMap>,
    /// Runs of codes or CIDs, in order, each with its first, its last and their width.
    widths: Vec<(u32, u32, f32)>,
    default_width: Option<f32>,
    kind: Kind<'a>,
    /// The sorts that were asked for: those of one-byte codes, and the others.
    short: Vec<Option<Sort>>,
    long: HashMap<u32, Sort>,
}

enum Kind<'a> {
    Simple(Encoding<'a>),
    Composite(Composite<'a>),
}

struct Composite<'a> {
    /// `None` if each two bytes are a CID.
    codes: Option<Rc<CMap>>,
    collection: Option<CMapName<'static>>,
    descendant: Dict<'a>,
    /// The characters of the program's glyphs, by CID.
    own_letters: Option<HashMap<u32, char>>,
}

#[derive(Default)]
pub struct Fonts<'a> {
    loaded: Vec<Font<'a>>,
    /// Each font's index, by its object, or by its place in memory if it is no object of its own.
    indexes: HashMap<Result<ObjRef, (usize, Vec<u8>)>, usize>,
    predefined: Predefined,
}

/// Adobe's tables of codes and characters, each parsed once for a document.
#[derive(Default)]
struct Predefined(HashMap<Vec<u8>, Option<Rc<CMap>>>);

impl Predefined {
    fn get(&mut self, name: CMapName<'_>) -> Option<Rc<CMap>> {
        let parse = || CMap::parse(load_embedded(name)?, load_embedded).map(Rc::new);
        self.0.entry(name.to_bytes().into()).or_insert_with(parse).clone()
    }
}

impl<'a> Fonts<'a> {
    /// The index of the font that has this name among `fonts`. One that is missing counts as a plain Latin font.
    pub fn find(&mut self, fonts: &Dict<'a>, name: &Name<'_>, budget: &mut Budget) -> Result<usize> {
        let key = fonts.get_ref(name).ok_or_else(|| (fonts.data().as_ptr().addr(), name.to_vec()));
        if let Some(&index) = self.indexes.get(&key) {
            return Ok(index);
        }
        self.loaded.push(Font::load(&fonts.get(name).unwrap_or_default(), &mut self.predefined, budget)?);
        self.indexes.insert(key, self.loaded.len() - 1);
        Ok(self.loaded.len() - 1)
    }

    pub fn get(&self, index: usize) -> &Font<'a> {
        &self.loaded[index]
    }

    /// Keeps memory flat in a volume of many papers. It voids all indexes.
    pub fn trim(&mut self) {
        if self.loaded.len() > MOST_KEPT {
            self.loaded.clear();
            self.indexes.clear();
        }
    }

    /// The first glyph of a string that is not empty, and the length of its code.
    #[inline]
    pub fn sort(&mut self, index: usize, string: &[u8], budget: &mut Budget) -> Result<(&Sort, usize)> {
        let font = &mut self.loaded[index];
        let (code, length) = match &font.kind {
            Kind::Simple(_) => (string[0].into(), 1),
            Kind::Composite(composite) => composite.code(string),
        };
        let is_known = if length == 1 { font.short[code as usize].is_some() } else { font.long.contains_key(&code) };
        if !is_known {
            font.cast(code, length, &mut self.predefined, budget)?;
        }
        let sort = if length == 1 { font.short[code as usize].as_ref() } else { font.long.get(&code) };
        Ok((sort.expect("the sort was just cast"), length))
    }
}

fn table(stream: &Stream<'_>, budget: &mut Budget) -> Result<Option<CMap>> {
    let bytes = budget.expand(stream)?.bytes;
    // Each of Adobe's tables that it builds on is parsed anew.
    budget.spend(bytes.len() * TABLE_WORK + memchr::memmem::find_iter(&bytes, b"usecmap").count() * (1 << 20))?;
    Ok(CMap::parse(&bytes, load_embedded))
}

fn letters_in(table: &CMap, code: u32) -> Option<Letters> {
    match table.lookup_bf_string(code)? {
        BfString::Char(letter) => plain([letter]),
        BfString::String(text) => plain(text.chars()),
    }
}

impl<'a> Font<'a> {
    fn load(dict: &Dict<'a>, predefined: &mut Predefined, budget: &mut Budget) -> Result<Self> {
        let descendant = dict.get::<Array<'a>>("DescendantFonts").and_then(|fonts| fonts.iter::<Dict<'a>>().next());
        let descendant = descendant.or_else(|| dict.get("DescendantFonts"));
        let owner = descendant.as_ref().unwrap_or(dict);
        let descriptor = owner.get::<Dict<'a>>("FontDescriptor").unwrap_or_default();
        let name = dict.get::<Name<'_>>("BaseFont").map(|name| String::from_utf8_lossy(&name).into_owned());
        let name = name.unwrap_or_default();
        // A subset's name starts with six capitals and a plus.
        let name = name.split_once('+').filter(|(tag, _)| tag.len() == 6).map_or(&*name, |(_, name)| name);
        let (flags, has) = (descriptor.get::<u32>("Flags").unwrap_or(0), |part: &&str| name.contains(part));
        let widths = owner.get::<Array<'_>>(if descendant.is_some() { "W" } else { "Widths" });
        let described =
            [dict, owner, &descriptor, &dict.get("Encoding").unwrap_or_default()].map(|dict| dict.data().len());
        budget
            .spend(FONT_WORK + described.iter().sum::<usize>() + widths.as_ref().map_or(0, |all| all.data().len()))?;
        let mut font = Self {
            is_vertical: false,
            is_italic: flags & 1 << 6 != 0
                || descriptor.get::<f32>("ItalicAngle").is_some_and(|angle| angle.abs() > 4.0)
                || ["Ital", "Obli", "-It", "BoldIt", "CMTI", "CMSL", "SFTI", ".I", ".BI"].iter().any(has),
            is_bold: ["Bold", "Black", "Demi", "Semibold", "-Medi", "CMBX", "SFBX", ".B"].iter().any(has),
            scale: 1.0,
            name: name.into(),
            to_unicode: dict.get("ToUnicode").map(|stream| table(&stream, budget)).transpose()?.flatten(),
            widths: Vec::new(),
            default_width: widths.as_ref().map(|_| descriptor.get::<f32>("MissingWidth").unwrap_or(0.0) / 1000.0),
            kind: Kind::Simple(Encoding::of(dict, name, &descriptor)),
            short: std::iter::repeat_with(|| None).take(256).collect(),
            long: HashMap::default(),
        };
        match descendant {
            Some(descendant) => font.compose(dict, descendant, widths, predefined, budget)?,
            None => font.measure(dict, widths),
        }
        Ok(font)
    }

    /// Reads the widths of a simple font.
    fn measure(&mut self, dict: &Dict<'_>, widths: Option<Array<'_>>) {
        let (first, matrix) = (dict.get::<u8>("FirstChar").unwrap_or(0), dict.get::<[f32; 6]>("FontMatrix"));
        let unit = matrix.map_or(0.001, |matrix| matrix[0]);
        let widths = widths.iter().flat_map(Array::iter::<f32>);
        self.widths = (u32::from(first)..256).zip(widths).map(|(code, width)| (code, code, width * unit)).collect();
        if matrix.is_some() {
            let inked = || self.widths.iter().map(|run| run.2.abs()).filter(|&width| width > 0.0);
            let mean = inked().sum::<f32>() / inked().count().max(1) as f32;
            // A letter is about half as wide as its type is high.
            self.scale = if mean == 0.0 || (0.2..1.2).contains(&mean) { 1.0 } else { 2.0 * mean };
        }
    }

    /// Makes it a font of CIDs.
    fn compose(
        &mut self,
        dict: &Dict<'a>,
        descendant: Dict<'a>,
        widths: Option<Array<'_>>,
        predefined: &mut Predefined,
        budget: &mut Budget,
    ) -> Result<()> {
        let codes = match dict.get::<Object<'_>>("Encoding") {
            Some(Object::Stream(stream)) => table(&stream, budget)?.map(Rc::new),
            Some(Object::Name(name)) if name.starts_with(b"Identity") => {
                self.is_vertical = name.ends_with(b"V");
                None
            }
            Some(Object::Name(name)) => predefined.get(CMapName::from_bytes(&name)),
            _ => None,
        };
        let metadata = codes.as_ref().map(|codes| codes.metadata());
        self.is_vertical |= metadata.is_some_and(|about| about.writing_mode == Some(WritingMode::Vertical));
        let system = descendant.get::<Dict<'_>>("CIDSystemInfo").unwrap_or_default();
        let ordering = system.get::<object::String<'_>>("Ordering");
        let collection =
            ordering.and_then(|ordering| CidFamily::from_registry_ordering(b"Adobe", &ordering).ucs2_cmap());
        let collection = collection.or_else(|| metadata?.character_collection.as_ref()?.family.ucs2_cmap());
        if self.is_vertical {
            self.default_width = Some(descendant.get::<[f32; 2]>("DW2").map_or(-1.0, |metrics| metrics[1] / 1000.0));
            self.widths = cid_widths(descendant.get("W2"), 3, budget)?;
        } else {
            self.default_width = Some(descendant.get::<f32>("DW").unwrap_or(1000.0) / 1000.0);
            self.widths = cid_widths(widths, 1, budget)?;
        }
        self.kind = Kind::Composite(Composite { codes, collection, descendant, own_letters: None });
        Ok(())
    }

    #[cold]
    fn cast(&mut self, code: u32, length: usize, predefined: &mut Predefined, budget: &mut Budget) -> Result<()> {
        budget.spend(SORT_WORK)?;
        let mut letters = self.to_unicode.as_ref().and_then(|table| letters_in(table, code));
        let mut id = code;
        match &mut self.kind {
            Kind::Simple(encoding) if letters.is_none() => letters = encoding.letters(code as u8, budget)?,
            Kind::Simple(_) => {}
            Kind::Composite(composite) => {
                id = composite
                    .codes
                    .as_ref()
                    .map_or(code, |codes| codes.lookup_cid_code(code, length as u8).unwrap_or(0));
                if letters.is_none() {
                    letters = composite.letters(id, predefined, budget)?;
                }
            }
        }
        let mut letters = letters.unwrap_or_else(|| [UNKNOWN][..].into());
        if let [letter] = &mut *letters {
            *letter = lies::drawn(&self.name, *letter);
        } else if letters.iter().all(|&letter| bidi::runs_leftwards(letter)) {
            // A ligature's letters are turned round again with the rest of their line.
            letters.reverse();
        }
        let run = self.widths[..self.widths.partition_point(|run| run.0 <= id)].last().filter(|run| id <= run.1);
        let width = run.map(|run| run.2).or(self.default_width);
        let width = width.unwrap_or_else(|| letters.iter().map(|&letter| standard_width(&self.name, letter)).sum());
        let sort = Sort { letters, width };
        if length == 1 {
            self.short[code as usize] = Some(sort);
        } else {
            self.long.insert(code, sort);
        }
        Ok(())
    }
}

/// Reads `first [width …]` and `first last width`, in which each width is the first of `stride` numbers.
fn cid_widths(all: Option<Array<'_>>, stride: usize, budget: &mut Budget) -> Result<Vec<(u32, u32, f32)>> {
    let (mut runs, mut numbers) = (Vec::new(), Vec::<f32>::new());
    for entry in all.iter().flat_map(Array::iter::<Object<'_>>) {
        match (entry, &*numbers) {
            (Object::Array(each), &[first]) => {
                budget.spend(TABLE_WORK * each.data().len())?;
                let widths = (first as u32..1 << 16).zip(each.iter::<f32>().step_by(stride));
                runs.extend(widths.map(|(id, width)| (id, id, width / 1000.0)));
                numbers.clear();
            }
            (Object::Number(number), _) => numbers.push(number.as_f32()),
            _ => break,
        }
        if numbers.len() == 2 + stride {
            runs.push((numbers[0] as u32, numbers[1] as u32, numbers[2] / 1000.0));
            numbers.clear();
        }
    }
    runs.sort_by_key(|run| run.0);
    Ok(runs)
}

impl Composite<'_> {
    /// The first code of a string, and its length.
    fn code(&self, string: &[u8]) -> (u32, usize) {
        let code = |length: usize| string[..length].iter().fold(0, |code, &byte| code << 8 | u32::from(byte));
        let mapped = self.codes.as_ref().and_then(|codes| {
            (1..=string.len().min(4)).find(|&length| codes.lookup_cid_code(code(length), length as u8).is_some())
        });
        let length = mapped.unwrap_or(string.len().min(2));
        (code(length), length)
    }

    fn letters(&mut self, id: u32, predefined: &mut Predefined, budget: &mut Budget) -> Result<Option<Letters>> {
        if let Some(collection) = self.collection {
            return Ok(predefined.get(collection).and_then(|table| letters_in(&table, id)));
        }
        if self.own_letters.is_none() {
            self.own_letters = Some(self.read_own_letters(budget)?);
        }
        Ok(self.own_letters.as_ref().and_then(|letters| plain([*letters.get(&id)?])))
    }

    /// Reads a TrueType program's table from characters to glyphs backwards.
    fn read_own_letters(&self, budget: &mut Budget) -> Result<HashMap<u32, char>> {
        const MOST: usize = 1 << 16;
        let descriptor = self.descendant.get::<Dict<'_>>("FontDescriptor").unwrap_or_default();
        let mut letters = HashMap::default();
        let Some(program) = descriptor.get("FontFile2") else { return Ok(letters) };
        let program = budget.expand(&program)?.bytes;
        let table = FontRef::new(&program).ok().and_then(|font| font.cmap().ok()?.best_subtable());
        for (code, glyph) in table.iter().flat_map(|(_, _, table)| table.iter()).take(MOST) {
            budget.spend(TABLE_WORK)?;
            if let Some(letter) = char::from_u32(code).filter(|letter| !letter.is_control() && glyph.to_u32() != 0) {
                letters.entry(glyph.to_u32()).or_insert(letter);
            }
        }
        let Some(glyphs) = self.descendant.get("CIDToGIDMap") else { return Ok(letters) };
        let glyphs = budget.expand(&glyphs)?.bytes;
        let by_id = (0..MOST as u32).zip(glyphs.as_chunks().0);
        Ok(by_id.filter_map(|(id, &glyph)| Some((id, *letters.get(&u16::from_be_bytes(glyph).into())?))).collect())
    }
}
