//! The pass over the text that makes tokens.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::address::address;
use super::fold::{Folded, Script, fold, fold_ascii_letter, fold_japanese};
use super::gap::Gap;
use super::markup::{Markup, markup};
use super::plain::{self, Padded};
use super::word::{Word, number_length};
use super::{Marks, Pair, Role, Separator, Shape, Token};
use crate::simd::level;

/// Replaces `tokens` with those of `text`, and returns the separator before the first.
///
/// `tokens` never grows past `most`: the last token then takes in the rest of the text. `text` must be under 4 GB.
pub fn tokenize(text: &str, most: usize, tokens: &mut Vec<Token>) -> Separator {
    tokenize_with(level(), text, most, tokens)
}

/// [`tokenize`] with this instruction set.
pub fn tokenize_with(level: Level, text: &str, most: usize, tokens: &mut Vec<Token>) -> Separator {
    // Without vectors the short cut is none, and firmware has no room for it.
    scan(text, most, tokens, Some(level).filter(|level| !level.is_fallback()))
}

#[inline(always)]
fn scan(text: &str, most: usize, tokens: &mut Vec<Token>, short_cut: Option<Level>) -> Separator {
    tokens.clear();
    let mut scanner =
        Scanner { text, tokens, most, word: None, lead: Separator::default(), gap: Gap::START, open: Open::NONE };
    let (padded, mut at) = (Padded::new(text.as_bytes()), 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        at = match short_cut {
            _ if !byte.is_ascii_alphanumeric() => scanner.other(at),
            Some(level) if scanner.word.is_none() => scanner.plain_words(level, &padded, at),
            _ => scanner.ascii_word(at),
        };
    }
    scanner.gap.separator.marks |= Marks::EDGE;
    scanner.end_word();
    scanner.end_gap();
    let lead = scanner.lead;
    close_up_japanese(tokens);
    lead
}

/// The tokens of a text of any length, for callers that may allocate.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    tokenize(text, usize::MAX, &mut tokens);
    tokens
}

/// OCR engines put a space after nearly every kanji. Where most are spaced, those spaces mean nothing.
fn close_up_japanese(tokens: &mut [Token]) {
    let joint = |pair: &[Token]| pair[0].shape.is_japanese() & pair[1].shape.is_japanese();
    let count = |marks| tokens.windows(2).filter(|pair| joint(pair) & (pair[0].after.marks == marks)).count();
    let spaced = count(Marks::SPACE);
    if spaced >= 4 && spaced > count(Marks::NONE) {
        for next in 1..tokens.len() {
            if joint(&tokens[next - 1..=next]) && tokens[next - 1].after.marks == Marks::SPACE {
                tokens[next - 1].after = Separator::default();
            }
        }
    }
}

/// The quotes and brackets that are open, each with the index of its first token. Deeper ones are ignored.
struct Open {
    stack: [(Pair, usize); 6],
    depth: usize,
}

impl Open {
    const NONE: Self = Self { stack: [(Pair::Round, 0); 6], depth: 0 };
}

struct Scanner<'a> {
    text: &'a str,
    tokens: &'a mut Vec<Token>,
    most: usize,
    word: Option<Word>,
    lead: Separator,
    gap: Gap,
    open: Open,
}

impl Scanner<'_> {
    /// Reads words by the short cut for as long as it serves, and at least one. Returns where they end.
    #[inline(always)]
    fn plain_words(&mut self, level: Level, text: &Padded<'_>, start: usize) -> usize {
        self.end_gap();
        let end;
        (end, self.word) = dispatch!(level, simd => plain::read(simd, text, start, self.most, self.tokens));
        if self.word.is_some() {
            return end;
        }
        self.gap.separator = self.tokens.last().map_or(self.lead, |token| token.after);
        self.ascii_word(end)
    }

    /// Reads a run of ASCII letters or digits, or an address, and returns where it ends.
    fn ascii_word(&mut self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let digits = if self.word.is_some_and(|word| word.script == Script::Letters) && !bytes[start].is_ascii_digit() {
            0
        } else {
            number_length(&bytes[start..])
        };
        let script = if digits > 0 { Script::Digits } else { Script::Letters };
        let mut word = self.word_in(script, start);
        if let Some((shape, length)) = address(&bytes[start..]).filter(|_| word.letters == 0) {
            self.push_symbolic(shape, start, start + length);
            return start + length;
        }
        let mut end = start;
        if script == Script::Digits {
            while end < start + digits {
                let digit = match bytes[end] {
                    b'l' | b'I' => b'1',
                    b'O' => b'0',
                    digit => digit,
                };
                word.push(digit.into(), false, false);
                end += 1;
            }
        } else {
            while let Some(&letter) = bytes.get(end).filter(|byte| byte.is_ascii_alphabetic()) {
                let is_capital = letter.is_ascii_uppercase();
                if is_capital && word.is_glued_to(&bytes[end..]) {
                    self.push(Token { end: end as u32, shape: word.shape(), ..word.token });
                    return end;
                }
                word.push(fold_ascii_letter(letter).into(), is_capital, !is_capital);
                end += 1;
            }
        }
        word.token.end = end as u32;
        self.word = Some(word);
        end
    }

    /// Reads one other character or piece of markup, and returns where it ends.
    #[inline(always)]
    fn other(&mut self, start: usize) -> usize {
        let rest = &self.text[start..];
        let Some(character) = rest.chars().next() else { return self.text.len() };
        if matches!(character, ' ' | ',' | '.' | ':' | ';') {
            self.end_word();
            self.gap.push(character);
            return start + 1;
        }
        // A long vowel mark may be one of the dashes for a repeated author.
        if let Some(first) = fold_japanese(character).filter(|_| character != 'ー') {
            return self.japanese_words(first, start);
        }
        match markup(rest) {
            Some((Markup::Tag, length)) => start + length,
            Some((Markup::Character(character), length)) => self.character(character, start, start + length),
            None => self.character(character, start, start + character.len_utf8()),
        }
    }

    /// Reads a run of kanji and kana, which are three bytes each, and returns where it ends.
    #[inline(always)]
    fn japanese_words(&mut self, (script, mut letter): (Script, char), start: usize) -> usize {
        let (mut word, mut end) = (self.word_in(script, start), start);
        loop {
            end += 3;
            word.push(letter.into(), false, false);
            word.token.end = end as u32;
            let Some((script, next)) = self.text[end..].chars().next().and_then(fold_japanese) else { break };
            if script != word.script || script == Script::Kanji {
                self.push(Token { shape: word.shape(), ..word.token });
                self.end_gap();
                word = Word::new(script, end);
            }
            letter = next;
        }
        self.word = Some(word);
        end
    }

    fn character(&mut self, character: char, start: usize, end: usize) -> usize {
        // Text from TeX's PDFs has accents as characters of their own, before their letters: `Tur´an`.
        if matches!(character, '´' | '¨' | '˜' | 'ˆ' | 'ˇ' | '˘' | '˙' | '˚' | '˝' | '¸')
            && self.text[end..].starts_with(|next: char| next.is_ascii_alphabetic())
            || matches!(character, '`' | '^')
                && self.word.is_some()
                && self.text[end..].starts_with(['a', 'e', 'i', 'o', 'u'])
        {
            return end;
        }
        if let Some((pair, role)) = Pair::of(character) {
            return self.enclosing(pair, role, end);
        }
        if let Some(end) = self.author_dashes(start).or_else(|| self.word_break(character, end)) {
            return end;
        }
        self.push_folded(character, start, end);
        end
    }

    #[inline(always)]
    fn push_folded(&mut self, character: char, start: usize, end: usize) {
        fold(
            character,
            #[inline(always)]
            |folded| match folded {
                Folded::Word { script, letter, upper, lower } => {
                    let mut word = self.word_in(script, start);
                    word.push(letter as u32, upper, lower);
                    word.token.end = end as u32;
                    self.word = Some(word);
                }
                Folded::Mark(mark) => {
                    self.end_word();
                    self.gap.push(mark);
                }
                Folded::Invisible => self.word.iter_mut().for_each(|word| word.token.end = end as u32),
            },
        );
    }

    /// Takes the current word if it goes on in this script, or else starts another.
    #[inline(always)]
    fn word_in(&mut self, script: Script, start: usize) -> Word {
        if let Some(word) = self.word.take_if(|word| word.script == script && script != Script::Kanji) {
            return word;
        }
        self.end_word();
        self.end_gap();
        Word::new(script, start)
    }

    #[inline(always)]
    fn end_word(&mut self) {
        if let Some(word) = self.word.take() {
            self.push(Token { shape: word.shape(), ..word.token });
        }
    }

    #[inline(always)]
    fn end_gap(&mut self) {
        let separator = core::mem::replace(&mut self.gap, Gap::EMPTY).separator;
        *self.tokens.last_mut().map_or(&mut self.lead, |token| &mut token.after) = separator;
    }

    #[inline(always)]
    fn push(&mut self, token: Token) {
        let full = self.tokens.len() >= self.most;
        match self.tokens.last_mut() {
            // One character, such as `½`, may fold to several words, and tokens must not overlap.
            Some(last) if full || token.start < last.end => last.end = token.end,
            _ => self.tokens.push(token),
        }
    }

    /// Adds a token whose letters do not matter.
    fn push_symbolic(&mut self, shape: Shape, start: usize, end: usize) {
        let key = shape as u32;
        self.push(Token { start: start as u32, end: end as u32, key, head: key, tail: key, shape, ..Token::default() });
    }

    /// Dashes or underscores before any word but a list number stand for the previous author.
    #[inline]
    fn author_dashes(&mut self, start: usize) -> Option<usize> {
        if self.word.is_some() || self.tokens.len() > 1 || self.tokens.iter().any(|token| !token.shape.is_number()) {
            return None;
        }
        let rest = &self.text[start..];
        let is_dash = |c| matches!(c, '-' | '_' | '‐'..='―' | '−' | '─' | '━' | '⸺' | '⸻' | 'ー' | '－' | '＿');
        let (dashes, after) = rest.split_at(rest.len() - rest.trim_start_matches(is_dash).len());
        // A single short dash before a word is a bullet.
        let is_short = dashes.chars().count() == 1 && !dashes.starts_with(['⸺', '⸻']);
        if dashes.is_empty() || is_short && after.trim_start().starts_with(char::is_alphabetic) {
            return None;
        }
        self.end_gap();
        self.push_symbolic(Shape::Dashes, start, start + dashes.len());
        Some(start + dashes.len())
    }

    /// Skips the hyphen and white space of a word broken at a line's end: `per- meability`.
    #[inline]
    fn word_break(&self, character: char, end: usize) -> Option<usize> {
        if !matches!(character, '-' | '‐' | '\u{ad}' | '¬') || !self.word.is_some_and(|word| word.has_lower) {
            return None;
        }
        let rest = self.text[end..].trim_start();
        let next = self.text.len() - rest.len();
        (next > end && rest.starts_with(char::is_lowercase)).then_some(next)
    }

    /// Reads a quote or bracket that ends at `end`, and marks the tokens of each pair that closes.
    fn enclosing(&mut self, mut pair: Pair, role: Role, mut end: usize) -> usize {
        let follows_word = self.word.is_some_and(|word| word.script == Script::Letters);
        self.end_word();
        let next = self.text[end..].chars().next().unwrap_or(' ');
        if pair == Pair::Single && matches!(Pair::of(next), Some((Pair::Single, _))) {
            (pair, end) = (Pair::Double, end + next.len_utf8());
        }
        let Open { stack, depth } = &mut self.open;
        let opener = stack[..*depth].iter().rposition(|&(open, _)| open == pair);
        if pair == Pair::Single && follows_word && (opener.is_none() || next.is_alphabetic()) {
            self.gap.push('\'');
            return end;
        }
        // A quote between a lone space and a word opens an inner pair.
        let opens_inner = self.gap.separator.marks == Marks::SPACE && next.is_alphanumeric();
        self.gap.push(pair.folded(role));
        match (role, opener) {
            (Role::Closes | Role::Either, Some(level)) if role == Role::Closes || !opens_inner => {
                for token in self.tokens.iter_mut().skip(stack[level].1) {
                    *(if pair.is_bracket() { &mut token.bracket } else { &mut token.quote }) = pair as u8;
                }
                *depth = level;
            }
            (Role::Opens | Role::Either, _) if *depth < stack.len() => {
                stack[*depth] = (pair, self.tokens.len());
                *depth += 1;
            }
            _ => {}
        }
        end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<&str> {
        tokens(text).iter().map(|token| &text[token.range()]).collect()
    }

    /// All that features can see of the tokens.
    fn seen(text: &str) -> Vec<Token> {
        tokens(text).into_iter().map(|token| Token { start: 0, end: 0, ..token }).collect()
    }

    #[test]
    fn words_keep_the_callers_offsets() {
        assert_eq!(words("Müller, J. (2011a)"), ["Müller", "J", "2011", "a"]);
        assert_eq!(words("𠮷田：データの話，１２頁"), ["𠮷", "田", "データ", "の", "話", "１２", "頁"]);
        assert_eq!(words("———. Title"), ["———", "Title"]);
        assert_eq!(words("- Smith"), ["Smith"]);
        assert_eq!(words("MacKay andF. beyondMcGraw"), ["MacKay", "and", "F", "beyond", "McGraw"]);
    }

    #[test]
    fn addresses_are_one_word() {
        assert_eq!(words("(see https://a.org/x_(y)/1)."), ["see", "https://a.org/x_(y)/1"]);
        assert_eq!(words("https://doi.org/10.5555/a(1)<06:G>2;2."), ["https://doi.org", "10.5555/a(1)<06:G>2;2"]);
    }

    #[test]
    fn pasted_text_reads_as_clean_text() {
        for (pasted, clean) in [
            ("Eﬃcient ﬂow", "Efficient flow"),
            ("Lefe\u{300}vre, E\u{301}.", "Lefèvre, É."),
            ("inter\u{ad}gene\u{200b}ration", "intergeneration"),
            ("per-\nmeability of\r\n  walls", "permeability of walls"),
            ("Ｖｏｌ．４２，ﾃﾞｰﾀ", "Vol.42,データ"),
            ("<i>Tom</i> &amp; J&eacute;r&ocirc;me", "Tom & Jérôme"),
            ("古 文 書 画 像", "古文書画像"),
            ("(l998) 2l, 1O5-l22 Oxford", "(1998) 21, 105-122 Oxford"),
            ("Tur´an, th´eor`eme f¨ur", "Turán, théorème für"),
            ("``A title,'' 3--4", "“A title,” 3–4"),
        ] {
            assert_eq!(seen(pasted), seen(clean), "{pasted}");
        }
    }

    #[test]
    fn only_closed_pairs_mark_their_words() {
        let quoted = |text| tokens(text).iter().map(|token| u8::from(token.quote > 0)).collect::<Vec<_>>();
        assert_eq!(quoted("O'Neil, ‘Bob's \"big\" day’, Press"), [0, 0, 1, 1, 1, 1, 0]);
        assert_eq!(quoted("林「本『続』話」誌"), [0, 1, 1, 1, 0]);
        assert_eq!(quoted("林「本"), [0, 0]);
    }

    #[test]
    fn the_short_cut_changes_nothing() {
        const PIECES: &str = "a|of|Smith|IEEE|McKay|l|I|O|In|permeabilities|Donaudampfschifffahrt|0|7|1998|12345678|10.|5555/|\
            http://|www.| | | |, |. |.|-|., |: |–|/|;| & |&amp;|(|)|\"|'|é|\u{301}|\0|\n|書|データ|ー|½|<i>";
        let (pieces, mut random) = (PIECES.split('|').collect::<Vec<_>>(), fastrand::Rng::with_seed(1));
        for _ in 0..20_000 {
            let text: String = (0..random.usize(..40)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let (most, mut slow, mut fast) = (random.usize(1..40), Vec::new(), Vec::new());
            let lead = scan(&text, most, &mut slow, None);
            for level in crate::simd::levels() {
                assert_eq!((scan(&text, most, &mut fast, Some(level)), &fast), (lead, &slow), "{text:?}");
            }
        }
    }

    #[test]
    fn the_last_token_takes_what_does_not_fit() {
        let mut tokens = Vec::new();
        tokenize("a b c d.", 2, &mut tokens);
        assert_eq!(tokens.iter().map(Token::range).collect::<Vec<_>>(), [0..1, 2..7]);
    }
}
