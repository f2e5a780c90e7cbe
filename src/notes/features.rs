//! What the tagger sees of a word: itself, its neighbours, and what lies ahead and behind in its clause.

use crate::language::{NOTE_EARLIER, NOTE_SAME_WORK, NOTE_SIGNAL};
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
struct Reach([u8; 7]);

const YEAR: usize = 0;
const NUMBER: usize = 1;
const POINTER: usize = 2;
const QUOTE: usize = 3;
const PROSE: usize = 4;
const SOURCE: usize = 5;
const EDGE: usize = 6;

impl Reach {
    const AT_EDGE: Self = Self([u8::MAX, u8::MAX, u8::MAX, u8::MAX, u8::MAX, u8::MAX, 0]);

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
        self.0[..EDGE].iter().fold(0, |kinds, &distance| kinds << 1 | u64::from(distance < 40))
    }
}

#[derive(Clone, Copy)]
struct Word {
    token: Token,
    sense: Sense,
    is_year: bool,
    ahead: Reach,
    behind: Reach,
    /// A summary of the run of words without punctuation that it is in.
    segment: u64,
    /// The index of the first word after that run.
    segment_end: u32,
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
    ahead: Reach::AT_EDGE,
    behind: Reach::AT_EDGE,
    segment: 0,
    segment_end: u32::MAX,
};

/// A note's words, with what is known of their surroundings.
#[derive(Default)]
pub struct Outline {
    pub tokens: Vec<Token>,
    lead: Separator,
    words: Vec<Word>,
}

impl Outline {
    /// Reads another text.
    pub fn read(&mut self, text: &str) {
        self.lead = tokenize(text, usize::MAX, &mut self.tokens);
        self.words.clear();
        let mut numerals = 0;
        for token in &self.tokens {
            numerals = if token.shape == Shape::KanjiNumeral { numerals + 1 } else { 0 };
            let is_year = token.shape == Shape::Year || numerals == 4;
            self.words.push(Word { token: *token, sense: Sense::of(token, text), is_year, ..NO_WORD });
        }
        let words = &mut self.words;
        for index in 1..words.len() {
            if !ends_clause(&words[index - 1], &words[index]) {
                words[index].behind = words[index - 1].behind.past(&words[index - 1]);
            }
        }
        for index in (1..words.len()).rev() {
            if !ends_clause(&words[index - 1], &words[index]) {
                words[index - 1].ahead = words[index].ahead.past(&words[index]);
            }
        }
        let mut end = 0;
        for segment in words.chunk_by_mut(|word, _| !ends_segment(&word.token)) {
            end += segment.len() as u32;
            let summary = summarise(segment);
            segment.iter_mut().for_each(|word| (word.segment, word.segment_end) = (summary, end));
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
    }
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
