//! Undoes what pasting did to the characters of a reference, before any field is read.
//!
//! Line breaks and Japanese punctuation stay: what becomes of them depends on the field.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use unicode_normalization::char::{compose, decompose_compatible};

use crate::text::letters::{is_unspaced, narrow};
use crate::text::markup::{Markup, markup};

/// A text without the marks of pasting, and the way between its offsets and the original's.
pub struct Clean {
    /// The clean text.
    pub text: String,
    /// Where each letter starts, in the clean text and in the original; and then both ends.
    starts: Vec<(usize, usize)>,
}

impl Clean {
    /// The clean form of a text, if it differs.
    pub fn of(text: &str) -> Option<Self> {
        if is_clean(text) {
            return None;
        }
        let mut clean = Cleaner { out: String::with_capacity(text.len()), ..Cleaner::default() };
        let (mut starts, mut at) = (Vec::with_capacity(text.len() + 1), 0);
        while let Some(first) = text[at..].chars().next() {
            let (c, length) = match markup(&text[at..]) {
                Some((Markup::Character(c), length)) => (Some(c), length),
                Some((Markup::Tag, length)) => (None, length),
                None => (Some(first), first.len_utf8()),
            };
            // A mark may merge with its letter, so nothing starts between the two.
            if c.is_some_and(is_combining) && at > 0 {
                while starts.pop_if(|start: &mut (usize, usize)| start.0 == clean.out.len() && start.1 > 0).is_some() {}
            } else if clean.accent.is_none() {
                starts.push((clean.out.len(), at));
            }
            at += length;
            if let Some(c) = c {
                clean.push(c, text[at..].chars().next());
            }
        }
        starts.push((clean.out.len(), at));
        Some(Self { text: clean.out, starts })
    }

    /// Where a byte of the original lies in the clean text.
    pub fn offset_of(&self, original: usize) -> usize {
        let next = self.starts.partition_point(|start| start.1 < original);
        self.starts.get(next).map_or(self.text.len(), |start| start.0)
    }

    /// The shortest stretch of the original that gave these bytes of the clean text.
    pub fn origin(&self, clean: Range<usize>) -> Range<usize> {
        let first = self.starts.partition_point(|start| start.0 <= clean.start).saturating_sub(1);
        let past = self.starts.partition_point(|start| start.0 < clean.end).min(self.starts.len() - 1);
        self.starts[first].1..self.starts[past].1
    }
}

fn is_clean(text: &str) -> bool {
    let is_special = |byte: u8| !(b' '..0x7F).contains(&byte) || byte == b'<' || byte == b'&';
    // Continuation bytes, and the first bytes of the common kanji.
    let is_harmless = |byte: u8| matches!(byte, 0x80..0xC0 | 0xE4..=0xE9);
    let is_suspect = |byte: u8| is_special(byte) & !is_harmless(byte);
    let is_spoilt = |at: usize| match text.get(at..).and_then(|rest| Some((rest, rest.chars().next()?))) {
        Some((rest, '<' | '&')) => markup(rest).is_some(),
        Some((_, c)) => needs_work(c),
        None => false,
    };
    text.as_bytes().chunks(16).enumerate().all(|(index, chunk)| {
        // A fold has no early exit, so it runs as vector instructions.
        !chunk.iter().fold(false, |found, &byte| found | is_suspect(byte))
            || !chunk.iter().zip(index * 16..).any(|(&byte, at)| is_suspect(byte) && is_spoilt(at))
    })
}

fn needs_work(c: char) -> bool {
    match c {
        '\n'
        | '\u{C0}'..='\u{131}'
        | '\u{2013}'..='\u{2027}'
        | '\u{3000}'..='\u{3098}'
        | '\u{30A0}'..='\u{30FF}'
        | '！'..='／' => false,
        '\u{AD}' | '¬' | '\u{2010}' | '\u{2011}' => true,
        _ => is_invisible(c) || is_combining(c) || is_variant(c) || spacing_accent(c).is_some() || c.is_whitespace(),
    }
}

fn is_invisible(c: char) -> bool {
    // The joiners U+200C and U+200D are handled apart: they are spelling in Persian and Indic scripts.
    matches!(c, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{34F}')
        || matches!(c, '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}')
        || (c.is_control() && !c.is_whitespace())
}

/// Accents, the voicing marks of kana in all their widths, and the later parts of a Hangul syllable.
fn is_combining(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36F}' | '\u{3099}'..='\u{309C}' | 'ﾞ' | 'ﾟ' | '\u{1160}'..='\u{11FF}')
}

/// Forms that only differ in looks from their compatibility decomposition. `²`, `½` and `™` mean more, and stay.
fn is_variant(c: char) -> bool {
    matches!(c, 'Ĳ' | 'ĳ' | '\u{FB00}'..='\u{FB06}' | '\u{2E80}'..='\u{2FDF}' | '\u{337B}'..='\u{337E}' | '\u{32FF}')
        || matches!(c, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '\u{FF61}'..='\u{FF9D}' | '\u{1D400}'..='\u{1D7FF}')
}

/// The combining form of an accent that a PDF from TeX puts before its letter, as in `M¨uller`.
fn spacing_accent(c: char) -> Option<char> {
    Some(match c {
        '´' => '\u{301}',
        '¨' => '\u{308}',
        'ˆ' => '\u{302}',
        '˜' => '\u{303}',
        'ˇ' => '\u{30C}',
        '˘' => '\u{306}',
        '˚' => '\u{30A}',
        '˝' => '\u{30B}',
        _ => return None,
    })
}

/// The kanji that PDF fonts confuse with these radicals, for which Unicode gives no decomposition.
fn kanji_of_radical(c: char) -> char {
    "⻄⻑⻘⻯⻲⻫⺠⻩⻝⻤⻭⻨"
        .chars()
        .zip("西長青竜亀斉民黄食鬼歯麦".chars())
        .find(|pair| pair.0 == c)
        .map_or(c, |pair| pair.1)
}

#[derive(Default)]
struct Cleaner {
    out: String,
    /// An accent that waits for its letter.
    accent: Option<char>,
    /// Whether a soft hyphen came last, so that white space after it is a break inside a word.
    in_broken_word: bool,
    /// Whether full-width Latin text came last, so that its punctuation is Latin too.
    in_wide_text: bool,
}

impl Cleaner {
    fn push(&mut self, c: char, next: Option<char>) {
        if self.in_broken_word && c.is_whitespace() {
            return;
        }
        self.in_broken_word = false;
        let was_wide = self.in_wide_text;
        self.in_wide_text &= is_invisible(c);
        let last = self.out.chars().next_back();
        match c {
            _ if self.accent.is_some() => {
                let accent = self.accent.take();
                self.out.push(accent.and_then(|accent| compose(dotted(c), accent)).unwrap_or(c));
            }
            ' '..='~' | '\u{3000}' => self.out.push(c),
            '\u{AD}' => self.in_broken_word = last.is_some_and(char::is_alphabetic),
            '¬' if matches!(next, Some('\n' | '\r')) => self.in_broken_word = true,
            '\u{2010}' | '\u{2011}' => self.out.push('-'),
            '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => self.out.push('\n'),
            '\u{200C}' | '\u{200D}' if matches!(last, Some('\u{600}'..='\u{DFF}')) => self.out.push(c),
            _ if c.is_whitespace() => self.out.push(' '),
            _ if is_invisible(c) => {}
            _ if is_combining(c) => self.combine(c, last),
            _ if is_variant(c) => {
                decompose_compatible(kanji_of_radical(c), |part| self.out.push(part));
                self.in_wide_text = narrow(c) != c;
            }
            _ if was_wide && !"（）［］".contains(c) && narrow(c) != c && !next.is_some_and(is_unspaced) => {
                self.out.push(narrow(c));
                self.in_wide_text = true;
            }
            _ => match spacing_accent(c).filter(|&accent| self.takes_accent(accent, next)) {
                Some(accent) => self.accent = Some(accent),
                None => self.out.push(c),
            },
        }
    }

    fn takes_accent(&self, accent: char, letter: Option<char>) -> bool {
        let Some(letter) = letter else { return false };
        // People also type an acute accent for an apostrophe (`O´Neill`, `l´eau`), and `/˜name` in addresses.
        let is_elided = self.out.strip_suffix(['l', 'd']).is_some_and(|rest| !rest.ends_with(char::is_alphabetic));
        let is_apostrophe = accent == '\u{301}' && (!"aeiouıEA".contains(letter) || is_elided);
        !is_apostrophe && !self.out.ends_with('/') && compose(dotted(letter), accent).is_some()
    }

    fn combine(&mut self, mark: char, last: Option<char>) {
        let combining = match mark {
            'ﾞ' | '゛' => '\u{3099}',
            'ﾟ' | '゜' => '\u{309A}',
            other => other,
        };
        match last.and_then(|last| compose(dotted(last), combining)) {
            Some(whole) => {
                self.out.pop();
                self.out.push(whole);
            }
            _ => self.out.push(mark),
        }
    }
}

fn dotted(c: char) -> char {
    if c == 'ı' { 'i' } else { c }
}
