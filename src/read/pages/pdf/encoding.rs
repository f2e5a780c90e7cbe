//! Which character each code of a simple font stands for, where the font has no table of its own for that.

use foldhash::HashMap;
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use memchr::memmem;
use read_fonts::ps::PredefinedEncoding;
use read_fonts::ps::agl;
use read_fonts::ps::cff::CffFontRef;

use super::budget::Budget;
use super::letters::{Letters, plain, symbol};
use crate::Result;

/// What TeX's text fonts have before the space.
const TEX_LOW: [&str; 32] = [
    "−", "", "", "", "", "", "", "", "", "", "", "ff", "fi", "fl", "ffi", "ffl", "ı", "j", "`", "´", "ˇ", "˘", "¯",
    "˚", "¸", "ß", "æ", "œ", "ø", "Æ", "Œ", "Ø",
];
/// The same in its newer fonts, which have letters past ASCII.
const CORK_LOW: [&str; 32] = [
    "`", "´", "ˆ", "˜", "¨", "˝", "˚", "ˇ", "˘", "¯", "˙", "¸", "˛", "‚", "‹", "›", "“", "”", "„", "«", "»", "–", "—",
    "", "", "ı", "j", "ff", "fi", "fl", "ffi", "ffl",
];

enum Base<'a> {
    Windows,
    Mac,
    Standard,
    Symbol,
    /// The font was in the part of a file that is cut off, where TeX puts them all.
    Missing,
    /// That of a font program, which is expanded only if some code needs it.
    Unread(Stream<'a>),
    Names(HashMap<u8, String>),
}

pub struct Encoding<'a> {
    differences: HashMap<u8, Name<'a>>,
    base: Base<'a>,
    /// It is a font of bitmaps, whose glyphs' names are most often just their codes.
    is_drawn: bool,
}

impl<'a> Encoding<'a> {
    pub fn of(font: &Dict<'a>, name: &str, descriptor: &Dict<'a>) -> Self {
        let own = font.get::<Dict<'a>>("Encoding").unwrap_or_default();
        let (mut differences, mut code) = (HashMap::default(), 0);
        for entry in own.get::<Array<'a>>("Differences").iter().flat_map(Array::iter::<Object<'a>>) {
            match entry {
                Object::Number(number) => code = number.as_i64(),
                Object::Name(name) => {
                    differences.extend(u8::try_from(code).ok().map(|code| (code, name)));
                    code = code.saturating_add(1);
                }
                _ => {}
            }
        }
        let named = font.get::<Name<'_>>("Encoding").or_else(|| own.get("BaseEncoding"));
        let kind = font.get::<Name<'_>>("Subtype");
        let base = match named.as_deref() {
            Some(b"WinAnsiEncoding") => Base::Windows,
            Some(b"MacRomanEncoding") => Base::Mac,
            _ if font.is_empty() => Base::Missing,
            _ if name.starts_with("Symbol") => Base::Symbol,
            _ if kind.as_deref() == Some(b"TrueType") => Base::Windows,
            _ => {
                descriptor.get("FontFile").or_else(|| descriptor.get("FontFile3")).map_or(Base::Standard, Base::Unread)
            }
        };
        Self { differences, base, is_drawn: kind.as_deref() == Some(b"Type3") }
    }

    pub fn letters(&mut self, code: u8, budget: &mut Budget) -> Result<Option<Letters>> {
        if let Some(name) = self.differences.get(&code) {
            return Ok(self.named(name.as_str(), code));
        }
        if let Base::Unread(program) = &self.base {
            let program = budget.expand(program)?.bytes;
            let names = if program.starts_with(&[1, 0]) { compact_names(&program) } else { type1_names(&program) };
            self.base = names.filter(|names| !names.is_empty()).map_or(Base::Standard, Base::Names);
        }
        let decoded =
            |encoding: &'static encoding_rs::Encoding| plain(encoding.decode_without_bom_handling(&[code]).0.chars());
        Ok(match &self.base {
            Base::Windows => decoded(encoding_rs::WINDOWS_1252),
            Base::Mac => decoded(encoding_rs::MACINTOSH),
            Base::Symbol => symbol(code).and_then(|letter| plain([letter])),
            Base::Missing if (11..32).contains(&code) => {
                plain(if code < 16 { TEX_LOW } else { CORK_LOW }[usize::from(code)].chars())
            }
            Base::Names(names) if names.contains_key(&code) => self.named(&names[&code], code),
            _ => self.named(PredefinedEncoding::Standard.name(code), code),
        })
    }

    fn named(&self, name: &str, code: u8) -> Option<Letters> {
        let digits = name.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let number = digits.parse::<u8>().ok().filter(|_| name.len() - digits.len() <= 1);
        // `a12` is a dingbat by the list of names, but a code in a font of bitmaps.
        if !(self.is_drawn && number.is_some()) && agl::name_to_chars(name).next().is_some() {
            return plain(agl::name_to_chars(name));
        }
        let hexadecimal = name.strip_prefix('G').filter(|digits| digits.len() == 2);
        let hexadecimal = hexadecimal.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        // A lower-case `g` numbers the glyphs of a font program, and those numbers are no codes.
        let code = hexadecimal.or(number.filter(|_| !name.starts_with('g'))).or((code >= b' ').then_some(code))?;
        let is_cork = self.is_drawn && [21, 28].iter().any(|code| self.differences.contains_key(code));
        let is_cork = is_cork && !self.differences.contains_key(&12);
        match code {
            ..b' ' => {
                let low = if is_cork { CORK_LOW } else { TEX_LOW }[usize::from(code)];
                plain(low.chars()).filter(|letters| !letters.is_empty())
            }
            b'"' | b'\\' | b'{' | b'|' | 127 if self.is_drawn && !is_cork => {
                plain(b"\"\\{|\x7F".iter().zip("”“–—¨".chars()).find(|pair| *pair.0 == code).map(|pair| pair.1))
            }
            _ => plain(encoding_rs::WINDOWS_1252.decode_without_bom_handling(&[code]).0.chars()),
        }
    }
}

/// A Type 1 program lists its encoding in clear text, as `dup 65 /A put`.
fn type1_names(program: &[u8]) -> Option<HashMap<u8, String>> {
    let clear = &program[..memmem::find(program, b"eexec").unwrap_or(program.len())];
    let clear = String::from_utf8_lossy(&clear[memmem::find(clear, b"/Encoding")?..]);
    let entries = clear.split("dup ").filter_map(|entry| {
        let (code, rest) = entry.split_once('/')?;
        Some((code.trim().parse().ok()?, rest.split_whitespace().next()?.to_owned()))
    });
    Some(entries.collect())
}

fn compact_names(program: &[u8]) -> Option<HashMap<u8, String>> {
    const LONGEST_NAME: usize = 127;
    let font = CffFontRef::new_cff(program, 0, None).ok()?;
    let encoding = font.encoding()?;
    let entries = (0..=u8::MAX).filter_map(|code| {
        let glyph = encoding.map(code).filter(|glyph| glyph.to_u32() != 0)?;
        let name = font.string(encoding.charset().string_id(glyph)?).filter(|name| name.len() <= LONGEST_NAME)?;
        Some((code, String::from_utf8_lossy(name).into_owned()))
    });
    Some(entries.collect())
}
