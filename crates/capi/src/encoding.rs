//! Text in the caller's encoding, and offsets in its code units.

use core::ffi::c_void;
use core::ops::Range;

use super::batch::{SHOSHI_UTF16, SHOSHI_UTF32};
use super::boundary::{Failure, Outcome, array, utf8};
use shoshi::Span;

#[derive(Clone, Copy)]
pub enum Encoded<'a> {
    Utf8(&'a [u8]),
    Utf16(&'a [u16]),
    Utf32(&'a [u32]),
}

impl<'a> Encoded<'a> {
    /// # Safety
    /// `text` is null, or points to `length` code units of the encoding in `flags`, which stay unchanged for `'a`.
    pub unsafe fn new(text: *const c_void, length: usize, flags: u32) -> Outcome<Self> {
        // SAFETY: by this function's contract.
        unsafe {
            match flags & (SHOSHI_UTF16 | SHOSHI_UTF32) {
                0 => array(text.cast(), length, "text").map(Self::Utf8),
                SHOSHI_UTF16 => array(text.cast(), length, "text").map(Self::Utf16),
                SHOSHI_UTF32 => array(text.cast(), length, "text").map(Self::Utf32),
                _ => Err(Failure::Argument("`flags` names two encodings")),
            }
        }
    }

    /// The code units in `range`, which must lie within the text.
    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::Utf8(units) => Self::Utf8(&units[range]),
            Self::Utf16(units) => Self::Utf16(&units[range]),
            Self::Utf32(units) => Self::Utf32(&units[range]),
        }
    }

    /// The text as UTF-8. Transcoding stops once it is over `limit` bytes, which is enough to have it refused.
    pub fn decode(self, buffer: &'a mut Vec<u8>, limit: usize) -> Outcome<&'a str> {
        buffer.clear();
        match self {
            Self::Utf8(bytes) => return utf8(bytes),
            Self::Utf16(units) => transcode(units, buffer, limit, |rest| {
                let character = char::decode_utf16(rest.iter().copied()).next()?.ok()?;
                Some((character, character.len_utf16()))
            }),
            Self::Utf32(units) => transcode(units, buffer, limit, |rest| Some((char::from_u32(rest[0])?, 1))),
        }?;
        // SAFETY: `transcode` writes only whole characters.
        Ok(unsafe { str::from_utf8_unchecked(buffer) })
    }

    /// Turns the byte offsets of `spans`, which are in order, into code units. `text` is what `decode` gave.
    pub fn recount(self, text: &str, spans: &mut [Span]) {
        let (length, units_outside_bmp) = match self {
            Self::Utf8(_) => return,
            Self::Utf16(units) => (units.len(), 2),
            Self::Utf32(units) => (units.len(), 1),
        };
        if length == text.len() {
            return;
        }
        let (mut byte, mut unit) = (0, 0);
        for offset in spans.iter_mut().flat_map(|span| [&mut span.start, &mut span.end]) {
            let passed = text.as_bytes().get(byte..*offset as usize).unwrap_or_default();
            let units = |&byte: &u8| if byte >= 0xf0 { units_outside_bmp } else { u32::from(byte & 0xc0 != 0x80) };
            byte += passed.len();
            unit += passed.iter().map(units).sum::<u32>();
            *offset = unit;
        }
    }
}

/// `first` gives the first character of some units, and how many it takes.
fn transcode<T: Copy + Into<u32>>(
    units: &[T],
    out: &mut Vec<u8>,
    limit: usize,
    first: impl Fn(&[T]) -> Option<(char, usize)>,
) -> Outcome {
    // Most Western references are ASCII throughout, and both of these loops become vector code.
    if units.len() <= limit && units.iter().fold(0, |bits, &unit| bits | unit.into()) < 0x80 {
        out.extend(units.iter().map(|&unit| unit.into() as u8));
        return Ok(());
    }
    let mut at = 0;
    while at < units.len() && out.len() <= limit {
        if let Ok(byte @ ..0x80) = u8::try_from(units[at].into()) {
            out.push(byte);
            at += 1;
            continue;
        }
        let Some((character, taken)) = first(&units[at..]) else {
            return Err(Failure::Encoding { bits: 8 * size_of::<T>() as u8, at });
        };
        character.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| out.push(byte));
        at += taken;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use shoshi::Label;

    #[test]
    fn offsets_count_the_callers_units() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let alphabet = &['a', '\0', 'é', '田', '𠮷'][..random.usize(1..=5)];
            let characters: Vec<char> = (0..random.usize(..20)).map(|_| *random.choice(alphabet).unwrap()).collect();
            let cut = random.usize(..=characters.len());
            let (head, text) = (String::from_iter(&characters[..cut]), String::from_iter(&characters));
            let utf16: Vec<u16> = text.encode_utf16().collect();
            let utf32: Vec<u32> = text.chars().map(u32::from).collect();
            for (encoded, range) in [
                (Encoded::Utf16(&utf16), head.encode_utf16().count()..utf16.len()),
                (Encoded::Utf32(&utf32), cut..utf32.len()),
            ] {
                assert_eq!(encoded.decode(&mut Vec::new(), 100).unwrap(), text);
                let (start, end) = (head.len() as u32, text.len() as u32);
                let mut spans = [Span { label: Label::Title, start, end, confidence: 0.0 }];
                encoded.recount(&text, &mut spans);
                assert_eq!(spans[0].range(), range);
            }
        }
    }
}
