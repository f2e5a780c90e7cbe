//! A page that is held until its blocks can be put in reading order.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::read::{PageSink, Rect};

/// A page with more words than this is passed on in parts.
const MOST_WORDS: usize = 1 << 18;

#[derive(Default)]
pub struct Blocks {
    /// The place of each block's id in the document's reading order.
    pub ranks: HashMap<String, u32>,
    text: String,
    /// An empty range ends a line.
    words: Vec<(Range<usize>, Option<Rect>)>,
    blocks: Vec<Block>,
}

#[derive(Default)]
struct Block {
    id: String,
    /// The id of the block that follows, if this one names it.
    next: String,
    first_word: usize,
}

impl Blocks {
    pub fn start_block(&mut self, id: String, next: String) {
        self.blocks.push(Block { id, next, first_word: self.words.len() });
    }

    pub fn word(&mut self, text: &str, rect: Option<Rect>) {
        if !text.is_empty() {
            self.text.push_str(text);
            self.words.push((self.text.len() - text.len()..self.text.len(), rect));
        }
    }

    pub fn end_line(&mut self, sink: &mut dyn PageSink) {
        self.words.push((0..0, None));
        if self.words.len() + self.blocks.len() + self.text.len() / 64 > MOST_WORDS {
            self.pass_on(sink);
        }
    }

    pub fn end_page(&mut self, sink: &mut dyn PageSink) {
        self.pass_on(sink);
        sink.end_page();
    }

    /// Gives `sink` what is held, which may be all of a page that was cut off.
    pub fn pass_on(&mut self, sink: &mut dyn PageSink) {
        self.blocks.insert(0, Block::default());
        for at in self.order() {
            let end = self.blocks.get(at + 1).map_or(self.words.len(), |next| next.first_word);
            for (range, rect) in &self.words[self.blocks[at].first_word..end] {
                if range.is_empty() { sink.end_line() } else { sink.word(&self.text[range.clone()], *rect) }
            }
        }
        self.text.clear();
        self.words.clear();
        self.blocks.clear();
    }

    /// By rank, where a block without one stays after the block before it; and then each chain of `next` from its head.
    fn order(&self) -> Vec<usize> {
        let mut rank = None;
        let ranks = self.blocks.iter().map(|block| {
            rank = self.ranks.get(&block.id).copied().or(rank);
            rank
        });
        let mut ranked: Vec<_> = ranks.zip(0..).collect();
        ranked.sort_unstable();
        let followers: HashSet<&str> =
            self.blocks.iter().map(|block| &*block.next).filter(|id| !id.is_empty()).collect();
        let places: HashMap<&str, usize> = self.blocks.iter().map(|block| &*block.id).zip(0..).collect();
        let all = ranked.iter().map(|&(_, at): &(_, usize)| at);
        let heads = all.clone().filter(|&at| !followers.contains(&*self.blocks[at].id));
        let (mut order, mut is_taken) = (Vec::new(), vec![false; self.blocks.len()]);
        // A chain that runs in a circle has no head.
        for head in heads.chain(all) {
            let mut next = Some(head);
            while let Some(at) = next.filter(|&at| !std::mem::replace(&mut is_taken[at], true)) {
                order.push(at);
                next = followers.get(&*self.blocks[at].next).and_then(|id| places.get(id)).copied();
            }
        }
        order
    }
}
