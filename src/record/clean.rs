//! Undoes what pasting did to the characters of a reference, before any field is read.
//!
//! Line breaks and Japanese punctuation stay: what becomes of them depends on the field.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use unicode_normalization::char::{compose, decompose_compatible};

use crate::language::HYPHEN_LIGATURE;
use crate::text::letters::{is_kanji, is_unspaced, narrow};
use crate::text::markup::{Markup, markup};
use crate::text::search::places;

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
            // Most letters need no thought.
            if clean.is_at_rest() && (first.is_ascii_alphanumeric() || is_kanji(first) || matches!(first, 'А'..='я'))
            {
                starts.push((clean.out.len(), at));
                clean.out.push(first);
                at += first.len_utf8();
                continue;
            }
            let (c, length) = match markup(&text[at..]) {
                Some((Markup::Character(c), length)) => (Some(c), length),
                Some((Markup::Tag, length)) => (None, length),
                None => (Some(first), first.len_utf8()),
            };
            // A mark may merge with its letter, so nothing starts between the two.
            let is_late_accent = c.and_then(spacing_accent).is_some() && clean.accent_follows(first);
            if (is_late_accent || c.is_some_and(is_combining)) && at > 0 {
                while starts.pop_if(|start: &mut (usize, usize)| start.0 == clean.out.len() && start.1 > 0).is_some() {}
            } else if clean.accent.is_none() {
                starts.push((clean.out.len(), at));
            }
            at += length;
            if let Some(c) = c {
                clean.push(c, &text[at..]);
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
    // Passed over are continuation bytes and the first bytes of Greek, Cyrillic, the common kanji and Hangul.
    let is_suspect = |byte: u8| {
        !matches!(byte, b' '..=b'~' | 0x80..0xC0 | 0xC3 | 0xCE..=0xD3 | 0xE4..=0xED) | (byte == b'<') | (byte == b'&')
    };
    let is_spoilt = |at: usize| match text.get(at..).and_then(|rest| Some((rest, rest.chars().next()?))) {
        Some((rest, '<' | '&')) => markup(rest).is_some(),
        Some((_, c)) => needs_work(c),
        None => false,
    };
    !places(text.as_bytes(), |byte, _| is_suspect(byte)).any(is_spoilt)
}

fn needs_work(c: char) -> bool {
    match c {
        '\n'
        | '\u{C0}'..='\u{131}'
        | '\u{2013}'..='\u{2027}'
        | '\u{3000}'..='\u{3098}'
        | '\u{30A0}'..='\u{30FF}'
        | '！'..='／'
        | '：'..='＠'
        | '№'
        | '«'
        | '»' => false,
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
        '¸' => '\u{327}',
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
    /// Whether a space inside a word came last, and was left out.
    in_spaced_word: bool,
    /// Whether an accent has followed its letter and a space, as the others then do.
    has_late_accents: bool,
    /// Whether full-width Latin text came last, so that its punctuation is Latin too.
    in_wide_text: bool,
}

impl Cleaner {
    fn is_at_rest(&self) -> bool {
        self.accent.is_none() && !(self.in_broken_word | self.in_spaced_word | self.in_wide_text)
    }

    fn push(&mut self, c: char, rest: &str) {
        let next = rest.chars().next();
        if self.in_broken_word && c.is_whitespace() {
            return;
        }
        self.in_broken_word = false;
        let is_late = self.accent_follows(c);
        let was_spaced = core::mem::take(&mut self.in_spaced_word);
        let was_wide = self.in_wide_text;
        self.in_wide_text &= is_invisible(c);
        let last = self.out.chars().next_back();
        match c {
            _ if self.accent.is_some() => {
                let accent = self.accent.take();
                self.out.push(accent.and_then(|accent| compose(dotted(c), accent)).unwrap_or(c));
            }
            ' ' if self.is_inside_word(rest) => self.in_spaced_word = true,
            ' ' if self.is_before_accented_letter(rest) => {}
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
                // Few words end in `fi` or `fl`.
                let goes_on = rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_lowercase));
                self.in_broken_word = goes_on && (matches!(c, 'ﬁ'..='ﬄ') || c == 'ﬀ' && was_spaced);
            }
            _ if was_wide && !"（）［］".contains(c) && narrow(c) != c && !next.is_some_and(is_unspaced) => {
                self.out.push(narrow(c));
                self.in_wide_text = true;
            }
            _ => match spacing_accent(c) {
                Some(accent) if is_late => {
                    self.has_late_accents |= was_spaced;
                    self.combine(accent, last);
                }
                Some(accent) if self.takes_accent(accent, next) => self.accent = Some(accent),
                _ => self.out.push(c),
            },
        }
    }

    /// Whether `accent` belongs to the letter before it.
    fn accent_follows(&self, accent: char) -> bool {
        self.in_spaced_word || accent == '¸' && self.out.ends_with(['c', 'C'])
    }

    /// Whether a space before `rest` follows letters that are no word without what comes next: `Sch ¨olkopf`.
    fn is_before_accented_letter(&self, rest: &str) -> bool {
        let mut following = rest.chars();
        let accent = following.next().and_then(spacing_accent);
        accent.is_some_and(|accent| self.takes_accent(accent, following.next().filter(|next| next.is_lowercase())))
            && !self.last_word().is_empty()
            && !self.last_word().contains(|c: char| !c.is_ascii() || "aeiouyAEIOUY".contains(c))
    }

    /// The letters that came last, up to a length that keeps cleaning linear.
    fn last_word(&self) -> &str {
        let letters = self.out.char_indices().rev().take(16).take_while(|(_, c)| c.is_alphabetic());
        &self.out[letters.last().map_or(self.out.len(), |(at, _)| at)..]
    }

    /// Whether a space before `rest` only parts a letter from its accent (`Se ´verine`), or a word from its ligature.
    fn is_inside_word(&self, rest: &str) -> bool {
        let mut following = rest.chars();
        let (Some(first), Some(last)) = (following.next().filter(|c| !c.is_ascii()), self.out.chars().next_back())
        else {
            return false;
        };
        let next = following.next().unwrap_or(' ');
        if matches!(first, 'ﬀ'..='ﬄ') {
            let half = self.last_word();
            // No word starts with `ff`, and few end in `i`.
            let is_half = !matches!(first, 'ﬁ' | 'ﬂ') || last == 'i' && half.len() > 3 || HYPHEN_LIGATURE.has(half);
            return next == ' ' && !half.is_empty() && is_half;
        }
        let Some(accent) = spacing_accent(first) else { return false };
        // The letter that is common with this accent has it. If both are, it stands before its letter, as TeX puts it.
        let rarity = |letter| compose(dotted(letter), accent).map_or(3, |whole| (whole as u32 >> 8).min(2));
        rarity(last) < 2
            && (last == 'ı' || rarity(last) < rarity(next) || self.has_late_accents)
            && !next.is_uppercase()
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
