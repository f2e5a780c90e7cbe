//! One pass over a row's text, which reduces it to classes of tokens and a few measures.

use smallvec::SmallVec;

use super::lexicon::Class::{self, *};
use super::lexicon::{Heading, extend, hangul_class, heading, kana_class, kanji_class, word_class};
use super::vocabulary::Vocabulary;
use crate::text::letters::{is_hangul, is_hiragana, is_kanji, is_katakana, is_wide, width};
use crate::text::numerals::LIKELY_YEARS;

/// The dots that lead to a page number in a table of contents or an index.
const LEADER: [Class; 6] = [Stop; 6];

/// What stands before a reference's first word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Marker {
    #[default]
    None,
    /// `[12]`
    Square,
    /// `12.`
    Dotted,
    /// `12)` or `(12)`
    Round,
    /// `12`
    Bare,
    /// `[Knu84]`
    Key,
    Bullet,
}

#[derive(Clone, Default)]
pub struct Profile {
    /// The tokens after the marker.
    pub tokens: SmallVec<[Class; 36]>,
    pub marker: Marker,
    /// The row's first number.
    pub number: u16,
    /// In widths of a Latin character.
    pub width: u32,
    /// The width of what could not be broken at the start of the row.
    pub first_width: u32,
    /// How many runs of several spaces it has.
    pub gaps: u32,
    /// The first letters, for alphabetical order; 0 if they are not Latin.
    pub key: u32,
    pub heading: Heading,
    /// It is mostly signs: a dotted leader, a formula, or a picture that came out as text.
    pub is_debris: bool,
    /// How many tokens at the start could be part of a list of names.
    pub names: usize,
    /// Counts of the tokens that are typical of prose, and of references.
    pub prose: u8,
    pub cues: u8,
    pub years: u8,
}

pub(super) fn is_letter(letter: char) -> bool {
    letter.is_ascii_alphabetic() || letter >= 'À' && !is_wide(letter) && (letter.is_alphabetic() || is_accent(letter))
}

fn is_accent(letter: char) -> bool {
    ('\u{300}'..='\u{36F}').contains(&letter)
}

/// A dash, or what a scanner or a typesetter gives for one.
fn is_dash(letter: char) -> bool {
    crate::text::letters::is_dash(letter) || matches!(letter, '_' | '\u{AD}')
}

fn script(letter: char) -> Option<Class> {
    match letter {
        _ if is_kanji(letter) => Some(ShortKanji),
        _ if is_hiragana(letter) => Some(Hiragana),
        _ => is_katakana(letter).then_some(Katakana),
    }
}

/// An ideographic space stays, since it is no gap between columns.
fn narrow(letter: char) -> char {
    if letter == '\u{3000}' { letter } else { crate::text::letters::narrow(letter) }
}

struct Scanner<'a> {
    rest: &'a str,
    profile: Profile,
    words: Option<&'a mut Vocabulary>,
}

impl Scanner<'_> {
    #[inline]
    fn peek(&self) -> char {
        self.rest.chars().next().map_or('\0', narrow)
    }

    fn second(&self) -> char {
        self.rest.chars().nth(1).map_or('\0', narrow)
    }

    #[inline]
    fn advance(&mut self) {
        let mut letters = self.rest.chars();
        letters.next();
        self.rest = letters.as_str();
    }

    fn eat(&mut self, test: impl Fn(char) -> bool) -> bool {
        let is_next = !self.rest.is_empty() && test(self.peek());
        if is_next {
            self.advance();
        }
        is_next
    }

    /// Passes over the rest of an address, but for the punctuation after it.
    fn address(&mut self) -> Class {
        let end = self.rest.find(|letter: char| !letter.is_ascii_graphic()).unwrap_or(self.rest.len());
        self.rest = &self.rest[self.rest[..end].trim_end_matches(['.', ',', ')', ']', ';']).len()..];
        Address
    }

    fn has_path(&self) -> bool {
        self.rest.bytes().take(60).take_while(u8::is_ascii_graphic).any(|byte| byte == b'/')
    }

    fn word(&mut self) -> Class {
        let (start, is_capital) = (self.rest, self.peek().is_uppercase());
        let (mut hash, mut length, mut capitals, mut is_compound) = (0, 0, 0, false);
        loop {
            let mut ascii = 0;
            for byte in self.rest.bytes().take_while(u8::is_ascii_alphabetic) {
                (hash, ascii) = (extend(hash, byte | 0x20), ascii + 1);
                capitals += usize::from(byte < b'a');
            }
            (self.rest, length) = (&self.rest[ascii..], length + ascii);
            let letter = self.peek();
            if is_letter(letter) {
                let lower = letter.to_lowercase().next().unwrap_or(letter);
                hash = lower.encode_utf8(&mut [0; 4]).bytes().fold(hash, extend);
                (length, capitals) = (length + 1, capitals + usize::from(lower != letter));
            } else if !(matches!(letter, '-' | '\'' | '’') && is_letter(self.second())) {
                break;
            }
            is_compound |= letter == '-';
            self.advance();
        }
        let word = &start[..start.len() - self.rest.len()];
        // The words at the ends of a row may be halves.
        if let Some(words) = self.words.as_mut().filter(|_| !self.profile.tokens.is_empty() && self.rest != "-") {
            if is_compound { words.note_compound(word) } else { words.note(hash) }
        }
        if self.profile.key == 0 && self.profile.tokens.len() < 4 && is_capital {
            self.profile.key = sort_key(start);
        }
        match self.peek() {
            ':' | '.' if start.starts_with("http") || start.starts_with("www.") => return self.address(),
            '.' if !is_capital && length > 1 && self.second().is_ascii_lowercase() && self.has_path() => {
                return self.address();
            }
            '@' if is_letter(self.second()) => {
                self.address();
                return Contact;
            }
            _ => {}
        }
        let class = match word_class(hash) {
            _ if length == 1 && is_capital => return if self.eat(|next| next == '.') { Initial } else { Initials },
            listed if word.starts_with(is_hangul) => {
                return listed.unwrap_or_else(|| hangul_class(word, length, matches!(self.peek(), '.' | ',')));
            }
            _ if length == 1 => Letter,
            _ if capitals == length && length <= 3 => Initials,
            Some(Small) if is_capital => CapitalSmall,
            Some(Prose) if is_capital => CapitalProse,
            Some(Same) if self.peek() != '.' && start[1..].starts_with("ies") => Prose,
            Some(class) => class,
            None if capitals == length => Upper,
            None if is_capital => Capital,
            None => Lower,
        };
        if matches!(class, Locator | Editor | See | Others | Same | Letter) {
            self.eat(|next| next == '.');
        }
        class
    }

    fn digits(&mut self) -> (u32, usize) {
        let (mut value, mut length) = (0u32, 0);
        while let Some(digit) = self.peek().to_digit(10) {
            (value, length) = (value.saturating_mul(10).saturating_add(digit), length + 1);
            self.advance();
        }
        (value, length)
    }

    fn number(&mut self) -> Class {
        let (value, length) = self.digits();
        if self.profile.tokens.len() < 2 && self.profile.number == 0 {
            self.profile.number = value.min(9999) as u16;
        }
        let (next, is_joined) = (self.peek(), self.second().is_ascii_digit());
        let is_year = length == 4 && LIKELY_YEARS.contains(&value);
        if is_joined && (is_dash(next) || matches!(next, '~' | '〜')) {
            self.advance();
            self.digits();
            if is_year && self.profile.tokens.last() == Some(&Open) { Year } else { Range }
        } else if is_year {
            if next.is_ascii_lowercase() && !is_letter(self.second()) {
                self.advance();
            }
            Year
        } else if is_joined && next == '.' {
            self.advance();
            let is_doi = self.digits().1 >= 4 && value == 10;
            if is_doi { self.address() } else { Decimal }
        } else if length <= 3 {
            Number
        } else {
            LongNumber
        }
    }

    /// A run of one Japanese script. An engine may have put spaces between its characters.
    fn run(&mut self, kind: Class) -> Class {
        let (start, mut length) = (self.rest, 0);
        while script(self.peek()) == Some(kind) || self.peek() == ' ' && script(self.second()) == Some(kind) {
            length += usize::from(self.peek() != ' ');
            self.advance();
        }
        let run = &start[..start.len() - self.rest.len()];
        let ends_clause = matches!(self.peek(), '。' | '、' | '.' | ',');
        match kind {
            Katakana if run.chars().all(|letter| letter == 'ー') => Dash,
            Katakana => Katakana,
            ShortKanji if length <= 4 && run.starts_with("一一") => Rule,
            ShortKanji => kanji_class(run, length),
            _ => kana_class(run, ends_clause),
        }
    }

    fn sign(&mut self) -> Class {
        let sign = self.peek();
        self.advance();
        match sign {
            ',' | '、' | '､' => Comma,
            '.' | '。' | '?' | '!' => Stop,
            ':' => Colon,
            ';' => Semicolon,
            '(' => Open,
            ')' => Close,
            '[' | '【' | '〔' => OpenSquare,
            ']' | '】' | '〕' => CloseSquare,
            '"' | '\'' | '‘'..='‟' | '«' | '»' | '‹' | '›' | '〈'..='』' => Quote,
            '/' => Slash,
            '&' | '・' => And,
            '·' if self.profile.tokens.last() == Some(&ShortKanji) => And,
            '•' | '·' | '●' | '○' | '■' | '□' | '▪' | '◆' | '‣' | '*' | '\u{E000}'..='\u{F8FF}' => {
                Bullet
            }
            '©' => Contact,
            _ if is_dash(sign) => {
                let mut is_long = matches!(sign, '—' | '―' | '⸺' | '⸻') && self.profile.tokens.is_empty();
                while self.eat(is_dash) {
                    is_long = true;
                }
                if is_long { Rule } else { Dash }
            }
            _ => Sign,
        }
    }
}

/// The first four letters without case or accents, as a number that sorts as they do.
fn sort_key(word: &str) -> u32 {
    let plain = |letter: char| {
        let mut base = None;
        unicode_normalization::char::decompose_canonical(letter, |part| _ = base.get_or_insert(part));
        base.filter(char::is_ascii_alphabetic).map(|base| base as u8 | 0x20)
    };
    let mut key = [0; 4];
    key.iter_mut().zip(word.chars().map_while(plain)).for_each(|(out, letter)| *out = letter);
    u32::from_be_bytes(key)
}

/// The kind of marker that the tokens start with, and how many of them it takes.
fn marker(tokens: &[Class], text: &str) -> (Marker, usize) {
    match tokens {
        // The number of an issue that has gone on to the next line.
        [Open, Number, Close, Colon | Comma, ..] | [Number, Close, Colon | Comma, ..] => (Marker::None, 0),
        [OpenSquare, Number, CloseSquare, ..] => (Marker::Square, 3),
        // An engine often loses or misreads one bracket.
        [OpenSquare, Number, Close, ..] | [Open, Number, CloseSquare, ..] => (Marker::Square, 3),
        [Number, CloseSquare, ..] => (Marker::Square, 2),
        [OpenSquare, Capital | Upper | Initials | Lower, rest @ ..] if !text.ends_with(']') || rest.len() < 3 => rest
            .iter()
            .take(7)
            .position(|&class| class == CloseSquare)
            .map_or((Marker::None, 0), |end| (Marker::Key, end + 3)),
        [Number, Stop, ..] => (Marker::Dotted, 2),
        [Number, Close, ..] => (Marker::Round, 2),
        [Open, Number, Close, ..] => (Marker::Round, 3),
        [Number, next, ..] if is_name(*next) && !matches!(next, Comma | Stop | Open | Close | Dash | Semicolon) => {
            (Marker::Bare, 1)
        }
        [Number, See | CapitalSmall | CapitalProse, ..] => (Marker::Bare, 1),
        [Lower | Letter, _, ..] if text.trim_start_matches(['i', 'v', 'x']).starts_with(' ') => (Marker::Bare, 1),
        [Bullet | And, ..] if !text.starts_with(|first: char| first == '&' || first.is_alphabetic()) => {
            (Marker::Bullet, 1)
        }
        _ => (Marker::None, 0),
    }
}

fn is_name(class: Class) -> bool {
    matches!(class, Capital | Upper | Initial | Initials | And | Particle | Others | Editor | Same | Body | Rule)
        || matches!(class, ShortKanji | Katakana | Comma | Stop | Semicolon | Slash | Dash | Open | Close)
}

impl Profile {
    pub fn of(text: &str) -> Self {
        Self::noting(text, None)
    }

    pub(super) fn noting(text: &str, words: Option<&mut Vocabulary>) -> Self {
        let mut scanner = Scanner { rest: text, profile: Self::default(), words };
        let (mut spaces, mut signs) = (0, 0);
        while !scanner.rest.is_empty() {
            let next = scanner.peek();
            let class = if next.is_whitespace() {
                let length = scanner.rest.len();
                while scanner.eat(char::is_whitespace) {}
                spaces += length - scanner.rest.len();
                scanner.profile.gaps += u32::from(next == ' ' && length - scanner.rest.len() > 2);
                continue;
            } else if is_letter(next) {
                scanner.word()
            } else if next.is_ascii_digit() {
                scanner.number()
            } else if let Some(kind) = script(next) {
                scanner.run(kind)
            } else {
                signs += 1;
                scanner.sign()
            };
            scanner.profile.tokens.push(class);
        }
        scanner.profile.is_debris = signs >= 12 && 2 * signs > text.len() - spaces
            || signs >= LEADER.len() && scanner.profile.tokens.windows(LEADER.len()).any(|run| run == LEADER);
        scanner.profile.summarise(text)
    }

    fn summarise(mut self, text: &str) -> Self {
        let mut ending = text.chars().rev();
        if let ([.., last], Some('-' | '\u{AD}' | '‐' | '¬'), Some(before)) =
            (&mut *self.tokens, ending.next(), ending.next())
            && is_letter(before)
        {
            *last = Hyphen;
        }
        if let [.., Address, last @ Stop] | [.., last @ Address] = &mut *self.tokens
            && ["www.", "//", "-", "_", "="].iter().any(|ending| text.ends_with(ending))
        {
            *last = Hyphen;
        }
        let (marker, length) = marker(&self.tokens, text);
        self.tokens.drain(..length);
        self.marker = marker;
        self.width = width(text) as u32;
        self.first_width =
            text.chars().take_while(|&letter| letter != ' ' && !is_wide(letter)).take(40).count().max(2) as u32;
        self.names = self.tokens.iter().take_while(|&&class| is_name(class)).count();
        let counts = self.tokens.iter().fold([0u8; 4], |counts, class| {
            let is_counted = [
                matches!(class, Prose | CapitalProse),
                matches!(class, Initial | Range | Editor | Locator | Publisher | Venue | City | Address),
                matches!(class, Year),
                // Letter-spaced headings have many tokens, each a single letter.
                !matches!(class, Initials | Letter | Number | Decimal | Stop),
            ];
            std::array::from_fn(|kind| counts[kind].saturating_add(is_counted[kind].into()))
        });
        let words;
        [self.prose, self.cues, self.years, words] = counts;
        let is_clause = matches!(self.tokens.last(), Some(Comma | Hyphen)) || self.years > 0 || self.prose > 0;
        let is_phrase = self.width <= 50 && text.ends_with(char::is_alphabetic);
        if words <= 5 && self.width <= 50 && !is_clause && self.tokens.first() != Some(&Address) {
            self.heading = heading(text);
        } else if words <= 10 && self.years == 0 && self.cues <= 1 && (text.ends_with(':') || is_phrase) {
            let may_be_phrase =
                |&heading: &Heading| heading == Heading::OtherWorks || heading == Heading::Closing && words <= 3;
            self.heading = Some(heading(text)).filter(may_be_phrase).unwrap_or_default();
        }
        self
    }

    /// Whether the row is a number and no more: either a marker, or the last page of the reference above.
    pub fn is_lone_number(&self) -> bool {
        self.tokens.is_empty() && matches!(self.marker, Marker::Dotted | Marker::Round)
    }

    /// Takes a lone number for text.
    pub fn unmark(&mut self) {
        self.tokens.extend([Number, if self.marker == Marker::Dotted { Stop } else { Close }]);
        self.marker = Marker::None;
    }

    /// The class at an index from the start.
    pub fn head(&self, index: usize) -> Class {
        self.tokens.get(index).copied().unwrap_or_default()
    }

    /// The class at an index from the end.
    pub fn tail(&self, index: usize) -> Class {
        self.tokens.len().checked_sub(index + 1).map_or(Edge, |index| self.tokens[index])
    }

    /// Whether the row opens with names and then a year.
    pub fn opens_with_date(&self) -> bool {
        self.names > 0 && self.head(self.names) == Year
    }
}
