//! Every state reached so far, in the order of reaching it, so this is the search's queue as well.
//!
//! A state is a list of words. No state may be the start of another, since their lengths are not stored.

use super::Cap;
use hashbrown::HashTable;

/// A chunk's index is in the high bits, and a word's index in that chunk is in the low ones.
pub type Offset = u32;
pub const START: Offset = 0;
const CHUNK_BITS: u32 = 16;
const CHUNK_WORDS: usize = 1 << CHUNK_BITS;
/// Growing one table of many is a short pause, and needs little spare memory.
const TABLES: usize = 64;
/// A table that has just grown is seven sixteenths full, at nine bytes a slot.
const MOST_INDEX_BYTES_A_STATE: usize = 22;

pub struct Seen {
    /// Each state is its parent's offset and then its words.
    chunks: Vec<Vec<u32>>,
    /// A hash only finds candidates. Whole states are compared.
    tables: [HashTable<(u32, Offset)>; TABLES],
    pub count: usize,
}

fn split(offset: Offset) -> (usize, usize) {
    ((offset >> CHUNK_BITS) as usize, offset as usize % CHUNK_WORDS)
}

/// Gives the state's table, and its hash within that table.
fn hash_of(words: &[u32]) -> (usize, u32) {
    const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
    let hash = words
        .iter()
        .fold(0, |hash: u64, word| (hash.rotate_left(26) ^ u64::from(*word)).wrapping_mul(SPREAD));
    ((hash >> 26) as usize % TABLES, (hash >> 32) as u32)
}

/// The table reads both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Seen {
    pub fn new(start: &[u32]) -> Self {
        let mut seen =
            Self { chunks: vec![Vec::new()], tables: std::array::from_fn(|_| HashTable::new()), count: 0 };
        seen.add(start, START, Cap::COMMAND);
        seen
    }

    /// Returns false for a new state that the cap has no room for.
    #[inline]
    pub fn add(&mut self, words: &[u32], parent: Offset, cap: Cap) -> bool {
        let (table, hash) = hash_of(words);
        let is_same = |offset| words.iter().zip(self.get(offset).1).all(|(one, other)| one == other);
        if self.tables[table].find(widened(hash), |entry| entry.0 == hash && is_same(entry.1)).is_some() {
            return true;
        }
        if self.count >= cap.states || self.bytes() >= cap.bytes {
            return false;
        }
        if self.chunks.last().is_some_and(|last| !last.is_empty() && last.len() + words.len() >= CHUNK_WORDS)
        {
            self.chunks.push(Vec::with_capacity(CHUNK_WORDS));
        }
        let last = self.chunks.len() - 1;
        let chunk = &mut self.chunks[last];
        let offset = (last << CHUNK_BITS | chunk.len()) as Offset;
        self.tables[table].insert_unique(widened(hash), (hash, offset), |entry| widened(entry.0));
        chunk.push(parent);
        chunk.extend_from_slice(words);
        self.count += 1;
        true
    }

    /// A state's parent, and the words that begin with its own.
    pub fn get(&self, offset: Offset) -> (Offset, &[u32]) {
        let (chunk, at) = split(offset);
        (self.chunks[chunk][at], &self.chunks[chunk][at + 1..])
    }

    /// The states on the way to this one, from the start.
    pub fn path_to(&self, offset: Offset) -> Vec<Offset> {
        let parent = |offset: &Offset| (*offset != START).then(|| self.get(*offset).0);
        let mut path: Vec<_> = std::iter::successors(Some(offset), parent).collect();
        path.reverse();
        path
    }

    /// The state that was added after this one, which takes `length` words.
    pub fn after(&self, offset: Offset, length: usize) -> Option<Offset> {
        let (chunk, at) = split(offset);
        match at + 1 + length < self.chunks[chunk].len() {
            true => Some(offset + 1 + length as Offset),
            false => (chunk + 1 < self.chunks.len()).then(|| ((chunk + 1) << CHUNK_BITS) as Offset),
        }
    }

    /// This is an upper bound.
    fn bytes(&self) -> usize {
        self.chunks.len() * CHUNK_WORDS * size_of::<u32>() + self.count * MOST_INDEX_BYTES_A_STATE
    }
}
