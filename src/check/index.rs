//! Finds a state's offset from its hash.
//!
//! A large search mostly waits for memory. Unlike a library's table, this one can say where a
//! lookup will begin, so that many can be fetched at once.

use super::seen::Offset;

/// Growing one table of many is a short pause, and needs little spare memory.
const TABLES: usize = 64;
const FIRST_SLOTS: usize = 16;

#[derive(Clone, Copy)]
pub struct Hash {
    table: u32,
    /// Never zero, which marks an empty slot.
    tag: u32,
}

impl Hash {
    #[inline]
    pub fn of(words: &[u32]) -> Self {
        const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |hash: u64, word: &u32| (hash.rotate_left(26) ^ u64::from(*word)).wrapping_mul(SPREAD);
        let hash = words.iter().fold(0, mix);
        Self { table: (hash >> 26) as u32 % TABLES as u32, tag: (hash >> 32) as u32 | 1 }
    }
}

/// Open addressing, never more than three quarters full.
struct Table {
    slots: Vec<(u32, Offset)>,
    used: usize,
}

impl Table {
    fn home(&self, tag: u32) -> usize {
        ((u64::from(tag) * self.slots.len() as u64) >> 32) as usize
    }

    /// The slot with this tag whose offset `is_it` accepts, or else the empty one where it belongs.
    #[inline]
    fn seek(&self, tag: u32, is_it: impl Fn(Offset) -> bool) -> usize {
        let mut at = self.home(tag);
        loop {
            let (other, offset) = self.slots[at];
            if other == 0 || (other == tag && is_it(offset)) {
                return at;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    fn grow(&mut self) {
        let larger = vec![(0, 0); self.slots.len() * 2];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.0 != 0) {
            let at = self.seek(slot.0, |_| false);
            self.slots[at] = slot;
        }
    }
}

pub struct Index([Table; TABLES]);

impl Index {
    /// A table that has just grown is three eighths full, at eight bytes a slot.
    pub const MOST_BYTES_A_STATE: usize = 22;

    pub fn new() -> Self {
        Self(std::array::from_fn(|_| Table { slots: vec![(0, 0); FIRST_SLOTS], used: 0 }))
    }

    /// The offset that a lookup would try first, which may be any state's.
    #[inline]
    pub fn guess(&self, hash: Hash) -> Offset {
        let table = &self.0[hash.table as usize];
        table.slots[table.home(hash.tag)].1
    }

    #[inline]
    pub fn contains(&self, hash: Hash, is_it: impl Fn(Offset) -> bool) -> bool {
        let table = &self.0[hash.table as usize];
        table.slots[table.seek(hash.tag, is_it)].0 != 0
    }

    pub fn insert(&mut self, hash: Hash, offset: Offset) {
        let table = &mut self.0[hash.table as usize];
        table.used += 1;
        if table.used * 4 > table.slots.len() * 3 {
            table.grow();
        }
        let at = table.seek(hash.tag, |_| false);
        table.slots[at] = (hash.tag, offset);
    }
}
