//! The part-of-speech tagger and the base-phrase chunker: two taggers in one file, the second reading the first.

use super::features::{Traits, for_chunk, for_part_of_speech};
use super::lexicon::Lexicon;
use super::tags::{CHUNK_STATES, Chunk, PARTS_OF_SPEECH, Pos, chunks};
use shoshi::Result;
use shoshi::lattice::chain::Chain;
use shoshi::store::{Bytes, Container, Format, Section, Tag, le};
use shoshi::tagger::{Name, Tagger};

pub const FORMAT: Format = Format { tag: *b"CHNK", name: "chunker", version: 1 };
pub const LEXICON: Tag = *b"LEXI";
pub const PART_TAGGER: Name = *b"POS";
pub const CHUNK_TAGGER: Name = *b"CHK";

/// Finds the base phrases of English sentences.
pub struct Chunker {
    file: Container,
    lexicon: Section<le::U32>,
    parts: Tagger,
    chunks: Tagger,
}

impl Chunker {
    /// The chunker that ships inside the library.
    pub fn embedded() -> Result<Self> {
        Self::from_bytes(include_bytes!("../../../../models/chunker.model").as_slice().into())
    }

    /// Opens a trained chunker.
    pub fn from_bytes(bytes: Bytes) -> Result<Self> {
        let file = Container::open(bytes, FORMAT)?;
        Ok(Self {
            lexicon: file.section(LEXICON)?,
            parts: Tagger::open(&file, FORMAT, PART_TAGGER, PARTS_OF_SPEECH.len())?,
            chunks: Tagger::open(&file, FORMAT, CHUNK_TAGGER, CHUNK_STATES.len())?,
            file,
        })
    }

    /// A worker for one thread.
    pub(crate) fn worker<'a>(&'a self) -> Worker<'a> {
        let chains = [PARTS_OF_SPEECH.len(), CHUNK_STATES.len()].map(Chain::new);
        Worker { chunker: self, chains, known: Default::default() }
    }
}

pub struct Worker<'a> {
    chunker: &'a Chunker,
    chains: [Chain; 2],
    known: foldhash::HashMap<&'a str, Traits>,
}

impl<'a> Worker<'a> {
    /// The parts of speech of a sentence's words, and its base phrases.
    pub fn analyse(&mut self, words: impl Iterator<Item = &'a str>) -> (Vec<Pos>, Vec<Chunk>) {
        let Chunker { file, lexicon, parts, chunks: phrases } = self.chunker;
        let lexicon = Lexicon(file.get(*lexicon));
        let words: Vec<_> =
            words.map(|word| *self.known.entry(word).or_insert_with(|| Traits::of(word, lexicon))).collect();
        let [first, second] = &mut self.chains;
        let parts = decode(file, parts, first, (0..words.len()).map(|at| for_part_of_speech(&words, at)));
        let states = decode(file, phrases, second, (0..parts.len()).map(|at| for_chunk(&words, parts, at)));
        (parts.iter().map(|&part| PARTS_OF_SPEECH[usize::from(part)].0).collect(), chunks(states))
    }
}

pub fn decode<'a, const COUNT: usize>(
    file: &Container,
    tagger: &Tagger,
    chain: &'a mut Chain,
    positions: impl Iterator<Item = [u64; COUNT]>,
) -> &'a [u8] {
    let weights = tagger.weights(file);
    chain.clear();
    positions.for_each(|features| weights.add(&features, chain.push()));
    chain.best_path(tagger.transitions()).unwrap_or_default()
}
