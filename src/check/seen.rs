//! Every state reached so far, in the order of reaching it, so this is the search's queue as well.

use super::Cap;
use super::index::{Hash, Index};
use std::hint::black_box;

/// A chunk's index above these bits, and a word's index in it below them.
pub type Offset = u32;
pub const START: Offset = 0;
const BATCH_STATES: usize = 128;
const BATCH_WORDS: usize = 4_096;
const CHUNK_BITS: u32 = 16;
const CHUNK_WORDS: usize = 1 << CHUNK_BITS;

/// States that moves have led to, which may or may not be new.
#[derive(Default)]
pub struct Batch {
    /// Each one's hash, its parent, and where its words end.
    states: Vec<(Hash, Offset, usize)>,
    words: Vec<u32>,
}

impl Batch {
    #[inline]
    pub fn push(&mut self, words: &[u32], parent: Offset) {
        self.words.extend_from_slice(words);
        self.states.push((Hash::of(words), parent, self.words.len()));
    }

    pub fn is_full(&self) -> bool {
        self.states.len() >= BATCH_STATES || self.words.len() >= BATCH_WORDS
    }
}

pub struct Seen {
    /// For each state, its parent's offset and then its words.
    chunks: Vec<Vec<u32>>,
    /// The hash only finds candidates. Whole states are compared.
    index: Index,
    pub count: usize,
}

fn split(offset: Offset) -> (usize, usize) {
    ((offset >> CHUNK_BITS) as usize, offset as usize % CHUNK_WORDS)
}

impl Seen {
    pub fn new(start: &[u32]) -> Self {
        let mut seen = Self { chunks: vec![Vec::new()], index: Index::new(), count: 0 };
        seen.keep(start, Hash::of(start), START);
        seen
    }

    /// Empties the batch into this, in order. Returns false at a new state that the cap has no room for.
    pub fn add(&mut self, batch: &mut Batch, cap: Cap) -> bool {
        // These reads do not depend on each other, so the processor waits for them all at once.
        let guesses = batch.states.iter().map(|state| self.index.guess(state.0));
        black_box(guesses.clone().fold(0, |all, offset| all ^ offset));
        black_box(guesses.fold(0, |all, offset| all ^ self.get(offset).1[0]));

        let mut start = 0;
        for (hash, parent, end) in batch.states.drain(..) {
            let words = &batch.words[std::mem::replace(&mut start, end)..end];
            if self.index.contains(hash, |offset| {
                words.iter().zip(self.get(offset).1).all(|(one, other)| one == other)
            }) {
                continue;
            }
            if self.count >= cap.states || self.bytes() >= cap.bytes {
                return false;
            }
            self.keep(words, hash, parent);
        }
        batch.words.clear();
        true
    }

    fn keep(&mut self, words: &[u32], hash: Hash, parent: Offset) {
        if self.chunks.last().is_some_and(|last| !last.is_empty() && last.len() + words.len() >= CHUNK_WORDS)
        {
            self.chunks.push(Vec::with_capacity(CHUNK_WORDS));
        }
        let last = self.chunks.len() - 1;
        let chunk = &mut self.chunks[last];
        self.index.insert(hash, (last << CHUNK_BITS | chunk.len()) as Offset);
        chunk.push(parent);
        chunk.extend_from_slice(words);
        self.count += 1;
    }

    /// A state's parent, and the words that begin with its own.
    pub fn get(&self, offset: Offset) -> (Offset, &[u32]) {
        let (chunk, at) = split(offset);
        (self.chunks[chunk][at], &self.chunks[chunk][at + 1..])
    }

    /// The state that was added after this one, which takes `length` words.
    pub fn after(&self, offset: Offset, length: usize) -> Option<Offset> {
        let (chunk, at) = split(offset);
        match at + 1 + length < self.chunks[chunk].len() {
            true => Some(offset + 1 + length as Offset),
            false => (chunk + 1 < self.chunks.len()).then(|| ((chunk + 1) << CHUNK_BITS) as Offset),
        }
    }

    /// An upper bound.
    fn bytes(&self) -> usize {
        self.chunks.len() * CHUNK_WORDS * size_of::<u32>() + self.count * Index::MOST_BYTES_A_STATE
    }
}
