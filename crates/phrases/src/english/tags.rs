//! Parts of speech and kinds of base phrase. Stored models depend on the order of both.

use std::ops::Range;

/// A part of speech. The Penn Treebank's tags are merged where chunking and mining do not tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pos {
    Noun,
    Plural,
    Name,
    Number,
    Adjective,
    Comparative,
    Adverb,
    Determiner,
    Pronoun,
    Possessive,
    Wh,
    Preposition,
    To,
    Particle,
    Conjunction,
    Modal,
    Base,
    Present,
    Past,
    Participle,
    Gerund,
    Comma,
    Mark,
    Symbol,
}

/// Each part of speech, with the Penn Treebank's tags for it.
pub const PARTS_OF_SPEECH: [(Pos, &str); 24] = [
    (Pos::Noun, "NN FW"),
    (Pos::Plural, "NNS"),
    (Pos::Name, "NNP NNPS"),
    (Pos::Number, "CD LS"),
    (Pos::Adjective, "JJ"),
    (Pos::Comparative, "JJR JJS"),
    (Pos::Adverb, "RB RBR RBS UH"),
    (Pos::Determiner, "DT PDT PRP$"),
    (Pos::Pronoun, "PRP EX"),
    (Pos::Possessive, "POS"),
    (Pos::Wh, "WDT WP WP$ WRB"),
    (Pos::Preposition, "IN"),
    (Pos::To, "TO"),
    (Pos::Particle, "RP"),
    (Pos::Conjunction, "CC"),
    (Pos::Modal, "MD"),
    (Pos::Base, "VB"),
    (Pos::Present, "VBP VBZ"),
    (Pos::Past, "VBD"),
    (Pos::Participle, "VBN"),
    (Pos::Gerund, "VBG"),
    (Pos::Comma, ","),
    (Pos::Mark, ". : ( ) `` ''"),
    (Pos::Symbol, "SYM $ #"),
];

/// A kind of base phrase, as in CoNLL-2000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChunkKind {
    Noun,
    Verb,
    Preposition,
    Subordinator,
    Adjective,
    Adverb,
    Conjunction,
    ListMarker,
    Particle,
    /// One word that is in no phrase.
    Outside,
}

/// The lattice's states. A state that starts with `I` goes on with the phrase that the state before it in this list began.
pub const CHUNK_STATES: [(ChunkKind, &str); 18] = [
    (ChunkKind::Noun, "B-NP"),
    (ChunkKind::Noun, "I-NP"),
    (ChunkKind::Verb, "B-VP"),
    (ChunkKind::Verb, "I-VP"),
    (ChunkKind::Preposition, "B-PP"),
    (ChunkKind::Preposition, "I-PP"),
    (ChunkKind::Subordinator, "B-SBAR"),
    (ChunkKind::Subordinator, "I-SBAR"),
    (ChunkKind::Adjective, "B-ADJP"),
    (ChunkKind::Adjective, "I-ADJP"),
    (ChunkKind::Adverb, "B-ADVP"),
    (ChunkKind::Adverb, "I-ADVP"),
    (ChunkKind::Conjunction, "B-CONJP"),
    (ChunkKind::Conjunction, "I-CONJP"),
    (ChunkKind::ListMarker, "B-LST"),
    (ChunkKind::ListMarker, "I-LST"),
    (ChunkKind::Particle, "B-PRT"),
    (ChunkKind::Outside, "O"),
];

pub fn continues(state: usize) -> bool {
    CHUNK_STATES[state].1.starts_with('I')
}

/// A base phrase, as a range of a sentence's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub kind: ChunkKind,
    pub words: Range<usize>,
}

/// The phrases that a path through the lattice stands for.
pub fn chunks(states: &[u8]) -> Vec<Chunk> {
    let mut start = 0;
    let runs = states.chunk_by(|_, &next| continues(next.into())).map(|run| {
        start += run.len();
        Chunk { kind: CHUNK_STATES[usize::from(run[0])].0, words: start - run.len()..start }
    });
    runs.collect()
}
