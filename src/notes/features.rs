//! What the tagger sees of a word: itself, its neighbours, and what lies ahead and behind in its clause.

use crate::dictionary::{Dictionary, Kinds};
use crate::language::{NOTE_EARLIER, NOTE_PROSE, NOTE_SAME_WORK, NOTE_SIGNAL};
use crate::lists::features::bucket;
use crate::lists::lexicon::{Class, extend, word_class};
use crate::tagger::{combine, feature};
use crate::text::{Marks, Separator, Shape, Token, tokenize};

/// What a word means, whatever its language. The numbers are part of the model.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Sense {
    #[default]
    Unknown,
    Prose,
    Small,
    Signal,
    Same,
    Earlier,
    Number,
    Role,
    Source,
    Place,
    Month,
    Contact,
    Joint,
}

impl Sense {
    fn of(token: &Token, text: &str) -> Self {
        let (word, onwards) = (&text[token.range()], &text[token.start as usize..]);
        match () {
            () if token.shape.is_number() || token.shape == Shape::Initial => return Self::Unknown,
            () if NOTE_SIGNAL.after(onwards).is_some() => return Self::Signal,
            () if NOTE_EARLIER.after(onwards).is_some() => return Self::Earlier,
            () if NOTE_SAME_WORK.after(onwards).is_some() => return Self::Same,
            () if token.shape == Shape::Hiragana => return if word.len() > 3 { Self::Prose } else { Self::Small },
            () if token.shape.is_japanese() => return Self::Unknown,
            () if NOTE_PROSE.has(word) => return Self::Prose,
            () => {}
        }
        match word_class(word.bytes().fold(0, |hash, byte| extend(hash, byte.to_ascii_lowercase()))) {
            Some(Class::Prose) => Self::Prose,
            Some(Class::Small | Class::In) => Self::Small,
            Some(Class::Locator) => Self::Number,
            Some(Class::Editor) => Self::Role,
            Some(Class::Publisher | Class::Venue | Class::Online) => Self::Source,
            Some(Class::City) => Self::Place,
            Some(Class::Month) => Self::Month,
            Some(Class::Contact) => Self::Contact,
            Some(Class::And | Class::Particle | Class::Others) => Self::Joint,
            _ => Self::Unknown,
        }
    }
}

/// How many words away the nearest of each kind is, in one direction and within the clause.
#[derive(Clone, Copy)]
struct Reach([u8; EDGE + 1]);

const YEAR: usize = 0;
const NUMBER: usize = 1;
const POINTER: usize = 2;
const QUOTE: usize = 3;
const PROSE: usize = 4;
const SOURCE: usize = 5;
const SIGNAL: usize = 6;
const PERSON: usize = 7;
const EDGE: usize = 8;

impl Reach {
    const AT_EDGE: Self = {
        let mut distances = [u8::MAX; _];
        distances[EDGE] = 0;
        Self(distances)
    };

    /// The reach of the word beyond `word`.
    fn past(mut self, word: &Word) -> Self {
        let Token { shape, quote, .. } = word.token;
        let is_kind = [
            word.is_year,
            shape.is_number() || shape == Shape::KanjiNumeral,
            matches!(word.sense, Sense::Earlier | Sense::Same),
            quote > 0,
            word.sense == Sense::Prose && quote == 0 && !shape.has_capital(),
            matches!(word.sense, Sense::Source | Sense::Place | Sense::Role) || shape >= Shape::Url,
            word.sense == Sense::Signal,
            word.opens_name,
            false,
        ];
        for (distance, is_kind) in self.0.iter_mut().zip(is_kind) {
            *distance = if is_kind { 1 } else { distance.saturating_add(1) };
        }
        self
    }

    fn code(self, kind: usize) -> u64 {
        bucket(self.0[kind], &[1, 2, 3, 5, 8, 13, 22, 40, 255]).into()
    }

    /// Which kinds are in reach at all.
    fn kinds(self) -> u64 {
        self.0[..SIGNAL].iter().fold(0, |kinds, &distance| kinds << 1 | u64::from(distance < 40))
    }
}

#[derive(Clone, Copy)]
struct Word {
    token: Token,
    sense: Sense,
    is_year: bool,
    /// The dictionary's lists of names and common words that have it.
    lists: Kinds,
    /// It looks like the start of a person's whole name.
    opens_name: bool,
    /// The kinds of the nearest quotes behind and ahead in its clause, which tell books from articles, or 0.
    quotes: [u8; 2],
    ahead: Reach,
    behind: Reach,
    /// A summary of the run of words without punctuation that it is in.
    segment: u64,
    /// The index of the first word after that run.
    segment_end: u32,
}

impl Word {
    fn nearest_quote(&self, side: usize) -> u8 {
        if self.token.quote > 0 { self.token.quote } else { self.quotes[side] }
    }
}

const NO_WORD: Word = Word {
    token: Token {
        start: 0,
        end: 0,
        key: 0,
        head: 0,
        tail: 0,
        after: Separator { key: 1, marks: Marks::EDGE },
        shape: Shape::Edge,
        quote: 0,
        bracket: 0,
    },
    sense: Sense::Unknown,
    is_year: false,
    lists: Kinds(0),
    opens_name: false,
    quotes: [0; 2],
    ahead: Reach::AT_EDGE,
    behind: Reach::AT_EDGE,
    segment: 0,
    segment_end: u32::MAX,
};

/// What punctuation alone says of a word and the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joint {
    Free,
    /// They are in one quotation, or in one quoted title.
    Quoted,
    /// A semicolon parts it from the numbers of a work.
    Parted,
}

/// A note's words, with what is known of their surroundings.
#[derive(Default)]
pub struct Outline {
    pub tokens: Vec<Token>,
    lead: Separator,
    words: Vec<Word>,
}

impl Outline {
    /// Reads another text.
    pub fn read(&mut self, text: &str, dictionary: Dictionary<'_>) {
        self.lead = tokenize(text, usize::MAX, &mut self.tokens);
        self.words.clear();
        let mut numerals = 0;
        for (index, token) in self.tokens.iter().enumerate() {
            numerals = if token.shape == Shape::KanjiNumeral { numerals + 1 } else { 0 };
            let is_year = token.shape == Shape::Year || numerals == 4;
            let (sense, lists) = (Sense::of(token, text), lists(&self.tokens[index..], dictionary));
            self.words.push(Word { token: *token, sense, is_year, lists, ..NO_WORD });
        }
        let words = &mut self.words;
        for index in 1..words.len() {
            words[index - 1].opens_name = opens_name(&words[index - 1], &words[index]);
        }
        for index in 1..words.len() {
            if !ends_clause(&words[index - 1], &words[index]) {
                words[index].behind = words[index - 1].behind.past(&words[index - 1]);
                words[index].quotes[0] = words[index - 1].nearest_quote(0);
            }
        }
        for index in (1..words.len()).rev() {
            if !ends_clause(&words[index - 1], &words[index]) {
                words[index - 1].ahead = words[index].ahead.past(&words[index]);
                words[index - 1].quotes[1] = words[index].nearest_quote(1);
            }
        }
        let mut end = 0;
        for segment in words.chunk_by_mut(|word, _| !ends_segment(&word.token)) {
            end += segment.len() as u32;
            let summary = summarise(segment);
            segment.iter_mut().for_each(|word| (word.segment, word.segment_end) = (summary, end));
        }
    }

    /// How a word is joined to the one before.
    pub fn joint(&self, index: usize) -> Joint {
        let Some([back, word]) = index.checked_sub(1).and_then(|start| self.words[start..].first_chunk()) else {
            return Joint::Free;
        };
        let (marks, Token { shape, quote, bracket, .. }) = (back.token.after.marks, word.token);
        let is_numbered = back.token.shape.is_number() || back.behind.0[NUMBER] < 32;
        let is_enclosed = bracket > 0 && back.token.bracket > 0 && !marks.has(Marks::CLOSE);
        let opens = match word.sense {
            Sense::Source | Sense::Number => false,
            Sense::Prose | Sense::Small | Sense::Signal | Sense::Same | Sense::Joint => true,
            _ => shape.has_capital() || shape.is_japanese(),
        };
        match () {
            () if quote > 0 && quote == back.token.quote && !marks.has(Marks::QUOTE) => Joint::Quoted,
            () if marks.has(Marks::SEMICOLON)
                && is_numbered
                && opens
                && !is_enclosed
                && back.token.shape != Shape::Initial =>
            {
                Joint::Parted
            }
            () => Joint::Free,
        }
    }

    /// Replaces `features` with those of a word. Their order is part of the model.
    pub fn describe(&self, index: usize, features: &mut Vec<u64>) {
        let at = |index: usize| self.words.get(index).unwrap_or(&NO_WORD);
        let [far_back, back, word, next, far, farther] =
            [-2, -1, 0, 1, 2, 3].map(|step| at(index.wrapping_add_signed(step)));
        let gap = if index == 0 { self.lead } else { back.token.after };
        let (before, after) = (u64::from(gap.key), u64::from(word.token.after.key));
        let key = |word: &Word| match word.token.shape {
            shape if shape.is_number() || shape >= Shape::Url || shape == Shape::KanjiNumeral => shape as u64,
            _ => word.token.key.into(),
        };
        let class = |word: &Word| (word.token.shape as u64) << 8 | word.sense as u64;
        let outline = |word: &Word| class(word) << 16 | u64::from(word.token.after.marks.0);
        let within = |word: &Word| u64::from(word.token.quote > 0) << 1 | u64::from(word.token.bracket > 0);
        let marks = u64::from(gap.marks.0);
        let (ahead, behind) = (word.ahead, word.behind);
        let following = at(word.segment_end as usize);
        let opens_segment = u64::from(index == 0 || ends_segment(&back.token));
        // Where a citation could start, what lies ahead counts for more.
        let opening =
            opens_segment | u64::from(back.token.shape.is_lower() || back.token.shape == Shape::Hiragana) << 1;

        features.clear();
        let mut add = |values: &[u64]| {
            features.push(feature(features.len() as u32, values.iter().fold(0, |all, &value| combine(all, value))));
        };
        add(&[key(word)]);
        add(&[key(word), word.token.shape as u64, u64::from(word.token.after.marks.0)]);
        add(&[key(word), marks]);
        add(&[key(back), marks]);
        add(&[key(next)]);
        add(&[key(back), key(word)]);
        add(&[key(word), key(next)]);
        add(&[key(far_back), key(back), opening]);
        add(&[key(far), opening]);
        add(&[if word.token.shape.is_number() { 0 } else { word.token.tail.into() }, word.token.shape as u64]);
        add(&[class(word), before]);
        add(&[class(word), after]);
        add(&[class(back), before, class(word)]);
        add(&[marks, outline(word), class(next)]);
        add(&[outline(far_back), outline(back), opening]);
        add(&[opening, outline(word), outline(next)]);
        add(&[opening, outline(next), outline(far)]);
        add(&[opening, word.token.shape as u64, next.token.shape as u64, class(far), class(farther)]);
        add(&[within(back), within(word), within(next), class(word)]);
        add(&[word.segment, opens_segment, within(word)]);
        add(&[word.segment, marks, opens_segment]);
        add(&[following.segment, opening]);
        add(&[following.segment & 0xFF, word.segment & 0xFF, opening]);
        add(&[if opens_segment == 1 { back.segment } else { 0 }, marks]);
        add(&[class(following), opening, word.segment & 0xFF]);
        add(&[ahead.kinds(), opening, word.token.shape as u64]);
        add(&[ahead.kinds(), behind.kinds()]);
        add(&[behind.kinds(), marks, word.token.shape as u64]);
        add(&[ahead.kinds(), ahead.code(EDGE), behind.code(EDGE).min(2)]);
        add(&[ahead.code(YEAR), ahead.code(PROSE), opening]);
        add(&[ahead.code(NUMBER), ahead.code(EDGE), opening]);
        add(&[ahead.code(POINTER), opening]);
        add(&[ahead.code(QUOTE), ahead.code(PROSE), opening, within(word)]);
        add(&[ahead.code(SOURCE), ahead.code(YEAR), opening]);
        add(&[behind.code(PROSE), ahead.code(PROSE), within(word)]);
        add(&[behind.code(YEAR), behind.code(NUMBER), opening]);
        add(&[behind.code(POINTER), class(word)]);

        // Where prose runs into a name with no mark between, only the words themselves can tell.
        let known = |word: &Word| u64::from(word.lists.0) << 16 | class(word);
        let ending = |word: &Word| u64::from(word.token.after.marks.0);
        let rest = u64::from(word.segment_end).saturating_sub(index as u64).min(5);
        add(&[known(word), opening]);
        add(&[known(back), marks, known(word)]);
        add(&[known(word), ending(word), known(next)]);
        add(&[class(far_back), known(back), marks, rest]);
        add(&[known(word), ending(word), next.lists.0.into(), ending(next), opening]);
        add(&[class(back), opening, rest, word.segment >> 16, word.token.shape as u64, word.opens_name.into()]);
        add(&[back.token.tail.into(), back.token.shape as u64, marks, word.token.shape.has_capital().into()]);
        add(&[key(far_back), back.token.shape as u64, marks, rest]);
        add(&[ahead.code(PERSON), rest, opening, word.opens_name.into()]);
        add(&[ahead.code(PERSON), behind.code(PERSON), behind.code(NUMBER).min(3), word.token.shape.is_lower().into()]);
        add(&[ahead.code(SIGNAL), ahead.code(NUMBER), opening]);
        add(&[behind.code(SIGNAL), behind.code(PERSON), opening, word.opens_name.into()]);
        // A semicolon parts works if the clause before it was one, and names if it was not.
        add(&[marks, back.behind.kinds(), back.token.shape.is_number().into(), word.token.shape.is_number().into()]);
        add(&[self.joint(index) as u64, word.token.shape as u64]);
        // A work has one title and one year, so a second of each starts another.
        add(&[behind.code(YEAR).min(5), behind.code(QUOTE).min(7), ahead.code(QUOTE).min(5), marks, within(word)]);
        let (quotes, is_dated) = (u16::from_le_bytes(word.quotes).into(), u64::from(behind.0[YEAR] < behind.0[QUOTE]));
        add(&[quotes, is_dated, marks, within(word)]);
        add(&[quotes, is_dated, ahead.code(QUOTE).min(5), within(word), opens_segment]);
        add(&[behind.code(YEAR).min(5), ahead.code(YEAR), word.opens_name.into(), marks]);
        add(&[behind.code(EDGE).min(2), ahead.code(PROSE), known(word), next.token.shape as u64]);
        add(&[marks, within(back), within(word), back.behind.code(NUMBER), word.token.shape as u64]);
    }
}

/// The lists that have the first of some words. A name in kanji takes two.
fn lists(tokens: &[Token], dictionary: Dictionary<'_>) -> Kinds {
    const NAMES: u16 = Kinds::FAMILY.0 | Kinds::GIVEN.0;
    let (length, wanted) = match tokens[0].shape {
        Shape::Kanji | Shape::KanjiNumeral => (2, Kinds::FAMILY.0 | Kinds::COMMON.0),
        Shape::Initial => return Kinds(0),
        shape if shape.has_capital() => (1, NAMES | Kinds::COMMON.0 | Kinds::PLACE.0),
        Shape::Lower | Shape::Katakana => (1, Kinds::COMMON.0),
        _ => return Kinds(0),
    };
    Kinds(tokens.get(..length).map_or(0, |words| dictionary.kinds_of(words).0 & wanted))
}

fn opens_name(word: &Word, next: &Word) -> bool {
    let is_given = word.lists.has(Kinds::GIVEN) && word.sense == Sense::Unknown;
    (word.token.shape == Shape::Initial || is_given) && !ends_segment(&word.token) && next.token.shape.has_capital()
}

fn ends_segment(token: &Token) -> bool {
    let is_initial = token.shape == Shape::Initial;
    let weak = Marks::SPACE | Marks::DASH | Marks::JOINER | if is_initial { Marks::STOP } else { Marks::NONE };
    token.after.marks.without(weak) != Marks::NONE
}

/// Whether a semicolon, or a stop that surely ends a sentence, parts two words.
fn ends_clause(word: &Word, next: &Word) -> bool {
    let Token { after: Separator { marks, .. }, shape, start, end, .. } = word.token;
    let is_closed = shape.is_number() || marks.has(Marks::CLOSE) || shape == Shape::Lower && end - start > 5;
    let opens = next.token.shape.has_capital() && matches!(next.sense, Sense::Prose | Sense::Signal | Sense::Same);
    let is_sentence =
        shape.is_japanese() || opens || is_closed && word.behind.0[PROSE] < 12 && next.token.shape.has_capital();
    marks.has(Marks::SEMICOLON) || marks.has(Marks::STOP) && is_sentence
}

/// The low byte has a segment's length and its share of small words; the rest, its senses and how it ends.
fn summarise(segment: &[Word]) -> u64 {
    let count = |test: fn(&Word) -> bool| segment.iter().filter(|word| test(word)).count();
    let lower = count(|word| word.token.shape.is_lower() || word.token.shape == Shape::Hiragana);
    let low = [
        (bucket(segment.len(), &[2, 3, 5, 8, 14]), 3),
        (bucket(10 * lower / segment.len(), &[1, 4, 7]), 2),
        (bucket(count(|word| word.sense == Sense::Prose), &[1, 2]), 2),
        (u8::from(count(|word| word.token.shape.is_number()) > 0), 1),
    ];
    let low = low.iter().fold(0, |all, &(value, bits)| all << bits | u64::from(value));
    let has_initial = count(|word| word.token.shape == Shape::Initial) > 0;
    let ending = segment.last().map_or(0, |word| word.token.after.marks.without(Marks::SPACE).0);
    low | u64::from(has_initial) << 8 | u64::from(ending) << 16
}
